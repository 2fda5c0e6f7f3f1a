//! A dead player is shown their last seconds again, while the match goes on.

use std::collections::BTreeMap;

use muster_world::*;

use crate::{
    fixture::{EAST, Setup, lag},
    moves::{Moves, position},
};

const FIRST: LocalSlot = LocalSlot::FIRST;

fn with_kill_cam(setup: Setup, respawn: f32) -> Setup {
    setup.rules(|rules| (rules.flow.kill_cam_seconds, rules.respawn_seconds) = (2.0, respawn))
}

/// A killer who runs east, and a victim who has been there for 3 s.
fn duel(setup: Setup) -> (Harness, PlayerIndex, ClientId, PlayerIndex) {
    let mut game = setup.play();
    let (runner, killer) = game.enter("Ann");
    let (client, victim) = game.enter(NewClient::named("Bob").over(lag(100)));
    game.hold(runner, EAST);
    game.seconds(3.0);
    (game, killer, client, victim)
}

/// What each frame of the kill cam showed: its tick, its viewpoint, and whether it had the kill.
fn watch(game: &mut Harness, client: ClientId) -> Vec<(Tick, PlayerIndex, bool)> {
    game.until(|game| game.client(client).kill_cam(FIRST).is_some());
    let mut frames = Vec::new();
    while let Some(cam) = game.client(client).kill_cam(FIRST) {
        let is_kill = |event: &Event| matches!(event.kind, EventKind::Elimination(_));
        let has_kill = cam.events().iter().any(is_kill);
        frames.push((cam.world().now().tick, cam.viewpoint(), has_kill));
        game.ticks(1);
    }
    frames
}

#[test]
fn it_shows_where_the_killer_was_while_the_match_goes_on() {
    let (mut game, killer, client, victim) = duel(with_kill_cam(Setup::plain(), 5.0));
    let mut trail = BTreeMap::new();
    let mut tick = |game: &mut Harness| {
        let tick = game.world().now().tick;
        game.ticks(1);
        trail.insert(tick, position(game.world(), killer));
        let cam = game.client(client).kill_cam(FIRST)?;
        let (past, present) = (cam.world(), game.view(client));
        assert_eq!((cam.killer(), cam.viewpoint()), (killer, killer));
        assert!(position(past, killer).distance(trail[&past.now().tick]) < 0.15);
        assert!(position(present, killer).x > position(past, killer).x + 5.0);
        assert_eq!(
            past.pawn_of(victim).is_some(),
            past.now().tick < cam.killed_at()
        );
        Some((
            cam.killed_at().0 as i32 - past.now().tick.0 as i32,
            cam.progress(),
        ))
    };
    assert!((0..150).all(|_| tick(&mut game).is_none()));
    game.slay(killer, victim);
    let frames = Vec::from_iter((0..270).filter_map(|_| tick(&mut game)));
    assert_eq!(frames[0], (120, 0.0));
    let (after, progress) = frames[frames.len() - 1];
    assert!((-26..=-22).contains(&after) && progress == 1.0, "{after}");
    assert!(game.client(client).kill_cam(FIRST).is_none());
    let is_kill = |event: &&Event| matches!(event.kind, EventKind::Elimination(_));
    assert_eq!(game.client_events(client).iter().filter(is_kill).count(), 1);
}

#[test]
fn there_is_none_by_default_nor_without_a_killer_or_time_for_one() {
    let plain = Setup::plain;
    for (setup, is_suicide) in [
        (plain(), false),
        (with_kill_cam(plain(), 3.0), true),
        (with_kill_cam(plain(), 1.0), false),
    ] {
        let (mut game, killer, client, victim) = duel(setup);
        game.slay(if is_suicide { victim } else { killer }, victim);
        let has_one = |game: &Harness| game.client(client).kill_cam(FIRST).is_some();
        assert!(!game.advance_until(4.0, has_one).unwrap());
    }
}

#[test]
fn it_is_shortened_so_that_the_kill_comes_before_the_respawn() {
    let (mut game, killer, client, victim) = duel(with_kill_cam(Setup::plain(), 2.0));
    game.slay(killer, victim);
    let frames = watch(&mut game, client);
    assert_eq!(frames.iter().filter(|frame| frame.2).count(), 1);
    assert!((90..100).contains(&frames.len()), "{}", frames.len());
}

#[test]
fn a_respawn_a_skip_and_the_end_of_the_match_each_end_it() {
    let endings: [fn(&mut Harness, ClientId, PlayerIndex); 3] = [
        |game, _, victim| game.restart(victim),
        |game, client, _| game.client_mut(client).skip_kill_cam(FIRST),
        |game, _, _| game.act(|ctx| ctx.end_match(None)).unwrap(),
    ];
    for end in endings {
        let (mut game, killer, client, victim) = duel(with_kill_cam(Setup::plain(), 5.0));
        game.slay(killer, victim);
        game.until(|game| game.client(client).kill_cam(FIRST).is_some());
        end(&mut game, client, victim);
        game.ticks(12);
        assert!(game.client(client).kill_cam(FIRST).is_none());
    }
}

/// Hides the first player from all others.
#[derive(Default)]
struct Invisible;

impl Mode for Invisible {
    fn hide_actors(&self, world: &World, _: PlayerIndex, hidden: &mut Vec<ActorId>) -> HookResult {
        hidden.extend(world.pawn_of(PlayerIndex(0)));
        Ok(())
    }
}

#[test]
fn a_hidden_killer_stays_hidden_and_the_victim_sees_their_own_view() {
    let (mut game, killer, client, victim) = duel(with_kill_cam(Setup::of::<Invisible>(), 5.0));
    game.slay(killer, victim);
    game.until(|game| game.client(client).kill_cam(FIRST).is_some());
    let past = game.client(client).kill_cam(FIRST).unwrap().world();
    assert!(past.pawn_of(killer).is_none() && past.pawn_of(victim).is_some());
    let frames = watch(&mut game, client);
    assert!(frames.len() > 120 && frames.iter().all(|frame| frame.1 == victim));
}

#[test]
fn each_player_on_a_split_screen_has_their_own() {
    let (mut game, killer, client, victim) = duel(with_kill_cam(Setup::plain(), 5.0));
    let slot = game.client_mut(client).add_player(Application::new("Cy"));
    let slot = slot.unwrap();
    game.seconds(3.0);
    let guest = game.client(client).player(slot).unwrap();
    game.slay(victim, guest);
    game.seconds(1.0);
    assert!(game.client(client).kill_cam(FIRST).is_none());
    game.slay(killer, victim);
    game.seconds(0.7);
    let killers =
        |game: &Harness| [FIRST, slot].map(|it| Some(game.client(client).kill_cam(it)?.killer()));
    assert_eq!(killers(&game), [Some(killer), Some(victim)]);
    game.client_mut(client).skip_kill_cam(slot);
    assert_eq!(killers(&game), [Some(killer), None]);
}
