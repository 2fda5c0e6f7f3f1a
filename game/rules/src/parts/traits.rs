//! What players are like, and how that follows from their circumstances.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use super::bounded::{self, MAX_TRAITS, is_same_word};
use crate::{
    rules::{GameRulesForm, RuleTable, Rules},
    teams::Team,
};

/// One `[[rules.traits]]` table: conditions, and the traits of whoever meets them all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct TraitRule {
    /// Only for this team. Empty: any.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub team: String,

    /// Only for whoever has this team's side of the map, as sides swap. Empty: any.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub side: String,

    /// Only for players of this class. Empty: any.
    #[reflect(tag = "class")]
    #[serde(deserialize_with = "bounded::word")]
    pub class: String,

    /// Only for players who have this tag, which logic gives and takes. Empty: any.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub tag: String,

    /// Only for those who carry an item.
    pub carrier: bool,

    /// Only for the player, or the team, that is alone in front.
    pub leader: bool,

    /// Only for players whose own score is at least this. 0: any.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub from_score: u32,

    /// Multiplies the damage that it takes to kill them.
    #[reflect(min_value = 0.01, max_value = 100.0, step = 0.25)]
    pub health: f32,

    /// Multiplies their top speed.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed: f32,

    /// Multiplies the height of their jumps.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.25)]
    pub jump: f32,

    /// Multiplies their gravity. Less also makes their jumps higher.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub gravity: f32,

    /// Multiplies the damage that they deal.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub damage: f32,

    /// More points for each kill that they make, for them and their team.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    pub kill_bonus: i32,

    /// More points for an opponent who kills them, and for that opponent's team.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    pub bounty: i32,

    /// What they have, in the game's own words, in place of any earlier row's. Empty: no change.
    #[reflect(tag = "loadout")]
    #[serde(deserialize_with = "bounded::words")]
    pub loadout: Vec<String>,

    /// The game's own traits. One that is not at its default replaces any earlier row's.
    #[reflect(tag = "game_traits")]
    pub game: GameRulesForm,
}

uuid_provider!(TraitRule = "ae47f3d9-0c81-4b26-97e5-3d1b8c64f0a2");

impl Default for TraitRule {
    fn default() -> Self {
        Self {
            team: String::new(),
            side: String::new(),
            class: String::new(),
            tag: String::new(),
            carrier: false,
            leader: false,
            from_score: 0,
            health: 1.0,
            speed: 1.0,
            jump: 1.0,
            gravity: 1.0,
            damage: 1.0,
            kill_bonus: 0,
            bounty: 0,
            loadout: Vec::new(),
            game: crate::rules::sealed_form(Default::default()),
        }
    }
}

/// What the conditions of traits ask about a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Circumstances<'a> {
    /// Their team.
    pub team: Option<Team>,
    /// The side of the map that it has.
    pub side: Option<Team>,
    /// The name of their class; empty without one.
    pub class: &'a str,
    /// Their tags.
    pub tags: &'a [String],
    /// Whether they carry an item.
    pub is_carrier: bool,
    /// Whether they, or their team, are alone in front.
    pub is_leader: bool,
    /// Their own score.
    pub score: i32,
}

/// Which rows of [`Rules::traits`] apply to someone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TraitRows(u32);

/// What a player is like: all the rows that apply to them, taken together. Muster applies the
/// numbers itself, and leaves the loadout to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Traits<'a> {
    /// Divides the damage that they take.
    pub health: f32,
    /// Multiplies their top speed.
    pub speed: f32,
    /// Multiplies the height of their jumps.
    pub jump: f32,
    /// Multiplies their gravity.
    pub gravity: f32,
    /// Multiplies the damage that they deal.
    pub damage: f32,
    /// More points for each of their kills.
    pub kill_bonus: i32,
    /// More points for killing them.
    pub bounty: i32,
    loadout: Option<(u8, &'a [String])>,
}

impl<'a> Traits<'a> {
    /// The words of their loadout. With none, they have what the game usually gives.
    pub fn loadout(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.loadout.map_or(&[][..], |(_, words)| words);
        words
            .iter()
            .map(|word| word.trim())
            .filter(|word| !word.is_empty())
    }

    /// A number below 32 for the row that the loadout comes from. Keep it in a pawn's state to notice a change.
    pub fn loadout_id(&self) -> Option<u8> {
        self.loadout.map(|(row, _)| row)
    }
}

impl Rules {
    fn rows(&self, rows: TraitRows) -> impl Iterator<Item = (u8, &TraitRule)> {
        let numbered = (0..MAX_TRAITS as u8).zip(&self.traits);
        numbered.filter(move |(at, _)| rows.0 & 1 << at != 0)
    }
}

/// The rows whose conditions a player meets.
pub fn trait_rows(rules: &Rules, of: Circumstances<'_>) -> TraitRows {
    let is = |team: Option<Team>, name: &str| {
        name.is_empty() || team.is_some() && rules.team_named(name) == team
    };
    let applies = |row: &TraitRule| {
        (of.is_carrier || !row.carrier)
            && (of.is_leader || !row.leader)
            && (row.from_score == 0 || i64::from(of.score) >= row.from_score.into())
            && (row.class.is_empty() || is_same_word(&row.class, of.class))
            && (row.tag.is_empty() || of.tags.iter().any(|tag| is_same_word(tag, &row.tag)))
            && is(of.team, &row.team)
            && is(of.side, &row.side)
    };
    let rows = (0..MAX_TRAITS)
        .zip(&rules.traits)
        .filter(|(_, row)| applies(row));
    TraitRows(rows.fold(0, |rows, (at, _)| rows | 1 << at))
}

/// The traits that `rows` add up to.
pub fn traits_of(rules: &Rules, rows: TraitRows) -> Traits<'_> {
    let mut all = Traits {
        health: 1.0,
        speed: 1.0,
        jump: 1.0,
        gravity: 1.0,
        damage: 1.0,
        kill_bonus: 0,
        bounty: 0,
        loadout: None,
    };
    // Each step is kept in range, so that no product overflows or vanishes.
    for (at, row) in rules.rows(rows) {
        all.health = (all.health * row.health).clamp(0.01, 100.0);
        all.speed = (all.speed * row.speed).clamp(0.0, 10.0);
        all.jump = (all.jump * row.jump).clamp(0.0, 10.0);
        all.gravity = (all.gravity * row.gravity).clamp(0.1, 10.0);
        all.damage = (all.damage * row.damage).clamp(0.0, 100.0);
        all.kill_bonus = all.kill_bonus.saturating_add(row.kill_bonus);
        all.bounty = all.bounty.saturating_add(row.bounty);
        if row.loadout.iter().any(|word| !word.trim().is_empty()) {
            all.loadout = Some((at, &row.loadout));
        }
    }
    all
}

/// The game's own traits that `rows` add up to. This parses them, so keep the result.
pub fn game_traits_of<T: RuleTable>(rules: &Rules, rows: TraitRows) -> T {
    let mut traits = T::default();
    for (_, row) in rules.rows(rows) {
        row.game.values().lay_over(&mut traits);
    }
    traits
}
