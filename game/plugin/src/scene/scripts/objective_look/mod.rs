//! Showing an objective in the world: its owner's colour, its outline, and an item on its carrier.

mod outline;

use std::f32::consts::TAU;

use fyrox::{
    core::{
        color::{Color, Hsv},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    material::MaterialResource,
    scene::{collider::BitMask, graph::Graph, mesh::Mesh, node::Node},
    script::ScriptTrait,
};
use muster_world::{Actor, ObjectiveView, Quat, Vec3, Winner, World};

use self::outline::Outline;
use crate::presentation::actor_script::{ActorScript, PresentContext};

/// The tag of the meshes that take the owner's colour.
const TAG: &str = "team";
/// Seconds in which the turning node goes round once.
const TURN: f32 = 6.0;
/// Blinks a second while opponents share a zone, or a fuse burns.
const BLINKS: f32 = 2.0;
const CONTESTED: Color = Color::opaque(255, 176, 32);

/// Shows the objective on the same node. Meshes under it with the tag `team` take
/// its owner's colour, and an item is hidden from its carrier's own eyes.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d93c7-e24b-4f68-8b07-d6c3f9a2714e")]
#[visit(optional)]
pub struct ObjectiveLook {
    /// Whether its outline is drawn on the floor, unless it is one that is carried.
    pub outline: InheritableVariable<bool>,

    /// Its colour while nobody owns it.
    pub neutral: InheritableVariable<Color>,

    /// A node under it that turns slowly, except while it is carried.
    pub turning: InheritableVariable<Handle<Node>>,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Shown,
}

/// What is on screen, so that only changes cost anything.
#[derive(Clone, Debug, Default)]
struct Shown {
    /// Into the current turn.
    seconds: f32,
    color: Option<Color>,
    hidden_from: u32,
    is_out: bool,
    outline: Option<(Outline, Handle<Node>)>,
}

impl Default for ObjectiveLook {
    fn default() -> Self {
        Self {
            outline: true.into(),
            neutral: Color::opaque(236, 236, 228).into(),
            turning: Handle::NONE.into(),
            shown: Shown::default(),
        }
    }
}

impl Actor for ObjectiveLook {
    type State = ();
}

impl ScriptTrait for ObjectiveLook {}

impl ActorScript for ObjectiveLook {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let world = ctx.world();
        let objective = world.objective(ctx.id);
        // Logic has taken it out of play.
        let is_out = objective.is_none() && !world.is_enabled(ctx.id);
        if std::mem::replace(&mut self.shown.is_out, is_out) != is_out {
            ctx.scene.graph[ctx.node].set_visibility(!is_out);
        }
        let Some(objective) = objective else {
            return;
        };
        self.shown.seconds = (self.shown.seconds + ctx.dt) % TURN;
        let carrier = objective.carrier.and_then(|player| world.pawn_of(player));
        let hidden_from = carrier.map_or(0, |pawn| ctx.first_person_mask_of(pawn));
        let color = match objective.owner {
            _ if objective.fuse.is_set() && self.is_blinking() => CONTESTED,
            Some(owner) => color_of(world, owner),
            None if objective.profile.is_boundary => CONTESTED,
            None => *self.neutral,
        };

        let graph = &mut ctx.scene.graph;
        if self.shown.color.replace(color) != Some(color) {
            paint(graph, ctx.node, color);
        }
        if std::mem::replace(&mut self.shown.hidden_from, hidden_from) != hidden_from {
            for node in family(graph, ctx.node) {
                graph[node]
                    .render_mask
                    .set_value_silent(BitMask(!hidden_from));
            }
        }
        if let Ok(node) = graph.try_get_node_mut(*self.turning) {
            let turns = carrier.map_or(self.shown.seconds / TURN, |_| 0.0);
            node.set_rotation(Quat::from_rotation_y(turns * TAU).into());
        }
        if *self.outline && !objective.profile.is_portable {
            self.draw_outline(ctx, &objective, color);
        }
    }
}

impl ObjectiveLook {
    fn is_blinking(&self) -> bool {
        (self.shown.seconds * BLINKS).fract() < 0.5
    }

    fn draw_outline(
        &mut self,
        ctx: &mut PresentContext<'_>,
        objective: &ObjectiveView<'_>,
        color: Color,
    ) {
        let blinks = objective.is_contested && self.is_blinking();
        let capture = objective.capture;
        let wanted = Outline::new(
            objective,
            if blinks { CONTESTED } else { color },
            capture.map(|(side, share)| (color_of(ctx, side), share)),
        );
        let at = ctx.transform(ctx.id).unwrap_or_default();
        let graph = &mut ctx.scene.graph;
        if let Some((_, old)) = self
            .shown
            .outline
            .take_if(|(shown, _)| !shown.serves_for(&wanted))
            && graph.is_valid_handle(old)
        {
            graph.remove_node(old);
        }
        let (shown, node) = self.shown.outline.get_or_insert_with(|| {
            let node = graph.add_node(wanted.node());
            graph.link_nodes(node, ctx.node);
            (wanted, node)
        });
        // An area is upright and unscaled, whatever its node is.
        let upright = at.rotation.inverse() * Quat::from_rotation_y(at.yaw());
        let stretch = shown.stretch_to(&wanted);
        if let Ok(node) = graph.try_get_node_mut(*node) {
            node.local_transform_mut()
                .set_rotation(upright.into())
                .set_scale((Vec3::new(stretch, 1.0, stretch) / at.scale).into());
        }
    }
}

pub(super) fn color_of(world: &World, side: Winner) -> Color {
    match side {
        Winner::Team(team) => {
            let [red, green, blue] = world.rules().team_color(team);
            Color::opaque(red, green, blue)
        }
        // Steps of the golden angle keep any number of hues apart.
        Winner::Player(player) => Hsv::new(f32::from(player.0) * 137.5 % 360.0, 78.0, 92.0).into(),
    }
}

fn family(graph: &Graph, root: Handle<Node>) -> Vec<Handle<Node>> {
    graph.traverse_handle_iter(root).collect()
}

pub(super) fn paint(graph: &mut Graph, root: Handle<Node>, color: Color) {
    for node in family(graph, root) {
        let mesh = graph[node].cast_mut::<Mesh>();
        let mesh = mesh.filter(|mesh| mesh.tag() == TAG);
        for surface in mesh.into_iter().flat_map(Mesh::surfaces_mut) {
            // Every copy of a prefab shares the material that it came with.
            let copy = surface.material().data_ref().as_loaded_ref().cloned();
            if let Some(mut material) = copy {
                material.set_property("diffuseColor", color);
                surface.set_material(MaterialResource::new_embedded(material));
            }
        }
    }
}
