//! What a mode can do with participants: add them and remove them.

use muster_rules::{
    player::{PlayerIndex, Role, plain_text},
    seats::Full,
    teams::Team,
};

use super::{Authority, Link, Presence, Source, SpawnError};
use crate::{ActorId, LeaveReason, PlayerState, PrefabId, property::Properties};

/// The most characters in the words that go with a kick.
const MAX_REASON: usize = 100;

/// Which pawn a participant gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PawnChoice {
    /// The one on the `GameMode`.
    #[default]
    Usual,
    /// Another.
    Prefab(PrefabId),
    /// None.
    Nothing,
}

/// A participant for the mode to seat. Whatever is left unset is chosen for them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NewPlayer {
    /// By default the lowest that is unused.
    pub index: Option<PlayerIndex>,
    /// By default `Player` or `Bot`, with a number.
    pub name: Option<String>,
    /// By default the `GameMode`'s controller, or its bot controller.
    pub controller: Option<PrefabId>,
    /// By default the `GameMode`'s pawn.
    pub pawn: PawnChoice,
    /// By default the smallest.
    pub team: Option<Team>,
    pub(crate) properties: Properties,
}

impl NewPlayer {
    /// A participant with this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..Self::default()
        }
    }
}

/// Why a participant could not be seated or changed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// No seat is left.
    #[error("every seat is taken")]
    Full,
    /// The index that was asked for is someone's.
    #[error("the player index {0} is in use")]
    IndexInUse(PlayerIndex),
    /// Nobody who plays has this index.
    #[error("there is no player {0}")]
    NoSuchPlayer(PlayerIndex),
    /// The rules do not have this team.
    #[error("the rules have no team {}", .0.0)]
    NoSuchTeam(Team),
    /// The rules do not let them choose this team.
    #[error("team {} cannot be chosen now", .0.0)]
    TeamClosed(Team),
    /// The rules have no class of this name for the player's team.
    #[error("the rules have no class \"{0}\" for this player's team")]
    NoSuchClass(String),
    /// A tag must be plain text of 1 to 24 letters.
    #[error("a tag must be plain text of 1 to 24 letters")]
    BadTag,
    /// The player has [`PlayerState::MAX_TAGS`] already.
    #[error("a player can have {} tags at most", PlayerState::MAX_TAGS)]
    TooManyTags,
    /// The controller could not be made.
    #[error("the controller could not be made: {0}")]
    Controller(#[from] SpawnError),
}

impl From<Full> for PlayerError {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

impl Authority {
    /// Seats a participant who has no connection and needs no authorization. Once the present hook
    /// has returned, `player_joined` runs for them. A bot makes room for them if it must.
    pub fn add_player(&mut self, new: NewPlayer) -> Result<PlayerIndex, PlayerError> {
        let index = self.free_index(new.index)?;
        let seat = self.seats.hold(Role::Player)?;
        self.sit_down(seat, Role::Player, new.team)?;
        let controller = new.controller.or(self.map().settings().controller);
        self.seat_unconnected(index, seat, false, controller, new)
    }

    /// Seats a bot, steered by the brain that its controller supplies. Once the present hook has
    /// returned, `player_joined` runs for it. It leaves when a person needs its seat.
    pub fn add_bot(&mut self, new: NewPlayer) -> Result<PlayerIndex, PlayerError> {
        let index = self.free_index(new.index)?;
        let seat = self.seats.take_for_bot()?;
        let controller = new.controller.or(self.map().settings().bot_controller);
        self.seat_unconnected(index, seat, true, controller, new)
    }

    /// Makes the `GameMode`'s controller for a player: what `create_controller` does by default.
    pub fn spawn_controller(&mut self, player: PlayerIndex) -> Result<ActorId, SpawnError> {
        self.make_controller(player, self.map().settings().controller)
    }

    /// Removes a participant. A person is shown `reason`.
    pub fn kick(&mut self, player: PlayerIndex, reason: &str) {
        if self.is_present(player) && self.is_session_bot(player) {
            (self.bots.wanted, self.bots.fill) = (self.bots.wanted.saturating_sub(1), 0);
        }
        self.dismiss(player, LeaveReason::Kicked(plain_text(reason, MAX_REASON)));
    }

    /// How many seats of this kind are taken, and how many more are held for applicants.
    pub fn seats_in_use(&self, role: Role) -> (usize, usize) {
        (self.seats.taken(role), self.seats.pending(role))
    }

    /// Those who play through a connection.
    pub(crate) fn people(&self) -> impl Iterator<Item = &PlayerState> {
        let players = self
            .players()
            .iter()
            .filter(|player| player.role == Role::Player);
        players.filter(|player| self.link_of(player.index).is_some())
    }

    pub(crate) fn link_of(&self, player: PlayerIndex) -> Option<Link> {
        match self.participants.get(&player)?.source {
            Source::Person(link) => Some(link),
            _ => None,
        }
    }

    pub(crate) fn is_present(&self, player: PlayerIndex) -> bool {
        self.participants
            .get(&player)
            .is_some_and(|player| player.presence != Presence::Leaving)
    }

    pub(super) fn is_ready(&self, player: PlayerIndex) -> bool {
        let player = self.participants.get(&player);
        player.is_some_and(|player| {
            player.has_reported_ready || player.sees_level && player.needs_no_pawn
        })
    }
}
