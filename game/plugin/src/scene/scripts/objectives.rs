//! The scripts that mark a zone to hold, an item to carry, a place to bring it and a checkpoint.

use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_rules::player::{MAX_NAME, plain_text};
use muster_world::{Actor, Area, Objective, ObjectiveKind, Vec3};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::StartTeam;
use crate::presentation::actor_script::ActorScript;

/// A place to hold. It, and all under its node, is there only while a game type plays with it.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8c2f5e71-d390-4a6b-b4e8-16a7c09d3f52")]
#[visit(optional)]
#[non_exhaustive]
pub struct Zone {
    /// The words by which game types ask for it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What players see it called. Empty: the name of its node.
    pub label: InheritableVariable<String>,

    /// The team that owns it as a round begins, in a game type whose zones stay owned.
    pub side: InheritableVariable<StartTeam>,

    /// Its outline, which stands on the node and turns with it.
    pub shape: InheritableVariable<AreaShape>,

    /// Its width, height and depth, in metres. A cylinder is as deep as it is wide.
    #[reflect(
        display_name = "Size (m)",
        min_value = 0.1,
        max_value = 1000.0,
        step = 0.5
    )]
    pub size: InheritableVariable<Vector3<f32>>,
}

/// A thing to carry. It, and all under its node, is there only while a game type plays with it, and goes with its carrier.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f4a90b36-5c1e-4d87-a2f9-8e3d71b6c045")]
#[visit(optional)]
#[non_exhaustive]
pub struct Item {
    /// The words by which game types ask for it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What players see it called. Empty: the name of its node.
    pub label: InheritableVariable<String>,

    /// The team that it belongs to. Any: anyone may carry it.
    pub side: InheritableVariable<StartTeam>,

    /// How near a pawn must come to touch it, in metres.
    #[reflect(
        display_name = "Reach (m)",
        min_value = 0.1,
        max_value = 500.0,
        step = 0.1
    )]
    pub reach: InheritableVariable<f32>,

    /// Where it rides, in metres from its carrier's feet: to their left, up and forward.
    pub carry_offset: InheritableVariable<Vector3<f32>>,
}

/// A place to bring an item. It, and all under its node, is there only while a game type plays with it.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2d6b8f14-a7e3-4c50-91db-c53f0e82a769")]
#[visit(optional)]
#[non_exhaustive]
pub struct Destination {
    /// The words by which game types ask for it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What players see it called. Empty: the name of its node.
    pub label: InheritableVariable<String>,

    /// The team that it belongs to. Any: anyone may capture here.
    pub side: InheritableVariable<StartTeam>,

    /// Its outline, which stands on the node and turns with it.
    pub shape: InheritableVariable<AreaShape>,

    /// Its width, height and depth, in metres. A cylinder is as deep as it is wide.
    #[reflect(
        display_name = "Size (m)",
        min_value = 0.1,
        max_value = 1000.0,
        step = 0.5
    )]
    pub size: InheritableVariable<Vector3<f32>>,
}

/// A place that each player passes in its turn. It, and all under its node, is there only while a game type plays with it.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "71c4e9a5-08bd-4b36-a5f2-c93d6e1b8047")]
#[visit(optional)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The words by which game types ask for it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What players see it called. Empty: the name of its node.
    pub label: InheritableVariable<String>,

    /// Where it comes in a lap, the lowest first. Equal ones go by the scene's order.
    pub order: InheritableVariable<u16>,

    /// Its outline, which stands on the node and turns with it.
    pub shape: InheritableVariable<AreaShape>,

    /// Its width, height and depth, in metres. A cylinder is as deep as it is wide.
    #[reflect(
        display_name = "Size (m)",
        min_value = 0.1,
        max_value = 1000.0,
        step = 0.5
    )]
    pub size: InheritableVariable<Vector3<f32>>,
}

/// The outline of an objective. Scenes store the position in this list, so its order is fixed.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "b97e04c2-63f8-4e1a-85a6-4d20f9c7e3b8")]
#[non_exhaustive]
pub enum AreaShape {
    /// Round, and upright.
    #[default]
    Cylinder,
    /// With corners.
    Box,
}

impl AreaShape {
    fn sized(self, size: Vector3<f32>) -> Area {
        match self {
            Self::Cylinder => Area::Cylinder {
                radius: size.x / 2.0,
                height: size.y,
            },
            Self::Box => Area::Box {
                size: Vec3::new(size.x, size.y, size.z),
            },
        }
    }
}

impl Zone {
    /// What it is to a match, on a node named `node`.
    pub fn objective(&self, node: &str) -> Objective {
        let area = self.shape.sized(*self.size);
        Objective::new(
            ObjectiveKind::Zone,
            name(&self.label, node),
            &self.tags,
            area,
        )
        .on_side(self.side.team())
    }
}

impl Item {
    /// What it is to a match, on a node named `node`.
    pub fn objective(&self, node: &str) -> Objective {
        let area = Area::Cylinder {
            radius: *self.reach,
            height: *self.reach,
        };
        let mut item = Objective::new(
            ObjectiveKind::Item,
            name(&self.label, node),
            &self.tags,
            area,
        );
        item.carry_offset = Vec3::from_array((*self.carry_offset).into());
        item.on_side(self.side.team())
    }
}

impl Destination {
    /// What it is to a match, on a node named `node`.
    pub fn objective(&self, node: &str) -> Objective {
        let (name, area) = (name(&self.label, node), self.shape.sized(*self.size));
        Objective::new(ObjectiveKind::Destination, name, &self.tags, area).on_side(self.side.team())
    }
}

impl Checkpoint {
    /// What it is to a match, on a node named `node`.
    pub fn objective(&self, node: &str) -> Objective {
        let (name, area) = (name(&self.label, node), self.shape.sized(*self.size));
        let mut checkpoint = Objective::new(ObjectiveKind::Checkpoint, name, &self.tags, area);
        checkpoint.order = *self.order;
        checkpoint
    }
}

fn name(label: &str, node: &str) -> String {
    plain_text(
        if label.trim().is_empty() { node } else { label },
        2 * MAX_NAME,
    )
}

impl Default for Zone {
    fn default() -> Self {
        Self {
            tags: String::from("hill").into(),
            label: String::new().into(),
            side: StartTeam::Any.into(),
            shape: AreaShape::Cylinder.into(),
            size: Vector3::new(6.0, 3.0, 6.0).into(),
        }
    }
}

impl Default for Item {
    fn default() -> Self {
        Self {
            tags: String::from("flag").into(),
            label: String::new().into(),
            side: StartTeam::Any.into(),
            reach: 1.2.into(),
            carry_offset: Vector3::new(0.0, 0.8, -0.45).into(),
        }
    }
}

impl Default for Destination {
    fn default() -> Self {
        Self {
            tags: String::from("base").into(),
            label: String::new().into(),
            side: StartTeam::Any.into(),
            shape: AreaShape::Cylinder.into(),
            size: Vector3::new(3.0, 2.0, 3.0).into(),
        }
    }
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self {
            tags: String::from("checkpoint").into(),
            label: String::new().into(),
            order: 1.into(),
            shape: AreaShape::Cylinder.into(),
            size: Vector3::new(4.0, 3.0, 4.0).into(),
        }
    }
}

// The work is done by the `Objective` that loading a map adds to the actor.
macro_rules! marker {
    ($($script:ty),*) => {$(
        impl Actor for $script {
            type State = ();

            fn as_objective(&self) -> Option<Objective> {
                Some(self.objective(""))
            }
        }

        impl ScriptTrait for $script {}

        impl ActorScript for $script {}
    )*};
}

marker!(Zone, Item, Destination, Checkpoint);
