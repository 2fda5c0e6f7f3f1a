//! Saying why a start moves, from the playtests before and after.

use glam::Vec3;
use muster_space::Transform;

use super::search::Search;
use crate::{Figure, Report, StartRow, words::list};

/// A start is better hidden if it is seen this much less often, as a share of its spawns.
const HIDDEN: f64 = 0.08;
/// A fight is nearer or farther if it comes this many times as soon or as late.
const NEARER: f64 = 1.15;
/// A start faces a wall that is nearer than this, in metres.
const WALL: f32 = 3.0;

/// Why the start at `at` among the enabled ones goes to `to`.
pub(super) fn of_move(
    search: &Search<'_>,
    at: usize,
    to: Transform,
    reports: [&Report; 2],
) -> String {
    let from = search.starts[at].transform;
    let rows = [
        row_at(reports[0], from.position),
        row_at(reports[1], to.position),
    ];
    let pair = |figure| {
        let [before, after] = rows.map(|row| Some(row?.figures.estimate(figure)?.value));
        before.zip(after)
    };
    let told = |figure: Figure, (before, after)| {
        format!("{}, was {}", figure.show(after), figure.show(before))
    };
    let [deaths, kills, seen, contact] = [
        Figure::EarlyDeaths,
        Figure::SpawnDeaths,
        Figure::SeenAtSpawn,
        Figure::SecondsToContact,
    ]
    .map(pair);
    let is_safer = deaths.is_some_and(|(before, after)| after < before);
    let depth = search
        .ground
        .view_depth(from.position, from.forward(), WALL);

    let mut reason = if from.position == to.position && depth < WALL {
        format!("It faced a wall {depth:.1} m away.")
    } else if from.position == to.position {
        "It faced away from the way out, and from where opponents come.".into()
    } else if !search.ground.is_sound(from.position) {
        "It had no room, no floor or no way to the other starts.".into()
    } else if deaths
        .zip(kills)
        .is_some_and(|(all, killed)| all.0 > 2.0 * killed.0)
    {
        "Most of its early deaths were no opponent's doing.".into()
    } else if let Some(seen) = seen.filter(|it| is_safer && it.1 < it.0 - HIDDEN) {
        format!(
            "Better hidden: seen at spawn {}.",
            told(Figure::SeenAtSpawn, seen)
        )
    } else if let Some(contact) = contact.filter(|it| is_safer && it.1 > it.0 * NEARER) {
        format!(
            "Farther from the fighting: contact after {}.",
            told(Figure::SecondsToContact, contact)
        )
    } else if let Some(contact) = contact.filter(|it| it.1 < it.0 / NEARER) {
        let contact = told(Figure::SecondsToContact, contact);
        format!("Nearer to the fighting, to make up for quieter starts: contact after {contact}.")
    } else if is_safer {
        "Its players last longer in their first fight.".into()
    } else {
        "It makes way for the others, and is no safer itself.".into()
    };
    if let Some(deaths) = deaths {
        reason += &format!(" Dead within 3 s: {}.", told(Figure::EarlyDeaths, deaths));
    }
    let orbits = search
        .orbits
        .iter()
        .map(|orbit| orbit.members.iter().map(|it| it.0));
    let twins = orbits
        .filter(|members| members.clone().any(|it| it == at))
        .flatten();
    let twins = list(
        twins
            .filter(|&it| it != at)
            .map(|it| search.starts[it].name.clone()),
    );
    if !twins.is_empty() {
        reason += &format!(" It keeps its symmetry with {twins}.");
    }
    reason
}

/// By place, since starts may share a name.
fn row_at(report: &Report, feet: Vec3) -> Option<&StartRow> {
    let gap = |row: &StartRow| feet.distance(row.position.into());
    let rows = report.starts.iter().filter(|row| row.enabled);
    rows.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}
