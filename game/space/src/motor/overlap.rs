//! Getting a character out of the scenery and out of other characters.

use glam::Vec3A;

use super::surroundings::Mover;
use super::sweep::Blockers;
use super::{SKIN, SLOP};
use crate::BodyKey;
use crate::facet::Separation;

const MAX_PUSHES: usize = 4;
/// How fast overlapping characters are eased apart, in metres a second.
const EASING_SPEED: f32 = 3.0;

impl Mover<'_> {
    /// Pushes the capsule out of what it is in. Each push is swept, so that a closing door
    /// cannot force it through a wall.
    pub fn leave_scenery(&mut self, mut feet: Vec3A) -> Vec3A {
        for _ in 0..MAX_PUSHES {
            let Some(Separation {
                distance, normal, ..
            }) = self.deepest_overlap(feet)
            else {
                break;
            };
            let depth = self.motor.radius - distance;
            // Straight up from a slope, or a rising ramp would shed its rider.
            let push = if self.incline.is_walkable(normal) {
                Vec3A::Y / normal.y
            } else {
                normal
            };
            feet = self.slide(feet, push * depth, Blockers::Scenery).0;
        }
        feet
    }

    /// Eases the capsule sideways, away from the characters that it overlaps.
    pub fn leave_crowd(&mut self, feet: Vec3A, dt: f32) -> Vec3A {
        self.cover(self.bounds_at(feet));
        let mut push = Vec3A::ZERO;
        for neighbour in &self.neighbours {
            let depth =
                self.motor.radius - neighbour.separation(self.base(feet), self.spine).distance;
            if depth > SKIN + SLOP {
                let away = (feet - neighbour.feet).with_y(0.0).try_normalize();
                push += away.unwrap_or_else(|| parting(self.key, neighbour.key)) * depth;
            }
        }
        self.slide(
            feet,
            push.clamp_length_max(EASING_SPEED * dt),
            Blockers::Scenery,
        )
        .0
    }

    pub fn deepest_overlap(&mut self, feet: Vec3A) -> Option<Separation> {
        let (region, base) = (self.bounds_at(feet).grown(-SLOP), self.base(feet));
        self.cover(region);
        let limit = self.motor.radius - SLOP;
        self.facets_in(region)
            .filter_map(|(facet, _)| {
                let found = facet.separation(base, self.spine);
                (found.distance < limit && !facet.is_passed_from(found.normal)).then_some(found)
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// The way that a character leaves another on the very same spot: opposite for the two, and
/// different for each pair, so that a heap spreads out.
fn parting(own: BodyKey, other: BodyKey) -> Vec3A {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let (x, z) = ((own.0.wrapping_add(other.0) % 1024) as f32 * GOLDEN_ANGLE).sin_cos();
    Vec3A::new(x, 0.0, z) * if own < other { 1.0 } else { -1.0 }
}
