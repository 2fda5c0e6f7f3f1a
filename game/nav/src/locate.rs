//! Finds the tile that a point stands on or near.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::NavMesh;
use crate::tile::{Spot, Tile};

const CELLS_A_BUCKET: f32 = 16.0;
/// How far to the side a point may be from the mesh, in the walker's radii.
const SEARCH_RADII: f32 = 8.0;

/// A coarse grid over the map that lists the tiles in each of its buckets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TileIndex {
    origin: Vec2,
    bucket_size: f32,
    size: IVec2,
    buckets: Vec<Vec<usize>>,
}

impl TileIndex {
    pub fn new(tiles: &[Tile], cell_size: f32) -> Self {
        let origin = tiles
            .iter()
            .map(|tile| tile.min)
            .reduce(Vec2::min)
            .unwrap_or_default();
        let end = tiles.iter().map(|tile| tile.max).fold(origin, Vec2::max);
        let bucket_size = cell_size * CELLS_A_BUCKET;
        let size = ((end - origin) / bucket_size).as_ivec2() + 1;
        let buckets = vec![Vec::new(); size.element_product() as usize];
        let mut index = Self {
            origin,
            bucket_size,
            size,
            buckets,
        };
        for (number, tile) in tiles.iter().enumerate() {
            for bucket in index.buckets_over(tile.min, tile.max) {
                index.buckets[bucket].push(number);
            }
        }
        index
    }

    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        for bucket in &mut self.buckets {
            bucket.retain(|&tile| is_kept(tile));
        }
    }

    /// The tiles that may overlap a rectangle, some of them more than once.
    pub fn tiles_over(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> {
        self.buckets_over(min, max)
            .flat_map(|bucket| self.buckets[bucket].iter().copied())
    }

    fn buckets_over(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        let [min, max] = [min, max].map(|corner| {
            ((corner - self.origin) / self.bucket_size)
                .as_ivec2()
                .clamp(IVec2::ZERO, size - 1)
        });
        (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| (z * size.x + x) as usize))
    }
}

impl NavMesh {
    /// The spot that best stands for `point`.
    pub(crate) fn locate(&self, point: Vec3) -> Option<Spot> {
        // Nearly every point is on the mesh or beside it, so a small search usually settles it.
        let close = self.walker.radius;
        match self.best_within(point, close) {
            Some((spot, miss)) if miss <= close * close => Some(spot),
            _ => self
                .best_within(point, close * SEARCH_RADII)
                .map(|(spot, _)| spot),
        }
    }

    /// The spot of a body that stands at `point`, or is in the middle of a jump there.
    pub(crate) fn underfoot(&self, point: Vec3) -> Option<Spot> {
        let Self {
            walker, cell_size, ..
        } = self;
        let (spot, _) = self.best_within(point, 2.0 * (walker.radius + cell_size))?;
        (point.y - spot.point.y < walker.jump_height + walker.height).then_some(spot)
    }

    /// The best spot at most `range` to the side, and the square of how badly it misses.
    fn best_within(&self, point: Vec3, range: f32) -> Option<(Spot, f32)> {
        if !point.is_finite() {
            return None;
        }
        let mut best: Option<(Spot, f32)> = None;
        for bucket in self
            .index
            .buckets_over(point.xz() - range, point.xz() + range)
        {
            for &tile in &self.index.buckets[bucket] {
                let floor = self.tiles[tile].floor(point.xz());
                let aside = floor.xz().distance_squared(point.xz());
                let rise = floor.y - point.y;
                if aside > range * range || rise >= self.walker.height {
                    continue;
                }
                // A body is often above its floor, and never below it.
                let vertical = rise * if rise > 0.0 { 1.5 } else { 0.75 };
                let miss = aside + vertical * vertical;
                if best.is_none_or(|(_, least)| miss < least) {
                    best = Some((Spot { tile, point: floor }, miss));
                }
            }
        }
        best
    }
}
