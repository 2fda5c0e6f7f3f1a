//! The cells in which the walker's feet may be, and which of them adjoin.

use std::ops::Range;

use glam::{IVec2, U16Vec2, Vec3, Vec3Swizzles};

use super::grid::{Grid, cells, column};
use super::solids::Solids;
use super::water::Waters;
use crate::BakeError;
use crate::terrain::Terrain;

const MAX_STOREYS: usize = 60;
/// Voxels take up to a level from a floor's headroom at the bottom, and another at the top.
pub(super) const ROUNDING: i32 = 2;
const NONE: u32 = u32::MAX;

/// The four sides of a cell. Each is at a right angle to the next.
pub(super) const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];

/// One storey's floor in one cell. Floors go by their place in [`Floors`].
pub(super) struct Floor {
    cell: U16Vec2,
    pub level: u16,
    pub ceiling: u16,
    beside: [u32; 4],
    pub terrain: Terrain,
    /// False once it has been ruled out.
    pub is_kept: bool,
    /// How far it is from an edge, in half cells.
    pub inset: u8,
}

impl Floor {
    pub fn cell(&self) -> IVec2 {
        self.cell.as_ivec2()
    }

    /// The floor that one walks onto through a side.
    pub fn beside(&self, side: usize) -> Option<usize> {
        (self.beside[side] != NONE).then_some(self.beside[side] as usize)
    }

    pub fn neighbours(&self) -> impl Iterator<Item = usize> + use<> {
        let joined = self.beside.into_iter().filter(|&index| index != NONE);
        joined.map(|index| index as usize)
    }

    pub fn centre(&self, grid: &Grid) -> Vec3 {
        grid.centre(self.cell(), self.level.into())
    }
}

/// Every floor, row by row, and in each cell from the bottom up.
pub(super) struct Floors {
    pub all: Vec<Floor>,
    size: IVec2,
    /// Where each column's floors begin, and where the last one's end.
    starts: Vec<u32>,
}

impl Floors {
    /// The tops that a crouching body may have room on, and the surface of water.
    pub fn new(solids: &Solids, waters: &Waters, grid: &Grid) -> Result<Self, BakeError> {
        let mut floors = Self {
            all: Vec::new(),
            size: grid.size,
            starts: vec![0],
        };
        for row in 0..grid.size.y {
            let waters = waters.in_row(row, grid);
            for cell in cells(IVec2::new(0, row), IVec2::new(grid.size.x - 1, row)) {
                let first = floors.all.len();
                for gap in solids.gaps(cell) {
                    let afloat = waters.afloat(cell, gap.floor..gap.ceiling - grid.height, grid);
                    let is_apart = |afloat| afloat - gap.floor > grid.crouch.max(2 * grid.step);
                    if gap.is_walkable
                        && gap.ceiling - gap.floor >= grid.crouch - ROUNDING
                        && afloat.is_none_or(is_apart)
                    {
                        let terrain = waters.over(cell, gap.floor, grid);
                        floors.add(cell, [gap.floor, gap.ceiling], terrain, grid);
                    }
                    if let Some(level) = afloat {
                        floors.add(cell, [level, gap.ceiling], Terrain::AFLOAT, grid);
                    }
                }
                if floors.all.len() - first > MAX_STOREYS {
                    return Err(BakeError::TooDetailed {
                        what: "floors above one another",
                        limit: MAX_STOREYS,
                    });
                }
                floors.starts.push(floors.all.len() as u32);
            }
        }
        Ok(floors)
    }

    /// Adds a floor, and joins it to those in the cells that came before.
    fn add(&mut self, cell: IVec2, [level, ceiling]: [i32; 2], terrain: Terrain, grid: &Grid) {
        let (index, mut beside) = (self.all.len() as u32, [NONE; 4]);
        for side in [0, 3] {
            for other in self.in_cell(cell + SIDES[side]) {
                let floor = &mut self.all[other];
                let room = ceiling.min(floor.ceiling.into()) - level.max(floor.level.into());
                if (level - i32::from(floor.level)).abs() <= grid.step
                    && room >= grid.crouch - ROUNDING
                    && floor.beside[side ^ 2] == NONE
                {
                    (beside[side], floor.beside[side ^ 2]) = (other as u32, index);
                    break;
                }
            }
        }
        self.all.push(Floor {
            cell: cell.as_u16vec2(),
            level: level as u16,
            ceiling: ceiling as u16,
            beside,
            terrain,
            is_kept: true,
            inset: u8::MAX,
        });
    }

    /// A cell's floors from the bottom up, those that were ruled out included.
    pub fn in_cell(&self, cell: IVec2) -> Range<usize> {
        column(self.size, cell).map_or(0..0, |column| {
            self.starts[column] as usize..self.starts[column + 1] as usize
        })
    }

    /// The floors on which a standing body's axis would be in a box.
    pub fn touching(&self, min: Vec3, max: Vec3, grid: &Grid) -> Vec<usize> {
        let body = grid.height as f32 * grid.level;
        let is_abreast = |&index: &usize| {
            let feet = grid.surface(self.all[index].level.into());
            feet - grid.level / 2.0 < max.y && feet + body > min.y
        };
        cells(grid.cell_at(min.xz()), grid.cell_at(max.xz()))
            .flat_map(|cell| self.in_cell(cell))
            .filter(is_abreast)
            .collect()
    }

    /// Parts a floor from the one at its side.
    pub fn part(&mut self, index: usize, side: usize) {
        if let Some(other) = self.all[index].beside(side) {
            self.all[other].beside[side ^ 2] = NONE;
            self.all[index].beside[side] = NONE;
        }
    }

    pub fn rule_out(&mut self, index: usize) {
        (0..4).for_each(|side| self.part(index, side));
        self.all[index].is_kept = false;
    }

    /// The floors that are kept, those furthest from an edge first.
    pub fn middle_first(&self) -> impl Iterator<Item = usize> + use<> {
        let mut rings = vec![Vec::new(); 256];
        for (index, floor) in self.all.iter().enumerate().filter(|(_, it)| it.is_kept) {
            rings[usize::from(floor.inset)].push(index as u32);
        }
        let all = rings.into_iter().rev().flatten();
        all.map(|index| index as usize)
    }
}
