//! Colours by what they are for. The theme says what each looks like.

use fyrox::core::color::Color;

use super::Ui;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Backdrop,
    Glow,
    Panel,
    Field,
    Row,
    Selected,
    Button,
    Text,
    Muted,
    Faint,
    Accent,
    /// For text on the accent: the backdrop's colour or the text's, whichever stands out more.
    OnAccent,
    Good,
    Bad,
    /// A team's colour, or a mixture.
    Exact(Color),
}

impl Ink {
    pub fn rgb([red, green, blue]: [u8; 3]) -> Self {
        Self::Exact(Color::opaque(red, green, blue))
    }

    /// For a round trip of this many milliseconds.
    pub fn of_ping(milliseconds: u128) -> Self {
        match milliseconds {
            ..80 => Self::Good,
            80..160 => Self::Accent,
            _ => Self::Bad,
        }
    }
}

impl Ui<'_> {
    pub(super) fn color(&self, ink: Ink) -> Color {
        let colors = &self.theme.colors;
        let color = match ink {
            Ink::Backdrop => colors.backdrop,
            Ink::Glow => colors.glow,
            Ink::Panel => colors.panel,
            Ink::Field => colors.field,
            Ink::Row => colors.row,
            Ink::Selected => colors.selected,
            Ink::Button => colors.button,
            Ink::Text => colors.text,
            Ink::Muted => colors.muted_text,
            Ink::Faint => colors.faint_text,
            Ink::Accent => colors.accent,
            Ink::OnAccent => {
                let on_accent = |color| contrast(color, colors.accent);
                match on_accent(colors.backdrop) >= on_accent(colors.text) {
                    true => colors.backdrop,
                    false => colors.text,
                }
            }
            Ink::Good => colors.good,
            Ink::Bad => colors.bad,
            Ink::Exact(color) => return color,
        };
        color.to_opaque()
    }

    /// `from`, moved by `share` of the way to `to`.
    pub fn mix(&self, from: Ink, to: Ink, share: f32) -> Ink {
        let (from, to) = (self.color(from), self.color(to));
        let part = |from: u8, to: u8| f32::from(from) * (1.0 - share) + f32::from(to) * share;
        Ink::rgb([part(from.r, to.r), part(from.g, to.g), part(from.b, to.b)].map(|it| it as u8))
    }

    /// Covers the view with the backdrop's colour, through which a little still shows.
    pub fn dim(&mut self, alpha: u8) {
        let veil = self.color(Ink::Backdrop).with_new_alpha(alpha);
        self.plate(self.view, 0.0, Ink::Exact(veil));
    }
}

/// The ratio of two colours' luminances, as WCAG defines it.
fn contrast(one: Color, other: Color) -> f32 {
    let [one, other] = [one, other].map(|color| luminance(color) + 0.05);
    one.max(other) / one.min(other)
}

/// From 0 for black to 1 for white.
pub(crate) fn luminance(color: Color) -> f32 {
    let light = color.srgb_to_linear_f32();
    0.2126 * light.x + 0.7152 * light.y + 0.0722 * light.z
}
