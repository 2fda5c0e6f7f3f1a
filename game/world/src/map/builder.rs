//! Putting a [`Map`] together, and what makes one unplayable.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use muster_space::{Collider, Level, SpaceError, Transform};

use super::{
    LayerFilter, Map, ModeSettings, Prefab, PrefabId, Start,
    layers::{Layers, Optional},
    navigation::Meshes,
};
use crate::{
    ActorId, Device, DeviceFault, Digest, ObjectiveFault, PlacedSpawnZone, PredictedBody,
    relative_pose,
};

/// Why a scene is not a map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// It has no `GameMode`.
    #[error("the scene `{0}` has no GameMode: add the script to one of its nodes")]
    NoGameMode(String),
    /// It has more than one.
    #[error("the scene `{0}` has a GameMode on each of the nodes `{nodes}`: keep one", nodes = .1.join("`, `"))]
    ManyGameModes(String, Vec<String>),
    /// A prefab has more than [`Prefab::MOST_PARTS`].
    #[error("in `{0}`, `{1}` has more than {most} actor scripts: merge some", most = Prefab::MOST_PARTS)]
    TooManyParts(String, String),
    /// Its prefabs and placed actors would leave no room for players.
    #[error("the scene `{0}` has more than {MAX_PREFABS} actors and prefabs: remove some")]
    TooManyActors(String),
    /// A start or an actor is at no place that can be replicated.
    #[error("in `{0}`, `{1}` is more than {reach} m from the origin along an axis: move it closer", reach = Map::REACH)]
    OutOfReach(String, String),
    /// A body or a collider has a value that physics cannot use.
    #[error("in `{0}`, `{1}` cannot be simulated: {2}")]
    BadBody(String, String, String),
    /// A device cannot work.
    #[error("in `{0}`, `{1}` cannot work: {2}")]
    BadDevice(String, String, DeviceFault),
    /// A zone, an item or a destination cannot work.
    #[error("in `{0}`, `{1}` cannot work: {2}")]
    BadObjective(String, String, ObjectiveFault),
    /// More than [`Device::MOST`] devices are placed in it.
    #[error("the scene `{0}` has more than {most} jump pads, teleporters and lifts: remove some", most = Device::MOST)]
    TooManyDevices(String),
}

const MAX_PREFABS: usize = ActorId::MOST / 2;

/// Collects the contents of a scene. The scene loader uses it, and so can a test that needs no engine.
///
/// ```
/// # use muster_world::*;
/// let (mut scene, mut settings) = (MapBuilder::new("ring"), ModeSettings::default());
/// settings.pawn = Some(scene.prefab(Prefab::new("boxer")));
/// scene.game_mode("mode", settings);
/// scene.start(Start::new("Corner", Transform::IDENTITY));
/// assert_eq!(scene.build()?.starts().len(), 1);
/// # Ok::<(), MapError>(())
/// ```
#[derive(Debug)]
pub struct MapBuilder {
    name: String,
    digest: Digest,
    modes: Vec<(String, ModeSettings)>,
    solids: Vec<Collider>,
    level: Option<Arc<Level>>,
    starts: Vec<Start>,
    spawn_zones: Vec<PlacedSpawnZone>,
    pub(super) prefabs: Vec<Prefab>,
    pub(super) placed: Vec<(PrefabId, Transform)>,
    hazards: Vec<[Vec3; 2]>,
    filters: Vec<(Optional, LayerFilter)>,
}

impl MapBuilder {
    /// An empty scene with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            digest: Digest::EMPTY,
            modes: Vec::new(),
            solids: Vec::new(),
            level: None,
            starts: Vec::new(),
            spawn_zones: Vec::new(),
            prefabs: Vec::new(),
            placed: Vec::new(),
            hazards: Vec::new(),
            filters: Vec::new(),
        }
    }

    /// Sets the checksum of the files that the map is made from, which peers compare.
    pub fn digest(&mut self, digest: Digest) {
        self.digest = digest;
    }

    /// Adds the `GameMode` found on the node named `node`.
    pub fn game_mode(&mut self, node: impl Into<String>, settings: ModeSettings) {
        self.modes.push((node.into(), settings));
    }

    /// Adds level geometry, in world space.
    pub fn solid(&mut self, collider: Collider) {
        self.solids.push(collider);
    }

    /// Adds a start.
    pub fn start(&mut self, start: Start) {
        self.starts.push(start);
    }

    /// Adds a zone that draws players to the starts in it, or repels them.
    pub fn spawn_zone(&mut self, zone: PlacedSpawnZone) {
        self.spawn_zones.push(zone);
    }

    /// Adds a prefab that can be spawned.
    pub fn prefab(&mut self, prefab: Prefab) -> PrefabId {
        let id = PrefabId(u16::try_from(self.prefabs.len()).unwrap_or(u16::MAX));
        self.prefabs.push(prefab);
        id
    }

    /// Adds an actor that is there when the match opens.
    pub fn place(&mut self, prefab: Prefab, transform: Transform) -> PrefabId {
        let id = self.prefab(prefab);
        self.placed.push((id, transform));
        id
    }

    /// Makes one placed actor ride another that was placed before it, such as a zone on a
    /// [`Mover`](crate::Mover). It does nothing for any other pair, or for a dynamic body.
    pub fn attach(&mut self, rider: PrefabId, carrier: PrefabId) {
        let pose = |id| Some(self.placed.iter().find(|placed| placed.0 == id)?.1);
        if let Some((own, frame)) = pose(rider).zip(pose(carrier))
            && let Some(prefab) = self.prefabs.get_mut(rider.index())
            && carrier < rider
            && !prefab.is_dynamic()
        {
            prefab.rides = Some((carrier, relative_pose(frame, own)));
        }
    }

    /// Makes the starts, spawn zones, hazards and placed actors that `add` adds count only for the
    /// game types that pass all of `filters`. For optional geometry, place an actor with a fixed body.
    pub fn filtered<T>(&mut self, filters: &[LayerFilter], add: impl FnOnce(&mut Self) -> T) -> T {
        let (starts, zones) = (self.starts.len(), self.spawn_zones.len());
        let (hazards, placed) = (self.hazards.len(), self.placed.len());
        let outcome = add(self);
        let placed = self.placed.iter().skip(placed);
        let added = ((starts..self.starts.len()).map(Optional::Start))
            .chain((zones..self.spawn_zones.len()).map(Optional::SpawnZone))
            .chain((hazards..self.hazards.len()).map(Optional::Hazard))
            .chain(placed.map(|placed| Optional::Placed(placed.0)));
        for thing in added {
            self.filters
                .extend(filters.iter().map(|filter| (thing, filter.clone())));
        }
        outcome
    }

    /// Keeps bots out of the box between two corners.
    pub fn hazard(&mut self, min: Vec3, max: Vec3) {
        self.hazards.push([min, max]);
    }

    /// Checks the scene and makes the map.
    pub fn build(mut self) -> Result<Map, MapError> {
        let name = self.name;
        if self.modes.len() > 1 {
            let nodes = self.modes.into_iter().map(|(node, _)| node).collect();
            return Err(MapError::ManyGameModes(name, nodes));
        }
        let Some((_, settings)) = self.modes.pop() else {
            return Err(MapError::NoGameMode(name));
        };
        if self.prefabs.len() > MAX_PREFABS {
            return Err(MapError::TooManyActors(name));
        }
        for prefab in &mut self.prefabs {
            prefab.find_objective().map_err(|fault| {
                MapError::BadObjective(name.clone(), prefab.name.clone(), fault)
            })?;
        }
        let starts = self
            .starts
            .iter()
            .map(|start| (&start.name, &start.transform));
        let placed = self
            .placed
            .iter()
            .map(|(id, at)| (&self.prefabs[id.index()].name, at));
        if let Some((node, _)) = starts.chain(placed).find(|(_, at)| !Map::reaches(at)) {
            return Err(MapError::OutOfReach(name, node.clone()));
        }
        let bad_body = |of: &str, cause: SpaceError| {
            MapError::BadBody(name.clone(), of.into(), cause.to_string())
        };
        for prefab in &mut self.prefabs {
            if prefab.has_part::<PredictedBody>() && !prefab.is_dynamic() {
                let cause = "it has a Predicted Body script, but no dynamic rigid body";
                return Err(MapError::BadBody(name, prefab.name.clone(), cause.into()));
            }
            prefab
                .finish()
                .map_err(|cause| bad_body(&prefab.name, cause))?;
            prefab
                .assemble_devices()
                .map_err(|fault| MapError::BadDevice(name.clone(), prefab.name.clone(), fault))?;
        }
        if let Some(prefab) = self
            .prefabs
            .iter()
            // A match adds a part for the owner's input of a predicted body, or for a stride.
            .find(|p| {
                p.parts.len() + usize::from(p.predicted_body.is_some() || p.has_stride)
                    > Prefab::MOST_PARTS
            })
        {
            return Err(MapError::TooManyParts(name, prefab.name.clone()));
        }
        let devices = self.placed.iter().filter_map(|&(id, at)| {
            let prefab = &self.prefabs[id.index()];
            Some((prefab, prefab.device?.installed(at).goal))
        });
        if devices.clone().count() > Device::MOST {
            return Err(MapError::TooManyDevices(name));
        }
        for (prefab, goal) in devices {
            if !Map::reaches(&Transform::at(goal)) {
                return Err(MapError::OutOfReach(
                    name,
                    format!("{}'s target", prefab.name),
                ));
            }
        }
        let level = match self.level {
            Some(level) => level,
            None => Level::new(self.solids)
                .map_err(|cause| bad_body("the level", cause))?
                .into(),
        };
        let navigation = Meshes::new(&self.prefabs, settings.pawn).into();
        Ok(Map {
            name,
            digest: self.digest,
            settings,
            level,
            starts: self.starts,
            spawn_zones: self.spawn_zones,
            atlas: OnceLock::new(),
            prefabs: self.prefabs,
            placed: self.placed,
            hazards: self.hazards,
            navigation,
            layers: Layers::new(self.filters),
        })
    }
}

/// Gives `builder` a level that has been built, in place of any solids.
pub fn set_built_level(builder: &mut MapBuilder, level: Arc<Level>) {
    builder.level = Some(level);
}
