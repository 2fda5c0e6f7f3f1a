//! The two-seat buggy: how it drives, who sits in it, what it can take, and where it comes from.

mod buggy;
mod camera;
mod hull;
mod seats;
mod spawner;

pub(crate) use self::camera::ChaseCamera;
pub use self::{
    buggy::{Buggy, BuggyState, DriveInput},
    hull::{Hull, HullState},
    seats::Seats,
    spawner::{VehicleSpawner, VehicleSpawnerState},
};
