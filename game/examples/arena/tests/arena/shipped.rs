//! The shipped maps and game types, loaded once.

use std::sync::{Arc, LazyLock};

use fyrox_muster::{
    Content,
    event::Elimination,
    map::Map,
    net::{MatchPlan, Opening, ServerSettings},
    prelude::*,
    rules::ChosenRules,
    testing::Harness,
};

pub static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    Content::open(
        &car_ball::add_to(sumo::add_to(arena::game())),
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../../data"),
    )
    .unwrap()
});

pub static FOUNDRY: LazyLock<Arc<Map>> = LazyLock::new(|| load("foundry"));
pub static COURTYARD: LazyLock<Arc<Map>> = LazyLock::new(|| load("courtyard"));
pub static OUTPOST: LazyLock<Arc<Map>> = LazyLock::new(|| load("outpost"));

pub fn load(stem: &str) -> Arc<Map> {
    CONTENT
        .load_map(CONTENT.find_map(stem).unwrap())
        .unwrap()
        .map
}

/// A match of a shipped game type that waits for nobody.
pub fn plan(map: &Arc<Map>, game_type: &str, bots: u16) -> MatchPlan {
    let listing = CONTENT.game_types().find(game_type).unwrap();
    let mut plan = MatchPlan::new(map.clone());
    plan.rules = ChosenRules::of_game_type(listing.stem, &listing.game_type);
    (plan.bots, plan.opening) = (bots, Opening::Direct);
    plan
}

/// The plan, with each `key=value` applied as `--set` would.
pub fn changed(mut plan: MatchPlan, changes: &[&str]) -> MatchPlan {
    let (game, chosen) = (arena::game(), &mut plan.rules);
    for change in changes {
        let schema = game.rule_schema();
        schema
            .set(&mut chosen.rules, &mut chosen.game, change)
            .unwrap();
    }
    plan
}

pub fn open(plan: MatchPlan, seed: u64) -> Harness {
    open_at(60, plan, seed)
}

pub fn open_at(tick_rate: u16, plan: MatchPlan, seed: u64) -> Harness {
    let mut settings = ServerSettings::default();
    (settings.seed, settings.tick_rate) = (seed, tick_rate.try_into().unwrap());
    Harness::new(arena::game().registry().clone(), settings, plan).unwrap()
}

pub fn eliminations(harness: &Harness) -> Vec<&Elimination> {
    let events = harness.server_events().iter();
    events
        .filter_map(|event| match &event.kind {
            EventKind::Elimination(elimination) => Some(elimination),
            _ => None,
        })
        .collect()
}
