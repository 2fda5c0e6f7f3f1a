//! Checks that a program written against the last release still compiles.

mod builds;
mod exports;
mod items;
mod listing;
mod signature;
mod workspace;

pub use crate::{
    builds::{check_features, check_released_games},
    listing::Listing,
    workspace::Workspace,
};

/// A failure is a sentence for the person at the terminal.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
