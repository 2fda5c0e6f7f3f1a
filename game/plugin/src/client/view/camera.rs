//! The camera node of one view, and where a point of the world falls in its picture.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    resource::texture::TextureResource,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, PerspectiveProjection, Projection},
        collider::BitMask,
        graph::Graph,
    },
};
use glam::Mat4;
use muster_world::{Eye, Quat, Vec2, Vec3};

use crate::{client::layout::vertical_field, presentation::controls::CameraAccess};

const Z_NEAR: f32 = 0.05;
const Z_FAR: f32 = 1000.0;

pub(super) struct ViewCamera {
    node: Handle<Camera>,
    /// What the node looks like while the game gives no camera of its own.
    plain: Camera,
    position: Vec3,
    rotation: Quat,
    /// The node's own matrices are a frame old when the HUD is laid out.
    projection: Mat4,
}

impl ViewCamera {
    /// It draws the nodes that have a bit of `mask`.
    pub fn new(scene: &mut Scene, mask: u32) -> Self {
        let plain = CameraBuilder::new(BaseBuilder::new()).build_camera();
        let node = CameraBuilder::new(BaseBuilder::new().with_name("Muster view"));
        let node = node.build(&mut scene.graph);
        let render_mask = &mut scene.graph[node].render_mask;
        render_mask.set_value_silent(BitMask(mask));
        Self {
            node,
            plain,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            projection: Mat4::IDENTITY,
        }
    }

    pub fn remove(&self, scene: &mut Scene) {
        scene.graph.remove_node(self.node);
    }

    pub fn set_render_target(&self, scene: &mut Scene, target: Option<TextureResource>) {
        scene.graph[self.node].set_render_target(target);
    }

    pub fn set_enabled(&self, scene: &mut Scene, is_enabled: bool) {
        if scene.graph[self.node].is_enabled() != is_enabled {
            scene.graph[self.node].set_enabled(is_enabled);
        }
    }

    /// Puts the camera at `eye`, with what the game has `asked` for, for a view of `size` pixels.
    pub fn place(&mut self, eye: Eye, size: Vec2, asked: CameraAccess<'_>) {
        let graph = &mut asked.scene.graph;
        let source = asked.source.filter(|&it| graph.try_get(it).is_ok());
        let (rotation, position) = match source {
            Some(source) => pose_of(graph, source),
            None => (facing(eye.direction), eye.position),
        };
        let roll = Some(asked.roll).filter(|roll| roll.is_finite());
        self.rotation = rotation * Quat::from_rotation_z(roll.unwrap_or(0.0));
        self.position = position;

        let degrees = Some(asked.field_of_view).filter(|degrees| !degrees.is_nan());
        let usual = Projection::Perspective(PerspectiveProjection {
            fov: vertical_field(degrees.unwrap_or(95.0).clamp(1.0, 170.0), size),
            z_near: Z_NEAR,
            z_far: Z_FAR,
        });
        let own = source.map(|source| graph[source].projection_value());
        let projection = asked.projection.or(own).unwrap_or(usual);
        let matrix = projection.matrix(Vector2::new(size.x, size.y));
        self.projection = Mat4::from_cols_slice(matrix.as_slice());

        let look = source.map_or(&self.plain, |source| &graph[source]);
        let (exposure, speed) = (look.exposure(), look.hdr_adaptation_speed());
        let (lut, is_graded) = (look.color_grading_lut(), look.color_grading_enabled());
        let environment = look.environment_map();
        let camera = &mut graph[self.node];
        camera.set_exposure(exposure);
        camera.set_hdr_adaptation_speed(speed);
        camera.set_color_grading_lut(lut);
        camera.set_color_grading_enabled(is_graded);
        camera.set_environment(environment);
        camera.set_projection(projection);
        camera.set_position(self.position.into());
        camera.set_rotation(self.rotation.into());
    }

    pub fn eye(&self) -> Eye {
        Eye {
            position: self.position,
            direction: self.rotation * Vec3::Z,
        }
    }

    /// Where a point is in the view, from 0 to 1 and from the top left; `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.position);
        // A camera node looks along its +Z, and a projection along -Z.
        let on_screen = self
            .projection
            .project_point3(local * Vec3::new(-1.0, 1.0, -1.0));
        (local.z > 0.0).then_some(Vec2::new(on_screen.x, -on_screen.y) * 0.5 + 0.5)
    }
}

fn facing(direction: Vec3) -> Quat {
    let direction = direction.normalize_or(Vec3::Z);
    let up = match direction.y.abs() < 0.99999 {
        true => Vector3::y(),
        false => Vector3::z(),
    };
    UnitQuaternion::face_towards(&direction.into(), &up).into()
}

/// From the local transforms, since the global ones are a frame old.
fn pose_of(graph: &Graph, camera: Handle<Camera>) -> (Quat, Vec3) {
    let (mut matrix, mut at) = (Mat4::IDENTITY, camera.to_base());
    while let Ok(node) = graph.try_get_node(at) {
        matrix = Mat4::from_cols_slice(node.local_transform().matrix().as_slice()) * matrix;
        at = node.parent();
    }
    let (_, rotation, position) = matrix.to_scale_rotation_translation();
    (rotation.normalize(), position)
}

#[cfg(test)]
mod tests {
    use fyrox::scene::{camera::OrthographicProjection, pivot::PivotBuilder};

    use super::*;

    const SIZE: Vec2 = Vec2::new(1280.0, 360.0);
    const EYE: Eye = Eye {
        position: Vec3::new(1.0, 2.0, -10.0),
        direction: Vec3::Z,
    };
    const POINT: Vec3 = Vec3::new(1.0, 3.0, 0.0);

    /// Where `POINT` is shown, having checked that the engine draws it there.
    fn shown(change: impl FnOnce(&mut CameraAccess<'_>)) -> Vec2 {
        let mut scene = Scene::new();
        let mut camera = ViewCamera::new(&mut scene, 1);
        let mut access = CameraAccess {
            field_of_view: 90.0,
            roll: 0.0,
            projection: None,
            source: None,
            scene: &mut scene,
            pawn: None,
        };
        change(&mut access);
        camera.place(EYE, SIZE, access);
        let size = Vector2::new(SIZE.x, SIZE.y);
        scene.graph.update(size, 0.0, Default::default());
        let clip = scene.graph[camera.node].view_projection_matrix();
        let drawn = clip.transform_point(&Vector3::from(POINT).into());
        let at = camera.project(POINT).unwrap();
        assert!(at.abs_diff_eq(Vec2::new(drawn.x, -drawn.y) * 0.5 + 0.5, 1e-4));
        assert_eq!(
            camera.project(camera.position - camera.eye().direction),
            None
        );
        at
    }

    #[test]
    fn the_hud_projects_as_the_engine_draws_through_any_lens() {
        let plain = shown(|_| {});
        assert!((plain.x - 0.5).abs() < 1e-4 && plain.y < 0.5);
        assert!(shown(|it| it.field_of_view = 30.0).y < plain.y - 0.1);
        assert!(shown(|it| it.field_of_view = f32::NAN).is_finite());
        // To a head that leans right, what is above has gone to the left.
        assert!(shown(|it| it.roll = 0.5).x < 0.49);
        let flat = Projection::Orthographic(OrthographicProjection::default());
        assert!((shown(|it| it.projection = Some(flat)).y - 0.4).abs() < 1e-4);
    }

    #[test]
    fn a_pawns_own_camera_is_followed_in_the_frame_in_which_it_moves() {
        let at = shown(|access| {
            let graph = &mut access.scene.graph;
            let mut camera =
                || CameraBuilder::new(BaseBuilder::new().with_name("Chase")).build(graph);
            let (_anothers, own) = (camera(), camera());
            let pawn = PivotBuilder::new(BaseBuilder::new().with_child(own)).build(graph);
            graph[pawn].set_position((POINT - Vec3::X * 5.0).into());
            graph[pawn].set_rotation(facing(Vec3::X).into());
            access.pawn = Some(pawn.to_base());
            access.source = access.find("Chase");
        });
        assert!(at.abs_diff_eq(Vec2::splat(0.5), 1e-4));
    }
}
