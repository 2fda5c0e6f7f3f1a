//! The floor that nobody came near.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use muster_world::Vec3;

use super::scenery::Scenery;
use crate::{
    FloorPlan, Heat, Spot, Unwalked,
    stats::{place, rounded},
};

/// A larger floor is cut into larger squares.
const MAX_SQUARES: f32 = 50_000.0;
const MAX_PIECES: usize = 5;
/// A smaller piece, in square metres, is a corner.
const LEAST_PIECE: u64 = 10;

type Key = [i32; 3];

/// `None` without the map's own floors, or without word of where anyone walked.
pub(super) fn measure(plan: &FloorPlan, heat: &Heat, scenery: &Scenery) -> Option<Unwalked> {
    scenery.map()?.navigation().ok()?;
    let area: f32 = plan
        .floors
        .iter()
        .map(|it| (it[2] - it[0]) * (it[3] - it[1]))
        .sum();
    let size = heat.cell_size.max((area / MAX_SQUARES).sqrt());
    let key = |at: Vec3| {
        (at / Vec3::new(size, 1.5, size))
            .floor()
            .as_ivec3()
            .to_array()
    };
    let walked = heat.cells.iter().filter(|cell| cell.walked > 0);
    let walked: BTreeSet<_> = walked.map(|cell| key(cell.position.into())).collect();
    let mut squares = BTreeMap::new();
    for &[x0, z0, x1, z1, height] in &plan.floors {
        let middles = |from: f32, to: f32| {
            let [first, end] = [from, to].map(|it| (it / size).round() as i32);
            (first..end).map(|index| (index as f32 + 0.5) * size)
        };
        for x in middles(x0, x1) {
            let row = middles(z0, z1).map(|z| Vec3::new(x, height, z));
            squares.extend(row.map(|at| (key(at), at)));
        }
    }
    let all = Some(squares.len()).filter(|&all| all > 0 && !walked.is_empty())?;
    squares.retain(|&key, _| !around(key).any(|near| walked.contains(&near)));
    let share = rounded(squares.len() as f64 / all as f64, 5);

    let mut pieces = Vec::new();
    while let Some((first, at)) = squares.pop_first() {
        let (mut piece, mut edge) = (vec![at], vec![first]);
        while let Some(key) = edge.pop() {
            for (key, at) in around(key).filter_map(|it| squares.remove_entry(&it)) {
                edge.push(key);
                piece.push(at);
            }
        }
        pieces.push(piece);
    }
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    let spot = |piece: &Vec<Vec3>| {
        let middle = piece.iter().sum::<Vec3>() / piece.len() as f32;
        let &at = piece
            .iter()
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        let count = (piece.len() as f32 * size * size) as u64;
        (count >= LEAST_PIECE).then(|| Spot {
            position: place(at),
            name: scenery.name_at(at, None),
            count,
        })
    };
    let pieces = pieces.iter().take(MAX_PIECES).filter_map(spot).collect();
    Some(Unwalked { share, pieces })
}

fn around([x, y, z]: Key) -> impl Iterator<Item = Key> {
    (0..27).map(move |at| [x + at % 3 - 1, y + at / 3 % 3 - 1, z + at / 9 - 1])
}
