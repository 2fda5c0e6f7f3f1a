//! A match: its authority and its mode, and the one loop that carries out what hooks ask for.

use std::collections::BTreeSet;

use muster_rules::{match_state::MatchState, player::PlayerIndex, scoring::Combatant, seats::Seat};

use super::{Authority, Link, Presence, Source, Task};
use crate::{
    ActorId, Authorized, EndReason, EventKind, HookFault, HookResult, Joining, Mode, NewPlayer,
    PawnDeath, Refusal, RestartFailure, RestartOutcome, StateChange, actor::Life,
};

/// Hooks that keep asking for more hooks are stopped after this many, and go on in the next tick.
const MAX_TASKS: usize = 100_000;

pub(crate) struct Match {
    pub authority: Authority,
    pub mode: Box<dyn Mode>,
}

impl Match {
    /// Brings an authorized person into the match. `index` is given for one who travels with the session.
    pub fn admit(
        &mut self,
        link: Link,
        seat: Seat,
        authorized: &Authorized,
        index: Option<PlayerIndex>,
    ) -> Result<Combatant, Refusal> {
        let seated = self
            .authority
            .sit_down(seat, authorized.role, authorized.team);
        seated.inspect_err(|_| self.authority.seats.release(seat))?;
        self.settle();
        index
            .iter()
            .for_each(|index| _ = self.authority.reserved.remove(index));
        let Ok(player) = self.authority.free_index(index) else {
            self.authority.seats.release(seat);
            return Err(Refusal::ServerFull);
        };
        let new = NewPlayer {
            team: authorized.team,
            properties: authorized.properties.clone(),
            ..NewPlayer::named(&authorized.identity.name)
        };
        let combatant = self
            .authority
            .enrol(player, seat, authorized.role, false, &new);
        if let Some(participant) = self.authority.participants.get_mut(&player) {
            participant.career.has_fixed_team = authorized.fixed.team;
        }
        let made = self.attempt(|mode, ctx| {
            ctx.add_figures(player)?;
            let controller = mode.create_controller(ctx, Joining { player, authorized })?;
            Ok((controller, Some(controller)))
        });
        let ctx = &mut self.authority;
        let outcome = match made {
            Ok(controller) if ctx.is_present(player) => {
                ctx.take_control(player, controller, Source::Person(link));
                Ok(combatant)
            }
            Ok(_) => {
                ctx.doom_belongings(player);
                Err(Refusal::ControllerSpawnFailed)
            }
            Err(cause) => {
                ctx.warn(format!(
                    "no controller could be made for player {player}: {cause}"
                ));
                Err(Refusal::ControllerSpawnFailed)
            }
        };
        if outcome.is_err() {
            ctx.forget(player);
        }
        self.settle();
        outcome
    }

    /// Calls one of the mode's hooks, and keeps its error for the end of the tick.
    pub fn hook<T>(
        &mut self,
        hook: &'static str,
        call: impl FnOnce(&mut dyn Mode, &mut Authority) -> HookResult<T>,
    ) -> Option<T> {
        let outcome = call(&mut *self.mode, &mut self.authority);
        let report = |cause| {
            self.authority.outbox.faults.push(HookFault {
                hook,
                subject: "the mode".into(),
                cause,
            })
        };
        outcome.map_err(report).ok()
    }

    /// Carries out all that has been asked for. A player is restarted once at most; asked again, they
    /// wait for the next call.
    pub fn settle(&mut self) {
        let mut restarted = BTreeSet::new();
        let mut again = Vec::new();
        let mut due = Vec::new().into_iter();
        for _ in 0..MAX_TASKS {
            if let Some(task) = self.authority.tasks.pop_front() {
                self.perform(task);
            } else if let Some(player) = due.next() {
                if restarted.insert(player) {
                    self.restart(player);
                } else {
                    again.push(player);
                }
            } else if self.authority.restarts.is_empty() {
                let participants = &self.authority.participants;
                again.retain(|player| {
                    participants
                        .get(player)
                        .is_some_and(|p| p.waiting_since.is_none())
                });
                self.authority.restarts.extend(again);
                return;
            } else {
                due = self.authority.take_restarts().into_iter();
            }
        }
        self.hook::<()>("tick", |_, _| {
            Err("hooks keep calling for more hooks, without end".into())
        });
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::BeginPlay(actor) => {
                let faults = self.authority.begin_actor(actor);
                self.authority.outbox.faults.extend(faults);
            }
            Task::Detach(actor, part) => self.authority.detach_part(actor, part),
            Task::Damage(mut damage) => {
                self.authority.weigh(&mut damage);
                let allowed = self.authority.permits(&damage)
                    && self.hook("allow_damage", |mode, ctx| {
                        mode.allow_damage(ctx, &mut damage)
                    }) != Some(false);
                if allowed {
                    self.authority.deliver(&damage);
                }
            }
            Task::Destroy(actor, death) => self.remove(actor, death, EndReason::Destroyed),
            Task::NpcDied(death) => {
                _ = self.hook("npc_died", |mode, ctx| mode.npc_died(ctx, &death))
            }
            Task::Welcome(player) => self.welcome(player),
            Task::Leave(player, reason) => {
                self.hook("player_left", |mode, ctx| mode.player_left(ctx, player));
                self.authority.tasks.push_back(Task::Forget(player, reason));
            }
            // An `end_play` may spawn more for the player, so this comes round until nothing is left.
            Task::Forget(player, reason) if self.authority.doom_belongings(player) => {
                self.authority.tasks.push_back(Task::Forget(player, reason));
            }
            Task::Forget(player, reason) => {
                self.authority.forget(player);
                self.authority.announce(EventKind::Left { player, reason });
            }
            Task::StateChanged(change) => self.change_state(change),
            Task::RoundStarted => {
                _ = self.hook("round_started", |mode, ctx| mode.round_started(ctx))
            }
            Task::RoundEnded(end) => {
                _ = self.hook("round_ended", |mode, ctx| mode.round_ended(ctx, end))
            }
        }
    }

    fn welcome(&mut self, player: PlayerIndex) {
        if !self.authority.is_present(player) {
            return;
        }
        self.hook("player_joined", |mode, ctx| mode.player_joined(ctx, player));
        // Announced only now, so that the event has the team that the hook chose.
        let ctx = &mut self.authority;
        if let Some(participant) = ctx
            .participants
            .get_mut(&player)
            .filter(|p| p.presence == Presence::Arriving)
        {
            participant.presence = Presence::Present;
            if let Some(joined) = ctx.player(player).map(EventKind::joined) {
                ctx.announce(joined);
            }
        }
    }

    pub(super) fn remove(&mut self, actor: ActorId, death: Option<PawnDeath>, reason: EndReason) {
        self.authority.end_actor(actor, reason);
        if let Some(death) = death {
            self.authority.bereave(&death);
            self.authority.after_loss(&death);
            self.hook("pawn_died", |mode, ctx| mode.pawn_died(ctx, &death));
        }
    }

    fn change_state(&mut self, change: StateChange) {
        match change.to {
            MatchState::WaitingToStart => {
                self.hook("match_waiting", |mode, ctx| mode.match_waiting(ctx))
            }
            MatchState::InProgress => {
                self.hook("match_started", |mode, ctx| mode.match_started(ctx))
            }
            MatchState::WaitingPostMatch => {
                self.hook("match_ended", |mode, ctx| mode.match_ended(ctx))
            }
            MatchState::LeavingMap => self.hook("leaving_map", |mode, ctx| mode.leaving_map(ctx)),
            MatchState::Aborted => self.hook("match_aborted", |mode, ctx| mode.match_aborted(ctx)),
            _ => None,
        };
        self.hook("state_changed", |mode, ctx| mode.state_changed(ctx, change));
    }

    fn restart(&mut self, player: PlayerIndex) {
        let participant = self
            .authority
            .participants
            .get(&player)
            .filter(|p| p.presence == Presence::Present);
        let Some(waiting_since) = participant.map(|participant| participant.waiting_since) else {
            return;
        };
        self.authority.set_respawn(player, Default::default());
        if !self.authority.may_spawn(player) {
            return;
        }
        self.authority.grant_class(player);
        self.authority.grant_traits(player);
        let outcome = self.attempt(|mode, ctx| {
            let outcome = mode.restart(ctx, player)?;
            Ok((
                outcome,
                if let RestartOutcome::Spawned(pawn) = outcome {
                    Some(pawn)
                } else {
                    None
                },
            ))
        });
        let error = match outcome {
            Ok(RestartOutcome::Spawned(pawn)) => return self.finish_restart(player, Some(pawn)),
            Ok(RestartOutcome::NoPawn) => return self.finish_restart(player, None),
            Ok(RestartOutcome::NoStart) => None,
            Err(error) => Some(error),
        };
        let ctx = &mut self.authority;
        if let Some(error) = error.as_ref().filter(|_| waiting_since.is_none()) {
            ctx.warn(format!(
                "no pawn could be made for player {player}: {error}"
            ));
        }
        if let Some(participant) = ctx
            .participants
            .get_mut(&player)
            .filter(|_| ctx.world.pawn_of(player).is_none())
        {
            participant.waiting_since = waiting_since.or(Some(ctx.world.now.tick));
        }
        self.hook("restart_failed", |mode, ctx| {
            mode.restart_failed(ctx, &RestartFailure { player, error })
        });
    }

    fn finish_restart(&mut self, player: PlayerIndex, pawn: Option<ActorId>) {
        self.authority.replace_pawn(player, pawn);
        self.hook("restart_finished", |mode, ctx| {
            mode.restart_finished(ctx, player)
        });
    }

    /// Runs a hook that makes an actor for a player, and the `begin_play` of all that it spawns. If
    /// any of that fails, or the actor that it names cannot be theirs, all that was spawned is removed.
    fn attempt<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Mode, &mut Authority) -> HookResult<(T, Option<ActorId>)>,
    ) -> HookResult<T> {
        let ctx = &mut self.authority;
        ctx.journal = Some(Vec::new());
        let outcome = call(&mut *self.mode, ctx).and_then(|(value, claimed)| {
            let mut begun = 0;
            while let Some(&actor) = ctx.journal.as_ref().and_then(|journal| journal.get(begun)) {
                ctx.begin_actor(actor).into_iter().try_for_each(Err)?;
                begun += 1;
            }
            claimed.map_or(Ok(()), |actor| ctx.check_unclaimed(actor))?;
            Ok(value)
        });
        let spawned = ctx
            .journal
            .take()
            .filter(|_| outcome.is_err())
            .unwrap_or_default();
        for actor in spawned {
            if ctx
                .actors
                .get(actor)
                .is_some_and(|actor| actor.life != Life::Doomed)
            {
                ctx.end_actor(actor, EndReason::Destroyed);
            }
        }
        outcome
    }
}
