//! Cutting away all that is nearer than the point that the camera turns about, as in a section drawing.

use fyrox::{core::algebra::Vector3, engine::ApplicationLoopController};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

/// What is kept in front of that point, in metres: about half a pawn.
const DEPTH: f32 = 0.5;

/// It lasts while the camera turns and zooms about that point, and ends when the point moves.
#[derive(Default)]
pub(crate) struct Cutaway {
    pub about: Option<Vector3<f32>>,
}

impl EditorPlugin for Cutaway {
    // Not sooner, because the editor's update sets the near plane from its settings.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let open = editor.scenes.current_scene_controller_ref();
        let Some((open, about)) = open.downcast_ref::<GameScene>().zip(self.about) else {
            return;
        };
        let frame = (editor.scene_viewer).frame_bounds(editor.engine.user_interfaces.first());
        let (graph, rig) = (
            &mut editor.engine.scenes[open.scene].graph,
            &open.camera_controller,
        );
        if (**graph[rig.pivot].local_transform().position() - about).norm() > 0.01 {
            return self.about = None;
        }
        let camera = &mut graph[rig.camera];
        let near = (-rig.z_offset - DEPTH).max(camera.projection().z_near());
        camera.projection_mut().set_z_near(near);
        camera.calculate_matrices(frame.size);
    }
}
