//! The navmesh of a map, baked for its pawn.

use std::ops::ControlFlow;

use glam::Vec3;
use muster_nav::{BakeError, Hazards, NavMesh, Walker};
use muster_space::CharacterMotor;

use super::{
    Map, NavStore, Prefab,
    fixture::Fixture,
    store::{Entry, Nowhere},
    trial::Trial,
};

/// The share of the work that is baking floors. The rest is trying out the devices.
const FLOORS: f32 = 0.95;
/// A level narrower than this, in the walker's radii, is baked whole wherever its starts are.
const SURELY_WHOLE: f32 = 600.0;

pub(super) struct Navigation {
    mesh: NavMesh,
    unused_devices: Vec<String>,
}

impl Map {
    /// Where the mode's pawn can walk, crouch, jump, drop, climb, swim and be carried by devices. The first call bakes
    /// it from the level's colliders, which can take a second or more.
    pub fn navigation(&self) -> Result<&NavMesh, &BakeError> {
        let bake = || self.bake(&Nowhere, &mut |_| ControlFlow::Continue(()));
        let baked = self.navigation.get_or_init(bake).as_ref();
        baked.map(|baked| &baked.mesh)
    }

    /// The names of the placed devices that take the pawn from no floor to a floor. Bots leave them
    /// alone. Empty until the navmesh is baked.
    pub fn unused_devices(&self) -> &[String] {
        let baked = self.navigation.get().and_then(|baked| baked.as_ref().ok());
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
        store: &dyn NavStore,
        progress: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Navigation, BakeError> {
        let motor = self.pawn_motor().unwrap_or_default();
        let walker = Walker::of(&motor);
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
        let mut trial = Trial::new(self, &mesh, &motor, &fixtures);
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

/// Does the work of the first call to [`Map::navigation`], unless `store` has the
/// outcome. `progress` is told the share that is done, from 0 to 1, and may cancel: the map is
/// then as it was.
pub fn bake_navigation<'a>(
    map: &'a Map,
    store: &dyn NavStore,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<&'a NavMesh, BakeError> {
    if map.navigation.get().is_none() {
        match map.bake(store, &mut progress) {
            Err(BakeError::Cancelled) => return Err(BakeError::Cancelled),
            outcome => _ = map.navigation.set(outcome),
        }
    }
    map.navigation().map_err(Clone::clone)
}
