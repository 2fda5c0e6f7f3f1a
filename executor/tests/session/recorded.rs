//! A replay to watch.

use std::{fs, path::PathBuf};

use tempfile::TempDir;

use crate::program::{Program, data_folder};

/// The replay of a short match of bots, and the folder that it is in.
pub fn recorded_match() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let flags = "playtest --map courtyard --game-type slayer --set score_goal=4 --bots 4 --matches 1 --seed 1";
    let mut playtest = Program::with(flags, |command| {
        let command = command.arg("--data").arg(data_folder());
        command.arg("--record").arg(folder.path())
    });
    playtest.exits_with(0);
    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
    (folder, file.path())
}
