//! Muster's collision queries, rigid bodies and character motor.
//!
//! A [`Level`] is a map's static geometry, built once and shared. A [`Space`] adds one match's
//! bodies to it, answers queries about both, simulates the dynamic bodies and moves characters.
//! One unit is a metre, Y is up, and things face along their +Z.
//!
//! ```
//! use std::sync::Arc;
//!
//! use glam::Vec3;
//! use muster_space::*;
//!
//! let floor = Collider::new(Shape::cuboid(Vec3::new(20.0, 0.5, 20.0))?).at(Vec3::NEG_Y * 0.5);
//! let mut space = Space::new(Arc::new(Level::new(vec![floor])?));
//!
//! let (pawn, motor) = (BodyKey(1), CharacterMotor::default());
//! space.insert(pawn, &Body::character(motor.capsule()), Transform::IDENTITY)?;
//!
//! let (mut position, mut state) = (Vec3::ZERO, MotorState::default());
//! for _ in 0..60 {
//!     let intent = MoveIntent::toward(Vec3::Z);
//!     position = space.move_character(pawn, &motor, &mut state, position, intent, 1.0 / 60.0);
//!     space.set_transform(pawn, Transform::at(position));
//! }
//! assert!(state.grounded && position.z > 6.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ball_sweep;
mod body;
mod bounds;
mod capsule_ray;
mod collider;
mod collision;
mod engine;
mod error;
mod facet;
mod fit;
mod forces;
mod history;
mod intrusion;
mod island;
mod joint;
mod level;
mod motor;
mod placed;
mod predicted;
mod proximity;
mod query;
mod shape;
mod shape_query;
mod simulation;
mod solid;
mod space;
mod touch;
mod transform;

pub use body::{Body, BodyKey, BodyKind, Capsule, set_predicted};
pub use collider::{Collider, CollisionLayer, Medium};
pub use collision::Collision;
pub use error::{ShapeError, SpaceError};
pub use fit::Fit;
pub use island::Impact;
pub use joint::{Coupling, Joint, JointKind, JointMotor};
pub use level::Level;
pub use motor::{CharacterMotor, MotorState, MoveIntent, has_room};
pub use predicted::Motion;
pub use query::{Hit, RayFilter, RayTargets};
pub use shape::Shape;
pub use space::Space;
pub use touch::{Touch, TouchPhase};
pub use transform::Transform;
