//! One tick of a replay: its changes to the game state, its events, and its changes to the actors.

use serde::{Deserialize, Serialize};

use super::{
    actors::ActorDecoder,
    bytes::{Reader, put, put_run, unzigzag, zigzag},
    document,
    schema::Kind,
};
use crate::{
    AnyMessage, ChosenRules, Event, EventKind, GameState, PlayerIndex, PlayerState, Recipients,
    Team, Tick, game_state::Progress, logic::BoardChanges,
};

/// The tags of a frame's entries. A reader skips those that it does not know.
pub(super) const END_OF_FRAME: u8 = 0;
pub(super) const STATE: u8 = 1;
pub(super) const ACTORS: u8 = 2;
const EVENT: u8 = 3;
const MESSAGE: u8 = 4;
const RAW_MESSAGE: u8 = 5;
pub(super) const COLLECTIONS: u8 = 6;

/// The most that a change to the game state may leave in it.
const MAX_PLAYERS: usize = 2048;

/// An event, and whom it was for.
pub(super) struct Told {
    pub event: Event,
    pub to: Recipients,
}

pub(super) struct Frame {
    pub tick: Tick,
    /// Its changes are from a game state with nothing but the header's rules.
    pub is_key: bool,
    pub changes: Vec<StateChange>,
    pub events: Vec<Told>,
}

/// A part of the game state that is new or has changed.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct StateChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Box<ChosenRules>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Box<Progress>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    logic: Option<Box<BoardChanges>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<PlayerIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Box<PlayerState>>,
    /// That player's properties, each as a document.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<Option<Vec<u8>>>,
}

impl StateChange {
    /// One for each part, so that none grows with the number of players.
    pub fn between(old: &GameState, new: &GameState) -> Vec<Self> {
        let mut changes = Vec::new();
        let mut add = |fill: &mut dyn FnMut(&mut Self)| {
            let mut change = Self::default();
            fill(&mut change);
            changes.push(change);
        };
        if old.rules != new.rules {
            add(&mut |it| it.rules = Some(new.rules.clone().into()));
        }
        if old.progress != new.progress {
            add(&mut |it| it.progress = Some(new.progress.clone().into()));
        }
        if old.board != new.board {
            add(&mut |it| it.logic = BoardChanges::between(&old.board, &new.board));
        }
        if old.players() == new.players() {
            return changes;
        }
        for player in old.players() {
            if new.player(player.index).is_none() {
                add(&mut |it| it.left = Some(player.index));
            }
        }
        for player in new.players() {
            if old.player(player.index) != Some(player) {
                add(&mut |it| {
                    it.player = Some(player.clone().into());
                    it.properties = player.properties.0.iter().map(|it| it.document()).collect();
                });
            }
        }
        changes
    }

    pub fn apply(self, state: &mut GameState) {
        if let Some(rules) = self.rules {
            state.rules = *rules;
        }
        if let Some(progress) = self.progress {
            state.progress = *progress;
        }
        if let Some(logic) = self.logic {
            logic.apply(&mut state.board);
        }
        if let Some(player) = self.left {
            state.remove_player(player);
        }
        if let Some(mut player) = self.player.filter(|_| state.players().len() < MAX_PLAYERS) {
            for (property, document) in player.properties.0.iter_mut().zip(self.properties) {
                property.set_document(document);
            }
            state.put_player(*player);
        }
    }
}

pub(super) fn put_entry(frame: &mut Vec<u8>, tag: u8, payload: &[u8]) {
    frame.push(tag);
    put_run(frame, payload);
}

impl Told {
    /// Adds it to the frame of `tick`.
    pub fn put(&self, frame: &mut Vec<u8>, tick: Tick) {
        let mut entry = Vec::new();
        let age = tick.0.wrapping_sub(self.event.tick.0) as i32;
        put(&mut entry, zigzag(age).into());
        let EventKind::Game(message) = &self.event.kind else {
            entry.extend(document::encode(&self.event.kind));
            return put_entry(frame, EVENT, &entry);
        };
        let to = match self.to {
            Recipients::All => 0,
            Recipients::Player(player) => u64::from(player.0) << 2 | 1,
            Recipients::Team(team) => u64::from(team.0) << 2 | 2,
            Recipients::AllBut(player) => u64::from(player.0) << 2 | 3,
        };
        put(&mut entry, to);
        entry.extend(message.kind.to_le_bytes());
        let document = message.document();
        entry.extend(document.as_ref().unwrap_or(&message.payload.bytes));
        put_entry(frame, document.map_or(RAW_MESSAGE, |_| MESSAGE), &entry);
    }

    /// `None` too for an event of a kind that this version lacks.
    fn read(tag: u8, mut entry: Reader<'_>, tick: Tick) -> Option<Self> {
        let age = unzigzag(entry.number()?);
        let tick = Tick(tick.0.wrapping_sub(age as u32));
        let (kind, to) = if tag == EVENT {
            (document::decode(entry.0)?, Recipients::All)
        } else {
            let to: u32 = entry.number()?;
            let to = match to & 3 {
                0 => Recipients::All,
                1 => Recipients::Player(PlayerIndex((to >> 2) as u16)),
                2 => Recipients::Team(Team((to >> 2) as u8)),
                _ => Recipients::AllBut(PlayerIndex((to >> 2) as u16)),
            };
            let mut message = AnyMessage::of_kind(u32::from_le_bytes(entry.array()?));
            match tag {
                MESSAGE => message.set_document(Some(entry.0.into())),
                _ => message.payload.bytes = entry.0.into(),
            }
            (EventKind::Game(message), to)
        };
        let event = Event { tick, kind };
        is_of_the_match(&event).then_some(Self { event, to })
    }
}

/// Whether a replay holds this event. The rest are about connections or the host's machine, and may
/// name addresses, credentials and files.
pub(super) fn is_of_the_match(event: &Event) -> bool {
    !matches!(
        event.kind,
        EventKind::Rejected(_)
            | EventKind::Dropped { .. }
            | EventKind::Declined { .. }
            | EventKind::Warning(_)
    )
}

impl Frame {
    /// Reads the frame of `tick`, and brings `actors` up to it.
    pub fn read(
        from: &mut Reader<'_>,
        tick: Tick,
        is_key: bool,
        actors: &mut ActorDecoder,
        kinds: &[Kind],
    ) -> Option<Self> {
        /// Of changes and events, which take far more room than their entries can.
        const MAX_ENTRIES: usize = 1 << 17;
        let (mut changes, mut events, mut last) = (Vec::new(), Vec::new(), 0);
        while let [tag] = from.array()?
            && tag != END_OF_FRAME
        {
            let entry = Reader(from.run()?);
            match tag {
                STATE => changes.push(document::decode(entry.0)?),
                // One of each is enough, and bounds the work of a frame.
                ACTORS | COLLECTIONS if tag <= std::mem::replace(&mut last, tag) => return None,
                ACTORS => actors.read_numbers(entry, tick, kinds)?,
                COLLECTIONS => actors.read_collections(entry)?,
                EVENT | MESSAGE | RAW_MESSAGE => events.extend(Told::read(tag, entry, tick)),
                _ => {}
            }
            (changes.len() + events.len() <= MAX_ENTRIES).then_some(())?;
        }
        Some(Self {
            tick,
            is_key,
            changes,
            events,
        })
    }
}
