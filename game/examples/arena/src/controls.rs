//! A person's controls, and the view from inside their soldier or behind their vehicle.

use fyrox_muster::{input::Wheel, prelude::*};

use crate::{
    Arsenal, Soldier, SoldierInput,
    input::{self, STEEPEST_PITCH},
    soldier,
    vehicle::ChaseCamera,
};

const JUMP: Action = Action::key("Jump", KeyCode::Space).or_pad(PadButton::South);
const CROUCH: Action = Action::key("Crouch", KeyCode::ControlLeft).or_pad(PadButton::East);
const SPRINT: Action = Action::key("Sprint", KeyCode::ShiftLeft).or_pad(PadButton::LeftStick);
const ZOOM: Action = Action::mouse("Zoom", MouseButton::Middle).or_pad(PadButton::DPadUp);
const FIRE: Action = Action::mouse("Fire", MouseButton::Left).or_pad(PadButton::RightTrigger);
const THROW: Action =
    Action::mouse("Throw grenade", MouseButton::Right).or_pad(PadButton::LeftTrigger);
const RELOAD: Action = Action::key("Reload", KeyCode::KeyR).or_pad(PadButton::West);
const MELEE: Action = Action::key("Melee", KeyCode::KeyF).or_pad(PadButton::RightStick);
const SWITCH: Action = Action::key("Switch weapon", KeyCode::KeyQ).or_pad(PadButton::North);
const NEXT: Action = Action::wheel("Next weapon", Wheel::Down).or_pad(PadButton::RightShoulder);
const PREVIOUS: Action =
    Action::wheel("Previous weapon", Wheel::Up).or_pad(PadButton::LeftShoulder);

/// Seconds in which the view makes up half of a step that the feet took at once.
const STEP_HALF_LIFE: f32 = 0.04;
/// The farthest that the view trails the eye on stairs and in crouching, in metres.
const MAX_TRAIL: f32 = 0.7;
/// Seconds in which the view makes up half of a change of zoom.
const ZOOM_HALF_LIFE: f32 = 0.03;

#[derive(Default)]
pub(crate) struct SoldierControls {
    /// Their soldier.
    pawn: Option<ActorId>,
    /// While they drive.
    chase: Option<ChaseCamera>,
    yaw: f32,
    pitch: f32,
    /// The eye's height in the last frame.
    height: Option<f32>,
    /// How far above the eye the view is.
    trail: f32,
    /// The weapon that has been asked for, and is not yet in hand.
    wish: Option<usize>,
    /// Whether the buttons for the next and the previous weapon were down in the last frame.
    was_down: [bool; 2],
    is_zooming: bool,
    /// By how much more than once the view is magnified.
    zoom: f32,
}

impl Controls for SoldierControls {
    type Input = SoldierInput;

    const ACTIONS: &[Action] = &[
        JUMP, CROUCH, SPRINT, FIRE, ZOOM, THROW, RELOAD, MELEE, SWITCH, NEXT, PREVIOUS,
    ];

    fn input(&mut self, ctx: &ControlsContext<'_>) -> SoldierInput {
        let devices = ctx.devices;
        let (soldier, vehicle) = (soldier::of(ctx, ctx.me), driven(ctx));
        if self.pawn != soldier || self.chase.take_if(|_| vehicle.is_none()).is_some() {
            (self.pawn, self.pitch, self.height, self.trail) = (soldier, 0.0, None, 0.0);
        }
        // The next pawn lives for a round trip before it shows here, and must not turn meanwhile.
        if self.pawn.is_some() {
            let look = devices.look() / (1.0 + self.zoom);
            self.yaw = input::wrapped(self.yaw - look.x);
            self.pitch = (self.pitch + look.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        }
        // The camera turns the player's own look, so that they get out facing the way that it does.
        let offset = soldier.and_then(|it| ctx.state::<Soldier>(it)?.yaw_offset);
        if let Some((vehicle, offset)) = vehicle.zip(offset) {
            let chase = self.chase.get_or_insert_default();
            let (yaw, pitch) = chase.settle(ctx, vehicle, (self.yaw + offset, self.pitch));
            (self.yaw, self.pitch) = (input::wrapped(yaw - offset), pitch);
        }
        SoldierInput {
            movement: devices.movement(),
            yaw: self.yaw,
            pitch: self.pitch,
            jump: devices.is_down(JUMP),
            crouch: devices.is_down(CROUCH),
            sprint: devices.is_down(SPRINT) && !self.is_zooming,
            fire: devices.is_down(FIRE),
            throw: devices.is_down(THROW),
            reload: devices.is_down(RELOAD),
            melee: devices.is_down(MELEE),
            weapon: input::wish_for(self.choose_weapon(ctx)),
        }
    }

    fn viewpoint(&mut self, ctx: &ControlsContext<'_>) -> Option<Viewpoint> {
        let pawn = soldier::of(ctx, ctx.me)?;
        let (mut eye, body) = (ctx.eye(pawn)?, ctx.state::<Soldier>(pawn)?);
        // While a brain plays, these controls are given no frames and the eye is left as it is.
        if let Some(offset) = body.yaw_offset.filter(|_| self.pawn == Some(pawn)) {
            eye.direction = input::direction(self.yaw + offset, self.pitch);
        }
        if let Some(vehicle) = driven(ctx) {
            let chase = self.chase.get_or_insert_default();
            return chase
                .eye(ctx, vehicle, eye.direction)
                .map(Viewpoint::Outside);
        }
        let before = self.height.replace(eye.position.y);
        let is_afoot = body.motor.grounded && ctx.attachment(pawn).is_none();
        if let Some(before) = before.filter(|_| is_afoot) {
            self.trail = (self.trail + before - eye.position.y).clamp(-MAX_TRAIL, MAX_TRAIL);
        }
        self.trail *= 0.5_f32.powf(ctx.dt / STEP_HALF_LIFE);
        eye.position.y += self.trail;
        Some(Viewpoint::FirstPerson(eye))
    }

    fn camera(&mut self, ctx: &ControlsContext<'_>, camera: &mut CameraAccess<'_>) {
        let held = ctx.pawn().and_then(|pawn| {
            let held = ctx.state::<Arsenal>(pawn)?.held()?;
            ctx.part::<Arsenal>(pawn)?.weapons.get(held)
        });
        let most = held.map_or(0.0, |weapon| (weapon.zoom - 1.0).clamp(0.0, 15.0));
        self.is_zooming = most > 0.0 && self.is_zooming != ctx.devices.was_pressed(ZOOM);
        let wanted = if self.is_zooming { most } else { 0.0 };
        self.zoom = wanted + (self.zoom - wanted) * 0.5_f32.powf(ctx.dt / ZOOM_HALF_LIFE);
        let half_width = (camera.field_of_view / 2.0).to_radians().tan() / (1.0 + self.zoom);
        camera.field_of_view = 2.0 * half_width.atan().to_degrees();
    }

    fn hud(&mut self, ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>) {
        crate::hud::show(ctx, hud);
    }
}

/// The vehicle that this person drives.
pub(crate) fn driven(ctx: &ControlsContext<'_>) -> Option<ActorId> {
    ctx.pawn()
        .filter(|&pawn| Some(pawn) != soldier::of(ctx, ctx.me))
}

impl SoldierControls {
    /// Steps through the weapons carried, once for each press.
    fn choose_weapon(&mut self, ctx: &ControlsContext<'_>) -> Option<usize> {
        let is_down = |action| ctx.devices.is_down(action);
        let down = [is_down(SWITCH) || is_down(NEXT), is_down(PREVIOUS)];
        let was_down = std::mem::replace(&mut self.was_down, down);
        let wish = self.wish.take();
        let state = ctx.state::<Arsenal>(ctx.pawn()?)?;
        let wish = state.carried().find(|&at| Some(at) == wish);
        let (from, carried) = (wish.or(state.held())?, || state.carried());
        let wish = if down[0] && !was_down[0] {
            carried().find(|&at| at > from).or(carried().next())
        } else if down[1] && !was_down[1] {
            carried().rfind(|&at| at < from).or(carried().next_back())
        } else {
            wish
        };
        self.wish = wish.filter(|_| wish != state.held());
        self.wish
    }
}
