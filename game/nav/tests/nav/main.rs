//! Navigation, tested through its public API.

mod agreement;
mod baking;
mod flood;
mod levels;
mod obstacles;
mod paths;
mod routes;
mod runner;
mod scenes;
mod ways;
