//! The scripts that make a scene a map.

mod button;
mod door;
mod game_mode;
mod game_type_filter;
mod jump_pad;
mod kill_volume;
mod lift;
mod logic;
mod mover;
mod npc;
mod objective_look;
mod objectives;
mod orbit_camera;
mod player_color;
mod player_start;
mod predicted_body;
mod prefab_asset;
mod spawn_zone;
mod teleporter;
mod trigger;
mod volumes;
mod wire;

use fyrox::{
    core::{TypeUuidProvider, log::Log, reflect::Reflect},
    engine::SerializationContext,
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, collection::VecCollectionPropertyEditorDefinition,
        enumeration::EnumPropertyEditorDefinition, inherit::InheritablePropertyEditorDefinition,
        inspectable::InspectablePropertyEditorDefinition,
    },
    script::{Script, constructor::ScriptConstructor},
};
use muster_rules::rules::{GameRules, RuleSchema};
use muster_space::CharacterMotor;

pub(crate) use self::wire::Wired;
pub use self::{
    button::Button,
    door::{Door, DoorOpening},
    game_mode::{GameMode, ModeName},
    game_type_filter::GameTypeFilter,
    jump_pad::JumpPad,
    kill_volume::KillVolume,
    lift::Lift,
    logic::{Counter, Logic, Timer},
    mover::{Mover, Repeat},
    npc::{Npc, WaveGroup, WaveSpawner},
    objective_look::ObjectiveLook,
    objectives::{AreaShape, Checkpoint, Destination, Item, Zone},
    orbit_camera::{OrbitCamera, ThirdPerson},
    player_color::PlayerColor,
    player_start::{PlayerStart, StartTeam},
    predicted_body::PredictedBody,
    prefab_asset::PrefabAsset,
    spawn_zone::SpawnZone,
    teleporter::Teleporter,
    trigger::Trigger,
    volumes::{Ladder, Water},
    wire::{Wire, tags_of, wires_of},
};
pub use crate::presentation::animation::{AimBone, CharacterAnimator, GaitClip, OneShot, ShownTo};

/// Lets scenes hold the scripts that are not actors. `schema` gives a `GameMode` the game's own rules.
pub(crate) fn register(context: &SerializationContext, schema: &RuleSchema) {
    let scripts = &context.script_constructors;
    scripts.add::<Logic>("Logic");
    scripts.add::<GameTypeFilter>("Game Type Filter");
    scripts.add::<PlayerStart>("Player Start");
    scripts.add::<SpawnZone>("Spawn Zone");
    scripts.add::<PredictedBody>("Predicted Body");
    scripts.add::<Ladder>("Ladder");
    scripts.add::<Water>("Water");
    let blank = GameMode {
        game: schema.form(&GameRules::default()),
        collision_groups: true.into(),
        ..GameMode::default()
    };
    let constructor = ScriptConstructor {
        constructor: Box::new(move || Script::new(blank.clone())),
        name: "Game Mode".into(),
        source_path: GameMode::source_path(),
        assembly_name: GameMode::type_assembly_name(),
    };
    Log::verify(scripts.add_custom(GameMode::type_uuid(), constructor));
}

/// Lets an Inspector show the fields of these scripts, and motors and prefabs in a game's own.
pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(EnumPropertyEditorDefinition::<StartTeam>::new());
    editors.insert(InheritablePropertyEditorDefinition::<StartTeam>::new());
    editors.insert(EnumPropertyEditorDefinition::<AreaShape>::new());
    editors.insert(InheritablePropertyEditorDefinition::<AreaShape>::new());
    editors.insert(EnumPropertyEditorDefinition::<DoorOpening>::new());
    editors.insert(InheritablePropertyEditorDefinition::<DoorOpening>::new());
    editors.insert(EnumPropertyEditorDefinition::<Repeat>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Repeat>::new());
    editors.insert(super::rules_editor::RulesEditor::<Wire>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<Wire>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<Wire>>::new());
    editors.insert(InspectablePropertyEditorDefinition::<WaveGroup>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<WaveGroup>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<WaveGroup>>::new());
    // A text box. `muster-editor` replaces it with a list of the game's kinds.
    editors.insert(InspectablePropertyEditorDefinition::<ModeName>::new());
    editors.insert(InheritablePropertyEditorDefinition::<ModeName>::new());
    editors.insert(EnumPropertyEditorDefinition::<ThirdPerson>::new());
    editors.insert(InheritablePropertyEditorDefinition::<ThirdPerson>::new());
    editors.insert(prefab_asset::PrefabAssetEditor);
    editors.insert(InspectablePropertyEditorDefinition::<CharacterMotor>::new());
    editors.insert(InheritablePropertyEditorDefinition::<CharacterMotor>::new());
}
