//! How far back lag compensation follows what a client says that it was shown.

use muster_net::Input;
use muster_rules::time::Now;

/// The farthest back, in seconds, that anyone is followed.
const MAX_REWIND: f64 = 0.4;
/// Seconds beyond the round trip that an honest client may keep in hand against jitter, loss and
/// slow frames: as long as missing input is repeated.
const BUFFER: f64 = 0.125;
/// And the ticks that it keeps in hand on any link.
const BUFFER_TICKS: f64 = 2.0;
/// Seconds by which one shot's rewind may differ from the usual. An honest client's does by half a
/// frame each way, since all the ticks of a frame see the same picture.
const MAX_DEVIATION: f64 = 0.04;
/// How fast the usual rewind may change, in ticks a tick: as fast as a client adjusts its clock.
const MAX_DRIFT: f64 = 0.25;

/// One person's rewind. All its times are in ticks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rewind {
    /// The moment that this tick's shots are tested at; `None` without input.
    pub moment: Option<f64>,
    /// The rewind that the client has lately claimed, and the tick of its last input.
    usual: Option<(f64, f64)>,
    /// The latest moment that was granted.
    latest: f64,
}

impl Rewind {
    /// Takes in the input of the tick `now`.
    pub fn follow(&mut self, now: Now, input: Option<&Input<'_>>) {
        self.moment = input.map(|input| self.grant(now, input));
    }

    fn grant(&mut self, now: Now, input: &Input<'_>) -> f64 {
        let (tick, rate) = (f64::from(now.tick.0), f64::from(now.rate.per_second()));
        let explained = (input.round_trip.as_secs_f64() + BUFFER) * rate + BUFFER_TICKS;
        let limit = explained.min(MAX_REWIND * rate);
        let claimed = (tick - input.view.as_f64()).min(limit);

        let (usual, since) = self.usual.unwrap_or((claimed, tick));
        let drift = MAX_DRIFT * (tick - since).abs();
        let usual = claimed.clamp(usual - drift, usual + drift);
        self.usual = Some((usual, tick));

        let deviation = (MAX_DEVIATION * rate).max(1.0);
        let rewind = claimed.clamp(usual - deviation, usual + deviation);
        let moment = (tick - rewind.min(limit)).max(self.latest);
        // A repeated input's view is a guess, which may run ahead of the next real one.
        if !input.repeated {
            self.latest = moment;
        }
        moment
    }
}
