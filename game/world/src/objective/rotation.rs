//! Which zones are in play, where they take turns.

use muster_rules::time::{Tick, TickTimer};
use rand::seq::SliceRandom;

use super::{
    Objective, ObjectiveAction, ObjectiveEvent, ObjectiveKind, context::announce, director::call,
};
use crate::{Authority, Removal};

#[derive(Default)]
pub(super) struct Rotation {
    /// Where in the scene's order the next zones start.
    next: usize,
    pub moves: TickTimer,
}

/// Whether `[rules.zones]` says when it is in play.
pub(super) fn takes_turns(objective: &Objective) -> bool {
    objective.kind == ObjectiveKind::Zone
}

/// Starts the time until the zones move.
pub(super) fn start_timer(authority: &mut Authority, from: Tick) {
    let seconds = authority.rules().zones.move_seconds;
    authority.objectives.rotation.moves = match seconds > 0.0 {
        true => TickTimer::ending_at(from.plus(authority.now.rate.ticks(seconds).max(1))),
        false => TickTimer::NONE,
    };
}

pub(super) fn move_if_due(authority: &mut Authority) {
    if authority.objectives.rotation.moves.expired(authority.now) {
        start_timer(authority, authority.now.tick);
        bring_on(authority, true);
    }
}

/// Puts zones into play in place of those that are: the next ones, or the first of a round.
pub(super) fn bring_on(authority: &mut Authority, is_move: bool) {
    let map = authority.map().clone();
    let mut zones = map.objectives_for(authority.rules());
    zones.retain(|placed| takes_turns(placed.objective));
    let (count, placed) = (authority.rules().zones.at_once(zones.len()), zones.len());
    let old = authority
        .objective_actors
        .iter()
        .filter(|&&actor| authority.is_alive(actor));
    let old = old.filter_map(|&actor| Some((authority.prefab_of(actor)?, actor)));
    let old: Vec<_> = old
        .filter(|(prefab, _)| zones.iter().any(|zone| zone.prefab == *prefab))
        .collect();
    let is_old = |prefab| old.iter().any(|&(known, _)| known == prefab);

    if authority.rules().zones.shuffle {
        zones.shuffle(authority.rules_random().source());
        zones.sort_by_key(|zone| is_move && is_old(zone.prefab));
    } else if placed > 0 {
        let next = &mut authority.objectives.rotation.next;
        let first = if is_move { *next % placed } else { 0 };
        zones.rotate_left(first);
        *next = first + count;
    }
    zones.truncate(count);

    for &(prefab, actor) in &old {
        call(authority, actor, "tick", |ctx| {
            if zones.iter().any(|next| next.prefab == prefab) {
                ctx.status.timer = ctx.authority.objectives.rotation.moves;
            } else {
                if is_move {
                    ctx.disown();
                }
                ctx.authority.doom(actor, Removal::Destroyed);
            }
            Ok(())
        });
    }
    for zone in zones.into_iter().filter(|zone| !is_old(zone.prefab)) {
        match authority.make(zone.prefab, zone.transform, None) {
            Ok(actor) if is_move => {
                let (rules, at) = (authority.rules(), zone.transform.position);
                let event = ObjectiveEvent::new(ObjectiveAction::Moved, zone.objective, rules, at);
                announce(authority, actor, event);
            }
            Ok(_) => {}
            Err(error) => authority.warn(format!(
                "the zone `{}` is left out: {error}",
                zone.objective.name
            )),
        }
    }
}
