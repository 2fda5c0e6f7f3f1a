//! The faults that need no weighing: the map check's errors, idle objectives, stuck bots and matches without end.

use muster_world::Vec3;

use super::{CUT_OFF, scenery::Scenery};
use crate::{
    Figure, Finding, FindingKind, Report, StartRow,
    stats::place,
    words::{coordinates, count, list, percent},
};

/// Bots that are stuck for more of their time than this are not to be trusted.
const MAX_STUCK: f64 = 0.02;

/// One that is where a start is, is about that start.
pub(super) fn map_errors(errors: &[Finding], starts: &[StartRow]) -> Vec<Finding> {
    let place = |error: &Finding| {
        let is_about = |start: &StartRow| {
            Some(start.position) == error.position && error.message.starts_with(&start.name)
        };
        Finding {
            start: starts.iter().position(is_about),
            ..error.clone()
        }
    };
    errors.iter().map(place).collect()
}

pub(super) fn plain(report: &Report, scenery: &Scenery) -> impl Iterator<Item = Finding> + use<> {
    let all = [neglected(report), stuck(report, scenery), cut_off(report)];
    all.into_iter().flatten()
}

/// Only where there were matches enough for anyone to have come by.
fn neglected(report: &Report) -> Option<Finding> {
    let idle = report
        .objectives
        .iter()
        .filter(|it| it.is_contended() && it.takes + it.captures == 0);
    let idle: Vec<_> = idle.collect();
    let first = idle.first().filter(|_| report.matches >= 10)?;
    let names = list(idle.iter().map(|it| it.label.clone()));
    let matches = count(report.matches.into(), "match");
    let message = format!("{names}: never taken in {matches}.");
    Some(Finding::new(FindingKind::UnusedObjective, message).at(first.position))
}

fn stuck(report: &Report, scenery: &Scenery) -> Option<Finding> {
    let share = report.figures.estimate(Figure::StuckShare);
    let share = percent(share.filter(|it| it.low > MAX_STUCK)?.value);
    let cells = report.heat.cells.iter();
    let worst = cells.max_by(|a, b| a.stuck_seconds.total_cmp(&b.stuck_seconds))?;
    let at = Vec3::from(worst.position);
    let name = scenery.name_at(at, None);
    let on = name.map_or(String::new(), |name| format!("on {name} "));
    let there = coordinates(worst.position);
    let message = format!("Bots are stuck for {share} of their time, longest {on}at {there}.");
    Some(Finding::new(FindingKind::StuckBots, message).at(place(at)))
}

fn cut_off(report: &Report) -> Option<Finding> {
    let mut rows = report.match_list.iter();
    let first = rows.find(|row| row.ending == CUT_OFF)?.number;
    let (cut, all) = (
        report.endings.get(CUT_OFF)?,
        count(report.matches.into(), "match"),
    );
    let message = format!("{cut} of {all} had not ended by the cut-off, first match {first}.");
    Some(Finding::new(FindingKind::CutOff, message))
}
