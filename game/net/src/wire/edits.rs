//! Finding the few edits that turn one list into another.

/// The most edits that are searched for, which bounds the work. Lists that are further apart are
/// matched place by place, once their common start and end are set aside.
const MAX_DISTANCE: usize = 64;

/// What happens to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Change,
    Insert,
    Remove,
    Keep,
}

/// Edits in order, each with the number of neighbouring items that it applies to.
#[derive(Default)]
struct Script(Vec<(Edit, usize)>);

impl Script {
    fn push(&mut self, edit: Edit, count: usize) {
        match self.0.last_mut() {
            _ if count == 0 => {}
            Some((last, so_far)) if *last == edit => *so_far += count,
            _ => self.0.push((edit, count)),
        }
    }
}

/// The edits and their counts. The items after the last are kept.
pub(crate) fn between<T: PartialEq>(old: &[T], new: &[T]) -> Vec<(Edit, usize)> {
    let start = common_start(old, new);
    let (old, new) = (&old[start..], &new[start..]);
    let pairs = old.iter().rev().zip(new.iter().rev());
    let end = pairs.take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);

    let mut script = Script::default();
    script.push(Edit::Keep, start);
    if let Some(steps) = shortest(old, new) {
        for step in steps.iter().rev() {
            script.push(step.edit, step.edited);
            script.push(Edit::Keep, step.kept);
        }
    } else {
        for (old, new) in old.iter().zip(new) {
            script.push(if old == new { Edit::Keep } else { Edit::Change }, 1);
        }
        script.push(Edit::Insert, new.len().saturating_sub(old.len()));
        script.push(Edit::Remove, old.len().saturating_sub(new.len()));
    }
    script.0
}

fn common_start<T: PartialEq>(old: &[T], new: &[T]) -> usize {
    let pairs = old.iter().zip(new);
    pairs.take_while(|(old, new)| old == new).count()
}

/// An edit, the items that are kept after it, and how far into both lists that leads.
#[derive(Clone, Copy)]
struct Step {
    edit: Edit,
    edited: usize,
    kept: usize,
    old: usize,
    new: usize,
    /// Its forerunner's place in the row before.
    from: usize,
}

/// The fewest steps, last first, by Ukkonen's algorithm for the Levenshtein distance: row `d` holds
/// the farthest that `d` edits reach on each diagonal.
fn shortest<T: PartialEq>(old: &[T], new: &[T]) -> Option<Vec<Step>> {
    if old.len().abs_diff(new.len()) > MAX_DISTANCE {
        return None;
    }
    let start = Step {
        edit: Edit::Keep,
        edited: 0,
        kept: 0,
        old: 0,
        new: 0,
        from: 0,
    };
    let mut rows = vec![vec![Some(start)]];
    loop {
        let row = rows.last()?;
        let is_end = |step: &Step| (step.old, step.new) == (old.len(), new.len());
        if let Some(mut place) = row.iter().position(|it| it.as_ref().is_some_and(is_end)) {
            let back = rows.iter().rev().map(|row| {
                let step = (*row.get(place)?)?;
                place = step.from;
                Some(step)
            });
            return back.collect();
        }
        if rows.len() > MAX_DISTANCE {
            return None;
        }
        let farthest = |place: usize| {
            // The last wins a tie, and a change is the cheapest to send.
            let ways = [(Edit::Insert, 2), (Edit::Remove, 0), (Edit::Change, 1)];
            let steps = ways.into_iter().filter_map(|(edit, back)| {
                let from = place.checked_sub(back)?;
                let before = (*row.get(from)?)?;
                let step = Step {
                    edit,
                    edited: 1,
                    kept: 0,
                    old: before.old + usize::from(edit != Edit::Insert),
                    new: before.new + usize::from(edit != Edit::Remove),
                    from,
                };
                (step.old <= old.len() && step.new <= new.len()).then_some(step)
            });
            let mut step = steps.max_by_key(|step| step.old)?;
            step.kept = common_start(&old[step.old..], &new[step.new..]);
            (step.old, step.new) = (step.old + step.kept, step.new + step.kept);
            Some(step)
        };
        let next = (0..row.len() + 2).map(farthest).collect();
        rows.push(next);
    }
}
