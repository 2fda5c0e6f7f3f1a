//! What moves one camera: the game's controls, the third-person orbit, and the spectator's camera.

use fyrox::{
    core::pool::Handle,
    scene::{Scene, node::Node},
};
use muster_world::{ActorId, Eye, Vec2, Vec3};

use super::{Moment, camera::ViewCamera, player::Player};
use crate::{
    client::{orbit::Orbit, spectate::Spectator, viewer::NOBODY},
    presentation::controls::{CameraAccess, Viewpoint},
};

pub(super) struct Rig {
    /// Where the camera is, once it has been placed.
    pub eye: Eye,
    /// The bit by which a node can be shown to, or hidden from, this camera alone.
    mask: u32,
    pub camera: ViewCamera,
    orbit: Orbit,
    /// In third person, the point that the pawn aims at.
    pub aim: Option<Vec3>,
    pub spectator: Spectator,
}

impl Rig {
    pub fn new(scene: &mut Scene, mask: u32) -> Self {
        Self {
            eye: Eye {
                position: Vec3::ZERO,
                direction: Vec3::Z,
            },
            mask,
            camera: ViewCamera::new(scene, mask),
            orbit: Orbit::default(),
            aim: None,
            spectator: Spectator::default(),
        }
    }

    /// Finds the viewpoint. Gives the pawn that it looks out of, if it does, with its mask and eye.
    pub fn look(
        &mut self,
        player: &mut Player,
        moment: &Moment<'_>,
        third_person: bool,
    ) -> Option<(ActorId, u32, Eye)> {
        let (controls, ctx) = &mut player.at(moment);
        let controls = controls.as_mut().filter(|_| moment.me != NOBODY);
        let viewpoint = controls.and_then(|controls| controls.look(ctx));
        let own = viewpoint.map(|(Viewpoint::FirstPerson(eye) | Viewpoint::Outside(eye))| eye);
        let is_inside = matches!(viewpoint, Some(Viewpoint::FirstPerson(_)));
        let inside = ctx.pawn().zip(own).filter(|_| is_inside);
        let outside = inside.and_then(|it| self.orbit.follow(ctx, it, third_person, ctx.dt));
        self.aim = outside.map(|outside| outside.aim);
        self.eye = (self.spectator).update(ctx, outside.map(|it| it.camera).or(own));
        let (pawn, _) = inside.filter(|_| outside.is_none())?;
        Some((pawn, self.mask, self.eye))
    }

    /// Puts the camera at the viewpoint, or where the game's controls want it, for a view of `size` pixels.
    pub fn place(
        &mut self,
        player: &mut Player,
        moment: &Moment<'_>,
        (field_of_view, size): (f32, Vec2),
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
        if let (Some(controls), ctx) = &mut player.at(moment)
            && moment.me != NOBODY
        {
            controls.aim(ctx, &mut access);
        }
        self.camera.place(self.eye, size.max(Vec2::ONE), access);
        self.eye = self.camera.eye();
    }
}
