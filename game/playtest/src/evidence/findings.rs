//! Saying in words what the numbers carry, and nothing that they do not.

use muster_world::Vec3;

use super::{
    CUT_OFF,
    figures::{self, Lived},
    scenery::Scenery,
    starts::Starts,
};
use crate::{
    Figure, Finding, FindingKind, Grade, Report, Spot, StartRow,
    stats::{Proportion, place},
    words::{coordinates, count, list, percent},
};

/// The chance that a map with no such fault gets a finding of one kind, however many starts it has.
pub(super) const FALSE_ALARM: f64 = 0.01;
/// Bots that are stuck for more of their time than this are not to be trusted.
const MAX_STUCK: f64 = 0.02;

pub(super) fn add(report: &mut Report, starts: &Starts<'_>, scenery: &Scenery) {
    let tested = report.starts.iter().filter(|it| it.figures.spawns > 0);
    // Each test is of one start being worse, which takes half of an interval's risk.
    let risk = 2.0 * FALSE_ALARM / tested.count().max(1) as f64;
    let mut found = Vec::new();
    for (at, row) in report.starts.iter_mut().enumerate() {
        if row.figures.spawns == 0 {
            continue;
        }
        let own = starts.lives_where(|start| start == Some(at));
        let rest = starts.lives_where(|start| start != Some(at));
        let worse = |share: fn(&[Lived<'_>]) -> Option<Proportion>, least_gap: f64| {
            let (own, rest) = (share(&own)?, share(&rest)?);
            let matters = own.share >= (1.5 * rest.share).max(rest.share + least_gap);
            (matters && own.exceeds(rest, risk)).then_some([own.share, rest.share])
        };
        if let Some(shares) = worse(figures::spawn_deaths, 0.05) {
            row.grade = Grade::Bad;
            found.push((shares[0], deadly(at, row, shares)));
        } else if let Some(shares) = worse(figures::seen, 0.25) {
            found.push((shares[0] - 1.0, exposed(at, row, shares)));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut findings = favoured(report);
    findings.extend(found.into_iter().map(|(_, finding)| finding));
    findings.extend(
        [neglected(report), stuck(report, scenery), cut_off(report)]
            .into_iter()
            .flatten(),
    );
    report.findings = findings;
}

fn about_map(kind: FindingKind, message: String) -> Finding {
    Finding {
        kind,
        message,
        start: None,
        position: None,
    }
}

fn deadly(at: usize, row: &StartRow, [own, rest]: [f64; 2]) -> Finding {
    let spot = main_spot(&row.killed_from, row.spawn_death_count);
    let (own, rest) = (percent(own), percent(rest));
    let whence = whence(row, spot);
    Finding {
        kind: FindingKind::DeadlyStart,
        message: format!(
            "{}: {own} die within 3 s{whence}. At the other starts, {rest} do.",
            row.name
        ),
        start: Some(at),
        position: Some(spot.map_or(row.position, |(spot, _)| spot.position)),
    }
}

fn exposed(at: usize, row: &StartRow, [own, rest]: [f64; 2]) -> Finding {
    // Several opponents may see one respawn.
    let watchers = row.seen_from.iter().map(|spot| spot.count).sum::<u64>();
    let spot = main_spot(
        &row.seen_from,
        watchers.max((own * row.figures.spawns as f64) as u64),
    );
    let (own, rest) = (percent(own), percent(rest));
    let whence = whence(row, spot);
    Finding {
        kind: FindingKind::ExposedStart,
        message: format!(
            "{}: {own} are seen as they spawn{whence}. At the other starts, {rest} are.",
            row.name
        ),
        start: Some(at),
        position: Some(spot.map_or(row.position, |(spot, _)| spot.position)),
    }
}

/// The first spot, and a word for how many of `all` it has, if that is enough to speak of.
fn main_spot(spots: &[Spot], all: u64) -> Option<(&Spot, &'static str)> {
    let spot = spots.first().filter(|spot| spot.count >= 8)?;
    let (count, all) = (spot.count as f64, all as f64);
    // More than half by a standard error, so that "mostly" is no accident.
    match count - all.sqrt() / 2.0 {
        sure if sure > all / 2.0 => Some((spot, "mostly")),
        sure if sure > all / 4.0 => Some((spot, "often")),
        _ => None,
    }
}

fn whence(row: &StartRow, spot: Option<(&Spot, &str)>) -> String {
    let Some((spot, how_often)) = spot else {
        return String::new();
    };
    let way = Vec3::from(spot.position) - Vec3::from(row.position);
    let height = match way.y {
        1.5.. => format!(" and {:.0} m above", way.y),
        ..=-1.5 => format!(" and {:.0} m below", -way.y),
        _ => String::new(),
    };
    let away = way.with_y(0.0).length();
    format!(", {how_often} from {spot}, {away:.0} m away{height}")
}

fn favoured(report: &Report) -> Vec<Finding> {
    let sizes: Option<Vec<_>> = report.teams.iter().map(|team| team.players).collect();
    let sizes = sizes.filter(|all| all.iter().any(|size| (size - all[0]).abs() >= 0.5));
    let caveat = sizes.map_or(String::new(), |sizes| {
        let sizes = list(sizes.iter().map(f64::to_string));
        format!(" The teams are not of one size: {sizes} players.")
    });
    let finding = |(number, team): (usize, &crate::TeamRow)| {
        let ahead = report.balance.iter();
        let ahead = ahead.filter(|it| it.favours.map(usize::from) == Some(number));
        let leads = ahead.filter_map(|it| {
            let (own, all) = (it.amounts.get(number)?, it.amounts.iter().sum::<f64>());
            let share = percent(it.shares.get(number)?.value);
            Some(format!(
                "{share} of the {} ({own:.0} of {all:.0})",
                it.measure.trim_end_matches(" by side")
            ))
        });
        let leads = Some(list(leads)).filter(|leads| !leads.is_empty())?;
        let message = format!(
            "The {} side has the advantage, with {leads}.{caveat}",
            team.name
        );
        Some(about_map(FindingKind::FavouredSide, message))
    };
    report
        .teams
        .iter()
        .enumerate()
        .filter_map(finding)
        .collect()
}

/// Only where there were matches enough for anyone to have come by.
fn neglected(report: &Report) -> Option<Finding> {
    let idle = report
        .objectives
        .iter()
        .filter(|it| it.is_contended() && it.takes + it.captures == 0);
    let idle: Vec<_> = idle.collect();
    let first = idle.first().filter(|_| report.matches >= 10)?;
    let names = list(idle.iter().map(|it| it.name.clone()));
    let matches = count(report.matches.into(), "match");
    Some(Finding {
        position: Some(first.position),
        ..about_map(
            FindingKind::UnusedObjective,
            format!("{names}: never taken in {matches}."),
        )
    })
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
    Some(Finding {
        position: Some(place(at)),
        ..about_map(FindingKind::StuckBots, message)
    })
}

fn cut_off(report: &Report) -> Option<Finding> {
    let mut rows = report.match_list.iter();
    let first = rows.find(|row| row.ending == CUT_OFF)?.number;
    let (cut, all) = (
        report.endings.get(CUT_OFF)?,
        count(report.matches.into(), "match"),
    );
    let message = format!("{cut} of {all} had not ended by the cut-off, first match {first}.");
    Some(about_map(FindingKind::CutOff, message))
}
