//! Jumps, drops and devices: the one-way connections between tiles that do not touch.

use glam::Vec3;

use crate::tile::Tile;

/// A way of getting from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "LinkKind")]
pub enum Gait {
    /// Along the floor, steps and slopes included.
    Walk,
    /// Onto a ledge, or over a low wall or a crack.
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
}

/// A jump or a drop that the walker has room for, or a way through a device. It goes one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OffMeshLink")]
pub struct Link {
    /// Where it leaves the mesh.
    pub start: Vec3,
    /// Where it lands.
    pub end: Vec3,
    /// Any but [`Gait::Walk`].
    pub gait: Gait,
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// Its place among the mesh's passages.
    pub(crate) passage: Option<usize>,
}

/// Puts the links in the order of their tiles, and tells each tile which ones start in it.
pub(crate) fn assign(links: &mut [Link], tiles: &mut [Tile]) {
    links.sort_by_key(|link| link.from);
    let first_of = |tile| links.partition_point(|link| link.from < tile);
    for (number, tile) in tiles.iter_mut().enumerate() {
        tile.links = first_of(number)..first_of(number + 1);
    }
}
