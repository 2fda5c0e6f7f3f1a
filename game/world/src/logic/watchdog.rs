//! Keeping the work of a tick bounded, and finding who is to blame when it is not.

use std::collections::{BTreeMap, BTreeSet};

/// The most steps in a tick. A word, a number, and each player or node that is found take one each.
pub(super) const MAX_STEPS: usize = 50_000;
/// How many wires and rules may set each other off in a row, with no wait between.
pub(super) const MAX_CHAIN: usize = 64;

/// One run of a routine in this tick, by its position in the [`Watchdog`]'s list.
pub(super) type Run = usize;

#[derive(Default)]
pub(super) struct Watchdog {
    steps: usize,
    /// Each run's routine, and the run that set it off.
    runs: Vec<(usize, Option<Run>)>,
    /// The steps of each routine that has run.
    bills: BTreeMap<usize, usize>,
    billed: usize,
    /// The run under way, which is the cause of whatever is raised.
    pub current: Option<Run>,
}

impl Watchdog {
    pub fn spend(&mut self, steps: usize) {
        self.steps += steps;
    }

    pub fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS
    }

    /// Notes that `routine` runs now, because of `cause`.
    pub fn begin(&mut self, routine: usize, cause: Option<Run>) {
        self.current = Some(self.runs.len());
        self.runs.push((routine, cause));
        self.spend(1);
    }

    /// Ends the run under way.
    pub fn end(&mut self) {
        if let Some(&(routine, _)) = self.current.take().and_then(|run| self.runs.get(run)) {
            *self.bills.entry(routine).or_default() += self.steps - self.billed;
        }
        self.billed = self.steps;
    }

    pub fn is_too_deep(&self) -> bool {
        self.chain().count() > MAX_CHAIN
    }

    /// The routines that have run more than once on the way to the run under way.
    pub fn cycle(&self) -> BTreeSet<usize> {
        let mut seen = BTreeSet::new();
        self.chain().filter(|&it| !seen.insert(it)).collect()
    }

    /// The routine that has taken the most steps, the run under way included.
    pub fn costliest(&self) -> Option<usize> {
        let mut bills = self.bills.clone();
        if let Some(routine) = self.chain().next() {
            *bills.entry(routine).or_default() += self.steps - self.billed;
        }
        let costliest = bills.into_iter().max_by_key(|&(_, steps)| steps);
        costliest.map(|(routine, _)| routine)
    }

    /// The routine under way, the one that set it off, and so on.
    fn chain(&self) -> impl Iterator<Item = usize> {
        let run = |at: Option<Run>| self.runs.get(at?);
        let runs = std::iter::successors(run(self.current), move |(_, cause)| run(*cause));
        runs.map(|&(routine, _)| routine)
    }
}
