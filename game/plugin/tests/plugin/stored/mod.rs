//! What users have stored opens whole. Each folder of `tests/stored` holds files of one format, and
//! the values that were read from them then. Nothing in it may ever be changed or saved again.

mod playtests;
mod sample;
mod values;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use fyrox_muster::Content;

use crate::project::{Project, game, play};

fn stored() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else if entry.file_name() != "resources.registry" {
            fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn files_of_every_format_open_with_all_their_values_and_play() {
    let folders = fs::read_dir(stored()).unwrap().map(|it| it.unwrap().path());
    // Replays have versions and tests of their own.
    let formats = Vec::from_iter(folders.filter(|it| !it.ends_with("replays")));
    assert!(!formats.is_empty());
    for format in formats {
        let scratch = tempfile::tempdir().unwrap();
        copy(&format.join("data"), scratch.path());
        let content = Content::open(&game(), scratch.path()).unwrap();
        let (now, then) = (values::of(&content), format.join("values.txt"));
        let then = fs::read_to_string(then).unwrap();
        let is_lost = |line: &&str| !now.iter().any(|value| value == line);
        let lost: Vec<_> = then.lines().filter(is_lost).collect();
        assert!(lost.is_empty(), "{}: {lost:#?}", format.display());

        let is_opted_out = |line: &String| line.ends_with(".collision_groups = false");
        assert!(now.iter().any(is_opted_out));

        let loaded = content.load_map(scratch.path().join(sample::MAP)).unwrap();
        let session = play(&loaded);
        assert_eq!(
            session.world().rules().team_name(fyrox_muster::Team(0)),
            "Owls"
        );
        let mut objectives = session.world().objectives();
        assert!(objectives.any(|objective| objective.name == "The egg"));
    }
}

/// With `MUSTER_STORE=FOLDER` it also keeps them there, as the samples of a new format.
#[test]
fn files_saved_today_open_with_all_their_values() {
    let project = Project::new();
    copy(&stored().join("1/data"), project.folder.path());
    let saved = values::of_scene(sample::MAP, &sample::save(&project.reopened()));
    let values = values::of(&project.reopened());
    assert_eq!(values[..saved.len()], saved);
    if let Some(folder) = env::var_os("MUSTER_STORE").map(PathBuf::from) {
        copy(project.folder.path(), &folder.join("data"));
        fs::write(folder.join("values.txt"), values.join("\n") + "\n").unwrap();
    }
}

#[test]
fn a_custom_game_opens_with_all_its_rules() {
    let project = Project::new();
    copy(&stored().join("1/data"), project.folder.path());
    let content = project
        .reopened()
        .with_custom_games(stored().join("1/custom_games"));
    // It was saved from these, whose values `values.txt` has.
    let source = content
        .game_types()
        .find(sample::GAME_TYPE)
        .unwrap()
        .game_type;
    let (listings, errors) = content.custom_games().unwrap().list();
    assert!(errors.is_empty() && listings.len() == 1, "{errors:?}");
    let custom = &listings[0].game_type;
    assert_eq!(custom.name, "Zoë's “night”");
    assert_eq!(custom.description, "Owls, and little gravity.");
    assert_eq!((&custom.rules, &custom.game), (&source.rules, &source.game));
}
