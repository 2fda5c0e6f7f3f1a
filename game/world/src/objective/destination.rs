//! Destinations: places to bring an item, or for logic to watch.

use muster_rules::{rules::Rules, teams::Team};

use super::{
    Errand, Objective, ObjectiveBehavior, ObjectiveKind, ObjectiveProfile, ObjectiveView,
    errand::{as_seen_by, attacks},
};
use crate::{Map, PlayerState, World};

#[derive(Debug)]
pub(super) struct Destination;

impl ObjectiveBehavior for Destination {
    type State = ();

    fn profile(&self, _: &Rules) -> ObjectiveProfile {
        ObjectiveProfile::goal("destination")
    }

    fn errand(
        &self,
        _: &(),
        world: &World,
        place: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Errand> {
        let (rules, team) = (world.rules(), player.team);
        if !takes_items(world, place) {
            None
        } else if accepts(world, place, team) {
            let errand = if rules.items.fuse_seconds > 0.0 {
                Errand::Plant
            } else {
                Errand::Deliver
            };
            world.carried_by(player.index).map(|_| errand)
        } else {
            let is_ours = place.team().is_none() || !rules.are_opposed(team, place.team());
            let is_too_late = world.objectives().any(|it| it.fuse.is_set());
            (is_ours && !is_too_late).then_some(Errand::Guard)
        }
    }

    fn is_played(&self, place: &Objective, map: &Map, rules: &Rules) -> bool {
        let delivers = |side| may_deliver(rules, side, place.side);
        place.answers_to(&rules.objectives.tag, rules)
            || place.answers_to(&rules.items.bring_to, rules)
                && map.carriers(rules).into_iter().any(delivers)
    }
}

/// Whether a carrier of `team` has any business at a destination that `owner` has.
pub(crate) fn may_deliver(rules: &Rules, team: Option<Team>, owner: Option<Team>) -> bool {
    rules
        .items
        .may_deliver(as_seen_by(rules, team, owner), owner)
}

/// Whether a player of `team` can bring an item there.
pub(super) fn accepts(world: &World, place: &ObjectiveView<'_>, team: Option<Team>) -> bool {
    let (rules, owner) = (world.rules(), place.team());
    takes_items(world, place)
        && attacks(world, &rules.items.attackers, team)
        && may_deliver(rules, team, owner)
}

fn takes_items(world: &World, place: &ObjectiveView<'_>) -> bool {
    let is_named = |it: &Objective| it.is_tagged(&world.rules().items.bring_to);
    place.kind == ObjectiveKind::Destination
        && world.part::<Objective>(place.actor).is_some_and(is_named)
}
