//! Giving a model its player's colour.

use fyrox::{
    core::{
        color::{Color, Hsv},
        pool::Handle,
    },
    material::MaterialResource,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use fyrox_muster::prelude::*;

/// The tag of the meshes that take the colour.
const TAG: &str = "team";

/// A player's team's colour, or without teams one of their own.
pub(super) fn color_of(rules: &Rules, player: &PlayerState) -> Color {
    // Steps of the golden angle keep any number of hues apart.
    let own = || Hsv::new(f32::from(player.index.0) * 137.5 % 360.0, 78.0, 92.0).into();
    player
        .team
        .map(|team| rules.team_color(team))
        .map_or_else(own, |[red, green, blue]| Color::opaque(red, green, blue))
}

/// Colours the tagged meshes under `root`.
pub(super) fn paint(graph: &mut Graph, root: Handle<Node>, color: Color) {
    for node in super::family(graph, root) {
        let Some(mesh) = graph[node]
            .cast_mut::<Mesh>()
            .filter(|mesh| mesh.tag() == TAG)
        else {
            continue;
        };
        for surface in mesh.surfaces_mut() {
            // Every copy of the prefab shares the material that it came with.
            let copy = surface.material().data_ref().as_loaded_ref().cloned();
            if let Some(mut material) = copy {
                material.set_property("diffuseColor", color);
                surface.set_material(MaterialResource::new_embedded(material));
            }
        }
    }
}
