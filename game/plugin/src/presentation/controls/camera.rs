//! How a game changes a player's camera, or gives its own.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        camera::{Camera, Projection},
        node::Node,
    },
};

/// One player's camera in this frame, for [`Controls::camera`](crate::input::Controls::camera).
/// It starts each frame at the [`Viewpoint`](crate::input::Viewpoint), level, and with the player's
/// field of view. Name tags, markers and sound follow whatever is made of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct CameraAccess<'a> {
    /// In degrees from side to side on a 16:9 screen, as in the player's settings. It is kept
    /// within 1 to 170.
    pub field_of_view: f32,
    /// Radians by which the camera leans to its right.
    pub roll: f32,
    /// A projection of the engine's, such as an orthographic one, in place of the field of view.
    pub projection: Option<Projection>,
    /// A camera of the game's own, in [`scene`](Self::scene). The view takes its place, projection,
    /// exposure, colour grading and environment. The node itself is not changed and need not be
    /// enabled, so several players can share one.
    pub source: Option<Handle<Camera>>,
    /// The scene that shows the match, with every actor's node in its place for this frame.
    pub scene: &'a mut Scene,
    /// The node of the player's pawn.
    pub pawn: Option<Handle<Node>>,
}

impl CameraAccess<'_> {
    /// The camera node with this name in the player's pawn, or else anywhere in the scene.
    pub fn find(&self, name: &str) -> Option<Handle<Camera>> {
        let graph = &self.scene.graph;
        let is_it = &mut |node: &Node| node.is_camera() && node.name() == name;
        let own = self.pawn.and_then(|pawn| graph.find(pawn, is_it));
        let (handle, _) = own.or_else(|| graph.find_from_root(is_it))?;
        Some(handle.transmute())
    }
}
