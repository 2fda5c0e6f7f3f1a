//! Baking: from triangles to voxels, from voxels to tiles, and the links between tiles.
//!
//! Voxels settle the open floor. For the rest they only make suggestions, which the character motor
//! then tries: the middle lines of narrow places, and every jump, drop, climb and swim.
//!
//! `rerecast` makes the voxels. Its later stages are not used: they fill in a region's holes, and
//! give up on a whole map for one outline that crosses itself.

mod buried;
mod candidates;
mod flight;
mod floors;
mod grid;
mod links;
mod narrows;
mod patches;
mod pawn;
mod rectangles;
mod room;
mod solids;
mod techniques;
mod thinning;
mod tiling;
mod water;
mod window;

use glam::Vec3;
use muster_space::Collider;

use crate::{BakeError, Hazards, NavMesh, Walker};
use floors::Floors;
use grid::Grid;
use pawn::Pawn;
use rectangles::Cover;
use water::Waters;

const MAX_TRIANGLES: usize = 4_000_000;
/// Beyond this, a float is too coarse to tell where in a cell a point is.
const MAX_COORDINATE: f32 = 10_000.0;

/// Is told the share that is done, and may stop the bake.
type Progress<'a> = &'a mut dyn FnMut(f32) -> Result<(), BakeError>;

pub(crate) fn bake(
    triangles: &[[Vec3; 3]],
    volumes: &[Collider],
    walker: &Walker,
    hazards: &Hazards,
    progress: Progress<'_>,
) -> Result<NavMesh, BakeError> {
    walker.validate()?;
    hazards.validate()?;
    progress(0.0)?;
    let triangles = usable(triangles, walker, hazards)?;
    let grid = Grid::fit(&triangles, walker, hazards)?;
    let solids = solids::voxelize(&triangles, &grid, walker, &mut |share| {
        progress(share * 0.35)
    })?;
    let mut floors = Floors::new(&solids, &Waters::new(volumes, walker)?, &grid)?;
    progress(0.4)?;
    let mut unfit = buried::find(&floors, &triangles, &grid);
    let depths = (
        Vec3::NEG_INFINITY,
        Vec3::INFINITY.with_y(hazards.lowest_safe()),
    );
    for (min, max) in hazards.boxes().chain([depths]) {
        unfit.extend(floors.touching(min, max, &grid));
    }
    unfit.into_iter().for_each(|floor| floors.rule_out(floor));
    progress(0.45)?;

    let mut pawn = Pawn::new(&triangles, volumes, walker, hazards)?;
    let ladders = pawn.ladders();
    // Whoever brushes past a ladder takes hold of it.
    let berth = Vec3::new(grid.cell, grid.level, grid.cell);
    let at_ladders = ladders.iter();
    let at_ladders =
        at_ladders.flat_map(|&[min, max]| floors.touching(min - berth, max + berth, &grid));
    let at_ladders: Vec<usize> = at_ladders.collect();
    room::classify(&mut floors, &at_ladders, &grid);
    progress(0.5)?;
    let stances = narrows::find(&mut floors, &solids, &grid, &mut pawn, &mut |share| {
        progress(0.5 + share * 0.15)
    })?;
    let cover = Cover::new(&floors)?;
    let tiles = tiling::tiles(&cover, &floors, &grid);
    if tiles.is_empty() {
        return Err(BakeError::NoFloor);
    }
    progress(0.7)?;

    let mesh = NavMesh::of(tiles, walker, grid.cell);
    let site = candidates::Site {
        grid: &grid,
        solids: &solids,
        floors: &floors,
        cover: &cover,
        stances: &stances,
        ladders: &ladders,
        mesh: &mesh,
    };
    let links = links::connect(&site, &mut pawn, &mut |share| progress(0.7 + share * 0.29))?;
    let mesh = mesh.linked(links)?;
    progress(1.0)?;
    Ok(mesh)
}

/// The triangles that have an area and are not wholly under the kill height, the highest first.
fn usable(
    triangles: &[[Vec3; 3]],
    walker: &Walker,
    hazards: &Hazards,
) -> Result<Vec<[Vec3; 3]>, BakeError> {
    if triangles.len() > MAX_TRIANGLES {
        return Err(BakeError::TooDetailed {
            what: "triangles",
            limit: MAX_TRIANGLES,
        });
    }
    // What is far from the focus is cut off, so it may be as far as it likes.
    let reach = hazards.focus.map_or(MAX_COORDINATE, |_| f32::MAX);
    within(triangles, reach)?;
    let top = |[a, b, c]: &[Vec3; 3]| a.y.max(b.y).max(c.y);
    let mut usable = triangles.to_vec();
    usable.retain(|corners| top(corners) >= hazards.lowest_safe());
    let mut usable = window::crop(&usable, walker, hazards).unwrap_or(usable);
    within(&usable, MAX_COORDINATE)?;
    usable.retain(|corners| normal(corners).length_squared() > 1e-14);
    // A column of voxels is a list searched from the bottom, so this order keeps insertion short.
    usable.sort_by(|a, b| top(b).total_cmp(&top(a)));
    Ok(usable)
}

fn within(triangles: &[[Vec3; 3]], reach: f32) -> Result<(), BakeError> {
    let in_range = |corner: &Vec3| corner.abs().cmple(Vec3::splat(reach)).all();
    let stray = triangles
        .iter()
        .position(|corners| !corners.iter().all(in_range));
    stray.map_or(Ok(()), |index| {
        Err(BakeError::BadTriangle {
            index,
            limit: MAX_COORDINATE,
        })
    })
}

/// A triangle's normal, as long as twice its area.
fn normal(&[a, b, c]: &[Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}
