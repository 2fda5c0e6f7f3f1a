//! Finding the names in animators that stand for nothing. They keep no map from loading.

use muster_world::NamedField;

use super::{
    actors::{ActorNodes, Thing},
    tree::Tree,
};
use crate::{
    presentation::animation::{CharacterAnimator, Vocabulary},
    scene::content::{LoadError, LoadFault},
};

impl Tree<'_> {
    pub fn animation_faults_of_map(self) -> Vec<LoadError> {
        let is_animated = self.scripts::<CharacterAnimator>().next().is_some();
        let things = is_animated
            .then(|| self.things(&self.wire_targets()))
            .into_iter()
            .flatten();
        let faults = things.flat_map(|thing| match thing {
            Thing::Actor(actor) => self.animation_faults(&actor),
            _ => Vec::new(),
        });
        faults.collect()
    }

    pub fn animation_faults_of_prefab(self) -> Vec<LoadError> {
        self.animation_faults(&self.actor_at(self.root()))
    }

    fn animation_faults(self, actor: &ActorNodes) -> Vec<LoadError> {
        let mut faults = Vec::new();
        for &node in &actor.nodes {
            for animator in self.node(node).try_get_scripts::<CharacterAnimator>() {
                let scripts = actor.nodes.iter().flat_map(|&it| self.node(it).scripts());
                let parts = Vec::from_iter(scripts.filter_map(|it| self.game.part_of(it)));
                let names = Vocabulary {
                    fields: NamedField::of_parts(&parts),
                    events: &self.game.actor_events,
                };
                let found = animator
                    .faults(&|node| self.try_node(node), &names)
                    .into_iter();
                faults.extend(found.map(|text| self.error(node, LoadFault::Animation(text))));
            }
        }
        faults
    }
}
