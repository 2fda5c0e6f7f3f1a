//! What a spawn policy is told.

use std::ops::Deref;

use glam::Vec3;
use muster_rules::{player::PlayerIndex, starts::Occupancy};

use super::{Restart, ScoreTerm, memory::Memory};
use crate::{ActorId, Eye, Random, StartId, World};

/// A start that a policy may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StartCandidate {
    /// Which start.
    pub id: StartId,
    /// Where the pawn's feet would go.
    pub position: Vec3,
    /// The room that it has for the pawn.
    pub occupancy: Occupancy,
    /// Its place among the candidates.
    pub(super) index: usize,
}

/// The living pawn of someone other than the player who is coming in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OtherPawn {
    /// Whose it is.
    pub player: PlayerIndex,
    /// The pawn.
    pub pawn: ActorId,
    /// False for a teammate.
    pub is_enemy: bool,
    /// Where it is.
    pub position: Vec3,
    /// How it moves, in metres a second.
    pub velocity: Vec3,
    /// Where it looks from, if it has an eye.
    pub eye: Option<Eye>,
}

impl OtherPawn {
    pub(super) fn all_but(world: &World, newcomer: PlayerIndex) -> Vec<Self> {
        let team = world.player(newcomer).and_then(|player| player.team);
        let others = world.players().iter();
        let pawns = others.filter_map(|player| {
            let pawn = player.pawn.filter(|_| player.index != newcomer)?;
            Some(Self {
                player: player.index,
                pawn,
                is_enemy: world.rules().are_opposed(team, player.team),
                position: world.transform(pawn)?.position,
                velocity: world.space.velocity(pawn.body()).unwrap_or_default(),
                eye: world.eye(pawn),
            })
        });
        pawns.collect()
    }
}

/// The context of [`SpawnPolicy::choose`](crate::SpawnPolicy::choose). It reads as the [`World`].
pub struct SpawnContext<'a> {
    pub(super) world: &'a World,
    pub(super) restart: Restart,
    pub(super) candidates: &'a [StartCandidate],
    pub(super) others: &'a [OtherPawn],
    pub(super) memory: &'a Memory,
    pub(super) random: &'a mut Random,
    /// Each candidate's terms; empty when no explanation is wanted.
    pub(super) terms: Vec<Vec<ScoreTerm>>,
}

impl<'a> SpawnContext<'a> {
    /// Who is coming in, and where they died.
    pub fn restart(&self) -> Restart {
        self.restart
    }

    /// The enabled starts that are open to the player and have room. If none has room, those without.
    pub fn candidates(&self) -> &'a [StartCandidate] {
        self.candidates
    }

    /// Everyone else who is alive, in index order.
    pub fn others(&self) -> &'a [OtherPawn] {
        self.others
    }

    /// Seeded random numbers that nothing but the choice of starts draws on.
    pub fn random(&mut self) -> &mut Random {
        self.random
    }

    /// Adds a term to a start's score in the spawn's [explanation](crate::SpawnExplanation), where
    /// higher is better. It does nothing unless one is wanted.
    pub fn explain(&mut self, start: &StartCandidate, term: &'static str, value: f32) {
        let terms = self.terms.get_mut(start.index);
        if let Some(terms) = terms.filter(|_| value != 0.0 && value.is_finite()) {
            let name = term.into();
            terms.push(ScoreTerm { name, value });
        }
    }
}

impl Deref for SpawnContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl std::fmt::Debug for SpawnContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("SpawnContext").field(&self.restart).finish()
    }
}
