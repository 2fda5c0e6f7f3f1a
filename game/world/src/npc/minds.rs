//! What the server keeps for each NPC: its brain, its use of a door or a button, and who last hurt it.

use std::collections::BTreeMap;

use muster_rules::time::Tick;

use crate::{
    ActorId, Authority, Signal,
    actor::Call,
    authority::{Blow, MatchSeed},
    brain::{Agent, Pilot},
    random::Stream,
};

pub(crate) struct Minds {
    all: BTreeMap<ActorId, Mind>,
    seed: MatchSeed,
    /// How many NPCs the match has had.
    count: u32,
}

struct Mind {
    pilot: Option<Pilot>,
    grip: Grip,
    last_blow: Option<Blow>,
}

/// How far an NPC has got with Use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grip {
    Open,
    /// On this actor, until this tick.
    Holding(ActorId, Tick),
    /// It has used something, and has not let go since.
    Spent,
}

impl Minds {
    pub fn new(seed: MatchSeed) -> Self {
        Self {
            all: BTreeMap::new(),
            seed,
            count: 0,
        }
    }

    pub fn last_blow(&mut self, npc: ActorId) -> Option<&mut Option<Blow>> {
        Some(&mut self.all.get_mut(&npc)?.last_blow)
    }
}

impl Authority {
    pub(super) fn wake_npc(&mut self, id: ActorId) {
        let prefab = self.prefab_of(id).map(|it| &self.prefabs[it.index()]);
        let brain = prefab.and_then(|it| it.parts.iter().find_map(|part| part.new_brain()));
        let minds = &mut self.npcs;
        let random = minds.seed.stream(Stream::Npc(minds.count));
        minds.count = minds.count.wrapping_add(1);
        let mind = Mind {
            pilot: brain.map(|brain| Pilot { brain, random }),
            grip: Grip::Open,
            last_blow: None,
        };
        minds.all.insert(id, mind);
    }

    pub(super) fn forget_npc(&mut self, id: ActorId) {
        self.npcs.all.remove(&id);
        self.world.npc_inputs.remove(&id);
    }

    /// Lets each brain think. While players may only look, so may NPCs.
    pub(crate) fn steer_npcs(&mut self) {
        let may_act = self.state.allows_action(self.now);
        for (&id, mind) in &mut self.npcs.all {
            let is_own_master = self.world.possessor(id).is_none() && !self.world.is_dormant(id);
            let Some(pilot) = mind.pilot.as_mut().filter(|_| is_own_master) else {
                self.world.npc_inputs.remove(&id);
                continue;
            };
            let mut commands = pilot.steer_npc(&self.world, id);
            if !may_act {
                commands.restrain();
            }
            if !commands.is_using {
                mind.grip = Grip::Open;
            }
            self.world.npc_inputs.insert(id, commands);
        }
    }

    /// Begins and completes each NPC's use of the door or the button that is in its reach.
    pub(crate) fn run_npc_uses(&mut self) {
        let using = self.npc_inputs.iter().filter(|(_, input)| input.is_using);
        for id in using.map(|(&id, _)| id).collect::<Vec<_>>() {
            let Some(grip) = self.npcs.all.get(&id).map(|mind| mind.grip) else {
                continue;
            };
            let grip = self.tighten(id, grip);
            if let Some(mind) = self.npcs.all.get_mut(&id) {
                mind.grip = grip;
            }
        }
    }

    fn tighten(&mut self, id: ActorId, grip: Grip) -> Grip {
        if grip == Grip::Spent {
            return grip;
        }
        let Some(offer) = self.offer_to(Agent::Npc(id)) else {
            return Grip::Open;
        };
        let now = self.now;
        let ends_at = match grip {
            Grip::Holding(actor, ends_at) if actor == offer.actor => ends_at,
            _ => now.tick.plus(now.rate.ticks(offer.usable.hold)),
        };
        if now.tick < ends_at {
            return Grip::Holding(offer.actor, ends_at);
        }
        let outcome = self.call_part(offer.actor, offer.part, Call::Used(Agent::NO_PLAYER));
        self.outbox.faults.extend(outcome.err());
        self.raise(Signal::new("uses").node(offer.actor));
        Grip::Spent
    }
}
