//! What only the server knows of a participant.

use glam::Vec3;
use muster_net::ConnectionId;
use muster_rules::{seats::Seat, time::Tick};

use super::rewind::Rewind;
use crate::{ActorId, LocalSlot, PawnChoice, Spawn, StartId, brain::Pilot};

/// A person's place on the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub connection: ConnectionId,
    pub slot: LocalSlot,
}

/// Who has a participant's input authority.
pub(crate) enum Source {
    Nobody,
    Person(Link),
    Brain(Pilot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Has a player state that nobody has been told of.
    Arriving,
    Present,
    Leaving,
}

pub(crate) struct Participant {
    pub seat: Seat,
    pub source: Source,
    pub presence: Presence,
    /// Whether it is one of the session's bots, which travel with it, rather than the mode's.
    pub is_session_bot: bool,
    pub pawn: PawnChoice,
    pub sees_level: bool,
    pub career: super::Career,
    pub has_reported_ready: bool,
    /// Whether the last restart rightly gave them no pawn.
    pub needs_no_pawn: bool,
    /// The moment that they say they were shown when they made this tick's input, in ticks.
    pub view: Option<f64>,
    pub rewind: Rewind,
    pub attacker: Option<super::Blow>,
    /// When they last dealt or took damage.
    pub contact_at: Option<Tick>,
    pub previous_start: Option<StartId>,
    pub last_position: Option<Vec3>,
    /// Since when every restart has failed.
    pub waiting_since: Option<Tick>,
    /// Where the restart that is under way has put a pawn.
    pub placement: Option<(ActorId, Option<StartId>, Spawn)>,
}

impl Participant {
    pub fn new(seat: Seat, pawn: PawnChoice) -> Self {
        Self {
            seat,
            source: Source::Nobody,
            presence: Presence::Arriving,
            is_session_bot: false,
            pawn,
            sees_level: false,
            career: Default::default(),
            has_reported_ready: false,
            needs_no_pawn: false,
            view: None,
            rewind: Rewind::default(),
            attacker: None,
            contact_at: None,
            previous_start: None,
            last_position: None,
            waiting_since: None,
            placement: None,
        }
    }
}
