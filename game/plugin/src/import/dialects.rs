//! Rewriting what some exporters write as the plain glTF that the rest of the importer reads.

use serde_json::{Map, Value, json};

/// What share of the light a surface that is no metal reflects.
const DIELECTRIC: f64 = 0.04;
/// How opaque clear glass is drawn, so that it shows at all.
const GLASS: f64 = 0.2;

pub(super) fn rewrite(json: &mut Value) {
    // The `gltf` crate wants a list in every scene.
    for scene in objects(json, "scenes") {
        scene.entry("nodes").or_insert(json!([]));
    }
    for texture in objects(json, "textures") {
        let webp = texture
            .get("extensions")
            .map(|it| &it["EXT_texture_webp"]["source"]);
        if let Some(webp) = webp.filter(|it| it.is_u64()).cloned() {
            texture.entry("source").or_insert(webp);
        }
    }
    for material in objects(json, "materials") {
        let extensions = material.get("extensions").cloned().unwrap_or_default();
        if let Some(glossy) = extensions.get("KHR_materials_pbrSpecularGlossiness") {
            material.insert("pbrMetallicRoughness".into(), metallic_roughness(glossy));
        }
        let clear = extensions["KHR_materials_transmission"]["transmissionFactor"].as_f64();
        if let Some(clear) = clear.filter(|it| *it > 0.0) {
            see_through(material, clear.min(1.0));
        }
    }
}

fn objects<'a>(
    json: &'a mut Value,
    list: &str,
) -> impl Iterator<Item = &'a mut Map<String, Value>> {
    let list = json.get_mut(list).and_then(Value::as_array_mut);
    list.into_iter().flatten().filter_map(Value::as_object_mut)
}

fn factors<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|at| list[at].as_f64().unwrap_or(1.0))
}

/// The nearest to a material of specular colour and glossiness.
fn metallic_roughness(glossy: &Value) -> Value {
    let (diffuse, specular) = (
        factors::<4>(&glossy["diffuseFactor"]),
        factors::<3>(&glossy["specularFactor"]),
    );
    let brightest = |color: &[f64]| color.iter().take(3).copied().fold(0.0, f64::max);
    // The factors only scale a texture, and say nothing without it.
    let is_textured = glossy.get("specularGlossinessTexture").is_some();
    // A metal has no diffuse colour, and reflects more than anything else does.
    let reflects = (brightest(&specular) - DIELECTRIC).max(0.0);
    let is_metal = !is_textured && reflects > 0.2 && brightest(&diffuse) < 0.1;
    let [red, green, blue] = if is_metal {
        specular
    } else {
        [diffuse[0], diffuse[1], diffuse[2]]
    };
    let glossiness = glossy["glossinessFactor"].as_f64().unwrap_or(1.0);
    let mut pbr = json!({
        "baseColorFactor": [red, green, blue, diffuse[3]],
        "metallicFactor": f64::from(is_metal),
        "roughnessFactor": 1.0 - glossiness * if is_textured { 0.3 } else { 1.0 },
    });
    if let Some(texture) = glossy.get("diffuseTexture") {
        pbr["baseColorTexture"] = texture.clone();
    }
    pbr
}

/// Blends a material through which the share `clear` of the light goes.
fn see_through(material: &mut Map<String, Value>, clear: f64) {
    let pbr = material.entry("pbrMetallicRoughness").or_insert(json!({}));
    let mut color = factors::<4>(&pbr["baseColorFactor"]);
    color[3] *= 1.0 - clear * (1.0 - GLASS);
    if let Some(pbr) = pbr.as_object_mut() {
        pbr.insert("baseColorFactor".into(), json!(color));
    }
    material.insert("alphaMode".into(), "BLEND".into());
}
