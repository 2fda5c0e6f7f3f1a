//! Actors that ride others. Every machine works their place out from its own picture of the parent.

use glam::Quat;
use muster_space::{Collision, Transform};

use crate::{ActorId, World, device::compose};

/// How an actor rides another: what [`Authority::attach`](crate::Authority::attach) takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attachment {
    /// What it rides.
    pub parent: ActorId,
    /// Its position and rotation along the parent's axes. No scale counts.
    pub offset: Transform,
    /// How it turns with the parent.
    pub follows: Follow,
}

/// How an attached actor turns with its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Follow {
    /// It is fixed to the parent, as a driver is in a seat.
    #[default]
    Pose,
    /// It is fixed to the parent as if that were upright, as a flag is to a rolling ball.
    Heading,
    /// It is held at the offset's position and keeps its own rotation, as a gunner who aims does.
    Position,
}

impl Attachment {
    /// The most attachments from any actor up to one that rides nothing.
    pub const MAX_DEPTH: usize = 8;

    /// Fixed to the origin of `parent`.
    pub fn to(parent: ActorId) -> Self {
        Self {
            parent,
            offset: Transform::IDENTITY,
            follows: Follow::Pose,
        }
    }

    /// The same, at an offset.
    #[must_use]
    pub fn at(self, offset: Transform) -> Self {
        Self { offset, ..self }
    }

    /// The same, turning in another way.
    #[must_use]
    pub fn following(self, follows: Follow) -> Self {
        Self { follows, ..self }
    }

    /// Where an actor that was at `own` is held, by a parent that is at `parent`.
    fn seat(self, mut parent: Transform, own: Transform) -> Transform {
        if self.follows == Follow::Heading {
            parent.rotation = Quat::from_rotation_y(parent.yaw());
        }
        let seat = compose(parent, self.offset);
        Transform {
            position: seat.position,
            rotation: match self.follows {
                Follow::Position => own.rotation,
                _ => seat.rotation,
            },
            scale: own.scale,
        }
    }
}

impl World {
    /// What an actor rides, and how.
    #[doc(alias = "parent")]
    pub fn attachment(&self, actor: ActorId) -> Option<Attachment> {
        self.actors.get(actor)?.header.attachment
    }

    /// The actors that ride `parent` directly.
    #[doc(alias = "children")]
    pub fn attached_to(&self, parent: ActorId) -> impl Iterator<Item = ActorId> {
        let from_first = self.attachments.range((parent, ActorId::from_bits(0))..);
        let own = from_first.take_while(move |(of, _)| *of == parent);
        own.map(|&(_, child)| child)
    }

    /// What an actor's body takes part in. One that is attached is never [`Collision::Solid`].
    pub fn collision(&self, actor: ActorId) -> Option<Collision> {
        Some(self.actors.get(actor)?.header.collision())
    }

    /// An actor's parent, that one's parent, and so on. It ends even on a client, whose actors may
    /// be from different ticks and so form a ring.
    pub(crate) fn ancestors(&self, actor: ActorId) -> impl Iterator<Item = ActorId> {
        let parent = |&actor: &ActorId| Some(self.attachment(actor)?.parent);
        std::iter::successors(parent(&actor), parent).take(Attachment::MAX_DEPTH)
    }

    /// Where an actor would be if `ancestor` were at `at`.
    pub(crate) fn transform_under(
        &self,
        actor: ActorId,
        ancestor: ActorId,
        at: Transform,
    ) -> Option<Transform> {
        let line = std::iter::once(actor).chain(self.ancestors(actor));
        let line: Vec<_> = line.take_while(|&it| it != ancestor).collect();
        line.into_iter().rev().try_fold(at, |parent, child| {
            Some(self.attachment(child)?.seat(parent, self.transform(child)?))
        })
    }

    /// Notes that an actor, which rode `before`, may now ride something else.
    pub(super) fn index_attachment(&mut self, id: ActorId, before: Option<ActorId>) {
        let now = self.attachment(id).map(|it| it.parent);
        if before != now {
            before.inspect(|&parent| _ = self.attachments.remove(&(parent, id)));
            self.attachments.extend(now.map(|parent| (parent, id)));
        }
    }

    /// Puts an actor in its seat if it has one, moves its body to match, and does the same for all
    /// that rides it. With `has_jumped` none of them has travelled there.
    pub(crate) fn settle_pose(&mut self, id: ActorId, has_jumped: bool) {
        self.settle_down_to(id, has_jumped, Attachment::MAX_DEPTH);
    }

    /// Moves all that rides an actor, after its header has been changed directly.
    pub(crate) fn carry_children(&mut self, id: ActorId) {
        self.carry_down_to(id, false, Attachment::MAX_DEPTH);
    }

    fn settle_down_to(&mut self, id: ActorId, has_jumped: bool, depth: usize) {
        let held = self
            .attachment(id)
            .and_then(|it| Some((it, self.transform(it.parent)?)));
        let Some(actor) = self.actors.get_mut(id) else {
            return;
        };
        let header = &mut actor.header;
        if let Some((attachment, parent)) = held {
            header.set_transform(attachment.seat(parent, header.transform()));
        }
        match has_jumped {
            true => self.space.teleport(id.body(), header.transform()),
            false => self.space.set_transform(id.body(), header.transform()),
        }
        self.carry_down_to(id, has_jumped, depth);
    }

    fn carry_down_to(&mut self, id: ActorId, has_jumped: bool, depth: usize) {
        if depth > 0 && !self.attachments.is_empty() {
            for child in self.attached_to(id).collect::<Vec<_>>() {
                self.settle_down_to(child, has_jumped, depth - 1);
            }
        }
    }
}
