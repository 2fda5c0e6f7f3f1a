//! What the editor's Play runs, without its windows.

use std::{fs, process::Stdio};

use fyrox_muster::__internal::PlayOptions;
use serde_json::Value;

use crate::program::{Program, copy_of_data, data_folder, wait_for};

fn play(options: PlayOptions) -> Program {
    play_as("", "foundry", options)
}

fn play_as(role: &str, map: &str, options: PlayOptions) -> Program {
    Program::with(
        &format!("--play-unattended --events log {role}"),
        |command| {
            command.args(["--override-scene", map, &format!("--play={options}")]);
            command
                .arg("--data")
                .arg(data_folder())
                .stdin(Stdio::piped())
        },
    )
}

fn alone() -> PlayOptions {
    PlayOptions {
        bots: Some(0),
        ..PlayOptions::default()
    }
}

fn position(spawn: &Value) -> [f32; 3] {
    serde_json::from_value(spawn["position"].clone()).unwrap()
}

/// The processes that the program has started, and that have not ended.
#[cfg(target_os = "linux")]
fn living(processes: &[String]) -> usize {
    let stat = |id| std::fs::read_to_string(format!("/proc/{id}/stat")).ok();
    let stats = processes.iter().filter_map(stat);
    stats.filter(|stat| !stat.contains(") Z ")).count()
}

#[cfg(target_os = "linux")]
fn children(program: &Program) -> Vec<String> {
    let list = format!("/proc/{0}/task/{0}/children", program.id());
    let list = std::fs::read_to_string(list).unwrap();
    list.split_whitespace().map(Into::into).collect()
}

#[test]
fn a_listen_server_seats_its_own_players_its_clients_and_the_bots() {
    let mut server = play(PlayOptions {
        game_type: Some("team_slayer".into()),
        bots: Some(1),
        local_players: 2,
        clients: 2,
        ..alone()
    });
    let joined = server.wait_for_events("joined", 5);
    assert!(server.address().starts_with("127.0.0.1:"));
    assert_eq!(server.events("travel")[0]["game_type"], "team_slayer");
    assert_eq!(joined.iter().filter(|one| one["bot"] == true).count(), 1);
    for name in ["Client 1", "Client 2"] {
        assert!(joined.iter().any(|one| one["name"] == name), "{joined:?}");
    }
    assert!(server.events("countdown").is_empty());
    #[cfg(target_os = "linux")]
    let clients = children(&server);
    server.close_input();
    let said = server.exits_with(0);
    assert!(!said.contains("error"), "{said}");
    #[cfg(target_os = "linux")]
    assert_eq!((clients.len(), living(&clients)), (2, 0));
}

#[test]
fn a_dedicated_server_counts_down_once_every_window_is_in() {
    let server = play(PlayOptions {
        dedicated: true,
        lobby: true,
        local_players: 2,
        clients: 2,
        ..alone()
    });
    let countdown = server.wait_for_event("countdown")["tick"].as_u64();
    let joined = server.events("joined");
    assert_eq!(joined.len(), 3);
    for one in joined {
        assert!(one["name"].as_str().unwrap().starts_with("Client"));
        assert!(one["tick"].as_u64() <= countdown);
    }
}

#[test]
fn the_lobby_opens_on_the_chosen_type_even_if_it_is_hidden() {
    let server = play(PlayOptions {
        game_type: Some("test_slayer".into()),
        lobby: true,
        clients: 1,
        ..alone()
    });
    server.wait_for_events("joined", 2);
    let travels = server.events("travel");
    assert_eq!(travels.len(), 1);
    assert_eq!(travels[0]["to"], "lobby");
    assert_eq!(travels[0]["game_type"], "test_slayer");
}

#[test]
fn a_client_has_the_lag_that_was_asked_for() {
    let server = play(alone());
    let role = format!("--play-client=1 --play-invite={}", server.invite());
    let mut client = play_as(
        &role,
        "foundry",
        PlayOptions {
            lag_ms: 300,
            ..alone()
        },
    );
    client.wait_for_event("spawn");
    client.close_input();
    client.exits_with(0);
    let round_trip = client.wait_for_event("net")["rtt_ms"].as_f64().unwrap();
    assert!(round_trip >= 280.0, "{round_trip}");
}

#[test]
fn from_here_a_person_spawns_at_the_spot() {
    let usual = play(alone()).wait_for_event("spawn");
    let [x, y, z] = position(&usual);
    let spot = [x, y + 0.5, z];
    let server = play(PlayOptions {
        bots: Some(0),
        from_here: Some((spot, 1.0)),
        ..alone()
    });
    let spawn = server.wait_for_event("spawn");
    assert_eq!((position(&spawn), &spawn["start"]), (spot, &Value::Null));
}

#[test]
fn options_that_cannot_be_played_are_named() {
    let game_type = Some("slayr".into());
    let said = play(PlayOptions {
        game_type,
        ..alone()
    })
    .exits_with(1);
    assert!(
        said.starts_with("error:") && said.contains("slayer"),
        "{said}"
    );
    let crowd = PlayOptions {
        local_players: 4,
        clients: 8,
        ..alone()
    };
    let said = play_as("", "ring", crowd).exits_with(1);
    assert!(
        said.contains("12 people") && said.contains("Max Players"),
        "{said}"
    );
}

#[test]
fn help_does_not_promise_the_editors_flags() {
    let mut help = Program::run("--help");
    help.exits_with(0);
    assert!(!help.read("stdout").contains("--play"));
}

#[cfg(target_os = "linux")]
#[test]
fn clients_end_when_their_server_is_killed() {
    let server = play(PlayOptions {
        clients: 1,
        ..alone()
    });
    server.wait_for_events("joined", 2);
    let clients = children(&server);
    assert_eq!(living(&clients), 1);
    drop(server);
    crate::program::wait_for(
        || "the client's end".into(),
        || (living(&clients) == 0).then_some(()),
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_dedicated_server_reports_a_crashed_client_and_ends_with_its_last() {
    let mut server = play(PlayOptions {
        dedicated: true,
        ..alone()
    });
    server.wait_for_event("joined");
    let kill = format!("kill -KILL {}", children(&server)[0]);
    std::process::Command::new("sh")
        .args(["-c", &kill])
        .status()
        .unwrap();
    let said = server.exits_with(0);
    assert!(said.contains("[client 1] error: it crashed"), "{said}");
}

#[test]
fn a_saved_game_type_restarts_the_match_and_a_broken_one_does_not() {
    let data = copy_of_data();
    let options = PlayOptions {
        game_type: Some("slayer".into()),
        bots: Some(0),
        clients: 1,
        ..PlayOptions::default()
    };
    let arguments = "--play-unattended --events log --override-scene ring";
    let server = Program::with(arguments, |command| {
        command.arg(format!("--play={options}"));
        command.arg("--data").arg(data.path()).stdin(Stdio::piped())
    });
    server.wait_for_events("joined", 2);

    let file = data.path().join("game_types/slayer.gametype");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace("teams = 0", "teams = \"many\"")).unwrap();
    let said = || server.read("stderr");
    wait_for(said, || said().find("warning: `slayer` stays as it was"));
    assert_eq!(server.events("travel").len(), 1);

    fs::write(&file, text.replace("teams = 0", "teams = 2")).unwrap();
    let joined = server.wait_for_events("joined", 4);
    assert!(joined[1]["team"].is_null() && !joined[3]["team"].is_null());
    assert_eq!(server.events("travel").len(), 2);
}
