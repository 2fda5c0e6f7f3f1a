//! The voxel grid: how fine it is, and the walker measured in its cells.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::normal;
use crate::{BakeError, Hazards, Walker};

pub(super) const CELLS_A_RADIUS: f32 = 3.2;
/// The finest and the coarsest that the walker's height is divided.
const LEVELS_A_BODY: [f32; 2] = [140.0, 35.0];
pub(super) const MAX_COLUMNS: f32 = 2_000_000.0;
/// `rerecast` counts cells and levels in 16 bits.
const MAX_SIDE: f32 = 60_000.0;
/// The most cells that all triangles together may cover. It bounds both time and memory.
const MAX_COVERED: usize = 24_000_000;

/// Columns of square cells, each divided into levels.
pub(super) struct Grid {
    pub origin: Vec3,
    pub size: IVec2,
    pub levels: i32,
    /// A cell's width, in metres.
    pub cell: f32,
    /// A level's height, in metres.
    pub level: f32,
    /// The walker's radius, in cells.
    pub radius: i32,
    /// The walker's height, in levels.
    pub height: i32,
    /// The same when it crouches.
    pub crouch: i32,
    /// The walker's radius, in metres.
    pub body_radius: f32,
    /// The most levels that a slope rises from one cell to the next.
    pub slope: i32,
    /// The most levels between neighbouring cells that the walker walks over.
    pub step: i32,
}

impl Grid {
    /// The finest grid over `triangles` that stays within the limits.
    pub fn fit(
        triangles: &[[Vec3; 3]],
        walker: &Walker,
        hazards: &Hazards,
    ) -> Result<Self, BakeError> {
        let corners = || triangles.iter().flatten().copied();
        let mut min = corners().reduce(Vec3::min).ok_or(BakeError::NoFloor)?;
        let max = corners().fold(min, Vec3::max);
        min.y = min.y.max(hazards.lowest_safe() - walker.height);
        let size = max - min;
        let [thinnest, thickest] = LEVELS_A_BODY.map(|levels| walker.height / levels);
        let level = (size.y / (MAX_SIDE - 1.0)).clamp(thinnest, thickest);
        let (area, outline) = coverage(triangles, hazards, min, max);

        let finest = walker.radius / CELLS_A_RADIUS;
        let fits = |cell: &f32| {
            let columns = size.xz() / *cell + 4.0;
            columns.element_product() <= MAX_COLUMNS
                && columns.max_element().max(size.y / level) <= MAX_SIDE
        };
        let choices: Vec<f32> = std::iter::successors(Some(finest), |cell| Some(cell * 1.1))
            .take_while(|&cell| cell <= 2.0 * walker.radius)
            .filter(fits)
            .collect();
        if choices.is_empty() {
            return Err(BakeError::TooLarge { size });
        }
        let covered = |cell: f32| area / f64::from(cell * cell) + outline / f64::from(cell);
        let cell = choices
            .into_iter()
            .find(|&cell| covered(cell) <= MAX_COVERED as f64);
        let cell = cell.ok_or(BakeError::TooDetailed {
            what: "voxels of surface",
            limit: MAX_COVERED,
        })?;

        let whole_levels = |metres: f32| (metres / level - 0.01).ceil() as i32;
        let slope_rise = (finest * walker.max_slope.tan() + level).min(walker.height);
        Ok(Self {
            // Maps are drawn in round numbers. The odd margins keep their faces off the cells' sides,
            // and their diagonals off the cells' centres.
            origin: min - Vec3::new(1.47 * cell, 1.5 * level, 1.41 * cell),
            size: (size.xz() / cell).as_ivec2() + 4,
            levels: (size.y / level) as i32 + 4,
            cell,
            level,
            // A wall fills every cell that it touches, which makes up the rest.
            radius: (walker.radius / cell - 0.25).ceil() as i32,
            height: whole_levels(walker.height),
            crouch: whole_levels(walker.crouch_height),
            body_radius: walker.radius,
            slope: whole_levels(slope_rise),
            step: whole_levels(walker.step_height.max(slope_rise)),
        })
    }

    /// The corner of a cell that has the least coordinates.
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        self.origin.xz() + cell.as_vec2() * self.cell
    }

    /// The height of a surface whose voxels end at `level`: it is somewhere in the level below.
    pub fn surface(&self, level: i32) -> f32 {
        self.origin.y + (level as f32 - 0.5) * self.level
    }

    /// The level at which the voxels of a surface at `height` end.
    pub fn level_at(&self, height: f32) -> i32 {
        ((height - self.origin.y) / self.level)
            .clamp(-1e6, 1e6)
            .ceil() as i32
    }

    pub fn centre(&self, cell: IVec2, level: i32) -> Vec3 {
        let centre = self.corner(cell) + self.cell / 2.0;
        Vec3::new(centre.x, self.surface(level), centre.y)
    }

    /// The cell that holds `point`, or the nearest one.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin.xz()) / self.cell)
            .as_ivec2()
            .clamp(IVec2::ZERO, self.size - 1)
    }
}

/// The number of `cell`'s column in a grid of `size`, if it is inside.
pub(super) fn column(size: IVec2, cell: IVec2) -> Option<usize> {
    let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all();
    inside.then(|| (cell.y * size.x + cell.x) as usize)
}

/// The cells from `min` to `max`, both included, row by row.
pub(super) fn cells(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| IVec2::new(x, z)))
}

/// The area that must be drawn into the grid, seen from above, and the length of its outlines.
fn coverage(triangles: &[[Vec3; 3]], hazards: &Hazards, min: Vec3, max: Vec3) -> (f64, f64) {
    let of_triangles = triangles.iter().map(|corners| {
        let [a, b, c] = corners.map(|corner| corner.xz());
        let extent = a.max(b).max(c) - a.min(b).min(c);
        (normal(corners).y.abs() / 2.0, extent.element_sum())
    });
    let of_hazards = hazards.boxes().map(|(low, high)| {
        let extent = (high.min(max) - low.max(min)).xz().max(Vec2::ZERO);
        (extent.element_product(), extent.element_sum())
    });
    of_triangles
        .chain(of_hazards)
        .fold((0.0, 0.0), |(area, outline), part| {
            (area + f64::from(part.0), outline + f64::from(part.1))
        })
}
