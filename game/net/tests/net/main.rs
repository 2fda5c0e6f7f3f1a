//! Tests of the transports and of replication.

mod bandwidth;
mod clock;
mod collections;
mod convergence;
mod decoders;
mod input;
mod replication;
mod rig;
mod runner;
mod simulated;
