//! `cargo xtask`: sets a machine up, then starts or tests the project.
//!
//! It has no dependencies, so it builds before any system package is installed.

mod fuzz;
mod libraries;
mod packages;
mod process;
mod setup;
mod start;
mod terminal_match;

use std::{env, process::ExitCode};

use packages::Purpose;
use process::{Outcome, cargo, run, succeeds};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

Commands:
  start          Build, and open the editor on the map foundry.
                 With no display, play a networked bot match in the terminal.
  test [FILTER]  Run the tests, or those whose name contains FILTER.
  ship [--out DIR]
                 Build the game in release, check its data, and put a folder and an archive
                 of both in build/.
  package [--no-build]
                 Package the library crates, and build the game and the editor against the packages.
  first-game [DIR]
                 Follow the two guides in stock Fyrox projects, and play them. `test` does too.
                 With DIR, the project is made there and kept.
  api [new | release | features]
                 Check that all that the last release promised still holds, and that its games compile.
                 `new` prints what has been added since, and `release` makes today's API the released one.
                 `features` type-checks fyrox-muster with each Cargo feature alone.
  assets         Make the generated maps, prefabs and icons in data/ again.
  bench [NAME]   Measure what a server costs, beside its baselines, in release.
                 Names: stages, replication, motor, playtest, udp, scale. By default all.
  rules          Write docs/rules.md and docs/words.md again, from the source.
  soak [COUNT [FIRST_SEED]]
                 Play seeded sessions on bad links, 10,000 by default.
  faults [SEED [NAME...]]
                 Playtest 12 generated maps with a planted fault and 12 fair ones, or those named.
  fuzz [SECONDS] [NAME...]
                 Fuzz each decoder, or those named, for 600 s by default. Needs a C++ compiler.

Each first installs the system packages that it needs and that are missing.";

fn main() -> ExitCode {
    if env::var_os(fuzz::COMPILING).is_some() {
        return finish(fuzz::compile(&Vec::from_iter(env::args_os().skip(1))));
    }
    let arguments: Vec<_> = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["help"] | [.., "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["start"] => start::start(),
        ["test"] => test(None).and_then(|()| first_game(&[])),
        ["first-game", ref folder @ ..] if folder.len() < 2 => {
            build_engine().and_then(|()| first_game(folder))
        }
        ["test", filter] if !filter.starts_with('-') => test(Some(filter)),
        ["api", ref rest @ ..] => tool(&["xtask-api"], rest),
        ["assets", ref rest @ ..] => tool(&["xtask-assets"], rest),
        ["bench", ref names @ ..] => tool(&["xtask-bench", "--profile", "bench"], names),
        ["faults", ref rest @ ..] => faults(rest),
        ["fuzz", ref rest @ ..] => {
            setup::install(&[Purpose::Build]).and_then(|()| fuzz::fuzz(rest))
        }
        ["package"] => setup::install(&[Purpose::Build]).and_then(|()| libraries::package(true)),
        ["package", "--no-build"] => libraries::package(false),
        ["ship", ref rest @ ..] => tool(&["executor", "--release"], &[&["ship"], rest].concat()),
        ["rules"] => rewrite_rules(),
        ["soak", ref rest @ ..] => tool(&["xtask-soak"], rest),
        _ => {
            eprintln!(
                "error: `{}` is not a command.\n\n{USAGE}",
                arguments.join(" ")
            );
            return ExitCode::from(2);
        }
    };
    finish(outcome)
}

fn finish(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn test(filter: Option<&str>) -> Outcome {
    setup::install(&[Purpose::Build, Purpose::Window, Purpose::WindowTests])?;
    if succeeds(cargo().args(["nextest", "--version"])) {
        run(cargo()
            .args(["nextest", "run", "--workspace", "--no-fail-fast"])
            .args(filter))?;
        // Nextest does not run the examples in the documentation.
        run(cargo().args(["test", "--workspace", "--doc"]).args(filter))
    } else {
        run(cargo()
            .args(["test", "--workspace", "--no-fail-fast"])
            .args(filter))
    }
}

/// With the features that the tests give it, which are those that `first_game` reuses.
fn build_engine() -> Outcome {
    setup::install(&[Purpose::Build])?;
    run(cargo().args(["test", "--workspace", "--no-run", "--bin", "editor"]))
}

fn first_game(folder: &[&str]) -> Outcome {
    setup::install(&[Purpose::Guide, Purpose::Window, Purpose::WindowTests])?;
    tool(&["xtask-first-game"], folder)
}

fn faults(arguments: &[&str]) -> Outcome {
    setup::install(&[Purpose::Build])?;
    run(cargo()
        .args(["test", "--workspace", "--test", "executor", "--"])
        .args(["faults::the_whole_suite", "--ignored", "--nocapture"])
        .env("MUSTER_FAULTS", arguments.join(" ")))
}

/// The test that finds the page stale is also what writes it.
fn rewrite_rules() -> Outcome {
    setup::install(&[Purpose::Build])?;
    run(cargo()
        .args([
            "test",
            "--workspace",
            "--test",
            "game_types",
            "--test",
            "world",
        ])
        .arg("reference")
        .env("MUSTER_REWRITE", "1"))
}

/// Runs one of the programs beside this one: its name, and any flags for cargo.
fn tool(program: &[&str], arguments: &[&str]) -> Outcome {
    setup::install(&[Purpose::Build])?;
    run(cargo()
        .args(["run", "--bin"])
        .args(program)
        .arg("--")
        .args(arguments))
}
