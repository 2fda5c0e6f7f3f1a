//! Objectives: what a match is played for. Each is an actor with an [`ObjectiveBehavior`].
//!
//! What changes often travels in snapshots. Only those that the rules play with exist.

mod area;
mod behavior;
mod checkpoint;
mod context;
mod destination;
mod director;
mod errand;
mod event;
mod flight;
mod item;
mod motion;
mod rotation;
mod status;
mod view;
mod words;
mod zone;

use glam::Vec3;
use muster_rules::{player::PlayerIndex, rules::Rules, teams::Team};
use muster_space::{Body, BodyKind};
use serde::{Deserialize, Serialize};

use self::behavior::{AnyBehavior, Erased};
pub use self::{
    area::Area,
    behavior::{ObjectiveBehavior, ObjectiveProfile},
    checkpoint::CourseProgress,
    context::{ObjectiveContext, Occupant},
    errand::Errand,
    event::{ObjectiveAction, ObjectiveEvent},
    status::{ObjectiveState, ObjectiveStatus},
    view::ObjectiveView,
};
pub(crate) use self::{
    destination::may_deliver,
    director::{Director, drop_from, place, reset, run, start_round, turn_round},
    item::may_take_part,
    status::Party,
    words::words,
};
use crate::{Actor, ActorContext, HookResult, Map, Part, Usable, UseContext, World};

/// Which of the rules' tables plays with an objective. To learn what one is like, ask its
/// [`ObjectiveProfile`], which a game's own kinds have too.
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
    /// A place that each player passes in its turn.
    Checkpoint,
    /// One of the game's own: see [`Objective::custom`].
    Custom,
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
    /// Where a checkpoint comes in the course, the lowest first. Equal ones go by the scene's order.
    pub order: u16,
    custom: Option<behavior::Shared>,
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
        Area::MAX_SIZE
    )]
    BadSize,
    /// Physics and the rules would both move it.
    #[error("an Item cannot have a rigid body, and no objective a dynamic one. Remove the body")]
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
            order: 0,
            custom: None,
        }
    }

    /// One of a kind of the game's own, which `behavior` plays.
    pub fn custom(
        behavior: impl ObjectiveBehavior,
        name: impl Into<String>,
        tags: &str,
        area: Area,
    ) -> Self {
        Self {
            custom: Some(behavior::Shared::new(behavior)),
            ..Self::new(ObjectiveKind::Custom, name, tags, area)
        }
    }

    /// What it is like under `rules`.
    pub fn profile(&self, rules: &Rules) -> ObjectiveProfile {
        self.behavior().profile(rules)
    }

    pub(crate) fn is_played(&self, map: &Map, rules: &Rules) -> bool {
        self.behavior().is_played(self, map, rules)
    }

    /// The part that holds its behaviour's own state.
    pub(crate) fn state_part(&self) -> Part {
        self.behavior().state_part()
    }

    fn behavior(&self) -> &dyn AnyBehavior {
        match (&self.custom, self.kind) {
            (Some(custom), _) => custom.get(),
            (None, ObjectiveKind::Zone) => &Erased(zone::Zone),
            (None, ObjectiveKind::Item) => &Erased(item::Item),
            (None, ObjectiveKind::Checkpoint) => &Erased(checkpoint::Checkpoint),
            (None, ObjectiveKind::Destination | ObjectiveKind::Custom) => {
                &Erased(destination::Destination)
            }
        }
    }

    /// Whether it has `tag`, and is on nobody's side or on that of a team which `rules` have.
    fn answers_to(&self, tag: &str, rules: &Rules) -> bool {
        self.is_tagged(tag) && self.side.is_none_or(|side| side.0 < rules.teams)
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
        let (size, largest) = (self.area.size(), Vec3::splat(Area::MAX_SIZE));
        let fits =
            size.cmpgt(Vec3::ZERO) & size.cmple(largest) & self.carry_offset.abs().cmple(largest);
        let is_portable = self.profile(&Rules::default()).is_portable;
        let moves = |body: &Body| is_portable || body.kind == BodyKind::Dynamic;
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

impl Actor for Objective {
    type State = ObjectiveState;

    fn begin_play(&self, state: &mut ObjectiveState, ctx: &mut ActorContext<'_>) -> HookResult {
        let (actor, at) = (ctx.id(), ctx.own_transform());
        (state.home, state.home_rotation) = (at.position, at.rotation);
        if self.profile(ctx.rules()).is_portable {
            state.berth = motion::Ride::berth(ctx, at.position);
        }
        ObjectiveContext::with(ctx, actor, self, state, director::begin)
    }

    fn usable(&self, _: &ObjectiveState, ctx: &UseContext<'_>) -> Option<Usable> {
        let objective = ctx.objective(ctx.id())?;
        self.behavior()
            .usable(ctx, &objective, World::player(ctx, ctx.player())?)
    }

    fn used(
        &self,
        state: &mut ObjectiveState,
        ctx: &mut ActorContext<'_>,
        player: PlayerIndex,
    ) -> HookResult {
        let actor = ctx.id();
        ObjectiveContext::with(ctx, actor, self, state, |ctx| match ctx.occupant(player) {
            Some(user) => self.behavior().used(ctx, user),
            None => Ok(()),
        })
    }
}

/// The objective that a part [says that its actor is](Actor::as_objective).
pub fn objective_of(part: &Part) -> Option<Objective> {
    part.copy().declared_objective()
}
