//! Running actors ahead of the server, and rolling them back when it disagrees.

mod crowd;
mod determinism;
mod members;
mod track;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use muster_net::{Replica, Schema};
use muster_rules::time::Tick;

use self::{crowd::Crowd, track::Track};
use super::{ClientStats, mirror::Locals, platforms::Platforms};
use crate::{ActorId, AnyMessage, Contact, HookFault, World, actor::SavedState, physics::Stride};

/// The most ticks that are kept, and so replayed: two seconds at 128 a second.
pub(super) const HISTORY: usize = 256;
/// A smaller error, in metres, is no correction worth counting.
const NOTICEABLE: f32 = 0.01;
/// Seconds in which what is left of an error halves on screen, unless a predicted body has its own.
pub(super) const CHARACTER_SMOOTHING: f32 = 0.05;

/// The share of an error that is still on screen after `elapsed`.
pub(super) fn fading(elapsed: Duration, half_life: f32) -> f32 {
    0.5_f32.powf(elapsed.as_secs_f32() / half_life.max(f32::EPSILON))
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
    /// The first field that differs, such as `actor.position.y`, `Rifle.ammo` or `Bag.slots[3]`.
    pub field: String,
    /// Metres by which the replay moved the actor; 0 for a teleport.
    pub moved: f32,
}

/// What stepping the players' own actors gives besides their new states.
#[derive(Default)]
pub(super) struct Output {
    pub emitted: Vec<AnyMessage>,
    pub faults: Vec<HookFault>,
}

/// What predicted actors are stepped in, and with.
pub(super) struct Stage<'a> {
    pub world: &'a mut World,
    pub platforms: &'a Platforms,
    pub locals: &'a Locals,
}

/// All that a machine predicts.
#[derive(Default)]
pub(super) struct Predictions {
    tracks: BTreeMap<ActorId, Track>,
    crowd: Crowd,
    /// The newest tick that they have been stepped to.
    reached: Option<Tick>,
}

impl Predictions {
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.tracks.keys().copied()
    }

    /// Compares the newest snapshot with what was predicted, and replays from there if they differ.
    pub fn reconcile(
        &mut self,
        stage: &mut Stage<'_>,
        replica: &Replica,
        schema: &Schema,
        stats: &mut ClientStats,
    ) -> Option<Misprediction> {
        let mut wrong = BTreeMap::new();
        for (&id, track) in &mut self.tracks {
            let news = replica.newest(id.entity()).filter(|news| {
                Tick(news.tick.0) > track.confirmed && (news.owned || track.owner.is_none())
            });
            let Some(news) = news else { continue };
            track.confirmed = Tick(news.tick.0);
            let fields = schema.kinds.get(usize::from(news.kind));
            let fields = fields.map_or(&[][..], Vec::as_slice);
            // Only the server works out a stride.
            let prefab = stage.world.prefabs.get(usize::from(news.kind));
            let unpredicted = prefab
                .filter(|it| it.has_stride)
                .map_or(0, |_| Stride::NUMBERS);
            let fields = &fields[..fields.len().saturating_sub(unpredicted)];
            let (state, shape) = (
                SavedState::from(news),
                schema.collections.get(usize::from(news.kind)),
            );
            if let Some(field) = track.difference(track.confirmed, &state, fields, shape) {
                wrong.insert(id, (track.confirmed, field, state));
            }
        }
        let newest = self.reached.unwrap_or(Tick(0));
        let Some(from) = wrong.values().map(|&(tick, ..)| tick).min() else {
            // Any that has only just been taken on catches up.
            if self
                .tracks
                .values()
                .any(|track| track.newest_tick() < newest)
            {
                self.step_to(stage, newest, &mut Output::default());
            }
            return None;
        };
        let _span = tracing::trace_span!("rollback").entered();
        let (is_shared, mut before) = (self.has_bodies(), Vec::new());
        for (&id, track) in &mut self.tracks {
            let is_abreast = track.newest_tick() >= newest;
            before.push(is_abreast.then(|| track.nearest(track.newest_tick()).clone()));
            match wrong.get(&id) {
                Some((tick, _, state)) => track.correct(*tick, state.clone()),
                None if is_shared => track.roll_back(from),
                None => {}
            }
        }
        // What a replayed tick emits has been seen and heard, and its failures have been reported.
        stats.replayed_ticks += self.step_to(stage, newest, &mut Output::default());
        stats.rollbacks += 1;

        let (mut report, mut is_felt) = (None, false);
        for ((&id, track), before) in self.tracks.iter_mut().zip(before) {
            let Some(before) = before else { continue };
            if !wrong.contains_key(&id) && *track.nearest(track.newest_tick()) == before {
                continue;
            }
            let moved = track.smooth_from(&before);
            if let Some(actor) = stage.world.actors.get_mut(id) {
                actor.rollbacks = actor.rollbacks.wrapping_add(1);
            }
            let pawn = track.owner.and_then(|owner| stage.world.pawn_of(owner));
            if moved > NOTICEABLE && pawn == Some(id) {
                is_felt = true;
                stats.corrections += 1;
                stats.corrected_metres += f64::from(moved);
            }
            let is_own = track.owner.is_some();
            if let Some((tick, field, _)) = wrong.remove(&id).filter(|_| is_own || report.is_none())
            {
                let actor = id;
                report = Some((
                    is_own,
                    Misprediction {
                        tick,
                        actor,
                        field,
                        moved,
                    },
                ));
            }
        }
        // Others change their input all the time, which is news only if it moves a pawn here.
        report.and_then(|(is_own, report)| (is_own || is_felt).then_some(report))
    }

    /// Steps the actors until all have had `tick`, and says for how many ticks it did.
    pub fn step_to(&mut self, stage: &mut Stage<'_>, tick: Tick, output: &mut Output) -> u64 {
        self.reached = self.reached.max(Some(tick));
        let Some(oldest) = self.tracks.values().map(Track::newest_tick).min() else {
            return 0;
        };
        // The crowd goes on from the newest snapshot, among the others as they were predicted.
        let first = self.crowd.rewind(stage.world, oldest);
        for (&id, track) in &self.tracks {
            stage.world.restore(id, track.nearest(first));
        }
        let shown = stage.world.now.tick;
        for before in (first.0..tick.0).take(HISTORY).map(Tick) {
            self.step(stage, before, before >= oldest, output);
        }
        stage.world.now.tick = shown;
        stage.platforms.move_back(stage.world);
        self.crowd.move_back(stage.world);
        tick.since(oldest).into()
    }

    /// Leaves the actors as this frame shows them: `share` of the way through their newest tick.
    pub fn show(&mut self, world: &mut World, share: f32, elapsed: Duration) {
        for (&id, track) in &mut self.tracks {
            track.show(world, id, share, elapsed);
        }
    }

    fn has_bodies(&self) -> bool {
        self.tracks.values().any(|track| track.body.is_some())
    }

    /// The tick after `before`, in the server's order. Unless `is_due`, every track has had it.
    fn step(&mut self, stage: &mut Stage<'_>, before: Tick, is_due: bool, output: &mut Output) {
        let (world, tick) = (&mut *stage.world, before.plus(1));
        world.now.tick = tick;
        stage.platforms.move_to(world, tick);
        for local in stage.locals.values() {
            if let Some(player) = local.player {
                world.apply_input(player, local.play.sent_at(tick));
            }
        }
        let mut run = |world: &mut World, id: ActorId, track: &Track, contact: Option<&Contact>| {
            // The server sends what the others emit.
            let is_news = track.owner.is_some() && track.newest_tick() < tick;
            let mut unheard = Output::default();
            let Output { emitted, faults } = if is_news { &mut *output } else { &mut unheard };
            if !world.is_dormant(id) {
                world.step_actor(id, contact, emitted, faults);
            }
        };
        // Bodies push each other, so even those that have had the tick go through it again.
        let is_shared = is_due && self.has_bodies();
        let (mut stepped, mut bodies) = (Vec::new(), Vec::new());
        for id in BTreeSet::from_iter(self.actors().chain(self.crowd.actors())) {
            let Some(track) = self.tracks.get(&id) else {
                self.crowd.step(world, id);
                continue;
            };
            match (track.at(before), track.at(tick)) {
                (None, _) => {}
                (_, Some(known)) if !is_shared => world.restore(id, known),
                _ => {
                    run(world, id, track, None);
                    stepped.push(id);
                    bodies.extend(track.body.map(|_| id));
                }
            }
        }
        for (id, contact) in world.step_bodies(&bodies) {
            if let Some(track) = self.tracks.get(&id) {
                run(world, id, track, Some(&contact));
            }
        }
        self.crowd.finish_tick(world);
        for (&id, track) in self
            .tracks
            .iter_mut()
            .filter(|(id, _)| stepped.contains(id))
        {
            match track.at(tick) {
                Some(known) => world.restore(id, known),
                None => track.record(world, id, tick),
            }
        }
    }
}
