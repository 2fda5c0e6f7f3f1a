//! Following one leg along the mesh: where to steer, and when the leg is done or has been left.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Steering;
use super::course::Leg;
use crate::terrain::Terrain;
use crate::{Gait, NavMesh, Walker};

/// How far ahead a flying body's drift is foreseen, in seconds. Steering in the air is weak.
pub(super) const DRIFT_SECONDS: f32 = 0.25;
/// How long before a corner to begin turning, in seconds. Momentum carries the body round it.
const TURN_SECONDS: f32 = 0.04;
/// How long before a low ceiling to crouch, in seconds.
const DUCK_SECONDS: f32 = 0.12;

/// What is known of the body that is being steered.
pub(crate) struct Body {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Whether it stands or swims, and so can go where it likes.
    pub grounded: bool,
    pub swimming: bool,
}

impl Body {
    /// The mesh tells whether it swims, so that no game has to.
    pub fn new(mesh: &NavMesh, position: Vec3, velocity: Vec3, grounded: bool) -> Self {
        let spot = mesh.has_water.then(|| mesh.locate(position)).flatten();
        let swimming = spot.is_some_and(|spot| {
            let terrain = mesh.tiles[spot.tile].terrain;
            let is_at_surface = position.y - spot.point.y < mesh.walker.height / 4.0;
            terrain.has(Terrain::SUBMERGED) || terrain.has(Terrain::AFLOAT) && is_at_surface
        });
        Self {
            position,
            velocity,
            grounded: grounded || swimming,
            swimming,
        }
    }

    /// The way to lean so as to be over `aim`, allowing for `seconds` of drift.
    pub(super) fn lean_toward(&self, aim: Vec3, seconds: f32, walker: &Walker) -> Vec2 {
        let miss = (aim - self.position - self.velocity * seconds).xz();
        (miss / (1.5 * walker.radius)).clamp_length_max(1.0)
    }

    /// The way that leads onto the line from `start` along `heading`, and on along it.
    pub(super) fn way_along(&self, start: Vec3, heading: Vec2, walker: &Walker) -> Vec2 {
        let aside = heading.perp_dot((self.position - start).xz());
        (heading * 2.0 * walker.radius - heading.perp() * aside).normalize_or_zero()
    }

    /// Swims along `way`, and up or down to have its feet at `height`.
    pub(super) fn swim(&self, way: Vec2, height: f32, walker: &Walker) -> Steering {
        let above = self.position.y + self.velocity.y * DUCK_SECONDS - height;
        Steering::new(way, above < -walker.radius / 4.0).crouching(above > walker.radius / 4.0)
    }
}

impl Leg {
    pub fn steer(&self, mesh: &NavMesh, body: &Body) -> Steering {
        let walker = &mesh.walker;
        let left = self.left(body.position);
        let along = (body.position - self.start).xz().dot(self.heading());
        let warning = walker.radius + body.velocity.xz().length() * DUCK_SECONDS;
        let crouch = self.low.ahead(along) < warning;
        if !body.grounded {
            let way = body.lean_toward(self.end.point, DRIFT_SECONDS, walker);
            return Steering::new(way, false).crouching(crouch);
        }
        let narrow_pace = self.narrow_pace_at(along, walker.run_speed);
        let way = if narrow_pace < 1.0 && self.length() - along > 2.0 * walker.radius {
            body.way_along(self.start, self.heading(), walker)
        } else {
            left.normalize_or_zero()
        };
        let pace = self
            .pace_at(left.length(), walker.run_speed)
            .min(narrow_pace);
        // A pace is a share of a run, and the motor takes it for a share of the present top speed.
        let at = |speed: f32| way * (pace * walker.run_speed / speed.max(0.1)).min(1.0);
        if body.swimming {
            let ahead = body.position.xz() + way * 2.0 * walker.radius;
            let here = mesh.locate(body.position).unwrap_or(self.end);
            let floor = mesh.walk(here, ahead).unwrap_or(here).point.y;
            return body.swim(at(walker.swim_speed), floor.max(here.point.y), walker);
        }
        let speed = if crouch {
            walker.crouch_speed
        } else {
            walker.run_speed
        };
        Steering::new(at(speed), false).crouching(crouch)
    }

    pub fn is_done(&self, mesh: &NavMesh, body: &Body, next: Option<&Leg>) -> bool {
        let Walker {
            radius,
            height,
            step_height,
            ..
        } = mesh.walker;
        let above = body.position.y - self.end.point.y;
        // A round foot on a slope or on the edge of a step is a little off the floor's height.
        let has_landed = body.grounded && above.abs() <= step_height + radius / 2.0;
        let left = self.left(body.position + body.velocity * TURN_SECONDS);
        let has_passed = left.dot(self.heading()) <= 0.0;
        let is_near = left.length() < radius * if has_passed { 2.0 } else { 0.75 };
        let flies_over = !body.grounded && next.is_some() && (0.0..height).contains(&above);
        // Going back for a corner that was passed wide would only swing the body about.
        let can_go_on =
            |next: &Leg| has_passed && next.gait == Gait::Walk && next.is_in_line(mesh, body);
        (has_landed || flies_over) && (is_near || next.is_some_and(can_go_on))
    }

    fn is_in_line(&self, mesh: &NavMesh, body: &Body) -> bool {
        mesh.underfoot(body.position)
            .is_some_and(|spot| mesh.in_line(spot, self.end))
    }

    /// Whether the end can no longer be reached by walking straight at it.
    pub fn has_strayed(&self, mesh: &NavMesh, position: Vec3) -> bool {
        let Walker {
            radius,
            step_height,
            ..
        } = mesh.walker;
        // A line from just beside the leg may graze a corner, which the body slides past.
        let is_beside = self.heading().perp_dot(self.left(position)).abs() < radius
            && (position - self.start).xz().dot(self.heading()) > -radius
            && [self.start, self.end.point]
                .iter()
                .all(|end| (end.y - position.y).abs() <= step_height);
        !is_beside
            && mesh
                .locate(position)
                .is_none_or(|spot| !mesh.in_line(spot, self.end))
    }
}
