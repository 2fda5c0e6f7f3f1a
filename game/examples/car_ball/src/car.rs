//! The pawn: a box on four springs, with a booster and a jump.

use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_muster::prelude::*;

use crate::Drive;

/// Where the springs hang from the body, the front ones first. The car faces +Z.
const HUBS: [[f32; 2]; 4] = [[-0.85, 1.0], [0.85, 1.0], [-0.85, -1.0], [0.85, -1.0]];
/// From a hub to the ground, with the spring slack.
const REACH: f32 = 0.7;
const WHEEL_RADIUS: f32 = 0.38;
/// Per kilogram, as are the car's other forces.
const STIFFNESS: f32 = 110.0;
const DAMPING: f32 = 11.0;
const GRIP: f32 = 12.0;
/// Seconds in which a full tank is burnt, and in which an empty one fills.
const TANK_SECONDS: [f32; 2] = [2.0, 8.0];

/// A Car Ball player. Put it on a dynamic rigid body, with a Predicted Body.
#[actor_script("3f0b6c1e-84d2-4a97-b5e3-7c29d1a0f641")]
pub struct Car {
    /// On the engine alone.
    #[reflect(display_name = "Top Speed (m/s)", min_value = 1.0, max_value = 100.0)]
    pub top_speed: f32,
    /// Of the engine, from a standstill.
    #[reflect(
        display_name = "Acceleration (m/s²)",
        min_value = 0.0,
        max_value = 200.0
    )]
    pub acceleration: f32,
    /// What the booster adds.
    #[reflect(display_name = "Boost (m/s²)", min_value = 0.0, max_value = 200.0)]
    pub boost: f32,
    /// How fast it leaves the ground.
    #[reflect(display_name = "Jump (m/s)", min_value = 0.0, max_value = 50.0)]
    pub jump: f32,
    /// The meshes that follow the springs: front right, front left, back right and back left.
    pub wheels: [Handle<Node>; 4],
    /// Shown while it boosts.
    pub flame: Handle<Node>,
    #[reflect(hidden)]
    #[visit(skip)]
    rolled: f32,
}

impl Default for Car {
    fn default() -> Self {
        Self {
            top_speed: 17.0,
            acceleration: 20.0,
            boost: 16.0,
            jump: 8.0,
            wheels: Default::default(),
            flame: Handle::NONE,
            rolled: 0.0,
        }
    }
}

/// None of it is for the owner alone, since the other players predict this car too.
#[derive(Clone, Default, Replicate)]
pub struct CarState {
    /// The share of the tank that is empty.
    #[net(min = 0, max = 1, step = 1.0 / 8192.0)]
    pub burnt: f32,
    /// Whether the booster is lit.
    pub is_boosting: bool,
    #[net(min = -1, max = 1, step = 1.0 / 15.0)]
    steer: f32,
    next_jump: TickTimer,
}

/// Where a spring hangs, and how far under that the ground is, if the spring reaches it.
fn probe(world: &World, car: ActorId, at: Transform, [x, z]: [f32; 2]) -> (Vec3, Option<f32>) {
    let hub = at.position + at.rotation * Vec3::new(x, 0.0, z);
    let ray = Ray::new(hub, at.rotation * Vec3::NEG_Y, REACH).ignoring(car);
    let ground = world.cast_ray(ray.on(CollisionLayer::Players));
    (hub, ground.map(|it| it.distance))
}

impl Actor for Car {
    type State = CarState;

    fn step(&self, state: &mut CarState, ctx: &mut StepContext<'_>) -> HookResult {
        let (input, at) = (ctx.input::<Drive>(), ctx.own_transform());
        let (now, dt) = (ctx.now(), ctx.dt());
        let [left, up, ahead] = Vec3::AXES.map(|axis| at.rotation * axis);
        let springs = HUBS.map(|hub| probe(ctx, ctx.id(), at, hub));
        let mut body = ctx.body();
        let (mass, velocity, mut traction) = (body.mass(), body.velocity(), 0.0);
        for (hub, ground) in springs {
            let Some(ground) = ground else { continue };
            let push = (REACH - ground) * STIFFNESS - body.velocity_at(hub).dot(up) * DAMPING;
            body.apply_force_at(up * push.max(0.0) * mass / 4.0, hub);
            traction += 0.25;
        }

        let speed = velocity.dot(ahead);
        let engine = (input.throttle - speed / self.top_speed) * self.acceleration;
        let engine = engine * if input.throttle == 0.0 { 0.6 } else { 1.0 };
        let tyres = ahead * engine - left * velocity.dot(left) * GRIP;
        // A tank that has run dry must fill a little before it lights again.
        let most_burnt = if state.is_boosting { 1.0 } else { 0.85 };
        state.is_boosting = input.boost && state.burnt < most_burnt;
        let [burning, filling] = TANK_SECONDS.map(|seconds| dt / seconds);
        let burnt = state.burnt + if state.is_boosting { burning } else { -filling };
        (state.burnt, state.steer) = (burnt.clamp(0.0, 1.0), input.steer);
        let booster = ahead * self.boost * f32::from(state.is_boosting);
        body.apply_force((tyres * traction + booster) * mass);

        // It turns only as it rolls, or in the air, where it also rights itself.
        let spin = body.angular_velocity();
        let rolling = (speed * 0.3).clamp(-2.3, 2.3);
        let yaw = -input.steer * if traction > 0.0 { rolling } else { 2.0 };
        let upright = Quat::from_rotation_arc(up, Vec3::Y).to_scaled_axis() * 16.0 - spin * 4.0;
        let turn = up * (yaw - spin.dot(up)) * 12.0 + upright * (1.0 - traction);
        body.set_angular_velocity(spin + turn * dt.min(1.0 / 16.0));

        if input.jump && traction > 0.5 && !state.next_jump.is_running(now) {
            body.apply_impulse(up * self.jump * mass);
            state.next_jump = TickTimer::from_seconds(now, 0.4);
        }
        Ok(())
    }
}

impl ActorScript for Car {
    fn present(&mut self, state: &CarState, ctx: &mut PresentContext<'_>) {
        let (world, graph) = (ctx.world(), &mut ctx.scene.graph);
        let Some((at, velocity)) = world.transform(ctx.id).zip(world.velocity(ctx.id)) else {
            return;
        };
        self.rolled += velocity.dot(at.rotation * Vec3::Z) * ctx.dt / WHEEL_RADIUS;
        self.rolled %= std::f32::consts::TAU;
        for (wheel, [x, z]) in self.wheels.into_iter().zip(HUBS) {
            let ground = probe(world, ctx.id, at, [x, z]).1.unwrap_or(REACH);
            let steer = Quat::from_rotation_y(if z > 0.0 { -0.45 * state.steer } else { 0.0 });
            if let Ok(wheel) = graph.try_get_node_mut(wheel) {
                wheel.set_position(Vec3::new(x, WHEEL_RADIUS - ground, z).into());
                wheel.set_rotation((steer * Quat::from_rotation_x(self.rolled)).into());
            }
        }
        if let Ok(flame) = graph.try_get_node_mut(self.flame) {
            flame.set_visibility(state.is_boosting);
        }
    }
}
