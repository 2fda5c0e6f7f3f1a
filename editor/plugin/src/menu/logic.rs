//! Adding a button, a trigger, a timer, a counter or a wave spawner, wired to what is selected.

use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraph,
    scene::rigidbody::RigidBodyType::Static,
};
use fyrox_muster::scripts::{Button, Counter, Door, Mover, Timer, Trigger, WaveSpawner, Wire};
use fyroxed_base::Editor;

use super::{
    devices::{DARK, add_device, glowing, painted},
    open_scene,
};

const CAP: Color = Color::opaque(0xff, 0x58, 0x40);
const PLATE: Color = Color::opaque(0xe8, 0xc0, 0x40);
/// Of a button above the floor, in metres. Players must be able to see its node.
const HEIGHT: f32 = 1.2;

pub(super) fn add_button(editor: &mut Editor) {
    let mut script = Button::default();
    script.wires = wires(editor, "uses").into();
    add_device(editor, "Add Button", None, |it| {
        it.block("post", [0.0, -0.65, 0.0], [0.16, 1.1, 0.16], painted(DARK));
        it.block("case", [0.0, -0.08, 0.0], [0.36, 0.12, 0.36], painted(DARK));
        it.block("cap", [0.0; 3], [0.24, 0.1, 0.24], glowing(CAP));
        let node = &mut it.graph[it.body];
        node.local_transform_mut().offset(Vector3::y() * HEIGHT);
        node.add_script(script);
    });
}

pub(super) fn add_trigger(editor: &mut Editor) {
    let mut script = Trigger::default();
    script.wires = wires(editor, "enters").into();
    add_device(editor, "Add Trigger", Some(Static), |it| {
        it.collider([3.0, 2.5, 3.0], true);
        it.block("rim", [0.0, 0.01, 0.0], [3.0, 0.02, 3.0], glowing(PLATE));
        it.block("plate", [0.0, 0.015, 0.0], [2.8, 0.03, 2.8], painted(DARK));
        it.graph[it.body].add_script(script);
    });
}

pub(super) fn add_timer(editor: &mut Editor) {
    let mut script = Timer::default();
    script.wires = wires(editor, "rings").into();
    add_device(editor, "Add Timer", None, |it| {
        it.graph[it.body].add_script(script)
    });
}

pub(super) fn add_counter(editor: &mut Editor) {
    let mut script = Counter::default();
    script.wires = wires(editor, "reaches").into();
    add_device(editor, "Add Counter", None, |it| {
        it.graph[it.body].add_script(script)
    });
}

pub(super) fn add_wave_spawner(editor: &mut Editor) {
    let mut script = WaveSpawner::default();
    script.wires = wires(editor, "waves_cleared").into();
    add_device(editor, "Add Wave Spawner", None, |it| {
        it.graph[it.body].add_script(script)
    });
}

/// A wire to each selected node that has one obvious thing to do.
fn wires(editor: &Editor, event: &str) -> Vec<Wire> {
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let wire = |&target| {
        let graph = &editor.engine.scenes[open_scene(editor)?.scene].graph;
        let node = graph.try_get_node(target).ok()?;
        let actions = [
            (node.has_script::<Door>(), "open"),
            (node.has_script::<Mover>(), "move"),
            (node.has_script::<Timer>(), "start"),
            (node.has_script::<Counter>(), "count"),
            (node.has_script::<WaveSpawner>(), "start"),
        ];
        let (_, action) = actions.into_iter().find(|(has_script, _)| *has_script)?;
        Some(Wire::new(event, action, target))
    };
    let selected = selection.into_iter().flat_map(|it| it.nodes());
    selected.filter_map(wire).collect()
}
