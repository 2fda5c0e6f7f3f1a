//! Making a new map and importing a level, each after asking for a file.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use fyrox::{
    core::{log::Log, make_relative_path, pool::Handle},
    gui::{
        file_browser::{
            FileSelector, FileSelectorBuilder, FileSelectorMessage, FileSelectorMode, FileType,
            PathFilter,
        },
        message::UiMessage,
    },
};
use fyrox_muster::map::ImportOptions;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

use super::{
    commands::MergeLevel,
    import_report::{self, Import},
    jobs::{self, Finish},
    open_scene,
};

const MAPS: &str = "data/maps";
const NEW_MAP: &str = "New Map";
pub(super) const IMPORT: &str = "Import Level";
const HEIGHT: f32 = 520.0;

type Answer = fn(&mut Editor, PathBuf);

#[derive(Default)]
pub(super) struct MapDialogs {
    asking: Option<(Handle<FileSelector>, Answer)>,
    last_level: Option<PathBuf>,
}

impl EditorPlugin for MapDialogs {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(FileSelectorMessage::Commit(path)) = message.data()
            && let Some((_, answer)) = self.asking.take_if(|(it, _)| message.destination() == *it)
        {
            if levels().supports_all(path) {
                self.last_level = Some(path.clone());
            }
            answer(editor, path.clone());
        }
    }
}

pub(super) fn ask_for_new_map(editor: &mut Editor) {
    Log::verify(fs::create_dir_all(MAPS));
    let names = (1..).map(|number| match number {
        1 => "new_map.rgs".to_owned(),
        _ => format!("new_map_{number}.rgs"),
    });
    let mut free = names.filter(|name| !Path::new(MAPS).join(name).exists());
    let default_file_name = free.next().unwrap_or_default().into();
    let scenes = FileType::new_extension("rgs").with_description("Map");
    let selector = FileSelectorBuilder::new(jobs::dialog(NEW_MAP, HEIGHT))
        .with_mode(FileSelectorMode::Save { default_file_name })
        .with_filter(PathFilter::new().with_file_type(scenes))
        .with_selected_file_type(0)
        .with_root(MAPS.into())
        .with_path(MAPS);
    ask(editor, selector, create_map);
}

pub(super) fn ask_for_level(editor: &mut Editor) {
    ask(editor, level_selector(editor), import_as_map);
}

pub(super) fn ask_for_level_here(editor: &mut Editor) {
    ask(editor, level_selector(editor), |editor, level| {
        let (map, options) = (None, ImportOptions::default());
        import_into(
            editor,
            Import {
                level,
                map,
                options,
            },
        );
    });
}

fn levels() -> PathFilter {
    PathFilter::new()
        .with_file_type(FileType::new_extension("glb").with_description("glTF Binary"))
        .with_file_type(FileType::new_extension("gltf").with_description("glTF"))
}

fn level_selector(editor: &Editor) -> FileSelectorBuilder {
    let last = editor.plugins.get::<MapDialogs>().last_level.as_deref();
    let folder = last.and_then(Path::parent).map(Path::to_owned);
    FileSelectorBuilder::new(jobs::dialog(IMPORT, HEIGHT))
        .with_filter(levels())
        .with_path(folder.or(env::current_dir().ok()).unwrap_or_default())
}

pub(super) fn ask(editor: &mut Editor, selector: FileSelectorBuilder, answer: Answer) {
    let ui = editor.engine.user_interfaces.first_mut();
    let selector = selector.build(&mut ui.build_ctx());
    ui.send(selector, jobs::open_modal());
    ui.send(selector, FileSelectorMessage::FocusCurrentPath);
    editor.plugins.get_mut::<MapDialogs>().asking = Some((selector, answer));
}

fn create_map(editor: &mut Editor, map: PathBuf) {
    jobs::start(editor, NEW_MAP, "Making the map...", move |content| {
        content
            .create_map(&map)
            .map_err(|error| error.to_string())?;
        Ok(Box::new(move |editor| {
            open(editor, &map);
            true
        }))
    });
}

/// Imports `level` as the map of the same name. One that exists is updated in its tab, so that
/// this can be undone.
fn import_as_map(editor: &mut Editor, level: PathBuf) {
    let name = level.with_extension("rgs");
    let map = Path::new(MAPS).join(name.file_name().unwrap_or_default());
    let known = make_relative_path(&map).ok().filter(|map| map.exists());
    let mut import = Import {
        level,
        map: known,
        options: ImportOptions::default(),
    };
    if import.map.is_some() {
        return import_into(editor, import);
    }
    jobs::start(editor, IMPORT, &doing(&import.level), move |content| {
        let level = content.import(&import.level, &map);
        let level = level.map_err(|error| error.to_string())?;
        import.map = make_relative_path(&map).ok();
        Ok(Box::new(move |editor| {
            open(editor, &map);
            import_report::show(editor, &import, &level);
            true
        }))
    });
}

/// Imports a level into a map that exists, in its tab.
pub(super) fn import_into(editor: &mut Editor, import: Import) {
    let (tab, map) = (
        editor.scenes.current_scene_entry_ref().id,
        import.map.clone(),
    );
    jobs::start(editor, IMPORT, &doing(&import.level), move |content| {
        let level = content.read_level_with(&import.level, import.options);
        let mut level = Some(level.map_err(|error| error.to_string())?);
        let mut has_asked = false;
        let finish: Finish = Box::new(move |editor| {
            if !std::mem::replace(&mut has_asked, true) {
                editor.engine.resource_manager.update_or_load_registry();
                let show = map.clone().map(Message::LoadScene);
                (editor.message_sender).send(show.unwrap_or(Message::SetCurrentScene(tab)));
            }
            let current = editor.scenes.current_scene_entry_ref();
            let is_open = match &map {
                Some(_) => current.path == map,
                None => current.id == tab,
            };
            if let Some(mut level) = level.take_if(|_| is_open && open_scene(editor).is_some()) {
                level.load_textures(&editor.engine.resource_manager);
                level.load_prefabs(&editor.engine.resource_manager);
                import_report::show(editor, &import, &level);
                editor.message_sender.do_command(MergeLevel::new(level));
            }
            level.is_none()
        });
        Ok(finish)
    });
}

fn doing(level: &Path) -> String {
    let name = level.file_name().unwrap_or_default();
    format!("Importing {}...", name.display())
}

fn open(editor: &mut Editor, map: &Path) {
    // The editor's watcher may not have seen the new textures yet.
    editor.engine.resource_manager.update_or_load_registry();
    editor.message_sender.send(Message::LoadScene(map.into()));
}
