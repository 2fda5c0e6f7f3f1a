//! The screens' colours, which go with those of the standard HUD.

use fyrox::core::color::Color;

pub const NIGHT: Color = Color::opaque(8, 10, 16);
pub const DUSK: Color = Color::opaque(24, 32, 52);
pub const PANEL: Color = Color::opaque(19, 24, 36);
/// The inside of a text field or a slider.
pub const WELL: Color = Color::opaque(10, 13, 20);
pub const ROW: Color = Color::opaque(27, 34, 49);
pub const CONTROL: Color = Color::opaque(42, 52, 73);
pub const CHOSEN: Color = Color::opaque(54, 47, 32);
pub const TEXT: Color = Color::opaque(244, 246, 250);
pub const MUTED: Color = Color::opaque(166, 177, 197);
pub const FAINT: Color = Color::opaque(122, 134, 157);
pub const ACCENT: Color = Color::opaque(255, 200, 72);
pub const GOOD: Color = Color::opaque(112, 214, 150);
pub const BAD: Color = Color::opaque(255, 122, 108);

pub fn team([red, green, blue]: [u8; 3]) -> Color {
    Color::opaque(red, green, blue)
}

/// `from`, moved by `share` of the way to `to`.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let part = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share) as u8;
    Color::opaque(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b))
}

/// The colour of a round trip of this many milliseconds.
pub fn ping(milliseconds: u128) -> Color {
    match milliseconds {
        ..80 => GOOD,
        80..160 => ACCENT,
        _ => BAD,
    }
}
