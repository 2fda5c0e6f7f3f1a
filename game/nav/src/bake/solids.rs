//! The map as solid voxels, and the room that they leave for a body.

use glam::{IVec2, Vec3, Vec3A};
use rerecast::{Aabb3d, AreaType, Heightfield, HeightfieldBuilder};

use super::grid::{Grid, column};
use super::{Progress, normal};
use crate::{BakeError, Walker};

/// Draws the triangles into voxels, and marks the tops that are level enough.
pub(super) fn voxelize(
    triangles: &[[Vec3; 3]],
    grid: &Grid,
    walker: &Walker,
    progress: Progress<'_>,
) -> Result<Solids, BakeError> {
    let extent = grid.size.as_vec2() * grid.cell;
    let extent = Vec3::new(extent.x, grid.levels as f32 * grid.level, extent.y);
    let builder = HeightfieldBuilder {
        aabb: Aabb3d {
            min: grid.origin,
            max: grid.origin + extent,
        },
        cell_size: grid.cell,
        cell_height: grid.level,
    };
    let mut voxels = builder
        .build()
        .map_err(|error| BakeError::Voxels(error.to_string()))?;
    let steepest = walker.max_slope.cos() - 1e-4;
    let report_every = triangles.len() / 32 + 1;
    for (index, corners) in triangles.iter().enumerate() {
        if index % report_every == 0 {
            progress(index as f32 / triangles.len() as f32)?;
        }
        // Colliders have two sides, and mirroring a mesh turns its faces over.
        let is_floor = normal(corners).normalize().y.abs() >= steepest;
        let area = if is_floor {
            AreaType::DEFAULT_WALKABLE
        } else {
            AreaType::NOT_WALKABLE
        };
        voxels
            .rasterize_triangle(corners.map(Vec3A::from), area, (grid.height / 35) as u16)
            .map_err(|error| BakeError::Voxels(error.to_string()))?;
    }
    voxels.filter_low_hanging_walkable_obstacles(grid.step as u16);
    Ok(Solids::new(&voxels))
}

/// The level of the ceiling under the open sky.
const SKY: i32 = u16::MAX as i32;
/// The level of the floor where there is none.
const VOID: i32 = -SKY;

/// The free levels between two solids in one column.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub floor: i32,
    pub ceiling: i32,
    pub is_walkable: bool,
}

/// The gaps of every column, from the bottom up.
pub(super) struct Solids {
    size: IVec2,
    /// Where each column's runs begin, and where the last one's end.
    starts: Vec<u32>,
    /// The bottom and top level of each run of solid voxels, and whether one can stand on it.
    runs: Vec<([u16; 2], bool)>,
}

impl Solids {
    fn new(voxels: &Heightfield) -> Self {
        let mut starts = vec![0];
        let mut runs = Vec::new();
        for lowest in &voxels.spans {
            let lowest = lowest.map(|key| voxels.span(key));
            let spans = std::iter::successors(lowest, |span| span.next.map(|key| voxels.span(key)));
            runs.extend(spans.map(|span| ([span.min, span.max], span.area.is_walkable())));
            starts.push(runs.len() as u32);
        }
        Self {
            size: IVec2::new(voxels.width.into(), voxels.height.into()),
            starts,
            runs,
        }
    }

    /// The gaps of a column, from the one under everything to the one over everything.
    pub fn gaps(&self, cell: IVec2) -> impl Iterator<Item = Gap> {
        let runs = column(self.size, cell).map_or(&[][..], |column| {
            &self.runs[self.starts[column] as usize..self.starts[column + 1] as usize]
        });
        (0..runs.len() + 1).map(move |above| {
            let below = runs.get(above.wrapping_sub(1));
            Gap {
                floor: below.map_or(VOID, |&([_, top], _)| top.into()),
                ceiling: runs
                    .get(above)
                    .map_or(SKY, |&([bottom, _], _)| bottom.into()),
                is_walkable: below.is_some_and(|&(_, is_walkable)| is_walkable),
            }
        })
    }
}
