//! Listing a folder of game types and finding one in it.

use std::{fs, path::Path};

use muster_rules::{game_type::Catalogue, rules::RuleSchema};
use tempfile::TempDir;

use crate::samples::{assert_says, schema};

fn project(files: &[(&str, &str)]) -> (TempDir, Catalogue) {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join(Catalogue::FOLDER);
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    (data, Catalogue::load(folder, &schema()))
}

fn stems(catalogue: &Catalogue) -> Vec<&str> {
    catalogue
        .listings()
        .iter()
        .map(|listing| &*listing.stem)
        .collect()
}

#[test]
fn types_are_listed_by_sort_order_then_name() {
    let (_data, catalogue) = project(&[
        ("a.gametype", "name = 'Zebra'"),
        ("b.GameType", "name = 'apple'"),
        ("Mêlée v1.2.gametype", "name = 'Zzz'\nsort_order = -1"),
        ("slayer.gametype", "name = 'Slayer'\nsort_order = 10"),
        ("zero.gametype", "name = 'Zero'\nsort_order = 0"),
        ("a.gametype.meta", "()"),
        ("._a.gametype", "\0\u{5}"),
    ]);
    assert_eq!(
        stems(&catalogue),
        ["Mêlée v1.2", "zero", "slayer", "b", "a"]
    );
    assert!(catalogue.broken().is_empty());
    for wanted in ["Mêlée v1.2", "MÊLÉE V1.2", "Mêlée v1.2.gametype"] {
        assert_eq!(catalogue.find(wanted).unwrap().stem, "Mêlée v1.2");
    }
}

#[test]
fn a_broken_file_is_reported_and_the_others_load() {
    let (_data, catalogue) = project(&[
        ("bad.gametype", "name = 5"),
        ("good.gametype", "name = 'x'"),
    ]);
    assert_eq!(stems(&catalogue), ["good"]);
    assert_says(
        &catalogue.broken()[0].to_string(),
        &["bad.gametype:1: `name`"],
    );
    assert_says(
        &catalogue.find("bad").unwrap_err().to_string(),
        &["bad.gametype:1: `name`"],
    );
}

#[test]
fn an_unknown_stem_gets_the_nearest_and_the_list() {
    let (_data, catalogue) = project(&[
        ("duel.gametype", "name = 'a'"),
        ("slayer.gametype", "name = 'b'"),
    ]);
    let error = catalogue.find("slayr").unwrap_err().to_string();
    assert_says(
        &error,
        &["`slayr`", "game_types", "mean `slayer`", "duel, slayer"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn stems_that_differ_only_by_case_need_the_exact_spelling() {
    let (_data, catalogue) = project(&[
        ("duel.gametype", "name = 'a'"),
        ("Duel.gametype", "name = 'b'"),
    ]);
    assert_eq!(catalogue.find("Duel").unwrap().game_type.name, "b");
    assert_says(
        &catalogue.find("DUEL").unwrap_err().to_string(),
        &["duel.gametype", "Duel.gametype"],
    );
}

#[test]
fn a_file_saved_elsewhere_is_a_stray_that_only_its_path_finds() {
    let (data, catalogue) = project(&[
        ("home.gametype", "name = 'a'"),
        ("old/nested.gametype", "name = 'b'"),
        ("../maps/lost.GAMETYPE", "name = 'c'"),
    ]);
    let lost = data.path().join("maps/lost.GAMETYPE");
    assert_eq!(stems(&catalogue), ["home"]);
    assert!(catalogue.find("lost").is_err());
    assert_eq!(
        catalogue
            .find(lost.to_str().unwrap())
            .unwrap()
            .game_type
            .name,
        "c"
    );
}

#[test]
fn a_missing_folder_is_reported() {
    let (_data, catalogue) = project(&[]);
    assert_says(
        &catalogue.broken()[0].to_string(),
        &["game_types: cannot be read"],
    );
    assert_says(
        &catalogue.find("slayer").unwrap_err().to_string(),
        &["missing"],
    );
}

#[test]
fn the_shipped_types_load_with_their_icons() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    let catalogue = Catalogue::load(data.join(Catalogue::FOLDER), &RuleSchema::default());
    assert_eq!(stems(&catalogue)[..2], ["slayer", "team_slayer"]);
    for (stem, expected) in [
        ("slayer", (0, 25, false)),
        ("team_slayer", (2, 50, false)),
        ("test_slayer", (0, 3, true)),
        ("test_team_slayer", (2, 3, true)),
    ] {
        let listing = catalogue.find(stem).unwrap();
        let shipped = listing.game_type;
        assert_eq!(
            (
                shipped.rules.teams,
                shipped.rules.score_goal,
                shipped.hidden
            ),
            expected
        );
        assert!(listing.path.with_file_name(shipped.icon.unwrap()).is_file());
    }
}
