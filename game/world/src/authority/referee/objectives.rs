//! Putting the chosen objectives into play, and running them each tick.

use std::sync::Arc;

use glam::Vec3;
use muster_rules::{player::PlayerIndex, scoring::Combatant, teams::Team};
use muster_space::Transform;

use crate::{
    ActorId, Authority, EventKind, Objective, ObjectiveAction, ObjectiveEvent, ObjectiveKind,
    ObjectiveState, SpawnError, objective::Party,
};

/// A player whose pawn is in the world.
#[derive(Clone, Copy)]
pub(super) struct Runner {
    pub who: Combatant,
    pub feet: Vec3,
}

impl Runner {
    pub fn party(&self) -> Party {
        Party::of(self.who.player(), self.who.team())
    }
}

/// A copy of one objective, to change and put back.
pub(super) struct InPlay {
    pub actor: ActorId,
    pub part: Arc<Objective>,
    pub at: Transform,
    pub state: ObjectiveState,
}

impl InPlay {
    pub fn home(&self) -> Transform {
        Transform {
            position: self.state.home,
            rotation: self.state.home_rotation,
            ..self.at
        }
    }
}

impl Authority {
    /// Makes the actors of the objectives that the rules play with.
    pub(crate) fn place_objectives(&mut self) -> Result<(), SpawnError> {
        let map = self.map().clone();
        for placed in map.objectives_for(self.rules()) {
            if placed.objective.kind != ObjectiveKind::Zone {
                self.make(placed.prefab, placed.transform, None)?;
            }
        }
        self.bring_on_zones(false);
        Ok(())
    }

    /// The state of an objective at `home` that nobody has touched in this round.
    pub(crate) fn untouched(&self, objective: &Objective, home: Transform) -> ObjectiveState {
        let is_zone = objective.kind == ObjectiveKind::Zone;
        let is_owned = |side: &Team| {
            side.0 < self.rules().teams && (!is_zone || self.rules().zones.stays_owned)
        };
        let team = objective
            .side
            .filter(is_owned)
            .map(|side| self.state.team_on(side));
        ObjectiveState {
            home: home.position,
            home_rotation: home.rotation,
            owner: Party { team, player: None },
            timer: if is_zone {
                self.referee.zones_move
            } else {
                Default::default()
            },
            ..ObjectiveState::default()
        }
    }

    /// Puts every objective back as it began, without a word.
    pub(crate) fn reset_objectives(&mut self) {
        for actor in self.objective_actors.clone() {
            if let Some(mut objective) = self.take_up(actor) {
                self.send_home(&mut objective);
                self.put_back(objective);
            }
        }
    }

    /// One tick of holding, taking, returning and capturing.
    pub(crate) fn run_objectives(&mut self) {
        if self.objective_actors.is_empty() || !self.state.allows_action(self.now) {
            return;
        }
        let runners = self.staying().filter_map(|player| {
            let pawn = player.pawn.filter(|&pawn| self.is_alive(pawn))?;
            Some(Runner {
                who: player.combatant(),
                feet: self.transform(pawn)?.position,
            })
        });
        let runners: Vec<_> = runners.collect();
        // Every return comes before any capture, so that the order of the items decides nothing.
        for is_carried in [false, true] {
            for actor in self.objective_actors.clone() {
                let objective = self.take_up(actor);
                let Some(mut objective) =
                    objective.filter(|it| it.state.carrier.is_some() == is_carried)
                else {
                    continue;
                };
                match objective.part.kind {
                    ObjectiveKind::Zone => self.run_zone(&mut objective, &runners),
                    ObjectiveKind::Item if is_carried => {
                        self.run_carried_item(&mut objective, &runners)
                    }
                    ObjectiveKind::Item => self.run_loose_item(&mut objective, &runners),
                    ObjectiveKind::Destination => {}
                }
                self.put_back(objective);
            }
        }
        self.world.follow_carriers();
        self.move_zones_if_due();
    }

    /// `None` for one that is on its way out, or has yet to begin play.
    pub(super) fn take_up(&self, actor: ActorId) -> Option<InPlay> {
        let instance = self
            .actors
            .get(actor)
            .filter(|it| it.has_begun && self.is_alive(actor))?;
        Some(InPlay {
            actor,
            part: self
                .prefabs
                .get(instance.prefab.index())?
                .objective
                .clone()?,
            at: instance.header.transform(),
            state: self.state::<Objective>(actor)?.clone(),
        })
    }

    pub(super) fn put_back(&mut self, objective: InPlay) {
        if let Some(state) = self.state_mut::<Objective>(objective.actor) {
            *state = objective.state;
        }
    }

    pub(super) fn send_home(&mut self, objective: &mut InPlay) {
        let home = objective.home();
        if objective.at != home {
            self.teleport(objective.actor, home);
        }
        (objective.at, objective.state) = (home, self.untouched(&objective.part, home));
    }

    /// Counts one more tick of holding or carrying, and says whether that makes a second.
    pub(super) fn completes_a_second(&self, state: &mut ObjectiveState) -> bool {
        state.held = (state.held + 1) % u32::from(self.now.rate.per_second());
        state.held == 0
    }

    /// Tells everyone, unless it is only the warm-up.
    pub(super) fn report(
        &mut self,
        action: ObjectiveAction,
        (actor, objective, position): (ActorId, &Objective, Vec3),
        player: Option<PlayerIndex>,
        team: Option<Team>,
    ) {
        if self.state.is_live(self.now) {
            let (kind, name) = (objective.kind, objective.name.clone());
            let event = ObjectiveEvent {
                action,
                kind,
                name,
                player,
                team,
                position,
            };
            self.announce_about(actor, EventKind::Objective(event));
        }
    }
}
