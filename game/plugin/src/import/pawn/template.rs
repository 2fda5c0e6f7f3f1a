//! The pawn that a new one is made like: taking its body off, and keeping what that held.

use std::any::TypeId;

use fyrox::{
    asset::untyped::UntypedResource,
    core::pool::Handle,
    graph::{NodeHandleMap, SceneGraph},
    scene::{Scene, graph::Graph, node::Node},
    script::Script,
};
use glam::{Mat4, Quat, Vec3};
use muster_world::{CharacterMotor, Part, Prefab};

use super::fit::{self, matrix};
use crate::{
    presentation::animation::{CharacterAnimator, OneShot, ShownTo},
    scene::game::Game,
};

/// The name of the node that holds what the pawn carries.
const GRIP: &str = "Grip";

pub(super) struct Template {
    /// The node that has the scripts.
    pub root: Handle<Node>,
    pub parts: Vec<Part>,
    pub motor: CharacterMotor,
    /// The heights of the feet and of the top of the head.
    pub span: (f32, f32),
    pub one_shots: Vec<OneShot>,
    /// Who saw the old body.
    pub shown_to: ShownTo,
    /// With where it was.
    grip: Option<(Handle<Node>, Vec3)>,
    /// The nodes that have been taken off, and whether each was the top of what was.
    gone: Vec<(Handle<Node>, bool)>,
}

impl Template {
    /// Removes each branch of `graph` that shows something and has no collider, nor any script but an animator.
    pub fn strip(graph: &mut Graph, game: &Game) -> Self {
        graph.update_hierarchical_data();
        let top = graph.get_root();
        let nodes = || graph.traverse_iter(top);
        let scripts = nodes().flat_map(|(_, node)| node.scripts());
        let parts = Vec::from_iter(scripts.filter_map(|script| game.part_of(script)));
        let is_actor = |node: &Node| node.scripts().any(|it| game.part_of(it).is_some());
        let root = nodes().find(|(_, it)| is_actor(it)).map_or(top, |it| it.0);
        let motor = parts.iter().cloned().fold(Prefab::new(""), Prefab::with);
        let motor = motor.character_motor();
        let (one_shots, to_root) = (one_shots_in(graph), matrix(&graph[root]).inverse());
        let span = match &motor {
            Some(motor) => Some((0.0, motor.capsule().height)),
            None => fit::span(graph, root, to_root),
        };

        let grip = graph.find_by_name(root, GRIP);
        let grip = grip.map(|(grip, it)| (grip, (to_root * matrix(it)).w_axis.truncate()));
        if let Some((grip, _)) = grip {
            graph.link_nodes(grip, root);
        }
        let animators = graph.linear_iter().flat_map(|node| node.try_get_scripts());
        let is_arms = |it: &&CharacterAnimator| *it.shown_to == ShownTo::Owner;
        let (arms, bodies): (Vec<_>, Vec<_>) = animators.partition(is_arms);
        let shown_to = bodies.first().map_or(ShownTo::Others, |it| *it.shown_to);
        let kept = Vec::from_iter(arms.iter().map(|it| *it.model).chain(grip.map(|it| it.0)));
        let is_needed = |it: &Script| it.cast::<CharacterAnimator>().is_none();
        let (mut gone, mut open) = (Vec::new(), graph[top].children().to_vec());
        while let Some(branch) = open.pop() {
            let nodes = || graph.traverse_iter(branch);
            let works =
                |it: &Node| it.scripts().any(is_needed) || it.is_collider() || it.is_rigid_body();
            if kept.contains(&branch) {
                continue;
            } else if nodes().any(|(node, it)| works(it) || kept.contains(&node)) {
                open.extend_from_slice(graph[branch].children());
            } else if nodes().any(|(_, it)| it.is_mesh() && it.global_visibility()) {
                gone.extend(nodes().map(|(node, _)| (node, node == branch)));
                // The engine puts back what is taken out of an instance of another prefab.
                let node = &mut graph[branch];
                match node.resource().is_some() && !node.is_resource_instance_root() {
                    true => _ = node.set_enabled(false),
                    false => graph.remove_node(branch),
                }
            }
        }
        Self {
            root,
            parts,
            motor: motor.unwrap_or_default(),
            span: span.unwrap_or((0.0, CharacterMotor::default().height)),
            one_shots,
            shown_to,
            grip,
            gone,
        }
    }

    /// Puts `animator` on its model, or in place of the old body's if that is still there.
    pub fn put_on(&self, graph: &mut Graph, animator: CharacterAnimator) {
        let model = *animator.model;
        // What named the old body names the new, and what named a piece of it is empty.
        let mut handles = NodeHandleMap::default();
        for (node, _) in graph.pair_iter() {
            handles.insert(node, node);
        }
        for &(node, is_top) in &self.gone {
            handles.insert(node, if is_top { model } else { Handle::NONE });
        }
        let mut animator = Some(animator);
        for node in graph.linear_iter_mut().filter(|it| it.script_count() > 0) {
            handles.remap_handles(node, &[TypeId::of::<UntypedResource>()]);
            let mut old = node.try_get_scripts_mut::<CharacterAnimator>();
            if let Some(old) = old.find(|old| *old.model == model)
                && let Some(new) = animator.take()
            {
                *old = new;
            }
        }
        if let Some(animator) = animator {
            graph[model].add_script(animator);
        }
    }

    /// Puts the grip in `hand`, pointing ahead as the model stands idle, and at the size that it had.
    pub fn hand_over(
        &self,
        scene: &mut Scene,
        hand: Handle<Node>,
        model: Handle<Node>,
        notes: &mut Vec<String>,
    ) {
        let Some((grip, was_at)) = self.grip else {
            return;
        };
        notes.push(match scene.graph.try_get_node(hand) {
            Ok(hand) => format!(
                "{GRIP}, with what the pawn carries, is under {}.",
                hand.name()
            ),
            Err(_) => format!(
                "No bone is named as a right hand. Drag {GRIP} under the one that carries things."
            ),
        });
        let hand = Some(hand).filter(|it| it.is_some());
        let idle = fit::idle(scene);
        let place = |node| matrix(&idle.graph[node]);
        let holder = place(self.root).inverse() * place(hand.unwrap_or(model));
        let at = hand.map_or(was_at, |_| holder.w_axis.truncate());
        let local = holder.inverse() * Mat4::from_rotation_translation(Quat::IDENTITY, at);
        let (scale, rotation, position) = local.to_scale_rotation_translation();
        scene.graph.link_nodes(grip, hand.unwrap_or(model));
        (scene.graph[grip].local_transform_mut())
            .set_position(position.into())
            .set_rotation(rotation.normalize().into())
            .set_scale(scale.into());
    }
}

pub(super) fn one_shots_in(graph: &Graph) -> Vec<OneShot> {
    let animators = graph.linear_iter().flat_map(|node| node.try_get_scripts());
    let rows = animators.flat_map(|it: &CharacterAnimator| it.one_shots.iter().cloned());
    rows.collect()
}
