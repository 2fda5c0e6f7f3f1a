//! Where water bears the walker, and which floors lie under it.

use std::ops::Range;

use glam::{IVec2, Vec3, Vec3Swizzles};
use muster_space::{Collider, Level, Medium};

use super::grid::Grid;
use crate::terrain::Terrain;
use crate::{BakeError, Walker};

/// The share of its height that is under water when the motor begins to swim.
const SWIMS_FROM: f32 = 0.5;
/// The share that is under when it floats.
pub(super) const FLOATS_AT: f32 = 0.7;

/// The water of a map. Each volume's surface is taken to be level.
pub(super) struct Waters {
    level: Level,
    height: f32,
}

/// The volumes that one row of cells crosses.
pub(super) struct Row<'a> {
    waters: &'a Waters,
    boxes: Vec<[Vec3; 2]>,
}

impl Waters {
    pub fn new(volumes: &[Collider], walker: &Walker) -> Result<Self, BakeError> {
        let bears = |it: &&Collider| it.medium == Some(Medium::Water) && walker.swim_speed > 0.0;
        let level = Level::new(volumes.iter().filter(bears).cloned().collect());
        Ok(Self {
            level: level.map_err(|error| BakeError::Voxels(error.to_string()))?,
            height: walker.height,
        })
    }

    pub fn in_row(&self, row: i32, grid: &Grid) -> Row<'_> {
        let z = grid.centre(IVec2::new(0, row), 0).z;
        let boxes = self.level.volumes().map(|(.., corners)| corners);
        Row {
            waters: self,
            boxes: boxes
                .filter(|[min, max]| min.z <= z && z <= max.z)
                .collect(),
        }
    }
}

impl Row<'_> {
    /// The level of a floating body's feet in `cell`, if that is above the first of `levels` and among them.
    pub fn afloat(&self, cell: IVec2, levels: Range<i32>, grid: &Grid) -> Option<i32> {
        self.boxes.iter().find_map(|[min, max]| {
            let level = grid.level_at(max.y - FLOATS_AT * self.waters.height);
            let at = grid.centre(cell, level).xz();
            let is_water = |rise: f32| self.holds(Vec3::new(at.x, max.y + rise, at.y));
            let is_there = level > levels.start.max(0)
                && level < levels.end
                && (min.x..=max.x).contains(&at.x)
                && is_water(-grid.level)
                && !is_water(grid.level);
            is_there.then_some(level)
        })
    }

    /// What the water makes of a floor.
    pub fn over(&self, cell: IVec2, level: i32, grid: &Grid) -> Terrain {
        if self.boxes.is_empty() {
            return Terrain::OPEN;
        }
        let feet = grid.centre(cell, level);
        let covers = |share: f32| self.holds(feet + Vec3::Y * share * self.waters.height);
        match () {
            () if !covers(SWIMS_FROM) => Terrain::OPEN,
            () if covers(FLOATS_AT + 0.02) => Terrain::SUBMERGED,
            () => Terrain::AFLOAT,
        }
    }

    fn holds(&self, point: Vec3) -> bool {
        self.waters.level.medium_at(point).is_some()
    }
}
