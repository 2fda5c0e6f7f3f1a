//! A client's replay has what it was sent.

use std::time::Duration;

use muster_world::*;

use super::{brawl, events_of, log, only_replay, three_bots};
use crate::{
    fixture::{EAST, Setup, lag},
    moves::{Moves, position},
};

#[test]
fn it_has_the_servers_ticks_and_not_its_own_predictions() {
    let mut game = three_bots().play();
    let link = lag(150).with_loss(0.05);
    let (client, ann) = game.enter(NewClient::named("Ann").over(link).recording());
    game.hold(client, EAST);
    brawl(&mut game, 200);
    game.stall(client, Duration::from_millis(400));
    brawl(&mut game, 200);
    game.client_mut(client).leave();
    game.ticks(1);

    let [own] = game.client_replays(client).try_into().unwrap();
    assert_eq!(own.recorded_by(), [ann]);
    assert_eq!(log(&events_of(&own)), log(game.client_events(client)));
    let whole = only_replay(&mut game);
    let [mut own, mut whole] = [own, whole].map(|it| game.playback(it).unwrap());
    assert_eq!(own.watched(), Some(ann));
    own.step(30);
    let (mut compared, mut exact) = (0, 0);
    while own.tick().plus(1) < own.replay().last_tick() {
        whole.seek(own.tick());
        assert_eq!(own.world().game_state(), whole.world().game_state());
        for player in [ann, PlayerIndex(0)] {
            let [seen, real] = [&own, &whole].map(|it| position(it.world(), player));
            // What lies between snapshots that were lost is interpolated.
            assert!(seen.distance(real) < 0.2, "{seen} is not {real}");
            exact += u32::from(seen.distance(real) < 0.002);
        }
        own.step(1);
        compared += 1;
    }
    assert!(compared > 300 && own.seeks() == 0);
    assert!(
        exact > 2 * compared * 85 / 100,
        "{exact} of twice {compared}"
    );
}

#[derive(Default)]
struct Fog;

impl Mode for Fog {
    fn hide_actors(&self, world: &World, _: PlayerIndex, hidden: &mut Vec<ActorId>) -> HookResult {
        hidden.extend(world.pawn_of(PlayerIndex(0)));
        Ok(())
    }
}

#[test]
fn it_lacks_what_was_hidden_from_it() {
    let mut game = super::recorded(Setup::of::<Fog>().bots(2)).play();
    let (client, _) = game.enter(NewClient::named("Ann").recording());
    game.seconds(1.0);
    let replays = [
        game.client_replays(client).remove(0),
        only_replay(&mut game),
    ];
    let seen = replays.map(|replay| {
        let mut playback = game.playback(replay).unwrap();
        playback.seek(Tick(40));
        [0, 1].map(|player| playback.world().pawn_of(PlayerIndex(player)).is_some())
    });
    assert_eq!(seen, [[false, true], [true, true]]);
}

#[test]
fn one_who_reconnects_goes_on_with_their_replay() {
    let setup = three_bots().with(|setup| setup.server.reconnect_grace = 60.0);
    let mut game = setup.play();
    let mut machine = NewClient::named("Ann").recording();
    machine.patience = Duration::from_secs(30);
    let (client, _) = game.enter(machine);
    game.seconds(1.0);
    game.cut(client);
    game.until(|game| *game.client(client).status() == Status::Reconnecting);
    game.until(|game| *game.client(client).status() == Status::Joined);
    game.seconds(1.0);
    let [replay] = game.client_replays(client).try_into().unwrap();
    let mut playback = game.playback(replay).unwrap();
    playback.update(Duration::from_secs(60));
    assert_eq!(playback.tick(), game.view(client).now().tick);
    assert_eq!((playback.seeks(), playback.warnings()), (1, &[][..]));
}

#[test]
fn the_last_seconds_are_kept_without_a_recording() {
    let mut game = three_bots().play();
    let (client, _) = game.enter("Ann");
    assert!(game.client_mut(client).recent_replay().is_none());
    game.client_mut(client).keep_recent(3.0);
    for _ in 0..8 {
        game.seconds(3.1);
        let recent = game.client_mut(client).recent_replay().unwrap();
        assert_eq!(recent.last_tick(), game.view(client).now().tick);
        let ticks = recent.last_tick().since(recent.first_tick());
        assert!((180..=480).contains(&ticks), "{ticks}");
        let mut playback = game.playback(recent).unwrap();
        playback.update(Duration::from_secs(10));
        assert_eq!(playback.warnings(), []);
        assert_eq!(
            playback.world().game_state(),
            game.view(client).game_state()
        );
    }
    assert_eq!(game.client_mut(client).take_recording(), []);
}
