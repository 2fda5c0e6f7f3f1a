//! How an objective stands, whatever its kind: as its behaviour keeps it, and as it is sent.

use glam::{Quat, Vec3};
use muster_rules::{player::PlayerIndex, teams::Team, time::TickTimer, verdict::Winner};

use crate::Replicate;

/// What every machine knows of an objective. Its behaviour keeps it, and its
/// [`ObjectiveView`](crate::ObjectiveView) shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ObjectiveStatus {
    /// Whose it is.
    pub owner: Option<Winner>,
    /// Who carries it. It rides on their pawn.
    pub carrier: Option<PlayerIndex>,
    /// Whether it lies away from home.
    pub is_dropped: bool,
    /// Whether opponents are fighting over it.
    pub is_contested: bool,
    /// Who is taking it, and how far they have got, from 0 to 1.
    pub capture: Option<(Winner, f32)>,
    /// A time for its marker to count down.
    pub timer: TickTimer,
    /// While this is set the clock cannot end the round, and the owner is still in it, dead or alive.
    pub fuse: TickTimer,
}

/// A team, a player who has none, or nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Replicate)]
#[net(crate = crate)]
pub(crate) struct Party {
    pub team: Option<Team>,
    pub player: Option<PlayerIndex>,
}

impl Party {
    pub fn winner(self) -> Option<Winner> {
        self.team
            .map(Winner::Team)
            .or(self.player.map(Winner::Player))
    }
}

impl From<Option<Winner>> for Party {
    fn from(winner: Option<Winner>) -> Self {
        let (team, player) = match winner {
            Some(Winner::Team(team)) => (Some(team), None),
            Some(Winner::Player(player)) => (None, Some(player)),
            None => (None, None),
        };
        Self { team, player }
    }
}

/// How an [`Objective`](crate::Objective) stands. Read it through
/// [`World::objectives`](crate::World::objectives).
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct ObjectiveState {
    pub(crate) home: Vec3,
    owner: Party,
    pub(crate) carrier: Option<PlayerIndex>,
    pub(crate) is_dropped: bool,
    is_contested: bool,
    challenger: Party,
    #[net(max = 1, step = 1.0 / 128.0)]
    progress: f32,
    timer: TickTimer,
    fuse: TickTimer,
    /// The share of its placed width that it has lost.
    #[net(smooth)]
    pub(super) shrunk: f32,
    pub(super) shrinks: TickTimer,
    #[net(local)]
    pub(super) home_rotation: Quat,
    /// The mover that an item was placed on, which takes its home along.
    #[net(local)]
    pub(super) berth: Option<super::motion::Ride>,
    #[net(local)]
    pub(super) motion: super::motion::Motion,
}

impl ObjectiveState {
    pub(super) fn status(&self) -> ObjectiveStatus {
        ObjectiveStatus {
            owner: self.owner.winner(),
            carrier: self.carrier,
            is_dropped: self.is_dropped,
            is_contested: self.is_contested,
            capture: self.challenger.winner().map(|side| (side, self.progress)),
            timer: self.timer,
            fuse: self.fuse,
        }
    }

    pub(super) fn set_status(&mut self, status: ObjectiveStatus) {
        (self.owner, self.carrier) = (status.owner.into(), status.carrier);
        (self.is_dropped, self.is_contested) = (status.is_dropped, status.is_contested);
        self.challenger = status.capture.map(|(side, _)| side).into();
        self.progress = status.capture.map_or(0.0, |(_, share)| share);
        (self.timer, self.fuse) = (status.timer, status.fuse);
    }
}
