//! What pads and teleporters do to whoever has moved into them.

use glam::Vec3;
use muster_space::{BodyKey, Collision, MotorState, Space, Transform};

use super::{Device, Trigger, TriggerState, throw::Throw};
use crate::{ActorId, Map, World};

/// The acceleration of a dynamic body whose gravity scale is 1, in m/s².
const GRAVITY: f32 = 9.81;

/// What a device has done to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carried {
    /// A jump pad has set its velocity. It does so on every tick for which the two touch.
    Thrown,
    /// A teleporter has moved it, and turned it to face the way of the exit.
    Teleported,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Throw(Throw),
    Teleport(Transform),
}

impl Effect {
    /// What the device whose body is `own` does to `visitor`, who has just moved by `stride`.
    pub fn of(
        device: &Device,
        state: &TriggerState,
        space: &Space,
        [own, visitor]: [BodyKey; 2],
        stride: Vec3,
    ) -> Option<Self> {
        space.senses(own, visitor, Vec3::ZERO).then_some(())?;
        match *device {
            Device::JumpPad { height, .. } => {
                Some(Self::Throw(Throw::new(state.origin, state.goal, height)))
            }
            // Only on entering, or two that lead to each other would toss a pawn to and fro.
            Device::Teleporter { .. } if !space.senses(own, visitor, -stride) => {
                Some(Self::Teleport(Transform::at(state.goal).facing(state.yaw)))
            }
            _ => None,
        }
    }

    /// The velocity with which a body at `feet` goes on.
    fn velocity(&self, feet: Vec3, before: Vec3, gravity: f32, damping: f32) -> Vec3 {
        match self {
            Self::Throw(throw) => throw.velocity(feet, gravity, damping),
            Self::Teleport(exit) => exit.forward() * before.with_y(0.0).length(),
        }
    }

    /// Sends a character at `feet` on its way. Moving it to a teleporter's exit is for the caller.
    pub fn impel(&self, state: &mut MotorState, feet: Vec3, gravity: f32) {
        state.velocity = self.velocity(feet, state.velocity, gravity, 0.0);
        state.grounded = false;
    }
}

impl World {
    /// Lets the devices act on a character that has just moved from `from`.
    pub(crate) fn carry_character(
        &mut self,
        id: ActorId,
        from: Vec3,
        state: &mut MotorState,
        gravity: f32,
    ) -> Option<Carried> {
        let effect = self.effect_on(id, from)?;
        effect.impel(state, self.transform(id)?.position, gravity);
        let Effect::Teleport(exit) = effect else {
            return Some(Carried::Thrown);
        };
        self.send_to(id, exit);
        Some(Carried::Teleported)
    }

    /// Lets the devices act on a dynamic body that has just moved from `from`.
    pub(crate) fn carry_body(&mut self, id: ActorId, from: Vec3) -> Option<()> {
        self.collision(id).filter(|&it| it == Collision::Solid)?;
        let effect = self.effect_on(id, from)?;
        let prefab = &self.prefabs[self.prefab_of(id)?.index()];
        let (body, rise) = (
            prefab.body.as_ref()?,
            prefab.standing_at(Transform::IDENTITY).position,
        );
        let velocity = effect.velocity(
            self.transform(id)?.position - rise,
            self.space.velocity(id.body())?,
            GRAVITY * body.gravity_scale,
            body.linear_damping,
        );
        if let Effect::Teleport(exit) = effect {
            self.send_to(id, prefab.standing_at(exit));
        }
        self.space.set_velocity(id.body(), velocity);
        Some(())
    }

    fn effect_on(&mut self, id: ActorId, from: Vec3) -> Option<Effect> {
        let stride = self.transform(id)?.position - from;
        let is_touched = |own: &&ActorId| self.space.senses(own.body(), id.body(), Vec3::ZERO);
        let found = self.devices.iter().filter(is_touched).find_map(|&own| {
            let (device, state) = (self.part(own)?, self.state::<Trigger>(own)?);
            let effect = Effect::of(device, state, &self.space, [own.body(), id.body()], stride);
            effect.zip(Some(own))
        });
        let (effect, own) = found?;
        // Only the server has begun its actors, and only it looks at this.
        if self.actors.get(own)?.has_begun {
            self.sent.push([own, id]);
        }
        Some(effect)
    }

    pub(crate) fn send_to(&mut self, id: ActorId, exit: Transform) {
        if let Some(actor) = self.actors.get_mut(id).filter(|_| Map::reaches(&exit)) {
            let header = &mut actor.header;
            (header.position, header.rotation) = (exit.position, exit.rotation);
            header.teleports = header.teleports.wrapping_add(1);
            self.settle_pose(id, true);
        }
    }
}
