//! Turning the scripts of jump pads, teleporters and lifts into devices.

use fyrox::{core::pool::Handle, scene::node::Node, script::Script};
use muster_space::{Body, Transform};
use muster_world::{Device, DeviceFault};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::{
    content::LoadError,
    scripts::{JumpPad, Lift, Teleporter},
};

impl Tree<'_> {
    /// The device that `actor`, which has this body, is.
    pub fn device(
        self,
        actor: &ActorNodes,
        body: Option<&Body>,
    ) -> Result<Option<Device>, LoadError> {
        let mut found = None;
        for &node in &actor.nodes {
            for script in self.node(node).scripts() {
                let Some(device) = self.device_of(script, actor.root) else {
                    continue;
                };
                let device = device
                    .and_then(|device| device.validate(body).map(|()| device))
                    .map_err(|fault| self.error(node, fault))?;
                if found.replace(device).is_some() {
                    return Err(self.error(node, DeviceFault::Several));
                }
            }
        }
        Ok(found)
    }

    fn device_of(self, script: &Script, root: Handle<Node>) -> Option<Result<Device, DeviceFault>> {
        let target = |node: Handle<Node>, device| {
            if self.try_node(node).is_none() {
                return Err(DeviceFault::NoTarget(device));
            }
            let (frame, target) = (self.pose(root), self.pose(node));
            let into_frame = frame.rotation.inverse();
            Ok(Transform {
                position: into_frame * (target.position - frame.position),
                rotation: into_frame * target.rotation,
                ..target
            })
        };
        if let Some(pad) = script.cast::<JumpPad>() {
            Some(
                target(*pad.target, "Jump Pad")
                    .map(|target| Device::jump_pad(target.position, *pad.height)),
            )
        } else if let Some(teleporter) = script.cast::<Teleporter>() {
            Some(target(*teleporter.target, "Teleporter").map(Device::teleporter))
        } else {
            let lift = script.cast::<Lift>()?;
            Some(
                target(*lift.target, "Lift")
                    .map(|target| Device::lift(target.position, *lift.speed, *lift.wait)),
            )
        }
    }
}
