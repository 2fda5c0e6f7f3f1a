//! What was done with each objective: taken, captured, returned, and held for how long.

use muster_world::{ChosenRules, ObjectiveAction, ObjectiveKind};
use serde::{Deserialize, Serialize};

use super::{Record, line::Position, recorder::name, scenery::Scenery};
use crate::{
    ObjectiveRow,
    stats::{place, rounded},
};

/// Deeds at further objectives count in the balance only.
const MAX_OBJECTIVES: usize = 256;

/// One `objective` line, and the hold that it began.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Deed {
    pub action: ObjectiveAction,
    pub kind: ObjectiveKind,
    pub is_portable: bool,
    pub name: String,
    pub position: Position,
    pub player: Option<u16>,
    pub team: Option<u8>,
    pub tick: u32,
    pub held_seconds: f64,
}

/// For logs and reports from before they said so.
pub(crate) fn was_portable(kind: ObjectiveKind) -> bool {
    kind == ObjectiveKind::Item
}

impl Deed {
    pub fn begins_hold(&self) -> bool {
        self.action == ObjectiveAction::Taken
            || self.action == ObjectiveAction::Captured && !self.is_portable
    }

    /// A place is known by where it is, and an item by its carrier.
    pub fn ends(&self, hold: &Self) -> bool {
        use ObjectiveAction::{Contested, Delivered, Moved, Shrinking};
        let is_same = match self.is_portable {
            true => self.player == hold.player,
            false => self.position.0.distance(hold.position.0) < 0.1,
        };
        let is_news = !matches!(self.action, Contested | Moved | Shrinking | Delivered);
        is_news && is_same && self.kind == hold.kind && self.name == hold.name
    }

    /// A place that has moved since it was taken is known by its holder.
    pub fn ends_elsewhere(&self, hold: &Self) -> bool {
        self.action == ObjectiveAction::Lost && self.name == hold.name && self.team == hold.team
    }

    /// Whether it counts as a take, a capture or a return. An item that goes home by itself is nobody's return.
    pub fn is(&self, counted: ObjectiveAction) -> bool {
        use ObjectiveAction::{Captured, Checkpoint, Defused, Delivered, Planted, Returned};
        match self.action {
            Planted | Checkpoint | Delivered => counted == Captured,
            Defused => counted == Returned,
            action => action == counted && self.player.is_some(),
        }
    }
}

pub(super) fn rows(
    records: &[Record],
    scenery: &Scenery,
    rules: Option<&ChosenRules>,
    teams: usize,
) -> Vec<ObjectiveRow> {
    let blank = |name, kind, position, is_portable| ObjectiveRow {
        name,
        label: String::new(),
        approaches: Vec::new(),
        kind,
        portable: Some(is_portable),
        contended: Some(true),
        position: place(position),
        radius: 1.0,
        side: None,
        takes: 0,
        captures: 0,
        returns: 0,
        held_seconds: 0.0,
        held_by_team: vec![0.0; teams],
    };
    let mut rows = Vec::new();
    if let Some((map, ChosenRules { rules, .. })) = scenery.map().zip(rules) {
        rows.extend(map.objectives_for(rules).into_iter().map(|placed| {
            let (it, profile) = (placed.objective, placed.objective.profile(rules));
            ObjectiveRow {
                radius: it.area.radius(),
                side: it.side.map(|side| side.0),
                contended: Some(profile.is_taken),
                ..blank(
                    name(&it.name),
                    it.kind,
                    placed.transform.position,
                    profile.is_portable,
                )
            }
        }));
    }
    let known = rows.len();
    for deed in records.iter().flat_map(|record| &record.deeds) {
        let apart = |row: &ObjectiveRow| deed.position.0.distance(row.position.into());
        // Of two flags with one name, a team returns its own and carries the other.
        let is_unlikely = |row: &ObjectiveRow| {
            let is_own = row.side.is_some() && row.side == deed.team;
            row.is_portable() && is_own != (deed.action == ObjectiveAction::Returned)
        };
        let namesakes = rows.iter().enumerate().filter(|&(at, row)| {
            let may_be_here = at < known || row.is_portable() || apart(row) < 1.0;
            row.kind == deed.kind && row.name == deed.name && may_be_here
        });
        let likeliest = namesakes.min_by_key(|(_, row)| (is_unlikely(row), apart(row) as u32));
        let at = likeliest.map_or(rows.len(), |(at, _)| at);
        if at == rows.len() && at < MAX_OBJECTIVES {
            rows.push(blank(
                deed.name.clone(),
                deed.kind,
                deed.position.0,
                deed.is_portable,
            ));
        }
        let Some(row) = rows.get_mut(at) else {
            continue;
        };
        row.takes += u32::from(deed.is(ObjectiveAction::Taken));
        row.captures += u32::from(deed.is(ObjectiveAction::Captured));
        row.returns += u32::from(deed.is(ObjectiveAction::Returned));
        row.held_seconds += deed.held_seconds;
        if let Some(held) = deed
            .team
            .and_then(|it| row.held_by_team.get_mut(usize::from(it)))
        {
            *held += deed.held_seconds;
        }
    }
    for row in &mut rows {
        let times = row.held_by_team.iter_mut().chain([&mut row.held_seconds]);
        times.for_each(|seconds| *seconds = rounded(*seconds, 1));
    }
    rows
}
