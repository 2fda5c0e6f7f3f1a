//! The HUD and its widgets, in an interface that has no window.

mod columns;
mod coop;
mod fitting;
mod fonts;
mod languages;
mod layouts;
mod logic;
pub mod objectives;
mod own_values;
mod players;
mod progress;
pub mod sofa;
