//! Draws the icons of the shipped game types from distance functions.

use std::{
    f32::consts::{FRAC_1_SQRT_2, TAU},
    fs,
    path::Path,
};

use fyrox::core::algebra::{Vector2, Vector3};
use image::{ImageResult, Rgba, RgbaImage};

/// From -1 to 1 across the icon, with y down.
type Point = Vector2<f32>;
/// Red, green and blue from 0 to 255.
type Colour = Vector3<f32>;

const SIZE: u32 = 128;
const SLATE: Colour = Colour::new(44.0, 52.0, 68.0);
const AMBER: Colour = Colour::new(255.0, 184.0, 48.0);
const RED: Colour = Colour::new(214.0, 58.0, 52.0);
const BLUE: Colour = Colour::new(46.0, 112.0, 224.0);
const WHITE: Colour = Colour::new(246.0, 247.0, 250.0);
const PURPLE: Colour = Colour::new(104.0, 62.0, 170.0);
const TEAL: Colour = Colour::new(22.0, 112.0, 122.0);
const SWAMP: Colour = Colour::new(30.0, 54.0, 34.0);
const LIME: Colour = Colour::new(132.0, 224.0, 68.0);
const RUST: Colour = Colour::new(196.0, 96.0, 28.0);

/// Writes the icons into the game types' folder in `data_folder`.
pub fn write(data_folder: &Path) -> ImageResult<()> {
    let folder = data_folder.join("game_types");
    fs::create_dir_all(&folder)?;
    let icons = [
        ("slayer", draw(|_| SLATE, sight, AMBER)),
        ("team_slayer", draw(two_sides, sight, WHITE)),
        ("king_of_the_hill", draw(|_| PURPLE, crown, AMBER)),
        ("capture_the_flag", draw(two_sides, flag, WHITE)),
        ("oddball", draw(|_| TEAL, ball, AMBER)),
        ("elimination", draw(two_sides, skull, WHITE)),
        ("infection", draw(|_| SWAMP, germ, LIME)),
        ("vip", draw(|_| BLUE, star, AMBER)),
        ("payload", draw(two_sides, cart, WHITE)),
        ("gun_game", draw(|_| RUST, chevrons, WHITE)),
        ("race", draw(|_| TEAL, chequers, WHITE)),
        ("search_and_destroy", draw(two_sides, bomb, WHITE)),
        ("last_circle", draw(|_| SLATE, closing_ring, LIME)),
        ("car_ball", draw(two_sides, car_and_ball, WHITE)),
        ("horde", draw(|_| SWAMP, claw_marks, AMBER)),
    ];
    icons
        .into_iter()
        .try_for_each(|(stem, icon)| icon.save(folder.join(format!("{stem}.png"))))
}

/// An emblem on a rounded tile that is lit from above.
fn draw(ground: fn(Point) -> Colour, emblem: fn(Point) -> f32, ink: Colour) -> RgbaImage {
    RgbaImage::from_fn(SIZE, SIZE, |x, y| {
        let point = Point::new(x as f32, y as f32).map(|at| (at + 0.5) * 2.0 / SIZE as f32 - 1.0);
        let shadow = (0.5 - emblem(point - Point::new(0.0, 0.04)) / 0.1).clamp(0.0, 1.0);
        let lit = ground(point) * (0.95 - 0.15 * point.y) * (1.0 - 0.4 * shadow);
        let colour = lit.lerp(&ink, coverage(emblem(point)));
        let alpha = 255.0 * coverage(rounded_box(point, Point::repeat(0.97), 0.3));
        Rgba([colour.x, colour.y, colour.z, alpha].map(|channel| channel.round() as u8))
    })
}

fn two_sides(point: Point) -> Colour {
    let across = (point.x + point.y) * FRAC_1_SQRT_2;
    BLUE.lerp(&RED, coverage(across))
        .lerp(&SLATE, coverage(across.abs() - 0.02))
}

/// The distance to a ring, four ticks and a dot: negative inside them.
fn sight(point: Point) -> f32 {
    // Folding the plane onto one eighth of itself turns one tick into four.
    let folded = Point::new(point.abs().max(), point.abs().min());
    let tick = rounded_box(
        folded - Point::new(0.52, 0.0),
        Point::new(0.23, 0.055),
        0.055,
    );
    let ring = (point.norm() - 0.52).abs() - 0.055;
    tick.min(ring).min(point.norm() - 0.1)
}

fn crown(point: Point) -> f32 {
    let point = Point::new(point.x.abs(), point.y);
    let half = [
        [-0.1, 0.32],
        [0.5, 0.32],
        [0.62, -0.32],
        [0.28, -0.02],
        [0.0, -0.5],
        [-0.1, -0.3],
    ];
    let jewels = disc(point, [0.62, -0.36], 0.1).min(disc(point, [0.0, -0.54], 0.11));
    let band = rounded_box(point - Point::new(0.0, 0.5), Point::new(0.52, 0.08), 0.04);
    polygon(point, &half).min(jewels).min(band)
}

fn flag(point: Point) -> f32 {
    let waved = point - Point::new(0.0, 0.06 * (7.0 * point.x).sin());
    let cloth = [
        [-0.34, -0.56],
        [0.66, -0.56],
        [0.44, -0.22],
        [0.66, 0.12],
        [-0.34, 0.12],
    ];
    polygon(waved, &cloth).min(line(point, [-0.48, -0.64], [-0.48, 0.66]) - 0.06)
}

fn ball(point: Point) -> f32 {
    let slanted = Point::new(point.x + point.y, point.y - point.x) * FRAC_1_SQRT_2;
    let folded = Point::new(slanted.x.abs(), slanted.y);
    let seams = disc(folded, [0.95, 0.0], 0.68).abs().min(folded.y.abs());
    (point.norm() - 0.64).max(0.035 - seams)
}

fn car_and_ball(point: Point) -> f32 {
    let body = [
        [-0.74, 0.46],
        [-0.74, 0.1],
        [-0.5, -0.1],
        [-0.14, -0.1],
        [0.08, 0.12],
        [0.46, 0.24],
        [0.46, 0.46],
    ];
    let wheels = |radius| disc(point, [-0.46, 0.48], radius).min(disc(point, [0.18, 0.48], radius));
    let car = polygon(point, &body).max(-wheels(0.2)).min(wheels(0.15));
    car.min(disc(point, [0.42, -0.38], 0.3))
}

fn skull(point: Point) -> f32 {
    let point = Point::new(point.x.abs(), point.y);
    let jaw = rounded_box(point - Point::new(0.0, 0.36), Point::new(0.33, 0.28), 0.1);
    let nose = polygon(point, &[[0.0, 0.1], [0.09, 0.3], [-0.09, 0.3]]);
    let gaps = line(point, [0.11, 0.46], [0.11, 0.7]) - 0.028;
    let holes = disc(point, [0.24, -0.08], 0.16).min(nose).min(gaps);
    disc(point, [0.0, -0.13], 0.55).min(jaw).max(-holes)
}

fn germ(point: Point) -> f32 {
    // Turning the plane to the nearest of eight spokes makes one spike serve for all.
    let spoke = TAU / 8.0;
    let angle = (point.y.atan2(point.x) + spoke / 2.0).rem_euclid(spoke) - spoke / 2.0;
    let turned = Point::new(angle.cos(), angle.sin()) * point.norm();
    let spike = (line(turned, [0.0, 0.0], [0.62, 0.0]) - 0.045).min(disc(turned, [0.64, 0.0], 0.1));
    let spots = disc(point, [-0.13, -0.12], 0.11)
        .min(disc(point, [0.18, 0.0], 0.07))
        .min(disc(point, [-0.03, 0.2], 0.06));
    spike.min(point.norm() - 0.43).max(-spots)
}

/// Three stripes of rank.
fn chevrons(point: Point) -> f32 {
    let point = Point::new(point.x.abs(), point.y);
    let stripe = |top: f32| line(point, [0.0, top], [0.5, top + 0.36]) - 0.095;
    stripe(-0.56).min(stripe(-0.19)).min(stripe(0.18))
}

/// A chequered flag.
fn chequers(point: Point) -> f32 {
    let waved = point - Point::new(0.12, 0.05 * (6.0 * point.x).sin() - 0.2);
    let cloth = rounded_box(waved, Point::new(0.5, 0.38), 0.02);
    let squares = (waved.x * TAU * 2.0).sin() * (waved.y * TAU * 2.0).cos() * 0.08;
    let hem = cloth.abs() - 0.02;
    cloth
        .max(squares)
        .min(hem)
        .min(line(point, [-0.48, -0.64], [-0.48, 0.66]) - 0.055)
}

fn bomb(point: Point) -> f32 {
    let body = disc(point, [-0.12, 0.18], 0.48).max(-disc(point, [-0.3, 0.02], 0.09));
    let neck = line(point, [0.1, -0.08], [0.21, -0.21]) - 0.13;
    let fuse = line(point, [0.25, -0.26], [0.4, -0.42]) - 0.035;
    let near = (point - Point::new(0.5, -0.53)).abs();
    let spark = polygon(
        near,
        &[[-0.02, -0.02], [0.22, 0.0], [0.055, 0.055], [0.0, 0.22]],
    );
    body.min(neck).min(fuse).min(spark)
}

/// A ring, and four arrowheads that close in on a dot.
fn closing_ring(point: Point) -> f32 {
    let folded = Point::new(point.abs().max(), point.abs().min());
    let head = polygon(folded, &[[0.25, 0.0], [0.5, 0.17], [0.5, -0.17]]);
    let ring = (point.norm() - 0.67).abs() - 0.05;
    head.min(ring).min(point.norm() - 0.11)
}

/// Three slashes, each thickest in the middle.
fn claw_marks(point: Point) -> f32 {
    let (sin, cos) = 0.45_f32.sin_cos();
    let (across, along) = (point.x * cos + point.y * sin, point.y * cos - point.x * sin);
    let slash = |(aside, length): (f32, f32)| {
        let taper = 1.0 - (along / length).powi(2);
        (across - aside + 0.1 * taper).abs() - 0.11 * taper
    };
    let slashes = [(-0.28, 0.62), (0.08, 0.78), (0.44, 0.62)];
    slashes.map(slash).into_iter().fold(f32::MAX, f32::min)
}

fn star(point: Point) -> f32 {
    let corners: [_; 10] = std::array::from_fn(|at| {
        let (sin, cos) = (at as f32 * TAU / 10.0).sin_cos();
        let reach = [0.72, 0.3][at % 2];
        [sin * reach, 0.07 - cos * reach]
    });
    polygon(point, &corners) - 0.02
}

fn cart(point: Point) -> f32 {
    let point = Point::new(point.x.abs(), point.y);
    let tub = [[-0.1, -0.2], [0.64, -0.2], [0.48, 0.26], [-0.1, 0.26]];
    let load = disc(point, [0.0, -0.16], 0.42).max(point.y + 0.27);
    let wheel = disc(point, [0.3, 0.42], 0.15);
    let rail = line(point, [0.0, 0.66], [0.66, 0.66]) - 0.03;
    let body = polygon(point, &tub).max(0.05 - wheel);
    body.min(load).min(wheel).min(rail)
}

fn disc(point: Point, middle: [f32; 2], radius: f32) -> f32 {
    (point - Point::from(middle)).norm() - radius
}

fn line(point: Point, from: [f32; 2], to: [f32; 2]) -> f32 {
    let (offset, along) = (
        point - Point::from(from),
        Point::from(to) - Point::from(from),
    );
    (offset - along * (offset.dot(&along) / along.norm_squared()).clamp(0.0, 1.0)).norm()
}

/// The distance to a polygon: negative inside it.
pub fn polygon(point: Point, corners: &[[f32; 2]]) -> f32 {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = sides().filter(|&(&[x, y], &[to_x, to_y])| {
        (y > point.y) != (to_y > point.y) && point.x < x + (to_x - x) * (point.y - y) / (to_y - y)
    });
    let distances = sides().map(|(&from, &to)| line(point, from, to));
    let sign = if crossed.count() % 2 == 1 { -1.0 } else { 1.0 };
    sign * distances.fold(f32::MAX, f32::min)
}

fn rounded_box(point: Point, half_size: Point, radius: f32) -> f32 {
    let beyond = (point.abs() - half_size).add_scalar(radius);
    beyond.map(|axis| axis.max(0.0)).norm() + beyond.max().min(0.0) - radius
}

/// The share of a pixel that a shape covers when its edge is `distance` away.
fn coverage(distance: f32) -> f32 {
    (0.5 - distance * SIZE as f32 / 2.0).clamp(0.0, 1.0)
}
