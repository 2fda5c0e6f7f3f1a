//! What a player should do about an objective, whatever the game type.

use muster_rules::{
    player::{PlayerIndex, Role},
    rules::Rules,
    teams::Team,
    verdict::Winner,
};

use super::{Objective, ObjectiveView, item::may_carry};
use crate::{PlayerState, World};

/// What an objective asks of one player: the word on its marker, and the job of a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
#[doc(alias = "Goal")]
pub enum Errand {
    /// Go into the zone, or pick the item up.
    Take,
    /// The zone is their side's: keep opponents out.
    Hold,
    /// They carry the item: stay alive.
    Keep,
    /// Bring what they carry here.
    Deliver,
    /// A teammate carries the item: protect them.
    Escort,
    /// An opponent carries the item: stop them.
    Chase,
    /// Touch the dropped item, to send it home.
    Return,
    /// Keep opponents away from it.
    Guard,
    /// Bring what they carry here, and light its fuse.
    Plant,
    /// Get to the planted item, and put its fuse out.
    Defuse,
    /// Go through it, and on.
    Pass,
    /// Keep inside it, and fight as they please.
    Shelter,
    /// They cannot have the zone, but opponents do: go in to stop them.
    Contest,
}

impl World {
    /// What `player` should do about an objective; `None` if it is nothing to them just now.
    pub fn errand(&self, player: PlayerIndex, objective: &ObjectiveView<'_>) -> Option<Errand> {
        let player = self.player(player).filter(|it| it.role == Role::Player)?;
        let part = self.part::<Objective>(objective.actor)?;
        part.behavior().errand(self, objective, player)
    }

    /// Whom a player takes objectives for: their team, the first of their alliance, or with no team themselves.
    pub fn party_of(&self, player: &PlayerState) -> Winner {
        let team = player.team.map(|team| self.rules().alliance_of(team));
        team.map_or(Winner::Player(player.index), Winner::Team)
    }

    /// Whether a team cannot capture for now, because the rules want its own items at home and one is not.
    pub fn is_capture_blocked(&self, team: Option<Team>) -> bool {
        let is_missing = |item: ObjectiveView<'_>| {
            item.team() == team && !item.is_at_home() && !may_carry(self, team, item.team())
        };
        self.rules().items.needs_own_at_home && self.objectives().any(is_missing)
    }
}

/// Whether `team` has, in this round, the side that a rule names as the `attackers`. With none named, all do.
pub(super) fn attacks(world: &World, attackers: &str, team: Option<Team>) -> bool {
    let (rules, state) = (world.rules(), world.game_state());
    let side = rules.team_named(attackers);
    side.is_none_or(|side| !rules.are_opposed(team, Some(state.team_on(side))))
}

/// `team`, but to what an ally owns it counts as that ally.
pub(super) fn as_seen_by(rules: &Rules, team: Option<Team>, owner: Option<Team>) -> Option<Team> {
    if rules.are_opposed(team, owner) {
        team
    } else {
        owner
    }
}
