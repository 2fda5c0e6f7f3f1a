//! What the screens ask of the session.

use std::path::PathBuf;

use fyrox_muster::{
    PlayerIndex, Role, Team, auth::Password, client::ReplayCommand, input::LocalSlot,
    rules::ChosenRules,
};

/// Something that a player has asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    /// Open a lobby with no socket.
    PlayHere,
    /// Open a lobby that others can join.
    Host(Option<Password>),
    /// By an invite.
    Join(String, Option<Password>),
    OpenReplay(PathBuf),
    Replay(ReplayCommand),
    /// Take this machine out of the session.
    Leave,
    Quit,

    /// Play on this side; `None` for wherever there is room.
    Play(LocalSlot, Option<Team>),
    Watch(LocalSlot),
    /// By its name.
    Class(LocalSlot, String),
    Say(LocalSlot, String),
    RemoveGuest(LocalSlot),

    ChooseGameType(String),
    /// Choose the custom game that has just been saved with this stem.
    ChooseSaved(String),
    /// Delete the file of the custom game with this stem.
    DeleteCustom(String),
    SetRules(Box<ChosenRules>),
    ChooseMap(String),
    AddBot(Option<Team>),
    FillWithBots(u16),
    /// With their name, since a number passes to someone else once its holder has left.
    Kick(PlayerIndex, String),
    Start,
    EndMatch,
}

impl Order {
    /// To watch if they play, and to play if they watch.
    pub(super) fn change_role(slot: LocalSlot, role: Role) -> Self {
        match role {
            Role::Player => Self::Watch(slot),
            _ => Self::Play(slot, None),
        }
    }
}
