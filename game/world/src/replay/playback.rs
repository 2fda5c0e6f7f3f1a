//! A world that follows a replay, at any speed and from any tick.

use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use muster_net::Collections;
use muster_space::Space;

use super::{
    Replay, ReplayError, ReplayWarning,
    actors::{ActorDecoder, Track},
    conversion::Conversion,
    cursor::Cursor,
    frame::Frame,
};
use crate::{
    ActorId, Event, GameState, Map, Now, PlayerIndex, Recipients, Registry, Tick, World,
    actor::Header,
};

/// The most warnings that are kept.
const MAX_WARNINGS: usize = 16;

/// Plays a [`Replay`]. Its world is like a client's: it can be read and shown, and runs no hook.
pub struct Playback {
    replay: Replay,
    world: World,
    conversions: Vec<Option<Conversion>>,
    /// The recorded collections that each actor was last shown with, and today's for them.
    collections: BTreeMap<ActorId, [Collections; 2]>,
    /// It is a frame ahead of the world, so that there is something to interpolate towards.
    cursor: Cursor,
    ahead: Option<Frame>,
    /// The actors on the world's tick, and how long after that tick is shown.
    actors: ActorDecoder,
    since_tick: Duration,
    speed: f32,
    is_paused: bool,
    watched: Option<PlayerIndex>,
    seeks: u32,
    frames_decoded: u64,
    events: Vec<Event>,
    warnings: Vec<ReplayWarning>,
}

impl Playback {
    /// The slowest that it plays.
    pub const MIN_SPEED: f32 = 0.125;
    /// The fastest.
    pub const MAX_SPEED: f32 = 8.0;

    /// Begins to play on `map`, which is today's map of the replay's [name](Replay::map_name). It
    /// watches whoever recorded it.
    pub fn new(registry: &Registry, map: Arc<Map>, replay: Replay) -> Result<Self, ReplayError> {
        let kind = registry.mode(&map.settings().kind)?;
        let now = Now {
            tick: replay.first_tick(),
            rate: replay.tick_rate(),
        };
        let map = map.for_rules(replay.rules());
        let (warnings, space) = (
            replay.warnings(map.digest()),
            Space::replica(map.level.clone()),
        );
        let world = World::new(map, kind, GameState::default(), now, space);
        let mut cursor = Cursor::new(replay.clone(), 0);
        let mut playback = Self {
            conversions: Conversion::all(replay.kinds(), &world),
            watched: replay.recorded_by().first().copied(),
            ahead: Some(cursor.next()?.ok_or(ReplayError::Empty)?),
            replay,
            world,
            cursor,
            actors: ActorDecoder::default(),
            collections: BTreeMap::new(),
            since_tick: Duration::ZERO,
            speed: 1.0,
            is_paused: false,
            seeks: 0,
            frames_decoded: 1,
            events: Vec::new(),
            warnings,
        };
        playback.advance(true);
        playback.show();
        Ok(playback)
    }

    /// The match at the moment that is shown.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Why it may not show what happened. More may come as it plays.
    pub fn warnings(&self) -> &[ReplayWarning] {
        &self.warnings
    }

    /// Plays on for `elapsed` of real time, unless it is paused. At the end it stands still.
    pub fn update(&mut self, elapsed: Duration) {
        if self.is_paused || self.is_at_end() {
            return;
        }
        let played = Duration::try_from_secs_f64(elapsed.as_secs_f64() * f64::from(self.speed));
        let mut left = played.map_or(Duration::MAX, |it| it.saturating_add(self.since_tick));
        while !self.is_at_end()
            && let Some(rest) = left.checked_sub(self.world.now.rate.period())
        {
            left = rest;
            self.advance(true);
        }
        self.since_tick = if self.is_at_end() {
            Duration::ZERO
        } else {
            left
        };
        self.show();
    }

    /// Takes the events of the ticks that have been played since the last call. A game's event for
    /// one player, or one team, is among them while that player or one of that team is watched.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The tick that is shown.
    pub fn tick(&self) -> Tick {
        self.world.now.tick
    }

    /// Whether there is no later one.
    pub fn is_at_end(&self) -> bool {
        self.ahead.is_none()
    }

    /// Goes to `tick`, or to the last before it that was recorded, and gives no events for what it
    /// passes. It decodes at most 10 s of the match, and only the difference for a short way forward.
    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.max(self.replay.first_tick());
        let segments = self.replay.segments();
        let segment = segments.partition_point(|it| it.first <= tick);
        let segment = segment.saturating_sub(1);
        let keyframe = segments.get(segment).map_or(tick, |it| it.first);
        let next = self.ahead.as_ref().map(|frame| frame.tick);
        if tick < self.tick() || next.is_none_or(|next| next < keyframe) {
            self.cursor = Cursor::new(self.replay.clone(), segment);
            self.read_ahead();
        }
        let seeks = self.seeks.wrapping_add(1);
        while self.ahead.as_ref().is_some_and(|frame| frame.tick <= tick) {
            self.advance(false);
        }
        (self.seeks, self.since_tick) = (seeks, Duration::ZERO);
        self.events.clear();
        self.show();
    }

    /// How often it has jumped: by a seek, a step back, or over ticks that were not recorded. When
    /// this changes, forget whatever was built up from earlier frames, such as trails and sounds.
    pub fn seeks(&self) -> u32 {
        self.seeks
    }

    /// How many frames it has decoded so far, which is the measure of its work.
    pub fn frames_decoded(&self) -> u64 {
        self.frames_decoded
    }

    /// Pauses, and moves by this many ticks. A step forward gives its events, and one back is a seek.
    pub fn step(&mut self, ticks: i32) {
        self.is_paused = true;
        if ticks < 0 {
            return self.seek(Tick(self.tick().0.saturating_add_signed(ticks)));
        }
        for _ in 0..ticks {
            if self.is_at_end() {
                break;
            }
            self.advance(true);
        }
        self.since_tick = Duration::ZERO;
        self.show();
    }

    /// Stops or starts the clock.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Whether the clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Sets how many seconds it plays in one, within [`MIN_SPEED`](Self::MIN_SPEED) and
    /// [`MAX_SPEED`](Self::MAX_SPEED).
    pub fn set_speed(&mut self, speed: f32) {
        if !speed.is_nan() {
            self.speed = speed.clamp(Self::MIN_SPEED, Self::MAX_SPEED);
        }
    }

    /// How many seconds it plays in one.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Takes one player's view, or nobody's.
    pub fn watch(&mut self, player: Option<PlayerIndex>) {
        self.watched = player;
    }

    /// Whose view it has. They need not be in the match on every tick.
    pub fn watched(&self) -> Option<PlayerIndex> {
        self.watched
    }

    /// Moves to the frame that is ahead, but leaves the world's actors to [`show`](Self::show).
    fn advance(&mut self, gives_events: bool) {
        let Some(frame) = self.ahead.take() else {
            return;
        };
        if frame.tick.since(self.tick()) > 1 {
            self.seeks = self.seeks.wrapping_add(1);
        }
        self.world.now.tick = frame.tick;
        let state = &mut self.world.state;
        if frame.is_key {
            *state = GameState::default();
            state.rules.clone_from(self.replay.rules());
        }
        frame.changes.into_iter().for_each(|it| it.apply(state));
        let watched = self.watched.and_then(|player| state.player(player));
        let told = frame.events.into_iter().filter(|told| match told.to {
            _ if !gives_events => false,
            // That player's machine predicted it, and a replay predicts nothing.
            Recipients::All | Recipients::AllBut(_) => true,
            Recipients::Player(player) => self.watched == Some(player),
            Recipients::Team(team) => watched.is_some_and(|it| it.team == Some(team)),
        });
        self.events.extend(told.map(|told| told.event));
        self.actors.clone_from(&self.cursor.actors);
        self.read_ahead();
    }

    fn read_ahead(&mut self) {
        self.ahead = self.cursor.next().unwrap_or_else(|_| {
            warn(
                &mut self.warnings,
                self.replay.damaged_after(self.world.now.tick),
            );
            None
        });
        self.frames_decoded += u64::from(self.ahead.is_some());
    }

    /// Makes, moves and removes the world's actors to match the moment.
    fn show(&mut self) {
        let conversion = |track: &Track| self.conversions.get(usize::from(track.kind))?.as_ref();
        let gone = self.world.actors.iter().filter(|actor| {
            let recorded = self.actors.get(actor.id).and_then(conversion);
            recorded.is_none_or(|it| it.prefab != actor.prefab)
        });
        for actor in gone.map(|actor| actor.id).collect::<Vec<_>>() {
            self.world.remove(actor);
            self.collections.remove(&actor);
        }
        let now = self.world.now;
        let share = self.since_tick.div_duration_f32(now.rate.period());
        let goes_on =
            share > 0.0 && (self.ahead.as_ref()).is_some_and(|it| it.tick == now.tick.plus(1));
        let (mut from, mut to) = (Vec::new(), Vec::new());
        for track in self.actors.iter() {
            let Some(conversion) = conversion(track) else {
                let name = self.replay.kinds().get(usize::from(track.kind));
                let name = name.map(|kind| kind.name.clone()).unwrap_or_default();
                warn(&mut self.warnings, ReplayWarning::MissingPrefab(name));
                continue;
            };
            if !self.world.exists(track.id) {
                self.world
                    .insert(track.id, conversion.prefab, Header::default());
            }
            let next = self.cursor.actors.get(track.id);
            let next = next.filter(|it| goes_on && it.kind == track.kind);
            conversion.numbers(&track.words, &mut from);
            self.world.overwrite(track.id, |actor| {
                match next.filter(|next| next.words != track.words) {
                    Some(next) => {
                        conversion.numbers(&next.words, &mut to);
                        actor.load_between(&from, &to, share);
                    }
                    None => actor.load(&from),
                }
                if actor.has_collections() {
                    let [recorded, today] = self.collections.entry(track.id).or_default();
                    if today.is_empty() || *recorded != track.collections {
                        *today = conversion.collections(&track.collections);
                    }
                    recorded.clone_from(&track.collections);
                    let next = next.filter(|next| next.collections != *recorded);
                    let next = next.map(|next| conversion.collections(&next.collections));
                    actor.load_collections_between(today, next.as_ref().unwrap_or(today), share);
                }
                conversion.renumber_parts(&mut actor.header);
            });
        }
        self.world.update_presence();
    }
}

fn warn(warnings: &mut Vec<ReplayWarning>, warning: ReplayWarning) {
    if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
        warnings.push(warning);
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback")
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}
