//! The words by which logic hears of objectives, asks about them and acts on them.

use muster_rules::{scoring::Statistic, time::TickTimer, verdict::Winner};

use super::{
    ObjectiveAction, ObjectiveContext, ObjectiveView, Party,
    director::{begin, call},
};
use crate::{Args, Authority, HookResult, Param, Prefab, Word};

pub(crate) fn words() -> Vec<Word> {
    let events = ObjectiveAction::WORDS.map(|(_, name, doc)| (name, doc));
    let events = events.into_iter().chain([
        (
            "held",
            "A zone has an owner and no contest, and did not before.",
        ),
        (
            "unheld",
            "A zone that was held is contested, or no longer its owner's.",
        ),
        ("enters", "A player has come into an objective's area."),
        ("leaves", "A player is no longer in an objective's area."),
    ]);
    let events = events.map(|(name, doc)| {
        Word::event(name, doc)
            .param(Param::nodes("objective"))
            .param(Param::players("who"))
    });
    let these = |default| Param::nodes("objectives").or(default);
    let seconds = || Param::number("seconds").or("0");
    let others = [
        Word::condition("inside", "The player is in one of the objectives' areas.", |ctx, args| {
            any(ctx, args, |it| args.player().is_some_and(|player| ctx.is_in(player, it)))
        })
        .param(these("node")),
        Word::condition("carries", "The player carries one of these items.", |ctx, args| {
            any(ctx, args, |it| it.carrier.is_some() && it.carrier == args.player())
        })
        .param(these("node")),
        Word::condition("held", "One of the zones has an owner and no contest.", |ctx, args| {
            any(ctx, args, |it| it.holder().is_some())
        })
        .param(these("node")),
        Word::condition("at_home", "One of the items is neither carried nor dropped.", |ctx, args| {
            any(ctx, args, |it| it.is_at_home())
        })
        .param(these("node")),
        Word::action(
            "deliver",
            "Reports objectives as delivered, and gives `scoring.capture` to the player, or else to the owner.",
            |ctx, args| each(ctx, args, deliver),
        )
        .param(these("target"))
        .scoring(),
        Word::action("give", "Puts an item in the hands of the first of the players who carries none.", |ctx, args| {
            each(ctx, args, give)
        })
        .param(these("target"))
        .param(Param::players("to").or("player")),
        Word::action("return", "Puts objectives back as the round began.", |ctx, args| {
            each(ctx, args, |ctx, _| {
                if !ctx.view().is_at_home() {
                    ctx.report(ObjectiveAction::Returned, None);
                } else if ctx.view().holder().is_some() {
                    ctx.disown();
                }
                begin(ctx)
            })
        })
        .param(these("target")),
        Word::action("glide", "Takes objectives straight to a place.", |ctx, args| {
            each(ctx, args, |ctx, args| {
                if let Some(to) = args.places("to").first() {
                    ctx.glide(to.position, 0.0, args.number("seconds") as f32);
                }
                Ok(())
            })
        })
        .param(Param::nodes("objectives"))
        .param(Param::places("to"))
        .param(seconds()),
        Word::action("resize", "Makes objectives' areas a share of their placed width, from 0 to 100.", |ctx, args| {
            each(ctx, args, |ctx, args| {
                ctx.resize(args.number("share") as f32, 0.0, args.number("seconds") as f32);
                Ok(())
            })
        })
        .param(Param::nodes("objectives"))
        .param(Param::number("share"))
        .param(seconds()),
    ];
    let of_players = [
        Word::condition("carrying", "The player carries an item.", |ctx, args| {
            args.player()
                .is_some_and(|player| ctx.carried_by(player).is_some())
        }),
        Word::action(
            "drop",
            "Makes players drop what they carry.",
            |ctx, args| {
                args.players("players")
                    .iter()
                    .for_each(|&player| ctx.drop_item(player));
                Ok(())
            },
        )
        .param(Param::players("players").or("player")),
    ];
    let is_objective = |prefab: &Prefab| prefab.objective.is_some();
    let of_objectives = events.chain(others).map(|word| word.of_nodes(is_objective));
    of_objectives.chain(of_players).collect()
}

fn any(ctx: &Authority, args: &Args, is_so: impl Fn(&ObjectiveView<'_>) -> bool) -> bool {
    let mut objectives = args
        .nodes("objectives")
        .iter()
        .filter_map(|&it| ctx.objective(it));
    objectives.any(|it| is_so(&it))
}

fn each(
    ctx: &mut Authority,
    args: &Args,
    act: fn(&mut ObjectiveContext<'_>, &Args) -> HookResult,
) -> HookResult {
    for &actor in args.nodes("objectives") {
        if ctx.objective(actor).is_some() {
            call(ctx, actor, "logic", |ctx| act(ctx, args));
        }
    }
    Ok(())
}

fn deliver(ctx: &mut ObjectiveContext<'_>, args: &Args) -> HookResult {
    let points = ctx.rules().scoring.capture;
    if let Some(by) = args
        .player()
        .and_then(|player| Some(ctx.player(player)?.combatant()))
    {
        ctx.report(ObjectiveAction::Delivered, by);
        ctx.award(by, points);
        ctx.count(by.player(), Statistic::Captures);
        return Ok(());
    }
    // A cart may roll in just as its attackers step off it.
    let attackers = ctx.rules().team_named(&ctx.rules().zones.attackers);
    let attackers = attackers.map(|side| Winner::Team(ctx.game_state().team_on(side)));
    let party = ctx.status.owner.or(attackers);
    let Party { team, player } = party.into();
    ctx.report_at(
        ObjectiveAction::Delivered,
        player,
        team,
        ctx.view().position,
    );
    party
        .into_iter()
        .for_each(|party| ctx.award_party(party, points));
    Ok(())
}

fn give(ctx: &mut ObjectiveContext<'_>, args: &Args) -> HookResult {
    let free = args
        .players("to")
        .iter()
        .filter(|&&player| ctx.carried_by(player).is_none());
    let to = free.filter_map(|&player| ctx.occupant(player)).next();
    let Some(to) = to.filter(|_| ctx.view().profile.is_portable && !ctx.status.fuse.is_set())
    else {
        return Ok(());
    };
    if let Some(carrier) = ctx.status.carrier.and_then(|it| ctx.player(it)) {
        ctx.report(ObjectiveAction::Dropped, carrier.combatant());
    }
    let status = &mut ctx.status;
    (status.carrier, status.is_dropped, status.timer) =
        (Some(to.who.player()), false, TickTimer::NONE);
    ctx.report(ObjectiveAction::Taken, to.who);
    Ok(())
}
