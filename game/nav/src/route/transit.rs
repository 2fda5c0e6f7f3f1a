//! Steers a body through one device: into a pad or a teleporter, on and off a lift, or through a door.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Steering;
use super::follow::Body;
use crate::{Carrier, LiftState, Passage, Ride, Walker};

/// Rising faster than this in a pad's box, in metres a second, a body has been thrown.
const THROWN: f32 = 1.0;
/// A body that has gone faster than this for a tick, in metres a second, has been teleported.
const TELEPORTED: f32 = 70.0;
/// The share of full speed to count on when running for a lift.
const BOARDING_PACE: f32 = 0.6;
/// A floor that is further from a lift, in the walker's radii, takes a running jump.
const NEAR_RADII: f32 = 4.5;
/// A flight that will miss by less, in metres, is left alone.
const NEAR_ENOUGH: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Approaching,
    Carried,
    Leaving,
}

/// One body's way through one [`Passage`]. A [`Route`](crate::Route) has its own; this is for
/// trying a passage out before it is added to a mesh.
#[derive(Clone, Debug, Default)]
pub struct Transit {
    stage: Stage,
    has_touched: bool,
}

impl Transit {
    /// What a body with this position and velocity should do now. Nothing once it is through, or
    /// has failed. `lift` is the state of the passage's lift, if it has one.
    pub fn steer(
        &mut self,
        passage: &Passage,
        walker: &Walker,
        [position, velocity]: [Vec3; 2],
        grounded: bool,
        lift: Option<LiftState>,
    ) -> Option<Steering> {
        let body = &Body {
            position,
            velocity,
            grounded,
            swimming: false,
        };
        let ([min, max], aim) = match passage.carrier {
            Carrier::Lift(ride) => return self.ride(passage, &ride, walker, body, lift?),
            Carrier::Door(_) => return cross(passage, walker, body),
            Carrier::JumpPad { sensor, aim } => {
                let girth = Vec3::new(walker.radius, 0.0, walker.radius);
                self.has_touched |= (position - girth).cmple(sensor[1]).all()
                    && (position + girth.with_y(walker.height))
                        .cmpge(sensor[0])
                        .all();
                if self.has_touched && !grounded && velocity.y > THROWN {
                    self.stage = Stage::Carried;
                }
                (sensor, aim)
            }
            Carrier::Teleporter { sensor } => {
                if velocity.length() > TELEPORTED {
                    self.stage = Stage::Carried;
                }
                (sensor, None)
            }
        };
        if self.stage == Stage::Approaching {
            let way = toward(min.midpoint(max), 0.0, walker, body);
            return Some(Steering::new(way, passage.jumps && grounded));
        }
        let way = aim.map_or(Vec2::ZERO, |aim| come_down_on(aim, walker, body));
        (!grounded).then(|| Steering::new(way, false))
    }

    /// Whether the body is in the device's hands, and must not be sent elsewhere.
    pub fn is_under_way(&self) -> bool {
        self.stage != Stage::Approaching
    }

    fn ride(
        &mut self,
        passage: &Passage,
        ride: &Ride,
        walker: &Walker,
        body: &Body,
        lift: LiftState,
    ) -> Option<Steering> {
        let deck = ride.decks[0].lerp(ride.decks[1], lift.progress);
        let offset = body.position - deck;
        let outside = (offset.xz().abs() - ride.half_size).max_element();
        let heights = -walker.step_height - walker.radius..walker.jump_height + walker.radius;
        let is_aboard = outside <= 0.0 && heights.contains(&offset.y);
        let has_fallen_from = |floor: Vec3| {
            body.grounded && !is_aboard && (body.position.y - floor.y).abs() > walker.height
        };
        self.stage = match self.stage {
            _ if is_aboard && lift.progress == ride.off_at => Stage::Leaving,
            _ if is_aboard && body.grounded => Stage::Carried,
            Stage::Carried if body.grounded => Stage::Approaching,
            stage => stage,
        };
        // A lift that stops short of the floor is got onto, and left, by a running jump.
        let rim = ride.half_size.min_element();
        let is_far = |floor: Vec3, stop: f32| {
            let offset = floor - ride.decks[0].lerp(ride.decks[1], stop);
            let aside = (offset.xz().abs() - ride.half_size)
                .max(Vec2::ZERO)
                .length();
            passage.jumps
                && (aside > NEAR_RADII * walker.radius
                    || offset.y < -walker.height
                    || offset.xz().length()
                        > ride.half_size.max_element() + NEAR_RADII * walker.radius)
        };
        let (way, jumps) = match self.stage {
            Stage::Approaching if has_fallen_from(passage.start) => return None,
            Stage::Approaching if is_far(passage.start, ride.on_at) => {
                let heading = (deck - passage.start).xz().normalize_or_zero();
                let run = (body.position - passage.start).xz().dot(heading);
                let needed = walker.jump_time(0.0) + walker.fall_time(walker.jump_height);
                // Once it is running, it has less far to go.
                let needed = needed * if run > walker.radius / 2.0 { 0.7 } else { 1.0 };
                if !body.grounded && run > walker.radius {
                    (come_down_on(deck, walker, body), false)
                } else if lift.progress == ride.on_at && lift.rest > needed {
                    (
                        body.way_along(passage.start, heading, walker),
                        run > walker.radius,
                    )
                } else {
                    (
                        toward(passage.start, walker.radius / 2.0, walker, body),
                        false,
                    )
                }
            }
            Stage::Approaching => {
                let needed = (outside + walker.radius) / (BOARDING_PACE * walker.run_speed);
                if lift.progress == ride.on_at && lift.rest > needed || !body.grounded {
                    (toward(deck, 0.0, walker, body), true)
                } else {
                    // Anywhere near will do, as long as the deck cannot come down on the body.
                    let room = 1.5 * walker.radius;
                    let slack = if outside > room { room } else { 0.0 };
                    (toward(passage.start, slack, walker, body), false)
                }
            }
            // Short of the very middle, which leaves room for others.
            Stage::Carried => {
                let slack = ride.half_size.min_element() * 0.4;
                (toward(deck, slack, walker, body), false)
            }
            Stage::Leaving => {
                let left = (passage.end - body.position).xz().length();
                let is_off = outside > walker.radius && left < 2.0 * walker.radius;
                if body.grounded && is_off || has_fallen_from(passage.end) {
                    return None;
                }
                match is_far(passage.end, ride.off_at) {
                    true if !body.grounded => (come_down_on(passage.end, walker, body), false),
                    // The deck may be round.
                    true => {
                        let is_at_rim =
                            is_aboard && offset.xz().length() > rim - walker.radius / 2.0;
                        (toward(passage.end, 0.0, walker, body), is_at_rim)
                    }
                    false => {
                        let is_at_edge = is_aboard && outside > -walker.radius;
                        (toward(passage.end, 0.0, walker, body), is_at_edge)
                    }
                }
            }
        };
        Some(Steering::new(way, passage.jumps && jumps && body.grounded))
    }
}

/// Keeps to the line of a passage, since a doorway may be narrow.
fn cross(passage: &Passage, walker: &Walker, body: &Body) -> Option<Steering> {
    let heading = (passage.end - passage.start).xz().normalize_or_zero();
    let left = (passage.end - body.position).xz();
    let (ahead, aside) = (left.dot(heading), left.reject_from_normalized(heading));
    let way = (heading * 2.0 * walker.radius + aside).normalize_or_zero();
    (ahead > walker.radius / 2.0).then(|| Steering::new(way, passage.jumps && body.grounded))
}

/// The way to a place, easing off near it; none within `slack` metres.
fn toward(place: Vec3, slack: f32, walker: &Walker, body: &Body) -> Vec2 {
    let left = (place - body.position).xz();
    if left.length() <= slack {
        return Vec2::ZERO;
    }
    (left / (2.0 * walker.radius)).clamp_length_max(1.0)
}

/// The way to lean in flight, so as to land on `aim`.
fn come_down_on(aim: Vec3, walker: &Walker, body: &Body) -> Vec2 {
    let rise = body.velocity.y;
    let drop = body.position.y - aim.y;
    let landing_speed = (rise * rise + 2.0 * walker.gravity * drop).max(0.0).sqrt();
    let seconds = (rise + landing_speed).max(0.0) / walker.gravity;
    let miss = (aim - body.position - body.velocity * seconds).xz();
    if miss.length() < NEAR_ENOUGH {
        return Vec2::ZERO;
    }
    miss.clamp_length_max(1.0)
}
