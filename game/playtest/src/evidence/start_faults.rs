//! The starts that are deadlier or more exposed than the rest, as played or in the trials.

use muster_world::Vec3;

use super::{
    doubt::{Excess, Faults},
    figures::{self, Lived},
    starts::Starts,
};
use crate::{
    Finding, FindingKind, Grade, Judgement, Spot, StartRow, stats::Proportion, words::percent,
};

/// A start stands out with this many times the others' share, and with a `Symptom`'s gap above it.
const LEAST_RATIO: f64 = 1.5;

struct Symptom {
    kind: FindingKind,
    share: fn(&[Lived<'_>]) -> Option<Proportion>,
    /// As played, and in the trials. It takes more there, since the policy spares players some of it.
    least_gaps: [f64; 2],
}

const SYMPTOMS: [Symptom; 2] = [
    Symptom {
        kind: FindingKind::DeadlyStart,
        share: figures::early_deaths,
        least_gaps: [0.05, 0.1],
    },
    Symptom {
        kind: FindingKind::ExposedStart,
        share: figures::seen,
        least_gaps: [0.25, 0.35],
    },
];

struct Lead<'a> {
    at: usize,
    kind: FindingKind,
    source: &'a Starts<'a>,
    excess: Excess,
}

impl Lead<'_> {
    /// The greater, the more it needs saying.
    fn gravity(&self) -> (bool, bool, u64) {
        let is_deadly = self.kind == FindingKind::DeadlyStart;
        let share = self.excess.own.share.to_bits();
        (self.excess.is_beyond_chance(), is_deadly, share)
    }
}

/// Each start gets the gravest thing that can be said of it, and no better a grade than that allows.
pub(super) fn add(faults: &mut Faults, rows: &mut [StartRow], sources: &[&Starts<'_>]) {
    // A start that kills everyone would make any other look safe beside it.
    let broken: Vec<_> = faults.found.iter().filter_map(|it| it.start).collect();
    let used = |source: &&Starts<'_>| (0..rows.len()).filter(|&at| source.is_judged(at)).count();
    let looks = sources.iter().map(used).sum();
    let lead = |at: usize, source, symptom: &Symptom| {
        let source: &Starts<'_> = source;
        let is_other =
            |start: Option<usize>| start.is_none_or(|it| it != at && !broken.contains(&it));
        let own = (symptom.share)(&source.judged_where(|start| start == Some(at)))?;
        let rival = (symptom.share)(&source.judged_where(is_other))?;
        let gap = symptom.least_gaps[usize::from(source.are_trials())];
        let matters = own.share >= (LEAST_RATIO * rival.share).max(rival.share + gap);
        let excess = Excess { own, rival, looks };
        (matters && excess.is_suspect()).then_some(Lead {
            at,
            kind: symptom.kind,
            source,
            excess,
        })
    };
    let gravest = |at| {
        let pairs = sources
            .iter()
            .flat_map(|&source| SYMPTOMS.iter().map(move |it| (source, it)));
        let leads = pairs.filter_map(|(source, symptom)| lead(at, source, symptom));
        leads.max_by_key(Lead::gravity)
    };
    let mut leads: Vec<_> = (0..rows.len()).filter_map(gravest).collect();
    // Nothing is left to settle about a start that the map check has condemned.
    leads.retain(|lead| lead.excess.is_beyond_chance() || !broken.contains(&lead.at));
    leads.sort_by_cached_key(|lead| std::cmp::Reverse(lead.gravity()));

    for lead in leads {
        let Some((row, judged)) = rows.get_mut(lead.at).zip(lead.source.judgement(lead.at)) else {
            continue;
        };
        let is_deadly = lead.kind == FindingKind::DeadlyStart;
        faults.weigh(lead.excess, |is_found| {
            row.lower_grade(match (is_found, is_deadly) {
                (true, true) => Grade::Bad,
                (true, false) => Grade::Poor,
                (false, _) if row.grade == Grade::Unknown => Grade::Unknown,
                (false, _) => Grade::Fair,
            });
            finding(&lead, row, &judged)
        });
        if is_deadly {
            row.judged = Some(judged);
        }
    }
    for at in broken {
        rows.get_mut(at)
            .into_iter()
            .for_each(|row| row.lower_grade(Grade::Bad));
    }
}

fn finding(lead: &Lead<'_>, row: &StartRow, judged: &Judgement) -> Finding {
    let Excess { own, rival, .. } = lead.excess;
    let (what, others, spot) = match lead.kind {
        FindingKind::DeadlyStart => {
            let spot = main_spot(&judged.killed_from, judged.early_death_count);
            ("die within 3 s", "do", spot)
        }
        _ => {
            // Several opponents may see one spawn.
            let watchers = judged.seen_from.iter().map(|spot| spot.count).sum::<u64>();
            let seen = (own.share * judged.spawns as f64) as u64;
            let spot = main_spot(&judged.seen_from, watchers.max(seen));
            ("are seen as they spawn", "are", spot)
        }
    };
    let mut causes = judged
        .other_causes
        .iter()
        .filter(|_| lead.kind == FindingKind::DeadlyStart);
    let how = match causes.find(|&(_, &deaths)| 2 * deaths > judged.early_death_count) {
        Some((cause, _)) => format!(", mostly by no opponent's hand ({cause})"),
        None => spot.map_or(String::new(), |spot| whence(row, spot)),
    };
    let when = match judged.in_trials {
        true => "with starts taken at random, ",
        false => "",
    };
    let (name, own, rival) = (&row.name, percent(own.share), percent(rival.share));
    let message =
        format!("{name}: {when}{own} {what}{how}. At the other starts, {rival} {others}.");
    Finding {
        start: Some(lead.at),
        ..Finding::new(lead.kind, message).at(spot.map_or(row.position, |(spot, _)| spot.position))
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

fn whence(row: &StartRow, (spot, how_often): (&Spot, &str)) -> String {
    let way = Vec3::from(spot.position) - Vec3::from(row.position);
    let height = match way.y {
        1.5.. => format!(" and {:.0} m above", way.y),
        ..=-1.5 => format!(" and {:.0} m below", -way.y),
        _ => String::new(),
    };
    let away = way.with_y(0.0).length();
    format!(", {how_often} from {spot}, {away:.0} m away{height}")
}
