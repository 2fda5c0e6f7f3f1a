//! The level as the pawn meets it: where it has room to spawn, and what it sees from there.

use std::f32::consts::TAU;

use glam::Vec3;
use muster_nav::Walker;
use muster_space::{Collider, CollisionLayer, Fit, RayFilter, Space, Transform};
use muster_world::{Map, NavMesh};

/// Of eight ways out of a new start, at least so many are open for a stride.
const OPEN_WAYS: usize = 4;
/// A new start keeps this far from the edge of an objective, in metres.
const OBJECTIVE_MARGIN: f32 = 2.0;
/// An objective that is wider than this, in metres, is a part of the map and no place to keep out of.
const MAX_OBJECTIVE_RADIUS: f32 = 12.0;

/// `count` level directions, evenly round the compass.
pub(super) fn bearings(count: u8) -> impl Iterator<Item = Vec3> + Clone {
    (0..count).map(move |step| {
        let (x, z) = (TAU * f32::from(step) / f32::from(count)).sin_cos();
        Vec3::new(x, 0.0, z)
    })
}

pub(super) struct Ground<'a> {
    pub mesh: &'a NavMesh,
    pub walker: &'a Walker,
    /// A point of the floor that the most starts reach and are reached from.
    pub home: Vec3,
    /// The level and the actors as a match opens.
    solid: Space,
    /// The same with every sensor made solid.
    sensing: Space,
    pawn: Vec<Collider>,
    /// From the pawn's feet to its origin.
    lift: Vec3,
    /// The middle of each objective, and how far to keep from it.
    objectives: Vec<(Vec3, f32)>,
}

impl<'a> Ground<'a> {
    /// `played` is `map` by the rules that are played. `None` if none of `starts` is on a floor.
    pub fn new(map: &Map, played: &'a Map, starts: &[Vec3]) -> Option<Self> {
        let mesh = played.navigation().ok()?;
        let company = |&feet: &Vec3| {
            let others = starts.iter();
            others.filter(|&&it| is_mutual(mesh, feet, it)).count()
        };
        let footholds = starts.iter().filter_map(|&feet| mesh.nearest(feet));
        let pawn = map.prefab(map.settings().pawn?)?;
        let objectives = map.objectives();
        let objectives = objectives.map(|it| (it.transform.position, it.objective.area.radius()));
        Some(Self {
            mesh,
            walker: muster_nav::walker_of(mesh),
            home: footholds.max_by_key(company)?,
            solid: muster_world::opening_space(played),
            sensing: muster_world::sensing_space(map),
            pawn: pawn.spawn_shape().to_vec(),
            lift: pawn.standing_at(Transform::IDENTITY).position,
            objectives: objectives
                .filter(|&(_, radius)| radius <= MAX_OBJECTIVE_RADIUS)
                .map(|(middle, radius)| (middle, radius + OBJECTIVE_MARGIN))
                .collect(),
        })
    }

    /// Whether there is a way from `point` to the main floor, and back.
    pub fn is_connected(&self, point: Vec3) -> bool {
        is_mutual(self.mesh, point, self.home)
    }

    /// The floor at `point`, if a designer might put a start there: it is dry, level and connected,
    /// has room around it, and is clear of ledges, pickups, devices and objectives.
    pub fn place_for_start(&self, point: Vec3) -> Option<Vec3> {
        let Walker { radius, height, .. } = *self.walker;
        let floor = self.floor_under(point, height)?;
        // To the millimetre, since the designer reads it in the Inspector.
        let feet = (floor * 1e3).round() / 1e3 + 0.0;
        let (waist, level) = (feet + Vec3::Y * height / 2.0, self.solid.level());
        let is_footed = |way: Vec3| {
            let beside = feet + way * 2.0 * radius;
            let is_wall =
                !(self.solid).is_clear(waist, beside.with_y(waist.y), CollisionLayer::Players);
            is_wall
                || self
                    .floor_under(beside, height / 2.0 + self.walker.step_height)
                    .is_some()
        };
        let is_open = |way: &Vec3| self.mesh.can_walk(feet, feet + *way * 3.0 * radius);
        let is_apart = |&(middle, reach): &(Vec3, f32)| feet.distance(middle) > reach;
        let is_fit = self.is_connected(feet)
            && self.objectives.iter().all(is_apart)
            && level.medium_at(feet.midpoint(waist)).is_none()
            && bearings(8).filter(is_open).count() >= OPEN_WAYS
            && bearings(8).all(is_footed)
            && self.fit(&self.sensing, feet) == Fit::Empty;
        is_fit.then_some(feet)
    }

    /// Whether a pawn that spawns at `feet` has room, and can get to the main floor.
    pub fn is_sound(&self, feet: Vec3) -> bool {
        let filter = RayFilter::NoCharacters.on(CollisionLayer::Players);
        let waist = feet + Vec3::Y * self.walker.height / 2.0;
        let floor = self
            .solid
            .cast_ray(waist, Vec3::NEG_Y, f32::INFINITY, filter);
        floor.is_some_and(|floor| self.mesh.can_reach(floor.point, self.home))
            && self.fit(&self.solid, feet) != Fit::Full
    }

    /// Whether two who stand at these points see each other's eyes.
    pub fn sees(&self, one: Vec3, other: Vec3) -> bool {
        self.solid.line_of_sight(self.eye(one), self.eye(other))
    }

    /// How far one who stands at `feet` sees along `way`, up to `most` metres.
    pub fn view_depth(&self, feet: Vec3, way: Vec3, most: f32) -> f32 {
        let filter = RayFilter::NoCharacters.on(CollisionLayer::Sight);
        let hit = self.solid.cast_ray(self.eye(feet), way, most, filter);
        hit.map_or(most, |hit| hit.distance)
    }

    /// Where feet rest on the level, within `drop` metres under the waist of one who is at `point`.
    pub fn floor_under(&self, point: Vec3, drop: f32) -> Option<Vec3> {
        let waist = point + Vec3::Y * self.walker.height / 2.0;
        let filter = RayFilter::LevelOnly.on(CollisionLayer::Players);
        let hit = self.solid.cast_ray(waist, Vec3::NEG_Y, drop, filter)?;
        let is_floor = hit.distance > 0.0 && hit.normal.y >= self.walker.max_slope.cos();
        // On a slope, a round foot rests beside the point that is under its middle.
        is_floor.then(|| hit.point + Vec3::Y * self.walker.radius * (1.0 / hit.normal.y - 1.0))
    }

    fn eye(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self.walker.height * 0.9
    }

    fn fit(&self, space: &Space, feet: Vec3) -> Fit {
        space.fit(&self.pawn, Transform::at(feet + self.lift), None)
    }
}

fn is_mutual(mesh: &NavMesh, one: Vec3, other: Vec3) -> bool {
    mesh.can_reach(one, other) && mesh.can_reach(other, one)
}
