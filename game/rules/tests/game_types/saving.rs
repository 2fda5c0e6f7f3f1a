//! Saving changes the values and nothing else, and never leaves a file that does not load.

use std::fs;

use muster_rules::{
    game_type::GameType,
    rules::{GameRules, Tie},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::samples::{FULL, Moon, assert_says, read, schema, utf16, wave};

const WAVES: &str = "name = 'x'\n[game]\ncraters = [1, 2]\n\n# one\n[[game.waves]]\nsize = 1\n\n\
                     # two\n[[game.waves]]\nsize = 2\n\n# three\n[[game.waves]]\nsize = 3\n";

/// Saves `game_type` over `file`, and returns the outcome and what the file holds afterwards.
fn save_over(file: impl AsRef<[u8]>, game_type: &GameType) -> (Result<(), String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.gametype");
    fs::write(&path, file).unwrap();
    let outcome = game_type
        .save(&path, &schema())
        .map_err(|error| error.to_string());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (outcome, fs::read_to_string(&path).unwrap())
}

fn edited(file: impl AsRef<[u8]>, edit: impl FnOnce(&mut GameType, &mut Moon)) -> String {
    let mut game_type = read(&file);
    let mut moon = game_type.game.get();
    edit(&mut game_type, &mut moon);
    game_type.game = GameRules::new(&moon);
    let (outcome, text) = save_over(file, &game_type);
    assert_eq!(outcome, Ok(()));
    assert_eq!(read(&text), game_type, "{text}");
    text
}

#[test]
fn comments_order_and_spelling_survive_an_edit() {
    let file = "# Ours\nNAME='x'\n\n[Rules] # here\nTie = 'DRAW'\n# why\nScore_Goal  =  50 # long\n\
                teams = true\nrespawn_seconds = 2.0\n# end\n";
    assert_eq!(
        edited(file, |edit, _| edit.rules.score_goal = 7),
        file.replace("50", "7")
    );
}

#[test]
fn only_changed_keys_are_added() {
    let text = edited("name = 'x'\n", |edit, moon| {
        edit.hidden = true;
        edit.rules.respawn_seconds = 0.1;
        moon.suit.air = 3;
    });
    assert_eq!(
        text,
        "name = 'x'\nhidden = true\n\n[rules]\nrespawn_seconds = 0.1\n\n[game.suit]\nair = 3\n"
    );
}

#[test]
fn a_windows_file_keeps_its_line_ends_and_becomes_utf8() {
    let file = format!("\u{feff}{}", FULL.replace('\n', "\r\n"));
    for bytes in [file.clone().into_bytes(), utf16(&file, u16::to_le_bytes)] {
        assert_eq!(
            edited(bytes, |edit, _| edit.rules.score_goal = 7),
            file.replace("= 50", "= 7")
        );
    }
}

#[test]
fn list_items_keep_their_own_comments() {
    let text = edited(WAVES, |_, moon| moon.waves.retain(|wave| wave.size != 2));
    assert_eq!(
        text,
        WAVES.replace("# two\n[[game.waves]]\nsize = 2\n\n", "")
    );
}

#[test]
fn a_new_file_lists_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mêlée à deux.gametype");
    GameType::new("Mêlée").save(&path, &schema()).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with("format = 1\nname = \"Mêlée\"\n"));
    assert_says(
        &text,
        &[
            "[rules]\nteams = 0\n",
            "tie = \"sudden_death\"",
            "[game]\ngravity = 9.8\n",
        ],
    );
    assert_eq!(
        GameType::load(&path, &schema()).unwrap(),
        GameType::new("Mêlée")
    );
}

#[test]
fn what_would_not_load_is_not_written() {
    type Edit = fn(&mut GameType);
    let edits: [(Edit, &str); 5] = [
        (|edit| edit.rules.teams = 9, "`rules.teams`"),
        (|edit| edit.name.clear(), "`name`"),
        (|edit| edit.icon = Some("../a.png".into()), "`icon`"),
        (|edit| edit.description = "a".repeat(300_000), "256 KiB"),
        (
            |edit| {
                edit.game = GameRules::new(&Moon {
                    gravity: -1.0,
                    ..Moon::default()
                })
            },
            "`game.gravity`",
        ),
    ];
    for (edit, says) in edits {
        let mut game_type = read(FULL);
        edit(&mut game_type);
        let (outcome, text) = save_over(FULL, &game_type);
        assert_says(&outcome.unwrap_err(), &["x.gametype", says]);
        assert_eq!(text, FULL);
    }
}

#[test]
fn a_broken_or_newer_file_is_not_overwritten() {
    for file in [
        "name = 'half-typ",
        "name = 'x'\nformat = 2",
        "name = 'x'\nrounds = 2",
    ] {
        let (outcome, text) = save_over(file, &GameType::new("y"));
        assert!(outcome.is_err());
        assert_eq!(text, file);
    }
}

#[cfg(unix)]
#[test]
fn saving_goes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("x.gametype"));
    fs::write(&real, FULL).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    GameType::new("y").save(&link, &schema()).unwrap();
    assert_eq!(GameType::load(&real, &schema()).unwrap().name, "y");
    assert_eq!(
        fs::metadata(&real).unwrap().permissions().mode() & 0o777,
        0o664
    );

    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert_says(
        &GameType::new("z")
            .save(&link, &schema())
            .unwrap_err()
            .to_string(),
        &["read-only"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_allowed_edit_of_any_layout_reads_back_the_same(
        file in prop::sample::select(vec![
            FULL,
            WAVES,
            "name = 'x' # no line end",
            "name = 'x'\nrules.teams = 2\ngame.gravity = 1\n",
            "name = 'x'\nrules = { teams = 2 }\ngame = { waves = [{ size = 2 }, {}] }\n",
            "name = 'x'\n[[game.waves]]\nsize = 2\n[rules]\n[game.suit]\n[[game.waves]]\n",
        ]),
        description in "(?s).{0,12}",
        seconds in 0.0_f32..3600.0,
        craters in prop::collection::vec(1_u8..4, 0..4),
        waves in prop::collection::vec(0_u8..4, 0..5),
        air in 0_u32..2,
    ) {
        edited(file, |edit, moon| {
            (edit.description, edit.icon) = (description, None);
            (edit.rules.respawn_seconds, edit.rules.tie) = (seconds, Tie::SuddenDeath);
            (moon.craters, moon.suit.air) = (craters, air);
            moon.waves = waves.into_iter().map(wave).collect();
        });
    }
}
