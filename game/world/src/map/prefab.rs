//! The template from which actors are made.

use std::{any::Any, sync::Arc};

use glam::Vec3;
use muster_space::{Body, BodyKind, CharacterMotor, Collider, Level, SpaceError, Transform};
use uuid::Uuid;

use crate::{
    Actor, AnyBrain, Device, LogicNode, Objective, ObjectiveFault, Part, PredictedBody,
    actor::Behavior, device::Course, physics::Joined,
};

/// A prefab of one map. It means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefabId(pub(crate) u16);

impl PrefabId {
    /// Its position in the order in which the map's prefabs and placed actors were added.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A way to name a prefab: by id, by its file's stem, or by its asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrefabRef<'a> {
    /// Already looked up.
    Id(PrefabId),
    /// The stem of its file: `"grenade"`.
    Name(&'a str),
    /// The UUID of its asset.
    Asset(Uuid),
}

impl From<PrefabId> for PrefabRef<'_> {
    fn from(id: PrefabId) -> Self {
        Self::Id(id)
    }
}

impl<'a> From<&'a str> for PrefabRef<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

/// A prefab that the map does not have.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the map `{map}` has no prefab {wanted}")]
pub struct UnknownPrefab {
    pub(crate) map: String,
    pub(crate) wanted: String,
}

/// What an actor is made from: its parts and its body. Loading a map compiles each Fyrox prefab, and
/// each actor placed in the scene, into one; a test can put one together directly.
#[derive(Clone, Debug)]
pub struct Prefab {
    pub(crate) name: String,
    pub(crate) asset: Option<Uuid>,
    pub(crate) parts: Vec<Part>,
    pub(crate) body: Option<Body>,
    pub(crate) spawn_shape: Vec<Collider>,
    /// How far its shape reaches below its origin, as a ball's does.
    depth: f32,
    pub(crate) is_predicted: bool,
    pub(crate) predicted_body: Option<PredictedBody>,
    /// Whether it is a character that is predicted in crowds.
    pub(crate) has_stride: bool,
    pub(crate) logic: Option<Arc<LogicNode>>,
    pub(crate) device: Option<Device>,
    /// Whether it is a trigger or a mover, or rides a mover.
    pub(crate) is_device: bool,
    pub(crate) course: Option<Arc<Course>>,
    /// The placed mover that it rides, and its pose from that.
    pub(crate) rides: Option<(PrefabId, Transform)>,
    /// For a door, the box round its solids.
    pub(crate) solid_bounds: Option<[Vec3; 2]>,
    pub(crate) objective: Option<Arc<Objective>>,
    pub(crate) npc: Option<Arc<crate::Npc>>,
}

impl Prefab {
    /// The most parts in one prefab.
    #[doc(alias = "MAX_PARTS")]
    pub const MOST_PARTS: usize = 16;

    /// A prefab with no parts and no body.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            asset: None,
            parts: Vec::new(),
            body: None,
            spawn_shape: Vec::new(),
            depth: 0.0,
            is_predicted: false,
            predicted_body: None,
            has_stride: false,
            logic: None,
            device: None,
            is_device: false,
            course: None,
            rides: None,
            solid_bounds: None,
            objective: None,
            npc: None,
        }
    }

    /// Adds a part: any [`Actor`].
    #[must_use]
    pub fn with(mut self, part: impl Into<Part>) -> Self {
        self.parts.push(part.into());
        self
    }

    /// Gives it a body. A character gets one by itself, and needs this only for hit shapes.
    #[must_use]
    pub fn with_body(mut self, body: Body) -> Self {
        self.body = Some(body);
        self
    }

    /// Records the asset that it was compiled from.
    #[must_use]
    pub fn with_asset(mut self, asset: Uuid) -> Self {
        self.asset = Some(asset);
        self
    }

    /// The stem of its file, or the name of its node.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it has the part `A`.
    pub fn has_part<A: Actor>(&self) -> bool {
        self.parts.iter().any(Part::is::<A>)
    }

    /// A copy of its part `A`.
    pub fn part<A: Actor>(&self) -> Option<A> {
        let part: Box<dyn Any> = self.parts.iter().find(|part| part.is::<A>())?.copy();
        part.downcast().ok().map(|part| *part)
    }

    /// Its tags and wires, if logic can reach it. `None` until the map is built.
    pub fn logic(&self) -> Option<&LogicNode> {
        self.logic.as_deref()
    }

    /// The shapes that a start must have room for. Empty until the map is built.
    pub fn spawn_shape(&self) -> &[Collider] {
        &self.spawn_shape
    }

    /// Where its origin is when its feet are at `start`.
    pub fn standing_at(&self, start: Transform) -> Transform {
        Transform {
            position: start.position + Vec3::Y * self.depth,
            ..start
        }
    }

    pub(crate) fn behaviors(&self) -> impl Iterator<Item = Box<dyn Behavior>> {
        self.parts.iter().map(Part::copy)
    }

    pub(crate) fn motor(&self) -> Option<CharacterMotor> {
        self.behaviors()
            .find_map(|part| part.character_motor().cloned())
    }

    /// Whether it can steer a bot, as its controller.
    pub fn has_brain(&self) -> bool {
        self.new_brain().is_some()
    }

    pub(crate) fn new_brain(&self) -> Option<AnyBrain> {
        self.behaviors().find_map(|part| part.new_brain())
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.body
            .as_ref()
            .is_some_and(|body| body.kind == BodyKind::Dynamic)
    }

    /// Finds the objective that it is, if it is one and can work, and adds the parts that play it.
    pub(super) fn find_objective(&mut self) -> Result<(), ObjectiveFault> {
        if self.objective.is_some() {
            return Ok(());
        }
        let parts = self.behaviors();
        let found = parts.filter_map(|part| (&*part as &dyn Any).downcast_ref().cloned());
        let mut found: Vec<Objective> = found.collect();
        if found.is_empty() {
            found.extend(self.parts.iter().filter_map(crate::objective_of));
            for objective in found.iter_mut().filter(|it| it.name.is_empty()) {
                objective.name.clone_from(&self.name);
            }
            self.parts.extend(found.iter().cloned().map(Part::from));
        }
        let Some(objective) = found.pop() else {
            return Ok(());
        };
        if !found.is_empty() {
            return Err(ObjectiveFault::NotAlone);
        }
        objective.validate(self.body.as_ref())?;
        self.parts.push(objective.state_part());
        let mut node = self.part::<LogicNode>().unwrap_or_default();
        node.tags.extend(objective.tags.iter().cloned());
        node.side = node.side.or(objective.side);
        match self.parts.iter_mut().find(|part| part.is::<LogicNode>()) {
            Some(part) => *part = node.into(),
            None => self.parts.push(node.into()),
        }
        self.objective = Some(Arc::new(objective));
        Ok(())
    }

    /// Works out what follows from the parts and the body together.
    pub(super) fn finish(&mut self) -> Result<(), SpaceError> {
        self.logic = self.part().map(Arc::new);
        self.npc = self.part().map(Arc::new);
        let walker = self.motor().map(|motor| motor.capsule());
        let declared = self.behaviors().find_map(|part| part.declared_capsule());
        if let Some(capsule) = walker.or(declared.filter(|_| self.body.is_none())) {
            let body = self.body.get_or_insert_with(|| Body::character(capsule));
            body.kind = BodyKind::Kinematic;
            body.character = Some(capsule);
        }
        let solids = self
            .body
            .iter()
            .flat_map(|body| &body.colliders)
            .filter(|c| !c.sensor);
        self.spawn_shape = match declared.or(walker) {
            Some(capsule) => vec![capsule.collider()?],
            None => solids.cloned().collect(),
        };
        self.has_stride = walker.is_some() && self.behaviors().any(|part| part.wants_stride());
        self.predicted_body = self.part().filter(|_| self.is_dynamic());
        // An NPC's input is a brain's, which no client has.
        let may_be = !self.is_dynamic() && self.npc.is_none();
        self.is_predicted = self.predicted_body.is_some()
            || may_be && self.behaviors().any(|part| part.wants_prediction());
        if let Some((body, predicted)) = self.body.as_mut().zip(self.predicted_body) {
            muster_space::set_predicted(body, predicted.blocks_characters);
        }
        for part in self.behaviors() {
            let joined = (&*part as &dyn Any).downcast_ref::<Joined>();
            joined.map_or(Ok(()), |joined| joined.joint.validate())?;
        }
        let bounds = Level::new(self.spawn_shape.clone())?.bounds();
        self.depth = bounds.map_or(0.0, |(lowest, _)| (-lowest.y).max(0.0));
        self.body.as_ref().map_or(Ok(()), Body::validate)
    }
}
