//! Draws the crest on Arena's main menu: the teams' emblems, gathered round a sight.

use std::f32::consts::{FRAC_PI_2, TAU};

use fyrox::core::algebra::{Rotation2, Vector2, Vector4};
use fyrox_muster::{Team, theme::Theme};
use image::{Rgba, RgbaImage};

use crate::{Outcome, data_folder::DataFolder, icons::polygon};

/// From the crest's middle, with y down.
type Point = Vector2<f32>;

const PIXELS: u32 = 840;
/// The picture's width, in the units of the shapes.
const WIDTH: f32 = 560.0;
const WHITE: [u8; 3] = [244, 246, 250];
const AMBER: [u8; 3] = [255, 200, 72];

/// For each team: its corners, the reach of the even and the odd ones, its turn in corners, and its
/// shift down.
const EMBLEMS: [(u8, [f32; 2], f32, f32); 8] = [
    (3, [1.2, 1.2], 0.0, 0.28),
    (40, [0.92, 0.92], 0.0, 0.0),
    (4, [1.15, 1.15], 0.5, 0.0),
    (10, [1.2, 0.55], 0.0, 0.1),
    (4, [1.15, 0.85], 0.0, 0.0),
    (3, [1.2, 1.2], 0.5, -0.28),
    (8, [1.3, 0.48], 1.0, 0.0),
    (6, [1.15, 0.4], 0.0, 0.25),
];

/// Writes the crest, and gives the theme its `.meta` file.
pub fn write(data: &DataFolder) -> Outcome {
    let crest = RgbaImage::from_fn(PIXELS, PIXELS, |x, y| {
        let point = Point::new(x as f32, y as f32).add_scalar(0.5) / PIXELS as f32;
        crest(point.add_scalar(-0.5) * WIDTH)
    });
    data.save_texture("ui/crest.png", crest)?;
    data.require::<Theme>(Theme::FILE).map(drop)
}

fn crest(point: Point) -> Rgba<u8> {
    let ring = |radius: f32, half_width: f32| (point.norm() - radius).abs() - half_width;
    // Turning the plane to the nearest of `count` spokes makes one shape serve for all.
    let spoke = |count: f32| {
        let number = ((point.y.atan2(point.x) + FRAC_PI_2) / TAU * count).round();
        let turn = Rotation2::new(number / count * TAU - FRAC_PI_2);
        (number.rem_euclid(count), turn, turn.inverse() * point)
    };
    let past =
        |turned: Point, turns: f32| (turned.y.atan2(turned.x).abs() - turns * TAU) * point.norm();
    let ((team, turn, eighth), (.., quarter)) = (spoke(8.0), spoke(4.0));
    let color = Team(team as u8).color();
    let emblem = emblem(team as usize, point - turn * Point::new(210.0, 0.0));
    let spike = polygon(quarter, &[[44.0, 0.0], [128.0, -7.0], [128.0, 7.0]]);
    let shapes = [
        (ring(269.0, 1.0), WHITE, 0.07),
        (ring(151.0, 1.0), WHITE, 0.1),
        (ring(269.0, 5.0).max(past(eighth, 0.045)), color, 0.45),
        (emblem, color, 0.85),
        (ring(90.0, 6.0).max(-past(quarter, 0.035)), AMBER, 1.0),
        (spike, WHITE, 1.0),
        (point.norm() - 9.0, AMBER, 1.0),
    ];
    // A clear pixel has the colour of the nearest shape, so that scaling leaves no dark rim.
    let painted = shapes.map(|(distance, [red, green, blue], opacity)| {
        let coverage = (0.5 - distance * PIXELS as f32 / WIDTH).clamp(0.0, 1.0);
        let alpha = 255.0 * opacity * coverage;
        (Vector4::new(red, green, blue, alpha as u8), distance)
    });
    let strongest = painted
        .into_iter()
        .max_by(|(one, near), (other, far)| one.w.cmp(&other.w).then(far.total_cmp(near)));
    Rgba(strongest.map(|(pixel, _)| pixel.into()).unwrap_or_default())
}

fn emblem(team: usize, point: Point) -> f32 {
    let (count, reach, turn, drop) = EMBLEMS[team];
    let corners = (0..count).map(|corner| {
        let angle = (f32::from(corner) + turn) * TAU / f32::from(count) - FRAC_PI_2;
        let reach = reach[usize::from(corner % 2)];
        [angle.cos() * reach, angle.sin() * reach + drop].map(|along| 20.0 * along)
    });
    polygon(point, &Vec::from_iter(corners))
}
