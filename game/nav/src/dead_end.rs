//! Where a way that does not get through comes nearest to doing so.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::tile::Tile;
use crate::{NavMesh, Walker};

/// How far from the end of a way its other half is looked for, in the walker's radii, in turn.
const RANGES: [f32; 3] = [6.0, 30.0, f32::INFINITY];
/// How much it counts against a place that it is far from the start. Along a wall, all are alike.
const DETOUR: f32 = 0.002;
/// The share of its width that a break counts for if one can see across it. An opening that is too
/// small is more likely to be meant as the way than a thin wall is.
const IN_SIGHT: f32 = 0.3;
/// The most breaks that are looked across.
const MAX_LOOKS: usize = 4096;

/// The two sides of what keeps one point from reaching another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The last place that can be reached.
    pub end: Vec3,
    /// The nearest place from which the way goes on.
    pub onward: Vec3,
}

/// Where the floor that `from` leads to comes nearest to the floor that leads to `to`. `is_clear`
/// says whether nothing solid is between two points. Nothing if there is a way, or if either point is
/// off the mesh.
pub fn dead_end(
    mesh: &NavMesh,
    [from, to]: [Vec3; 2],
    is_clear: impl Fn(Vec3, Vec3) -> bool,
) -> Option<DeadEnd> {
    let (from, to) = (mesh.locate(from)?, mesh.locate(to)?);
    if mesh.reach.connects(from.tile, to.tile) {
        return None;
    }
    let Walker { radius, height, .. } = mesh.walker;
    let within = |radii: f32| {
        let (range, mut found) = (radii * radius, Vec::new());
        let reached = (0..mesh.tiles.len()).filter(|&near| mesh.reach.connects(from.tile, near));
        for near in reached.map(|near| &mesh.tiles[near]) {
            let around = mesh.index.tiles_over(near.min - range, near.max + range);
            let mut beyond =
                Vec::from_iter(around.filter(|&far| mesh.reach.connects(far, to.tile)));
            beyond.sort_unstable();
            beyond.dedup();
            let stride = radius * radii.min(RANGES[1] * 4.0) / RANGES[0] / 2.0;
            found.extend(outline(near, stride).filter_map(|end| {
                let floors = beyond.iter().map(|&far| mesh.tiles[far].floor(end.xz()));
                let onward = floors.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)))?;
                (end.distance(onward) <= range).then_some(DeadEnd { end, onward })
            }));
        }
        (!found.is_empty()).then_some(found)
    };
    let mut found = RANGES.into_iter().find_map(within)?;
    let width = |it: &DeadEnd| it.end.distance(it.onward) + DETOUR * it.end.distance(from.point);
    found.sort_by(|a, b| width(a).total_cmp(&width(b)));
    let nearest = *found.first()?;
    let is_in_sight = |it: &&DeadEnd| {
        let mut rises = [0.2, 0.5, 0.9]
            .map(|share| Vec3::Y * share * height)
            .into_iter();
        rises.any(|rise| is_clear(it.end + rise, it.onward + rise))
    };
    let rivals = found.iter().take(MAX_LOOKS);
    let mut rivals = rivals.take_while(|it| IN_SIGHT * width(it) <= width(&nearest));
    Some(*rivals.find(is_in_sight).unwrap_or(&nearest))
}

/// Points round a tile, about `stride` apart.
fn outline(tile: &Tile, stride: f32) -> impl Iterator<Item = Vec3> {
    let (min, max) = (tile.min, tile.max);
    let corners = [
        min,
        Vec2::new(min.x, max.y),
        max,
        Vec2::new(max.x, min.y),
        min,
    ];
    (0..4).flat_map(move |side| {
        let (from, to) = (corners[side], corners[side + 1]);
        let count = (from.distance(to) / stride).ceil();
        (0..count as u32).map(move |step| tile.floor(from.lerp(to, step as f32 / count)))
    })
}
