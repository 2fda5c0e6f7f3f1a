//! Surveying a scene that is being edited.

use std::{fs, ops::ControlFlow};

use fyrox::{
    core::algebra::{Matrix4, Vector3},
    scene::{
        collider::{ColliderShape, GeometrySource},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        rigidbody::RigidBodyType::Static,
    },
};
use fyrox_muster::{
    Transform, Vec3,
    check::{FindingCode::*, Fix, SceneCopy},
    spawn::Occupancy,
};

use super::yard::*;
use crate::project::*;

#[test]
fn the_level_is_kept_while_starts_move_and_made_again_when_a_solid_does() {
    let mut yard = Yard::new();
    let start = yard.start("X", [0.0; 3]);
    let wall = yard.solid([2.0, 0.0, -3.0], [8.0, 4.0, 3.0]);
    let mut surveyor = yard.surveyor();
    let first = yard.survey_with(&mut surveyor);
    assert_eq!(first.findings(), []);

    yard.move_to(start, Vec3::X * 5.0);
    let second = yard.survey_with(&mut surveyor);
    assert!(second.has_same_level(&first));
    assert_eq!(found(&second.findings()), [error(StartBlocked, "X")]);
    assert_eq!(second.findings()[0].handle, Some(start));

    yard.move_to(wall, Vec3::new(-5.0, 2.0, 0.0));
    let third = yard.survey_with(&mut surveyor);
    assert!(!third.has_same_level(&second));
    assert_eq!(third.findings(), []);
}

#[test]
fn a_mesh_that_is_moved_or_edited_in_place_changes_its_collider() {
    let mut yard = Yard::new();
    let data = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let mesh = MeshBuilder::new(named("Mesh"))
        .with_surfaces(vec![SurfaceBuilder::new(data.clone()).build()]);
    let mesh = mesh.build(&mut yard.scene.graph).to_base();
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
    let shape = collider(&mut yard.scene, named("Shape"), shape);
    body(&mut yard.scene, named("Rock"), Static, &[shape]);
    let mut surveyor = yard.surveyor();
    let mut top = |yard: &mut Yard| {
        let survey = yard.survey_with(&mut surveyor);
        survey
            .cast_ray(Vec3::new(0.1, 9.0, 0.2), Vec3::NEG_Y, 20.0)
            .unwrap()
            .y
    };
    assert_eq!(top(&mut yard), 0.5);
    yard.move_to(mesh, Vec3::Y);
    assert_eq!(top(&mut yard), 1.5);
    let raised = Matrix4::new_translation(&Vector3::y());
    data.data_ref().transform_geometry(&raised).unwrap();
    assert_eq!(top(&mut yard), 2.5);
}

#[test]
fn a_change_to_the_files_is_noticed_and_surveyed() {
    let mut yard = Yard::new();
    let mut surveyor = yard.surveyor();
    assert_eq!(yard.survey_with(&mut surveyor).findings(), []);
    assert!(!surveyor.have_files_changed());

    yard.project.write("maps/lost.gametype", "name = 'Lost'");
    fs::remove_file(yard.project.path("prefabs/pawn.rgs")).unwrap();
    assert!(surveyor.have_files_changed());
    let findings = yard.survey_with(&mut surveyor).findings();
    assert_eq!(
        found(&findings),
        [error(BrokenAsset, "Mode"), warning(StrayGameType, "")]
    );
}

#[test]
fn a_prefab_that_is_added_changed_or_restored_is_surveyed_as_it_is_now() {
    let mut yard = Yard::new();
    let mut surveyor = yard.surveyor();
    yard.survey_with(&mut surveyor);
    let save_ball = |yard: &Yard, radius| {
        yard.project.save("pawns/ball.rgs", |scene| {
            let shape = collider(scene, named("Shape"), ColliderShape::ball(radius));
            body(scene, named("Ball"), Static, &[shape]);
        })
    };
    for radius in [0.5, 0.25] {
        yard.mode().pawn = Some(save_ball(&yard, radius)).into();
        let survey = yard.survey_with(&mut surveyor);
        assert!((survey.pawn_size().radius - radius).abs() < 0.01);
    }
    let [file, hidden] = ["pawns/ball.rgs", "pawns/.ball"].map(|it| yard.project.path(it));
    fs::rename(&file, &hidden).unwrap();
    let findings = yard.survey_with(&mut surveyor).findings();
    assert_eq!(found(&findings), [error(BrokenAsset, "Mode")]);
    fs::rename(&hidden, &file).unwrap();
    assert_eq!(yard.survey_with(&mut surveyor).findings(), []);
}

#[test]
fn a_prefab_needs_no_game_mode_and_no_starts() {
    let mut yard = Yard::new();
    let mut scene = fyrox::scene::Scene::new();
    let root = scene.graph.get_root();
    let copy = SceneCopy::new(
        &mut scene.graph,
        root,
        yard.project.path("prefabs/pawn.rgs"),
    );
    yard.save();
    let survey = yard.surveyor().survey(&copy).unwrap();
    assert!(survey.findings().is_empty() && survey.game_types().is_empty());
}

#[test]
fn a_bake_that_is_called_off_leaves_out_only_what_takes_a_navmesh() {
    let mut yard = Yard::new();
    yard.pen(2.0, 3.0, 0.0);
    yard.start("X", [0.0, 1.0, 0.0]);
    let root = yard.scene.graph.get_root();
    let copy = SceneCopy::new(&mut yard.scene.graph, root, "unsaved");
    let survey = yard.surveyor().survey(&copy).unwrap();
    assert!(survey.bake(|_| ControlFlow::Break(())).is_break());
    assert!(survey.navigation().is_none());
    assert_eq!(found(&survey.findings()), [warning(StartFloating, "X")]);

    assert!(survey.bake(|_| ControlFlow::Continue(())).is_continue());
    assert_eq!(found(&survey.findings())[0], error(StartUnreachable, "X"));
}

#[test]
fn a_survey_answers_for_room_sight_and_floors() {
    let mut yard = Yard::new();
    yard.solid([2.0, 0.0, -3.0], [8.0, 4.0, 3.0]);
    let survey = yard.survey();
    let room = [1.6, 1.8, 5.0].map(|x| survey.occupancy(Transform::at(Vec3::X * x)));
    assert_eq!(
        room,
        [Occupancy::Empty, Occupancy::Partial, Occupancy::Full]
    );
    assert!(
        survey.can_see(Vec3::ZERO, Vec3::Z * 9.0) && !survey.can_see(Vec3::ZERO, Vec3::X * 9.0)
    );

    assert_eq!(survey.place_near(Vec3::Y * 7.0), Some(Vec3::ZERO));
    let beside_wall = survey.place_near(Vec3::new(1.95, 2.0, 0.0)).unwrap();
    assert!(
        (1.0..=1.61).contains(&beside_wall.x) && beside_wall.y == 0.0,
        "{beside_wall}"
    );
    assert_eq!(survey.place_near(Vec3::X * 40.0), None);

    let points = survey.pawn_outline().iter().flatten();
    let top = points.fold(Vec3::ZERO, |top, point| top.max(*point));
    assert!(top.abs_diff_eq(Vec3::new(0.4, 1.75, 0.4), 0.01), "{top}");
}

#[test]
fn the_fix_for_a_misplaced_start_leaves_no_finding() {
    let places = [
        [2.05, 0.0, 0.0],
        [5.0, 0.0, 0.0],
        [0.0, -0.6, 0.0],
        [0.0, 6.0, 0.0],
        [11.0, 0.0, 6.0],
        [0.0, -20.0, 0.0],
        [0.0, -70.0, 0.0],
        [-6.0, 0.0, 6.0],
        [2.1, 0.0, -8.0],
    ];
    let mut yard = Yard::new();
    yard.solid([2.0, 0.0, -3.0], [8.0, 4.0, 3.0]);
    yard.kill_volume([-6.0, 1.0, 6.0]);
    let (start, mut surveyor) = (yard.start("X", [0.0; 3]), yard.surveyor());
    for feet in places {
        yard.move_to(start, feet.into());
        let survey = yard.survey_with(&mut surveyor);
        let Some(Fix::MoveStart { node, to }) = survey.fix_for(&survey.findings()[0]) else {
            panic!("no fix at {feet:?}");
        };
        assert_eq!((node, to.y), (start, 0.0), "{feet:?}");
        yard.move_to(node, to);
        assert_eq!(yard.survey_with(&mut surveyor).findings(), [], "{feet:?}");
    }
}

#[test]
fn the_fix_for_a_level_under_its_kill_height_lowers_that() {
    let mut yard = Yard::new();
    yard.mode().kill_height = 5.0.into();
    let survey = yard.survey();
    let Some(Fix::SetKillHeight { to, .. }) = survey.fix_for(&survey.findings()[0]) else {
        panic!("no fix");
    };
    yard.mode().kill_height = to.into();
    assert_eq!(yard.survey().findings(), []);
}
