//! A place in a replay: the world there, the trails that lead to it, and the death that is being studied.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use fyrox_muster::{
    ActorId, Game, PlayerIndex, Tick, Vec3, World,
    event::{Elimination, EventKind},
    map::Map,
    replay::{Playback, Replay, ReplayWarning},
};

use crate::words;

const TRAIL_SECONDS: f32 = 3.0;
const TRAIL_POINTS: u32 = 24;
/// An editor that has been idle does not jump ahead when it wakes.
const MAX_FRAME: Duration = Duration::from_millis(500);

pub(super) struct Scrubber {
    playback: Playback,
    /// In ticks, with a fraction.
    place: f64,
    pub is_playing: bool,
    pub speed: f32,
    /// Where every actor was, at even times up to now.
    trails: BTreeMap<u32, BTreeMap<ActorId, Vec3>>,
    pub deaths: Vec<(Tick, Elimination)>,
    /// One of `deaths`.
    studied: Option<usize>,
}

impl Scrubber {
    /// Paused at the start of play.
    pub fn new(game: &Game, map: Arc<Map>, replay: Replay) -> Result<Self, String> {
        let deaths = replay.marks().iter().filter_map(|mark| match &mark.kind {
            EventKind::Elimination(death) => Some((mark.tick, death.clone())),
            _ => None,
        });
        let (deaths, start) = (deaths.collect(), replay.tick_at(0.0));
        let playback = Playback::new(game.registry(), map, replay);
        let mut scrubber = Self {
            playback: playback.map_err(|error| words::sentence(&error.to_string()))?,
            place: 0.0,
            is_playing: false,
            speed: 1.0,
            trails: BTreeMap::new(),
            deaths,
            studied: None,
        };
        scrubber.seek(start.0.into());
        Ok(scrubber)
    }

    /// A scene that is being edited has no checksum, so whether it has changed is not known here.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let warnings = self.playback.warnings().iter();
        let warnings = warnings.filter(|it| **it != ReplayWarning::MapChanged);
        warnings.map(|it| words::sentence(&it.to_string()))
    }

    pub fn replay(&self) -> &Replay {
        self.playback.replay()
    }

    pub fn world(&self) -> &World {
        self.playback.world()
    }

    pub fn tick(&self) -> Tick {
        self.playback.tick()
    }

    /// How far into the replay a tick is, from 0 to 1.
    pub fn share(&self, tick: Tick) -> f32 {
        let (first, last) = (self.replay().first_tick(), self.replay().last_tick());
        tick.since(first) as f32 / last.since(first).max(1) as f32
    }

    /// The oldest place first.
    pub fn trail(&self, actor: ActorId) -> impl Iterator<Item = Vec3> {
        let places = self.trails.values();
        places.filter_map(move |it| it.get(&actor).copied())
    }

    pub fn studied(&self) -> Option<&(Tick, Elimination)> {
        self.deaths.get(self.studied?)
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if self.is_playing {
            let rate = f64::from(self.replay().tick_rate().per_second());
            let seconds = elapsed.min(MAX_FRAME).as_secs_f64() * f64::from(self.speed);
            self.seek(self.place + seconds * rate);
            self.is_playing = self.tick() < self.replay().last_tick();
        }
    }

    pub fn step(&mut self, seconds: f32) {
        let ticks = self.replay().tick_rate().ticks(seconds.abs()).max(1);
        self.is_playing = false;
        self.seek(self.place.floor() + f64::from(ticks).copysign(seconds.into()));
    }

    pub fn seek_share(&mut self, share: f32) {
        let (first, last) = (self.replay().first_tick(), self.replay().last_tick());
        self.seek(f64::from(first.0) + f64::from(share) * f64::from(last.since(first)));
    }

    /// These two stop on the victim's last tick, and give the killer's feet and the victim's.
    pub fn go_to_death_of(&mut self, victim: PlayerIndex, from: Tick) -> Option<[Vec3; 2]> {
        let mut deaths = self.deaths.iter();
        let at = deaths.position(|(tick, it)| *tick >= from && it.victim == victim)?;
        self.study(at)
    }

    pub fn go_to_next_death(&mut self, is_forward: bool) -> Option<[Vec3; 2]> {
        let now = self.tick().plus(1);
        let here = self
            .studied
            .filter(|_| self.studied().is_some_and(|it| it.0 == now));
        let earlier = self.deaths.partition_point(|(tick, _)| *tick < now);
        self.study(match is_forward {
            true => here.map_or(earlier, |at| at + 1),
            false => here.unwrap_or(earlier).checked_sub(1)?,
        })
    }

    fn study(&mut self, at: usize) -> Option<[Vec3; 2]> {
        let (tick, death) = self.deaths.get(at)?.clone();
        (self.studied, self.is_playing) = (Some(at), false);
        self.seek(f64::from(tick.0) - 1.0);
        let world = self.world();
        let feet = |player| Some(world.transform(world.pawn_of(player)?)?.position);
        let victim = feet(death.victim).unwrap_or(death.position);
        Some([death.killer.and_then(feet).unwrap_or(victim), victim])
    }

    /// Going on from a tick is cheap and going back is not, so the trails are filled in order.
    fn seek(&mut self, place: f64) {
        let replay = self.replay();
        let (first, last) = (replay.first_tick().0, replay.last_tick().0);
        let span = replay.tick_rate().ticks(TRAIL_SECONDS);
        self.place = place.min(last.into()).max(first.into());
        let (tick, gap) = (self.place as u32, (span / TRAIL_POINTS).max(1));
        let recent = tick.saturating_sub(span).max(first)..=tick;
        self.trails.retain(|it, _| recent.contains(it));
        for at in recent.filter(|it| it % gap == 0) {
            self.trails.entry(at).or_insert_with(|| {
                self.playback.seek(Tick(at));
                let world = self.playback.world();
                let place = |actor| Some((actor, world.transform(actor)?.position));
                world.actors().filter_map(place).collect()
            });
        }
        self.playback.seek(Tick(tick));
    }
}
