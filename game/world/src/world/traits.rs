//! What a player is like on this tick.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    collections::BTreeMap,
};

use muster_rules::{
    parts::{TraitRows, Traits, game_traits_of, traits_of},
    player::PlayerIndex,
    rules::RuleTable,
    time::Tick,
};
use muster_space::MoveIntent;
use serde::{Deserialize, Serialize};

use crate::{ActorId, World};

/// A player's rows of traits, and a change to them. The change is told ahead of its tick, so that
/// their machine, which predicts ahead of what it has been told, makes it on the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TraitSchedule {
    pub before: TraitRows,
    pub after: TraitRows,
    pub from: Tick,
}

/// The game's own traits for each set of rows that has been asked about, since reading them parses text.
#[derive(Default)]
pub(super) struct GameTraitCache(RefCell<BTreeMap<(TypeId, TraitRows), Box<dyn Any>>>);

impl World {
    /// A player's traits on this tick. A predicted `step` may depend on them.
    pub fn traits(&self, player: PlayerIndex) -> Traits<'_> {
        traits_of(self.rules(), self.trait_rows(player))
    }

    /// The game's own rules: the `[game]` table of the game type. It parses them at each call.
    pub fn game_rules<T: RuleTable>(&self) -> T {
        self.game_state().chosen_rules().game.get()
    }

    /// A player's traits of the game's own, as [`traits`](Self::traits).
    pub fn game_traits<T: RuleTable>(&self, player: PlayerIndex) -> T {
        let rows = self.trait_rows(player);
        let mut known = self.game_traits.0.borrow_mut();
        let traits = known.entry((TypeId::of::<T>(), rows));
        let traits = traits.or_insert_with(|| Box::new(game_traits_of::<T>(self.rules(), rows)));
        traits.downcast_ref().cloned().unwrap_or_default()
    }

    /// What a pawn's wish to move comes to under its player's traits.
    pub(crate) fn with_traits(&self, pawn: ActorId, mut intent: MoveIntent) -> MoveIntent {
        if !self.rules().traits.is_empty()
            && let Some(player) = self.possessor(pawn)
        {
            let traits = self.traits(player.index);
            intent.speed_multiplier *= traits.speed;
            intent.jump_multiplier *= traits.jump;
            intent.gravity_multiplier *= traits.gravity;
        }
        intent
    }

    fn trait_rows(&self, player: PlayerIndex) -> TraitRows {
        let schedule = self
            .player(player)
            .map(|player| player.traits)
            .unwrap_or_default();
        if self.now.tick < schedule.from {
            schedule.before
        } else {
            schedule.after
        }
    }
}
