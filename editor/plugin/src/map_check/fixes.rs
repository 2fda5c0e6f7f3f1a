//! Applying the fix of a finding, as one step of undo.

use fyrox::{
    core::{algebra::Point3, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node},
};
use fyrox_muster::{
    __internal::Mirror,
    Vec3,
    check::{Finding, FindingCode, Fix},
    scripts::GameMode,
};
use fyroxed_base::{
    Editor,
    command::{
        AddCollectionItemCommand, Command, CommandContext, CommandGroup,
        RemoveCollectionItemCommand, SetPropertyCommand,
    },
    scene::{
        GameScene,
        commands::{GameSceneContext, graph::MoveNodeCommand},
    },
};

use super::suggestions::Suggestions;
use crate::survey;

/// What the button says.
pub(super) fn label(finding: &Finding, fix: &Fix) -> &'static str {
    match (fix, finding.code) {
        (Fix::AddGameMode, _) => "Add One",
        (Fix::RemoveGameMode(_), _) => "Remove This",
        (Fix::AddStarts, _) => "Suggest",
        (Fix::SetKillHeight { .. }, _) => "Lower Height",
        (Fix::AllowAsymmetry(_), _) => "It Is Meant",
        (_, FindingCode::StartFloating | FindingCode::StartUnderKillHeight) => "Put on Floor",
        (_, FindingCode::StartsOverlap) => "Move Apart",
        _ => "Move Clear",
    }
}

pub(super) fn apply(editor: &mut Editor, fix: Fix, suggestions: &mut Suggestions) {
    // The list is a moment behind the scene, and a second click must not add a second GameMode.
    let is_listed = |state: &survey::State| {
        let mut listed = state.verdict.iter().flat_map(|verdict| &verdict.listed);
        listed.any(|(_, listed)| *listed == Some(fix))
    };
    if !survey::is_current(editor) || !survey::state(editor).is_some_and(is_listed) {
        return;
    }
    let open = editor.scenes.current_scene_controller_ref();
    let Some(open) = open.downcast_ref::<GameScene>() else {
        return;
    };
    let graph = &editor.engine.scenes[open.scene].graph;
    let (name, command) = match fix {
        Fix::AddGameMode => return crate::menu::add_game_mode(editor),
        Fix::AddStarts => return suggestions.ask(),
        Fix::RemoveGameMode(node) => ("Remove Game Mode", remove_game_mode(graph, node)),
        Fix::MoveStart { node, to } => ("Move Start", move_to(graph, node, to)),
        Fix::SetKillHeight { node, to } => ("Lower Kill Height", Some(set_kill_height(node, to))),
        Fix::AllowAsymmetry(node) => ("Allow Asymmetry", Some(allow_asymmetry(node))),
        _ => return,
    };
    if let Some(command) = command {
        let named = CommandGroup::from(vec![command]).with_custom_name(name);
        editor.message_sender.do_command(named);
    }
}

fn move_to(graph: &Graph, handle: Handle<Node>, to: Vec3) -> Option<Command> {
    let node = graph.try_get_node(handle).ok()?;
    let parent = graph.try_get_node(node.parent()).ok()?.global_transform();
    let into_parent = parent.try_inverse()?;
    let [to, now] = [Point3::from(to.to_array()), node.global_position().into()]
        .map(|point| into_parent.transform_point(&point));
    let from = **node.local_transform().position();
    Some(Command::new(MoveNodeCommand::new(
        handle,
        from,
        from + (to - now),
    )))
}

fn remove_game_mode(graph: &Graph, handle: Handle<Node>) -> Option<Command> {
    let node = graph.try_get_node(handle).ok()?;
    let is_mode = |&at: &usize| {
        node.script(at)
            .is_some_and(|it| it.cast::<GameMode>().is_some())
    };
    let index = (0..node.script_count()).rfind(is_mode)?;
    let base = getter(move |ctx| {
        let base: &mut Base = node_of(ctx, handle)?;
        Some(base)
    });
    let removal = RemoveCollectionItemCommand::new("scripts".into(), index, base);
    Some(Command::new(removal))
}

fn allow_asymmetry(handle: Handle<Node>) -> Command {
    let base = getter(move |ctx| {
        let base: &mut Base = node_of(ctx, handle)?;
        Some(base)
    });
    let property = Box::new(Mirror::exemption());
    Command::new(AddCollectionItemCommand::new(
        "properties".into(),
        property,
        base,
    ))
}

fn set_kill_height(handle: Handle<Node>, height: f32) -> Command {
    let mode = getter(move |ctx| Some(node_of(ctx, handle)?.try_get_script_mut::<GameMode>()?));
    Command::new(SetPropertyCommand::new(
        "kill_height".into(),
        Box::new(height),
        mode,
    ))
}

/// Gives a closure the signature that commands want of it, which the compiler cannot infer.
fn getter<F>(get: F) -> F
where
    F: FnMut(&mut dyn CommandContext) -> Option<&mut dyn Reflect>,
{
    get
}

fn node_of(ctx: &mut dyn CommandContext, node: Handle<Node>) -> Option<&mut Node> {
    let scene = &mut ctx.get_mut::<GameSceneContext>().scene;
    scene.graph.try_get_node_mut(node).ok()
}
