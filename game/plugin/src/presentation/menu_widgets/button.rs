//! A button that does one thing to the session or the screens.

use super::prelude::*;

/// A button. It is dimmed while its action cannot be taken, as Start is for all but the host.
///
/// It also posts the engine's `ButtonMessage::Click`, for a game's own `on_ui_message`.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "efaa628e-13fe-4120-9036-f2c2aaab3993")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct MenuButton {
    /// What it does.
    pub action: InheritableVariable<MenuAction>,

    /// For Join Team and Add Bot: the team's number, from 1. With 0, wherever there is room.
    #[reflect(max_value = 8.0)]
    pub team: InheritableVariable<u8>,

    /// What it says, unless the language has `ui-` and the widget's name. Empty: the action's usual words.
    pub caption: InheritableVariable<String>,

    /// Whether it has the accent's colour, and the focus when its screen opens.
    pub is_primary: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    face: MenuFace,
}

menu_widget!(MenuButton, "Menu Button", 240.0, 48.0);

/// What a [`MenuButton`] does.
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
#[type_uuid(id = "20dfa077-a735-4473-876c-205dc5af12b2")]
#[non_exhaustive]
pub enum MenuAction {
    /// Nothing but post its click, for the game's own code.
    #[default]
    Nothing,
    /// Opens a lobby for those at this machine.
    PlayOffline,
    /// Opens a lobby that others can join, with the password that has been typed, if any.
    Host,
    /// Joins by the invite and the password that have been typed.
    Join,
    /// Leaves the session, after asking.
    Leave,
    /// Starts the match.
    Start,
    /// Takes everyone back to the lobby.
    EndMatch,
    /// Closes the program.
    Quit,
    /// Closes the pause menu.
    Resume,
    /// Does what Escape does.
    Back,
    /// Opens the screen for joining by an invite.
    OpenJoin,
    /// Opens the screen of games on the local network.
    OpenSearch,
    /// Opens the settings. On a screen that replaces them, it opens Muster's own.
    OpenSettings,
    /// Asks to play, on the button's team.
    JoinTeam,
    /// Asks to watch.
    Watch,
    /// Seats a bot on the button's team.
    AddBot,
    /// Puts the invite on the clipboard.
    CopyInvite,
    /// Searches the local network again.
    SearchAgain,
    /// Opens the list of the classes that the player can choose.
    ChooseClass,
    /// Opens the list of this user's replays.
    OpenReplays,
}
