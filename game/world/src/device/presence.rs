//! What it means for a node to be disabled: it has no body, and its parts do not step.

use crate::{ActorId, Timer, World};

impl World {
    /// Takes the bodies of disabled nodes out of the space, and puts those of enabled ones back.
    pub(crate) fn update_presence(&mut self) {
        let prefabs = self.prefabs.clone();
        let nodes = self.logic_nodes.iter().filter_map(|&id| {
            let actor = self.actors.get(id)?;
            let prefab = &prefabs[actor.prefab.index()];
            let body = prefab.body.as_ref()?;
            let has_body = self.space.transform(actor.id.body()).is_some();
            let change = (actor.id, body, actor.header.transform());
            (has_body == self.is_dormant(actor.id)).then_some(change)
        });
        for (id, body, at) in nodes.collect::<Vec<_>>() {
            if !self.space.remove(id.body()) {
                // It was sound when the actor was made.
                _ = self.space.insert(id.body(), body, at);
                let collision = self.collision(id).unwrap_or_default();
                self.space.set_collision(id.body(), collision);
            }
        }
    }

    /// Whether an actor is disabled. One that its owner predicts goes on, and so does a timer.
    pub(crate) fn is_dormant(&self, id: ActorId) -> bool {
        let prefab = self.prefab_of(id).map(|id| &self.prefabs[id.index()]);
        let is_free_body = || self.predicted_body(id).is_some() && self.owner(id).is_none();
        prefab.is_some_and(|it| it.logic().is_some() && (!it.is_predicted || is_free_body()))
            && !self.is_enabled(id)
            && self.part::<Timer>(id).is_none()
    }
}
