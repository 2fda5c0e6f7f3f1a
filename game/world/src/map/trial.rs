//! Sends a character through a device, steered as a bot would be.

use glam::Vec3;
use muster_nav::{NavMesh, Passage, Transit};
use muster_rules::time::{Tick, TickRate};
use muster_space::{Body, BodyKey, CharacterMotor, MotorState, MoveIntent, Space, Transform};

use super::{
    Map,
    fixture::{Fixture, Kind},
};
use crate::device::{Effect, Timetable};

const PAWN: BodyKey = BodyKey(u64::MAX);
/// Seconds after which a trial has failed: of getting in, and in all.
pub(super) const PATIENCE: [f32; 2] = [4.0, 40.0];

pub(super) struct Trial<'a> {
    map: &'a Map,
    pub mesh: &'a NavMesh,
    pub motor: &'a CharacterMotor,
    fixtures: &'a [Fixture<'a>],
    pub space: Space,
}

/// How a trial ended.
pub(super) struct Arrival {
    pub place: Vec3,
    pub seconds: f32,
    /// Whether another device had a hand in it.
    pub was_relayed: bool,
}

impl<'a> Trial<'a> {
    pub fn new(
        map: &'a Map,
        mesh: &'a NavMesh,
        motor: &'a CharacterMotor,
        fixtures: &'a [Fixture<'a>],
    ) -> Self {
        let mut space = Space::replica(map.level.clone());
        // The map was built, so its bodies are sound.
        _ = space.insert(PAWN, &Body::character(motor.capsule()), Transform::IDENTITY);
        for fixture in fixtures {
            if let Some(at) = fixture.trial_pose() {
                _ = space.insert(fixture.key(), fixture.body, at);
            }
        }
        Self {
            map,
            mesh,
            motor,
            fixtures,
            space,
        }
    }

    /// Steers the character through a passage. A lift starts at the time that is given, in seconds.
    pub fn run(
        &mut self,
        fixture: &Fixture<'_>,
        passage: &Passage,
        lift: Option<(&Timetable, f32)>,
    ) -> Option<Arrival> {
        let rate = TickRate::default();
        let dt = rate.seconds(1);
        let first = lift.map_or(0, |(_, seconds)| rate.ticks(seconds) + 1);
        let (mut transit, mut state) = (Transit::default(), MotorState::default());
        let (mut feet, mut stride) = (passage.start, Vec3::ZERO);
        let (mut has_acted, mut was_relayed) = (!matches!(fixture.kind, Kind::Sender(..)), false);
        for ticks in 0..rate.ticks(PATIENCE[1]) {
            let tick = Tick(first + ticks);
            let time = f64::from(tick.0);
            let lift_state = lift.and_then(|(lift, _)| lift.state(time));
            let motion = [feet, stride / dt];
            let seconds = rate.seconds(ticks);
            let Some(steering) = transit.steer(
                passage,
                muster_nav::walker_of(self.mesh),
                motion,
                state.grounded || ticks == 0,
                lift_state,
            ) else {
                return has_acted.then_some(Arrival {
                    place: feet,
                    seconds,
                    was_relayed,
                });
            };
            if !transit.is_under_way() && seconds > PATIENCE[0] || self.is_deadly(feet) {
                return None;
            }
            if let Some((lift, _)) = lift {
                self.space.set_transform(fixture.key(), lift.pose(time));
                self.space
                    .set_velocity(fixture.key(), lift.velocities(tick)[0]);
            }
            let intent = MoveIntent::toward(steering.direction).jumping(steering.jump);
            let from = feet;
            feet = self
                .space
                .move_character(PAWN, self.motor, &mut state, from, intent, dt);
            self.space.set_transform(PAWN, Transform::at(feet));
            let effect = self.fixtures.iter().find_map(|other| {
                let Kind::Sender(device, state) = &other.kind else {
                    return None;
                };
                let bodies = [other.key(), PAWN];
                let effect = Effect::of(device, state, &self.space, bodies, feet - from);
                effect.zip(Some(other.number == fixture.number))
            });
            if let Some((effect, is_own)) = effect {
                has_acted |= is_own;
                has_acted.then_some(())?;
                was_relayed |= !is_own;
                effect.impel(&mut state, feet, self.motor.gravity);
                if let Effect::Teleport(exit) = effect {
                    feet = exit.position;
                }
            }
            stride = feet - from;
        }
        None
    }

    fn is_deadly(&self, feet: Vec3) -> bool {
        let girth = Vec3::new(self.motor.radius, 0.0, self.motor.radius);
        let (low, high) = (feet - girth, feet + girth.with_y(self.motor.height));
        let touches = |&[min, max]: &[Vec3; 2]| min.cmplt(high).all() && max.cmpgt(low).all();
        feet.y < self.map.settings.kill_height || self.map.hazards.iter().any(touches)
    }
}
