//! One client's input, held until its tick.

use std::time::Duration;

use crate::track::Track;
use crate::wire::STAMP_STEPS;
use crate::wire::input::Frame;
use crate::{MAX_LOCAL_SLOTS, NetTick, TickRate, ViewTime};

/// How long the last input stands in for missing ones.
const REPEAT_MILLIS: u32 = 125;
/// How early an input may arrive.
const WINDOW_MILLIS: u32 = 1000;
/// How much of the smoothed round trip each new measurement makes up: one part in this many.
const SMOOTHING: u32 = 16;

/// What one player does on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input<'a> {
    /// One word for each input field, within its width.
    pub words: &'a [u32],
    /// The moment that the client says it was showing, never later than the tick. Cap how far
    /// back lag compensation follows it.
    pub view: ViewTime,
    /// The smoothed time from sending that client a snapshot to reading its acknowledgement; zero
    /// before the first. Unlike the transport's own figure, it includes the client's frames and any
    /// delay that is added above the transport.
    pub round_trip: Duration,
    /// Whether this is an earlier input standing in for a missing one.
    pub repeated: bool,
}

#[derive(Default)]
pub(super) struct Inputs {
    slots: [Track<(ViewTime, Box<[u32]>)>; MAX_LOCAL_SLOTS],
    /// The client's clock in its newest datagram, and the last tick recorded when that arrived.
    newest: Option<(u32, u32)>,
    round_trip: Option<Duration>,
}

impl Inputs {
    pub fn receive(&mut self, stamp: u32, frames: Vec<Frame>, now: Option<u32>, rate: TickRate) {
        let Some(now) = now else { return };
        let is_newer = |(old, _): (u32, u32)| stamp.wrapping_sub(old) as i32 > 0;
        if self.newest.is_none_or(is_newer) {
            self.newest = Some((stamp, now));
        }
        // A late input is kept too, as the best thing to repeat.
        let oldest = now.saturating_sub(rate.ticks_in(REPEAT_MILLIS));
        let window = oldest..=now.saturating_add(rate.ticks_in(WINDOW_MILLIS));
        for frame in frames.into_iter().filter(|f| window.contains(&f.tick)) {
            let view = frame.view.min(NetTick(frame.tick).into());
            for (track, words) in self.slots.iter_mut().zip(frame.slots) {
                if let Some(words) = words {
                    track.forget_before(oldest);
                    track.insert(frame.tick, (view, words));
                }
            }
        }
    }

    pub fn note_round_trip(&mut self, measured: Duration) {
        let so_far = self.round_trip.unwrap_or(measured);
        self.round_trip = Some((so_far * (SMOOTHING - 1) + measured) / SMOOTHING);
    }

    pub fn get(&self, slot: u8, tick: NetTick, rate: TickRate) -> Option<Input<'_>> {
        let (made_for, (view, words)) = self.slots.get(usize::from(slot))?.at(tick.0)?;
        let missed = tick.0 - made_for;
        (missed <= rate.ticks_in(REPEAT_MILLIS)).then(|| Input {
            words,
            view: ViewTime(view.0 + u64::from(missed) * ViewTime::STEPS),
            round_trip: self.round_trip.unwrap_or_default(),
            repeated: missed > 0,
        })
    }

    /// How far ahead of its own clock the client had to be for its input to be here for `tick`.
    ///
    /// Lost and late datagrams raise the figure, as they should. A client that has fallen silent
    /// gets none, since no lead would have helped.
    pub fn offset(&self, tick: u32, rate: TickRate) -> Option<u16> {
        let (stamp, arrived) = self.newest?;
        let offset = tick.wrapping_mul(STAMP_STEPS).wrapping_sub(stamp);
        (tick.saturating_sub(arrived) <= rate.ticks_in(REPEAT_MILLIS)).then_some(offset as u16)
    }
}
