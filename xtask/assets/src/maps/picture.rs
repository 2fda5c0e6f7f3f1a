//! Draws a map's blocks from above one corner, for the menus.

use fyrox::core::algebra::{Point3, Rotation3, Vector2, Vector3};
use image::{Rgb, RgbImage, imageops};

use super::piece::{Piece, Seen};

type Point = Vector3<f32>;

const SIZE: [u32; 2] = [640, 360];
/// It is drawn this many times as large, and scaled down for smooth edges.
const OVERSAMPLING: u32 = 3;
const SHADOW_MAP: [u32; 2] = [2000, 2000];
/// The direction from which it is seen.
const EYE: Point = Point::new(0.5, 0.78, -1.0);
const SKY: [Point; 2] = [Point::new(44.0, 58.0, 88.0), Point::new(14.0, 18.0, 30.0)];

/// The picture of `pieces`, with the sun standing in the direction `sun`.
pub fn draw(pieces: &[Piece], sun: Point) -> RgbImage {
    let (mut triangles, mut paints) = (Vec::new(), Vec::new());
    for piece in pieces.iter().filter(|it| it.seen == Seen::Everywhere) {
        let place = |corner: Point| piece.pose * Point3::from(corner.component_mul(&piece.size));
        let own = piece.shape.triangles().into_iter();
        triangles.extend(own.map(|corners| corners.map(|corner| place(corner).coords)));
        paints.resize(triangles.len(), piece.paint);
    }
    let [width, height] = SIZE.map(|side| side * OVERSAMPLING);
    let view = View::new(&triangles, EYE, [width, height]);
    let shadows = View::new(&triangles, sun, SHADOW_MAP);
    let large = RgbImage::from_fn(width, height, |x, y| {
        let color = match view.seen[(y * width + x) as usize] {
            None => SKY[0].lerp(&SKY[1], y as f32 / height as f32),
            Some((depth, index)) => {
                let [a, b, c] = triangles[index];
                let normal = (b - a).cross(&(c - a)).normalize();
                let place = view.unproject(Point::new(x as f32, y as f32, depth));
                let is_lit = shadows.sees(place + normal * 0.1);
                let direct = f32::from(is_lit) * normal.dot(&sun.normalize()).max(0.0);
                paints[index].lit(0.52 + 0.1 * normal.y + 0.06 * normal.x + 0.55 * direct)
            }
        };
        Rgb(color.map(|channel| channel as u8).into())
    });
    imageops::thumbnail(&large, SIZE[0], SIZE[1])
}

/// An orthographic view that holds all of some triangles.
struct View {
    turn: Rotation3<f32>,
    /// Pixels to a metre, with y down.
    scale: Point,
    shift: Point,
    size: [u32; 2],
    /// The nearness and the index of the triangle in each pixel.
    seen: Vec<Option<(f32, usize)>>,
}

impl View {
    fn new(triangles: &[[Point; 3]], from: Point, size: [u32; 2]) -> Self {
        let turn = Rotation3::face_towards(&from, &Point::y()).inverse();
        let corners = || triangles.iter().flatten().map(|corner| turn * corner);
        let min = corners().fold(Point::repeat(f32::MAX), |min, it| min.inf(&it));
        let max = corners().fold(Point::repeat(f32::MIN), |max, it| max.sup(&it));
        let pixels = Vector2::from(size).cast::<f32>();
        let fit = 0.94 * pixels.component_div(&(max - min).xy()).min();
        let scale = Point::new(fit, -fit, 1.0);
        let mut view = Self {
            turn,
            scale,
            shift: pixels.push(0.0) / 2.0 - ((min + max) / 2.0).component_mul(&scale),
            size,
            seen: vec![None; (size[0] * size[1]) as usize],
        };
        for (index, corners) in triangles.iter().enumerate() {
            view.fill(index, corners.map(|corner| view.project(corner)));
        }
        view
    }

    fn project(&self, place: Point) -> Point {
        (self.turn * place).component_mul(&self.scale) + self.shift
    }

    fn unproject(&self, pixel: Point) -> Point {
        self.turn.inverse() * (pixel - self.shift).component_div(&self.scale)
    }

    fn fill(&mut self, index: usize, [a, b, c]: [Point; 3]) {
        let side = |from: &[f32; 3], to: &[f32; 3], [x, y]: [f32; 2]| {
            (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
        };
        let (min, max) = (a.inf(&b).inf(&c), a.sup(&b).sup(&c));
        let [a, b, c] = [a, b, c].map(<[f32; 3]>::from);
        let area = side(&a, &b, [c[0], c[1]]);
        // It faces away.
        if area >= 0.0 {
            return;
        }
        for y in min.y as u32..=max.y as u32 {
            for x in min.x as u32..=max.x as u32 {
                let at = [x as f32, y as f32];
                let (u, v) = (side(&b, &c, at) / area, side(&c, &a, at) / area);
                let depth = u * a[2] + v * b[2] + (1.0 - u - v) * c[2];
                let seen = &mut self.seen[(y * self.size[0] + x) as usize];
                let is_inside = u >= 0.0 && v >= 0.0 && u + v <= 1.0;
                if is_inside && seen.is_none_or(|(nearest, _)| depth > nearest + 1e-3) {
                    *seen = Some((depth, index));
                }
            }
        }
    }

    fn sees(&self, place: Point) -> bool {
        let pixel = self.project(place);
        let at = pixel.y.round() as u32 * self.size[0] + pixel.x.round() as u32;
        let seen = self.seen.get(at as usize).copied().flatten();
        seen.is_none_or(|(nearest, _)| pixel.z > nearest)
    }
}
