//! Reports of logs that are written here, so that every figure is known beforehand.

mod comparing;
mod figures;
mod findings;
mod log;
mod objectives;
mod play;
mod reading;
mod suspicions;
