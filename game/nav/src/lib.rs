//! Muster's navigation: a navmesh baked from triangles, and paths over it.
//!
//! Y is up, a unit is a metre, and a position is at the walker's feet. Bake a [`NavMesh`] once for a
//! map and share it between matches; give each bot a [`Route`] and ask it where to go every tick.
//!
//! ```
//! use glam::vec3;
//! use muster_nav::{Route, RouteStatus, Walker};
//!
//! let floor = [[vec3(-9.0, 0.0, -9.0), vec3(0.0, 0.0, 9.0), vec3(9.0, 0.0, -9.0)]];
//! let walker = Walker::default();
//! let mesh = muster_nav::bake(&floor, &walker)?;
//!
//! let mut position = vec3(-4.0, 0.0, -6.0);
//! let mut route = Route::new(vec3(0.0, 0.0, 4.0));
//! while route.status() == RouteStatus::Moving {
//!     let steering = route.steer(&mesh, position, true);
//!     position += steering.direction * walker.run_speed / 60.0;
//! }
//! assert_eq!(route.status(), RouteStatus::Arrived);
//! # Ok::<(), muster_nav::BakeError>(())
//! ```
//!
//! The mesh is made of tiles: rectangles, seen from above, in which the walker's centre may go
//! anywhere. Portals join tiles that touch, and [`Link`]s join the others by a jump, a drop, a
//! climb, a swim or a [`Passage`] through a device. What voxels cannot tell is tried with the character
//! motor. Nothing here reads a clock, so the same calls always give the same answers.
//!
//! The methods of the types that `fyrox-muster` exports are promised. What only Muster calls is a free function.

mod bake;
mod bytes;
mod dead_end;
mod doors;
mod error;
mod funnel;
mod hazards;
mod link;
mod locate;
mod mesh;
mod passage;
mod path;
mod places;
mod ray;
mod reach;
mod route;
mod search;
mod terrain;
mod tile;
mod walker;

pub use bytes::{BAKER_VERSION, from_bytes, to_bytes};
pub use dead_end::{DeadEnd, dead_end};
pub use doors::doors_between;
pub use error::BakeError;
pub use hazards::Hazards;
pub use link::{Gait, Link};
pub use mesh::{
    NavMesh, bake, bake_until, bake_with, cell_size, random_point, spread_points, walker_of,
};
pub use passage::{Carrier, LiftState, Passage, Ride, with_passages};
pub use path::{Path, Waypoint};
pub use places::{Places, Walks};
pub use route::{
    Devices, DoorState, Opener, Route, RouteStatus, Steering, Transit, set_hampered, steer_through,
};
pub use walker::Walker;
