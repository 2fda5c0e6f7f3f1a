//! Walking other players' characters on from the newest snapshot, for one's own to bump into.
//!
//! Only their capsules move, and only during predicted ticks. They are shown at the view time,
//! which is where the server will look for a shot's target.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Quat, Vec3};
use muster_net::Replica;
use muster_rules::time::Tick;
use muster_space::{CharacterMotor, MotorState, MoveIntent, Transform};

use crate::{
    ActorId, World,
    actor::Header,
    physics::Stride,
    replicate::{Value, Words},
};

/// Metres from a predicted character beyond which another cannot reach it in time.
const RANGE: f32 = 8.0;
/// A quicker change of direction, in radians a second, is a flick that will not go on.
const MAX_TURN: f32 = 6.0;

#[derive(Default)]
pub(super) struct Crowd(BTreeMap<ActorId, Walker>);

struct Walker {
    motor: CharacterMotor,
    intent: MoveIntent,
    /// By how many radians a tick its direction was turning, about Y.
    turn: f32,
    confirmed: Progress,
    predicted: Progress,
}

/// A character at the end of a tick.
#[derive(Clone, Copy)]
struct Progress {
    tick: Tick,
    feet: Vec3,
    state: MotorState,
}

impl Walker {
    /// Its turn a tick, if it went along `direction` on the later `tick`.
    fn turn_to(&self, direction: Vec3, tick: Tick, dt: f32) -> f32 {
        let from = self.intent.direction;
        let angle = from.cross(direction).y.atan2(from.dot(direction));
        let turn = angle / tick.since(self.confirmed.tick) as f32;
        if turn.abs() < MAX_TURN * dt {
            turn
        } else {
            0.0
        }
    }
}

impl Crowd {
    /// Takes on those who are in a crowd near any of `own`, as the newest snapshot has them.
    pub fn follow(&mut self, world: &World, replica: &Replica, own: &[ActorId]) {
        let prefab_of = |id| Some(&world.prefabs[world.prefab_of(id)?.index()]);
        let has_stride = |&id: &ActorId| prefab_of(id).is_some_and(|it| it.has_stride);
        let places = own.iter().copied().filter(has_stride);
        let places: Vec<_> = places.filter_map(|id| world.transform(id)).collect();
        let mut known = std::mem::take(&mut self.0);
        let near = places
            .iter()
            .flat_map(|at| world.actors_within(at.position, RANGE));
        let walkers = near
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(|id| has_stride(id) && !own.contains(id))
            .filter_map(|id| {
                let newest = replica.newest(id.entity())?;
                let tick = Tick(newest.tick.0);
                let mut before: Option<Walker> = known.remove(&id);
                if let Some(same) = before.take_if(|it| it.confirmed.tick == tick) {
                    return Some((id, same));
                }
                let ((state, intent), mut header) =
                    (Stride::read(newest.words)?, Header::default());
                header.load(&mut Words::new(newest.words));
                let mut parts = prefab_of(id)?.parts.iter();
                let feet = header.position;
                let walker = Walker {
                    motor: parts.find_map(|part| part.character_motor())?.clone(),
                    intent,
                    turn: before.map_or(0.0, |it| it.turn_to(intent.direction, tick, world.dt())),
                    confirmed: Progress { tick, feet, state },
                    predicted: Progress { tick, feet, state },
                };
                Some((id, walker))
            });
        self.0.extend(walkers);
    }

    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.0.keys().copied()
    }

    /// Puts their capsules where they were on `tick` or before, and returns the earliest such tick.
    pub fn rewind(&mut self, world: &mut World, tick: Tick) -> Tick {
        let ticks = self.0.values().map(|walker| walker.predicted.tick);
        let is_abreast = ticks.into_iter().all(|reached| reached == tick);
        let mut earliest = tick;
        for (id, walker) in &mut self.0 {
            if !is_abreast {
                walker.predicted = walker.confirmed;
            }
            earliest = earliest.min(walker.predicted.tick);
            world
                .space
                .set_transform(id.body(), Transform::at(walker.predicted.feet));
            world.space.settle(id.body());
        }
        earliest
    }

    /// Walks one of them through the world's present tick, turning as it last did.
    pub fn step(&mut self, world: &mut World, id: ActorId) {
        let walker = self.0.get_mut(&id);
        let Some(walker) = walker.filter(|it| it.predicted.tick.plus(1) == world.now.tick) else {
            return;
        };
        let (mut intent, dt, key) = (world.with_traits(id, walker.intent), world.dt(), id.body());
        let turned = walker.turn * world.now.tick.since(walker.confirmed.tick) as f32;
        intent.direction = Quat::from_rotation_y(turned) * intent.direction;
        let Progress { tick, feet, state } = &mut walker.predicted;
        let to = (world.space).move_character(key, &walker.motor, state, *feet, intent, dt);
        world.space.settle(key);
        world.space.set_transform(key, Transform::at(to));
        // As the server rounds them, once everyone has moved.
        (*tick, *feet) = (world.now.tick, (to * 512.0).round() / 512.0);
        state.velocity = (state.velocity * 64.0).round() / 64.0;
    }

    /// Puts their capsules at the end of the tick that they have had.
    pub fn finish_tick(&self, world: &mut World) {
        for (id, walker) in &self.0 {
            world
                .space
                .set_transform(id.body(), Transform::at(walker.predicted.feet));
        }
    }

    /// Puts their capsules back to the view time.
    pub fn move_back(&self, world: &mut World) {
        for (&id, walker) in &self.0 {
            world.space.set_capsule(id.body(), walker.motor.capsule());
            world.settle_pose(id, false);
            world.space.settle(id.body());
        }
    }
}
