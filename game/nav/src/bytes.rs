//! A baked mesh as bytes, for a cache.

use glam::{IVec2, Vec2, Vec3};

use crate::link::Technique;
use crate::terrain::Terrain;
use crate::tile::{Portal, Tile};
use crate::{Gait, Link, NavMesh, Walker};

/// No baked number is larger, and no grid has more columns or a tile more cells along a side.
const MAX_NUMBER: f32 = 20_000.0;
const MAX_COLUMNS: f32 = 4_000_000.0;
const MAX_CELLS: usize = 64;

/// Goes up whenever the same input would bake to other bytes. Make it part of a cache's key.
pub const BAKER_VERSION: u32 = 2;

const GAITS: [Gait; 4] = [Gait::Drop, Gait::Jump, Gait::Ladder, Gait::Swim];

/// The floors and the links, without any passages.
pub fn to_bytes(mesh: &NavMesh) -> Vec<u8> {
    let mut out = Writer::default();
    out.floats(&[mesh.cell_size]);
    out.count(mesh.tiles.len());
    for tile in &mesh.tiles {
        out.floats(&[tile.min.x, tile.min.y, tile.max.x, tile.max.y]);
        out.count(tile.cells.x as usize);
        out.count(tile.cells.y as usize);
        out.count(tile.heights.len());
        out.floats(&tile.heights);
        out.count(tile.terrain.0.into());
        out.count(tile.portals.len());
        for portal in &tile.portals {
            out.count(portal.to);
            out.floats(&portal.outward.to_array());
            out.floats(portal.ends.map(|end| end.to_array()).as_flattened());
        }
    }
    let links = || mesh.links.iter().filter(|link| link.passage.is_none());
    out.count(links().count());
    for link in links() {
        out.floats([link.start.to_array(), link.end.to_array()].as_flattened());
        let gait = GAITS.iter().position(|&gait| gait == link.gait);
        for number in [gait.unwrap_or(GAITS.len()), link.from, link.to] {
            out.count(number);
        }
        let how = link.technique;
        out.floats(&[how.seconds, how.run_up]);
        out.floats(&how.ladder.to_array());
        for flag in [how.jumps, how.starts_low, how.ends_low, how.is_exact] {
            out.count(flag.into());
        }
    }
    out.0
}

/// The mesh that was baked for `walker` and gave these bytes. `None` if they are not a mesh;
/// damage that leaves them one is for a checksum to find.
pub fn from_bytes(bytes: &[u8], walker: &Walker) -> Option<NavMesh> {
    walker.validate().ok()?;
    let input = &mut Reader(bytes);
    let cell_size = input.float().filter(|&size| size > 0.01)?;
    let count = input.below(bytes.len())?;
    let tiles = (0..count)
        .map(|_| input.tile(count, cell_size))
        .collect::<Option<Vec<_>>>()?;
    let links = (0..input.below(bytes.len())?)
        .map(|_| input.link(count))
        .collect::<Option<Vec<_>>>()?;
    let min = tiles.iter().map(|tile| tile.min).reduce(Vec2::min)?;
    let max = tiles.iter().map(|tile| tile.max).fold(min, Vec2::max);
    if !input.0.is_empty() || ((max - min) / cell_size).element_product() > MAX_COLUMNS {
        return None;
    }
    NavMesh::of(tiles, walker, cell_size).linked(links).ok()
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    fn floats(&mut self, floats: &[f32]) {
        self.0
            .extend(floats.iter().flat_map(|float| float.to_le_bytes()));
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn word(&mut self) -> Option<[u8; 4]> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*word)
    }

    fn below(&mut self, limit: usize) -> Option<usize> {
        Some(u32::from_le_bytes(self.word()?) as usize).filter(|&count| count < limit)
    }

    fn float(&mut self) -> Option<f32> {
        Some(f32::from_le_bytes(self.word()?)).filter(|float| float.abs() <= MAX_NUMBER)
    }

    fn pair(&mut self) -> Option<Vec2> {
        Some(Vec2::new(self.float()?, self.float()?))
    }

    fn point(&mut self) -> Option<Vec3> {
        Some(self.pair()?.extend(self.float()?))
    }

    fn tile(&mut self, tiles: usize, cell_size: f32) -> Option<Tile> {
        let (min, max) = (self.pair()?, self.pair()?);
        let (across, along) = (self.below(MAX_CELLS + 1)?, self.below(MAX_CELLS + 1)?);
        let cells = IVec2::new(across as i32, along as i32);
        let heights = self.below(across * along + 1)?;
        let is_sound = cells.min_element() > 0
            && [1, across * along].contains(&heights)
            && (max - min).abs_diff_eq(cells.as_vec2() * cell_size, cell_size / 2.0);
        is_sound.then_some(())?;
        Some(Tile {
            min,
            max,
            cells,
            heights: (0..heights).map(|_| self.float()).collect::<Option<_>>()?,
            terrain: Terrain(self.below(usize::from(Terrain::ALL.0) + 1)? as u8),
            portals: (0..self.below(4 * MAX_CELLS + 1)?)
                .map(|_| self.portal(tiles))
                .collect::<Option<_>>()?,
            links: 0..0,
        })
    }

    fn portal(&mut self, tiles: usize) -> Option<Portal> {
        Some(Portal {
            to: self.below(tiles)?,
            outward: self.pair()?,
            ends: [self.point()?, self.point()?],
        })
    }

    fn link(&mut self, tiles: usize) -> Option<Link> {
        Some(Link {
            start: self.point()?,
            end: self.point()?,
            gait: GAITS[self.below(GAITS.len())?],
            from: self.below(tiles)?,
            to: self.below(tiles)?,
            passage: None,
            technique: Technique {
                seconds: self.float().filter(|&seconds| seconds >= 0.0)?,
                run_up: self.float()?,
                ladder: self.point()?,
                jumps: self.below(2)? == 1,
                starts_low: self.below(2)? == 1,
                ends_low: self.below(2)? == 1,
                is_exact: self.below(2)? == 1,
            },
        })
    }
}
