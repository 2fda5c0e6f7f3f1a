//! Slowing down an address whose requests the authorizer keeps refusing.
//!
//! What is held back is the answer, whether yes or no. So guesses made side by side learn nothing
//! sooner, a crowd that knows the password pays nothing, and whoever shares an address with a guesser
//! waits their turn and is not locked out.

use std::collections::BTreeMap;

use muster_net::Origin;
use muster_rules::time::Now;

use super::peer::Allowance;

const FREE_FAILURES: f32 = 10.0;
pub(super) const SECONDS_A_FAILURE: f32 = 2.0;

struct Failures {
    allowance: Allowance,
    was_slowed: bool,
}

/// All connections that have no address count as one.
#[derive(Default)]
pub(super) struct Throttle(BTreeMap<Option<Origin>, Failures>);

impl Throttle {
    pub fn holds_back(&self, origin: Option<Origin>, now: Now) -> bool {
        let failures = self.0.get(&origin);
        failures.is_some_and(|failures| failures.allowance.is_spent(now))
    }

    /// Says whether this is the failure with which `origin` begins to be slowed down.
    pub fn count_failure(&mut self, origin: Option<Origin>, now: Now) -> bool {
        let failures = self.0.entry(origin).or_insert_with(|| Failures {
            allowance: Allowance::new(FREE_FAILURES, 1.0 / SECONDS_A_FAILURE),
            was_slowed: false,
        });
        failures.allowance.spend(now);
        failures.allowance.is_spent(now) && !std::mem::replace(&mut failures.was_slowed, true)
    }

    pub fn forget_old_failures(&mut self, now: Now) {
        self.0
            .retain(|_, failures| !failures.allowance.is_full(now));
    }
}
