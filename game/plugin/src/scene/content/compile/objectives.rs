//! Turning the scripts that say that they are objectives into them.

use fyrox::{core::pool::Handle, scene::node::Node};
use muster_rules::player::{MAX_NAME, plain_text};
use muster_space::Body;
use muster_world::{Objective, ObjectiveFault, objective_of};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::content::LoadError;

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
        let objectives = self.node(node).scripts().filter_map(|script| {
            let mut objective = objective_of(&self.game.part_of(script)?)?;
            let label = Some(objective.name.as_str()).filter(|label| !label.trim().is_empty());
            objective.name = plain_text(label.unwrap_or(self.name(node)), 2 * MAX_NAME);
            Some(objective)
        });
        objectives.collect()
    }
}
