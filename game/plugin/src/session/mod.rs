//! Hosting and joining in real time, over any transport.

#[cfg(feature = "client")]
mod custom_list;
pub(crate) mod fired_line;
pub(crate) mod flags;
pub(crate) mod game_type_reload;
pub(crate) mod headless;
mod host;
pub(crate) mod lan;
mod launch;
pub(crate) mod library;
#[cfg(feature = "client")]
pub(crate) mod listen_server;
mod log;
mod narrator;
pub(crate) mod overload;
pub(crate) mod plan;
pub(crate) mod quic;
pub(crate) mod replays;
mod runner;
pub(crate) mod saves;
pub(crate) mod tickets;

pub(crate) use self::{
    host::{Hosting, Programme},
    launch::{Launch, Route},
    library::Library,
    log::MatchLog,
    runner::Runner,
};
