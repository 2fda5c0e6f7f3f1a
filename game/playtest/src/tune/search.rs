//! The search: rounds of short matches, each with the starts that might be the best, by Thompson sampling.

use muster_space::Transform;
use muster_world::{Start, TickRate};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{
    Session, TuneError,
    exposure::Exposure,
    ground::Ground,
    layout::{Layout, Planner},
    model::{Model, Observation},
    regression::Tally,
    sites::{Scout, Sites},
    symmetry::Orbit,
};
use crate::{
    Playtest,
    evidence::{Fate, Life, Mark, Record},
    stats::Curve,
};

/// The rounds of a search, unless it has too few matches for so many.
const ROUNDS: u32 = 24;
/// The shares of the rounds that play the designer's starts, and starts that are scattered at random.
const BASELINE: f32 = 0.1;
const SCATTERED: f32 = 0.12;
/// How far the forecasts of the first round and of the last stray, in standard deviations.
const BOLDNESS: [f32; 2] = [0.9, 0.25];
/// A match of the search lasts this many seconds over the number of bots, within these limits.
const BOT_SECONDS: f32 = 900.0;
const SECONDS: [f32; 2] = [20.0, 240.0];
/// The search's matches have so many ticks a second at most. Starts rank much the same, for under half of the cost.
const TICK_RATE: u16 = 20;
/// The search aims for this share of the delay that is allowed, and leaves the rest for its own error.
const AIM: f64 = 0.85;
/// A death counts in full up to the first of these seconds, and not at all from the second. That is
/// steadier than a sharp limit, and a start gains nothing by putting a death off for a moment.
const EARLY: [f64; 2] = [2.6, 3.6];
/// The same for a fight that begins soon enough to end in such a death.
const AT_ONCE: [f64; 2] = [0.3, 2.5];

pub(super) struct Search<'a> {
    pub ground: &'a Ground<'a>,
    /// The enabled ones.
    pub starts: &'a [Start],
    pub orbits: &'a [Orbit],
}

impl Search<'_> {
    /// Where each start should be.
    pub fn run(&self, session: &mut Session<'_>) -> Result<Vec<Transform>, TuneError> {
        let (tuner, ground) = (session.tuner, self.ground);
        let (test, matches) = (short_matches(&tuner.playtest), tuner.search_matches());
        let rounds = ROUNDS.min(matches / 2);
        let [baseline, scattered] =
            [BASELINE, SCATTERED].map(|it| (it * rounds as f32).ceil() as u32);
        let played_by = |round: u32| matches * round / rounds;
        let mut random = Pcg64Mcg::seed_from_u64(test.seed);

        let own: Vec<_> = self.starts.iter().map(|it| it.transform).collect();
        let records = session.play_each(&test, &vec![own.clone(); played_by(baseline) as usize])?;
        let lives = || {
            records
                .iter()
                .flatten()
                .flat_map(|it| &it.lives)
                .filter(|it| it.is_respawn)
        };
        let waits = lives().filter_map(|life| life.wait_for_contact(0));
        let contact = Curve::new(waits.collect()).median().map(|it| it.value);
        let deaths: f32 = lives().map(earliness).sum();
        match lives().count() {
            0 => return Err(TuneError::NoRespawns),
            _ if deaths == 0.0 => return Ok(own),
            _ => {}
        }
        let usual_risk = deaths / lives().count() as f32;
        let in_time = contact.map(|it| it * (1.0 + AIM * (tuner.max_contact_ratio - 1.0)));

        let mut exposure = Exposure::new(ground);
        note_traffic(&mut exposure, ground, &records);
        session.pulse()?;
        let scout = Scout {
            map: &session.map,
            starts: self.starts,
            ground,
            exposure: &exposure,
            traffic: exposure.traffic(),
        };
        let sites = scout.sites(self.orbits, test.seed as u32);
        if sites.groups.iter().all(|group| group.options.is_empty()) {
            return Err(TuneError::NothingToMove);
        }
        let mut model = Model::new(ground, &sites.sites, sites.groups.len());
        let mut layouts = vec![Layout::from_iter(0..sites.groups.len()); records.len()];
        let (mut records, mut round) = (records, baseline);
        loop {
            let planner = Planner {
                sites: &sites,
                starts: self.starts,
                rules: &test.plan.rules.rules,
                exposure: &exposure,
                usual_risk,
            };
            for (layout, record) in layouts.iter().zip(&records) {
                let seen = record
                    .iter()
                    .flat_map(|it| observe(&planner, layout, it, test.tick_rate, in_time));
                seen.for_each(|it| model.observe(it));
            }
            model.learn(&sites.sites, &exposure.traffic());
            let mut best = layouts.clone();
            let forecast = model.caution();
            let costs = best
                .iter_mut()
                .map(|it| (planner.improve(it, &forecast, &mut random), it));
            let best = costs.min_by(|a, b| a.0.total_cmp(&b.0));
            let mut best = best.map_or_else(|| planner.own(), |it| it.1.clone());
            if round == rounds {
                planner.untangle(&mut best);
                return Ok(planner.poses(&best));
            }
            let left = (rounds - round) as f32 / rounds as f32;
            let boldness = BOLDNESS[1] + (BOLDNESS[0] - BOLDNESS[1]) * left;
            layouts.clear();
            for _ in played_by(round)..played_by(round + 1) {
                session.pulse()?;
                let mut layout = planner.scatter(&mut random);
                if round >= baseline + scattered {
                    // Half begin anew, so that the search can leave a layout that no one move improves.
                    if layouts.len() % 2 == 0 {
                        layout.clone_from(&best);
                    }
                    planner.improve(
                        &mut layout,
                        &model.guess(boldness, &mut random),
                        &mut random,
                    );
                }
                layouts.push(layout);
            }
            let poses: Vec<_> = layouts.iter().map(|it| planner.poses(it)).collect();
            records = session.play_each(&test, &poses)?;
            note_traffic(&mut exposure, ground, &records);
            round += 1;
        }
    }
}

/// The matches of the search: short and coarse, with starts taken at random, and of a seed of their own.
fn short_matches(playtest: &Playtest) -> Playtest {
    let mut test = playtest.as_trials();
    test.cut_off = cut_off(playtest, 1.0);
    test.seed = !playtest.seed;
    let coarse = TickRate::try_from(TICK_RATE.min(playtest.tick_rate.per_second()));
    test.tick_rate = coarse.unwrap_or(playtest.tick_rate);
    test
}

/// When to stop a match of `playtest` that is `times` as long as one of the search.
pub(super) fn cut_off(playtest: &Playtest, times: f32) -> f32 {
    let seconds =
        (BOT_SECONDS / f32::from(playtest.plan.bots.max(1))).clamp(SECONDS[0], SECONDS[1]);
    let countdown = playtest.plan.rules.rules.countdown_seconds;
    (times * seconds + countdown).ceil().min(playtest.cut_off)
}

fn note_traffic(exposure: &mut Exposure, ground: &Ground<'_>, records: &[Option<Record>]) {
    for mark in records.iter().flatten().flat_map(|record| &record.marks) {
        if let Mark::Walked(feet) = *mark {
            exposure.note_visit(ground, feet.0);
        }
    }
}

/// What a match showed of each group's site. A fight is timely within `in_time` seconds.
fn observe(
    planner: &Planner<'_>,
    layout: &Layout,
    record: &Record,
    rate: TickRate,
    in_time: Option<f64>,
) -> Vec<Observation> {
    let Sites { sites, .. } = planner.sites;
    let mut tallies = vec![[Tally::default(); 3]; layout.len()];
    // Of lives that began near the end, only the unlucky would be known.
    let last = record.simulated_seconds - EARLY[1].max(in_time.unwrap_or_default());
    let counts = |it: &&Life| {
        it.is_respawn && it.start.is_some() && f64::from(rate.seconds(it.tick)) <= last
    };
    for life in record.lives.iter().filter(counts) {
        // By place, since starts may share a name.
        let gaps = layout.iter().enumerate().flat_map(|(group, &site)| {
            let poses = sites[site].poses.iter();
            poses.map(move |pose| (group, pose.position.distance(life.position.0)))
        });
        let Some((group, _)) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)) else {
            continue;
        };
        for (sum, one) in tallies[group].iter_mut().zip(outcomes(life, in_time)) {
            (sum.hits, sum.trials) = (sum.hits + one.hits, sum.trials + one.trials);
        }
    }
    let tallies = tallies.into_iter().enumerate();
    let seen = tallies.map(|(group, tallies)| Observation {
        site: layout[group],
        meeting: planner.meeting(layout, group),
        tallies,
    });
    seen.collect()
}

/// What a life adds to each of the [`Odds`](super::model::Odds).
fn outcomes(life: &Life, in_time: Option<f64>) -> [Tally; 3] {
    let wait = life.wait_for_contact(0).filter(|wait| wait.came);
    let contact = wait.map_or(f64::INFINITY, |wait| wait.seconds);
    // Where most never fight, there is no time to keep to.
    let timely = in_time.map_or(1.0, |limit| ramp(contact, [0.9 * limit, 1.1 * limit]));
    let died = earliness(life);
    let at_once = match life.fate {
        // A fall needs no fight, and is as bad as one that is lost at once.
        Fate::DiedOtherwise(_) if died > 0.0 => died,
        _ => ramp(contact, AT_ONCE).min(timely),
    };
    let later = (timely - at_once).max(0.0);
    [(at_once, 1.0), (died, at_once), (later, 1.0 - at_once)]
        .map(|(hits, trials)| Tally { hits, trials })
}

/// How much of an early death a life ended in, whatever the cause.
fn earliness(life: &Life) -> f32 {
    match life.fate {
        Fate::CutShort => 0.0,
        _ => ramp(life.seconds, EARLY),
    }
}

/// 1 up to the first of `ends`, and 0 from the second.
fn ramp(seconds: f64, [from, to]: [f64; 2]) -> f32 {
    ((to - seconds) / (to - from).max(1e-6)).clamp(0.0, 1.0) as f32
}
