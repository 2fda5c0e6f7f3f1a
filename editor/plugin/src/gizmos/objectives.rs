//! Draws and names each objective and spawn zone, in its side's colour.

use std::f32::consts::TAU;

use fyrox::{
    core::{color::Color, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::message::UiMessage,
    scene::{debug::Line, graph::Graph, node::Node},
};
use fyrox_muster::{
    Quat, Team, Transform, Vec3,
    objective::{Area, Objective},
    rules::Rules,
    scripts::{Checkpoint, Destination, Item, SpawnZone, Zone},
    spawn::PlacedSpawnZone,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use super::{Pen, filter::Filter, pen::HOVER};
use crate::{
    labels::{self, Label},
    playtest, viewport,
};

const NOBODY: Color = Color::opaque(255, 214, 70);
const DRAWS: Color = Color::opaque(0, 190, 175);
const REPELS: Color = Color::opaque(240, 70, 160);
/// Of the mast that marks an item, in metres.
const MAST: f32 = 2.0;
/// How far a click may miss a line, in radians as the camera sees it.
const TOLERANCE: f32 = 0.01;

#[derive(Default)]
pub(crate) struct ObjectiveGizmos {
    filter: Filter,
    drawn: Vec<(Handle<Node>, Vec<Line>)>,
}

/// The nearest node whose lines a ray passes, and how far along the ray.
pub(crate) fn outline_at(editor: &Editor, eye: Vec3, way: Vec3) -> Option<(Handle<Node>, f32)> {
    let pass = |line: &Line| {
        let [begin, end] = [line.begin, line.end].map(|it| Vec3::from_array(it.into()) - eye);
        let [from, along] = [begin, end - begin].map(|it| it.reject_from_normalized(way));
        let share = -from.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        let nearest = begin.lerp(end, share.clamp(0.0, 1.0));
        let distance = nearest.dot(way);
        (nearest.distance(way * distance) < TOLERANCE * distance).then_some(distance)
    };
    let drawn = editor.plugins.get::<ObjectiveGizmos>().drawn.iter();
    let hits =
        drawn.flat_map(|(node, lines)| lines.iter().filter_map(pass).map(|far| (*node, far)));
    hits.min_by(|a, b| a.1.total_cmp(&b.1))
}

impl EditorPlugin for ObjectiveGizmos {
    fn on_start(&mut self, editor: &mut Editor) {
        self.filter = Filter::build(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.filter.hear(message, editor);
    }

    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.drawn.clear();
        let hidden = self.filter.update(editor);
        // While a playtest is painted, that is what the designer is reading.
        let idle = playtest::idle_objectives(editor).map(<[_]>::to_vec);
        let tab = editor.scenes.current_scene_entry_ref();
        let Some(open) = tab.controller.downcast_ref::<GameScene>() else {
            return;
        };
        let selected = tab.selection.as_graph().map_or(&[][..], |it| it.nodes());
        let (scene, mut labels) = (&mut editor.engine.scenes[open.scene], Vec::new());
        for (handle, node) in scene.graph.pair_iter() {
            if !(node.has_scripts_assigned()
                && node.global_visibility()
                && node.is_globally_enabled())
                || hidden.contains(&handle)
                || idle.iter().any(|it| it.contains(&handle)) && !selected.contains(&handle)
            {
                continue;
            }
            let mut lines = Vec::new();
            if let Some(label) = draw(&scene.graph, handle, &mut lines) {
                scene.drawing_context.lines.extend_from_slice(&lines);
                self.drawn.push((handle, lines));
                let is_selected = selected.contains(&handle);
                labels.extend((is_selected || idle.is_none()).then_some(Label {
                    node: Some(handle),
                    shows_through: is_selected,
                    ..label
                }));
            }
        }
        labels::put(editor, labels);
    }
}

fn draw(graph: &Graph, handle: Handle<Node>, lines: &mut Vec<Line>) -> Option<Label> {
    let (node, name) = (&graph[handle], graph[handle].name());
    let at = || Transform {
        position: Vec3::from_array(node.global_position().into()),
        rotation: viewport::rotation(graph, handle),
        scale: Vec3::from_array(graph.global_scale(handle).into()),
    };
    let objective = (node.try_get_script::<Zone>().map(|it| it.objective(name)))
        .or_else(|| Some(node.try_get_script::<Item>()?.objective(name)))
        .or_else(|| Some(node.try_get_script::<Destination>()?.objective(name)))
        .or_else(|| Some(node.try_get_script::<Checkpoint>()?.objective(name)));
    match objective {
        Some(objective) => draw_objective(&objective, at(), lines),
        None => Some(draw_spawn_zone(
            &node.try_get_script::<SpawnZone>()?.at(at()),
            name,
            lines,
        )),
    }
}

/// Lightened, so that black letters can be read on it.
fn side_color(side: Option<Team>, otherwise: Color) -> Color {
    side.map_or(otherwise, |team| {
        let [r, g, b] = team.color().map(|it| it + (255 - it) / 5);
        Color::opaque(r, g, b)
    })
}

/// A zone is a cage, a destination a dashed one with an arrow into it, and an item a diamond on a mast.
fn draw_objective(objective: &Objective, at: Transform, lines: &mut Vec<Line>) -> Option<Label> {
    let (outline, height, posts): (Vec<_>, _, _) = match objective.area {
        Area::Cylinder { radius, height } => {
            let turns = (0..=24_u8).map(|it| Quat::from_rotation_y(TAU * f32::from(it) / 24.0));
            (
                turns.map(|turn| turn * Vec3::X * radius).collect(),
                height,
                6,
            )
        }
        Area::Box { size } => {
            let corners = [
                [-0.5, -0.5],
                [-0.5, 0.5],
                [0.5, 0.5],
                [0.5, -0.5],
                [-0.5, -0.5],
            ];
            (
                corners.map(|[x, z]| size * Vec3::new(x, 0.0, z)).into(),
                size.y,
                1,
            )
        }
        _ => return None,
    };
    let (feet, turn) = (at.position + HOVER, Quat::from_rotation_y(at.yaw()));
    let outline: Vec<_> = outline.into_iter().map(|it| feet + turn * it).collect();
    let color = side_color(objective.side, NOBODY);
    let (mut pen, mut top) = (Pen(lines, color), Vec3::Y * height);
    pen.path(outline.iter().copied());
    let posts = outline.iter().skip(1).step_by(posts);
    let profile = objective.profile(&Rules::default());
    match profile {
        it if it.is_portable => {
            top = Vec3::Y * MAST;
            let middle = feet + top - Vec3::Y * 0.3;
            pen.path([feet, feet + top]);
            for side in [Vec3::X, Vec3::Z] {
                pen.path([Vec3::Y, side, -Vec3::Y, -side, Vec3::Y].map(|it| middle + it * 0.3));
            }
        }
        it if !it.is_taken => {
            posts.for_each(|&post| pen.dashes(post, post + top));
            pen.path([feet + top, feet]);
            pen.arrowhead(feet + top, feet);
        }
        _ => {
            posts.for_each(|&post| pen.path([post, post + top]));
            pen.path(outline.iter().map(|&it| it + top));
        }
    }
    let kind = match objective.order {
        0 => profile.noun.into(),
        order => format!("{} {order}", profile.noun),
    };
    let tags = match objective.tags.join(" ") {
        tags if tags.is_empty() => "no tag".into(),
        tags => tags,
    };
    let text = format!("{} ({kind}: {tags})", objective.name);
    Some(Label {
        from_afar: Some(objective.name.clone()),
        ..Label::new(feet + top, text, color)
    })
}

/// The edges of its box: whole if it draws players, and dashed if it repels them.
fn draw_spawn_zone(zone: &PlacedSpawnZone, name: &str, lines: &mut Vec<Line>) -> Label {
    let repels = zone.pull < 0.0;
    let color = side_color(zone.team, if repels { REPELS } else { DRAWS });
    let mut pen = Pen(lines, color);
    let corner = |bits: u8| {
        let share = Vec3::from_array([1, 2, 4].map(|bit| f32::from(bits & bit != 0) - 0.5));
        zone.transform.position + zone.transform.rotation * (zone.size * share)
    };
    for from in 0..8 {
        for to in [1, 2, 4].map(|bit| from | bit) {
            match repels {
                _ if to == from => {}
                true => pen.dashes(corner(from), corner(to)),
                false => pen.path([corner(from), corner(to)]),
            }
        }
    }
    let verb = if repels { "repels" } else { "draws" };
    let text = format!("{name} ({verb} {})", zone.pull.abs());
    Label::new(corner(2).midpoint(corner(7)), text, color)
}
