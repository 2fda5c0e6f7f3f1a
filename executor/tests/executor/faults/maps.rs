//! Seeded arenas that are the same when turned half round, and the faults that are planted in them.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use super::level::Level;

/// The name of the start that a fault is about.
pub const ODD: &str = "Odd";
/// Cover stands within squares of this side, and leaves lanes between them.
const SQUARE: f32 = 8.0;

pub struct Case {
    pub name: String,
    pub game_type: &'static str,
    /// The kinds of finding that name its fault; none for a fair map.
    pub found_as: &'static [&'static str],
    /// Whether such a finding must be about the odd start.
    pub is_of_start: bool,
    pub level: Level,
}

type Fault = (
    &'static str,
    &'static str,
    &'static [&'static str],
    fn(&mut Arena),
);

const CHECK: &[&str] = &["map_error"];
const START: &[&str] = &["deadly_start", "exposed_start"];
const DEADLY: &[&str] = &["deadly_start"];
const WAY: &[&str] = &["uneven_approach"];
const OWNED: &[&str] = &["one_sided_pickup"];
const UNUSED: &[&str] = &["unused_pickup"];

const SLAYER: &str = "slayer";
const TEAMS: &str = "team_slayer";
const HILL: &str = "king_of_the_hill";
const FLAG: &str = "capture_the_flag";

const FAULTS: [Fault; 12] = [
    ("start_over_nothing", FLAG, CHECK, |it| {
        it.odd_start("", [it.width + 6.0, 0.0, 0.0]);
    }),
    ("start_in_a_wall", FLAG, CHECK, |it| {
        let at = [it.width - 2.0, 0.0, 0.0];
        it.level.block("Bunker", at, [4.0, 4.0, 5.0]);
        it.odd_start("Red_", at);
    }),
    ("cut_in_two", SLAYER, CHECK, |it| {
        let size = [2.0 * it.width, 5.0, 0.5];
        it.level.block("Partition", [0.0; 3], size);
    }),
    ("start_on_a_catwalk", SLAYER, START, |it| {
        it.level.block("Catwalk", [0.0, 4.3, 0.0], [1.5, 0.2, 16.0]);
        it.odd_start("", [0.0, 4.5, 0.0]);
    }),
    ("start_on_a_trapdoor", FLAG, DEADLY, |it| {
        let x = it.width - 1.5;
        it.teleporter([x, 0.0, 0.0], [2.0, 0.1, 2.0], [x + 15.0, 0.0, 0.0]);
        it.odd_start("", [x, 0.5, 0.0]);
    }),
    ("start_of_the_wrong_team", TEAMS, START, |it| {
        it.odd_start("Blue_", [0.0, 0.0, 1.5 - it.length]);
    }),
    ("one_side_in_the_open", TEAMS, START, |it| {
        (it.has_screens, it.is_bare) = ([true, false], true);
    }),
    ("hills_near_one_side", HILL, WAY, |it| {
        it.hills = -2.0 * SQUARE;
    }),
    ("flag_in_the_middle", FLAG, WAY, |it| {
        it.flags[1] = [0.0; 3];
    }),
    ("shortcut_for_one_side", FLAG, WAY, |it| {
        it.teleporter([0.0, 0.0, -16.0], [2.0, 2.0, 1.0], [0.0, 0.0, 16.0]);
    }),
    ("rocket_in_one_base", TEAMS, OWNED, |it| {
        let at = [0.0, 0.0, 1.5 - it.length];
        it.level.marker("pickup_rocket", at);
    }),
    ("pickup_out_of_reach", FLAG, UNUSED, |it| {
        it.level.block("Pillar", [0.0; 3], [1.5, 3.5, 1.5]);
        it.level.marker("pickup_marksman", [0.0, 3.5, 0.0]);
    }),
];

const FAIR: [(&str, u8); 4] = [(SLAYER, 3), (TEAMS, 3), (HILL, 1), (FLAG, 5)];

/// Twelve maps with one fault each, and twelve with none. No two have the same cover.
pub fn cases(seed: u64) -> Vec<Case> {
    let fair = FAIR.into_iter().flat_map(|(game_type, count)| {
        let nothing: fn(&mut Arena) = |_| ();
        (1..=count).map(move |it| {
            (
                format!("fair_{game_type}_{it}"),
                game_type,
                &[][..],
                nothing,
            )
        })
    });
    let faulty =
        FAULTS.map(|(name, game_type, kinds, plant)| (name.to_owned(), game_type, kinds, plant));
    let all = faulty.into_iter().chain(fair).zip(0..);
    all.map(|((name, game_type, found_as, plant), stream)| {
        let mut arena = Arena::new(Pcg32::seed_from_u64(seed * 100 + stream));
        plant(&mut arena);
        Case {
            name,
            game_type,
            found_as,
            is_of_start: arena.has_odd_start,
            level: arena.finish(game_type),
        }
    })
    .collect()
}

/// Red has the end at -Z.
struct Arena {
    random: Pcg32,
    level: Level,
    /// From the middle to the walls.
    width: f32,
    length: f32,
    /// Where the two hills are along Z.
    hills: f32,
    flags: [[f32; 3]; 2],
    /// Whether the starts of each half stand behind something.
    has_screens: [bool; 2],
    is_bare: bool,
    has_odd_start: bool,
}

impl Arena {
    fn new(mut random: Pcg32) -> Self {
        let [width, length] = [(); 2].map(|()| random.random_range(21.0..25.0));
        Self {
            random,
            level: Level::default(),
            width,
            length,
            hills: 0.0,
            flags: [-1.0, 1.0].map(|end| [0.0, 0.0, end * (length - 2.0)]),
            has_screens: [true; 2],
            is_bare: false,
            has_odd_start: false,
        }
    }

    fn odd_start(&mut self, team: &str, at: [f32; 3]) {
        self.level.marker(&format!("PlayerStart_{team}{ODD}"), at);
        self.has_odd_start = true;
    }

    fn teleporter(&mut self, at: [f32; 3], size: [f32; 3], exit: [f32; 3]) {
        self.level.marker("Exit", exit);
        let properties = json!({"script": "Teleporter", "target": "Exit"});
        self.level.block("Portal", at, size)["extras"] = properties;
    }

    fn finish(mut self, game_type: &str) -> Level {
        let (width, length) = (self.width, self.length);
        self.level
            .block("Floor", [0.0, -1.0, 0.0], [2.0 * width, 1.0, 2.0 * length]);
        let cover = if self.is_bare {
            Vec::new()
        } else {
            self.cover()
        };
        let lane = self.random.random_range(-6.0..6.0);
        for (half, (team, turn)) in [("Red", 1.0), ("Blue", -1.0)].into_iter().enumerate() {
            let at = |x: f32, z: f32| [x * turn, 0.0, z * turn];
            let level = &mut self.level;
            level.block("Wall", at(0.0, -length), [2.0 * width, 4.0, 0.5]);
            level.block("Wall", at(width, 0.0), [0.5, 4.0, 2.0 * length]);
            for &([x, z], size) in &cover {
                level.block("Cover", at(x, z), size);
            }
            level.marker("pickup_health", at(SQUARE, lane));
            level.marker("pickup_shotgun", at(lane, -SQUARE));

            let end = |share: f32| (share * width, 1.5 - length, 0.0, 1.8);
            let side = |share: f32| (width - 1.5, share * length, -1.8, 0.0);
            let (owner, starts) = match game_type {
                SLAYER => (String::new(), [end(-0.4), end(0.4), side(-0.4), side(0.4)]),
                _ => (format!("{team}_"), [-0.7, -0.25, 0.25, 0.7].map(end)),
            };
            for (number, (x, z, dx, dz)) in starts.into_iter().enumerate() {
                level.marker(
                    &format!("PlayerStart_{owner}{}", 4 * half + number + 1),
                    at(x, z),
                );
                let size = if dx == 0.0 {
                    [4.0, 3.0, 0.4]
                } else {
                    [0.4, 3.0, 4.0]
                };
                if self.has_screens[half] {
                    level.block("Screen", at(x + dx, z + dz), size);
                }
            }
            if game_type == FLAG {
                level.marker(&format!("Flag_{team}"), self.flags[half]);
                level.marker(&format!("Base_{team}"), self.flags[half]);
            }
            if game_type == HILL {
                level.marker(&format!("Hill_{half}"), [turn * SQUARE, 0.0, self.hills]);
            }
        }
        self.level
    }

    /// Of one half: where each piece stands, and its size.
    fn cover(&mut self) -> Vec<([f32; 2], [f32; 3])> {
        let squares = [-1.5, -0.5, 0.5, 1.5].map(|x| [[x, -1.5], [x, -0.5]]);
        let mut cover = Vec::new();
        for square in squares.into_iter().flatten() {
            let at = square.map(|it: f32| it * SQUARE + self.random.random_range(-0.5..0.5));
            let [long, short] = [3.0..5.0, 0.5..2.5].map(|it| self.random.random_range(it));
            let size = match self.random.random() {
                true => [long, 3.0, short],
                false => [short, 3.0, long],
            };
            cover.extend(self.random.random_bool(0.85).then_some((at, size)));
        }
        cover
    }
}
