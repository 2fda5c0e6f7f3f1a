//! Objectives that glide, change their size, or ride what they have come to rest on.

use glam::Vec3;
use muster_rules::time::{Now, Tick, TickTimer};
use muster_space::{BodyKind, CollisionLayer, Transform};

use super::{ObjectiveAction, ObjectiveContext};
use crate::{ActorId, Map, Ray, RayHit, World};

/// The most that an area may grow, as a multiple of its placed width.
const MAX_SHARE: f32 = 100.0;

/// What is under way. Only the server knows it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    glide: Option<Change<Vec3>>,
    resize: Option<Change<f32>>,
    ride: Option<Ride>,
}

/// What an objective lies on, and where along that actor's axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride(ActorId, Vec3);

impl Ride {
    fn on(world: &World, platform: ActorId, place: Vec3) -> Option<Self> {
        let at = world
            .transform(platform)
            .filter(|_| world.is_platform(platform))?;
        Some(Self(
            platform,
            at.rotation.inverse() * (place - at.position),
        ))
    }

    /// That of an item which was placed at `place`. A lift has always left one behind.
    pub fn berth(world: &World, place: Vec3) -> Option<Self> {
        let floor = world
            .obstacle(place + Vec3::Y * 0.5, Vec3::NEG_Y, 1.0)?
            .actor?;
        let prefab = world.prefabs.get(world.prefab_of(floor)?.index())?;
        Self::on(world, floor, place).filter(|_| prefab.is_device && prefab.device.is_none())
    }

    pub fn place(self, world: &World) -> Option<Vec3> {
        let at = world.transform(self.0)?;
        Some(at.position + at.rotation * self.1)
    }
}

#[derive(Clone, Copy, Debug)]
struct Change<T> {
    from: T,
    to: T,
    begins: Tick,
    ticks: u32,
}

impl<T> Change<T> {
    fn new(from: T, to: T, now: Now, after: f32, seconds: f32) -> Self {
        Self {
            from,
            to,
            begins: now.tick.plus(now.rate.ticks(after).max(1)),
            ticks: now.rate.ticks(seconds).max(1),
        }
    }

    /// How much of it is done after this tick; `None` before it begins.
    fn share(&self, now: Now) -> Option<f32> {
        let done = now
            .tick
            .since(self.begins)
            .saturating_add(1)
            .min(self.ticks);
        (now.tick >= self.begins).then(|| done as f32 / self.ticks as f32)
    }
}

impl ObjectiveContext<'_> {
    /// Waits `after` seconds, and then takes it straight to a place over so many `seconds`.
    pub fn glide(&mut self, to: Vec3, after: f32, seconds: f32) {
        let change = Change::new(self.view().position, to, self.now(), after, seconds);
        self.state.motion.glide = Map::reaches(&Transform::at(to)).then_some(change);
        self.state.motion.ride = None;
    }

    /// Waits `after` seconds, and then over so many `seconds` makes its area `share` as wide as it was
    /// placed, from 0 to 100.
    pub fn resize(&mut self, share: f32, after: f32, seconds: f32) {
        let share = if share > 0.0 {
            share.min(MAX_SHARE)
        } else {
            0.0
        };
        let change = Change::new(self.state.shrunk, 1.0 - share, self.now(), after, seconds);
        self.state.shrinks = match change.to > change.from {
            true => TickTimer::ending_at(change.begins),
            false => TickTimer::NONE,
        };
        self.state.motion.resize = Some(change);
    }

    /// Moves it by a step that players see it take.
    pub fn move_to(&mut self, position: Vec3) {
        let at = self.transform(self.id()).unwrap_or_default();
        let (actor, at) = (self.id(), Transform { position, ..at });
        if Map::reaches(&at) {
            self.authority.detach_from_parent(actor);
            self.authority.world.place(actor, at);
        }
    }

    /// Lays it on the floor that is up to `depth` metres under `from`, to go with that floor if it moves.
    /// Does nothing, and says so, if there is no floor or it is deadly.
    pub fn lay_down(&mut self, from: Vec3, depth: f32) -> bool {
        let floor = self.obstacle(from, Vec3::NEG_Y, depth);
        let Some(floor) = floor.filter(|it| !self.map().is_deadly(it.point + Vec3::Y * 0.1)) else {
            return false;
        };
        let actor = self.id();
        let at = Transform {
            position: floor.point,
            rotation: self.state.home_rotation,
            ..self.transform(actor).unwrap_or_default()
        };
        self.authority.teleport(actor, at);
        self.state.motion.ride = floor.actor.and_then(|it| Ride::on(self, it, floor.point));
        true
    }

    pub(super) fn halt(&mut self) {
        (self.state.shrunk, self.state.shrinks) = (0.0, TickTimer::NONE);
        self.state.motion = Motion {
            ride: self.state.berth,
            ..Motion::default()
        };
    }

    /// One tick of whatever is under way.
    pub(super) fn advance(&mut self) {
        let now = self.now();
        if self.status.carrier.is_some() {
            (self.state.motion.glide, self.state.motion.ride) = (None, None);
        }
        let Motion {
            glide,
            resize,
            ride,
        } = self.state.motion;
        if let Some(place) = ride.and_then(|ride| ride.place(self)) {
            self.move_to(place);
        }
        if let Some((glide, share)) = glide.and_then(|it| Some((it, it.share(now)?))) {
            self.move_to(glide.from.lerp(glide.to, share));
            self.state.motion.glide.take_if(|_| share >= 1.0);
        }
        if let Some((resize, share)) = resize.and_then(|it| Some((it, it.share(now)?))) {
            if self.state.shrinks.ends_at() == Some(now.tick) {
                self.report(ObjectiveAction::Shrinking, None);
            }
            self.state.shrunk = resize.from + (resize.to - resize.from) * share;
            if share >= 1.0 {
                (self.state.motion.resize, self.state.shrinks) = (None, TickTimer::NONE);
            }
        }
    }
}

impl World {
    /// Whether an actor is solid, and is moved by a script rather than by physics or a player.
    fn is_platform(&self, actor: ActorId) -> bool {
        let prefab = self
            .prefab_of(actor)
            .and_then(|it| self.prefabs.get(it.index()));
        let body = prefab.and_then(|prefab| prefab.body.as_ref());
        body.is_some_and(|body| body.kind == BodyKind::Kinematic && body.character.is_none())
    }

    /// The first of the level, a door or a mover along a line. Characters and loose bodies are passed.
    pub(super) fn obstacle(&self, from: Vec3, way: Vec3, length: f32) -> Option<RayHit> {
        let ray = Ray::new(from, way, length).on(CollisionLayer::Players);
        let hit = self.cast_ray(ray.through_characters())?;
        let prefab = hit
            .actor
            .and_then(|actor| self.prefabs.get(self.prefab_of(actor)?.index()));
        match prefab.is_some_and(|prefab| prefab.is_dynamic()) {
            true => self.cast_ray(ray.level_only()),
            false => Some(hit),
        }
    }
}
