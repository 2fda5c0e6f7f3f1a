//! Ways through jump pads, teleporters, lifts and doors, which are added to a baked mesh as links.

use glam::{Vec2, Vec3};

use crate::reach::Reach;
use crate::{BakeError, Gait, Link, NavMesh};

/// One way of using a device: from one place beside it to where that leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// Where one sets off, on the mesh.
    pub start: Vec3,
    /// Where one comes to stand.
    pub end: Vec3,
    /// The usual time from the one to the other, any wait included.
    pub seconds: f32,
    /// Whether getting in, or out, takes a jump.
    pub jumps: bool,
    /// What carries one.
    pub carrier: Carrier,
}

/// A device, as whoever uses it needs to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Carrier {
    /// Throws whoever is in a box.
    JumpPad {
        /// The box's least and greatest corner.
        sensor: [Vec3; 2],
        /// Where to steer for in flight; none if another device takes over on the way.
        aim: Option<Vec3>,
    },
    /// Moves whoever enters a box.
    Teleporter {
        /// The box's least and greatest corner.
        sensor: [Vec3; 2],
    },
    /// Shuttles between two stops.
    Lift(Ride),
    /// Stands across the way, or does not. [`Devices`](crate::Devices) knows it by this number.
    Door(usize),
}

/// One trip on a lift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ride {
    /// Which lift, for asking [`Devices`](crate::Devices).
    pub lift: usize,
    /// The middle of its deck at the first stop and at the second.
    pub decks: [Vec3; 2],
    /// Half of the deck's size along X and Z.
    pub half_size: Vec2,
    /// The [`LiftState::progress`] at which to get on.
    pub on_at: f32,
    /// The progress at which to get off.
    pub off_at: f32,
}

/// Where a lift is in its round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LiftState {
    /// From exactly 0 at its first stop to exactly 1 at its second.
    pub progress: f32,
    /// Seconds for which it will stay still.
    pub rest: f32,
}

impl NavMesh {
    pub(crate) fn passage_of(&self, link: usize) -> Option<&Passage> {
        self.passages.get(self.links[link].passage?)
    }
}

/// The same mesh with a link for each passage that has both ends on it.
///
/// # Errors
/// If the mesh is beyond the limits, which one that was baked is not.
pub fn with_passages(mut mesh: NavMesh, passages: &[Passage]) -> Result<NavMesh, BakeError> {
    if passages.is_empty() {
        return Ok(mesh);
    }
    for passage in passages {
        let Some((from, to)) = mesh.locate(passage.start).zip(mesh.locate(passage.end)) else {
            continue;
        };
        mesh.links.push(Link {
            start: from.point,
            end: to.point,
            gait: match passage.carrier {
                Carrier::JumpPad { .. } => Gait::JumpPad,
                Carrier::Teleporter { .. } => Gait::Teleporter,
                Carrier::Lift(_) => Gait::Lift,
                Carrier::Door(_) => Gait::Door,
            },
            from: from.tile,
            to: to.tile,
            passage: Some(mesh.passages.len()),
            technique: Default::default(),
        });
        mesh.passages.push(*passage);
    }
    crate::link::assign(&mut mesh.links, &mut mesh.tiles);
    mesh.reach = Reach::new(&mesh.tiles, &mesh.links)?;
    Ok(mesh)
}
