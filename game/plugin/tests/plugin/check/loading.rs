//! Faults that keep a map from loading: each is found, and none hides another.

use std::fs;

use fyrox::{
    resource::model::ModelResourceExtension,
    scene::{collider::ColliderShape, rigidbody::RigidBodyType::*},
};
use fyrox_muster::{
    check::FindingCode::*,
    scripts::{GameMode, KillVolume, ModeName, Teleporter},
};

use super::yard::*;
use crate::project::*;

#[test]
fn a_second_game_mode_is_an_error_unless_it_is_disabled() {
    let mut yard = Yard::new();
    let second = pivot(
        &mut yard.scene,
        named("Second").with_script(GameMode::default()),
    );
    assert_eq!(yard.found(), [error(ManyGameModes, "Second")]);
    yard.scene.graph[second].set_enabled(false);
    assert_eq!(yard.found(), []);
}

#[test]
fn a_map_without_a_game_mode_still_has_its_starts_checked() {
    let mut yard = Yard::new();
    yard.start("X", [0.0, 3.0, 0.0]);
    yard.scene.graph[yard.mode].set_enabled(false);
    assert_eq!(
        yard.found(),
        [error(NoGameMode, ""), warning(StartFloating, "X")]
    );
}

#[test]
fn a_script_is_broken_if_the_game_lacks_it() {
    let found = with_start([0.0; 3], |yard| {
        pivot(
            &mut yard.scene,
            named("Known").with_script(Launcher::default()),
        );
        pivot(&mut yard.scene, named("Odd").with_script(Stranger {}));
    });
    assert_eq!(found, [error(BrokenScript, "Odd")]);
}

#[test]
fn a_prefab_is_missing_once_deleted_but_not_once_moved() {
    let mut yard = Yard::new();
    yard.project.save("props/rock.rgs", |_| {});
    let rock = yard.project.content.load_prefab("props/rock.rgs").unwrap();
    let placed = rock.instantiate(&mut yard.scene);
    yard.scene.graph[placed].set_name("Placed");
    pivot(
        &mut yard.scene,
        named("Thrower").with_script(Launcher::of(rock)),
    );

    for suffix in ["rgs", "rgs.meta"] {
        let [from, to] =
            ["rock", "stone"].map(|it| yard.project.path(&format!("props/{it}.{suffix}")));
        fs::rename(from, to).unwrap();
    }
    assert_eq!(yard.found(), []);
    fs::remove_file(yard.project.path("props/stone.rgs")).unwrap();
    assert_eq!(
        yard.found(),
        [error(BrokenAsset, "Placed"), error(BrokenAsset, "Thrower")]
    );
}

#[test]
fn every_fault_of_a_map_is_reported_by_check_and_by_a_survey_alike() {
    let mut yard = Yard::new();
    yard.solid([-3.0, 0.0, -3.0], [3.0, 4.0, 3.0]);
    yard.start("Buried", [0.0; 3]);
    yard.start("Far", [5000.0, 0.0, 0.0]);
    yard.mode().kind = ModeName::new("Race").into();
    yard.mode().bots = 2000.into();
    yard.mode().return_delay = (-1.0).into();
    let scene = &mut yard.scene;
    for name in ["Odd", "Odder"] {
        pivot(scene, named(name).with_script(Stranger {}));
    }
    for (kind, names) in [(Static, ["Wall", "Roof"]), (Dynamic, ["Lid", "Base"])] {
        let colliders = names.map(|name| collider(scene, named(name), ColliderShape::ball(-1.0)));
        body(scene, named("Body"), kind, &colliders);
    }
    cube(
        scene,
        at("Lava", [7.0, 0.0, 7.0]).with_script(KillVolume::default()),
        Static,
    );

    let checked = yard.check(None).findings;
    let expected = [
        (BrokenScript, "Odd"),
        (BrokenScript, "Odder"),
        (UnknownMode, "Mode"),
        (BadGameMode, "Mode"),
        (BadGameMode, "Mode"),
        (BrokenScene, "Far"),
        (BadCollider, "Wall"),
        (BadCollider, "Roof"),
        (BadCollider, "Lid"),
        (BadCollider, "Base"),
        (BadCollider, "Lava"),
        (StartBlocked, "Buried"),
    ];
    assert_eq!(
        found(&checked),
        expected.map(|(code, node)| error(code, node))
    );
    assert_eq!(yard.survey().findings(), checked);
}

#[test]
fn every_fault_of_a_prefab_is_reported_once() {
    let mut yard = Yard::new();
    yard.project.save("prefabs/crate.rgs", |scene| {
        for name in ["Odd", "Odder"] {
            pivot(scene, named(name).with_script(Stranger {}));
        }
        let lid = collider(scene, named("Lid"), ColliderShape::ball(-1.0));
        body(scene, named("Crate"), Dynamic, &[lid]);
    });
    yard.save();
    let expected = [
        error(BrokenScript, "Odd"),
        error(BrokenScript, "Odder"),
        error(BadCollider, "Lid"),
    ];
    assert_eq!(
        found(&yard.project.reopened().check(&[], None).findings),
        expected
    );
    assert_eq!(found(&yard.survey().findings()), expected);
}

#[test]
fn a_floor_that_does_not_load_is_not_blamed_on_the_starts_over_it() {
    let found = with_start([30.0, 0.0, 0.0], |yard| {
        let floor = collider(
            &mut yard.scene,
            named("Floor"),
            ColliderShape::trimesh(Vec::new()),
        );
        body(
            &mut yard.scene,
            at("Annex", [30.0, 0.0, 0.0]),
            Static,
            &[floor],
        );
    });
    assert_eq!(found, [error(BadCollider, "Floor")]);
}

#[test]
fn a_game_mode_is_bad_only_beyond_its_ranges_and_the_games_kinds() {
    let with_mode = |kind: &str, bots: u16| {
        with_start([0.0; 3], |yard| {
            yard.mode().kind = ModeName::new(kind).into();
            yard.mode().bots = bots.into();
        })
    };
    assert_eq!(with_mode("Plain", 1000), []);
    assert_eq!(with_mode("Plain", 1001), [error(BadGameMode, "Mode")]);
    assert_eq!(with_mode("plain", 1000), [error(UnknownMode, "Mode")]);
}

#[test]
fn a_collider_is_bad_without_a_size_and_a_start_beyond_the_worlds_reach() {
    let with_ball = |radius| {
        with_start([0.0; 3], |yard| {
            let ball = collider(&mut yard.scene, named("Ball"), ColliderShape::ball(radius));
            body(&mut yard.scene, at("Rock", [5.0; 3]), Static, &[ball]);
        })
    };
    assert_eq!(with_ball(0.0), [error(BadCollider, "Ball")]);
    assert_eq!(with_ball(0.001), []);
    let at_height = |y| with_start([0.0, y, 0.0], |_| {});
    assert_eq!(at_height(4001.0), [error(BrokenScene, "X")]);
    assert_eq!(at_height(3999.0), [warning(StartFloating, "X")]);
}

#[test]
fn a_teleporter_is_a_way_out_unless_it_has_no_target_or_leads_to_no_floor() {
    let leading_to = |exit: Option<[f32; 3]>| {
        with_start([-1.0, 0.0, -1.0], |yard| {
            yard.pen(3.0, 3.0, 0.0);
            let scene = &mut yard.scene;
            let target = exit.map(|exit| pivot(scene, at("Exit", exit)));
            let mut script = Teleporter::default();
            script.target = target.unwrap_or_default().into();
            let sensor = sensor(scene, named("Sensor"));
            let base = at("Gate", [1.5, 1.0, 1.5]).with_script(script);
            body(scene, base, Static, &[sensor]);
        })
    };
    assert_eq!(leading_to(Some([7.0, 0.0, 0.0])), []);
    let stranded = [error(StartUnreachable, "X"), warning(BadDevice, "Gate")];
    assert_eq!(leading_to(Some([17.0, 0.0, 0.0])), stranded);
    assert_eq!(leading_to(None), [error(BadDevice, "Gate")]);
}

#[test]
fn a_map_with_spoiled_bytes_is_checked_to_the_end() {
    let mut yard = Yard::new();
    yard.save();
    let (whole, content) = (
        fs::read(yard.project.path(MAP)).unwrap(),
        yard.project.reopened(),
    );
    let digits = (0..whole.len()).filter(|&at| whole[at].is_ascii_digit());
    let digits: Vec<_> = digits.collect();
    let mut faulty = 0;
    for &place in digits.iter().step_by(digits.len() / 80) {
        let mut bytes = whole.clone();
        bytes[place] = b'7';
        yard.project.write(MAP, bytes);
        faulty += usize::from(content.check(&["yard".into()], None).has_errors());
    }
    assert!(faulty > 5, "{faulty}");
}
