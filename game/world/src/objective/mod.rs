//! Objectives: a zone to hold, an item to carry and a place to bring it.
//!
//! Each is an actor, so what changes often travels in snapshots. Only those in play exist.

mod errand;
mod event;
mod view;

use glam::{Quat, Vec3};
use muster_rules::{player::PlayerIndex, teams::Team, time::TickTimer, verdict::Winner};
use muster_space::{Body, BodyKind, Transform};
use serde::{Deserialize, Serialize};

pub use self::{
    errand::Errand,
    event::{ObjectiveAction, ObjectiveEvent},
    view::ObjectiveView,
};
use crate::{Actor, ActorContext, HookResult, Replicate};

/// The three kinds of objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObjectiveKind {
    /// A place to hold.
    Zone,
    /// A thing to carry.
    Item,
    /// A place to bring an item.
    Destination,
}

/// The room that an objective takes, in metres. It stands on the objective's position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// An upright cylinder.
    Cylinder {
        /// From its axis to its edge.
        radius: f32,
        /// From its floor to its top.
        height: f32,
    },
    /// A box, turned with the objective.
    Box {
        /// Its width, height and depth.
        size: Vec3,
    },
}

impl Area {
    /// Feet this far under its floor are still inside, since the body above them is.
    const BELOW: f32 = 1.25;
    /// The most that it may measure each way.
    const LARGEST: f32 = 1000.0;

    /// The radius of the upright cylinder that holds it.
    pub fn radius(&self) -> f32 {
        match *self {
            Self::Cylinder { radius, .. } => radius,
            Self::Box { size } => size.x.hypot(size.z) / 2.0,
        }
    }

    /// Whether a pawn whose feet are at `feet` is in it, when it is at `at`.
    pub fn contains(&self, at: Transform, feet: Vec3) -> bool {
        let offset = feet - at.position;
        let is_within = match *self {
            Self::Cylinder { radius, .. } => offset.with_y(0.0).length_squared() <= radius * radius,
            Self::Box { size } => {
                let local = Quat::from_rotation_y(-at.yaw()) * offset;
                local.x.abs() <= size.x / 2.0 && local.z.abs() <= size.z / 2.0
            }
        };
        is_within && (-Self::BELOW..=self.size().y).contains(&offset.y)
    }

    fn size(&self) -> Vec3 {
        match *self {
            Self::Cylinder { radius, height } => Vec3::new(2.0 * radius, height, 2.0 * radius),
            Self::Box { size } => size,
        }
    }
}

/// A part that makes its actor an objective. The rules decide whether it is in play, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objective {
    /// Which kind it is.
    pub kind: ObjectiveKind,
    /// What players see it called.
    pub name: String,
    /// The words by which rules ask for it, in any letter case.
    pub tags: Vec<String>,
    /// The team on whose side of the map it is; `None` for nobody's.
    pub side: Option<Team>,
    /// Where a pawn must be to hold it, take it or deliver to it.
    pub area: Area,
    /// Where an item rides, from its carrier's feet and along their axes. By default on the back.
    pub carry_offset: Vec3,
}

/// Why an objective cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObjectiveFault {
    /// No rule could ask for it.
    #[error("it has no tag, so no game type can use it. Give it one, such as hill, flag or base")]
    NoTag,
    /// A size or its offset is out of range.
    #[error(
        "its sizes must be above 0, and they and its offset at most {} m",
        Area::LARGEST
    )]
    BadSize,
    /// Physics and the rules would both move it.
    #[error(
        "an Item cannot have a rigid body, and a Zone or a Destination only a static one. Remove the body"
    )]
    MovingBody,
    /// It is part of another actor, or shares its own with another objective.
    #[error(
        "an objective needs a node of its own, not under another objective or actor. Move it out"
    )]
    NotAlone,
}

impl Objective {
    /// One on nobody's side. `tags` are words, with spaces or commas between them.
    pub fn new(kind: ObjectiveKind, name: impl Into<String>, tags: &str, area: Area) -> Self {
        let tags = tags.split(|letter: char| letter == ',' || letter.is_whitespace());
        Self {
            kind,
            name: name.into(),
            tags: tags.filter(|tag| !tag.is_empty()).map(Into::into).collect(),
            side: None,
            area,
            carry_offset: Vec3::new(0.0, 0.8, -0.45),
        }
    }

    /// The same, on a team's side of the map.
    #[must_use]
    pub fn on_side(self, side: impl Into<Option<Team>>) -> Self {
        Self {
            side: side.into(),
            ..self
        }
    }

    /// Whether it has `tag`.
    pub fn is_tagged(&self, tag: &str) -> bool {
        let folded = |text| str::chars(text).flat_map(char::to_lowercase);
        self.tags.iter().any(|own| folded(own).eq(folded(tag)))
    }

    /// Checks that it can work on an actor with this body.
    pub fn validate(&self, body: Option<&Body>) -> Result<(), ObjectiveFault> {
        let (size, largest) = (self.area.size(), Vec3::splat(Area::LARGEST));
        let fits =
            size.cmpgt(Vec3::ZERO) & size.cmple(largest) & self.carry_offset.abs().cmple(largest);
        let moves = |body: &Body| self.kind == ObjectiveKind::Item || body.kind != BodyKind::Fixed;
        if self.tags.is_empty() {
            Err(ObjectiveFault::NoTag)
        } else if !fits.all() {
            Err(ObjectiveFault::BadSize)
        } else if body.is_some_and(moves) {
            Err(ObjectiveFault::MovingBody)
        } else {
            Ok(())
        }
    }
}

/// A team, a player who has none, or nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Replicate)]
#[net(crate = crate)]
pub(crate) struct Party {
    pub team: Option<Team>,
    pub player: Option<PlayerIndex>,
}

impl Party {
    pub fn of(player: PlayerIndex, team: Option<Team>) -> Self {
        Self {
            team,
            player: team.is_none().then_some(player),
        }
    }

    pub fn winner(self) -> Option<Winner> {
        self.team
            .map(Winner::Team)
            .or(self.player.map(Winner::Player))
    }
}

/// How an [`Objective`] stands. Read it through [`World::objectives`](crate::World::objectives).
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct ObjectiveState {
    pub(crate) home: Vec3,
    pub(crate) owner: Party,
    pub(crate) carrier: Option<PlayerIndex>,
    pub(crate) is_dropped: bool,
    pub(crate) is_contested: bool,
    pub(crate) challenger: Party,
    #[net(max = 1, step = 1.0 / 128.0)]
    pub(crate) progress: f32,
    pub(crate) timer: TickTimer,
    #[net(local)]
    pub(crate) home_rotation: Quat,
    /// Ticks held or carried since the last points.
    #[net(local)]
    pub(crate) held: u32,
    /// Ticks that the challenger has to their credit.
    #[net(local)]
    pub(crate) claimed: u32,
    /// Who has just let go of it, and cannot take it again before they have left it.
    #[net(local)]
    pub(crate) let_go_by: Option<PlayerIndex>,
}

impl Actor for Objective {
    type State = ObjectiveState;

    fn begin_play(&self, state: &mut ObjectiveState, ctx: &mut ActorContext<'_>) -> HookResult {
        *state = ctx.untouched(self, ctx.own_transform());
        Ok(())
    }
}
