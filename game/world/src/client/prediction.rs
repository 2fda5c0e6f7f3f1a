//! Running an owned actor ahead of the server, and putting it right when the server disagrees.

use std::{collections::VecDeque, time::Duration};

use glam::Vec3;
use muster_net::Field;
use muster_rules::{player::PlayerIndex, time::Tick};

use super::{local::Play, platforms::Platforms};
use crate::{
    ActorId, AnyMessage, HookFault, World,
    actor::Header,
    replicate::{Value, Words},
};

/// The most ticks that are kept, and so replayed: two seconds at 128 a second.
pub(super) const HISTORY: usize = 256;
/// A smaller error, in metres, is no correction worth counting.
pub(super) const NOTICEABLE: f32 = 0.01;
/// A larger error, in metres, is shown at once: gliding there would look worse.
const MAX_GLIDE: f32 = 2.0;
/// Seconds in which what is left of an error halves on screen.
const ERROR_HALF_LIFE: f32 = 0.05;

/// The share of an error that is still on screen after `elapsed`.
pub(super) fn fading(elapsed: Duration) -> f32 {
    0.5_f32.powf(elapsed.as_secs_f32() / ERROR_HALF_LIFE)
}

/// A tick on which a predicted actor was not what the server had. The cause is input that came too
/// late, something that only the server knew of, or a `step` that depends on more than it may.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Correction", alias = "Reconciliation")]
pub struct Misprediction {
    /// The first tick on which they are known to differ.
    pub tick: Tick,
    /// The actor.
    pub actor: ActorId,
    /// The first field that differs, such as `actor.position.y` or `Rifle.ammo`.
    pub field: String,
    /// Metres by which the replay moved the actor; 0 for a teleport.
    pub moved: f32,
}

/// What stepping an actor gives besides its new state.
#[derive(Default)]
pub(super) struct Output {
    pub emitted: Vec<AnyMessage>,
    pub faults: Vec<HookFault>,
}

pub(super) struct Prediction {
    actor: ActorId,
    pub owner: PlayerIndex,
    /// The actor at the end of each tick, without gaps. Never empty.
    history: VecDeque<(Tick, Vec<u32>)>,
    confirmed: Tick,
    /// How far from its predicted place the actor is shown, while a correction is smoothed out.
    error: Vec3,
}

impl Prediction {
    pub fn new(actor: ActorId, owner: PlayerIndex, tick: Tick, words: &[u32]) -> Self {
        let history = VecDeque::from([(tick, words.to_vec())]);
        Self {
            actor,
            owner,
            history,
            confirmed: tick,
            error: Vec3::ZERO,
        }
    }

    /// Compares the server's word on `tick` with what was predicted, and replays from there if they
    /// differ. `fields` are those of the actor's prefab.
    pub fn reconcile(
        &mut self,
        world: &mut World,
        platforms: &Platforms,
        play: &Play,
        tick: Tick,
        words: &[u32],
        fields: &[Field],
    ) -> Option<Misprediction> {
        if tick <= self.confirmed {
            return None;
        }
        self.confirmed = tick;
        let predicted = self.history.iter().find(|(at, _)| *at == tick);
        let differing = match predicted {
            Some((_, predicted)) => fields.get(
                predicted
                    .iter()
                    .zip(words)
                    .position(|(ours, theirs)| ours != theirs)?,
            ),
            None => None,
        };
        let field = differing
            .map_or("the clock, which had not reached this tick", |field| {
                &field.name
            })
            .into();
        let (newest, before) = (self.newest_tick(), self.header());
        self.history = VecDeque::from([(tick, words.to_vec())]);
        // What a replayed tick emits has been seen and heard, and its failures have been reported.
        self.step_to(world, platforms, play, newest, &mut Output::default());
        world.overwrite(self.actor, |actor| {
            actor.rollbacks = actor.rollbacks.wrapping_add(1);
        });
        let after = self.header();
        let error = before.position - after.position;
        let is_teleport = before.teleports != after.teleports;
        self.error = Some(self.error + error)
            .filter(|all| !is_teleport && all.length() < MAX_GLIDE)
            .unwrap_or_default();
        Some(Misprediction {
            tick,
            actor: self.actor,
            field,
            moved: if is_teleport { 0.0 } else { error.length() },
        })
    }

    /// Steps the actor until it has had `tick`.
    pub fn step_to(
        &mut self,
        world: &mut World,
        platforms: &Platforms,
        play: &Play,
        tick: Tick,
        output: &mut Output,
    ) {
        let Some((newest, words)) = self.history.back() else {
            return;
        };
        world.overwrite(self.actor, |actor| actor.load(words));
        let shown = world.now.tick;
        for next in (newest.0..tick.0)
            .take(HISTORY)
            .map(|before| Tick(before + 1))
        {
            world.now.tick = next;
            platforms.move_to(world, next);
            world.apply_input(self.owner, play.sent_at(next));
            world.step_actor(self.actor, &mut output.emitted, &mut output.faults);
            let oldest = (self.history.len() >= HISTORY)
                .then(|| self.history.pop_front())
                .flatten();
            let mut words = oldest.map(|(_, words)| words).unwrap_or_default();
            world.quantize(self.actor, &mut words);
            self.history.push_back((next, words));
        }
        world.now.tick = shown;
        platforms.move_back(world);
    }

    /// Leaves the actor as this frame shows it: `share` of the way through its newest tick.
    pub fn show(&mut self, world: &mut World, share: f32, elapsed: Duration) {
        self.error *= fading(elapsed);
        let mut recent = self.history.iter().rev().map(|(_, words)| words);
        let Some(newest) = recent.next() else { return };
        let before = recent.next().unwrap_or(newest);
        world.overwrite(self.actor, |actor| {
            actor.load_between(before, newest, share);
            actor.header.position += self.error;
        });
    }

    fn newest_tick(&self) -> Tick {
        self.history
            .back()
            .map_or(self.confirmed, |(tick, _)| *tick)
    }

    fn header(&self) -> Header {
        let mut header = Header::default();
        self.history
            .back()
            .iter()
            .for_each(|(_, words)| header.load(&mut Words::new(words)));
        header
    }
}
