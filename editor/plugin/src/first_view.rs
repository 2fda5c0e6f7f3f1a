//! Points the camera at a map that has not been looked at before. The editor would leave it at the
//! origin, which is often inside a wall.

use std::collections::HashSet;

use fyrox::{core::Uuid, engine::ApplicationLoopController, scene::node::Node};
use fyrox_muster::{Vec3, check::Survey, scripts::PlayerStart};
use fyroxed_base::{
    Editor, camera::DEFAULT_Z_OFFSET, plugin::EditorPlugin, scene::GameScene,
    settings::scene::SceneCameraSettings,
};

use crate::survey;

/// The way in which a map under the sky is looked at.
const FROM_ABOVE: Vec3 = Vec3::new(0.12, -1.0, 0.7);
/// In metres: the editor's camera sees 128.
const FARTHEST: f32 = 90.0;

#[derive(Default)]
pub(crate) struct FirstView {
    /// The tabs that have been seen to.
    seen: HashSet<Uuid>,
}

impl EditorPlugin for FirstView {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(survey) = survey::latest(editor) else {
            return;
        };
        let tab = editor.scenes.current_scene_entry_mut();
        let Some(open) = tab.controller.downcast_mut::<GameScene>() else {
            return;
        };
        let (camera, unmoved) = (&mut open.camera_controller, SceneCameraSettings::default());
        let graph = &mut editor.engine.scenes[open.scene].graph;
        let is_at_origin =
            (camera.position(graph), camera.yaw()) == (unmoved.position, unmoved.yaw);
        // The editor remembers the point that the camera looks at, but not how far away it was.
        let is_overview = (camera.yaw(), camera.pitch()) == angles(FROM_ABOVE.normalize());
        if !self.seen.insert(tab.id) || !(is_at_origin || is_overview) {
            return;
        }
        let starts = graph
            .linear_iter()
            .filter(|it| it.has_script::<PlayerStart>());
        let Some(view) = view(&survey, &starts.collect::<Vec<_>>()) else {
            return;
        };
        graph[camera.pivot].set_position(view.focus.to_array().into());
        camera.z_offset = -view.distance;
        let (yaw, pitch) = angles(view.look);
        camera.set_yaw(yaw);
        camera.set_pitch(pitch);
    }
}

/// The wheel zooms in as far as `focus`.
struct View {
    focus: Vec3,
    look: Vec3,
    distance: f32,
}

fn angles(look: Vec3) -> (f32, f32) {
    (look.x.atan2(look.z), -look.y.asin())
}

/// Over the map, or from a start if most of them are under a roof.
fn view(survey: &Survey, starts: &[&Node]) -> Option<View> {
    let (least, most) = survey.bounds()?;
    let head = |start: &Node| {
        Vec3::from_array(start.global_position().into()) + Vec3::Y * survey.pawn_size().height
    };
    let is_roofed = |start: &Node| survey.cast_ray(head(start), Vec3::Y, FARTHEST).is_some();
    if 2 * starts.iter().filter(|start| is_roofed(start)).count() > starts.len() {
        let facing = |start: &Node| {
            let look = Vec3::from_array(start.look_vector().into());
            look.with_y(0.0).normalize_or(Vec3::Z)
        };
        let room = |start: &Node| {
            let wall = survey.cast_ray(head(start), facing(start), FARTHEST);
            wall.map_or(FARTHEST, |wall| wall.distance(head(start)))
        };
        let start = starts.iter().max_by(|a, b| room(a).total_cmp(&room(b)))?;
        // In front of it, so that its own outline is not in the way.
        let eye = head(start) + facing(start) * survey.pawn_size().radius * 1.5;
        let (look, distance) = (
            (facing(start) - Vec3::Y * 0.15).normalize(),
            -DEFAULT_Z_OFFSET,
        );
        return Some(View {
            focus: eye + look * distance,
            look,
            distance,
        });
    }
    Some(View {
        focus: least.midpoint(most).with_y(least.y),
        look: FROM_ABOVE.normalize(),
        distance: (least.distance(most) * 0.75).clamp(5.0, FARTHEST),
    })
}
