//! A container that is there only at times.

use super::prelude::*;

/// Holds other widgets, of any type, and shows them only while its condition holds.
///
/// In a game's own interface, a panel whose condition is a screen replaces that screen.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "50a7949e-cb55-4e99-a227-eb165de3781e")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct MenuPanel {
    /// When it is visible in the game. This overrides its Visibility, which is thus free for editing.
    pub shown: InheritableVariable<PanelCondition>,

    /// What is drawn behind its children.
    pub fill: InheritableVariable<PanelFill>,

    /// Its name, place and size.
    pub widget: Widget,

    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    face: MenuFace,
}

menu_widget!(MenuPanel, "Menu Panel", f32::NAN, f32::NAN);

/// When a [`MenuPanel`] is visible.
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
#[type_uuid(id = "ba66d0ee-62f5-4a80-948f-d9cc18f2362e")]
#[non_exhaustive]
pub enum PanelCondition {
    /// At all times: its Visibility is left alone.
    #[default]
    Always,
    /// On the main menu, which is where a player is outside a session.
    MainMenu,
    /// On the screen for joining by an invite.
    Join,
    /// On the screen of games on the local network.
    Search,
    /// On the settings screen.
    Settings,
    /// While waiting for a server to answer.
    Connecting,
    /// In the lobby.
    Lobby,
    /// While a map loads.
    Loading,
    /// While the player has paused.
    Pause,
    /// While the server is on this machine.
    Hosting,
    /// While in a session whose server is elsewhere.
    Joined,
    /// While the lobby has the last match's results, for a Results Table.
    HasResults,
}

/// What a [`MenuPanel`] draws.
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
#[type_uuid(id = "40ab0585-f224-4409-bf19-c139991d7804")]
#[non_exhaustive]
pub enum PanelFill {
    /// The theme's backdrop and background picture.
    #[default]
    Backdrop,
    /// A plate in the theme's colour for panels.
    Plate,
    /// The backdrop's colour, through which the match shows.
    Veil,
    /// Nothing.
    Clear,
}
