//! Damage, death and the score that follows from them.

use std::borrow::Cow;

use glam::Vec3;
use muster_rules::{
    match_state::Phase,
    player::PlayerIndex,
    scoring::{Combatant, EliminationKind},
    teams::Team,
    time::TickTimer,
};

use super::{Authority, Task};
use crate::{ActorId, Elimination, EventKind, NpcId, Signal, actor::Call, npc::Allegiance};

/// For how many seconds after hurting an opponent one is to blame for their fall.
const BLAME_SECONDS: f32 = 3.0;

/// Harm done to an actor. What it takes to die of it is the actor's own business: see
/// [`Actor::damaged`](crate::Actor::damaged).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// Who is hurt.
    pub target: ActorId,
    /// How much, in the game's own units. A shove is damage of 0: it only lays the blame for a fall.
    pub amount: f32,
    /// The game's word for it: `rifle`, `grenade`.
    pub cause: Cow<'static, str>,
    /// Who did it, as they were when they fired.
    pub by: Option<Combatant>,
    /// The NPC that did it, if no player did. [`Authority::damage`] fills it in for an NPC's own hooks.
    pub npc: Option<NpcId>,
    /// Where it came from.
    pub from: Option<Vec3>,
}

impl Damage {
    /// Damage with nobody to blame.
    pub fn new(target: ActorId, amount: f32, cause: impl Into<Cow<'static, str>>) -> Self {
        Self {
            target,
            amount,
            cause: cause.into(),
            by: None,
            npc: None,
            from: None,
        }
    }

    /// The same, done by someone.
    #[must_use]
    pub fn by(self, attacker: impl Into<Option<Combatant>>) -> Self {
        Self {
            by: attacker.into(),
            ..self
        }
    }

    /// The same, done by an NPC.
    #[must_use]
    pub fn by_npc(self, npc: impl Into<Option<NpcId>>) -> Self {
        Self {
            npc: npc.into(),
            ..self
        }
    }

    /// The same, coming from somewhere.
    #[must_use]
    pub fn coming_from(self, source: Vec3) -> Self {
        Self {
            from: Some(source),
            ..self
        }
    }
}

/// How a pawn died.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Death {
    /// The game's word for it: `rifle`, `fall`.
    pub cause: Cow<'static, str>,
    /// Who did it.
    pub by: Option<Combatant>,
    /// The NPC that did it, if no player did.
    pub npc: Option<NpcId>,
}

impl Death {
    /// A death by the level's doing. It is a suicide, unless an opponent or a hostile NPC has hurt the
    /// pawn within the last 3 s. The last of them to do so then gets the kill.
    pub fn new(cause: impl Into<Cow<'static, str>>) -> Self {
        Self {
            cause: cause.into(),
            by: None,
            npc: None,
        }
    }

    /// The same, done by someone.
    #[must_use]
    pub fn by(self, killer: impl Into<Option<Combatant>>) -> Self {
        Self {
            by: killer.into(),
            ..self
        }
    }

    /// The same, done by an NPC.
    #[must_use]
    pub fn by_npc(self, npc: impl Into<Option<NpcId>>) -> Self {
        Self {
            npc: npc.into(),
            ..self
        }
    }
}

impl From<&Damage> for Death {
    fn from(damage: &Damage) -> Self {
        Self {
            cause: damage.cause.clone(),
            by: damage.by,
            npc: damage.npc,
        }
    }
}

/// The last harm that a foe did to a pawn or an NPC, which is to blame if the level soon kills it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    by: Option<Combatant>,
    npc: Option<NpcId>,
    blame: TickTimer,
}

/// Why a pawn was removed. Only [`Killed`](Self::Killed) is ever scored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Removal {
    /// It died.
    Killed(Death),
    /// The game destroyed it.
    Destroyed,
    /// A restart gave its player a new one.
    Replaced,
    /// Its player changed teams, or went to watch.
    TeamChanged,
    /// The next round is being set up.
    RoundEnded,
    /// Its player left.
    PlayerLeft,
    /// The world is closing.
    LevelClosed,
}

/// A possessed pawn that is gone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PawnDeath {
    /// Whose it was.
    pub player: PlayerIndex,
    /// The id that it had.
    pub pawn: ActorId,
    /// Where it was.
    pub position: Vec3,
    /// Why it is gone.
    pub cause: Removal,
}

impl Authority {
    /// Deals damage. It arrives after every actor has had the present hook, so two who shoot each
    /// other on one tick both hit. None arrives after the end of a round, from a teammate or an ally without friendly
    /// fire, or at a pawn under spawn protection.
    ///
    /// Damage that names no attacker is an [NPC](crate::Npc)'s doing if it is dealt from a hook of
    /// that NPC, or of an actor that the NPC spawned, such as a projectile.
    pub fn damage(&mut self, mut damage: Damage) {
        damage.npc = self.npc_to_blame(damage.target, damage.by, damage.npc);
        self.tasks.push_back(Task::Damage(damage));
    }

    /// Kills a possessed or parked pawn or an [NPC](crate::Npc), and scores that if a round is being played.
    /// For any other actor, and for one that is already dying, it does nothing. An NPC is blamed
    /// as for [`damage`](Self::damage).
    pub fn kill(&mut self, pawn: ActorId, mut death: Death) {
        if !self.is_alive(pawn) {
            return;
        }
        death.npc = self.npc_to_blame(pawn, death.by, death.npc);
        let now = self.now;
        let blow = self.last_blow(pawn).and_then(|blow| *blow);
        if let Some(blow) = blow.filter(|blow| blow.blame.is_running(now))
            && death.by.is_none()
            && death.npc.is_none()
        {
            (death.by, death.npc) = (blow.by, blow.npc);
        }
        if let Some(victim) = self.possessor(pawn).map(|player| player.combatant()) {
            if self.state.is_live(now) {
                self.score_death(victim, pawn, &death);
            }
            self.doom(pawn, Removal::Killed(death));
        } else if let Some(npc) = self.npc(pawn) {
            self.kill_npc(npc, death);
        }
    }

    /// Where the last blow to a pawn or an NPC is kept.
    fn last_blow(&mut self, victim: ActorId) -> Option<&mut Option<Blow>> {
        match self.possessor(victim).map(|player| player.index) {
            Some(player) => Some(&mut self.participants.get_mut(&player)?.attacker),
            None => self.npcs.last_blow(victim),
        }
    }

    /// Adds to a player's score, but not to their team's. Only while a round is being played.
    pub fn add_score(&mut self, player: PlayerIndex, points: i32) {
        let is_playing = self.state.is_live(self.now);
        if let Some(player) = self.world.state.player_mut(player).filter(|_| is_playing) {
            player.tally.score = player.tally.score.saturating_add(points);
            let signal = Signal::new("scores").player(player.index).amount(points);
            if points > 0 {
                self.raise(signal);
            }
        }
    }

    /// Adds to a team's running total. Only while a round is being played.
    pub fn add_team_score(&mut self, team: Team, points: i32) {
        let is_playing = self.state.is_live(self.now);
        let total = self
            .world
            .state
            .progress
            .team_scores
            .get_mut(usize::from(team.0));
        if let Some(total) = total.filter(|_| is_playing) {
            *total = total.saturating_add(points);
        }
    }

    /// Whether the rules let this damage through.
    pub(super) fn permits(&self, damage: &Damage) -> bool {
        let is_fair = self.rules().friendly_fire || self.is_from_foe(damage) != Some(false);
        is_fair
            && (self.state.phase() == Phase::Waiting || self.state.is_live(self.now))
            && self.is_alive(damage.target)
            && !self.is_protected(damage.target)
            && !damage.amount.is_nan()
    }

    pub(super) fn deliver(&mut self, damage: &Damage) {
        if self.is_from_foe(damage) == Some(true) {
            let (by, npc) = (damage.by, damage.npc);
            let blame = TickTimer::from_seconds(self.now, BLAME_SECONDS);
            if let Some(last) = self.last_blow(damage.target) {
                *last = Some(Blow { by, npc, blame });
            }
            if let Some(victim) = self.possessor(damage.target).map(|player| player.index) {
                self.note_assailant(victim, damage);
            }
        }
        if let Some(victim) = self.possessor(damage.target).map(|player| player.index) {
            let by = self.index_of(damage.by);
            self.raise(
                Signal::new("hurt")
                    .amount(damage.amount)
                    .player(victim)
                    .other(by)
                    .name(&damage.cause),
            );
        }
        self.note_damage(damage);
        self.note_contact(damage);
        self.call_actor(damage.target, Call::Damaged(damage));
    }

    /// Whether damage is a foe's doing or a friend's. `None` if it is nobody's or the target's own,
    /// and if the target is neither a pawn nor an NPC.
    fn is_from_foe(&self, damage: &Damage) -> Option<bool> {
        let victim = self.possessor(damage.target).map(|it| it.combatant());
        let attacker = match (damage.by, damage.npc) {
            (Some(by), _) if victim.is_some_and(|victim| victim.is(by)) => return None,
            (Some(by), _) => Allegiance::Player(by.team()),
            (None, npc) => self.allegiance_of_npc(npc.filter(|it| it.actor() != damage.target)?)?,
        };
        Some(attacker.opposes(self.allegiance(damage.target)?, self.rules()))
    }

    /// Their index, unless they have left and it may be another's.
    pub(crate) fn index_of(&self, one: Option<Combatant>) -> Option<PlayerIndex> {
        let player = self.player(one?.player())?;
        player.combatant().is(one?).then_some(player.index)
    }

    fn score_death(&mut self, victim: Combatant, pawn: ActorId, death: &Death) {
        let position = self.transform(pawn).unwrap_or_default().position;
        let kind = match death.npc {
            Some(_) => EliminationKind::Npc,
            None => self.rules().elimination_kind(victim, death.by),
        };
        let killer = death.by.filter(|_| kind != EliminationKind::Suicide);
        let answerable = killer.unwrap_or(victim);
        if let Some(victim) = self.world.state.player_mut(victim.player()) {
            victim.tally.deaths = victim.tally.deaths.saturating_add(1);
        }
        let player = self.world.state.player_mut(answerable.player());
        if let Some(player) = player.filter(|player| player.combatant().is(answerable)) {
            muster_rules::scoring::count_elimination(&mut player.tally, kind);
        }
        let (by, signal) = (self.index_of(killer), |event| {
            Signal::new(event).name(&death.cause).at(position)
        });
        self.raise(signal("dies").player(victim.player()).other(by));
        if kind == EliminationKind::Kill && by.is_some() {
            self.raise(signal("kills").player(by).other(victim.player()));
        }
        self.award_death(victim, killer, kind);
        self.take_life(victim, killer.filter(|_| kind == EliminationKind::Kill));
        let elimination = Elimination {
            victim: victim.player(),
            killer: killer.map(Combatant::player),
            npc: death.npc.map(|npc| self.npc_name(npc).into()),
            kind,
            cause: death.cause.to_string(),
            position,
        };
        self.announce_about(pawn, EventKind::Elimination(elimination));
    }
}
