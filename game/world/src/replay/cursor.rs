//! Reading a replay's frames in order, with one segment unpacked at a time.

use super::{Replay, ReplayError, actors::ActorDecoder, bytes::Reader, frame::Frame};
use crate::Tick;

pub(super) struct Cursor {
    replay: Replay,
    next_segment: usize,
    /// The present segment, and how far it has been read.
    bytes: Vec<u8>,
    read: usize,
    ticks_left: std::ops::RangeInclusive<u32>,
    /// As of the last frame.
    pub actors: ActorDecoder,
}

impl Cursor {
    /// One that stands before the keyframe of a segment.
    pub fn new(replay: Replay, segment: usize) -> Self {
        let mut ticks_left = 0..=0;
        ticks_left.next();
        Self {
            replay,
            next_segment: segment,
            bytes: Vec::new(),
            read: 0,
            ticks_left,
            actors: ActorDecoder::default(),
        }
    }

    /// The next frame; `None` after the last.
    pub fn next(&mut self) -> Result<Option<Frame>, ReplayError> {
        let is_key = self.ticks_left.is_empty();
        if is_key {
            let Some(segment) = self.replay.segments().get(self.next_segment) else {
                return Ok(None);
            };
            let bytes = self.replay.unpack(segment);
            self.bytes = bytes.ok_or(ReplayError::Damaged("a segment"))?;
            self.ticks_left = segment.first.0..=segment.last.0;
            (self.read, self.actors) = (0, ActorDecoder::default());
            self.next_segment += 1;
        }
        let mut from = Reader(self.bytes.get(self.read..).unwrap_or_default());
        let (tick, kinds) = (self.ticks_left.next().map(Tick), self.replay.kinds());
        let frame = tick.and_then(|it| Frame::read(&mut from, it, is_key, &mut self.actors, kinds));
        self.read = self.bytes.len() - from.0.len();
        frame.map(Some).ok_or(ReplayError::Damaged("a frame"))
    }
}
