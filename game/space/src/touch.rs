//! Which colliders touch, and what changed about that in a step.

use glam::Vec3;

use crate::placed::Placed;
use crate::solid::Solid;
use crate::{BodyKey, BodyKind, Space};

/// Solids this close touch, in metres. It is more than the motor and rounding leave between them.
const TOUCH_DISTANCE: f32 = 0.01;

/// Whether a touch is new or over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// The two touch now, and did not at the step before.
    Began,
    /// The two have parted, or one has been removed.
    Ended,
}

/// Two colliders began or ceased to touch. Each pair is reported once, not once for each side.
///
/// Reported are the solids of two bodies, a dynamic body and the level, and a sensor and a body's
/// solids. Two fixed things never touch. Sensors are tested where the bodies are at each step, so
/// one must be thicker than a fast body's travel in a step to be sure of noticing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// Whether it began or ended.
    pub phase: TouchPhase,
    /// One body: of two, that with the lower key.
    pub body: BodyKey,
    /// The index of its collider, or `None` for a character's capsule.
    pub collider: Option<usize>,
    /// The other body, or `None` for the level.
    pub other: Option<BodyKey>,
    /// The index of the other's collider, or `None` for a character's capsule.
    pub other_collider: Option<usize>,
    /// Whether one of the two is a sensor.
    pub sensor: bool,
}

/// A body or the level, and one of its colliders.
pub(crate) type Part = (Option<BodyKey>, Option<usize>);

/// Two parts that touch, written the same whichever was named first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    body: BodyKey,
    collider: Option<usize>,
    other: Part,
    sensor: bool,
}

impl Pair {
    pub fn new(a: Part, b: Part, sensor: bool) -> Option<Self> {
        let in_order = b.0.is_none() || (a.0.is_some() && a < b);
        let ((body, collider), other) = if in_order { (a, b) } else { (b, a) };
        Some(Self {
            body: body?,
            collider,
            other,
            sensor,
        })
    }

    pub fn bodies(&self) -> impl Iterator<Item = BodyKey> {
        std::iter::once(self.body).chain(self.other.0)
    }

    fn touch(&self, phase: TouchPhase) -> Touch {
        let Self {
            body,
            collider,
            other: (other, other_collider),
            sensor,
        } = *self;
        Touch {
            phase,
            body,
            collider,
            other,
            other_collider,
            sensor,
        }
    }
}

/// The differences between two sorted lists of pairs.
pub(crate) fn changes(before: &[Pair], now: &[Pair]) -> Vec<Touch> {
    let ended = before
        .iter()
        .filter(|pair| now.binary_search(pair).is_err());
    let began = now
        .iter()
        .filter(|pair| before.binary_search(pair).is_err());
    let ended = ended.map(|pair| pair.touch(TouchPhase::Ended));
    ended
        .chain(began.map(|pair| pair.touch(TouchPhase::Began)))
        .collect()
}

impl Space {
    /// Whether the body `visitor` would be in one of the sensors of `owner` if it were moved by
    /// `offset`. It needs no step, so a replica answers as the space that it copies does.
    pub fn senses(&self, owner: BodyKey, visitor: BodyKey, offset: Vec3) -> bool {
        let Some((owner, visitor)) = self.index_of(owner).zip(self.index_of(visitor)) else {
            return false;
        };
        let is_near = self.bounds[owner].touches(&self.bounds[visitor].shifted(offset.into()));
        let holds = |sensor: Solid<'_>| {
            self.bodies[visitor].solids().any(|mut solid| {
                solid.pose.translation += offset;
                sensor.overlaps(&solid.pose, solid.shape())
            })
        };
        is_near && owner != visitor && self.bodies[owner].sensors().any(holds)
    }

    /// Adds the pairs that the simulation does not know: sensors, and bodies that the game moves.
    pub(crate) fn find_overlaps(&self, found: &mut Vec<Pair>) {
        for (sensor, bounds) in self.level.sensors() {
            for placed in self.bodies_in(bounds).filter(|placed| !is_fixed(placed)) {
                sense(None, sensor, placed, found);
            }
        }
        let mut by_x: Vec<_> = self.bounds.iter().zip(&self.bodies).collect();
        by_x.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        let mut rest = by_x.as_slice();
        while let [(bounds, a), later @ ..] = rest {
            let reach = bounds.grown(TOUCH_DISTANCE);
            for (bounds, b) in later
                .iter()
                .take_while(|(bounds, _)| bounds.min.x <= reach.max.x)
            {
                if reach.touches(bounds) && !(is_fixed(a) && is_fixed(b)) {
                    compare(a, b, found);
                }
            }
            rest = later;
        }
    }
}

fn is_fixed(placed: &Placed) -> bool {
    placed.body.kind == BodyKind::Fixed
}

fn compare(a: &Placed, b: &Placed, found: &mut Vec<Pair>) {
    for (owner, visitor) in [(a, b), (b, a)] {
        for sensor in owner.sensors() {
            sense(Some(owner.key), sensor, visitor, found);
        }
    }
    // The simulation knows the contacts of dynamic bodies, but for those with characters that they block.
    let is_simulated = |one: &Placed, other: &Placed| {
        one.is_dynamic() && !(one.body.blocks_characters && other.outline.is_some())
    };
    if is_simulated(a, b) || is_simulated(b, a) || !a.is_solid() || !b.is_solid() {
        return;
    }
    // Crowds make this the usual pair by far, and it has a closed form.
    if let Some((first, second)) = a.capsule().zip(b.capsule()) {
        if first.gap_to(second, b.pose.translation - a.pose.translation) <= TOUCH_DISTANCE {
            found.extend(Pair::new((Some(a.key), None), (Some(b.key), None), false));
        }
        return;
    }
    for first in a.solids() {
        for second in b
            .solids()
            .filter(|second| first.is_within(TOUCH_DISTANCE, second))
        {
            found.extend(Pair::new(
                (Some(a.key), first.index),
                (Some(b.key), second.index),
                false,
            ));
        }
    }
}

fn sense(owner: Option<BodyKey>, sensor: Solid<'_>, visitor: &Placed, found: &mut Vec<Pair>) {
    for solid in visitor
        .solids()
        .filter(|solid| sensor.overlaps(&solid.pose, solid.shape()))
    {
        found.extend(Pair::new(
            (owner, sensor.index),
            (Some(visitor.key), solid.index),
            true,
        ));
    }
}
