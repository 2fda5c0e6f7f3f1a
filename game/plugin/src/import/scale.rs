//! Noticing a level whose unit is not the metre.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::meshes::Bounds;

/// Widths of a whole level, in metres.
const NARROWEST: f32 = 4.0;
const USUAL: RangeInclusive<f32> = 8.0..=200.0;
const WIDEST: f32 = 500.0;
/// Starts that are all nearer than this would be in each other.
const CROWDED: f32 = 0.5;

/// A note for a level that has these bounds and starts at this `scale`, if that is unlikely.
pub(super) fn doubt(level: Bounds, starts: &[Vec3], scale: f32) -> Option<String> {
    let across = |bounds: Bounds| bounds.size().with_y(0.0).max_element();
    // A sky or a landscape says nothing of the size of what is played in.
    let spread = Some(across(Bounds::of(starts.iter().copied()))).filter(|it| *it > 0.0);
    let (whole, played) = (across(level), spread.map(|spread| spread * 1.25));
    let (width, factors) = match played {
        _ if whole > 0.0 && whole < NARROWEST => (whole, [100.0, 1000.0, 10.0]),
        Some(played) if played < CROWDED && starts.len() > 2 => (played, [100.0, 1000.0, 10.0]),
        _ if played.unwrap_or(whole) > WIDEST => (played.unwrap_or(whole), [0.01, 0.001, 0.1]),
        _ => return None,
    };
    // Centimetres are the usual mistake.
    let fitting = factors
        .into_iter()
        .find(|factor| USUAL.contains(&(width * factor)));
    let factor = fitting.unwrap_or(factors[0]);
    // Rounded, for 0.1 times 0.1 is not 0.01.
    let likely: f32 = format!("{:.3e}", scale * factor).parse().ok()?;
    let digits = if whole < 100.0 { 2 } else { 0 };
    Some(format!(
        "The level is {whole:.digits$} m across, and one unit is a metre. Its likely scale is {likely}: import it with `--scale {likely}`."
    ))
}
