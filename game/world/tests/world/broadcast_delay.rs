//! Nothing of the present reaches a machine on which nobody plays.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use muster_net::{Bytes, ChannelSecret, ClientEvent, ClientTransport, LinkStats, SendError};
use muster_world::*;

use crate::{
    fixture::{EAST, Setup, lag},
    lobby::{LobbyMoves, open_lobby},
    moves::{Moves, position},
    replication::Ping,
};

const DELAY: u32 = 120;

fn delayed(setup: Setup) -> Setup {
    setup
        .seats(4, 4)
        .with(|setup| setup.server.broadcast_delay = 2.0)
}

fn spectator(name: &str) -> NewClient {
    Application::new(name).spectating().into()
}

/// How many ticks ago the server was where this machine is.
fn behind(game: &Harness, client: ClientId) -> u32 {
    game.world().now().tick.since(game.view(client).now().tick)
}

fn has_heard(game: &Harness, client: ClientId, words: &str) -> bool {
    let mut events = game.client_events(client).iter();
    events.any(|event| matches!(&event.kind, EventKind::Chat { text, .. } if text == words))
}

#[test]
fn a_spectator_is_shown_the_match_as_it_was_and_a_player_as_it_is() {
    let mut game = delayed(Setup::plain()).play();
    let (ann, runner) = game.enter("Ann");
    let (eve, _) = game.enter(spectator("Eve").over(lag(100).with_loss(0.05)));
    game.hold(ann, EAST);
    let mut trail = std::collections::BTreeMap::new();
    for _ in 0..4 * DELAY {
        trail.insert(game.world().now().tick, position(game.world(), runner));
        game.ticks(1);
        assert!(behind(&game, eve) >= DELAY);
        if let Some(&then) = trail.get(&game.view(eve).now().tick.plus(1)) {
            assert!(then.distance(position(game.view(eve), runner)) < 0.3);
        }
    }
    assert!(position(game.view(eve), runner).x > 10.0);
    assert!(behind(&game, eve) < DELAY + 20 && behind(&game, ann) < 5);
}

#[test]
fn scores_chat_and_a_games_messages_are_late_too_and_none_is_lost() {
    let mut game = delayed(Setup::plain()).play();
    let ((ann, killer), [victim]) = (game.enter("Ann"), game.seat());
    let (eve, _) = game.enter(spectator("Eve"));
    let heard = game.client_events(eve).len();
    game.client_mut(ann).say(LocalSlot::FIRST, "behind you");
    game.act(|ctx| ctx.send(Recipients::All, &Ping(7))).unwrap();
    game.slay(killer, victim);
    game.ticks(DELAY - 3);
    assert_eq!(game.client_events(eve).len(), heard);
    assert_eq!(game.view(eve).player(killer).unwrap().tally.score, 0);

    game.ticks(15);
    assert!(has_heard(&game, eve, "behind you"));
    assert_eq!(game.view(eve).player(killer).unwrap().tally.score, 1);
    let is_ping =
        |event: &Event| matches!(&event.kind, EventKind::Game(it) if it.get() == Some(Ping(7)));
    assert!(game.client_events(eve).iter().any(is_ping));
}

#[test]
fn a_newcomer_is_told_how_long_to_wait_and_nothing_of_the_match() {
    let mut game = delayed(Setup::plain()).play();
    let eve = game.join(spectator("Eve"));
    game.ticks(DELAY / 2);
    let client = game.client(eve);
    assert_eq!(*client.status(), Status::Joined);
    assert!(client.game_state().is_none() && game.client_events(eve).is_empty());
    let wait = client.broadcast_wait().unwrap().as_secs_f32();
    assert!((1.0..1.2).contains(&wait), "{wait}");
    game.ticks(DELAY);
    assert!(game.client(eve).world().is_some());
    assert_eq!(game.client(eve).broadcast_wait(), None);
}

/// Says with each frame that it has loaded the match of the present, and counts the snapshots that come.
struct Impatient<T> {
    link: T,
    snapshots: Arc<AtomicU32>,
    is_greeted: bool,
}

impl<T: ClientTransport> ClientTransport for Impatient<T> {
    fn poll(&mut self) -> Option<ClientEvent> {
        let event = self.link.poll();
        match &event {
            Some(ClientEvent::Message(_)) => self.is_greeted = true,
            Some(ClientEvent::Datagram(_)) => {
                self.snapshots.fetch_add(1, Ordering::Relaxed);
            }
            // `About { epoch: 0, report: Loaded }`
            None if self.is_greeted => self.link.send_message(vec![3, 0, 0].into()).unwrap(),
            _ => {}
        }
        event
    }

    fn send_message(&mut self, message: Bytes) -> Result<(), SendError> {
        self.link.send_message(message)
    }

    fn send_datagram(&mut self, datagram: Bytes) -> Result<(), SendError> {
        self.link.send_datagram(datagram)
    }

    fn max_datagram_size(&self) -> usize {
        self.link.max_datagram_size()
    }

    fn close(&mut self, reason: Bytes) {
        self.link.close(reason);
    }

    fn stats(&self) -> LinkStats {
        self.link.stats()
    }

    fn channel_secret(&self) -> Option<ChannelSecret> {
        self.link.channel_secret()
    }
}

#[test]
fn claiming_to_have_loaded_the_present_gets_no_snapshot_early() {
    let (registry, settings, plan) = delayed(Setup::plain()).build();
    let maps = Box::new(vec![plan.map.clone()]);
    let mut game = Harness::new(registry.clone(), settings, plan).unwrap();
    let count = Arc::<AtomicU32>::default();
    let link = Box::new(Impatient {
        link: game.raw_link(),
        snapshots: count.clone(),
        is_greeted: false,
    });
    let mut eve = Client::new(registry, maps, link, Application::new("Eve").spectating());
    let mut snapshots_after = |ticks| {
        for _ in 0..ticks {
            eve.update(game.world().now().rate.period()).unwrap();
            game.ticks(1);
        }
        count.load(Ordering::Relaxed)
    };
    assert_eq!(snapshots_after(DELAY), 0);
    assert!(snapshots_after(30) > 10);
}

#[test]
fn a_change_of_role_moves_a_machine_into_the_past_and_out_of_it() {
    let mut game = delayed(Setup::plain()).play();
    let ((ann, _), (bob, me)) = (game.enter("Ann"), game.enter("Bob"));
    let slot = LocalSlot::FIRST;
    game.client_mut(bob).ask_for_role(slot, Role::Spectator);
    game.client_mut(ann).say(slot, "first");
    game.ticks(DELAY - 3);
    assert!(game.client(bob).world().is_none() && !has_heard(&game, bob, "first"));
    game.ticks(30);
    assert!(behind(&game, bob) >= DELAY && has_heard(&game, bob, "first"));

    // What only a spectator would have been told is not handed over with the seat.
    game.client_mut(ann).say(slot, "second");
    game.ticks(10);
    game.client_mut(bob).ask_for_role(slot, Role::Player);
    game.until(|game| game.view(bob).pawn_of(me).is_some() && behind(game, bob) < 5);
    game.hold(bob, EAST);
    game.seconds(3.0);
    assert!(position(game.world(), me).x > 5.0 && !has_heard(&game, bob, "second"));
    assert_eq!(game.client(bob).stats().corrections, 0);
}

#[test]
fn a_machine_is_in_the_present_for_as_long_as_someone_plays_at_it() {
    let mut game = delayed(Setup::plain()).play();
    let (sofa, _) = game.enter(spectator("Eve"));
    let guest = game.client_mut(sofa).add_player(Application::new("Ann"));
    game.ticks(20);
    assert!(behind(&game, sofa) < 5);
    assert_eq!(game.client(sofa).players().count(), 2);
    game.client_mut(sofa).remove_player(guest.unwrap());
    game.ticks(5);
    assert!(game.client(sofa).world().is_none());
    game.ticks(DELAY + 20);
    assert!(behind(&game, sofa) >= DELAY);
}

/// Hides the first player from spectators for as long as they have no score.
#[derive(Default)]
struct Shy;

impl Mode for Shy {
    fn hide_actors(&self, world: &World, _: PlayerIndex, hidden: &mut Vec<ActorId>) -> HookResult {
        let shy = world.players().first().filter(|it| it.tally.score == 0);
        hidden.extend(shy.and_then(|it| it.pawn));
        Ok(())
    }
}

#[test]
fn what_the_mode_hid_on_a_tick_is_hidden_when_that_tick_is_shown() {
    let mut game = delayed(Setup::of::<Shy>()).play();
    let [shy, victim] = game.seat();
    let (eve, _) = game.enter(spectator("Eve"));
    game.slay(shy, victim);
    for _ in 0..2 * DELAY {
        game.ticks(1);
        let (world, has_scored) = (game.view(eve), |it: &PlayerState| it.tally.score > 0);
        let has_scored = world.player(shy).is_some_and(has_scored);
        assert_eq!(world.pawn_of(shy).is_some(), has_scored);
    }
    assert!(game.view(eve).pawn_of(shy).is_some());
}

#[test]
fn a_spectator_sees_a_match_to_its_end_and_then_catches_up_in_the_lobby() {
    let mut game = open_lobby(delayed(Setup::plain()), |_| ());
    let ((host, killer), (_, victim)) = (game.come("Ann"), game.come("Bob"));
    let (eve, _) = game.come(spectator("Eve"));
    let is_in_lobby = |game: &Harness, client| {
        let state = game.client(client).game_state();
        state.is_some_and(|state| state.lobby().is_some())
    };
    for _ in 0..2 {
        game.play();
        assert!(behind(&game, eve) >= DELAY && behind(&game, host) < 5);
        game.slay(killer, victim);
        game.ticks(DELAY - 3);
        assert!(game.shown(host).results().is_some() && game.shown(eve).results().is_none());
        game.until(|game| is_in_lobby(game, host));
        game.ticks(DELAY - 3);
        assert!(game.shown(eve).results().is_some() && !is_in_lobby(&game, eve));
        game.ticks(10);
        assert!(is_in_lobby(&game, eve));

        let heard = game.client_events(eve).len();
        game.client_mut(host).say(LocalSlot::FIRST, "again?");
        game.ticks(5);
        assert_eq!(game.client_events(eve).len(), heard + 1);
    }
}

#[test]
fn a_session_stays_open_until_its_spectators_have_seen_the_end() {
    let setup = delayed(Setup::plain()).waiting_for(1).bots(1);
    let setup = setup.rules(|rules| (rules.score_goal, rules.countdown_seconds) = (1, 0.0));
    let mut game = setup
        .with(|setup| (setup.server.matches, setup.server.broadcast_delay) = (Some(2), 8.0))
        .open();
    let eve = game.join(spectator("Eve"));
    let (_, killer) = game.enter("Ann");
    for _ in 0..2 {
        game.until(|game| game.match_state() == MatchState::InProgress);
        let bot = game.world().players().iter().find(|it| it.is_bot);
        game.slay(killer, bot.unwrap().index);
        game.until(|game| game.match_state() != MatchState::InProgress);
    }
    game.until(|game| game.ending(eve).is_some());
    assert_eq!(game.ending(eve), Some(Ending::ServerEnded));
    let is_results = |event: &&Event| matches!(event.kind, EventKind::Results(_));
    let [seen, played] = [game.client_events(eve), game.server_events()]
        .map(|events| Vec::from_iter(events.iter().filter(is_results)));
    assert_eq!((seen.len(), seen), (2, played));
}
