//! Each shipped type over the network: one client plays from the start, and another comes late.

use fyrox_muster::{
    DecidedBy,
    net::Application,
    prelude::*,
    testing::{ClientId, Harness, NewClient},
};

use crate::{
    range::lag,
    shipped::{FOUNDRY, changed, open, plan},
};

fn autoplayer(game: &mut Harness, name: &str) -> ClientId {
    let application = Application::new(name).autoplaying();
    game.join(NewClient::from(application).over(lag(100).with_loss(0.02)))
}

/// All that a HUD says of the match, but for what moves.
fn picture(world: &World) -> String {
    let state = world.game_state();
    let objectives = world.objectives().map(|it| {
        let resting_place = it.carrier.is_none().then(|| it.position.round().as_ivec3());
        (
            it.name,
            it.owner,
            it.carrier,
            it.is_dropped,
            it.timer,
            resting_place,
        )
    });
    let mut objectives: Vec<_> = objectives.collect();
    objectives.sort_by_key(|it| it.0);
    let players = world.players().iter().map(|player| {
        let traits = world.traits(player.index);
        let loadout = traits.loadout().collect::<Vec<_>>().join(" ");
        (player.index, player.team, player.lives, loadout)
    });
    let contenders = state.contenders().into_iter();
    let scores = contenders.map(|(side, score)| (side, score, state.rounds_won(side)));
    format!(
        "round {} until {:?}, red on {:?}\n{:?}\n{objectives:?}\n{:?}",
        state.round(),
        state.time_limit(),
        state.side_of(Team::RED),
        scores.collect::<Vec<_>>(),
        players.collect::<Vec<_>>(),
    )
}

/// Lets Bo in once `is_late`, and plays to the end. `on_arrival` checks what Bo is shown.
fn play(
    stem: &str,
    changes: &[&str],
    is_late: impl Fn(&World) -> bool,
    on_arrival: impl FnOnce(&World, &PlayerState),
) -> Harness {
    let mut game = open(changed(plan(&FOUNDRY, stem, 4), changes), 1);
    let ann = autoplayer(&mut game, "Ann");
    let is_time = |game: &Harness| is_late(game.world());
    assert!(
        game.advance_until(200.0, is_time).unwrap(),
        "it is never late"
    );

    // A client is a little behind, so its picture is one that the server has just had.
    let (bo, mut recent) = (autoplayer(&mut game, "Bo"), Vec::new());
    for _ in 0..60 {
        game.advance(1).unwrap();
        recent.push(picture(game.world()));
    }
    let theirs = game.client(bo).world().unwrap();
    let seen = picture(theirs);
    assert!(recent[30..].contains(&seen), "{seen}\n\n{}", recent[50]);
    on_arrival(theirs, theirs.player(game.player(bo).unwrap()).unwrap());

    let is_over = |game: &Harness| game.world().game_state().results().is_some();
    assert!(game.advance_until(400.0, is_over).unwrap());
    game.advance_seconds(1.0).unwrap();
    for client in [ann, bo] {
        let theirs = game.client(client).world().unwrap().game_state();
        assert_eq!(theirs.results(), game.world().game_state().results());
    }
    game
}

fn best_score(world: &World) -> i32 {
    let scores = world.game_state().contenders().into_iter();
    scores.map(|(_, score)| score).max().unwrap_or(0)
}

fn round_endings(game: &Harness) -> Vec<DecidedBy> {
    let events = game.server_events().iter();
    let ends = events.filter_map(|event| match &event.kind {
        EventKind::Round(end) => Some(end.decided_by),
        _ => None,
    });
    ends.collect()
}

#[test]
fn in_king_of_the_hill_they_see_the_hill_that_it_has_moved_to() {
    let changes = [
        "score_goal=25",
        "zones.move_seconds=20",
        "zones.shuffle=false",
    ];
    let has_moved = |world: &World| world.objectives().any(|hill| hill.name != "Bridge");
    let game = play("king_of_the_hill", &changes, has_moved, |world, _| {
        let hills = Vec::from_iter(world.objectives().map(|hill| hill.name));
        assert_eq!(hills, ["South Yard"]);
    });
    assert_eq!(best_score(game.world()), 25);
}

#[test]
fn in_capture_the_flag_they_see_a_flag_that_is_away() {
    let is_away = |world: &World| world.objectives().any(|flag| !flag.is_at_home());
    let changes = ["score_goal=1"];
    let game = play("capture_the_flag", &changes, is_away, |world, _| {
        assert!(is_away(world));
    });
    assert_eq!(best_score(game.world()), 1);
}

#[test]
fn in_oddball_they_see_the_ball_in_play_and_the_time_that_others_have_had_it() {
    let has_scored = |world: &World| best_score(world) >= 3;
    let game = play("oddball", &["score_goal=12"], has_scored, |world, _| {
        assert!(has_scored(world) && world.objectives().count() == 1);
    });
    assert_eq!(best_score(game.world()), 12);
}

#[test]
fn in_elimination_they_sit_out_the_round_and_play_the_next() {
    let is_second_round = |world: &World| {
        let state = world.game_state();
        state.round() == 2 && state.round_elapsed(world.now()) > 1.0
    };
    let changes = [
        "flow.rounds=3",
        "flow.rounds_to_win=0",
        "flow.late_after_seconds=1",
    ];
    let game = play("elimination", &changes, is_second_round, |world, bo| {
        assert!(bo.is_out() && bo.pawn.is_none());
        assert_eq!(world.game_state().side_of(Team::RED), Team::BLUE);
    });
    assert!(round_endings(&game).starts_with(&[DecidedBy::LastStanding; 3]));
    let bo = game.world().players().last().unwrap().index;
    let spawns = |event: &Event| matches!(&event.kind, EventKind::Spawn(it) if it.player == bo);
    assert!(game.server_events().iter().any(spawns));
}

#[test]
fn in_infection_they_come_in_infected() {
    let is_late = |world: &World| world.game_state().round_elapsed(world.now()) > 6.0;
    let changes = ["flow.rounds=1", "time_limit_seconds=0"];
    let game = play("infection", &changes, is_late, |world, bo| {
        assert_eq!(world.rules().team_name(bo.team.unwrap()), "Infected");
        assert!(world.traits(bo.index).loadout().eq(["melee"]));
    });
    assert_eq!(round_endings(&game), [DecidedBy::LastStanding]);
}

#[test]
fn in_gun_game_they_begin_at_the_first_weapon_and_see_others_with_later_ones() {
    let has_moved_up = |world: &World| best_score(world) >= 4;
    let game = play("gun_game", &["score_goal=7"], has_moved_up, |world, bo| {
        let is_given = |player, word| world.traits(player).loadout().eq([word]);
        assert!(is_given(bo.index, "rocket"));
        assert!(world.players().iter().any(|it| is_given(it.index, "rifle")));
    });
    assert!(best_score(game.world()) >= 7);
}
