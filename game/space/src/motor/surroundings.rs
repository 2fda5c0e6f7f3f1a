//! Gathering what a moving character could meet, and keeping the level's share between moves.

use glam::Vec3A;

use super::planes::Incline;
use crate::bounds::Bounds;
use crate::facet::Facet;
use crate::placed::Placed;
use crate::solid::Solid;
use crate::{BodyKey, Capsule, CharacterMotor, Level, Medium, Space};

/// How far around a move the level is kept, in metres: about ten ticks of running.
const CACHE_MARGIN: f32 = 1.25;
/// How far around a sweep things are gathered for the sweeps that follow it, in metres.
pub(super) const MOVE_MARGIN: f32 = 0.1;

/// The level's triangles around a character, kept between its moves.
///
/// They are in the level's order and each move picks out exactly those that touch its own region,
/// so a move is the same whatever this held before.
#[derive(Default)]
pub(crate) struct Nearby {
    region: Bounds,
    facets: Vec<u32>,
}

impl Nearby {
    fn touching<'a>(
        &mut self,
        level: &'a Level,
        region: Bounds,
    ) -> impl Iterator<Item = &'a Facet> {
        if !self.region.contains(&region) {
            self.region = region.grown(CACHE_MARGIN);
            self.facets.clear();
            self.facets.extend(level.facets_in(self.region));
            self.facets.sort_unstable();
        }
        let facets = self.facets.iter().filter_map(|&index| level.facet(index));
        facets.filter(move |facet| facet.bounds.touches(&region))
    }
}

/// Another character.
pub(super) struct Neighbour {
    pub key: BodyKey,
    pub feet: Vec3A,
    pub capsule: Capsule,
}

/// One character in the course of one move.
pub(super) struct Mover<'a> {
    pub key: BodyKey,
    pub motor: &'a CharacterMotor,
    pub incline: Incline,
    /// The distance between the centres of the capsule's ends.
    pub spine: f32,
    pub neighbours: Vec<Neighbour>,
    space: &'a Space,
    nearby: &'a mut Nearby,
    /// The lists hold all that touches this.
    region: Bounds,
    level_facets: Vec<&'a Facet>,
    body_facets: Vec<(Facet, &'a Placed)>,
    volumes: Vec<Solid<'a>>,
}

impl<'a> Mover<'a> {
    pub fn new(
        space: &'a Space,
        key: BodyKey,
        motor: &'a CharacterMotor,
        crouching: bool,
        nearby: &'a mut Nearby,
    ) -> Self {
        Self {
            key,
            motor,
            incline: Incline::of_degrees(motor.steepest_slope),
            spine: motor.outline(crouching).spine(),
            neighbours: Vec::new(),
            space,
            nearby,
            region: Bounds::EMPTY,
            level_facets: Vec::with_capacity(64),
            body_facets: Vec::new(),
            volumes: Vec::new(),
        }
    }

    /// Gathers enough for an ordinary move of `distance` from `feet`.
    pub fn prepare(&mut self, feet: Vec3A, distance: f32) {
        // To its full height even if it crouches, since ladders and water are measured by that.
        let head = feet + Vec3A::Y * self.motor.height;
        let standing = self.bounds_at(feet).union(Bounds::between(head, head));
        let stepping_down = standing.shifted(Vec3A::NEG_Y * self.motor.step_height);
        self.cover(standing.union(stepping_down).grown(distance.min(1.0)));
    }

    /// Makes sure that the lists hold all that touches `needed`.
    pub fn cover(&mut self, needed: Bounds) {
        if self.region.contains(&needed) {
            return;
        }
        let region = needed
            .grown(MOVE_MARGIN)
            .union(if self.region.touches(&needed) {
                self.region
            } else {
                needed
            });
        self.region = region;
        self.level_facets.clear();
        self.level_facets
            .extend(self.nearby.touching(&self.space.level, region));
        self.body_facets.clear();
        self.neighbours.clear();
        self.volumes.clear();
        self.volumes.extend(self.space.level.volumes_in(region));
        for placed in self
            .space
            .bodies_in(region)
            .filter(|placed| placed.key != self.key)
        {
            if let Some(capsule) = placed.capsule() {
                if !(placed.is_solid() && self.space.placed(self.key).is_none_or(Placed::is_solid))
                {
                    continue;
                }
                let feet = placed.pose.translation.into();
                self.neighbours.push(Neighbour {
                    key: placed.key,
                    feet,
                    capsule,
                });
            } else if placed.is_scenery() {
                let volumes = placed.sensors().filter(|it| it.collider.medium.is_some());
                self.volumes.extend(volumes);
                for solid in placed.obstacles() {
                    solid.facets_in(region, |facet| self.body_facets.push((facet, placed)));
                }
            }
        }
    }

    /// The gathered triangles that touch `region`, each with its body unless it is the level's.
    pub fn facets_in(&self, region: Bounds) -> impl Iterator<Item = (&Facet, Option<&'a Placed>)> {
        let level = self.level_facets.iter().map(|&facet| (facet, None));
        let bodies = self
            .body_facets
            .iter()
            .map(|(facet, placed)| (facet, Some(*placed)));
        level
            .chain(bodies)
            .filter(move |(facet, _)| facet.bounds.touches(&region))
    }

    /// The gathered volumes of a medium. They reach [`MOVE_MARGIN`] beyond the capsule, at least.
    pub fn volumes(&self, medium: Medium) -> impl Iterator<Item = &Solid<'a>> {
        let all = self.volumes.iter();
        all.filter(move |volume| volume.collider.medium == Some(medium))
    }

    pub fn is_near_moving_scenery(&self) -> bool {
        let still = |placed: &Placed| {
            placed.velocity == glam::Vec3::ZERO && placed.spin == glam::Vec3::ZERO
        };
        !self.body_facets.iter().all(|(_, placed)| still(placed))
    }

    /// The centre of the capsule's lower end.
    pub fn base(&self, feet: Vec3A) -> Vec3A {
        feet + Vec3A::Y * self.motor.radius
    }

    pub fn bounds_at(&self, feet: Vec3A) -> Bounds {
        let base = self.base(feet);
        Bounds::between(base, base + Vec3A::Y * self.spine).grown(self.motor.radius)
    }
}
