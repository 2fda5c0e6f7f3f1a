//! Finds the false floors inside solids.
//!
//! Voxels are drawn for faces only, so a tall block is hollow and the floor runs on inside it.
//! Coming down from the sky, a face that looks up enters a solid and one that looks down leaves it.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::floors::Floors;
use super::grid::{Grid, cells};
use super::normal;

/// The indices of the floors on which a body's waist would be inside a closed solid.
pub(super) fn find(floors: &Floors, triangles: &[[Vec3; 3]], grid: &Grid) -> Vec<usize> {
    // For each floor: the solids entered less those left, above its waist and below it.
    let mut crossings = vec![[0_i32; 2]; floors.all.len()];
    for corners in triangles {
        let normal = normal(corners);
        if normal.y.abs() < 1e-6 * normal.length() {
            continue;
        }
        for cell in covered_cells(corners.map(|corner| corner.xz()), grid) {
            let offset = grid.centre(cell, 0).xz() - corners[0].xz();
            let height = corners[0].y - offset.dot(normal.xz()) / normal.y;
            for index in floors.in_cell(cell) {
                let waist = grid.surface(i32::from(floors.all[index].level) + grid.crouch / 2);
                crossings[index][usize::from(height < waist)] += normal.y.signum() as i32;
            }
        }
    }
    // Where the two do not cancel, some surface is open, and the count says nothing.
    let is_buried =
        |&index: &usize| matches!(crossings[index], [above, below] if above > 0 && above == -below);
    (0..floors.all.len()).filter(is_buried).collect()
}

/// The cells whose centres a triangle covers. Of two that share an edge, only one has a centre on it.
fn covered_cells(corners: [Vec2; 3], grid: &Grid) -> impl Iterator<Item = IVec2> {
    let mut corners = corners.map(|corner| (corner - grid.origin.xz()) / grid.cell - 0.5);
    corners.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [a, b, c] = corners;
    (a.y.ceil() as i32..c.y.ceil() as i32).flat_map(move |row| {
        let z = row as f32;
        let meet = |p: Vec2, q: Vec2| (p.x + (q.x - p.x) * (z - p.y) / (q.y - p.y)).ceil() as i32;
        let (long, short) = (meet(a, c), if z < b.y { meet(a, b) } else { meet(b, c) });
        cells(
            IVec2::new(long.min(short), row),
            IVec2::new(long.max(short) - 1, row),
        )
    })
}
