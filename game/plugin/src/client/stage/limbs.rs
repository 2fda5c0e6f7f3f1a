//! Showing a prefab of several jointed bodies, each of which is an actor.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{Scene, node::Node},
};

use crate::scene::content::Visual;

/// Adds the nodes of one actor of `prefab` to the scene: those of `limb`, or else of its first body.
pub(super) fn instantiate(
    scene: &mut Scene,
    visuals: &[Visual],
    prefab: &ModelResource,
    limb: Option<Handle<Node>>,
) -> Handle<Node> {
    let (whole, graph) = (prefab.instantiate(scene), &mut scene.graph);
    let copies = visuals.iter().filter_map(|visual| match visual {
        Visual::Limb(model, node) if model == prefab => {
            let copy = graph.find(whole, &mut |it| it.original_handle_in_resource() == *node);
            Some((Some(*node), copy?.0))
        }
        _ => None,
    });
    let copies: Vec<_> = copies.collect();
    for &(_, copy) in &copies {
        graph.link_nodes(copy, graph.get_root());
    }
    let mut kept = Handle::NONE;
    for (original, copy) in copies.into_iter().chain([(None, whole)]) {
        match original == limb {
            true => kept = copy,
            false => graph.remove_node(copy),
        }
    }
    kept
}
