//! Kills by their cause and range, and the places from which fights are won.

use std::{cmp::Reverse, collections::BTreeMap};

use muster_world::Vec3;

use super::{
    Record,
    doubt::{Excess, Faults},
    record::Kill,
    scenery::Scenery,
};
use crate::{
    CauseRow, Finding, FindingKind, Spot, StrongPlace,
    stats::{Proportion, RISK, place, rounded},
    words::{capitalized, percent, thousands},
};

/// The rarest of more causes than this are left out.
const MAX_CAUSES: usize = 32;
/// How far a place reaches, in metres. Height counts double, to keep storeys apart.
const RADIUS: f32 = 4.0;
const CELL: f32 = 1.5;
/// So many cells, those with the most kills, are tried as the middle of a place.
const CANDIDATES: usize = 200;
const MAX_PLACES: usize = 3;
/// A place is strong with this share of its fights won, and this share of all kills.
const STRONG: [f64; 2] = [0.6, 0.02];
/// It dominates with these, and if it surely wins two fights in three.
const DOMINANT: [f64; 2] = [0.75, 0.1];

pub(super) fn by_cause(records: &[Record]) -> Vec<CauseRow> {
    let mut causes = BTreeMap::<&str, Vec<&Kill>>::new();
    for kill in records.iter().flat_map(|record| &record.kill_list) {
        causes.entry(&kill.cause).or_default().push(kill);
    }
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, kills)| Reverse(kills.len()));
    let row = |(cause, kills): (&str, Vec<&Kill>)| {
        let share = Proportion::of(records.iter().map(|record| {
            let own = record.kill_list.iter().filter(|kill| kill.cause == cause);
            (own.count() as f64, record.kill_list.len() as f64)
        }))?;
        let range = |kill: &&Kill| Some(kill.from?.0.distance(kill.at.0));
        let mut ranges: Vec<_> = kills.iter().filter_map(range).collect();
        ranges.sort_by(f32::total_cmp);
        let mut by_range = vec![0; CauseRow::RANGES.len() + 1];
        for range in &ranges {
            by_range[CauseRow::RANGES.partition_point(|end| end <= range)] += 1;
        }
        Some(CauseRow {
            cause: cause.into(),
            kills: kills.len() as u64,
            share: share.estimate(),
            median_metres: ranges
                .get(ranges.len() / 2)
                .map(|&it| rounded(it.into(), 1)),
            by_range,
        })
    };
    causes
        .into_iter()
        .take(MAX_CAUSES)
        .filter_map(row)
        .collect()
}

fn apart(one: Vec3, other: Vec3) -> f32 {
    ((one - other) * Vec3::new(1.0, 2.0, 1.0)).length()
}

/// Where the killer and the victim of each kill stood.
fn fights(record: &Record) -> impl Iterator<Item = [Vec3; 2]> {
    let kills = record.kill_list.iter();
    kills.filter_map(|kill| Some([kill.from?.0, kill.at.0]))
}

/// The middles of the places whose kills most outnumber their deaths, the strongest first.
fn candidates(records: &[Record]) -> Vec<Vec3> {
    let mut cells = BTreeMap::<[i32; 3], (Vec3, [i64; 2])>::new();
    for fight in records.iter().flat_map(fights) {
        for (role, at) in fight.into_iter().enumerate() {
            let key = (at / CELL).round().as_ivec3().to_array();
            cells.entry(key).or_insert((at, [0; 2])).1[role] += 1;
        }
    }
    let mut cells: Vec<_> = cells.into_values().collect();
    cells.sort_by_key(|(_, [kills, _])| Reverse(*kills));
    let lead = |middle: Vec3| -> i64 {
        let near = cells.iter().filter(|(at, _)| apart(*at, middle) <= RADIUS);
        near.map(|(_, [kills, deaths])| kills - deaths).sum()
    };
    let mut middles: Vec<_> = cells.iter().take(CANDIDATES).map(|cell| cell.0).collect();
    middles.sort_by_cached_key(|&middle| Reverse(lead(middle)));
    let mut distinct = Vec::new();
    for middle in middles {
        if distinct
            .iter()
            .all(|&other| apart(other, middle) > 2.0 * RADIUS)
        {
            distinct.push(middle);
        }
    }
    distinct.truncate(2 * MAX_PLACES);
    distinct
}

pub(super) fn strong_places(
    records: &[Record],
    scenery: &Scenery,
    faults: &mut Faults,
) -> Vec<StrongPlace> {
    let all = records.iter().flat_map(fights).count() as f64;
    let measure = |middle: Vec3| {
        let count = |record| {
            let is_here = |at| f64::from(apart(at, middle) <= RADIUS);
            fights(record).fold((0.0, 0.0), |(won, all), [from, at]| {
                (won + is_here(from), all + is_here(from) + is_here(at))
            })
        };
        let each: Vec<_> = records.iter().map(count).collect();
        let (kills, fought) = each
            .iter()
            .fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let won = Proportion::of(each)?;
        let is_strong = won.share >= STRONG[0]
            && kills / all >= STRONG[1]
            && won.exceeds(Proportion::exactly(0.5), RISK / CANDIDATES as f64);
        let floor = scenery.floor_under(middle);
        let strong = StrongPlace {
            spot: Spot {
                position: place(floor),
                name: scenery.name_at(floor, None),
                count: kills as u64,
            },
            deaths: (fought - kills) as u64,
            kill_share: rounded(kills / all, 5),
            fights_won: won.estimate(),
        };
        is_strong.then_some((strong, won))
    };
    let measured = candidates(records).into_iter().filter_map(measure);
    let measured: Vec<_> = measured.take(MAX_PLACES).collect();
    for (strong, won) in &measured {
        if won.share >= DOMINANT[0] && strong.kill_share >= DOMINANT[1] {
            let excess = Excess {
                own: *won,
                rival: Proportion::exactly(2.0 / 3.0),
                looks: CANDIDATES,
            };
            faults.weigh(excess, |is_found| dominant(strong, is_found));
        }
    }
    measured.into_iter().map(|(strong, _)| strong).collect()
}

fn dominant(strong: &StrongPlace, is_found: bool) -> Finding {
    let spot = &strong.spot;
    let place = match spot.name {
        Some(_) => capitalized(&spot.to_string()),
        None => format!("The place at {spot}"),
    };
    let message = format!(
        "{place} {}: {} of all kills are made from there, {} of them against {} deaths.",
        if is_found {
            "dominates"
        } else {
            "may dominate"
        },
        percent(strong.kill_share),
        thousands(spot.count),
        thousands(strong.deaths),
    );
    Finding::new(FindingKind::DominantPlace, message).at(spot.position)
}
