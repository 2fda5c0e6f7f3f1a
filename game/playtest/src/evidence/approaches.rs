//! How soon each side gets from its starts to each objective.

use std::collections::BTreeMap;

use muster_rules::starts::open_to;
use muster_world::{ChosenRules, Team, Vec3};

use super::{
    Record,
    balance::Sides,
    doubt::{Excess, Faults},
    record::{Allegiance, Life},
    scenery::Scenery,
};
use crate::{
    Approach, Finding, FindingKind, ObjectiveRow,
    stats::{Proportion, jackknife, rounded},
    words::seconds,
};

/// Further objectives are not timed.
const MAX_TIMED: usize = 64;
/// The walk is measured from so many of a side's starts.
const MAX_WALKS: usize = 32;
/// A player has arrived within this many metres of an objective, or within its area if that is larger.
const NEAR: f32 = 2.0;
/// The second between two places of a track is cut into so many steps.
const STEPS: u8 = 10;
/// A side is too far off if it takes this many times as long as another, and this many seconds more.
const UNEVEN: [f64; 2] = [1.5, 2.0];

/// The quickest runs of one match, by the objective's place among the map's and by who ran.
pub(super) type Runs = BTreeMap<(usize, Allegiance), f32>;

pub(super) fn runs(record: &Record, scenery: &Scenery, rules: Option<&ChosenRules>) -> Runs {
    let (mut runs, played) = (Runs::new(), scenery.map().zip(rules));
    let objectives = played.map_or(Vec::new(), |(map, it)| map.objectives_for(&it.rules));
    for (at, placed) in objectives.iter().take(MAX_TIMED).enumerate() {
        let is_there = |feet: Vec3| {
            feet.distance(placed.transform.position) <= NEAR
                || placed.objective.area.contains(placed.transform, feet)
        };
        for life in &record.lives {
            if let Some(seconds) = arrival(life, is_there) {
                let best = runs.entry((at, life.allegiance)).or_insert(seconds);
                *best = best.min(seconds);
            }
        }
    }
    runs
}

/// Seconds from when it could first move.
fn arrival(life: &Life, is_there: impl Fn(Vec3) -> bool) -> Option<f32> {
    let mut last = (0.0, life.position.0);
    life.track.iter().find_map(|&(seconds, at)| {
        let (then, from) = std::mem::replace(&mut last, (seconds, at.0));
        let mut shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let share = shares.find(|&share| is_there(from.lerp(at.0, share)))?;
        Some(then + share * (seconds - then))
    })
}

/// `runs` has those of each match. The first of `rows` are the map's own, in its order.
pub(super) fn add(
    rows: &mut [ObjectiveRow],
    runs: &[&Runs],
    scenery: &Scenery,
    sides: &Sides<'_>,
    faults: &mut Faults,
) {
    let Some((map, chosen)) = scenery.map().zip(sides.rules) else {
        return;
    };
    let timed = map.objectives_for(&chosen.rules).len().min(MAX_TIMED);
    let quickest = |runs: &Runs, at: usize, side: usize| {
        let own = runs
            .iter()
            .filter(|(key, _)| key.0 == at && sides.of(key.1).unwrap_or(0) == side);
        own.map(|(_, &seconds)| f64::from(seconds)).reduce(f64::min)
    };
    let walk = |to: Vec3, side: usize| {
        let mesh = map.navigation().ok()?;
        let team = Some(Team(side as u8)).filter(|_| !sides.teams.is_empty());
        let enabled = map.starts().iter().filter(|start| start.enabled).collect();
        let starts = open_to(team, enabled, |start| start.team).into_iter();
        let walks = starts
            .take(MAX_WALKS)
            .filter_map(|it| mesh.distance(it.transform.position, to));
        mean(walks.map(f64::from)).map(|metres| rounded(metres, 1))
    };
    for (at, row) in rows.iter_mut().take(timed).enumerate() {
        let approach = |side| {
            let each = runs
                .iter()
                .filter_map(|runs| Some(vec![quickest(runs, at, side)?, 1.0]));
            let each: Vec<_> = each.collect();
            let longest = each.iter().map(|it| it[0]).fold(0.0, f64::max);
            Approach {
                seconds: jackknife(&each, 2.0 * longest, |sums| sums[0] / sums[1]),
                metres: walk(row.position.into(), side),
            }
        };
        row.approaches = (0..sides.teams.len().max(1)).map(approach).collect();
    }

    // One hill may be nearer to Red if another is as much nearer to Blue, so all count together.
    let rows = || rows.iter().take(timed).enumerate();
    let time = |runs: &Runs, side: usize| {
        let foreign = rows().filter(|(_, row)| row.side.map(usize::from) != Some(side));
        mean(foreign.filter_map(|(at, _)| quickest(runs, at, side)))
    };
    let overall = |side| Some((side, mean(runs.iter().filter_map(|runs| time(runs, side)))?));
    let mut overall: Vec<_> = (0..sides.teams.len()).filter_map(overall).collect();
    overall.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [(near, soon), .., (far, late)] = overall[..] else {
        return;
    };
    let both = runs
        .iter()
        .filter_map(|runs| time(runs, far).zip(time(runs, near)));
    let own = Proportion::of(both.map(|(late, soon)| (late, late + soon)));
    let matters = late >= (UNEVEN[0] * soon).max(soon + UNEVEN[1]) && sides.are_meant_equal();
    let Some(own) = own.filter(|_| matters) else {
        return;
    };
    let excess = Excess {
        own,
        rival: Proportion::exactly(0.5),
        looks: sides.teams.len().pow(2),
    };
    faults.weigh(excess, |is_found| {
        let mut goals = rows().filter(|(_, row)| row.side.map(usize::from) != Some(far));
        let (first, is_alone) = (goals.next().map(|(_, row)| row), goals.next().is_none());
        let goal = first.filter(|row| is_alone && row.side.is_none());
        let message = format!(
            "The {} side {} nearer to {}: it gets there in {}, and {} in {}.",
            sides.name(near),
            if is_found { "is" } else { "may be" },
            goal.map_or("the objectives", |row| &row.label),
            seconds(soon),
            sides.name(far),
            seconds(late),
        );
        Finding {
            position: first.map(|row| row.position),
            ..Finding::new(FindingKind::UnevenApproach, message)
        }
    });
}

fn mean(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
