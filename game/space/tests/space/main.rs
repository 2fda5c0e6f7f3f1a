//! Tests of the space through its public API.

mod bodies;
mod crowds;
mod fit;
mod history;
mod jumping;
mod ladders;
mod layers;
mod levels;
mod moving_scenery;
mod queries;
mod roaming;
mod scene;
mod shapes;
mod swimming;
mod touches;
mod walking;
