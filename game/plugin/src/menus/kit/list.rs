//! Rows that scroll, with the wheel or as the focus nears their edge.

use super::{Area, Direction, Gesture, Id, Ink, Ui};

const GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scroll {
    first: usize,
    shown: Option<usize>,
}

impl Ui<'_> {
    /// The rows that can be seen, of `count` that are each `height` high. Whenever `show` changes,
    /// the list scrolls to that row.
    pub fn list(
        &mut self,
        id: impl Into<Id>,
        mut area: Area,
        (count, height): (usize, f32),
        show: Option<usize>,
    ) -> Vec<(usize, Area)> {
        let pitch = height + GAP;
        let room = (((area.h + GAP) / pitch) as usize).max(1);
        let focus = self.memory.focus.area.middle();
        let row = area.contains(focus).then(|| (focus.y - area.y) / pitch);
        let row = row.map(|row| row as usize).filter(|_| room > 1);
        let is_hovered = self.pointer().is_some_and(|at| area.contains(at));
        let by = match (self.gesture(), row) {
            (Some(Gesture::Wheel(rows)), _) if is_hovered => *rows,
            (Some(Gesture::Move(Direction::Down) | Gesture::Next), Some(row)) => {
                (row > 0 && row + 3 >= room).into()
            }
            (Some(Gesture::Move(Direction::Up) | Gesture::Previous), Some(row)) => {
                -isize::from(row + 1 < room && row < 3)
            }
            _ => 0,
        };
        let scroll = self.memory.scrolls.entry(id.into()).or_default();
        let mut first = scroll.first.saturating_add_signed(by);
        if let Some(row) = show.filter(|_| scroll.shown != show) {
            first = first.clamp((row + 1).saturating_sub(room), row);
        }
        first = first.min(count.saturating_sub(room));
        *scroll = Scroll { first, shown: show };

        if count > room {
            let track = Area::new(area.max().x + 4.0, area.y, 4.0, room as f32 * pitch - GAP);
            let share = track.h / count as f32;
            let (y, h) = (track.y + first as f32 * share, room as f32 * share);
            self.plate(track, 2.0, Ink::Field);
            self.plate(Area { y, h, ..track }, 2.0, Ink::Faint);
        }
        let rows = (first..count).take(room);
        rows.map(|row| (row, area.cut_top(height, GAP))).collect()
    }
}
