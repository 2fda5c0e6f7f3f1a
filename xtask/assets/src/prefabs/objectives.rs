//! The objectives that designers place, in any game: a zone, a flag, a ball, a base, a bomb, its site and a checkpoint.

use fyrox::core::algebra::Vector3;
use fyrox_muster::scripts::{Checkpoint, Destination, Item, ObjectiveLook, Zone};

use super::{
    rig::{Coat, Rig},
    sculpt::{bar, gem, taper, tube},
    weapons::{ALLOY, GUNMETAL},
};
use crate::{Outcome, data_folder::DataFolder};

const GOLD: Coat = Coat::Glowing(0xff_c8_48);

pub fn write(data: &DataFolder) -> Outcome {
    let mut zone = Zone::default();
    zone.label = String::from("Hill").into();
    let mut base = Destination::default();
    base.label = String::from("Base").into();
    let mut site = Destination::default();
    site.tags = String::from("bomb_site").into();
    site.size = Vector3::new(5.0, 2.0, 5.0).into();
    for mut rig in [
        Rig::placed("objective_bomb_site", site),
        Rig::placed("objective_zone", zone),
        Rig::placed("objective_base", base),
    ] {
        rig.script(ObjectiveLook::default());
        rig.save(data)?;
    }
    flag()?.save(data)?;
    bomb()?.save(data)?;
    checkpoint()?.save(data)?;
    ball()?.save(data).map(drop)
}

#[rustfmt::skip]
fn flag() -> Outcome<Rig> {
    let mut item = Item::default();
item.label = String::from("Flag").into();
item.carry_offset = Vector3::new(0.0, 0.6, -0.36).into();
let mut rig = Rig::placed("objective_flag", item);
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    rig.mesh(model, "Pole", ALLOY, &[bar([0.0; 3], [0.0, 2.2, 0.0], [0.06, 0.06])])?;
    rig.mesh(model, "Foot", GUNMETAL, &[taper([0.0; 3], [0.0, 0.2, 0.0], [0.3, 0.3], [0.1, 0.1])])?;
    rig.mesh(model, "Finial", GOLD, &[gem([0.0, 2.26, 0.0], 0.15)])?;
    // It streams back at a slant, so that it shows from in front of its carrier too.
    let folds = [(0.0, 0.0, 0.8), (0.13, -0.3, 0.78), (-0.1, -0.62, 0.7), (0.14, -0.92, 0.58), (0.0, -1.2, 0.42)];
    let cloth = folds.iter().zip(&folds[1..]).map(|(&(x, z, high), &(to_x, to_z, to_high))| {
        taper([x, 1.76, z], [to_x, 1.76, to_z], [0.035, high], [0.035, to_high])
    });
    let cloth = rig.mesh(model, "Cloth", Coat::Owner, &cloth.collect::<Vec<_>>())?;
    rig.scene.graph[cloth].set_rotation_y(0.85);
    let mut look = ObjectiveLook::default();
    look.turning = model.into();
    rig.script(look);
    Ok(rig)
}

#[rustfmt::skip]
fn ball() -> Outcome<Rig> {
    let mut item = Item::default();
item.tags = String::from("ball").into();
item.label = String::from("Ball").into();
item.carry_offset = Vector3::new(0.62, 0.95, 0.0).into();
let mut rig = Rig::placed("objective_ball", item);
    let model = rig.joint(rig.root, "Model", [0.0, 0.7, 0.0]);
    let rings = [(0.0, 0.12), (0.1, 0.36), (0.32, 0.54), (0.68, 0.54), (0.9, 0.36), (1.0, 0.12)];
    let rings = rings.map(|(share, girth)| [share, girth, girth]);
    rig.mesh(model, "Core", Coat::Glowing(0xc0_48_f0), &[tube([0.0, -0.28, 0.0], [0.0, 0.28, 0.0], &rings)])?;
    rig.mesh(model, "Hoops", GUNMETAL, &[
        bar([0.0, -0.035, 0.0], [0.0, 0.035, 0.0], [0.6, 0.6]),
        bar([0.0, 0.0, -0.035], [0.0, 0.0, 0.035], [0.6, 0.6]),
    ])?;
    let mut look = ObjectiveLook::default();
    look.turning = model.into();
    rig.script(look);
    Ok(rig)
}

#[rustfmt::skip]
fn bomb() -> Outcome<Rig> {
    let mut item = Item::default();
    item.tags = String::from("bomb").into();
    item.label = String::from("Bomb").into();
    item.reach = 1.6.into();
    item.carry_offset = Vector3::new(0.0, 0.95, -0.38).into();
    let mut rig = Rig::placed("objective_bomb", item);
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    let rings = [[0.0, 0.12, 0.12], [0.08, 0.16, 0.16], [0.92, 0.16, 0.16], [1.0, 0.12, 0.12]];
    let charges = [-0.15, 0.0, 0.15].map(|x| tube([x, 0.0, 0.0], [x, 0.5, 0.0], &rings));
    rig.mesh(model, "Charges", ALLOY, &charges)?;
    let straps = [0.1, 0.36].map(|y| bar([0.0, y, 0.0], [0.0, y + 0.05, 0.0], [0.48, 0.19]));
    rig.mesh(model, "Straps", GUNMETAL, &straps)?;
    rig.mesh(model, "Timer", Coat::Owner, &[bar([0.0, 0.18, 0.0], [0.0, 0.33, 0.0], [0.26, 0.24])])?;
    rig.mesh(model, "Lamp", Coat::Glowing(0xff_48_38), &[gem([0.0, 0.57, 0.0], 0.12)])?;
    rig.script(ObjectiveLook::default());
    Ok(rig)
}

fn checkpoint() -> Outcome<Rig> {
    let mut rig = Rig::placed("objective_checkpoint", Checkpoint::default());
    let model = rig.joint(rig.root, "Model", [0.0, 2.7, 0.0]);
    rig.mesh(model, "Beacon", GOLD, &[gem([0.0; 3], 0.45)])?;
    let mut look = ObjectiveLook::default();
    look.turning = model.into();
    rig.script(look);
    Ok(rig)
}
