//! The markers that say what is seen and what is solid.

use fyrox::scene::node::Node;
use fyrox_muster::map::{GltfLevel, LoadedMap};
use serde_json::{Value, json};

use super::export::{Export, find, noted};
use crate::project::{Project, ground, play};

fn imported(export: &Export) -> (GltfLevel, LoadedMap) {
    let project = Project::new();
    (export.import(&project).unwrap(), project.load().unwrap())
}

fn is_drawn(loaded: &LoadedMap, name: &str) -> bool {
    find(loaded, name).is_some_and(|it: &Node| it.is_mesh() && it.global_visibility())
}

#[test]
fn names_and_properties_say_what_is_seen_and_what_is_solid() {
    let collision = |value: Value| json!({"extras": {"Collision": value}});
    let hidden = json!({"extensions": {"KHR_node_visibility": {"visible": false}}});
    let cases = [
        ("Hedge-nocol", json!({}), true, false),
        ("Bush_NoCollision.001", json!({}), true, false),
        ("Clip$COLONLY", json!({}), false, true),
        ("Clip_convcolonly.002", json!({}), false, true),
        ("Guide-noimp", json!({}), false, false),
        ("Monocol", json!({}), true, true),
        ("Cutter", hidden, false, false),
        ("A", collision("None".into()), true, false),
        ("B", collision(false.into()), true, false),
        ("C", collision(0.into()), true, false),
        ("D-nocol", collision("only".into()), false, true),
        ("E-nocol", collision(1.into()), true, true),
        ("F", collision("maybe".into()), true, true),
    ];
    let mut export = Export::yard();
    let block = export.block();
    for (x, (name, node, ..)) in (20..).step_by(4).zip(&cases) {
        let child = json!({"name": format!("Child {x}"), "mesh": block, "translation": [0, 0, 4]});
        let mut node = node.clone();
        node["children"] = json!([export.push("nodes", child)]);
        (node["name"], node["mesh"], node["translation"]) =
            (json!(name), json!(block), json!([x, 0, 0]));
        export.node(node);
    }
    let (level, loaded) = imported(&export);
    let harness = play(&loaded);
    for (x, (name, _, is_seen, is_solid)) in (20_u8..).step_by(4).zip(cases) {
        for (name, z) in [(name, 0.2), (&format!("Child {x}"), 4.2)] {
            let said = level.nodes().iter().find(|it| it.name == name).unwrap();
            assert_eq!((said.visible, said.solid), (is_seen, is_solid), "{name}");
            assert_eq!(is_drawn(&loaded, name), is_seen, "{name}");
            assert_eq!(ground(&harness, x.into(), z).is_some(), is_solid, "{name}");
        }
    }
    assert_eq!(noted(&level, "`Cutter`").len(), 1);
    assert_eq!(noted(&level, "`collision` on `F`").len(), 1);
}

#[test]
fn a_proxy_takes_the_place_of_the_collider_of_the_copy_that_it_is_at() {
    let mut export = Export::yard();
    let (block, low) = (
        export.block(),
        export.boxes(&[[[0.0, 0.25, 0.0], [1.0, 0.25, 1.0]]]),
    );
    for (name, mesh, x) in [
        ("ubx_Statue_00", low, 4),
        ("Statue", block, 0),
        ("Statue.001", block, 4),
        ("Wall_01", block, 8),
        ("UCX_Wall_01.001", low, 8),
        ("UCP_Nothing", low, -4),
    ] {
        export.node(json!({"name": name, "mesh": mesh, "translation": [x, 0, 5]}));
    }
    let (level, loaded) = imported(&export);
    let harness = play(&loaded);
    let heights = [0.0, 4.0, 8.0, -4.0].map(|x| ground(&harness, x, 5.2).unwrap());
    assert_eq!(heights, [2.0, 0.5, 0.5, 0.5]);
    assert!(is_drawn(&loaded, "Statue.001") && !is_drawn(&loaded, "ubx_Statue_00"));
    assert_eq!(noted(&level, "`UCP_Nothing`").len(), 1);
}

#[test]
fn physics_shapes_are_the_colliders_at_the_scale_of_their_nodes() {
    let mut export = Export::yard();
    let block = export.block();
    let shapes = [
        (json!({"type": "box", "box": {"size": [1, 3, 1]}}), 3.0),
        (json!({"type": "sphere"}), 1.0),
        (
            json!({"type": "capsule", "capsule": {"height": 2.5, "radius": 0.5}}),
            2.5,
        ),
        (
            json!({"type": "cylinder", "cylinder": {"height": 1.5}}),
            1.5,
        ),
        (json!({"type": "trimesh", "trimesh": {"mesh": block}}), 4.0),
        (json!({"type": "convex", "convex": {"mesh": block}}), 4.0),
    ];
    for (shape, x) in (0..shapes.len()).zip((20..).step_by(6)) {
        let body = |body| json!({"OMI_physics_body": body});
        let collider = json!({"extensions": body(json!({"collider": {"shape": shape}}))});
        let look = json!({"mesh": block, "scale": [1, 9, 1]});
        let children = [collider, look].map(|it| export.push("nodes", it));
        let motion = body(json!({"motion": {"type": "static"}}));
        export.node(json!({"children": children, "extensions": motion, "translation": [x, 0, 0], "scale": [2, 2, 2]}));
    }
    export.json["extensions"] =
        json!({"OMI_physics_shape": {"shapes": shapes.clone().map(|it| it.0)}});
    let harness = play(&export.load());
    for ((shape, height), x) in shapes.into_iter().zip((20_u8..).step_by(6)) {
        assert_eq!(ground(&harness, x.into(), 0.01), Some(height), "{shape}");
    }
}

#[test]
fn importing_again_follows_a_marker_that_comes_and_goes() {
    let (project, mut export) = (Project::new(), Export::yard());
    let block = export.block();
    let wall = export.node(json!({"name": "Wall", "mesh": block, "translation": [5, 0, 5]}));
    for (collision, expected) in [
        ("true", (true, 2.0)),
        ("only", (false, 2.0)),
        ("none", (true, 0.0)),
        ("true", (true, 2.0)),
    ] {
        export.json["nodes"][wall]["extras"] = json!({"collision": collision});
        export.import(&project).unwrap();
        let loaded = project.load().unwrap();
        assert_eq!(
            (
                is_drawn(&loaded, "Wall"),
                ground(&play(&loaded), 5.0, 5.2).unwrap()
            ),
            expected
        );
    }
}
