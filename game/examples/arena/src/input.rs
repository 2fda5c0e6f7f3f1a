//! What a person or a bot tells a soldier each tick, and the angles that it is told in.

use std::f32::consts::{PI, TAU};

use fyrox_muster::prelude::*;

/// How far up or down one can look, in radians: short of the poles, where a view has no heading.
pub(crate) const STEEPEST_PITCH: f32 = 1.55;

/// One tick of a soldier's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Replicate)]
pub struct SoldierInput {
    /// `x` to the soldier's right and `y` ahead, as a share of full speed.
    #[net(min = -1, max = 1, step = 1.0 / 63.0)]
    pub movement: Vec2,
    /// All of the player's turning so far, in radians to the left from -π to π, so that a lost input
    /// loses no turn. The soldier adds its [`yaw_offset`](crate::SoldierState::yaw_offset).
    // An `angle` would put a shot up to 4 cm from the crosshair at 50 m.
    #[net(min = -4, max = 4, step = 1.0 / 8000.0)]
    pub yaw: f32,
    /// Radians above the horizon.
    #[net(min = -2, max = 2, step = 1.0 / 8000.0)]
    pub pitch: f32,
    /// Jump, if on the ground.
    pub jump: bool,
    /// Crouch, or dive.
    pub crouch: bool,
    /// Run faster, while going ahead and not firing.
    pub sprint: bool,
    /// Hold the trigger.
    pub fire: bool,
    /// Throw a grenade.
    pub throw: bool,
    /// Change the magazine.
    pub reload: bool,
    /// Strike.
    pub melee: bool,
    /// The weapon to take in hand, counted from 1 in the [`Arsenal`](crate::Arsenal); 0 for no change.
    /// It names the weapon, so that a repeated input does not switch twice.
    pub weapon: u8,
}

impl Input for SoldierInput {
    fn looking_only(&self) -> Self {
        Self {
            yaw: self.yaw,
            pitch: self.pitch,
            ..Self::default()
        }
    }
}

/// The input's `weapon` that asks for this place in the arsenal.
pub(crate) fn wish_for(weapon: Option<usize>) -> u8 {
    weapon.and_then(|at| (at + 1).try_into().ok()).unwrap_or(0)
}

/// The direction with this heading and pitch.
pub(crate) fn direction(yaw: f32, pitch: f32) -> Vec3 {
    Vec3::new(
        yaw.sin() * pitch.cos(),
        pitch.sin(),
        yaw.cos() * pitch.cos(),
    )
}

/// The rotation that turns +Z to a direction, without roll.
pub(crate) fn rotation(direction: Vec3) -> Quat {
    let (yaw, pitch) = angles(direction);
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch)
}

/// The heading and the pitch of a direction of any length.
pub(crate) fn angles(direction: Vec3) -> (f32, f32) {
    (
        direction.x.atan2(direction.z),
        direction.y.atan2(direction.x.hypot(direction.z)),
    )
}

/// The level directions to the right of a heading and along it.
pub(crate) fn right_and_ahead(yaw: f32) -> (Vec3, Vec3) {
    let ahead = direction(yaw, 0.0);
    (ahead.cross(Vec3::Y), ahead)
}

/// The same angle, from -π to π.
pub(crate) fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}
