//! Sorts the floors by the room that they leave a body: plenty, only to crouch, or too little to tell.

use super::floors::{Floors, ROUNDING};
use super::grid::Grid;
use crate::terrain::Terrain;

/// Marks floors as low, and as narrow where voxels cannot tell whether the walker gets by.
/// The `shunned` floors count as edges.
pub(super) fn classify(floors: &mut Floors, shunned: &[usize], grid: &Grid) {
    let mut steep = Vec::new();
    for index in 0..floors.all.len() {
        let floor = &floors.all[index];
        let rise = |side| {
            let [a, b] = [floor.beside(side)?, floor.beside(side + 2)?];
            let beyond = floors.all[b].beside(side + 2).unwrap_or(b);
            Some(i32::from(
                floors.all[a].level.abs_diff(floors.all[beyond].level),
            ))
        };
        match rise(0).zip(rise(1)) {
            None => floors.all[index].inset = 0,
            // Steps with next to no tread between them give the body no footing.
            Some((x, z)) if x.max(z) > 2 * grid.step + grid.slope => steep.push(index),
            Some(_) => {}
        }
    }
    for _ in 0..=grid.radius {
        for index in std::mem::take(&mut steep) {
            let floor = &mut floors.all[index];
            if !floor.terrain.has(Terrain::NARROW) {
                floor.terrain = floor.terrain | Terrain::NARROW;
                steep.extend(floor.neighbours());
            }
        }
    }
    for &index in shunned {
        floors.all[index].inset = 0;
    }
    measure_insets(floors);

    let headroom = headroom(floors, grid);
    for (floor, room) in floors.all.iter_mut().zip(headroom) {
        let is_low = room < grid.height - ROUNDING / 2;
        // A swimmer cannot crouch.
        let is_tight = room < grid.crouch || is_low && floor.terrain.has(Terrain::WET);
        if is_tight || i32::from(floor.inset) < 2 * grid.radius {
            floor.terrain = floor.terrain | Terrain::NARROW;
        } else if is_low && !floor.terrain.has(Terrain::NARROW) {
            floor.terrain = floor.terrain | Terrain::LOW;
        }
    }
}

/// A chamfer distance transform: two half cells to a side, and three to a corner.
fn measure_insets(floors: &mut Floors) {
    let count = floors.all.len();
    let mut relax = |index: usize, turns: [[usize; 2]; 2]| {
        let mut inset = floors.all[index].inset;
        for [side, turn] in turns {
            if let Some(next) = floors.all[index].beside(side).map(|it| &floors.all[it]) {
                let corner = next.beside(turn).map_or(u8::MAX, |it| floors.all[it].inset);
                inset = inset
                    .min(next.inset.saturating_add(2))
                    .min(corner.saturating_add(3));
            }
        }
        floors.all[index].inset = inset;
    };
    (0..count).for_each(|index| relax(index, [[0, 3], [3, 2]]));
    for index in (0..count).rev() {
        relax(index, [[2, 1], [1, 0]]);
    }
}

/// For each floor, the levels that a capsule centred there has from its feet to its head.
///
/// The capsule's round ends let what is off to the side come nearer. Their outline is convex, so
/// spreading each height by one cell at a time, with a growing allowance, traces it.
fn headroom(floors: &Floors, grid: &Grid) -> impl Iterator<Item = i32> + use<> {
    let radius = grid.body_radius;
    let curve = |cells: i32| {
        let aside = (cells as f32 * grid.cell).min(radius);
        ((radius - (radius * radius - aside * aside).sqrt()) / grid.level) as u16
    };
    let ends = floors.all.iter().map(|floor| [floor.level, floor.ceiling]);
    let mut ends: Vec<[u16; 2]> = ends.collect();
    let mut spread = ends.clone();
    for axis in 0..2 {
        for cells in 1..=grid.radius {
            let allowance = curve(cells) - curve(cells - 1);
            for (index, floor) in floors.all.iter().enumerate() {
                let [a, b] = [axis, axis + 2].map(|side| ends[floor.beside(side).unwrap_or(index)]);
                spread[index] = [
                    ends[index][0].max(a[0].max(b[0]).saturating_sub(allowance)),
                    ends[index][1].min(a[1].min(b[1]).saturating_add(allowance)),
                ];
            }
            std::mem::swap(&mut ends, &mut spread);
        }
    }
    ends.into_iter()
        .map(|[level, ceiling]| i32::from(ceiling) - i32::from(level))
}
