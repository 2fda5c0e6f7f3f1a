//! Bots fight all over a map: the shipped ones, and the levels in `MUSTER_LEVELS`.

use std::{env, fs, io, path::Path, sync::Arc};

use fyrox_muster::{Content, map::Map};

use crate::{
    coverage::Coverage,
    shipped::{COURTYARD, FOUNDRY},
};

fn assert_fought_over(map: &Arc<Map>, game_type: &str) {
    let coverage = Coverage::of(map, game_type, 8, 480, 1);
    let summary = format!("{}: {coverage}", map.name());
    println!("{summary}");
    assert!(
        coverage.visited > 0.75 && coverage.fought_over > 0.75,
        "{summary}"
    );
    assert!(
        coverage.stuck < 0.02 && coverage.other_deaths * 10 < coverage.kills,
        "{summary}"
    );
    for storey in &coverage.storeys {
        let is_used = storey.time > storey.floor / 2.0 && storey.kills > storey.floor / 4.0;
        assert!(is_used, "{summary}");
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

pub fn copy_of_data() -> tempfile::TempDir {
    let data = tempfile::tempdir().unwrap();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data"),
        data.path(),
    )
    .unwrap();
    data
}

#[test]
fn bots_fight_all_over_the_shipped_maps() {
    assert_fought_over(&FOUNDRY, "team_slayer");
    assert_fought_over(&COURTYARD, "slayer");
}

#[test]
fn bots_fight_all_over_an_imported_level() {
    each_level("MUSTER_LEVELS", |map| assert_fought_over(map, "slayer"));
}

/// Imports each level in the folder that an environment variable names.
pub fn each_level(variable: &str, mut visit: impl FnMut(&Arc<Map>)) {
    let Some(folder) = env::var_os(variable) else {
        return eprintln!("skipped: set {variable} to a folder of .glb levels");
    };
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut levels: Vec<_> = files
        .filter(|file| file.extension() == Some("glb".as_ref()))
        .collect();
    levels.sort();
    assert!(!levels.is_empty(), "{variable} holds no .glb file");

    let data = copy_of_data();
    let content = Content::open(&sumo::add_to(arena::game()), data.path()).unwrap();
    for level in levels {
        let file = data
            .path()
            .join("maps")
            .join(level.file_name().unwrap())
            .with_extension("rgs");
        content.import(&level, &file).unwrap();
        visit(&content.load_map(&file).unwrap().map);
    }
}
