//! Meshes that meshopt or Draco has packed.

use serde_json::json;

use super::export::Export;
use crate::project::{Project, ground, play};

/// What Google's encoder makes of a square that reaches 10 m each way at the height 1.
#[rustfmt::skip]
const DRACO_SQUARE: &[u8] = &[
    68, 82, 65, 67, 79, 2, 2, 1, 1, 0, 0, 0, 4, 2, 0, 2, 0, 0, 1, 31, 255, 1, 17, 1, 255, 0, 0, 1, 0, 9, 3, 0, 0, 2, 1, 1, 1, 0,
    3, 3, 1, 48, 1, 16, 3, 0, 40, 130, 40, 8, 0, 0, 0, 0, 255, 63, 0, 0, 0, 0, 32, 193, 0, 0, 128, 63, 0, 0, 32, 193, 0, 0, 160, 65, 14,
];

fn is_a_floor_at_one_metre(export: &Export) -> bool {
    let harness = play(&export.load());
    [(9.0, -8.0), (-9.0, 8.0), (11.0, 0.0)].map(|(x, z)| ground(&harness, x, z))
        == [Some(1.0), Some(1.0), None]
}

fn is_damaged(export: &Export) -> bool {
    let error = export.import(&Project::new()).unwrap_err();
    error.to_string().contains("does not decode")
}

#[test]
fn a_meshopt_mesh_is_read_and_a_damaged_one_refused() {
    let corners = [
        [-10.0, 1.0, -10.0],
        [-10.0, 1.0, 10.0],
        [10.0, 1.0, 10.0],
        [10.0, 1.0, -10.0],
    ];
    let corners = meshopt::encode_filter_exp(&corners, 15, meshopt::EncodeExpMode::Separate);
    let corners = meshopt::encode_vertex_buffer(&corners).unwrap();
    let indices = meshopt::encode_index_buffer(&[0, 1, 2, 0, 2, 3], 4).unwrap();
    let mut export = Export::yard();
    export.json["accessors"][1]["componentType"] = 5123.into();
    export.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    for (view, (bytes, count, stride, mode, filter)) in [
        (corners, 4, 12, "ATTRIBUTES", "EXPONENTIAL"),
        (indices, 6, 2, "TRIANGLES", "NONE"),
    ]
    .into_iter()
    .enumerate()
    {
        let at = export.view(&bytes);
        let mut packed = export.json["bufferViews"][at].clone();
        (packed["count"], packed["byteStride"]) = (count.into(), stride.into());
        (packed["mode"], packed["filter"]) = (mode.into(), filter.into());
        export.json["bufferViews"][view]["extensions"] = json!({"EXT_meshopt_compression": packed});
    }
    assert!(is_a_floor_at_one_metre(&export));

    let sound = export.json.clone();
    for (view, key, value) in [
        (0, "byteStride", 6),
        (0, "byteLength", 9),
        (1, "count", 5),
        (1, "byteStride", 0),
    ] {
        export.json = sound.clone();
        export.json["bufferViews"][view]["extensions"]["EXT_meshopt_compression"][key] =
            value.into();
        assert!(is_damaged(&export), "{key}");
    }
}

#[test]
fn a_draco_mesh_is_read_and_a_damaged_one_refused() {
    let mut export = Export::yard();
    let view = export.view(DRACO_SQUARE);
    export.primitive(0)["extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0}}});
    export.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert!(is_a_floor_at_one_metre(&export));
    export.json["bufferViews"][view]["byteLength"] = 30.into();
    assert!(is_damaged(&export));
}
