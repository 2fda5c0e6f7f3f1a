//! Finds the ways through a device, by trying it from the floor at each side.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, Vec3Swizzles};
use muster_nav::{Carrier, Passage, Ride};
use muster_rules::time::{Tick, TickRate};

use super::{
    fixture::{Fixture, Kind},
    trial::{PATIENCE, Trial},
};
use crate::{
    Device, Mover, MoverState,
    device::{Course, Timetable},
};

/// How far from a device a passage starts, in the walker's radii.
const STANDOFF: f32 = 2.5;
/// A slower lift is tried at this speed, in metres a second, which takes fewer ticks.
const BRISK: f32 = 8.0;
/// A wide gate has a way through for each stretch of this many metres...
const LANE: f32 = 2.0;
/// ...up to this many.
const MAX_LANES: f32 = 5.0;
/// The ways in which floor is looked for round a lift that stops short of any.
const BEARINGS: u8 = 16;
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];

impl Trial<'_> {
    /// Every way through a device that works.
    pub fn passages(&mut self, fixture: &Fixture<'_>) -> Vec<Passage> {
        match &fixture.kind {
            Kind::Sender(device, _) => Some(self.entries(fixture, device)),
            Kind::Lift(mover, course) => self.rides(fixture, mover, course),
            Kind::Gate(course) => {
                self.crossings(fixture, course.as_ref().map_or(0.0, |it| it.trip))
            }
            Kind::Scenery => None,
        }
        .unwrap_or_default()
    }

    /// The ways straight through a gate, which takes `opening` seconds to open, from each side.
    fn crossings(&mut self, fixture: &Fixture<'_>, opening: f32) -> Option<Vec<Passage>> {
        let (slab, [min, max]) = (fixture.slab()?, *fixture.keep_out().first()?);
        let (radius, height) = (self.motor.radius, self.motor.height);
        let lanes = (2.0 * slab.half_size.x / LANE).clamp(1.0, MAX_LANES) as u8;
        let foot = slab.middle - Vec3::Y * (slab.half_size.y - height).max(0.0);
        let mut passages = Vec::new();
        for lane in 0..lanes {
            let aside = (2.0 * f32::from(lane) + 1.0) / f32::from(lanes) - 1.0;
            let middle = foot + Vec3::Y.cross(slab.normal) * slab.half_size.x * aside;
            // The first floor straight out from the gate, and well clear of the box round it.
            let floor = |way: Vec3| {
                let steps = (1..=40_u8).map(|step| middle + way * radius * f32::from(step) / 2.0);
                let gap = |at: Vec3| (at - at.max(min).min(max)).xz().length();
                let mut outside = steps.filter(|&at| gap(at) >= (STANDOFF - 0.5) * radius);
                outside.find_map(|at| {
                    let floor = self.mesh.nearest(at);
                    floor.filter(|it| {
                        it.xz().distance(at.xz()) < radius && at.y - it.y < 2.0 * height
                    })
                })
            };
            let Some((front, back)) = floor(slab.normal).zip(floor(-slab.normal)) else {
                continue;
            };
            for (start, end) in [(front, back), (back, front)] {
                let ways = [false, true].map(|jumps| Passage {
                    start,
                    end,
                    seconds: start.distance(end) / self.motor.run_speed + opening,
                    jumps,
                    carrier: Carrier::Door(fixture.number),
                });
                let works = |passage: &Passage| {
                    let arrival = self.run(fixture, passage, None);
                    arrival.is_some_and(|arrival| arrival.place.distance(end) < height)
                };
                passages.extend(ways.into_iter().find(works));
            }
        }
        Some(passages)
    }

    fn entries(&mut self, fixture: &Fixture<'_>, device: &Device) -> Vec<Passage> {
        let mut passages = Vec::new();
        for &[min, max] in &fixture.sensors {
            // The second height finds the rim of a pit that the sensor lies in.
            let heights = [min.y, max.y + self.motor.height];
            let middles = heights.map(|height| min.midpoint(max).with_y(height));
            for start in self.floors_round(&middles, (max - min) / 2.0) {
                let mut ways = [false, true].into_iter();
                passages.extend(
                    ways.find_map(|jumps| self.enter(fixture, device, [min, max], start, jumps)),
                );
            }
        }
        passages
    }

    fn enter(
        &mut self,
        fixture: &Fixture<'_>,
        device: &Device,
        sensor: [Vec3; 2],
        start: Vec3,
        jumps: bool,
    ) -> Option<Passage> {
        let [_, end] = fixture.ends();
        let carriers = match device {
            Device::JumpPad { .. } => [Some(end), None]
                .map(|aim| Carrier::JumpPad { sensor, aim })
                .to_vec(),
            _ => vec![Carrier::Teleporter { sensor }],
        };
        carriers.into_iter().find_map(|carrier| {
            let passage = Passage {
                start,
                end,
                seconds: 0.0,
                jumps,
                carrier,
            };
            let arrival = self.run(fixture, &passage, None)?;
            // Steering for this pad's landing would spoil the flight that the next device gives.
            let is_steered = matches!(carrier, Carrier::JumpPad { aim: Some(_), .. });
            let floor = self.mesh.nearest(arrival.place)?;
            let is_on_floor = (floor.y - arrival.place.y).abs() < self.motor.height;
            (is_on_floor && !(is_steered && arrival.was_relayed)).then_some(Passage {
                end: floor,
                seconds: arrival.seconds,
                ..passage
            })
        })
    }

    fn rides(
        &mut self,
        fixture: &Fixture<'_>,
        mover: &Mover,
        course: &Course,
    ) -> Option<Vec<Passage>> {
        let (deck, half_size) = fixture.deck(self.motor.height)?;
        let [first, second] = fixture.ends();
        let decks = [deck, deck + second - first];
        let climb = self.motor.jump_height.max(self.motor.step_height);
        let mut landings = Vec::new();
        for (stop, deck) in [0.0, 1.0].into_iter().zip(decks) {
            let floors = self.floors_round(&[deck], half_size).into_iter();
            let level = floors.filter(|floor| (floor.y - deck.y).abs() <= climb);
            let mut floors: Vec<_> = level.collect();
            if floors.is_empty() {
                floors = self.floors_within_a_jump(deck, half_size);
            }
            landings.extend(floors.into_iter().map(|floor| (stop, floor)));
        }
        let mut brisk = mover.clone();
        (brisk.speed, brisk.wait) = (mover.speed.max(BRISK), mover.wait.min(PATIENCE[0]));
        let mut state = MoverState::at(fixture.at);
        state.rewind(&brisk, false, Tick(0));
        let brisk = Course::new(&brisk);
        let leg = brisk.wait + brisk.trip;
        let brisk = Timetable::new(brisk.into(), state, TickRate::default());
        let mut passages = Vec::new();
        for &(on_at, start) in &landings {
            if decks[0].lerp(decks[1], on_at).y - start.y > climb {
                continue;
            }
            for &(off_at, end) in &landings {
                // A lift that fills a corridor is a way across it too.
                if on_at == off_at && self.mesh.can_reach(start, end) {
                    continue;
                }
                let ride = Ride {
                    lift: fixture.number,
                    decks,
                    half_size: half_size.xz(),
                    on_at,
                    off_at,
                };
                let ways = [false, true].map(|jumps| Passage {
                    start,
                    end,
                    // Half a round of waiting for it, its stay, and the trip.
                    seconds: 2.0 * (course.wait + course.trip),
                    jumps,
                    carrier: Carrier::Lift(ride),
                });
                let works = |passage: &Passage| {
                    let arrival = self.run(fixture, passage, Some((&brisk, on_at * leg)));
                    arrival.is_some_and(|arrival| arrival.place.distance(end) < self.motor.height)
                };
                passages.extend(ways.into_iter().find(works));
            }
        }
        self.space.set_transform(fixture.key(), fixture.at);
        self.space.set_velocity(fixture.key(), Vec3::ZERO);
        Some(passages)
    }

    /// The few nearest places on the mesh that a jump from a deck may come down on.
    fn floors_within_a_jump(&self, deck: Vec3, half_size: Vec3) -> Vec<Vec3> {
        let walker = muster_nav::walker_of(self.mesh);
        let fall = |depth: f32| (2.0 * depth.max(0.0) / walker.gravity).sqrt();
        let rim = half_size.xz().min_element();
        let mut floors = Vec::new();
        for turn in 0..BEARINGS {
            let way = Quat::from_rotation_y(TAU * f32::from(turn) / f32::from(BEARINGS)) * Vec3::X;
            let outward = (2..=20_u8).map(|step| rim + f32::from(step) * walker.radius);
            let found = outward.filter_map(|metres| self.mesh.nearest(deck + way * metres));
            floors.extend(found.filter(|floor| {
                let depth = deck.y + walker.jump_height - floor.y;
                let range = walker.run_speed * (fall(walker.jump_height) + fall(depth));
                (0.0..walker.jump_height + 2.0 * walker.height).contains(&depth)
                    && (*floor - deck).xz().length() < rim + range + walker.radius
            }));
        }
        // A floor that is lower is only a way off.
        let effort = |floor: &Vec3| (*floor - deck).xz().length() + 2.0 * (deck.y - floor.y).abs();
        floors.sort_by(|a, b| effort(a).total_cmp(&effort(b)));
        let mut kept: Vec<Vec3> = Vec::new();
        for floor in floors {
            if kept.len() < SIDES.len() && kept.iter().all(|known| known.distance(floor) > LANE) {
                kept.push(floor);
            }
        }
        kept
    }

    /// A place on the mesh at each side of a box, for each of its `middles`.
    fn floors_round(&self, middles: &[Vec3], half_size: Vec3) -> Vec<Vec3> {
        let standoff = STANDOFF * self.motor.radius;
        let mut floors: Vec<Vec3> = Vec::new();
        for middle in middles {
            let beside = SIDES.map(|side| middle + side * (half_size + standoff));
            for floor in beside.into_iter().filter_map(|at| self.mesh.nearest(at)) {
                if floors.iter().all(|known| known.distance(floor) > standoff) {
                    floors.push(floor);
                }
            }
        }
        floors
    }
}
