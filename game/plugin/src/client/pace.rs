//! Slowing down and stopping what the engine moves by itself: ordinary scripts, particles and animations.
//!
//! The engine updates every enabled scene with the frame's own time, and has no scale for it. So a
//! scene that is to run slowly is switched off for that update in some frames, and on again to be drawn.

use fyrox::{
    core::algebra::Vector2,
    scene::{Scene, graph::GraphUpdateSwitches},
};

#[derive(Default)]
pub(super) struct Pace {
    /// Seconds of the match that the engine has yet to be given.
    owed: f32,
    is_holding: bool,
}

impl Pace {
    /// Last in a frame that took `real` seconds, and in which `shown` seconds of the match passed.
    pub fn keep(&mut self, scene: &mut Scene, window: Vector2<f32>, real: f32, shown: f32) {
        self.release(scene);
        self.owed += shown;
        if shown > 0.0 && self.owed >= real {
            self.owed = (self.owed - real).min(real);
            return;
        }
        // The nodes and the camera have still moved.
        let switches = GraphUpdateSwitches {
            physics: shown > 0.0,
            physics2d: false,
            ..Default::default()
        };
        scene.graph.update(window, 0.0, switches);
        self.is_holding = scene.enabled.set_value_silent(false);
    }

    /// After the engine's update.
    pub fn release(&mut self, scene: &mut Scene) {
        if std::mem::take(&mut self.is_holding) {
            scene.enabled.set_value_silent(true);
        }
    }
}
