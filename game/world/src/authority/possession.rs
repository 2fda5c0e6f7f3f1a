//! Moving a player from one pawn to another and back, and what becomes of the two when one goes.

use muster_rules::{
    player::{PlayerIndex, Role},
    time::TickTimer,
};

use super::{Authority, Removal};
use crate::ActorId;

/// Why a player was not given an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PossessError {
    /// They have left, or they only watch.
    #[error("there is no player {0} who plays")]
    NoSuchPlayer(PlayerIndex),
    /// The actor has gone, or is being removed.
    #[error("the actor is gone")]
    Gone,
    /// It is the pawn of another player, or the one that they have parked.
    #[error("the actor is a pawn of player {0}")]
    Taken(PlayerIndex),
    /// It is a controller or an objective, or holds figures.
    #[error("a controller, an objective or an actor that holds figures cannot be a pawn")]
    NotAPawn,
}

impl Authority {
    /// Makes `actor` a player's pawn at once, and [parks](crate::World::parked_pawn_of) the one that
    /// they had. That one stays theirs: it can only [look](crate::Input::looking_only), and if it
    /// is killed they die. With one parked already, they let go of the pawn in between.
    ///
    /// An actor that was not theirs [outlives](Self::set_outlives_owner) them. If it is destroyed they go
    /// back to the parked pawn, and if it is killed they die and lose both.
    ///
    /// ```
    /// # use muster_world::*;
    /// fn get_in(ctx: &mut Authority, player: PlayerIndex, car: ActorId) -> HookResult {
    ///     let walker = ctx.pawn_of(player).ok_or("they have no pawn")?;
    ///     ctx.possess(player, car)?;
    ///     Ok(ctx.attach(walker, Attachment::to(car))?)
    /// }
    /// ```
    pub fn possess(&mut self, player: PlayerIndex, actor: ActorId) -> Result<(), PossessError> {
        let plays = self
            .player(player)
            .is_some_and(|it| it.role == Role::Player);
        if !plays || !self.is_present(player) {
            return Err(PossessError::NoSuchPlayer(player));
        }
        if !self.is_alive(actor) {
            return Err(PossessError::Gone);
        }
        if self.is_fixture(actor) {
            return Err(PossessError::NotAPawn);
        }
        match self.possessor(actor).map(|it| it.index) {
            Some(other) if other != player => return Err(PossessError::Taken(other)),
            Some(_) if self.pawn_of(player) == Some(actor) => return Ok(()),
            _ => {}
        }
        if self.owner(actor).is_none_or(|it| it.index != player) {
            self.set_outlives_owner(actor, true);
            self.set_owner(actor, Some(player));
        }
        let old = self.pawn_of(player).filter(|&old| self.is_alive(old));
        let has_parked = self.parked_pawn_of(player).is_some();
        self.control(player, Some(actor));
        self.set_respawn(player, TickTimer::NONE);
        match old {
            Some(old) if has_parked => self.set_owner(old, None),
            Some(old) => self.set_parked(old, true),
            None => {}
        }
        Ok(())
    }

    /// Takes a player out of their pawn, which goes on as nobody's. They go back to the one that they
    /// have parked. With none they wait to respawn, and lose no life.
    pub fn unpossess(&mut self, player: PlayerIndex) {
        let Some(pawn) = self.pawn_of(player).filter(|&pawn| self.is_alive(pawn)) else {
            return;
        };
        let parked = self.parked_pawn_of(player);
        if parked.is_none() {
            self.drop_item(player);
        }
        self.control(player, parked);
        self.set_owner(pawn, None);
        if parked.is_none() {
            self.set_respawn(player, self.respawn_timer());
            self.fit_respawn(player);
        }
    }

    /// Sets whether an actor becomes nobody's, and is not removed, when its owner leaves. If it is their
    /// pawn, the same holds when they restart, change teams, die in a parked pawn or begin another round.
    pub fn set_outlives_owner(&mut self, actor: ActorId, outlives: bool) {
        if let Some(actor) = self.world.actors.get_mut(actor) {
            actor.outlives_owner = outlives;
        }
    }

    /// Removes what a player can no longer have, or lets go of it.
    pub(super) fn give_up(&mut self, actor: ActorId, cause: Removal) {
        if self.outlives_owner(actor) && self.is_alive(actor) {
            self.set_owner(actor, None);
        } else {
            self.doom(actor, cause);
        }
    }

    /// Leaves a player with one pawn at most, now that `pawn`, which is theirs, is to go. It gives the
    /// actor to remove: a player loses one pawn, however many they had.
    pub(super) fn part_from(
        &mut self,
        player: PlayerIndex,
        pawn: ActorId,
        cause: &Removal,
    ) -> Option<ActorId> {
        let both = [self.pawn_of(player), self.parked_pawn_of(player)];
        let other = both.into_iter().flatten().find(|&it| it != pawn);
        let is_its_end = matches!(cause, Removal::Killed(_) | Removal::Destroyed);
        let is_spared = !is_its_end && self.outlives_owner(pawn);
        match other {
            None if is_spared => {
                self.unpossess(player);
                None
            }
            None => Some(pawn),
            Some(other) if *cause == Removal::Destroyed => {
                self.control(player, Some(other));
                self.set_parked(pawn, false);
                Some(pawn)
            }
            Some(other) => {
                let (lost, spare) = if is_spared {
                    (other, pawn)
                } else {
                    (pawn, other)
                };
                self.control(player, Some(lost));
                self.set_parked(spare, false);
                self.give_up(spare, cause.clone());
                Some(lost)
            }
        }
    }

    pub(super) fn outlives_owner(&self, actor: ActorId) -> bool {
        self.actors.get(actor).is_some_and(|it| it.outlives_owner)
    }

    /// Makes an actor that a player owns their pawn.
    fn control(&mut self, player: PlayerIndex, pawn: Option<ActorId>) {
        let state = self.world.state.player_mut(player);
        let old = state.and_then(|state| std::mem::replace(&mut state.pawn, pawn));
        let Some(pawn) = pawn else { return };
        self.set_parked(pawn, false);
        // Or the press that gets them in would also get them out.
        if old.is_some_and(|old| self.spent_uses.remove(&old)) {
            self.spent_uses.insert(pawn);
        }
    }

    fn set_parked(&mut self, pawn: ActorId, is_parked: bool) {
        if let Some(actor) = self.world.actors.get_mut(pawn) {
            actor.header.is_parked = is_parked;
        }
    }
}
