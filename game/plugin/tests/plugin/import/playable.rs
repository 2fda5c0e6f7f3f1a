//! Starts, the kill height and the `GameMode` of a map that was imported or made new.

use std::{
    f32::consts::{FRAC_PI_2, PI},
    fs,
};

use fyrox::graph::SceneGraph;
use fyrox_muster::{
    Content, Quat, Team, Vec3, check::FindingCode, map::ImportError, scripts::GameMode,
};
use serde_json::json;

use super::export::{Export, MAP, exported};
use crate::project::{Project, game, ground, named, pivot, play};

#[test]
fn nodes_named_player_start_become_starts_of_the_team_in_their_name() {
    let names = [
        ("PlayerStart.001", None),
        ("playerstart_RED.001", Some(0)),
        ("PLAYERSTARTBLUE", Some(1)),
        ("PlayerStartGreenBase2", Some(2)),
        ("PlayerStart-teamyellow", Some(3)),
        ("PlayerStart_Team1.002", Some(1)),
        ("PlayerStart_Team.001", None),
        ("PlayerStart_Covered", None),
    ];
    let mut export = Export::new();
    let floor = export.square(10.0);
    export.node(json!({"name": "Not a PlayerStart", "mesh": floor}));
    let starts = names.map(|(name, _)| export.push("nodes", json!({"name": name})));
    export.node(json!({"name": "PlayerStarts", "children": starts}));
    let loaded = export.load();
    let starts = loaded.map.starts().iter();
    let starts: Vec<_> = starts.map(|it| (it.name.as_str(), it.team)).collect();
    assert_eq!(starts, names.map(|(name, team)| (name, team.map(Team))));
}

#[test]
fn a_start_keeps_its_place_and_facing_under_a_mirror_and_its_marker_blocks_nothing() {
    let mut export = Export::yard();
    let marker = export.square(0.5);
    let arrow = export.push("nodes", json!({"mesh": marker, "translation": [0, 1, 0]}));
    let start = json!({"name": "PlayerStart.Far", "mesh": marker, "children": [arrow], "translation": [2, 0.1, 4]});
    let start = export.push("nodes", start);
    export.node(json!({"children": [start], "scale": [1, 1, -1]}));
    let loaded = export.load();
    let start = loaded.map.starts()[1].transform;
    assert!(start.position.abs_diff_eq(Vec3::new(2.0, 0.1, -4.0), 1e-5));
    assert!((start.rotation * Vec3::Z).abs_diff_eq(Vec3::NEG_Z, 1e-5));
    assert_eq!(ground(&play(&loaded), 2.0, -4.1), Some(0.0));
}

#[test]
fn a_tilted_start_is_stood_upright_and_one_laid_flat_faces_along_its_arrow() {
    let facings = [
        (Quat::from_rotation_z(FRAC_PI_2), Vec3::NEG_X),
        (Quat::from_rotation_x(-FRAC_PI_2), Vec3::NEG_Z),
        (Quat::from_rotation_x(0.4), Vec3::Z),
        (Quat::from_rotation_z(PI), Vec3::Z),
    ];
    let mut export = Export::new();
    let floor = export.square(10.0);
    export.node(json!({"mesh": floor}));
    let flag = export.push("nodes", json!({"name": "Flag", "translation": [0, 2, 0]}));
    let mut children = vec![flag];
    for (rotation, _) in facings {
        let (rotation, children) = (rotation.to_array(), std::mem::take(&mut children));
        export.node(json!({"name": "PlayerStart", "rotation": rotation, "children": children}));
    }
    let mut loaded = export.load();
    assert_eq!(loaded.map.starts().len(), facings.len());
    for (start, (_, facing)) in loaded.map.starts().iter().zip(facings) {
        let (name, start) = (&start.name, start.transform);
        assert!(
            (start.rotation * Vec3::Y).abs_diff_eq(Vec3::Y, 1e-5),
            "{name}"
        );
        assert!(start.forward().abs_diff_eq(facing, 1e-5), "{name}");
    }
    let graph = &mut loaded.scene.graph;
    graph.update_hierarchical_data();
    let flag = graph.find_by_name_from_root("Flag").unwrap().1;
    assert!(Vec3::from_array(flag.global_position().into()).abs_diff_eq(Vec3::X * -2.0, 1e-5));
}

#[test]
fn a_block_round_the_starts_is_made_a_room_but_not_a_floor_that_they_have_sunk_into() {
    let blocked_and_noted = |middle: f32, scale: [f32; 3]| {
        let mut export = Export::new();
        let cube = export.boxes(&[[[0.0; 3], [1.0; 3]]]);
        export.node(
            json!({"name": "Cube", "mesh": cube, "translation": [0, middle, 0], "scale": scale}),
        );
        for x in [-3, 3] {
            export.node(json!({"name": "PlayerStart", "translation": [x, 0, 0]}));
        }
        let project = Project::new();
        let level = export.import(&project).unwrap();
        let findings = project.reopened().check(&[], None).findings;
        let has = |code| findings.iter().any(|it| it.code == code);
        assert!(!has(FindingCode::StartUnreachable), "{findings:?}");
        let is_noted = level.notes().iter().any(|it| it.contains("`Cube`"));
        (has(FindingCode::StartBlocked), is_noted)
    };
    assert_eq!(blocked_and_noted(3.0, [8.0, 3.0, 8.0]), (false, true));
    assert_eq!(blocked_and_noted(3.0, [-8.0, 3.0, 8.0]), (false, true));
    assert_eq!(blocked_and_noted(0.0, [8.0, 1.0, 8.0]), (true, false));
}

#[test]
fn the_kill_height_is_below_the_lowest_mesh() {
    let mut export = Export::yard();
    export.node(json!({"name": "Cellar", "mesh": 0, "translation": [0, -80.5, 0]}));
    assert_eq!(export.load().map.settings().kill_height, -91.0);
}

#[test]
fn the_game_mode_is_the_stated_default_or_else_that_of_the_first_map() {
    let project = Project::new();
    let save = |asset: &str, bots: u16| {
        let mut mode = project.mode_with_pawn();
        mode.bots = bots.into();
        project.save(asset, |scene| {
            _ = pivot(scene, named("Mode").with_script(mode))
        });
    };
    project.write(".art/exports/level.glb", Export::yard().glb());
    let import = |first: &str| {
        _ = fs::remove_file(project.path(MAP));
        let content = Content::open(&game().first_map(first), project.folder.path()).unwrap();
        let level = content.import(exported(&project, "level.glb"), project.path(MAP));
        let warns = level.unwrap().notes().iter().any(|it| it.contains("Pawn"));
        let map = project.load().unwrap().map;
        assert_eq!(warns, map.settings().pawn.is_none());
        (map.settings().bots, map.settings().pawn.is_some())
    };
    assert_eq!(import("b"), (*GameMode::default().bots, false));
    save("maps/a.rgs", 1);
    save("maps/b.rgs", 2);
    assert_eq!([import("b"), import("gone")], [(2, true), (1, true)]);
    save("default_game_mode.rgs", 3);
    assert_eq!(import("b"), (3, true));
}

#[test]
fn a_new_map_has_no_finding_and_never_replaces_a_file() {
    let project = Project::new();
    let mode = project.mode_with_pawn();
    project.save("default_game_mode.rgs", |scene| {
        pivot(scene, named("Mode").with_script(mode));
    });
    project.reopened().create_map(project.path(MAP)).unwrap();
    let report = project.reopened().check(&[], None);
    assert_eq!(report.findings, []);
    let loaded = project.load().unwrap();
    assert_eq!(loaded.map.starts().len(), 8);
    assert_eq!(ground(&play(&loaded), 17.0, -19.0), Some(0.0));

    let before = fs::read(project.path(MAP)).unwrap();
    let again = project.content.create_map(project.path(MAP));
    assert!(matches!(again, Err(ImportError::Exists(_))));
    assert!(fs::read(project.path(MAP)).unwrap() == before);
}

#[test]
fn a_map_may_be_written_outside_the_data_folder() {
    let (project, elsewhere) = (Project::new(), tempfile::tempdir().unwrap());
    project.write(".art/exports/level.glb", Export::yard().glb());
    let map = elsewhere.path().join("new/yard.rgs");
    (project
        .content
        .import(exported(&project, "level.glb"), &map))
    .unwrap();
    let loaded = project.reopened().load_map(&map).unwrap();
    assert_eq!(ground(&play(&loaded), 1.0, 2.0), Some(0.0));
}
