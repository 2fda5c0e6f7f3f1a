//! The rules of a Muster match, as plain values.
//!
//! Nothing here knows of scenes, sockets or the wall clock, so every decision can be tested by
//! calling it. Games reach these types through `fyrox-muster`.

pub mod game_type;
pub mod logic;
pub mod match_state;
pub mod parts;
pub mod player;
pub mod redact;
pub mod rules;
pub mod scoring;
pub mod seats;
pub mod starts;
pub mod teams;
pub mod time;
pub mod verdict;
