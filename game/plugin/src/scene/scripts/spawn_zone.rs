//! The script that makes the starts in a box more likely, or less.

use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_world::{PlacedSpawnZone, Transform, Vec3};

use super::StartTeam;

/// Draws players to the starts in a box round its node, or keeps them away, when the spawn policy
/// is "safest".
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e6b30f94-7d25-4a8c-b1e3-42c9d5f8a071")]
#[visit(optional)]
#[non_exhaustive]
pub struct SpawnZone {
    /// The box's width, height and depth, in metres. It turns and scales with the node.
    #[reflect(display_name = "Size (m)", min_value = 0.0, step = 0.5)]
    pub size: InheritableVariable<Vector3<f32>>,

    /// Above 0 it draws players, and below 0 it repels them. 1 settles a choice between safe starts; 10 outweighs an enemy in sight.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.5)]
    pub pull: InheritableVariable<f32>,

    /// The team that it acts on. A team's zone does nothing in a free-for-all.
    pub team: InheritableVariable<StartTeam>,
}

impl Default for SpawnZone {
    fn default() -> Self {
        Self {
            size: Vector3::new(10.0, 4.0, 10.0).into(),
            pull: 1.0.into(),
            team: StartTeam::Any.into(),
        }
    }
}

impl ScriptTrait for SpawnZone {}

impl SpawnZone {
    /// The zone that it makes on a node that is at `node` in the world.
    pub fn at(&self, node: Transform) -> PlacedSpawnZone {
        let size = Vec3::from_array((*self.size).into()) * node.scale;
        let centre = Transform {
            scale: Vec3::ONE,
            ..node
        };
        let mut zone = PlacedSpawnZone::new(centre, size.abs(), *self.pull);
        zone.team = self.team.team();
        zone
    }
}
