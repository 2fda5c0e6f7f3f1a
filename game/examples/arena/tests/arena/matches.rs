//! Whole matches of bots on the shipped maps.

use std::{collections::BTreeSet, time::Duration};

use fyrox_muster::{
    net::Application,
    prelude::*,
    testing::{Conditions, Harness, NewClient},
};

use crate::shipped::{COURTYARD, FOUNDRY, eliminations, open, plan};

fn is_over(harness: &Harness) -> bool {
    harness.world().game_state().results().is_some()
}

#[test]
fn six_bots_finish_team_slayer_to_three_on_foundry_within_30_seconds() {
    for seed in 0..100 {
        let mut harness = open(plan(&FOUNDRY, "test_team_slayer", 6), seed);
        assert!(harness.advance_until(30.0, is_over).unwrap(), "seed {seed}");
    }
}

#[test]
fn bots_finish_slayer_on_courtyard() {
    for seed in 0..10 {
        let mut harness = open(plan(&COURTYARD, "test_slayer", 4), seed);
        assert!(harness.advance_until(60.0, is_over).unwrap(), "seed {seed}");
    }
}

#[test]
fn bots_use_both_weapons_and_seldom_kill_themselves_or_their_own_side() {
    let mut plan = plan(&FOUNDRY, "team_slayer", 8);
    plan.rules.rules.score_goal = 0;
    let mut harness = open(plan, 1);
    harness.advance_seconds(300.0).unwrap();
    let deaths = eliminations(&harness);
    let kills: Vec<_> = deaths
        .iter()
        .filter(|death| death.kind == EliminationKind::Kill)
        .collect();
    assert!(
        kills.len() * 100 >= deaths.len() * 95,
        "{} of {}",
        kills.len(),
        deaths.len()
    );
    for cause in ["rifle", "grenade"] {
        assert!(kills.iter().any(|kill| kill.cause == cause), "{cause}");
    }
}

#[test]
fn a_lone_bot_roams_both_storeys_of_every_quarter_and_lives() {
    let mut harness = open(plan(&FOUNDRY, "team_slayer", 1), 1);
    let mut visited = BTreeSet::new();
    for _ in 0..300 {
        harness.advance_seconds(1.0).unwrap();
        let world = harness.world();
        let at = world
            .transform(world.players()[0].pawn.expect("it died"))
            .unwrap()
            .position;
        visited.insert([at.x > 0.0, at.y > 3.5, at.z > 0.0]);
    }
    assert_eq!(visited.len(), 8);
}

#[test]
fn the_same_seed_gives_the_same_match_tick_for_tick() {
    let checksums = |seed| {
        let mut harness = open(plan(&FOUNDRY, "team_slayer", 8), seed);
        let ticks = (0..1200).map(|_| {
            harness.advance(1).unwrap();
            harness.world().checksum()
        });
        ticks.collect::<Vec<_>>()
    };
    let first = checksums(7);
    assert!(first == checksums(7) && first != checksums(8));
}

#[test]
fn a_client_that_a_brain_plays_over_a_bad_link_scores() {
    let mut harness = open(plan(&FOUNDRY, "slayer", 3), 1);
    let link = Conditions::PERFECT
        .with_round_trip(Duration::from_millis(150))
        .with_jitter(Duration::from_millis(20))
        .with_loss(0.05);
    let client = harness.join(NewClient::from(Application::new("Ann").autoplaying()).over(link));
    harness.advance_seconds(120.0).unwrap();
    let tally = harness
        .world()
        .player(harness.player(client).unwrap())
        .unwrap()
        .tally;
    assert!(tally.kills >= 3 && tally.suicides <= 1, "{tally:?}");
}
