//! Words for what a player is: their tags, their class and their team.

use muster_rules::{
    logic::{Param, Referent},
    parts::is_same_word,
};

use crate::{
    Authority, HookResult,
    logic::{Args, Word},
};

pub(super) fn words() -> Vec<Word> {
    let tag = Param::name_of("tag", Referent::Tag);
    let given = Param::name_of("tag", Referent::GivenTag);
    let class = Param::name_of("class", Referent::Class);
    let who = Param::players("who").or("player");
    vec![
        Word::event("gains", "A player has been given a tag, or picked for it.")
            .param(tag)
            .param(Param::players("who")),
        Word::event("loses", "A player's tag has been taken, or they have switched teams or gone to watch.")
            .param(tag)
            .param(Param::players("who")),
        Word::condition("tagged", "The player has this tag.", |ctx, args| {
            let player = args.player().and_then(|player| ctx.player(player));
            player.is_some_and(|player| player.has_tag(args.name("tag")))
        })
        .param(tag),
        Word::condition("class", "The player is of this class. Write `_` for a space in its name.", |ctx, args| {
            let class = args.player().and_then(|player| ctx.state.class_of(player));
            class.is_some_and(|class| is_called(&class.name, args))
        })
        .param(class),
        Word::action("tag", "Gives players a tag for the rest of the round. Rows of traits can ask for it.", |ctx, args| {
            let mut players = args.players("who").iter();
            Ok(players.try_for_each(|&player| ctx.give_tag(player, args.name("tag")))?)
        })
        .param(given)
        .param(who),
        Word::action("untag", "Takes a tag from players.", |ctx, args| {
            for &player in args.players("who") {
                ctx.take_tag(player, args.name("tag"));
            }
            Ok(())
        })
        .param(tag)
        .param(who),
        Word::action(
            "pick",
            "Gives a tag to one player who lacks it, at random among those who were picked for it least often. If they leave or switch teams, another is picked.",
            |ctx, args| {
                ctx.pick_for_tag(args.name("tag"), args.audience("among"))?;
                Ok(())
            },
        )
        .param(given)
        .param(Param::players("among").or("everyone")),
        Word::action(
            "set_class",
            "Gives players a class at once, whatever its limit, for the rest of the round or until they choose another.",
            set_class,
        )
        .param(class)
        .param(who),
        Word::action("join", "Moves players to a team for the rest of the round. They keep their pawns and their tags.", join)
            .param(Param::players("team"))
            .param(who),
    ]
}

/// Whether the argument names the class with this name.
fn is_called(name: &str, args: &Args) -> bool {
    is_same_word(&name.trim().replace(' ', "_"), args.name("class"))
}

fn set_class(ctx: &mut Authority, args: &Args) -> HookResult {
    let mut names = ctx.rules().classes.iter().map(|class| class.name.as_str());
    let name = names.find(|name| is_called(name, args));
    let name = name.unwrap_or(args.name("class")).to_owned();
    let mut players = args.players("who").iter();
    Ok(players.try_for_each(|&player| ctx.set_class(player, &name))?)
}

fn join(ctx: &mut Authority, args: &Args) -> HookResult {
    let team = match (args.teams("team"), args.players("team")) {
        (&[team], _) => team,
        // As `team(other)` is, after a death with no killer.
        ([], []) => return Ok(()),
        _ => return Err("`join` needs one whole team, such as `red` or `team(other)`".into()),
    };
    for &player in args.players("who") {
        ctx.convert(player, team);
    }
    Ok(())
}
