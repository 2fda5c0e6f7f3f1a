//! Running logic on the server.
//!
//! Each tick it first goes on with what has waited long enough, and then takes the events in the order
//! in which they were raised. For each, the wires of its node run, then other wires, then the rules.

use std::{
    collections::{BTreeSet, VecDeque},
    rc::Rc,
};

use muster_rules::{
    logic::{ParamKind, Term, WordKind},
    player::PlayerIndex,
    time::{Tick, TickTimer},
};

use super::{
    Fired, Origin, Signal, Vocabulary,
    args::{Group, Scope, Value},
    evaluate::Evaluator,
    program::{Aim, Program, Routine, Step},
    watchdog::{MAX_CHAIN, MAX_STEPS, Run, Watchdog},
    word::Code,
};
use crate::{
    ActorId, Authority, EventKind, HookError, HookFault, PrefabId, Removal, authority::Match,
};

/// The most events that have yet to be heard, and likewise runs that are ready, or that wait.
const MAX_PENDING: usize = 4096;

/// A routine that is part of the way through its steps.
struct Thread {
    routine: usize,
    step: usize,
    scope: Scope,
    cause: Option<Run>,
    /// The event that it must first be matched against.
    signal: Option<Rc<Signal>>,
}

/// What logic keeps of a match on the server alone.
#[derive(Default)]
pub(crate) struct Interpreter {
    program: Rc<Program>,
    is_traced: bool,
    /// Whether this round's play has begun. Until then only wires run.
    has_begun: bool,
    signals: VecDeque<(Signal, Option<Run>)>,
    ready: VecDeque<Thread>,
    waiting: Vec<(TickTimer, Thread)>,
    has_lost_signals: bool,
    /// The routines that are stopped until the next round.
    halted: BTreeSet<usize>,
    /// Those whose error has been reported in this round.
    failed: BTreeSet<usize>,
    tick: Option<Tick>,
    pub(super) watchdog: Watchdog,
    /// What `spawn` has made in this round.
    pub(super) spawned: Vec<ActorId>,
}

impl Authority {
    /// Tells logic that something has happened. Its wires and rules run later in this tick, after the
    /// mode's `tick`, or else in the next. An event that nothing listens for costs next to nothing.
    pub fn raise(&mut self, signal: Signal) {
        let from = signal.scope.node.and_then(|node| self.prefab_of(node));
        let logic = &mut self.logic;
        let is_heard = |from| !logic.program.listeners(signal.event, from).is_empty();
        if !is_heard(None) && !is_heard(from) {
        } else if logic.signals.len() < MAX_PENDING {
            logic.signals.push_back((signal, logic.watchdog.current));
        } else {
            logic.has_lost_signals = true;
        }
    }

    /// Compiles the map's wires and the game type's rules.
    pub(crate) fn load_logic(&mut self, vocabulary: &Vocabulary, is_traced: bool) {
        let (program, warnings) = Program::compile(vocabulary, self.map(), self.rules());
        (self.logic.program, self.logic.is_traced) = (program.into(), is_traced);
        warnings.into_iter().for_each(|line| self.warn(line));
    }

    /// Puts all that logic has done back, for a new round.
    pub(crate) fn reset_logic(&mut self) {
        let program = self.logic.program.clone();
        let (vocabulary, mut nodes) = (&program.vocabulary, Group::default());
        nodes.nodes.clone_from(&self.logic_nodes);
        if let Some(reset) = vocabulary.find(WordKind::Action, "reset") {
            let mut evaluator = Evaluator {
                ctx: self,
                vocabulary,
            };
            if let Err(cause) = evaluator.act(reset, &[Value::Group(nodes)], Scope::default()) {
                self.report_logic_fault("the action `reset`".into(), cause);
            }
        }
        let fresh = Interpreter {
            program,
            is_traced: self.logic.is_traced,
            ..Interpreter::default()
        };
        let spawned = std::mem::replace(&mut self.logic, fresh).spawned;
        spawned
            .into_iter()
            .for_each(|actor| self.doom(actor, Removal::Destroyed));
        let state = &mut self.world.state;
        state.board.wipe(&state.rules.rules);
    }

    /// Tells logic of a new pawn. Those that are there as a round begins are told of then.
    pub(crate) fn raise_spawn(&mut self, player: PlayerIndex) {
        if self.logic.has_begun {
            self.raise(Signal::new("spawns").player(player));
        }
    }

    /// Takes a player who has left out of all that logic keeps, since another may get their index.
    pub(crate) fn forget_in_logic(&mut self, gone: PlayerIndex) {
        let logic = &mut self.logic;
        let threads = logic.waiting.iter_mut().map(|(_, thread)| thread);
        (threads.chain(&mut logic.ready)).for_each(|thread| thread.scope.forget(gone));
        (logic.signals.iter_mut()).for_each(|(signal, _)| signal.scope.forget(gone));
        self.world.state.board.forget_player(gone);
    }

    /// Queues what the clock has brought about.
    fn wind_logic(&mut self) {
        let (now, is_live) = (self.now, self.state.is_live(self.now));
        if self.logic.tick.replace(now.tick) != Some(now.tick) {
            let logic = &mut self.logic;
            logic.watchdog = Watchdog::default();
            logic
                .signals
                .iter_mut()
                .for_each(|(_, cause)| *cause = None);
            logic.ready.iter_mut().for_each(|it| it.cause = None);
            let due = logic.waiting.extract_if(.., |(end, _)| end.expired(now));
            logic.ready.extend(due.map(|(_, thread)| thread));
            (self.world.state.board.banners).retain(|banner| !banner.until.expired(now));
            if is_live && self.logic.has_begun {
                self.raise(Signal::new("every"));
            }
        }
        if is_live && !std::mem::replace(&mut self.logic.has_begun, true) {
            let earlier = std::mem::take(&mut self.logic.signals);
            if self.state.round() == 1 {
                self.raise(Signal::new("match_begins"));
            }
            self.raise(Signal::new("round_begins"));
            let alive = self.staying().filter(|player| player.pawn.is_some());
            let alive: Vec<_> = alive.map(|player| player.index).collect();
            alive.into_iter().for_each(|it| self.raise_spawn(it));
            self.logic.signals.extend(earlier);
        }
    }

    fn next_thread(&mut self, program: &Program) -> Option<Thread> {
        while self.logic.ready.is_empty() {
            let (signal, cause) = self.logic.signals.pop_front()?;
            self.hear(program, signal.into(), cause);
        }
        self.logic.ready.pop_front()
    }

    /// Makes a thread ready for each wire and rule that listens for a signal.
    fn hear(&mut self, program: &Program, signal: Rc<Signal>, cause: Option<Run>) {
        let from = signal.scope.node.and_then(|node| self.prefab_of(node));
        let own = from.map_or(&[][..], |_| program.listeners(signal.event, from));
        let all = own.iter().chain(program.listeners(signal.event, None));
        for (nth, &routine) in all.enumerate() {
            let Routine { origin, aim, .. } = program.routines[routine];
            let hosts = match origin {
                _ if self.logic.halted.contains(&routine) => continue,
                Origin::Rule(_) if !self.logic.has_begun => continue,
                Origin::Wire { node, .. } if nth >= own.len() => {
                    self.logic.watchdog.spend(self.logic_nodes.len() / 64);
                    self.made_from(node).map(Some).collect()
                }
                _ => vec![signal.scope.node],
            };
            for host in hosts {
                let scope = Scope {
                    node: signal.scope.node.or(host),
                    target: match aim {
                        Aim::Itself => host,
                        Aim::Other(prefab) => prefab.and_then(|it| self.made_from(it).next()),
                    },
                    ..signal.scope
                };
                self.logic.ready.push_back(Thread {
                    routine,
                    step: 0,
                    scope,
                    cause,
                    signal: Some(signal.clone()),
                });
            }
        }
    }

    fn made_from(&self, prefab: PrefabId) -> impl Iterator<Item = ActorId> {
        let nodes = self.logic_nodes.iter().copied();
        nodes.filter(move |&node| self.prefab_of(node) == Some(prefab))
    }

    /// Runs a thread until it ends, waits or branches.
    fn run_thread(&mut self, program: &Program, thread: Thread) -> Result<(), HookError> {
        let (routine, scope) = (&program.routines[thread.routine], thread.scope);
        let vocabulary = &program.vocabulary;
        let mut it = Evaluator {
            ctx: self,
            vocabulary,
        };
        if (thread.signal).is_some_and(|signal| !is_meant(&mut it, routine, &signal, scope)) {
            return Ok(());
        }
        for (at, step) in routine.steps.iter().enumerate().skip(thread.step) {
            let rest = |scope, cause| Thread {
                routine: thread.routine,
                step: at + 1,
                scope,
                cause,
                signal: None,
            };
            let (text, word, terms) = match step {
                Step::Check(condition) if it.holds(condition, scope) => continue,
                Step::Check(_) => break,
                Step::Delay(seconds) => {
                    it.ctx.put_off(*seconds, rest(scope, None));
                    break;
                }
                Step::Act(text, word, terms) => (text, *word, terms),
            };
            let values = it.values(word, terms, scope);
            if it.ctx.logic.watchdog.is_spent() {
                break;
            }
            match (vocabulary.word(word).meanings[0].code, &values[..]) {
                (Code::If, [Value::Truth(true), ..]) => continue,
                (Code::Wait, [Value::Number(seconds), ..]) => {
                    it.ctx.put_off(*seconds as f32, rest(scope, None));
                }
                (Code::Each, [Value::Group(group), ..]) => {
                    let players = group.players.iter().map(|&it| scope.about_player(it));
                    let scopes = players.chain(group.nodes.iter().map(|&it| scope.about_node(it)));
                    let ready = &mut it.ctx.logic.ready;
                    (scopes.rev()).for_each(|scope| ready.push_front(rest(scope, thread.cause)));
                }
                (Code::If, _) => {}
                _ => {
                    it.ctx.record_firing(routine, text, scope);
                    let outcome = it.act(word, &values, scope);
                    outcome.map_err(|cause| format!("\"{text}\": {cause}"))?;
                    continue;
                }
            }
            break;
        }
        Ok(())
    }

    fn put_off(&mut self, seconds: f32, thread: Thread) {
        // A day is longer than any round, and short enough for ticks to be compared.
        let ticks = self.now.rate.ticks(seconds.min(86_400.0)).max(1);
        let end = TickTimer::ending_at(self.now.tick.plus(ticks));
        self.logic.waiting.push((end, thread));
    }

    fn record_firing(&mut self, routine: &Routine, action: &str, scope: Scope) {
        if !self.logic.is_traced {
            return;
        }
        let wire = match routine.origin {
            Origin::Wire { node, index } => {
                let key = self.prefabs[node.index()].logic().and_then(|node| node.key);
                key.map(|key| (key, index))
            }
            Origin::Rule(_) => None,
        };
        let target = scope.target.and_then(|node| self.name_of(node));
        self.announce(EventKind::Fired(Fired {
            origin: routine.title.clone(),
            wire,
            event: routine.event_text.clone(),
            action: action.into(),
            target: target.map(Into::into),
            player: scope.player,
        }));
    }

    /// Stops whatever has passed a limit, until the next round.
    fn enforce_limits(&mut self, program: &Program) {
        let logic = &mut self.logic;
        let (dog, queued) = (&logic.watchdog, logic.ready.len().max(logic.waiting.len()));
        let mut blamed = dog.cycle();
        let limit = if dog.is_too_deep() {
            format!("more than {MAX_CHAIN} wires and rules set each other off in one tick")
        } else if dog.is_spent() {
            format!("logic took more than {MAX_STEPS} steps in one tick")
        } else if std::mem::take(&mut logic.has_lost_signals) || queued > MAX_PENDING {
            format!("more than {MAX_PENDING} events and actions were waiting")
        } else {
            return;
        };
        let advice = match blamed.is_empty() {
            true => "Have it do less",
            false => "This is a loop: put a wait or a delay into it, or a condition that ends it",
        };
        if blamed.is_empty() {
            blamed.extend(dog.costliest());
        }
        logic
            .waiting
            .retain(|(_, it)| !blamed.contains(&it.routine));
        logic.ready.retain(|it| !blamed.contains(&it.routine));
        // What the world raised is still heard.
        logic.signals.retain(|(_, cause)| cause.is_none());
        logic.halted.extend(&blamed);
        let titles = blamed.iter().map(|&it| program.routines[it].title.as_str());
        let cause = format!("{limit}, so it is stopped until the next round. {advice}.");
        self.report_logic_fault(titles.collect::<Vec<_>>().join(" and "), cause.into());
    }

    fn report_logic_fault(&mut self, subject: String, cause: HookError) {
        self.outbox.faults.push(HookFault {
            hook: "logic",
            subject,
            cause,
        });
    }
}

/// Whether a signal is one that the arguments of a routine's event let through.
fn is_meant(it: &mut Evaluator<'_>, routine: &Routine, signal: &Signal, scope: Scope) -> bool {
    let mut players = [scope.player, scope.other].into_iter();
    let params = it.vocabulary.word(routine.event).params().iter();
    params
        .zip(&routine.filters)
        .all(|(param, term)| match (param.kind, term) {
            (_, Term::Name(name)) => *name == signal.name,
            (ParamKind::Players, _) => {
                let player = players.next().flatten();
                let is_among = |player| it.group(term, scope).players.contains(&player);
                *term == Term::Everyone || player.is_some_and(is_among)
            }
            (ParamKind::Nodes, _) => {
                let node = signal.scope.node;
                node.is_some_and(|node| it.group(term, scope).nodes.contains(&node))
            }
            (ParamKind::Number, _) => {
                let (now, begun) = (it.ctx.now, it.ctx.state.progress.round.begins_at);
                let period = now.rate.ticks(it.number(term, scope) as f32).max(1);
                begun.is_some_and(|begun| now.tick.since(begun).is_multiple_of(period))
            }
            _ => true,
        })
}

impl Match {
    /// Runs the wires and rules that are due. What each asks for is settled before the next runs.
    pub(crate) fn run_logic(&mut self) {
        if self.authority.logic.program.routines.is_empty() {
            return;
        }
        let program = self.authority.logic.program.clone();
        self.authority.wind_logic();
        while !self.authority.logic.watchdog.is_spent()
            && let Some(thread) = self.authority.next_thread(&program)
        {
            let (ctx, routine) = (&mut self.authority, thread.routine);
            ctx.logic.watchdog.begin(routine, thread.cause);
            if let Err(cause) = ctx.run_thread(&program, thread)
                && ctx.logic.failed.insert(routine)
            {
                ctx.report_logic_fault(program.routines[routine].title.clone(), cause);
            }
            self.settle();
            self.authority.enforce_limits(&program);
            self.authority.logic.watchdog.end();
        }
    }
}
