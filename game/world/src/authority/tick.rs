//! One tick of a match, from the players' input to the verdict.

use muster_net::Input;
use muster_rules::{
    match_state::{MatchState, Phase},
    player::PlayerIndex,
};
use muster_space::{TouchPhase, Transform};

use super::{Authority, Death, Link, Match, Source};
use crate::{ActorId, Contact, HookFault, Map, Recipients, Touch, actor::Call};

impl Match {
    /// Simulates the present tick. `input_of` gives a person's input.
    pub fn simulate<'a>(&mut self, input_of: impl Fn(Link) -> Option<Input<'a>>) {
        let ctx = &mut self.authority;
        if ctx.state.phase() == Phase::Waiting && ctx.state.countdown().expired(ctx.now) {
            ctx.begin_playing();
        }
        if ctx.state.intermission().expired(ctx.now) {
            self.turn_round();
        }
        let ctx = &mut self.authority;
        // For deaths that the host caused between ticks.
        ctx.change_teams();
        ctx.keep_bots();
        ctx.renew_picks();
        ctx.review_classes();
        ctx.queue_respawns();
        self.settle();
        tracing::trace_span!("input and bots").in_scope(|| self.authority.apply_inputs(input_of));
        tracing::trace_span!("npcs").in_scope(|| self.authority.steer_npcs());
        tracing::trace_span!("step").in_scope(|| self.authority.step_actors());
        tracing::trace_span!("authority step").in_scope(|| {
            for actor in self.authority.actors().collect::<Vec<_>>() {
                if !self.authority.is_dormant(actor) {
                    self.authority.call_actor(actor, Call::AuthorityStep);
                }
            }
            self.authority.run_uses();
            self.authority.run_npc_uses();
            self.authority.run_devices();
            self.settle();
        });
        tracing::trace_span!("physics").in_scope(|| {
            self.authority.step_physics();
            self.settle();
        });
        tracing::trace_span!("mode and verdict").in_scope(|| {
            crate::objective::run(&mut self.authority);
            self.authority.award_survival();
            self.settle();
            self.hook("tick", |mode, ctx| mode.tick(ctx));
            self.settle();
            self.run_logic();
            self.authority.change_teams();
            self.settle();
            self.advance_state();
            self.settle();
            self.run_logic();
            self.authority.review_traits();
        });
        tracing::trace_span!("rounding").in_scope(|| self.authority.finish_tick());
    }

    fn turn_round(&mut self) {
        self.authority.clear_field();
        self.settle();
        // A hook may have ended the match.
        if self.authority.state.intermission().is_set() {
            self.authority.next_round();
            self.settle();
        }
    }

    fn advance_state(&mut self) {
        let ctx = &mut self.authority;
        match ctx.state.match_state() {
            MatchState::WaitingToStart => {
                let may_ask = ctx.may_start_count() && ctx.pass_gate() && ctx.is_warmed_up();
                if may_ask
                    && self.hook("ready_to_start", |mode, ctx| mode.ready_to_start(ctx))
                        == Some(true)
                {
                    self.authority.start_countdown();
                }
            }
            MatchState::InProgress => {
                ctx.judge();
                let may_ask = ctx.state.phase() == Phase::Playing;
                if may_ask
                    && self.hook("ready_to_end", |mode, ctx| mode.ready_to_end(ctx)) == Some(true)
                {
                    self.hook("ready_to_end", |_, ctx| Ok(ctx.set_phase(Phase::Over)?));
                }
            }
            MatchState::WaitingPostMatch if ctx.state.departure().expired(ctx.now) => {
                ctx.pass_through(&[MatchState::LeavingMap], None);
            }
            _ => {}
        }
    }
}

impl Authority {
    fn apply_inputs<'a>(&mut self, input_of: impl Fn(Link) -> Option<Input<'a>>) {
        for (&player, participant) in &mut self.participants {
            match &mut participant.source {
                Source::Nobody => {}
                Source::Person(link) => {
                    let input = input_of(*link);
                    participant.view = input.map(|input| input.view.as_f64());
                    participant.rewind.follow(self.world.now, input.as_ref());
                    self.world.apply_input(player, input.map(|it| it.words));
                }
                Source::Brain(pilot) => match pilot.steer(&self.world, player) {
                    Ok(words) => _ = self.world.apply_input(player, Some(&words)),
                    Err(cause) => {
                        participant.source = Source::Nobody;
                        let subject = format!("the brain of player {player}");
                        self.outbox.faults.push(HookFault {
                            hook: "think",
                            subject,
                            cause: cause.into(),
                        });
                    }
                },
            }
        }
    }

    fn step_actors(&mut self) {
        self.world.update_presence();
        self.world.move_movers();
        let stepping = self
            .actors
            .iter()
            .filter(|actor| actor.has_begun && !actor.states.is_empty())
            .filter(|actor| !self.is_dormant(actor.id));
        for id in stepping.map(|actor| actor.id).collect::<Vec<_>>() {
            self.step_and_post(id, None);
        }
    }

    /// Runs an actor's `step`, or its `collided`, and sends what that emits.
    fn step_and_post(&mut self, id: ActorId, contact: Option<&Contact>) {
        let mut emitted = Vec::new();
        self.world
            .step_actor(id, contact, &mut emitted, &mut self.outbox.faults);
        let to = self
            .predictor(id)
            .map_or(Recipients::All, Recipients::AllBut);
        for message in emitted {
            self.post(Some(id), to, message);
        }
    }

    /// The player whose machine has run this tick of an actor by itself, and so has had what it
    /// emits. A machine starts predicting an actor only when it shows it, a round trip after the server.
    fn predictor(&mut self, id: ActorId) -> Option<PlayerIndex> {
        let prefabs = &self.world.prefabs;
        let actor = self.world.actors.get_mut(id);
        let actor = actor.filter(|actor| prefabs[actor.prefab.index()].is_predicted)?;
        let owner = actor.header.owner?;
        let view = self.participants.get(&owner)?.view;
        actor
            .handed_over
            .take_if(|since| view.is_some_and(|view| view >= f64::from(since.0)));
        actor.handed_over.is_none().then_some(owner)
    }

    fn step_physics(&mut self) {
        let dynamic = self
            .actors
            .iter()
            .filter(|actor| self.prefabs[actor.prefab.index()].is_dynamic());
        let (predicted, others): (Vec<_>, Vec<_>) = dynamic
            .map(|actor| actor.id)
            .partition(|&id| self.predicted_body(id).is_some());
        for (id, contact) in self.world.step_bodies(&predicted) {
            self.step_and_post(id, Some(&contact));
        }
        let dt = self.dt();
        let touches = self.world.space.step(dt);
        others.into_iter().for_each(|id| self.world.follow_body(id));
        for touch in touches {
            let began = touch.phase == TouchPhase::Began;
            let (one, other) = (
                ActorId::of_body(touch.body),
                touch.other.map(ActorId::of_body),
            );
            self.call_actor(one, Call::Touched(&Touch { other, began }));
            if let Some(other) = other {
                self.call_actor(
                    other,
                    Call::Touched(&Touch {
                        other: Some(one),
                        began,
                    }),
                );
            }
        }
        self.remove_fallen();
    }

    fn remove_fallen(&mut self) {
        let kill_height = self.map().settings().kill_height;
        let is_out = |at: Transform| at.position.y < kill_height || !Map::reaches(&at);
        let fallen = self
            .actors
            .iter()
            .filter(|actor| is_out(actor.header.transform()));
        for (id, prefab) in fallen
            .map(|actor| (actor.id, actor.prefab))
            .collect::<Vec<_>>()
        {
            if self.possessor(id).is_some() || self.npc(id).is_some() {
                self.kill(id, Death::new("fall"));
            } else if self.prefabs[prefab.index()].is_dynamic() {
                self.destroy(id);
            }
        }
    }

    fn finish_tick(&mut self) {
        self.publish_strides();
        let predicted = self
            .actors
            .iter()
            .filter(|actor| self.prefabs[actor.prefab.index()].is_predicted);
        let mut words = Vec::new();
        for id in predicted.map(|actor| actor.id).collect::<Vec<_>>() {
            self.world.quantize(id, &mut words);
        }
        self.world.seal_collections(&mut self.outbox.faults);
        // Only a person is ever shown the past.
        let mut sources = self.participants.values().map(|player| &player.source);
        if sources.any(|source| matches!(source, Source::Person(_))) {
            self.world.space.remember(self.world.now.tick.0);
        }
    }
}
