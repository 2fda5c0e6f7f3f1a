//! `cargo xtask bench`: what a server costs, each figure beside its baseline and its target.
//!
//! `docs/performance.md` has the method.

mod cars;
mod collections;
mod fight;
mod hand;
mod horde;
mod levels;
mod motor;
mod peer;
mod playtest;
mod poses;
mod recording;
mod report;
mod sockets;
mod stages;
mod tape;
mod timing;

use std::{alloc::System, env, error::Error, process::ExitCode};

use cap::Cap;
use fyrox_core::log::Log;

use crate::report::Report;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Counts the bytes in use. Unlike the system's figures, it does not count memory kept for reuse.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

type Benchmark = fn(&mut Report) -> Outcome;

const BENCHMARKS: [(&str, Benchmark); 10] = [
    ("stages", Report::stages),
    ("replication", Report::replication),
    ("recording", Report::recording),
    ("collections", Report::collections),
    ("motor", Report::motor),
    ("playtest", Report::playtest),
    ("horde", Report::horde),
    ("cars", Report::cars),
    ("udp", Report::udp),
    ("scale", Report::scale),
];

fn main() -> ExitCode {
    let names: Vec<_> = env::args_os()
        .skip(1)
        .map(|name| name.to_string_lossy().into_owned())
        .collect();
    let known = BENCHMARKS.map(|(name, _)| name);
    let outcome = match &names[..] {
        [flag, invite, count] if flag == sockets::CLIENTS_FLAG => {
            sockets::be_clients(invite, count)
        }
        _ => match names.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => {
                let known = known.join(", ");
                eprintln!("error: `{name}` is not a benchmark. They are: {known}.");
                return ExitCode::from(2);
            }
            None => run(&names),
        },
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(names: &[String]) -> Outcome {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is not a release build, so its times mean little");
    }
    // The engine would write its log among the tables.
    Log::enable_writing_to_stdout(false);
    let mut report = Report::new()?;
    let outcome = BENCHMARKS
        .iter()
        .filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name))
        .try_for_each(|(_, benchmark)| benchmark(&mut report));
    report.finish();
    outcome
}
