//! Wires between nodes, timers and counters, and a game's own words.

use super::*;

const LAMP: NodeKey = NodeKey(1);
const TALLY: NodeKey = NodeKey(2);

fn lamp() -> Prefab {
    node("lamp", LogicNode::new().key(LAMP).disabled(true))
}

fn is_lit(world: &World) -> bool {
    world.is_enabled(tagged(world, "lamp"))
}

/// A clock that rings each second, whose third ring lights the lamp half a second later.
fn clockwork() -> Setup {
    let clock = LogicNode::new()
        .key(NodeKey(3))
        .wire(Wire::new("rings", "count").to(TALLY));
    let tally = LogicNode::new()
        .key(TALLY)
        .wire(Wire::new("reaches", "enable").to(LAMP).after(0.5));
    setup("")
        .place(
            node("clock", clock).with(Timer::new(1.0).repeating(true)),
            at(0.0, 0.0),
        )
        .place(
            node("idle", LogicNode::new()).with(Timer::new(0.3).repeating(true)),
            at(0.0, 0.0),
        )
        .place(node("tally", tally).with(Counter::new(3)), at(0.0, 0.0))
        .place(lamp(), at(0.0, 0.0))
}

#[test]
fn a_timer_drives_a_counter_that_lights_a_lamp_after_a_delay() {
    let mut game = clockwork().play();
    game.seconds(3.4);
    assert!(!is_lit(game.world()));
    game.seconds(0.2);
    assert!(is_lit(game.world()));

    let (late, _) = game.enter(NewClient::named("late"));
    game.seconds(0.5);
    assert!(is_lit(game.view(late)));
}

#[test]
fn rules_stop_and_restart_a_timer_by_its_tag() {
    let logic = rules_of(
        "logic = [{when = 'signal halt', do = ['stop @clock', 'wait 2', 'start @clock', 'set match.left seconds_left(@clock)']}]",
    );
    let mut game = clockwork().rules(|rules| *rules = logic).play();
    let count = |game: &Harness| {
        *game
            .world()
            .state::<Counter>(tagged(game.world(), "tally"))
            .unwrap()
    };
    game.seconds(1.5);
    send(&mut game, "halt", None);
    game.seconds(2.9);
    assert_eq!((count(&game), of_match(&game, "left")), (1, 1.0));
    game.seconds(0.2);
    assert_eq!(count(&game), 2);
}

#[test]
fn what_fired_is_recorded_for_the_server_alone_and_only_if_asked() {
    let record = |events: &[Event]| {
        let fired = events.iter().filter_map(|event| match &event.kind {
            EventKind::Fired(fired) => Some((fired.wire, fired.to_string())),
            _ => None,
        });
        fired.collect::<Vec<_>>()
    };
    for is_traced in [false, true] {
        let mut game = clockwork()
            .with(|it| it.server.trace_logic = is_traced)
            .play();
        let (client, _) = game.enter(NewClient::named("ann"));
        game.seconds(3.6);
        let line = "wire 1 of `tally`: reaches -> enable, target `lamp`".to_owned();
        let expected = (Some((TALLY, 0)), line);
        assert_eq!(record(game.server_events()).contains(&expected), is_traced);
        assert_eq!(record(game.client_events(client)), []);
    }
}

#[test]
fn a_wire_hears_events_of_no_node_and_obeys_its_conditions() {
    let wire = Wire::new("dies", "enable").to(LAMP).only_if("is red");
    let relay = node("relay", LogicNode::new().wire(wire));
    let setup = setup("teams = 2")
        .place(relay, at(0.0, 0.0))
        .place(lamp(), at(0.0, 0.0));
    let (mut game, [ann, bob, _, dov]) = play(setup);
    game.slay(ann, bob);
    game.ticks(1);
    assert!(!is_lit(game.world()));
    game.slay(dov, ann);
    game.ticks(1);
    assert!(is_lit(game.world()));
}

#[test]
fn a_wire_that_cannot_be_read_is_a_warning_and_the_others_work() {
    let wires = LogicNode::new().wire(Wire::new("round_begins", "enabel"));
    let wires = wires.wire(Wire::new("round_begins", "enable").to(LAMP));
    let game = setup("")
        .place(node("relay", wires), at(0.0, 0.0))
        .place(lamp(), at(0.0, 0.0))
        .play();
    let warning = game
        .server_events()
        .iter()
        .find_map(|event| match &event.kind {
            EventKind::Warning(text) => Some(text),
            _ => None,
        });
    assert_says(
        warning.unwrap(),
        &["wire 1 of `relay`", "Did you mean `enable`?"],
    );
    assert!(is_lit(game.world()));
}

/// Its state is how often it has been started.
#[derive(Clone)]
struct Engine;

impl Actor for Engine {
    type State = u8;
}

#[test]
fn a_game_adds_words_and_lets_its_own_part_take_one_of_musters() {
    let start = Word::action("start", "Starts engines.", |ctx, args| {
        for &engine in args.nodes("engines") {
            *ctx.state_mut::<Engine>(engine).ok_or("not an engine")? += 1;
            ctx.raise(Signal::new("roars").node(engine));
        }
        Ok(())
    });
    let wires = LogicNode::new()
        .tag("works")
        .wire(Wire::new("roars", "enable").to(LAMP));
    let idle = node("works", LogicNode::new()).with(Timer::new(5.0).running(false));
    let (registry, settings, plan) =
        setup("logic = [{when = 'round_begins', do = ['start @works']}]")
            .place(idle, at(0.0, 0.0))
            .place(node("engine", wires).with(Engine), at(0.0, 0.0))
            .place(lamp(), at(0.0, 0.0))
            .build();
    let registry = registry
        .with_word(start.param(Param::nodes("engines")).of_part::<Engine>())
        .with_word(Word::event("roars", "An engine has started.").param(Param::nodes("engines")));
    let mut game = Harness::new(registry, settings, plan).unwrap();
    game.ticks(1);
    let world = game.world();
    assert_eq!(world.state::<Engine>(tagged(world, "engine")), Some(&1));
    assert!(
        world
            .state::<Timer>(tagged(world, "works"))
            .unwrap()
            .is_set()
    );
    assert!(is_lit(world));
}
