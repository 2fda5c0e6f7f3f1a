//! Words for what happens to players, and what can be done to them.

use muster_rules::{logic::Param, scoring::Combatant};
use muster_space::Transform;

use crate::{
    ActorId, Authority, Damage, Death, HookResult, PlayerState,
    logic::{Args, Word},
};

pub(super) fn words() -> Vec<Word> {
    let (who, by) = (Param::players("who"), Param::players("by"));
    let cause = Param::name("cause");
    vec![
        Word::event("spawns", "A player has a new pawn. As a round begins, it happens to all who have one.")
            .param(who),
        Word::event("hurt", "Damage has reached a player. `other` is whoever dealt it.")
            .param(who)
            .param(by)
            .param(cause),
        Word::event("dies", "A player has died. `other` is their killer, teammate or not, and `here` is where they fell.")
            .param(who)
            .param(by)
            .param(cause),
        Word::event("kills", "A player has killed an opponent, who is `other` and fell `here`. It follows `dies`.")
            .param(who)
            .param(Param::players("victim"))
            .param(cause),
        Word::event("scores", "A player's own score has gone up.").param(who),
        Word::condition("is", "The player is one of these.", |_, args| {
            args.player().is_some_and(|it| args.players("who").contains(&it))
        })
        .param(who),
        Word::condition("alive", "The player has a pawn.", |ctx, args| {
            args.player().is_some_and(|it| ctx.pawn_of(it).is_some())
        }),
        Word::condition("bot", "The player is a bot.", |ctx, args| {
            args.player().and_then(|it| ctx.player(it)).is_some_and(|it| it.is_bot)
        }),
        Word::condition("won", "The player, or their team, has won this round.", |ctx, args| {
            let player = args.player().and_then(|it| ctx.player(it));
            player.is_some_and(|it| ctx.state.round_winner() == Some(ctx.state.contender_of(it)))
        }),
        Word::condition("near", "One of these is within so many metres of the player, or of the node in question.", |_, args| {
            let reach = args.number("metres") as f32;
            let is_near = |from: &Transform| {
                (args.places("these").iter()).any(|to| to.position.distance(from.position) <= reach)
            };
            args.places("from").iter().any(is_near)
        })
        .param(Param::places("these"))
        .param(Param::number("metres"))
        .param(Param::places("from").or("here")),
        Word::action("score", "Gives points to each team that is named, or else to each player. A player's are not their team's.", score)
            .param(who)
            .param(Param::number("points").or("1"))
            .scoring(),
        Word::number("score", "The scores of the teams that are named, or else of the players, added up.", |ctx, args| {
            let of_team = |team: &crate::Team| ctx.state.team_scores().get(usize::from(team.0)).copied();
            let of_player = |&player| Some(ctx.player(player)?.tally.score);
            match args.teams("who") {
                [] => args.players("who").iter().filter_map(of_player).map(f64::from).sum(),
                teams => teams.iter().filter_map(of_team).map(f64::from).sum(),
            }
        })
        .param(who.or("player")),
        Word::action("damage", "Hurts players, as far as the rules let it through.", |ctx, args| {
            let (amount, by) = (args.number("amount").max(0.0) as f32, culprit(ctx, args));
            for pawn in pawns(ctx, args) {
                ctx.damage(Damage::new(pawn, amount, args.name("cause").to_owned()).by(by));
            }
            Ok(())
        })
        .param(who)
        .param(Param::number("amount"))
        .param(by.or("nobody"))
        .param(cause.or("hazard")),
        Word::action("kill", "Kills players, whatever protects them. If it is by `nobody`, whoever hurt them a moment before gets the kill.", |ctx, args| {
            let by = culprit(ctx, args);
            for pawn in pawns(ctx, args) {
                ctx.kill(pawn, Death::new(args.name("cause").to_owned()).by(by));
            }
            Ok(())
        })
        .param(who.or("player"))
        .param(by.or("nobody"))
        .param(cause.or("hazard")),
        Word::action("respawn", "Gives players a new pawn at a start, with no death. One who is out of lives stays out.", |ctx, args| {
            args.players("who").iter().for_each(|&player| ctx.restart(player));
            Ok(())
        })
        .param(who.or("player")),
        Word::action("revive", "Gives players back the lives that a round begins with. Whoever was out waits as for a respawn.", |ctx, args| {
            let lives = ctx.full_lives();
            args.players("who").iter().try_for_each(|&player| ctx.set_lives(player, lives))?;
            Ok(())
        })
        .param(who.or("player")),
        Word::action("teleport", "Moves players. With several places, they take them in turn.", teleport)
            .param(who.or("player"))
            .param(Param::places("to").or("target")),
    ]
}

fn pawns(ctx: &Authority, args: &Args) -> Vec<ActorId> {
    let players = args.players("who").iter();
    players.filter_map(|&player| ctx.pawn_of(player)).collect()
}

fn culprit(ctx: &Authority, args: &Args) -> Option<Combatant> {
    let first = *args.players("by").first()?;
    ctx.player(first).map(PlayerState::combatant)
}

fn score(ctx: &mut Authority, args: &Args) -> HookResult {
    let points = args.number("points").round() as i32;
    match args.teams("who") {
        [] => (args.players("who").iter()).for_each(|&player| ctx.add_score(player, points)),
        teams => (teams.iter()).for_each(|&team| ctx.add_team_score(team, points)),
    }
    Ok(())
}

fn teleport(ctx: &mut Authority, args: &Args) -> HookResult {
    for (pawn, place) in pawns(ctx, args)
        .into_iter()
        .zip(args.places("to").iter().cycle())
    {
        // Only the way that it faces: a node may be tilted or scaled.
        let feet = Transform::at(place.position).facing(place.yaw());
        if let Some(prefab) = ctx.prefab_of(pawn) {
            let to = ctx.prefabs[prefab.index()].standing_at(feet);
            ctx.teleport(pawn, to);
        }
    }
    Ok(())
}
