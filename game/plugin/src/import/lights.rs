//! A level's own lights, and daylight for one that has none.

use std::f32::consts::FRAC_PI_2;

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
    },
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        light::{
            BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder,
            spot::SpotLightBuilder,
        },
        node::Node,
        transform::TransformBuilder,
    },
};

use super::{
    extensions::{Light, LightKind},
    paint::srgb,
    source::Source,
};

/// Blender exports watts, or by default multiplies them by this to get candela and lux.
const LUMENS_PER_WATT: f32 = 683.0;
/// A lamp reaches to where it gives this many watts a square metre.
const FAINTEST: f32 = 0.2;

pub(super) const DAYLIGHT: Color = Color::opaque(0xb0, 0xb0, 0xbc);
/// Dimmer, so that a level's own lights show.
pub(super) const LAMPLIGHT: Color = Color::opaque(0x80, 0x80, 0x8a);

/// An empty scene in which `ambient` light falls on everything.
pub(super) fn lit_scene(ambient: Color) -> Scene {
    let mut scene = Scene::new();
    let options = &mut *scene.rendering_options;
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = ambient;
    scene
}

/// A sun, whose node is at `height`.
pub(super) fn sun(height: f32) -> Node {
    // A directional light shines down its own Y axis.
    let tilt = UnitQuaternion::rotation_between(&Vector3::y(), &Vector3::new(0.45, 1.0, -0.3));
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::y() * height)
        .with_local_rotation(tilt.unwrap_or_default());
    let base = BaseBuilder::new().with_local_transform(transform.build());
    DirectionalLightBuilder::new(shining(base, Color::opaque(0xff, 0xec, 0xd4), 2.0)).build_node()
}

/// What the intensities of a file's lights are to be divided by, to get watts.
///
/// The format's units are candela and lux, but some exporters write watts, or shares of a full light.
pub(super) fn unit(source: &Source) -> f32 {
    let strongest = |is_sun: bool| {
        let all = source.extensions.lights().iter();
        let all = all.filter(|it| (it.kind == LightKind::Directional) == is_sun);
        all.map(|it| it.intensity.unwrap_or(1.0)).reduce(f32::max)
    };
    let generator = source.json["asset"]["generator"].as_str();
    let is_photometric = match (strongest(true), strongest(false).unwrap_or(0.0)) {
        (Some(sun), lamp) => sun > 20.0 || lamp > 500.0,
        (None, lamp) => lamp > 10.0 || generator.is_some_and(|it| it.contains("Blender")),
    };
    if is_photometric { LUMENS_PER_WATT } else { 1.0 }
}

/// A node for `light`, to go under the node that has it in the file.
///
/// The engine's lamps do not fade with the square of the distance, so power becomes reach.
pub(super) fn lamp(light: &Light, unit: f32, range: Option<f32>) -> Node {
    let watts = light.intensity.unwrap_or(1.0).max(0.0) / unit;
    let [red, green, blue] = light.color.unwrap_or([1.0; 3]);
    let color = srgb([red, green, blue, 1.0]);
    // glTF's lights shine along -Z, and the engine's along -Y.
    let turn = UnitQuaternion::from_scaled_axis(Vector3::x() * FRAC_PI_2);
    let base = BaseBuilder::new()
        .with_local_transform(TransformBuilder::new().with_local_rotation(turn).build());
    let reach = range.filter(|range| *range > 0.0);
    let reach = reach.map_or((watts / FAINTEST).sqrt().clamp(4.0, 60.0), |range| {
        range.min(1000.0)
    });
    let intensity = watts.powf(0.25).min(3.0);
    // Each lamp's shadows would draw the level up to six more times.
    let lamp = |base: BaseBuilder| shining(base.with_cast_shadows(false), color, intensity);
    match light.kind {
        LightKind::Directional => {
            DirectionalLightBuilder::new(shining(base, color, watts.min(4.0))).build_node()
        }
        LightKind::Point => PointLightBuilder::new(lamp(base))
            .with_radius(reach)
            .build_node(),
        LightKind::Spot => {
            let (inner, outer) = light.spot.angles();
            let outer = outer.clamp(0.02, 1.5);
            let inner = inner.clamp(0.0, outer - 0.01);
            SpotLightBuilder::new(lamp(base))
                .with_hotspot_cone_angle(2.0 * inner)
                .with_falloff_angle_delta(2.0 * (outer - inner))
                .with_distance(reach)
                .build_node()
        }
    }
}

fn shining(base: BaseBuilder, color: Color, intensity: f32) -> BaseLightBuilder {
    BaseLightBuilder::new(base)
        .with_color(color)
        .with_intensity(intensity)
        .with_scatter_enabled(false)
}
