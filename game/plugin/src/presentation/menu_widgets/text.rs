//! Words that are translated, or that come from the session.

use fyrox::gui::HorizontalAlignment;

use super::prelude::*;

/// Plain text in the theme's font. It wraps if it has the height for that.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8e49e1af-f8c8-4b0b-af7e-a8583470ffd0")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct MenuText {
    /// What it tells of. While there is nothing to tell, it shows nothing.
    pub source: InheritableVariable<TextSource>,

    /// What it says, unless the language has `ui-` and the widget's name. `{value}` stands for the source. Empty: the source alone.
    pub caption: InheritableVariable<String>,

    /// The size of its letters.
    #[reflect(min_value = 8.0, max_value = 128.0, step = 1.0)]
    pub size: InheritableVariable<f32>,

    /// Whether it has the theme's bold font.
    pub is_bold: InheritableVariable<bool>,

    /// Which of the theme's colours it has.
    pub color: InheritableVariable<TextColor>,

    /// Where each line is in its width.
    pub text_alignment: InheritableVariable<HorizontalAlignment>,

    /// Its name, place and size.
    pub widget: Widget,

    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    face: MenuFace,
}

menu_widget!(MenuText, "Menu Text", 400.0, 40.0);

impl Default for MenuText {
    fn default() -> Self {
        Self {
            source: TextSource::default().into(),
            caption: String::new().into(),
            size: 20.0.into(),
            is_bold: false.into(),
            color: TextColor::default().into(),
            text_alignment: HorizontalAlignment::Center.into(),
            widget: Widget::default(),
            face: MenuFace::default(),
        }
    }
}

/// What a [`MenuText`] tells of.
// Files store a choice by its number, so a new one goes last.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "551f3718-0fea-46a3-a0c0-60ffe71b4060")]
#[non_exhaustive]
pub enum TextSource {
    /// Nothing but its caption; without one, the widget's name.
    #[default]
    Caption,
    /// The game's title.
    Title,
    /// The theme's tagline.
    Tagline,
    /// Where this machine is: connecting, in a lobby, and so on.
    Status,
    /// What is being done to the map, over a bar of how far that has got.
    Loading,
    /// Why the last session ended, unless the player left it.
    Ending,
    /// The session's invite.
    Invite,
    /// The chosen game type.
    GameType,
    /// The chosen map.
    Map,
    /// Why the lobby's choices cannot be played, or what the map lacks for them.
    Problem,
    /// The player's name.
    PlayerName,
}

/// One of the theme's colours for text.
// Files store a choice by its number, so a new one goes last.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "8aba82fc-1933-4947-9f6d-61ecbdd7d63f")]
#[non_exhaustive]
pub enum TextColor {
    /// That of ordinary text.
    #[default]
    Text,
    /// That of captions and explanations.
    Muted,
    /// The accent.
    Accent,
    /// That of errors.
    Bad,
}
