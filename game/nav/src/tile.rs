//! Tiles, the rectangles that a navmesh is made of, and the portals between them.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::terrain::Terrain;

/// A rectangle of floor, seen from above. It need not be flat: one tile can hold a staircase.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tile {
    pub min: Vec2,
    pub max: Vec2,
    /// Its size in grid cells.
    pub cells: IVec2,
    /// The floor's height in each cell, row by row, or a single height if it is flat.
    pub heights: Vec<f32>,
    pub portals: Vec<Portal>,
    /// The mesh's links that start here.
    pub links: Range<usize>,
    pub terrain: Terrain,
}

impl Tile {
    /// The point of the floor that is nearest to `point` when seen from above.
    pub fn floor(&self, point: Vec2) -> Vec3 {
        let point = point.clamp(self.min, self.max);
        let height = match self.heights[..] {
            [flat] => flat,
            _ => {
                let share = (point - self.min) / (self.max - self.min);
                let cell = (share * self.cells.as_vec2())
                    .as_ivec2()
                    .min(self.cells - 1);
                self.heights[(cell.y * self.cells.x + cell.x) as usize]
            }
        };
        Vec3::new(point.x, height, point.y)
    }

    pub fn area(&self) -> f32 {
        (self.max - self.min).element_product()
    }

    /// Quads that follow the floor closely enough to draw it.
    pub fn quads(&self) -> impl Iterator<Item = [Vec3; 4]> {
        const CELLS_A_QUAD: i32 = 6;
        let count = match self.heights.len() {
            1 => IVec2::ONE,
            _ => (self.cells + CELLS_A_QUAD - 1) / CELLS_A_QUAD,
        };
        let size = (self.max - self.min) / count.as_vec2();
        (0..count.element_product()).map(move |index| {
            let quad = IVec2::new(index % count.x, index / count.x);
            [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X]
                .map(|corner| self.floor(self.min + (quad + corner).as_vec2() * size))
        })
    }
}

/// A stretch of a tile's side through which one walks into another tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Portal {
    pub to: usize,
    /// The axis that it is crossed along, pointing out of the tile.
    pub outward: Vec2,
    /// Its ends, the one with the lesser coordinates first.
    pub ends: [Vec3; 2],
}

impl Portal {
    /// Where to cross on the way from `from` to `goal`, if nothing else were in the way.
    pub fn crossing(&self, from: Vec3, goal: Vec3) -> Vec3 {
        let [a, b] = self.ends;
        let near = (a - from).xz().dot(self.outward).abs();
        let far = (goal - a).xz().dot(self.outward).abs();
        let aim = from.lerp(goal, near / (near + far).max(1e-6));
        let along = (b - a).xz();
        let share = (aim - a).xz().dot(along) / along.length_squared().max(1e-12);
        a.lerp(b, share.clamp(0.0, 1.0))
    }
}

/// A point on the mesh, and the tile that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub tile: usize,
    pub point: Vec3,
}
