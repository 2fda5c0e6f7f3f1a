//! The look of the menus as a Fyrox resource: made in the asset browser and edited in the Inspector.

mod entry;
mod file;
mod loader;

use fyrox::{
    asset::Resource,
    core::{color::Color, reflect::prelude::*, uuid_provider, visitor::prelude::*},
    gui::{UserInterface, font::FontResource},
    resource::texture::TextureResource,
    scene::sound::SoundBufferResource,
};

pub use self::file::ThemeError;
pub(crate) use self::loader::{register, register_editors};
use super::asset_file::Paths;

/// How the menus look and sound. The default is neutral: grey and blue, with no pictures or sounds.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Theme {
    /// The game's name on the menus and the window: at most 100 characters. Empty: its name in code.
    pub title: String,
    /// A line under the title on the main menu: at most 100 characters.
    pub tagline: String,
    /// A picture beside the main menu's buttons.
    pub logo: Option<TextureResource>,
    /// A picture behind every screen. It is cropped to fill the window.
    pub background: Option<TextureResource>,
    /// What the text is written in.
    pub fonts: ThemeFonts,
    /// The colours. Their alpha is not used.
    pub colors: ThemeColors,
    /// What is heard as the menus are used.
    pub sounds: ThemeSounds,
    /// The .ui files that replace screens.
    pub screens: ThemeScreens,
    #[reflect(hidden)]
    #[visit(skip)]
    paths: Paths,
}

uuid_provider!(Theme = "b4d1f7a2-3c68-4e05-9a7b-61e2c8d05f39");

impl Theme {
    /// The one file that the game reads, inside the data folder.
    pub const FILE: &str = "menus.theme";
    pub(crate) const EXTENSION: &str = "theme";

    /// The `.ui` file that replaces `screen`, if one does.
    pub fn screen(&self, screen: Screen) -> Option<&Resource<UserInterface>> {
        let screens = &self.screens;
        match screen {
            Screen::MainMenu => screens.main_menu.as_ref(),
            Screen::Join => screens.join.as_ref(),
            Screen::Search => screens.search.as_ref(),
            Screen::Settings => screens.settings.as_ref(),
            Screen::Connecting => screens.connecting.as_ref(),
            Screen::Lobby => screens.lobby.as_ref(),
            Screen::Loading => screens.loading.as_ref(),
            Screen::Pause => screens.pause.as_ref(),
        }
    }
}

/// A [`Theme`]'s fonts. A letter that one lacks is taken from the engine's font, or the system's.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ThemeFonts {
    /// For ordinary text. Empty: the engine's font.
    pub regular: Option<FontResource>,
    /// For headings and buttons. Empty: the regular font, or else the engine's bold one.
    pub bold: Option<FontResource>,
}

/// A [`Theme`]'s colours.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ThemeColors {
    /// Behind everything. It also dims what is under a dialog.
    pub backdrop: Color,
    /// What the backdrop fades to, at the top right.
    pub glow: Color,
    /// Panels and dialogs.
    pub panel: Color,
    /// The inside of a text field or a slider.
    pub field: Color,
    /// The rows of a list.
    pub row: Color,
    /// The row that is selected.
    pub selected: Color,
    /// Buttons.
    pub button: Color,
    /// Text, and the frame of the control that has the focus.
    pub text: Color,
    /// Captions and explanations.
    pub muted_text: Color,
    /// Hints, and what cannot be used.
    pub faint_text: Color,
    /// The main button of a screen, and whatever should catch the eye.
    pub accent: Color,
    /// Good news, such as a low ping.
    pub good: Color,
    /// Errors.
    pub bad: Color,
}

impl Default for ThemeColors {
    fn default() -> Self {
        Self {
            backdrop: Color::opaque(20, 20, 22),
            glow: Color::opaque(38, 39, 43),
            panel: Color::opaque(30, 31, 34),
            field: Color::opaque(17, 17, 19),
            row: Color::opaque(41, 42, 46),
            selected: Color::opaque(36, 52, 72),
            button: Color::opaque(59, 61, 67),
            text: Color::opaque(242, 242, 244),
            muted_text: Color::opaque(178, 180, 186),
            faint_text: Color::opaque(138, 140, 148),
            accent: Color::opaque(128, 186, 255),
            good: Color::opaque(120, 208, 150),
            bad: Color::opaque(255, 128, 116),
        }
    }
}

/// A [`Theme`]'s sounds.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ThemeSounds {
    /// Plays when the focus moves to another control.
    pub focus: Option<SoundBufferResource>,
    /// Plays when a control is used.
    pub accept: Option<SoundBufferResource>,
    /// Plays when Escape or a gamepad's B goes back.
    pub back: Option<SoundBufferResource>,
}

/// The `.ui` file that replaces each [`Screen`]. Empty: Muster's own.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ThemeScreens {
    /// What the game opens on.
    pub main_menu: Option<Resource<UserInterface>>,
    /// Joining by an address or an invite.
    pub join: Option<Resource<UserInterface>>,
    /// The games on the local network.
    pub search: Option<Resource<UserInterface>>,
    /// The player's settings.
    pub settings: Option<Resource<UserInterface>>,
    /// Waiting for a server to answer.
    pub connecting: Option<Resource<UserInterface>>,
    /// The lobby.
    pub lobby: Option<Resource<UserInterface>>,
    /// Waiting for a map to load.
    pub loading: Option<Resource<UserInterface>>,
    /// A player's menu in a match.
    pub pause: Option<Resource<UserInterface>>,
}

/// One of the screens that a [`Theme`] can replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// What the game opens on.
    MainMenu,
    /// Joining by an address or an invite.
    Join,
    /// The games on the local network.
    Search,
    /// The player's settings.
    Settings,
    /// Waiting for a server to answer.
    Connecting,
    /// The lobby.
    Lobby,
    /// Waiting for a map to load.
    Loading,
    /// A player's menu in a match.
    Pause,
}
