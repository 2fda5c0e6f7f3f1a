//! Buttons, switches, sliders and steppers.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::{Area, Direction, Gesture, Id, Ink, Style, Ui, ui::Touch};

/// How much a control stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// The thing to do on this screen.
    Primary,
    Button,
    Row,
    /// The row of a list that has been picked.
    Chosen,
}

impl Look {
    /// The colour of text on it.
    pub fn ink(self) -> Ink {
        match self {
            Self::Primary => Ink::OnAccent,
            Self::Chosen => Ink::Accent,
            Self::Button | Self::Row => Ink::Text,
        }
    }

    fn color(self) -> Ink {
        match self {
            Self::Primary => Ink::Accent,
            Self::Button => Ink::Button,
            Self::Row => Ink::Row,
            Self::Chosen => Ink::Selected,
        }
    }
}

impl Ui<'_> {
    /// A control with nothing on it yet. The one with the focus has a frame.
    pub fn tile(&mut self, id: impl Into<Id>, area: Area, look: Look) -> Touch {
        let touch = self.control(id, area);
        let light = 0.05 * f32::from(touch.has_focus) + 0.08 * f32::from(touch.is_hovered);
        let color = self.mix(look.color(), Ink::Text, light);
        match (touch.has_focus, look) {
            (true, Look::Primary) => {
                self.framed(area.inset(-2.0, -2.0), 2.0, Ink::Text, Ink::Backdrop);
                self.plate(area, 3.0, color);
            }
            (true, _) => self.framed(area, 2.0, Ink::Text, color),
            (false, _) => self.plate(area, 4.0, color),
        }
        touch
    }

    /// Whether it has just been pressed.
    pub fn button(&mut self, id: impl Into<Id>, area: Area, label: &str, look: Look) -> bool {
        let touch = self.tile(id, area, look);
        let style = Style::bold((area.h * 0.42).clamp(13.0, 19.0).round());
        let style = style.color(look.ink()).centred();
        self.text(label, area.inset(6.0, 0.0), style);
        touch.is_used
    }

    /// Whether it has just been switched. `label` is a message's key, here and below.
    pub fn switch(&mut self, label: &'static str, area: Area, is_on: &mut bool) -> bool {
        let is_used = self.tile(label, area, Look::Row).is_used;
        *is_on ^= is_used;
        let mut row = area.inset(14.0, 0.0);
        let (word, color, side) = match is_on {
            true => ("value-on", Ink::Accent, 1.0),
            false => ("value-off", Ink::Faint, -1.0),
        };
        self.text(
            &self.word(word),
            row.cut_right(64.0, 12.0),
            Style::bold(16.0).right(),
        );
        let track = row.cut_right(44.0, 12.0).centred(44.0, 22.0);
        self.plate(track, 11.0, Ink::Field);
        let mut knob = track.centred(16.0, 16.0);
        knob.x += 11.0 * side;
        self.plate(knob, 8.0, color);
        self.text(&self.word(label), row, Style::BODY);
        is_used
    }

    /// Left and right move it by `step`, and the mouse drags it.
    pub fn slider(
        &mut self,
        label: &'static str,
        area: Area,
        value: &mut f32,
        (range, step): (RangeInclusive<f32>, f32),
        written: fn(f32) -> String,
    ) {
        let (least, most) = range.into_inner();
        let mut row = area.inset(14.0, 0.0);
        let (figure, track) = (row.cut_right(64.0, 12.0), row.cut_right(220.0, 16.0));
        let is_on_track = |at: Vec2| track.inset(-12.0, 0.0).contains(at);
        let touch = self.tile(label, area, Look::Row);
        if touch.is_used && !self.pointer().is_some_and(is_on_track) {
            self.memory.dragged = None;
        }
        let is_dragged = self.memory.dragged == Some(label.into());
        let wanted = match (self.pointer().filter(|_| is_dragged), self.nudge(touch)) {
            (Some(at), _) => Some(least + (at.x - track.x) / track.w * (most - least)),
            (None, 0) => None,
            (None, by) => Some(*value + f32::from(by) * step),
        };
        if let Some(wanted) = wanted {
            *value = ((wanted / step).round() * step).clamp(least, most);
        }

        let track = track.centred(track.w, 6.0);
        let w = track.w * (*value - least) / (most - least);
        self.plate(track, 3.0, Ink::Field);
        self.plate(Area { w, ..track }, 3.0, Ink::Accent);
        let knob = Area::new(track.x + w, track.y, 0.0, track.h);
        self.plate(knob.centred(16.0, 16.0), 8.0, Ink::Text);
        self.text(&self.word(label), row, Style::BODY);
        self.text(&written(*value), figure, Style::bold(16.0).right());
    }

    /// A value between two arrows. Gives -1 or 1 when it is stepped.
    pub fn stepper(&mut self, label: &'static str, area: Area, value: &str) -> i8 {
        let is_click = self.gesture() == Some(&Gesture::Click);
        let touch = self.tile(label, area, Look::Row);
        let mut row = area.inset(14.0, 0.0);
        let [more, figure, less] = [30.0, 170.0, 30.0].map(|w| row.cut_right(w, 0.0));
        self.arrow(less.middle(), Vec2::NEG_X, Ink::Accent);
        self.arrow(more.middle(), Vec2::X, Ink::Accent);
        self.text(value, figure, Style::bold(15.0).centred());
        self.text(&self.word(label), row, Style::BODY);
        match self.pointer() {
            Some(at) if touch.is_used && is_click && less.contains(at) => -1,
            _ if touch.is_used => 1,
            _ => self.nudge(touch),
        }
    }

    fn nudge(&mut self, touch: Touch) -> i8 {
        let mut goes = |way| i8::from(touch.has_focus && self.takes(&Gesture::Move(way)));
        goes(Direction::Right) - goes(Direction::Left)
    }
}
