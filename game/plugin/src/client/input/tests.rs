//! Simulated gamepads, from their events to a player's devices.

use std::io::Write;

use fyrox::window::WindowId;
use tempfile::NamedTempFile;

use super::*;

const FIRE: Action = Action::key("Fire", KeyCode::KeyF).or_pad(PadButton::RightTrigger);

struct Desk {
    script: NamedTempFile,
    inputs: Inputs,
}

impl Desk {
    fn new() -> Self {
        let script = NamedTempFile::new().unwrap();
        let events = PadEvents::Script {
            file: script.path().into(),
            lines_read: 0,
        };
        let inputs = Inputs {
            events,
            ..Inputs::default()
        };
        Self { script, inputs }
    }

    fn frame(&mut self, lines: &str) -> (Devices, Vec<PadPress>) {
        writeln!(self.script, "{lines}").unwrap();
        let presses = self.inputs.poll(0.01);
        let settings = Settings::default();
        let devices = self.inputs.read(LocalSlot::FIRST, &settings, &[FIRE]);
        self.inputs.end_frame(true);
        (devices, presses)
    }

    fn focus(&mut self, has_focus: bool) {
        self.inputs.observe(&Event::WindowEvent {
            window_id: WindowId::dummy(),
            event: WindowEvent::Focused(has_focus),
        });
    }
}

#[test]
fn a_gamepad_does_nothing_to_a_window_that_lacks_the_focus() {
    let mut desk = Desk::new();
    desk.focus(false);
    let busy = "1 Start\n1 South\n1 RightTrigger\n1 Sticks 0 1 1 0";
    assert_eq!(desk.frame(busy), (Devices::default(), vec![]));

    desk.focus(true);
    let (devices, _) = desk.frame("1 North");
    assert_eq!((devices.movement(), devices.down), (Vec2::Y, vec![]));
}

#[test]
fn a_trigger_fires_at_a_light_pull_and_does_not_chatter() {
    let mut desk = Desk::new();
    let pull = |pull| {
        desk.frame(&format!("1 RightTrigger {pull}"))
            .0
            .is_down(FIRE)
    };
    let fires = [0.1, 0.25, 0.18, 1.0, 0.5, 0.05, 0.18].map(pull);
    assert_eq!(fires, [false, true, true, true, true, false, false]);
}

#[test]
fn a_stick_moves_from_just_past_its_one_dead_zone() {
    let mut desk = Desk::new();
    let push = |push| desk.frame(&format!("1 Sticks {push} 0 0 0")).0.movement().x;
    let [resting, light, full] = [0.14, 0.2, 1.0].map(push);
    assert!(resting == 0.0 && light > 0.05 && full == 1.0);
}
