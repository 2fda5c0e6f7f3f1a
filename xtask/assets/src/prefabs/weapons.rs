//! Arena's weapons: their figures, and their models. Each lies along +Z with its grip under the origin.

use arena::{Arsenal, Weapon};
use fyrox::{core::pool::Handle, resource::model::ModelResource, scene::node::Node};

use super::{
    rig::{Coat, Rig},
    sculpt::{bar, taper, tube},
    soldier::VISOR,
};
use crate::Outcome;

pub const GUNMETAL: Coat = Coat::Matt(0x34_38_42);
pub const ALLOY: Coat = Coat::Matt(0x8c_94_a2);
pub const AMBER: Coat = Coat::Glowing(0xff_a0_30);
pub const VIOLET: Coat = Coat::Glowing(0xc0_80_ff);
pub const SCARLET: Coat = Coat::Glowing(0xff_48_38);

/// Adds a weapon's meshes to a node, with this start to their names, and gives the place of its muzzle.
pub type Model = fn(&mut Rig, Handle<Node>, &str) -> Outcome<[f32; 3]>;

pub fn arsenal(rocket: ModelResource) -> Arsenal {
    let named = |word: &str, title: &str| Weapon {
        word: word.into(),
        title: title.into(),
        ..Weapon::default()
    };
    let shotgun = Weapon {
        damage: 13.0,
        head_multiplier: 1.0,
        pellets: 9,
        spread: 4.5,
        range: 25.0,
        interval: 0.75,
        magazine: 6,
        best_to: 7.0,
        ..named("shotgun", "Shotgun")
    };
    let marksman = Weapon {
        damage: 60.0,
        range: 300.0,
        interval: 0.7,
        magazine: 5,
        reload_time: 1.8,
        zoom: 3.0,
        best_from: 15.0,
        best_to: 300.0,
        ..named("marksman", "Marksman")
    };
    let launcher = Weapon {
        rocket: rocket.into(),
        interval: 1.0,
        magazine: 2,
        reload_time: 2.0,
        best_from: 5.0,
        best_to: 22.0,
        ..named("rocket", "Rockets")
    };
    Arsenal {
        weapons: vec![Weapon::default(), shotgun, marksman, launcher],
        ..Arsenal::default()
    }
}

#[rustfmt::skip]
pub fn rifle(rig: &mut Rig, parent: Handle<Node>, name: &str) -> Outcome<[f32; 3]> {
    rig.mesh(parent, &format!("{name} frame"), GUNMETAL, &[
        bar(  [0.0,  0.0,   -0.08], [0.0,  0.0,    0.2],  [0.06, 0.1]),
        taper([0.0, -0.005, -0.08], [0.0, -0.02,  -0.26], [0.04, 0.06], [0.05, 0.12]),
        bar(  [0.0, -0.03,   0.0],  [0.0, -0.15,  -0.04], [0.04, 0.05]),
        bar(  [0.0, -0.03,   0.12], [0.0, -0.2,    0.16], [0.04, 0.075]),
        bar(  [0.0,  0.01,   0.38], [0.0,  0.01,   0.52], [0.026, 0.026]),
        bar(  [0.0,  0.01,   0.5],  [0.0,  0.01,   0.56], [0.042, 0.042]),
        taper([0.0,  0.04,   0.37], [0.0,  0.085,  0.38], [0.014, 0.035], [0.008, 0.012]),
        bar(  [0.0,  0.075,  0.0],  [0.0,  0.075,  0.11], [0.036, 0.04]),
    ])?;
    rig.mesh(parent, &format!("{name} shroud"), ALLOY, &[
        tube([0.0, 0.005, 0.18],  [0.0, 0.005, 0.42], &[[0.0, 0.072, 0.095], [0.8, 0.066, 0.08], [1.0, 0.045, 0.055]]),
        bar( [0.0, 0.045, -0.07], [0.0, 0.045, 0.19], [0.046, 0.028]),
    ])?;
    rig.mesh(parent, &format!("{name} lamps"), VISOR, &[
        bar([0.0, 0.075, -0.003], [0.0, 0.075, 0.113], [0.02, 0.022]),
        bar([0.0, 0.008,  0.21],  [0.0, 0.008, 0.34],  [0.08, 0.012]),
    ])?;
    Ok([0.0, 0.01, 0.56])
}

/// Short and broad, with two barrels and a wooden stock.
#[rustfmt::skip]
pub fn shotgun(rig: &mut Rig, parent: Handle<Node>, name: &str) -> Outcome<[f32; 3]> {
    rig.mesh(parent, &format!("{name} frame"), GUNMETAL, &[
        bar([0.0,  0.0,  -0.08], [0.0,  0.0,   0.14], [0.1, 0.1]),
        bar([0.0, -0.03,  0.0],  [0.0, -0.15, -0.05], [0.04, 0.05]),
        bar([0.0,  0.02,  0.43], [0.0,  0.02,  0.46], [0.125, 0.07]),
    ])?;
    rig.mesh(parent, &format!("{name} barrels"), ALLOY, &bar([0.028, 0.02, 0.12], [0.028, 0.02, 0.5], [0.054, 0.054]).pair())?;
    rig.mesh(parent, &format!("{name} stock"), Coat::Matt(0x9a_5a_2c), &[
        taper([0.0, -0.005, -0.08], [0.0, -0.04,  -0.27], [0.06, 0.07], [0.06, 0.13]),
        bar(  [0.0, -0.025,  0.18], [0.0, -0.025,  0.38], [0.115, 0.06]),
    ])?;
    rig.mesh(parent, &format!("{name} lamps"), AMBER, &[0.0, 0.04, 0.08].map(|z| {
        bar([0.0, 0.04, z], [0.0, 0.04, z + 0.022], [0.06, 0.03])
    }))?;
    Ok([0.0, 0.02, 0.5])
}

/// Long and thin, with a scope.
#[rustfmt::skip]
pub fn marksman(rig: &mut Rig, parent: Handle<Node>, name: &str) -> Outcome<[f32; 3]> {
    rig.mesh(parent, &format!("{name} frame"), GUNMETAL, &[
        bar( [0.0,  0.01,  0.36],  [0.0,  0.01,  0.76], [0.024, 0.024]),
        bar( [0.0,  0.01,  0.74],  [0.0,  0.01,  0.82], [0.06, 0.036]),
        bar( [0.0, -0.03,  0.0],   [0.0, -0.15, -0.04], [0.04, 0.05]),
        bar( [0.0,  0.03,  0.1],   [0.0,  0.07,  0.1],  [0.025, 0.1]),
        tube([0.0,  0.085, -0.02], [0.0,  0.085, 0.25], &[[0.0, 0.052, 0.052], [0.25, 0.036, 0.036], [0.7, 0.036, 0.036], [1.0, 0.066, 0.066]]),
    ])?;
    rig.mesh(parent, &format!("{name} shroud"), Coat::Matt(0xd8_dc_e0), &[
        tube( [0.0,  0.0,   -0.08], [0.0,  0.0,   0.44], &[[0.0, 0.055, 0.085], [0.6, 0.055, 0.075], [1.0, 0.036, 0.045]]),
        taper([0.0, -0.005, -0.08], [0.0, -0.02, -0.3],  [0.035, 0.05], [0.045, 0.12]),
    ])?;
    rig.mesh(parent, &format!("{name} lamps"), VIOLET, &[
        bar([0.0, 0.085, -0.024], [0.0, 0.085, 0.254], [0.032, 0.032]),
        bar([0.0, 0.01,   0.5],   [0.0, 0.01,  0.52],  [0.042, 0.042]),
        bar([0.0, 0.01,   0.56],  [0.0, 0.01,  0.58],  [0.042, 0.042]),
        bar([0.0, 0.01,   0.62],  [0.0, 0.01,  0.64],  [0.042, 0.042]),
    ])?;
    Ok([0.0, 0.01, 0.82])
}

/// A fat tube.
#[rustfmt::skip]
pub fn launcher(rig: &mut Rig, parent: Handle<Node>, name: &str) -> Outcome<[f32; 3]> {
    rig.mesh(parent, &format!("{name} tube"), Coat::Matt(0x5c_70_40), &[
        bar([0.0, 0.03, -0.22], [0.0, 0.03, 0.5], [0.13, 0.13]),
    ])?;
    rig.mesh(parent, &format!("{name} frame"), GUNMETAL, &[
        taper([0.0,  0.03,  0.46], [0.0,  0.03,  0.6],  [0.145, 0.145], [0.19, 0.19]),
        taper([0.0,  0.03, -0.2],  [0.0,  0.03, -0.3],  [0.14, 0.14], [0.16, 0.16]),
        bar(  [0.0, -0.03,  0.0],  [0.0, -0.15, -0.04], [0.04, 0.05]),
        bar(  [0.085, 0.07, 0.12], [0.085, 0.07, 0.22], [0.05, 0.06]),
    ])?;
    rig.mesh(parent, &format!("{name} lamps"), SCARLET, &[
        bar([0.0,   0.03, 0.36],  [0.0,   0.03, 0.39],  [0.14, 0.14]),
        bar([0.0,   0.03, 0.59],  [0.0,   0.03, 0.605], [0.1, 0.1]),
        bar([0.085, 0.07, 0.116], [0.085, 0.07, 0.13],  [0.03, 0.04]),
    ])?;
    Ok([0.0, 0.03, 0.6])
}

/// What a soldier without a weapon holds: a short glaive.
#[rustfmt::skip]
pub fn blade(rig: &mut Rig, parent: Handle<Node>, name: &str) -> Outcome {
    rig.mesh(parent, &format!("{name} haft"), GUNMETAL, &[
        bar([0.0, -0.11,  -0.16], [0.0, -0.03,  0.42], [0.036, 0.036]),
        bar([0.0, -0.033,  0.4],  [0.0, -0.027, 0.44], [0.06, 0.13]),
    ])?;
    rig.mesh(parent, &format!("{name} edge"), Coat::Glowing(0x78_ff_90), &[
        tube([0.0, -0.027, 0.44], [0.0, 0.08, 0.88], &[[0.0, 0.025, 0.07], [0.3, 0.03, 0.14], [1.0, 0.004, 0.006]]),
    ])?;
    Ok(())
}
