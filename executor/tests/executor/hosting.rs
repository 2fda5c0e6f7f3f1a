//! A host's lobby, without a window.

use std::fs;

use tempfile::TempDir;

use crate::program::{Program, copy_of_data};

#[test]
fn a_host_starts_each_time_that_its_lobby_is_full_enough() {
    let rules = "--game-type test_team_slayer --set time_limit_seconds=1 --set tie=draw --set countdown_seconds=1";
    let mut host = Program::run(&format!(
        "host --bind 127.0.0.1:0 --headless --local-players 2 --bots 1 --wait-for 3 --matches 2 --map courtyard {rules} --events log"
    ));
    host.wait_for_events("joined", 3);
    assert_eq!(host.events("travel").len(), 1);
    let mut guest = host.client("");
    host.exits_with(0);
    guest.exits_with(0);

    let travels = host.events("travel");
    let places: Vec<_> = travels.iter().map(|line| &line["to"]).collect();
    assert_eq!(places, ["lobby", "courtyard", "lobby", "courtyard"]);
    assert!(
        travels
            .iter()
            .all(|line| line["game_type"] == "test_team_slayer")
    );
    for kind in ["travel", "joined", "countdown", "results"] {
        assert_eq!(guest.events(kind), host.events(kind), "{kind}");
    }
    assert_eq!(
        host.wait_for_event("results")["players"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
}

#[test]
fn a_map_whose_own_game_type_is_missing_or_broken_is_played_by_another() {
    let (lacking, broken) = (copy_of_data(), copy_of_data());
    fs::remove_file(lacking.path().join("game_types/team_slayer.gametype")).unwrap();
    fs::write(
        broken.path().join("game_types/team_slayer.gametype"),
        "oops",
    )
    .unwrap();
    fs::write(broken.path().join("maps/scratch.rgs"), "").unwrap();
    let run = |arguments: &str, data: &TempDir| {
        Program::with(arguments, |command| command.arg("--data").arg(data.path()))
    };
    assert!(
        run("serve --bind 127.0.0.1:0", &broken)
            .exits_with(1)
            .contains("team_slayer.gametype")
    );

    let host = run(
        "host --bind 127.0.0.1:0 --headless --wait-for 2 --events log",
        &broken,
    );
    let guest = run(
        &format!("join {} --headless --events log", host.address()),
        &lacking,
    );
    guest.wait_for_event("countdown");
    assert!(host.read("stderr").contains("team_slayer.gametype"));
}

#[test]
fn a_host_may_set_a_row_that_only_its_chosen_type_has() {
    let host = "host --bind 127.0.0.1:0 --headless --set traits.1.damage=0 --events log";
    Program::run(&format!("{host} --game-type capture_the_flag")).wait_for_event("joined");
    let refusal = Program::run(&format!("{host} --game-type slayer")).exits_with(2);
    assert!(refusal.contains("traits"), "{refusal}");
}

#[test]
fn a_gigabyte_of_other_maps_holds_up_neither_a_lobby_nor_a_joiner() {
    let data = copy_of_data();
    let maps = data.path().join("maps");
    for number in 0..800 {
        fs::hard_link(
            maps.join("foundry.rgs"),
            maps.join(format!("a{number}.rgs")),
        )
        .unwrap();
    }
    let run = |arguments: &str| Program::with(arguments, |it| it.arg("--data").arg(data.path()));
    let host = run("host --headless --bind 127.0.0.1:0 --map ring --wait-for 3 --events log");
    run(&format!("join {} --headless --for 0", host.address())).exits_with(0);
    assert_eq!(host.events("joined").len(), 2);
    assert!(host.events("connection_dropped").is_empty());
}
