//! Warning that a server cannot keep up with its tick rate.

use std::time::Duration;

use muster_world::TickRate;

use crate::process::journal::say;

/// How much time a server makes up for after falling behind. The ticks of the rest are dropped.
pub(crate) const MAX_BACKLOG: Duration = Duration::from_secs(1);
/// The least time that a warning's figures are of.
const MIN_WINDOW: Duration = Duration::from_secs(2);
const WARNING_PERIOD: Duration = Duration::from_secs(30);

/// Adds up the time that a server has dropped.
#[derive(Default)]
pub(crate) struct Overload {
    total: Duration,
    /// Since the last warning.
    dropped: Duration,
    /// Since the first of that was dropped.
    window: Duration,
    quiet_for: Duration,
}

impl Overload {
    /// Notes that `dropped` of the `elapsed` time will never be played.
    pub fn record(&mut self, elapsed: Duration, dropped: Duration, rate: TickRate) {
        self.total += dropped;
        self.dropped += dropped;
        self.quiet_for = self.quiet_for.saturating_sub(elapsed);
        if self.dropped.is_zero() {
            return;
        }
        self.window += elapsed;
        if self.window < MIN_WINDOW || !self.quiet_for.is_zero() {
            return;
        }
        let (window, dropped) = (self.window.as_secs_f64(), self.dropped.as_secs_f64());
        let wanted = 1.0 / rate.period().as_secs_f64();
        say(format_args!(
            "warning: the server is overloaded: it ran {:.0} of {wanted:.0} ticks a second, and dropped {:.0} ticks in {window:.0} s. \
             Lower the number of bots or the tick rate",
            wanted * (1.0 - dropped / window).max(0.0),
            (wanted * dropped).ceil(),
        ));
        (self.dropped, self.window) = (Duration::ZERO, Duration::ZERO);
        self.quiet_for = WARNING_PERIOD;
    }

    /// All the ticks that have been dropped.
    #[cfg(feature = "server")]
    pub fn dropped_ticks(&self, rate: TickRate) -> u64 {
        self.total.div_duration_f64(rate.period()) as u64
    }
}
