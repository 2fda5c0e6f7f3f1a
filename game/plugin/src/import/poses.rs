//! The transforms of a level's nodes, and standing its starts upright.

use glam::{Mat3, Mat4, Quat, Vec3};
use muster_space::Transform;

/// The cosine of a tilt that is only rounding.
const LEVEL: f32 = 0.999_99;
/// A start lies on its side when its top is within 30 degrees of the horizon.
const LYING: f32 = 0.5;

pub(super) fn matrix(transform: &Transform) -> Mat4 {
    Mat4::from_scale_rotation_translation(transform.scale, transform.rotation, transform.position)
}

pub(super) fn of_matrix(matrix: Mat4) -> Transform {
    let (scale, rotation, position) = matrix.to_scale_rotation_translation();
    Transform {
        position,
        rotation: unit(rotation),
        scale,
    }
}

/// `rotation` at length 1, or none at all where it has been lost, as to a scale of zero.
pub(super) fn unit(rotation: Quat) -> Quat {
    let rotation = Some(rotation.normalize()).filter(|rotation| rotation.is_finite());
    rotation.unwrap_or_default()
}

/// What stands a start upright, if `local` under a parent placed by `outer` does not.
///
/// A pawn would lean as its start does, and an Empty is often tilted: snapped to a slope, or laid
/// flat so that its arrow shows the facing.
pub(super) fn upright(local: &Transform, outer: Mat4) -> Option<Transform> {
    let world = Mat3::from_mat4(outer * matrix(local));
    let (top, front) = (world.y_axis.try_normalize()?, world.z_axis);
    if top.y >= LEVEL || !world.inverse().is_finite() {
        return None;
    }
    let facing = if top.y.abs() < LYING { top } else { front };
    let inward = Mat3::from_mat4(outer).inverse();
    let y = (inward * Vec3::Y).try_normalize()?;
    let z = (inward * facing.with_y(0.0)).reject_from_normalized(y);
    let z = z.try_normalize()?;
    Some(Transform {
        position: local.position,
        rotation: unit(Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z))),
        scale: local.scale.abs(),
    })
}

/// What gives a node its own size in the world, if `local` under a parent placed by `outer` does not.
///
/// An Empty is often scaled to be seen, or with the whole level, and a prefab's colliders would not follow.
pub(super) fn unscaled(local: &Transform, outer: Mat4) -> Option<Transform> {
    let world = outer * matrix(local);
    let y = world.y_axis.truncate().try_normalize()?;
    let z = (world.z_axis.truncate().reject_from_normalized(y)).try_normalize()?;
    let [x, y, z] = [y.cross(z), y, z].map(|axis| axis.extend(0.0));
    let rigid = Mat4::from_cols(x, y, z, world.w_axis);
    let inner = outer.inverse() * rigid;
    (inner.is_finite() && !rigid.abs_diff_eq(world, 1e-4)).then(|| of_matrix(inner))
}
