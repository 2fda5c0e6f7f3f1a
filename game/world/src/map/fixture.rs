//! A placed actor as the navmesh sees it: its boxes in the world.

use std::sync::Arc;

use glam::Vec3;
use muster_space::{Body, BodyKey, BodyKind, Collider, Level, Transform};

use super::{Map, Prefab, PrefabId};
use crate::{
    Button, Device, Door, Mover, Repeat, TriggerState,
    device::{Course, compose},
};

/// How much room a walk leaves round a device, in metres, since a bot cuts corners.
const CLEARANCE: f32 = 0.1;

/// A node that logic can disable is a wall to pass if it is at most this thick, in metres...
const WALL_THICKNESS: f32 = 1.5;
/// ...and, as a door must be too, at least this high.
const WALL_HEIGHT: f32 = 1.0;

pub(super) struct Fixture<'a> {
    pub name: &'a str,
    /// The index of its prefab.
    pub number: usize,
    pub kind: Kind,
    pub at: Transform,
    pub body: &'a Body,
    /// The box round each of its sensors.
    pub sensors: Vec<[Vec3; 2]>,
    solids: Level,
}

pub(super) enum Kind {
    /// A jump pad or a teleporter.
    Sender(Device, TriggerState),
    /// A mover that shuttles between two stops by itself.
    Lift(Mover, Arc<Course>),
    /// A door, or with no course a wall that logic can disable.
    Gate(Option<Arc<Course>>),
    /// It counts as a part of the level.
    Scenery,
}

impl<'a> Fixture<'a> {
    pub fn all_of(map: &'a Map) -> Vec<Self> {
        let placed = map.placed.iter();
        placed
            .filter_map(|&(id, at)| Self::of(map, id, at))
            .collect()
    }

    fn of(map: &'a Map, id: PrefabId, at: Transform) -> Option<Self> {
        let (prefab, presence) = (map.prefab(id)?, map.optional_presence(id));
        let matters = prefab.is_device || prefab.logic().is_some() || presence.is_some();
        let is_there = presence != Some(false) && prefab.rides.is_none();
        let body = prefab.body.as_ref().filter(|_| matters && is_there)?;
        let in_world = |sensor: bool| {
            let colliders = body.colliders.iter();
            let some = colliders.filter(move |one| one.sensor == sensor);
            some.map(move |collider| solid_at(collider, at))
        };
        let bounds = |sensor| Level::new(vec![sensor]).ok()?.bounds().map(Into::into);
        let solids = Level::new(in_world(false).collect()).ok()?;
        Some(Self {
            name: prefab.name(),
            number: id.index(),
            kind: Kind::of(prefab, at, &solids)?,
            at,
            body,
            sensors: in_world(true).filter_map(bounds).collect(),
            solids,
        })
    }

    pub fn key(&self) -> BodyKey {
        BodyKey(self.number as u64)
    }

    /// Where it is, and where it leads.
    pub fn ends(&self) -> [Vec3; 2] {
        let goal = match &self.kind {
            Kind::Sender(_, state) => state.goal,
            Kind::Lift(_, course) => compose(self.at, course.pose(1.0)).position,
            Kind::Gate(_) | Kind::Scenery => self.at.position,
        };
        [self.at.position, goal]
    }

    /// Where its body is while ways are tried out, which is with every gate open.
    pub fn trial_pose(&self) -> Option<Transform> {
        match &self.kind {
            Kind::Gate(course) => Some(compose(self.at, course.as_ref()?.pose(1.0))),
            _ => Some(self.at),
        }
    }

    /// Whether it is there to be passed through or ridden, so that it is worth a word if it cannot be.
    pub fn is_a_way(&self) -> bool {
        !matches!(self.kind, Kind::Scenery | Kind::Gate(None))
    }

    /// Its surface, unless that moves.
    pub fn floors(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let stays = matches!(self.kind, Kind::Sender(..) | Kind::Scenery);
        self.solids.triangles().filter(move |_| stays)
    }

    /// The boxes that a walk keeps out of.
    pub fn keep_out(&self) -> Vec<[Vec3; 2]> {
        let grown = |[min, max]: [Vec3; 2]| [min - CLEARANCE, max + CLEARANCE];
        match (&self.kind, self.solids.bounds()) {
            (Kind::Sender(..), _) => self.sensors.iter().copied().map(grown).collect(),
            (Kind::Gate(_), Some((min, max))) => {
                // Not upward, where there may be a floor.
                let [min, grown] = grown([min, max]);
                vec![[min, grown.with_y(max.y - CLEARANCE)]]
            }
            (Kind::Lift(..), Some((min, max))) => {
                // Only its stops: a floor that it passes over can be crossed, and must not be cut in two.
                let [first, second] = self.ends();
                [Vec3::ZERO, second - first]
                    .map(|shift| grown([min + shift, max + shift]))
                    .to_vec()
            }
            _ => Vec::new(),
        }
    }

    /// How a gate stands across a way.
    pub fn slab(&self) -> Option<Slab> {
        Slab::of(&self.solids)
    }

    /// The middle of a lift's deck at its first stop, and half of the lift's size. A deck has
    /// `headroom` metres over it.
    pub fn deck(&self, headroom: f32) -> Option<(Vec3, Vec3)> {
        let (min, max) = self.solids.bounds()?;
        let spread = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).y;
        let triangles = || self.solids.triangles();
        let widest = triangles()
            .map(|corners| spread(&corners))
            .reduce(f32::max)?;
        // The lowest of the large faces that look up, which is neither a rail nor a roof. A lift that
        // is a stack of blocks has such faces inside it too.
        let large = triangles().filter(|corners| spread(corners) >= widest / 3.0);
        let mut heights = Vec::from_iter(large.map(|[a, b, c]| (a + b + c).y / 3.0));
        heights.sort_by(f32::total_cmp);
        let stack = heights
            .chunk_by(|below, above| above - below < headroom)
            .next()?;
        let height = *stack.last()?;
        Some((min.midpoint(max).with_y(height), (max - min) / 2.0))
    }
}

impl Kind {
    /// `None` for an actor that the navmesh leaves out.
    fn of(prefab: &Prefab, at: Transform, solids: &Level) -> Option<Self> {
        let Some((course, mover)) = prefab.course.clone().zip(prefab.part::<Mover>()) else {
            if let Some(device) = prefab.device {
                return Some(Self::Sender(device, device.installed(at)));
            }
            solids.bounds()?;
            (prefab.body.as_ref()?.kind == BodyKind::Fixed && prefab.objective.is_none())
                .then_some(())?;
            let can_go = prefab.logic().is_some() && prefab.part::<Button>().is_none();
            let is_thin = |slab: Slab| can_go && slab.half_size.z <= WALL_THICKNESS / 2.0;
            return Some(match Slab::of(solids).is_some_and(is_thin) {
                true => Self::Gate(None),
                false => Self::Scenery,
            });
        };
        if prefab.part::<Door>().is_some() {
            return Slab::of(solids).map(|_| Self::Gate(Some(course)));
        }
        let shuttles = mover.repeat == Repeat::Shuttle && mover.starts_moving && !mover.turns;
        (shuttles && mover.path.len() == 1 && solids.bounds().is_some())
            .then_some(Self::Lift(mover, course))
    }
}

/// The upright box round some solids that is thinnest along its Z.
pub(super) struct Slab {
    pub middle: Vec3,
    /// Its Z, which is level.
    pub normal: Vec3,
    pub half_size: Vec3,
}

impl Slab {
    /// `None` for what lies flat, such as a hatch.
    fn of(solids: &Level) -> Option<Self> {
        let corners: Vec<Vec3> = solids.triangles().flatten().collect();
        let facing = |degrees: u8| {
            let turn = glam::Quat::from_rotation_y(f32::from(degrees).to_radians());
            let turned = corners.iter().map(|&corner| turn.inverse() * corner);
            let (min, max) = (turned.clone().reduce(Vec3::min)?, turned.reduce(Vec3::max)?);
            Some(Self {
                middle: turn * min.midpoint(max),
                normal: turn * Vec3::Z,
                half_size: (max - min) / 2.0,
            })
        };
        let all = (0..180).step_by(5).filter_map(facing);
        let thinnest = all.min_by(|a, b| a.half_size.z.total_cmp(&b.half_size.z));
        thinnest.filter(|it| it.half_size.y >= it.half_size.z.max(WALL_HEIGHT / 2.0))
    }
}

/// A body's collider in the world, and solid even if it is a sensor.
fn solid_at(collider: &Collider, body: Transform) -> Collider {
    let mut solid = collider
        .clone()
        .at(body.position + body.rotation * collider.position)
        .rotated(body.rotation * collider.rotation);
    solid.sensor = false;
    solid
}
