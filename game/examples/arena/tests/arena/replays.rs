//! Replays of every shipped game type, and of the other example games.

use std::{collections::BTreeMap, env, sync::Arc, time::Duration};

use fyrox_muster::{
    event::LogLine,
    map::Map,
    net::{MatchPlan, ServerSettings},
    prelude::*,
    replay::Replay,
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
    assert!(count >= 15 && !others.is_empty());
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
