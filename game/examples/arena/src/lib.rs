//! Arena, the first-person shooter that ships with Muster. It uses only what any other game could.
//!
//! A pawn is the prefab `soldier`, with the parts [`Soldier`], [`Health`], [`Loadout`], [`Melee`],
//! [`Arsenal`] and [`GrenadePouch`], and [`Figure`], [`ArsenalLook`] and two Character Animators to
//! show them. People and bots steer it with the same [`SoldierInput`].

mod arsenal;
mod bot;
mod controls;
mod flight;
mod grenade;
mod health;
mod hud;
mod input;
mod loadout;
mod looks;
mod melee;
mod monster;
mod pickup;
mod pouch;
mod rocket;
mod rules;
mod soldier;
mod vehicle;
mod weapon;

use fyrox::gui::inspector::editors::{
    PropertyEditorDefinitionContainer, collection::VecCollectionPropertyEditorDefinition,
    enumeration::EnumPropertyEditorDefinition, inspectable::InspectablePropertyEditorDefinition,
};
use fyrox_muster::prelude::*;

pub use crate::{
    arsenal::{Ammunition, Arsenal, ArsenalState},
    bot::{Bot, Skill},
    flight::Flight,
    grenade::{Grenade, GrenadeState},
    health::{Health, HealthState, HitLanded, Wounded},
    input::SoldierInput,
    loadout::{Loadout, LoadoutState},
    looks::{
        ArsenalLook, BuggyLook, Figure, GrenadeLook, GrenadeSounds, MonsterLook, PickupLook,
        SoldierSounds, WeaponLook,
    },
    melee::{Melee, MeleeState},
    monster::{Monster, MonsterState},
    pickup::{Pickup, PickupKind, PickupState},
    pouch::{GrenadePouch, PouchState},
    rocket::{Rocket, RocketState},
    rules::{ArenaRules, ArenaTraits, SkillLevel},
    soldier::{Soldier, SoldierState},
    vehicle::{
        Buggy, BuggyState, DriveInput, Hull, HullState, Seats, VehicleSpawner, VehicleSpawnerState,
    },
    weapon::Weapon,
};

/// Arena's mode overrides no hook: it plays whatever the game type describes.
#[derive(Default)]
struct ArenaMode;

impl Mode for ArenaMode {}

/// The game, for the executor to run and the editor to edit.
pub fn game() -> Game {
    Game::new("arena", env!("CARGO_PKG_VERSION"))
        .mode::<controls::SoldierControls>(
            ModeKind::new::<ArenaMode>("Arena").input_as(DriveInput::of),
        )
        .rules::<ArenaRules>()
        .traits::<ArenaTraits>()
        .loadout_words([
            "rifle",
            "shotgun",
            "marksman",
            "rocket",
            GrenadePouch::WORD,
            Melee::WORD,
        ])
        .actor::<Soldier>("Soldier")
        .actor::<Health>("Health")
        .actor::<Melee>("Melee")
        .actor::<Arsenal>("Arsenal")
        .actor::<GrenadePouch>("Grenade Pouch")
        .actor::<Loadout>("Loadout")
        .actor::<Grenade>("Grenade")
        .actor::<Rocket>("Rocket")
        .actor::<Pickup>("Pickup")
        .actor::<Monster>("Monster")
        .actor::<Buggy>("Buggy")
        .actor::<Seats>("Seats")
        .actor::<Hull>("Hull")
        .actor::<VehicleSpawner>("Vehicle Spawner")
        .actor::<BuggyLook>("Buggy Look")
        .actor::<Bot>("Arena Bot")
        .actor::<Figure>("Figure")
        .actor::<ArsenalLook>("Arsenal Look")
        .actor::<GrenadeLook>("Grenade Look")
        .actor::<MonsterLook>("Monster Look")
        .actor::<PickupLook>("Pickup Look")
        .actor::<SoldierSounds>("Soldier Sounds")
        .actor::<GrenadeSounds>("Grenade Sounds")
        .actor_event(|wound: &Wounded, world| soldier::of(world, wound.victim))
        .property_editors(register_editors)
}

fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InspectablePropertyEditorDefinition::<Weapon>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<Weapon>::new());
    editors.insert(InspectablePropertyEditorDefinition::<WeaponLook>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<WeaponLook>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Skill>::new());
    editors.insert(EnumPropertyEditorDefinition::<SkillLevel>::new());
    editors.insert(EnumPropertyEditorDefinition::<PickupKind>::new());
}
