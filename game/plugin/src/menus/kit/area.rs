//! A rectangle that a layout is cut from.

use fyrox::core::math::Rect;
use glam::{Vec2, vec2};

/// A rectangle, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    pub fn max(self) -> Vec2 {
        vec2(self.x + self.w, self.y + self.h)
    }

    pub fn middle(self) -> Vec2 {
        self.min().midpoint(self.max())
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// Without `x` on the left and the right, and `y` above and below.
    pub fn inset(self, x: f32, y: f32) -> Self {
        self.centred((self.w - 2.0 * x).max(0.0), (self.h - 2.0 * y).max(0.0))
    }

    /// An area of this size around the same middle.
    pub fn centred(self, w: f32, h: f32) -> Self {
        let middle = self.middle();
        Self::new(middle.x - w / 2.0, middle.y - h / 2.0, w, h)
    }

    /// Takes a piece off the left, and a gap after it.
    pub fn cut_left(&mut self, w: f32, gap: f32) -> Self {
        let (piece, gone) = (Self { w, ..*self }, (w + gap).min(self.w));
        (self.x, self.w) = (self.x + gone, self.w - gone);
        piece
    }

    pub fn cut_right(&mut self, w: f32, gap: f32) -> Self {
        let x = self.max().x - w;
        self.w = (self.w - w - gap).max(0.0);
        Self { x, w, ..*self }
    }

    pub fn cut_top(&mut self, h: f32, gap: f32) -> Self {
        let (piece, gone) = (Self { h, ..*self }, (h + gap).min(self.h));
        (self.y, self.h) = (self.y + gone, self.h - gone);
        piece
    }

    pub fn cut_bottom(&mut self, h: f32, gap: f32) -> Self {
        let y = self.max().y - h;
        self.h = (self.h - h - gap).max(0.0);
        Self { y, h, ..*self }
    }

    /// Equal columns.
    pub fn columns<const N: usize>(mut self, gap: f32) -> [Self; N] {
        let w = (self.w + gap) / N as f32 - gap;
        [(); N].map(|()| self.cut_left(w, gap))
    }
}

impl From<Rect<f32>> for Area {
    fn from(rect: Rect<f32>) -> Self {
        Self::new(rect.x(), rect.y(), rect.w(), rect.h())
    }
}
