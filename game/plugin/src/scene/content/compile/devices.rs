//! Turning the scripts of devices, timers, counters, NPCs and spawners into the parts that do their work.

use fyrox::{core::pool::Handle, scene::node::Node, script::Script};
use muster_space::Transform;
use muster_world::{Device, DeviceFault, Part, Prefab, relative_pose, validate_devices};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::{
    content::LoadError,
    scripts::{
        Button, Counter, Door, JumpPad, Lift, Mover, Npc, Teleporter, Timer, Trigger, WaveSpawner,
    },
};

impl Tree<'_> {
    /// `prefab`, which has the body of `actor`, with the devices that its scripts stand for.
    pub fn with_devices(self, mut prefab: Prefab, actor: &ActorNodes) -> Result<Prefab, LoadError> {
        for &node in &actor.nodes {
            for script in self.node(node).scripts() {
                let part = self.device_of(script, actor.root);
                if let Some(part) = part.map_err(|fault| self.error(node, fault))? {
                    prefab = prefab.with(part);
                    validate_devices(&prefab).map_err(|fault| self.error(node, fault))?;
                }
            }
        }
        // So that logic hears who enters it.
        if self.kill_volume(actor).is_some()
            && self.wired(actor).next().is_some()
            && !prefab.has_part::<muster_world::Trigger>()
        {
            prefab = prefab.with(muster_world::Trigger::default());
        }
        Ok(prefab)
    }

    /// Whether all that is under a node goes where one of its scripts takes it.
    pub fn is_carrier(self, node: Handle<Node>) -> bool {
        let node = self.node(node);
        node.has_script::<Mover>() || node.has_script::<Door>()
    }

    fn device_of(self, script: &Script, root: Handle<Node>) -> Result<Option<Part>, DeviceFault> {
        let place = |node: Handle<Node>, fault| -> Result<Transform, DeviceFault> {
            self.try_node(node).ok_or(fault)?;
            Ok(relative_pose(self.pose(root), self.pose(node)))
        };
        let target = |node, device| place(node, DeviceFault::NoTarget(device));
        Ok(Some(if let Some(pad) = script.cast::<JumpPad>() {
            Device::jump_pad(target(*pad.target, "Jump Pad")?.position, *pad.height).into()
        } else if let Some(teleporter) = script.cast::<Teleporter>() {
            Device::teleporter(target(*teleporter.target, "Teleporter")?).into()
        } else if let Some(lift) = script.cast::<Lift>() {
            let stop = target(*lift.target, "Lift")?.position;
            Device::lift(stop, *lift.speed, *lift.wait).into()
        } else if let Some(door) = script.cast::<Door>() {
            door.part(target(*door.target, "Door")?).into()
        } else if let Some(mover) = script.cast::<Mover>() {
            let stops = (1..).zip(mover.path.iter());
            let path = stops.map(|(number, &node)| place(node, DeviceFault::NoStop(number)));
            mover.part(path.collect::<Result<_, _>>()?).into()
        } else if let Some(trigger) = script.cast::<Trigger>() {
            trigger.part().into()
        } else if let Some(button) = script.cast::<Button>() {
            button.part().into()
        } else if let Some(timer) = script.cast::<Timer>() {
            timer.part().into()
        } else if let Some(counter) = script.cast::<Counter>() {
            counter.part().into()
        } else if let Some(npc) = script.cast::<Npc>() {
            npc.part().into()
        } else if let Some(spawner) = script.cast::<WaveSpawner>() {
            let rows = spawner.places.iter().enumerate();
            let places = rows.map(|(row, &node)| place(node, DeviceFault::NoPlace(row)));
            spawner.part(places.collect::<Result<_, _>>()?).into()
        } else {
            return Ok(None);
        }))
    }
}
