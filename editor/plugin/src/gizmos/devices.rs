//! Draws where each jump pad, teleporter and lift leads, in the scene preview.

use fyrox::{
    core::{color::Color, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
};
use fyrox_muster::{
    CharacterMotor, Transform, Vec3,
    map::Device,
    scripts::{JumpPad, Lift, Teleporter},
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use super::{Pen, pen::HOVER};

// Deep colours, which show on a sunlit floor and are not the orange of the editor's colliders.
const PAD: Color = Color::opaque(0, 200, 60);
const TELEPORTER: Color = Color::opaque(170, 30, 255);
const LIFT: Color = Color::opaque(0, 130, 255);
pub(super) const BROKEN: Color = Color::opaque(255, 50, 50);

pub(crate) struct DeviceGizmos;

impl EditorPlugin for DeviceGizmos {
    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let controller = editor.scenes.current_scene_controller_ref();
        let Some(open) = controller.downcast_ref::<GameScene>() else {
            return;
        };
        let scene = &mut editor.engine.scenes[open.scene];
        let graph = &scene.graph;
        let is_shown = |node: &&Node| node.global_visibility() && node.is_globally_enabled();
        for node in graph.linear_iter().filter(is_shown) {
            let (lines, from) = (&mut scene.drawing_context.lines, pose(node).position);
            let mut pen = Pen(lines, BROKEN);
            let target = |target: Handle<Node>| graph.try_get_node(target).ok().map(pose);
            let drawn = if let Some(pad) = node.try_get_script::<JumpPad>() {
                target(*pad.target).map(|to| pen.throw(from, to.position, *pad.height))
            } else if let Some(teleporter) = node.try_get_script::<Teleporter>() {
                target(*teleporter.target).map(|exit| pen.exit(from, exit))
            } else if let Some(lift) = node.try_get_script::<Lift>() {
                target(*lift.target).map(|to| pen.travel(from, to.position, decks(graph, node)))
            } else {
                continue;
            };
            if drawn.is_none() {
                pen.cross(from + Vec3::Y);
            }
        }
    }
}

fn pose(node: &Node) -> Transform {
    let look = node.look_vector();
    Transform::at(Vec3::from_array(node.global_position().into())).facing(look.x.atan2(look.z))
}

/// The corners of the top of each of a lift's solid boxes.
fn decks<'a>(graph: &'a Graph, lift: &'a Node) -> impl Iterator<Item = [Vec3; 4]> {
    let nodes = std::iter::once(lift.handle()).chain(lift.children().iter().copied());
    nodes.filter_map(|node| {
        let collider = graph.try_get_node(node).ok()?.cast::<Collider>()?;
        let (ColliderShape::Cuboid(cuboid), false) = (collider.shape(), collider.is_sensor())
        else {
            return None;
        };
        let half_size = Vec3::from_array(cuboid.half_extents.into());
        let turn = crate::viewport::rotation(graph, node);
        let middle = Vec3::from_array(collider.global_position().into());
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        Some(corners.map(|[x, z]| middle + turn * (half_size * Vec3::new(x, 1.0, z))))
    })
}

impl Pen<'_> {
    /// The arc that the feet follow, and a target where they land.
    fn throw(&mut self, from: Vec3, to: Vec3, height: f32) {
        self.1 = PAD;
        let landing = to - from;
        let arc = Device::jump_pad(landing, height).course(Transform::at(from));
        if let [.., before, last] = arc[..] {
            self.arrowhead(before, last);
        }
        self.path(arc);
        for radius in [0.3, 0.6] {
            self.ring(to + HOVER, radius);
        }
    }

    /// A dashed line to a column of a pawn's size, and the way that the pawn then faces.
    fn exit(&mut self, from: Vec3, exit: Transform) {
        self.1 = TELEPORTER;
        let pawn = CharacterMotor::default().capsule();
        let waist = Vec3::Y * pawn.height / 2.0;
        self.dashes(from + waist, exit.position + waist);
        for height in [HOVER, waist, waist * 2.0] {
            self.ring(exit.position + height, pawn.radius);
        }
        for height in [HOVER, waist] {
            let tail = exit.position + height;
            self.path([tail, tail + exit.forward() * 1.3]);
            self.arrowhead(tail, tail + exit.forward() * 1.3);
        }
    }

    /// A two-headed arrow, and the deck at the far stop with the lines that its corners follow.
    fn travel(&mut self, from: Vec3, to: Vec3, decks: impl Iterator<Item = [Vec3; 4]>) {
        self.1 = LIFT;
        self.path([from, to]);
        self.arrowhead(from, to);
        self.arrowhead(to, from);
        for corners in decks {
            let far = corners.map(|corner| corner + to - from + HOVER);
            self.path(far.into_iter().chain([far[0]]));
            for (near, far) in corners.into_iter().zip(far) {
                self.dashes(near, far);
            }
        }
    }

    /// Marks a device that has no target.
    pub(super) fn cross(&mut self, middle: Vec3) {
        for (x, z) in [(0.5, 0.0), (-0.5, 0.0), (0.0, 0.5), (0.0, -0.5)] {
            let arm = Vec3::new(x, 0.5, z);
            self.path([middle - arm, middle + arm]);
        }
    }
}
