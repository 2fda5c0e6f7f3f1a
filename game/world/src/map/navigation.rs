//! The navmeshes of a map: one for its pawn, and one for each other size of walker.

use std::{ops::ControlFlow, sync::OnceLock};

use glam::Vec3;
use muster_nav::{BakeError, Hazards, NavMesh, Walker};
use muster_space::CharacterMotor;

use super::{
    Map, NavStore, Prefab, PrefabId,
    fixture::Fixture,
    store::{Entry, Nowhere},
    trial::Trial,
};
use crate::WaveSpawner;

/// The share of the work that is baking floors. The rest is trying out the devices.
const FLOORS: f32 = 0.95;
/// A level narrower than this, in the walker's radii, is baked whole wherever its starts are.
const SURELY_WHOLE: f32 = 600.0;

struct Navigation {
    mesh: NavMesh,
    unused_devices: Vec<String>,
}

/// A navmesh for each kind of walker among a map's prefabs, baked when it is first asked for.
pub(super) struct Meshes {
    /// The pawn's is the first.
    slots: Vec<Slot>,
    /// For each prefab, its place in `slots`.
    of_prefab: Vec<usize>,
}

struct Slot {
    motor: CharacterMotor,
    baked: OnceLock<Result<Navigation, BakeError>>,
}

impl Slot {
    fn new(motor: CharacterMotor) -> Self {
        let baked = OnceLock::new();
        Self { motor, baked }
    }
}

impl Meshes {
    pub fn new(prefabs: &[Prefab], pawn: Option<PrefabId>) -> Self {
        let pawn = pawn.and_then(|pawn| prefabs.get(pawn.index())?.motor());
        let mut slots = vec![Slot::new(pawn.unwrap_or_default())];
        let mut place_of = |motor: CharacterMotor| {
            let walker = Walker::of(&motor);
            let known = slots.iter().position(|it| Walker::of(&it.motor) == walker);
            known.unwrap_or_else(|| {
                slots.push(Slot::new(motor));
                slots.len() - 1
            })
        };
        let places = prefabs.iter().map(|it| it.motor().map_or(0, &mut place_of));
        let of_prefab = places.collect();
        Self { slots, of_prefab }
    }

    /// The same walkers, for a map with other ways through it.
    pub fn unbaked(&self) -> Self {
        Self {
            slots: self
                .slots
                .iter()
                .map(|it| Slot::new(it.motor.clone()))
                .collect(),
            of_prefab: self.of_prefab.clone(),
        }
    }

    fn place(&self, prefab: Option<PrefabId>) -> usize {
        prefab
            .and_then(|it| self.of_prefab.get(it.index()))
            .map_or(0, |&at| at)
    }

    /// The pawn's for `None`, and for a prefab that does not walk.
    fn slot(&self, prefab: Option<PrefabId>) -> &Slot {
        &self.slots[self.place(prefab)]
    }
}

impl Map {
    /// Where the mode's pawn can walk, crouch, jump, drop, climb, swim and be carried by devices. The first call bakes
    /// it from the level's colliders, which can take a second or more.
    pub fn navigation(&self) -> Result<&NavMesh, &BakeError> {
        self.mesh_of(None)
    }

    /// The same for the character that `prefab` makes, by the size, speed and jump of its motor.
    /// Prefabs whose motors agree share one, and a prefab without a motor gets the pawn's.
    ///
    /// Loading a map bakes those of the NPCs that it places, or that its wave spawners name. For any
    /// other, call this in the mode's `begin_play`, or the bake will hold up the tick that first needs it.
    pub fn navigation_for(&self, prefab: PrefabId) -> Result<&NavMesh, &BakeError> {
        self.mesh_of(Some(prefab))
    }

    fn mesh_of(&self, prefab: Option<PrefabId>) -> Result<&NavMesh, &BakeError> {
        let slot = self.navigation.slot(prefab);
        let bake = || self.bake(&slot.motor, &Nowhere, &mut |_| ControlFlow::Continue(()));
        let baked = slot.baked.get_or_init(bake).as_ref();
        baked.map(|baked| &baked.mesh)
    }

    /// One NPC prefab for each navmesh, besides the pawn's, that the placed actors which `count` call for.
    fn npc_walkers(&self, counts: impl Fn(PrefabId) -> bool) -> Vec<PrefabId> {
        let placed = self
            .placed
            .iter()
            .map(|&(id, _)| id)
            .filter(|&id| counts(id));
        let mut npcs = Vec::new();
        for id in placed {
            let spawner = self.prefabs[id.index()].part::<WaveSpawner>();
            let groups = spawner.iter().flat_map(|spawner| &spawner.groups);
            npcs.extend(groups.filter_map(|group| self.find_prefab(group.prefab).ok()));
            npcs.push(id);
        }
        let place = |&id: &PrefabId| self.navigation.place(Some(id));
        npcs.retain(|id| place(id) > 0 && self.prefabs[id.index()].npc.is_some());
        npcs.sort_by_key(place);
        npcs.dedup_by_key(|id| place(id));
        npcs
    }

    /// The names of the placed devices that take the pawn from no floor to a floor. Bots leave them
    /// alone. Empty until the navmesh is baked.
    pub fn unused_devices(&self) -> &[String] {
        let baked = self.navigation.slot(None).baked.get();
        let baked = baked.and_then(|baked| baked.as_ref().ok());
        baked.map_or(&[], |baked| &baked.unused_devices)
    }

    /// Whether the mode's pawn is a character, whose bots are likely to need [`navigation`](Self::navigation).
    pub fn has_walkers(&self) -> bool {
        self.pawn_motor().is_some()
    }

    fn pawn_motor(&self) -> Option<CharacterMotor> {
        self.prefab(self.settings.pawn?).and_then(Prefab::motor)
    }

    fn bake(
        &self,
        motor: &CharacterMotor,
        store: &dyn NavStore,
        progress: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Navigation, BakeError> {
        let walker = Walker::of(motor);
        let fixtures = Fixture::all_of(self);
        let hazards = self.hazards_with(&fixtures, &walker);
        let plinths = fixtures.iter().flat_map(Fixture::floors);
        let triangles: Vec<_> = self.level.triangles().chain(plinths).collect();
        let volumes: Vec<_> = self.level.volumes().map(|(_, it, _)| it.clone()).collect();

        let entry = Entry::new(store, &triangles, &volumes, &walker, &hazards);
        let mesh = match entry.load() {
            Some(mesh) => mesh,
            None => {
                let progress = |share| progress(share * FLOORS);
                let mesh =
                    muster_nav::bake_until(&triangles, &volumes, &walker, &hazards, progress)?;
                entry.save(&mesh);
                mesh
            }
        };

        let mut report = |share| progress(share).continue_value().ok_or(BakeError::Cancelled);
        let (mut passages, mut unused_devices) = (Vec::new(), Vec::new());
        let mut trial = Trial::new(self, &mesh, motor, &fixtures);
        for (done, fixture) in fixtures.iter().enumerate() {
            report(FLOORS + (1.0 - FLOORS) * done as f32 / fixtures.len() as f32)?;
            let found = trial.passages(fixture);
            if found.is_empty() && fixture.is_a_way() {
                unused_devices.push(fixture.name.into());
            }
            passages.extend(found);
        }
        report(1.0)?;
        Ok(Navigation {
            mesh: muster_nav::with_passages(mesh, &passages)?,
            unused_devices,
        })
    }

    /// A walk keeps out of devices as it does out of harm: a bot enters one only by its link.
    fn hazards_with(&self, fixtures: &[Fixture<'_>], walker: &Walker) -> Hazards {
        let mut hazards = Hazards::default().below(self.settings.kill_height);
        hazards.volumes.clone_from(&self.hazards);
        hazards
            .volumes
            .extend(fixtures.iter().flat_map(Fixture::keep_out));
        // Only where it matters, and in steps, so that moving a start seldom makes the cache miss.
        let size = self.level.bounds().map(|(min, max)| max - min);
        if size.is_none_or(|size| size.max_element() < SURELY_WHOLE * walker.radius) {
            return hazards;
        }
        let step = Vec3::splat(32.0);
        let starts = self.starts.iter().map(|start| start.transform.position);
        starts
            .chain(fixtures.iter().flat_map(Fixture::ends))
            .map(|place| (place / step).round() * step)
            .fold(hazards, Hazards::around)
    }
}

/// One NPC prefab for each navmesh besides the pawn's that `map` needs, under any game type.
pub fn npc_walkers(map: &Map) -> Vec<PrefabId> {
    map.npc_walkers(|_| true)
}

/// Does the work of the first call to [`Map::navigation`], and of those to [`Map::navigation_for`]
/// for the map's NPCs, unless `store` has the outcomes. `progress` is told the share that is done,
/// from 0 to 1, and may cancel: the navmesh in hand is then left unbaked.
pub fn bake_navigation<'a>(
    map: &'a Map,
    store: &dyn NavStore,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<&'a NavMesh, BakeError> {
    let npcs = map.npc_walkers(|placed| map.optional_presence(placed) != Some(false));
    bake_navigation_for(map, &npcs, store, progress)
}

/// The same for the pawn and for the prefabs `walkers`. It gives the pawn's navmesh.
pub fn bake_navigation_for<'a>(
    map: &'a Map,
    walkers: &[PrefabId],
    store: &dyn NavStore,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<&'a NavMesh, BakeError> {
    let wanted = [None].into_iter().chain(walkers.iter().copied().map(Some));
    let slots = wanted.map(|prefab| map.navigation.slot(prefab));
    let missing: Vec<_> = slots.filter(|slot| slot.baked.get().is_none()).collect();
    for (done, slot) in missing.iter().enumerate() {
        let mut progress = |share| progress((done as f32 + share) / missing.len() as f32);
        match map.bake(&slot.motor, store, &mut progress) {
            Err(BakeError::Cancelled) => return Err(BakeError::Cancelled),
            outcome => _ = slot.baked.set(outcome),
        }
    }
    map.navigation().map_err(Clone::clone)
}
