//! What a game type's rules do to a match.

use super::*;
use crate::moves::position;

/// What a number comes to for Red's first player, with three on each team and Blue's first dead.
fn values_of<const N: usize>(numbers: [&str; N]) -> [f64; N] {
    let sets = numbers.iter().enumerate();
    let sets =
        sets.map(|(at, it)| format!("{{when = 'signal go', do = [\"set match.v{at} ({it})\"]}}"));
    let sets = sets.collect::<Vec<_>>().join(",");
    let (mut game, [ann, bob, ..]) = play::<6>(setup(&format!("teams = 2\nlogic = [{sets}]")));
    game.slay(ann, bob);
    send(&mut game, "go", ann);
    std::array::from_fn(|at| of_match(&game, &format!("v{at}")))
}

#[test]
fn sums_follow_the_usual_order_and_never_leave_the_numbers() {
    let sums = [
        "1 + 2 * 3",
        "(1 + 2) * -3",
        "7 - 2 - 1",
        "-1 % 3",
        "1 / 0",
        "999999 * 999999",
        "floor((7 / 2))",
    ];
    assert_eq!(values_of(sums), [7.0, -9.0, 4.0, 2.0, 0.0, 1e9, 3.0]);
}

#[test]
fn players_are_named_by_team_and_narrowed_by_conditions() {
    let counts = [
        "count(everyone)",
        "count(opponents[alive])",
        "count(team[not is other])",
        "count(everyone[is red or not alive])",
        "count(side(blue)[alive, score() = 0])",
        "count(team(opponents))",
        "count(other)",
        "score(team) * 10 + score(blue)",
    ];
    assert_eq!(values_of(counts), [6.0, 2.0, 2.0, 4.0, 2.0, 3.0, 0.0, 10.0]);
}

#[test]
fn events_come_in_order_and_rules_in_the_order_of_the_file() {
    let note = |(when, digit)| {
        format!("{{when = '{when}', do = ['set match.log (match.log * 10 + {digit})']}}")
    };
    let rules = [
        ("scores", 4),
        ("kills", 3),
        ("dies", 1),
        ("dies everyone everyone rifle", 2),
        ("dies red", 9),
        ("hurt blue red", 5),
    ];
    let rules = rules.map(note).join(",");
    let (mut game, [ann, bob]) = play(setup(&format!("teams = 2\nlogic = [{rules}]")));
    game.slay(ann, bob);
    game.ticks(1);
    assert_eq!(of_match(&game, "log"), 51234.0);
}

#[test]
fn an_event_has_its_amount() {
    let rules = "scoring.kill = 3
        logic = [{when = 'hurt', do = ['set match.hurt amount()']}, {when = 'scores', do = ['set match.won amount()']}]";
    let (mut game, [ann, bob]) = play(setup(rules));
    game.slay(ann, bob);
    game.ticks(1);
    assert_eq!(["hurt", "won"].map(|it| of_match(&game, it)), [100.0, 3.0]);
}

#[test]
fn a_teammates_kill_is_a_death_but_no_kill() {
    let rules = "teams = 2
        logic = [{when = 'dies', do = ['add team.lost']}, {when = 'kills', do = ['end_round team']}]";
    let (mut game, [ann, bob, cat]) = play(setup(rules));
    game.slay(ann, cat);
    game.ticks(1);
    assert_eq!(game.world().variable(Holder::Team(Team::RED), "lost"), 1.0);
    assert_eq!(game.match_state(), MatchState::InProgress);
    game.slay(bob, ann);
    game.ticks(1);
    assert_eq!(game.winner(), Some(Winner::Team(Team::BLUE)));
}

#[test]
fn a_rule_waits_and_then_asks_again() {
    let rules = "logic = [{when = 'signal fuse', do = ['wait 1', 'each opponents', 'if near other 5', 'damage player 100 other']}]";
    let (mut game, [ann, bob, cat]) = play(setup(rules));
    game.put(ann, at(50.0, 0.0));
    game.put(bob, at(53.0, 0.0));
    send(&mut game, "fuse", ann);
    game.seconds(0.9);
    game.put(bob, at(70.0, 0.0));
    game.put(cat, at(53.0, 0.0));
    assert_eq!(game.state_of(ann).tally.kills, 0);
    game.seconds(0.2);
    assert_eq!([bob, cat].map(|it| game.state_of(it).tally.deaths), [0, 1]);
    assert_eq!(game.state_of(ann).tally.kills, 1);
}

#[test]
fn a_round_starts_afresh_but_for_the_variables_that_are_kept() {
    let rules = "flow = {rounds = 3, intermission_seconds = 1}
        variables = [{name = 'match.rounds', keep = true}, {name = 'player.wins', keep = true}]
        logic = [
            {when = 'round_begins', do = ['add match.rounds', 'add match.fresh', 'wait 3', 'set match.late 1']},
            {when = 'spawns', do = ['add player.lives']},
            {when = 'every 0.5', do = ['add match.beats']},
            {when = 'signal win', do = ['disable @lamp', 'spawn crate', 'end_round player']},
            {when = 'round_ends', do = ['add everyone[won].wins']},
        ]";
    let setup = setup(rules).place(node("lamp", LogicNode::new()), at(9.0, 9.0));
    let (mut game, [ann, bob]) = play(setup.prefab(node("crate", LogicNode::new())));
    game.seconds(1.2);
    send(&mut game, "win", bob);
    let lamp = tagged(game.world(), "lamp");
    let crates = |game: &Harness| game.world().nodes_tagged("crate").count();
    assert_eq!((of_match(&game, "beats"), crates(&game)), (2.0, 1));
    assert!(!game.world().is_enabled(lamp));

    game.seconds(2.2);
    assert_eq!(
        ["rounds", "fresh", "late", "beats"].map(|it| of_match(&game, it)),
        [2.0, 1.0, 0.0, 2.0]
    );
    let own =
        |player| ["wins", "lives"].map(|it| game.world().variable(Holder::Player(player), it));
    assert_eq!([own(ann), own(bob)], [[0.0, 1.0], [1.0, 1.0]]);
    assert!(game.world().is_enabled(lamp) && crates(&game) == 0);
}

#[test]
fn rules_wait_for_the_count_and_hear_the_end_of_the_match() {
    let rules = "time_limit_seconds = 1\ntie = 'draw'\ncountdown_seconds = 1
        logic = [
            {when = 'hurt', do = ['add match.hurt']},
            {when = 'match_begins', do = ['add match.begun']},
            {when = 'match_ends', do = ['set match.ended time()']},
        ]";
    let (mut game, [ann, bob]) = play(setup(rules).waiting_for(0));
    game.slay(ann, bob);
    game.ticks(2);
    assert_eq!(["hurt", "begun"].map(|it| of_match(&game, it)), [0.0, 0.0]);
    game.until(|game| game.world().game_state().results().is_some());
    assert_eq!(["begun", "ended"].map(|it| of_match(&game, it)), [1.0, 1.0]);
}

#[test]
fn whoever_gets_a_leavers_index_gets_nothing_else_of_theirs() {
    let rules = "logic = [{when = 'signal go', do = ['set player.gold 5', 'marker player', 'wait 1', 'score player 9']}]";
    let (mut game, [ann, bob]) = play(setup(rules));
    send(&mut game, "go", bob);
    game.act(|ctx| ctx.kick(bob, ""));
    game.ticks(1);
    assert_eq!(game.seat(), [bob]);
    game.seconds(1.5);
    assert_eq!(game.world().variable(Holder::Player(bob), "gold"), 0.0);
    assert_eq!(
        (
            game.state_of(bob).tally.score,
            game.world().markers_for(ann).count()
        ),
        (0, 0)
    );
}

#[test]
fn players_are_teleported_to_each_place_in_turn() {
    let cell = || node("jail", LogicNode::new());
    let setup = setup("logic = [{when = 'signal go', do = ['teleport everyone @Jail']}]");
    let (mut game, players) = play::<2>(
        setup
            .place(cell(), at(40.0, 0.0))
            .place(cell(), at(60.0, 0.0)),
    );
    send(&mut game, "go", None);
    assert_eq!(
        players.map(|it| position(game.world(), it).x.round()),
        [40.0, 60.0]
    );
}

#[test]
fn what_is_spawned_appears_where_it_happened_and_can_be_removed() {
    let rules = "logic = [
        {when = 'dies', do = ['spawn skull']},
        {when = 'appears @skull', do = ['set node.worth 3']},
        {when = 'signal take', do = ['each @skull[near player 2]', 'score player node.worth', 'remove']},
    ]";
    let (mut game, [ann, bob]) = play(setup(rules).prefab(node("skull", LogicNode::new())));
    game.put(bob, at(30.0, 0.0));
    game.slay(ann, bob);
    send(&mut game, "take", ann);
    assert_eq!(game.state_of(ann).tally.score, 1);
    game.put(ann, at(31.0, 0.0));
    send(&mut game, "take", ann);
    assert_eq!(game.state_of(ann).tally.score, 4);
    assert_eq!(game.world().nodes_tagged("skull").count(), 0);
}
