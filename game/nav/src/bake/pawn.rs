//! The character motor in the level that is being baked, to try what the voxels suggest.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use muster_space::{
    Body as RigidBody, BodyKey, CharacterMotor, Collider, Level, Medium, MotorState, MoveIntent,
    Shape, Space, Transform,
};

use crate::route::{Body, Crossing};
use crate::terrain::Terrain;
use crate::{BakeError, Gait, Hazards, Link, NavMesh, Walker};

const KEY: BodyKey = BodyKey(0);
/// Seconds to a tick of a trial: a slow tick rate, which is cheap and errs on the safe side.
const TICK: f32 = 1.0 / 30.0;
/// The share of its speed that a trial leaves the body, so that a real try has some to spare.
const HANDICAP: f32 = 0.97;
/// A trial has failed once the body has hardly moved for this many ticks.
const STALLED_TICKS: u32 = 5;
/// A shape holds fewer corners than a level may have.
const TRIANGLES_A_SHAPE: usize = 1_000_000;
/// The most tries to get to a place nearby.
const NUDGES: usize = 3;

pub(super) struct Pawn<'a> {
    space: Space,
    motor: CharacterMotor,
    hazards: &'a Hazards,
}

impl<'a> Pawn<'a> {
    pub fn new(
        triangles: &[[Vec3; 3]],
        volumes: &[Collider],
        walker: &Walker,
        hazards: &'a Hazards,
    ) -> Result<Self, BakeError> {
        let unusable = |error: &dyn std::error::Error| BakeError::Voxels(error.to_string());
        // The triangles are sound, so a shape is refused only if all of its own are too small to matter.
        let solids = triangles.chunks(TRIANGLES_A_SHAPE).filter_map(|some| {
            let firsts = (0..3 * some.len() as u32).step_by(3);
            let indices = firsts.map(|at| [at, at + 1, at + 2]).collect();
            Shape::triangles(some.as_flattened().to_vec(), indices).ok()
        });
        let mut colliders = Vec::from_iter(solids.map(Collider::new));
        colliders.extend(volumes.iter().filter(|it| it.sensor).cloned());
        let level = Level::new(colliders).map_err(|error| unusable(&error))?;
        let (mut space, motor) = (Space::replica(Arc::new(level)), walker.motor());
        // As a body of the space, it keeps the triangles around it from one move to the next.
        let body = RigidBody::character(motor.capsule());
        let inserted = space.insert(KEY, &body, Transform::IDENTITY);
        inserted.map_err(|error| unusable(&error))?;
        Ok(Self {
            space,
            motor,
            hazards,
        })
    }

    /// The box round each ladder that it can climb.
    pub fn ladders(&self) -> Vec<[Vec3; 2]> {
        let volumes = self.space.level().volumes();
        volumes
            .filter(|&(medium, ..)| medium == Medium::Ladder && self.motor.climb_speed > 0.0)
            .map(|(.., corners)| corners)
            .collect()
    }

    pub fn has_room(&mut self, feet: Vec3, crouching: bool) -> bool {
        muster_space::has_room(&mut self.space, KEY, &self.motor, feet, crouching)
    }

    /// Whether it touches no hazard on a short way between two places.
    pub fn is_safe(&self, from: Vec3, to: Vec3) -> bool {
        let girth = Vec3::new(self.motor.radius, 0.0, self.motor.radius);
        let (low, high) = (
            from.min(to) - girth,
            from.max(to) + girth.with_y(self.motor.height),
        );
        low.y >= self.hazards.lowest_safe() && !self.hazards.touch(low, high)
    }

    /// Where it comes to rest when it is put down at `place`, if it can stay near there.
    pub fn settle(&mut self, place: Vec3, swims: bool) -> Option<Vec3> {
        let mut state = stance(swims);
        let above = place + Vec3::Y * f32::from(!swims) * self.motor.radius / 8.0;
        let feet = self.slide(&mut state, above, Vec3::ZERO);
        ((swims || state.grounded) && self.has_room(feet, !swims)).then_some(feet)
    }

    /// How far it gets toward a place nearby, crouching or swimming. Nothing if it falls.
    pub fn edge_toward(&mut self, mut feet: Vec3, aim: Vec3, swims: bool) -> Option<Vec3> {
        let close = self.motor.radius / 10.0;
        for _ in 0..NUDGES {
            let (mut state, from) = (stance(swims), feet);
            let way = (aim - feet) * Vec3::new(1.0, f32::from(swims), 1.0);
            feet = self.slide(&mut state, from, way);
            (swims || state.grounded).then_some(())?;
            if feet.xz().distance(aim.xz()) < close || feet.distance(from) < close {
                break;
            }
        }
        Some(feet)
    }

    fn slide(&mut self, state: &mut MotorState, feet: Vec3, way: Vec3) -> Vec3 {
        (self.space).slide_character(KEY, &self.motor, state, feet, way, TICK)
    }

    /// Sends it across a link from a standstill, as a route would, and gives the seconds that it
    /// took. `ends` are where it really stands at the link's ends.
    pub fn cross(
        &mut self,
        mesh: &NavMesh,
        link: &Link,
        [mut feet, end]: [Vec3; 2],
    ) -> Option<f32> {
        let walker = &mesh.walker;
        let is = |tile: usize, terrain| mesh.tiles[tile].terrain.has(terrain);
        let mut state = stance(is(link.from, Terrain::WET));
        state.crouching = link.technique.starts_low;
        let is_wet = is(link.from, Terrain::WET) || is(link.to, Terrain::WET);
        let speed = match link.gait {
            Gait::Ladder => walker.climb_speed,
            _ if is_wet => walker.swim_speed,
            _ => walker.run_speed,
        };
        let patience =
            1.5 + walker.jump_time(end.y - feet.y) + 2.0 * feet.distance(end) / speed.max(0.1);
        let lowest = feet.y.min(end.y) - walker.height * if is_wet { 3.0 } else { 0.5 };
        let (mut crossing, mut velocity, mut stalled) = (Crossing::lined_up(), Vec3::ZERO, 0);
        for tick in 0..(patience.min(120.0) / TICK) as u32 {
            let body = Body::new(mesh, feet, velocity, state.grounded);
            let off = feet - end;
            // On a post or a beam it must stop, too.
            let can_stay =
                !is(link.to, Terrain::NARROW) || velocity.xz().length() < walker.run_speed / 5.0;
            // A slit that is a little too tight lets a body almost to the other side.
            let slack = walker.radius
                / if is(link.to, Terrain::NARROW) {
                    4.0
                } else {
                    2.0
                };
            if body.grounded
                && can_stay
                && off.xz().length() < slack
                && off.y.abs() < 0.7 * walker.radius
            {
                return Some(tick as f32 * TICK);
            }
            let steering = crossing.steer(link, walker, &body, TICK)?;
            let mut intent = MoveIntent::toward(steering.direction)
                .jumping(steering.jump)
                .crouching(steering.crouch);
            intent.speed_multiplier = HANDICAP;
            let from = feet;
            feet = (self.space).move_character(KEY, &self.motor, &mut state, from, intent, TICK);
            velocity = (feet - from) / TICK;
            stalled = u32::from(velocity.length() < speed / 20.0) * (stalled + 1);
            if stalled > STALLED_TICKS || feet.y < lowest || !self.is_safe(from, feet) {
                return None;
            }
        }
        None
    }
}

/// A swimmer cannot crouch; anyone else does, to get through all that can be got through.
fn stance(swims: bool) -> MotorState {
    let mut state = MotorState::default();
    (state.grounded, state.crouching) = (!swims, !swims);
    state
}
