//! The check that a tick gives the same result when it is replayed.

use muster_net::Schema;
use muster_rules::time::Tick;

use super::{Output, Predictions, Stage};
use crate::{ActorId, HookFault, actor::SavedState};

impl Predictions {
    /// Rolls back to what the server has confirmed, and replays up to `tick`.
    pub fn replay_all(&mut self, stage: &mut Stage<'_>, tick: Tick) {
        (self.tracks.values_mut()).for_each(|track| track.roll_back(Tick(0)));
        self.step_to(stage, tick, &mut Output::default());
    }

    /// The same, and names the first field that comes out otherwise than it did.
    pub fn check_determinism(
        &mut self,
        stage: &mut Stage<'_>,
        schema: &Schema,
        tick: Tick,
    ) -> Option<HookFault> {
        let mut first: Vec<(Tick, ActorId, SavedState)> = Vec::new();
        for (&id, track) in &self.tracks {
            let ticks = (track.confirmed.0..track.newest_tick().0).map(|before| Tick(before + 1));
            first.extend(ticks.filter_map(|at| Some((at, id, track.at(at)?.clone()))));
        }
        first.sort_unstable_by_key(|&(tick, id, _)| (tick, id));
        self.replay_all(stage, tick);
        first.into_iter().find_map(|(tick, id, state)| {
            let prefab = stage.world.prefab_of(id)?.index();
            let (fields, shape) = (schema.kinds.get(prefab)?, schema.collections.get(prefab));
            let field = self
                .tracks
                .get(&id)?
                .difference(tick, &state, fields, shape)?;
            let cause = format!(
                "it is not deterministic: `{field}` differed when tick {} was replayed",
                tick.0
            );
            Some(HookFault {
                hook: "step",
                subject: format!("`{}`", stage.world.prefabs[prefab].name),
                cause: cause.into(),
            })
        })
    }
}
