//! Files that could be misread in silence: each comes in right, or with a note.

use fyrox_muster::{
    check::FindingCode,
    map::{ImportError, ImportOptions},
};
use serde_json::json;

use super::export::{Export, MAP, exported, noted};
use crate::project::{Project, ground, play};

#[test]
fn every_instance_of_a_mesh_is_solid_and_counted() {
    let mut export = Export::yard();
    let block = export.block();
    let places = export.floats(&[[-4.0, 0.0, 0.0], [0.0; 3], [4.0, 0.0, 0.0]]);
    let scales = export.floats(&[[1.0; 3], [-1.0, 2.0, 1.0], [1.0, 3.0, 1.0]]);
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places, "SCALE": scales}}});
    export.node(json!({"mesh": block, "translation": [0, 0, 5], "extensions": instancing}));
    let project = Project::new();
    assert_eq!(export.import(&project).unwrap().triangles(), 2 + 3 * 12);
    let harness = play(&project.load().unwrap());
    assert_eq!(
        [-4.0, 0.0, 4.0].map(|x| ground(&harness, x, 5.2).unwrap()),
        [2.0, 4.0, 6.0]
    );
}

#[test]
fn whatever_is_left_out_is_named() {
    let mut export = Export::yard();
    let wire = export.square(1.0);
    export.primitive(wire)["mode"] = 1.into();
    export.primitive(0)["targets"] = json!([{"POSITION": 0}]);
    export.primitive(0)["material"] =
        (export.push("materials", json!({"name": "Mud", "extras": {"grip": 1}}))).into();
    export.node(json!({"name": "Wire", "mesh": wire, "extras": {"Owner": "Ann"}}));
    export.node(json!({"name": "Eye", "camera": 0, "extras": {"owner": "Bo"}}));
    let fan = export.node(json!({"name": "Fan"}));
    let channels =
        json!([{"target": {"node": fan, "path": "rotation"}}, {"target": {"path": "pointer"}}]);
    export.push("animations", json!({"channels": channels}));
    let old = export.push("nodes", json!({"mesh": 0}));
    export.push("scenes", json!({"name": "Spare"}));
    export.push("scenes", json!({"name": "Old", "nodes": [old]}));
    export.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_texture_transform"]);
    let level = export.import(&Project::new()).unwrap();
    for words in [
        "lines of `Wire`",
        "`Floor` has its basis shape",
        "`grip`, on `Mud`",
        "`owner`, on `Wire` and `Eye`",
        "empty nodes: `Eye`",
        "nothing moves `Fan`",
        "Animations of materials",
        "`Old` is left out",
        ": `KHR_materials_sheen`.",
    ] {
        assert_eq!(
            noted(&level, words).len(),
            1,
            "{words}: {:#?}",
            level.notes()
        );
    }
    assert!(noted(&level, "Spare").is_empty());
}

#[test]
fn of_a_joined_mesh_only_the_shell_round_the_starts_is_turned() {
    let (sky, keep) = ([[0.0; 3], [40.0; 3]], [[6.0, 2.0, 0.0], [2.0; 3]]);
    let (floor, roof) = (
        [[0.0, -0.5, 0.0], [10.0, 0.5, 10.0]],
        [[0.0, 5.5, 0.0], [10.0, 0.5, 10.0]],
    );
    let mut export = Export::new();
    let level = export.boxes(&[floor, sky, roof, keep]);
    export.node(json!({"name": "Level", "mesh": level}));
    for (name, x) in [("A", -6), ("B", -3), ("C", 0), ("Buried", 6)] {
        export.node(json!({"name": format!("PlayerStart {name}"), "translation": [x, 0, 0]}));
    }
    let project = Project::new();
    assert_eq!(noted(&export.import(&project).unwrap(), "`Level`").len(), 1);
    let mut findings = project.reopened().check(&[], None).findings;
    findings.retain(|it| it.code == FindingCode::StartBlocked);
    assert!(
        findings.len() == 1 && format!("{findings:?}").contains("Buried"),
        "{findings:?}"
    );
}

#[test]
fn with_no_starts_a_block_stays_solid_and_only_a_sky_round_everything_is_turned() {
    let mut export = Export::new();
    for (name, shape) in [
        ("Ground", [[0.0, -0.5, 0.0], [20.0, 0.5, 20.0]]),
        ("Keep", [[0.0, 4.5, 0.0], [6.0, 5.0, 6.0]]),
        ("Sky", [[0.0; 3], [40.0; 3]]),
    ] {
        let mesh = export.boxes(&[shape]);
        export.node(json!({"name": name, "mesh": mesh}));
        let level = export.import(&Project::new()).unwrap();
        let turned = noted(&level, "turned inward");
        assert_eq!(turned.len(), usize::from(name == "Sky"));
        assert!(turned.iter().all(|it| it.contains("of `Sky`,")));
    }
}

#[test]
fn a_level_in_another_unit_is_told_its_scale_which_mends_it() {
    for (size, scale) in [(0.01, 100.0), (100.0, 0.01)] {
        let (project, mut export) = (Project::new(), Export::yard());
        let block = export.block();
        export.node(json!({"mesh": block, "translation": [5, 0, 5]}));
        export.node(json!({"name": "PlayerStart", "translation": [-9, 0, 0]}));
        let root = export.push(
            "nodes",
            json!({"children": [0, 1, 2, 3], "scale": [size, size, size]}),
        );
        export.json["scenes"][0]["nodes"] = json!([root]);
        assert_eq!(
            noted(
                &export.import(&project).unwrap(),
                &format!("`--scale {scale}`")
            )
            .len(),
            1
        );

        let import = |scale| {
            let mut options = ImportOptions::default();
            options.scale = scale;
            (project.content).import_with(
                exported(&project, "level.glb"),
                project.path(MAP),
                options,
            )
        };
        assert!(matches!(import(0.0), Err(ImportError::Scale(_))));
        assert!(noted(&import(scale).unwrap(), "scale").is_empty());
        let loaded = project.load().unwrap();
        assert_eq!(ground(&play(&loaded), 5.0, 5.2), Some(2.0));
        assert_eq!(loaded.map.starts()[1].transform.position.x.round(), -9.0);
    }
}
