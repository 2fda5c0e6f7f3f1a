//! The findings about wave spawners: what they send, and whether that can get to the players.

use glam::{Vec3, Vec3Swizzles};
use muster_world::{BakeError, Npc, Prefab, PrefabId, WaveGroup, WaveSpawner, placed_spawners};

use super::{Finding, FindingCode, Survey, reach::way_ending};

/// A place may be this many metres above its floor.
const HOVER: f32 = 2.0;

impl Survey {
    /// Those that take no navmesh.
    pub(super) fn spawner_findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (id, spawner, _) in placed_spawners(&self.map) {
            let on = |field: String, detail: String| {
                self.on_spawner(FindingCode::BadSpawner, id, field, detail)
            };
            if spawner.groups.is_empty() {
                let detail = "Groups is empty, so its waves have nobody in them. Add a row for each kind of NPC";
                findings.push(on("groups".into(), detail.into()).only_warning());
            }
            for (row, group) in spawner.groups.iter().enumerate() {
                let on = |field, detail| {
                    on(
                        format!("groups[{row}].{field}"),
                        format!("Groups[{row}]: {detail}"),
                    )
                };
                findings.extend(match self.prefab_of(group) {
                    // One that does not load has a finding of its own.
                    None if self.load_error(false).is_some() => None,
                    // A warning only, since that is how every group begins.
                    None => Some(on("prefab", "Prefab is empty. Choose one that has the script NPC".into()).only_warning()),
                    Some((_, prefab)) if !prefab.has_part::<Npc>() => Some(on(
                        "prefab",
                        format!("`{}` has no NPC script, so it is left out. Add one to that prefab", prefab.name()),
                    )),
                    Some(_) if (1..group.first_wave).contains(&spawner.waves) => Some(
                        on(
                            "first_wave",
                            format!("First Wave is {}, but there are {} waves, so they never come. Lower it, or raise Waves", group.first_wave, spawner.waves),
                        )
                        .only_warning(),
                    ),
                    Some(_) => None,
                });
            }
        }
        findings
    }

    /// About the places from which an NPC, on the navmesh of its own size, gets to no start.
    pub(super) fn spawner_reach_findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (id, spawner, at) in placed_spawners(&self.map) {
            let mut walkers: Vec<_> = spawner
                .groups
                .iter()
                .filter_map(|it| self.prefab_of(it))
                .collect();
            walkers.retain(|(_, it)| it.has_part::<Npc>() && it.character_motor().is_some());
            walkers.sort_by_key(|&(id, _)| id);
            walkers.dedup_by_key(|&mut (id, _)| id);
            for (row, place) in spawner.places_from(at).into_iter().enumerate() {
                let (field, name) = match spawner.places[..] {
                    [] => ("places".into(), "the spawner".into()),
                    _ => (format!("places[{row}]"), format!("Places[{row}]")),
                };
                let faults = walkers
                    .iter()
                    .filter_map(|&it| self.fault_at(&spawner, it, place.position, &name));
                let on = |detail| {
                    self.on_spawner(FindingCode::SpawnerUnreachable, id, field.clone(), detail)
                };
                findings.extend(faults.map(|detail| on(detail).only_warning()));
            }
        }
        findings
    }

    /// Why a walker that appears at `place`, which is called `name`, is no threat to anyone.
    fn fault_at(
        &self,
        spawner: &WaveSpawner,
        (id, prefab): (PrefabId, &Prefab),
        place: Vec3,
        name: &str,
    ) -> Option<String> {
        let npc = prefab.name();
        let no_floor = || {
            format!(
                "{name} has no floor with room for `{npc}`. Move it into the open, onto the floor"
            )
        };
        let mesh = match self.map.navigation_for(id) {
            Ok(mesh) => mesh,
            Err(BakeError::NoFloor) => return Some(no_floor()),
            Err(error) => return Some(format!("`{npc}` cannot find its way: {error}")),
        };
        let reach = spawner.radius.max(muster_world::walker_of(mesh).radius);
        let is_at_hand = |feet: &Vec3| {
            feet.xz().distance(place.xz()) <= reach && (feet.y - place.y).abs() <= HOVER
        };
        let Some(feet) = mesh.nearest(place).filter(is_at_hand) else {
            return Some(no_floor());
        };
        let starts: Vec<_> = self
            .enabled_starts()
            .map(|(_, it)| it.transform.position)
            .collect();
        if starts.iter().any(|&start| mesh.can_reach(feet, start)) {
            return None;
        }
        let nearest = starts
            .into_iter()
            .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))?;
        let ending = way_ending(mesh, &self.space, [feet, nearest]).map(|it| format!(" {it}."));
        Some(format!(
            "`{npc}` has no way from {name} to any start.{} Move it, or widen the way: Show Navmesh draws where that NPC fits",
            ending.unwrap_or_default()
        ))
    }

    fn prefab_of(&self, group: &WaveGroup) -> Option<(PrefabId, &Prefab)> {
        let id = self.map.find_prefab(group.prefab).ok()?;
        Some((id, self.map.prefab(id)?))
    }

    fn on_spawner(
        &self,
        code: FindingCode,
        id: PrefabId,
        field: String,
        detail: String,
    ) -> Finding {
        let name = self.map.prefab(id).map(Prefab::name);
        Finding {
            handle: self.logic_nodes().find(|it| it.0 == id).map(|it| it.1),
            field: Some(field),
            ..Finding::error(code, &self.file, name, detail)
        }
    }
}
