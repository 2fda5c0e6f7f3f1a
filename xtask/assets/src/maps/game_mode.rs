//! The `GameMode` of each example game.

use fyrox_muster::scripts::{GameMode, ModeName};

use crate::{Outcome, data_folder::DataFolder};

/// Arena, with the game type whose file has this stem.
pub fn arena(data: &DataFolder, game_type: &str, bots: u16, players: u16) -> Outcome<GameMode> {
    let game_type = data.require(&format!("game_types/{game_type}.gametype"))?;
    let mut mode = GameMode::default();
    mode.kind = ModeName::new("Arena").into();
    mode.pawn = Some(data.require("prefabs/soldier.rgs")?).into();
    mode.bot_controller = Some(data.require("prefabs/bot.rgs")?).into();
    mode.hud = Some(data.require("ui/arena_hud.ui")?).into();
    mode.game_type = Some(game_type).into();
    mode.bots = bots.into();
    mode.max_players = players.into();
    mode.kill_height = (-10.0).into();
    mode.collision_groups = true.into();
    Ok(mode)
}

/// Sumo, by rules of its own.
pub fn sumo(data: &DataFolder) -> Outcome<GameMode> {
    let mut mode = GameMode::default();
    mode.kind = ModeName::new("Sumo").into();
    mode.pawn = Some(data.require("prefabs/ball.rgs")?).into();
    mode.bot_controller = Some(data.require("prefabs/sumo_bot.rgs")?).into();
    mode.hud = Some(data.require("ui/sumo_hud.ui")?).into();
    mode.bots = 3.into();
    mode.max_players = 8.into();
    mode.kill_height = (-6.0).into();
    mode.rules.teams = 0;
    mode.rules.score_goal = 5;
    Ok(mode)
}

/// Car Ball, three a side.
pub fn car_ball(data: &DataFolder) -> Outcome<GameMode> {
    let mut mode = GameMode::default();
    mode.kind = ModeName::new("Car Ball").into();
    mode.pawn = Some(data.require("prefabs/car.rgs")?).into();
    mode.bot_controller = Some(data.require("prefabs/car_bot.rgs")?).into();
    mode.hud = Some(data.require("ui/car_ball_hud.ui")?).into();
    mode.game_type = Some(data.require("game_types/car_ball.gametype")?).into();
    mode.bots = 5.into();
    mode.max_players = 8.into();
    mode.kill_height = (-10.0).into();
    Ok(mode)
}
