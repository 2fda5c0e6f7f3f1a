//! Weighing a fault that the numbers point to: it is found, or it is only suspected.

use crate::{
    Finding, Playtest, Suspicion,
    stats::{Proportion, RISK, risk_with_power},
};

/// The chance that a map with no such fault gets a finding of one kind, however many starts it has.
const FALSE_ALARM: f64 = 0.01;
/// More matches are asked for in steps of so many.
const STEP: u32 = 10;

/// A share that is above another by enough to matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Excess {
    pub own: Proportion,
    pub rival: Proportion,
    /// How many things were looked at in the same way, any of which chance could have picked.
    pub looks: usize,
}

impl Excess {
    /// Each look is for one share being higher, which takes half of an interval's risk.
    fn risk(self) -> f64 {
        2.0 * FALSE_ALARM / self.looks.max(1) as f64
    }

    pub fn is_beyond_chance(self) -> bool {
        self.own.exceeds(self.rival, self.risk())
    }

    /// It would be beyond chance, had it been the only thing that was looked at.
    pub fn is_suspect(self) -> bool {
        self.own.exceeds(self.rival, RISK)
    }

    /// How many matches to add to `played`, for four chances in five of a finding if it is as large as it seems.
    pub fn matches_to_settle(self, played: u32) -> u32 {
        let risk = risk_with_power(self.risk());
        let is_enough = |more: u32| {
            let factor = f64::from(played + more) / f64::from(played.max(1));
            self.own
                .times(factor)
                .exceeds(self.rival.times(factor), risk)
        };
        let most = Playtest::MOST_MATCHES.saturating_sub(played);
        let steps: Vec<_> = (STEP..most).step_by(STEP as usize).collect();
        let enough = steps.get(steps.partition_point(|&more| !is_enough(more)));
        enough.copied().unwrap_or(most)
    }
}

/// What is found, and apart from that what is suspected.
pub(super) struct Faults {
    pub matches: u32,
    pub found: Vec<Finding>,
    pub suspected: Vec<Suspicion>,
}

impl Faults {
    pub fn new(matches: u32) -> Self {
        Self {
            matches,
            found: Vec::new(),
            suspected: Vec::new(),
        }
    }

    /// `finding` is told whether the fault is beyond chance. It is not asked if there is no reason to suspect one.
    pub fn weigh(&mut self, excess: Excess, finding: impl FnOnce(bool) -> Finding) {
        if excess.is_beyond_chance() {
            self.found.push(finding(true));
        } else if excess.is_suspect() {
            self.suspected.push(Suspicion {
                finding: finding(false),
                more_matches: excess.matches_to_settle(self.matches),
            });
        }
    }
}
