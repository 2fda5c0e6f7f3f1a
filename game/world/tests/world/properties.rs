//! The lobby's mode, and the properties that stay with a player.

use std::time::Duration;

use muster_world::*;
use serde::{Deserialize, Serialize};

use crate::{
    fixture::{Setup, lag},
    lobby::{LobbyMoves, lobby},
    moves::{Moves, ticks_of},
};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Skin(u8);

impl Message for Skin {
    const NAME: &str = "skin";
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Motto(String);

impl Message for Motto {
    const NAME: &str = "motto";
}

#[derive(Default)]
struct Wardrobe(Vec<&'static str>);

impl Mode for Wardrobe {
    fn begin_play(&mut self, _: &mut Authority) -> HookResult {
        self.0.push("begin_play");
        Ok(())
    }

    fn tick(&mut self, _: &mut Authority) -> HookResult {
        self.0.push("tick");
        Ok(())
    }

    fn player_joined(&mut self, _: &mut Authority, _: PlayerIndex) -> HookResult {
        self.0.push("player_joined");
        Ok(())
    }

    fn request_received(&mut self, ctx: &mut Authority, request: &Request) -> HookResult {
        let skin: Skin = request.message.get().ok_or("that is no skin")?;
        ctx.set_property(request.player, &skin)?;
        Ok(ctx.send(Recipients::Player(request.player), &skin)?)
    }
}

fn wardrobe() -> Harness {
    let (registry, mut settings, yard) = Setup::plain().build();
    settings.reconnect_grace = 30.0;
    let registry = registry.with_lobby_mode::<Wardrobe>();
    Harness::with_lobby(registry, settings, LobbyPlan::default(), vec![yard.map]).unwrap()
}

fn wear(game: &mut Harness, client: ClientId, skin: u8) {
    let sender = game.client_mut(client);
    sender.request(LocalSlot::FIRST, &Skin(skin)).unwrap();
    game.seconds(0.5);
}

fn skin_seen(game: &Harness, by: ClientId, player: PlayerIndex) -> Option<Skin> {
    game.shown(by).player(player)?.property()
}

#[test]
fn the_lobbys_mode_hears_requests_and_answers_them() {
    let mut game = wardrobe();
    let (ann, player) = game.come(NewClient::named("Ann").over(lag(100)));
    wear(&mut game, ann, 3);
    let (late, _) = game.come("Late");
    assert_eq!(skin_seen(&game, ann, player), Some(Skin(3)));
    assert_eq!(skin_seen(&game, late, player), Some(Skin(3)));
    let answers = ticks_of!(game.client_events(ann), EventKind::Game(_));
    assert_eq!(answers.len(), 1);
    let mut hooks = game.server().mode::<Wardrobe>().unwrap().0.clone();
    hooks.dedup();
    assert_eq!(hooks[..3], ["begin_play", "tick", "player_joined"]);

    let sender = game.client_mut(late);
    sender
        .request(LocalSlot::FIRST, &Motto("?".into()))
        .unwrap();
    let error = game.advance(10).unwrap_err().to_string();
    assert!(error.contains("that is no skin"), "{error}");
}

#[test]
fn a_lobby_without_a_mode_says_once_that_requests_go_unheard() {
    let mut game = lobby();
    let (ann, _) = game.come("Ann");
    wear(&mut game, ann, 1);
    wear(&mut game, ann, 2);
    let warnings =
        ticks_of!(game.server_events(), EventKind::Warning(text) if text.contains("lobby_mode"));
    assert_eq!(warnings.len(), 1);
}

#[test]
fn properties_travel_with_people_spectators_and_bots() {
    let mut game = wardrobe();
    let (ann, person) = game.come("Ann");
    let (eve, spectator) = game.come(Application::new("Eve").spectating());
    game.server_mut().add_bot(None).unwrap();
    wear(&mut game, ann, 1);
    wear(&mut game, eve, 2);
    let bot = game.world().players().iter().find(|it| it.is_bot);
    let bot = bot.unwrap().index;
    game.act(|ctx| ctx.set_property(bot, &Skin(3))).unwrap();
    let skins = |game: &Harness| [person, spectator, bot].map(|it| skin_seen(game, eve, it));

    game.play();
    game.seconds(0.5);
    assert_eq!(skins(&game), [1, 2, 3].map(|skin| Some(Skin(skin))));

    game.act(|ctx| ctx.set_property(person, &Skin(4))).unwrap();
    game.act(|ctx| ctx.remove_property::<Skin>(spectator));
    game.server_mut().return_to_lobby().unwrap();
    game.until(|game| game.shown(eve).lobby().is_some());
    game.seconds(0.5);
    assert_eq!(skins(&game), [Some(Skin(4)), None, Some(Skin(3))]);
}

#[test]
fn properties_are_kept_over_reconnecting() {
    for (is_cut_in_match, is_back_in_match) in [(false, false), (false, true), (true, true)] {
        let mut game = wardrobe();
        let (host, _) = game.come("Host");
        let mut visitor = NewClient::named("Ann");
        visitor.patience = Duration::from_secs(60);
        let (ann, _) = game.come(visitor);
        wear(&mut game, ann, 7);
        if is_cut_in_match {
            game.play();
        }
        game.cut(ann);
        game.stall(ann, Duration::from_secs(20));
        game.until(|game| game.world().players().len() == 1);
        if is_back_in_match && !is_cut_in_match {
            game.play();
        }
        let (_, stranger) = game.come("Stranger");
        game.until(|game| game.world().players().len() == 3);
        game.seconds(0.5);
        let back = game.player(ann).unwrap();
        assert_eq!(skin_seen(&game, host, back), Some(Skin(7)));
        assert_eq!(game.state_of(stranger).property::<Skin>(), None);
    }
}

#[test]
fn a_players_properties_are_bounded() {
    let mut game = Setup::plain().play();
    let [player] = game.seat();
    let motto = |length| Motto("a".repeat(length));
    game.act(|ctx| {
        ctx.set_property(player, &Skin(1)).unwrap();
        ctx.set_property(player, &motto(200)).unwrap();
        ctx.set_property(player, &motto(230)).unwrap();
        let error = ctx.set_property(player, &motto(245)).unwrap_err();
        assert_eq!(
            error.to_string(),
            "with `motto`, a player's properties would take 260 bytes, and the limit is 256"
        );
        let nobody = ctx.set_property(PlayerIndex(9), &Skin(1));
        assert!(matches!(nobody, Err(PropertyError::NoSuchPlayer(_))));
    });
    let state = game.state_of(player);
    assert_eq!(state.property(), Some(motto(230)));
    assert_eq!(state.property(), Some(Skin(1)));
}
