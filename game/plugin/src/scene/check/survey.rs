//! One look at a scene: what is wrong with it, and what a pawn would find there.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::Vec3;
use muster_rules::starts::Occupancy;
use muster_space::{Capsule, CharacterMotor, Collider, Fit, Level, RayFilter, Space, Transform};
use muster_world::{Map, NavMesh, Start, Vocabulary};

use super::{Finding, Report, Severity, Support, drift::drift_findings, loading, outline::outline};
use crate::scene::{
    content::{Content, Draft, LoadError, Nodes},
    nav_cache::NavCache,
};

/// Where a pawn that has no eye looks from, as a share of its height.
const EYE_SHARE: f32 = 0.9;

/// A scene compiled as far as it goes. Its queries take microseconds, and answer for the scene's
/// pawn; where it has none, for a [`CharacterMotor`] with the default values.
///
/// `feet` is always where a start's node would be.
pub struct Survey {
    pub(super) file: PathBuf,
    pub(super) map: Arc<Map>,
    pub(super) space: Space,
    /// The kill volumes, as solids.
    pub(super) lethal: Space,
    /// The sensors of all placed actors, as solids.
    pub(super) sensors: Space,
    pub(super) pawn: Pawn,
    pub(super) vocabulary: Vocabulary,
    pub(super) mode: Option<Handle<Node>>,
    start_nodes: Vec<Handle<Node>>,
    /// What takes a start that was mirrored to its twin, each once.
    #[cfg(feature = "tools")]
    pub(crate) start_mirrors: Vec<glam::Mat4>,
    pub(super) objective_nodes: Vec<Handle<Node>>,
    /// The node and the name of each placed actor.
    pub(super) actors: Vec<(Handle<Node>, String)>,
    pub(super) nav_cache: NavCache,
    /// Whether something that may be a floor or a way did not load.
    pub(super) has_gaps: bool,
    pub(super) has_flat_bodies: bool,
    /// A prefab needs no `GameMode` and no starts.
    pub(super) is_prefab: bool,
    /// The first thing that keeps the map from loading.
    fault: Option<LoadError>,
    game_type_fault: Option<LoadError>,
    pub(super) findings: Report,
    game_types: Vec<Support>,
    /// The findings that take the navmesh, once it has been baked.
    pub(super) navigated: OnceLock<Vec<Finding>>,
}

pub(super) struct Pawn {
    /// About its origin.
    pub shape: Vec<Collider>,
    /// From its feet to its origin.
    pub lift: Vec3,
    pub size: Capsule,
    pub motor: Option<CharacterMotor>,
    pub falls: bool,
    eye_height: f32,
    outline: Vec<[Vec3; 2]>,
}

impl Pawn {
    fn of(map: &Map) -> Self {
        let prefab = map.settings().pawn.and_then(|pawn| map.prefab(pawn));
        let solid = prefab.filter(|prefab| !prefab.spawn_shape().is_empty());
        let motor = prefab.map_or_else(|| Some(Default::default()), |it| it.character_motor());
        let stand_in = CharacterMotor::default().capsule();
        let (shape, lift) = match solid {
            Some(prefab) => {
                let standing = prefab.standing_at(Transform::IDENTITY);
                (prefab.spawn_shape().to_vec(), standing.position)
            }
            None => (stand_in.collider().into_iter().collect(), Vec3::ZERO),
        };
        let alone = Level::new(shape.clone()).unwrap_or_default();
        let measured = alone.bounds().map(|(min, max)| Capsule {
            radius: (-min).max(max).with_y(0.0).max_element(),
            height: max.y + lift.y,
        });
        let size = measured.unwrap_or(stand_in);
        let eye_height = prefab.and_then(|prefab| prefab.eye_height());
        Self {
            outline: outline(alone.triangles().map(|it| it.map(|corner| corner + lift))),
            eye_height: eye_height.unwrap_or(size.height * EYE_SHARE),
            falls: prefab.is_none_or(|prefab| prefab.falls()),
            shape,
            lift,
            size,
            motor,
        }
    }

    pub fn fit(&self, space: &Space, feet: Transform) -> Fit {
        let standing = Transform {
            position: feet.position + self.lift,
            scale: Vec3::ONE,
            ..feet
        };
        match space.fit(&self.shape, standing, None) {
            Fit::Partial(nudged) => Fit::Partial(nudged - self.lift),
            fit => fit,
        }
    }
}

impl Survey {
    /// `lost` are the scripts that `file` has, and the scene that was read from it does not.
    pub(crate) fn new(
        content: &Content,
        file: &Path,
        nodes: &dyn Nodes,
        draft: Draft,
        lost: &[LoadError],
    ) -> Self {
        let Draft { map, parts } = draft;
        let solids = |wanted: fn(bool) -> bool| {
            let sensors = parts.sensors.iter().filter(|&&(_, kills)| wanted(kills));
            let level = Level::new(sensors.map(|(sensor, _)| sensor.clone()).collect());
            Space::replica(Arc::new(level.unwrap_or_default()))
        };
        let mut survey = Self {
            file: file.into(),
            space: muster_world::opening_space(&map),
            lethal: solids(|kills| kills),
            sensors: solids(|_| true),
            pawn: Pawn::of(&map),
            vocabulary: content.game().registry().vocabulary().clone(),
            mode: parts.mode,
            #[cfg(feature = "tools")]
            start_mirrors: super::drift::mirrors_of(nodes, &parts.starts),
            start_nodes: parts.starts,
            objective_nodes: parts.objectives,
            actors: parts.actors,
            nav_cache: content.nav_cache.clone(),
            has_gaps: parts.has_gaps,
            has_flat_bodies: !parts.flat_bodies.is_empty(),
            is_prefab: content.is_prefab(file),
            fault: lost.iter().chain(&parts.faults).next().cloned(),
            game_type_fault: parts.game_type_fault.clone(),
            findings: Report::default(),
            game_types: Vec::new(),
            navigated: OnceLock::new(),
            map: Arc::new(map),
        };
        for fault in lost
            .iter()
            .chain(&parts.faults)
            .chain(&parts.game_type_fault)
            .chain(&parts.warnings)
        {
            let findings = loading::findings_of(content, fault, Some(file));
            survey.findings.add_all(findings);
        }
        if let Some((node, name)) = parts.flat_bodies.first() {
            let detail = format!(
                "a match ignores 2D rigid bodies and colliders, and the scene has {}. Use 3D ones, even for a flat game",
                parts.flat_bodies.len()
            );
            let mut finding =
                Finding::error(super::FindingCode::BadCollider, file, Some(name), detail);
            finding.handle = Some(*node);
            survey.findings.add(finding.only_warning());
        }
        if survey.is_prefab {
            let findings = &mut survey.findings.findings;
            findings.retain(|finding| finding.code != super::FindingCode::NoGameMode);
        } else {
            // Each of these is made once, and there may be thousands.
            let about_starts = survey.start_findings();
            survey.findings.findings.extend(about_starts);
            let about_objectives = survey.objective_findings();
            survey.findings.findings.extend(about_objectives);
            let about_spawners = survey.spawner_findings();
            survey.findings.findings.extend(about_spawners);
            survey.findings.findings.extend(drift_findings(file, nodes));
            let (schema, catalogue) = (content.game().rule_schema(), content.game_types());
            let about_wires = survey.wire_findings(nodes, &catalogue);
            survey.findings.findings.extend(about_wires);
            if survey.load_error(true).is_none() {
                let about_rules = survey.own_rules_findings(schema);
                survey.findings.findings.extend(about_rules);
            }
            let listings = catalogue.listings().iter();
            survey.game_types = listings.map(|it| survey.support(it, schema)).collect();
        }
        survey
    }

    /// What is wrong: with the scene and then [elsewhere](Finding::is_elsewhere), errors first.
    /// Those that take the navmesh are there once it has been baked.
    pub fn findings(&self) -> Vec<Finding> {
        let all = self.findings.findings.iter();
        let mut all: Vec<_> = all
            .chain(self.navigated.get().into_iter().flatten())
            .cloned()
            .collect();
        all.sort_by_key(|it| (it.is_elsewhere, it.severity != Severity::Error));
        all
    }

    /// The scene as a map. Unless [`load_error`](Self::load_error) is `None`, parts of it are missing.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The first thing that would keep the game from loading the scene. The game type on its
    /// `GameMode` has to load only if it is what will be played.
    pub fn load_error(&self, plays_own_rules: bool) -> Option<&LoadError> {
        let about_rules = self.game_type_fault.as_ref().filter(|_| plays_own_rules);
        self.fault.as_ref().or(about_rules)
    }

    /// The node of each of the map's starts, in their order.
    pub fn start_nodes(&self) -> &[Handle<Node>] {
        &self.start_nodes
    }

    /// Every game type that loads, in the lobby's order, and whether the map supports it.
    pub fn game_types(&self) -> &[Support] {
        &self.game_types
    }

    /// Where the pawn can go; `None` until [`bake`](Self::bake) has succeeded.
    pub fn navigation(&self) -> Option<&NavMesh> {
        self.navigated.get()?;
        self.map.navigation().ok()
    }

    /// The navmesh for each other size of walker that the scene's NPCs have, with the name of one
    /// such prefab. Empty until [`bake`](Self::bake) has succeeded.
    pub fn npc_navigation(&self) -> Vec<(&str, &NavMesh)> {
        let walkers = self
            .navigated
            .get()
            .map(|_| muster_world::npc_walkers(&self.map));
        let named = |id| {
            Some((
                self.map.prefab(id)?.name(),
                self.map.navigation_for(id).ok()?,
            ))
        };
        walkers.into_iter().flatten().filter_map(named).collect()
    }

    /// The `GameMode`'s kill height, if there is a `GameMode`.
    pub fn kill_height(&self) -> Option<f32> {
        self.mode.map(|_| self.map.settings().kill_height)
    }

    /// The least and greatest corner of the box around the level, if it has anything solid.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        self.space.level().bounds()
    }

    /// Lines that draw the shape which a start must have room for, with its feet at the origin.
    pub fn pawn_outline(&self) -> &[[Vec3; 2]] {
        &self.pawn.outline
    }

    /// How far that shape reaches to the sides, and up.
    pub fn pawn_size(&self) -> Capsule {
        self.pawn.size
    }

    /// How far above its feet the pawn looks from.
    pub fn eye_height(&self) -> f32 {
        self.pawn.eye_height
    }

    /// The room that a start at `feet` has when a match opens.
    pub fn occupancy(&self, feet: Transform) -> Occupancy {
        match self.pawn.fit(&self.space, feet) {
            Fit::Empty => Occupancy::Empty,
            Fit::Partial(_) => Occupancy::Partial,
            Fit::Full => Occupancy::Full,
        }
    }

    /// Whether pawns with their feet at two places see each other's eyes.
    pub fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        let eye = Vec3::Y * self.pawn.eye_height;
        self.space.line_of_sight(from + eye, to + eye)
    }

    /// The first point that blocks players within `length` metres along a ray.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Vec3> {
        let filter = RayFilter::NoCharacters.on(muster_space::CollisionLayer::Players);
        let hit = self.space.cast_ray(origin, direction, length, filter);
        hit.map(|hit| hit.point)
    }

    /// Every start, with its node.
    pub(super) fn starts(&self) -> impl Iterator<Item = (Handle<Node>, &Start)> {
        self.start_nodes.iter().copied().zip(self.map.starts())
    }

    pub(super) fn enabled_starts(&self) -> impl Iterator<Item = (Handle<Node>, &Start)> {
        // One that is for other game types may well stand where this one has a wall.
        let played = self.map.for_rules(&self.map.settings().rules);
        let starts = self.starts().enumerate();
        starts.filter_map(move |(at, start)| played.starts()[at].enabled.then_some(start))
    }
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Survey").field(&self.file).finish()
    }
}
