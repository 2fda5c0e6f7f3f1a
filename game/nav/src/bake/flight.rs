//! Follows a line through the voxels, to tell cheaply where a body cannot possibly fly or swim.

use glam::IVec2;

use super::floors::{Floor, ROUNDING};
use super::grid::Grid;
use super::solids::Solids;

/// The most gaps above one another that are followed. The highest are kept.
const MAX_LANES: usize = 3;

/// A gap that the body may have got into, and what it passed on the way.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pub floor: i32,
    pub ceiling: i32,
    /// The highest floor passed.
    pub crest: i32,
    /// The lowest ceiling passed.
    pub roof: i32,
    /// How many cells it could walk before the floor first fell away or rose.
    pub runway: i32,
    /// Whether the floor has done so, and if so, whether it rose.
    pub rose: Option<bool>,
}

/// The middle of a body on its way from cell to cell. It is hopeful: the motor has the last word.
pub(super) struct Flight<'a> {
    solids: &'a Solids,
    grid: &'a Grid,
    lanes: [Lane; MAX_LANES],
    count: usize,
}

impl<'a> Flight<'a> {
    pub fn from(floor: &Floor, solids: &'a Solids, grid: &'a Grid) -> Self {
        let (level, ceiling) = (floor.level.into(), floor.ceiling.into());
        // A floating body has the water under it too.
        let gap = solids.gaps(floor.cell()).find(|gap| gap.ceiling == ceiling);
        let lane = Lane {
            floor: gap.map_or(level, |gap| gap.floor),
            ceiling,
            crest: level,
            roof: ceiling,
            runway: 0,
            rose: None,
        };
        Self {
            solids,
            grid,
            lanes: [lane; MAX_LANES],
            count: 1,
        }
    }

    /// Goes on into `cell` with the feet between two levels. False if nothing there has room.
    pub fn enter(&mut self, cell: IVec2, [lowest, highest]: [i32; 2]) -> bool {
        let (before, count) = (self.lanes, std::mem::take(&mut self.count));
        let room = self.grid.crouch - ROUNDING;
        for gap in self
            .solids
            .gaps(cell)
            .take_while(|gap| gap.floor <= highest)
        {
            let leads_in = |lane: &&Lane| {
                let feet = gap.floor.max(lane.floor).max(lowest);
                gap.ceiling.min(lane.ceiling) - feet >= room
            };
            let Some(lane) = before[..count].iter().rfind(leads_in) else {
                continue;
            };
            let rise = gap.floor - lane.floor;
            let is_even = gap.is_walkable && rise.abs() <= self.grid.step;
            let rose = lane.rose.or((!is_even).then_some(rise > 0));
            if self.count == MAX_LANES {
                self.lanes.rotate_left(1);
                self.count -= 1;
            }
            self.lanes[self.count] = Lane {
                floor: gap.floor,
                ceiling: gap.ceiling,
                crest: lane.crest.max(gap.floor),
                roof: lane.roof.min(gap.ceiling),
                runway: lane.runway + i32::from(rose.is_none()),
                rose,
            };
            self.count += 1;
        }
        self.count > 0
    }

    /// How the body may have come to a floor of the cell that it is in.
    pub fn onto(&self, floor: &Floor) -> Option<Lane> {
        let mut lanes = self.lanes[..self.count].iter().copied();
        lanes.find(|lane| lane.ceiling == i32::from(floor.ceiling))
    }

    /// The highest floor that is under the body.
    pub fn ground(&self) -> Option<i32> {
        self.lanes[..self.count].last().map(|lane| lane.floor)
    }
}
