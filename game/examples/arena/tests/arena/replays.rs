//! Replays of every shipped game type, and of the other example games.

use std::{collections::BTreeMap, env, fs, sync::Arc, time::Duration};

use arena::{Soldier, Wounded};
use fyrox_muster::{
    event::LogLine,
    map::Map,
    net::{MatchPlan, ServerSettings},
    prelude::*,
    replay::{Playback, Replay},
    testing::Harness,
};

use crate::shipped::{CONTENT, FOUNDRY, OUTPOST, load, plan};

fn open(plan: MatchPlan, seed: u64, tick_rate: u16) -> Harness {
    let mut settings = ServerSettings::default();
    (settings.seed, settings.tick_rate) = (seed, tick_rate.try_into().unwrap());
    (settings.record, settings.observe) = (true, true);
    Harness::new(CONTENT.game().registry().clone(), settings, plan).unwrap()
}

fn log<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<String> {
    let lines = events.into_iter().filter_map(LogLine::of);
    lines.map(|line| line.to_string()).collect()
}

/// Straight through and after seeks at random, a playback has the world that the server had.
fn check(name: &str, plan: MatchPlan, seed: u64, seconds: u32) {
    let mut game = open(plan, seed, 30);
    let mut worlds = BTreeMap::new();
    while worlds.len() < seconds as usize * 30 && !game.server().has_ended() {
        let tick = game.world().now().tick;
        game.advance(1).unwrap();
        worlds.insert(tick, game.world().checksum());
    }
    let [replay]: [Replay; 1] = game.replays().try_into().unwrap();
    let mut playback = game.playback(replay.clone()).unwrap();
    let mut events = Vec::new();
    for (&tick, &world) in &worlds {
        let shown = (playback.tick(), playback.world().checksum());
        assert_eq!(shown, (tick, world), "{name}, seed {seed}");
        events.extend(playback.take_events());
        playback.update(replay.tick_rate().period());
    }
    assert_eq!(log(&events), log(game.server_events()), "{name}");

    let mut ticks = Vec::new();
    game.act(|ctx| {
        let last = replay.last_tick().0 as f32;
        ticks.extend((0..12).map(|_| Tick(ctx.random().between(0.0..last) as u32)));
    });
    for tick in ticks {
        playback.update(Duration::from_millis(50));
        playback.seek(tick);
        let shown = playback.world().checksum();
        assert_eq!(shown, worlds[&tick], "{name}, seed {seed}, at {tick}");
        assert_eq!(playback.take_events(), []);
    }
    assert_eq!(playback.warnings(), [], "{name}");
}

/// One short match of each. `MUSTER_REPLAY_SEEDS` asks for that many of three minutes.
fn check_seeds(name: &str, plan: &MatchPlan) {
    match env::var("MUSTER_REPLAY_SEEDS") {
        Ok(count) => (1..=count.parse().unwrap()).for_each(|it| check(name, plan.clone(), it, 180)),
        Err(_) => check(name, plan.clone(), 1, 12),
    }
}

#[test]
fn a_replay_of_each_game_type_has_the_recorded_world_on_every_tick() {
    let catalogue = CONTENT.game_types();
    let others: Vec<Arc<Map>> = (CONTENT.maps().iter())
        .filter(|stem| !["foundry", "courtyard", "outpost"].contains(&stem.as_str()))
        .map(|stem| load(stem))
        .collect();
    let is_own = |map: &Map, stem| map.settings().rules.game_type.as_ref() == Some(stem);
    let mut count = 0;
    for listing in catalogue.listings() {
        if !others.iter().any(|map| is_own(map, &listing.stem)) {
            check_seeds(&listing.stem, &plan(&OUTPOST, &listing.stem, 4));
            count += 1;
        }
    }
    assert!(count >= 16 && others.len() >= 2);
    for map in others {
        let mut plan = MatchPlan::direct(map.clone());
        plan.bots = 4;
        check_seeds(map.name(), &plan);
    }
}

#[test]
fn a_minute_of_eight_players_is_under_300_kilobytes() {
    let mut plan = plan(&FOUNDRY, "team_slayer", 8);
    plan.rules.rules.score_goal = 0;
    let mut game = open(plan, 1, 60);
    game.advance_seconds(60.0).unwrap();
    let replay = game.replays().remove(0);
    let is_death = |mark: &&Event| matches!(mark.kind, EventKind::Elimination(_));
    assert!(replay.marks().iter().filter(is_death).count() >= 10);
    let bytes = replay.bytes().len();
    println!("{bytes} bytes");
    assert!(bytes < 300_000, "{bytes}");
}

/// Its own events say where players came in, who died and how it ended.
#[test]
fn the_stored_replay_shows_its_match_in_todays_arena() {
    let file = "/../../plugin/tests/stored/replays/1/arena.replay";
    let replay = Replay::read(fs::read(env!("CARGO_MANIFEST_DIR").to_owned() + file).unwrap());
    let replay = replay.unwrap();
    let registry = CONTENT.game().registry();
    let mut playback = Playback::new(registry, OUTPOST.clone(), replay.clone()).unwrap();
    let (mut spawns, mut deaths, mut messages) = (0, 0, 0);
    while !playback.is_at_end() {
        playback.step(1);
        for event in playback.take_events() {
            let world = playback.world();
            match event.kind {
                EventKind::Spawn(spawn) if event.tick == playback.tick() => {
                    let pawn = world.pawn_of(spawn.player).unwrap();
                    assert!(
                        world
                            .transform(pawn)
                            .unwrap()
                            .position
                            .distance(spawn.position)
                            < 0.5
                    );
                    assert!(world.state::<Soldier>(pawn).is_some() && world.eye(pawn).is_some());
                    spawns += 1;
                }
                EventKind::Elimination(death) => {
                    assert_eq!(world.pawn_of(death.victim), None);
                    deaths += 1;
                }
                EventKind::Game(message) => {
                    messages += u32::from(message.get::<Wounded>().is_some())
                }
                _ => {}
            }
        }
        let players = playback.world().players();
        playback.watch(players.first().map(|player| player.index));
    }
    let results = playback.world().game_state().results().unwrap();
    let tallied: u32 = results.standings.iter().map(|row| row.tally.deaths).sum();
    assert!(
        spawns > 0 && deaths > 0 && messages > 0,
        "{spawns} {deaths} {messages}"
    );
    assert_eq!((tallied, results.standings.len()), (deaths, 8));
    assert_eq!(replay.rules().title, "Capture the Flag");
}
