//! Playing the theme's sounds. The engine plays only what is in a scene, so each gets one while it lasts.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{
        Scene, SceneContainer,
        base::BaseBuilder,
        graph::GraphUpdateSwitches,
        sound::{SoundBufferResource, SoundBuilder, Status},
    },
};

/// Seconds that a sound is given beyond its length, for the device to catch up.
const MARGIN: f32 = 0.1;

#[derive(Default)]
pub(super) struct Sounds {
    scene: Handle<Scene>,
    seconds_left: f32,
}

impl Sounds {
    /// Each frame. A new sound cuts the last one off.
    pub fn update(
        &mut self,
        new: Option<SoundBufferResource>,
        gain: f32,
        scenes: &mut SceneContainer,
        dt: f32,
    ) {
        let seconds = new
            .as_ref()
            .and_then(|it| Some(it.data_ref().as_loaded_ref()?.duration()));
        self.seconds_left -= dt;
        if (seconds.is_some() || self.seconds_left <= 0.0) && scenes.is_valid_handle(self.scene) {
            scenes.remove(std::mem::take(&mut self.scene));
        }
        let Some(seconds) = seconds else { return };
        // The engine neither draws nor updates a scene that is disabled, but it still mixes it.
        let mut scene = Scene::new();
        scene.enabled.set_value_and_mark_modified(false);
        SoundBuilder::new(BaseBuilder::new().with_name("Menu sound"))
            .with_buffer(new)
            .with_gain(gain)
            .with_spatial_blend_factor(0.0)
            .with_status(Status::Playing)
            .build(&mut scene.graph);
        let switches = GraphUpdateSwitches::default();
        scene.graph.update(Vector2::repeat(1.0), 0.0, switches);
        (self.scene, self.seconds_left) = (scenes.add(scene), seconds.as_secs_f32() + MARGIN);
    }
}
