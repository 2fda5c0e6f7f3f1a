//! Making a door or a ladder of a mesh that is in the map, such as an imported one.

use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::GetField},
    graph::SceneGraph,
    scene::{
        base::{Base, BaseBuilder, ScriptRecord},
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use fyrox_muster::scripts::{Door, Ladder};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};

use super::{Item, commands::AddNodes, jobs, open_scene};

pub(super) const ITEMS: &[Item] = &[
    Item::in_scene("Door", make_door),
    Item::in_scene("Ladder", make_ladder),
];

const DOOR: &str = "Turn Mesh Into Door";
const LADDER: &str = "Turn Mesh Into Ladder";
/// The least side of a ladder's sensor, in metres.
const THINNEST: f32 = 0.2;

/// It slides aside by its own width, to a pivot that is then selected.
fn make_door(editor: &mut Editor) {
    convert(editor, DOOR, |graph, mesh| {
        let (node, bounds) = (&graph[mesh], graph[mesh].local_bounding_box());
        let sides = (0..3).map(|axis| Vector3::ith(axis, (bounds.max - bounds.min)[axis]));
        let width =
            |side: &Vector3<f32>| node.global_transform().transform_vector(side).xz().norm();
        let aside = sides.max_by(|a, b| width(a).total_cmp(&width(b)));
        let open = part(node, "open", aside.unwrap_or_default());
        let open = graph.add_node(PivotBuilder::new(open).build_node());
        let mut door = Door::default();
        door.target = open.into();
        (open, Change::Script(door))
    });
}

/// The box round it is climbed, and it no longer blocks.
fn make_ladder(editor: &mut Editor) {
    convert(editor, LADDER, |graph, mesh| {
        let (node, bounds) = (&graph[mesh], graph[mesh].local_bounding_box());
        // A collider ignores the scale of what is above it.
        let scale = graph.global_scale(mesh);
        let half = bounds.half_extents().component_mul(&scale);
        let half = half.map(|half| half.abs().max(THINNEST / 2.0));
        let sensor =
            ColliderBuilder::new(part(node, "sensor", bounds.center().component_mul(&scale)))
                .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
                .with_sensor(true);
        let (body, solids) = (part(node, "volume", Vector3::zeros()), bodies(graph, mesh));
        let body = body
            .with_script(Ladder::default())
            .with_child(sensor.build(graph));
        let body = RigidBodyBuilder::new(body).with_body_type(RigidBodyType::Static);
        (graph.add_node(body.build_node()), Change::Disable(solids))
    });
}

fn part(of: &Node, name: &str, position: Vector3<f32>) -> BaseBuilder {
    BaseBuilder::new()
        .with_name(format!("{} {name}", of.name()))
        .with_local_transform(
            TransformBuilder::new()
                .with_local_position(position)
                .build(),
        )
}

fn bodies(graph: &Graph, mesh: Handle<Node>) -> Vec<Handle<Node>> {
    let children = graph[mesh].children().iter().copied();
    children
        .filter(|&it| graph[it].is_rigid_body() && graph[it].is_enabled())
        .collect()
}

/// `build` makes a node to go under the selected mesh, and says what else changes.
fn convert(
    editor: &mut Editor,
    step: &'static str,
    build: impl FnOnce(&mut Graph, Handle<Node>) -> (Handle<Node>, Change),
) {
    let Some(scene) = open_scene(editor).map(|open| open.scene) else {
        return;
    };
    let graph = &mut editor.engine.scenes[scene].graph;
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let mesh = match selection.map(|it| it.nodes()) {
        Some(&[node]) if graph[node].is_mesh() => node,
        _ => return jobs::tell(editor, step, "Select one mesh first."),
    };
    let is_scripted = |&it: &Handle<Node>| graph[it].has_scripts_assigned();
    if graph[mesh].has_script::<Door>() || bodies(graph, mesh).iter().any(is_scripted) {
        return jobs::tell(editor, step, "The mesh is a device already.");
    }
    if step == DOOR && bodies(graph, mesh).len() != 1 {
        let text = "A door needs one rigid body under its mesh, as a solid imported mesh has. Or use Add Door.";
        return jobs::tell(editor, step, text);
    }
    let (added, change) = build(graph, mesh);
    graph.link_nodes(added, mesh);
    let added = AddNodes::new(step, graph, vec![added]);
    editor.message_sender.do_command(Convert {
        mesh,
        added,
        change,
    });
}

#[derive(Debug)]
enum Change {
    Script(Door),
    Disable(Vec<Handle<Node>>),
}

#[derive(Debug)]
struct Convert {
    mesh: Handle<Node>,
    added: AddNodes,
    change: Change,
}

impl Convert {
    fn set(&self, context: &mut dyn CommandContext, is_done: bool) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let mesh: &mut Base = &mut graph[self.mesh];
        match &self.change {
            Change::Script(door) if is_done => mesh.add_script(door.clone()),
            // The engine's way leaves an empty slot until the game runs.
            Change::Script(_) => {
                mesh.get_field_mut::<Vec<ScriptRecord>>("scripts", &mut |scripts| {
                    _ = scripts.and_then(Vec::pop);
                })
            }
            Change::Disable(bodies) => bodies
                .iter()
                .for_each(|&it| _ = graph[it].set_enabled(!is_done)),
        }
    }
}

impl CommandTrait for Convert {
    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.added.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.added.execute(context);
        self.set(context, true);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.set(context, false);
        self.added.revert(context);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.added.finalize(context);
    }
}
