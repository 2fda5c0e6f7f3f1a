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

const START: &[&str] = &["deadly_start", "exposed_start"];
const SIDE: &[&str] = &["favoured_side"];
const WAY: &[&str] = &["uneven_approach"];

const FAULTS: [Fault; 12] = [
    ("start_over_nothing", "slayer", &["map_error"], |it| {
        it.odd_start("", [it.width + 6.0, 0.0, 0.0]);
    }),
    ("start_in_a_wall", "team_slayer", &["map_error"], |it| {
        it.level
            .block("Bunker", [it.width - 2.0, 0.0, 0.0], [4.0, 4.0, 5.0]);
        it.odd_start("Red_", [it.width - 2.0, 0.0, 0.0]);
    }),
    ("cut_in_two", "slayer", &["map_error"], |it| {
        it.level
            .block("Partition", [0.0; 3], [2.0 * it.width, 5.0, 0.5]);
    }),
    ("start_on_a_catwalk", "slayer", START, |it| {
        it.level
            .block("Catwalk", [0.0, 4.3, 0.0], [1.5, 0.2, 2.0 * SQUARE]);
        it.odd_start("", [0.0, 4.5, 0.0]);
    }),
    (
        "start_on_a_pad_to_nowhere",
        "team_slayer",
        &["deadly_start"],
        |it| {
            let at = [it.width - 1.5, 0.0, 0.0];
            it.level.marker("Landing", [it.width + 4.0, 6.0, 0.0]);
            let pad = it.level.block("Pad", at, [2.0, 0.5, 2.0]);
            pad["extras"] = json!({"script": "Jump Pad", "target": "Landing"});
            it.odd_start("", at);
        },
    ),
    ("start_of_the_wrong_team", "team_slayer", START, |it| {
        it.odd_start("Blue_", [0.0, 0.0, 1.5 - it.length]);
    }),
    ("one_side_has_the_wall", "team_slayer", SIDE, |it| {
        // Red has a firing slit across its end of the map, with a way round it on either side.
        let (z, span) = (5.0 - it.length, 2.0 * it.width - 6.0);
        it.level.block("Parapet", [0.0, 0.0, z], [span, 1.4, 0.3]);
        it.level.block("Lintel", [0.0, 1.9, z], [span, 2.0, 0.3]);
        it.has_screens = [true, false];
        it.is_bare = true;
    }),
    ("hill_near_one_side", "king_of_the_hill", WAY, |it| {
        it.hill = [0.0, 0.0, -SQUARE];
    }),
    ("flag_near_the_middle", "capture_the_flag", WAY, |it| {
        it.flags[1] = [0.0; 3];
    }),
    (
        "rocket_in_one_base",
        "team_slayer",
        &["one_sided_pickup"],
        |it| {
            it.level
                .marker("pickup_rocket", [0.0, 0.0, 1.5 - it.length]);
        },
    ),
    (
        "pickup_out_of_reach",
        "team_slayer",
        &["unused_pickup"],
        |it| {
            it.level.block("Pillar", [0.0; 3], [1.5, 3.5, 1.5]);
            it.level.marker("pickup_marksman", [0.0, 3.5, 0.0]);
        },
    ),
    ("nest_over_the_field", "slayer", &["dominant_place"], |it| {
        // A slit all round, and one way down: a hole at the end of a winding passage.
        it.level.block("Nest", [0.6, 3.8, 0.0], [4.8, 0.2, 6.0]);
        it.level.block("Nest", [-2.4, 3.8, 0.6], [1.2, 0.2, 4.8]);
        for (y, height) in [(4.0, 1.35), (5.8, 1.5)] {
            for side in [-3.0, 3.0] {
                it.level.block("Nest", [side, y, 0.0], [0.2, height, 6.0]);
                it.level.block("Nest", [0.0, y, side], [6.0, height, 0.2]);
            }
            it.level.block("Nest", [-0.7, y, -1.0], [4.6, height, 0.1]);
            it.level.block("Nest", [0.7, y, 1.0], [4.6, height, 0.1]);
        }
        it.level.marker("PlayerStart_Nest", [2.0, 4.0, 2.0]);
        it.level.marker("pickup_marksman", [2.0, 4.0, 2.0])["extras"] = json!({"respawn": 1});
        for at in [[-2.0, 4.0, 1.5], [0.0, 4.0, 0.0], [2.0, 4.0, -1.5]] {
            it.level.marker("pickup_health", at)["extras"] = json!({"respawn": 1});
        }
    }),
];

const FAIR: [(&str, u8); 4] = [
    ("slayer", 5),
    ("team_slayer", 5),
    ("king_of_the_hill", 1),
    ("capture_the_flag", 1),
];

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
    hill: [f32; 3],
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
            hill: [0.0; 3],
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
                "slayer" => (String::new(), [end(-0.4), end(0.4), side(-0.4), side(0.4)]),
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
            if game_type == "capture_the_flag" {
                level.marker(&format!("Flag_{team}"), self.flags[half]);
                level.marker(&format!("Base_{team}"), self.flags[half]);
            }
        }
        if game_type == "king_of_the_hill" {
            self.level.marker("Hill", self.hill);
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
