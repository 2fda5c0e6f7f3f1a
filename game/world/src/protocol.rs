//! The reliable messages between a server and its clients.

use muster_net::{Bytes, MAX_LOCAL_SLOTS};
use muster_rules::{
    player::PlayerIndex,
    time::{Tick, TickRate},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    AnyMessage, Declined, Digest, DropReason, EventKind, GameState, LeaveReason, Options, Refusal,
    SwitchTarget, game_state::Changes,
};

/// Raised whenever these messages or the datagrams change.
pub(crate) const PROTOCOL: u32 = 3;

/// Which of the players at one machine. The first is the default.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct LocalSlot(u8);

/// A slot number of 4 or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a machine has at most {MAX_LOCAL_SLOTS} players, so there is no slot {0}")]
pub struct NoSuchSlot(u8);

impl LocalSlot {
    /// The first player at a machine.
    pub const FIRST: Self = Self(0);
    /// Every slot, in order.
    pub const ALL: [Self; MAX_LOCAL_SLOTS] = [Self(0), Self(1), Self(2), Self(3)];

    /// From 0 to 3.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for LocalSlot {
    type Error = NoSuchSlot;

    fn try_from(number: u8) -> Result<Self, NoSuchSlot> {
        Self::ALL
            .get(usize::from(number))
            .copied()
            .ok_or(NoSuchSlot(number))
    }
}

/// A client's first message. These fields never change, so that any two versions can tell that they differ.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    protocol: u32,
    game: String,
    version: String,
}

impl Build {
    pub fn of(registry: &crate::Registry) -> Self {
        Self {
            protocol: PROTOCOL,
            game: registry.name().into(),
            version: registry.version().into(),
        }
    }
}

impl std::fmt::Display for Build {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} {} (protocol {})",
            self.game, self.version, self.protocol
        )
    }
}

/// A secret that the server gives a player, by which they can claim their place again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pass(u128);

impl Pass {
    /// From the system's randomness, not the match's seed, which others may know.
    pub fn new() -> Self {
        Self(rand::random())
    }
}

/// What a player shows in order to join.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Credentials {
    pub name: String,
    pub token: Vec<u8>,
    pub options: Options,
    /// Of a password; empty without one.
    pub proof: Vec<u8>,
    pub pass: Option<Pass>,
}

/// What a client sends after its [`Build`].
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToServer {
    Join(LocalSlot, Credentials),
    Leave(LocalSlot),
    Command(LocalSlot, ClientCommand),
    /// Something about one place, which means nothing once the session has travelled on.
    About {
        epoch: u16,
        report: Report,
    },
    /// This machine's checksum of the named map; `None` if it lacks it.
    MapDigest(String, Option<Digest>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ClientCommand {
    Say(String),
    Switch(SwitchTarget),
    Class(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Report {
    Loaded,
    Ready(LocalSlot),
    Request(LocalSlot, AnyMessage),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    Admitted {
        slot: LocalSlot,
        player: PlayerIndex,
        pass: Pass,
    },
    /// One player is turned away, and the others at that machine stay.
    Refused {
        slot: LocalSlot,
        refusal: Refusal,
        tick: Tick,
    },
    /// One player is removed, and the others at that machine stay.
    Dismissed {
        slot: LocalSlot,
        reason: LeaveReason,
    },
    Travel(Box<Travel>),
    Timed(Tick, News),
    Declined(LocalSlot, Declined),
    /// Each person's round trip, in milliseconds.
    Pings(Vec<(PlayerIndex, u16)>),
    /// Asks for a [`ToServer::MapDigest`], in place of any that is still owed.
    CheckMap(String),
    /// This machine only watches, and its match comes after this long.
    Delayed(std::time::Duration),
}

/// Where the session is, and how things stood there at the end of the last tick.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Travel {
    pub epoch: u16,
    pub opened_at: Tick,
    pub rate: TickRate,
    /// `None` for the lobby.
    pub map: Option<String>,
    pub schema: Digest,
    pub state: GameState,
}

/// What a client holds back until it shows the tick on which it happened.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum News {
    Update(Box<Changes>, Vec<EventKind>),
    Game(AnyMessage),
}

/// Why a connection is closed. It travels as the close reason, so it is never lost.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Farewell {
    Refused(Refusal, Tick),
    Kicked(String),
    /// The sender is leaving in good order.
    Goodbye,
    /// The other end did something that no honest peer does.
    Violation(String),
    /// Its players have connected again.
    Replaced,
    /// It did not ask for a seat in time. It may try again.
    Idle,
}

impl Farewell {
    /// How a server logs it. A goodbye is no drop.
    pub fn drop_reason(&self) -> Option<DropReason> {
        Some(match self {
            Self::Refused(refusal, _) => DropReason::Refused(refusal.clone()),
            Self::Kicked(_) => DropReason::Kicked,
            Self::Violation(what) => DropReason::Violation(what.clone()),
            Self::Replaced => DropReason::Replaced,
            Self::Idle => DropReason::Idle,
            Self::Goodbye => return None,
        })
    }
}

pub(crate) fn encode(message: &impl Serialize) -> Bytes {
    // Writing to a vector fails only for types that need a self-describing format, and these do not.
    postcard::to_stdvec(message).unwrap_or_default().into()
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// The network's form of a tick rate, whose range covers that of the rules.
pub(crate) fn net_rate(rate: TickRate) -> muster_net::TickRate {
    muster_net::TickRate::new(rate.per_second().into()).unwrap_or_default()
}
