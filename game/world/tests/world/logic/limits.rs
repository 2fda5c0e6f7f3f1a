//! Logic that would never stop is stopped, and named.

use super::*;

const HEARTBEAT: &str = "{when = 'every 0.1', do = ['add match.beats']}";

/// The one error that the signal `go` leads to. The rest of the logic must go on after it.
#[track_caller]
fn error_after_go(setup: Setup) -> String {
    let (mut game, [ann, ..]) = play::<6>(setup);
    game.act(|ctx| ctx.raise(Signal::new("signal").name("go").player(ann)));
    let error = (0..60)
        .find_map(|_| game.advance(1).err())
        .expect("nothing was stopped");
    assert_eq!(error.faults().len(), 1, "{error:?}");
    let beats = of_match(&game, "beats");
    send(&mut game, "go", ann);
    game.seconds(1.0);
    assert!(of_match(&game, "beats") >= beats + 10.0);
    error.to_string()
}

fn error_of_rule(actions: &str) -> String {
    error_after_go(setup(&format!(
        "logic = [{HEARTBEAT}, {{when = 'signal go', do = [{actions}]}}]"
    )))
}

#[test]
fn a_loop_of_wires_is_stopped_with_the_names_of_its_nodes() {
    let relay = |name, own, next| {
        let wires = LogicNode::new()
            .key(NodeKey(own))
            .wire(Wire::new("reaches", "count").to(NodeKey(next)));
        node(name, wires).with(Counter::new(1).repeating(true))
    };
    let setup = setup(&format!(
        "logic = [{HEARTBEAT}, {{when = 'signal go', do = ['count @ping']}}]"
    ));
    let error = error_after_go(
        setup
            .place(relay("Ping", 1, 2), at(0.0, 0.0))
            .place(relay("Pong", 2, 1), at(0.0, 0.0)),
    );
    assert_says(
        &error,
        &[
            "of wire 1 of `Ping` and wire 1 of `Pong` failed",
            "This is a loop",
        ],
    );
}

#[test]
fn a_loop_through_the_match_itself_is_stopped_too() {
    let rules = format!(
        "logic = [{HEARTBEAT}, {{when = 'signal go', do = ['score player']}}, {{when = 'scores', do = ['damage player 0']}}, {{when = 'hurt', do = ['score player']}}]\nscore_goal = 0"
    );
    assert_says(
        &error_after_go(setup(&rules)),
        &["of rule 3 and rule 4 failed"],
    );
}

#[test]
fn work_that_multiplies_is_stopped_with_or_without_a_wait() {
    let spreads = ["'each everyone'"; 9].join(",");
    assert_says(
        &error_of_rule(&spreads),
        &["of rule 2 failed", "50000 steps"],
    );
    assert_says(
        &error_of_rule("'signal go', 'signal go'"),
        &["of rule 2 failed", "This is a loop"],
    );
    assert_says(
        &error_of_rule("'each everyone', 'wait 0', 'signal go'"),
        &["of rule 2 failed", "were waiting"],
    );
    let nested = format!("'if {}alive{}'", "any everyone[".repeat(7), "]".repeat(7));
    assert_says(
        &error_of_rule(&nested),
        &["of rule 2 failed", "50000 steps"],
    );
}

#[test]
fn an_action_that_fails_is_reported_once() {
    assert_says(
        &error_of_rule("'spawn tank'"),
        &["rule 2", "\"spawn tank\"", "no prefab named `tank`"],
    );
}

#[test]
fn a_loop_that_ends_or_waits_is_no_error() {
    let rules = "logic = [
        {when = 'signal up', if = ['match.n < 50'], do = ['add match.n', 'signal up']},
        {when = 'signal on', do = ['add match.ticks', 'wait 0', 'signal on']},
    ]";
    let (mut game, []) = play(setup(rules));
    send(&mut game, "up", None);
    send(&mut game, "on", None);
    game.ticks(199);
    assert_eq!(["n", "ticks"].map(|it| of_match(&game, it)), [50.0, 200.0]);
}
