//! Draws and names doors, movers, buttons, triggers, timers, counters, wave spawners, ladders and water.

use std::f32::consts::TAU;

use fyrox::{
    core::{algebra::Point3, color::Color, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::Mesh,
        node::Node,
    },
};
use fyrox_muster::{
    Quat, Vec3,
    scripts::{Button, Counter, Door, Ladder, Mover, Repeat, Timer, Trigger, Water, WaveSpawner},
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use super::{Pen, devices::BROKEN, pen::HOVER};
use crate::{
    labels::{self, Label},
    viewport,
};

const MOVING: Color = Color::opaque(70, 160, 255);
const LOGIC: Color = Color::opaque(255, 150, 30);
const MEDIUM: Color = Color::opaque(0, 200, 220);
const HOSTILE: Color = Color::opaque(255, 70, 110);
/// How high a timer's or a counter's sign stands, in metres.
const SIGN: f32 = 1.0;

/// Corners whose numbers differ in one bit share an edge.
type Corners = [Vec3; 8];

pub(crate) struct LogicGizmos;

impl EditorPlugin for LogicGizmos {
    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let tab = editor.scenes.current_scene_entry_ref();
        let Some(open) = tab.controller.downcast_ref::<GameScene>() else {
            return;
        };
        let selected = tab.selection.as_graph().map_or(&[][..], |it| it.nodes());
        let (scene, mut labels) = (&mut editor.engine.scenes[open.scene], Vec::new());
        let is_shown = |node: &&Node| {
            node.has_scripts_assigned() && node.global_visibility() && node.is_globally_enabled()
        };
        for node in scene.graph.linear_iter().filter(is_shown) {
            let mut pen = Pen(&mut scene.drawing_context.lines, LOGIC);
            let is_selected = selected.contains(&node.handle());
            let label = draw(&mut pen, &scene.graph, node, is_selected);
            labels.extend(label.map(|(at, text)| Label {
                node: Some(node.handle()),
                shows_through: is_selected,
                ..Label::new(at, text, pen.1)
            }));
        }
        labels::put(editor, labels);
    }
}

/// Gives the place and the text of a label, for what players do not see.
fn draw(
    pen: &mut Pen<'_>,
    graph: &Graph,
    node: &Node,
    is_selected: bool,
) -> Option<(Vec3, String)> {
    let (here, name) = (place(node), node.name());
    let sign = here + Vec3::Y * SIGN;
    if let Some(door) = node.try_get_script::<Door>() {
        pen.course(graph, node, &[*door.target], *door.turns, false);
    } else if let Some(mover) = node.try_get_script::<Mover>() {
        pen.course(
            graph,
            node,
            &mover.path,
            *mover.turns,
            *mover.repeat == Repeat::Loop,
        );
    } else if let Some(button) = node.try_get_script::<Button>() {
        pen.ring(here, if is_selected { *button.reach } else { 0.35 });
    } else if node.has_script::<Trigger>() {
        let top = pen.sensors(graph, node).unwrap_or(here.y);
        return Some((here.with_y(top), name.into()));
    } else if node.has_script::<Ladder>() || node.has_script::<Water>() {
        pen.1 = MEDIUM;
        pen.sensors(graph, node);
    } else if let Some(timer) = node.try_get_script::<Timer>() {
        // A clock on a pole.
        let rim = |share: f32| sign + Quat::from_rotation_z(TAU * share) * Vec3::NEG_Y * 0.3;
        pen.path(
            [here]
                .into_iter()
                .chain((0..=16_u8).map(|it| rim(f32::from(it) / 16.0))),
        );
        pen.path([rim(0.5), sign, sign.midpoint(rim(0.25))]);
        return Some((rim(0.5), format!("{name}: {} s", *timer.seconds)));
    } else if let Some(counter) = node.try_get_script::<Counter>() {
        // Tally marks on a pole.
        let at = |x, y| sign + Vec3::new(x, y, 0.0);
        pen.path([here, at(0.0, -0.3)]);
        for x in [-0.21, -0.07, 0.07, 0.21] {
            pen.path([at(x, -0.25), at(x, 0.25)]);
        }
        pen.path([at(-0.32, -0.18), at(0.32, 0.18)]);
        return Some((at(0.0, 0.3), format!("{name}: to {}", *counter.goal)));
    } else if let Some(spawner) = node.try_get_script::<WaveSpawner>() {
        pen.spawner(graph, node, spawner);
        let waves = match *spawner.waves {
            0 => "endless waves".into(),
            1 => "1 wave".into(),
            waves => format!("{waves} waves"),
        };
        return Some((sign + Vec3::Y * 0.4, format!("{name}: {waves}")));
    }
    None
}

impl Pen<'_> {
    /// The way through `stops`, and the node's solids as they stand at the last.
    fn course(
        &mut self,
        graph: &Graph,
        node: &Node,
        stops: &[Handle<Node>],
        turns: bool,
        loops: bool,
    ) {
        let stops: Option<Vec<_>> = stops
            .iter()
            .map(|&it| graph.try_get_node(it).ok())
            .collect();
        let Some(stops @ [.., last]) = stops.as_deref() else {
            self.1 = BROKEN;
            return self.cross(place(node) + Vec3::Y);
        };
        self.1 = MOVING;
        let way = [node]
            .into_iter()
            .chain(stops.iter().copied())
            .chain(loops.then_some(node));
        let way: Vec<_> = way.map(|it| place(it) + HOVER).collect();
        self.path(way.iter().copied());
        way.windows(2)
            .for_each(|leg| self.arrowhead(leg[0], leg[1]));
        let [from, to] = [node, *last].map(|it| viewport::rotation(graph, it.handle()));
        let turn = if turns {
            to * from.inverse()
        } else {
            Quat::IDENTITY
        };
        for corners in boxes(graph, node, false) {
            let moved = corners.map(|corner| place(last) + turn * (corner - place(node)));
            edges(moved).for_each(|[from, to]| self.dashes(from, to));
        }
    }

    /// Chevrons on a pole, and at each place the circle in which NPCs appear and the way that they face.
    fn spawner(&mut self, graph: &Graph, node: &Node, spawner: &WaveSpawner) {
        let (here, sign) = (place(node), place(node) + Vec3::Y * SIGN);
        let places = spawner.places.iter().map(|&it| graph.try_get_node(it).ok());
        let places: Option<Vec<_>> = places.collect();
        self.1 = if places.is_some() { HOSTILE } else { BROKEN };
        self.path([here, sign - Vec3::Y * 0.1]);
        for top in [-0.1, 0.1, 0.3] {
            self.path(
                [[-0.3, top - 0.2], [0.0, top], [0.3, top - 0.2]]
                    .map(|[x, y]| sign + Vec3::new(x, y, 0.0)),
            );
        }
        let places = places.filter(|it| !it.is_empty()).unwrap_or(vec![node]);
        for spot in places {
            let (middle, radius) = (place(spot) + HOVER, spawner.radius.max(0.3));
            let ahead = (viewport::rotation(graph, spot.handle()) * Vec3::Z).with_y(0.0);
            let tip = middle + ahead.normalize_or(Vec3::Z) * radius;
            self.ring(middle, radius);
            self.path([middle, tip]);
            self.arrowhead(middle, tip);
            self.dashes(here + HOVER, middle);
        }
    }

    /// Gives the height of their top.
    fn sensors(&mut self, graph: &Graph, node: &Node) -> Option<f32> {
        let boxes = boxes(graph, node, true);
        boxes
            .iter()
            .flat_map(|&it| edges(it))
            .for_each(|edge| self.path(edge));
        boxes
            .iter()
            .flatten()
            .map(|corner| corner.y)
            .reduce(f32::max)
    }
}

fn place(node: &Node) -> Vec3 {
    Vec3::from_array(node.global_position().into())
}

fn edges(corners: Corners) -> impl Iterator<Item = [Vec3; 2]> {
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)));
    (pairs.filter(|(from, to)| from != to)).map(move |(from, to)| [corners[from], corners[to]])
}

/// The box round each sensor, or each solid collider, at or under `top`.
fn boxes(graph: &Graph, top: &Node, sensors: bool) -> Vec<Corners> {
    let corners = |place: &dyn Fn(Vec3) -> Vec3| {
        std::array::from_fn(|at| {
            place(Vec3::from_array(
                [1, 2, 4].map(|bit| if at & bit == 0 { -1.0 } else { 1.0 }),
            ))
        })
    };
    let of = |(handle, node): (_, &Node)| {
        let collider = node
            .cast::<Collider>()
            .filter(|it| it.is_sensor() == sensors)?;
        let half = match collider.shape() {
            ColliderShape::Cuboid(it) => Vec3::from_array(it.half_extents.into()),
            ColliderShape::Ball(it) => Vec3::splat(it.radius),
            ColliderShape::Cylinder(it) => Vec3::new(it.radius, it.half_height, it.radius),
            ColliderShape::Trimesh(it) => {
                let mesh = graph.try_get_node(it.sources.first()?.0).ok()?;
                let bounds = mesh.cast::<Mesh>().map(|_| mesh.local_bounding_box())?;
                let [middle, half] =
                    [bounds.center(), bounds.half_extents()].map(|it| Vec3::new(it.x, it.y, it.z));
                return Some(corners(&|side: Vec3| {
                    let local = Point3::<f32>::from((middle + half * side).to_array());
                    let world = mesh.global_transform().transform_point(&local);
                    Vec3::new(world.x, world.y, world.z)
                }));
            }
            _ => return None,
        };
        let turn = viewport::rotation(graph, handle);
        Some(corners(&|side| place(node) + turn * (half * side)))
    };
    graph.traverse_iter(top.handle()).filter_map(of).collect()
}
