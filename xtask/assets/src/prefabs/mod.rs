//! The prefabs of the example games.

mod buggy;
pub mod car_ball;
mod grenade;
mod hands;
pub mod monsters;
mod objectives;
mod pickups;
mod rig;
mod sculpt;
mod soldier;
mod sounds;
mod sumo;
mod weapons;

use self::rig::Rig;
use crate::{Outcome, data_folder::DataFolder};

/// Writes every prefab.
pub fn write(data: &DataFolder) -> Outcome {
    let grenade = sounds::grenade(grenade::build()?, data)?.save(data)?;
    let rocket = sounds::rocket(grenade::rocket()?, data)?.save(data)?;
    sounds::soldier(soldier::build(grenade, rocket, data)?, data)?.save(data)?;
    pickups::write(data)?;
    buggy::write(data)?;
    objectives::write(data)?;
    Rig::controller("bot", arena::Bot::default()).save(data)?;
    sumo::ball()?.save(data)?;
    Rig::controller("sumo_bot", ::sumo::SumoBot::default()).save(data)?;
    Ok(())
}
