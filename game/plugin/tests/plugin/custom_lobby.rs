//! The host's edits and custom games, as everyone in a lobby has them.

use std::sync::Arc;

use fyrox_muster::{
    GameState, Transform, Vec3,
    map::{MapBuilder, ModeSettings, Prefab},
    net::{LobbyError, LobbyGameType, LobbyPlan, ServerSettings},
    rules::{ChosenRules, GameRules, GameType, Rules},
    spawn::Start,
    testing::Harness,
};

use crate::project::game;

fn offer(stem: &str, changes: &[&str]) -> LobbyGameType {
    let mut game_type = GameType::new(stem.to_uppercase());
    for change in changes {
        let GameType {
            rules, game: own, ..
        } = &mut game_type;
        game().rule_schema().set(rules, own, change).unwrap();
    }
    LobbyGameType::new(ChosenRules::of_game_type(stem, &game_type), "")
}

fn lobby() -> Harness {
    let (mut scene, mut settings) = (MapBuilder::new("yard"), ModeSettings::default());
    settings.pawn = Some(scene.prefab(Prefab::new("pawn")));
    scene.game_mode("mode", settings);
    for x in [0.0, 9.0] {
        scene.start(Start::new(format!("{x}"), Transform::at(Vec3::X * x)));
    }
    let (mut plan, game) = (LobbyPlan::default(), game());
    plan.game_types = vec![
        offer("solo", &[]),
        offer("duo", &["teams=2", "score_goal=50"]),
    ];
    plan.schema = game.rule_schema().clone();
    let (registry, maps) = (
        game.registry().clone(),
        vec![Arc::new(scene.build().unwrap())],
    );
    let mut lobby = Harness::with_lobby(registry, ServerSettings::default(), plan, maps).unwrap();
    lobby.join("Host");
    lobby.advance(30).unwrap();
    lobby
}

fn edit(lobby: &mut Harness, changes: &[&str]) {
    let edited = offer("", changes).rules;
    lobby
        .server_mut()
        .set_rules(&edited.rules, &edited.game)
        .unwrap();
}

fn changes(state: &GameState) -> String {
    let chosen = state.chosen_rules();
    let lines = chosen.changes.iter().map(|it| {
        let [from, to] = [&it.from, &it.to].map(|value| value.as_deref().unwrap_or("-"));
        format!("{} {from}>{to}", it.key)
    });
    format!("{}: {}", chosen.base, Vec::from_iter(lines).join(", "))
}

fn seen_by_a_newcomer(lobby: &mut Harness) -> GameState {
    let guest = lobby.join("Guest");
    lobby.advance(60).unwrap();
    lobby.client(guest).game_state().unwrap().clone()
}

#[test]
fn whoever_comes_to_the_lobby_or_the_match_is_told_the_edits_and_they_outlast_it() {
    let mut lobby = lobby();
    edit(
        &mut lobby,
        &["score_goal=3", "traits[0].speed=2", "game.gravity=4"],
    );
    let expected = "SOLO: score_goal 25>3, traits[0].speed ->2, game.gravity 0>4";
    assert_eq!(changes(&seen_by_a_newcomer(&mut lobby)), expected);
    lobby.server_mut().start().unwrap();
    lobby.advance(30).unwrap();
    let late = seen_by_a_newcomer(&mut lobby);
    assert!(late.lobby().is_none());
    assert_eq!(
        (changes(&late), late.chosen_rules().rules.score_goal),
        (expected.into(), 3)
    );
    let refusal = lobby
        .server_mut()
        .set_rules(&Rules::default(), &GameRules::default());
    assert!(matches!(refusal, Err(LobbyError::NotInLobby)));

    lobby.server_mut().return_to_lobby().unwrap();
    lobby.advance_seconds(7.0).unwrap();
    assert_eq!(changes(lobby.world().game_state()), expected);
    lobby.server_mut().choose_game_type("solo").unwrap();
    assert_eq!(changes(lobby.world().game_state()), ": ");
}

#[test]
fn a_value_that_is_not_allowed_changes_nothing() {
    let (mut lobby, mut rules) = (lobby(), Rules::default());
    (rules.teams, rules.score_goal) = (9, 3);
    let refusal = lobby.server_mut().set_rules(&rules, &GameRules::default());
    assert!(refusal.unwrap_err().to_string().contains("teams"));
    assert_eq!(lobby.world().rules().score_goal, 25);
}

#[test]
fn rules_that_cannot_work_hold_start_back_and_a_map_that_lacks_something_does_not() {
    let mut lobby = lobby();
    for (change, why) in [
        ("flow.lives=1", "needs rounds"),
        ("flow.fewest_players=99", "16 seats"),
    ] {
        edit(&mut lobby, &[change]);
        lobby.server_mut().start().unwrap();
        let state = seen_by_a_newcomer(&mut lobby);
        assert!(
            state
                .lobby()
                .unwrap()
                .problem
                .as_ref()
                .unwrap()
                .contains(why)
        );
    }
    edit(&mut lobby, &["zones.tag=hill"]);
    let state = seen_by_a_newcomer(&mut lobby);
    let shown = state.lobby().unwrap();
    assert_eq!(shown.shortfalls, ["the map has no Zone tagged `hill`"]);
    assert_eq!(shown.problem, None);
    lobby.server_mut().start().unwrap();
    assert!(seen_by_a_newcomer(&mut lobby).lobby().is_none());
}

#[test]
fn a_custom_game_is_set_against_the_type_most_like_it_and_follows_its_file() {
    let mut lobby = lobby();
    let mine = |goal| offer("mine", &["teams=2", "score_goal=50", goal]);
    let server = lobby.server_mut();
    let left_out = server.offer_custom_games(vec![offer("solo", &[]), mine("respawn_seconds=1")]);
    assert!(matches!(
        left_out.unwrap()[..],
        [(_, LobbyError::StemTaken(_))]
    ));
    server.choose_game_type("mine").unwrap();
    assert_eq!(
        changes(server.world().game_state()),
        "DUO: respawn_seconds 3>1"
    );
    server
        .offer_custom_games(vec![mine("respawn_seconds=2")])
        .unwrap();
    assert_eq!(
        changes(server.world().game_state()),
        "DUO: respawn_seconds 3>2"
    );

    edit(
        &mut lobby,
        &["teams=2", "score_goal=9", "respawn_seconds=2"],
    );
    lobby
        .server_mut()
        .offer_custom_games(vec![mine("respawn_seconds=4")])
        .unwrap();
    let state = seen_by_a_newcomer(&mut lobby);
    assert_eq!(
        changes(&state),
        "MINE: score_goal 50>9, respawn_seconds 4>2"
    );
}

#[test]
fn no_list_of_custom_games_is_too_long_to_reach_a_guest() {
    let mut lobby = lobby();
    let mut wordy = offer("", &[]);
    wordy.description = "界".repeat(400);
    let offers = (0..600).map(|number| {
        wordy.rules.game_type = Some(format!("{number}"));
        wordy.clone()
    });
    let left_out = lobby
        .server_mut()
        .offer_custom_games(offers.collect())
        .unwrap();
    assert!(matches!(left_out[0].1, LobbyError::ListFull));
    let state = seen_by_a_newcomer(&mut lobby);
    assert_eq!(
        state.lobby().unwrap().game_types.len(),
        602 - left_out.len()
    );
}
