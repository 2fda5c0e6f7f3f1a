//! What one person at this machine has of the window: a camera, a panel and a HUD.

mod buttons;
mod camera;
mod player;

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
    scene::{Scene, node::Node},
};
use muster_world::{ActorId, Eye, LocalSlot, Now, Vec2, Vec3};

pub(super) use self::player::Moment;
use self::{buttons::Buttons, camera::ViewCamera, player::Player};
use super::{
    input::SCOREBOARD, layout::GAP, orbit::Orbit, settings::Settings, spectate::Spectator,
};
use crate::{
    presentation::{
        controls::{CameraAccess, ControlsKind, InputMode, Viewpoint},
        hud::{Hud, HudFrame, RequestButton},
        language::Translations,
    },
    scene::content::LoadedMap,
};

pub(super) struct View {
    pub player: Player,
    /// Where the camera is, once it has been placed.
    pub eye: Eye,
    /// The bit by which a node can be shown to, or hidden from, this view alone.
    mask: u32,
    camera: ViewCamera,
    panel: Handle<UiNode>,
    picture: Handle<UiNode>,
    rim: Handle<UiNode>,
    /// Its part of the window, and whether that is shared with others.
    place: Option<(Rect<f32>, bool)>,
    orbit: Orbit,
    /// In third person, the point that the pawn aims at.
    aim: Option<Vec3>,
    spectator: Spectator,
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
        let mask = 1 << slot.number();
        let camera = ViewCamera::new(scene, mask);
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
            eye: Eye {
                position: Vec3::ZERO,
                direction: Vec3::Z,
            },
            mask,
            camera,
            panel,
            picture,
            rim,
            place: None,
            orbit: Orbit::default(),
            aim: None,
            spectator: Spectator::default(),
            hud: Hud::new(ui, panel, loaded.hud.as_ref()),
            buttons: Buttons::new(panel, slot == LocalSlot::FIRST),
        }
    }

    pub fn remove(self, scene: &mut Scene, ui: &mut UserInterface) {
        self.camera.remove(scene);
        self.remove_widgets(ui);
    }

    pub fn remove_widgets(self, ui: &mut UserInterface) {
        self.hud.remove(ui);
        ui.send(self.panel, WidgetMessage::Remove);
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
        let target =
            is_shared.then(|| TextureResource::new_render_target(rect.w() as u32, rect.h() as u32));
        self.camera.set_render_target(scene, target.clone());
        ui.send(self.picture, ImageMessage::Texture(target));
        for widget in [self.rim, self.picture] {
            ui.send(widget, WidgetMessage::Visibility(is_shared));
        }
        ui.send(
            self.panel,
            WidgetMessage::DesiredPosition(Vector2::new(rect.x(), rect.y())),
        );
        ui.send(self.panel, WidgetMessage::Width(rect.w()));
        ui.send(self.panel, WidgetMessage::Height(rect.h()));
    }

    /// Finds the viewpoint. Gives the pawn that it looks out of, if it does, with this view's mask and eye.
    pub fn look(&mut self, moment: &Moment<'_>, third_person: bool) -> Option<(ActorId, u32, Eye)> {
        let (controls, ctx) = &mut self.player.at(moment);
        let viewpoint = controls.as_mut().and_then(|controls| controls.look(ctx));
        let own = viewpoint.map(|(Viewpoint::FirstPerson(eye) | Viewpoint::Outside(eye))| eye);
        let is_inside = matches!(viewpoint, Some(Viewpoint::FirstPerson(_)));
        let inside = ctx.pawn().zip(own).filter(|_| is_inside);
        let outside = inside.and_then(|it| self.orbit.follow(ctx, it, third_person, ctx.dt));
        self.aim = outside.map(|outside| outside.aim);
        self.eye = (self.spectator).update(ctx, outside.map(|it| it.camera).or(own));
        let (pawn, _) = inside.filter(|_| outside.is_none())?;
        Some((pawn, self.mask, self.eye))
    }

    /// Puts the camera at the viewpoint, or where the game's controls want it.
    pub fn place_camera(
        &mut self,
        moment: &Moment<'_>,
        field_of_view: f32,
        pawn: Option<Handle<Node>>,
        scene: &mut Scene,
    ) {
        let mut access = CameraAccess {
            field_of_view,
            roll: 0.0,
            projection: None,
            source: None,
            scene,
            pawn,
        };
        if let (Some(controls), ctx) = &mut self.player.at(moment) {
            controls.aim(ctx, &mut access);
        }
        let size = self.place.map(|(rect, _)| Vec2::new(rect.w(), rect.h()));
        let size = size.unwrap_or_default().max(Vec2::ONE);
        self.camera.place(self.eye, size, access);
        self.eye = self.camera.eye();
    }

    pub fn show_hud(
        &mut self,
        moment: &Moment<'_>,
        now: Now,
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
            watching: self.spectator.watching(),
            shows_scoreboard: ctx.devices.is_down(SCOREBOARD),
            input_mode: ctx.input_mode(),
            losing_text,
            use_button,
            translations,
            eye: self.eye,
            project: &|point| self.camera.project(point),
        };
        self.hud.update(ui, &frame);
        let aim = self.aim.and_then(frame.project);
        self.hud.aim_at(ui, aim.unwrap_or(Vec2::splat(0.5)));
        if let Some(controls) = controls {
            controls.show(ctx, &mut self.hud.access(ui));
        }
        self.buttons.update(ui, ctx.input_mode() == InputMode::Hud);
    }
}
