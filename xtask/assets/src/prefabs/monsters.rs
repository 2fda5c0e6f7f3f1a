//! Horde's enemies: the ghoul, which is small and quick, and the brute. They face +Z, with +X on their left.

use arena::{Health, Monster, MonsterLook};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use fyrox_muster::scripts::Npc;

use super::{
    rig::{Coat, Rig},
    sculpt::{Tube, bar, gem, taper, tube},
    sounds::effect,
};
use crate::{Outcome, data_folder::DataFolder};

const BONE: Coat = Coat::Matt(0xe8_dc_b8);

/// A monster's meshes, which are few since there may be hundreds of it.
struct Anatomy {
    hide: Coat,
    glow: Coat,
    trunk: Vec<Tube>,
    horns: Vec<Tube>,
    eyes: Vec<Tube>,
    /// The left hip and shoulder, each with the limb about it.
    leg: ([f32; 3], Vec<Tube>),
    arm: ([f32; 3], Vec<Tube>),
}

/// Writes `prefabs/ghoul.rgs` and `prefabs/brute.rgs`.
pub fn write(data: &DataFolder) -> Outcome {
    ghoul(data)?.save(data)?;
    brute(data)?.save(data).map(drop)
}

#[rustfmt::skip]
fn ghoul(data: &DataFolder) -> Outcome<Rig> {
    let mut monster = Monster::default();
    let motor = &mut monster.motor;
    (motor.radius, motor.height, motor.run_speed) = (0.35, 1.4, 5.8);
    let mut rig = creature("ghoul", monster, ("Ghoul", 1, 40.0), [
        ("Head",  [0.0, 1.18, 0.24], ColliderShape::ball(0.2)),
        ("Torso", [0.0, 0.55, 0.0],  ColliderShape::cuboid(0.3, 0.55, 0.24)),
    ]);
    let anatomy = Anatomy {
        hide: Coat::Matt(0x4c_74_3c),
        glow: Coat::Glowing(0xe0_ff_50),
        trunk: vec![
            tube([0.0, 0.54, -0.08], [0.0, 1.16, 0.12], &[[0.0, 0.24, 0.2], [0.25, 0.2, 0.18], [0.7, 0.46, 0.36], [1.0, 0.26, 0.22]]),
            tube([0.0, 1.2, 0.08], [0.0, 1.13, 0.46], &[[0.0, 0.16, 0.16], [0.35, 0.3, 0.3], [0.75, 0.25, 0.22], [1.0, 0.14, 0.1]]),
        ],
        horns: [
            vec![taper([0.0, 1.08, -0.04], [0.0, 1.34, -0.22], [0.07, 0.1], [0.01, 0.01])],
            vec![taper([0.0, 0.9, -0.12], [0.0, 1.06, -0.34], [0.06, 0.09], [0.01, 0.01])],
            taper([0.11, 1.26, 0.18], [0.24, 1.42, 0.04], [0.06, 0.06], [0.01, 0.01]).pair().into(),
            taper([0.05, 1.1, 0.41], [0.05, 0.98, 0.43], [0.035, 0.035], [0.005, 0.005]).pair().into(),
        ].concat(),
        eyes: gem([0.085, 1.22, 0.37], 0.075).pair().into(),
        leg: ([0.13, 0.6, -0.06], vec![
            taper([0.0, 0.04, 0.0], [0.0, -0.28, 0.14], [0.16, 0.18], [0.1, 0.1]),
            taper([0.0, -0.26, 0.14], [0.0, -0.56, -0.04], [0.1, 0.1], [0.06, 0.06]),
            taper([0.0, -0.56, -0.07], [0.0, -0.58, 0.18], [0.09, 0.08], [0.13, 0.03]),
        ]),
        arm: ([0.27, 1.02, 0.1], vec![
            taper([0.0, 0.04, 0.0], [0.0, -0.3, 0.06], [0.14, 0.14], [0.08, 0.08]),
            taper([0.0, -0.29, 0.05], [0.0, -0.46, 0.36], [0.08, 0.08], [0.12, 0.08]),
            taper([0.04, -0.45, 0.35], [0.07, -0.62, 0.52], [0.04, 0.05], [0.005, 0.005]),
            taper([-0.04, -0.45, 0.35], [-0.07, -0.62, 0.52], [0.04, 0.05], [0.005, 0.005]),
        ]),
    };
    dress(&mut rig, anatomy, ("growl", 3.0), data)?;
    Ok(rig)
}

/// It is too tall for the bunkers' side doors, and takes no ladder.
#[rustfmt::skip]
fn brute(data: &DataFolder) -> Outcome<Rig> {
    let mut monster = Monster { word: "fists".into(), damage: 40.0, reach: 1.7, wind_up: 0.55, interval: 1.6, knockback: 9.0, ..Monster::default() };
    let motor = &mut monster.motor;
    (motor.radius, motor.height, motor.run_speed) = (0.85, 2.9, 4.2);
    (motor.step_height, motor.climb_speed, motor.swim_speed) = (0.8, 0.0, 0.0);
    // Enough to get out of the canal.
    motor.jump_height = 1.9;
    let mut rig = creature("brute", monster, ("Brute", 10, 500.0), [
        ("Head",  [0.0, 2.42, 0.55], ColliderShape::ball(0.34)),
        ("Torso", [0.0, 1.3, 0.0],   ColliderShape::cuboid(0.85, 1.3, 0.5)),
    ]);
    let anatomy = Anatomy {
        hide: Coat::Matt(0x005c_4064),
        glow: Coat::Glowing(0xff_70_28),
        trunk: vec![
            tube([0.0, 0.95, -0.1], [0.0, 2.7, 0.12], &[[0.0, 0.7, 0.6], [0.2, 0.95, 0.8], [0.7, 1.6, 1.15], [1.0, 0.8, 0.65]]),
            tube([0.0, 2.46, 0.3], [0.0, 2.36, 0.9], &[[0.0, 0.45, 0.45], [0.4, 0.58, 0.58], [1.0, 0.42, 0.36]]),
        ],
        horns: [
            taper([0.24, 2.58, 0.55], [0.55, 2.72, 0.62], [0.17, 0.17], [0.12, 0.12]).pair(),
            taper([0.52, 2.69, 0.61], [0.6, 3.05, 0.82], [0.13, 0.13], [0.01, 0.01]).pair(),
            taper([0.15, 2.22, 0.84], [0.19, 2.46, 1.0], [0.08, 0.08], [0.01, 0.01]).pair(),
            taper([0.3, 2.4, -0.3], [0.45, 2.9, -0.7], [0.22, 0.22], [0.01, 0.01]).pair(),
        ].concat(),
        eyes: [
            gem([0.14, 2.52, 0.84], 0.12).pair(),
            bar([0.04, 1.6, 0.43], [0.36, 1.98, 0.56], [0.07, 0.1]).pair(),
        ].concat(),
        leg: ([0.36, 1.08, -0.08], vec![
            tube([0.0, 0.1, 0.0], [0.0, -0.98, 0.0], &[[0.0, 0.42, 0.46], [0.3, 0.52, 0.58], [0.65, 0.36, 0.4], [1.0, 0.42, 0.44]]),
            taper([0.0, -0.96, -0.2], [0.0, -1.0, 0.42], [0.44, 0.24], [0.48, 0.16]),
        ]),
        arm: ([0.92, 2.25, 0.08], vec![
            gem([0.0, 0.02, 0.0], 0.72),
            taper([0.0, -0.1, 0.0], [0.0, -0.8, 0.05], [0.48, 0.48], [0.36, 0.36]),
            taper([0.0, -0.75, 0.04], [0.0, -1.35, 0.36], [0.38, 0.38], [0.52, 0.52]),
            gem([0.0, -1.5, 0.44], 0.62),
        ]),
    };
    dress(&mut rig, anatomy, ("roar", 9.0), data)?;
    Ok(rig)
}

/// A body with its hit shapes, and the scripts that play.
fn creature(
    stem: &'static str,
    mut monster: Monster,
    (label, worth, full): (&str, u16, f32),
    shapes: [(&str, [f32; 3], ColliderShape); 2],
) -> Rig {
    let mut rig = Rig::body(stem, |body| {
        body.with_body_type(RigidBodyType::KinematicPositionBased)
    });
    for (name, at, shape) in shapes {
        rig.collider(name, at, |collider| collider.with_shape(shape));
    }
    let mut npc = Npc::default();
    (*npc.label, *npc.worth) = (label.into(), worth);
    rig.script(npc);
    // It never crouches, so its navmesh must not count on that.
    monster.motor.crouch_speed = 0.0;
    rig.script(monster);
    rig.script(Health {
        full,
        healing_rate: 0.0,
        ..Health::default()
    });
    rig
}

fn dress(
    rig: &mut Rig,
    anatomy: Anatomy,
    (voice, earshot): (&str, f32),
    data: &DataFolder,
) -> Outcome {
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    rig.mesh(model, "Trunk", anatomy.hide, &anatomy.trunk)?;
    rig.mesh(model, "Horns", BONE, &anatomy.horns)?;
    rig.mesh(model, "Eyes", anatomy.glow, &anatomy.eyes)?;
    let mut limb = |name: &str, side: f32, ([x, y, z], tubes): &([f32; 3], Vec<Tube>)| {
        let limb = rig.mesh(model, name, anatomy.hide, tubes)?;
        rig.scene.graph[limb].set_position([side * x, *y, *z].into());
        Outcome::Ok(limb)
    };
    let look = MonsterLook {
        model,
        left_leg: limb("Left leg", 1.0, &anatomy.leg)?,
        right_leg: limb("Right leg", -1.0, &anatomy.leg)?,
        left_arm: limb("Left arm", 1.0, &anatomy.arm)?,
        right_arm: limb("Right arm", -1.0, &anatomy.arm)?,
        growl: effect(data, voice, earshot, 0.15)?,
        swing: effect(data, "swing", 3.0, 0.15)?,
        death: effect(data, voice, 1.5 * earshot, 0.1)?,
        ..MonsterLook::default()
    };
    rig.script(look);
    Ok(())
}
