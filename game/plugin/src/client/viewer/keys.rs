//! The viewer's keys and gamepad buttons, which give the same commands as the session API.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use muster_world::{Tick, Vec2};

use crate::{
    client::session::{ReplayCamera, ReplayCommand, ReplayStatus},
    presentation::devices::{Action, Devices, PadButton},
};

const PAUSE: Action = Action::key("Replay: pause", KeyCode::Space).or_pad(PadButton::South);
const BACK: Action = Action::key("Replay: back", KeyCode::ArrowLeft).or_pad(PadButton::DPadLeft);
const AHEAD: Action =
    Action::key("Replay: ahead", KeyCode::ArrowRight).or_pad(PadButton::DPadRight);
const FASTER: Action = Action::key("Replay: faster", KeyCode::ArrowUp).or_pad(PadButton::DPadUp);
const SLOWER: Action =
    Action::key("Replay: slower", KeyCode::ArrowDown).or_pad(PadButton::DPadDown);
const STEP_BACK: Action =
    Action::key("Replay: step back", KeyCode::Comma).or_pad(PadButton::LeftTrigger);
const STEP: Action = Action::key("Replay: step", KeyCode::Period).or_pad(PadButton::RightTrigger);
const LAST_MARK: Action =
    Action::key("Replay: previous mark", KeyCode::KeyB).or_pad(PadButton::West);
const NEXT_MARK: Action = Action::key("Replay: next mark", KeyCode::KeyN).or_pad(PadButton::East);
const LAST_PLAYER: Action =
    Action::key("Replay: previous player", KeyCode::KeyQ).or_pad(PadButton::LeftShoulder);
const NEXT_PLAYER: Action =
    Action::key("Replay: next player", KeyCode::KeyE).or_pad(PadButton::RightShoulder);
const CAMERA: Action = Action::key("Replay: camera", KeyCode::KeyC).or_pad(PadButton::North);
/// The mouse turns the camera only while this is held, and is free for the timeline otherwise.
pub(in crate::client) const LOOK: Action = Action::mouse("Replay: look", MouseButton::Right);

pub(in crate::client) const ACTIONS: &[Action] = &[
    PAUSE,
    BACK,
    AHEAD,
    FASTER,
    SLOWER,
    STEP_BACK,
    STEP,
    LAST_MARK,
    NEXT_MARK,
    LAST_PLAYER,
    NEXT_PLAYER,
    CAMERA,
    LOOK,
];
const REPEATING: [Action; 4] = [BACK, AHEAD, STEP_BACK, STEP];

/// Seconds that one press goes back or ahead.
const SKIP: f32 = 5.0;
/// Seconds for which a button is held before it repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.1;

#[derive(Default)]
pub(in crate::client) struct Keys {
    /// The button being held, and the seconds until it repeats.
    held: Option<(Action, f32)>,
}

impl Keys {
    pub fn read(
        &mut self,
        devices: &Devices,
        status: &ReplayStatus,
        dt: f32,
    ) -> Vec<ReplayCommand> {
        let repeated = self.repeat(devices, dt);
        let skip = status.replay.tick_rate().ticks(SKIP);
        let pause = match status.is_paused {
            true => ReplayCommand::Play,
            false => ReplayCommand::Pause,
        };
        let meanings = [
            (PAUSE, pause),
            (
                BACK,
                ReplayCommand::Seek(Tick(status.tick.0.saturating_sub(skip))),
            ),
            (AHEAD, ReplayCommand::Seek(status.tick.plus(skip))),
            (FASTER, ReplayCommand::Speed(status.speed * 2.0)),
            (SLOWER, ReplayCommand::Speed(status.speed / 2.0)),
            (STEP_BACK, ReplayCommand::Step(-1)),
            (STEP, ReplayCommand::Step(1)),
            (LAST_MARK, ReplayCommand::PreviousMark),
            (NEXT_MARK, ReplayCommand::NextMark),
            (LAST_PLAYER, ReplayCommand::PreviousPlayer),
            (NEXT_PLAYER, ReplayCommand::NextPlayer),
            (CAMERA, ReplayCommand::NextCamera),
        ];
        let is_used = |action| devices.was_pressed(action) || repeated == Some(action);
        let used = meanings.into_iter().filter(|&(action, _)| is_used(action));
        let takes_off = devices.movement() != Vec2::ZERO && status.camera != ReplayCamera::Free;
        let takes_off = takes_off.then_some(ReplayCommand::Camera(ReplayCamera::Free));
        used.map(|(_, command)| command).chain(takes_off).collect()
    }

    fn repeat(&mut self, devices: &Devices, dt: f32) -> Option<Action> {
        if let Some(action) = REPEATING.into_iter().find(|&it| devices.was_pressed(it)) {
            self.held = Some((action, REPEAT_DELAY));
            return None;
        }
        self.held.take_if(|(action, _)| !devices.is_down(*action));
        let (action, wait) = self.held.as_mut()?;
        *wait -= dt.min(REPEAT_PERIOD);
        (*wait <= 0.0).then(|| {
            *wait = REPEAT_PERIOD;
            *action
        })
    }
}
