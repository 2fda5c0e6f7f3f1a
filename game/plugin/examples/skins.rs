//! Player properties: a player picks a skin in the lobby or in a match, and it decides their next pawn.

use std::sync::Arc;

use fyrox_muster::{
    Registry,
    input::LocalSlot,
    map::{MapBuilder, ModeSettings, Prefab},
    net::{LobbyPlan, ServerSettings},
    prelude::*,
    testing::Harness,
};

/// Both the request and the property.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Skin {
    Plain,
    Gold,
}

impl Message for Skin {
    const NAME: &str = "skin";
}

fn choose_skin(ctx: &mut Authority, request: &Request) -> HookResult {
    if let Some(skin) = request.message.get::<Skin>() {
        ctx.set_property(request.player, &skin)?;
    }
    Ok(())
}

#[derive(Default)]
struct Wardrobe;

impl Mode for Wardrobe {
    fn request_received(&mut self, ctx: &mut Authority, request: &Request) -> HookResult {
        choose_skin(ctx, request)
    }
}

#[derive(Default)]
struct Battle;

impl Mode for Battle {
    fn request_received(&mut self, ctx: &mut Authority, request: &Request) -> HookResult {
        choose_skin(ctx, request)
    }

    fn pawn_for(
        &mut self,
        ctx: &mut Authority,
        player: PlayerIndex,
    ) -> HookResult<Option<PrefabId>> {
        Ok(match ctx.player(player).and_then(PlayerState::property) {
            Some(Skin::Gold) => Some(ctx.map().find_prefab("gold_soldier")?),
            Some(Skin::Plain) | None => ctx.default_pawn(player),
        })
    }
}

/// A game would load this scene from a file, and register with `Game::mode` and `Game::lobby_mode`.
pub(crate) fn open() -> HookResult<Harness> {
    let (mut scene, mut mode) = (MapBuilder::new("field"), ModeSettings::default());
    mode.pawn = Some(scene.prefab(Prefab::new("soldier")));
    scene.prefab(Prefab::new("gold_soldier"));
    scene.game_mode("mode", mode);
    let registry = Registry::new("example", "1")
        .with_mode(ModeKind::new::<Battle>("battle"))
        .with_lobby_mode::<Wardrobe>();
    let (settings, plan) = (ServerSettings::default(), LobbyPlan::default());
    let maps = vec![Arc::new(scene.build()?)];
    Ok(Harness::with_lobby(registry, settings, plan, maps)?)
}

pub(crate) fn main() -> HookResult {
    let mut game = open()?;
    let ann = game.join("Ann");
    game.advance(10)?;
    game.client_mut(ann)
        .request(LocalSlot::FIRST, &Skin::Gold)?;
    game.advance(10)?;
    for player in game.client(ann).game_state().ok_or("no lobby")?.players() {
        println!("{}: {:?}", player.name, player.property::<Skin>());
    }
    Ok(())
}
