//! Making a pawn of a rigged model, and giving it to the open map.

use std::{env, path::PathBuf};

use fyrox::{
    core::{log::Log, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    gui::file_browser::{FileSelectorBuilder, FileType, PathFilter},
    resource::model::ModelResource,
    scene::node::Node,
};
use fyrox_muster::{map::ModelPawn, scripts::GameMode};
use fyroxed_base::{
    Editor,
    command::{Command, CommandContext, CommandGroup, SetPropertyCommand},
    scene::commands::GameSceneContext,
};

use super::{jobs, maps, open_scene};

const TITLE: &str = "New Pawn From Model";
const HEIGHT: f32 = 520.0;

pub(super) fn ask_for_model(editor: &mut Editor) {
    let kinds = [("glb", "glTF Binary"), ("gltf", "glTF"), ("fbx", "FBX")];
    let models = kinds
        .into_iter()
        .fold(PathFilter::new(), |all, (it, name)| {
            all.with_file_type(FileType::new_extension(it).with_description(name))
        });
    let selector = FileSelectorBuilder::new(jobs::dialog(TITLE, HEIGHT))
        .with_filter(models)
        .with_path(env::current_dir().unwrap_or_default());
    maps::ask(editor, selector, make);
}

fn make(editor: &mut Editor, model: PathBuf) {
    let like = game_mode(editor).and_then(|(_, mode)| (*mode.pawn).clone());
    let name = model.file_name().unwrap_or_default().display();
    let doing = format!("Making a pawn of {name}...");
    jobs::start(editor, TITLE, &doing, move |content| {
        let pawn = content.make_pawn(model, like.as_ref());
        let pawn = pawn.map_err(|error| error.to_string())?;
        Ok(Box::new(move |editor| {
            adopt(editor, &pawn);
            true
        }))
    });
}

fn game_mode(editor: &Editor) -> Option<(Handle<Node>, &GameMode)> {
    let open = open_scene(editor)?;
    let mut nodes = editor.engine.scenes[open.scene]
        .graph
        .traverse_iter(open.scene_content_root);
    nodes.find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

fn adopt(editor: &mut Editor, pawn: &ModelPawn) {
    let resources = &editor.engine.resource_manager;
    // The editor's watcher may not have seen the new files yet.
    resources.update_or_load_registry();
    let next = match game_mode(editor) {
        Some((node, _)) => {
            let mut prefab: ModelResource = pawn.prefab.resource_uuid().into();
            resources.request_resource(&mut prefab);
            let mode = getter(move |ctx| {
                let graph = &mut ctx.get_mut::<GameSceneContext>().scene.graph;
                let node = graph.try_get_node_mut(node).ok()?;
                Some(node.try_get_script_mut::<GameMode>()?)
            });
            let set = SetPropertyCommand::new("pawn".into(), Box::new(Some(prefab)), mode);
            let set = CommandGroup::from(vec![Command::new(set)]);
            editor
                .message_sender
                .do_command(set.with_custom_name("Set Pawn"));
            "It is this map's Pawn now."
        }
        None => "Choose it as a Game Mode's Pawn.",
    };
    let (clips, notes) = (pawn.clips.join("\n"), pawn.notes.join("\n"));
    let text = format!(
        "Made data/{}. {next}\n\n{clips}\n\n{notes}",
        pawn.asset.display()
    );
    Log::info(&text);
    jobs::tell(editor, TITLE, &text);
}

/// Gives a closure the signature that commands want of it, which the compiler cannot infer.
fn getter<F>(get: F) -> F
where
    F: FnMut(&mut dyn CommandContext) -> Option<&mut dyn Reflect>,
{
    get
}
