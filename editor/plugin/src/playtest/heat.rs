//! A report's squares, smoothed and laid on the level's floors, ramps and ledges.

use std::{array, collections::BTreeMap};

use fyrox_muster::{Vec3, check::Survey, playtest::Report};

/// A square is cut into this many tiles each way, and only those that have a floor are kept.
const CUTS: u8 = 3;
/// The rest are in sides of a square. How far the floor may be from the square's height:
const SLACK: f32 = 0.7;
/// How far a count is spread.
const BLUR: f32 = 0.8;
/// The share of tiles that are under the top of the scale. One hot spot must not pale the rest.
const UNDER_TOP: f32 = 0.99;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Layer {
    #[default]
    Deaths,
    Kills,
    Walking,
}

pub(super) struct Tile {
    pub storey: usize,
    pub corners: [Corner; 4],
}

pub(super) struct Corner {
    pub position: Vec3,
    /// For each [`Layer`], in a square metre and a match.
    pub rates: [f32; 3],
}

pub(super) struct Floor {
    pub tiles: Vec<Tile>,
    tops: [f32; 3],
}

impl Floor {
    pub fn new(report: &Report, survey: &Survey) -> Self {
        let size = report.heat.cell_size;
        let columns = columns(report);
        let scale = 1.0 / (size * size * report.matches as f32);

        let mut tiles = Vec::new();
        for (&[x, z], cell) in columns
            .iter()
            .flat_map(|(at, cells)| cells.iter().map(move |it| (at, it)))
        {
            let middle = cell.middle;
            let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dz| [x + dx, z + dz]));
            let mut near: Vec<_> = around
                .filter_map(|it| columns.get(&it))
                .flatten()
                .copied()
                .collect();
            near.retain(|other| (other.middle.y - middle.y).abs() < 1.0 + SLACK * size / 2.0);
            let corner = |position| Corner {
                position,
                rates: mean(&near, position, BLUR * size).map(|count| count * scale),
            };
            let storey = report.plan.storey_of(middle.y);
            tiles.extend(lay(*cell, size, survey).into_iter().map(|corners| Tile {
                storey,
                corners: corners.map(corner),
            }));
        }
        let top = |layer: usize| {
            let rates = tiles.iter().map(|tile| tile.corners[0].rates[layer]);
            let mut rates: Vec<_> = rates.filter(|&rate| rate > 0.0).collect();
            rates.sort_by(f32::total_cmp);
            let at = (rates.len() as f32 * UNDER_TOP) as usize;
            rates.get(at).copied().unwrap_or_default()
        };
        Self {
            tops: array::from_fn(top),
            tiles,
        }
    }

    /// The rate that is painted hottest.
    pub fn top(&self, layer: Layer) -> f32 {
        self.tops[layer as usize]
    }
}

#[derive(Clone, Copy)]
struct Square {
    middle: Vec3,
    /// For each [`Layer`].
    counts: Vec3,
}

/// The squares above each other at each place. Those where nothing happened count too.
fn columns(report: &Report) -> BTreeMap<[i32; 2], Vec<Square>> {
    let (size, mut columns) = (report.heat.cell_size, BTreeMap::<_, Vec<Square>>::new());
    let index = |metres: f32| (metres / size).floor() as i32;
    for cell in &report.heat.cells {
        let middle = Vec3::from(cell.position);
        let counts = [cell.deaths, cell.kills, cell.walked]
            .map(|it| it as f32)
            .into();
        let column = columns.entry([middle.x, middle.z].map(index));
        column.or_default().push(Square { middle, counts });
    }
    for &[x0, z0, x1, z1, y] in &report.plan.floors {
        let span = |from, to| index(from)..=index(to);
        for place in span(x0, x1).flat_map(|x| span(z0, z1).map(move |z| [x, z])) {
            let column = columns.entry(place).or_default();
            if column
                .iter()
                .all(|it| (it.middle.y - y).abs() > 2.0 * SLACK * size)
            {
                let [x, z] = place.map(|it| (it as f32 + 0.5) * size);
                let (middle, counts) = (Vec3::new(x, y, z), Vec3::ZERO);
                column.push(Square { middle, counts });
            }
        }
    }
    columns
}

/// The counts of `cells`, weighted by how near each is.
fn mean(cells: &[Square], at: Vec3, blur: f32) -> [f32; 3] {
    let (mut sum, mut weights) = (Vec3::ZERO, f32::MIN_POSITIVE);
    for cell in cells {
        let apart = (cell.middle - at).with_y(0.0).length() / blur;
        let weight = (-apart * apart / 2.0).exp();
        sum += cell.counts * weight;
        weights += weight;
    }
    (sum / weights).to_array()
}

/// The corners of the tiles of a square.
fn lay(Square { middle, counts }: Square, size: f32, survey: &Survey) -> Vec<[Vec3; 4]> {
    let step = size / f32::from(CUTS);
    let floor = |at: Vec3, slack: f32| {
        let hit = survey.cast_ray(at + Vec3::Y * slack, Vec3::NEG_Y, 2.0 * slack);
        // A ray that begins in a wall hits at once.
        hit.filter(|hit| hit.y < at.y + 0.99 * slack)
    };
    let square = |at: Vec3, side: f32| {
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
            .map(|[x, z]| at + Vec3::new(x, 0.0, z) * side / 2.0)
    };
    let offsets = (0..CUTS).map(|cut| (f32::from(cut) + 0.5) * step - size / 2.0);
    let middles =
        (offsets.clone()).flat_map(|x| offsets.clone().map(move |z| Vec3::new(x, 0.0, z)));
    let tiles: Vec<_> = middles
        .filter_map(|offset| floor(middle + offset, SLACK * size))
        .map(|at| square(at, step).map(|corner| floor(corner, SLACK * step).unwrap_or(corner)))
        .collect();
    match tiles.is_empty() && counts != Vec3::ZERO {
        // A death in a fall has no floor.
        true => vec![square(middle, size)],
        false => tiles,
    }
}
