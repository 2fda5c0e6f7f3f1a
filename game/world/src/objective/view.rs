//! The objectives in play, as any machine can read them.

use glam::{Quat, Vec3};
use muster_rules::{player::PlayerIndex, teams::Team, time::TickTimer, verdict::Winner};
use muster_space::Transform;

use super::{
    Area, Objective, ObjectiveBehavior, ObjectiveKind, ObjectiveProfile, ObjectiveState,
    ObjectiveStatus,
};
use crate::{
    ActorId, World,
    actor::{Figures, Life},
};

/// One objective in play, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectiveView<'a> {
    /// Its actor.
    pub actor: ActorId,
    /// Which kind it is.
    pub kind: ObjectiveKind,
    /// What it is like.
    pub profile: ObjectiveProfile,
    /// What players see it called.
    pub name: &'a str,
    /// The middle of its floor; for an item that is carried, the carrier's feet.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// The room that it takes now.
    pub area: Area,
    /// Where it was placed.
    pub home: Vec3,
    /// Who holds a zone, or the team that an item or a destination belongs to in this round.
    pub owner: Option<Winner>,
    /// Who carries an item.
    pub carrier: Option<PlayerIndex>,
    /// Whether an item lies away from home.
    pub is_dropped: bool,
    /// Whether opponents share a zone.
    pub is_contested: bool,
    /// Who is capturing a zone or holding Use on it, and how far they have got, from 0 to 1.
    pub capture: Option<(Winner, f32)>,
    /// When a zone moves on, or a dropped item goes home.
    pub timer: TickTimer,
    /// When a planted item detonates. Its owner is then whoever planted it.
    pub fuse: TickTimer,
    /// When it begins to shrink. It stays set, and expired, until it has.
    pub shrinks: TickTimer,
}

impl ObjectiveView<'_> {
    /// Whether a pawn whose feet are there is in it.
    pub fn contains(&self, feet: Vec3) -> bool {
        let at = Transform {
            rotation: self.rotation,
            ..Transform::at(self.position)
        };
        self.area.contains(at, feet)
    }

    /// Whether it is neither carried nor dropped.
    pub fn is_at_home(&self) -> bool {
        self.carrier.is_none() && !self.is_dropped
    }

    /// Its owner, if it is a place that is taken and nobody contests it.
    pub(super) fn holder(&self) -> Option<Winner> {
        let is_held = self.profile.is_taken && !self.profile.is_portable && !self.is_contested;
        self.owner.filter(|_| is_held)
    }

    /// Its owner, if that is a team.
    pub fn team(&self) -> Option<Team> {
        match self.owner? {
            Winner::Team(team) => Some(team),
            Winner::Player(_) => None,
        }
    }
}

impl World {
    /// The objectives in play.
    pub fn objectives(&self) -> impl Iterator<Item = ObjectiveView<'_>> {
        self.objective_actors
            .iter()
            .filter_map(|&actor| self.objective(actor))
    }

    /// The objective that an actor is; `None` while logic has disabled it.
    pub fn objective(&self, actor: ActorId) -> Option<ObjectiveView<'_>> {
        let instance = self
            .actors
            .get(actor)
            .filter(|it| it.life != Life::Doomed)?;
        let part = self
            .prefabs
            .get(instance.prefab.index())?
            .objective
            .as_deref()?;
        let state = self
            .state::<Objective>(actor)
            .filter(|_| self.is_enabled(actor))?;
        Some(self.view_of(actor, part, state, state.status()))
    }

    /// What the behaviour `B` keeps for an objective of its kind.
    pub fn objective_state<B: ObjectiveBehavior>(&self, actor: ActorId) -> Option<&B::State> {
        self.state::<Figures<B::State>>(actor)
    }

    pub(super) fn view_of<'a>(
        &self,
        actor: ActorId,
        part: &'a Objective,
        state: &ObjectiveState,
        status: ObjectiveStatus,
    ) -> ObjectiveView<'a> {
        let at = self.transform(actor).unwrap_or_default();
        let carrier = status
            .carrier
            .and_then(|player| self.transform(self.pawn_of(player)?));
        let held = || {
            let holds = self.holds().filter(|&(_, used, _)| used == actor);
            let (player, _, share) = holds.max_by(|a, b| a.2.total_cmp(&b.2))?;
            Some((self.party_of(self.player(player)?), share))
        };
        ObjectiveView {
            actor,
            kind: part.kind,
            profile: part.profile(self.rules()),
            name: &part.name,
            position: carrier.unwrap_or(at).position,
            rotation: at.rotation,
            area: part.area.scaled(1.0 - state.shrunk),
            home: state.home,
            owner: status.owner,
            carrier: status.carrier,
            is_dropped: status.is_dropped,
            is_contested: status.is_contested,
            capture: status.capture.or_else(held),
            timer: status.timer,
            fuse: status.fuse,
            shrinks: state.shrinks,
        }
    }

    /// Whether a player's pawn is in an objective's area.
    pub fn is_in(&self, player: PlayerIndex, objective: &ObjectiveView<'_>) -> bool {
        let at = self.pawn_of(player).and_then(|pawn| self.transform(pawn));
        at.is_some_and(|at| objective.contains(at.position))
    }

    /// The item that a player carries.
    pub fn carried_by(&self, player: PlayerIndex) -> Option<ObjectiveView<'_>> {
        self.objectives().find(|item| item.carrier == Some(player))
    }
}
