//! Where the motor can get, found with no navmesh: a flood fill of steps, falls and jumps.

use std::collections::{HashSet, VecDeque};
use std::f32::consts::TAU;

use glam::{IVec3, Vec3, vec3};
use muster_space::{CharacterMotor, MotorState, MoveIntent, Space};

use crate::runner::{PAWN, space_of};
use crate::scenes::Triangles;

/// One place is kept in each box of this size.
const GRAIN: Vec3 = vec3(0.3, 0.4, 0.3);
const STRIDE: f32 = 0.35;
const TICK: f32 = 1.0 / 30.0;

pub struct Flood {
    /// Each place at which the pawn came to rest, and the place that it came from.
    pub places: Vec<(Vec3, usize)>,
    space: Space,
    motor: CharacterMotor,
    lowest: f32,
}

impl Flood {
    /// The pawn is a little larger and weaker than the default: it takes no way that is a matter of luck.
    pub fn from(start: Vec3, triangles: &Triangles) -> Self {
        let mut motor = CharacterMotor::default();
        motor.radius += 0.015;
        motor.crouch_height += 0.03;
        motor.jump_height -= 0.15;
        motor.run_speed *= 0.8;
        let corners = triangles.iter().flatten();
        let mut flood = Self {
            places: Vec::new(),
            space: space_of(triangles, &[], &motor),
            motor,
            lowest: corners.map(|corner| corner.y).fold(f32::MAX, f32::min),
        };
        let first = flood.land(
            start + Vec3::Y * 0.05,
            MotorState::default(),
            MoveIntent::default(),
        );
        let mut open = VecDeque::from_iter(first.map(|feet| (feet, 0)));
        let mut seen = HashSet::<IVec3>::new();
        while let Some((feet, parent)) = open.pop_front() {
            if seen.insert((feet / GRAIN).floor().as_ivec3()) {
                let number = flood.places.len();
                flood.places.push((feet, parent));
                for turn in 0..8 {
                    // The golden ratio gives every place other bearings.
                    let phase = (number as f64 * 0.618).fract() as f32;
                    let (x, z) = ((turn as f32 + phase) * TAU / 8.0).sin_cos();
                    let ends = flood.moves(feet, vec3(x, 0.0, z));
                    open.extend(ends.into_iter().map(|end| (end, number)));
                }
            }
        }
        flood
    }

    pub fn reaches(&self, goal: Vec3) -> bool {
        self.way_to(goal).is_some()
    }

    /// The places on the way to `goal`, the last one first.
    pub fn way_to(&self, goal: Vec3) -> Option<Vec<Vec3>> {
        let is_there = |&(feet, _): &(Vec3, usize)| feet.distance(goal) < 0.45;
        let back = |&number: &usize| (number > 0).then(|| self.places[number].1);
        let numbers = std::iter::successors(Some(self.places.iter().position(is_there)?), back);
        Some(numbers.map(|number| self.places[number].0).collect())
    }

    fn moves(&mut self, feet: Vec3, way: Vec3) -> Vec<Vec3> {
        let (end, state) = self.step(feet, way * STRIDE);
        if state.grounded && (end - feet).dot(way) > 0.7 * STRIDE {
            return vec![end];
        }
        let mut ends = Vec::from_iter(self.land(end, state, MoveIntent::default().crouching(true)));
        let (back, behind) = self.step(feet, -way * 0.4);
        for (from, run_up, pace) in [(feet, 0, 0.4), (back, 4, 1.0)] {
            if run_up > 0 && (state.grounded || !behind.grounded) {
                continue;
            }
            let (mut at, mut state, run) = (from, crouched(), MoveIntent::toward(way * pace));
            for tick in 0..=run_up {
                at = self.tick(at, &mut state, run.jumping(tick == run_up));
            }
            ends.extend(self.land(at, state, run.crouching(true)));
        }
        ends
    }

    fn step(&mut self, feet: Vec3, by: Vec3) -> (Vec3, MotorState) {
        let mut state = crouched();
        let end = (self.space).slide_character(PAWN, &self.motor, &mut state, feet, by, TICK);
        (end, state)
    }

    fn tick(&mut self, feet: Vec3, state: &mut MotorState, intent: MoveIntent) -> Vec3 {
        (self.space).move_character(PAWN, &self.motor, state, feet, intent, TICK)
    }

    /// Flies with `intent`, and stops once it is down.
    fn land(
        &mut self,
        mut feet: Vec3,
        mut state: MotorState,
        mut intent: MoveIntent,
    ) -> Option<Vec3> {
        for _ in 0..150 {
            if state.grounded {
                if state.velocity.length() < 0.1 {
                    return Some(feet);
                }
                intent.direction = Vec3::ZERO;
            }
            feet = self.tick(feet, &mut state, intent);
            (feet.y > self.lowest).then_some(())?;
        }
        None
    }
}

fn crouched() -> MotorState {
    let mut state = MotorState::default();
    (state.grounded, state.crouching) = (true, true);
    state
}
