//! A node that counts towards a goal.

use muster_rules::logic::Param;

use super::{Args, Signal, Word};
use crate::{Actor, Authority, HookResult};

/// The part of a node that counts from 0, and raises `reaches` at its goal. While it is disabled it does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    /// The count at which it raises `reaches`. A goal of 0 or less is reached by counting down to it.
    pub goal: i32,
    /// Whether it goes back to 0 then.
    pub repeats: bool,
}

impl Counter {
    /// One that counts on past its goal.
    pub fn new(goal: i32) -> Self {
        let repeats = false;
        Self { goal, repeats }
    }

    /// The same, going back to 0 at its goal, or not.
    #[must_use]
    pub fn repeating(self, repeats: bool) -> Self {
        Self { repeats, ..self }
    }

    fn is_reached(&self, count: i32) -> bool {
        match self.goal > 0 {
            true => count >= self.goal,
            false => count <= self.goal,
        }
    }
}

impl Actor for Counter {
    /// The count.
    type State = i32;
}

fn count(ctx: &mut Authority, args: &Args) -> HookResult {
    for &node in args.nodes("nodes") {
        let counter = ctx.part::<Counter>(node).filter(|_| ctx.is_enabled(node));
        let (Some(counter), Some(count)) = (counter.copied(), ctx.state_mut::<Counter>(node))
        else {
            continue;
        };
        let before = *count;
        *count = before.saturating_add(args.number("by").round() as i32);
        if counter.is_reached(*count) && !counter.is_reached(before) {
            if counter.repeats {
                *count = 0;
            }
            ctx.raise(Signal::new("reaches").node(node).player(args.player()));
        }
    }
    Ok(())
}

pub(super) fn words() -> [Word; 4] {
    let nodes = Param::nodes("nodes").or("target");
    [
        Word::event(
            "reaches",
            "A Counter has reached its goal. `player` is whoever made it count.",
        )
        .param(Param::nodes("counters"))
        .param(Param::players("who")),
        Word::action("count", "Adds to the count of Counters.", count)
            .param(nodes)
            .param(Param::number("by").or("1")),
        Word::action("reset", "", |ctx, args| {
            for &node in args.nodes("nodes") {
                ctx.state_mut::<Counter>(node)
                    .into_iter()
                    .for_each(|count| *count = 0);
            }
            Ok(())
        })
        .param(nodes),
        Word::number(
            "counted",
            "The counts of Counters, added up.",
            |ctx, args| {
                let counts = args
                    .nodes("nodes")
                    .iter()
                    .filter_map(|&it| ctx.state::<Counter>(it));
                counts.map(|&count| f64::from(count)).sum()
            },
        )
        .param(nodes),
    ]
    .map(Word::of_part::<Counter>)
}
