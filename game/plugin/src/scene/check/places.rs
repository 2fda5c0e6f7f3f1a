//! Floors, and places on them where a pawn can spawn.

use std::f32::consts::TAU;

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::{Vec3, Vec3Swizzles};
use muster_space::{CollisionLayer, Fit, RayFilter, Transform};

use super::Survey;

/// Starts this much closer than the pawn's size still only touch, in metres.
const TOUCHING: f32 = 0.01;
/// How far a place is looked for: this many rings, each half a pawn's width beyond the last.
const RINGS: u8 = 10;

/// The level direction that is `step` out of `steps` round the compass.
pub(super) fn bearing(step: u8, steps: u8) -> Vec3 {
    let (x, z) = (TAU * f32::from(step) / f32::from(steps)).sin_cos();
    Vec3::new(x, 0.0, z)
}

/// What a pawn comes down on.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    /// Where its feet then are.
    pub feet: Vec3,
    /// Whether that is a placed actor, such as a lift, and not the level.
    pub is_actor: bool,
}

impl Survey {
    /// The place for a new start: on the floor under `point` or near it, where the pawn has room,
    /// nothing kills it and no other start is in the way.
    pub fn place_near(&self, point: Vec3) -> Option<Vec3> {
        self.place_for(point, Handle::NONE)
    }

    /// The same, for the start on the node `moved`.
    pub(super) fn place_for(&self, point: Vec3, moved: Handle<Node>) -> Option<Vec3> {
        let size = self.pawn.size;
        let knee = point + Vec3::Y * size.radius;
        let rings = (1..=RINGS).flat_map(|ring| {
            let distance = f32::from(ring) * size.radius * 1.05;
            (0..12).map(move |step| knee + bearing(step, 12) * distance)
        });
        let probes = [knee].into_iter().chain(rings);
        let is_free = |&feet: &Vec3| {
            let mut others = self.enabled_starts().filter(|&(node, _)| node != moved);
            !others.any(|(_, start)| self.overlap(feet, start.transform.position))
        };
        let place = |probe, drop| self.stand_under(probe, drop).filter(is_free);

        // First in the same room and on the same storey, then through walls, then lower down.
        let under = self.cast_ray(knee, Vec3::NEG_Y, f32::INFINITY);
        let storey = under.map_or(0.0, |floor| knee.y - floor.y) + size.height;
        let in_sight = |probe: &Vec3| {
            *probe == knee || self.space.is_clear(knee, *probe, CollisionLayer::Players)
        };
        let mut near = probes.clone().filter(in_sight);
        near.find_map(|probe| place(probe, storey)).or_else(|| {
            let passes = [(0.5, storey), (1.5, storey), (0.0, f32::INFINITY)];
            passes.into_iter().find_map(|(heights, drop)| {
                let lift = heights * size.height;
                let mut probes = probes.clone();
                probes.find_map(|probe| place(probe + Vec3::Y * lift, drop + lift))
            })
        })
    }

    /// Where a pawn can spawn on the floor that is at most `drop` metres under `point`.
    pub(super) fn stand_under(&self, point: Vec3, drop: f32) -> Option<Vec3> {
        let filter = RayFilter::NoCharacters.on(CollisionLayer::Players);
        let hit = self.space.cast_ray(point, Vec3::NEG_Y, drop, filter)?;
        let steepest = self.pawn.motor.clone().unwrap_or_default().steepest_slope;
        if hit.distance <= 0.0 || hit.normal.y < steepest.to_radians().cos() {
            return None;
        }
        // On a slope, a round foot rests beside the point that is under its middle.
        let feet = hit.point + Vec3::Y * self.pawn.size.radius * (1.0 / hit.normal.y - 1.0);
        // To a tenth of a millimetre, since the designer reads it in the Inspector.
        let feet = (feet * 1e4).round() / 1e4 + 0.0;
        let has_room = self.pawn.fit(&self.space, Transform::at(feet)) == Fit::Empty;
        (has_room && !self.is_deadly(feet)).then_some(feet)
    }

    /// The highest floor under any part of a pawn that has room at `feet`.
    pub(super) fn floor_under(&self, feet: Vec3) -> Option<Floor> {
        let size = self.pawn.size;
        let waist = feet + Vec3::Y * size.height / 2.0;
        let around = (0..8).map(|step| bearing(step, 8) * size.radius * 0.75);
        let hits = [Vec3::ZERO].into_iter().chain(around).filter_map(|aside| {
            let filter = RayFilter::NoCharacters.on(CollisionLayer::Players);
            self.space
                .cast_ray(waist + aside, Vec3::NEG_Y, f32::INFINITY, filter)
        });
        let highest = hits.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        Some(Floor {
            feet: feet.with_y(highest.point.y.min(feet.y)),
            is_actor: highest.body.is_some(),
        })
    }

    pub(super) fn is_under_kill_height(&self, feet: Vec3) -> bool {
        (feet + self.pawn.lift).y < self.map.settings().kill_height
    }

    pub(super) fn is_deadly(&self, feet: Vec3) -> bool {
        self.is_under_kill_height(feet)
            || self.pawn.fit(&self.lethal, Transform::at(feet)) != Fit::Empty
    }

    /// Whether pawns with their feet at two places are in each other.
    pub(super) fn overlap(&self, a: Vec3, b: Vec3) -> bool {
        let size = self.pawn.size;
        a.xz().distance(b.xz()) < 2.0 * size.radius - TOUCHING
            && (a.y - b.y).abs() < size.height - TOUCHING
    }
}
