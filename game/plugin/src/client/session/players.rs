//! The players at this machine: what they ask of the server, and where their devices' input goes.

use std::sync::Arc;

use fyrox::core::math::Rect;
use muster_world::{
    AnyMessage, LocalSlot, Message, MessageError, PlayerIndex, Role, Team, Transform,
};

use super::{ReplayCommand, Session};
use crate::{
    client::input::{PadId, PadPress},
    presentation::controls::InputMode,
};

/// One of the players at this machine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LocalPlayer {
    /// Which of them it is.
    pub slot: LocalSlot,
    /// Who they are in the [game state](Session::game_state). In a replay it is the player whose view
    /// is shown, and under any other camera an index that nobody has.
    pub player: PlayerIndex,
    /// Their part of the window, in pixels.
    pub view: Rect<f32>,
    /// Where their pawn is shown.
    pub pawn: Option<Transform>,
    /// Whether their view shows a [kill cam](crate::replay::KillCam).
    pub is_in_kill_cam: bool,
}

pub(in crate::client) enum ClientCommand {
    Team(LocalSlot, Team),
    Role(LocalSlot, Role),
    Class(LocalSlot, String),
    Say(LocalSlot, String),
    Request(LocalSlot, AnyMessage),
    AddGuest(PadId),
    RemoveGuest(LocalSlot),
    AssignPad(PadId, LocalSlot),
    SkipKillCam(LocalSlot),
    Replay(ReplayCommand),
}

/// Outside a session, what a player asks for does nothing. If the server does not grant it, an
/// [`EventKind::Declined`](crate::event::EventKind::Declined) says why.
impl Session {
    /// The players at this machine who have been admitted.
    pub fn local_players(&self) -> Vec<LocalPlayer> {
        self.shared().snapshot.players.clone()
    }

    /// Asks to move to a team; a spectator thereby asks to play.
    pub fn ask_for_team(&self, slot: LocalSlot, team: Team) {
        self.send(ClientCommand::Team(slot, team));
    }

    /// Asks to play, or to watch.
    pub fn ask_for_role(&self, slot: LocalSlot, role: Role) {
        self.send(ClientCommand::Role(slot, role));
    }

    /// Asks for one of the rules' classes, by its name. During play it holds from the next spawn.
    pub fn ask_for_class(&self, slot: LocalSlot, name: &str) {
        self.send(ClientCommand::Class(slot, name.into()));
    }

    /// Says something in the chat.
    pub fn say(&self, slot: LocalSlot, text: &str) {
        self.send(ClientCommand::Say(slot, text.into()));
    }

    /// Sends one of the game's requests, reliably.
    pub fn request(&self, slot: LocalSlot, request: &impl Message) -> Result<(), MessageError> {
        self.send(ClientCommand::Request(slot, AnyMessage::new(request)?));
        Ok(())
    }

    /// Ends a player's kill cam, as their Use button does.
    pub fn skip_kill_cam(&self, slot: LocalSlot) {
        self.send(ClientCommand::SkipKillCam(slot));
    }

    /// Where a player's input goes.
    pub fn input_mode(&self, slot: LocalSlot) -> InputMode {
        self.shared()
            .input_modes
            .get(&slot)
            .copied()
            .unwrap_or_default()
    }

    /// Sends a player's input to a menu, or back to their pawn, as it is again whenever a match is left.
    pub fn set_input_mode(&self, slot: LocalSlot, mode: InputMode) {
        self.shared().input_modes.insert(slot, mode);
    }

    /// What the gamepads asked of menus in Muster's last update, in a session or not.
    pub fn pad_presses(&self) -> Arc<[PadPress]> {
        self.shared().snapshot.presses.clone()
    }

    /// The player who has been given a gamepad. One that nobody has drives the first player.
    pub fn owner_of(&self, pad: PadId) -> Option<LocalSlot> {
        self.shared().snapshot.pad_owners.get(&pad).copied()
    }

    /// Gives a player a gamepad for the rest of the session, in place of any that they had.
    pub fn assign_pad(&self, pad: PadId, slot: LocalSlot) {
        self.shared().snapshot.pad_owners.insert(pad, slot);
        self.send(ClientCommand::AssignPad(pad, slot));
    }

    /// Gives a gamepad to a guest who lacks one, or else seats a new guest with it, on a split screen.
    pub fn add_guest(&self, pad: PadId) {
        self.send(ClientCommand::AddGuest(pad));
    }

    /// Takes one player at this machine out of the session. With the last, the machine leaves.
    pub fn remove_player(&self, slot: LocalSlot) {
        self.send(ClientCommand::RemoveGuest(slot));
    }

    pub(super) fn send(&self, command: ClientCommand) {
        if let Some(open) = &mut self.shared().open {
            open.commands.push(command);
        }
    }
}
