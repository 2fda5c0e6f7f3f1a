//! Words for any node.

use muster_rules::logic::{Param, Referent};
use muster_space::Transform;

use crate::{
    Authority, HookResult, Removal,
    logic::{Args, LogicFault, LogicNode, Signal, Word, survey::spawnable},
};

/// The most actors made by `spawn` that exist at once.
const MAX_SPAWNED: usize = 256;

pub(super) fn words() -> Vec<Word> {
    let nodes = Param::nodes("nodes").or("target");
    vec![
        Word::condition("enabled", "One of these nodes is enabled.", |ctx, args| {
            args.nodes("nodes").iter().any(|&node| ctx.is_enabled(node))
        })
        .param(nodes),
        Word::action("enable", "Lets nodes work.", |ctx, args| switch(ctx, args, |_| true))
            .param(nodes),
        Word::action("disable", "Stops nodes from working. Their wires still listen.", |ctx, args| {
            switch(ctx, args, |_| false)
        })
        .param(nodes),
        Word::action("reset", "Puts nodes back as they are when a round begins.", |ctx, args| {
            switch(ctx, args, |node| !node.starts_disabled)
        })
        .param(nodes),
        Word::action("spawn", "Makes an actor from the prefab with this name at each place. It goes when the next round is set up. A prefab with an objective or several bodies can only be placed. For something to collect, spawn a pickup, or a prefab with a tag and `remove` it when a player is `near`.", spawn)
            .param(Param::name_of("prefab", Referent::Prefab))
            .param(Param::places("at").or("here")),
        Word::event("appears", "`spawn` has made a node. It is about the same players.")
            .param(Param::nodes("nodes"))
            .param(Param::players("who")),
        Word::action("remove", "Removes nodes that `spawn` has made. For others, use `disable`.", |ctx, args| {
            for node in args.nodes("nodes") {
                if ctx.logic.spawned.contains(node) {
                    // Not `destroy`, which spares objectives.
ctx.doom(*node, Removal::Destroyed);
                }
            }
            Ok(())
        })
        .param(nodes),
    ]
}

fn switch(ctx: &mut Authority, args: &Args, is_enabled: fn(&LogicNode) -> bool) -> HookResult {
    for &node in args.nodes("nodes") {
        if let Some(is_enabled) = ctx.part::<LogicNode>(node).map(is_enabled) {
            ctx.set_enabled(node, is_enabled);
        }
    }
    Ok(())
}

fn spawn(ctx: &mut Authority, args: &Args) -> HookResult {
    let name = args.name("prefab");
    let prefab = spawnable(ctx.map(), name);
    let prefab = prefab.ok_or_else(|| LogicFault::MissingPrefab(name.into()).to_string())?;
    let world = &ctx.world;
    ctx.logic.spawned.retain(|&actor| world.exists(actor));
    for place in args.places("at") {
        if ctx.logic.spawned.len() >= MAX_SPAWNED {
            return Err(format!("logic has already made {MAX_SPAWNED} actors. Remove some").into());
        }
        let mut feet = Transform::at(place.position);
        feet.rotation = place.rotation;
        let at = ctx.prefabs[prefab.index()].standing_at(feet);
        let actor = ctx.spawn(prefab, at)?;
        ctx.logic.spawned.push(actor);
        let signal = Signal::new("appears").node(actor);
        ctx.raise(signal.player(args.player()).other(args.other()));
    }
    Ok(())
}
