//! What one person at this machine has of the window: a camera, a panel and a HUD.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        grid::{Column, GridBuilder, Row},
        image::{ImageBuilder, ImageMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Projection},
        collider::BitMask,
    },
};
use muster_world::{ActorId, Eye, LocalSlot, Now, Vec2, Vec3};

use super::{input::SCOREBOARD, layout::vertical_field, spectate::Spectator};
use crate::{
    presentation::{
        controls::{AnyControls, ControlsContext, ControlsKind, Viewpoint},
        devices::Action,
        hud::{Hud, HudFrame},
    },
    scene::content::LoadedMap,
};

pub(super) struct View {
    pub controls: Option<Box<dyn AnyControls>>,
    pub actions: &'static [Action],
    /// Where the camera is.
    pub eye: Eye,
    /// The bit by which a node can be shown to, or hidden from, this view alone.
    mask: u32,
    camera: Handle<Camera>,
    panel: Handle<UiNode>,
    picture: Handle<UiNode>,
    /// Its part of the window, and whether that is shared with others.
    place: Option<(Rect<f32>, bool)>,
    field: f32,
    spectator: Spectator,
    hud: Hud,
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
        let node = BaseBuilder::new().with_name("Muster view");
        let camera = CameraBuilder::new(node)
            .with_z_near(0.05)
            .with_z_far(1000.0)
            .build(&mut scene.graph);
        scene.graph[camera]
            .render_mask
            .set_value_silent(BitMask(mask));
        let build = &mut ui.build_ctx();
        let picture = ImageBuilder::new(WidgetBuilder::new().with_visibility(false));
        let picture = picture
            .with_flip(true)
            .with_sync_with_texture_size(false)
            .with_keep_aspect_ratio(false);
        let picture = picture.build(build).to_base();
        let panel = GridBuilder::new(
            WidgetBuilder::new()
                .with_hit_test_visibility(false)
                .with_child(picture),
        );
        let panel = panel
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(build)
            .to_base();
        build.link(panel, parent);
        Self {
            controls: kind.map(|kind| (kind.new)()),
            actions: kind.map_or(&[], |kind| kind.actions),
            eye: Eye {
                position: Vec3::ZERO,
                direction: Vec3::Z,
            },
            mask,
            camera,
            panel,
            picture,
            place: None,
            field: 1.0,
            spectator: Spectator::default(),
            hud: Hud::new(ui, panel, loaded.hud.as_ref()),
        }
    }

    pub fn remove(self, scene: &mut Scene, ui: &mut UserInterface) {
        self.hud.remove(ui);
        ui.send(self.panel, WidgetMessage::Remove);
        scene.graph.remove_node(self.camera);
    }

    /// Gives the view its part of the window. The engine's viewports draw wrongly, so a view that
    /// shares the window draws to a texture, which its panel shows.
    pub fn arrange(
        &mut self,
        rect: Rect<f32>,
        is_shared: bool,
        degrees: f32,
        scene: &mut Scene,
        ui: &UserInterface,
    ) {
        let camera = &mut scene.graph[self.camera];
        self.field = vertical_field(degrees, Vec2::new(rect.w(), rect.h()));
        if let Projection::Perspective(perspective) = camera.projection_mut() {
            perspective.fov = self.field;
        }
        if self.place.replace((rect, is_shared)) == Some((rect, is_shared)) {
            return;
        }
        let target =
            is_shared.then(|| TextureResource::new_render_target(rect.w() as u32, rect.h() as u32));
        camera.set_render_target(target.clone());
        ui.send(self.picture, ImageMessage::Texture(target));
        ui.send(self.picture, WidgetMessage::Visibility(is_shared));
        ui.send(
            self.panel,
            WidgetMessage::DesiredPosition(Vector2::new(rect.x(), rect.y())),
        );
        ui.send(self.panel, WidgetMessage::Width(rect.w()));
        ui.send(self.panel, WidgetMessage::Height(rect.h()));
    }

    /// Moves the camera. Gives the pawn that it looks out of, if it does, with this view's mask and eye.
    pub fn look(
        &mut self,
        ctx: &ControlsContext<'_>,
        scene: &mut Scene,
    ) -> Option<(ActorId, u32, Eye)> {
        let viewpoint = self
            .controls
            .as_mut()
            .and_then(|controls| controls.look(ctx));
        let own = viewpoint.map(|(Viewpoint::FirstPerson(eye) | Viewpoint::Outside(eye))| eye);
        self.eye = self.spectator.update(ctx, own);
        let direction = self.eye.direction.normalize_or(Vec3::Z);
        let up = if direction.y.abs() < 0.99999 {
            Vector3::y()
        } else {
            Vector3::z()
        };
        let transform = scene.graph[self.camera].local_transform_mut();
        transform.set_position(self.eye.position.into());
        transform.set_rotation(UnitQuaternion::face_towards(&direction.into(), &up));
        ctx.pawn()
            .filter(|_| matches!(viewpoint, Some(Viewpoint::FirstPerson(_))))
            .map(|pawn| (pawn, self.mask, self.eye))
    }

    pub fn show_hud(
        &mut self,
        ctx: &ControlsContext<'_>,
        now: Now,
        losing_text: &str,
        ui: &mut UserInterface,
    ) {
        let (eye, field) = (self.eye, self.field);
        let aspect = self.place.map_or(1.0, |(rect, _)| rect.w() / rect.h());
        let frame = HudFrame {
            world: ctx.world,
            me: ctx.me,
            now,
            events: ctx.events,
            dt: ctx.dt,
            watching: self.spectator.watching(),
            shows_scoreboard: ctx.devices.is_down(SCOREBOARD),
            losing_text,
            eye,
            project: &|point| project(eye, field, aspect, point),
        };
        self.hud.update(ui, &frame);
        if let Some(controls) = &mut self.controls {
            controls.show(ctx, &mut self.hud.access(ui));
        }
    }
}

/// Where a point is in a view, from 0 to 1 and from the top left. The camera's own matrices are a
/// frame old when the HUD is laid out.
fn project(eye: Eye, field: f32, aspect: f32, point: Vec3) -> Option<Vec2> {
    let ahead = eye.direction.normalize_or(Vec3::Z);
    let right = ahead.cross(Vec3::Y).normalize_or(Vec3::NEG_X);
    let to = point - eye.position;
    let half_height = to.dot(ahead) * (field / 2.0).tan();
    let on_screen = Vec2::new(to.dot(right) / aspect, -to.dot(right.cross(ahead))) / half_height;
    (half_height > 0.0).then_some(on_screen * 0.5 + 0.5)
}
