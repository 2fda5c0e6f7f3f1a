//! Finding a prefab's devices, and adding the parts that they are made of.

use std::sync::Arc;

use muster_space::{BodyKind, Level};

use super::{Button, Course, Device, DeviceFault, Door, Mover, Trigger, fault::validate};
use crate::{LogicNode, Prefab};

impl Prefab {
    /// Makes a jump pad or a teleporter a trigger, and a lift or a door a mover, if they can work.
    pub(crate) fn assemble_devices(&mut self) -> Result<(), DeviceFault> {
        validate(self)?;
        self.device = self.part();
        let (lift, door) = (self.device.and_then(Device::mover), self.part::<Door>());
        let mut mover = self.part::<Mover>();
        // A round resets what logic can reach. The older devices run on from one round to the next.
        let is_node = door.is_some()
            || mover.is_some()
            || self.has_part::<Button>()
            || self.has_part::<Trigger>();
        if is_node && !self.has_part::<LogicNode>() {
            self.parts.push(LogicNode::new().into());
            self.logic = Some(Arc::default());
        }
        if self.device.is_some() && lift.is_none() && !self.has_part::<Trigger>() {
            self.parts.push(Trigger::default().into());
        }
        if let Some(implied) = lift.or(door.map(|door| door.mover())) {
            self.parts.push(mover.insert(implied).clone().into());
        }
        self.course = mover.map(|mover| Arc::new(Course::new(&mover)));
        if let Some(body) = self.body.as_mut().filter(|_| self.course.is_some()) {
            body.kind = BodyKind::Kinematic;
        }
        let colliders = self.body.iter().flat_map(|body| &body.colliders);
        let solids = colliders.filter(|collider| !collider.sensor).cloned();
        let solids = door.and_then(|_| Level::new(solids.collect()).ok());
        self.solid_bounds = solids.and_then(|solids| solids.bounds()).map(Into::into);
        self.is_device =
            self.course.is_some() || self.rides.is_some() || self.has_part::<Trigger>();
        Ok(())
    }
}
