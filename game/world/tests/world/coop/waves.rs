//! The wave spawner, and the logic that is wired to it.

use super::*;
use crate::wired::{FAR, WEST, rooms};

/// Two rooms with no way between them, and a spawner in the far one by the wall.
fn crypt(waves: u16, wires: &[(&str, &str)], change: impl FnOnce(&mut WaveSpawner)) -> Setup {
    let groups = [
        WaveGroup::new("zombie", 2).growing_by(1.5),
        WaveGroup::new("boss", 1).from_wave(3),
    ];
    let mut spawner = WaveSpawner::new(waves, groups);
    (spawner.rest, spawner.interval, spawner.radius) = (1.0, 0.0, 4.0);
    change(&mut spawner);
    let wires = wires.iter().map(|&(when, action)| Wire::new(when, action));
    let node = wires.fold(LogicNode::new(), LogicNode::wire);
    let boss = Prefab::new("boss")
        .with(Npc::named(""))
        .with(Walker::default());
    let setup = rooms(&[], []).rules(|rules| (rules.teams, rules.score_goal) = (1, 0));
    let crypt = Prefab::new("crypt").with(spawner).with(node);
    setup
        .prefab(zombie())
        .prefab(boss)
        .place(crypt, at(2.0, 0.0))
}

/// The wave, and how many are left in it.
fn standing(world: &World) -> (u16, u16) {
    let (_, state) = world.actors_with::<WaveSpawner>().next().unwrap();
    (state.wave, state.left)
}

fn places(game: &Harness) -> Vec<Vec3> {
    let world = game.world();
    world
        .npcs()
        .map(|npc| world.transform(npc).unwrap().position)
        .collect()
}

fn slaughter(game: &mut Harness) {
    let all: Vec<_> = game.world().npcs().collect();
    game.act(|ctx| {
        all.into_iter()
            .for_each(|npc| ctx.kill(npc, Death::new("smite")))
    });
    game.ticks(1);
}

fn signal(game: &mut Harness, name: &str) {
    game.act(|ctx| ctx.raise(Signal::new("signal").name(name)));
    game.seconds(0.5);
}

#[test]
fn waves_grow_and_follow_each_other_until_the_last_is_cleared() {
    let wires = [
        ("wave_cleared", "add match.cleared amount()"),
        ("npc_dies", "add match.dead"),
        ("waves_cleared", "victory"),
    ];
    let mut game = crypt(3, &wires, |it| it.growth_per_player = 1.0).play();
    let (client, _) = game.enter(NewClient::named("Ada").over(lag(150).with_loss(0.05)));
    let [_] = game.seat();
    for (wave, size) in [(1, 4), (2, 7), (3, 12)] {
        assert_eq!(outcome(&game), None);
        game.seconds(3.0);
        assert_eq!(standing(game.view(client)), (wave, size));
        assert_eq!(game.view(client).npcs().count(), usize::from(size));
        assert!(
            places(&game).iter().all(|at| at.x > 0.3),
            "one is beyond the wall"
        );
        slaughter(&mut game);
    }
    assert_eq!(outcome(&game), Some(Outcome::Victory));
    let counted = ["cleared", "dead"].map(|name| game.world().variable(Holder::Match, name));
    assert_eq!(counted, [6.0, 23.0]);
}

#[test]
fn those_beyond_the_limit_wait_and_a_time_limit_brings_the_next_wave() {
    let mut game = crypt(0, &[], |it| (it.max_alive, it.time_limit) = (3, 2.0)).play();
    game.seconds(3.5);
    assert_eq!((standing(game.world()), places(&game).len()), ((2, 5), 3));
    slaughter(&mut game);
    game.seconds(0.5);
    assert_eq!((standing(game.world()), places(&game).len()), ((2, 2), 2));
}

#[test]
fn logic_starts_stops_and_resets_it() {
    let wires = [
        ("signal go", "start"),
        ("wave_cleared", "stop"),
        ("signal undo", "reset"),
    ];
    let mut game = crypt(3, &wires, |it| it.starts_running = false).play();
    game.seconds(2.0);
    assert_eq!(standing(game.world()), (0, 0));
    signal(&mut game, "go");
    assert_eq!(standing(game.world()), (1, 2));
    slaughter(&mut game);
    game.seconds(2.0);
    assert_eq!(standing(game.world()), (1, 0));
    signal(&mut game, "go");
    assert_eq!(places(&game).len(), 3);
    signal(&mut game, "undo");
    assert_eq!((standing(game.world()), places(&game).len()), ((0, 0), 0));
}

#[test]
fn each_round_begins_with_no_npcs_and_the_first_wave() {
    let setup = crypt(3, &[], |_| {});
    let mut game = setup
        .rules(|rules| (rules.flow.rounds, rules.flow.intermission_seconds) = (2, 0.1))
        .play();
    game.seconds(1.5);
    game.act(|ctx| ctx.end_round(None));
    game.seconds(0.5);
    assert_eq!((standing(game.world()), places(&game).len()), ((0, 0), 0));
    game.seconds(1.5);
    assert_eq!(standing(game.world()), (1, 2));
}

#[test]
fn npcs_appear_at_the_places_that_no_player_is_near() {
    let from_spawner = |place| Transform::at(place - Vec3::X * 2.0);
    let change = |it: &mut WaveSpawner| {
        (it.places, it.radius) = (vec![from_spawner(WEST), from_spawner(FAR)], 3.0);
        it.groups[0].count = 10;
    };
    let mut game = crypt(1, &[], change).play();
    let [_] = game.seat();
    game.seconds(3.0);
    let places = places(&game);
    assert!(
        places.len() == 10 && places.iter().all(|at| at.distance(FAR) < 4.5),
        "{places:?}"
    );
}

#[test]
fn a_group_that_names_no_npc_is_left_out_with_a_warning() {
    let change = |it: &mut WaveSpawner| it.groups[1] = WaveGroup::new("walker", 1);
    let mut game = crypt(1, &[], change).play();
    game.seconds(2.0);
    assert_eq!(standing(game.world()), (1, 2));
    let is_told = |event: &Event| matches!(&event.kind, EventKind::Warning(it) if it.contains("`crypt` leaves out Groups[1]"));
    assert!(game.server_events().iter().any(is_told));
}
