//! The baked navmesh and the questions that it answers.

use std::ops::ControlFlow;

use glam::{Vec3, Vec3Swizzles};
use muster_space::Collider;
use rand::Rng;

use crate::locate::TileIndex;
use crate::reach::Reach;
use crate::search::Shunned;
use crate::terrain::Terrain;
use crate::tile::Tile;
use crate::{BakeError, Hazards, Link, Passage, Path, Walker};

/// No point is moved onto fewer narrow cells than this that have no way out.
const TRAP_CELLS: f32 = 24.0;

/// Where one kind of body can walk, crouch, jump, drop, climb and swim in a map. It never changes once baked.
///
/// Every query first moves its points onto the mesh, as [`nearest`](Self::nearest) does.
#[derive(Clone, Debug, PartialEq)]
pub struct NavMesh {
    pub(crate) walker: Walker,
    pub(crate) cell_size: f32,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) links: Vec<Link>,
    pub(crate) passages: Vec<Passage>,
    pub(crate) index: TileIndex,
    pub(crate) reach: Reach,
    pub(crate) has_water: bool,
}

impl NavMesh {
    /// A mesh of these tiles, as yet without links.
    pub(crate) fn of(tiles: Vec<Tile>, walker: &Walker, cell_size: f32) -> Self {
        Self {
            walker: *walker,
            cell_size,
            links: Vec::new(),
            passages: Vec::new(),
            index: TileIndex::new(&tiles, cell_size),
            reach: Reach::default(),
            has_water: tiles.iter().any(|tile| tile.terrain.has(Terrain::WET)),
            tiles,
        }
    }

    /// The same with these links, and ready to be asked about ways.
    pub(crate) fn linked(mut self, mut links: Vec<Link>) -> Result<Self, BakeError> {
        crate::link::assign(&mut links, &mut self.tiles);
        self.reach = Reach::new(&self.tiles, &links)?;
        // A body on a few cells that seem to lead nowhere is better served by the floor next to them.
        let scrap = TRAP_CELLS * self.cell_size.powi(2) * Terrain::NARROW.appeal();
        self.index.retain(|tile| !self.reach.is_trap(tile, scrap));
        self.links = links;
        Ok(self)
    }

    /// The nearest place to stand, if there is one within eight radii to the side, and less than
    /// the walker's height above. A floor below is preferred, and may be any distance down.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.locate(point).map(|spot| spot.point)
    }

    /// Whether there is a way from one point to the other, in constant time. Drops go one way, so
    /// the way back may not exist.
    pub fn can_reach(&self, from: Vec3, to: Vec3) -> bool {
        let spots = self.locate(from).zip(self.locate(to));
        spots.is_some_and(|(from, to)| self.reach.connects(from.tile, to.tile))
    }

    /// A short way from one point to the other; there is one exactly when
    /// [`can_reach`](Self::can_reach) says so. It walks a little further to spare a jump or a drop.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let stops = self.stops(self.locate(from)?, self.locate(to)?, Shunned::default())?;
        Some(Path::through(&stops, self))
    }

    /// The length of the [`path`](Self::path) between two points, in metres.
    pub fn distance(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.path(from, to).map(|path| path.length())
    }

    /// Whether walking straight from `from` arrives at `to` without meeting a wall, a ledge or a
    /// ceiling that takes crouching.
    /// `from` may be just off the mesh, as when touching a wall. The height of `to` only picks the
    /// storey: it may be off by less than the walker's height.
    pub fn can_walk(&self, from: Vec3, to: Vec3) -> bool {
        let Some(from) = self.underfoot(from) else {
            return false;
        };
        // One who is crouching already may go on, and come out.
        let (mut is_upright, mut must_duck) = (false, false);
        let end = self.trace(from, to.xz(), |terrain, _| {
            must_duck |= is_upright && terrain.has(Terrain::LOW);
            is_upright |= !terrain.has(Terrain::LOW);
        });
        end.is_some_and(|end| !must_duck && (end.point.y - to.y).abs() < self.walker.height)
    }

    /// The mesh as quads for drawing, anticlockwise seen from above.
    pub fn polygons(&self) -> impl Iterator<Item = [Vec3; 4]> {
        self.tiles.iter().flat_map(Tile::quads)
    }

    /// Every jump, drop, climb, swim and way through a device.
    pub fn links(&self) -> &[Link] {
        &self.links
    }
}

/// Bakes the floors among `triangles`. They may overlap, and face either way; floors inside a
/// closed solid whose faces point outward are left out.
///
/// A map too large for the usual grid gets a coarser one: see [`cell_size`].
///
/// # Errors
/// If the input is not sound, has no floor, or is beyond even the coarsest grid.
pub fn bake(triangles: &[[Vec3; 3]], walker: &Walker) -> Result<NavMesh, BakeError> {
    bake_with(triangles, walker, &Hazards::default(), |_| {})
}

/// Like [`bake`](bake()), but keeps out of `hazards`, and calls `progress` now and then with
/// the share that is done, rising from 0 to 1.
///
/// # Errors
/// As for [`bake`](bake()).
pub fn bake_with(
    triangles: &[[Vec3; 3]],
    walker: &Walker,
    hazards: &Hazards,
    mut progress: impl FnMut(f32),
) -> Result<NavMesh, BakeError> {
    bake_until(triangles, &[], walker, hazards, |share| {
        progress(share);
        ControlFlow::Continue(())
    })
}

/// Like [`bake_with`](bake_with()), but with the ladders and water among `volumes`, and stops as
/// soon as `progress` says so.
///
/// # Errors
/// As for [`bake`](bake()), and [`BakeError::Cancelled`].
pub fn bake_until(
    triangles: &[[Vec3; 3]],
    volumes: &[Collider],
    walker: &Walker,
    hazards: &Hazards,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<NavMesh, BakeError> {
    crate::bake::bake(triangles, volumes, walker, hazards, &mut |share| {
        progress(share).continue_value().ok_or(BakeError::Cancelled)
    })
}

/// The body that `mesh` was baked for.
pub fn walker_of(mesh: &NavMesh) -> &Walker {
    &mesh.walker
}

/// The width of the baking grid's cells, in metres: about a third of the walker's radius, and up
/// to twice the radius on a very large map, where narrow ways are then missed.
pub fn cell_size(mesh: &NavMesh) -> f32 {
    mesh.cell_size
}

/// A place to roam to, chosen evenly by area among those that one can reach from `from` and come
/// back from. From a perch, which is a small area that drops into a much larger one, it is
/// chosen in the larger one.
pub fn random_point(mesh: &NavMesh, from: Vec3, rng: &mut (impl Rng + ?Sized)) -> Option<Vec3> {
    let tile = &mesh.tiles[mesh.reach.roam(mesh.locate(from)?.tile, rng.random())?];
    let share = glam::Vec2::new(rng.random(), rng.random());
    Some(tile.floor(tile.min + (tile.max - tile.min) * share))
}

/// About `count` points, spread evenly by area over the polygons whose middles are `wanted`.
/// Another `seed` gives other points.
pub fn spread_points(
    mesh: &NavMesh,
    count: usize,
    seed: u32,
    wanted: impl Fn(Vec3) -> bool,
) -> Vec<Vec3> {
    /// The steps of two sequences that fill a square evenly: the powers of the plastic number.
    const STEPS: glam::Vec2 = glam::Vec2::new(0.754_877_7, 0.569_840_3);
    let quads = mesh
        .polygons()
        .filter(|&[a, _, c, _]| wanted(a.midpoint(c)));
    let quads: Vec<_> = quads.collect();
    let area = |&[a, b, c, d]: &[Vec3; 4]| f64::from((c - a).cross(d - b).length() / 2.0);
    let each = quads.iter().map(area).sum::<f64>() / count as f64;
    let mut within = (STEPS * (seed % 4096) as f32 * 7.3).fract();
    let (mut points, mut owed) = (Vec::new(), f64::from(within.x) * each);
    for quad in quads.iter().filter(|_| each > 0.0) {
        let [a, b, c, d] = *quad;
        owed += area(quad);
        while owed >= each {
            (owed, within) = (owed - each, (within + STEPS).fract());
            points.push(a.lerp(b, within.x).lerp(d.lerp(c, within.x), within.y));
        }
    }
    points
}
