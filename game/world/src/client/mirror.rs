//! A client's world: the server's actors a moment in the past, and its own a moment ahead.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use glam::Vec3;
use muster_net::{Epoch, NetTick, Replica, Schema};
use muster_rules::time::{Now, Tick};
use muster_space::Space;

use super::{
    ClientStats,
    local::Local,
    platforms::Platforms,
    prediction::{HISTORY, Misprediction, Output, Predictions, Stage},
};
use crate::{
    ActorId, Event, EventKind, HookFault, LocalSlot, Map, PrefabId, Registry, World,
    actor::Header,
    input::Commands,
    protocol::{Travel, net_rate},
};

pub(super) type Locals = BTreeMap<LocalSlot, Local>;

pub(super) struct Mirror {
    pub world: World,
    pub replica: Replica,
    pub misprediction: Option<Misprediction>,
    schema: Schema,
    predictions: Predictions,
    platforms: Platforms,
    /// The newest tick, and the number of snapshots, when losses were last counted.
    counted: Option<(NetTick, u64)>,
    /// The first player's pawn as the last frame showed it, to measure how far it goes.
    trail: Option<(ActorId, u8, Vec3)>,
}

impl Mirror {
    /// `None` if this machine's map, mode or replicated fields are not the server's.
    pub fn new(registry: &Registry, map: Arc<Map>, travel: &Travel) -> Option<Self> {
        let kind = registry.mode(&map.settings().kind).ok()?;
        let now = Now {
            tick: travel.opened_at,
            rate: travel.rate,
        };
        let map = map.for_rules(&travel.state.rules);
        let space = Space::replica(map.level.clone());
        let world = World::new(map, kind, travel.state.clone(), now, space);
        let (schema, _) = world
            .schema()
            .ok()
            .filter(|(_, digest)| *digest == travel.schema)?;
        Some(Self {
            world,
            replica: Replica::new(&schema, Epoch(travel.epoch), net_rate(travel.rate)).ok()?,
            misprediction: None,
            schema,
            predictions: Predictions::default(),
            platforms: Platforms::default(),
            counted: None,
            trail: None,
        })
    }

    /// The tick being shown, once a snapshot has come.
    pub fn view_tick(&self) -> Option<Tick> {
        self.replica.view_time().map(|view| Tick(view.tick().0))
    }

    /// Makes, moves and removes actors to match the snapshots at the view time.
    pub fn follow_snapshots(&mut self) {
        let gone = self
            .world
            .actors()
            .filter(|actor| self.replica.entity(actor.entity()).is_none());
        for actor in gone.collect::<Vec<_>>() {
            self.world.remove(actor);
        }
        let mut new = Vec::new();
        for view in self.replica.entities() {
            let id = ActorId::of_entity(view.id);
            if !self.world.exists(id) {
                new.push(id);
                self.world
                    .insert(id, PrefabId(view.kind), Header::default());
            }
            self.world.overwrite(id, |actor| {
                actor.load_between(view.from, view.to, view.blend);
                actor.load_collections_between(view.collections, view.next_collections, view.blend);
            });
        }
        // On a narrow link an actor can come before what it rides, and has no place until that does.
        new.retain(|&id| self.world.ancestors(id).any(|it| !self.world.exists(it)));
        new.into_iter().for_each(|id| _ = self.world.remove(id));
        self.world.update_presence();
        self.platforms.follow(&self.world, &self.replica);
    }

    /// Adds the snapshots that have been skipped since the last call. The server sends one a tick.
    pub fn count_losses(&mut self, stats: &mut ClientStats) {
        let received = self.replica.snapshots_received();
        let now = self.replica.newest_tick().map(|tick| (tick, received));
        if let Some((before, now)) = std::mem::replace(&mut self.counted, now).zip(now) {
            let sent = u64::from(now.0.0.saturating_sub(before.0.0));
            stats.snapshots_missed += sent.saturating_sub(now.1 - before.1);
        }
    }

    /// Starts and stops predicting as ownership changes, and checks each prediction against the
    /// newest snapshot.
    pub fn reconcile(&mut self, locals: &Locals, stats: &mut ClientStats) {
        self.predictions.choose(&self.world, &self.replica, locals);
        let stage = &mut Stage {
            world: &mut self.world,
            platforms: &self.platforms,
            locals,
        };
        let wrong = (self.predictions).reconcile(stage, &self.replica, &self.schema, stats);
        self.misprediction = wrong.or(self.misprediction.take());
    }

    /// Makes and submits each local player's input for `tick`, and steps what they own.
    pub fn predict(
        &mut self,
        tick: Tick,
        locals: &mut Locals,
        checks_determinism: bool,
        events: &mut Vec<Event>,
        faults: &mut Vec<HookFault>,
    ) {
        let before = Tick(tick.0.saturating_sub(1));
        let (predictions, mut stage, _) = self.stage(locals);
        match checks_determinism {
            // Earlier frames stepped among actors that have moved since, and may rightly differ.
            true => predictions.replay_all(&mut stage, before),
            false => _ = predictions.step_to(&mut stage, before, &mut Output::default()),
        }
        let shown = std::mem::replace(&mut self.world.now.tick, tick);
        for (slot, local) in locals.iter_mut() {
            let Some(player) = local.player else { continue };
            let play = &mut local.play;
            match play
                .pilot
                .as_mut()
                .map(|pilot| pilot.steer(&self.world, player))
            {
                Some(Ok(words)) => play.input = Some(words),
                Some(Err(cause)) => {
                    play.pilot = None;
                    faults.push(HookFault {
                        hook: "think",
                        subject: "the autoplay brain".into(),
                        cause: cause.into(),
                    });
                }
                None => {
                    // Use needs no input of the game's.
                    if play.is_using && play.input.is_none() {
                        self.world
                            .blank_input()
                            .store(play.input.insert(Vec::new()));
                    }
                    Commands::set_use(play.input.as_deref_mut().unwrap_or_default(), play.is_using);
                }
            }
            let mut words = Vec::new();
            self.world
                .apply_input(player, play.input.as_deref())
                .store(&mut words);
            if let Err(error) = self.replica.submit(slot.number(), NetTick(tick.0), &words) {
                tracing::warn!("input was not sent: {error}");
            }
            play.sent
                .drain(..play.sent.len().saturating_sub(HISTORY - 1));
            play.sent.push_back((tick, words));
        }
        self.world.now.tick = shown;
        let mut output = Output::default();
        let (predictions, mut stage, schema) = self.stage(locals);
        predictions.step_to(&mut stage, tick, &mut output);
        if checks_determinism {
            faults.extend(predictions.check_determinism(&mut stage, schema, tick));
        }
        events.extend(output.emitted.into_iter().map(|message| Event {
            tick,
            kind: EventKind::Game(message),
        }));
        faults.append(&mut output.faults);
    }

    /// Leaves the predicted actors as this frame shows them.
    pub fn show(&mut self, elapsed: Duration, locals: &Locals, stats: &mut ClientStats) {
        let share = self.replica.input_fraction();
        self.predictions.show(&mut self.world, share, elapsed);
        if let Some(newest) = self.replica.input_tick() {
            let time = f64::from(newest.0) - 1.0 + f64::from(share);
            let riders = self.predictions.actors();
            self.platforms.show(&mut self.world, riders, time, elapsed);
        }
        let pawn = locals
            .values()
            .find_map(|local| local.player)
            .and_then(|player| self.world.pawn_of(player));
        let pawn = pawn.and_then(|pawn| self.world.actors.get(pawn));
        let place = pawn.map(|pawn| (pawn.id, pawn.header.teleports, pawn.header.position));
        if let (Some(before), Some(after)) = (std::mem::replace(&mut self.trail, place), place)
            && (before.0, before.1) == (after.0, after.1)
        {
            stats.metres += f64::from(before.2.distance(after.2));
        }
    }

    fn stage<'a>(&'a mut self, locals: &'a Locals) -> (&'a mut Predictions, Stage<'a>, &'a Schema) {
        let stage = Stage {
            world: &mut self.world,
            platforms: &self.platforms,
            locals,
        };
        (&mut self.predictions, stage, &self.schema)
    }
}
