//! What a player should do about an objective, whatever the game type.

use muster_rules::{
    player::{PlayerIndex, Role},
    teams::{Team, are_opposed},
};

use super::{ObjectiveKind, ObjectiveView, Party};
use crate::World;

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
}

impl World {
    /// What `player` should do about an objective; `None` if it is nothing to them just now.
    pub fn errand(&self, player: PlayerIndex, objective: &ObjectiveView<'_>) -> Option<Errand> {
        let team = self
            .player(player)
            .filter(|player| player.role == Role::Player)?
            .team;
        let (rules, owner) = (&self.rules().items, objective.team());
        let is_carrying = || self.carried_by(player).is_some();
        match (objective.kind, objective.carrier) {
            (ObjectiveKind::Zone, _) if objective.owner == Party::of(player, team).winner() => {
                Some(Errand::Hold)
            }
            (ObjectiveKind::Zone, _) => Some(Errand::Take),
            (ObjectiveKind::Item, Some(carrier)) if carrier == player => Some(Errand::Keep),
            (ObjectiveKind::Item, Some(carrier)) => {
                Some(match are_opposed(team, self.player(carrier)?.team) {
                    true => Errand::Chase,
                    false => Errand::Escort,
                })
            }
            (ObjectiveKind::Item, None) if rules.may_carry(team, owner) => {
                (!is_carrying()).then_some(Errand::Take)
            }
            (ObjectiveKind::Item, None) if objective.is_dropped && rules.touch_returns => {
                Some(Errand::Return)
            }
            (ObjectiveKind::Item, None) => Some(Errand::Guard),
            (ObjectiveKind::Destination, _) if rules.may_deliver(team, owner) => {
                is_carrying().then_some(Errand::Deliver)
            }
            (ObjectiveKind::Destination, _) => (owner == team).then_some(Errand::Guard),
        }
    }

    /// Whether a team cannot capture for now, because the rules want its own items at home and one is not.
    pub fn is_capture_blocked(&self, team: Option<Team>) -> bool {
        let rules = &self.rules().items;
        let is_missing = |item: ObjectiveView<'_>| {
            item.team() == team && !item.is_at_home() && !rules.may_carry(team, item.team())
        };
        rules.needs_own_at_home && self.objectives().any(is_missing)
    }
}
