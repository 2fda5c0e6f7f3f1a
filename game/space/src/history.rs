//! Where moving bodies were on recent ticks, so that a shot can hit what its shooter saw.

use std::collections::VecDeque;

use glam::Vec3;

use crate::placed::Placed;
use crate::query::Stance;
use crate::{BodyKey, BodyKind, Hit, RayTargets, Space, Transform};

/// Oldest first, with rising ticks.
#[derive(Default)]
pub(crate) struct History(VecDeque<Frame>);

#[derive(Default)]
struct Frame {
    tick: u32,
    /// In the order of their keys.
    records: Vec<Record>,
}

struct Record {
    key: BodyKey,
    serial: u64,
    teleports: u32,
    stance: Stance,
}

impl Space {
    /// How many calls of [`remember`](Self::remember) are kept.
    pub const HISTORY_TICKS: usize = 128;

    /// Notes where the kinematic and dynamic bodies are as their places at `tick`. Anything noted
    /// for this tick or a later one is forgotten.
    pub fn remember(&mut self, tick: u32) {
        let frames = &mut self.history.0;
        frames.truncate(frames.partition_point(|frame| frame.tick < tick));
        let is_full = frames.len() >= Self::HISTORY_TICKS;
        let mut frame = is_full
            .then(|| frames.pop_front())
            .flatten()
            .unwrap_or_default();
        frame.tick = tick;
        frame.records.clear();
        let moving = self
            .bodies
            .iter()
            .filter(|placed| placed.body.kind != BodyKind::Fixed);
        frame.records.extend(moving.map(|placed| Record {
            key: placed.key,
            serial: placed.serial,
            teleports: placed.teleports,
            stance: Stance::of(placed),
        }));
        frames.push_back(frame);
    }

    /// Casts a ray against the bodies as they were at `tick`, which may lie between two.
    ///
    /// A time before the history counts as its oldest tick, and one after it as the present.
    /// Bodies that were not there yet, or have been removed since, are not hit.
    pub fn cast_ray_at(
        &self,
        tick: f64,
        origin: Vec3,
        direction: Vec3,
        max: f32,
        targets: impl Into<RayTargets>,
    ) -> Option<Hit> {
        let Some((mut before, mut after, fraction)) = self.history.around(tick) else {
            return self.cast_ray(origin, direction, max, targets);
        };
        self.cast_ray_among(origin, direction, max, targets.into(), |placed| {
            if placed.body.kind == BodyKind::Fixed {
                return Some(Stance::of(placed));
            }
            blend(
                advance_to(&mut before, placed),
                advance_to(&mut after, placed),
                fraction,
            )
        })
    }

    /// Where [`cast_ray_at`](Self::cast_ray_at) has a body at `tick`.
    pub fn transform_at(&self, tick: f64, key: BodyKey) -> Option<Transform> {
        let placed = self.placed(key)?;
        let moves = placed.body.kind != BodyKind::Fixed;
        let Some((mut before, mut after, fraction)) = self.history.around(tick).filter(|_| moves)
        else {
            return Some(placed.transform);
        };
        let (before, after) = (
            advance_to(&mut before, placed),
            advance_to(&mut after, placed),
        );
        let pose = blend(before, after, fraction)?.pose;
        Some(Transform {
            position: pose.translation,
            rotation: pose.rotation,
            ..placed.transform
        })
    }
}

impl History {
    /// The records on either side of `tick`, and how far it is from the first to the second. `None`
    /// if it is after them all.
    fn around(&self, tick: f64) -> Option<(&[Record], &[Record], f32)> {
        let next = self.0.partition_point(|frame| f64::from(frame.tick) < tick);
        let after = self.0.get(next).filter(|_| !tick.is_nan())?;
        let before = self.0.get(next.saturating_sub(1)).unwrap_or(after);
        let span = f64::from(after.tick - before.tick).max(1.0);
        let fraction = (1.0 - (f64::from(after.tick) - tick) / span).clamp(0.0, 1.0) as f32;
        Some((&before.records, &after.records, fraction))
    }
}

/// Drops the records with lower keys, and returns this body's if it has one.
fn advance_to<'a>(records: &mut &'a [Record], placed: &Placed) -> Option<&'a Record> {
    while let [first, rest @ ..] = *records
        && first.key < placed.key
    {
        *records = rest;
    }
    records
        .first()
        .filter(|record| record.serial == placed.serial)
}

fn blend(before: Option<&Record>, after: Option<&Record>, fraction: f32) -> Option<Stance> {
    match (before, after) {
        (Some(a), Some(b)) if a.teleports == b.teleports => {
            let (a, b) = (a.stance, b.stance);
            let mut pose = a.pose;
            pose.translation = a.pose.translation.lerp(b.pose.translation, fraction);
            pose.rotation = a.pose.rotation.lerp(b.pose.rotation, fraction);
            Some(Stance {
                pose,
                stoop: a.stoop + (b.stoop - a.stoop) * fraction,
            })
        }
        // It never was anywhere between the two.
        _ => if fraction < 1.0 { before } else { after }.map(|record| record.stance),
    }
}
