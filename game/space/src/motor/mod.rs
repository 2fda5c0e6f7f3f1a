//! The character motor: an upright capsule that runs, jumps and slides through the space.
//!
//! A move gathers the triangles and characters around it (`surroundings`), leaves whatever it is
//! in (`overlap`), sweeps along its way (`sweep`), turning aside at what it meets (`planes`,
//! `slide`), and keeps to the ground (`ground`). `movement` decides how far it wants to go,
//! unless it is on a `ladder` or in `water`.

mod ground;
mod ladder;
mod movement;
mod overlap;
mod planes;
mod room;
mod settings;
mod slide;
mod surroundings;
mod sweep;
mod water;

pub use movement::{MotorState, MoveIntent};
pub use room::has_room;
pub use settings::CharacterMotor;
pub(crate) use surroundings::Nearby;

/// How deep the capsule may graze something without being stopped by it, in metres.
///
/// The skin lies inside the capsule, so that feet rest exactly on the floor. It lets a character
/// that rounding has sunk a little pass over the seams between triangles.
const SKIN: f32 = 0.004;

/// How deep the capsule may be in something before it is pushed out, in metres: more than
/// rounding to 1/512 m can cause (1.7 mm), and less than the skin.
const SLOP: f32 = 0.0025;
