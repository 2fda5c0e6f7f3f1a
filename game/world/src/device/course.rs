//! The path of a mover, and where on it the mover is at each reading of its clock.

use glam::{Quat, Vec3};
use muster_nav::LiftState;
use muster_space::Transform;

use super::{Mover, Repeat};

/// A mover's clock reads 0 at its first stop. One that repeats waits there first.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// From the mover's own place, which is the first. A loop has that again as its last.
    stops: Vec<Transform>,
    /// The metres from the first stop to each.
    distances: Vec<f32>,
    pub repeat: Repeat,
    is_gentle: bool,
    /// Seconds at each end.
    pub wait: f32,
    /// Seconds from one end to the other.
    pub trip: f32,
}

impl Course {
    pub fn new(mover: &Mover) -> Self {
        let pose = |stop: &Transform| Transform {
            rotation: match mover.turns {
                true => stop.rotation.normalize(),
                false => Quat::IDENTITY,
            },
            ..Transform::at(stop.position)
        };
        let mut stops = vec![Transform::IDENTITY];
        stops.extend(mover.path.iter().map(pose));
        stops.extend((mover.repeat == Repeat::Loop).then_some(Transform::IDENTITY));
        let (mut distances, mut length) = (vec![0.0], 0.0);
        for leg in stops.windows(2) {
            let (from, to) = (leg[0], leg[1]);
            // A turn counts as the way that a point one metre from the pivot goes.
            let turn = turn_between(from.rotation, to.rotation).length();
            length += from.position.distance(to.position).max(turn);
            distances.push(length);
        }
        Self {
            stops,
            distances,
            repeat: mover.repeat,
            is_gentle: mover.is_gentle,
            wait: mover.wait,
            trip: length / mover.speed,
        }
    }

    /// In metres.
    pub fn length(&self) -> f32 {
        self.distances.last().copied().unwrap_or_default()
    }

    /// The number of its last stop.
    pub fn last(&self) -> u8 {
        (self.stops.len() - 1 - usize::from(self.repeat == Repeat::Loop)) as u8
    }

    /// The seconds after which it repeats itself.
    pub fn round(&self) -> Option<f64> {
        let leg = f64::from(self.wait + self.trip);
        match self.repeat {
            Repeat::Once => None,
            Repeat::Shuttle => Some(2.0 * leg),
            Repeat::Loop => Some(leg),
        }
    }

    /// How far along it is when its clock reads `clock`, and how long it will rest there.
    pub fn state(&self, clock: f64) -> LiftState {
        let leg = f64::from(self.wait + self.trip);
        let (rest, is_returning) = match self.round().map(|round| clock.rem_euclid(round)) {
            Some(seconds) => (self.wait - (seconds % leg) as f32, seconds >= leg),
            None => (-clock as f32, false),
        };
        let mut share = (-rest / self.trip).clamp(0.0, 1.0);
        if self.is_gentle {
            share = share * share * (3.0 - 2.0 * share);
        }
        LiftState {
            progress: if is_returning { 1.0 - share } else { share },
            rest: rest.max(0.0),
        }
    }

    /// Its pose, from its first, when it has gone this share of the way.
    pub fn pose(&self, progress: f32) -> Transform {
        let distance = progress.clamp(0.0, 1.0) * self.length();
        let next = self.distances.partition_point(|&at| at < distance);
        let next = next.clamp(1, self.stops.len() - 1);
        let (from, to) = (self.stops[next - 1], self.stops[next]);
        let (begin, end) = (self.distances[next - 1], self.distances[next]);
        let share = (distance - begin) / (end - begin).max(f32::EPSILON);
        Transform {
            rotation: match from.rotation == to.rotation {
                true => from.rotation,
                false => from.rotation.slerp(to.rotation, share),
            },
            ..Transform::at(from.position.lerp(to.position, share))
        }
    }

    /// What its clock will read when it is next at `stop`. `clock` is within the first round.
    pub fn arrival(&self, stop: u8, clock: f32) -> f32 {
        let mut share = self.distances[usize::from(stop.min(self.last()))] / self.length();
        if self.is_gentle && 0.0 < share && share < 1.0 {
            share = 0.5 - ((1.0 - 2.0 * share).asin() / 3.0).sin();
        }
        let Some(round) = self.round().map(|round| round as f32) else {
            return share * self.trip;
        };
        let outward = self.wait + share * self.trip;
        let homeward = round - share * self.trip;
        let turns_back = self.repeat == Repeat::Shuttle || stop == 0;
        match () {
            () if clock <= outward => outward,
            () if clock <= homeward && turns_back => homeward,
            () => round + outward,
        }
    }
}

/// The axis of the shortest turn, as long as its angle.
pub(crate) fn turn_between(from: Quat, to: Quat) -> Vec3 {
    if from == to {
        return Vec3::ZERO;
    }
    let turn = to * from.inverse();
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}
