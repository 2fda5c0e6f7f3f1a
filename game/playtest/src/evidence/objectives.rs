//! What was done with each objective: taken, captured, returned, and held for how long.

use muster_world::{ChosenRules, ObjectiveAction, ObjectiveKind, Vec3};

use super::{Record, recorder::name, scenery::Scenery};
use crate::{
    ObjectiveRow,
    stats::{place, rounded},
};

/// Deeds at further objectives count in the balance only.
const MAX_OBJECTIVES: usize = 256;

/// One `objective` line, and the hold that it began.
#[derive(Debug)]
pub(crate) struct Deed {
    pub action: ObjectiveAction,
    pub kind: ObjectiveKind,
    pub name: String,
    pub position: Vec3,
    pub player: Option<u16>,
    pub team: Option<u8>,
    pub tick: u32,
    pub held_seconds: f64,
}

impl Deed {
    pub fn begins_hold(&self) -> bool {
        self.action == ObjectiveAction::Taken
            || self.action == ObjectiveAction::Captured && self.kind == ObjectiveKind::Zone
    }

    /// A zone is known by its place, and an item by its carrier.
    pub fn ends(&self, hold: &Self) -> bool {
        let is_same = match self.kind {
            ObjectiveKind::Zone => self.position.distance(hold.position) < 0.1,
            _ => self.player == hold.player,
        };
        let is_news = !matches!(
            self.action,
            ObjectiveAction::Contested | ObjectiveAction::Moved
        );
        is_news && is_same && self.kind == hold.kind && self.name == hold.name
    }

    /// An item that goes home by itself is nobody's return.
    pub fn is(&self, action: ObjectiveAction) -> bool {
        self.action == action && self.player.is_some()
    }
}

pub(super) fn rows(
    records: &[Record],
    scenery: &Scenery,
    rules: Option<&ChosenRules>,
    teams: usize,
) -> Vec<ObjectiveRow> {
    let blank = |name, kind, position| ObjectiveRow {
        name,
        kind,
        position: place(position),
        radius: 1.0,
        side: None,
        takes: 0,
        captures: 0,
        returns: 0,
        held_seconds: 0.0,
        held_by_team: vec![0.0; teams],
    };
    let placed = scenery.map().zip(rules);
    let placed = placed.map(|(map, rules)| map.objectives_for(&rules.rules));
    let placed = placed
        .unwrap_or_default()
        .into_iter()
        .map(|it| ObjectiveRow {
            radius: it.objective.area.radius(),
            side: it.objective.side.map(|side| side.0),
            ..blank(
                name(&it.objective.name),
                it.objective.kind,
                it.transform.position,
            )
        });
    let mut rows: Vec<_> = placed.collect();
    let known = rows.len();
    for deed in records.iter().flat_map(|record| &record.deeds) {
        let apart = |row: &ObjectiveRow| deed.position.distance(row.position.into());
        // Of two flags with one name, a team returns its own and carries the other.
        let is_unlikely = |row: &ObjectiveRow| {
            let is_own = row.side.is_some() && row.side == deed.team;
            row.kind == ObjectiveKind::Item && is_own != (deed.action == ObjectiveAction::Returned)
        };
        let namesakes = rows.iter().enumerate().filter(|&(at, row)| {
            let may_be_here = at < known || row.kind != ObjectiveKind::Zone || apart(row) < 1.0;
            row.kind == deed.kind && row.name == deed.name && may_be_here
        });
        let likeliest = namesakes.min_by_key(|(_, row)| (is_unlikely(row), apart(row) as u32));
        let at = likeliest.map_or(rows.len(), |(at, _)| at);
        if at == rows.len() && at < MAX_OBJECTIVES {
            rows.push(blank(deed.name.clone(), deed.kind, deed.position));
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
