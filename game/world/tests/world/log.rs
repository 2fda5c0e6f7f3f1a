//! The match log, as the server and its clients write it.

use muster_world::*;
use serde_json::{Value, json};

use crate::{fixture::*, moves::*};

fn lines(events: &[Event]) -> Vec<Value> {
    let lines = events.iter().filter_map(LogLine::of);
    lines
        .map(|line| serde_json::from_str(&line.to_string()).unwrap())
        .collect()
}

/// Two team matches, with one of everything that the log has. Ann is there throughout.
fn session() -> (Harness, ClientId, ClientId) {
    let setup = Setup::plain()
        .teams()
        .seats(3, 0)
        .waiting_for(2)
        .starts([Start::new("Gate", at(1.5, 2.0))]);
    let mut game = setup
        .rules(|rules| rules.score_goal = 1)
        .with(|setup| setup.server.matches = Some(2))
        .open();
    let rough = |name| NewClient::named(name).over(lag(150).with_loss(0.1));
    let [(client, ann), (_, bob)] = ["Ann \"A\"", "Bob"].map(|name| game.enter(rough(name)));
    game.until(|game| game.match_state() == MatchState::InProgress);
    let (late, cy) = game.enter(rough("Cy"));
    game.join(Application::new("Watcher").spectating());
    game.act(|ctx| ctx.set_team(cy, Team::BLUE)).unwrap();
    game.seconds(1.0);
    game.slay(bob, ann);
    game.ticks(1);
    game.until(|game| game.match_state() == MatchState::InProgress);
    game.act(|ctx| ctx.kick(bob, "bye"));
    game.slay(ann, cy);
    game.until(|game| game.ending(client).is_some() && game.ending(late).is_some());
    (game, client, late)
}

#[test]
fn a_clients_log_agrees_with_the_servers_line_for_line() {
    let (game, client, late) = session();
    assert_eq!(game.ending(client), Some(Ending::ServerEnded));
    let mut server = lines(game.server_events());
    server.retain(|line| line["event"] != "rejected" && line["event"] != "connection_dropped");
    for (client, already_there) in [(client, 0), (late, 2)] {
        let log = lines(game.client_events(client));
        let (past, witnessed) = log.split_at(1 + already_there);
        assert!(server.ends_with(witnessed), "{witnessed:#?}");
        assert!(past.iter().all(|line| server.contains(line)), "{past:#?}");
        assert_eq!(
            (&past[0]["event"], &witnessed[0]["event"]),
            (&json!("travel"), &json!("joined"))
        );
    }
}

#[test]
fn each_line_has_the_fields_that_scripts_depend_on() {
    let (game, ..) = session();
    let log = lines(game.server_events());
    let first = |event: &str| log.iter().find(|line| line["event"] == event).unwrap();
    let row = |player, name, team, score: i32, deaths, place| json!({"player": player, "name": name, "team": team, "score": score, "kills": score, "deaths": deaths, "suicides": 0, "betrayals": 0, "place": place});
    let rows = [
        row(1, "Bob", 1, 1, 0, 1),
        row(2, "Cy", 1, 0, 0, 2),
        row(0, "Ann \"A\"", 0, 0, 1, 2),
    ];
    let expected = json!({
        "travel": {"tick": 0, "to": "yard", "game_type": null},
        "joined": {"player": 0, "name": "Ann \"A\"", "role": "player", "bot": false, "team": 0},
        "rejected": {"reason": "spectators_full"},
        "left": {"player": 1, "reason": "kicked"},
        "state": {"from": "entering_map", "to": "waiting_to_start"},
        "countdown": {"ends_at": first("countdown")["tick"].as_u64().unwrap() + 300},
        "spawn": {"player": 0, "start": "Gate", "position": [1.5, 0.0, 2.0], "occupancy": "empty"},
        "elimination": {"victim": 0, "killer": 1, "kind": "kill", "cause": "rifle"},
        "team": {"player": 2, "team": 1},
        "results": {"winner": {"team": 1}, "team_scores": [0, 1], "players": rows},
    });
    for (event, fields) in expected.as_object().unwrap() {
        for (key, value) in fields.as_object().unwrap() {
            assert_eq!(
                first(event).get(key),
                Some(value),
                "`{key}` of {}",
                first(event)
            );
        }
    }
    assert_eq!(first("elimination")["position"][0], 1.5);
    assert!(
        log.iter()
            .map(|line| line["tick"].as_u64().unwrap())
            .is_sorted()
    );
}
