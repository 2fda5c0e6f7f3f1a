//! Replays: recording a match as its states and events, and playing that back into a [`World`].
//!
//! `docs/replays.md` describes the format. It stores everything by name, and so outlives changes to
//! the game and to the wire format.
//!
//! [`World`]: crate::World

mod actors;
mod bytes;
mod container;
mod conversion;
mod cursor;
pub(crate) mod document;
mod file;
mod frame;
mod lenient;
mod playback;
mod recorder;
mod schema;

pub(crate) use self::{
    actors::ActorEncoder,
    container::{END, is_keyframe},
    recorder::Recorder,
};
pub use self::{file::Replay, playback::Playback, recorder::ReplayChunk};
use crate::UnknownMode;

/// Why a replay cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not begin as a replay does.
    #[error("it is not a replay")]
    NotAReplay,
    /// It has this version of the format, which a later release wrote.
    #[error("it was recorded by a newer version of the game (replay format {0})")]
    NewerFormat(u16),
    /// It is longer than [`Replay::MAX_BYTES`].
    #[error("it is larger than {} MiB", Replay::MAX_BYTES >> 20)]
    TooLarge,
    /// This part of it makes no sense, or is beyond the format's limits.
    #[error("it is damaged: {0} cannot be read")]
    Damaged(&'static str),
    /// It was cut short before its first tick.
    #[error("it was cut short before anything was recorded")]
    Empty,
    /// Its map asks for a kind of mode that the game does not have.
    #[error(transparent)]
    UnknownMode(#[from] UnknownMode),
}

/// Why a replay that plays may not show what happened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayWarning {
    /// The file stops before the recording ended, as after a crash.
    #[error("the replay was cut short")]
    CutShort,
    /// The map's files are not those that it was recorded on.
    #[error("the map has changed since this was recorded, so things may not line up")]
    MapChanged,
    /// It has actors of this prefab, which are left out.
    #[error("the map no longer has `{0}`, which is left out")]
    MissingPrefab(String),
    /// What follows this many seconds from its beginning cannot be read.
    #[error("the replay is damaged after its first {0} s")]
    Damaged(u32),
}
