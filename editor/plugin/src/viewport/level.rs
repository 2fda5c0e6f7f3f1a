//! The lines of the kill height and of the navmesh.

use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_muster::{Vec3, bot::NavMesh, check::Survey};
use muster_nav::Gait;

use super::Pen;

const DEADLY: Color = Color::opaque(255, 60, 40);
const WALK: Color = Color::opaque(40, 200, 255);
const JUMP: Color = Color::opaque(255, 240, 60);
const DROP: Color = Color::opaque(150, 90, 255);
/// Squares along each side of the kill height's grid.
const SQUARES: u8 = 24;
/// How far that grid reaches beyond the level, in metres.
const OVERHANG: f32 = 10.0;
/// With more groups of starts that cannot reach each other, sorting out the links would take too long.
const MAX_ORIGINS: usize = 8;
/// Keeps the navmesh from flickering in the floor, in metres.
const LIFT: Vec3 = Vec3::new(0.0, 0.06, 0.0);

/// A grid under the level, with posts up to it: the grid alone is often far out of view.
pub(super) fn draw_kill_height(survey: &Survey, lines: &mut Vec<Line>) {
    let Some(height) = survey.kill_height() else {
        return;
    };
    let (low, high) = survey.bounds().unwrap_or_default();
    let (near, far) = (low - OVERHANG, high + OVERHANG);
    let mut pen = Pen::new(lines, DEADLY);
    for square in 0..=SQUARES {
        let at = near.lerp(far, f32::from(square) / f32::from(SQUARES));
        pen.path([near.z, far.z].map(|z| Vec3::new(at.x, height, z)));
        pen.path([near.x, far.x].map(|x| Vec3::new(x, height, at.z)));
    }
    for (x, z) in [
        (low.x, low.z),
        (low.x, high.z),
        (high.x, low.z),
        (high.x, high.z),
    ] {
        pen.path([height, low.y].map(|y| Vec3::new(x, y, z)));
    }
}

/// Jumps and drops that no start leads to are left out: those from every beam and wall would hide the level.
pub(super) fn navmesh_lines(navmesh: &NavMesh, starts: impl Iterator<Item = Vec3>) -> Vec<Line> {
    let leads_to = |origins: &[Vec3], to| origins.iter().any(|&from| navmesh.can_reach(from, to));
    let mut origins = Vec::new();
    for start in starts.filter(|&start| navmesh.can_reach(start, start)) {
        if !leads_to(&origins, start) {
            origins.push(start);
        }
    }
    let shows_all = origins.is_empty() || origins.len() > MAX_ORIGINS;
    let mut lines = Vec::new();
    let mut pen = Pen::new(&mut lines, WALK);
    for [a, b, c, d] in navmesh.polygons() {
        pen.path([a, b, c, d, a].map(|corner| corner + LIFT));
    }
    let links = navmesh.links().iter();
    for link in links.filter(|link| shows_all || leads_to(&origins, link.start)) {
        let color = if link.gait == Gait::Drop { DROP } else { JUMP };
        // Bent over the ledge, which a straight line would go through.
        let is_up = link.end.y > link.start.y;
        let (low, high) = if is_up {
            (link.start, link.end)
        } else {
            (link.end, link.start)
        };
        let bend = low.lerp(high, 0.25).with_y(high.y + 0.25);
        Pen::new(&mut lines, color).path([low + LIFT, bend, high + LIFT]);
    }
    lines
}
