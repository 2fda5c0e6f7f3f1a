//! What awaits a player at one start: the measures that the weights multiply.

use glam::{Vec3, Vec3Swizzles};

use super::{
    atlas::{EXPOSURES, Outlook},
    sight::{closeness, danger_of_sight, is_in_sight},
    situation::{Enemy, Situation, Spot},
};
use crate::Ray;

/// Something this many metres away on foot is a quarter as near as something at the start.
const SHORT_WALK: f32 = 15.0;
/// The walk to the nearest enemy, in metres, at which a start begins to be remote, and can be no more so.
const REMOTE: [f32; 2] = [20.0, 80.0];
/// An objective counts for this many metres beyond its edge, less and less.
const OBJECTIVE_MARGIN: f32 = 12.0;
/// The same for an opponent's item or destination: a start near it would be a free run at it.
const HOME_GROUND: f32 = 40.0;
/// What is left of a threat behind a wall: it may bounce, and the player will move.
const SHELTERED: f32 = 0.25;
/// The logarithm of the odds of a fight with nobody about, and what exposure adds. They are fitted to Arena's bots.
const FIGHT: [f32; 2] = [-1.85, 1.55];
/// Metres within which a point gives no bearing to speak of.
const UNDERFOOT: f32 = 1.5;

/// A start in a situation.
pub(super) struct Prospect<'a> {
    pub situation: &'a Situation<'a>,
    pub feet: Vec3,
    pub outlook: Option<&'a Outlook>,
    /// Whether there are few enough starts and enemies to cast a ray between each pair.
    pub casts_rays: bool,
}

/// How the enemies stand to a start at this moment.
#[derive(Default)]
pub(super) struct Enemies {
    pub seen: f32,
    pub watched: f32,
    pub near: f32,
    pub remote: f32,
    /// The sum of one over the straight distance to each.
    pub crowding: f32,
}

/// What running from a start is likely to lead to.
pub(super) struct Exposure {
    /// How many enemies are likely to have the player in sight at two moments, less for far ones.
    pub soon: f32,
    pub later: f32,
    /// The chance of a fight within about 3 s.
    pub fight: f32,
}

impl Prospect<'_> {
    pub fn enemies(&self) -> Enemies {
        let (mut sum, mut nearest) = (Enemies::default(), f32::INFINITY);
        for enemy in &self.situation.enemies {
            let walk = self.walk(enemy.spot);
            sum.crowding += 1.0 / self.feet.distance(enemy.spot.position).max(1.0);
            sum.near += enemy.attention * nearness(walk);
            nearest = nearest.min(walk);
            if self.is_seen_by(enemy) {
                let (way, metres) = (self.feet - enemy.spot.position).normalize_and_length();
                let danger = enemy.attention * danger_of_sight(metres);
                sum.seen += danger;
                // All of it within 60° of where they look, and none from 90°.
                sum.watched += danger * (2.0 * way.dot(enemy.eye.direction)).clamp(0.0, 1.0);
            }
        }
        if !self.situation.enemies.is_empty() {
            sum.remote = (nearest.clamp(REMOTE[0], REMOTE[1]) - REMOTE[0]) / 10.0;
        }
        sum
    }

    /// `None` off the navmesh.
    pub fn exposure(&self) -> Option<Exposure> {
        let outlook = self.outlook?;
        let [soon, later, first, last]: [f32; EXPOSURES.len()] = std::array::from_fn(|kind| {
            let expected = self.situation.expected[EXPOSURES[kind].0].iter();
            expected
                .map(|&(at, count)| count * outlook.exposure[kind][at])
                .sum()
        });
        let against = (-FIGHT[0] - FIGHT[1] * (first.sqrt() + last.sqrt())).exp();
        Some(Exposure {
            soon,
            later,
            fight: 1.0 / (1.0 + against),
        })
    }

    pub fn deaths(&self) -> f32 {
        let deaths = self.situation.deaths.iter();
        deaths
            .map(|&(spot, freshness)| freshness * nearness(self.walk(spot)))
            .sum()
    }

    /// A crowd of them is no better than one close by.
    pub fn teammates(&self) -> f32 {
        let teammates = self.situation.teammates.iter();
        let sum: f32 = teammates.map(|&spot| nearness(self.walk(spot))).sum();
        sum.min(1.0)
    }

    /// Each counts in full within its radius, and not at all from twice that.
    pub fn threats(&self) -> f32 {
        let chest = self.feet + self.situation.stature * 0.7;
        let each = self.situation.threats.iter().map(|threat| {
            let metres = chest.distance(threat.position);
            let reach = (2.0 - metres / threat.radius).clamp(0.0, 1.0);
            let ray = Ray::new(chest, threat.position - chest, metres).level_only();
            let is_sheltered = reach > 0.0 && self.situation.world.cast_ray(ray).is_some();
            reach * if is_sheltered { SHELTERED } else { 1.0 }
        });
        each.sum()
    }

    pub fn objective(&self) -> f32 {
        let each = self.situation.objectives.iter();
        let each = each.map(|&(spot, radius, is_theirs)| {
            let margin = if is_theirs {
                HOME_GROUND
            } else {
                OBJECTIVE_MARGIN
            };
            (1.0 - (self.walk(spot) - radius) / margin).clamp(0.0, 1.0)
        });
        each.fold(0.0, f32::max)
    }

    /// The yaw toward the nearest enemy in sight, or else to where the nearest on foot would appear.
    pub fn useful_yaw(&self) -> Option<f32> {
        let enemies = self.situation.enemies.iter();
        let distance = |enemy: &Enemy| enemy.spot.position.distance(self.feet);
        let in_sight = enemies.clone().filter(|enemy| self.is_seen_by(enemy));
        let target = match in_sight.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(enemy) => enemy.spot.position,
            None => {
                let spots = enemies.map(|enemy| enemy.spot);
                let nearest = spots.min_by(|&a, &b| self.walk(a).total_cmp(&self.walk(b)))?;
                let place = self.outlook?.appears_at[nearest.place?]?;
                self.situation.atlas?.places.points()[place as usize]
            }
        };
        let way = (target - self.feet).xz();
        (way.length() > UNDERFOOT).then(|| way.x.atan2(way.y))
    }

    /// Metres on foot, or straight where the navmesh cannot say.
    fn walk(&self, to: Spot) -> f32 {
        match self.outlook.zip(to.place) {
            Some((outlook, place)) => outlook.walk[place],
            None => self.feet.distance(to.position),
        }
    }

    fn is_seen_by(&self, enemy: &Enemy) -> bool {
        if self.casts_rays {
            let Situation { world, stature, .. } = *self.situation;
            let body = [1.0, 0.7].map(|share| self.feet + stature * share);
            return body
                .iter()
                .any(|&point| is_in_sight(world, enemy.eye.position, point));
        }
        let tabled = self.outlook.zip(enemy.spot.place);
        tabled.is_none_or(|(outlook, place)| outlook.sees[place])
    }
}

fn nearness(walk: f32) -> f32 {
    closeness(walk, SHORT_WALK)
}
