//! Importing a level on the command line, and playing it.

use std::{env, ffi::OsStr, fs, path::Path};

use serde_json::{Value, json};

use crate::program::{Program, copy_of_data};

fn run(data: &Path, arguments: &str, paths: &[&OsStr]) -> Program {
    Program::with(arguments, |command| {
        command.args(paths).arg("--data").arg(data)
    })
}

fn import(data: &Path, level: &Path, out: &str) -> Program {
    run(data, &format!("import --out {out}"), &[level.as_ref()])
}

#[test]
fn a_level_becomes_a_map_on_which_bots_spawn_and_a_broken_one_changes_nothing() {
    let data = copy_of_data();
    let (data, art) = (data.path(), tempfile::tempdir().unwrap());
    let corners = [-20_f32, 0.0, -20.0, 0.0, 0.0, 20.0, 20.0, 0.0, -20.0];
    let bytes = corners.map(f32::to_le_bytes);
    fs::write(art.path().join("yard.bin"), bytes.as_flattened()).unwrap();
    let text = r#"{
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "yard.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": "Floor", "mesh": 0}, {"name": "playerstart.001"}]
    }"#;
    let level = art.path().join("yard.gltf");
    fs::write(&level, text).unwrap();
    let said = import(data, &level, "yard").exits_with(0);
    assert!(said.contains("1 triangle, 1 collider, 1 start"), "{said}");

    let mut json = import(data, &level, "yard --json --scale 0.5");
    json.exits_with(0);
    let report: Value = serde_json::from_str(&json.read("stdout")).unwrap();
    let start = json!({"name": "playerstart.001", "visible": false, "solid": false, "script": "Player Start", "prefab": null});
    assert_eq!(
        (&report["nodes"][1], &report["triangles"]),
        (&start, &json!(1))
    );
    import(data, &level, "yard --scale 0").exits_with(2);

    let map = fs::read(data.join("maps/yard.rgs")).unwrap();
    import(data, &level, "yard.glb").exits_with(2);
    fs::write(&level, &text[..100]).unwrap();
    let said = import(data, &level, "yard").exits_with(1);
    assert!(said.contains("yard.gltf: is damaged"), "{said}");
    assert!(fs::read(data.join("maps/yard.rgs")).unwrap() == map);

    let serve = "serve --bind 127.0.0.1:0 --events log --map yard --bots 1 --wait-for 0";
    let server = run(data, &format!("{serve} --set countdown_seconds=0"), &[]);
    assert_eq!(server.wait_for_event("spawn")["start"], "playerstart.001");
}

#[test]
fn real_levels_import_and_check_without_a_finding() {
    let Some(folder) = env::var_os("MUSTER_LEVELS") else {
        return eprintln!("skipped: MUSTER_LEVELS names no folder of levels");
    };
    let data = copy_of_data();
    let files = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let levels: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|it| it == "glb"))
        .collect();
    assert!(!levels.is_empty());
    // Each over the last, which also shows that nothing of an earlier import is left.
    for level in levels {
        import(data.path(), &level, "real").exits_with(0);
        let mut check = run(data.path(), "check real --json", &[]);
        check.exits_with(0);
        let report: Value = serde_json::from_str(&check.read("stdout")).unwrap();
        assert_eq!(report["findings"], Value::Array(Vec::new()), "{level:?}");
    }
}
