//! Giving up costly effects on a machine that cannot draw them fast enough.

use fyrox::renderer::{QualitySettings, Renderer};

/// A level is given up when most of this many frames take longer than `SLOW` seconds.
const FRAMES: u32 = 8;
const SLOW: f32 = 1.0 / 24.0;

/// Starts with everything on, and only ever steps down, so that the picture never flickers between levels.
#[derive(Debug, Default)]
pub(super) struct Quality {
    level: u8,
    frames: u32,
    slow_frames: u32,
}

impl Quality {
    pub fn apply(&self, renderer: &mut Renderer) {
        let mut settings = QualitySettings::high();
        // Occlusion queries lag a frame behind, which would let a pawn round a corner unseen.
        (
            settings.use_occlusion_culling,
            settings.use_light_occlusion_culling,
        ) = (false, false);
        if self.level >= 1 {
            (settings.use_ssao, settings.light_scatter_enabled) = (false, false);
            (
                settings.point_shadows_enabled,
                settings.spot_shadows_enabled,
            ) = (false, false);
            settings.hdr_settings.bloom_settings.use_bloom = false;
            settings.csm_settings.size = 1024;
        }
        if self.level >= 2 {
            (settings.csm_settings.enabled, settings.fxaa) = (false, false);
        }
        if let Err(error) = renderer.set_quality_settings(&settings) {
            tracing::warn!("the graphics quality could not be set: {error}");
        }
    }

    /// Counts one frame of a match.
    pub fn observe(&mut self, seconds: f32, renderer: &mut Renderer) {
        self.frames += 1;
        self.slow_frames += u32::from(seconds > SLOW);
        if self.frames < FRAMES {
            return;
        }
        if self.slow_frames >= FRAMES - 1 && self.level < 2 {
            self.level += 1;
            self.apply(renderer);
        }
        (self.frames, self.slow_frames) = (0, 0);
    }
}
