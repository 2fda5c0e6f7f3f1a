//! Arena's bots: the script that says how good one is, and its brain.

mod aim;
mod brain;
mod duty;
mod ears;
mod forage;
mod hands;
mod haunts;
mod legs;
mod lob;
mod mission;
mod post;
mod retreat;
mod senses;
mod shelter;
mod skill;
mod tactics;

use fyrox_muster::prelude::*;

use self::brain::SoldierBrain;
pub use self::skill::Skill;
use crate::{ArenaRules, SkillLevel};

/// Makes a controller prefab a bot that plays a soldier. The rule `game.bot_skill` says at which level.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "95e27c61-3ad0-4b8e-bf54-0d68a9e3c706")]
#[visit(optional)]
pub struct Bot {
    /// Its abilities at the lowest level.
    pub easy: Skill,
    /// Its abilities at the default level.
    pub normal: Skill,
    /// Its abilities at the highest level.
    pub hard: Skill,
}

impl Default for Bot {
    fn default() -> Self {
        Self {
            easy: Skill::EASY,
            normal: Skill::NORMAL,
            hard: Skill::HARD,
        }
    }
}

impl Bot {
    fn skill_in(&self, world: &World) -> Skill {
        let rules: ArenaRules = world.game_rules();
        match rules.bot_skill {
            SkillLevel::Easy => self.easy,
            SkillLevel::Normal => self.normal,
            SkillLevel::Hard => self.hard,
        }
    }
}

impl Actor for Bot {
    type State = ();

    fn brain(&self) -> Option<AnyBrain> {
        Some(SoldierBrain::new(self.clone()).into())
    }
}

impl ScriptTrait for Bot {}

impl ActorScript for Bot {}
