//! A node that rings after some seconds.

use muster_rules::{logic::Param, time::TickTimer};

use super::{Args, Signal, Word};
use crate::{Actor, ActorContext, Authority, HookResult, Now};

/// The part of a node that raises `rings` when its time is up. While it is disabled it runs on in silence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timer {
    /// How long it runs.
    pub seconds: f32,
    /// Whether it starts again each time that it rings.
    pub repeats: bool,
    /// Whether it starts by itself as each round begins, rather than wait for `start`.
    pub starts_running: bool,
}

impl Timer {
    /// One that starts by itself, and rings once.
    pub fn new(seconds: f32) -> Self {
        Self {
            seconds,
            repeats: false,
            starts_running: true,
        }
    }

    /// The same, starting again each time that it rings, or not.
    #[must_use]
    pub fn repeating(self, repeats: bool) -> Self {
        Self { repeats, ..self }
    }

    /// The same, starting by itself or not.
    #[must_use]
    pub fn running(mut self, starts_running: bool) -> Self {
        self.starts_running = starts_running;
        self
    }

    /// Started now; during a countdown, as that ends.
    fn started(&self, ctx: &Authority) -> TickTimer {
        let count = Some(ctx.state.countdown()).filter(|count| count.is_running(ctx.now));
        let Now { tick, rate, .. } = ctx.now;
        let from = count.and_then(TickTimer::ends_at).unwrap_or(tick);
        TickTimer::ending_at(from.plus(rate.ticks(self.seconds.min(86_400.0)).max(1)))
    }

    fn at_first(&self, ctx: &Authority) -> TickTimer {
        match self.starts_running {
            true => self.started(ctx),
            false => TickTimer::NONE,
        }
    }
}

impl Actor for Timer {
    /// When it rings; unset while it is stopped.
    type State = TickTimer;

    fn begin_play(&self, end: &mut TickTimer, ctx: &mut ActorContext<'_>) -> HookResult {
        *end = self.at_first(ctx);
        Ok(())
    }

    fn authority_step(&self, end: &mut TickTimer, ctx: &mut ActorContext<'_>) -> HookResult {
        if end.expired(ctx.now) {
            *end = match self.repeats {
                true => self.started(ctx),
                false => TickTimer::NONE,
            };
            let node = ctx.id();
            if ctx.is_enabled(node) {
                ctx.raise(Signal::new("rings").node(node));
            }
        }
        Ok(())
    }
}

fn wind(ctx: &mut Authority, args: &Args, to: fn(&Timer, &Authority) -> TickTimer) -> HookResult {
    for &node in args.nodes("nodes") {
        let end = ctx.part::<Timer>(node).map(|timer| to(timer, ctx));
        if let (Some(end), Some(state)) = (end, ctx.state_mut::<Timer>(node)) {
            *state = end;
        }
    }
    Ok(())
}

pub(super) fn words() -> [Word; 5] {
    let nodes = Param::nodes("nodes").or("target");
    [
        Word::event("rings", "A Timer's time is up.").param(Param::nodes("timers")),
        Word::action(
            "start",
            "Starts Timers, from the beginning.",
            |ctx, args| wind(ctx, args, Timer::started),
        )
        .param(nodes),
        Word::action("stop", "Stops Timers.", |ctx, args| {
            wind(ctx, args, |_, _| TickTimer::NONE)
        })
        .param(nodes),
        Word::action("reset", "", |ctx, args| wind(ctx, args, Timer::at_first)).param(nodes),
        Word::number(
            "seconds_left",
            "The seconds until the first of these Timers rings; 0 if none runs.",
            |ctx, args| {
                let left = |&node| ctx.state::<Timer>(node)?.remaining(ctx.now);
                let least = args.nodes("nodes").iter().filter_map(left).reduce(f32::min);
                least.unwrap_or(0.0).into()
            },
        )
        .param(nodes),
    ]
    .map(Word::of_part::<Timer>)
}
