//! Between a scene and the search for better starts: what it must keep, and making its moves.

use std::path::Path;

use fyrox::{
    core::{
        algebra::{Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use muster_playtest::{Playtest, StartMove, Tuner};
use muster_world::Digest;

use super::{
    check::Survey,
    content::{Content, LoadError, Reuse},
};

/// A search on the scene of `survey`, which keeps the twins that were made by mirroring.
pub fn tuner_for(survey: &Survey, playtest: Playtest) -> Tuner {
    let mut tuner = Tuner::new(playtest);
    muster_playtest::keep_mirrors(&mut tuner, survey.start_mirrors.clone());
    tuner
}

/// The local position and rotation that put `node` where `moved` says, whatever it is under.
pub fn local_pose(
    graph: &Graph,
    node: Handle<Node>,
    moved: &StartMove,
) -> Option<(Vector3<f32>, UnitQuaternion<f32>)> {
    let node = graph.try_get_node(node).ok()?;
    let parent = graph.try_get_node(node.parent()).ok()?;
    let into_parent = parent.global_transform().try_inverse()?;
    let local = node.local_transform();
    // Its pivots and offsets, if it has any, lie between its position and where it is.
    let offset = local.matrix().column(3).xyz() - **local.position();
    let position = into_parent.transform_point(&Point3::from(moved.to)).coords - offset;
    let (x, z) = moved.to_yaw.sin_cos();
    let ways = [Vector3::new(x, 0.0, z), Vector3::y()];
    let [ahead, up] = ways.map(|way| into_parent.transform_vector(&way));
    let facing = UnitQuaternion::face_towards(&ahead, &up);
    Some((
        position,
        local.pre_rotation().inverse() * facing * **local.post_rotation(),
    ))
}

/// A saved map, read to be changed.
pub(crate) struct MapFile {
    pub scene: Scene,
    pub survey: Survey,
}

impl MapFile {
    pub fn read(content: &Content, file: &Path) -> Result<Self, LoadError> {
        let mut scene = content.read_scene(file)?;
        scene.graph.update_hierarchical_data();
        let draft = content.draft(file, &scene.graph, Digest::EMPTY, &mut Reuse::default())?;
        let survey = Survey::new(content, file, &scene.graph, draft, &[]);
        Ok(Self { scene, survey })
    }

    /// `None` if the start is under a node that is scaled to nothing.
    pub fn apply(&mut self, moved: &StartMove) -> Option<()> {
        let node = *self.survey.start_nodes().get(moved.start)?;
        let (position, rotation) = local_pose(&self.scene.graph, node, moved)?;
        let transform = self.scene.graph[node].local_transform_mut();
        transform.set_position(position).set_rotation(rotation);
        Some(())
    }
}
