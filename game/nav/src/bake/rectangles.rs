//! Covers the floors with rectangles: large ones in the open, smaller ones towards the edges.

use std::collections::VecDeque;

use glam::IVec2;

use super::floors::Floors;
use crate::BakeError;
use crate::terrain::Terrain;

const MAX_RECTANGLES: usize = 250_000;
/// In cells. The search enters each tile at one point, so it misjudges ways through larger ones.
const MAX_SIDE: usize = 64;
/// A rectangle of up to this many cells is dropped, unless a way leads through it.
const SCRAP_CELLS: i32 = 4;

pub(super) struct Rectangle {
    /// The floor with the least coordinates.
    pub first: usize,
    pub size: IVec2,
    /// The floors along each side, in order of their coordinates.
    pub sides: [VecDeque<usize>; 4],
}

/// Rectangles that do not overlap.
pub(super) struct Cover {
    pub rectangles: Vec<Rectangle>,
    owners: Vec<Option<u32>>,
}

impl Cover {
    pub fn new(floors: &Floors) -> Result<Self, BakeError> {
        let mut cover = Self {
            rectangles: Vec::new(),
            owners: vec![None; floors.all.len()],
        };
        for seed in floors.middle_first() {
            if cover.owner(seed).is_none() {
                if cover.rectangles.len() == MAX_RECTANGLES {
                    return Err(BakeError::TooDetailed {
                        what: "pieces of floor",
                        limit: MAX_RECTANGLES,
                    });
                }
                cover.grow(seed, floors);
            }
        }
        cover.drop_scraps(floors);
        Ok(cover)
    }

    /// The number of the rectangle that covers a floor.
    pub fn owner(&self, floor: usize) -> Option<usize> {
        self.owners[floor].map(|owner| owner as usize)
    }

    /// The rectangle that one walks into through a side of `floor`.
    pub fn beyond(&self, floors: &Floors, floor: usize, side: usize) -> Option<usize> {
        self.owner(floors.all[floor].beside(side)?)
    }

    /// Adds a rectangle round `seed`, pushing out each side in turn until none can move.
    fn grow(&mut self, seed: usize, floors: &Floors) {
        let owner = Some(self.rectangles.len() as u32);
        self.owners[seed] = owner;
        let mut sides = [(); 4].map(|()| VecDeque::from([seed]));
        let mut free = [true; 4];
        while free.contains(&true) {
            for side in 0..4 {
                let can_grow = free[side] && sides[(side + 1) % 4].len() < MAX_SIDE;
                let strip = can_grow.then(|| self.strip_beyond(&sides[side], side, floors));
                let Some(strip) = strip.flatten() else {
                    free[side] = false;
                    continue;
                };
                for &floor in &strip {
                    self.owners[floor] = owner;
                }
                let flanks = if side % 2 == 0 { [3, 1] } else { [0, 2] };
                for (flank, end) in flanks.into_iter().zip([strip[0], strip[strip.len() - 1]]) {
                    match side {
                        0 | 3 => sides[flank].push_front(end),
                        _ => sides[flank].push_back(end),
                    }
                }
                sides[side] = strip;
            }
        }
        let size = IVec2::new(sides[1].len() as i32, sides[0].len() as i32);
        self.rectangles.push(Rectangle {
            first: sides[0][0],
            size,
            sides,
        });
    }

    /// The floors just outside a side, if all are there, alike, uncovered, and joined to each other.
    fn strip_beyond(
        &self,
        edge: &VecDeque<usize>,
        side: usize,
        floors: &Floors,
    ) -> Option<VecDeque<usize>> {
        let along = if side.is_multiple_of(2) { 1 } else { 2 };
        let mut strip = VecDeque::with_capacity(edge.len());
        for &floor in edge {
            let next = floors.all[floor].beside(side)?;
            let joined = strip
                .back()
                .is_none_or(|&last: &usize| floors.all[last].beside(along) == Some(next));
            let is_alike = floors.all[next].terrain == floors.all[floor].terrain;
            if !joined || !is_alike || self.owners[next].is_some() {
                return None;
            }
            strip.push_back(next);
        }
        Some(strip)
    }

    /// Slanting walls leave a saw of tiny rectangles, which would only slow every search.
    fn drop_scraps(&mut self, floors: &Floors) {
        let mut neighbours: Vec<Vec<usize>> = self
            .rectangles
            .iter()
            .map(|rectangle| self.neighbours(rectangle, floors))
            .collect();
        let mut kept = vec![true; self.rectangles.len()];
        for (number, rectangle) in self.rectangles.iter().enumerate().rev() {
            let is_spare = match neighbours[number][..] {
                [_] => true,
                [a, b] => neighbours[a].contains(&b),
                _ => false,
            };
            let is_narrow = floors.all[rectangle.first].terrain.has(Terrain::NARROW);
            if is_spare && !is_narrow && rectangle.size.element_product() <= SCRAP_CELLS {
                kept[number] = false;
                for other in std::mem::take(&mut neighbours[number]) {
                    neighbours[other].retain(|&neighbour| neighbour != number);
                }
            }
        }
        let mut numbers = 0..;
        let renumbered: Vec<Option<u32>> = kept
            .iter()
            .map(|&kept| if kept { numbers.next() } else { None })
            .collect();
        for owner in &mut self.owners {
            *owner = owner.and_then(|old| renumbered[old as usize]);
        }
        let mut kept = kept.into_iter();
        self.rectangles.retain(|_| kept.next() == Some(true));
    }

    fn neighbours(&self, rectangle: &Rectangle, floors: &Floors) -> Vec<usize> {
        let sides = rectangle.sides.iter().enumerate();
        let mut found: Vec<usize> = sides
            .flat_map(|(side, edge)| {
                edge.iter()
                    .filter_map(move |&floor| self.beyond(floors, floor, side))
            })
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
