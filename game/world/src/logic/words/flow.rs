//! Words for the course of a match and of a rule, and for numbers.

use muster_rules::{
    logic::{Param, ParamKind, WordKind},
    match_state::ImpossibleResult,
    teams::Team,
    verdict::Winner,
};

use crate::{
    Authority, HookResult,
    logic::{Args, Signal, Word, word::Code},
};

pub(super) fn words() -> Vec<Word> {
    let steer = |name, doc: &str, code| Word::new(WordKind::Action, name, doc, code);
    vec![
        Word::event("match_begins", "Play has begun, just before the first `round_begins`."),
        Word::event("round_begins", "A round's play has begun. A match without rounds is one round."),
        Word::event("round_ends", "A round is over."),
        Word::event("match_ends", "The match is over, just after the last `round_ends`."),
        Word::event("every", "So many more seconds of the round have been played.")
            .param(Param::number("seconds")),
        Word::event("signal", "A wire or a rule has sent this signal. It is about the same players and node.")
            .param(Param::name("name"))
            .param(Param::players("who")),
        Word::action("signal", "Sends a signal, which any wire or rule can listen for.", |ctx, args| {
            let mut signal = Signal::new("signal").name(args.name("name"));
            signal.scope = args.scope;
            ctx.raise(signal);
            Ok(())
        })
        .param(Param::name("name")),
        steer("wait", "Does the rest later, and at the earliest in the next tick.", Code::Wait)
            .param(Param::number("seconds")),
        steer(
            "each",
            "Does the rest for each player, as `player`, with the former player as `other`; or for each node, as `node` and `target`.",
            Code::Each,
        )
        .param(Param::places("these")),
        steer("if", "Does the rest only if this is so.", Code::If)
            .param(Param::new("condition", ParamKind::Condition)),
        Word::action(
            "end_round",
            "Ends the round, and without rounds the match. The winners' team wins; where players win, the one of them with the most points. With nobody it is a draw, or in co-op a defeat.",
            end_round,
        )
        .param(Param::players("winners").or("nobody"))
        .deciding(),
        Word::action("victory", "In co-op, ends the round as won by everyone, and without rounds the match.", |ctx, _| {
            end_together(ctx, Some(Winner::Team(Team(0))))
        })
        .deciding(),
        Word::action("defeat", "In co-op, ends the round as lost by everyone, and without rounds the match.", |ctx, _| {
            end_together(ctx, None)
        })
        .deciding(),
        Word::action("set", "Sets a variable.", |ctx, args| change(ctx, args, |_, to| to))
            .param(Param::variable("variable"))
            .param(Param::number("value")),
        Word::action("add", "Adds to a variable.", |ctx, args| change(ctx, args, |old, by| old + by))
            .param(Param::variable("variable"))
            .param(Param::number("value").or("1")),
        Word::condition("any", "There is at least one of these players or nodes.", |_, args| {
            size(args) > 0
        })
        .param(Param::places("these")),
        Word::number("count", "How many of these players or nodes there are.", |_, args| {
            size(args) as f64
        })
        .param(Param::places("these")),
        Word::number("random", "A whole number from the least to the most, by the match's seed.", |ctx, args| {
            let [least, most] = ["least", "most"].map(|end| args.number(end).round());
            let share = f64::from(ctx.random().between(0.0..1.0));
            least.min(most) + (share * ((most - least).abs() + 1.0)).floor()
        })
        .param(Param::number("least"))
        .param(Param::number("most")),
        Word::number("min", "The lesser of two numbers.", |_, args| args.number("a").min(args.number("b")))
            .param(Param::number("a"))
            .param(Param::number("b")),
        Word::number("max", "The greater of two numbers.", |_, args| args.number("a").max(args.number("b")))
            .param(Param::number("a"))
            .param(Param::number("b")),
        Word::number("floor", "A number, rounded down.", |_, args| args.number("a").floor())
            .param(Param::number("a")),
        Word::number("amount", "How much the event was of: the damage of `hurt`, or the points of `scores`.", |_, args| args.scope.amount),
        Word::number("round", "The number of this round, from 1.", |ctx, _| ctx.state.round().into()),
        Word::number("time", "The seconds for which this round has been played.", |ctx, _| {
            ctx.state.round_elapsed(ctx.now).into()
        }),
    ]
}

fn size(args: &Args) -> usize {
    args.players("these").len() + args.nodes("these").len()
}

fn change(ctx: &mut Authority, args: &Args, new: fn(f64, f64) -> f64) -> HookResult {
    let (holders, name) = args.variable("variable");
    for &holder in holders {
        let value = new(ctx.variable(holder, name), args.number("value"));
        ctx.set_variable(holder, name, value)?;
    }
    Ok(())
}

fn end_together(ctx: &mut Authority, winner: Option<Winner>) -> HookResult {
    if !ctx.rules().is_cooperative() {
        return Err(ImpossibleResult::Shared.to_string().into());
    }
    ctx.end_round(winner);
    Ok(())
}

fn end_round(ctx: &mut Authority, args: &Args) -> HookResult {
    let players = args.players("winners").iter();
    let mut players = players.filter_map(|&player| ctx.player(player));
    let winner = if ctx.rules().players_contend() {
        let scores: Vec<_> = players
            .map(|it| (Winner::Player(it.index), it.tally.score))
            .collect();
        muster_rules::verdict::leader(&scores)
    } else {
        let named = args.teams("winners").first().copied();
        named.or_else(|| players.next()?.team).map(Winner::Team)
    };
    ctx.end_round(winner);
    Ok(())
}
