//! The map check, from the command line's side and from the editor's.

mod files;
mod loading;
mod mirror;
mod needs;
mod objectives;
mod spawners;
mod starts;
mod suggestions;
mod surveys;
mod wires;
pub mod yard;
