//! The teams, and what they compete for.

use std::collections::BTreeMap;

use muster_world::ObjectiveKind;
use serde::{Deserialize, Serialize};

use crate::{Approach, Estimate, words::coordinates};

/// One team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamRow {
    /// Its name.
    pub name: String,
    /// As sRGB.
    pub color: [u8; 3],
    /// How many it had when play began, on average.
    pub players: Option<f64>,
}

/// How one thing was shared out between the teams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Balance {
    /// What: `matches won`, `rounds won by side`, `kills`, `takes`, `captures`, `returns` or
    /// `seconds held`. A side has the number of the team that begins a match on it.
    pub measure: String,
    /// How much each had, by number.
    pub amounts: Vec<f64>,
    /// The same as shares of the whole.
    pub shares: Vec<Estimate>,
    /// The one that had more than chance explains. Takes and returns favour nobody, and between
    /// teams that the rules make unlike only wins do.
    pub favours: Option<u8>,
}

/// One objective of the game type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectiveRow {
    /// What players see it called.
    pub name: String,
    /// The same, with its side or its place where that tells it from a namesake: `Red Flag`.
    #[serde(default)]
    pub label: String,
    /// Its kind. What is brought to a destination counts under the item.
    pub kind: ObjectiveKind,
    /// Where it is placed.
    pub position: [f32; 3],
    /// Of a circle that holds it.
    pub radius: f32,
    /// The side of the map that it belongs to.
    pub side: Option<u8>,
    /// Times that an item was picked up, or a zone changed hands at once.
    pub takes: u32,
    /// Times that an item was delivered or planted, a zone was captured over time, or a checkpoint was passed.
    pub captures: u32,
    /// Times that a player sent an item home, or defused it.
    pub returns: u32,
    /// For how long it was held or carried.
    pub held_seconds: f64,
    /// The same by team number; empty in a free-for-all.
    pub held_by_team: Vec<f64>,
    /// How soon each side gets to where it is placed; one for all in a free-for-all. Empty without the map.
    #[serde(default)]
    pub approaches: Vec<Approach>,
    /// These two are from its profile. An earlier report lacks them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) portable: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) contended: Option<bool>,
}

/// Gives each its label.
pub(crate) fn label(objectives: &mut [ObjectiveRow], teams: &[TeamRow]) {
    let sided = |it: &ObjectiveRow| {
        let team = &teams.get(usize::from(it.side?))?.name;
        (!it.name.contains(team)).then(|| format!("{team} {}", it.name))
    };
    for it in &mut *objectives {
        it.label = sided(it).unwrap_or_else(|| it.name.clone());
    }
    let mut uses = BTreeMap::<String, u32>::new();
    for it in &*objectives {
        *uses.entry(it.label.clone()).or_default() += 1;
    }
    for it in objectives
        .iter_mut()
        .filter(|it| uses.get(&it.label) > Some(&1))
    {
        it.label += &format!(" at {}", coordinates(it.position));
    }
}

impl ObjectiveRow {
    pub(crate) fn is_portable(&self) -> bool {
        self.portable
            .unwrap_or(crate::evidence::objectives::was_portable(self.kind))
    }

    pub(crate) fn is_contended(&self) -> bool {
        self.contended
            .unwrap_or(self.kind != ObjectiveKind::Destination)
    }

    /// Its takes, captures, returns and time held, as a table has them.
    pub(crate) fn cells(&self) -> Vec<String> {
        let counts = [self.takes, self.captures, self.returns].map(|it| it.to_string());
        let held = [&self.held_seconds].into_iter().chain(&self.held_by_team);
        let cells = counts
            .into_iter()
            .chain(held.map(|it| format!("{it:.0} s")));
        match self.is_contended() || self.captures > 0 {
            false => cells.map(|_| String::new()).collect(),
            true => cells.collect(),
        }
    }
}
