//! `cargo xtask api`: guards what the last release promised.

use std::{env, fs, process::ExitCode};

use xtask_api::{Listing, Outcome, Workspace, check_features, check_released_games};

const RELEASED: &str = "xtask/api/released.txt";
/// The crates in whose reference everything is promised. The first one's name is left out of paths.
const PROMISED: [&str; 3] = ["fyrox_muster", "muster_editor", "muster_embed"];

fn main() -> ExitCode {
    let words = Vec::from_iter(env::args().skip(1));
    match run(&words.join(" ")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: &str) -> Outcome {
    if !["", "new", "release", "features"].contains(&command) {
        return Err(format!("`{command}` is not one of new, release and features").into());
    }
    let workspace = Workspace::check(&env::current_dir()?, None)?;
    if command == "features" {
        return check_features(&workspace);
    }
    let file = workspace.root.join(RELEASED);
    let text = fs::read_to_string(&file).map_err(|cause| format!("{RELEASED}: {cause}"))?;
    let (heading, lines) = text.split_once('\n').unwrap_or_default();
    let commit = heading.rsplit(' ').next().unwrap_or_default();
    let released = Listing::parse(lines);
    let today = Listing::of(&workspace, &PROMISED, &released)?;
    if command == "new" {
        print!("{}", today.without(&released));
        return Ok(());
    }
    today.keeps(&released)?;
    if command == "release" {
        let head = workspace.git(&["rev-parse", "HEAD"])?;
        let heading = "# Written by `cargo xtask api release`, and never by hand, at commit";
        return Ok(fs::write(
            file,
            format!("{heading} {}\n{today}", head.trim()),
        )?);
    }
    check_released_games(&workspace, commit)?;
    let count = lines.lines().count();
    println!("All {count} released lines hold, and the released games compile.");
    Ok(())
}
