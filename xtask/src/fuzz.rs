//! Builds the fuzz targets with coverage in this workspace's crates alone, and runs libFuzzer.
//!
//! `cargo fuzz` would build the engine a second time. Here cargo runs this very program in place
//! of the compiler for the workspace's crates, and the dependencies' builds are shared.

use std::{env, ffi::OsString, fs, path::Path, process::Command};

use crate::process::{Outcome, cargo, in_root, json_text, output, run};

macro_rules! targets {
    ($($name:literal: $run:path, $seeds:path;)*) => {
        [$($name),*]
    };
}

const TARGETS: [&str; 11] = include!("../fuzz/src/targets.rs");
/// Set while this program stands in for the compiler.
pub const COMPILING: &str = "MUSTER_FUZZ_BUILD";
const COVERAGE: [&str; 5] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];
/// The crates that decode. The rest, physics above all, would only be slowed down.
const COVERED: [&str; 5] = [
    "muster_net",
    "muster_rules",
    "muster_world",
    "fyrox_muster",
    "xtask_fuzz",
];

/// Takes a number of seconds for each target, and targets' names, in any order.
pub fn fuzz(words: &[&str]) -> Outcome {
    let (numbers, names): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| word.parse::<u32>().is_ok());
    if let Some(name) = names.iter().find(|name| !TARGETS.contains(name)) {
        let known = TARGETS.join(", ");
        return Err(format!("`{name}` is not a fuzz target. They are: {known}."));
    }
    let program = build()?;
    let is_wanted = |name: &&str| names.is_empty() || names.contains(name);
    for name in TARGETS.into_iter().filter(is_wanted) {
        let folder = Path::new(&program).with_file_name("fuzz");
        let corpus = folder.join(name);
        fs::create_dir_all(&corpus).map_err(|cause| format!("{}: {cause}", corpus.display()))?;
        run(in_root(&program)
            .env("MUSTER_FUZZ", name)
            .env("MUSTER_CORPUS", &corpus)
            .arg(format!(
                "-max_total_time={}",
                numbers.last().unwrap_or(&"600")
            ))
            .arg(format!("-artifact_prefix={}-", corpus.display()))
            .args(["-timeout=20", "-malloc_limit_mb=256", "-max_len=8192"])
            .arg(&corpus))?;
    }
    Ok(())
}

/// Gives the program's path.
fn build() -> Outcome<String> {
    let this = env::current_exe().map_err(|cause| cause.to_string())?;

    let build = || {
        let mut cargo = cargo();
        cargo
            .env("RUSTC_WORKSPACE_WRAPPER", &this)
            .env(COMPILING, "1")
            .args(["build", "--workspace", "--bin", "xtask-fuzz"])
            .args(["--features", "xtask-fuzz/libfuzzer"]);
        cargo
    };
    run(&mut build())?;
    let report = output(build().arg("--message-format=json")).unwrap_or_default();
    let program = report.lines().find_map(|it| json_text(it, "executable"));
    program.ok_or("cargo did not say where the fuzzer is".into())
}

/// Runs the compiler's command line, with coverage if it is for a crate that decodes.
pub fn compile(line: &[OsString]) -> Outcome {
    let (rustc, arguments) = line.split_first().ok_or("cargo named no compiler")?;
    let is_covered = arguments
        .windows(2)
        .any(|pair| pair[0] == "--crate-name" && COVERED.iter().any(|name| pair[1] == *name));
    let coverage = COVERAGE.iter().filter(|_| is_covered);
    match Command::new(rustc).args(arguments).args(coverage).status() {
        Ok(status) if status.success() => Ok(()),
        _ => Err("the compiler failed".into()),
    }
}
