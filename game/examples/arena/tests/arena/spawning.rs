//! `safest` beside every other spawn policy, on a shipped map.

use std::ops::ControlFlow;

use fyrox_muster::{
    Registry,
    playtest::{Figure, Playtest, Report, baselines},
};

use crate::shipped::{FOUNDRY, plan};

fn play(policy: &str, matches: u32) -> Report {
    let registry = arena::game().registry().clone();
    let registry = baselines()
        .into_iter()
        .fold(registry, Registry::with_spawn_policy);
    let mut plan = plan(&FOUNDRY, "slayer", 6);
    plan.rules.rules.spawn_policy = policy.into();
    let mut test = Playtest::new(registry, plan);
    test.trials = false;
    test.matches = 1..=matches;
    test.run(|_| ControlFlow::Continue(())).unwrap()
}

fn figure(report: &Report, figure: Figure) -> f64 {
    report.figures.estimate(figure).unwrap().value
}

/// Early deaths are too rare for a few matches to rank the best two policies by them, so each
/// policy is beaten on being seen, and their mean on deaths.
#[test]
fn safest_is_seen_less_than_any_other_policy_and_killed_half_as_often_as_they_are() {
    let safest = play("safest", 3);
    let others = [
        "farthest",
        "random",
        "quake3",
        "lyra",
        "xonotic",
        "teeworlds",
    ];
    let mut mean_deaths = 0.0;
    for policy in others {
        let other = play(policy, if policy == "teeworlds" { 2 } else { 1 });
        let seen = [&safest, &other].map(|it| figure(it, Figure::SeenAtSpawn));
        assert!(seen[0] < seen[1], "{policy}: {seen:?}");
        mean_deaths += figure(&other, Figure::SpawnDeaths) / others.len() as f64;
    }
    let deaths = figure(&safest, Figure::SpawnDeaths);
    assert!(deaths <= mean_deaths / 2.0, "{deaths} and {mean_deaths}");
    assert!(figure(&safest, Figure::StartEntropy) > 0.6);
}
