//! How the window is shared between the players at this machine.

use fyrox::core::math::Rect;
use muster_world::Vec2;

/// Pixels of black between two views.
pub(super) const GAP: f32 = 2.0;

/// The part of the window for view number `at` of `count`. Two are stacked, so that each keeps the
/// window's width; of three, the first has the upper half; four take the quarters.
pub(super) fn share(window: Vec2, at: usize, count: usize) -> Rect<f32> {
    let half = ((window - GAP) / 2.0).floor().max(Vec2::ONE);
    let far = window - half;
    let row = |lower: bool| Rect::new(0.0, if lower { far.y } else { 0.0 }, window.x, half.y);
    let quarter = |right: bool, lower| {
        Rect::new(
            if right { far.x } else { 0.0 },
            row(lower).y(),
            half.x,
            half.y,
        )
    };
    match (count, at) {
        (..=1, _) => Rect::new(0.0, 0.0, window.x, window.y),
        (2, _) | (3, 0) => row(at == 1),
        (3, _) => quarter(at == 2, true),
        _ => quarter(at % 2 == 1, at >= 2),
    }
}

/// The angle from the bottom to the top of a view, in radians, for a setting that gives the angle
/// from side to side on a 16:9 screen. A very wide view gives up some height rather than stretch its edges.
pub(super) fn vertical_field(degrees: f32, size: Vec2) -> f32 {
    const USUAL: f32 = 16.0 / 9.0;
    let aspect = size.x / size.y.max(1.0);
    let half_height = (degrees.to_radians() / 2.0).tan() / USUAL * (USUAL / aspect).min(1.0).sqrt();
    2.0 * half_height.atan()
}
