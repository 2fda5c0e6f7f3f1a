//! Turning the scripts of zones, items and destinations into objectives.

use fyrox::{core::pool::Handle, scene::node::Node};
use muster_space::Body;
use muster_world::{Objective, ObjectiveFault};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::{
    content::LoadError,
    scripts::{Destination, Item, Zone},
};

impl Tree<'_> {
    /// The objective that `actor`, which has this body, is.
    pub fn objective(
        self,
        actor: &ActorNodes,
        body: Option<&Body>,
    ) -> Result<Option<Objective>, LoadError> {
        let mut found = None;
        for &node in &actor.nodes {
            for objective in self.objectives_on(node) {
                // The whole actor comes and goes with it, and is where it is.
                if node != actor.root || found.is_some() {
                    return Err(self.error(node, ObjectiveFault::NotAlone));
                }
                objective
                    .validate(body)
                    .map_err(|fault| self.error(node, fault))?;
                found = Some(objective);
            }
        }
        Ok(found)
    }

    pub fn objectives_on(self, node: Handle<Node>) -> Vec<Objective> {
        let name = self.name(node);
        let objectives = self.node(node).scripts().filter_map(|script| {
            let zone = script.cast::<Zone>().map(|zone| zone.objective(name));
            let item = || script.cast::<Item>().map(|item| item.objective(name));
            let destination = || {
                script
                    .cast::<Destination>()
                    .map(|place| place.objective(name))
            };
            zone.or_else(item).or_else(destination)
        });
        objectives.collect()
    }
}
