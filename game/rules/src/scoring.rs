//! Who is answerable for an elimination, and the players' figures.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{
    parts::{Points, zones_are_held},
    player::PlayerIndex,
    rules::Rules,
    teams::{Team, are_opposed},
};

/// A participant as they were at one moment, such as when they fired. It stays true after they
/// die, switch sides or leave, and never stands for a later holder of their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "Instigator")]
pub struct Combatant {
    player: PlayerIndex,
    arrival: u32,
    team: Option<Team>,
}

impl Combatant {
    /// The index that they had.
    pub fn player(self) -> PlayerIndex {
        self.player
    }

    /// The team that they were on.
    pub fn team(self) -> Option<Team> {
        self.team
    }

    /// Whether both stand for the same participant, whatever their team was each time.
    pub fn is(self, other: Self) -> bool {
        (self.player, self.arrival) == (other.player, other.arrival)
    }
}

/// `arrival` tells apart those who hold one index after another.
pub fn combatant(player: PlayerIndex, arrival: u32, team: Option<Team>) -> Combatant {
    Combatant {
        player,
        arrival,
        team,
    }
}

/// How an elimination counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EliminationKind {
    /// By an opponent.
    Kill,
    /// By the victim, or with nobody to blame.
    Suicide,
    /// By a teammate or an ally.
    Betrayal,
    /// By an actor that is no player. No player is answerable for it.
    Npc,
}

impl EliminationKind {
    /// How the death of `victim` at the hands of `killer` counts where no teams are allied. In a
    /// match, ask [`Rules::elimination_kind`].
    pub fn of(victim: Combatant, killer: Option<Combatant>) -> Self {
        match killer {
            None => Self::Suicide,
            Some(killer) if killer.is(victim) => Self::Suicide,
            Some(killer) if are_opposed(killer.team, victim.team) => Self::Kill,
            Some(_) => Self::Betrayal,
        }
    }
}

/// One player's figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "Stats")]
pub struct Tally {
    /// The points that the rules and the mode have awarded; with rounds, in this round.
    pub score: i32,
    /// Opponents and hostile NPCs killed.
    pub kills: u32,
    /// Times killed, by anyone.
    pub deaths: u32,
    /// Deaths by the player's own doing.
    pub suicides: u32,
    /// Teammates killed.
    pub betrayals: u32,
    /// By [`Statistic`].
    #[serde(default)]
    statistics: [u32; 4],
}

impl Tally {
    /// How much of a statistic they have, over all rounds.
    pub fn of(&self, statistic: Statistic) -> u32 {
        self.statistics[statistic as usize]
    }
}

/// Adds one to a statistic.
pub fn count(tally: &mut Tally, statistic: Statistic) {
    let count = &mut tally.statistics[statistic as usize];
    *count = count.saturating_add(1);
}

/// Something that is counted for each player where the rules have objectives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Statistic {
    /// Items delivered, and zones that they were in as their side captured them.
    Captures,
    /// Dropped items sent home.
    Returns,
    /// Whole seconds in a zone that their side held, uncontested.
    ZoneSeconds,
    /// Whole seconds with an item.
    CarrySeconds,
}

impl Rules {
    /// How the death of `victim` at the hands of `killer` counts.
    pub fn elimination_kind(
        &self,
        victim: Combatant,
        killer: Option<Combatant>,
    ) -> EliminationKind {
        let allied = |one: Combatant| Combatant {
            team: one.team.map(|team| self.alliance_of(team)),
            ..one
        };
        EliminationKind::of(allied(victim), killer.map(allied))
    }

    /// What is worth showing beside the score under these rules, the most telling first.
    pub fn statistics(&self) -> Vec<Statistic> {
        let (zones, items) = (&self.zones, &self.items);
        let (has_zones, has_items) = (
            !zones.tag.is_empty() && zones_are_held(self),
            !items.tag.is_empty(),
        );
        let delivers = has_items && !items.bring_to.is_empty();
        let pays_for_carrying = self.scoring.carry != Points::default();
        [
            (
                Statistic::Captures,
                delivers || has_zones && zones.are_captured(),
            ),
            (Statistic::ZoneSeconds, has_zones),
            (
                Statistic::CarrySeconds,
                has_items && (pays_for_carrying || !delivers),
            ),
            (
                Statistic::Returns,
                delivers && items.touch_returns && self.teams > 0,
            ),
        ]
        .into_iter()
        .filter_map(|(statistic, applies)| applies.then_some(statistic))
        .collect()
    }
}

/// Counts an elimination that the player with `tally` is answerable for. The points are awarded apart.
pub fn count_elimination(tally: &mut Tally, kind: EliminationKind) {
    let count = match kind {
        EliminationKind::Kill => &mut tally.kills,
        EliminationKind::Suicide => &mut tally.suicides,
        EliminationKind::Betrayal => &mut tally.betrayals,
        EliminationKind::Npc => return,
    };
    *count = count.saturating_add(1);
}

/// Sorts `rows` best first and pairs each with its place: one more than the number of rows with a
/// higher score. Within a place, more kills come first, then fewer deaths.
pub fn rank<T>(mut rows: Vec<T>, tally: impl Fn(&T) -> Tally) -> Vec<(u16, T)> {
    rows.sort_by_key(|row| {
        let tally = tally(row);
        (Reverse(tally.score), Reverse(tally.kills), tally.deaths)
    });
    let mut above: Option<(u16, i32)> = None;
    let placed = (1..=u16::MAX).zip(rows).map(|(position, row)| {
        let score = tally(&row).score;
        let place = above.filter(|&(_, theirs)| theirs == score);
        let place = place.map_or(position, |(place, _)| place);
        above = Some((place, score));
        (place, row)
    });
    placed.collect()
}
