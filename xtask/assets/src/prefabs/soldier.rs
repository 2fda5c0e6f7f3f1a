//! Arena's pawn: its scripts, its hit shapes and its armoured figure. It faces +Z, with +X on its left.

use arena::{Figure, GrenadePouch, Health, Loadout, Melee, Soldier};
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
};
use fyrox_muster::scripts::OrbitCamera;

use super::{
    hands,
    rig::{Coat, Rig},
    sculpt::{bar, gem, taper, tube},
    weapons,
};
use crate::{Outcome, data_folder::DataFolder};

pub const SUIT: Coat = Coat::Matt(0x48_4e_5c);
pub const VISOR: Coat = Coat::Glowing(0x90_e8_ff);
const CREST: Coat = Coat::Matt(0xf4_f0_e4);

pub fn build(grenade: ModelResource, rocket: ModelResource, data: &DataFolder) -> Outcome<Rig> {
    let mut rig = Rig::body("soldier", |body| {
        body.with_body_type(RigidBodyType::KinematicPositionBased)
    });
    for (name, height, shape) in [
        ("Head", 1.58, ColliderShape::ball(0.18)),
        ("Torso", 1.14, ColliderShape::cuboid(0.32, 0.3, 0.21)),
        ("Legs", 0.42, ColliderShape::cuboid(0.23, 0.42, 0.19)),
    ] {
        rig.collider(name, [0.0, height, 0.0], |collider| {
            collider.with_shape(shape)
        });
    }
    let figure = figure(&mut rig)?;
    let hands = hands::build(&mut rig, figure.arms, data)?;
    rig.script(Soldier::default());
    rig.script(Health::default());
    rig.script(Loadout::default());
    rig.script(Melee::default());
    rig.script(weapons::arsenal(rocket));
    rig.script(GrenadePouch {
        grenade: grenade.into(),
        ..GrenadePouch::default()
    });

    let (graph, motor) = (&mut rig.scene.graph, Soldier::default().motor);
    let (body, arms) = (
        figure.add_clips(graph, &motor),
        hands.add_clips(graph, &motor),
    );
    graph[figure.model].add_script(body);
    // Before the Arsenal Look, which adds the recoil.
    rig.script(arms);
    rig.script(OrbitCamera::default());
    rig.script(figure);
    rig.script(hands);
    Ok(rig)
}

fn figure(rig: &mut Rig) -> Outcome<Figure> {
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    let hips = rig.joint(model, "Hips", [0.0, 0.88, 0.0]);
    let pelvis = tube(
        [0.0, -0.1, 0.0],
        [0.0, 0.1, 0.0],
        &[[0.0, 0.16, 0.16], [0.45, 0.35, 0.24], [1.0, 0.32, 0.23]],
    );
    rig.mesh(hips, "Pelvis", SUIT, &[pelvis])?;
    let (left_thigh, left_shin) = leg(rig, hips, "Left", 0.115)?;
    let (right_thigh, right_shin) = leg(rig, hips, "Right", -0.115)?;
    let torso = torso(rig, model)?;
    let head = head(rig, torso)?;
    Ok(Figure {
        model,
        hips,
        left_thigh,
        left_shin,
        right_thigh,
        right_shin,
        torso,
        head,
        arms: arms(rig, torso)?,
        crests: crests(rig, head)?,
        ..Figure::default()
    })
}

#[rustfmt::skip]
fn leg(rig: &mut Rig, hips: Handle<Node>, side: &str, x: f32) -> Outcome<(Handle<Node>, Handle<Node>)> {
    let thigh = rig.joint(hips, &format!("{side} hip"), [x, -0.03, 0.0]);
    rig.mesh(thigh, &format!("{side} thigh"), SUIT, &[
        tube([0.0, 0.03, 0.0], [0.0, -0.42, 0.0], &[[0.0, 0.15, 0.17], [0.3, 0.185, 0.205], [1.0, 0.125, 0.135]]),
    ])?;
    let shin = rig.joint(thigh, &format!("{side} knee"), [0.0, -0.39, 0.0]);
    rig.mesh(shin, &format!("{side} greave"), Coat::Team, &[
        tube([0.0, 0.06, 0.02], [0.0, -0.36, 0.0], &[[0.0, 0.1, 0.12], [0.16, 0.17, 0.2], [0.5, 0.16, 0.18], [1.0, 0.125, 0.14]]),
    ])?;
    rig.mesh(shin, &format!("{side} boot"), SUIT, &[
        tube([0.0, -0.395, -0.09], [0.0, -0.42, 0.2], &[[0.0, 0.13, 0.13], [0.55, 0.15, 0.11], [1.0, 0.11, 0.06]]),
    ])?;
    Ok((thigh, shin))
}

#[rustfmt::skip]
fn torso(rig: &mut Rig, model: Handle<Node>) -> Outcome<Handle<Node>> {
    let torso = rig.joint(model, "Waist", [0.0, 0.96, 0.0]);
    rig.mesh(torso, "Cuirass", Coat::Team, &[
        tube([0.0, 0.1, 0.0], [0.0, 0.47, 0.0], &[[0.0, 0.33, 0.25], [0.45, 0.46, 0.34], [0.8, 0.47, 0.31], [1.0, 0.3, 0.2]]),
    ])?;
    rig.mesh(torso, "Harness", SUIT, &[
        bar( [0.0, -0.02, 0.0],  [0.0, 0.14, 0.0],   [0.28, 0.2]),
        bar( [0.0, 0.44, 0.0],   [0.0, 0.53, 0.0],   [0.15, 0.15]),
        tube([0.0, 0.13, -0.19], [0.0, 0.45, -0.19], &[[0.0, 0.22, 0.1], [0.2, 0.28, 0.15], [1.0, 0.26, 0.13]]),
    ])?;
    rig.mesh(torso, "Pack lamps", VISOR, &bar([0.06, 0.24, -0.26], [0.06, 0.39, -0.255], [0.03, 0.025]).pair())?;
    Ok(torso)
}

#[rustfmt::skip]
fn head(rig: &mut Rig, torso: Handle<Node>) -> Outcome<Handle<Node>> {
    let head = rig.joint(torso, "Neck", [0.0, 0.5, 0.0]);
    rig.mesh(head, "Helmet", Coat::Team, &[
        tube([0.0, 0.0, 0.02], [0.0, 0.29, 0.0], &[[0.0, 0.2, 0.24], [0.25, 0.27, 0.3], [0.72, 0.27, 0.3], [1.0, 0.15, 0.18]]),
    ])?;
    rig.mesh(head, "Visor", VISOR, &[
        taper([0.0, 0.11, 0.075], [0.0, 0.18, 0.075], [0.22, 0.19], [0.27, 0.2]),
    ])?;
    Ok(head)
}

/// Both arms and the shoulders, round a weapon that is held a little to the right.
#[rustfmt::skip]
fn arms(rig: &mut Rig, torso: Handle<Node>) -> Outcome<Handle<Node>> {
    let arms = rig.joint(torso, "Shoulders", [0.0, 0.37, 0.0]);
    let [right_pad, left_pad] = gem([0.265, 0.015, 0.0], 0.2).pair();
    rig.mesh(arms, "Arm plates", Coat::Team, &[
        right_pad,
        left_pad,
        taper([-0.3, -0.23, 0.05], [-0.14, -0.17, 0.24], [0.125, 0.125], [0.095, 0.095]),
        taper([0.17, -0.17, 0.25], [-0.04, -0.13, 0.48], [0.125, 0.125], [0.095, 0.095]),
    ])?;
    rig.mesh(arms, "Sleeves", SUIT, &[
        bar([-0.27, 0.0, 0.0], [-0.3, -0.25, 0.06], [0.11, 0.11]),
        bar([0.27, 0.0, 0.0],  [0.16, -0.18, 0.28], [0.11, 0.11]),
        gem([-0.11, -0.16, 0.27], 0.1),
        gem([-0.08, -0.12, 0.53], 0.1),
    ])?;
    Ok(arms)
}

/// Outlines that tell teams apart without their colours.
#[rustfmt::skip]
fn crests(rig: &mut Rig, head: Handle<Node>) -> Outcome<Handle<Node>> {
    let crests = rig.joint(head, "Crests", [0.0, 0.25, 0.0]);
    let shapes = [
        ("Plume", vec![
            tube([0.0, 0.04, 0.16], [0.0, 0.03, -0.24], &[[0.0, 0.04, 0.04], [0.3, 0.07, 0.24], [0.7, 0.07, 0.22], [1.0, 0.03, 0.05]]),
        ]),
        ("Horns", [
            taper([0.11, -0.06, 0.0], [0.24, 0.0, 0.0],   [0.09, 0.09], [0.07, 0.07]).pair(),
            taper([0.22, -0.02, 0.0], [0.26, 0.19, 0.03], [0.07, 0.07], [0.01, 0.01]).pair(),
        ].concat()),
        ("Spike", vec![taper([0.0, 0.02, 0.0], [0.0, 0.26, 0.0], [0.11, 0.11], [0.01, 0.01])]),
        ("Brim", vec![taper([0.0, -0.04, 0.0], [0.0, 0.02, 0.0], [0.5, 0.52], [0.24, 0.26])]),
    ];
    for (at, (name, tubes)) in shapes.into_iter().enumerate() {
        let crest = rig.mesh(crests, name, CREST, &tubes)?;
        rig.scene.graph[crest].set_visibility(at == 0);
    }
    Ok(crests)
}
