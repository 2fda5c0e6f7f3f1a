//! Which of a map's objectives a game type plays with, and which it misses.

use glam::Vec3;
use muster_rules::{rules::Rules, teams::Team};
use muster_space::Transform;

use super::{Map, PrefabId, Shortfall};
use crate::{
    Objective, ObjectiveKind,
    objective::{may_deliver, may_take_part},
};

/// An objective as the designer placed it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedObjective<'a> {
    /// What it is.
    pub objective: &'a Objective,
    /// Where.
    pub transform: Transform,
    /// What its actor is made from.
    pub prefab: PrefabId,
}

impl Map {
    /// The objectives of every game type, in the scene's order.
    pub fn objectives(&self) -> impl Iterator<Item = PlacedObjective<'_>> + Clone {
        self.placed.iter().filter_map(|&(prefab, transform)| {
            let objective = self.prefab(prefab)?.objective.as_deref()?;
            Some(PlacedObjective {
                objective,
                transform,
                prefab,
            })
        })
    }

    /// The objectives that `rules` play with, the zones that take turns included.
    pub fn objectives_for(&self, rules: &Rules) -> Vec<PlacedObjective<'_>> {
        let all = self.objectives();
        all.filter(|placed| placed.objective.is_played(self, rules))
            .collect()
    }

    /// The sides of the map whose teams have an item to carry.
    pub(crate) fn carriers(&self, rules: &Rules) -> Vec<Option<Team>> {
        let items = self.objectives().map(|placed| placed.objective);
        let items = items.filter(|it| it.kind == ObjectiveKind::Item && it.is_played(self, rules));
        let carries = |&side: &_| {
            items
                .clone()
                .any(|item| may_take_part(rules, side, item.side))
        };
        sides(rules).filter(carries).collect()
    }

    pub(super) fn missing_objectives(&self, rules: &Rules) -> Vec<Shortfall> {
        let (zones, items) = (&rules.zones, &rules.items);
        let (checkpoints, others) = (&rules.checkpoints.tag, &rules.objectives.tag);
        if [&zones.tag, &items.tag, checkpoints, others]
            .iter()
            .all(|tag| tag.is_empty())
        {
            return Vec::new();
        }
        let chosen = self.objectives_for(rules);
        let sides_of = |kind| {
            let of_kind = chosen
                .iter()
                .filter(move |placed| placed.objective.kind == kind);
            of_kind
                .map(|placed| placed.objective.side)
                .collect::<Vec<_>>()
        };
        let mut missing = Vec::new();

        let least = usize::from(zones.count.max(1)) + usize::from(zones.move_seconds > 0.0);
        match sides_of(ObjectiveKind::Zone).len() {
            _ if zones.tag.is_empty() => {}
            0 if least == 1 => missing.push(format!("Zone tagged `{}`", zones.tag)),
            placed if placed < least => missing.push(format!(
                "set of {least} Zones tagged `{}` (it has {placed})",
                zones.tag
            )),
            _ => {}
        }

        let placed = sides_of(ObjectiveKind::Checkpoint).len();
        if !checkpoints.is_empty() && placed < 2 {
            missing.push(format!(
                "set of 2 Checkpoints tagged `{checkpoints}` (it has {placed})"
            ));
        }
        if !others.is_empty() && !chosen.iter().any(|it| it.objective.is_tagged(others)) {
            missing.push(format!("objective tagged `{others}`"));
        }

        let owners = sides_of(ObjectiveKind::Item);
        let item = |side| format!("Item tagged `{}`{}", items.tag, whose(side));
        let only_side = rules.team_named(&items.side);
        if owners.is_empty() && !items.tag.is_empty() {
            let is_for_teams = rules.teams == 0
                && self
                    .objectives()
                    .any(|placed| placed.objective.is_tagged(&items.tag));
            missing.push(
                item(only_side)
                    + if is_for_teams {
                        " that is on no team's side"
                    } else {
                        ""
                    },
            );
        } else if !items.attackers.is_empty() {
            let lacks = !items.tag.is_empty() && self.carriers(rules).is_empty();
            missing.extend(lacks.then(|| item(rules.team_named(&items.attackers))));
        } else if only_side.is_none() && owners.iter().any(Option::is_some) {
            missing.extend(sides(rules).filter(|side| !owners.contains(side)).map(item));
        }

        let destinations = chosen.iter().map(|placed| placed.objective);
        let destinations = destinations
            .filter(|it| it.kind == ObjectiveKind::Destination && it.is_tagged(&items.bring_to));
        let destinations: Vec<_> = destinations.map(|it| it.side).collect();
        let is_stranded = |&side: &Option<Team>| {
            owners
                .iter()
                .any(|&owner| may_take_part(rules, side, owner))
                && !destinations
                    .iter()
                    .any(|&owner| may_deliver(rules, side, owner))
        };
        let stranded = sides(rules).filter(|side| !items.bring_to.is_empty() && is_stranded(side));
        missing.extend(
            stranded.map(|side| format!("Destination tagged `{}`{}", items.bring_to, whose(side))),
        );
        missing
            .into_iter()
            .map(Shortfall::MissingObjective)
            .collect()
    }

    /// Whether a point is in the box around a kill volume, or under the kill height.
    pub(crate) fn is_deadly(&self, point: Vec3) -> bool {
        let is_inside = |[min, max]: &[Vec3; 2]| point.cmpge(*min).all() && point.cmple(*max).all();
        point.y < self.settings.kill_height || self.hazards.iter().any(is_inside)
    }
}

/// Each team, or the one lack of a team in a free-for-all.
fn sides(rules: &Rules) -> impl Iterator<Item = Option<Team>> + use<> {
    rules
        .all_teams()
        .map(Some)
        .chain((rules.teams == 0).then_some(None))
}

fn whose(side: Option<Team>) -> String {
    side.map(|side| format!(" for the {side} side"))
        .unwrap_or_default()
}
