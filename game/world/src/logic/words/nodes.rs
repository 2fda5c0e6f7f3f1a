//! Words for any node.

use muster_rules::logic::Param;
use muster_space::Transform;

use crate::{
    Authority, HookResult, PrefabId, Removal,
    logic::{Args, LogicNode, Signal, Word},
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
        Word::action("spawn", "Makes an actor from the prefab with this name at each place. It goes when the next round is set up.", spawn)
            .param(Param::name("prefab"))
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
    let (name, map) = (args.name("prefab"), ctx.map());
    let mut all = (0..=u16::MAX).map(PrefabId).zip(&map.prefabs);
    let is_placed = |id| map.placed.iter().any(|&(placed, _)| placed == id);
    let found = all.find(|&(id, it)| it.name().eq_ignore_ascii_case(name) && !is_placed(id));
    let (prefab, _) = found.ok_or_else(|| format!("the map has no prefab named `{name}`"))?;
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
