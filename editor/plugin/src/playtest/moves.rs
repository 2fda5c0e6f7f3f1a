//! What the viewport shows of proposed moves: an arrow from each old place to the new one.

use std::f32::consts::TAU;

use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_muster::{Quat, Transform, Vec3, playtest::StartMove};

use super::{improve::Proposal, paint::Paint};
use crate::{labels::Label, map_check::outline_starts};

pub(super) const NEW: Color = Color::opaque(255, 130, 255);
const OLD: Color = Color::opaque(200, 200, 200);
const STAYS: Color = crate::words::GOOD;
/// The lowest floor and the highest, seen from above.
const FLOORS: [Vec3; 2] = [Vec3::new(24.0, 30.0, 52.0), Vec3::new(70.0, 88.0, 130.0)];
/// Of a start's disc and of an arrow's shaft, in metres.
const RADIUS: f32 = 0.7;
const SHAFT: f32 = 0.12;
const LIFT: Vec3 = Vec3::new(0.0, 0.03, 0.0);

/// Seen from above, it shows through roofs, on a plan of the floors.
pub(super) fn paint(proposal: &Proposal) -> Paint {
    let (moves, mut paint) = (&proposal.tuning.moves, Paint::default());
    paint.shows_through = proposal.open.is_none();
    if paint.shows_through && !moves.is_empty() {
        let mut tiles: Vec<_> = proposal.floor.tiles.iter().map(|it| &it.corners).collect();
        tiles.sort_by(|a, b| a[0].position.y.total_cmp(&b[0].position.y));
        if let Some(lowest) = tiles.first() {
            super::picture::dim(&mut paint, lowest[0].position.y);
        }
        for (rank, corners) in tiles.iter().enumerate() {
            let lower =
                tiles[..rank].partition_point(|it| it[0].position.y < corners[0].position.y - 0.3);
            let shade = FLOORS[0].lerp(FLOORS[1], lower as f32 / tiles.len() as f32);
            let [r, g, b] = shade.to_array().map(|it| it as u8);
            paint.polygon(
                corners
                    .iter()
                    .map(|it| (it.position, Color::opaque(r, g, b))),
            );
        }
        for moved in moves {
            arrow(&mut paint, moved.from.into(), moved.to.into());
        }
        let starts = proposal.subject.survey.map().starts().iter().enumerate();
        for (_, start) in
            starts.filter(|(at, it)| it.enabled && moves.iter().all(|moved| moved.start != *at))
        {
            disc(&mut paint, start.transform, STAYS);
        }
    }
    for moved in moves {
        disc(
            &mut paint,
            Transform::at(moved.from.into()).facing(moved.from_yaw),
            OLD,
        );
        disc(&mut paint, new_pose(moved), NEW);
    }
    paint
}

/// Draws the pawn at each new place, and gives the labels.
pub(super) fn annotate(proposal: &Proposal, lines: &mut Vec<Line>) -> Vec<Label> {
    let (survey, moves) = (&proposal.subject.survey, &proposal.tuning.moves);
    if proposal.open.is_some() {
        lines.extend(outline_starts(survey, moves.iter().map(new_pose)));
    }
    let head = match proposal.open {
        Some(_) => Vec3::Y * survey.pawn_size().height,
        // Clear of the marker, whether X or Z is up on the screen.
        None => Vec3::new(1.5, 0.0, 1.5) * RADIUS,
    };
    let label = |(at, moved): (usize, &StartMove)| {
        let text = format!("{} {}", moved.name, moved.action());
        Label {
            from_afar: Some(moved.name.clone()),
            shows_through: proposal.open.is_none_or(|open| open == at),
            ..Label::new(Vec3::from(moved.to) + head, text, NEW)
        }
    };
    moves.iter().enumerate().map(label).collect()
}

fn new_pose(moved: &StartMove) -> Transform {
    Transform::at(moved.to.into()).facing(moved.to_yaw)
}

/// With a point toward the way that it faces.
fn disc(paint: &mut Paint, at: Transform, color: Color) {
    for (radius, color) in [(RADIUS + 0.12, Color::BLACK), (RADIUS, color)] {
        let rim = (4..=20_u8).map(|it| Quat::from_rotation_y(TAU * f32::from(it) / 24.0) * Vec3::Z);
        let corners = [2.0 * Vec3::Z].into_iter().chain(rim);
        paint.polygon(corners.map(|it| (at.position + LIFT + at.rotation * it * radius, color)));
    }
}

fn arrow(paint: &mut Paint, from: Vec3, to: Vec3) {
    let (way, length) = (to - from).normalize_and_length();
    if length < 4.0 * RADIUS {
        return;
    }
    let side = way.cross(Vec3::Y).normalize_or(Vec3::X);
    let (tip, neck) = (to - way * 1.2 * RADIUS, to - way * 3.0 * RADIUS);
    let shaft = [
        (from, -1.0, OLD),
        (from, 1.0, OLD),
        (neck, 1.0, NEW),
        (neck, -1.0, NEW),
    ];
    paint.polygon(shaft.map(|(at, aside, color)| (at + side * aside * SHAFT, color)));
    paint.polygon([neck - side * 4.0 * SHAFT, neck + side * 4.0 * SHAFT, tip].map(|it| (it, NEW)));
}
