//! What sets one team apart: its name, its colour, its size, and who joins it.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use super::{bounded, is_same_word};
use crate::{rules::Rules, teams::Team};

/// One `[[rules.team]]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct TeamRules {
    /// What players see it called, and what other rules call it. Empty: Red, Blue and so on.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub name: String,

    /// Its colour, such as "#ff8800". Empty: the usual one.
    #[reflect(tag = "color")]
    #[serde(deserialize_with = "bounded::word")]
    pub color: String,

    /// Teams with the same name here are allies: they are no opponents, add their scores up and win together. Empty: it stands alone.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub alliance: String,

    /// Its share of the players. With 2 against 1, it is twice as large.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub share: u8,

    /// In place of a share: players picked for it at random as each round begins, and whenever it has fewer. Nobody can choose it. 0: none.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub picked: u8,

    /// The team that its players join when they die, for the rest of the round. Empty: they stay.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub on_death: String,

    /// Whether an opponent who kills one of its players joins it, on the spot and for the rest of the round.
    pub killer_joins: bool,
}

uuid_provider!(TeamRules = "28f5d0b3-97ac-4e14-b6d2-c05a3e81f749");

impl Default for TeamRules {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: String::new(),
            alliance: String::new(),
            share: 1,
            picked: 0,
            on_death: String::new(),
            killer_joins: false,
        }
    }
}

choice! {
    /// Whose score decides a match that has teams.
    WonBy = "b60e3a95-d2c7-48f1-8a43-e95f17c20d68" {
        /// The teams'.
        #[default]
        Team,
        /// The players' own.
        Player,
    }
}

choice! {
    /// How far teams are kept to their shares.
    TeamBalance = "4a92c7f0-1b68-4d3e-95b7-d8e2063a5c14" {
        /// Newcomers join the team that is shortest of players.
        #[default]
        OnJoin,
        /// Besides, a switch that would unbalance the teams is declined.
        OnSwitch,
        /// Besides, a team that is too large loses the next of its players to die.
        Always,
    }
}

/// How a team is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamLook {
    /// Which team.
    pub team: Team,
    /// Its name.
    #[serde(deserialize_with = "bounded::word")]
    pub name: String,
    /// Its colour, as sRGB.
    pub color: [u8; 3],
    /// The name of its alliance; empty if it stands alone.
    #[serde(default, deserialize_with = "bounded::word")]
    pub alliance: String,
}

/// The team with its usual name and colour.
impl From<Team> for TeamLook {
    fn from(team: Team) -> Self {
        Self {
            team,
            name: team.name().into(),
            color: team.color(),
            alliance: String::new(),
        }
    }
}

impl TeamRules {
    /// The colour that `#rrggbb` stands for.
    pub(crate) fn parse_color(text: &str) -> Option<[u8; 3]> {
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let digits = text.strip_prefix('#').filter(is_hex)?;
        let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(color)
    }
}

impl Rules {
    /// Every team, in order; none in a free-for-all.
    pub fn all_teams(&self) -> impl Iterator<Item = Team> + Clone + use<> {
        (0..self.teams).map(Team)
    }

    /// What these rules say of a team, if they have it and say anything.
    pub fn of_team(&self, team: Team) -> Option<&TeamRules> {
        self.team
            .get(usize::from(team.0))
            .filter(|_| team.0 < self.teams)
    }

    /// A team's name.
    pub fn team_name(&self, team: Team) -> &str {
        let name = self.of_team(team).map(|team| team.name.trim());
        name.filter(|name| !name.is_empty()).unwrap_or(team.name())
    }

    /// A team's colour, as sRGB.
    pub fn team_color(&self, team: Team) -> [u8; 3] {
        let color = self
            .of_team(team)
            .and_then(|team| TeamRules::parse_color(&team.color));
        color.unwrap_or(team.color())
    }

    /// A team's name and colour.
    pub fn team_look(&self, team: Team) -> TeamLook {
        TeamLook {
            team,
            name: self.team_name(team).into(),
            color: self.team_color(team),
            alliance: self.alliance_name(team).unwrap_or_default().into(),
        }
    }

    /// The name of a team's alliance, if it is in one.
    pub fn alliance_name(&self, team: Team) -> Option<&str> {
        Some(self.of_team(team)?.alliance.trim()).filter(|name| !name.is_empty())
    }

    /// The first team of this one's alliance, or itself if it stands alone. As a
    /// [`Winner`](crate::verdict::Winner), that team stands for all of its allies.
    pub fn alliance_of(&self, team: Team) -> Team {
        let Some(name) = self.alliance_name(team) else {
            return team;
        };
        let is_in = |&other: &Team| {
            self.alliance_name(other)
                .is_some_and(|other| is_same_word(other, name))
        };
        self.all_teams().find(is_in).unwrap_or(team)
    }

    /// Whether two different players on these teams fight each other. Teammates and allies do not,
    /// and without teams everyone does.
    #[doc(alias = "is_enemy")]
    pub fn are_opposed(&self, a: Option<Team>, b: Option<Team>) -> bool {
        let [a, b] = [a, b].map(|team| team.map(|team| self.alliance_of(team)));
        crate::teams::are_opposed(a, b)
    }

    /// The team with this name, or else with this as its usual name, in any letter case.
    pub fn team_named(&self, name: &str) -> Option<Team> {
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        let named = self
            .all_teams()
            .find(|&team| is_same_word(self.team_name(team), name));
        named.or_else(|| {
            self.all_teams()
                .find(|team| team.name().eq_ignore_ascii_case(name))
        })
    }

    /// Whether single players win, rather than teams.
    pub fn players_contend(&self) -> bool {
        self.teams == 0 || self.won_by == WonBy::Player
    }

    /// Whether all players are on one side, and so win or lose together: there is one team, or all
    /// teams are allies.
    #[doc(alias = "coop", alias = "PvE")]
    pub fn is_cooperative(&self) -> bool {
        let mut teams = self.all_teams();
        !self.players_contend() && teams.all(|team| self.alliance_of(team) == Team(0))
    }

    /// Whether the match goes to the player with the most points from all its rounds. It does where
    /// teams win rounds but play moves players between them, as nobody is then on one team throughout.
    pub fn is_won_on_points(&self) -> bool {
        self.flow.rounds > 1
            && self.moves_players()
            && !self.players_contend()
            && !self.is_cooperative()
    }

    /// Each team's share of the players, with 0 for one whose players are picked.
    pub fn shares(&self) -> Vec<u8> {
        let share = |team| match self.of_team(team) {
            Some(team) if team.picked > 0 => 0,
            Some(team) => team.share.max(1),
            None => 1,
        };
        let mut shares: Vec<u8> = self.all_teams().map(share).collect();
        // A newcomer has to go somewhere.
        if shares.iter().all(|&share| share == 0) {
            shares.fill(1);
        }
        shares
    }

    /// The team that a player of `team` joins by dying.
    pub fn team_after_death(&self, team: Team) -> Option<Team> {
        self.team_named(&self.of_team(team)?.on_death)
            .filter(|&next| next != team)
    }

    /// Whether play moves players between teams, so that their sizes are the rules' business alone.
    pub fn moves_players(&self) -> bool {
        let mut teams = self.team.iter().take(self.teams.into());
        teams.any(|team| team.picked > 0 || team.killer_joins || !team.on_death.is_empty())
            || self.teams > 0
                && self
                    .logic
                    .iter()
                    .flat_map(|rule| &rule.actions)
                    .any(|action| {
                        let word = action.split_whitespace().next();
                        word.is_some_and(|word| word.eq_ignore_ascii_case("join"))
                    })
    }
}
