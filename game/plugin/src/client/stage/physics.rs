//! The scene's own physics, for debris and ragdolls. The match has its own, and never feels these.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// In a slower frame than this, debris slows down rather than fall through the floor.
const MAX_STEP: f32 = 1.0 / 30.0;

/// Makes the bodies at and under `root` static: debris bounces off them, and nothing but their
/// transforms moves them.
pub(super) fn pin(graph: &mut Graph, root: Handle<Node>) {
    if !graph.is_valid_handle(root) {
        return;
    }
    for node in Vec::from_iter(graph.traverse_handle_iter(root)) {
        if let Some(body) = graph[node].cast_mut::<RigidBody>() {
            body.set_body_type(RigidBodyType::Static);
        }
    }
}

/// Each frame: has the engine simulate only while there is a dynamic body. A copy of an actor's
/// prefab, such as a predicted grenade, is not one: whoever made it moves it.
pub(super) fn update(graph: &mut Graph, dt: f32, has_actor_script: impl Fn(&Node) -> bool) {
    let is_dynamic = |node: &Node| {
        let body = node.cast::<RigidBody>();
        body.is_some_and(|it| it.body_type() == RigidBodyType::Dynamic && it.is_globally_enabled())
    };
    let dynamic = graph.pair_iter().filter(|(_, node)| is_dynamic(node));
    let (copies, local): (Vec<_>, Vec<_>) = dynamic.map(|(body, _)| body).partition(|&body| {
        let above = graph.find_up(body, &mut |node| has_actor_script(node));
        let inside = || graph.find(body, &mut |node| has_actor_script(node));
        above.or_else(inside).is_some()
    });
    copies.into_iter().for_each(|body| pin(graph, body));
    graph.physics.enabled.set_value_silent(!local.is_empty());
    graph.physics.integration_parameters.dt = Some(dt.min(MAX_STEP));
}

#[cfg(test)]
mod tests {
    use fyrox::{
        core::algebra::{Vector2, Vector3},
        scene::{
            base::BaseBuilder,
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::RigidBodyBuilder,
        },
    };

    use super::*;

    fn cube(graph: &mut Graph, name: &str, kind: RigidBodyType, [x, y]: [f32; 2]) -> Handle<Node> {
        let shape = ColliderShape::cuboid(0.5, 0.5, 0.5);
        let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape);
        let base = BaseBuilder::new().with_child(collider.build(graph));
        let body = RigidBodyBuilder::new(base.with_name(name)).with_body_type(kind);
        let body: Handle<Node> = body.build(graph).to_base();
        graph[body].set_position(Vector3::new(x, y, 0.0));
        graph.update_hierarchical_data();
        body
    }

    fn run(graph: &mut Graph, dt: f32) {
        for _ in 0..90 {
            update(graph, dt, |node| node.name() == "copy");
            graph.update(Vector2::repeat(100.0), dt, Default::default());
        }
    }

    #[test]
    fn debris_lands_on_the_level_and_on_actors_which_stay_where_they_are_put() {
        use RigidBodyType::*;
        for dt in [1.0 / 60.0, 0.5] {
            let graph = &mut Graph::new();
            cube(graph, "level", Static, [0.0, 0.0]);
            let actor = cube(graph, "actor", Dynamic, [9.0, 9.0]);
            pin(graph, actor);
            let copy = cube(graph, "copy", Dynamic, [-5.0, 7.0]);
            run(graph, dt);
            assert!(!*graph.physics.enabled);

            graph[actor].set_position(Vector3::new(5.0, 1.0, 0.0));
            let debris = [0.0, 5.0].map(|x| cube(graph, "debris", Dynamic, [x, 3.0]));
            run(graph, dt);
            let height =
                |node: Handle<Node>| (graph[node].global_position().y * 10.0).round() / 10.0;
            let heights = [debris[0], debris[1], actor, copy].map(height);
            assert_eq!(heights, [1.0, 2.0, 1.0, 7.0]);

            debris.into_iter().for_each(|node| graph.remove_node(node));
            run(graph, dt);
            assert!(!*graph.physics.enabled);
        }
    }
}
