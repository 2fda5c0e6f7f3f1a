//! A few lines that show a solid: its sharp edges, and where some planes cut it.

use std::{collections::BTreeMap, f32::consts::FRAC_1_SQRT_2};

use glam::Vec3;

/// Faces meet at a sharp edge if the cosine between their normals is less than this.
const SMOOTH: f32 = 0.8;
/// Moves the planes off the corners of regular shapes, in metres.
const OFFSET: f32 = 3e-4;
/// Only a detailed mesh has more, and it would be drawn at every start.
const MAX_LINES: usize = 1000;

pub(super) fn outline(triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<[Vec3; 2]> {
    let triangles: Vec<_> = triangles.collect();
    let corners = triangles.iter().flatten().copied();
    let Some((min, max)) = corners
        .clone()
        .reduce(Vec3::min)
        .zip(corners.reduce(Vec3::max))
    else {
        return Vec::new();
    };
    let mut lines = sharp_edges(&triangles);
    let middle = min.midpoint(max);
    let mut planes = vec![(Vec3::X, middle), (Vec3::Z, middle)];
    if lines.is_empty() {
        let slanted = [1.0, -1.0].map(|z| Vec3::new(1.0, 0.0, z) * FRAC_1_SQRT_2);
        planes.extend(slanted.map(|normal| (normal, middle)));
        planes.extend([0.23, 0.5, 0.77].map(|share| (Vec3::Y, min.lerp(max, share))));
    }
    for (normal, through) in planes {
        let height = |corner: Vec3| normal.dot(corner - through) - OFFSET;
        lines.extend(triangles.iter().filter_map(|&it| cut(it, height)));
    }
    let stride = lines.len().div_ceil(MAX_LINES).max(1);
    lines.into_iter().step_by(stride).collect()
}

fn sharp_edges(triangles: &[[Vec3; 3]]) -> Vec<[Vec3; 2]> {
    let place = |corner: Vec3| (corner * 1e4).round().as_ivec3().to_array();
    let (mut faces, mut sharp) = (BTreeMap::new(), Vec::new());
    for &[a, b, c] in triangles {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        for edge in [[a, b], [b, c], [c, a]] {
            let mut ends = edge.map(place);
            ends.sort_unstable();
            let other: Option<Vec3> = faces.insert(ends, normal);
            sharp.extend(
                other
                    .filter(|other| other.dot(normal) < SMOOTH)
                    .map(|_| edge),
            );
        }
    }
    sharp
}

/// Where a triangle crosses the plane on which `height` is 0, unless that is hardly a line.
fn cut([a, b, c]: [Vec3; 3], height: impl Fn(Vec3) -> f32) -> Option<[Vec3; 2]> {
    let mut crossings = [[a, b], [b, c], [c, a]]
        .into_iter()
        .filter_map(|[from, to]| {
            let (start, end) = (height(from), height(to));
            ((start < 0.0) != (end < 0.0)).then(|| from.lerp(to, start / (start - end)))
        });
    let (from, to) = (crossings.next()?, crossings.next()?);
    (from.distance(to) > 20.0 * OFFSET).then_some([from, to])
}
