//! What the screens show in one frame, in pixels.

use fyrox::{core::color::Color, resource::texture::TextureResource};
use glam::Vec2;

use super::{Area, face::Face};

/// Layers from back to front.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Picture {
    pub(super) layers: Vec<Layer>,
}

/// Its shapes lie under its images, and those under its text, so that it takes few draw calls.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layer {
    /// Clockwise polygons, each of which can be seen whole from its middle.
    pub shapes: Vec<Vec<(Vec2, Color)>>,
    pub images: Vec<Image>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Image {
    pub area: Area,
    pub texture: TextureResource,
    /// What is shown of it, in texture coordinates.
    pub part: Area,
}

/// Plain text that fills `area` from left to right.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub text: String,
    pub area: Area,
    pub face: Face,
    pub color: Color,
    pub has_focus: bool,
}

impl Picture {
    /// Puts `other` in front.
    pub fn append(&mut self, other: Self) {
        self.layers.extend(other.layers);
    }

    /// Each text, where it is, and whether it is on the control that has the focus.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Area, bool)> {
        let lines = self.layers.iter().flat_map(|layer| &layer.lines);
        lines.map(|line| (line.text.as_str(), line.area, line.has_focus))
    }
}
