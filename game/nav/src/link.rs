//! Jumps, drops, climbs, swims and devices: the one-way connections between tiles that do not touch.

use glam::Vec3;

use crate::Walker;
use crate::tile::Tile;

/// A way of getting from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "LinkKind")]
pub enum Gait {
    /// Along the floor, steps and slopes included.
    Walk,
    /// Onto a ledge, or over a low wall or a gap.
    Jump,
    /// Off a ledge.
    Drop,
    /// Thrown by a jump pad.
    JumpPad,
    /// Through a teleporter.
    Teleporter,
    /// On a lift.
    Lift,
    /// Through a door, or a wall that logic can disable. It may be shut.
    Door,
    /// Along the floor, under something that takes crouching.
    Crouch,
    /// Up or down a ladder.
    Ladder,
    /// Through water, or out of it.
    Swim,
}

/// A jump, a drop, a climb or a swim that the walker can make, or a way through a device. It goes one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OffMeshLink")]
pub struct Link {
    /// Where it leaves the mesh.
    pub start: Vec3,
    /// Where it lands.
    pub end: Vec3,
    /// Any but [`Gait::Walk`] and [`Gait::Crouch`].
    pub gait: Gait,
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// Its place among the mesh's passages.
    pub(crate) passage: Option<usize>,
    pub(crate) technique: Technique,
}

/// How a link that is no passage was crossed when the motor tried it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Technique {
    /// How long it took.
    pub seconds: f32,
    /// How far past the start a jump takes off at the latest, in metres.
    pub run_up: f32,
    /// The middle of a ladder's top.
    pub ladder: Vec3,
    /// Whether getting onto a ladder, or off it, takes a jump.
    pub jumps: bool,
    /// Whether it crouches before it leaves the ground.
    pub starts_low: bool,
    /// Whether it crouches afterwards.
    pub ends_low: bool,
    /// Whether it leaves so little room for error that the body must first line up with it.
    pub is_exact: bool,
}

/// What a jump costs beyond its length, in seconds of running.
const JUMP_SECONDS: f32 = 0.6;
/// The same for a drop.
const DROP_SECONDS: f32 = 0.25;
/// What lining up costs, with the risk of missing.
const EXACT_SECONDS: f32 = 0.8;

impl Link {
    /// What it costs in metres of running, if it is no passage.
    pub(crate) fn cost(&self, walker: &Walker) -> f32 {
        let seconds = match self.gait {
            Gait::Jump => JUMP_SECONDS,
            Gait::Drop => DROP_SECONDS,
            _ => self.technique.seconds,
        };
        let care = f32::from(self.technique.is_exact) * EXACT_SECONDS;
        self.start.distance(self.end) + (seconds + care) * walker.run_speed
    }
}

/// Puts the links in the order of their tiles, and tells each tile which ones start in it.
pub(crate) fn assign(links: &mut [Link], tiles: &mut [Tile]) {
    links.sort_by_key(|link| link.from);
    let first_of = |tile| links.partition_point(|link| link.from < tile);
    for (number, tile) in tiles.iter_mut().enumerate() {
        tile.links = first_of(number)..first_of(number + 1);
    }
}
