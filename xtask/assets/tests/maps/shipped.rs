//! Loads each shipped map once, and opens matches on it.

use std::sync::{Arc, LazyLock};

use fyrox_muster::{
    Content, Mode, ModeKind, Registry,
    map::Map,
    net::{MatchPlan, ServerSettings},
    testing::Harness,
};

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data");
    Content::open(&car_ball::add_to(sumo::add_to(arena::game())), folder).unwrap()
});

pub static FOUNDRY: LazyLock<Arc<Map>> = LazyLock::new(|| load("foundry"));
pub static COURTYARD: LazyLock<Arc<Map>> = LazyLock::new(|| load("courtyard"));
pub static OUTPOST: LazyLock<Arc<Map>> = LazyLock::new(|| load("outpost"));
pub static RING: LazyLock<Arc<Map>> = LazyLock::new(|| load("ring"));

fn load(stem: &str) -> Arc<Map> {
    let path = CONTENT.find_map(stem).unwrap();
    CONTENT.load_map(path).unwrap().map
}

/// A match on `map` with nobody in it, run by `M` in place of the game's own mode.
pub fn open<M: Mode + Default>(map: &Arc<Map>) -> Harness {
    let kind = ModeKind::new::<M>(&map.settings().kind);
    let registry = Registry::new("Survey", "1").with_mode(kind);
    let mut plan = MatchPlan::direct(map.clone());
    plan.bots = 0;
    Harness::new(registry, ServerSettings::default(), plan).unwrap()
}
