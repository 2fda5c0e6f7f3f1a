//! A game type as a Fyrox resource: made in the asset browser, edited in the Inspector, saved as TOML.

use std::{
    error::Error,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{
        Resource, ResourceData,
        constructor::ResourceDataConstructor,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{
        TypeUuidProvider, Uuid, log::Log, reflect::prelude::*, uuid_provider, visitor::prelude::*,
    },
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, collection::VecCollectionPropertyEditorDefinition,
        inherit::InheritablePropertyEditorDefinition,
    },
};
use muster_rules::{
    game_type::{GameType, GameTypeError},
    logic::{LogicRule, VariableRule},
    parts::{
        CarriedBy, CheckpointRules, ClassRules, Flow, ItemRules, LateJoin, ObjectiveRules, Points,
        Scoring, TeamBalance, TeamRules, TraitRule, Watch, WonBy, ZoneRules,
    },
    rules::{GameRulesForm, RuleSchema, Rules, Tie},
};

use crate::scene::rules_editor::{RulesEditor, choice_editor};

/// A reference to a `.gametype` file, for a script's field.
pub type GameTypeResource = Resource<GameTypeAsset>;

/// A way to play: rules, and how the lobby lists them.
#[derive(Clone, Debug, Reflect, Visit)]
#[visit(optional)]
pub struct GameTypeAsset {
    /// What players see it called. It must not be blank.
    name: String,
    /// A sentence or two for the lobby.
    description: String,
    /// A picture in this file's folder, such as slayer.png. Empty: no icon.
    icon: String,
    /// The lobby lists lower numbers first, and equal ones by name. 0 is listed last.
    sort_order: i32,
    /// Whether the lobby leaves it out for ordinary players.
    hidden: bool,
    /// The rules that every game has.
    rules: Rules,
    /// This game's own rules.
    game: GameRulesForm,
    #[reflect(hidden)]
    #[visit(skip)]
    schema: RuleSchema,
}

uuid_provider!(GameTypeAsset = "d41b7c92-3f6e-4a05-8b1d-c97e2a50f634");

impl GameTypeAsset {
    /// The values as the Inspector shows them. An edit can leave one out of range, so pass the
    /// rules through [`RuleSchema::validate`] before playing them.
    pub fn game_type(&self) -> GameType {
        let mut game_type = GameType::new(&self.name);
        game_type.description.clone_from(&self.description);
        game_type.icon = Some(self.icon.clone()).filter(|icon| !icon.is_empty());
        game_type.sort_order = self.sort_order;
        game_type.hidden = self.hidden;
        game_type.rules = self.rules.clone();
        for row in &mut game_type.rules.traits {
            row.game = muster_rules::rules::sealed_form(row.game.values());
        }
        game_type.game = self.game.values();
        game_type
    }

    /// A game type as fields to show and edit.
    pub fn new(game_type: GameType, schema: RuleSchema) -> Self {
        Self {
            name: game_type.name,
            description: game_type.description,
            icon: game_type.icon.unwrap_or_default(),
            sort_order: game_type.sort_order,
            hidden: game_type.hidden,
            rules: schema.editable(game_type.rules),
            game: schema.form(&game_type.game),
            schema,
        }
    }

    fn untitled(schema: RuleSchema) -> Self {
        Self::new(GameType::new("New Game Type"), schema)
    }
}

impl Default for GameTypeAsset {
    fn default() -> Self {
        Self::untitled(RuleSchema::default())
    }
}

impl ResourceData for GameTypeAsset {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        // As text, because the editor logs this error with `{:?}`.
        let not_saved = |error| format!("The game type was not saved. {error}").into();
        self.game_type().save(path, &self.schema).map_err(not_saved)
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

/// Lets `resources` load and create game types. Muster's plugin does this itself; a tool that has
/// only a resource manager calls it before the registry is scanned.
pub fn register(resources: &ResourceManager, schema: &RuleSchema) {
    resources.add_loader(GameTypeLoader(schema.clone()));
    let schema = schema.clone();
    let constructor = ResourceDataConstructor {
        type_name: std::any::type_name::<GameTypeAsset>().to_owned(),
        callback: Box::new(move || Box::new(GameTypeAsset::untitled(schema.clone()))),
    };
    let uuid = <GameTypeAsset as TypeUuidProvider>::type_uuid();
    resources
        .state()
        .constructors_container
        .add_custom(uuid, constructor);
}

/// Lets an Inspector show game types, and rules as fields of scripts. Muster's plugin does this
/// itself. A game registers editors for the structs, enums and lists inside its own rules.
pub fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    // Not the `register_*` shorthands, which panic when called twice.
    editors.insert(RulesEditor::<Rules>::new());
    editors.insert(RulesEditor::<muster_world::SafestWeights>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Rules>::new());
    editors.insert(choice_editor::<Tie>());
    editors.insert(InheritablePropertyEditorDefinition::<Tie>::new());
    editors.insert(RulesEditor::<GameRulesForm>::new());
    editors.insert(RulesEditor::<Scoring>::new());
    editors.insert(RulesEditor::<Points>::new());
    editors.insert(RulesEditor::<Flow>::new());
    editors.insert(RulesEditor::<TeamRules>::new());
    editors.insert(RulesEditor::<ClassRules>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<ClassRules>::new());
    editors.insert(RulesEditor::<TraitRule>::new());
    editors.insert(RulesEditor::<ZoneRules>::new());
    editors.insert(RulesEditor::<ItemRules>::new());
    editors.insert(RulesEditor::<CheckpointRules>::new());
    editors.insert(RulesEditor::<ObjectiveRules>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<TeamRules>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<TraitRule>::new());
    editors.insert(RulesEditor::<LogicRule>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<LogicRule>::new());
    editors.insert(RulesEditor::<VariableRule>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<VariableRule>::new());
    editors.insert(choice_editor::<WonBy>());
    editors.insert(choice_editor::<TeamBalance>());
    editors.insert(choice_editor::<LateJoin>());
    editors.insert(choice_editor::<Watch>());
    editors.insert(choice_editor::<CarriedBy>());
}

struct GameTypeLoader(RuleSchema);

impl ResourceLoader for GameTypeLoader {
    fn extensions(&self) -> &[&str] {
        &[GameType::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <GameTypeAsset as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let schema = self.0.clone();
        Box::pin(async move {
            let game_type = read_bytes(&path, &*io)
                .await
                .map_err(|cause| GameTypeError::Read {
                    file: path.clone(),
                    cause,
                })
                .and_then(|bytes| GameType::from_bytes(&bytes, &path, &schema))
                // The engine logs a failed load only as information, which a designer would miss.
                .inspect_err(|error| Log::err(error.to_string()))
                .map_err(LoadError::new)?;
            Ok(LoaderPayload::new(GameTypeAsset::new(game_type, schema)))
        })
    }
}

/// Reads no further than it takes to see that the file is too large.
async fn read_bytes(path: &Path, io: &dyn ResourceIo) -> io::Result<Vec<u8>> {
    let file = io
        .file_reader(path)
        .await
        .map_err(|error| io::Error::other(error.to_string()))?;
    let mut bytes = Vec::new();
    file.take(GameType::MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
