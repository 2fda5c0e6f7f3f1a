//! Every actor's numbers at the end of a tick, made once for the snapshots and the replay.

use muster_rules::time::Tick;

use crate::{ActorId, World, actor::Instance};

#[derive(Default)]
pub(super) struct StoredActors {
    tick: Option<Tick>,
    words: Vec<u32>,
    /// Each actor, and where its words end.
    ends: Vec<(ActorId, usize)>,
}

impl StoredActors {
    /// The actors of a world whose tick has been simulated, in order.
    pub fn of<'a>(
        &'a mut self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a Instance, &'a [u32])> {
        if self.tick.replace(world.now.tick) != Some(world.now.tick) {
            self.words.clear();
            self.ends.clear();
            for actor in world.actors.iter() {
                actor.store(&mut self.words);
                self.ends.push((actor.id, self.words.len()));
            }
        }
        let (words, mut start) = (&self.words, 0);
        self.ends.iter().filter_map(move |&(id, end)| {
            let own = &words[std::mem::replace(&mut start, end)..end];
            Some((world.actors.get(id)?, own))
        })
    }
}
