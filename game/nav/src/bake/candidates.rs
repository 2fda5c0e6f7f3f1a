//! Suggests links: straight out from each edge of the mesh, from edge to edge, and by ladders.

use std::collections::HashSet;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::flight::{Flight, Lane};
use super::floors::{Floors, SIDES};
use super::grid::Grid;
use super::narrows::Stances;
use super::rectangles::Cover;
use super::solids::Solids;
use super::tiling::stretches;
use super::water::FLOATS_AT;
use crate::NavMesh;
use crate::terrain::Terrain;

/// How often an edge is tried, in cells.
const TRY_EVERY: usize = 4;
/// How far straight out a landing is looked for, in radii, unless a steep slope leads on.
const REACH_RADII: i32 = 7;
/// How far down a steep slope is followed, in cells.
const MAX_SLIDE: i32 = 400;
/// How far past the nearest landing a link may end, in radii, to leave room for error.
const RUN_OUT_RADII: i32 = 2;
/// How much further than its flight a jump may go, in radii: to the brink, and on from the other.
const OVERLAP_RADII: f32 = 3.0;
/// How far above its feet the round end of a jumping body still catches a ledge, in radii.
const CATCH_RADII: f32 = 0.2;
/// How far from a ladder a link may start or end, in radii.
const LADDER_RADII: f32 = 5.0;

/// All that links are looked for in.
pub(super) struct Site<'a> {
    pub grid: &'a Grid,
    pub solids: &'a Solids,
    pub floors: &'a Floors,
    pub cover: &'a Cover,
    pub stances: &'a Stances,
    pub ladders: &'a [[Vec3; 2]],
    /// As yet without links.
    pub mesh: &'a NavMesh,
}

/// A place at an edge of the mesh.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub floor: usize,
    pub at: Vec3,
    side: usize,
    /// Whether a body may get out over it: no high wall is there.
    pub is_open: bool,
    pub is_wet: bool,
}

impl Edge {
    pub fn faces(&self, way: Vec2) -> bool {
        self.is_wet || SIDES[self.side].as_vec2().dot(way) > 0.5 * way.length()
    }
}

impl Site<'_> {
    pub fn centre(&self, floor: usize) -> Vec3 {
        self.floors.all[floor].centre(self.grid)
    }

    /// Where a body really is on a floor.
    pub fn stance(&self, floor: usize) -> Vec3 {
        let known = self.stances.get(&floor).copied();
        known.unwrap_or_else(|| self.centre(floor))
    }

    pub fn is(&self, floor: usize, terrain: Terrain) -> bool {
        self.floors.all[floor].terrain.has(terrain)
    }

    /// Places spread along all edges, and along the rims of low ceilings, which can be jumped onto.
    pub fn edges(&self) -> Vec<Edge> {
        let (mut edges, mut taken) = (Vec::new(), HashSet::new());
        let is_low = |tile: usize| self.mesh.tiles[tile].terrain.has(Terrain::LOW);
        for (tile, rectangle) in self.cover.rectangles.iter().enumerate() {
            for stretch in stretches(rectangle, self.cover, self.floors) {
                if stretch.beyond.is_some_and(|it| !is_low(it) || is_low(tile)) {
                    continue;
                }
                for part in stretch.floors.chunks(TRY_EVERY) {
                    let (floor, side) = (part[part.len() / 2], stretch.side);
                    let it = &self.floors.all[floor];
                    // A slanting edge is a saw of short sides.
                    let storey = i32::from(it.level) / self.grid.crouch;
                    if taken.insert((it.cell() / TRY_EVERY as i32, storey, side, it.terrain.0)) {
                        edges.push(Edge {
                            floor,
                            at: self.centre(floor),
                            side,
                            is_open: self.is_open(floor, side),
                            is_wet: self.is(floor, Terrain::WET),
                        });
                    }
                }
            }
        }
        edges
    }

    fn is_open(&self, floor: usize, side: usize) -> bool {
        let (levels, it) = (self.levels_from(floor), &self.floors.all[floor]);
        let mut flight = Flight::from(it, self.solids, self.grid);
        (1..=2 * self.grid.radius + 1)
            .all(|cells| flight.enter(it.cell() + SIDES[side] * cells, levels))
    }

    /// How high above a floor one gets by a jump, or by a leap out of water, in metres.
    pub fn lift(&self, floor: usize) -> f32 {
        let walker = &self.mesh.walker;
        let lift = if self.is(floor, Terrain::WET) {
            FLOATS_AT * walker.height + walker.step_height + walker.radius / 2.0
        } else {
            walker.jump_height.max(walker.step_height)
        };
        lift + CATCH_RADII * walker.radius
    }

    /// The levels that the feet may be at soon after leaving a floor.
    fn levels_from(&self, floor: usize) -> [i32; 2] {
        let level = i32::from(self.floors.all[floor].level);
        [0, level + (self.lift(floor) / self.grid.level) as i32]
    }

    /// The floors that one may come to straight out from an edge: narrow ones, and the first other.
    pub fn landings(&self, edge: &Edge, mut found: impl FnMut(usize, Lane)) {
        let (start, way) = (&self.floors.all[edge.floor], SIDES[edge.side]);
        let (levels, radius) = (self.levels_from(edge.floor), self.grid.radius);
        let mut flight = Flight::from(start, self.solids, self.grid);
        let landing = |flight: &Flight<'_>, cell: IVec2| {
            let on_mesh = self.floors.in_cell(cell).rev();
            on_mesh
                .filter(|&it| i32::from(self.floors.all[it].level) <= levels[1])
                .filter(|&it| self.cover.owner(it).is_some())
                .find_map(|it| Some((it, flight.onto(&self.floors.all[it])?)))
        };
        let (mut reach, mut cells) = (REACH_RADII * radius, 0);
        let mut run: Vec<(usize, Lane)> = Vec::new();
        while cells < reach.min(MAX_SLIDE) {
            cells += 1;
            let (cell, ground) = (start.cell() + way * cells, flight.ground());
            if !flight.enter(cell, levels) {
                break;
            }
            if ground
                .zip(flight.ground())
                .is_some_and(|(was, is)| is < was && is >= 0)
            {
                reach = reach.max(cells + 3 * radius);
            }
            let next =
                landing(&flight, cell).filter(|(to, lane)| self.is_break(edge.floor, *to, lane));
            if let Some(&(last, _)) = run.last() {
                let is_joined = |&(it, _): &_| self.floors.all[last].beside(edge.side) == Some(it);
                match next.filter(is_joined) {
                    Some(next) if run.len() < (2 * RUN_OUT_RADII * radius) as usize => {
                        run.push(next)
                    }
                    _ => break,
                }
            } else if let Some((floor, lane)) = next {
                if self.is(floor, Terrain::NARROW) {
                    found(floor, lane);
                } else {
                    run.push((floor, lane));
                    reach = cells + 2 * RUN_OUT_RADII * radius;
                }
            }
        }
        if let Some(&(floor, lane)) = run.get(run.len() / 2) {
            found(floor, lane);
        }
    }

    /// Whether a line may be more than a walk over the mesh. Narrow ways are walked both ways or not
    /// at all, so a level line may still be a way into or out of one.
    fn is_break(&self, from: usize, to: usize, lane: &Lane) -> bool {
        lane.rose.is_some()
            || self.is(from, Terrain::WET | Terrain::NARROW)
            || self.is(to, Terrain::NARROW)
    }

    /// The furthest that a jump may go which ends `rise` higher, in metres.
    pub fn range(&self, rise: f32) -> f32 {
        let walker = &self.mesh.walker;
        walker.run_speed * walker.jump_time(rise) + OVERLAP_RADII * walker.radius
    }

    /// How a body may get from one floor to another in a straight jump or swim, if it may at all.
    pub fn line(&self, from: usize, to: usize) -> Option<Lane> {
        let (walker, grid) = (&self.mesh.walker, self.grid);
        let (start, end) = (&self.floors.all[from], &self.floors.all[to]);
        let offset = end.cell() - start.cell();
        let steps = offset.abs().max_element();
        let stride = offset.as_vec2() / steps.max(1) as f32;
        let lowest = i32::from(start.level.min(end.level)) - grid.step;
        let top = self.levels_from(from)[1];
        let swims = self.is(from, Terrain::WET);
        let mut flight = Flight::from(start, self.solids, grid);
        let is_clear = (1..=steps).all(|step| {
            let gone = stride * step as f32;
            let flown = gone.length() * grid.cell - OVERLAP_RADII * walker.radius;
            let falling =
                (flown / walker.run_speed - walker.fall_time(walker.jump_height)).max(0.0);
            let highest = match swims {
                true => top.max(end.level.into()),
                false => top - (walker.gravity * falling * falling / 2.0 / grid.level) as i32,
            };
            flight.enter(start.cell() + gone.round().as_ivec2(), [lowest, highest])
        });
        let lane = flight
            .onto(end)
            .filter(|lane| is_clear && self.is_break(from, to, lane))?;
        Some(Lane {
            runway: (lane.runway as f32 * stride.length()) as i32,
            ..lane
        })
    }

    /// Whether one may get onto a ladder from a place, or off it to there.
    pub fn is_at_ladder(&self, at: Vec3, &[min, max]: &[Vec3; 2]) -> bool {
        let walker = &self.mesh.walker;
        let heights = min.y - walker.height - walker.jump_height..max.y + walker.step_height;
        let aside = at.xz().distance(at.clamp(min, max).xz());
        heights.contains(&at.y) && aside < LADDER_RADII * walker.radius
    }
}
