//! Steers a body across one link that is no device. Baking tries each link with this same steering.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Steering;
use super::course::flight_pace;
use super::follow::{Body, DRIFT_SECONDS};
use crate::terrain::Terrain;
use crate::tile::Spot;
use crate::{Gait, Link, NavMesh, Walker};

/// The longest that a body tries to line up, in seconds.
const LINING_UP_SECONDS: f32 = 1.2;
/// How far ahead a body that is to stop foresees its skid, in seconds.
const SKID_SECONDS: f32 = 0.12;
/// A jump that takes more than this share of the longest is made from a standstill.
const LONG_JUMP: f32 = 0.75;
/// The share of its range that a jump counts on, if it can take off early.
pub(crate) const SURE_RANGE: f32 = 0.9;
/// The share of full speed at which to step off the top of a ladder.
const STEPPING_OFF_PACE: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
enum Stage {
    #[default]
    LiningUp,
    Starting,
    /// Off the ground, or on the ladder.
    Launched,
    /// Done with the ladder.
    Alighting,
}

/// One body's way across one link.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossing {
    stage: Stage,
    /// Spent on lining up.
    seconds: f32,
    /// How far and how fast it has run since it stood at the start of a long jump. That is reckoned,
    /// since a position that is a few ticks old would have it run off the brink.
    run: [f32; 2],
}

impl Crossing {
    /// One whose body stands at the link's start.
    pub fn lined_up() -> Self {
        Self {
            stage: Stage::Starting,
            ..Self::default()
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.stage != Stage::LiningUp
    }

    pub fn seconds_lining_up(&self) -> f32 {
        self.seconds
    }

    /// Whether the body can walk on from here as if from the link's end.
    pub fn is_done(&self, link: &Link, mesh: &NavMesh, body: &Body) -> bool {
        let Walker {
            radius,
            step_height,
            ..
        } = mesh.walker;
        let off = body.position - link.end;
        let end = Spot {
            tile: link.to,
            point: link.end,
        };
        let is_in_line = || {
            self.stage > Stage::Starting
                && off.y.abs() <= step_height + radius / 2.0
                && !mesh.tiles[link.to].terrain.has(Terrain::NARROW)
                && (mesh.underfoot(body.position)).is_some_and(|spot| mesh.in_easy_line(spot, end))
        };
        body.grounded && (off.xz().length() < radius && off.y.abs() < 0.75 * radius || is_in_line())
    }

    /// What the body should do for the next `dt` seconds. Nothing if it has failed.
    pub fn steer(
        &mut self,
        link: &Link,
        walker: &Walker,
        body: &Body,
        dt: f32,
    ) -> Option<Steering> {
        let how = &link.technique;
        if self.stage == Stage::LiningUp {
            if how.is_exact && self.seconds < LINING_UP_SECONDS && !is_lined_up(link, walker, body)
            {
                self.seconds += dt;
                let way = stop_at(link.start, walker, body);
                return Some(Steering::new(way, false).crouching(how.starts_low));
            }
            self.stage = Stage::Starting;
        }
        let has_set_off = match link.gait {
            Gait::Ladder => self.stage == Stage::Alighting,
            _ => self.stage == Stage::Launched,
        };
        let lowest = if has_set_off {
            link.end.y
        } else {
            link.start.y.min(link.end.y)
        };
        let has_fallen = body.position.y < lowest - walker.step_height - walker.radius / 2.0;
        if has_fallen && body.grounded && !body.swimming {
            return None;
        }
        Some(match link.gait {
            Gait::Ladder if !has_set_off => self.climb(link, walker, body),
            _ if body.swimming => {
                let way = body.lean_toward(link.end, SKID_SECONDS, walker);
                body.swim(way, link.end.y, walker)
            }
            _ => self.leap(link, walker, body, dt),
        })
    }

    fn leap(&mut self, link: &Link, walker: &Walker, body: &Body, dt: f32) -> Steering {
        let (how, left) = (&link.technique, link.end - body.position);
        if !body.grounded {
            if self.stage == Stage::Starting && (link.gait != Gait::Jump || body.velocity.y > 0.0) {
                self.stage = Stage::Launched;
            }
            let rise = body.velocity.y;
            let landing_speed = (rise * rise - 2.0 * walker.gravity * left.y)
                .max(0.0)
                .sqrt();
            let seconds = ((rise + landing_speed) / walker.gravity).clamp(0.0, DRIFT_SECONDS);
            let way = body.lean_toward(link.end, seconds, walker);
            return Steering::new(way, how.jumps).crouching(how.ends_low);
        }
        if self.stage > Stage::Starting || link.gait == Gait::Swim {
            return Steering::new(stop_at(link.end, walker, body), false).crouching(how.ends_low);
        }
        let way = left.xz().normalize_or_zero();
        let mut pace = flight_pace(walker, link.gait, link.end - link.start);
        if how.starts_low {
            pace = (pace * walker.run_speed / walker.crouch_speed.max(0.1)).min(1.0);
        }
        let is_time = if is_long_jump(link, walker) {
            let [run, speed] = &mut self.run;
            *speed = (*speed + walker.ground_acceleration * dt).min(pace * walker.run_speed);
            let is_time = *run + *speed * dt / 2.0 >= how.run_up;
            *run += *speed * dt;
            is_time
        } else {
            let velocity = body.velocity.xz();
            let range = walker.range(velocity.dot(way), walker.jump_time(left.y));
            let is_straight = way.perp_dot(velocity).abs() < walker.run_speed / 3.0;
            let along = (body.position - link.start).xz().dot(heading(link));
            along >= how.run_up || is_straight && SURE_RANGE * range >= left.xz().length()
        };
        Steering::new(way * pace, link.gait == Gait::Jump && is_time).crouching(how.starts_low)
    }

    /// The motor climbs while it heads toward a ladder, and goes down while it heads away.
    fn climb(&mut self, link: &Link, walker: &Walker, body: &Body) -> Steering {
        let (how, feet) = (&link.technique, body.position.y);
        let (top, heading) = (how.ladder, heading(link));
        let toward = body.way_along(link.start, heading, walker);
        let margin = walker.radius / 4.0;
        if link.end.y > link.start.y {
            if feet >= (link.end.y + margin).min(top.y - margin) {
                self.stage = Stage::Alighting;
            }
            return Steering::new(toward, how.jumps && body.grounded)
                .crouching(how.starts_low && !body.swimming);
        }
        let is_at_top = feet > link.start.y - walker.radius;
        if !is_at_top || (body.position - top).xz().dot(heading) > 0.0 {
            self.stage = Stage::Launched;
        }
        if feet < link.end.y + walker.radius {
            self.stage = Stage::Alighting;
        }
        let away = (link.end - top).xz().normalize_or_zero();
        let way = match self.stage {
            Stage::Starting => toward * STEPPING_OFF_PACE,
            _ if is_at_top => away * STEPPING_OFF_PACE,
            // It has missed the ladder, or come to its end.
            _ if body.velocity.y < -1.5 * walker.climb_speed => {
                body.lean_toward(link.end, DRIFT_SECONDS, walker)
            }
            _ => away,
        };
        Steering::new(way, false).crouching(how.starts_low)
    }
}

/// Whether a link is a jump that needs most of the walker's range, and so all of its run-up.
pub(super) fn is_long_jump(link: &Link, walker: &Walker) -> bool {
    let offset = link.end - link.start;
    let range = walker.run_speed * walker.jump_time(offset.y);
    link.gait == Gait::Jump && link.technique.is_exact && offset.xz().length() > LONG_JUMP * range
}

/// The way to come to a halt at a place. It is gentle, or a stale position would make it swing.
fn stop_at(place: Vec3, walker: &Walker, body: &Body) -> Vec2 {
    let miss = (place - body.position - body.velocity * SKID_SECONDS / 2.0).xz();
    (miss / (2.5 * walker.radius)).clamp_length_max(1.0)
}

/// The way in which one sets off from a link's start.
fn heading(link: &Link) -> Vec2 {
    let aim = match link.gait {
        Gait::Ladder => link.technique.ladder,
        _ => link.end,
    };
    (aim - link.start).xz().normalize_or_zero()
}

/// Whether the body is on the link's line, not past its start, and not moving off it.
/// For a long jump, it must stand at the start.
fn is_lined_up(link: &Link, walker: &Walker, body: &Body) -> bool {
    let (heading, off) = (heading(link), (body.position - link.start).xz());
    let (velocity, creep) = (body.velocity.xz(), walker.run_speed / 7.0);
    if is_long_jump(link, walker) {
        return body.grounded
            && off.length() < walker.radius / 3.0
            && velocity.length() < 0.6 * creep;
    }
    body.grounded
        && heading.perp_dot(off).abs() < walker.radius / 3.0
        && heading.dot(off) < walker.radius / 4.0
        && heading.perp_dot(velocity).abs() < creep
        && heading.dot(velocity) > -creep / 2.0
}
