//! The command `tune`.

use std::{fs, path::Path};

use serde_json::Value;

use crate::program::{Program, copy_of_data, wait_for};

const QUICK: &str = "--game-type slayer --bots 3 --tick-rate 20 --set spawn_policy=random --set respawn_seconds=0.5 --set countdown_seconds=0 --cut-off 30";

fn run(data: &Path, arguments: &str) -> Program {
    Program::with(arguments, |command| command.arg("--data").arg(data))
}

/// A triangle of floor with a locked start on it, and one far beside it under a node that is turned and scaled.
fn import_yard(data: &Path) {
    let corners = [-30_f32, 0.0, -30.0, 0.0, 0.0, 30.0, 30.0, 0.0, -30.0];
    let bytes = corners.map(f32::to_le_bytes);
    fs::write(data.join("yard.bin"), bytes.as_flattened()).unwrap();
    let text = r#"{
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "yard.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [
            {"name": "Floor", "mesh": 0},
            {"name": "Kept", "translation": [1, 0, 15], "extras": {"script": "Player Start", "locked": true}},
            {"name": "Group", "translation": [60, 0, 0], "rotation": [0, 0.6, 0, 0.8], "scale": [2, 2, 2], "children": [3]},
            {"name": "PlayerStart_Odd"}
        ]
    }"#;
    fs::write(data.join("yard.gltf"), text).unwrap();
    Program::with("import --out yard", |command| {
        command.arg(data.join("yard.gltf")).arg("--data").arg(data)
    })
    .exits_with(0);
}

fn json(mut program: Program) -> Value {
    program.exits_with(0);
    serde_json::from_str(&program.read("stdout")).unwrap()
}

#[test]
fn the_copy_has_the_moves_and_plays_as_was_measured() {
    let data = copy_of_data();
    let data = data.path();
    import_yard(data);
    let yard = fs::read(data.join("maps/yard.rgs")).unwrap();
    let flags = "--matches 10 --search-matches 12 --max-contact-ratio 10 --json";
    let tuning = json(run(
        data,
        &format!("tune --map yard --out better {QUICK} {flags}"),
    ));
    let [moved] = &tuning["moves"].as_array().unwrap()[..] else {
        panic!("{tuning}");
    };
    assert_eq!(moved["name"], "PlayerStart_Odd");
    assert!(fs::read(data.join("maps/yard.rgs")).unwrap() == yard);

    let report = json(run(
        data,
        &format!("playtest --map better {QUICK} --matches 2 --json"),
    ));
    let starts = report["starts"].as_array().unwrap();
    let start = starts
        .iter()
        .find(|it| it["name"] == moved["name"])
        .unwrap();
    for axis in 0..3 {
        let [is, meant] = [&start["position"], &moved["to"]].map(|it| it[axis].as_f64().unwrap());
        assert!((is - meant).abs() < 0.011, "{start} {moved}");
    }
    assert!(report["early_deaths"].as_f64() < tuning["gains"][0]["before"]["low"].as_f64());

    let flags = "--matches 2 --search-matches 8";
    let mut again = run(
        data,
        &format!("tune --map better --out same {QUICK} {flags}"),
    );
    assert!(again.exits_with(0).contains("an unchanged copy"));
    assert!(again.read("stdout").starts_with("No gain"));
    let [better, same] = ["better", "same"].map(|it| fs::read(data.join(format!("maps/{it}.rgs"))));
    assert!(better.unwrap() == same.unwrap());
}

#[test]
fn what_cannot_work_is_refused_before_any_match_and_stopping_writes_nothing() {
    for (flags, status, words) in [
        ("", 2, "--out"),
        ("--out report.json", 2, "ends in .rgs"),
        ("--out no/such/folder.rgs", 2, "does not exist"),
        ("--out x.rgs --watch 1", 2, "--watch"),
        ("--out x.rgs --max-contact-ratio 0.5", 2, "from 1 to 10"),
        ("--out x.rgs --matches 1", 1, "at least 2 matches"),
    ] {
        let said = Program::run(&format!("tune --map ring {flags}")).exits_with(status);
        assert!(said.contains(words), "{flags}: {said}");
    }
    let arguments = "tune --map ring --out x.rgs --progress";
    let mut stopped = Program::with(arguments, |command| {
        let command = command.arg("--data").arg(crate::program::data_folder());
        command.stdin(std::process::Stdio::piped())
    });
    wait_for(
        || "progress".into(),
        || stopped.read("stderr").contains("\"done\"").then_some(()),
    );
    stopped.close_input();
    assert!(stopped.exits_with(1).contains("nothing has changed"));
    assert_eq!(stopped.read("x.rgs"), "");
}
