//! A coarse graph of the floor, which tells whether a link would save anything.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::candidates::Site;
use crate::terrain::Terrain;

/// A patch lies within a square of this many cells each way.
pub(super) const PATCH_CELLS: i32 = 32;
const NONE: u32 = u32::MAX;

/// Joined floor of one kind within one square.
pub(super) struct Patch {
    pub centre: Vec3,
    pub is_narrow: bool,
    /// Where one gets from here, and at what cost in metres.
    ways: Vec<(usize, f32)>,
}

pub(super) struct Patches {
    pub all: Vec<Patch>,
    of_floor: Vec<u32>,
    /// The least cost found from the origin to each patch.
    costs: Vec<f32>,
    visited: Vec<usize>,
    /// The bits of a positive float sort as the float does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Patches {
    pub fn new(site: &Site<'_>) -> Self {
        let floors = &site.floors.all;
        let kind = |floor: usize| {
            let floor = &floors[floor];
            (
                floor.cell() / PATCH_CELLS,
                floor.terrain.0 & !Terrain::LOW.0,
            )
        };
        let mut of_floor = vec![NONE; floors.len()];
        let (mut all, mut open) = (Vec::<Patch>::new(), Vec::new());
        for first in 0..floors.len() {
            if of_floor[first] != NONE || site.cover.owner(first).is_none() {
                continue;
            }
            let (number, own) = (all.len(), kind(first));
            let (mut sum, mut count, mut beside) = (Vec3::ZERO, 0.0, Vec::new());
            of_floor[first] = number as u32;
            open.push(first);
            while let Some(floor) = open.pop() {
                (sum, count) = (sum + floors[floor].centre(site.grid), count + 1.0);
                for next in floors[floor].neighbours() {
                    let other = of_floor[next] as usize;
                    if other < number && !beside.contains(&other) {
                        beside.push(other);
                    } else if of_floor[next] == NONE
                        && kind(next) == own
                        && site.cover.owner(next).is_some()
                    {
                        of_floor[next] = number as u32;
                        open.push(next);
                    }
                }
            }
            let centre = sum / count;
            let ways = beside.into_iter().map(|other| {
                let metres = centre.distance(all[other].centre);
                all[other].ways.push((number, metres));
                (other, metres)
            });
            let patch = Patch {
                centre,
                is_narrow: floors[first].terrain.has(Terrain::NARROW),
                ways: ways.collect(),
            };
            all.push(patch);
        }
        Self {
            costs: vec![f32::INFINITY; all.len()],
            all,
            of_floor,
            visited: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    /// The patch of a floor that is on the mesh.
    pub fn of(&self, floor: usize) -> Option<usize> {
        (self.of_floor[floor] != NONE).then_some(self.of_floor[floor] as usize)
    }

    /// Makes `origin` the patch that costs are measured from.
    pub fn start_from(&mut self, origin: usize) {
        for patch in self.visited.drain(..) {
            self.costs[patch] = f32::INFINITY;
        }
        self.open.clear();
        self.offer(origin, 0.0);
    }

    /// Adds a way that leaves the origin.
    pub fn join(&mut self, origin: usize, to: usize, cost: f32) {
        self.all[origin].ways.push((to, cost));
        self.offer(to, cost);
    }

    /// Whether a way leads from the origin to `patch` for at most `limit`. It searches only as far as it must.
    pub fn is_within(&mut self, patch: usize, limit: f32) -> bool {
        while self.costs[patch] > limit {
            let Some(&Reverse((bits, nearest))) = self.open.peek() else {
                return false;
            };
            let (cost, nearest) = (f32::from_bits(bits), nearest as usize);
            if cost > limit {
                return false;
            }
            self.open.pop();
            if cost == self.costs[nearest] {
                for way in 0..self.all[nearest].ways.len() {
                    let (next, metres) = self.all[nearest].ways[way];
                    self.offer(next, cost + metres);
                }
            }
        }
        true
    }

    fn offer(&mut self, patch: usize, cost: f32) {
        if cost < self.costs[patch] {
            self.costs[patch] = cost;
            self.visited.push(patch);
            self.open.push(Reverse((cost.to_bits(), patch as u32)));
        }
    }
}
