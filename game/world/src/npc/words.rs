//! The words by which logic hears of NPCs and commands wave spawners.

use super::{WaveSpawner, WaveState};
use crate::{ActorId, Args, Authority, HookResult, Param, Word};

pub(crate) fn words() -> Vec<Word> {
    let of_spawner = |name, doc| Word::event(name, doc).param(Param::nodes("spawners"));
    let nodes = Param::nodes("nodes").or("target");
    let spawners = [
        of_spawner(
            "wave_begins",
            "A Wave Spawner has begun a wave, whose number is `amount()`.",
        ),
        of_spawner(
            "wave_cleared",
            "All that a Wave Spawner had to send so far is dead. The wave's number is `amount()`.",
        ),
        of_spawner(
            "waves_cleared",
            "That wave was its last. It follows `wave_cleared`.",
        ),
        Word::action(
            "start",
            "Makes Wave Spawners begin their next wave at once, and go on.",
            |ctx, args| each(ctx, args, Authority::start_waves),
        )
        .param(nodes),
        Word::action(
            "stop",
            "Keeps Wave Spawners from sending more.",
            |ctx, args| each(ctx, args, Authority::stop_waves),
        )
        .param(nodes),
        Word::action("reset", "", |ctx, args| {
            each(ctx, args, Authority::reset_waves)
        })
        .param(nodes),
        Word::number(
            "wave",
            "The latest wave that one of these Wave Spawners has begun.",
            |ctx, args| {
                states(ctx, args)
                    .map(|it| it.wave)
                    .max()
                    .unwrap_or(0)
                    .into()
            },
        )
        .param(nodes),
        Word::number(
            "npcs_left",
            "The NPCs of Wave Spawners that are alive or still to come in this wave.",
            |ctx, args| states(ctx, args).map(|it| f64::from(it.left)).sum(),
        )
        .param(nodes),
    ];
    let others = [
        Word::event("npc_dies", "An NPC has been killed, and fell `here`. `player` is its killer, if a player was, and `amount()` is its worth.")
            .param(Param::players("by"))
            .param(Param::name("name")),
        Word::number("npcs", "How many NPCs are alive.", |ctx, _| ctx.npcs().count() as f64),
    ];
    let spawners = spawners.map(Word::of_part::<WaveSpawner>);
    spawners.into_iter().chain(others).collect()
}

fn each(
    ctx: &mut Authority,
    args: &Args,
    act: fn(&mut Authority, ActorId) -> Option<()>,
) -> HookResult {
    args.nodes("nodes")
        .iter()
        .for_each(|&node| _ = act(ctx, node));
    Ok(())
}

fn states<'a>(ctx: &'a Authority, args: &'a Args) -> impl Iterator<Item = &'a WaveState> {
    let nodes = args.nodes("nodes").iter();
    nodes.filter_map(|&node| ctx.state::<WaveSpawner>(node))
}
