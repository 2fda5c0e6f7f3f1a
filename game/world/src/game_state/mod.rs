//! What every machine knows of a match: its progress, its players and its results.

mod changes;
mod classes;
mod round;

use muster_rules::{
    match_state::{MatchState, Phase},
    parts::{TeamLook, is_same_word},
    player::{PlayerIndex, Role},
    scoring::{Combatant, Statistic, Tally, rank},
    teams::Team,
    time::{Now, Tick, TickTimer},
    verdict::{Outcome, Winner},
};
use serde::{Deserialize, Serialize};

pub use self::round::DecidedBy;
pub(crate) use self::{changes::Changes, round::Round};
use crate::{
    ActorId, ChosenRules, Lobby, logic::Board, property::Properties, world::TraitSchedule,
};

/// One participant. It outlives every pawn that they have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerState {
    /// Their number.
    pub index: PlayerIndex,
    /// Plain text, and unlike anyone else's.
    pub name: String,
    /// Whether they play or watch.
    pub role: Role,
    /// Whether a brain on the server steers them.
    pub is_bot: bool,
    /// `None` in a free-for-all and for spectators.
    pub team: Option<Team>,
    /// Their score, kills and deaths.
    pub tally: Tally,
    /// Their controller; `None` only while it is being made.
    pub controller: Option<ActorId>,
    /// The pawn that they possess.
    pub pawn: Option<ActorId>,
    /// Runs while they wait to respawn.
    pub respawn: TickTimer,
    /// Runs while their new pawn can take no damage.
    pub protection: TickTimer,
    /// The lives that they have left in this round, the present one included; `None` without a limit.
    pub lives: Option<u16>,
    /// When they joined this match.
    pub joined_at: Tick,
    pub(crate) rounds_won: u16,
    pub(crate) tags: Vec<String>,
    /// Their class and that of their next pawn, by their places in the rules.
    pub(crate) class: Option<u8>,
    pub(crate) next_class: Option<u8>,
    pub(crate) traits: TraitSchedule,
    pub(crate) arrival: u32,
    pub(crate) figures: Option<ActorId>,
    pub(crate) properties: Properties,
}

impl PlayerState {
    /// The most tags that one player has at a time.
    pub const MAX_TAGS: usize = 8;

    /// The tags that they have been [given](crate::Authority::give_tag) in this round, oldest first.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(String::as_str)
    }

    /// Whether they have this tag, in any letter case.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags().any(|own| is_same_word(own, tag))
    }

    /// This player as they are now. Take it when they fire, and give it to the damage when it lands.
    pub fn combatant(&self) -> Combatant {
        muster_rules::scoring::combatant(self.index, self.arrival, self.team)
    }

    /// Whether they play, but must wait for the next round.
    pub fn is_out(&self) -> bool {
        self.role == Role::Player && self.lives == Some(0)
    }
}

/// One line of the results, or of a scoreboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "ScoreboardRow")]
pub struct Standing {
    /// From 1. Equal scores share a place.
    pub place: u16,
    /// Who.
    pub player: PlayerIndex,
    /// Their name.
    pub name: String,
    /// Their team.
    pub team: Option<Team>,
    /// Their figures.
    pub tally: Tally,
}

/// How a match ended. It never changes afterwards, whoever leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// `None` for a draw, and for a defeat.
    pub winner: Option<Winner>,
    /// What the players share, where they are [all on one side](crate::Rules::is_cooperative).
    #[serde(default)]
    pub outcome: Option<Outcome>,
    /// What decided it, or with rounds the last of them.
    pub decided_by: crate::DecidedBy,
    /// By team number; empty in a free-for-all. After rounds that teams contend, the rounds won.
    pub team_scores: Vec<i32>,
    /// The players, best first. After rounds, a score is the points of all of them, unless
    /// [`scores_are_rounds`](Self::scores_are_rounds).
    pub standings: Vec<Standing>,
    /// The teams as they were called, by number.
    pub teams: Vec<TeamLook>,
    /// Whether single players could win, rather than teams.
    pub players_contend: bool,
    /// Whether a score in the standings is the rounds that the player won.
    pub scores_are_rounds: bool,
    /// How many rounds were played; 0 in a match without rounds.
    pub rounds: u16,
    /// What the objectives counted for each player: see [`Tally::of`].
    #[serde(default)]
    pub statistics: Vec<Statistic>,
}

impl Results {
    /// The name of the player, the team or the alliance that has won.
    pub fn winner_name(&self) -> Option<&str> {
        match self.winner? {
            Winner::Team(team) => Some(match self.teams.get(usize::from(team.0)) {
                Some(look) if look.alliance.is_empty() => &look.name,
                Some(look) => &look.alliance,
                None => team.name(),
            }),
            Winner::Player(player) => {
                let row = self.standings.iter().find(|row| row.player == player);
                row.map(|row| row.name.as_str())
            }
        }
    }

    /// How a team was shown in this match.
    pub fn team_look(&self, team: Team) -> TeamLook {
        self.teams
            .get(usize::from(team.0))
            .cloned()
            .unwrap_or_else(|| team.into())
    }

    /// Whether this player, their team or their alliance has won.
    pub fn is_won_by(&self, player: PlayerIndex) -> bool {
        let row = self.standings.iter().find(|row| row.player == player);
        row.is_some_and(|row| match self.winner {
            Some(Winner::Player(winner)) => winner == player,
            Some(Winner::Team(team)) => row.team.is_some_and(|own| {
                let [ours, theirs] = [own, team].map(|team| self.team_look(team).alliance);
                own == team || !ours.is_empty() && is_same_word(&ours, &theirs)
            }),
            None => false,
        })
    }
}

/// The part of the game state that is not about one player. It replicates as one value, so a
/// client that sees the end also has the results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub state: MatchState,
    pub warm_up: TickTimer,
    pub countdown: TickTimer,
    pub time_limit: TickTimer,
    pub departure: TickTimer,
    pub started_at: Option<Tick>,
    pub ended_at: Option<Tick>,
    pub sudden_death: bool,
    pub round: Round,
    /// The rounds that each team has won; empty until one has.
    pub team_rounds: Vec<u16>,
    pub team_scores: Vec<i32>,
    pub results: Option<Results>,
    pub figures: Option<ActorId>,
    pub holds: Vec<crate::usage::Hold>,
}

/// The replicated state of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameState {
    pub(crate) rules: ChosenRules,
    pub(crate) lobby: Option<Lobby>,
    pub(crate) progress: Progress,
    pub(crate) board: Board,
    players: Vec<PlayerState>,
}

impl GameState {
    /// The rules, with the game type that they came from.
    pub fn chosen_rules(&self) -> &ChosenRules {
        &self.rules
    }

    /// The lobby, while the session is there. Only the players and the rules mean anything then.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    /// Which of the six states the match is in.
    pub fn match_state(&self) -> MatchState {
        self.progress.state
    }

    /// Waiting, playing or over.
    pub fn phase(&self) -> Phase {
        self.progress.state.phase()
    }

    /// Everyone in the match, people, bots and spectators alike, in index order.
    pub fn players(&self) -> &[PlayerState] {
        &self.players
    }

    /// One participant.
    pub fn player(&self, index: PlayerIndex) -> Option<&PlayerState> {
        self.players.get(self.position(index).ok()?)
    }

    /// Each team's running total, by team number; empty in a free-for-all.
    pub fn team_scores(&self) -> &[i32] {
        &self.progress.team_scores
    }

    /// Those who play, best first.
    pub fn standings(&self) -> Vec<Standing> {
        self.standings_by(|player| player.tally.score)
    }

    pub(crate) fn standings_by(&self, score: impl Fn(&PlayerState) -> i32) -> Vec<Standing> {
        let tally = |player: &PlayerState| {
            let mut tally = player.tally;
            tally.score = score(player);
            tally
        };
        let playing = self
            .players
            .iter()
            .filter(|player| player.role == Role::Player);
        let ranked = rank(playing.collect(), |player: &&PlayerState| tally(player)).into_iter();
        let row = |(place, player): (u16, &PlayerState)| Standing {
            place,
            player: player.index,
            name: player.name.clone(),
            team: player.team,
            tally: tally(player),
        };
        ranked.map(row).collect()
    }

    /// The contender that is alone in front in this round.
    pub fn leader(&self) -> Option<Winner> {
        muster_rules::verdict::leader(&self.contenders())
    }

    /// The end of the warm-up, if the rules or the mode have begun one.
    pub fn warm_up(&self) -> TickTimer {
        self.progress.warm_up
    }

    /// The tick on which the count ends and play begins; unset until the count starts. Each round has its own.
    pub fn countdown(&self) -> TickTimer {
        self.progress.countdown
    }

    /// When this round's time runs out; unset before the start, between rounds and without a limit.
    pub fn time_limit(&self) -> TickTimer {
        self.progress.time_limit
    }

    /// When the session travels on; unset before the end and on a map that stays open.
    pub fn departure(&self) -> TickTimer {
        self.progress.departure
    }

    /// Whether a tie has put the match into sudden death.
    pub fn is_sudden_death(&self) -> bool {
        self.progress.sudden_death
    }

    /// The results, from the tick on which the match ends. An aborted match has none.
    pub fn results(&self) -> Option<&Results> {
        self.progress.results.as_ref()
    }

    /// Seconds for which the match has been played. It stands still before the start and after the end.
    pub fn elapsed(&self, now: Now) -> f32 {
        let until = self.progress.ended_at.unwrap_or(now.tick);
        now.rate.seconds(
            self.progress
                .started_at
                .map_or(0, |start| until.since(start)),
        )
    }

    /// Whether players may move and shoot on this tick, rather than only look.
    pub fn allows_action(&self, now: Now) -> bool {
        match self.phase() {
            Phase::Waiting => self.warm_up().is_running(now) || self.countdown().expired(now),
            Phase::Playing => self.is_live(now),
            Phase::Over => false,
        }
    }

    /// Those who can win, teams or players, each with their score in this round. An alliance is its
    /// first team, with the sum of its teams' scores.
    pub fn contenders(&self) -> Vec<(Winner, i32)> {
        if self.rules.rules.players_contend() {
            let playing = self
                .players
                .iter()
                .filter(|player| player.role == Role::Player);
            playing
                .map(|player| (Winner::Player(player.index), player.tally.score))
                .collect()
        } else {
            let rules = &self.rules.rules;
            let scores = (0..=u8::MAX).map(Team).zip(self.team_scores());
            let total = |first| {
                let allies = scores.clone();
                let allies = allies.filter(|&(team, _)| rules.alliance_of(team) == first);
                allies.map(|(_, &score)| score).reduce(i32::saturating_add)
            };
            let teams = scores.clone();
            teams
                .filter_map(|(team, _)| Some((Winner::Team(team), total(team)?)))
                .collect()
        }
    }

    /// Which of the [contenders](Self::contenders) wins if this player does.
    pub fn contender_of(&self, player: &PlayerState) -> Winner {
        let rules = &self.rules.rules;
        let team = player.team.filter(|_| !rules.players_contend());
        team.map_or(Winner::Player(player.index), |team| {
            Winner::Team(rules.alliance_of(team))
        })
    }

    /// A team stands for its alliance, and in co-op a player for everyone.
    pub(crate) fn with_allies(&self, winner: Winner) -> Winner {
        match winner {
            Winner::Team(team) => Winner::Team(self.rules.rules.alliance_of(team)),
            _ if self.rules.rules.is_cooperative() => Winner::Team(Team(0)),
            player => player,
        }
    }

    pub(crate) fn player_mut(&mut self, index: PlayerIndex) -> Option<&mut PlayerState> {
        let at = self.position(index).ok()?;
        self.players.get_mut(at)
    }

    pub(crate) fn put_player(&mut self, player: PlayerState) {
        match self.position(player.index) {
            Ok(at) => self.players[at] = player,
            Err(at) => self.players.insert(at, player),
        }
    }

    pub(crate) fn remove_player(&mut self, index: PlayerIndex) {
        self.players.retain(|player| player.index != index);
    }

    fn position(&self, index: PlayerIndex) -> Result<usize, usize> {
        self.players
            .binary_search_by_key(&index, |player| player.index)
    }
}
