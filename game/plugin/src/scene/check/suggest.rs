//! Proposing places for starts: walkable, spread out, and hidden from each other.

use glam::{Vec3, Vec3Swizzles};
use muster_space::{Fit, RayFilter, Transform};
use muster_world::{NavMesh, spread_points};

use super::{Survey, places::bearing};

/// How many places on the navmesh are tried.
const SAMPLES: usize = 1500;
/// How many of them stand for the whole map, to tell how much of it a place sees.
const PROBES: usize = 48;
/// A place that one other start sees is as good as a hidden one at this share of its distance.
const SEEN: f32 = 0.25;
/// Each round takes every proposal back in turn, and puts it where it is best among the others.
const ROUNDS: usize = 2;
/// A pawn should see this far ahead when it spawns, in metres.
const CLEAR_VIEW: f32 = 8.0;

struct Candidate {
    feet: Vec3,
    /// From 0 to 1: more for room to move, and less for being seen from much of the map.
    worth: f32,
    /// How many starts and proposals see it.
    seen_by: i32,
    /// To the nearest start that the map already has.
    distance: f32,
}

impl Survey {
    /// The most starts that are proposed at once.
    pub const MAX_SUGGESTIONS: usize = 64;

    /// Up to `count` places for further starts, each with a way to and from the main group; fewer
    /// where there is no room, and none without a [navmesh](Self::navigation). Another `seed` gives
    /// other places. It can take a second.
    pub fn suggest_starts(&self, count: usize, seed: u32) -> Vec<Transform> {
        let Some(mesh) = self.navigation() else {
            return Vec::new();
        };
        let everywhere = spread_points(mesh, SAMPLES, seed, |_| true);
        let Some(home) = self
            .home(mesh)
            .or_else(|| self.likeliest_home(mesh, &everywhere))
        else {
            return Vec::new();
        };
        let is_home = |place| mesh.can_reach(place, home) && mesh.can_reach(home, place);
        let places = spread_points(mesh, SAMPLES, seed, is_home).into_iter();
        let places: Vec<_> = places.filter_map(|place| self.free_place(place)).collect();
        let stride = places.len().div_ceil(PROBES).max(1);
        let probes: Vec<_> = places.iter().copied().step_by(stride).collect();

        let candidates = places.iter().filter_map(|&it| self.candidate(it, &probes));
        let mut candidates: Vec<_> = candidates.collect();
        let mut chosen = Vec::new();
        while chosen.len() < count.min(Self::MAX_SUGGESTIONS)
            && let Some(best) = self.best(&candidates, &chosen)
        {
            self.count_sight(&mut candidates, best, 1);
            chosen.push(best);
        }
        for _ in 0..ROUNDS * chosen.len() {
            let last = chosen.remove(0);
            self.count_sight(&mut candidates, last, -1);
            let best = self.best(&candidates, &chosen).unwrap_or(last);
            self.count_sight(&mut candidates, best, 1);
            chosen.push(best);
        }
        let facing = |feet| Transform::at(feet).facing(self.best_view(feet, &probes));
        chosen.into_iter().map(facing).collect()
    }

    /// For a map with no start to go by: the largest region with walls around it. A level's roof is
    /// often larger than its rooms.
    fn likeliest_home(&self, mesh: &NavMesh, samples: &[Vec3]) -> Option<Vec3> {
        let mut regions: Vec<(Vec3, f32)> = Vec::new();
        for &place in samples {
            let is_wall = |&step: &u8| self.view_depth(place, bearing(step, 8), 100.0) < 100.0;
            let weight = 0.02 + ((0..8).filter(is_wall).count() as f32 / 8.0).powi(4);
            let is_mutual = |other| mesh.can_reach(place, other) && mesh.can_reach(other, place);
            match regions.iter_mut().find(|(other, _)| is_mutual(*other)) {
                Some((_, total)) => *total += weight,
                None => regions.push((place, weight)),
            }
        }
        let best = regions.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(place, _)| place)
    }

    /// The floor at a point of the navmesh, unless a pawn would spawn on a jump pad or the like.
    fn free_place(&self, point: Vec3) -> Option<Vec3> {
        let height = self.pawn.size.height;
        let feet = self.stand_under(point + Vec3::Y * height / 2.0, height)?;
        let is_on_level = self.floor_under(feet).is_some_and(|floor| !floor.is_actor);
        let is_sensed = self.pawn.fit(&self.sensors, Transform::at(feet)) != Fit::Empty;
        (is_on_level && !is_sensed).then_some(feet)
    }

    fn candidate(&self, feet: Vec3, probes: &[Vec3]) -> Option<Candidate> {
        let size = self.pawn.size;
        let waist = feet + Vec3::Y * size.height / 2.0;
        let is_roomy = |&step: &u8| {
            let beside = waist + bearing(step, 8) * size.radius * 2.0;
            let floor = self.cast_ray(beside, Vec3::NEG_Y, size.height);
            floor.is_some()
                && self
                    .space
                    .is_clear(waist, beside, muster_space::CollisionLayer::Players)
        };
        let room = (0..8).filter(is_roomy).count() as f32 / 8.0;
        let watchers = probes.iter().filter(|&&probe| self.can_see(feet, probe));
        let exposure = watchers.count() as f32 / probes.len() as f32;

        let mut candidate = Candidate {
            feet,
            worth: room.powi(3).max(0.01) * (1.0 - 0.5 * exposure),
            seen_by: 0,
            distance: f32::INFINITY,
        };
        for start in self.enabled_starts().map(|(_, it)| it.transform.position) {
            if self.overlap(feet, start) {
                return None;
            }
            candidate.seen_by += i32::from(self.can_see(feet, start));
            candidate.distance = candidate.distance.min(feet.distance(start));
        }
        Some(candidate)
    }

    fn count_sight(&self, candidates: &mut [Candidate], from: Vec3, change: i32) {
        for candidate in candidates {
            candidate.seen_by += change * i32::from(self.can_see(from, candidate.feet));
        }
    }

    fn best(&self, candidates: &[Candidate], chosen: &[Vec3]) -> Option<Vec3> {
        let score = |candidate: &Candidate| {
            let distances = chosen.iter().map(|other| other.distance(candidate.feet));
            let distance = distances.fold(candidate.distance.min(1e4), f32::min);
            // Only the first watcher costs much: in the open, where all see all, distance decides.
            let cover = match candidate.seen_by {
                0 => 1.0,
                many => SEEN / (many as f32).sqrt(),
            };
            let is_apart = distance > 2.0 * self.pawn.size.radius
                && !chosen.iter().any(|&it| self.overlap(it, candidate.feet));
            is_apart.then_some((candidate.feet, distance * cover * candidate.worth))
        };
        let scored = candidates.iter().filter_map(score);
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The yaw that faces no wall, and the most of the map.
    fn best_view(&self, feet: Vec3, probes: &[Vec3]) -> f32 {
        let seen = probes.iter().filter(|&&probe| self.can_see(feet, probe));
        let ways: Vec<_> = seen
            .map(|&it| (it - feet).xz().normalize_or_zero())
            .collect();
        let score = |way: Vec3| {
            let ahead = ways.iter().map(|it| it.dot(way.xz()).max(0.0).powi(2));
            let share = ahead.sum::<f32>() / ways.len().max(1) as f32;
            2.0 * self.view_depth(feet, way, CLEAR_VIEW) / CLEAR_VIEW + share
        };
        let scored = (0..16)
            .map(|step| bearing(step, 16))
            .map(|it| (it, score(it)));
        let best = scored.max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(0.0, |(way, _)| way.x.atan2(way.z))
    }

    fn view_depth(&self, feet: Vec3, way: Vec3, most: f32) -> f32 {
        let eye = feet + Vec3::Y * self.eye_height();
        let hit = self.space.cast_ray(
            eye,
            way,
            most,
            RayFilter::NoCharacters.on(muster_space::CollisionLayer::Sight),
        );
        hit.map_or(most, |hit| hit.distance)
    }
}
