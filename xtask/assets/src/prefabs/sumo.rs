//! Sumo's pawn.

use fyrox::{
    core::algebra::{Matrix4, Vector3},
    scene::{collider::ColliderShape, mesh::surface::SurfaceData},
};

use super::rig::{Coat, Rig};
use crate::Outcome;

const RADIUS: f32 = 0.6;

pub fn ball() -> Outcome<Rig> {
    let mut rig = Rig::body("ball", |body| {
        body.with_mass(0.0)
            .with_ang_damping(0.8)
            .with_gravity_scale(2.0)
            .with_can_sleep(false)
    });
    rig.collider("Shell", [0.0; 3], |collider| {
        collider
            .with_shape(ColliderShape::ball(RADIUS))
            .with_density(Some(1.1))
            .with_restitution(0.6)
            .with_friction(1.0)
    });
    let skin = SurfaceData::make_sphere(20, 20, RADIUS, &Matrix4::identity());
    rig.surface(rig.root, "Skin", Coat::Team, skin)?;
    // A belt shows that it rolls.
    let centred = Matrix4::new_translation(&Vector3::new(0.0, -0.1, 0.0));
    let belt = SurfaceData::make_cylinder(20, RADIUS + 0.01, 0.2, true, &centred);
    rig.surface(rig.root, "Belt", Coat::Matt(0xf4_f0_e4), belt)?;
    rig.script(sumo::Ball::default());
    rig.script(fyrox_muster::scripts::PredictedBody::default());
    rig.script(fyrox_muster::scripts::PlayerColor::default());
    Ok(rig)
}
