//! The rules that every game has. A new rule is a new field here: its doc comment is its tooltip,
//! and its `reflect` attribute is its range in files, in `--set` and in the Inspector.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::{RuleTable, RuleTypes, SafestWeights};

use crate::logic::{LogicRule, MAX_RULES, MAX_VARIABLES, VariableRule};
use crate::parts::{
    CarriedBy, CheckpointRules, ClassRules, Flow, ItemRules, LateJoin, ObjectiveRules, Scoring,
    TeamBalance, TeamRules, TraitRule, Watch, WonBy, ZoneRules,
    bounded::{self, MAX_CLASSES, MAX_TEAMS, MAX_TRAITS},
};

/// How a match is played and won: the `[rules]` table of a game type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Rules {
    /// Number of teams: 0 for a free-for-all, 1 for co-op, or 2 to 8.
    #[reflect(min_value = 0.0, max_value = 8.0, tag = "team_count")]
    pub teams: u8,

    /// Points that a player or a team needs to win the match, or a round. 0: no goal.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub score_goal: u32,

    /// Seconds counted down before play begins, and before each round. 0: no count.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub countdown_seconds: f32,

    /// Seconds of play after which the leader wins the match, or a round. 0: no limit.
    #[reflect(min_value = 0.0, max_value = 86400.0, step = 30.0)]
    pub time_limit_seconds: f32,

    /// Seconds from a death to the next spawn.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub respawn_seconds: f32,

    /// Whether players can hurt their teammates and allies.
    pub friendly_fire: bool,

    /// What happens when the lead is shared at the end: "sudden_death" plays on until one side leads, and a "draw" has no winner.
    pub tie: Tie,

    /// Whose score decides a match that has teams: the "team"'s, or each "player"'s own.
    pub won_by: WonBy,

    /// How far teams are kept even: only "on_join", also by declining "on_switch", or "always", by moving a player who has died.
    pub team_balance: TeamBalance,

    /// Points for each thing that can happen.
    pub scoring: Scoring,

    /// The warm-up, rounds, lives and overtime.
    pub flow: Flow,

    /// One for each team, in order. A team without one has the defaults.
    #[reflect(tag = "team_list")]
    #[serde(deserialize_with = "bounded::list::<_, _, MAX_TEAMS>")]
    pub team: Vec<TeamRules>,

    /// What a player can choose to be, in the lobby and before each spawn. Rows of traits say what each is like.
    #[reflect(tag = "class_list")]
    #[serde(deserialize_with = "bounded::list::<_, _, MAX_CLASSES>")]
    pub classes: Vec<ClassRules>,

    /// What players are like. A row applies to whoever meets all of its conditions, and with none to everyone. Rows multiply.
    #[reflect(tag = "trait_list")]
    #[serde(deserialize_with = "bounded::list::<_, _, MAX_TRAITS>")]
    pub traits: Vec<TraitRule>,

    /// Zones to hold. One that opponents share scores for nobody.
    pub zones: ZoneRules,

    /// Items to carry, and where to bring them. A player carries one at a time.
    pub items: ItemRules,

    /// Checkpoints that each player passes in order. Each is worth scoring.capture.
    pub checkpoints: CheckpointRules,

    /// Other objectives: Destinations for logic to watch, and the game's own kinds.
    pub objectives: ObjectiveRules,

    /// Rules of the form when, if, do. Those for the same event run in order.
    #[reflect(tag = "logic_list")]
    #[serde(deserialize_with = "bounded::list::<_, _, MAX_RULES>")]
    pub logic: Vec<LogicRule>,

    /// The variables of logic that players see, or that outlast a round.
    #[reflect(tag = "variable_list")]
    #[serde(deserialize_with = "bounded::list::<_, _, MAX_VARIABLES>")]
    pub variables: Vec<VariableRule>,

    /// Words by which a map's Game Type Filters know this game type, besides the name of its file.
    #[serde(deserialize_with = "bounded::words")]
    pub layers: Vec<String>,

    /// How a start is chosen. "farthest": from where the player was. "safest": from enemies. Or "random".
    #[reflect(tag = "spawn_policy")]
    pub spawn_policy: String,

    /// Seconds for which the policy may hold a respawn back, while no start is safe. 0: never.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub spawn_wait_seconds: f32,

    /// Seconds for which a new pawn takes no damage, unless it deals some first. 0: none.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub spawn_protection_seconds: f32,

    /// What the spawn policy "safest" weighs.
    pub safest: SafestWeights,
}

uuid_provider!(Rules = "6f0c5d1e-8a47-4b39-9c52-3e7d1a94b6f8");

impl Default for Rules {
    fn default() -> Self {
        Self {
            teams: 0,
            score_goal: 25,
            countdown_seconds: 5.0,
            time_limit_seconds: 0.0,
            respawn_seconds: 3.0,
            friendly_fire: true,
            tie: Tie::SuddenDeath,
            won_by: WonBy::Team,
            team_balance: TeamBalance::OnJoin,
            scoring: Scoring::default(),
            flow: Flow::default(),
            team: Vec::new(),
            classes: Vec::new(),
            traits: Vec::new(),
            zones: ZoneRules::default(),
            items: ItemRules::default(),
            checkpoints: CheckpointRules::default(),
            objectives: ObjectiveRules::default(),
            logic: Vec::new(),
            variables: Vec::new(),
            layers: Vec::new(),
            spawn_policy: "farthest".to_owned(),
            spawn_wait_seconds: 0.0,
            spawn_protection_seconds: 0.0,
            safest: SafestWeights::default(),
        }
    }
}

impl RuleTable for Rules {
    fn declare(types: &mut RuleTypes) {
        types.choice::<Tie>();
        types.list::<LogicRule>().list::<VariableRule>();
        types.choice::<WonBy>().choice::<TeamBalance>();
        types.choice::<LateJoin>().choice::<Watch>();
        types.choice::<CarriedBy>().list::<String>();
        types.list::<ClassRules>();
        types.list::<TeamRules>().list::<TraitRule>();
    }
}

/// What happens when the lead is shared at the end of a match.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Reflect,
    Visit,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[non_exhaustive]
pub enum Tie {
    /// Play goes on until one side leads.
    #[default]
    SuddenDeath,
    /// The match ends with no winner.
    Draw,
}

uuid_provider!(Tie = "b2e94a70-51c3-4d86-a1f7-08c6d35e92ab");
