//! The other half's meshes and materials.

use std::collections::HashMap;

use fyrox::{
    asset::manager::ResourceManager,
    core::color::Color,
    material::{Material, MaterialProperty, MaterialResource},
    scene::mesh::surface::SurfaceResource,
};

use super::{TEAM_PAINT, reflection::reflected_surface, teams::swap_words};

/// Each is made once, and goes by the key of its original. `None` is the same as the original.
#[derive(Default)]
pub(super) struct Looks {
    shapes: HashMap<u64, Option<SurfaceResource>>,
    paints: HashMap<u64, Option<MaterialResource>>,
}

impl Looks {
    pub fn shape(&mut self, of: &SurfaceResource) -> Option<SurfaceResource> {
        let known = self.shapes.entry(of.key());
        known.or_insert_with(|| reflected_surface(of)).clone()
    }

    pub fn paint(
        &mut self,
        of: &MaterialResource,
        all: &ResourceManager,
    ) -> Option<MaterialResource> {
        let known = self.paints.entry(of.key());
        known
            .or_insert_with(|| other_file(of, all).or_else(|| other_colour(of)))
            .clone()
    }
}

/// `blue_glow.material` for `red_glow.material`, if there is such a file.
fn other_file(material: &MaterialResource, all: &ResourceManager) -> Option<MaterialResource> {
    let path = all.resource_path(material)?;
    let other = swap_words(path.to_str()?);
    let registry = all.state().resource_registry.clone();
    let is_there = registry.lock().path_to_uuid(other.as_ref()).is_some();
    (is_there && path.as_os_str() != other.as_str()).then(|| all.try_request::<Material>(other))?
}

/// An imported material in a team's colour, with its red and blue exchanged.
fn other_colour(material: &MaterialResource) -> Option<MaterialResource> {
    let mut material = material.data_ref().as_loaded_ref()?.clone();
    let values = material.property_group_ref("properties")?;
    values
        .property_ref(TEAM_PAINT)?
        .as_float()
        .filter(|&it| it > 0.5)?;
    let colour = values
        .property_ref("color")
        .and_then(MaterialProperty::as_color)?;
    let glow = values
        .property_ref("emission")
        .and_then(MaterialProperty::as_vector3);
    material.set_property(
        "color",
        Color::from_rgba(colour.b, colour.g, colour.r, colour.a),
    );
    material.set_property("emission", glow.unwrap_or_default().zyx());
    Some(MaterialResource::new_embedded(material))
}
