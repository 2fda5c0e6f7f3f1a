//! Which control the keyboard and the gamepad act on, and how that moves.

use glam::Vec2;

use super::{Area, Direction, Gesture};

/// How many earlier controls the focus can fall back to.
const REMEMBERED: usize = 64;

/// Names a control from one frame to the next: a kind, and a number within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id(pub &'static str, pub usize);

impl From<&'static str> for Id {
    fn from(name: &'static str) -> Self {
        Self(name, 0)
    }
}

#[derive(Debug, Default)]
pub(super) struct Focus {
    /// The newest last. When a dialog closes, the focus is back where it was before.
    history: Vec<Id>,
    /// Where the focused control was last drawn.
    pub area: Area,
}

impl Focus {
    pub fn current(&self) -> Option<Id> {
        self.history.last().copied()
    }

    pub fn set(&mut self, id: Id) {
        self.history.retain(|earlier| *earlier != id);
        self.history.push(id);
        self.history
            .drain(..self.history.len().saturating_sub(REMEMBERED));
    }

    /// Puts the focus on one of the `controls` that a screen has, and moves it as `gesture` says.
    /// Gives whether the gesture moved it.
    pub fn settle(
        &mut self,
        controls: &[(Id, Area)],
        preferred: Option<Id>,
        gesture: Option<&Gesture>,
    ) -> bool {
        let place = |id: &Id| controls.iter().position(|(control, _)| control == id);
        let remembered = self.history.iter().rposition(|id| place(id).is_some());
        if let Some(at) = remembered {
            self.history.truncate(at + 1);
        }
        let wanted = remembered.and(self.current()).or(preferred);
        let (at, count) = (wanted.as_ref().and_then(place).unwrap_or(0), controls.len());
        let Some(&(_, from)) = controls.get(at) else {
            return false;
        };
        let to = match gesture {
            Some(Gesture::Next) => (at + 1) % count,
            Some(Gesture::Previous) => (at + count - 1) % count,
            Some(Gesture::Move(direction)) => nearest(controls, from, *direction).unwrap_or(at),
            _ => at,
        };
        let (id, area) = controls[to];
        self.set(id);
        self.area = area;
        to != at
    }
}

/// The control to go to from `from`. One that is in line with it wins over a closer one that is not.
fn nearest(controls: &[(Id, Area)], from: Area, direction: Direction) -> Option<usize> {
    let along = match direction {
        Direction::Up => Vec2::NEG_Y,
        Direction::Down => Vec2::Y,
        Direction::Left => Vec2::NEG_X,
        Direction::Right => Vec2::X,
    };
    let across = along.perp().abs();
    let costs = controls.iter().enumerate().filter_map(|(at, (_, to))| {
        let apart = to.middle() - from.middle();
        let reach = (to.max() - to.min() + from.max() - from.min()) / 2.0;
        let ahead = apart.dot(along) - reach.dot(along.abs());
        let aside = apart.dot(across).abs();
        let gap = (aside - reach.dot(across)).max(0.0);
        (ahead > -1.0).then_some((at, gap > 0.0, ahead + 3.0 * gap + 0.02 * aside))
    });
    let best = costs.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
    best.map(|(at, ..)| at)
}
