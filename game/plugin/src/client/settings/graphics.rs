//! The graphics settings, and applying them to the window and the renderer.

use std::fmt;

use fyrox::{
    dpi::PhysicalSize,
    engine::InitializedGraphicsContext,
    renderer::QualitySettings,
    window::{Fullscreen, Window},
};

use super::Settings;

/// A level is given up when all but one of this many frames take longer than `SLOW` seconds.
const FRAMES: u32 = 8;
const SLOW: f32 = 1.0 / 24.0;

/// Which effects are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// The game decides. Under [`Game::run`](crate::Game::run) it starts at `High` and steps down
    /// while a match is slow. A game that opens its own window keeps what it gave the renderer.
    #[default]
    Automatic,
    /// No shadows and no anti-aliasing.
    Low,
    /// The sun's shadows and anti-aliasing.
    Medium,
    /// Also lamps' shadows, ambient occlusion, light shafts and bloom.
    High,
}

impl Quality {
    /// Each one, in the order of a menu.
    pub const ALL: &[Self] = &[Self::Automatic, Self::Low, Self::Medium, Self::High];

    /// Its word in the settings file, such as `automatic`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    /// `None` for whatever the game chose.
    fn for_renderer(self) -> Option<QualitySettings> {
        let mut settings = QualitySettings::high();
        // Occlusion queries lag a frame behind, which would let a pawn round a corner unseen.
        settings.use_occlusion_culling = false;
        settings.use_light_occlusion_culling = false;
        if self != Self::High {
            (settings.use_ssao, settings.light_scatter_enabled) = (false, false);
            settings.point_shadows_enabled = false;
            settings.spot_shadows_enabled = false;
            settings.hdr_settings.bloom_settings.use_bloom = false;
            settings.csm_settings.size = 1024;
        }
        if self == Self::Low {
            (settings.csm_settings.enabled, settings.fxaa) = (false, false);
        }
        (self != Self::Automatic).then_some(settings)
    }
}

/// A size in pixels. It is shown as `1920x1080`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Resolution {
    width: u32,
    height: u32,
}

impl Resolution {
    /// The usual ones, narrowest first. A window is never made larger than its monitor.
    pub const COMMON: &[Self] = &[
        Self::new(960, 540),
        Self::new(1280, 720),
        Self::new(1280, 800),
        Self::new(1366, 768),
        Self::new(1600, 900),
        Self::new(1920, 1080),
        Self::new(1920, 1200),
        Self::new(2560, 1080),
        Self::new(2560, 1440),
        Self::new(3440, 1440),
        Self::new(3840, 2160),
    ];
    pub(super) const MIN_SIDE: u32 = 200;
    pub(super) const MAX_SIDE: u32 = 16384;

    /// Each side is kept within 200 to 16,384.
    pub const fn new(width: u32, height: u32) -> Self {
        const fn side(pixels: u32) -> u32 {
            match pixels {
                ..Resolution::MIN_SIDE => Resolution::MIN_SIDE,
                Resolution::MAX_SIDE.. => Resolution::MAX_SIDE,
                _ => pixels,
            }
        }
        Self {
            width: side(width),
            height: side(height),
        }
    }

    /// From side to side.
    pub fn width(self) -> u32 {
        self.width
    }

    /// From top to bottom.
    pub fn height(self) -> u32 {
        self.height
    }
}

impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Keeps the window and the renderer as the settings say. It touches only what the player has
/// chosen, and puts back what the game had when they take a choice back.
#[derive(Debug, Default)]
pub(crate) struct Graphics {
    /// `None` if automatic quality is the game's business.
    governor: Option<Governor>,
    quality: Quality,
    fullscreen: Option<bool>,
    resolution: Option<Resolution>,
    own_quality: Option<QualitySettings>,
    own_window: Option<(Option<Fullscreen>, PhysicalSize<u32>)>,
}

impl Graphics {
    /// For a window that is Muster's own, whose automatic quality follows the frame rate.
    pub fn adaptive() -> Self {
        Self {
            governor: Some(Governor::default()),
            ..Self::default()
        }
    }

    /// Leaves the window's size alone until these settings change, since the command line gave it.
    pub fn keep_window(&mut self, settings: &Settings) {
        (self.fullscreen, self.resolution) = (settings.fullscreen, settings.resolution);
    }

    /// Each frame. `match_frame` is how many seconds it took, if it showed a match.
    pub fn update(
        &mut self,
        graphics: &mut InitializedGraphicsContext,
        settings: &Settings,
        match_frame: Option<f32>,
    ) {
        if let Some(quality) = self.next_quality(settings.quality, match_frame) {
            let renderer = &mut graphics.renderer;
            let own = self
                .own_quality
                .get_or_insert(renderer.get_quality_settings());
            let wanted = quality.for_renderer().unwrap_or(*own);
            if let Err(error) = renderer.set_quality_settings(&wanted) {
                tracing::warn!("the graphics quality could not be set: {error}");
            }
        }
        if (self.fullscreen, self.resolution) != (settings.fullscreen, settings.resolution) {
            self.keep_window(settings);
            self.shape(&graphics.window);
        }
    }

    /// `None` if the renderer is to stay as it is.
    fn next_quality(&mut self, chosen: Quality, match_frame: Option<f32>) -> Option<Quality> {
        let wanted = match (chosen, &mut self.governor) {
            (Quality::Automatic, Some(governor)) => governor.level(match_frame),
            _ => chosen,
        };
        (std::mem::replace(&mut self.quality, wanted) != wanted).then_some(wanted)
    }

    fn shape(&mut self, window: &Window) {
        let as_it_is = || (window.fullscreen(), window.inner_size());
        let (own_mode, own_size) = self.own_window.get_or_insert_with(as_it_is).clone();
        let size = self
            .resolution
            .map(|it| PhysicalSize::new(it.width, it.height));
        let monitor = window.current_monitor();
        if self.fullscreen.unwrap_or(own_mode.is_some()) {
            let other = monitor.filter(|monitor| Some(monitor.size()) != size);
            let modes = other.iter().flat_map(|monitor| monitor.video_modes());
            let mode = modes
                .filter(|mode| Some(mode.size()) == size)
                .max_by_key(|mode| (mode.bit_depth(), mode.refresh_rate_millihertz()));
            let mode = mode.map(Fullscreen::Exclusive).or(own_mode);
            return window.set_fullscreen(mode.or(Some(Fullscreen::Borderless(None))));
        }
        window.set_fullscreen(None);
        let mut size = size.unwrap_or(own_size);
        if let Some(room) = monitor.map(|it| it.size()).filter(|room| room.width > 1) {
            size = PhysicalSize::new(size.width.min(room.width), size.height.min(room.height));
        }
        window.set_maximized(false);
        _ = window.request_inner_size(size);
    }
}

/// Starts with everything on, and only ever steps down, so that the picture never flickers between levels.
#[derive(Debug, Default)]
struct Governor {
    steps_down: u32,
    frames: u32,
    slow_frames: u32,
}

impl Governor {
    fn level(&mut self, match_frame: Option<f32>) -> Quality {
        if let Some(seconds) = match_frame {
            self.frames += 1;
            self.slow_frames += u32::from(seconds > SLOW);
        }
        if self.frames == FRAMES {
            self.steps_down += u32::from(self.slow_frames >= FRAMES - 1);
            (self.frames, self.slow_frames) = (0, 0);
        }
        match self.steps_down {
            0 => Quality::High,
            1 => Quality::Medium,
            _ => Quality::Low,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(graphics: &mut Graphics, chosen: Quality, seconds: f32) -> Vec<Quality> {
        let frames = (0..100).map(|_| graphics.next_quality(chosen, Some(seconds)));
        frames.flatten().collect()
    }

    #[test]
    fn automatic_quality_steps_down_in_musters_own_window_alone() {
        use Quality::*;
        let mut own = Graphics::adaptive();
        assert_eq!(changes(&mut own, Automatic, 0.01), [High]);
        assert_eq!(changes(&mut own, Automatic, 0.1), [Medium, Low]);
        assert_eq!(changes(&mut own, High, 0.1), [High]);

        let mut games = Graphics::default();
        assert_eq!(changes(&mut games, Automatic, 0.1), []);
        assert_eq!(changes(&mut games, Low, 0.01), [Low]);
        assert_eq!(changes(&mut games, Automatic, 0.1), [Automatic]);
    }
}
