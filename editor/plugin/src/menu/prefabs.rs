//! The submenus that list the project's prefabs, and place one on the floor under the view.

use std::path::{Path, PathBuf};

use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on, make_relative_path, pool::Handle},
    graph::SceneGraph,
    gui::{
        file_browser::{FileSelectorBuilder, FileType, PathFilter},
        menu::{MenuItem, MenuItemBuilder, MenuItemContent, MenuItemMessage},
        message::UiMessage,
        widget::WidgetBuilder,
    },
    resource::model::{Model, ModelResourceExtension},
    walkdir::WalkDir,
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use super::{
    jobs, maps, open_scene,
    placing::{add, floor_under_view, placed},
};

pub(super) const ADD_PICKUP: &str = "Add Pickup";
pub(super) const ADD_PREFAB: &str = "Add Prefab";
const FOLDER: &str = "data/prefabs";
/// The word that the names of the pickups' files begin with.
const PICKUP: &str = "pickup";
/// The most prefabs in one submenu. Its last line leads to the rest.
const MAX_LINES: usize = 20;

#[derive(Default)]
pub(super) struct PrefabMenus {
    listed: Option<Vec<PathBuf>>,
    /// Each line, with its prefab unless it asks for a file.
    lines: Vec<(Handle<MenuItem>, Option<PathBuf>)>,
}

impl EditorPlugin for PrefabMenus {
    fn on_start(&mut self, editor: &mut Editor) {
        self.list(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let line = self.lines.iter().find(|it| message.destination() == it.0);
        match (message.data(), line) {
            (Some(MenuItemMessage::Open), _) => self.list(editor),
            (Some(MenuItemMessage::Click), Some((_, Some(file)))) => place(editor, file.clone()),
            (Some(MenuItemMessage::Click), Some((_, None))) => ask_for_file(editor),
            _ => {}
        }
    }
}

impl PrefabMenus {
    fn list(&mut self, editor: &mut Editor) {
        let files = WalkDir::new(FOLDER)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = files.map(|entry| entry.into_path());
        let is_scene = |it: &PathBuf| {
            it.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("rgs"))
        };
        let files = Vec::from_iter(files.filter(is_scene));
        if self.listed.as_ref() == Some(&files) {
            return;
        }
        self.lines.clear();
        let ui = editor.engine.user_interfaces.first_mut();
        for (menu, prefix) in [(ADD_PICKUP, PICKUP), (ADD_PREFAB, "")] {
            let mut widgets = ui.pair_iter();
            let Some((menu, _)) = widgets.find(|(_, it)| it.name() == menu) else {
                return;
            };
            drop(widgets);
            let named = files.iter().filter_map(|file| {
                let name = title(stem(file).strip_prefix(prefix)?);
                Some((
                    if name.is_empty() { title(prefix) } else { name },
                    Some(file.clone()),
                ))
            });
            let named = named
                .take(MAX_LINES)
                .chain([("Other File...".into(), None)]);
            let first = self.lines.len();
            for (name, file) in named {
                let widget = WidgetBuilder::new().with_name(&name);
                let line = MenuItemBuilder::new(widget.with_min_size(Vector2::new(180.0, 22.0)));
                let line = line.with_content(MenuItemContent::text(&name));
                self.lines.push((line.build(&mut ui.build_ctx()), file));
            }
            let lines = self.lines[first..].iter().map(|line| line.0);
            ui.send(menu, MenuItemMessage::Items(lines.collect()));
        }
        self.listed = Some(files);
    }
}

fn stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

/// `pickup_health` as `Pickup Health`.
fn title(stem: &str) -> String {
    let words = stem.split(['_', '-', ' ']).filter_map(|word| {
        let mut letters = word.chars();
        Some(
            letters
                .next()?
                .to_uppercase()
                .chain(letters)
                .collect::<String>(),
        )
    });
    Vec::from_iter(words).join(" ")
}

fn ask_for_file(editor: &mut Editor) {
    let scenes = FileType::new_extension("rgs").with_description("Prefab");
    let selector = FileSelectorBuilder::new(jobs::dialog(ADD_PREFAB, 520.0))
        .with_filter(PathFilter::new().with_file_type(scenes))
        .with_root("data".into())
        .with_path("data");
    maps::ask(editor, selector, place);
}

fn place(editor: &mut Editor, file: PathBuf) {
    if let Err(why) = try_to_place(editor, &file) {
        jobs::tell(editor, ADD_PREFAB, &format!("{} {why}.", file.display()));
    }
}

fn try_to_place(editor: &mut Editor, file: &Path) -> Result<(), String> {
    let is_inside = |it: &PathBuf| it.starts_with("data") && it.is_file();
    let file = make_relative_path(file).ok().filter(is_inside);
    let file = file.ok_or("is not a file in this project's data folder")?;
    if editor.scenes.current_scene_entry_ref().path.as_ref() == Some(&file) {
        return Err("is the open scene, which cannot contain itself".into());
    }
    let scene = open_scene(editor).map(|open| open.scene);
    let (scene, (floor, yaw)) =
        (scene.zip(floor_under_view(editor))).ok_or("needs an open 3D scene")?;
    let prefab = editor.engine.resource_manager.try_request::<Model>(&file);
    let prefab = block_on(prefab.ok_or("is not a prefab")?);
    let prefab = prefab.map_err(|error| format!("does not load: {error}"))?;
    let instance = prefab.instantiate(&mut editor.engine.scenes[scene]);
    add(editor, ADD_PREFAB, |graph| {
        let yaw = super::objectives::squared(yaw);
        let base = placed(graph, &title(&stem(&file)), floor, yaw).build_base();
        let (node, at) = (&mut graph[instance], base.local_transform());
        node.set_name(base.name());
        (node.local_transform_mut().set_position(**at.position())).set_rotation(**at.rotation());
        vec![instance]
    });
    Ok(())
}
