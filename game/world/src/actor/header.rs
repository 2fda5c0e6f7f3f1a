//! What every actor replicates, ahead of its parts' states.

use glam::{Quat, Vec3};
use muster_rules::player::PlayerIndex;
use muster_space::{Collision, Transform};

use crate::{
    ActorId, Attachment, Follow, Replicate,
    replicate::{Coding, Field, Value, Words},
};

#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// In the world, whether or not it is attached.
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub owner: Option<PlayerIndex>,
    /// A bit for each part that has been detached.
    pub detached: u16,
    /// Counts jumps in space, across which nothing is interpolated.
    pub teleports: u8,
    /// Whether it is the pawn that its owner has left, to possess another.
    pub is_parked: bool,
    /// As the game has set it. See [`collision`](Self::collision).
    pub wanted_collision: Collision,
    pub attachment: Option<Attachment>,
}

/// A [`Header`] as it is sent and recorded. An attached actor's pose is its offset, so it costs
/// nothing while it rides, and no machine can show it apart from its parent.
#[derive(Clone, Default, Replicate)]
#[net(crate = crate)]
struct Packed {
    #[net(min = -4095, max = 4095, step = 1.0 / 512.0, smooth)]
    position: Vec3,
    #[net(smooth)]
    rotation: Quat,
    scale: Vec3,
    owner: Option<PlayerIndex>,
    /// One number, since they count against the numbers that a game's parts may have. From the
    /// lowest bit: 8 of teleports, 1 for parked, 2 of collision, 2 of following and 16 of detached parts.
    #[net(max = 536_870_911)]
    flags: u32,
    parent: Option<ActorId>,
}

/// Replays store places in these lists.
const COLLISIONS: [Collision; 3] = [Collision::Solid, Collision::QueryOnly, Collision::Off];
const FOLLOWS: [Follow; 3] = [Follow::Pose, Follow::Heading, Follow::Position];

fn place_in<T: PartialEq>(list: [T; 3], value: T) -> u32 {
    list.iter().position(|it| *it == value).unwrap_or(0) as u32
}

fn pick<T: Copy + Default>(list: [T; 3], bits: u32) -> T {
    list.get(bits as usize & 0b11).copied().unwrap_or_default()
}

impl Default for Header {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            owner: None,
            detached: 0,
            teleports: 0,
            is_parked: false,
            wanted_collision: Collision::Solid,
            attachment: None,
        }
    }
}

impl Header {
    pub fn transform(&self) -> Transform {
        Transform {
            position: self.position,
            rotation: self.rotation,
            scale: self.scale,
        }
    }

    pub fn set_transform(&mut self, transform: Transform) {
        (self.position, self.rotation) = (transform.position, transform.rotation);
        self.scale = transform.scale;
    }

    /// Rounds it to what the wire can carry.
    pub fn round(&mut self) {
        let mut words = Vec::new();
        self.store(&mut words);
        self.load(&mut Words::new(&words));
    }

    pub fn has_part(&self, part: usize) -> bool {
        self.detached & 1 << part == 0
    }

    pub fn parent(&self) -> Option<ActorId> {
        Some(self.attachment?.parent)
    }

    /// What its body takes part in. A solid one would be an obstacle to its own parent.
    pub fn collision(&self) -> Collision {
        match self.wanted_collision {
            Collision::Solid if self.attachment.is_some() => Collision::QueryOnly,
            wanted => wanted,
        }
    }

    fn pack(&self) -> Packed {
        let follows = self.attachment.map(|it| it.follows).unwrap_or_default();
        let mut pose = self.attachment.map_or(self.transform(), |it| it.offset);
        if follows == Follow::Position {
            pose.rotation = self.rotation;
        }
        Packed {
            position: pose.position,
            rotation: pose.rotation,
            scale: self.scale,
            owner: self.owner,
            flags: u32::from(self.teleports)
                | u32::from(self.is_parked) << 8
                | place_in(COLLISIONS, self.wanted_collision) << 9
                | place_in(FOLLOWS, follows) << 11
                | u32::from(self.detached) << 13,
            parent: self.parent(),
        }
    }

    /// Whatever of an attached actor's pose comes from its parent is left as it was.
    fn unpack(&mut self, packed: Packed) {
        let Packed {
            position,
            rotation,
            flags,
            ..
        } = packed;
        (self.scale, self.owner) = (packed.scale, packed.owner);
        (self.teleports, self.detached) = (flags as u8, (flags >> 13) as u16);
        self.is_parked = flags >> 8 & 1 != 0;
        self.wanted_collision = pick(COLLISIONS, flags >> 9);
        let Some(parent) = packed.parent else {
            (self.position, self.rotation, self.attachment) = (position, rotation, None);
            return;
        };
        let (mut offset, follows) = (Transform::at(position), pick(FOLLOWS, flags >> 11));
        match follows {
            Follow::Position => self.rotation = rotation,
            _ => offset.rotation = rotation,
        }
        self.attachment = Some(Attachment::to(parent).at(offset).following(follows));
    }
}

impl Replicate for Header {
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        Packed::describe(name, coding, fields);
    }

    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        self.pack().write(coding, words);
    }

    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        let mut packed = Packed::default();
        packed.read(coding, words);
        self.unpack(packed);
    }

    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        let mut packed = self.pack();
        packed.blend(&next.pack(), share, coding);
        self.unpack(packed);
    }
}
