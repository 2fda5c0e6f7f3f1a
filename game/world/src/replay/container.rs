//! The outer layer of a replay: its signature, and the checksummed records that follow.

use std::io::Read;

use flate2::{Crc, read::DeflateDecoder};
use serde::{Deserialize, Serialize};

use super::{ReplayError, bytes::Reader, schema::Kind};
use crate::{ChosenRules, Digest, Event, EventKind, PlayerIndex, Tick, TickRate};

const SIGNATURE: [u8; 8] = *b"MUSTERRP";
/// Raised only for a change that an earlier reader would misread. What it may skip needs none.
const VERSION: u16 = 1;

pub(super) const HEADER: u8 = b'H';
/// A block whose first frame is a keyframe, which begins a segment.
pub(super) const KEY_BLOCK: u8 = b'K';
pub(super) const BLOCK: u8 = b'B';
pub(super) const LAST: u8 = b'E';
/// The whole of the record that ends a replay.
pub(crate) const END: [u8; 9] = [LAST, 0, 0, 0, 0, 0, 0, 0, 0];

/// From one keyframe to the next. A seek decodes one segment, and perhaps the start of the next.
pub(super) const SEGMENT_SECONDS: f32 = 5.0;
/// The most that a segment, or the header, unpacks to.
pub(super) const MAX_UNPACKED_BYTES: usize = 16 << 20;

/// What holds for a whole replay.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Preamble {
    pub game: String,
    pub game_version: String,
    pub map: String,
    pub map_digest: Digest,
    pub tick_rate: TickRate,
    pub recorded_by: Vec<PlayerIndex>,
    pub rules: ChosenRules,
}

/// What a block says of itself, so that a timeline can be drawn without unpacking it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Index {
    pub first: Tick,
    pub last: Tick,
    pub started_at: Option<Tick>,
}

/// The header record: the preamble, and each kind of actor.
pub(super) struct Heading {
    pub preamble: Preamble,
    pub kinds: Vec<Kind>,
}

/// Whether a block repeats this event beside its index.
pub(super) fn is_indexed(event: &Event) -> bool {
    matches!(
        event.kind,
        EventKind::Joined { .. }
            | EventKind::Elimination(_)
            | EventKind::Objective(_)
            | EventKind::RoundSetUp { .. }
            | EventKind::Round(_)
            | EventKind::Phase(_)
            | EventKind::Results(_)
    )
}

/// Whether playback can begin with these bytes of a chunk, after the header.
pub(crate) fn is_keyframe(record: &[u8]) -> bool {
    record.first() == Some(&KEY_BLOCK)
}

pub(super) fn signature() -> Vec<u8> {
    [&SIGNATURE[..], &VERSION.to_le_bytes()].concat()
}

pub(super) fn read_signature(from: &mut Reader<'_>) -> Result<(), ReplayError> {
    match (from.array(), from.array().map(u16::from_le_bytes)) {
        (Some(SIGNATURE), Some(VERSION)) => Ok(()),
        (Some(SIGNATURE), Some(version)) if version > VERSION => {
            Err(ReplayError::NewerFormat(version))
        }
        _ => Err(ReplayError::NotAReplay),
    }
}

pub(super) fn put_record(to: &mut Vec<u8>, kind: u8, payload: &[u8]) {
    to.push(kind);
    to.extend((payload.len() as u32).to_le_bytes());
    to.extend(checksum(payload).to_le_bytes());
    to.extend(payload);
}

/// The next record's kind and payload; `None` if it is not whole.
pub(super) fn read_record<'a>(from: &mut Reader<'a>) -> Option<(u8, &'a [u8])> {
    let [kind] = from.array()?;
    let length = u32::from_le_bytes(from.array()?);
    let sum = u32::from_le_bytes(from.array()?);
    let payload = from.take(length.try_into().ok()?)?;
    // A crash can leave a file that ends in zeros, which would read as empty records.
    (kind != 0 && checksum(payload) == sum).then_some((kind, payload))
}

fn checksum(payload: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(payload);
    crc.sum()
}

/// Inflates a stream that has been flushed, and need not have been ended.
pub(super) fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    const EMPTY_FINAL_BLOCK: &[u8] = &[0x03, 0x00];
    let stream = DeflateDecoder::new(packed.chain(EMPTY_FINAL_BLOCK));
    let mut bytes = Vec::new();
    let mut stream = stream.take(MAX_UNPACKED_BYTES as u64 + 1);
    stream.read_to_end(&mut bytes).ok()?;
    (bytes.len() <= MAX_UNPACKED_BYTES).then_some(bytes)
}
