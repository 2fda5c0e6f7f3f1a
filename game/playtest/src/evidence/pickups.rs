//! Who takes each pickup, and the pickups that nobody takes or that one side has to itself.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Record,
    balance::Sides,
    doubt::{Excess, Faults},
    scenery::Scenery,
};
use crate::{
    Finding, FindingKind, PickupRow,
    stats::{Proportion, place},
    words::{coordinates, count, list, percent},
};

/// Further pickups are left out.
pub(super) const MAX_PICKUPS: usize = 256;
/// A side owns what it takes this share of, if that is surely over the second.
const OWNED: [f64; 2] = [0.75, 0.6];
/// It takes so many matches to say that nobody comes by.
const FEWEST_MATCHES: u32 = 10;
const MAX_NAMED: usize = 6;

/// Each side's takes, match by match.
#[derive(Default)]
struct Takes(BTreeMap<u32, Vec<f64>>);

impl Takes {
    fn add(&mut self, of_match: u32, side: usize, sides: usize) {
        let takes = self.0.entry(of_match).or_insert_with(|| vec![0.0; sides]);
        takes.get_mut(side).into_iter().for_each(|it| *it += 1.0);
    }

    fn of(&self, side: usize) -> u64 {
        self.0.values().filter_map(|it| it.get(side)).sum::<f64>() as u64
    }

    /// The side that has enough of them to own them, be it by chance or not.
    fn owner(&self, sides: usize, looks: usize) -> Option<(usize, Excess)> {
        let side = (0..sides)
            .max_by_key(|&side| self.of(side))
            .filter(|_| sides > 1)?;
        let each = self
            .0
            .values()
            .filter_map(|it| Some((*it.get(side)?, it.iter().sum())));
        let own = Proportion::of(each).filter(|own| own.share >= OWNED[0])?;
        let rival = Proportion::exactly(OWNED[1]);
        Some((side, Excess { own, rival, looks }))
    }
}

pub(super) fn rows(
    records: &[Record],
    scenery: &Scenery,
    sides: &Sides<'_>,
    faults: &mut Faults,
) -> Vec<PickupRow> {
    let teams = sides.teams.len();
    let mut pickups = BTreeMap::<(&str, [i32; 3]), (PickupRow, Takes)>::new();
    let mut kinds = BTreeMap::<&str, Takes>::new();
    for record in records {
        for pickup in &record.pickups {
            let key = (&*pickup.gives, pickup.cell());
            if pickups.len() >= MAX_PICKUPS && !pickups.contains_key(&key) {
                continue;
            }
            let (row, takes) = pickups.entry(key).or_insert_with(|| {
                let row = PickupRow {
                    gives: pickup.gives.clone(),
                    position: place(pickup.position.0),
                    matches: 0,
                    takes: 0,
                    takes_by_side: Vec::new(),
                    owner: None,
                };
                (row, Takes::default())
            });
            row.matches += 1;
            row.takes += pickup.takers.len() as u64;
            for side in pickup.takers.iter().filter_map(|&it| sides.of(it)) {
                takes.add(record.number, side, teams);
                kinds
                    .entry(key.0)
                    .or_default()
                    .add(record.number, side, teams);
            }
        }
    }
    let finish = |(mut row, takes): (PickupRow, Takes)| {
        row.takes_by_side = (0..teams).map(|side| takes.of(side)).collect();
        let owner = takes.owner(teams, 1).filter(|(_, it)| it.is_suspect());
        row.owner = owner.map(|(side, _)| side as u8);
        row
    };
    let rows: Vec<_> = pickups.into_values().map(finish).collect();

    // Each side may well own what lies in its base, so only all of one kind together can be unfair.
    for (gives, takes) in kinds.iter().filter(|_| sides.are_meant_equal()) {
        let Some((side, excess)) = takes.owner(teams, kinds.len() * teams) else {
            continue;
        };
        let of_kind = rows.iter().filter(|row| row.gives == *gives);
        let most = of_kind.max_by_key(|row| row.takes_by_side.get(side).copied());
        let all: u64 = (0..teams).map(|side| takes.of(side)).sum();
        faults.weigh(excess, |is_found| {
            let message = format!(
                "The {} side {} the {gives} pickup, with {} of its takes ({} of {all}).",
                sides.name(side),
                if is_found { "owns" } else { "may own" },
                percent(excess.own.share),
                takes.of(side),
            );
            Finding {
                position: most.map(|row| row.position),
                ..Finding::new(FindingKind::OneSidedPickup, message)
            }
        });
    }
    faults.found.extend(neglected(&rows, scenery));
    rows
}

/// Rules may forbid a kind of pickup, and bots may have no use for it. So it counts against the map
/// only if there is no way to it, or if another of its kind is taken in match after match.
fn neglected(rows: &[PickupRow], scenery: &Scenery) -> Option<Finding> {
    let wanted = rows.iter().filter(|row| row.takes >= row.matches.into());
    let wanted: BTreeSet<_> = wanted.map(|row| &row.gives).collect();
    let is_cut_off = |row: &PickupRow| scenery.is_cut_off(row.position.into());
    let idle = rows
        .iter()
        .filter(|row| row.takes == 0 && row.matches >= FEWEST_MATCHES);
    let idle: Vec<_> = idle
        .filter(|row| wanted.contains(&row.gives) || is_cut_off(row))
        .collect();
    let first = idle.first()?;
    let name = |row: &&PickupRow| format!("the {} at {}", row.gives, coordinates(row.position));
    let more = idle.len().saturating_sub(MAX_NAMED);
    let more = (more > 0).then(|| format!("{more} more"));
    let names = list(idle.iter().take(MAX_NAMED).map(name).chain(more));
    let way = match idle.iter().all(|row| is_cut_off(row)) {
        true => " There is no way there from a start.",
        false => "",
    };
    let matches = count(first.matches.into(), "match");
    let message = format!("Nobody took {names} in {matches}.{way}");
    Some(Finding::new(FindingKind::UnusedPickup, message).at(first.position))
}
