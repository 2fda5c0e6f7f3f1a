//! Carrying lifts and doors forward, from the newest snapshot to the tick that is being predicted.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use glam::{Quat, Vec3};
use muster_net::Replica;
use muster_rules::time::Tick;
use muster_space::{BodyKind, Transform};

use super::prediction::{CHARACTER_SMOOTHING, fading};
use crate::{
    ActorId, Mover, MoverState, World,
    actor::Header,
    device::{Timetable, turn_between},
    replicate::{Value, Words},
};

/// Seconds over which speed is measured. From one tick to the next, rounding would swamp it.
const BASELINE: f32 = 0.25;
/// Metres, and radians, off the expected pose beyond which the motion has changed, not been rounded.
const SWERVE: f32 = 0.008;
/// Within this many metres of a predicted actor, a platform is shown at that actor's time.
const NEAR: f32 = 3.0;
/// Seconds that it takes to move from the one time to the other.
const SHIFT: f32 = 0.5;

/// The movers, what rides them, and the kinematic bodies that are neither characters nor predicted.
#[derive(Default)]
pub(super) struct Platforms(BTreeMap<ActorId, Platform>);

#[derive(Default)]
struct Platform {
    /// A mover's, which leaves nothing to guess.
    timetable: Option<Timetable>,
    /// Its poses since its motion last changed, oldest first.
    seen: VecDeque<(Tick, Transform)>,
    teleports: u8,
    /// In metres, and radians, a tick.
    stride: Vec3,
    turn: Vec3,
    /// Its pose at the view time.
    past: Transform,
    /// How far it is shown from that towards the predicted one, from 0 to 1.
    lead: f32,
    /// What is left of the jump that new word made in its predicted place.
    error: Vec3,
}

impl Platforms {
    /// Reads the newest snapshot. The world must be at the view time.
    pub fn follow(&mut self, world: &World, replica: &Replica) {
        self.0.retain(|&id, _| world.exists(id));
        let baseline = world.now.rate.ticks(BASELINE);
        let ahead = replica.input_tick().map_or(0.0, |tick| tick.0.into());
        for actor in world.actors.iter() {
            let prefab = &world.prefabs[actor.prefab.index()];
            let timetable = world.timetable_by(actor.id, &|it| newest_state(world, replica, it));
            let body = prefab.body.as_ref().filter(|it| it.character.is_none());
            if timetable.is_none() && body.is_none_or(|body| body.kind != BodyKind::Kinematic) {
                self.0.remove(&actor.id);
                continue;
            }
            let newest = replica.newest(actor.id.entity());
            let Some(newest) = newest.filter(|newest| !(newest.owned && prefab.is_predicted))
            else {
                self.0.remove(&actor.id);
                continue;
            };
            let mut header = Header::default();
            header.load(&mut Words::new(newest.words));
            let platform = self.0.entry(actor.id).or_default();
            platform.past = actor.header.transform();
            platform.timetable = timetable;
            if platform.timetable.is_some() {
                continue;
            }
            let before = platform.pose_at(ahead).position;
            let is_same_course =
                !platform.seen.is_empty() && platform.teleports == header.teleports;
            platform.observe(Tick(newest.tick.0), &header, baseline);
            platform.error = if is_same_course {
                platform.error + before - platform.pose_at(ahead).position
            } else {
                Vec3::ZERO
            };
        }
    }

    /// Puts each where it will be on `tick` if it keeps going, and lets it carry characters.
    pub fn move_to(&self, world: &mut World, tick: Tick) {
        let dt = world.dt();
        for (&id, platform) in &self.0 {
            if let Some(timetable) = &platform.timetable {
                world.keep_to(id, timetable, tick);
                continue;
            }
            world.place(id, platform.pose_at(tick.0.into()));
            world.space.set_velocity(id.body(), platform.stride / dt);
            world
                .space
                .set_angular_velocity(id.body(), platform.turn / dt);
        }
    }

    /// Puts each back to the view time.
    pub fn move_back(&self, world: &mut World) {
        for (&id, platform) in &self.0 {
            world.place(id, platform.past);
        }
    }

    /// Shows those near `riders` at `time`, in ticks: a rider would otherwise float over a rising
    /// lift and sink into a falling one. The rest stay in step with everyone else's pawns.
    pub fn show(
        &mut self,
        world: &mut World,
        riders: impl Iterator<Item = ActorId>,
        time: f64,
        elapsed: Duration,
    ) {
        if self.0.is_empty() {
            return;
        }
        self.move_to(world, Tick(time as u32));
        // One who is attached goes wherever the platform is shown, and needs no guess at its course.
        let near: Vec<_> = riders
            .filter(|&rider| world.attachment(rider).is_none())
            .filter_map(|rider| world.transform(rider))
            .flat_map(|rider| world.actors_within(rider.position, NEAR))
            .filter_map(|id| Some(self.0.get(&id)?.leader(id)))
            .collect();
        let shift = elapsed.as_secs_f32() / SHIFT;
        for (&id, platform) in &mut self.0 {
            let is_near = near.contains(&platform.leader(id));
            let shift = if is_near { shift } else { -shift };
            platform.lead = (platform.lead + shift).clamp(0.0, 1.0);
            platform.error *= fading(elapsed, CHARACTER_SMOOTHING);
            let (mut shown, ahead) = (platform.past, platform.pose_at(time));
            if platform.lead > 0.0 {
                let position = ahead.position + platform.error;
                shown.position = shown.position.lerp(position, platform.lead);
                shown.rotation = shown.rotation.slerp(ahead.rotation, platform.lead);
            }
            world.place(id, shown);
        }
    }
}

impl Platform {
    /// The actor whose time it is shown at, so that a mover and its riders stay together.
    fn leader(&self, own: ActorId) -> ActorId {
        let carrier = self.timetable.as_ref().and_then(Timetable::last_carrier);
        carrier.unwrap_or(own)
    }

    fn observe(&mut self, tick: Tick, header: &Header, baseline: u32) {
        if self.seen.back().is_some_and(|(known, _)| *known >= tick) {
            return;
        }
        let (pose, expected) = (header.transform(), self.pose_at(tick.0.into()));
        if std::mem::replace(&mut self.teleports, header.teleports) != header.teleports {
            self.seen.clear();
        } else if pose.position.distance(expected.position) > SWERVE
            || turn_between(expected.rotation, pose.rotation).length() > SWERVE
        {
            self.seen.drain(..self.seen.len().saturating_sub(1));
        }
        while self.seen.len() > 1 && tick.since(self.seen[0].0) > baseline {
            self.seen.pop_front();
        }
        (self.stride, self.turn) = self.seen.front().map_or_else(Default::default, |old| {
            let (ticks, old) = (tick.since(old.0) as f32, old.1);
            (
                (pose.position - old.position) / ticks,
                turn_between(old.rotation, pose.rotation) / ticks,
            )
        });
        self.seen.push_back((tick, pose));
    }

    fn pose_at(&self, time: f64) -> Transform {
        if let Some(timetable) = &self.timetable {
            return Transform {
                scale: self.past.scale,
                ..timetable.pose(time)
            };
        }
        let Some(&(tick, newest)) = self.seen.back() else {
            return self.past;
        };
        let ticks = (time - f64::from(tick.0)) as f32;
        Transform {
            position: newest.position + self.stride * ticks,
            rotation: Quat::from_scaled_axis(self.turn * ticks) * newest.rotation,
            ..newest
        }
    }
}

/// A mover's state in the newest snapshot, which tells of motion that has not begun at the view time.
fn newest_state(world: &World, replica: &Replica, id: ActorId) -> Option<MoverState> {
    let ((at, _), prefab) = (world.find_part::<Mover>(id)?, world.prefab_of(id)?);
    let words = &mut Words::new(replica.newest(id.entity())?.words);
    Header::default().load(words);
    for part in &world.prefabs[prefab.index()].parts[..at] {
        part.new_state().load(words);
    }
    let mut state = MoverState::default();
    state.load(words);
    Some(state)
}
