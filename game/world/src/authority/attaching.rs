//! Attaching actors to each other, and switching their collision.

use muster_rules::player::PlayerIndex;
use muster_space::{Collision, Fit, Transform};

use super::Authority;
use crate::{ActorId, Attachment, Eye, Map};

/// Why an actor was not attached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AttachError {
    /// The actor or its parent has gone, or is being removed.
    #[error("the actor or its parent is gone")]
    Gone,
    /// The parent is the actor itself, or rides it.
    #[error("an actor cannot be attached to itself, or to what rides it")]
    Cycle,
    /// The chain would be longer than [`Attachment::MAX_DEPTH`].
    #[error("attachments can be {} deep at most", Attachment::MAX_DEPTH)]
    TooDeep,
    /// The actor is a door, a lift or a mover, or was placed on one.
    #[error("a mover, or what was placed on one, keeps to its course and cannot be attached")]
    KeepsToCourse,
    /// The offset is not made of numbers, or is longer than [`Map::REACH`].
    #[error("the offset is not made of numbers, or is too long")]
    BadOffset,
}

impl Authority {
    /// Puts an actor on another, and keeps it there on every machine and in lag compensation. It
    /// leaves any parent that it had. Meanwhile its collision is at most [`Collision::QueryOnly`].
    ///
    /// It is [detached](Self::detach_from_parent) by a teleport, and when its parent is removed.
    ///
    /// ```
    /// # use muster_world::*;
    /// fn board(ctx: &mut Authority, pawn: ActorId, truck: ActorId) -> HookResult {
    ///     let bed = Transform::at(Vec3::new(0.0, 0.8, -1.5));
    ///     Ok(ctx.attach(pawn, Attachment::to(truck).at(bed).following(Follow::Position))?)
    /// }
    /// ```
    #[doc(alias = "set_parent")]
    pub fn attach(&mut self, actor: ActorId, attachment: Attachment) -> Result<(), AttachError> {
        let prefab = self.prefab_of(actor).map(|it| &self.prefabs[it.index()]);
        if prefab.is_some_and(|it| it.course.is_some() || it.rides.is_some()) {
            return Err(AttachError::KeepsToCourse);
        }
        self.fasten(actor, attachment)
    }

    /// The same, for a mover too: its course is not followed while it is attached.
    pub(crate) fn fasten(
        &mut self,
        actor: ActorId,
        attachment: Attachment,
    ) -> Result<(), AttachError> {
        let parent = attachment.parent;
        if !self.is_alive(actor) || !self.is_alive(parent) {
            return Err(AttachError::Gone);
        }
        if parent == actor || self.ancestors(parent).any(|it| it == actor) {
            return Err(AttachError::Cycle);
        }
        if self.ancestors(parent).count() + self.levels_on(actor) >= Attachment::MAX_DEPTH {
            return Err(AttachError::TooDeep);
        }
        if !Map::reaches(&attachment.offset) {
            return Err(AttachError::BadOffset);
        }
        // Only a new offset on the same parent is seen as a move.
        let frame = |it: Attachment| (it.parent, it.follows);
        let is_new = self.attachment(actor).map(frame) != Some(frame(attachment));
        self.world.alter_header(actor, |header| {
            header.attachment = Some(attachment);
            header.teleports = header.teleports.wrapping_add(is_new.into());
            header.round();
        });
        self.world.settle_pose(actor, is_new);
        Ok(())
    }

    /// Lets an attached actor go where it is. A dynamic body goes on at the speed at which it was carried.
    pub fn detach_from_parent(&mut self, actor: ActorId) {
        if self.attachment(actor).is_some() {
            self.world.alter_header(actor, |header| {
                (header.attachment, header.teleports) = (None, header.teleports.wrapping_add(1));
            });
        }
    }

    /// Switches what an actor's body takes part in, on every machine. It is still shown.
    pub fn set_collision(&mut self, actor: ActorId, collision: Collision) {
        self.world
            .alter_header(actor, |header| header.wanted_collision = collision);
    }

    /// Where `actor` has room at `at`, or a short nudge from there that passes through no wall: a
    /// place to put someone who gets out. It needs as much room as at a start.
    pub fn room_for(&self, actor: ActorId, at: Transform) -> Option<Transform> {
        let shape = self.prefabs[self.prefab_of(actor)?.index()].spawn_shape();
        match self.space.fit(shape, at, Some(actor.body())) {
            Fit::Empty => Some(at),
            Fit::Partial(position) => Some(Transform { position, ..at }),
            Fit::Full => None,
        }
    }

    /// Where `pawn` looked from on `player`'s screen when they made this tick's input: the place to
    /// [shoot](Self::cast_ray_as_seen_by) from. It is the pawn's [eye](crate::World::eye), unless the
    /// pawn rides a body that their machine shows in the past, as a passenger's does the vehicle.
    pub fn eye_as_seen_by(&self, player: PlayerIndex, pawn: ActorId) -> Option<Eye> {
        let seen = || {
            let root = self.actors.get(self.ancestors(pawn).last()?)?;
            let is_predicted = self.prefabs[root.prefab.index()].is_predicted;
            let moment = self.participants.get(&player)?.rewind.moment;
            let moment = moment.filter(|_| !(is_predicted && root.header.owner == Some(player)))?;
            let then = self.space.transform_at(moment, root.id.body())?;
            self.transform_under(pawn, root.id, then)
        };
        self.eye_at(pawn, seen().or(self.transform(pawn))?)
    }

    /// How many attachments deep the actors that ride this one go.
    fn levels_on(&self, actor: ActorId) -> usize {
        let levels = self
            .attached_to(actor)
            .map(|child| 1 + self.levels_on(child));
        levels.max().unwrap_or(0)
    }
}
