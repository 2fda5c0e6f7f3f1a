//! A replay in memory: its header, and where its segments are.

use std::{fmt, ops::Range, sync::Arc};

use muster_rules::player::{MAX_NAME, plain_text};

use super::{
    ReplayChunk, ReplayError, ReplayWarning,
    bytes::Reader,
    container::{self, BLOCK, HEADER, Heading, Index, KEY_BLOCK, LAST, Preamble},
    cursor::Cursor,
    document,
    schema::{Kind, MAX_KINDS},
};
use crate::{ChosenRules, Digest, Event, EventKind, PlayerIndex, Tick, TickRate};

/// Beyond this many bytes of them, marks are not read. They are some 100,000.
const MAX_MARK_BYTES: usize = 16 << 20;
/// The most characters of a name in the header that are kept.
const MAX_TEXT: usize = 128;

/// A recorded match, still compressed. Copies share it.
///
/// ```
/// # use muster_world::*;
/// fn first_death(registry: &Registry, map: std::sync::Arc<Map>, file: Vec<u8>) -> HookResult {
///     let replay = Replay::read(file)?;
///     let mut playback = Playback::new(registry, map, replay.clone())?;
///     for mark in replay.marks() {
///         if let EventKind::Elimination(death) = &mark.kind {
///             playback.seek(mark.tick);
///             let world = playback.world();
///             let killer = death.killer.and_then(|killer| world.pawn_of(killer));
///             println!("{:?}", killer.and_then(|pawn| world.eye(pawn)));
///         }
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone)]
#[doc(alias = "demo")]
pub struct Replay(Arc<Contents>);

struct Contents {
    bytes: Vec<u8>,
    heading: Heading,
    segments: Vec<Segment>,
    started_at: Option<Tick>,
    marks: Vec<Event>,
    names: Vec<String>,
    is_complete: bool,
}

/// The frames from one keyframe to the next: one for each tick.
pub(super) struct Segment {
    pub first: Tick,
    pub last: Tick,
    /// Where in the file the parts of its stream are.
    parts: Vec<Range<usize>>,
}

impl Replay {
    /// The most bytes in a replay.
    pub const MAX_BYTES: usize = 1 << 30;
    /// What the name of its file ends with, after a dot.
    pub const EXTENSION: &str = "replay";

    /// Reads the header and the index of a file, and decodes none of the match. A file that was
    /// cut short is read as far as it is whole.
    pub fn read(bytes: Vec<u8>) -> Result<Self, ReplayError> {
        let mut from = Reader(&bytes);
        container::read_signature(&mut from)?;
        if bytes.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let header = container::read_record(&mut from).filter(|(kind, _)| *kind == HEADER);
        let heading = header.and_then(|(_, packed)| read_heading(packed));
        let mut contents = Contents {
            bytes: Vec::new(),
            heading: heading.ok_or(ReplayError::Damaged("its header"))?,
            segments: Vec::new(),
            started_at: None,
            marks: Vec::new(),
            names: Vec::new(),
            is_complete: false,
        };
        let mut mark_budget = MAX_MARK_BYTES;
        while let Some((kind, payload)) = container::read_record(&mut from) {
            let end = bytes.len() - from.0.len();
            match kind {
                KEY_BLOCK | BLOCK => contents
                    .add_block(kind, Reader(payload), end, &mut mark_budget)
                    .ok_or(ReplayError::Damaged("its index"))?,
                LAST => {
                    contents.is_complete = true;
                    break;
                }
                _ => {}
            }
        }
        contents.names.sort();
        contents.names.dedup();
        contents.bytes = bytes;
        Ok(Self(Arc::new(contents)))
    }

    /// The replays of a recording. One that is still being made ends where it has got to.
    pub(crate) fn of_chunks(chunks: &[ReplayChunk]) -> Vec<Self> {
        let files = chunks.chunk_by(|_, next| next.begins.is_none());
        let read = |chunks: &[ReplayChunk]| {
            let mut bytes = Vec::from_iter(chunks.iter().flat_map(|it| &it.bytes).copied());
            if chunks.last().is_some_and(|it| !it.is_last) {
                bytes.extend(container::END);
            }
            Self::read(bytes).ok()
        };
        files.filter_map(read).collect()
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The name of the game that recorded it.
    pub fn game(&self) -> &str {
        &self.preamble().game
    }

    /// The version of that game.
    pub fn game_version(&self) -> &str {
        &self.preamble().game_version
    }

    /// The name of its map. It is a stranger's text: look it up, and never use it as a path.
    pub fn map_name(&self) -> &str {
        &self.preamble().map
    }

    /// The rules with which the match began.
    pub fn rules(&self) -> &ChosenRules {
        &self.preamble().rules
    }

    /// How long its ticks are.
    pub fn tick_rate(&self) -> TickRate {
        self.preamble().tick_rate
    }

    /// The first tick that it has. Ticks are the server's, as in the match log.
    pub fn first_tick(&self) -> Tick {
        self.0.segments.first().map_or(Tick(0), |it| it.first)
    }

    /// The last.
    pub fn last_tick(&self) -> Tick {
        self.0.segments.last().map_or(Tick(0), |it| it.last)
    }

    /// When play began, which for a late joiner is before their replay does; `None` if it never did.
    pub fn started_at(&self) -> Option<Tick> {
        self.0.started_at
    }

    /// The tick that it has nearest to `seconds` from the start of play, which may be negative.
    pub fn tick_at(&self, seconds: f32) -> Tick {
        let ticks = f64::from(seconds) * f64::from(self.tick_rate().per_second());
        let tick = Tick((f64::from(self.origin().0) + ticks).round() as u32);
        tick.clamp(self.first_tick(), self.last_tick())
    }

    /// Seconds from the start of play to `tick`.
    pub fn seconds_at(&self, tick: Tick) -> f32 {
        let (origin, rate) = (self.origin(), self.tick_rate());
        rate.seconds(tick.since(origin)) - rate.seconds(origin.since(tick))
    }

    /// The players of the machine that recorded it; none for a server's, which has everything.
    pub fn recorded_by(&self) -> &[PlayerIndex] {
        &self.preamble().recorded_by
    }

    /// The names of all who joined the match, in alphabetical order.
    pub fn players(&self) -> &[String] {
        &self.0.names
    }

    /// False for one that was cut short, or is damaged.
    pub fn is_complete(&self) -> bool {
        self.0.is_complete
    }

    /// What a timeline shows: the events `Elimination`, `Objective`, `RoundSetUp`, `Round`, `Phase`
    /// and `Results`, in order.
    pub fn marks(&self) -> &[Event] {
        &self.0.marks
    }

    /// Every event in order, whomever it was for. It decodes the match as it goes, and stops after an error.
    pub fn events(&self) -> impl Iterator<Item = Result<Event, ReplayError>> + use<> {
        let mut cursor = Some(Cursor::new(self.clone(), 0));
        let frames = std::iter::from_fn(move || {
            let frame = cursor.as_mut()?.next().transpose()?;
            cursor.take_if(|_| frame.is_err());
            Some(frame)
        });
        frames.flat_map(|frame| match frame {
            Ok(frame) => frame.events.into_iter().map(|it| Ok(it.event)).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    /// What can be told without playing it, on a map with this checksum.
    pub fn warnings(&self, map: Digest) -> Vec<ReplayWarning> {
        // One that has its last record was written whole.
        let cut = match (self.is_complete(), self.bytes().ends_with(&container::END)) {
            (true, _) => None,
            (false, true) => Some(self.damaged_after(self.last_tick())),
            (false, false) => Some(ReplayWarning::CutShort),
        };
        // A map that was made in code or from an open scene has no checksum to go by.
        let is_changed = ![map, Digest::EMPTY].contains(&self.preamble().map_digest);
        let changed = is_changed.then_some(ReplayWarning::MapChanged);
        cut.into_iter().chain(changed).collect()
    }

    pub(super) fn damaged_after(&self, tick: Tick) -> ReplayWarning {
        let seconds = self.tick_rate().seconds(tick.since(self.first_tick()));
        ReplayWarning::Damaged(seconds.round() as u32)
    }

    pub(super) fn kinds(&self) -> &[Kind] {
        &self.0.heading.kinds
    }

    pub(super) fn segments(&self) -> &[Segment] {
        &self.0.segments
    }

    pub(super) fn unpack(&self, segment: &Segment) -> Option<Vec<u8>> {
        let parts = segment.parts.iter().map(|it| self.0.bytes.get(it.clone()));
        container::unpack(&parts.collect::<Option<Vec<_>>>()?.concat())
    }

    fn preamble(&self) -> &Preamble {
        &self.0.heading.preamble
    }

    fn origin(&self) -> Tick {
        self.started_at().unwrap_or(self.first_tick())
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("map", &self.map_name())
            .field("ticks", &(self.first_tick()..=self.last_tick()))
            .finish_non_exhaustive()
    }
}

fn read_heading(packed: &[u8]) -> Option<Heading> {
    let bytes = container::unpack(packed)?;
    let mut from = Reader(&bytes);
    let mut preamble: Preamble = document::decode(from.run()?)?;
    let (mut kinds, mut fields) = (Vec::<Kind>::new(), 0);
    while !from.0.is_empty() {
        let kind = document::decode(from.run()?).filter(Kind::is_within_limits)?;
        fields += kind.fields.len();
        kinds.push(kind);
        (kinds.len() <= MAX_KINDS && fields <= bytes.len() / 16).then_some(())?;
    }
    let names = [
        &mut preamble.game,
        &mut preamble.game_version,
        &mut preamble.map,
    ];
    for name in names
        .into_iter()
        .chain(kinds.iter_mut().map(|it| &mut it.name))
    {
        if name.len() > MAX_TEXT || name.contains(char::is_control) {
            *name = plain_text(name, MAX_TEXT);
        }
    }
    Some(Heading { preamble, kinds })
}

impl Contents {
    /// `end` is where the block ends in the file.
    fn add_block(
        &mut self,
        kind: u8,
        mut block: Reader<'_>,
        end: usize,
        mark_budget: &mut usize,
    ) -> Option<()> {
        let index: Index = document::decode(block.run()?)?;
        let mut marks = Reader(block.run()?);
        let (before, part) = (self.segments.last_mut(), end - block.0.len()..end);
        let gap = before.as_ref().map(|it| index.first.since(it.last));
        let segment = match (kind, gap) {
            (KEY_BLOCK, None | Some(1..)) => {
                self.segments.push(Segment {
                    first: index.first,
                    last: index.last,
                    parts: Vec::new(),
                });
                self.segments.last_mut()?
            }
            (BLOCK, Some(1)) => before?,
            _ => return None,
        };
        segment.last = index.last;
        segment.parts.push(part);
        let rate = self.heading.preamble.tick_rate;
        let is_short = index.last.since(segment.first) <= rate.ticks(container::SEGMENT_SECONDS);
        (is_short && index.first <= index.last).then_some(())?;
        self.started_at = self.started_at.or(index.started_at);
        while !marks.0.is_empty() {
            let (tick, stored) = (Tick(marks.number()?), marks.run()?);
            let Some(left) = mark_budget.checked_sub(stored.len().max(size_of::<Event>())) else {
                break;
            };
            *mark_budget = left;
            let event = document::decode(stored).map(|kind| Event { tick, kind });
            match event.filter(container::is_indexed) {
                Some(Event {
                    kind: EventKind::Joined { name, .. },
                    ..
                }) => self.names.push(plain_text(&name, MAX_NAME)),
                mark => self.marks.extend(mark),
            }
        }
        Some(())
    }
}
