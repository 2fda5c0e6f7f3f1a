//! Turning the ticks of one match into the bytes of a replay.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};

use super::{
    actors::ActorEncoder,
    bytes::{put, put_run},
    container::{self, BLOCK, END, HEADER, Index, KEY_BLOCK, MAX_UNPACKED_BYTES, Preamble},
    document,
    frame::{self, ACTORS, COLLECTIONS, END_OF_FRAME, STATE, StateChange, Told},
    schema::Kind,
};
use crate::{ChosenRules, Event, GameState, PlayerIndex, Recipients, Registry, Tick, World};

/// From one chunk to the next, which is the most that a crash can lose of what was simulated.
const BLOCK_SECONDS: f32 = 1.0;
/// A busy segment ends early, well within what a reader unpacks.
const FULL_SEGMENT_BYTES: u64 = MAX_UNPACKED_BYTES as u64 / 4 * 3;
const COMPRESSION: Compression = Compression::new(2);

/// The next bytes of a replay, to be appended to its file. One comes for each second of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayChunk {
    /// For the first chunk of a replay, the name of its map.
    pub begins: Option<String>,
    /// What to write.
    pub bytes: Vec<u8>,
    /// Whether it ends its replay.
    pub is_last: bool,
}

/// Records one match. Nothing comes of it until it has a frame.
pub(crate) struct Recorder {
    game: [String; 2],
    /// The players of the machine that records; none for a server.
    pub recorded_by: Vec<PlayerIndex>,
    /// Events that wait for the frame of their tick.
    told: Vec<Told>,
    tape: Option<Tape>,
    chunks: Vec<ReplayChunk>,
}

/// What a recording has from its first frame on.
struct Tape {
    header_rules: ChosenRules,
    /// As a reader has it after the last frame.
    state: GameState,
    actors: ActorEncoder,
    segment_began: Tick,
    /// The segment's frames, of which each block takes what has been packed so far.
    stream: DeflateEncoder<Vec<u8>>,
    last: Tick,
    /// The first tick of the block under way, if there is one.
    block_began: Option<Tick>,
    marks: Vec<u8>,
    frame: Vec<u8>,
}

impl Recorder {
    pub fn new(registry: &Registry) -> Self {
        Self {
            game: [registry.name().into(), registry.version().into()],
            recorded_by: Vec::new(),
            told: Vec::new(),
            tape: None,
            chunks: Vec::new(),
        }
    }

    /// Keeps an event for the first frame that is not before its tick.
    pub fn tell(&mut self, event: &Event, to: Recipients) {
        if frame::is_of_the_match(event) {
            let event = event.clone();
            self.told.push(Told { event, to });
        }
    }

    /// How many events wait for a frame.
    pub fn waiting_events(&self) -> usize {
        self.told.len()
    }

    /// The tick of the last frame.
    pub fn last_tick(&self) -> Option<Tick> {
        self.tape.as_ref().map(|tape| tape.last)
    }

    /// Adds the frame of the world's tick, which must be after the last, with the actors that `list` adds.
    pub fn record(&mut self, world: &World, list: impl FnOnce(&mut ActorEncoder)) {
        let now = world.now;
        let is_key = self.tape.as_ref().is_none_or(|tape| {
            now.tick.since(tape.last) != 1
                || now.tick.since(tape.segment_began) >= now.rate.ticks(container::SEGMENT_SECONDS)
                || tape.stream.total_in() >= FULL_SEGMENT_BYTES
        });
        if is_key {
            self.flush();
        }
        let mut tape = self.tape.take().unwrap_or_else(|| self.begin(world));
        let due = self.told.extract_if(.., |told| told.event.tick <= now.tick);
        tape.add_frame(now.tick, is_key, &world.state, due, list);
        let length = tape
            .block_began
            .map_or(0, |began| now.tick.since(began) + 1);
        self.tape = Some(tape);
        if length >= now.rate.ticks(BLOCK_SECONDS) {
            self.flush();
        }
    }

    /// Makes a chunk of the frames so far.
    pub fn flush(&mut self) {
        let block = self.tape.as_mut().and_then(Tape::take_block);
        self.chunks.extend(block.map(|bytes| ReplayChunk {
            begins: None,
            bytes,
            is_last: false,
        }));
    }

    pub fn take_chunks(&mut self) -> Vec<ReplayChunk> {
        std::mem::take(&mut self.chunks)
    }

    /// The last chunks. What has happened since the last frame, with `state`, gets a frame of its own.
    pub fn finish(mut self, state: &GameState) -> Vec<ReplayChunk> {
        let Some(tape) = &mut self.tape else {
            return self.chunks;
        };
        if !self.told.is_empty() || tape.state != *state {
            let (tick, told) = (tape.last.plus(1), self.told.drain(..));
            tape.add_frame(tick, false, state, told, ActorEncoder::keep_all);
        }
        self.flush();
        self.chunks.push(ReplayChunk {
            begins: None,
            bytes: END.into(),
            is_last: true,
        });
        self.chunks
    }

    fn begin(&mut self, world: &World) -> Tape {
        let [game, game_version] = self.game.clone();
        let preamble = Preamble {
            game,
            game_version,
            map: world.map().name().into(),
            map_digest: world.map().digest(),
            tick_rate: world.now.rate,
            recorded_by: self.recorded_by.clone(),
            rules: world.state.rules.clone(),
        };
        let kinds = Kind::all_of(world);
        let mut heading = Vec::new();
        put_run(&mut heading, &document::encode(&preamble));
        for kind in &kinds {
            put_run(&mut heading, &document::encode(kind));
        }
        let mut stream = DeflateEncoder::new(Vec::new(), COMPRESSION);
        pack(&mut stream, &heading);
        let mut bytes = container::signature();
        container::put_record(&mut bytes, HEADER, &take_packed(&mut stream));
        self.chunks.push(ReplayChunk {
            begins: Some(preamble.map),
            bytes,
            is_last: false,
        });
        Tape {
            header_rules: preamble.rules,
            state: GameState::default(),
            actors: ActorEncoder::new(kinds),
            segment_began: world.now.tick,
            stream,
            last: world.now.tick,
            block_began: None,
            marks: Vec::new(),
            frame: Vec::new(),
        }
    }
}

impl Tape {
    fn add_frame(
        &mut self,
        tick: Tick,
        is_key: bool,
        state: &GameState,
        told: impl Iterator<Item = Told>,
        list: impl FnOnce(&mut ActorEncoder),
    ) {
        if is_key {
            _ = self.stream.reset(Vec::new());
            self.segment_began = tick;
            self.state = GameState::default();
            self.state.rules.clone_from(&self.header_rules);
        }
        self.block_began.get_or_insert(tick);
        self.last = tick;
        self.frame.clear();
        for change in StateChange::between(&self.state, state) {
            frame::put_entry(&mut self.frame, STATE, &document::encode(&change));
            change.apply(&mut self.state);
        }
        for told in told {
            told.put(&mut self.frame, tick);
            if container::is_indexed(&told.event) {
                put(&mut self.marks, told.event.tick.0.into());
                put_run(&mut self.marks, &document::encode(&told.event.kind));
            }
        }
        let entries = self.actors.encode(tick, is_key, list);
        for (tag, entry) in [ACTORS, COLLECTIONS].into_iter().zip(entries) {
            if !entry.is_empty() {
                frame::put_entry(&mut self.frame, tag, entry);
            }
        }
        self.frame.push(END_OF_FRAME);
        pack(&mut self.stream, &self.frame);
    }

    fn take_block(&mut self) -> Option<Vec<u8>> {
        let index = Index {
            first: self.block_began.take()?,
            last: self.last,
            started_at: self.state.progress.started_at,
        };
        let (mut payload, mut record) = (Vec::new(), Vec::new());
        put_run(&mut payload, &document::encode(&index));
        put_run(&mut payload, &std::mem::take(&mut self.marks));
        payload.append(&mut take_packed(&mut self.stream));
        let is_key = index.first == self.segment_began;
        container::put_record(
            &mut record,
            if is_key { KEY_BLOCK } else { BLOCK },
            &payload,
        );
        Some(record)
    }
}

// Writing to a vector does not fail.
fn pack(stream: &mut DeflateEncoder<Vec<u8>>, bytes: &[u8]) {
    _ = stream.write_all(bytes);
}

fn take_packed(stream: &mut DeflateEncoder<Vec<u8>>) -> Vec<u8> {
    _ = stream.flush();
    std::mem::take(stream.get_mut())
}
