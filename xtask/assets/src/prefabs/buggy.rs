//! Arena's buggy, its wreck and the pad that it stands on. It faces +Z, with +X on its left.

use arena::{Buggy, BuggyLook, Hull, Seats, VehicleSpawner};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
        node::Node,
        sound::{SoundBuilder, Status},
    },
};
use fyrox_muster::scripts::PredictedBody;

use super::{
    grenade,
    rig::{Coat, Rig},
    sculpt::{bar, gem, taper, tube},
    sounds,
    weapons::{ALLOY, AMBER, GUNMETAL, SCARLET},
};
use crate::{Outcome, data_folder::DataFolder};

const RUBBER: Coat = Coat::Matt(0x1c_1d_22);
const HEADLAMP: Coat = Coat::Glowing(0xff_f4_d0);
const WHEEL_RADIUS: f32 = 0.44;

pub fn write(data: &DataFolder) -> Outcome {
    let wreck = sounds::rocket(grenade::wreck()?, data)?.save(data)?;
    let spawner = VehicleSpawner {
        vehicle: buggy(data, wreck)?.save(data)?.into(),
        ..VehicleSpawner::default()
    };
    let mut rig = Rig::controller("buggy_pad", spawner);
    let line = |from: [f32; 2], to: [f32; 2]| {
        bar([from[0], 0.02, from[1]], [to[0], 0.02, to[1]], [0.09, 0.06])
    };
    let marks = [
        line([1.2, -1.9], [1.2, 1.3]).pair(),
        line([1.2, 1.3], [0.0, 2.3]).pair(),
    ];
    rig.mesh(rig.root, "Marks", AMBER, &marks.concat())?;
    rig.save(data).map(drop)
}

fn buggy(data: &DataFolder, wreck: ModelResource) -> Outcome<Rig> {
    // Heavier than life, or it would float off every ramp.
    let mut rig = Rig::body("buggy", |body| {
        body.with_mass(800.0)
            .with_gravity_scale(1.6)
            .with_ang_damping(0.8)
            .with_ccd_enabled(true)
    });
    // Slippery, so that it glances off a wall.
    rig.collider("Chassis", [0.0; 3], |collider| {
        collider
            .with_shape(ColliderShape::cuboid(0.95, 0.3, 1.6))
            .with_friction(0.1)
            .with_restitution(0.2)
    });
    let model = rig.joint(rig.root, "Model", [0.0; 3]);
    bodywork(&mut rig, model)?;
    let names = ["Front left", "Front right", "Rear left", "Rear right"];
    let wheels = names.into_iter().zip(Buggy::default().hubs());
    let wheels = wheels.map(|(name, hub)| wheel(&mut rig, model, name, [hub.x, -0.2, hub.z]));
    let wheels = wheels.collect::<Outcome<_>>()?;
    let smoke = rig.template("Smoke", Coat::Matt(0x40_3e_40), gem([0.0; 3], 1.0))?;
    rig.scene.graph[smoke].set_position([0.0, 0.3, 1.2].into());
    let engine = SoundBuilder::new(BaseBuilder::new().with_name("Engine"))
        .with_buffer(Some(data.require("sounds/engine.wav")?))
        .with_looping(true)
        .with_status(Status::Playing)
        .with_gain(0.0)
        .with_radius(6.0)
        .build_node();
    let engine = rig.scene.graph.add_node(engine);
    rig.scene.graph.link_nodes(engine, rig.root);

    let mut predicted = PredictedBody::default();
    *predicted.blocks_characters = true;
    rig.script(predicted);
    rig.script(Buggy::default());
    rig.script(Seats::default());
    rig.script(Hull {
        wreck: wreck.into(),
        ..Hull::default()
    });
    rig.script(BuggyLook {
        model,
        wheels,
        wheel_radius: WHEEL_RADIUS,
        smoke,
        engine,
        ..BuggyLook::default()
    });
    Ok(rig)
}

#[rustfmt::skip]
fn bodywork(rig: &mut Rig, model: Handle<Node>) -> Outcome {
    let pipe = |from, to| bar(from, to, [0.075, 0.075]);
    rig.mesh(model, "Nose", Coat::Team, &[
        tube([0.0, 0.08, 0.75], [0.0, -0.02, 1.58], &[[0.0, 1.2, 0.62], [0.55, 1.15, 0.52], [1.0, 0.85, 0.26]]),
    ])?;
    rig.mesh(model, "Flanks", Coat::Team, &[
        tube([0.6, 0.03, -0.62], [0.56, 0.03, 0.78], &[[0.0, 0.42, 0.52], [0.55, 0.48, 0.56], [1.0, 0.16, 0.5]]).pair(),
        tube([0.85, 0.33, 0.68], [0.85, 0.31, 1.55], &[[0.0, 0.3, 0.04], [0.4, 0.42, 0.09], [1.0, 0.32, 0.04]]).pair(),
        tube([0.85, 0.33, -1.58], [0.85, 0.33, -0.62], &[[0.0, 0.34, 0.04], [0.5, 0.44, 0.09], [1.0, 0.32, 0.04]]).pair(),
    ].concat())?;
    rig.mesh(model, "Tub", GUNMETAL, &[
        bar([0.0, -0.2, -1.45], [0.0, -0.2, 1.4], [1.2, 0.2]),
        tube([0.0, 0.05, -1.58], [0.0, 0.05, -0.4], &[[0.0, 1.1, 0.36], [0.2, 1.3, 0.5], [1.0, 1.3, 0.5]]),
        taper([0.0, -0.1, -0.16], [0.0, 0.72, -0.3], [0.62, 0.16], [0.44, 0.12]),
        bar([0.0, -0.2, 1.1], [0.85, -0.2, 1.1], [0.12, 0.12]), bar([0.0, -0.2, 1.1], [-0.85, -0.2, 1.1], [0.12, 0.12]),
        bar([0.0, -0.2, -1.1], [0.85, -0.2, -1.1], [0.12, 0.12]), bar([0.0, -0.2, -1.1], [-0.85, -0.2, -1.1], [0.12, 0.12]),
    ])?;
    rig.mesh(model, "Cage", ALLOY, &[
        pipe([0.62, 0.25, -0.42], [0.46, 1.2, -0.46]).pair(),
        pipe([0.48, 1.2, -0.46], [0.0, 1.2, -0.46]).pair(),
        pipe([0.47, 1.15, -0.46], [0.58, 0.28, -1.42]).pair(),
        pipe([0.52, 0.3, 0.82], [0.4, 0.58, 0.74]).pair(),
        pipe([0.42, 0.58, 0.74], [0.0, 0.58, 0.74]).pair(),
        bar([0.0, -0.14, 1.62], [0.7, -0.14, 1.56], [0.11, 0.11]).pair(),
        bar([0.34, -0.12, -1.4], [0.36, -0.06, -1.72], [0.13, 0.13]).pair(),
    ].concat())?;
    rig.mesh(model, "Headlamps", HEADLAMP, &bar([0.3, 0.02, 1.48], [0.3, 0.02, 1.61], [0.22, 0.12]).pair())?;
    rig.mesh(model, "Tail lamps", SCARLET, &bar([0.36, 0.12, -1.5], [0.36, 0.12, -1.6], [0.26, 0.09]).pair())?;
    Ok(())
}

fn wheel(rig: &mut Rig, model: Handle<Node>, name: &str, at: [f32; 3]) -> Outcome<Handle<Node>> {
    let (wheel, size) = (rig.joint(model, name, at), 2.0 * WHEEL_RADIUS);
    let rings = [(0.0, 0.8), (0.2, 1.0), (0.8, 1.0), (1.0, 0.8)];
    let rings = rings.map(|(share, girth)| [share, size * girth, size * girth]);
    let tyre = tube([-0.17, 0.0, 0.0], [0.17, 0.0, 0.0], &rings);
    rig.mesh(wheel, &format!("{name} tyre"), RUBBER, &[tyre])?;
    let spoke = |section| bar([-0.19, 0.0, 0.0], [0.19, 0.0, 0.0], section);
    let hub = [spoke([0.5, 0.14]), spoke([0.14, 0.5])];
    rig.mesh(wheel, &format!("{name} hub"), ALLOY, &hub)?;
    Ok(wheel)
}
