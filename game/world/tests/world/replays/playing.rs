//! Playback: its clock, seeks, events and views.

use std::time::Duration;

use muster_world::*;

use super::{brawl, events_of, log, only_replay, recorded, three_bots};
use crate::{
    fixture::{Setup, at},
    moves::{Moves, position},
    replication::{Ping, pings},
};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn playing_and_seeking_give_the_recorded_world_and_each_event_once() {
    let mut game = three_bots().open();
    let worlds = brawl(&mut game, 800);
    let replay = only_replay(&mut game);
    let mut playback = game.playback(replay.clone()).unwrap();
    assert_eq!(playback.warnings(), []);

    let mut events = Vec::new();
    for (&tick, &world) in &worlds {
        assert_eq!(
            (playback.tick(), playback.world().checksum()),
            (tick, world)
        );
        events.extend(playback.take_events());
        playback.update(replay.tick_rate().period());
    }
    assert!(playback.is_at_end());
    assert_eq!(events, game.server_events());
    assert_eq!(events, events_of(&replay));
    assert_eq!(playback.seeks(), 0);

    for tick in [0, 799, 299, 300, 301, 299, 650, 651, 5, 600].map(Tick) {
        playback.seek(tick);
        assert_eq!(playback.world().checksum(), worlds[&tick], "at {tick}");
        assert_eq!(playback.take_events(), []);
    }
    assert_eq!(playback.seeks(), 10);
    playback.update(SECOND);
    let due = events.iter().filter(|it| (601..=660).contains(&it.tick.0));
    assert_eq!(playback.take_events(), Vec::from_iter(due.cloned()));
    playback.seek(Tick(u32::MAX));
    assert_eq!(playback.tick(), replay.last_tick());
}

#[test]
fn it_pauses_steps_and_changes_speed() {
    let mut game = three_bots().open();
    brawl(&mut game, 700);
    let replay = only_replay(&mut game);
    let mut playback = game.playback(replay).unwrap();
    playback.set_speed(100.0);
    playback.update(SECOND);
    assert_eq!(playback.tick(), Tick(480));
    playback.set_speed(0.0);
    playback.update(SECOND * 2);
    assert_eq!(playback.tick(), Tick(495));
    playback.set_paused(true);
    playback.update(SECOND);
    assert_eq!(playback.tick(), Tick(495));

    playback.seek(Tick(549));
    playback.set_paused(false);
    playback.step(1);
    assert!(playback.is_paused());
    let is_death = |event: &Event| matches!(event.kind, EventKind::Elimination(_));
    assert!(playback.take_events().iter().any(is_death));
    playback.step(-1);
    assert_eq!(
        (playback.tick(), playback.take_events()),
        (Tick(549), vec![])
    );
}

#[test]
fn slow_motion_lies_between_ticks_but_not_across_a_teleport() {
    let mut game = three_bots().open();
    game.ticks(40);
    game.put(PlayerIndex(0), at(100.0, 100.0));
    game.ticks(2);
    let replay = only_replay(&mut game);
    let half = replay.tick_rate().period() / 2;
    let mut playback = game.playback(replay).unwrap();
    let mut places = |tick| {
        let mut place = |tick, time| {
            playback.seek(Tick(tick));
            playback.update(time);
            position(playback.world(), PlayerIndex(0))
        };
        [
            (tick, Duration::ZERO),
            (tick, half),
            (tick + 1, Duration::ZERO),
        ]
        .map(|it| place(it.0, it.1))
    };
    let [before, between, after] = places(20);
    assert!(before != after && between.distance(before.midpoint(after)) < 1e-4);
    let [before, between, after] = places(39);
    assert!(before == between && after.x > 99.0);
}

#[test]
fn a_seek_in_an_hours_match_decodes_at_most_ten_seconds() {
    let setup = recorded(Setup::plain()).rules(|rules| rules.time_limit_seconds = 0.0);
    let rate = TickRate::try_from(10).unwrap();
    let mut game = setup.with(|setup| setup.server.tick_rate = rate).open();
    game.server_mut().advance(rate.ticks(3600.0)).unwrap();
    let replay = only_replay(&mut game);
    let mut playback = game.playback(replay.clone()).unwrap();
    for seconds in [3599.9, 0.0, 1804.9, 1804.8, 1809.9, 17.0, 3000.0] {
        let (before, tick) = (playback.frames_decoded(), replay.tick_at(seconds));
        playback.seek(tick);
        assert_eq!(playback.tick(), tick);
        assert!((replay.seconds_at(tick) - seconds).abs() < 0.01);
        assert!(playback.frames_decoded() - before <= rate.ticks(10.0).into());
    }
}

#[test]
fn the_timeline_is_marked_without_decoding() {
    let mut game = three_bots().rules(|rules| rules.score_goal = 3).open();
    brawl(&mut game, 300);
    let replay = only_replay(&mut game);
    let marks = replay.marks().iter().filter_map(|mark| match &mark.kind {
        EventKind::Elimination(death) => Some((mark.tick.0, Some(death.victim.0))),
        EventKind::Results(_) => Some((mark.tick.0, None)),
        _ => None,
    });
    let expected = [(50, Some(1)), (150, Some(2)), (250, Some(1)), (250, None)];
    assert_eq!(Vec::from_iter(marks), expected);
    assert_eq!(replay.players().len(), 3);
}

#[test]
fn a_games_events_come_in_the_view_of_those_whom_they_were_for() {
    let mut game = recorded(Setup::plain().teams()).play();
    let [ann, bob] = game.seat();
    let team = game.state_of(bob).team.unwrap();
    game.act(|ctx| {
        let [own, others] = [Recipients::Player(ann), Recipients::AllBut(ann)];
        for (number, to) in (1..).zip([Recipients::All, own, Recipients::Team(team), others]) {
            ctx.send(to, &Ping(number)).unwrap();
        }
    });
    game.ticks(2);
    let replay = only_replay(&mut game);
    let heard = [None, Some(ann), Some(bob)].map(|player| {
        let mut playback = game.playback(replay.clone()).unwrap();
        playback.watch(player);
        playback.update(SECOND);
        pings(&playback.take_events())
    });
    assert_eq!(heard, [vec![1, 4], vec![1, 2, 4], vec![1, 3, 4]]);
}

#[test]
fn each_match_has_a_replay_and_an_empty_server_records_nothing() {
    let setup = recorded(Setup::plain().waiting_for(1).bots(1));
    let setup = setup.with(|setup| setup.server.matches = Some(2));
    let mut game = setup.rules(|rules| rules.score_goal = 1).open();
    game.seconds(3.0);
    assert_eq!(game.server_mut().take_recording(), []);
    let (_, ann) = game.enter("Ann");
    for _ in 0..2 {
        game.until(|game| game.world().game_state().phase() == Phase::Playing);
        game.slay(ann, PlayerIndex(0));
        game.until(|game| game.world().game_state().phase() == Phase::Over);
    }
    game.until(|game| game.server().has_ended());
    let replays = game.replays();
    assert_eq!(replays.len(), 2);
    assert!(replays[0].first_tick() >= Tick(180));
    let events = Vec::from_iter(replays.iter().flat_map(events_of));
    assert_eq!(log(&events), log(game.server_events()));
    let mut playback = game.playback(replays[1].clone()).unwrap();
    playback.seek(replays[1].tick_at(0.0));
    assert_eq!(playback.world().game_state().phase(), Phase::Playing);
    playback.step(-1);
    assert_eq!(playback.world().game_state().phase(), Phase::Waiting);
}

#[test]
fn a_client_shows_a_replay_as_it_would_a_match() {
    let (registry, settings, plan) = three_bots().build();
    let maps = vec![plan.map.clone()];
    let mut game = Harness::new(registry.clone(), settings, plan).unwrap();
    let worlds = brawl(&mut game, 200);
    let replay = only_replay(&mut game);
    let mut client = Client::replaying(registry.clone(), Box::new(maps), replay.clone(), Tick(100));
    client.update(Duration::ZERO).unwrap();
    assert_eq!(client.players().count(), 0);
    client.playback_mut().unwrap().watch(Some(PlayerIndex(2)));
    client.update(SECOND).unwrap();
    client.playback_mut().unwrap().step(0);
    assert_eq!(client.world().unwrap().checksum(), worlds[&Tick(160)]);
    assert_eq!(client.player(LocalSlot::FIRST), Some(PlayerIndex(2)));
    assert_eq!(client.input_now().unwrap().tick, Tick(160));
    let lines = log(&client.take_events());
    assert!(lines[0].contains("travel") && lines[1].contains("elimination"));

    let mut lost = Client::replaying(registry, Box::new(Vec::new()), replay, Tick(0));
    lost.update(SECOND).unwrap();
    assert!(matches!(lost.status(), Status::Ended(why) if why.to_string().contains("`yard`")));
}
