//! The figures of a set of lives: all of a report's, or those from one start.

use super::record::Life;
use crate::{
    Figure, Figures,
    stats::{Curve, Proportion},
};

/// A life, and the place of its match among the records. Those of one match are next to each other.
pub(super) type Lived<'a> = (usize, &'a Life);

pub(super) fn of_lives(lives: &[Lived<'_>]) -> Figures {
    let mut figures = Figures {
        spawns: respawns(lives).count() as u64,
        ..Figures::default()
    };
    figures.set(
        Figure::SpawnDeaths,
        spawn_deaths(lives).map(Proportion::estimate),
    );
    let respawned: Vec<_> = respawns(lives).collect();
    figures.set(
        Figure::EarlyDeaths,
        early_deaths(&respawned).map(Proportion::estimate),
    );
    let deaths = deaths(lives);
    for (figure, seconds) in [(Figure::DeathsWithin5, 5.0), (Figure::DeathsWithin10, 10.0)] {
        figures.set(figure, deaths.within(seconds).map(Proportion::estimate));
    }
    figures.set(
        Figure::SeenAtSpawn,
        seen(&respawned).map(Proportion::estimate),
    );
    let waits = respawns(lives).filter_map(|(of_match, life)| life.wait_for_contact(of_match));
    figures.set(
        Figure::SecondsToContact,
        Curve::new(waits.collect()).median(),
    );
    figures
}

/// A plain count over all respawns, so that anyone gets the same from the log.
fn spawn_deaths(lives: &[Lived<'_>]) -> Option<Proportion> {
    let count = |lives: &[Lived<'_>]| {
        respawns(lives).fold((0.0, 0.0), |(early, all), (_, life)| {
            (early + f64::from(life.is_spawn_death()), all + 1.0)
        })
    };
    Proportion::of(lives.chunk_by(|a, b| a.0 == b.0).map(count))
}

/// Of all of `lives`, be they respawns or not.
pub(super) fn early_deaths(lives: &[Lived<'_>]) -> Option<Proportion> {
    let count = |lives: &[Lived<'_>]| {
        let early = lives.iter().filter(|(_, life)| life.is_early_death());
        (early.count() as f64, lives.len() as f64)
    };
    Proportion::of(lives.chunk_by(|a, b| a.0 == b.0).map(count))
}

/// Likewise.
pub(super) fn seen(lives: &[Lived<'_>]) -> Option<Proportion> {
    let count = |lives: &[Lived<'_>]| {
        let known = lives.iter().filter_map(|(_, life)| life.seen_from.as_ref());
        known.fold((0.0, 0.0), |(seen, all), from| {
            (seen + f64::from(!from.is_empty()), all + 1.0)
        })
    };
    Proportion::of(lives.chunk_by(|a, b| a.0 == b.0).map(count))
}

pub(super) fn respawns<'a>(lives: &[Lived<'a>]) -> impl Iterator<Item = Lived<'a>> {
    lives.iter().copied().filter(|(_, life)| life.is_respawn)
}

fn deaths(lives: &[Lived<'_>]) -> Curve {
    let waits = respawns(lives).map(|(of_match, life)| life.wait_for_death(of_match));
    Curve::new(waits.collect())
}
