//! Draws each wire from its node to its target, and brightly while it has just fired.

use fyrox::{
    core::color::Color,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use fyrox_muster::{Vec3, scripts::wires_of};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use super::log;
use crate::{
    gizmos::Pen,
    labels::{self, Label},
    remembered,
};

const IDLE: Color = Color::opaque(235, 60, 170);
const LIT: Color = Color::opaque(255, 240, 40);
const BROKEN: Color = Color::opaque(255, 50, 50);
/// Straight pieces in an arch.
const PIECES: u8 = 16;
/// How much higher each of a node's wires is than the last, and the rest of this in metres.
const SPACING: f32 = 0.45;
/// How high above a node that has no mesh its wires meet.
const ANCHOR: f32 = 1.0;

pub(super) struct Wires;

impl EditorPlugin for Wires {
    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (lit, shows_all) = (log::lit(editor), remembered::choices(editor).show.wires);
        let tab = editor.scenes.current_scene_entry_ref();
        let Some(open) = tab.controller.downcast_ref::<GameScene>() else {
            return;
        };
        let selected = tab.selection.as_graph().map_or(&[][..], |it| it.nodes());
        let (scene, mut labels) = (&mut editor.engine.scenes[open.scene], Vec::new());
        let graph = &scene.graph;
        for node in graph.linear_iter().filter(|it| it.is_globally_enabled()) {
            let wires = node.scripts().filter_map(wires_of).flatten();
            for (index, wire) in wires.enumerate() {
                let is_lit = lit.contains(&(node.handle(), index));
                let is_selected = [node.handle(), wire.target]
                    .iter()
                    .any(|it| selected.contains(it));
                if !(is_lit || is_selected || shows_all && node.global_visibility()) {
                    continue;
                }
                let target = match wire.target.is_some() {
                    true => graph.try_get_node(wire.target).ok(),
                    false => Some(node),
                };
                let color = match target {
                    None => BROKEN,
                    Some(_) if is_lit => LIT,
                    Some(_) => IDLE,
                };
                let (from, rise) = (anchor(graph, node), SPACING * (index + 1) as f32);
                let to = target.map_or(from + Vec3::Y * 2.0, |it| anchor(graph, it));
                let top = Pen(&mut scene.drawing_context.lines, color).arch(from, to, rise);
                if is_lit || is_selected || target.is_none() {
                    let [when, action] =
                        [&wire.when, &wire.action].map(|it| if it.is_empty() { "?" } else { it });
                    let end = if target.is_none() {
                        " (to nothing)"
                    } else {
                        ""
                    };
                    labels.push(Label {
                        node: Some(node.handle()),
                        shows_through: true,
                        ..Label::new(top, format!("{when}: {action}{end}"), color)
                    });
                }
            }
        }
        labels::put(editor, labels);
    }
}

/// The top of what shows a node, where its wires are not hidden in it.
fn anchor(graph: &Graph, node: &Node) -> Vec3 {
    let meshes = graph
        .traverse_iter(node.handle())
        .filter(|(_, it)| it.cast::<Mesh>().is_some());
    let boxes = meshes.map(|(_, it)| it.local_bounding_box().transform(&it.global_transform()));
    let bounds = boxes.reduce(|mut all, one| {
        all.add_box(one);
        all
    });
    let top = bounds.map(|it| Vec3::from_array(it.center().into()).with_y(it.max.y));
    let place = Vec3::from_array(node.global_position().into());
    top.filter(|it| it.is_finite())
        .unwrap_or(place + Vec3::Y * ANCHOR)
}

impl Pen<'_> {
    /// Gives its highest point. From a place to itself it is a loop.
    fn arch(&mut self, from: Vec3, to: Vec3, rise: f32) -> Vec3 {
        let height = rise + (0.1 * from.distance(to)).min(3.0);
        let width = if from.distance(to) < 0.1 { 0.3 } else { 0.0 };
        let point = |piece: u8| {
            let share = f32::from(piece) / f32::from(PIECES);
            let aside = (share * std::f32::consts::TAU).sin() * width;
            from.lerp(to, share) + Vec3::new(aside, 4.0 * height * share * (1.0 - share), 0.0)
        };
        self.path((0..=PIECES).map(point));
        self.arrowhead(point(PIECES - 1), to);
        point(PIECES / 2)
    }
}
