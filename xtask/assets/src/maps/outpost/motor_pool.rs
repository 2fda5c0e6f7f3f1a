//! Each side's buggy, on its apron and clear of the payload's track, facing the ring road.

use fyrox::core::algebra::{UnitQuaternion, Vector3};

use super::Side;
use crate::{Outcome, maps::draft::Draft};

pub(super) fn lay_out(map: &mut Draft, side: &Side) -> Outcome {
    let name = format!("{} buggy", side.name);
    let pad = map.place("Vehicles", "buggy_pad", &name, [-20.0, 0.02, -11.9])?;
    let heading = (side.degrees + 90.0).to_radians();
    pad.set_rotation(UnitQuaternion::from_scaled_axis(Vector3::y() * heading));
    Ok(())
}
