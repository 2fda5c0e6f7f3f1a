//! A person's controls, their chase camera and their fuel gauge.

use fyrox_muster::prelude::*;

use crate::{Car, Drive, ball};

const JUMP: Action = Action::key("Jump", KeyCode::Space).or_pad(PadButton::South);
const BOOST: Action = Action::key("Boost", KeyCode::ShiftLeft).or_pad(PadButton::RightTrigger);
const BALL_CAMERA: Action = Action::key("Ball camera", KeyCode::KeyQ).or_pad(PadButton::North);

#[derive(Default)]
pub(crate) struct CarControls {
    /// The car that the camera trails, and the level direction in which it looks.
    chase: Option<(ActorId, Vec3)>,
    watches_ball: bool,
}

impl Controls for CarControls {
    type Input = Drive;

    const ACTIONS: &[Action] = &[JUMP, BOOST, BALL_CAMERA];

    fn input(&mut self, ctx: &ControlsContext<'_>) -> Drive {
        self.watches_ball ^= ctx.devices.was_pressed(BALL_CAMERA);
        // Two keys at once are a diagonal of length 1, and should be full lock at full throttle.
        let movement = (ctx.devices.movement() * 1.42).clamp(Vec2::NEG_ONE, Vec2::ONE);
        Drive {
            steer: movement.x,
            throttle: movement.y,
            boost: ctx.devices.is_down(BOOST),
            jump: ctx.devices.is_down(JUMP),
        }
    }

    fn viewpoint(&mut self, ctx: &ControlsContext<'_>) -> Option<Viewpoint> {
        let car = ctx.pawn()?;
        let at = ctx.transform(car)?;
        let ball = ball::find(ctx).filter(|_| self.watches_ball);
        let wanted = ball.map_or(at.rotation * Vec3::Z, |(_, ball)| ball - at.position);
        let wanted = wanted.with_y(0.0).normalize_or(Vec3::Z);
        let last = self
            .chase
            .filter(|it| it.0 == car)
            .map_or(wanted, |it| it.1);
        let ahead = wanted.slerp(last, 0.5_f32.powf(ctx.dt / 0.09));
        self.chase = Some((car, ahead));
        let (focus, back) = (
            at.position + Vec3::Y * 1.6,
            (Vec3::Y * 0.24 - ahead).normalize(),
        );
        let wall = ctx.cast_ray(Ray::new(focus, back, 7.4).level_only());
        Some(Viewpoint::Outside(Eye {
            position: focus + back * (wall.map_or(7.4, |it| it.distance) - 0.4),
            direction: -back,
        }))
    }

    fn hud(&mut self, ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>) {
        let car = ctx.pawn().and_then(|car| ctx.state::<Car>(car));
        hud.set_visible("Boost", car.is_some());
        hud.set_gauge(
            "Boost",
            car.map_or(0.0, |it| 100.0 - 100.0 * it.burnt),
            100.0,
        );
    }
}
