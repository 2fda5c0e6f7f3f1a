//! One predicted actor: its states on recent ticks, and how it is shown.

use std::{collections::VecDeque, time::Duration};

use glam::{Quat, Vec3};
use muster_net::{Audience, Field, Shape};
use muster_rules::{player::PlayerIndex, time::Tick};

use super::{CHARACTER_SMOOTHING, HISTORY, fading};
use crate::{
    ActorId, PredictedBody, Transform, World,
    actor::{Header, SavedState},
    replicate::{Value, Words},
};

/// A larger error, in metres, is shown at once: gliding there would look worse.
const MAX_GLIDE: f32 = 2.0;
/// The same for a predicted body, which goes much faster.
const MAX_BODY_GLIDE: f32 = 10.0;
/// Seconds that it takes to move from the view time to the predicted time, or back.
const SHIFT: f32 = 0.5;

pub(super) struct Track {
    /// `None` for another's, or nobody's.
    pub owner: Option<PlayerIndex>,
    pub body: Option<PredictedBody>,
    /// Whether it should go on being predicted.
    pub is_wanted: bool,
    /// How far it is shown from the view time towards the predicted one, from 0 to 1.
    pub lead: f32,
    /// Its pose at the view time.
    pub past: Transform,
    /// The actor at the end of each tick, without gaps. Never empty.
    history: VecDeque<(Tick, SavedState)>,
    /// The newest tick of which the server has told.
    pub confirmed: Tick,
    /// How far from its predicted pose the actor is shown, while a correction is smoothed out.
    error: Vec3,
    twist: Quat,
}

impl Track {
    pub fn new(body: Option<PredictedBody>, tick: Tick, state: SavedState) -> Self {
        Self {
            owner: None,
            body,
            is_wanted: true,
            lead: 0.0,
            past: Transform::IDENTITY,
            history: VecDeque::from([(tick, state)]),
            confirmed: tick,
            error: Vec3::ZERO,
            twist: Quat::IDENTITY,
        }
    }

    pub fn newest_tick(&self) -> Tick {
        self.history.back().map_or(self.confirmed, |last| last.0)
    }

    pub fn at(&self, tick: Tick) -> Option<&SavedState> {
        let place = tick.0.checked_sub(self.history.front()?.0.0)?;
        Some(&self.history.get(place as usize)?.1)
    }

    /// Its state on `tick`, or on the nearest that it has.
    pub fn nearest(&self, tick: Tick) -> &SavedState {
        let found = self.at(tick.min(self.newest_tick()));
        found.unwrap_or(&self.history[0].1)
    }

    /// The name of the first of `fields`, or value of `shape`, in which `other` differs from its state
    /// on `tick`. Of another's actor, only those count that the server tells everyone.
    pub fn difference(
        &self,
        tick: Tick,
        other: &SavedState,
        fields: &[Field],
        shape: Option<&Shape>,
    ) -> Option<String> {
        let Some(predicted) = self.at(tick) else {
            return Some("the clock, which had not reached this tick".into());
        };
        let mut all = fields.iter().zip(predicted.words.iter().zip(&other.words));
        let number = all.find(|(field, (ours, theirs))| {
            ours != theirs && (self.owner.is_some() || field.audience == Audience::All)
        });
        let (ours, theirs) = (&predicted.collections, &other.collections);
        number.map(|(field, _)| field.name.to_string()).or_else(|| {
            let shape = shape.filter(|_| ours != theirs)?;
            match self.owner {
                Some(_) => shape.first_difference(ours, theirs),
                None => shape.first_difference(&shape.public(ours), &shape.public(theirs)),
            }
        })
    }

    /// Forgets what was predicted after `tick`, but nothing that the server has confirmed.
    pub fn roll_back(&mut self, tick: Tick) {
        let last = tick.max(self.confirmed);
        while self.history.len() > 1 && self.newest_tick() > last {
            self.history.pop_back();
        }
    }

    /// Takes the server's word on `tick`, and forgets what was predicted from there on.
    pub fn correct(&mut self, tick: Tick, state: SavedState) {
        self.history.retain(|(at, _)| *at < tick);
        if self
            .history
            .back()
            .is_some_and(|last| last.0.plus(1) != tick)
        {
            self.history.clear();
        }
        self.history.push_back((tick, state));
    }

    /// Adds the actor as it is in `world`, at the end of `tick`.
    pub fn record(&mut self, world: &mut World, id: ActorId, tick: Tick) {
        let oldest = (self.history.len() >= HISTORY)
            .then(|| self.history.pop_front())
            .flatten();
        let mut state = oldest.map(|(_, state)| state).unwrap_or_default();
        world.quantize(id, &mut state.words);
        state.collections = (world.actors.get(id).map(|it| it.collections())).unwrap_or_default();
        self.history.push_back((tick, state));
    }

    /// Starts to smooth out the change from `before`, its newest state until a rollback. It returns
    /// the metres by which that has moved it: 0 for a teleport.
    pub fn smooth_from(&mut self, before: &SavedState) -> f32 {
        let [before, after] = [before, self.nearest(self.newest_tick())].map(|state| {
            let mut header = Header::default();
            header.load(&mut Words::new(&state.words));
            header
        });
        let (error, is_teleport) = (
            before.position - after.position,
            before.teleports != after.teleports,
        );
        self.error += error;
        if self.body.is_some() {
            self.twist = (self.twist * before.rotation * after.rotation.inverse()).normalize();
        }
        if is_teleport || self.error.length() >= self.body.map_or(MAX_GLIDE, |_| MAX_BODY_GLIDE) {
            (self.error, self.twist) = (Vec3::ZERO, Quat::IDENTITY);
        }
        if is_teleport { 0.0 } else { error.length() }
    }

    /// Leaves the actor as this frame shows it: `share` of the way through its newest tick.
    pub fn show(&mut self, world: &mut World, id: ActorId, share: f32, elapsed: Duration) {
        let half_life = self.body.map_or(CHARACTER_SMOOTHING, |body| body.smoothing);
        let left = fading(elapsed, half_life);
        (self.error, self.twist) = (self.error * left, Quat::IDENTITY.slerp(self.twist, left));
        let shift = elapsed.as_secs_f32() / if self.is_wanted { SHIFT } else { -SHIFT };
        self.lead = (self.lead + shift).clamp(0.0, 1.0);
        let mut recent = self.history.iter().rev().map(|(_, state)| state);
        let Some(newest) = recent.next() else { return };
        let before = recent.next().unwrap_or(newest);
        world.overwrite(id, |actor| {
            actor.load_between(&before.words, &newest.words, share);
            actor.load_collections_between(&before.collections, &newest.collections, share);
            actor.take_exact_pose();
            let header = &mut actor.header;
            header.position += self.error;
            if self.body.is_some() {
                header.rotation = (self.twist * header.rotation).normalize();
            }
            if self.lead < 1.0 {
                header.position = self.past.position.lerp(header.position, self.lead);
                header.rotation = self.past.rotation.slerp(header.rotation, self.lead);
            }
        });
    }
}
