//! A broken file names its faults.

use muster_rules::game_type::GameType;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::samples::{FULL, assert_says, error_of, read, schema, utf16};

/// The error for a file whose third line is `line`, under `[rules]`.
fn rule_error(line: &str) -> String {
    error_of(format!("name = 'x'\n[rules]\n{line}\n"))
}

#[test]
fn an_unknown_key_gets_file_line_nearest_spelling_and_the_known_keys() {
    let error = rule_error("scor_goal = 3");
    let start = "x.gametype:3: `rules.scor_goal` is not a known key. Did you mean `score_goal`? The keys \
         are: teams, score_goal, countdown_seconds, ";
    assert!(
        error.starts_with(start) && error.ends_with(", safest."),
        "{error}"
    );
    for (typed, meant) in [
        ("goal", "score_goal"),
        ("Time-Limit", "time_limit_seconds"),
        ("team", "teams"),
    ] {
        assert_says(
            &rule_error(&format!("{typed} = 3")),
            &[&format!("mean `{meant}`")],
        );
    }
    assert_says(
        &error_of("name = 'x'\n\n[rule]\nteams = 2"),
        &[":3: `rule`", "mean `rules`"],
    );
    assert!(!rule_error("zzz = 1").contains("Did you mean"));
}

#[test]
fn a_key_in_the_wrong_table_is_told_where_it_belongs() {
    assert_says(
        &error_of("name = 'x'\nteams = 2"),
        &[":2: `teams`", "under [rules]"],
    );
    assert_says(
        &rule_error("hidden = true"),
        &[":3: `rules.hidden`", "top of the file"],
    );
}

#[test]
fn a_bad_value_is_told_what_is_allowed() {
    for (line, allowed, found) in [
        ("teams = 9", "2 to 8", "is 9."),
        ("teams = 258", "2 to 8", "is 258."),
        ("score_goal = -1", "from 0 to 1000000", "is -1."),
        ("score_goal = 2.5", "a whole number", "is 2.5."),
        ("score_goal = '25'", "a whole number", "the text \"25\""),
        ("respawn_seconds = nan", "from 0 to 3600", "NaN"),
        ("respawn_seconds = inf", "from 0 to 3600", "inf"),
        (
            "time_limit_seconds = 00:10:00",
            "from 0 to 86400",
            "00:10:00",
        ),
        ("friendly_fire = 1", "true or false", "is 1."),
        ("tie = 'drw'", "\"sudden_death\" or \"draw\"", "mean `draw`"),
        (
            "spawn_policy = 'furthest'",
            "\"farthest\" or \"random\" or \"safest\"",
            "mean `farthest`",
        ),
    ] {
        let key = line.split(' ').next().unwrap();
        assert_says(
            &rule_error(line),
            &[&format!("x.gametype:3: `rules.{key}`"), allowed, found],
        );
    }
    assert_says(
        &error_of("name = 'x'\n[[rules]]"),
        &[":2: `rules` must be a table"],
    );
}

#[test]
fn all_faults_are_reported_in_line_order() {
    let error = error_of("hiden = true\r\n[rules]\r\nteams = 9\r\n\r\ntie = 4\r\n");
    let starts: Vec<_> = error
        .lines()
        .map(|line| line.split("` ").next().unwrap())
        .collect();
    assert_eq!(
        starts,
        [
            "x.gametype:1: `name",
            "x.gametype:1: `hiden",
            "x.gametype:3: `rules.teams",
            "x.gametype:5: `rules.tie"
        ]
    );
}

#[test]
fn a_name_is_required() {
    assert_says(&error_of(""), &["`name` is missing"]);
    assert_says(&error_of("name = ' '"), &["`name`", "not blank"]);
}

#[test]
fn a_key_given_twice_is_refused_in_any_letter_case() {
    assert_says(
        &rule_error("teams = 2\nTeams = 3"),
        &[":4: `rules.Teams`", "given as `teams`"],
    );
    assert_says(
        &rule_error("teams = 2\n[Rules]"),
        &[":4: `Rules`", "given as `rules`"],
    );
    assert_says(
        &rule_error("teams = 2\nteams = 3"),
        &[":4: `teams = 3`", "duplicate key"],
    );
}

#[test]
fn a_newer_format_is_refused_by_name_and_not_for_its_keys() {
    let error = error_of("name = 'x'\nformat = 2\nrounds = 3");
    assert_says(&error, &["x.gametype:2:", "format 2", "newer", "format 1"]);
    assert!(!error.contains("rounds"));
    assert_says(
        &error_of("name = 'x'\nformat = 0"),
        &[":2: `format` must be"],
    );
}

#[test]
fn an_icon_stays_inside_the_folder() {
    for icon in [
        "../a.png",
        r"a\..\..\b.png",
        "/a.png",
        r"C:\a.png",
        r"\\host\a.png",
    ] {
        assert_says(
            &error_of(format!("name = 'x'\nicon = '{icon}'")),
            &[":2: `icon`", "inside"],
        );
    }
    assert!(read("name = 'x'\nicon = 'a..b.png'").icon.is_some());
}

#[test]
fn bad_toml_shows_its_line_and_explains_common_slips() {
    for (line, advice) in [
        ("tie = “draw”", "straight quotes"),
        ("respawn_seconds = 2,5", "no comma"),
        ("friendly_fire = True", "lower case"),
        ("teams =\u{a0}2", "no-break"),
        ("tie = draw", "quoted"),
    ] {
        assert_says(&rule_error(line), &["x.gametype:3:", line, advice]);
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_with_their_line() {
    assert_says(
        &error_of(b"format = 1\nname = 'caf\xe9'"),
        &["x.gametype:2:", "UTF-8"],
    );
    let mut cut_short = utf16("\u{feff}name = 'x'\n#", u16::to_le_bytes);
    cut_short.pop();
    assert_says(&error_of(cut_short), &["x.gametype:2:", "UTF-8"]);
}

#[test]
fn the_size_limit_is_exact() {
    let mut file = b"name = 'x'\n".to_vec();
    file.resize(GameType::MAX_FILE_BYTES, b'#');
    assert_eq!(read(&file).name, "x");
    file.push(b'#');
    assert_says(&error_of(file), &["x.gametype", "256 KiB"]);
}

#[test]
fn a_file_full_of_faults_gets_a_message_of_bounded_size() {
    let many: String = (0..20_000).map(|number| format!("k{number}=1\n")).collect();
    assert_eq!(rule_error(&many).lines().count(), 100);
    assert!(rule_error(&format!("{} = 1", "k".repeat(200_000))).len() < 600);
    assert!(rule_error(&format!("teams = {}", "[".repeat(200_000))).len() < 400);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn a_damaged_file_is_refused_by_name_or_holds_allowed_rules(
        damage in prop::collection::vec((0..FULL.len(), any::<u8>()), 1..3),
    ) {
        let mut file = FULL.as_bytes().to_vec();
        for (place, byte) in damage {
            file[place] = byte;
        }
        let schema = schema();
        match GameType::from_bytes(&file, "x.gametype", &schema) {
            Ok(read) => prop_assert!(schema.validate(&read.rules, &read.game).is_ok()),
            Err(error) => prop_assert!(error.to_string().starts_with("x.gametype:")),
        }
    }
}
