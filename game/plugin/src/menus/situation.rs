//! What the screens are told of the program and its session.

use fyrox::core::math::Rect;
use fyrox_muster::{
    Content, GameState, PlayerState,
    client::{LocalPlayer, ReplayStatus, Session, SessionStatus},
    input::LocalSlot,
    language::Translations,
    net::Lobby,
    settings::{ActionSets, Settings},
};

use super::Order;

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
    pub fn of(status: SessionStatus) -> Self {
        match status {
            SessionStatus::Idle => Self::Menu,
            SessionStatus::Connecting => Self::Connecting,
            SessionStatus::Lobby => Self::Lobby,
            SessionStatus::Match => Self::Match,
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
    pub words: &'a Translations,
    pub session: &'a Session,
    pub game_state: Option<&'a GameState>,
    pub players: &'a [LocalPlayer],
    pub replay: Option<&'a ReplayStatus>,
    /// Why each of some custom games is not listed.
    pub broken_files: &'a [String],
    /// Whether the server is on this machine.
    pub is_host: bool,
    /// Whether this machine hosts a session that has a lobby to go back to.
    pub can_end_match: bool,
    /// How others join this machine, or how this machine joined.
    pub invite: Option<&'a str>,
    /// Whether leaving leads to the main menu, rather than out of the program.
    pub has_menu: bool,
    /// Whether the main menu is one of these screens, and not the game's own.
    pub has_main_menu: bool,
    pub orders: &'a mut Vec<Order>,
}

impl<'a> Situation<'a> {
    pub(super) fn state(&self) -> Option<&'a GameState> {
        self.game_state
    }

    pub(super) fn lobby(&self) -> Option<&'a Lobby> {
        self.state()?.lobby()
    }

    /// One of the players at this machine. Whoever watches a replay is none.
    pub(super) fn local(&self, slot: LocalSlot) -> Option<&'a PlayerState> {
        let local = self.players.iter().find(|local| local.slot == slot)?;
        self.state()?
            .player(local.player)
            .filter(|_| self.replay.is_none())
    }

    pub(super) fn locals(&self) -> impl Iterator<Item = (LocalSlot, &'a PlayerState)> {
        let slots = LocalSlot::ALL.into_iter();
        slots.filter_map(|slot| Some((slot, self.local(slot)?)))
    }

    /// A player's part of the window.
    pub(super) fn view_of(&self, slot: LocalSlot) -> Rect<f32> {
        let local = self.players.iter().find(|local| local.slot == slot);
        local.map(|local| local.view).unwrap_or_default()
    }

    /// Gives an order, if a control was used.
    pub(super) fn order_if(&mut self, is_used: bool, order: Order) {
        self.orders.extend(is_used.then_some(order));
    }
}
