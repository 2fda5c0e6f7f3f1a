//! Telling a change that is news from one that a rollback has undone and made again.

/// Seconds for which a prediction may still be corrected.
const DOUBT: f32 = 1.0;
/// Seconds for which a change that was undone is expected again. Later, it is a new one.
const REPEAT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
struct Change {
    from: f64,
    to: f64,
    age: f32,
}

/// One value of one actor, from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    /// The value in the last frame, and the actor's count of rollbacks then.
    last: Option<(f64, u32)>,
    /// The recent changes that a rollback could undo, oldest first.
    shown: Vec<Change>,
    /// Those that one has undone, and that are to be expected again.
    undone: Vec<Change>,
}

impl Watch {
    /// Whether `value` is a change that has not been shown. The first that it is given is none.
    pub fn is_news(&mut self, value: f64, rollbacks: u32, dt: f32) -> bool {
        for (changes, life) in [(&mut self.shown, DOUBT), (&mut self.undone, REPEAT)] {
            changes.iter_mut().for_each(|change| change.age += dt);
            changes.retain(|change| change.age < life);
        }
        let last = self.last.replace((value, rollbacks));
        let Some((from, rollbacks_before)) = last.filter(|last| last.0 != value) else {
            return false;
        };
        let is_corrected = rollbacks != rollbacks_before;
        // A long frame can pass over several steps of a count.
        let is_inside = |it: &Change| it.from < value && value < it.to;
        let undoes = |it: &Change| is_corrected && (it.from == value || is_inside(it));
        if let Some(first) = self.shown.iter().rposition(undoes) {
            let undone = self.shown.drain(first..);
            (self.undone).splice(..0, undone.map(|it| Change { age: 0.0, ..it }));
            return false;
        }
        let repeats = |it: &Change| it.to == value || is_inside(it);
        let repeated = self.undone.iter().position(repeats);
        let done = repeated.map_or(self.undone.len(), |at| {
            at + usize::from(self.undone[at].to == value)
        });
        self.undone.drain(..done);
        // What the server has said is not taken back, but what it has only put off may be put off again.
        if !is_corrected || repeated.is_some() {
            let (to, age) = (value, 0.0);
            self.shown.push(Change { from, to, age });
        }
        repeated.is_none()
    }

    /// Whether a change to `value` has been undone and may yet come again.
    pub fn expects(&self, value: f64) -> bool {
        self.undone.first().is_some_and(|change| change.to == value)
    }
}
