//! Colours, textures and lights.

use std::fs;

use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraphNode,
    material::Material,
    resource::texture::TextureMagnificationFilter,
    scene::{
        light::{BaseLight, directional::DirectionalLight, point::PointLight, spot::SpotLight},
        mesh::{
            RenderPath,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
    },
};
use fyrox_muster::map::LoadedMap;
use serde_json::json;

use super::export::{Export, PNG, find};
use crate::project::Project;

fn floor_material(loaded: &LoadedMap) -> Material {
    let floor = find(loaded, "Floor").unwrap().as_mesh();
    floor.surfaces()[0].material().data_ref().clone()
}

#[test]
fn the_colours_of_materials_and_of_vertices_are_kept() {
    let mut export = Export::yard();
    let pbr = json!({"baseColorFactor": [1.0, 0.216, 0.0, 1.0]});
    export.primitive(0)["material"] =
        (export.push("materials", json!({"pbrMetallicRoughness": pbr}))).into();
    export.primitive(0)["attributes"]["COLOR_0"] = export.floats(&[[0.0, 0.216, 1.0]; 4]).into();
    let loaded = export.load();

    let material = floor_material(&loaded);
    let properties = material.property_group_ref("properties").unwrap();
    let property = |name| properties.property_ref(name).unwrap();
    assert_eq!(
        property("color").as_color(),
        Some(Color::opaque(255, 128, 0))
    );
    assert_eq!(property("vertexColors").as_float(), Some(1.0));
    let data = find(&loaded, "Floor").unwrap().as_mesh().surfaces()[0].data();
    let data = data.data_ref();
    let vertex = data.vertex_buffer.get(0).unwrap();
    let color = vertex.read_4_u8(VertexAttributeUsage::Color).unwrap();
    assert_eq!(<[u8; 4]>::from(color), [0, 128, 255, 255]);
}

#[test]
fn a_texture_becomes_one_asset_that_keeps_its_filter_and_its_tiling() {
    for is_embedded in [true, false] {
        let project = Project::new();
        let mut export = Export::yard();
        project.write(".art/exports/bricks.png", PNG);
        let image = match is_embedded {
            true => json!({"name": "../../bricks", "bufferView": export.view(PNG)}),
            false => json!({"uri": "bricks.png"}),
        };
        export.texture(image);
        export.json["textures"][0]["sampler"] =
            export.push("samplers", json!({"magFilter": 9728})).into();
        export.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
            json!({"KHR_texture_transform": {"scale": [4, 2], "offset": [0.5, 0]}});
        export.json["extensionsRequired"] = json!(["KHR_texture_transform"]);
        export.import(&project).unwrap();
        export.import(&project).unwrap();

        let files = fs::read_dir(project.path("textures/level")).unwrap();
        assert_eq!(files.count(), 3, "the image, its .meta and its .options");
        let loaded = project.load().unwrap();
        let texture = floor_material(&loaded).texture("diffuseTexture").unwrap();
        let filter = texture.data_ref().magnification_filter();
        assert_eq!(filter, TextureMagnificationFilter::Nearest);
        let data = find(&loaded, "Floor").unwrap().as_mesh().surfaces()[0].data();
        let data = data.data_ref();
        let far_corner = data.vertex_buffer.get(2).unwrap();
        let uv = far_corner.read_2_f32(VertexAttributeUsage::TexCoord0);
        assert_eq!(<[f32; 2]>::from(uv.unwrap()), [4.5, 2.0]);
    }
}

#[test]
fn a_level_has_its_own_lights_or_else_a_sun() {
    let count = |loaded: &LoadedMap| {
        let nodes = loaded.scene.graph.linear_iter();
        nodes
            .filter_map(|it| it.component_ref::<BaseLight>())
            .count()
    };
    let dark = Export::yard().load();
    let sun = find(&dark, "Sun").unwrap();
    assert!(sun.cast::<DirectionalLight>().is_some() && sun.up_vector().y > 0.5);
    assert_eq!(count(&dark), 1);

    let mut export = Export::yard();
    export.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    // Blender's first lamp, of 1000 W.
    export.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [
        {"type": "point", "intensity": 54351.4, "color": [1, 0, 0]},
        {"type": "spot", "intensity": 54351.4, "range": 7, "spot": {"outerConeAngle": 0.5}},
    ]}});
    for (light, name) in ["Bulb", "Spot"].into_iter().enumerate() {
        export.node(json!({"name": name, "extensions": {"KHR_lights_punctual": {"light": light}}}));
    }
    let lit = export.load();
    assert_eq!(count(&lit), 2);
    let bulb: &PointLight = find(&lit, "Bulb light").unwrap().cast().unwrap();
    assert_eq!(bulb.base_light_ref().color(), Color::RED);
    assert!((10.0..30.0).contains(&bulb.radius()), "{}", bulb.radius());
    assert!((1.0..4.0).contains(&bulb.base_light_ref().intensity()));
    let spot: &SpotLight = find(&lit, "Spot light").unwrap().cast().unwrap();
    assert_eq!((spot.distance(), spot.full_cone_angle()), (7.0, 1.0));
    // It shines against its up vector.
    assert!((spot.up_vector() - Vector3::z()).norm() < 1e-5);
}

#[test]
fn a_weak_lamp_is_weaker_than_a_strong_one() {
    // What Blender writes for 1 W, 9 W and 10 W.
    let intensities = [54.35, 489.2, 543.5].map(|candela| {
        let mut export = Export::yard();
        export.json["extensions"] =
            json!({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": candela}]}});
        export.node(json!({"name": "Bulb", "extensions": {"KHR_lights_punctual": {"light": 0}}}));
        let loaded = export.load();
        let bulb: &PointLight = find(&loaded, "Bulb light").unwrap().cast().unwrap();
        bulb.base_light_ref().intensity()
    });
    assert!(
        intensities.is_sorted() && intensities[2] < 1.0,
        "{intensities:?}"
    );
}

#[test]
fn specular_glossiness_keeps_its_colour_and_glass_is_blended() {
    let glossy =
        json!({"diffuseFactor": [1.0, 0.216, 0.0, 1.0], "specularFactor": [0.04, 0.04, 0.04]});
    let clear = json!({"KHR_materials_transmission": {"transmissionFactor": 1}});
    for (material, color) in [
        (
            json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}),
            [255, 128, 0, 255],
        ),
        (
            json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 0.4]}}),
            [0, 0, 255, 102],
        ),
        (json!({"extensions": clear}), [255, 255, 255, 51]),
    ] {
        let mut export = Export::yard();
        export.primitive(0)["material"] = export.push("materials", material).into();
        let loaded = export.load();
        let material = floor_material(&loaded);
        let properties = material.property_group_ref("properties").unwrap();
        let Color { r, g, b, a } = properties
            .property_ref("color")
            .unwrap()
            .as_color()
            .unwrap();
        assert_eq!([r, g, b, a], color);
        let path = find(&loaded, "Floor blended").map(|it| it.as_mesh().render_path());
        assert_eq!(path, (a < 255).then_some(RenderPath::Forward));
    }
}

#[test]
fn a_webp_image_is_a_texture() {
    let mut webp = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(4, 2, image::Rgba([9, 8, 7, 255]));
    image.write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let mut export = Export::yard();
    let view = export.view(webp.get_ref());
    export.texture(json!({"bufferView": view, "mimeType": "image/webp"}));
    export.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    export.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let texture = floor_material(&export.load())
        .texture("diffuseTexture")
        .unwrap();
    assert_eq!(texture.data_ref().data()[..4], [9, 8, 7, 255]);
}
