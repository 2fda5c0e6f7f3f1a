//! Four sprung wheels under a dynamic body. A wheel is a ray.

use fyrox_muster::prelude::*;

use crate::SoldierInput;

/// The springs' push for each metre of compression, in m/s², and their damping, per second.
const STIFFNESS: f32 = 80.0;
const DAMPING: f32 = 10.0;
/// How quickly a tyre stops sliding sideways, per second, while it grips.
const BITE: f32 = 14.0;
/// The share of their grip that the rear tyres keep under the handbrake.
const SKID: f32 = 0.3;
/// In m/s².
const BRAKING: f32 = 18.0;
/// How quickly it slows with neither pedal down, per second.
const DRAG: f32 = 0.6;
/// The top speed backward, as a share of that ahead.
const REVERSE: f32 = 0.45;
/// The front wheels' greatest angle, in radians, and the speed at which only half of it is left.
const LOCK: f32 = 0.65;
const HALF_LOCK_SPEED: f32 = 10.0;
/// How fast the wheel is turned, in full locks a second.
const STEERING_RATE: f32 = 7.0;
/// The spin with which it rights itself, in radians a second.
const RIGHTING: f32 = 4.0;
/// Slower than this for so many ticks, in metres and in radians a second, one with no driver is put to sleep.
const STILL: f32 = 0.05;
const PARKING_TICKS: u8 = 15;
/// Where onlookers' cameras and name tags take it to look from.
const OUTLOOK: Vec3 = Vec3::new(0.0, 1.3, 0.3);

/// One tick of a driver's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Replicate)]
pub struct DriveInput {
    /// From -1, which brakes and then reverses, to 1.
    pub throttle: f32,
    /// From -1 for left to 1 for right.
    pub steering: f32,
    /// Slows it, and lets its tail slide.
    pub handbrake: bool,
}

impl Input for DriveInput {}

impl DriveInput {
    pub(crate) fn of(soldier: &SoldierInput) -> Self {
        // Two keys at once make a diagonal of length 1, which is still full throttle and full lock.
        let stick = (soldier.movement * std::f32::consts::SQRT_2).clamp(Vec2::NEG_ONE, Vec2::ONE);
        Self {
            throttle: stick.y,
            steering: stick.x,
            handbrake: soldier.jump,
        }
    }
}

/// Drives a dynamic body, which also needs the Predicted Body script. With no driver it brakes.
#[actor_script("5d0c8e37-b2a4-4f19-8c6e-71f3a9d4b520")]
#[derive(PartialEq)]
pub struct Buggy {
    /// In metres a second.
    #[reflect(
        display_name = "Top Speed (m/s)",
        min_value = 1.0,
        max_value = 100.0,
        step = 1.0
    )]
    pub top_speed: f32,

    /// From a standstill, in m/s². It falls to none at the top speed.
    #[reflect(
        display_name = "Acceleration (m/s²)",
        min_value = 0.0,
        max_value = 100.0,
        step = 1.0
    )]
    pub acceleration: f32,

    /// The hardest that it corners without sliding, in m/s².
    #[reflect(
        display_name = "Grip (m/s²)",
        min_value = 0.0,
        max_value = 100.0,
        step = 1.0
    )]
    pub grip: f32,

    /// From its left wheels to its right, in metres.
    #[reflect(
        display_name = "Track (m)",
        min_value = 0.2,
        max_value = 10.0,
        step = 0.1
    )]
    pub track: f32,

    /// From its front wheels to its rear, in metres.
    #[reflect(
        display_name = "Wheelbase (m)",
        min_value = 0.2,
        max_value = 20.0,
        step = 0.1
    )]
    pub wheelbase: f32,

    /// How far below its origin a wheel that hangs free touches the ground, in metres.
    #[reflect(
        display_name = "Spring Length (m)",
        min_value = 0.1,
        max_value = 5.0,
        step = 0.05
    )]
    pub spring_length: f32,
}

impl Default for Buggy {
    fn default() -> Self {
        Self {
            top_speed: 18.0,
            acceleration: 14.0,
            grip: 20.0,
            track: 1.7,
            wheelbase: 2.2,
            spring_length: 0.85,
        }
    }
}

/// How a [`Buggy`] stands. Everyone is told, since those near it predict it too.
#[derive(Clone, Debug, Default, Replicate)]
pub struct BuggyState {
    /// Where its steering wheel is, from -1 for left to 1 for right.
    #[net(min = -1, max = 1, step = 1.0 / 127.0, smooth)]
    pub steering: f32,
    /// For how many ticks it has stood still with no driver.
    #[net(max = 15)]
    parked_ticks: u8,
}

impl Actor for Buggy {
    type State = BuggyState;

    fn step(&self, state: &mut BuggyState, ctx: &mut StepContext<'_>) -> HookResult {
        let (id, at, dt) = (ctx.id(), ctx.own_transform(), ctx.dt());
        let (input, is_driven): (DriveInput, _) = (ctx.input(), ctx.owner(id).is_some());
        let turn = STEERING_RATE * dt;
        state.steering += (input.steering - state.steering).clamp(-turn, turn);

        let mut body = ctx.body();
        let is_still = body
            .velocity()
            .length()
            .max(body.angular_velocity().length())
            < STILL;
        state.parked_ticks = if is_still && !is_driven {
            state.parked_ticks + 1
        } else {
            0
        };
        if !is_driven && (body.is_asleep() || state.parked_ticks >= PARKING_TICKS) {
            body.sleep();
            state.parked_ticks = 0;
            return Ok(());
        }

        let (up, speed) = (
            at.rotation * Vec3::Y,
            ctx.body().velocity().dot(at.forward()),
        );
        let drive = match is_driven {
            true => self.drive(input, speed, dt),
            false => braking(speed, dt),
        };
        // At a low tick rate, a damper that is too firm would overshoot.
        let [damping, bite] = [DAMPING, BITE].map(|rate| rate.min(0.3 / dt));
        for hub in self.hubs() {
            let Some(reach) = self.reach(ctx, id, at, hub) else {
                continue;
            };
            let is_front = hub.z > 0.0;
            let angle = if is_front {
                Self::wheel_angle(state, speed)
            } else {
                0.0
            };
            let ahead = at.rotation * Quat::from_rotation_y(angle) * Vec3::Z;
            let (hub, side) = (at.position + at.rotation * hub, up.cross(ahead));
            let grip = self.grip
                * if input.handbrake && !is_front {
                    SKID
                } else {
                    1.0
                };
            let mut body = ctx.body();
            let velocity = body.velocity_at(hub);
            let spring = (self.spring_length - reach) * STIFFNESS - velocity.dot(up) * damping;
            let slide = (velocity.dot(side) * bite).clamp(-grip, grip);
            let push = up * spring.max(0.0) + ahead * drive - side * slide;
            body.apply_force_at(push * body.mass() / 4.0, hub);
        }
        if up.y < 0.5 {
            let mut body = ctx.body();
            let roll = up.cross(Vec3::Y).normalize_or(at.forward());
            body.set_angular_velocity(body.angular_velocity().lerp(roll * RIGHTING, 0.5));
        }
        Ok(())
    }

    fn eye(&self, _: &BuggyState, at: &Transform) -> Option<Eye> {
        Some(Eye {
            position: at.position + at.rotation * OUTLOOK,
            direction: (at.forward().with_y(0.0) - Vec3::Y * 0.3).normalize(),
        })
    }
}

impl ActorScript for Buggy {}

impl Buggy {
    /// Where its springs begin, along its own axes: front left, front right, rear left, rear right.
    pub fn hubs(&self) -> [Vec3; 4] {
        let (x, z) = (self.track / 2.0, self.wheelbase / 2.0);
        [(x, z), (-x, z), (x, -z), (-x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z))
    }

    /// How far the ground is under a hub of the buggy `id`, if its wheel touches it.
    pub(crate) fn reach(
        &self,
        world: &World,
        id: ActorId,
        at: Transform,
        hub: Vec3,
    ) -> Option<f32> {
        let hub = at.position + at.rotation * hub;
        let ray = Ray::new(hub, at.rotation * Vec3::NEG_Y, self.spring_length);
        let ray = ray.on(CollisionLayer::Players);
        let mut hit = world.cast_ray(ray.ignoring(id))?;
        // A client does not know just where a soldier or a grenade is, so those are no ground.
        let is_loose = |actor| {
            world.part::<crate::Health>(actor).is_some()
                || world.part::<crate::Grenade>(actor).is_some()
        };
        if hit.actor.is_some_and(is_loose) {
            hit = world.cast_ray(ray.level_only())?;
        }
        Some(hit.distance)
    }

    /// How far its front wheels are turned to the left, in radians.
    pub(crate) fn wheel_angle(state: &BuggyState, speed: f32) -> f32 {
        -state.steering * LOCK / (1.0 + speed.abs() / HALF_LOCK_SPEED)
    }

    /// What its wheels add to its speed ahead, in m/s².
    fn drive(&self, input: DriveInput, speed: f32, dt: f32) -> f32 {
        let top_speed = self.top_speed * if input.throttle < 0.0 { REVERSE } else { 1.0 };
        if input.handbrake {
            braking(speed, dt) / 2.0
        } else if input.throttle * speed < -1.0 {
            input.throttle * BRAKING
        } else if input.throttle != 0.0 {
            input.throttle * self.acceleration * (1.0 - speed.abs() / top_speed)
        } else if speed.abs() < 1.0 {
            braking(speed, dt)
        } else {
            -speed * DRAG
        }
    }
}

fn braking(speed: f32, dt: f32) -> f32 {
    (-0.5 * speed / dt).clamp(-BRAKING, BRAKING)
}
