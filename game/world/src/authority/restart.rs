//! Giving a player a pawn: when they get one, and how it becomes theirs.

use muster_rules::{
    match_state::Phase,
    player::{PlayerIndex, Role},
    starts::Occupancy,
    time::TickTimer,
};

use super::{Authority, PawnChoice, PawnDeath, Removal};
use crate::{ActorId, EventKind, HookError, HookResult, PrefabId, Spawn, spawn::Spawning};

/// How [`Mode::restart`](crate::Mode::restart) went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestartOutcome {
    /// This actor is the player's new pawn.
    Spawned(ActorId),
    /// The player is to have no pawn, and that is no failure.
    NoPawn,
    /// There is nowhere to put them for now.
    NoStart,
}

/// A restart that made no pawn.
#[derive(Debug)]
#[non_exhaustive]
pub struct RestartFailure {
    /// Who it was for.
    pub player: PlayerIndex,
    /// Why the pawn could not be made; `None` if every start was declined.
    pub error: Option<HookError>,
}

impl Authority {
    /// Gives a player a new pawn, once the present hook has returned. Asking twice restarts them
    /// once. It does nothing for a spectator.
    pub fn restart(&mut self, player: PlayerIndex) {
        self.restarts.insert(player);
    }

    /// Sets when a player is next restarted. [`TickTimer::NONE`] keeps them out until asked again.
    pub fn set_respawn(&mut self, player: PlayerIndex, timer: TickTimer) {
        if let Some(state) = self
            .world
            .state
            .player_mut(player)
            .filter(|state| state.role == Role::Player)
        {
            state.respawn = timer;
        }
        self.participants
            .get_mut(&player)
            .into_iter()
            .for_each(|player| player.waiting_since = None);
    }

    /// The pawn that `add_player` chose for this player, or else the `GameMode`'s.
    pub fn default_pawn(&self, player: PlayerIndex) -> Option<PrefabId> {
        match self.participants.get(&player)?.pawn {
            PawnChoice::Usual => self.map().settings().pawn,
            PawnChoice::Prefab(prefab) => Some(prefab),
            PawnChoice::Nothing => None,
        }
    }

    /// Takes the restarts that were asked for, with everyone who is still waiting for room: people
    /// before bots, and the longest wait first.
    pub(super) fn take_restarts(&mut self) -> Vec<PlayerIndex> {
        let asked = std::mem::take(&mut self.restarts);
        let is_over = self.state.phase() == Phase::Over;
        let mut due = Vec::new();
        for (&index, participant) in self.participants.iter().filter(|_| !asked.is_empty()) {
            let Some(player) = self
                .player(index)
                .filter(|player| player.role == Role::Player)
            else {
                continue;
            };
            if asked.contains(&index) || participant.waiting_since.is_some() && !is_over {
                due.push((
                    player.is_bot,
                    participant.waiting_since.unwrap_or(self.now.tick),
                    index,
                ));
            }
        }
        due.sort_unstable();
        due.into_iter().map(|(_, _, index)| index).collect()
    }

    /// Asks for the restarts that time has made due.
    pub(super) fn queue_respawns(&mut self) {
        let now = self.now;

        let is_retry_due = now
            .tick
            .0
            .is_multiple_of(now.rate.ticks(Spawning::RETRY).max(1))
            && self.state.phase() != Phase::Over;
        for (&index, participant) in &self.participants {
            let has_expired = self
                .world
                .player(index)
                .is_some_and(|player| player.respawn.expired(now));
            if has_expired || is_retry_due && participant.waiting_since.is_some() {
                self.restarts.insert(index);
            }
        }
    }

    /// Checks that an actor which a hook has named can become a player's pawn or controller.
    pub(super) fn check_unclaimed(&self, actor: ActorId) -> HookResult {
        if self.is_alive(actor) && self.possessor(actor).is_none() && !self.is_fixture(actor) {
            Ok(())
        } else {
            Err(
                "the actor that the hook returned is gone, or is already a pawn or a controller"
                    .into(),
            )
        }
    }

    pub(super) fn replace_pawn(&mut self, player: PlayerIndex, pawn: Option<ActorId>) {
        if let Some(old) = self.pawn_of(player) {
            self.doom(old, Removal::Replaced);
            // One that outlives them has been let go of, which began a wait.
            if self.pawn_of(player).is_none() {
                self.set_respawn(player, TickTimer::NONE);
            }
        }
        pawn.into_iter()
            .for_each(|pawn| self.set_owner(pawn, Some(player)));
        self.world
            .state
            .player_mut(player)
            .into_iter()
            .for_each(|state| state.pawn = pawn);
        let Some(participant) = self.participants.get_mut(&player) else {
            return;
        };
        (participant.needs_no_pawn, participant.attacker) = (pawn.is_none(), None);
        let placement = participant.placement.take();
        let Some(pawn) = pawn else { return };
        let position = self.world.transform(pawn).unwrap_or_default().position;
        let placement = placement.filter(|(actor, ..)| *actor == pawn);
        let start = placement.as_ref().and_then(|(_, start, _)| *start);
        let spawn = match placement {
            Some((.., spawn)) => {
                participant.previous_start = start.or(participant.previous_start);
                Spawn { position, ..spawn }
            }
            None => Spawn {
                player,
                start: None,
                position,
                occupancy: Occupancy::Empty,
            },
        };
        self.note_spawn(player, start);
        self.raise_spawn(player);
        self.announce_about(pawn, EventKind::Spawn(spawn));
    }

    /// The wait of a player who loses their pawn now: none before the start, and endless after the end.
    pub(super) fn respawn_timer(&self) -> TickTimer {
        match self.state.phase() {
            Phase::Over => TickTimer::NONE,
            _ if self.state.lobby.is_some() => TickTimer::NONE,
            _ if self.state.allows_action(self.now) => {
                TickTimer::from_seconds(self.now, self.rules().respawn_seconds)
            }
            _ => TickTimer::ending_at(self.now.tick),
        }
    }

    /// Notes that a pawn is gone, and starts its player's wait for the next.
    pub(super) fn bereave(&mut self, death: &PawnDeath) {
        let timer = self.respawn_timer();
        let state = self.world.state.player_mut(death.player);
        let Some(state) = state.filter(|state| state.pawn == Some(death.pawn)) else {
            return;
        };
        state.pawn = None;
        state.respawn = if state.role == Role::Player {
            timer
        } else {
            TickTimer::NONE
        };
        if let Some(participant) = self.participants.get_mut(&death.player) {
            participant.last_position = Some(death.position);
        }
        self.note_loss(death);
    }
}
