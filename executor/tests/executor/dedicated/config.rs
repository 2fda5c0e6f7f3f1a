//! The configuration file, and its rotation.

use std::{fs, time::Instant};

use super::{RING, Site};
use crate::program::{Program, copy_of_data};

const BRIEF: &str = "[rules]\ncountdown_seconds = 0\ntime_limit_seconds = 0.2\ntie = 'draw'\n";

#[test]
fn a_mistake_is_named_with_its_line_and_nothing_starts() {
    #[rustfmt::skip]
    let cases = [
        ("", "the file is empty"),
        ("format = 2\nbogus = 1", ":1: has format 2"),
        ("name = 'x'\nbotz = 1", ":2: `botz` is not a known key. Did you mean `bots`?"),
        ("\nmax_players = 4", ":2: `max_players` is not a known key here. It belongs under [limits]"),
        ("tick_rate = 5", ":1: `tick_rate` must be a whole number from 10 to 240"),
        ("broadcast_delay = 301", ":1: `broadcast_delay` must be a number from 0 to 300"),
        ("\nbind = '7777'", ":2: `bind` must be an IP address and a port"),
        ("name = “x”", "Use straight quotes"),
        ("[[rotation]]\n[[rotation]]\nrules.score_gaol = 3", ":3: `rotation[1].rules.score_gaol`"),
        ("[authorizer]\nkind = 'tikets'", "Did you mean `tickets`?"),
        ("[authorizer]\npassword = 'x'", ":2: `authorizer.password` would not be used"),
        ("[authorizer]\nkind = 'password'", ":2: `authorizer.kind` needs exactly one of"),
        ("[authorizer]\nkind = 'password'\npassword_env = 'MUSTER_UNSET'", ":3: `authorizer.password_env` names"),
        ("[authorizer]\nkind = 'tickets'\nticket_key = 'k4.secret.x'", "k4.public."),
        ("bans_file = 'server.toml'", "`bans_file` is not a known key"),
    ];
    for (config, words) in cases {
        let said = Site::new(config).start("", &[]).exits_with(1);
        assert!(
            said.contains("server.toml") && said.contains(words) && !said.contains("Listening"),
            "{config}: {said}"
        );
    }
}

#[test]
fn a_file_from_notepad_is_read_and_flags_override_it() {
    let text =
        "\u{feff}Name = 'Café'\r\nBOTS = 3.0\r\ntick_rate = 30\r\n[[Rotation]]\r\nMap = 'RING'\r\n";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut server = Site::new(bytes).serve("--tick-rate 20");
    server.wait_for_events("joined", 3);
    server.type_in("status\nquit");
    assert!(server.exits_with(0).contains("Status of Café: ring"));
    assert_eq!(server.column("listening", "tick_rate"), [20]);
    assert_eq!(server.events("joined").len(), 3);
}

#[test]
fn a_rotation_skips_a_broken_map_and_takes_its_players_along() {
    let site = Site::new(format!(
        "{BRIEF}\
         [[rotation]]\nmap = 'torn.rgs'\n\
         [[rotation]]\nmap = 'courtyard'\ngame_type = 'slayer'\nrules.teams = 2\n\
         [[rotation]]\nmap = 'ring'\n"
    ));
    fs::write(site.path("torn.rgs"), "not a scene").unwrap();
    let mut server = site.serve("--matches 3");
    let mut client = server.client("");
    for played in 1..=3 {
        server.wait_for_events("results", played);
        server.type_in("next");
    }
    let said = server.exits_with(0);
    assert!(said.contains("server.toml:5: `rotation[0]` is skipped") && said.contains("torn.rgs"));
    assert_eq!(
        server.column("travel", "to"),
        ["courtyard", "ring", "courtyard"]
    );
    let has_teams: Vec<_> = server.column("joined", "team");
    let has_teams: Vec<_> = has_teams.iter().map(|team| !team.is_null()).collect();
    assert_eq!(has_teams, [true, false, true]);
    client.exits_with(0);
    assert_eq!(client.events("results"), server.events("results"));
}

#[test]
fn a_rotation_with_nothing_playable_is_a_failure() {
    let site = Site::new("[[rotation]]\nmap = 'nowhere'\n[[rotation]]\ngame_type = 'nothing'");
    let said = site.start("", &[]).exits_with(1);
    assert_eq!(said.matches("is skipped").count(), 2, "{said}");
    assert!(said.contains("no match that can be played"), "{said}");
}

#[test]
fn a_client_with_another_version_of_the_next_map_is_refused_on_the_way() {
    let data = copy_of_data();
    let maps = data.path().join("maps");
    fs::copy(maps.join("foundry.rgs"), maps.join("courtyard.rgs")).unwrap();
    let mut server =
        Site::new(format!("{RING}[[rotation]]\nmap = 'courtyard'")).serve("--wait-for 2");
    let join = format!("join {} --headless", server.address());
    let mut client = Program::with(&join, |command| command.arg("--data").arg(data.path()));
    server.wait_for_event("joined");
    server.type_in("next");
    assert!(client.exits_with(3).contains("`courtyard`"));
    let refusal = server.wait_for_event("rejected");
    assert_eq!(refusal["reason"], "content_mismatch");
}

#[test]
fn a_password_comes_from_a_file_beside_the_configuration() {
    let site = Site::new(format!(
        "[authorizer]\nkind = 'password'\npassword_file = 'secret'\n{RING}"
    ));
    fs::write(site.path("secret"), "sesame\r\n").unwrap();
    let server = site.serve("");
    server.client("").exits_with(3);
    server.client("--password sesame --for 0").exits_with(0);
}

#[test]
fn the_example_that_ships_has_no_faults() {
    let site = Site::new(include_str!("../../../../deploy/server.toml"));
    let key = site.make_key();
    let mut server = site.start("--for 0 --metrics 0", &[("MUSTER_TICKET_KEY", &key)]);
    let said = server.exits_with(0);
    assert!(!said.contains(r#""level":"error""#), "{said}");
}

#[test]
fn with_a_broadcast_delay_a_spectator_hears_of_the_match_late_and_to_its_end() {
    let site = Site::new(format!(
        "broadcast_delay = 3\n{BRIEF}[[rotation]]\nmap = 'ring'"
    ));
    let mut server = site.serve("--matches 1");
    let mut spectator = server.client("--spectate");
    server.wait_for_event("joined");
    let (start, _player) = (Instant::now(), server.client(""));
    spectator.wait_for_event("results");
    assert!(start.elapsed().as_secs() >= 3);
    spectator.exits_with(0);
    server.exits_with(0);
    assert_eq!(spectator.events("results"), server.events("results"));
}
