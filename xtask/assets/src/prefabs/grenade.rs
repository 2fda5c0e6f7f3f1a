//! Arena's grenade and rocket, with the pieces of their explosions.

use arena::{Grenade, GrenadeLook, Rocket};
use fyrox::scene::collider::ColliderShape;

use super::{
    rig::{Coat, Rig},
    sculpt::{bar, gem, taper, tube},
    weapons::ALLOY,
};
use crate::Outcome;

pub fn build() -> Outcome<Rig> {
    // Damping its spin is what stops a ball from rolling on.
    let mut rig = Rig::body("grenade", |body| {
        body.with_mass(0.4)
            .with_ang_damping(14.0)
            .with_ccd_enabled(true)
    });
    rig.collider("Shell", [0.0; 3], |collider| {
        collider
            .with_shape(ColliderShape::ball(0.1))
            .with_restitution(0.6)
            .with_friction(1.5)
    });
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    let cap = bar([0.0, 0.08, 0.0], [0.0, 0.135, 0.0], [0.07, 0.07]);
    rig.mesh(
        model,
        "Casing",
        Coat::Matt(0x44_58_38),
        &[gem([0.0; 3], 0.19), cap],
    )?;
    let band = bar([0.0, -0.03, 0.0], [0.0, 0.03, 0.0], [0.205, 0.205]);
    let look = GrenadeLook {
        model,
        lamp: rig.mesh(model, "Lamp", Coat::Glowing(0xff_58_28), &[band])?,
        ..explosion(&mut rig)?
    };
    rig.script(Grenade::default());
    rig.script(look);
    Ok(rig)
}

pub fn rocket() -> Outcome<Rig> {
    let mut rig = Rig::controller("rocket", Rocket::default());
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    let rings = [
        [0.0, 0.13, 0.13],
        [0.2, 0.09, 0.09],
        [0.7, 0.11, 0.11],
        [1.0, 0.01, 0.01],
    ];
    rig.mesh(
        model,
        "Casing",
        ALLOY,
        &[tube([0.0, 0.0, -0.1], [0.0, 0.0, 0.3], &rings)],
    )?;
    let jet = taper([0.0, 0.0, -0.1], [0.0, 0.0, -0.4], [0.1, 0.1], [0.01, 0.01]);
    rig.mesh(model, "Jet", Coat::Glowing(0xff_b0_40), &[jet])?;
    let look = GrenadeLook {
        model,
        trail: rig.template("Trail", Coat::Matt(0xc8_c4_c0), gem([0.0; 3], 1.0))?,
        ..explosion(&mut rig)?
    };
    rig.script(Grenade {
        fuse: 6.0,
        damage: 130.0,
        radius: 4.0,
        knockback: 12.0,
    });
    rig.script(look);
    Ok(rig)
}

/// All that is left of a vehicle: a blast.
pub fn wreck() -> Outcome<Rig> {
    let blast = Grenade {
        fuse: 0.0,
        damage: 120.0,
        radius: 6.0,
        knockback: 12.0,
    };
    let mut rig = Rig::controller("buggy_wreck", blast);
    let look = explosion(&mut rig)?;
    rig.script(look);
    Ok(rig)
}

fn explosion(rig: &mut Rig) -> Outcome<GrenadeLook> {
    Ok(GrenadeLook {
        flash: rig.template("Flash", Coat::Glowing(0xff_e8_a0), gem([0.0; 3], 1.0))?,
        fire: rig.template("Fire", Coat::Glowing(0xf0_78_20), gem([0.0; 3], 1.0))?,
        smoke: rig.template("Smoke", Coat::Matt(0x58_54_54), gem([0.0; 3], 1.0))?,
        ..GrenadeLook::default()
    })
}
