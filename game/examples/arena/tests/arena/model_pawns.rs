//! Pawns that are made of a rigged model, which `xtask/assets/src/scout.py` has Blender export.

use std::{collections::BTreeSet, fs};

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationContainer, AnimationPlayerBuilder},
        base::BaseBuilder,
        graph::Graph,
        mesh::Mesh,
    },
};
use fyrox_muster::{
    check::FindingCode,
    map::{ModelPawn, PawnError},
    prelude::*,
    scripts::{CharacterAnimator, OneShot, ShownTo},
};

use crate::{
    range::doing,
    studio::{Project, Studio, starts, stored, sweep},
};

fn make(project: &Project, model: &std::path::Path) -> Result<ModelPawn, PawnError> {
    let content = project.open();
    let soldier = content.load_prefab("prefabs/soldier.rgs").unwrap();
    content.make_pawn(model, Some(&soldier))
}

fn plays(model: &str) {
    let project = Project::new();
    project.edit_soldier("Model", |graph, model| {
        *graph[model]
            .try_get_script_mut::<CharacterAnimator>()
            .unwrap()
            .shown_to = ShownTo::Everyone;
    });
    let pawn = make(&project, &stored(model)).unwrap();
    let clips = [
        "Crouch_Idle: crouching",
        "Crouch_Walk: moving crouched",
        "Death: dying, once, on `died`",
        "Fire: once, on `shots`",
        "Idle: standing",
        "Jump: jumping, once, on `airborne`",
        "Run: running",
        "Walk: walking",
        "Wave: not used: its name says nothing of when to play it",
        "No clip is for `climbing`, `swimming`.",
    ];
    assert_eq!(pawn.clips, clips);
    let report = project
        .open()
        .check(&[project.0.path().join(&pawn.asset)], None);
    assert!(!report.has_errors(), "{report}");
    assert!(
        report
            .findings
            .iter()
            .all(|it| it.code != FindingCode::BadAnimation)
    );

    let mut studio = project.play("prefabs/scout.rgs");
    let (me, other) = (studio.me, studio.other);
    let head = studio.place(other, "Head");
    assert!((head.y - 1.37).abs() < 0.03, "{head}");
    assert!(studio.place(other, "Arm.L").x > 0.15);
    let barrel = Vec3::from(studio.node(other, "Grip").look_vector());
    assert!(barrel.abs_diff_eq(Vec3::Z, 0.06), "{barrel}");
    for client in [me, other] {
        studio.range.hold(client, doing(|it| it.pitch = -1.0));
    }
    studio.wait(0.4);
    let barrel = Vec3::from(studio.node(other, "Grip").look_vector());
    assert!((barrel.y.asin() + 1.0).abs() < 0.06, "{barrel}");
    assert!(studio.place(other, "Head").distance(head) < 0.12);
    assert!(studio.place(me, "Head").z < -0.2);

    studio.range.hold(other, doing(|it| it.movement = Vec2::Y));
    studio.wait(0.5);
    assert!(sweep(studio.watch(0.6, |it| it.place(other, "Foot.L").z)) > 0.7);
    studio
        .range
        .hold(other, doing(|it| (it.crouch, it.fire) = (true, true)));
    assert!(starts(&studio.watch(0.8, |it| it.time_of(other, "Fire"))) > 2);
    assert!(studio.place(other, "Head").y < 1.0);

    // Its own player sees a copy of the skin, in which no bone is the head.
    let skins = |studio: &Studio| {
        let (graph, head) = (studio.graph(), studio.node(me, "Head").handle());
        let nodes = graph.traverse_iter(studio.node(me, "Model").handle());
        let fur = nodes.filter_map(|(_, it)| it.cast::<Mesh>().filter(|it| it.name() == "Fur"));
        BTreeSet::from_iter(fur.map(|it| {
            (
                it.render_mask.0 & 3,
                it.surfaces()[0].bones().contains(&head),
            )
        }))
    };
    assert_eq!(skins(&studio), [(2, true), (1, false)].into());

    // The body outlives the pawn, falls, and goes.
    let pawn = studio.range.pawn(other);
    studio.range.0.act(|ctx| ctx.kill(pawn, Death::new("test")));
    let lying = |studio: &Studio| {
        let graph = studio.graph();
        let (body, _) = graph
            .pair_iter()
            .find(|(_, it)| it.name() == "Model" && it.lifetime().is_some())?;
        Some(graph.find_by_name(body, "Head")?.1.global_position().y)
    };
    let heights = studio.watch(3.2, lying);
    assert!(heights[70].is_some_and(|head| head < 0.4), "{heights:?}");
    assert_eq!(heights.last(), Some(&None));
}

#[test]
fn a_gltf_model_becomes_a_pawn_that_runs_crouches_fires_and_dies() {
    plays("scout.glb");
}

#[test]
fn so_does_an_fbx_model_with_all_its_takes() {
    plays("scout.fbx");
}

#[test]
fn a_bad_model_leaves_nothing_behind_and_a_good_one_replaces_nothing() {
    let (project, outside) = (Project::new(), tempfile::tempdir().unwrap());
    fs::copy(
        stored("soldier.rgs"),
        project.0.path().join("prefabs/soldier.rgs"),
    )
    .unwrap();
    let fbx = fs::read(stored("scout.fbx")).unwrap();
    let empty = br#"{"asset": {"version": "2.0"}, "nodes": [{"name": "Hips"}]}"#;
    let spaced = br#"{"asset": {"version": "2.0"}, "images": [{"uri": "red%20fur.png"}]}"#;
    for (name, bytes, words) in [
        ("cut.fbx", &fbx[..fbx.len() / 2], "cannot be read as FBX"),
        ("text.glb", b"Hello", "cannot be read as glTF"),
        ("empty.gltf", empty, "no mesh"),
        ("spaced.gltf", spaced, "no spaces"),
        ("hero.obj", b"", "is not a .glb"),
    ] {
        fs::write(outside.path().join(name), bytes).unwrap();
        let error = make(&project, &outside.path().join(name))
            .unwrap_err()
            .to_string();
        assert!(error.contains(name) && error.contains(words), "{error}");
    }
    let models = fs::read_dir(project.0.path().join("models"));
    assert_eq!(models.into_iter().flatten().count(), 0);

    fs::copy(stored("scout.glb"), outside.path().join("Soldier.glb")).unwrap();
    let pawn = make(&project, &outside.path().join("Soldier.glb")).unwrap();
    assert_eq!(pawn.asset.to_str(), Some("prefabs/soldier_2.rgs"));
}

#[test]
fn clips_are_known_by_the_names_that_artists_give_them() {
    let fates = [
        ("Armature|Idle_Gun", "not used: mixamo:Idle is for standing"),
        ("mixamo:Idle", "standing"),
        ("Running", "running"),
        ("RunBackwards", "running backward"),
        ("Left Strafe", "running to the left"),
        ("strafe_R", "running to the right"),
        ("Walk Left", "not used: it needs clips for forward"),
        ("Sprint_Loop", "sprinting"),
        ("Crouched Walking", "moving crouched"),
        ("Ladder", "climbing"),
        ("Swim_Idle", "treading water"),
        ("Swimming", "swimming"),
        ("Jump_Start", "jumping, once, on `jumped`"),
        ("Falling Idle", "falling"),
        ("Jump_Land", "landing"),
        ("Dying", "dying"),
        ("Pistol_Shooting", "once, on `shots`"),
        ("Brunch", "not used"),
    ];
    let (mut graph, mut clips) = (Graph::new(), AnimationContainer::new());
    for (name, _) in fates {
        let mut clip = Animation::default();
        clip.set_name(name);
        clips.add(clip);
    }
    let player = AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(clips);
    let player = player.build(&mut graph);
    let mut animator = CharacterAnimator::default();
    *animator.hips = player;
    *animator.one_shots = vec![
        OneShot::new("shots", "Shoot"),
        OneShot::new("swings", "Melee"),
    ];
    let lines = animator.make_state_machine(&mut graph, player, &CharacterMotor::default());
    assert_eq!(lines.len(), fates.len(), "{lines:#?}");
    for (line, (name, fate)) in lines.iter().zip(fates) {
        assert!(line.starts_with(&format!("{name}: {fate}")), "{line}");
    }
    assert_eq!(
        (*animator.hips, animator.one_shots.len()),
        (Handle::NONE, 4)
    );
}
