//! What has happened in this match that bears on where to spawn.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use muster_rules::{
    player::PlayerIndex,
    time::{Now, Tick},
};

use crate::StartId;

/// How many of the latest deaths are kept.
const DEATHS: usize = 32;
/// A life shorter than this, in seconds, counts against its start.
const EARLY: f32 = 5.0;
/// How much of a start's record its latest spawn makes up.
const RECORD_STEP: f32 = 0.15;
/// How much of the starts' shares the latest spawn makes up.
const SHARE_STEP: f32 = 0.04;
/// How much of a start's mishaps is forgotten with each spawn anywhere, so that it is tried again.
const MISHAP_STEP: f32 = 0.02;
/// Seconds after dealing or taking damage for which a player is taken to be fighting.
const FIGHT: f32 = 1.5;

/// Running averages for one start, from 0 to 1, in which older spawns count for less.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// Its share of everyone's spawns.
    pub share: f32,
    /// The share of its own spawns that an opponent ended early.
    pub early_deaths: f32,
    /// The share of its own spawns that died early with nobody to blame, as by a fall.
    pub mishaps: f32,
    spawns: f32,
}

/// Who is to blame for a death.
#[derive(Clone, Copy)]
pub(super) enum Blame {
    Opponent,
    OwnSide,
    Nobody,
}

struct Life {
    start: Option<StartId>,
    began: Tick,
    fought: Option<Tick>,
}

/// It lasts one match, so that a match plays the same whatever came before it.
#[derive(Default)]
pub(super) struct Memory {
    records: BTreeMap<StartId, Record>,
    lives: BTreeMap<PlayerIndex, Life>,
    deaths: VecDeque<(Vec3, Tick)>,
}

impl Memory {
    pub fn note_spawn(&mut self, player: PlayerIndex, start: Option<StartId>, began: Tick) {
        let life = Life {
            start,
            began,
            fought: None,
        };
        self.lives.insert(player, life);
        let Some(start) = start else { return };
        for record in self.records.values_mut() {
            record.share *= 1.0 - SHARE_STEP;
            record.mishaps *= 1.0 - MISHAP_STEP;
        }
        let record = self.records.entry(start).or_default();
        record.share += SHARE_STEP;
        record.spawns += 1.0;
        record.early_deaths *= 1.0 - RECORD_STEP;
    }

    pub fn note_fight(&mut self, player: PlayerIndex, now: Tick) {
        if let Some(life) = self.lives.get_mut(&player) {
            life.fought = Some(now);
        }
    }

    pub fn note_death(&mut self, player: PlayerIndex, at: Vec3, blame: Blame, now: Now) {
        self.deaths.truncate(DEATHS - 1);
        self.deaths.push_front((at, now.tick));
        let life = self.lives.remove(&player);
        let early = life.filter(|life| age(life.began, now) <= EARLY);
        let Some(record) = early.and_then(|life| self.records.get_mut(&life.start?)) else {
            return;
        };
        match blame {
            Blame::Opponent => record.early_deaths = (record.early_deaths + RECORD_STEP).min(1.0),
            Blame::Nobody => record.mishaps = (record.mishaps + 1.0 / record.spawns).min(1.0),
            Blame::OwnSide => {}
        }
    }

    pub fn record(&self, start: StartId) -> Record {
        self.records.get(&start).copied().unwrap_or_default()
    }

    pub fn is_fighting(&self, player: PlayerIndex, now: Now) -> bool {
        let fought = self.lives.get(&player).and_then(|life| life.fought);
        fought.is_some_and(|fought| age(fought, now) < FIGHT)
    }

    /// Where players have died, and how many seconds ago, latest first.
    pub fn deaths(&self, now: Now) -> impl Iterator<Item = (Vec3, f32)> {
        let deaths = self.deaths.iter();
        deaths.map(move |&(at, tick)| (at, age(tick, now)))
    }
}

pub(super) fn age(of: Tick, now: Now) -> f32 {
    now.rate.seconds(now.tick.since(of))
}
