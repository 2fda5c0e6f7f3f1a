//! One target for each decoder: a function that no bytes may panic, and good input to start from.

mod files;
mod game;
mod replays;
mod sessions;
mod tape;

use fyrox_muster::__internal::fuzz;

/// One decoder to feed.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// As `cargo xtask fuzz` takes it.
    pub name: &'static str,
    /// Decodes the bytes and uses the result, and says whether they were accepted.
    pub run: fn(&[u8]) -> bool,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($name:literal: $run:path, $seeds:path;)*) => {
        [$(Target { name: $name, run: $run, seeds: $seeds }),*]
    };
}

/// Every target.
pub const TARGETS: [Target; 11] = include!("targets.rs");
