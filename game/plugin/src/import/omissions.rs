//! Noting what a file has and its map lacks.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{
    extensions::is_read,
    markers::Presence,
    names::node_name,
    notes::Notes,
    outline::{Entry, Outline},
    source::Source,
};

/// The modes of a primitive that have triangles.
const TRIANGLES: std::ops::RangeInclusive<u64> = 4..=6;

pub(super) fn note(source: &Source, outline: &Outline, notes: &mut Notes) {
    let (json, mut materials) = (&source.json, BTreeSet::new());
    let channels = items(&json["animations"]).flat_map(|it| items(&it["channels"]));
    let animated: HashSet<_> = channels.map(|it| it["target"]["node"].as_u64()).collect();
    for entry in (outline.entries.iter()).filter(|it| it.presence != Presence::Absent) {
        if animated.contains(&Some(entry.index as u64)) {
            notes.about(
                &entry.name,
                "Animations are left out, so nothing moves {}. A script such as Door or Lift does.",
            );
        }
        of_node(source, entry, &mut materials, notes);
    }
    if animated.contains(&None) {
        notes.add("Animations of materials and lights are left out.");
    }
    for index in materials {
        of_material(
            &json["materials"][index],
            &name_of(json, "materials", index),
            notes,
        );
    }

    keys(&json["extras"]).for_each(|key| notes.unread("the file", key));

    let chosen = source.scene().map(|scene| scene.value());
    let mut has_other_scene = false;
    for (index, scene) in items(&json["scenes"]).enumerate() {
        let name = name_of(json, "scenes", index);
        if Some(index) == chosen {
            keys(&scene["extras"]).for_each(|key| notes.unread(&name, key));
        } else if items(&scene["nodes"]).next().is_some() {
            notes.about(&name, "A map is one scene, so {} is left out.");
            has_other_scene = true;
        }
    }
    let placed: HashSet<_> = outline.entries.iter().map(|entry| entry.index).collect();
    for index in (0..source.root.nodes.len()).filter(|it| !has_other_scene && !placed.contains(it))
    {
        notes.about(
            &name_of(json, "nodes", index),
            "What is in no scene is left out: {}.",
        );
    }
    let used = items(&json["extensionsUsed"]).filter_map(Value::as_str);
    for name in used.filter(|name| !is_read(name)) {
        notes.about(
            name,
            "These extensions of glTF are not read, and what they add is left out: {}.",
        );
    }
}

fn of_node(source: &Source, entry: &Entry, materials: &mut BTreeSet<usize>, notes: &mut Notes) {
    let (node, name) = (source.node_json(entry.index), &entry.name);
    if node.get("camera").is_some() {
        notes.about(name, "Cameras become empty nodes: {}.");
    }
    if let Some(light) = source.extensions.light_of(entry.index) {
        let light = &source.json["extensions"]["KHR_lights_punctual"]["lights"][light];
        keys(&light["extras"]).for_each(|key| notes.unread(name, key));
    }
    if node.get("skin").is_some() {
        notes.about(name, "Skins are left out, so no bone poses {}.");
    }
    let Some(mesh) = entry.mesh else {
        return;
    };
    for primitive in items(&source.json["meshes"][mesh.value()]["primitives"]) {
        if primitive["mode"]
            .as_u64()
            .is_some_and(|it| !TRIANGLES.contains(&it))
        {
            notes.about(name, "The points and lines of {} are left out.");
        }
        if items(&primitive["targets"]).next().is_some() {
            notes.about(name, "Shape keys are left out, so {} has its basis shape.");
        }
        if primitive["attributes"].get("COLOR_1").is_some() {
            notes.about(name, "Only the first set of vertex colours of {} is used.");
        }
        materials.extend(primitive["material"].as_u64().map(|it| it as usize));
    }
}

fn of_material(material: &Value, name: &str, notes: &mut Notes) {
    keys(&material["extras"]).for_each(|key| notes.unread(name, key));
    let pbr = &material["pbrMetallicRoughness"];
    let textures = [
        &pbr["baseColorTexture"],
        &pbr["metallicRoughnessTexture"],
        &material["normalTexture"],
        &material["occlusionTexture"],
        &material["emissiveTexture"],
    ];
    let layout = |it: &Value| {
        let transform = it["extensions"]["KHR_texture_transform"].clone();
        (it["texCoord"].as_u64().unwrap_or(0), transform)
    };
    let first = layout(textures[0]);
    if textures
        .iter()
        .any(|it| it.is_object() && layout(it) != first)
    {
        notes.about(name, "All the textures of the material {} are laid on as its base colour is: their own UV maps and transforms are left out.");
    }
    let glossy = &material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    if glossy.get("specularGlossinessTexture").is_some() {
        notes.about(
            name,
            "The specular and glossiness texture of the material {} is left out.",
        );
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn keys(object: &Value) -> impl Iterator<Item = &String> {
    object.as_object().into_iter().flat_map(|it| it.keys())
}

fn name_of(json: &Value, list: &str, index: usize) -> String {
    let name = json[list][index]["name"].as_str();
    name.map_or_else(|| format!("{list}[{index}]"), node_name)
}
