//! What makes a device unusable.

use std::ops::RangeInclusive;

use muster_space::{Body, BodyKind};

use super::Device;
use crate::Map;

/// How far a pad throws or a lift goes, in metres. A faster throw could not be replicated.
const FARTHEST: f32 = 200.0;
/// A lift that would go less far, in metres, has been left without a second stop.
const SHORTEST: f32 = 0.05;

/// Why a jump pad, a teleporter or a lift cannot work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceFault {
    /// A pad or a teleporter has nothing to feel with.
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
    /// A pad or a teleporter is on a dynamic body.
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
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let setting = |field, value, range: RangeInclusive<f32>| {
            let holds = range.contains(&value);
            require(
                holds,
                DeviceFault::Setting {
                    device,
                    field,
                    value,
                    range,
                },
            )
        };
        let mut colliders = body.iter().flat_map(|body| &body.colliders);
        let kind = body.map(|body| body.kind);
        if let Self::Lift { speed, wait, .. } = *self {
            require(kind == Some(BodyKind::Kinematic), DeviceFault::NotKinematic)?;
            require(
                colliders.any(|collider| !collider.sensor),
                DeviceFault::NoDeck,
            )?;
            setting("Speed", speed, 0.1..=10.0)?;
            setting("Wait", wait, 0.5..=60.0)?;
        } else {
            require(
                colliders.any(|collider| collider.sensor),
                DeviceFault::NoSensor(device),
            )?;
            require(kind != Some(BodyKind::Dynamic), DeviceFault::Loose(device))?;
        }
        let reach = match *self {
            Self::JumpPad { height, .. } => {
                setting("Height", height, 0.5..=50.0).map(|()| FARTHEST)?
            }
            Self::Teleporter { exit } if !exit.rotation.is_finite() => {
                return Err(DeviceFault::NoTarget(device));
            }
            Self::Teleporter { .. } => Map::REACH,
            Self::Lift { .. } => FARTHEST,
        };
        let distance = self.target().length();
        require(distance <= reach, DeviceFault::TooFar(device, reach))?;
        require(distance >= SHORTEST, DeviceFault::GoesNowhere(device))
    }
}
