//! The shipped maps. Each is laid out in a table of boxes, with north along +Z and east along +X.

pub mod courtyard;
mod draft;
mod fitting;
pub mod foundry;
mod game_mode;
mod machinery;
pub mod outpost;
mod picture;
mod piece;
pub mod pitch;
pub mod ring;
mod side;
