//! Importing glTF levels, and making a map from nothing.

mod again;
mod compressed;
mod export;
mod geometry;
mod looks;
mod markers;
mod misreads;
mod playable;
mod refusals;
mod scripts;
