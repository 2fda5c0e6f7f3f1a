//! Several runs of `playtest` that belong together: `--sweep`, `--shard` and `--merge`.

use std::{fs, path::Path, process::Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Program, data_folder};

const SUMO: &str = "--map ring --set score_goal=3";

/// Runs `playtest` with the files of `folder` at hand.
fn playtest(folder: &Path, flags: &str) -> Program {
    Program::with(&format!("playtest {flags}"), |command| {
        command.current_dir(folder).arg("--data").arg(data_folder())
    })
}

fn json(mut program: Program) -> Value {
    program.exits_with(0);
    serde_json::from_str(&program.read("stdout")).unwrap()
}

fn timeless(mut report: Value) -> Value {
    assert!(report["wall_seconds"].take().is_number());
    report
}

fn shards(flags: &str, count: u32) -> TempDir {
    let folder = TempDir::new().unwrap();
    let run = |at| {
        playtest(
            folder.path(),
            &format!("{flags} --shard {at}/{count} --out {at}"),
        )
    };
    for mut shard in (1..=count).map(run).collect::<Vec<_>>() {
        shard.exits_with(0);
    }
    folder
}

#[test]
fn merged_shards_give_the_report_of_the_whole() {
    let flags = "--map courtyard --game-type capture_the_flag --bots 4 --matches 3 --seed 9 \
                 --set time_limit_seconds=40 --cut-off 45 --tick-rate 30";
    // The fourth has no match.
    let folder = shards(flags, 4);
    let whole = timeless(json(playtest(folder.path(), &format!("{flags} --json"))));
    assert!(whole["matches"] == 3 && whole["spawns"].as_u64() > Some(0));
    let merged = playtest(folder.path(), "--merge 3 1 4 2 --json --out all.json");
    assert_eq!(timeless(json(merged)), whole);
    let saved = json(playtest(folder.path(), "--report all.json --json"));
    assert_eq!(timeless(saved), whole);
}

#[test]
fn shards_that_do_not_make_one_playtest_are_refused() {
    let folder = shards(&format!("{SUMO} --bots 3 --matches 2"), 2);
    let folder = folder.path();
    for flags in [
        "--seed 2 --shard 2/2 --out seed",
        "--set score_goal=2 --shard 2/2 --out rules",
        "--shard 2/3 --out third",
        "--out report",
    ] {
        playtest(folder, &format!("{SUMO} --bots 3 --matches 2 {flags}")).exits_with(0);
    }
    let whole = fs::read(folder.join("2")).unwrap();
    fs::write(folder.join("cut"), &whole[..whole.len() - 1]).unwrap();
    for (flags, status, words) in [
        ("--merge 1", 1, "lacks shard 2/2"),
        ("--merge 1 2 1", 1, "both shard 1/2"),
        ("--merge 1 seed", 1, "its seed is 2, not 1"),
        ("--merge 1 rules", 1, "its rules' checksum"),
        ("--merge 1 third", 1, "its number of shards is 3, not 2"),
        ("--merge 1 cut", 1, "cut short"),
        ("--merge 1 report", 1, "report is not a shard"),
        ("--merge 1 2 --map courtyard", 1, "this game and its data"),
        ("--merge 1 2 --out 2", 2, "the same file"),
        ("--merge 1 2 --seed 2", 2, "--seed"),
        ("--merge 1 2 --fail-if seen_at_spawn>1%", 1, "--fail-if"),
        ("--shard 0/2 --out none", 2, "from 1 to N"),
        ("--shard 3/2 --out none", 2, "from 1 to N"),
        ("--shard 1/2", 2, "--out"),
    ] {
        let said = playtest(folder, flags).exits_with(status);
        assert!(said.contains(words), "{flags}: {said}");
    }
}

#[test]
fn a_shard_that_is_stopped_fails_and_leaves_no_file() {
    let flags = "playtest --map ring --matches 10000 --shard 1/2 --out half --progress";
    let folder = TempDir::new().unwrap();
    let mut shard = Program::with(flags, |command| {
        let command = command.current_dir(folder.path()).stdin(Stdio::null());
        command.arg("--data").arg(data_folder())
    });
    assert!(shard.exits_with(1).contains("stopped before its end"));
    assert!(!folder.path().join("half").exists());
}

#[test]
fn each_value_of_a_sweep_is_the_playtest_of_that_value() {
    let folder = TempDir::new().unwrap();
    let run = |flags: &str| playtest(folder.path(), &format!("{SUMO} --matches 2 {flags}"));
    for (sweep, alone) in [
        ("bots=2,5", "--bots 5"),
        ("score_goal=1,2", "--set score_goal=2"),
    ] {
        let swept = json(run(&format!("--sweep {sweep} --json")));
        let [first, second] = [0, 1].map(|at| timeless(swept["values"][at]["report"].clone()));
        assert_eq!(second, timeless(json(run(&format!("{alone} --json")))));
        assert_ne!(first["match_seconds"], second["match_seconds"]);
    }
}

#[test]
fn a_sweep_is_a_table_and_a_page_and_opens_again() {
    let folder = TempDir::new().unwrap();
    let flags = "--map courtyard --game-type test_team_slayer --set score_goal=3 --matches 2 \
                 --set spawn_policy=random --sweep bots=4,6 --out sweep.json --html sweep.html";
    let mut sweep = playtest(folder.path(), flags);
    sweep.exits_with(0);
    let text = sweep.read("stdout");
    let page = fs::read_to_string(folder.path().join("sweep.html")).unwrap();
    for measure in ["Match length", "Matches won: Red", "Killed within 3 s"] {
        assert!(text.contains(measure), "{measure}: {text}");
        assert!(page.contains(&format!("aria-label=\"{measure}\"")));
    }
    let mut again = playtest(
        folder.path(),
        "--report sweep.json --fail-if match_seconds>0",
    );
    let said = again.exits_with(1);
    assert!(said.contains("with bots=4:") && said.contains("with bots=6:"));
    assert_eq!(again.read("stdout"), text);
}

#[test]
fn a_sweep_with_one_bad_value_is_refused_before_any_match() {
    for (flags, words) in [
        ("bots=4,0", "with bots=0: `bots` is a number from 1 to 512"),
        ("score_goal=3,many", "with score_goal=many"),
        ("score_gaol=3,4", "score_goal"),
        ("bots=4,4", "twice"),
        ("bots=4,,5", "KEY=A,B,C"),
        ("bots", "KEY=A,B,C"),
        ("bots=2,3 --events log", "--events"),
    ] {
        let line = format!("playtest --map ring --matches 10000 --sweep {flags}");
        let said = Program::run(&line).exits_with(2);
        assert!(said.contains(words), "{flags}: {said}");
    }
}
