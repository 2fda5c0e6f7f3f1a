//! Counting what happens in each cell of the level.

use std::collections::BTreeMap;

use muster_world::Vec3;

use super::{record::Mark, scenery::Scenery};
use crate::{
    Cell, Heat,
    stats::{place, rounded},
};

/// Marks in further cells are left out. Only a log without its map can have so many.
const MAX_CELLS: usize = 200_000;

/// Whole numbers, whose sums are the same in any order.
#[derive(Default)]
struct Counts {
    marks: i64,
    height_millimetres: i64,
    walked: u32,
    deaths: u32,
    kills: u32,
    stuck_millis: u64,
}

pub(super) struct HeatTally {
    size: f32,
    cells: BTreeMap<[i32; 3], Counts>,
}

impl HeatTally {
    pub fn new(size: f32) -> Self {
        let cells = BTreeMap::new();
        Self { size, cells }
    }

    pub fn add(&mut self, mark: Mark, scenery: &Scenery) {
        let (Mark::Walked(at) | Mark::Died(at) | Mark::KilledFrom(at) | Mark::Stuck(at, _)) = mark;
        let at = scenery.floor_under(at.0);
        let cell = Vec3::new(at.x / self.size, at.y / 2.0 + 0.25, at.z / self.size);
        let key = cell.floor().as_ivec3().to_array();
        if self.cells.len() >= MAX_CELLS && !self.cells.contains_key(&key) {
            return;
        }
        let counts = self.cells.entry(key).or_default();
        counts.marks += 1;
        counts.height_millimetres += (at.y * 1000.0) as i64;
        match mark {
            Mark::Walked(_) => counts.walked = counts.walked.saturating_add(1),
            Mark::Died(_) => counts.deaths += 1,
            Mark::KilledFrom(_) => counts.kills += 1,
            Mark::Stuck(_, millis) => counts.stuck_millis += millis,
        }
    }

    pub fn finish(&self) -> Heat {
        let middle = |index: i32| (index as f32 + 0.5) * self.size;
        let cell = |([x, _, z], counts): (&[i32; 3], &Counts)| {
            let height = (counts.height_millimetres / counts.marks) as f32 / 1000.0;
            Cell {
                position: place(Vec3::new(middle(*x), height, middle(*z))),
                walked: counts.walked,
                deaths: counts.deaths,
                kills: counts.kills,
                stuck_seconds: rounded(counts.stuck_millis as f64 / 1000.0, 1) as f32,
            }
        };
        Heat {
            cell_size: self.size,
            cells: self.cells.iter().map(cell).collect(),
        }
    }
}
