//! Makes the generated assets in `data/`: all of them, or those named on the command line.

mod data_folder;
mod huds;
mod icons;
mod kit;
mod maps;
mod prefabs;
mod sounds;
mod theme;

use std::{env, error::Error, path::Path, process::ExitCode};

use data_folder::DataFolder;
use fyrox::core::log::Log;

/// The result of making something; an error is only ever shown.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Writes one asset, or a group that belongs together.
type Recipe = fn(&DataFolder) -> Outcome;

/// Everything that can be made, each after what it refers to.
const RECIPES: &[(&str, Recipe)] = &[
    ("icons", |data| Ok(icons::write(data.path())?)),
    ("kit", kit::write),
    ("paints", kit::paint::write),
    ("huds", huds::write),
    ("sounds", sounds::write),
    ("theme", theme::write),
    ("prefabs", prefabs::write),
    ("monsters", prefabs::monsters::write),
    ("cars", prefabs::car_ball::write),
    ("foundry", maps::foundry::write),
    ("courtyard", maps::courtyard::write),
    ("outpost", maps::outpost::write),
    ("pitch", maps::pitch::write),
    ("ring", maps::ring::write),
];

fn main() -> ExitCode {
    let wanted: Vec<_> = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let names: Vec<_> = RECIPES.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "error: `{unknown}` is not an asset. Name none for all, or some of: {}.",
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    match make(&wanted) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn make(wanted: &[String]) -> Outcome {
    // The engine finds assets only under the working directory.
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    Log::set_log_info(false);
    let data = DataFolder::new("data");
    for (name, recipe) in RECIPES {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            recipe(&data).map_err(|error| format!("{name}: {error}"))?;
            eprintln!("Made {name}.");
        }
    }
    Ok(())
}
