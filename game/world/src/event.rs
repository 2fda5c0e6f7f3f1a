//! What happens in a session, as the server and every client are told it.

use std::net::SocketAddr;

use glam::Vec3;
use muster_rules::{
    match_state::{MatchState, Phase},
    player::{PlayerIndex, Role},
    scoring::EliminationKind,
    starts::Occupancy,
    teams::Team,
    time::Tick,
    verdict::Winner,
};
use serde::{Deserialize, Serialize};

use crate::{
    AnyMessage, DecidedBy, LocalSlot, ObjectiveEvent, PlayerState, Refusal, Results,
    SpawnExplanation,
};

/// The most characters in one line of chat.
#[doc(alias = "MAX_CHAT")]
pub const LONGEST_CHAT: usize = 160;

/// One thing that happened, and the server's tick on which it did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The same on every machine.
    pub tick: Tick,
    /// What happened.
    pub kind: EventKind,
}

/// The things that can happen. Every machine gets each once, and in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// This machine has arrived somewhere.
    #[non_exhaustive]
    Travel {
        /// The map's name; `None` for the lobby.
        map: Option<String>,
        /// The stem of the chosen game type.
        game_type: Option<String>,
        /// How long a tick is there.
        tick_rate: crate::TickRate,
    },
    /// Someone is in. A late joiner gets this for everyone who is already there.
    #[non_exhaustive]
    Joined {
        /// Their number.
        player: PlayerIndex,
        /// Their name.
        name: String,
        /// Whether they play or watch.
        role: Role,
        /// Whether they are a bot.
        is_bot: bool,
        /// Their team.
        team: Option<Team>,
    },
    /// Someone was turned away. Only the server and that player's machine get this.
    Rejected(Refusal),
    /// Someone has gone.
    #[non_exhaustive]
    Left {
        /// The number that they had.
        player: PlayerIndex,
        /// Why.
        reason: LeaveReason,
    },
    /// The match has moved to another state.
    #[non_exhaustive]
    State {
        /// The state that it was in.
        from: MatchState,
        /// The state that it is in.
        to: MatchState,
    },
    /// The match has reached another phase, however many states that took.
    Phase(Phase),
    /// The count has started.
    #[non_exhaustive]
    Countdown {
        /// The tick on which play begins.
        ends_at: Tick,
    },
    /// A player has a new pawn. A machine from which it is hidden does not get this.
    Spawn(Spawn),
    /// Why the spawn that follows is where it is. Only the server gets this, and only if its settings ask.
    SpawnExplained(Box<SpawnExplanation>),
    /// A death has been scored.
    Elimination(Elimination),
    /// An NPC has been killed during a round. A machine from which it is hidden does not get this.
    NpcKilled(crate::NpcKill),
    /// A player has changed sides.
    #[non_exhaustive]
    Team {
        /// Who.
        player: PlayerIndex,
        /// Their new team.
        team: Option<Team>,
    },
    /// A person has moved between playing and watching.
    #[non_exhaustive]
    Role {
        /// Who.
        player: PlayerIndex,
        /// What they do now.
        role: Role,
        /// Their team now.
        team: Option<Team>,
    },
    /// Someone has said something.
    #[non_exhaustive]
    Chat {
        /// Who.
        player: PlayerIndex,
        /// Their name.
        name: String,
        /// One line of plain text.
        text: String,
    },
    /// A dedicated server, or its operator, has said something.
    #[non_exhaustive]
    Notice {
        /// One line of plain text.
        text: String,
    },
    /// The server has not granted what a player at this machine asked for.
    #[non_exhaustive]
    Declined {
        /// Which player.
        slot: LocalSlot,
        /// Why not.
        reason: Declined,
    },
    /// Something has happened to an objective.
    Objective(ObjectiveEvent),
    /// In a match of rounds, one has been set up.
    #[non_exhaustive]
    RoundSetUp {
        /// Its number, from 1.
        number: u16,
        /// The tick on which its play begins.
        begins_at: Tick,
    },
    /// In a match of rounds, one has ended.
    Round(RoundEnd),
    /// The match has ended.
    Results(Results),
    /// One of the game's own events.
    Game(AnyMessage),
    /// Logic has asked for a sound.
    Cue(crate::Cue),
    /// A wire or a rule has taken an action. Only the server gets this, and only if its settings ask.
    Fired(crate::Fired),
    /// Something that the host should know, and that did not stop the match. Only the server gets this.
    Warning(String),
    /// Something for the match log. Only the server gets this, and only if its settings ask.
    Observed(crate::Observation),
    /// The server has closed or lost a connection, or refused one of the players behind it. Only the
    /// server gets this.
    #[non_exhaustive]
    Dropped {
        /// Where it came from; `None` for the host's own machine, and on a transport without addresses.
        address: Option<SocketAddr>,
        /// Why.
        reason: DropReason,
    },
}

impl EventKind {
    pub(crate) fn joined(player: &PlayerState) -> Self {
        Self::Joined {
            player: player.index,
            name: player.name.clone(),
            role: player.role,
            is_bot: player.is_bot,
            team: player.team,
        }
    }
}

/// Why a request to speak, to change sides or for a class was not granted. Its text is for the player to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Declined {
    /// They have asked too often.
    #[error("not so fast")]
    TooFast,
    /// That side is full.
    #[error("there is no free seat")]
    NoSeat,
    /// The rules, the mode or the authorizer forbid it.
    #[error("you cannot change sides here")]
    NotAllowed,
    /// The rules have no such class for their team, or they only watch.
    #[error("that class is not open to you")]
    ClassClosed,
    /// As many have that class as its limit allows.
    #[error("that class is full")]
    ClassFull,
}

/// Why a participant has gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LeaveReason {
    /// They left in good order.
    Quit,
    /// Their connection fell silent or broke.
    ConnectionLost,
    /// The host or the mode removed them, with these words.
    Kicked(String),
    /// A bot has made room for a person.
    GaveUpSeat,
}

/// Why a server has dropped a connection. Its text is for the operator to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum DropReason {
    /// A player was turned away.
    #[error("it was told \"{0}\"")]
    Refused(Refusal),
    /// The host or the mode removed its last player.
    #[error("it was kicked")]
    Kicked,
    /// Its players have connected again.
    #[error("its players have connected again")]
    Replaced,
    /// It did not ask for a seat in time.
    #[error("it never asked to join")]
    Idle,
    /// It did this, which no honest client does.
    #[error("{0}")]
    Violation(String),
    /// It fell silent, broke or passed a limit of the transport, as this says.
    #[error("{0}")]
    ConnectionLost(String),
}

/// Where a pawn came in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawn {
    /// Whose it is.
    pub player: PlayerIndex,
    /// The name of the start; `None` if the mode placed the pawn itself, or the map has no starts.
    pub start: Option<String>,
    /// The pawn's position.
    #[serde(with = "as_array")]
    pub position: Vec3,
    /// The room that it had.
    pub occupancy: Occupancy,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoundEnd {
    /// Its number, from 1.
    pub number: u16,
    /// `None` for a draw, and for a defeat in co-op.
    pub winner: Option<Winner>,
    /// The side of the map that a winning team had.
    pub side: Option<Team>,
    /// What decided it.
    pub decided_by: DecidedBy,
}

/// A scored death.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Elimination {
    /// Who died.
    pub victim: PlayerIndex,
    /// Who did it, who may have left since; `None` for a suicide, and if an NPC did.
    pub killer: Option<PlayerIndex>,
    /// The name of the NPC that did it.
    #[serde(default)]
    pub npc: Option<String>,
    /// How it counts.
    pub kind: EliminationKind,
    /// The game's word for how it happened: `rifle`, `fall`.
    pub cause: String,
    /// Where the victim was; zero on a machine from which they were hidden.
    #[serde(with = "as_array")]
    pub position: Vec3,
}

/// The engine builds glam without its `serde` feature, and turning it on would build the engine again.
pub(crate) mod as_array {
    use glam::Vec3;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(vector: &Vec3, to: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
        <[f32; 3]>::deserialize(from).map(Vec3::from)
    }
}
