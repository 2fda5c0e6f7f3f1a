//! What a dead player is told during their kill cam.

use super::prelude::*;

/// Names the killer and the button that skips the kill cam, over a bar that fills as that plays.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d2c95e70-48af-4b13-9e6c-0f7a31b8c654")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct KillCamBanner {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Its heading, in the accent colour.
    pub title_text: InheritableVariable<String>,

    /// Shown while the view is the killer's. `{name}` stands for their name.
    pub killer_text: InheritableVariable<String>,

    /// The same while the view is the player's own, because the killer was hidden from them.
    pub unseen_text: InheritableVariable<String>,

    /// After the name of the button that skips it.
    pub skip_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Banner>,
}

hud_widget!(
    KillCamBanner,
    "Kill Cam",
    Center,
    Bottom,
    [16.0, 0.0, 16.0, 82.0]
);

impl Default for KillCamBanner {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(22.0).alarming(),
            title_text: String::from("KILL CAM").into(),
            killer_text: String::from("Killed by {name}").into(),
            unseen_text: String::from("Killed by {name}, unseen").into(),
            skip_text: String::from("Skip").into(),
            shown: Some(Banner {
                title: "KILL CAM".into(),
                line: "Killed by Ada".into(),
                button: "E".into(),
                skip: "Skip".into(),
                progress: 0.6,
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Banner {
    title: String,
    line: String,
    button: String,
    skip: String,
    progress: f32,
}

impl Readout for KillCamBanner {
    fn clear(&mut self) {
        self.shown = None;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let words = frame.translations;
        let cam = frame.kill_cam.filter(|_| !frame.shows_table());
        let banner = cam.map(|cam| {
            let killer = cam.world().player(cam.killer());
            Banner {
                title: caption!(words, self.title_text),
                line: match killer.or(frame.world.player(cam.killer())) {
                    Some(it) if cam.viewpoint() == it.index => {
                        caption!(words, self.killer_text, name = &it.name)
                    }
                    Some(it) => caption!(words, self.unseen_text, name = &it.name),
                    None => String::new(),
                },
                button: frame.use_button.into(),
                skip: caption!(words, self.skip_text),
                progress: cam.progress(),
            }
        });
        show(&self.widget, &mut self.shown, banner);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(26.0, 3.4) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let Some(banner) = &self.shown else {
            return sketch;
        };
        let (em, small, area) = (look.em(), 0.68 * look.em(), sketch.area());
        let words = sketch.width_of(&banner.line, em).max(8.0 * em);
        let cap = (sketch.width_of(&banner.button, small) + 0.7 * small).max(1.5 * small);
        let skip = sketch.width_of(&banner.skip, small) + 0.7 * small;
        let width = (words + cap + skip + 2.6 * em).min(area.w());
        let plate = Rect::new((area.w() - width) / 2.0, 0.0, width, area.h() - 0.2 * em);
        sketch.plate(plate, 0.2 * em, *look.backing);
        sketch.underline(plate, banner.progress, 0.18 * em, *look.accent);

        let mut rest = inset(plate, 0.7 * em);
        let skip = cut_right(&mut rest, skip);
        sketch.text(&banner.skip, skip, Pen::new(small, look.muted()).right());
        let cap = cut_right(&mut rest, cap);
        let cap = Rect::new(cap.x(), cap.center().y - 0.75 * small, cap.w(), 1.5 * small);
        sketch.plate(cap, 0.25 * small, *look.color);
        let dark = Pen::new(small, look.backing.with_new_alpha(255));
        sketch.text(&banner.button, cap, dark.centred());

        let mut rest = Rect::new(rest.x(), 0.35 * em, rest.w() - 0.4 * em, 2.4 * em);
        let title = cut_top(&mut rest, em);
        sketch.text(&banner.title, title, Pen::new(small, *look.accent));
        sketch.text(&banner.line, rest, Pen::new(em, *look.color));
        sketch
    }
}
