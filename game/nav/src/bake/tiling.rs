//! Turns rectangles of cells into tiles and portals, in metres.

use glam::{IVec2, Vec3};

use super::floors::{Floors, SIDES};
use super::grid::Grid;
use super::rectangles::{Cover, Rectangle};
use crate::tile::{Portal, Tile};

/// A part of a rectangle's side that has the same thing beyond it throughout.
pub(super) struct Stretch {
    pub side: usize,
    pub floors: Vec<usize>,
    /// The rectangle beyond it, or none at the edge of the mesh.
    pub beyond: Option<usize>,
}

pub(super) fn stretches(rectangle: &Rectangle, cover: &Cover, floors: &Floors) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for (side, edge) in rectangle.sides.iter().enumerate() {
        for &floor in edge {
            let beyond = cover.beyond(floors, floor, side);
            match stretches.last_mut() {
                Some(last) if last.side == side && last.beyond == beyond => last.floors.push(floor),
                _ => stretches.push(Stretch {
                    side,
                    floors: vec![floor],
                    beyond,
                }),
            }
        }
    }
    stretches
}

/// One tile for each rectangle, as yet without links.
pub(super) fn tiles(cover: &Cover, floors: &Floors, grid: &Grid) -> Vec<Tile> {
    let tile = |rectangle: &Rectangle| Tile {
        min: grid.corner(floors.all[rectangle.first].cell()),
        max: grid.corner(floors.all[rectangle.first].cell() + rectangle.size),
        cells: rectangle.size,
        heights: heights(rectangle, floors, grid),
        portals: stretches(rectangle, cover, floors)
            .iter()
            .filter_map(|stretch| portal(stretch, floors, grid))
            .collect(),
        links: 0..0,
        terrain: floors.all[rectangle.first].terrain,
    };
    cover.rectangles.iter().map(tile).collect()
}

fn heights(rectangle: &Rectangle, floors: &Floors, grid: &Grid) -> Vec<f32> {
    let mut heights = Vec::new();
    for &(mut floor) in &rectangle.sides[0] {
        for _ in 0..rectangle.size.x {
            heights.push(grid.surface(floors.all[floor].level.into()));
            floor = floors.all[floor].beside(2).unwrap_or(floor);
        }
    }
    if heights.windows(2).all(|pair| pair[0] == pair[1]) {
        heights.truncate(1);
    }
    heights.shrink_to_fit();
    heights
}

fn portal(stretch: &Stretch, floors: &Floors, grid: &Grid) -> Option<Portal> {
    let outward = SIDES[stretch.side];
    let end = |&floor: &usize, offset: IVec2| {
        let corner = grid.corner(floors.all[floor].cell() + outward.max(IVec2::ZERO) + offset);
        Vec3::new(
            corner.x,
            grid.surface(floors.all[floor].level.into()),
            corner.y,
        )
    };
    Some(Portal {
        to: stretch.beyond?,
        outward: outward.as_vec2(),
        ends: [
            end(stretch.floors.first()?, IVec2::ZERO),
            end(stretch.floors.last()?, outward.perp().abs()),
        ],
    })
}
