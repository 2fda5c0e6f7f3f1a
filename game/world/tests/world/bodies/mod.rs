//! Predicted rigid bodies, tried with a small car and a ball in a walled yard.

mod crowds;
mod determinism;
mod driving;
mod forces;
mod joints;
mod queries;
mod riders;

use muster_world::*;

use crate::{fixture::*, moves::*};

/// Four springs on rays. `walk` steers and drives it.
#[derive(Clone)]
pub struct Car;

const SPRING: f32 = 0.6;

impl Actor for Car {
    type State = ();

    fn step(&self, _: &mut (), ctx: &mut StepContext<'_>) -> HookResult {
        let (me, at, input) = (ctx.id(), ctx.own_transform(), ctx.input::<Controls>());
        let (up, mass) = (at.rotation * Vec3::Y, ctx.body().mass());
        let mut wheels_down = 0;
        for [x, z] in [[-0.8, 1.2], [0.8, 1.2], [-0.8, -1.2], [0.8, -1.2]] {
            let hub = at.position + at.rotation * Vec3::new(x, 0.0, z);
            let ray = Ray::new(hub, -up, SPRING).ignoring(me);
            let Some(ground) = ctx.cast_ray(ray.on(CollisionLayer::Players)) else {
                continue;
            };
            let steer = if z > 0.0 { input.walk.x * 0.5 } else { 0.0 };
            let ahead = at.rotation * Quat::from_rotation_y(steer) * Vec3::Z;
            let (side, mut body) = (up.cross(ahead), ctx.body());
            let velocity = body.velocity_at(hub);
            let spring = ((SPRING - ground.distance) * 80.0 - velocity.dot(up) * 8.0).max(0.0);
            let push = up * spring + ahead * input.walk.y * 12.0 - side * velocity.dot(side) * 8.0;
            body.apply_force_at(push * mass / 4.0, hub);
            wheels_down += 1;
        }
        if input.jump && wheels_down == 4 {
            ctx.body().apply_impulse(up * 5.0 * mass);
        }
        // So that it never stays on its roof.
        ctx.body().apply_torque(up.cross(Vec3::Y) * 12.0 * mass);
        Ok(())
    }
}

pub fn dynamic(name: &str, shape: Shape, mass: f32) -> Prefab {
    let mut collider = Collider::new(shape);
    collider.density = 0.001;
    let mut body = Body::new(BodyKind::Dynamic, vec![collider]);
    body.extra_mass = mass;
    Prefab::new(name).with_body(body)
}

pub fn car() -> Prefab {
    let hull = block(Vec3::ZERO, Vec3::new(0.9, 0.25, 1.5));
    let mut body = Body::new(BodyKind::Dynamic, vec![hull]);
    (body.extra_mass, body.linear_damping, body.angular_damping) = (500.0, 0.5, 1.0);
    let car = Prefab::new("car").with_body(body);
    car.with(Car).with(PredictedBody::default())
}

pub fn ball() -> Prefab {
    let mut shell = Collider::new(Shape::sphere(0.9).unwrap());
    (shell.restitution, shell.density) = (1.0, 10.0);
    let mut body = Body::new(BodyKind::Dynamic, vec![shell]);
    (body.angular_damping, body.ccd) = (0.5, true);
    let ball = Prefab::new("ball").with_body(body);
    ball.with(PredictedBody::default())
}

pub fn cube(name: &str) -> Prefab {
    dynamic(name, Shape::cuboid(Vec3::splat(0.5)).unwrap(), 10.0)
}

pub fn above(x: f32, y: f32, z: f32) -> Transform {
    Transform::at(Vec3::new(x, y, z))
}

/// 50 m square, with a ramp of triangles, and starts 5 m apart that face +Z.
pub fn yard() -> Setup {
    let start = |n: u8| Start::new(format!("start {n}"), at(f32::from(n) * 5.0 - 15.0, 0.0));
    let setup = Setup::plain().pawn(car()).starts((0..6).map(start));
    setup.with(|setup| {
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let half_extents = Vec3::splat(30.0) - way.abs() * 29.0;
            setup.scene.solid(block(way * 26.0, half_extents));
        }
        let corners = [
            [-25.0, 0.0, -10.0],
            [25.0, 0.0, -10.0],
            [25.0, 3.0, -25.0],
            [-25.0, 3.0, -25.0],
        ];
        let ramp = Shape::triangles(corners.map(Vec3::from).into(), vec![[0, 1, 2], [0, 2, 3]]);
        setup.scene.solid(Collider::new(ramp.unwrap()));
    })
}

pub fn drive(steer: f32, throttle: f32) -> Controls {
    Controls {
        walk: Vec2::new(steer, throttle),
        ..Controls::default()
    }
}

/// A player on a link of 150 ms that loses 5%, whose pawn has settled.
pub fn remote(game: &mut Harness) -> (ClientId, PlayerIndex) {
    let joined = game.enter(NewClient::named("Ann").over(lag(150).with_loss(0.05)));
    game.seconds(2.0);
    joined
}

pub fn named(world: &World, name: &str) -> ActorId {
    let prefab = |id| world.map().prefab(world.prefab_of(id)?);
    let mut actors = world.actors();
    let found = actors.find(|&id| prefab(id).is_some_and(|it| it.name() == name));
    found.unwrap()
}

pub fn place_of(world: &World, actor: ActorId) -> Vec3 {
    world.transform(actor).unwrap().position
}
