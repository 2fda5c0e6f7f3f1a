//! Drawing thick lines, rings, dashes and arrows.

use std::f32::consts::TAU;

use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_muster::{Quat, Vec3};

/// Keeps a mark from flickering in the floor, in metres.
pub(super) const HOVER: Vec3 = Vec3::new(0.0, 0.03, 0.0);
/// The engine draws lines one pixel wide, so each is a bundle of this radius, in metres.
const THICKNESS: f32 = 0.02;
/// The length of a dash in metres, unless a line would have more than the most dashes.
const DASH: f32 = 0.3;
const MAX_DASHES: f32 = 60.0;

pub(crate) struct Pen<'a>(pub &'a mut Vec<Line>, pub Color);

impl Pen<'_> {
    pub fn arrowhead(&mut self, from: Vec3, tip: Vec3) {
        if let Some(back) = (from - tip).try_normalize() {
            let sides: [Vec3; 2] = back.any_orthonormal_pair().into();
            for side in sides {
                self.path([
                    tip + back * 0.4 + side * 0.15,
                    tip,
                    tip + back * 0.4 - side * 0.15,
                ]);
            }
        }
    }

    pub fn ring(&mut self, middle: Vec3, radius: f32) {
        let turns = (0..=24_u8).map(|piece| Quat::from_rotation_y(TAU * f32::from(piece) / 24.0));
        self.path(turns.map(|turn| middle + turn * Vec3::X * radius));
    }

    pub fn dashes(&mut self, from: Vec3, to: Vec3) {
        let count = (from.distance(to) / (2.0 * DASH)).ceil().min(MAX_DASHES);
        for dash in (0..count as u16).map(f32::from) {
            self.path([dash, dash + 0.5].map(|along| from.lerp(to, along / count)));
        }
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let mut last = None;
        for to in points {
            let Some(from) = last.replace(to) else {
                continue;
            };
            let (side, up) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
            for strand in [Vec3::ZERO, side, up, -side, -up] {
                let [begin, end] = [from, to].map(|at| (at + strand * THICKNESS).to_array().into());
                let color = self.1;
                self.0.push(Line { begin, end, color });
            }
        }
    }
}
