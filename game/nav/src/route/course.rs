//! A path made fit for a body with momentum: wide of corners, and slow where there is no room.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::crossing::is_long_jump;
use crate::funnel::Stop;
use crate::search::Shunned;
use crate::terrain::Terrain;
use crate::tile::Spot;
use crate::{Gait, NavMesh, Walker};

/// How far a body may overshoot a turn, in seconds of running. It covers a stale position too.
const OVERSHOOT_SECONDS: f32 = 0.15;
/// How far ahead of a slow place to begin slowing, in seconds of running.
const BRAKING_SECONDS: f32 = 0.45;
/// The slowest that a body is ever steered, as a share of full speed.
const LEAST_PACE: f32 = 0.3;

/// The share of full speed at which to turn toward a pad or a teleporter.
const ENTERING_PACE: f32 = 0.6;

/// The share of full speed along a narrow way.
const NARROW_PACE: f32 = 0.4;

/// A part of a leg, in metres from its start. It may reach on into the legs after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch([f32; 2]);

impl Stretch {
    const NONE: Self = Self([f32::INFINITY, f32::NEG_INFINITY]);

    /// How far there is to go to it from `along`: nothing within it, and no end once it is behind.
    pub fn ahead(self, along: f32) -> f32 {
        let [from, to] = self.0;
        if along > to {
            f32::INFINITY
        } else {
            (from - along).max(0.0)
        }
    }

    fn with(self, [from, to]: [f32; 2]) -> Self {
        Self([self.0[0].min(from), self.0[1].max(to)])
    }
}

/// One straight part of a course.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub start: Vec3,
    pub end: Spot,
    pub gait: Gait,
    pub link: Option<usize>,
    /// The share of full speed to have at the end.
    pub pace: f32,
    /// The length of all later legs.
    pub beyond: f32,
    /// Where it takes crouching.
    pub low: Stretch,
    /// Where there is no room to either side.
    pub narrow: Stretch,
}

impl Leg {
    pub fn heading(&self) -> Vec2 {
        (self.end.point - self.start).xz().normalize_or_zero()
    }

    /// Its length, seen from above.
    pub fn length(&self) -> f32 {
        self.left(self.start).length()
    }

    /// The way from `position` to the end, seen from above.
    pub fn left(&self, position: Vec3) -> Vec2 {
        (self.end.point - position).xz()
    }

    /// The share of full speed to have at `distance` from the end.
    pub fn pace_at(&self, distance: f32, run_speed: f32) -> f32 {
        (self.pace + distance / (BRAKING_SECONDS * run_speed)).min(1.0)
    }

    /// The same for the way to where it is narrow.
    pub fn narrow_pace_at(&self, along: f32, run_speed: f32) -> f32 {
        (NARROW_PACE + self.narrow.ahead(along) / (BRAKING_SECONDS * run_speed)).min(1.0)
    }

    /// Finds its low and narrow stretches. Where it has none, those of the next leg count.
    fn survey(&mut self, mesh: &NavMesh, from: Spot, next: Option<&Self>) {
        let length = self.length();
        if let Some(link) = self.link {
            if mesh.links[link].technique.starts_low {
                self.low = Stretch([0.0, length]);
            }
            return;
        }
        mesh.trace(from, self.end.point.xz(), |terrain, shares| {
            let part = shares.map(|share| share * length);
            if terrain.has(Terrain::LOW) {
                self.low = self.low.with(part);
            }
            if terrain.has(Terrain::NARROW) {
                self.narrow = self.narrow.with(part);
            }
        });
        let Some(next) = next else { return };
        for (own, next) in [(&mut self.low, next.low), (&mut self.narrow, next.narrow)] {
            let [from, to] = own.0;
            if from > to || length - to + next.0[0] < 2.0 * mesh.walker.radius {
                *own = own.with(next.0.map(|metres| length + metres));
            }
        }
    }
}

/// The legs from one spot to the other, the last one first.
pub(super) fn plan(mesh: &NavMesh, from: Spot, to: Spot, shunned: Shunned<'_>) -> Option<Vec<Leg>> {
    let mut stops = mesh.stops(from, to, shunned)?;
    for index in 2..stops.len() {
        if let Some(wider) = widen(mesh, [stops[index - 2], stops[index - 1], stops[index]]) {
            stops[index - 1].spot = wider;
        }
    }
    let mut legs: Vec<Leg> = Vec::with_capacity(stops.len());
    for pair in stops.windows(2).rev() {
        let next = legs.last();
        let mut leg = Leg {
            start: pair[0].spot.point,
            end: pair[1].spot,
            gait: pair[1]
                .link
                .map_or(Gait::Walk, |link| mesh.links[link].gait),
            link: pair[1].link,
            pace: 1.0,
            beyond: next.map_or(0.0, |next| next.beyond + next.length()),
            low: Stretch::NONE,
            narrow: Stretch::NONE,
        };
        leg.survey(mesh, pair[0].spot, next);
        leg.pace = pace(mesh, &leg, &legs).clamp(LEAST_PACE, 1.0);
        legs.push(leg);
    }
    Some(legs)
}

/// A turning point further out from the corner than the middle stop, if there is room for one.
fn widen(mesh: &NavMesh, [before, corner, after]: [Stop; 3]) -> Option<Spot> {
    if corner.link.or(after.link).is_some() {
        return None;
    }
    let here = corner.spot.point.xz();
    let from = |stop: Stop| (here - stop.spot.point.xz()).normalize_or_zero();
    let outward = (from(before) + from(after)).try_normalize()?;
    [1.0, 0.5, 0.25].into_iter().find_map(|radii| {
        let offset = outward * radii * mesh.walker.radius;
        mesh.walk(corner.spot, here + 2.0 * offset)?;
        let wider = mesh.walk(corner.spot, here + offset)?;
        let is_alike = mesh.tiles[wider.tile]
            .terrain
            .is_within(mesh.tiles[corner.spot.tile].terrain);
        let is_no_harder = |from: Spot, to: Spot, [a, b]: [Spot; 2]| {
            let terrains = mesh.terrain_between(from, to);
            terrains.is_some_and(|new| {
                new == Terrain::OPEN
                    || mesh
                        .terrain_between(a, b)
                        .is_some_and(|old| new.is_within(old))
            })
        };
        (is_alike
            && is_no_harder(before.spot, wider, [before.spot, corner.spot])
            && is_no_harder(wider, after.spot, [corner.spot, after.spot]))
        .then_some(wider)
    })
}

/// The share of full speed to have at the end of `leg`. `later` has the next leg last.
fn pace(mesh: &NavMesh, leg: &Leg, later: &[Leg]) -> f32 {
    let walker = &mesh.walker;
    if let Some(passage) = leg.link.and_then(|link| mesh.passage_of(link)) {
        // A passage was tried from a standstill, and at a lift one may have to stop.
        let needs_care = passage.jumps || leg.gait == Gait::Lift;
        return if needs_care {
            LEAST_PACE
        } else {
            ENTERING_PACE
        };
    }
    match later.last() {
        _ if leg.gait != Gait::Walk => flight_pace(walker, leg.gait, leg.end.point - leg.start),
        Some(next) if must_line_up(mesh, leg, next) => LEAST_PACE,
        Some(next) if next.gait != Gait::Walk => next.pace,
        Some(next) => {
            turning_pace(mesh, leg, later).min(next.pace_at(next.length(), walker.run_speed))
        }
        None => turning_pace(mesh, leg, later),
    }
}

/// Whether the next leg is an exact link that cannot be taken on the run.
fn must_line_up(mesh: &NavMesh, leg: &Leg, next: &Leg) -> bool {
    let Some(link) = next.link.map(|link| &mesh.links[link]) else {
        return false;
    };
    let is_on_the_way = next.pace >= 0.7 && leg.heading().dot(next.heading()) >= 0.97;
    is_long_jump(link, &mesh.walker) || link.technique.is_exact && !is_on_the_way
}

/// The pace at which a jump or a drop comes down at `offset` from its start.
pub(super) fn flight_pace(walker: &Walker, gait: Gait, offset: Vec3) -> f32 {
    let seconds = match gait {
        Gait::Jump => walker.jump_time(offset.y),
        Gait::Drop => walker.fall_time(-offset.y),
        _ => return ENTERING_PACE,
    };
    (offset.xz().length() / (seconds * walker.run_speed).max(1e-3)).clamp(LEAST_PACE, 1.0)
}

/// The fastest pace at which a body that swings wide at the end of `leg` stays on the mesh.
fn turning_pace(mesh: &NavMesh, leg: &Leg, later: &[Leg]) -> f32 {
    let overshoot = OVERSHOOT_SECONDS * mesh.walker.run_speed;
    // Several slight turns in a row are one sharp turn to a running body.
    let onward = later
        .iter()
        .rev()
        .find(|other| leg.beyond - other.beyond > overshoot);
    let onward = onward.map_or(Vec2::ZERO, Leg::heading);
    let swerve = (leg.heading() - onward).clamp_length_max(1.2) * overshoot;
    let has_room = |pace: &f32| {
        mesh.walk(leg.end, leg.end.point.xz() + swerve * *pace)
            .is_some()
    };
    let without_room = 0.4 + 0.6 * leg.heading().dot(onward).max(0.0).powi(2);
    [1.0, 0.7]
        .into_iter()
        .find(has_room)
        .unwrap_or(0.0)
        .max(without_room)
}
