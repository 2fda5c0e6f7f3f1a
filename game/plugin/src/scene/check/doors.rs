//! The findings about starts that are shut in by a door which nothing opens.

use std::collections::BTreeSet;

use glam::Vec3;
use muster_world::{ChosenRules, Map, doors_between, prefabs_of};

use super::{Finding, FindingCode, Survey, liveness::Liveness};

impl Survey {
    /// `baked` is the map whose navmesh serves `rules`.
    pub(super) fn door_findings(&self, baked: &Map, rules: &ChosenRules) -> Vec<Finding> {
        let logic = Liveness::new(&self.vocabulary, &self.map, &rules.rules);
        let nodes = prefabs_of(&self.map).filter(|(_, it)| it.logic().is_some());
        let shut = nodes.map(|(id, _)| id).filter(|&id| logic.stays_shut(id));
        let shut: BTreeSet<_> = shut.collect();
        let Some(mesh) = (!shut.is_empty())
            .then(|| baked.navigation().ok())
            .flatten()
        else {
            return Vec::new();
        };
        let between = |from, to| doors_between(baked, from, to, |it| shut.contains(&it));
        let is_clear = |from, to| between(from, to).is_some_and(|doors| doors.is_empty());

        let played = self.map.for_rules(rules);
        let starts = self
            .starts()
            .zip(played.starts())
            .filter(|(_, it)| it.enabled);
        let starts =
            starts.filter_map(|(it, _)| Some((it, mesh.nearest(it.1.transform.position)?)));
        let starts: Vec<_> = starts.collect();
        // The main group is the largest that no such door divides.
        let mut groups: Vec<(Vec3, usize)> = Vec::new();
        for &(_, place) in &starts {
            match groups.iter_mut().find(|(other, _)| is_clear(place, *other)) {
                Some((_, size)) => *size += 1,
                None => groups.push((place, 1)),
            }
        }
        let Some((home, _)) = groups.into_iter().rev().max_by_key(|&(_, size)| size) else {
            return Vec::new();
        };
        let finding = |(start, place)| {
            let door = self.map.prefab(*between(place, home)?.first()?)?.name();
            let within = Some(&rules.title).filter(|it| !it.is_empty());
            let within = within
                .map(|title| format!(" in {title}"))
                .unwrap_or_default();
            let detail = format!(
                "the way from the start to the main group of starts is shut by `{door}`, which nothing opens{within}. Wire a Button or a Trigger to it, see to its Opens and Locked, or move the start"
            );
            Some(self.on_start(FindingCode::StartBehindDoor, start, &detail))
        };
        starts.into_iter().filter_map(finding).collect()
    }
}
