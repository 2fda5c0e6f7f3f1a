//! The soldier as it is shown: its animators, and the third-person camera.

use std::{f32::consts::FRAC_PI_2, fs};

use arena::Melee;
use fyrox::scene::animation::absm::prelude::{AnimationBlendingStateMachine, LogicNode};
use fyrox_muster::{
    check::{FindingCode, Severity},
    input::LocalSlot,
    net::Application,
    prelude::*,
    scripts::{CharacterAnimator, OneShot, OrbitCamera, ThirdPerson},
};

use crate::{
    range::doing,
    studio::{Project, Studio, WALL_Z, starts, stored, sweep},
};

const SOLDIER: &str = "prefabs/soldier.rgs";

/// Another player's soldier, of which this machine is sent no velocity.
fn runs_crouches_aims_and_jumps(studio: &mut Studio) {
    let other = studio.other;
    let stride =
        |studio: &mut Studio| sweep(studio.watch(0.6, |it| it.place(other, "Left knee").z));
    assert!(stride(studio) < 0.01);
    assert_eq!(studio.state(other), "Stand");
    studio.range.hold(other, doing(|it| it.movement = Vec2::Y));
    studio.wait(0.5);
    assert!(stride(studio) > 0.4);

    // Its legs turn to its right, which is -X, and its chest does not.
    studio.range.hold(other, doing(|it| it.movement = Vec2::X));
    studio.wait(0.7);
    assert!(studio.node(other, "Hips").look_vector().x < -0.7);
    assert!(studio.node(other, "Waist").look_vector().z > 0.9);

    studio
        .range
        .hold(other, doing(|it| (it.crouch, it.pitch) = (true, 0.6)));
    studio.wait(1.0);
    assert_eq!(studio.state(other), "Crouch");
    let eye = studio
        .range
        .0
        .world()
        .eye(studio.range.pawn(other))
        .unwrap();
    let head = Vec3::from(studio.node(other, "Neck").global_position()) + Vec3::Y * 0.14;
    assert!(head.distance(eye.position) < 0.15, "{head} {eye:?}");
    let barrel = Vec3::from(studio.node(other, "Grip").look_vector());
    assert!(barrel.angle_between(eye.direction) < 0.02, "{barrel}");

    studio.range.hold(other, doing(|it| it.jump = true));
    assert!(
        studio
            .watch(0.8, |it| it.state(other))
            .contains(&"Air".into())
    );
}

#[test]
fn a_soldier_is_animated_from_what_is_replicated() {
    let project = Project::new();
    let mut studio = project.play(SOLDIER);
    runs_crouches_aims_and_jumps(&mut studio);
    on_a_split_screen_each_sees_their_own_arms_and_the_others_body(studio);
}

#[test]
fn so_is_one_that_was_saved_before_there_were_animators() {
    let project = Project::new();
    fs::copy(stored("soldier.rgs"), project.0.path().join(SOLDIER)).unwrap();
    let mut studio = project.play(SOLDIER);
    runs_crouches_aims_and_jumps(&mut studio);
    assert!(sees(&studio, 0, studio.me, "Own gloves") && !sees(&studio, 0, studio.me, "Helmet"));
}

#[test]
fn a_blow_plays_once_though_it_is_undone_and_made_again() {
    let project = Project::new();
    let mut studio = project.play(SOLDIER);
    let (me, pawn) = (studio.me, studio.range.pawn(studio.me));
    let allow = |studio: &mut Studio, is_allowed| {
        (studio.range.0).act(|ctx| ctx.state_mut::<Melee>(pawn).unwrap().is_allowed = is_allowed);
    };
    let look = |it: &Studio| {
        let world = it.range.0.client(me).world().unwrap();
        (
            world.state::<Melee>(pawn).unwrap().swings,
            it.time_of(me, "Melee"),
        )
    };
    let outcome = |frames: Vec<(u8, f32)>| {
        let (mut counts, times): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        counts.dedup();
        (counts, starts(&times))
    };

    // The server puts off the blow that this machine has predicted.
    let mut frames = studio.watch(0.05, look);
    allow(&mut studio, false);
    studio.range.hold(me, doing(|it| it.melee = true));
    frames.extend(studio.watch(0.25, look));
    allow(&mut studio, true);
    frames.extend(studio.watch(0.2, look));
    studio.range.hold(me, doing(|_| {}));
    frames.extend(studio.watch(1.0, look));
    assert_eq!(outcome(frames), (vec![0, 1, 0, 1], 1));

    // One that it refuses does not cost the next its clip.
    let mut frames = studio.watch(0.05, look);
    for is_allowed in [false, true] {
        allow(&mut studio, is_allowed);
        studio.range.hold(me, doing(|it| it.melee = true));
        frames.extend(studio.watch(0.3, look));
        studio.range.hold(me, doing(|_| {}));
        frames.extend(studio.watch(0.7, look));
    }
    assert_eq!(outcome(frames), (vec![1, 2, 1, 2], 2));
    each_shot_of_another_plays_once_and_so_does_a_games_own_event(studio);
}

fn each_shot_of_another_plays_once_and_so_does_a_games_own_event(mut studio: Studio) {
    let (me, other) = (studio.me, studio.other);
    let (pawn, look) = (studio.range.pawn(other), |it: &Studio| {
        it.time_of(other, "Shoot")
    });
    let (rounds, mut times) = (studio.range.rounds(pawn), studio.watch(0.05, look));
    studio.range.hold(other, doing(|it| it.fire = true));
    times.extend(studio.watch(2.2, look));
    studio.range.hold(other, doing(|_| {}));
    times.extend(studio.watch(0.5, look));
    let fired = usize::from(rounds - studio.range.rounds(pawn));
    assert!(fired > 16, "the count has not wrapped round");
    assert_eq!(starts(&times), fired);

    let hit = Damage::new(studio.range.pawn(me), 5.0, "test").coming_from(Vec3::X);
    studio.range.0.act(|ctx| ctx.damage(hit));
    assert_eq!(starts(&studio.watch(0.6, |it| it.time_of(me, "Hurt"))), 1);
    assert_eq!(studio.time_of(other, "Hurt"), 0.0);
}

fn sees(studio: &Studio, view: u8, whose: fyrox_muster::testing::ClientId, mesh: &str) -> bool {
    let mesh = studio.node(whose, mesh);
    mesh.global_visibility() && mesh.render_mask.0 & 1 << view != 0
}

fn on_a_split_screen_each_sees_their_own_arms_and_the_others_body(mut studio: Studio) {
    let (me, other) = (studio.me, studio.other);
    (studio.range.0.client_mut(me))
        .add_player(Application::new("Guest"))
        .unwrap();
    studio.wait(1.0);
    let seen = |studio: &Studio, whose, mesh| [0, 1].map(|view| sees(studio, view, whose, mesh));
    assert_eq!(seen(&studio, me, "Own gloves"), [true, false]);
    assert_eq!(seen(&studio, me, "Helmet"), [false, true]);
    assert_eq!(seen(&studio, other, "Own gloves"), [false, false]);
    assert_eq!(seen(&studio, other, "Helmet"), [true, true]);
    let eye = studio.scene.camera(LocalSlot::FIRST).unwrap().position;
    assert!(eye.distance(studio.node(me, "View").global_position().into()) < 1e-3);

    studio.settings.third_person = true;
    studio.wait(0.05);
    assert_eq!(seen(&studio, me, "Own gloves"), [false, false]);
    assert_eq!(seen(&studio, me, "Helmet"), [true, true]);
}

#[test]
fn the_third_person_camera_keeps_out_of_walls() {
    let project = Project::new();
    let mut studio = project.play(SOLDIER);
    let (me, camera) = (studio.me, |it: &Studio| {
        it.scene.camera(LocalSlot::FIRST).unwrap()
    });
    studio.settings.third_person = true;
    studio.wait(0.1);
    assert!(
        camera(&studio)
            .position
            .abs_diff_eq(Vec3::new(-0.65, 1.75, -3.0), 0.02)
    );
    assert!(camera(&studio).direction.abs_diff_eq(Vec3::Z, 0.01));

    // Backing up to the wall ends in first person.
    studio.range.hold(me, doing(|it| it.movement = Vec2::NEG_Y));
    let mut path = studio.watch(2.0, camera);
    assert!(sees(&studio, 0, me, "Own gloves"));
    for step in 0..40_u8 {
        let turn = f32::from(step) * 0.16;
        studio.range.hold(
            me,
            doing(|it| (it.yaw, it.pitch) = (turn - 3.1, 1.3 * (2.0 * turn).sin())),
        );
        path.extend(studio.watch(0.05, camera));
    }
    assert!(
        path.iter()
            .all(|it| it.position.z > WALL_Z + 0.1 && it.position.y > 0.1)
    );
    assert!(path[120..].iter().any(|it| it.position.z > WALL_Z + 2.0));

    // With the wall at its right shoulder, it keeps its distance.
    studio.range.hold(me, doing(|it| it.yaw = -FRAC_PI_2));
    studio.wait(1.0);
    let behind = camera(&studio).position - studio.range.transform(me).position;
    assert!(behind.x > 2.9 && behind.z > -0.3, "{behind}");
}

#[test]
fn a_pawn_names_any_field_and_forbids_third_person_and_a_wrong_name_is_reported() {
    let project = Project::new();
    project.edit_soldier("Model", |graph, model| {
        let root = graph[model].parent();
        *graph[root]
            .try_get_script_mut::<OrbitCamera>()
            .unwrap()
            .third_person = ThirdPerson::Never;
        let animator = graph[model]
            .try_get_script_mut::<CharacterAnimator>()
            .unwrap();
        let rows = [("shoots", "Shoot"), ("shots", "Bang"), ("speed >", "Shoot")];
        (animator.one_shots).extend(rows.map(|(when, clip)| OneShot::new(when, clip)));
        let machine = *animator.state_machine;
        let machine = graph[machine]
            .cast_mut::<AnimationBlendingStateMachine>()
            .unwrap();
        let layer = &mut machine.machine_mut().layers_mut()[0];
        for (name, rule) in [
            ("Stand to Air", "Health.points < 50"),
            ("Air to Stand", "points > 50"),
            ("Stand to Swim", "swiming"),
            ("Stand to Climb", "_mine"),
        ] {
            let (_, transition) = layer.find_transition_by_name_mut(name).unwrap();
            transition.set_condition(LogicNode::Parameter(rule.into()));
        }
    });
    let mut studio = project.play(SOLDIER);
    assert_eq!(studio.state(studio.me), "Stand");
    studio.range.set_health(studio.range.pawn(studio.me), 10.0);
    studio.settings.third_person = true;
    studio.wait(0.5);
    assert_eq!(studio.state(studio.me), "Air");
    assert!(sees(&studio, 0, studio.me, "Own gloves"));

    for checked in ["maps/studio.rgs", SOLDIER] {
        let mut found = project
            .open()
            .check(&[project.0.path().join(checked)], None)
            .findings;
        found.retain(|it| it.code == FindingCode::BadAnimation);
        let expected = [
            ["parameter `swiming` names nothing", "swimming"],
            ["When `shoots` names nothing", "wounded"],
            ["Clip `Bang` is not in", "Crouch Walk"],
            ["When `speed >` is not understood", "speed > 2"],
        ];
        assert_eq!(found.len(), expected.len(), "{found:#?}");
        for (found, words) in found.iter().zip(expected) {
            assert!(
                words.iter().all(|it| found.message.contains(it)),
                "{}",
                found.message
            );
            assert!(found.file.ends_with("soldier.rgs") && found.severity == Severity::Warning);
        }
    }
}
