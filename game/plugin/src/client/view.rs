//! What one person at this machine has of the window: a camera, a panel and a HUD.

mod buttons;
mod camera;
mod kill_cam;
mod player;
mod rig;

use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    graph::SceneGraph,
    gui::{
        Thickness, UiNode, UserInterface,
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        image::{ImageBuilder, ImageMessage},
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{Scene, SceneContainer, node::Node},
};
use muster_world::{ActorId, Eye, KillCam, LocalSlot, Now, PlayerIndex, Vec2, World};

pub(super) use self::player::Moment;
use self::{buttons::Buttons, kill_cam::KillCamView, player::Player, rig::Rig};
use super::{
    input::SCOREBOARD,
    layout::GAP,
    settings::Settings,
    stage::Stage,
    viewer::{NOBODY, Shot},
};
use crate::{
    presentation::{
        controls::{ControlsKind, InputMode},
        hud::{Hud, HudFrame, RequestButton},
        language::Translations,
    },
    scene::{content::LoadedMap, game::Game},
};

pub(super) struct View {
    pub player: Player,
    rig: Rig,
    panel: Handle<UiNode>,
    picture: Handle<UiNode>,
    rim: Handle<UiNode>,
    /// Its part of the window, and whether that is shared with others.
    place: Option<(Rect<f32>, bool)>,
    /// What its camera draws to, where the window is shared.
    target: Option<TextureResource>,
    /// What the panel shows: that, or a kill cam.
    texture: Option<TextureResource>,
    /// If the rules have one.
    kill_cam: Option<KillCamView>,
    /// In a replay: whose view the last frame was, and whether their own values are known.
    replayed: Option<(PlayerIndex, bool)>,
    hud: Hud,
    buttons: Buttons,
}

impl View {
    pub fn new(
        slot: LocalSlot,
        kind: Option<ControlsKind>,
        loaded: &LoadedMap,
        scene: &mut Scene,
        ui: &mut UserInterface,
        parent: Handle<UiNode>,
    ) -> Self {
        let build = &mut ui.build_ctx();
        let picture = ImageBuilder::new(WidgetBuilder::new().with_visibility(false));
        let picture = picture
            .with_flip(true)
            .with_sync_with_texture_size(false)
            .with_keep_aspect_ratio(false);
        let picture = picture.build(build).to_base();
        // With every camera drawing to a texture, nothing clears the gaps between the views.
        let rim = WidgetBuilder::new()
            .with_visibility(false)
            .with_clip_to_bounds(false);
        let rim = rim
            .with_margin(Thickness::uniform(-GAP))
            .with_background(Brush::Solid(Color::BLACK).into());
        let rim = BorderBuilder::new(rim).with_stroke_thickness(Thickness::zero().into());
        let rim = rim.build(build).to_base();
        let panel = GridBuilder::new(
            WidgetBuilder::new()
                .with_hit_test_visibility(false)
                .with_child(rim)
                .with_child(picture),
        );
        let panel = panel
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(build)
            .to_base();
        build.link(panel, parent);
        Self {
            player: Player::new(slot, kind),
            rig: Rig::new(scene, 1 << slot.number()),
            panel,
            picture,
            rim,
            place: None,
            target: None,
            texture: None,
            kill_cam: None,
            replayed: None,
            hud: Hud::new(ui, panel, loaded.hud.as_ref()),
            buttons: Buttons::new(panel, slot == LocalSlot::FIRST),
        }
    }

    /// The game may have taken the match's scene or the interface away already.
    pub fn remove(
        self,
        stage: &Stage,
        scenes: &mut SceneContainer,
        ui: Option<&mut UserInterface>,
    ) {
        if let Ok(scene) = scenes.try_get_mut(stage.scene) {
            self.rig.camera.remove(scene);
        }
        self.kill_cam.into_iter().for_each(|it| it.remove(scenes));
        if let Some(ui) = ui {
            self.hud.remove(ui);
            ui.send(self.panel, WidgetMessage::Remove);
        }
    }

    /// Where the camera is, once it has been placed.
    pub fn eye(&self) -> Eye {
        self.rig.eye
    }

    pub fn replace_hud(
        &mut self,
        ui: &mut UserInterface,
        source: Option<&Resource<UserInterface>>,
    ) {
        self.buttons.update(ui, false);
        let new = Hud::new(ui, self.panel, source);
        std::mem::replace(&mut self.hud, new).remove(ui);
    }

    pub fn on_ui_message(&mut self, ui: &UserInterface, message: &UiMessage) {
        let Some(button) = self.buttons.observe(ui, message) else {
            return;
        };
        let button = ui.node(button);
        self.player
            .click(button.name(), button.cast::<RequestButton>());
    }

    /// Gives the view its part of the window. The engine's viewports draw wrongly, so a view that
    /// shares the window draws to a texture, which its panel shows.
    pub fn arrange(
        &mut self,
        rect: Rect<f32>,
        is_shared: bool,
        scene: &mut Scene,
        ui: &UserInterface,
    ) {
        if self.place.replace((rect, is_shared)) == Some((rect, is_shared)) {
            return;
        }
        self.target =
            is_shared.then(|| TextureResource::new_render_target(rect.w() as u32, rect.h() as u32));
        (self.rig.camera).set_render_target(scene, self.target.clone());
        ui.send(self.rim, WidgetMessage::Visibility(is_shared));
        ui.send(
            self.panel,
            WidgetMessage::DesiredPosition(Vector2::new(rect.x(), rect.y())),
        );
        ui.send(self.panel, WidgetMessage::Width(rect.w()));
        ui.send(self.panel, WidgetMessage::Height(rect.h()));
    }

    fn size(&self) -> Vec2 {
        let size = self.place.map(|(rect, _)| Vec2::new(rect.w(), rect.h()));
        size.unwrap_or_default().max(Vec2::ONE)
    }

    /// Shows a kill cam in place of the match on `stage`, or with none the match.
    pub fn show_kill_cam(
        &mut self,
        (world, cam): (&World, Option<&KillCam>),
        (stage, game, settings): (&Stage, &Game, &Settings),
        dt: f32,
        scenes: &mut SceneContainer,
        ui: &UserInterface,
    ) {
        let (slot, size) = (self.player.slot, self.size());
        match (&mut self.kill_cam, cam) {
            (None, _) if self.replayed.is_none() && world.rules().flow.kill_cam_seconds > 0.0 => {
                self.kill_cam = Some(KillCamView::new(slot, size, stage.loaded.clone(), scenes));
            }
            (Some(view), None) => view.rest(scenes),
            _ => {}
        }
        let past = self.kill_cam.as_mut().zip(cam);
        let past = past.and_then(|(view, cam)| view.show(cam, (game, settings), size, dt, scenes));
        (self.rig.camera).set_enabled(&mut scenes[stage.scene], past.is_none());
        let texture = past.or(self.target.clone());
        if self.texture != texture {
            ui.send(self.picture, WidgetMessage::Visibility(texture.is_some()));
            ui.send(self.picture, ImageMessage::Texture(texture.clone()));
            self.texture = texture;
        }
    }

    /// Each frame of a replay, before it [looks](Self::look).
    pub fn direct(
        &mut self,
        shot: Shot,
        me: PlayerIndex,
        kind: Option<ControlsKind>,
        ui: &mut UserInterface,
    ) {
        let before = self.replayed.replace((me, shot.has_own_values));
        if shot.is_cut || before != self.replayed {
            self.player.renew(kind);
            self.hud.clear(ui);
        }
        self.rig.spectator.direct(shot.chases);
    }

    /// Finds the viewpoint. Gives the pawn that it looks out of, if it does, with this view's mask and eye.
    pub fn look(&mut self, moment: &Moment<'_>, third_person: bool) -> Option<(ActorId, u32, Eye)> {
        self.rig.look(&mut self.player, moment, third_person)
    }

    /// Puts the camera at the viewpoint, or where the game's controls want it.
    pub fn place_camera(
        &mut self,
        moment: &Moment<'_>,
        field_of_view: f32,
        pawn: Option<Handle<Node>>,
        scene: &mut Scene,
    ) {
        let lens = (field_of_view, self.size());
        self.rig.place(&mut self.player, moment, lens, pawn, scene);
    }

    pub fn show_hud(
        &mut self,
        moment: &Moment<'_>,
        (now, kill_cam): (Now, Option<&KillCam>),
        losing_text: &str,
        (settings, translations): (&Settings, &Translations),
        ui: &mut UserInterface,
    ) {
        for command in std::mem::take(&mut self.player.commands) {
            self.buttons.steer(ui, command);
        }
        let use_button = &self.player.use_button(settings, translations);
        let (controls, ctx) = &mut self.player.at(moment);
        let frame = HudFrame {
            world: ctx.world,
            me: ctx.me,
            now,
            events: ctx.events,
            dt: ctx.dt,
            watching: self.rig.spectator.watching().filter(|_| kill_cam.is_none()),
            kill_cam,
            shows_scoreboard: ctx.devices.is_down(SCOREBOARD),
            input_mode: ctx.input_mode(),
            losing_text,
            use_button,
            translations,
            eye: self.rig.eye,
            project: &|point| self.rig.camera.project(point),
        };
        self.hud.update(ui, &frame);
        let aim = self.rig.aim.and_then(frame.project);
        self.hud.aim_at(ui, aim.unwrap_or(Vec2::splat(0.5)));
        // What was sent only to another machine would show as zeros.
        if let Some((_, false)) = self.replayed {
            ctx.me = NOBODY;
        }
        if let Some(controls) = controls {
            controls.show(ctx, &mut self.hud.access(ui));
        }
        self.buttons.update(ui, ctx.input_mode() == InputMode::Hud);
    }
}
