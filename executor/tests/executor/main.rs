//! The real executor, in separate processes, over real sockets on loopback.

mod admission;
mod command_line;
mod dedicated;
mod faults;
mod hosting;
mod import;
mod init;
mod leaving;
mod matches;
mod nav_cache;
mod play;
mod playtest;
mod playtest_batches;
mod program;
mod relay;
mod replays;
mod ship;
mod spawning;
mod stored;
mod translation;
mod tune;
