//! The part that notices who is in an actor's sensors.

use glam::Vec3;
use muster_rules::teams::Team;
use muster_space::Transform;

use crate::{
    Actor, ActorContext, ActorId, Authority, HookResult, Replicate, Signal, World, brain::Agent,
};

/// A part that raises logic's events `enters` and `leaves` for the pawns that come into its actor's
/// sensors and go out of them. A pawn that dies has left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// The only side that it notices.
    pub side: Option<Team>,
    /// Whether it notices NPCs too. The events that they raise are about no player.
    pub notices_npcs: bool,
    /// Whether it notices no players, as the goal of a tower defence would not.
    pub ignores_players: bool,
}

/// What a [`Trigger`] keeps.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct TriggerState {
    #[net(local)]
    inside: Vec<(Agent, ActorId)>,
    /// Where a pad or a teleporter is, and where it leads. The numbers are sent whole.
    pub(crate) origin: Vec3,
    pub(crate) goal: Vec3,
    /// The heading of a teleporter's exit.
    pub(super) yaw: f32,
}

impl TriggerState {
    /// That of one at `origin` which sends pawns to `goal`.
    pub(super) fn leading(origin: Vec3, goal: Transform) -> Self {
        Self {
            inside: Vec::new(),
            origin,
            goal: goal.position,
            yaw: goal.yaw(),
        }
    }

    /// Makes whoever is inside enter anew.
    pub(super) fn forget(&mut self) {
        self.inside.clear();
    }
}

impl Actor for Trigger {
    type State = TriggerState;

    fn begin_play(&self, state: &mut TriggerState, ctx: &mut ActorContext<'_>) -> HookResult {
        let id = ctx.id();
        let prefab = ctx.prefab_of(id);
        if let Some(device) = prefab.and_then(|prefab| ctx.prefabs[prefab.index()].device) {
            *state = device.installed(ctx.own_transform());
            // A client has the body only as the wire rounds it, and must meet it on the same tick.
            ctx.world.overwrite(id, |actor| actor.header.round());
        }
        Ok(())
    }
}

impl World {
    /// Whether a player's pawn or an NPC is in a trigger that notices them.
    pub(super) fn is_inside(&self, agent: impl Into<Agent>, id: ActorId) -> bool {
        let agent = agent.into();
        let found = self.part::<Trigger>(id).zip(agent.body(self));
        found.is_some_and(|(trigger, pawn)| {
            // A teleporter has sent its visitor on before anyone looks.
            let was_sent = || self.sent.contains(&[id, pawn]);
            self.notices(trigger, agent)
                && (self.space.senses(id.body(), pawn.body(), Vec3::ZERO) || was_sent())
        })
    }

    pub(super) fn notices(&self, trigger: &Trigger, agent: Agent) -> bool {
        let is_meant = match agent {
            Agent::Player(_) => !trigger.ignores_players,
            Agent::Npc(_) => trigger.notices_npcs,
        };
        is_meant && self.is_on_side(agent, trigger.side)
    }
}

impl Authority {
    /// Tells logic who has left a trigger since the last tick, and who has entered.
    pub(super) fn run_trigger(&mut self, id: ActorId) -> Option<()> {
        self.part::<Trigger>(id)?;
        self.prefabs[self.prefab_of(id)?.index()].logic()?;
        let inside = self.agents().filter(|&agent| self.is_inside(agent, id));
        let now: Vec<_> = inside.filter_map(|it| Some((it, it.body(self)?))).collect();
        let before = std::mem::replace(&mut self.state_mut::<Trigger>(id)?.inside, now.clone());
        for (event, these, those) in [("leaves", &before, &now), ("enters", &now, &before)] {
            for &(agent, _) in these.iter().filter(|visit| !those.contains(visit)) {
                let player = agent.player().filter(|&it| self.player(it).is_some());
                self.raise(Signal::new(event).node(id).player(player));
            }
        }
        Some(())
    }
}
