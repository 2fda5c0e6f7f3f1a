//! Game types as resources, handled as the asset browser and the Inspector handle them.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{TypeUuidProvider, futures::executor::block_on, reflect::prelude::*, task::TaskPool},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
};
use fyrox_muster::{
    __internal::{register_game_type_editors, register_game_types},
    rules::{GameTypeAsset, GameTypeResource},
};
use muster_rules::{
    game_type::GameType,
    rules::{RuleSchema, RuleTable, Tie},
};
use tempfile::TempDir;

const DUEL: &str =
    "# Ours\nName = 'Duel'\n\n[rules]\nscore_goal = 5 # short\n\n[game]\ngravity = 1.6\n";

#[derive(Clone, Debug, Default, Reflect)]
struct Moon {
    #[reflect(min_value = 0.0, max_value = 50.0)]
    gravity: f32,
}

impl RuleTable for Moon {}

fn schema() -> RuleSchema {
    RuleSchema::default().with_game_rules::<Moon>()
}

/// A scratch data folder that holds one game type.
struct Project {
    _folder: TempDir,
    file: PathBuf,
    resources: ResourceManager,
}

impl Project {
    fn new(text: &str) -> Self {
        // The engine loads only from below the working directory, which all tests share.
        env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
        let folder = tempfile::tempdir_in(".").unwrap();
        let relative = Path::new(folder.path().file_name().unwrap());
        let file = relative.join("Mêlée à deux.GameType");
        fs::write(&file, text).unwrap();

        let resources = ResourceManager::new(Arc::new(FsResourceIo), Arc::new(TaskPool::new()));
        resources
            .state()
            .resource_registry
            .lock()
            .set_path(relative.join("resources.registry"));
        register_game_types(&resources, &schema());
        resources.update_or_load_registry();
        Self {
            _folder: folder,
            file,
            resources,
        }
    }

    fn load(&self) -> Result<GameTypeResource, String> {
        block_on(self.resources.request::<GameTypeAsset>(&self.file))
            .map_err(|error| error.to_string())
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }
}

fn set(resource: &GameTypeResource, property: &str, value: impl Reflect) {
    let asset: &mut dyn Reflect = &mut *resource.data_ref();
    asset.set_field_by_path(property, Box::new(value), &mut |result| {
        assert!(result.is_ok())
    });
}

#[test]
fn a_resource_holds_what_its_file_says() {
    let project = Project::new(&format!(
        "icon = 'a.png'\nhidden = true\nsort_order = 3\ndescription = 'd'\n{DUEL}"
    ));
    let game_type = project.load().unwrap().data_ref().game_type();
    assert_eq!(game_type, GameType::load(&project.file, &schema()).unwrap());
}

#[test]
fn a_broken_file_fails_to_load_with_its_line_and_key() {
    let error = Project::new("name = 'x'\n[rules]\nteams = 9")
        .load()
        .unwrap_err();
    assert!(
        error.contains("deux.GameType:3: `rules.teams` must be"),
        "{error}"
    );
}

#[test]
fn inspector_edits_are_saved_between_the_comments() {
    let project = Project::new(DUEL);
    let resource = project.load().unwrap();
    set(&resource, "rules.score_goal", 7_u32);
    set(&resource, "rules.tie", Tie::Draw);
    set(&resource, "game.gravity", 3.7_f32);
    resource.save(&project.file).unwrap();
    let expected = DUEL
        .replace("5 # short", "7 # short\ntie = \"draw\"")
        .replace("1.6", "3.7");
    assert_eq!(project.text(), expected);
}

#[test]
fn a_value_out_of_range_stays_out_of_the_file_until_it_is_corrected() {
    let project = Project::new(DUEL);
    let resource = project.load().unwrap();
    set(&resource, "rules.teams", 9_u8);
    set(&resource, "game.gravity", -1.0_f32);
    let error = resource.save(&project.file).unwrap_err().to_string();
    assert!(
        error.contains("`rules.teams`") && error.contains("`game.gravity`"),
        "{error}"
    );
    assert_eq!(project.text(), DUEL);

    set(&resource, "rules.teams", 2_u8);
    set(&resource, "game.gravity", 1.0_f32);
    resource.save(&project.file).unwrap();
    assert!(project.text().contains("teams = 2"));
}

#[test]
fn the_asset_browser_creates_a_file_that_loads_and_has_the_games_own_rules() {
    let project = Project::new(DUEL);
    let uuid = <GameTypeAsset as TypeUuidProvider>::type_uuid();
    let mut created = project
        .resources
        .state()
        .constructors_container
        .try_create(&uuid)
        .unwrap();
    let file = project.file.with_file_name("new.gametype");
    assert!(created.can_be_saved());
    created.save(&file).unwrap();
    assert_eq!(
        GameType::load(&file, &schema()).unwrap(),
        GameType::new("New Game Type")
    );
    assert!(
        fs::read_to_string(file)
            .unwrap()
            .contains("[game]\ngravity = 0")
    );
}

#[test]
fn every_field_has_an_editor_and_every_standard_one_a_tooltip() {
    fn check(
        object: &dyn Reflect,
        editors: &PropertyEditorDefinitionContainer,
        seen: &mut Vec<String>,
    ) {
        object.fields_ref(&mut |fields| {
            for field in fields {
                let kind = field.value.field_value_as_any_ref().type_id();
                assert!(editors.definitions().contains_key(&kind), "{}", field.name);
                assert!(
                    field.name == "gravity" || !field.doc.is_empty(),
                    "{}",
                    field.name
                );
                seen.push(field.name.to_owned());
                check(field.value.field_value_as_reflect(), editors, seen);
            }
        });
    }
    let editors = PropertyEditorDefinitionContainer::with_default_editors();
    register_game_type_editors(&editors);
    let mut seen = Vec::new();
    check(
        &*Project::new(DUEL).load().unwrap().data_ref(),
        &editors,
        &mut seen,
    );
    assert!(
        ["name", "tie", "gravity"]
            .iter()
            .all(|name| seen.contains(&name.to_string()))
    );
}
