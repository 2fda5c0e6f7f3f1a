//! Which views show a model: the body, the arms at the camera, and what is left of the dead.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer},
        base::BaseBuilder,
        collider::BitMask,
        graph::Graph,
        mesh::Mesh,
        node::Node,
        pivot::PivotBuilder,
    },
};
use glam::{EulerRot, Mat4};
use muster_world::{Eye, Quat, Transform};

use super::{CharacterAnimator, Player, ShownTo, skeleton};
use crate::presentation::actor_script::PresentContext;

/// Seconds for which a body lies after its clip.
const LINGER: f32 = 2.0;
/// How far behind the camera the neck is kept while its player looks straight down, in metres.
const NECK_ROOM: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct Views {
    /// The first-person mask that the nodes have been set up for.
    mask: Option<u32>,
    /// Each skinned mesh, and its copy without a head. Made when they are first needed.
    headless: Option<Vec<[Handle<Node>; 2]>>,
}

impl Views {
    pub fn update(&mut self, script: &CharacterAnimator, ctx: &mut PresentContext<'_>) {
        let (graph, model, own) = (&mut ctx.scene.graph, *script.model, ctx.first_person_mask);
        if !graph.is_valid_handle(model) {
            return;
        }
        match (*script.shown_to, ctx.view) {
            (ShownTo::Owner, Some(view)) => hold_at(graph, model, view),
            (ShownTo::Everyone, Some(view)) => keep_behind(graph, model, *script.head, view),
            _ => {}
        }
        if self.mask.replace(own) == Some(own) {
            return;
        }
        match *script.shown_to {
            ShownTo::Others => restrict(graph, model, !own),
            ShownTo::Owner => {
                graph[model].set_visibility(own != 0);
                restrict(graph, model, own);
            }
            ShownTo::Everyone => {
                if own != 0 && self.headless.is_none() {
                    self.headless = Some(behead(graph, model, *script.head));
                }
                restrict(graph, *script.head, !own);
                for &[whole, headless] in self.headless.iter().flatten() {
                    for (mesh, mask) in [(whole, !own), (headless, own)] {
                        if let Ok(mesh) = graph.try_get_node_mut(mesh) {
                            mesh.render_mask.set_value_silent(BitMask(mask));
                        }
                    }
                }
            }
        }
    }
}

/// Leaves a copy of the model in the scene, which plays `clip` and then removes itself.
pub(super) fn leave_body(
    ctx: &mut PresentContext<'_>,
    model: Handle<Node>,
    player: Player,
    clip: Handle<Animation>,
) {
    let graph = &mut ctx.scene.graph;
    if !skeleton::is_under(graph, player.to_base(), model) {
        return;
    }
    let at = transform_of(skeleton::matrix_of(graph, model));
    // The engine's way of copying within a graph orphans grandchildren.
    let mut apart = Graph::new();
    let (model, player) = copy(graph, (model, player.to_base()), &mut apart);
    let (body, player) = copy(&apart, (model, player), graph);
    skeleton::place(&mut graph[body], at);
    // Its own player's camera may still be inside it.
    restrict(graph, body, !ctx.first_person_mask);
    let Ok(player) = graph.try_get_mut(player.transmute::<AnimationPlayer>()) else {
        return graph.remove_node(body);
    };
    player.set_auto_apply(true);
    let mut seconds = LINGER;
    let clips = player.animations_mut().get_value_mut_silent();
    for (handle, animation) in clips.pair_iter_mut() {
        animation.set_enabled(handle == clip);
        if handle == clip {
            seconds += animation.set_loop(false).rewind().length();
        }
    }
    graph[body].set_lifetime(Some(seconds));
}

/// Copies `top` and all under it. Gives its copy, and that of `inner`.
fn copy(
    from: &Graph,
    (top, mut inner): (Handle<Node>, Handle<Node>),
    to: &mut Graph,
) -> (Handle<Node>, Handle<Node>) {
    let (all, before, after) = (
        &mut |_, _: &Node| true,
        &mut |_, _: &mut Node| {},
        &mut |_, _, _: &mut Node| {},
    );
    let (top, copies) = from.copy_node(top, to, false, all, before, after);
    copies.map(&mut inner);
    (top, inner)
}

/// Shows `top` and all under it to the views in `mask` alone.
fn restrict(graph: &mut Graph, top: Handle<Node>, mask: u32) {
    if graph.is_valid_handle(top) {
        for node in Vec::from_iter(graph.traverse_handle_iter(top)) {
            graph[node].render_mask.set_value_silent(BitMask(mask));
        }
    }
}

/// Keeps a node at the camera, which turns between ticks as the pawn does not.
fn hold_at(graph: &mut Graph, node: Handle<Node>, view: Eye) {
    let way = view.direction;
    let (yaw, pitch) = (way.x.atan2(way.z), way.y.atan2(way.x.hypot(way.z)));
    let facing = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
    let parent = skeleton::matrix_of(graph, graph[node].parent());
    let at =
        transform_of(parent.inverse() * Mat4::from_rotation_translation(facing, view.position));
    if at.position.is_finite() && at.rotation.is_finite() {
        graph[node].set_position(at.position.into());
        graph[node].set_rotation(at.rotation.into());
    }
}

/// Draws a body back by as much as it leans, so that its player looks down on its front.
fn keep_behind(graph: &mut Graph, model: Handle<Node>, head: Handle<Node>, view: Eye) {
    let ahead = view.direction.with_y(0.0).normalize_or_zero();
    let neck = skeleton::matrix_of(graph, head).w_axis.truncate();
    let back = (neck - view.position).dot(ahead) - NECK_ROOM * view.direction.y.min(0.0);
    let parent = skeleton::matrix_of(graph, graph[model].parent());
    let shift = parent.inverse().transform_vector3(-ahead * back.max(0.0));
    if graph.is_valid_handle(head) && shift.is_finite() {
        graph[model].local_transform_mut().offset(shift.into());
    }
}

fn transform_of(matrix: Mat4) -> Transform {
    let (scale, rotation, position) = matrix.to_scale_rotation_translation();
    Transform {
        position,
        rotation: rotation.normalize(),
        scale,
    }
}

/// Copies each skinned mesh, with the head drawn into its joint. Shrinking the bone itself would
/// show in the other views of a split screen.
fn behead(graph: &mut Graph, model: Handle<Node>, head: Handle<Node>) -> Vec<[Handle<Node>; 2]> {
    if !graph.is_valid_handle(head) {
        return Vec::new();
    }
    let speck = graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node());
    graph.link_nodes(speck, head);
    graph[speck].set_scale(Vector3::repeat(1e-4));
    let nodes = Vec::from_iter(graph.traverse_handle_iter(model));
    let copies = nodes.into_iter().filter_map(|whole| {
        let is_head = |bone| skeleton::is_under(graph, bone, head);
        let shrunk = |&bone: &Handle<Node>| if is_head(bone) { speck } else { bone };
        let surfaces = graph[whole].cast::<Mesh>()?.surfaces().iter();
        let bones = surfaces.map(|surface| Vec::from_iter(surface.bones().iter().map(shrunk)));
        let bones = Vec::from_iter(bones);
        bones.iter().flatten().find(|&&bone| bone == speck)?;
        let mut copy = graph.copy_single_node(whole);
        for (surface, bones) in copy
            .cast_mut::<Mesh>()?
            .surfaces_mut()
            .iter_mut()
            .zip(bones)
        {
            surface.bones.set_value_silent(bones);
        }
        let (copy, parent) = (graph.add_node(copy), graph[whole].parent());
        graph.link_nodes(copy, parent);
        Some([whole, copy])
    });
    copies.collect()
}
