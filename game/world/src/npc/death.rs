//! Which NPC is to blame for harm, and what follows from an NPC's own death.

use glam::Vec3;
use muster_rules::{
    parts::Points,
    player::PlayerIndex,
    scoring::{Combatant, EliminationKind, count_elimination},
};
use serde::{Deserialize, Serialize};

use super::{Allegiance, NpcId};
use crate::{ActorId, Authority, Death, EventKind, Removal, Signal, authority::Task};

/// An NPC that has been killed, as [the mode](crate::Mode::npc_died) is told it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NpcDeath {
    /// Which.
    pub npc: NpcId,
    /// Where it was.
    pub position: Vec3,
    /// How it died, and by whom.
    pub death: Death,
}

/// An NPC that has been killed, as every machine is told it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NpcKill {
    /// Its name.
    pub npc: String,
    /// The player who did it, if one did and is still in the match.
    pub killer: Option<PlayerIndex>,
    /// The game's word for how it happened: `rifle`, `fall`.
    pub cause: String,
    /// Where it was.
    #[serde(with = "crate::event::as_array")]
    pub position: Vec3,
    /// Its [worth](crate::Npc::worth).
    pub worth: u16,
}

impl Authority {
    /// The NPC that answers for what the running hook does to `victim`, given whom the hook names.
    pub(crate) fn npc_to_blame(
        &self,
        victim: ActorId,
        by: Option<Combatant>,
        named: Option<NpcId>,
    ) -> Option<NpcId> {
        let acting = || self.acting_npc().filter(|npc| npc.actor != victim);
        named.or_else(acting).filter(|_| by.is_none())
    }

    /// Makes the NPC whose hook has spawned an actor answer for it, as it may outlive the NPC.
    pub(crate) fn pass_on_blame(&mut self, spawned: ActorId) {
        let instigator = self.acting_npc();
        if let Some(actor) = self.world.actors.get_mut(spawned) {
            actor.instigator = instigator.filter(|_| actor.header.owner.is_none());
        }
    }

    fn acting_npc(&self) -> Option<NpcId> {
        let acting = self.acting?;
        self.npc(acting)
            .or_else(|| self.actors.get(acting)?.instigator)
    }

    pub(crate) fn kill_npc(&mut self, npc: NpcId, death: Death) {
        let position = self.transform(npc.actor).unwrap_or_default().position;
        if self.state.is_live(self.now) {
            self.score_npc(npc, position, &death);
        }
        self.doom(npc.actor, Removal::Killed(death.clone()));
        self.tasks.push_back(Task::NpcDied(NpcDeath {
            npc,
            position,
            death,
        }));
    }

    fn score_npc(&mut self, npc: NpcId, position: Vec3, death: &Death) {
        let Some((worth, team)) = self.kind_of_npc(npc).map(|it| (it.worth, it.team)) else {
            return;
        };
        let killer = self.index_of(death.by);
        if let Some(by) = death.by {
            let is_foe = Allegiance::Player(by.team()).opposes(Allegiance::Npc(team), self.rules());
            let kind = match is_foe {
                true => EliminationKind::Kill,
                false => EliminationKind::Betrayal,
            };
            if let Some(player) = killer.and_then(|it| self.world.state.player_mut(it)) {
                count_elimination(&mut player.tally, kind);
            }
            let each = self.rules().scoring.of(kind);
            let [player, team] = [each.player, each.team].map(|it| it.saturating_mul(worth.into()));
            self.award(by, Points { player, team });
        }
        let name = self.npc_name(npc).to_owned();
        let signal = Signal::new("npc_dies").name(&name).at(position);
        self.raise(signal.player(killer).amount(worth));
        let kill = NpcKill {
            npc: name,
            killer,
            cause: death.cause.to_string(),
            position,
            worth,
        };
        self.announce_about(npc.actor, EventKind::NpcKilled(kill));
    }
}
