//! How much of a map a match of bots uses.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fmt,
    sync::Arc,
};

use fyrox_muster::{map::Map, prelude::*};

use crate::shipped::{eliminations, open, plan};

/// The floor is measured in boxes of this size, in metres.
const CELL: Vec3 = Vec3::new(3.0, 2.0, 3.0);
/// A storey is a slice of this many metres...
const STOREY: f32 = 3.0;
/// ...that has this share of the floor.
const LEAST_STOREY: f32 = 0.08;
/// Floor counts as fought over within this many metres of where someone killed or was killed.
const FIGHT: f32 = 6.0;
/// A bot is stuck while it has stayed within a metre of one place, on one storey, for this many seconds.
const STUCK: usize = 3;
const SAMPLES_A_SECOND: usize = 5;

/// Shares, from 0 to 1, of the floor that can be reached and left again.
pub struct Coverage {
    pub visited: f32,
    pub fought_over: f32,
    /// The share of the bots' living time.
    pub stuck: f32,
    pub kills: usize,
    pub other_deaths: usize,
    pub storeys: Vec<Storey>,
}

/// One storey's shares of the whole map's floor, of the bots' time, and of the places of kills.
pub struct Storey {
    pub height: f32,
    pub floor: f32,
    pub time: f32,
    pub kills: f32,
}

fn cell(at: Vec3) -> [i32; 3] {
    // Floors lie at round heights, and must not straddle two boxes.
    ((at + Vec3::Y * 0.3) / CELL).floor().as_ivec3().to_array()
}

/// Points spread over the floor, each with the share of it that it stands for.
fn floor(map: &Map) -> Vec<(Vec3, f32)> {
    let mesh = map.navigation().unwrap();
    let starts = || map.starts().iter().map(|start| start.transform.position);
    let is_in_play = |at: Vec3| {
        starts().any(|start| mesh.can_reach(start, at))
            && starts().any(|start| mesh.can_reach(at, start))
    };
    let mut points = Vec::new();
    for [a, b, c, d] in mesh
        .polygons()
        .filter(|[a, _, c, _]| is_in_play(a.midpoint(*c)))
    {
        let [along, across] = [b, d].map(|corner| (corner - a).with_y(0.0).length());
        let [rows, columns] = [along, across].map(f32::ceil);
        for (row, column) in
            (0..rows as u8).flat_map(|row| (0..columns as u8).map(move |column| (row, column)))
        {
            let [u, v] =
                [(row, rows), (column, columns)].map(|(at, of)| (f32::from(at) + 0.5) / of);
            points.push((
                a.lerp(b, u).lerp(d.lerp(c, u), v),
                along * across / (rows * columns),
            ));
        }
    }
    let area: f32 = points.iter().map(|(_, area)| area).sum();
    points.iter().map(|&(at, part)| (at, part / area)).collect()
}

impl Coverage {
    /// Plays a match without a goal.
    pub fn of(map: &Arc<Map>, game_type: &str, bots: u16, seconds: usize, seed: u64) -> Self {
        Self::watching(map, game_type, bots, seconds, seed, |_| ())
    }

    /// The same, showing `watch` the world five times a second.
    pub fn watching(
        map: &Arc<Map>,
        game_type: &str,
        bots: u16,
        seconds: usize,
        seed: u64,
        mut watch: impl FnMut(&World),
    ) -> Self {
        let mut plan = plan(map, game_type, bots);
        plan.rules.rules.score_goal = 0;
        // It is the bots that must spread, with no help from where they spawn.
        plan.rules.rules.spawn_policy = "farthest".into();
        let mut harness = open(plan, seed);
        let mut trails = BTreeMap::<ActorId, VecDeque<Vec3>>::new();
        // Each bot's last footing: one that is in the air is counted where it took off.
        let mut footings = BTreeMap::new();
        let (mut places, mut fights, mut stuck, mut deaths) = (Vec::new(), Vec::new(), 0, 0);
        let mut kills = 0;
        for _ in 0..seconds * SAMPLES_A_SECOND {
            harness
                .advance_seconds(1.0 / SAMPLES_A_SECOND as f32)
                .unwrap();
            for death in &eliminations(&harness)[deaths..] {
                deaths += 1;
                if death.kind == EliminationKind::Kill {
                    kills += 1;
                    let both = death.killer.into_iter().chain([death.victim]);
                    fights.extend(both.filter_map(|player| footings.get(&player).copied()));
                }
            }
            let world = harness.world();
            watch(world);
            for (player, pawn) in world
                .players()
                .iter()
                .filter_map(|bot| Some((bot.index, bot.pawn?)))
            {
                let at = world.transform(pawn).unwrap().position;
                if world.state::<arena::Soldier>(pawn).unwrap().motor.grounded {
                    footings.insert(player, at);
                }
                places.extend(footings.get(&player));
                let trail = trails.entry(pawn).or_default();
                trail.push_front(at);
                trail.truncate(STUCK * SAMPLES_A_SECOND);
                let has_stayed = trail.iter().all(|was| {
                    (*was - at).with_y(0.0).length() < 1.0 && (was.y - at.y).abs() < STOREY
                });
                // Counts the whole spell once it is known to be one.
                if has_stayed && trail.len() == STUCK * SAMPLES_A_SECOND {
                    stuck += trail.len();
                    trail.clear();
                }
            }
        }
        assert!(
            harness.world().game_state().results().is_none(),
            "the match ended"
        );

        let floor = floor(map);
        let share = |counts: &dyn Fn(Vec3) -> bool| -> f32 {
            floor
                .iter()
                .filter(|(at, _)| counts(*at))
                .map(|(_, share)| share)
                .sum()
        };
        let visited: BTreeSet<_> = places.iter().copied().map(cell).collect();
        let is_near =
            |at: Vec3, fight: Vec3| at.distance(fight) < FIGHT && (at.y - fight.y).abs() < CELL.y;
        let level = |at: Vec3| ((at.y + 0.3) / STOREY).floor() as i32;
        let levels: BTreeSet<_> = floor.iter().map(|&(at, _)| level(at)).collect();
        let storey = |number: i32| {
            let part = |all: &[Vec3]| {
                all.iter().filter(|&&at| level(at) == number).count() as f32 / all.len() as f32
            };
            Storey {
                height: number as f32 * STOREY,
                floor: share(&|at| level(at) == number),
                time: part(&places),
                kills: part(&fights),
            }
        };
        Self {
            visited: share(&|at| visited.contains(&cell(at))),
            fought_over: share(&|at| fights.iter().any(|&fight| is_near(at, fight))),
            stuck: stuck as f32 / places.len() as f32,
            kills,
            other_deaths: deaths - kills,
            storeys: levels
                .into_iter()
                .map(storey)
                .filter(|storey| storey.floor >= LEAST_STOREY)
                .collect(),
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [visited, fought, stuck] =
            [self.visited, self.fought_over, self.stuck].map(|share| share * 100.0);
        write!(
            f,
            "{visited:.0}% visited, {fought:.0}% fought over, {stuck:.1}% stuck, "
        )?;
        write!(
            f,
            "{} kills, {} other deaths",
            self.kills, self.other_deaths
        )?;
        self.storeys.iter().try_for_each(|storey| {
            let [floor, time, kills] = [storey.floor, storey.time, storey.kills].map(|share| share * 100.0);
            write!(f, "\n  from {} m: {floor:.0}% of the floor, {time:.0}% of the time, {kills:.0}% of the kills", storey.height)
        })
    }
}
