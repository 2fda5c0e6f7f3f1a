//! What makes a device unusable.

use std::{any::Any, ops::RangeInclusive};

use muster_space::{Body, BodyKind};

use super::{Button, Course, Device, Door, Mover, Repeat, Trigger};
use crate::{Actor, Map, Prefab, Timer, WaveSpawner};

/// How far a pad throws or a lift goes, in metres. A faster throw could not be replicated.
const FARTHEST: f32 = 200.0;
/// A lift that would go less far, in metres, has been left without a second stop.
const SHORTEST: f32 = 0.05;

/// Why a device cannot work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceFault {
    /// A trigger, a pad or a teleporter has nothing to feel with.
    #[error("the {0} has no sensor. Give its rigid body a collider with Is Sensor ticked")]
    NoSensor(&'static str),
    /// The script's target is empty, or names a node that is gone.
    #[error(
        "the {0} has no target. Add a pivot where it should lead, and choose that as its Target"
    )]
    NoTarget(&'static str),
    /// The target is where the device is.
    #[error("the {0}'s target is at the {0} itself. Move the target to where it should lead")]
    GoesNowhere(&'static str),
    /// The target is beyond the device's reach.
    #[error("the {0}'s target is more than {1} m away. Move it closer")]
    TooFar(&'static str, f32),
    /// It is on a dynamic body.
    #[error("the {0} would fall. Set its rigid body's Body Type to Static")]
    Loose(&'static str),
    /// A lift's body is not kinematic.
    #[error(
        "the Lift cannot move. Put it on a rigid body whose Body Type is Kinematic Position Based"
    )]
    NotKinematic,
    /// A lift has no solid collider.
    #[error(
        "the Lift has nothing to stand on. Give its rigid body a collider that is not a sensor"
    )]
    NoDeck,
    /// A number is outside its range.
    #[error("the {device}'s {field} is {value}, but must be from {} to {}", range.start(), range.end())]
    #[non_exhaustive]
    Setting {
        /// The kind of device.
        device: &'static str,
        /// The field, as the Inspector calls it.
        field: &'static str,
        /// Its value.
        value: f32,
        /// What is allowed.
        range: RangeInclusive<f32>,
    },
    /// One actor is two devices.
    #[error("one actor can be only one Jump Pad, Teleporter or Lift. Give each its own rigid body")]
    Several,
    /// One actor would move in two ways.
    #[error("one actor can be only one Door, Mover or Lift. Give each its own node")]
    SeveralMotions,
    /// A door has no solid collider.
    #[error(
        "the Door is in nobody's way. Put it on a rigid body with a collider that is not a sensor"
    )]
    NoLeaf,
    /// A mover's path has no length.
    #[error("the Mover goes nowhere. Add a pivot for each place to go, and list them in its Path")]
    NoPath,
    /// The stop with this number, from 1, is empty or names a node that is gone.
    #[error("stop {0} of the Mover's Path is empty. Choose a node for it, or remove it")]
    NoStop(usize),
    /// The place of a wave spawner in this row, from 0, is empty or names a node that is gone.
    #[error("Places[{0}] of the Wave Spawner is empty. Choose a node for it, or remove it")]
    NoPlace(usize),
    /// A mover's path has more than [`Mover::MAX_STOPS`].
    #[error(
        "the Mover's Path has more than {} stops. Remove some",
        Mover::MAX_STOPS
    )]
    TooManyStops,
}

/// Finds what would keep a prefab's devices from working.
pub fn validate(prefab: &Prefab) -> Result<(), DeviceFault> {
    let body = prefab.body.as_ref();
    let (devices, doors, movers) = (all::<Device>(prefab), all(prefab), all(prefab));
    require(devices.len() <= 1, DeviceFault::Several)?;
    let lifts = devices.iter().filter_map(|device| device.mover());
    let motions = lifts.count() + doors.len() + movers.len();
    require(motions <= 1, DeviceFault::SeveralMotions)?;
    devices.iter().try_for_each(|it| it.validate(body))?;
    doors.iter().try_for_each(|it| validate_door(it, body))?;
    movers.iter().try_for_each(|it| validate_mover(it, body))?;
    for button in all::<Button>(prefab) {
        setting("Button", "Hold", button.hold, 0.0..=600.0)?;
        setting("Button", "Reach", button.reach, 0.5..=20.0)?;
        setting("Button", "Cooldown", button.cooldown, 0.0..=3600.0)?;
    }
    for timer in all::<Timer>(prefab) {
        setting("Timer", "Seconds", timer.seconds, 0.0..=86_400.0)?;
    }
    for spawner in all::<WaveSpawner>(prefab) {
        let device = "Wave Spawner";
        setting(device, "Radius", spawner.radius, 0.0..=100.0)?;
        setting(device, "Interval", spawner.interval, 0.0..=3600.0)?;
        setting(device, "Rest", spawner.rest, 0.0..=3600.0)?;
        setting(device, "Time Limit", spawner.time_limit, 0.0..=3600.0)?;
        setting(
            device,
            "Growth Per Player",
            spawner.growth_per_player,
            0.0..=10.0,
        )?;
        for group in &spawner.groups {
            setting(device, "Growth", group.growth, -1000.0..=1000.0)?;
        }
        let is_near = spawner.places.iter().all(Map::reaches);
        require(is_near, DeviceFault::TooFar(device, Map::REACH))?;
    }
    let has_sensor = all::<Trigger>(prefab).is_empty() || has_collider(body, true);
    require(has_sensor, DeviceFault::NoSensor("Trigger"))
}

fn validate_door(door: &Door, body: Option<&Body>) -> Result<(), DeviceFault> {
    let device = "Door";
    require(has_collider(body, false), DeviceFault::NoLeaf)?;
    require(is_steady(body), DeviceFault::Loose(device))?;
    setting(device, "Speed", door.speed, 0.1..=20.0)?;
    setting(device, "Range", door.range, 0.5..=50.0)?;
    setting(device, "Close After", door.close_after, 0.0..=3600.0)?;
    let is_near = door.target.position.length() <= FARTHEST;
    require(is_near, DeviceFault::TooFar(device, FARTHEST))?;
    let goes = Course::new(&door.mover()).length() >= SHORTEST;
    require(goes, DeviceFault::GoesNowhere(device))
}

fn validate_mover(mover: &Mover, body: Option<&Body>) -> Result<(), DeviceFault> {
    let device = "Mover";
    require(is_steady(body), DeviceFault::Loose(device))?;
    setting(device, "Speed", mover.speed, 0.01..=20.0)?;
    if mover.repeat != Repeat::Once {
        setting(device, "Wait", mover.wait, 0.0..=3600.0)?;
    }
    let is_short = mover.path.len() <= Mover::MAX_STOPS;
    require(is_short, DeviceFault::TooManyStops)?;
    let is_near = mover.path.iter().all(Map::reaches);
    require(is_near, DeviceFault::TooFar(device, Map::REACH))?;
    require(Course::new(mover).length() >= SHORTEST, DeviceFault::NoPath)
}

impl Device {
    /// What designers call this kind of device.
    pub fn name(&self) -> &'static str {
        match self {
            Self::JumpPad { .. } => "Jump Pad",
            Self::Teleporter { .. } => "Teleporter",
            Self::Lift { .. } => "Lift",
        }
    }

    /// Finds what would keep it from working on an actor with this body.
    pub fn validate(&self, body: Option<&Body>) -> Result<(), DeviceFault> {
        let device = self.name();
        let kind = body.map(|body| body.kind);
        if let Self::Lift { speed, wait, .. } = *self {
            require(kind == Some(BodyKind::Kinematic), DeviceFault::NotKinematic)?;
            require(has_collider(body, false), DeviceFault::NoDeck)?;
            setting(device, "Speed", speed, 0.1..=10.0)?;
            setting(device, "Wait", wait, 0.5..=60.0)?;
        } else {
            require(has_collider(body, true), DeviceFault::NoSensor(device))?;
            require(is_steady(body), DeviceFault::Loose(device))?;
        }
        let reach = match *self {
            Self::JumpPad { height, .. } => {
                setting(device, "Height", height, 0.5..=50.0).map(|()| FARTHEST)?
            }
            Self::Teleporter { exit } if !exit.rotation.is_finite() => {
                return Err(DeviceFault::NoTarget(device));
            }
            Self::Teleporter { .. } => Map::REACH,
            Self::Lift { .. } => FARTHEST,
        };
        let distance = self.target().position.length();
        require(distance <= reach, DeviceFault::TooFar(device, reach))?;
        require(distance >= SHORTEST, DeviceFault::GoesNowhere(device))
    }
}

fn all<A: Actor>(prefab: &Prefab) -> Vec<A> {
    let parts = prefab.behaviors();
    let found = parts.filter_map(|part| (&*part as &dyn Any).downcast_ref().cloned());
    found.collect()
}

fn has_collider(body: Option<&Body>, sensor: bool) -> bool {
    body.is_some_and(|body| body.colliders.iter().any(|it| it.sensor == sensor))
}

fn is_steady(body: Option<&Body>) -> bool {
    body.is_none_or(|body| body.kind != BodyKind::Dynamic)
}

fn require(holds: bool, fault: DeviceFault) -> Result<(), DeviceFault> {
    if holds { Ok(()) } else { Err(fault) }
}

fn setting(
    device: &'static str,
    field: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<(), DeviceFault> {
    let holds = range.contains(&value);
    let fault = DeviceFault::Setting {
        device,
        field,
        value,
        range,
    };
    require(holds, fault)
}
