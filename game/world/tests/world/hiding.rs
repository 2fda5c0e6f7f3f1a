//! Nothing of a hidden actor reaches a client.

use std::time::Duration;

use muster_world::*;

use crate::{
    fixture::{Setup, at, lag, walker},
    moves::{Moves, ticks_of},
    replication::Ping,
};

const STEP: u32 = 1;
const SHOUT: u32 = 2;
const LAST_WORDS: u32 = 3;
const WHISPER: u32 = 4;

/// The ghost is the first to be seated, and the witness the second.
const GHOST: PlayerIndex = PlayerIndex(0);
const WITNESS: PlayerIndex = PlayerIndex(1);

/// Hides the ghost's pawn, and any objective called `secret`, from all who play.
#[derive(Default)]
struct Haunting;

impl Mode for Haunting {
    fn hide_actors(
        &self,
        world: &World,
        viewer: PlayerIndex,
        hidden: &mut Vec<ActorId>,
    ) -> HookResult {
        let viewer = world.player(viewer).ok_or("the viewer has gone")?;
        if viewer.name == "Unlucky" {
            return Err("the fog has lifted".into());
        }
        if viewer.role == Role::Player {
            let secrets = world.objectives().filter(|it| it.name == "secret");
            hidden.extend(secrets.map(|it| it.actor).chain(world.pawn_of(GHOST)));
        }
        Ok(())
    }
}

/// Sends from every kind of hook, if it is the ghost.
#[derive(Clone)]
struct Chains;

impl Actor for Chains {
    type State = ();

    fn step(&self, _: &mut (), ctx: &mut StepContext<'_>) -> HookResult {
        if ctx.pawn_of(GHOST) == Some(ctx.id()) {
            ctx.emit(&Ping(STEP))?;
        }
        Ok(())
    }

    fn authority_step(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        if ctx.pawn_of(GHOST) == Some(ctx.id()) {
            ctx.send(Recipients::All, &Ping(SHOUT))?;
            ctx.send(Recipients::Player(WITNESS), &Ping(WHISPER))?;
        }
        Ok(())
    }

    fn end_play(&self, _: &mut (), ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        if ctx.owner(ctx.id()).is_some_and(|it| it.index == GHOST) {
            ctx.send(Recipients::All, &Ping(LAST_WORDS))?;
        }
        Ok(())
    }
}

/// Takes 5 s over anyone called Slow.
struct Queue;

impl Authorizer for Queue {
    async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
        if request.name == "Slow" {
            tokio::time::sleep(Duration::from_secs(5)).await;
        }
        Ok(Authorized::as_requested(&request))
    }
}

fn haunted() -> Setup {
    Setup::of::<Haunting>()
        .pawn(walker().with(Chains))
        .seats(8, 4)
        .authorizer(Queue)
        .rules(|rules| rules.respawn_seconds = 0.5)
}

fn open(setup: Setup) -> (Harness, ClientId) {
    let mut game = setup.play();
    assert_eq!(game.seat(), [GHOST]);
    let (client, witness) = game.enter(NewClient::named("Ann").over(lag(50)));
    assert_eq!(witness, WITNESS);
    (game, client)
}

fn heard(game: &Harness, client: ClientId) -> Vec<u32> {
    let events = game.client_events(client).iter();
    let pings = events.filter_map(|event| match &event.kind {
        EventKind::Game(message) => message.get().map(|Ping(number)| number),
        _ => None,
    });
    Vec::from_iter(pings.collect::<std::collections::BTreeSet<_>>())
}

fn ghost_spawns(events: &[Event]) -> usize {
    ticks_of!(events, EventKind::Spawn(spawn) if spawn.player == GHOST).len()
}

fn deaths(events: &[Event]) -> Vec<Vec3> {
    let place = |event: &Event| match &event.kind {
        EventKind::Elimination(death) => Some(death.position.round()),
        _ => None,
    };
    events.iter().filter_map(place).collect()
}

fn objective_news(events: &[Event]) -> Vec<(ObjectiveAction, Vec3)> {
    let news = |event: &Event| match &event.kind {
        EventKind::Objective(it) => Some((it.action, it.position.round())),
        _ => None,
    };
    events.iter().filter_map(news).collect()
}

fn objective(kind: ObjectiveKind, name: &str) -> Prefab {
    let area = Area::Cylinder {
        radius: 2.0,
        height: 2.0,
    };
    Prefab::new(name).with(Objective::new(kind, name, "wanted", area))
}

#[test]
fn a_hidden_pawn_spawns_acts_and_dies_unseen() {
    let (mut game, ann) = open(haunted());
    let (spectator, _) = game.enter(Application::new("Eve").spectating());
    let loading = game.join(NewClient::named("Late").loading_for(Duration::from_secs(3)));
    game.put(GHOST, at(40.0, 40.0));
    game.put(WITNESS, at(-40.0, -40.0));
    game.seconds(0.5);
    game.slay(WITNESS, GHOST);
    game.slay(WITNESS, WITNESS);
    game.seconds(4.0);

    let (there, here) = (at(40.0, 40.0).position, at(-40.0, -40.0).position);
    for (client, pings) in [(ann, vec![WHISPER]), (loading, vec![])] {
        assert_eq!(heard(&game, client), pings);
        assert_eq!(ghost_spawns(game.client_events(client)), 0);
        assert_eq!(deaths(game.client_events(client)), [Vec3::ZERO, here]);
        assert_eq!(game.view(client).pawn_of(GHOST), None);
    }
    assert_eq!(heard(&game, spectator), [STEP, SHOUT, LAST_WORDS]);
    assert_eq!(ghost_spawns(game.client_events(spectator)), 1);
    assert_eq!(deaths(game.client_events(spectator)), [there, here]);
    assert_eq!(deaths(game.server_events()), [there, here]);
}

#[test]
fn a_pawn_that_lives_for_less_than_a_tick_stays_hidden() {
    let (mut game, ann) = open(haunted());
    game.act(|ctx| ctx.restart(GHOST));
    game.put(GHOST, at(40.0, 40.0));
    game.slay(WITNESS, GHOST);
    game.seconds(0.3);
    assert_eq!(ghost_spawns(game.client_events(ann)), 0);
    assert_eq!(deaths(game.client_events(ann)), [Vec3::ZERO]);
}

#[test]
fn an_item_is_hidden_while_its_carrier_is() {
    let setup = haunted()
        .place(objective(ObjectiveKind::Item, "ball"), at(20.0, -20.0))
        .rules(|rules| (rules.items.tag, rules.items.return_seconds) = ("wanted".into(), 0.0));
    let (mut game, ann) = open(setup);
    assert_eq!(game.view(ann).objectives().count(), 1);
    for place in [at(20.0, -20.0), at(40.0, 40.0)] {
        game.put(GHOST, place);
        game.seconds(0.3);
        assert_eq!(game.view(ann).objectives().count(), 0);
    }
    game.slay(WITNESS, GHOST);
    game.seconds(0.3);
    assert_eq!(game.view(ann).objectives().count(), 1);
    use ObjectiveAction::{Dropped, Returned, Taken};
    assert_eq!(
        objective_news(game.client_events(ann)),
        [Taken, Dropped, Returned].map(|action| (action, Vec3::ZERO))
    );
}

#[test]
fn nothing_is_announced_of_a_hidden_objective() {
    let setup = haunted()
        .place(objective(ObjectiveKind::Zone, "secret"), at(20.0, -20.0))
        .rules(|rules| rules.zones.tag = "wanted".into());
    let (mut game, ann) = open(setup);
    game.put(GHOST, at(20.0, -20.0));
    game.seconds(0.3);
    assert_eq!(objective_news(game.server_events()).len(), 1);
    assert_eq!(objective_news(game.client_events(ann)), []);
}

#[test]
fn a_machine_with_no_players_is_sent_no_actors_and_no_chat() {
    let (mut game, ann) = open(haunted());
    let (bob, _) = game.enter("Bob");
    // An application that is pending keeps the connection open.
    game.client_mut(bob).add_player(Application::new("Slow"));
    game.client_mut(bob).remove_player(LocalSlot::FIRST);
    game.client_mut(ann).say(LocalSlot::FIRST, "Is he gone?");
    game.seconds(1.0);
    assert_eq!(game.view(bob).actors().count(), 0);
    assert_eq!(heard(&game, bob), [0; 0]);
    assert_eq!(
        ticks_of!(game.client_events(bob), EventKind::Chat { .. }),
        []
    );
    game.seconds(5.0);
    assert!(game.view(bob).pawn_of(WITNESS).is_some());
    assert_eq!(game.view(bob).game_state(), game.world().game_state());
}

#[test]
fn a_spectator_at_a_players_machine_shows_it_nothing_more() {
    let (mut game, ann) = open(haunted());
    let guest = Application::new("Guest").spectating();
    let slot = game.client_mut(ann).add_player(guest).unwrap();
    game.seconds(1.0);
    let (view, guest) = (game.view(ann), game.client(ann).player(slot).unwrap());
    assert_eq!(view.pawn_of(GHOST), None);
    assert!(view.exists(view.player(guest).unwrap().controller.unwrap()));
}

#[test]
fn a_hook_that_fails_hides_all_but_ones_own() {
    let (mut game, _) = open(haunted());
    let unlucky = game.join("Unlucky");
    let failures = (0..30).filter(|_| game.advance(1).is_err()).count();
    assert!(failures > 0);
    let (view, me) = (game.view(unlucky), game.player(unlucky).unwrap());
    assert!(view.pawn_of(me).is_some());
    assert_eq!(view.actors().count(), 2);
}
