//! A scene and its prefabs, compiled into templates that any number of matches can share.

mod builder;
mod fixture;
mod joints;
mod layers;
mod navigation;
mod needs;
mod objectives;
mod passages;
mod prefab;
mod settings;
mod site;
mod start;
mod store;
mod trial;

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use muster_space::{Level, Transform};

pub use self::{
    builder::{MapBuilder, MapError, set_built_level},
    layers::{LayerFilter, played_starts, with_starts},
    navigation::{bake_navigation, bake_navigation_for, npc_walkers},
    needs::Shortfall,
    objectives::PlacedObjective,
    prefab::{Prefab, PrefabId, PrefabRef, UnknownPrefab},
    settings::{ChosenRules, ModeSettings},
    site::{built_level, opening_space, sensing_space},
    start::{Start, StartId},
    store::NavStore,
};
use crate::{Digest, PlacedSpawnZone, spawn::Atlas};

/// A playable map. It never changes: all that does is in a [`World`](crate::World).
pub struct Map {
    name: String,
    digest: Digest,
    settings: ModeSettings,
    pub(crate) level: Arc<Level>,
    starts: Vec<Start>,
    spawn_zones: Vec<PlacedSpawnZone>,
    pub(crate) atlas: OnceLock<Option<Atlas>>,
    pub(crate) prefabs: Vec<Prefab>,
    pub(crate) placed: Vec<(PrefabId, Transform)>,
    pub(crate) hazards: Vec<[Vec3; 2]>,
    navigation: Arc<navigation::Meshes>,
    layers: layers::Layers,
}

impl Map {
    /// How far from the origin, in metres along each axis, positions can be replicated.
    pub const REACH: f32 = 4000.0;

    /// The stem of the scene's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The checksum of the files that it was made from.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// What its `GameMode` says.
    pub fn settings(&self) -> &ModeSettings {
        &self.settings
    }

    /// Its starts, as the designer left them.
    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    /// The zones that draw players to starts, or repel them.
    pub fn spawn_zones(&self) -> &[PlacedSpawnZone] {
        &self.spawn_zones
    }

    /// Looks a prefab up.
    pub fn find_prefab<'a>(
        &self,
        prefab: impl Into<PrefabRef<'a>>,
    ) -> Result<PrefabId, UnknownPrefab> {
        let wanted = prefab.into();
        let mut all = (0..=u16::MAX).map(PrefabId).zip(&self.prefabs);
        let found = all.find(|(id, prefab)| match wanted {
            PrefabRef::Id(wanted) => *id == wanted,
            PrefabRef::Name(name) => prefab.name == name,
            PrefabRef::Asset(asset) => prefab.asset == Some(asset),
        });
        found.map(|(id, _)| id).ok_or_else(|| UnknownPrefab {
            map: self.name.clone(),
            wanted: match wanted {
                PrefabRef::Id(id) => format!("number {}", id.0),
                PrefabRef::Name(name) => format!("named `{name}`"),
                PrefabRef::Asset(asset) if asset.is_nil() => {
                    "for a field that was left empty".into()
                }
                PrefabRef::Asset(asset) => format!("with the UUID {asset}"),
            },
        })
    }

    /// One of its prefabs.
    pub fn prefab(&self, id: PrefabId) -> Option<&Prefab> {
        self.prefabs.get(id.index())
    }

    /// Whether `transform` is made of numbers, and lies within [`REACH`](Self::REACH).
    pub fn reaches(transform: &Transform) -> bool {
        let is_near = transform
            .position
            .abs()
            .cmple(Vec3::splat(Self::REACH))
            .all();
        is_near && transform.rotation.is_finite() && transform.scale.is_finite()
    }
}

/// Every prefab of `map`, those of its placed actors included.
pub fn prefabs_of(map: &Map) -> impl Iterator<Item = (PrefabId, &Prefab)> {
    (0..=u16::MAX).map(PrefabId).zip(map.prefabs.iter())
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
