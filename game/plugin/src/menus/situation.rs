//! What the screens are told of the program and its session.

use fyrox::core::math::Rect;
use glam::Vec2;
use muster_quic::Invite;
use muster_world::{Client, GameState, Lobby, LocalSlot, PlayerState, Status};

use super::Order;
use crate::{
    client::settings::{ActionSets, Settings},
    scene::content::Content,
};

/// Where this machine is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Menu,
    Connecting,
    Lobby,
    Loading,
    Match,
}

impl Place {
    /// A match counts as loading until its scene `is_shown`.
    pub fn of(client: Option<&Client>, is_shown: bool) -> Self {
        let Some(client) = client else {
            return Self::Menu;
        };
        match client.game_state().map(GameState::lobby) {
            _ if matches!(client.status(), Status::Connecting | Status::Applying) => {
                Self::Connecting
            }
            Some(Some(lobby)) if !lobby.is_starting => Self::Lobby,
            Some(None) if is_shown => Self::Match,
            _ => Self::Loading,
        }
    }
}

/// What a screen reads, and where it leaves its orders.
pub(crate) struct Situation<'a> {
    pub place: Place,
    pub content: &'a Content,
    pub settings: &'a mut Settings,
    pub actions: &'a ActionSets,
    pub client: Option<&'a Client>,
    /// The state on this machine's server, which has the host's edits before its client does.
    pub hosted: Option<&'a GameState>,
    /// Why each of some custom games is not listed.
    pub broken_files: &'a [String],
    /// Whether the server is on this machine.
    pub is_host: bool,
    /// Whether this machine hosts a session that has a lobby to go back to.
    pub can_end_match: bool,
    /// How others join this machine, or how this machine joined.
    pub invite: Option<&'a Invite>,
    /// Whether leaving leads to the main menu, rather than out of the program.
    pub has_menu: bool,
    /// The part of a window for one view of so many.
    pub share: fn(Vec2, usize, usize) -> Rect<f32>,
    pub orders: &'a mut Vec<Order>,
}

impl<'a> Situation<'a> {
    pub(super) fn state(&self) -> Option<&'a GameState> {
        self.client?.game_state()
    }

    pub(super) fn lobby(&self) -> Option<&'a Lobby> {
        self.state()?.lobby()
    }

    /// One of the players at this machine.
    pub(super) fn local(&self, slot: LocalSlot) -> Option<&'a PlayerState> {
        self.state()?.player(self.client?.player(slot)?)
    }

    pub(super) fn locals(&self) -> impl Iterator<Item = (LocalSlot, &'a PlayerState)> {
        let slots = LocalSlot::ALL.into_iter();
        slots.filter_map(|slot| Some((slot, self.local(slot)?)))
    }

    /// A player's part of the window.
    pub(super) fn view_of(&self, slot: LocalSlot, window: Vec2) -> Rect<f32> {
        let before = self.locals().filter(|(other, _)| *other < slot);
        (self.share)(window, before.count(), self.locals().count())
    }

    /// Gives an order, if a control was used.
    pub(super) fn order_if(&mut self, is_used: bool, order: Order) {
        self.orders.extend(is_used.then_some(order));
    }
}
