//! Car Ball's car, ball and bot.

use car_ball::{Car, CarBot, Football};
use fyrox::{
    core::algebra::{Matrix4, Vector3},
    scene::{collider::ColliderShape, mesh::surface::SurfaceData},
};
use fyrox_muster::scripts::{PlayerColor, PredictedBody};

use super::{
    rig::{Coat, Rig},
    sculpt::{bar, taper, tube},
    sounds::effect,
};
use crate::{Outcome, data_folder::DataFolder};

pub const BALL_RADIUS: f32 = 1.2;
const DARK: Coat = Coat::Matt(0x20_24_2c);

pub fn write(data: &DataFolder) -> Outcome {
    car()?.save(data)?;
    ball(data)?.save(data)?;
    Rig::controller("car_bot", CarBot::default()).save(data)?;
    Ok(())
}

/// Everything on the pitch is predicted, however far away.
fn predicted() -> PredictedBody {
    let mut predicted = PredictedBody::default();
    predicted.range = 100.0_f32.into();
    predicted
}

#[rustfmt::skip]
fn car() -> Outcome<Rig> {
    let mut rig = Rig::body("car", |body| body.with_mass(180.0).with_gravity_scale(1.8).with_can_sleep(false));
    rig.collider("Hull", [0.0, 0.1, 0.0], |collider| {
        collider.with_shape(ColliderShape::cuboid(0.95, 0.32, 1.55)).with_density(Some(5.0)).with_friction(0.1)
    });
    let root = rig.root;
    let body = tube([0.0, 0.02, -1.5], [0.0, -0.04, 1.6], &[[0.0, 1.3, 0.42], [0.12, 1.55, 0.58], [0.6, 1.5, 0.52], [0.92, 1.35, 0.34], [1.0, 1.05, 0.18]]);
    rig.mesh(root, "Body", Coat::Team, &[body, bar([-0.9, 0.68, -1.4], [0.9, 0.68, -1.4], [0.07, 0.42])])?;
    let cabin = tube([0.0, 0.3, -0.95], [0.0, 0.26, 0.75], &[[0.0, 0.95, 0.2], [0.25, 1.1, 0.62], [0.6, 1.1, 0.62], [1.0, 1.0, 0.08]]);
    let [left, right] = bar([0.5, 0.2, -1.3], [0.5, 0.66, -1.4], [0.07, 0.2]).pair();
    rig.mesh(root, "Cabin", DARK, &[cabin, left, right, bar([0.0, 0.02, -1.45], [0.0, 0.02, -1.66], [0.4, 0.3])])?;
    rig.mesh(root, "Lamps", Coat::Glowing(0xff_f0_c8), &bar([0.42, 0.0, 1.4], [0.42, -0.02, 1.58], [0.26, 0.12]).pair())?;
    let mut car = Car::default();
    car.flame = rig.template("Flame", Coat::Glowing(0xff_a0_30), taper([0.0, 0.02, -1.66], [0.0, 0.02, -3.2], [0.42, 0.32], [0.04, 0.04]))?;
    let corners = [("front right", -0.85, 1.0), ("front left", 0.85, 1.0), ("back right", -0.85, -1.0), ("back left", 0.85, -1.0)];
    for (wheel, (name, x, z)) in car.wheels.iter_mut().zip(corners) {
        *wheel = rig.joint(root, &format!("Wheel {name}"), [x, -0.16, z]);
        rig.mesh(*wheel, &format!("Tyre {name}"), DARK, &[bar([-0.19, 0.0, 0.0], [0.19, 0.0, 0.0], [0.76, 0.76])])?;
        rig.mesh(*wheel, &format!("Hub {name}"), Coat::Matt(0xd8_dc_e0), &[bar([-0.21, 0.0, 0.0], [0.21, 0.0, 0.0], [0.4, 0.22])])?;
    }
    rig.script(car);
    rig.script(predicted());
    rig.script(PlayerColor::default());
    Ok(rig)
}

fn ball(data: &DataFolder) -> Outcome<Rig> {
    let mut rig = Rig::body("football", |body| {
        let body = body
            .with_mass(0.0)
            .with_can_sleep(false)
            .with_ccd_enabled(true);
        body.with_lin_damping(0.25).with_ang_damping(0.5)
    });
    rig.collider("Shell", [0.0; 3], |collider| {
        let collider = collider.with_shape(ColliderShape::ball(BALL_RADIUS));
        collider.with_density(Some(4.0)).with_restitution(1.0)
    });
    let skin = SurfaceData::make_sphere(24, 24, BALL_RADIUS, &Matrix4::identity());
    rig.surface(rig.root, "Skin", Coat::Matt(0xf4_f4_ec), skin)?;
    // Three belts show how it spins.
    let belts = [Vector3::zeros(), Vector3::x(), Vector3::z()];
    for (number, axis) in belts.into_iter().enumerate() {
        let place = Matrix4::new_rotation(axis * std::f32::consts::FRAC_PI_2)
            * Matrix4::new_translation(&Vector3::new(0.0, -0.08, 0.0));
        let belt = SurfaceData::make_cylinder(24, BALL_RADIUS + 0.01, 0.16, true, &place);
        rig.surface(rig.root, &format!("Belt {}", number + 1), DARK, belt)?;
    }
    let mut ball = Football::default();
    ball.kick = effect(data, "throw", 20.0, 0.1)?;
    rig.script(ball);
    rig.script(predicted());
    Ok(rig)
}
