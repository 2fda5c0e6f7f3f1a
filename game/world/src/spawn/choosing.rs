//! Asking the policy for a start, and telling it how that turned out.

use std::collections::BTreeMap;

use muster_rules::{
    player::PlayerIndex,
    scoring::EliminationKind,
    starts::Occupancy,
    time::{Tick, TickTimer},
};

use super::{
    OtherPawn, Restart, ScoreTerm, SpawnChoice, SpawnContext, SpawnExplanation, SpawnPolicy,
    SpawnPolicyKind, StartCandidate, StartScore,
    memory::{Blame, Memory, age},
    plain::Farthest,
};
use crate::{Authority, Damage, EventKind, PawnDeath, Random, Removal, StartId};

/// The policy's latest answer, until the restart that asked for it is over.
struct Pending {
    player: PlayerIndex,
    choice: SpawnChoice,
    explanation: Option<Box<SpawnExplanation>>,
}

/// One match's spawn policy, and all that is kept for it.
pub(crate) struct Spawning {
    policy: Box<dyn SpawnPolicy>,
    explains: bool,
    random: Random,
    memory: Memory,
    pending: Option<Pending>,
    /// Since when the policy has kept each player waiting.
    held: BTreeMap<PlayerIndex, Tick>,
    pub(super) has_warned_of_no_starts: bool,
}

impl Spawning {
    /// Seconds between tries for a player who got no start. Trying every tick would call the
    /// failure hook sixty times a second.
    pub const RETRY: f32 = 0.25;

    pub fn new(random: Random) -> Self {
        Self {
            policy: Box::new(Farthest),
            explains: false,
            random,
            memory: Memory::default(),
            pending: None,
            held: BTreeMap::new(),
            has_warned_of_no_starts: false,
        }
    }

    pub fn adopt(&mut self, kind: &SpawnPolicyKind, explains: bool) {
        (self.policy, self.explains) = ((kind.new_policy)(), explains);
    }

    pub(super) fn forget_choice(&mut self) {
        self.pending = None;
    }

    /// The way that the policy wants this player to face, if it chose this start for them.
    pub(super) fn yaw_for(&self, player: PlayerIndex, start: StartId) -> Option<f32> {
        let pending = self.pending.as_ref()?;
        let is_meant = pending.player == player && pending.choice.start == start;
        pending.choice.yaw.filter(|_| is_meant)
    }
}

impl Authority {
    /// The start that the rules' spawn policy takes from `among`. `None` if it takes none, or would
    /// rather wait and the rules let it.
    pub fn best_start(&mut self, restart: &Restart, among: &[StartId]) -> Option<StartId> {
        self.spawning.forget_choice();
        let (player, candidates) = (restart.player, self.candidates(restart, among));
        if candidates.is_empty() {
            return None;
        }
        let (world, spawning) = (&self.world, &mut self.spawning);
        let explained = candidates.iter().filter(|_| spawning.explains);
        let mut ctx = SpawnContext {
            world,
            restart: *restart,
            candidates: &candidates,
            others: &OtherPawn::all_but(world, player),
            memory: &spawning.memory,
            terms: explained.map(|_| Vec::new()).collect(),
            random: &mut spawning.random,
        };
        let choice = spawning.policy.choose(&mut ctx)?;
        let terms = ctx.terms;
        let chosen = candidates.iter().position(|at| at.id == choice.start)?;

        let since = spawning.held.get(&player).copied();
        let waited = since.map_or(0.0, |since| age(since, world.now));
        if choice.would_wait && self.may_wait(restart, waited) {
            let since = since.unwrap_or(self.now.tick);
            self.spawning.held.insert(player, since);
            return None;
        }
        let explanation = self.spawning.explains.then(|| {
            Box::new(SpawnExplanation {
                player,
                policy: self.rules().spawn_policy.clone(),
                chosen,
                yaw: choice.yaw,
                waited,
                candidates: self.scores(&candidates, terms),
            })
        });
        self.spawning.pending = Some(Pending {
            player,
            choice,
            explanation,
        });
        Some(choice.start)
    }

    /// A player has been given a new pawn, which is about to be announced.
    pub(crate) fn note_spawn(&mut self, player: PlayerIndex, start: Option<StartId>) {
        let spawning = &mut self.spawning;
        spawning.held.remove(&player);
        spawning
            .memory
            .note_spawn(player, start, self.world.now.tick);
        // The mode may have asked the policy, and then taken another start.
        let pending = spawning.pending.take();
        let pending = pending.filter(|it| it.player == player && Some(it.choice.start) == start);
        if let Some(explanation) = pending.and_then(|pending| pending.explanation) {
            self.announce(EventKind::SpawnExplained(explanation));
        }
        self.protect(player);
    }

    /// Damage has got through.
    pub(crate) fn note_damage(&mut self, damage: &Damage) {
        self.end_protection_of_dealer(damage);
        let victim = self.possessor(damage.target).map(|player| player.index);
        if let Some((victim, dealer)) = victim.zip(damage.by) {
            for player in [victim, dealer.player()] {
                self.spawning.memory.note_fight(player, self.world.now.tick);
            }
        }
    }

    /// A player has lost their pawn, and has no other.
    pub(crate) fn note_loss(&mut self, loss: &PawnDeath) {
        self.set_protection(loss.player, TickTimer::NONE);
        self.spawning.held.remove(&loss.player);
        if let (Removal::Killed(death), Some(victim)) = (&loss.cause, self.player(loss.player)) {
            let blame = match self.rules().elimination_kind(victim.combatant(), death.by) {
                EliminationKind::Kill => Blame::Opponent,
                _ if death.npc.is_some() => Blame::Opponent,
                _ if death.by.is_some() => Blame::OwnSide,
                _ => Blame::Nobody,
            };
            let memory = &mut self.spawning.memory;
            memory.note_death(loss.player, loss.position, blame, self.world.now);
        }
    }

    fn candidates(&self, restart: &Restart, among: &[StartId]) -> Vec<StartCandidate> {
        let enabled = among.iter().filter_map(|&id| {
            let start = self.start(id).filter(|start| start.enabled)?;
            Some(StartCandidate {
                id,
                position: start.transform.position,
                occupancy: self.occupancy(restart, id),
                index: 0,
            })
        });
        let mut candidates: Vec<_> = enabled.collect();
        let has_room = |start: &StartCandidate| start.occupancy != Occupancy::Full;
        if candidates.iter().any(has_room) {
            candidates.retain(has_room);
        }
        let shelters: Vec<_> = self
            .objectives()
            .filter(|it| it.profile.is_boundary)
            .collect();
        let is_sheltered =
            |start: &StartCandidate| shelters.iter().any(|it| it.contains(start.position));
        if candidates.iter().any(is_sheltered) {
            candidates.retain(is_sheltered);
        }
        for (index, candidate) in candidates.iter_mut().enumerate() {
            candidate.index = index;
        }
        candidates
    }

    /// Only the dead wait, and only if their next try is still within the limit.
    fn may_wait(&self, restart: &Restart, waited: f32) -> bool {
        let is_dead = restart.from.is_some() && self.pawn_of(restart.player).is_none();
        is_dead
            && self.state.allows_action(self.now)
            && waited + Spawning::RETRY <= self.rules().spawn_wait_seconds
    }

    fn scores(&self, candidates: &[StartCandidate], terms: Vec<Vec<ScoreTerm>>) -> Vec<StartScore> {
        let score = |(candidate, terms): (&StartCandidate, Vec<ScoreTerm>)| StartScore {
            start: self
                .start(candidate.id)
                .map_or_else(String::new, |start| start.name.clone()),
            position: candidate.position.to_array(),
            occupancy: candidate.occupancy,
            score: terms.iter().fold(0.0, |sum, term| sum + term.value),
            terms,
        };
        candidates.iter().zip(terms).map(score).collect()
    }
}
