//! The things of a map that count for some game types only, and the map as each game type has it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{ChosenRules, Map, PrefabId, Start, fixture::Fixture};

/// How many of a map's variants are kept, each with its navmesh.
const MAX_VARIANTS: usize = 16;

/// Which game types something is for. A word stands for the game types that have it among their
/// [`layers`](crate::Rules::layers), or as the stem of their file, in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LayerFilter {
    only: Vec<String>,
    except: Vec<String>,
}

impl LayerFilter {
    /// One for the game types that a word of `only` stands for, or for all if it has none, but not
    /// for those of `except`. Each has spaces between its words.
    pub fn new(only: &str, except: &str) -> Self {
        let words = |text: &str| {
            let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
            let words = words.filter(|word| !word.is_empty());
            words.map(str::to_lowercase).collect()
        };
        Self {
            only: words(only),
            except: words(except),
        }
    }

    /// Whether it is for these rules.
    pub fn admits(&self, rules: &ChosenRules) -> bool {
        let mut layers = rules.rules.layers.iter().chain(&rules.game_type);
        let is_only = |layer: &String| self.only.contains(&layer.to_lowercase());
        (self.only.is_empty() || layers.clone().any(is_only))
            && !layers.any(|layer| self.except.contains(&layer.to_lowercase()))
    }
}

/// Something of a map that can be left out, by its place in the map's list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Optional {
    Start(usize),
    SpawnZone(usize),
    Hazard(usize),
    Placed(PrefabId),
}

/// A map's optional things, and the variants that have been made by leaving some out.
#[derive(Default)]
pub(super) struct Layers {
    pub filters: Vec<(Optional, LayerFilter)>,
    variants: Mutex<Vec<(Vec<Optional>, Arc<Map>)>>,
    /// For a variant, the placed actors that are there although they are optional.
    kept: Vec<PrefabId>,
    /// For a variant, what it does without.
    left_out: Vec<Optional>,
}

impl Layers {
    pub fn new(filters: Vec<(Optional, LayerFilter)>) -> Self {
        Self {
            filters,
            ..Self::default()
        }
    }
}

impl Map {
    /// The map as it is played by `rules`: the actors, spawn zones and hazards that are for other
    /// game types are left out, and such starts are disabled. Where that changes the ways through
    /// it, it has a navmesh of its own.
    /// [`World::map`](crate::World::map) is such a one.
    pub fn for_rules(self: &Arc<Self>, rules: &ChosenRules) -> Arc<Self> {
        self.variant(rules).unwrap_or_else(|| self.clone())
    }

    /// `None` if nothing in it is optional.
    pub(super) fn variant(&self, rules: &ChosenRules) -> Option<Arc<Self>> {
        self.layers.filters.first()?;
        let out = self.left_out(rules);
        let variants = self.layers.variants.lock();
        let mut variants = variants.unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = variants.iter().find(|(known, _)| *known == out) {
            return Some(known.clone());
        }
        let mut made = self.without(&out);
        let others = variants.iter().map(|(_, other)| &**other);
        if let Some(alike) = others.chain([self]).find(|it| it.has_ways_of(&made)) {
            made.navigation = alike.navigation.clone();
        }
        let made = Arc::new(made);
        if variants.len() >= MAX_VARIANTS {
            variants.remove(0);
        }
        variants.push((out, made.clone()));
        Some(made)
    }

    /// Whether a placed actor is for some game types only, and bots should count on it being there.
    /// A map that is no variant goes by its own rules.
    pub(super) fn optional_presence(&self, prefab: PrefabId) -> Option<bool> {
        let filters = self.layers.filters.iter();
        let own = filters.filter(|(thing, _)| *thing == Optional::Placed(prefab));
        let admitted = own.map(|(_, filter)| filter.admits(&self.settings.rules));
        let kept = self.layers.kept.contains(&prefab).then_some(true);
        kept.or(admitted.reduce(|all, one| all && one))
    }

    /// Whether one navmesh serves this and `other`, a variant of the same map.
    fn has_ways_of(&self, other: &Self) -> bool {
        let fixtures = |map: &Self| Vec::from_iter(Fixture::all_of(map).iter().map(|it| it.number));
        self.hazards == other.hazards && fixtures(self) == fixtures(other)
    }

    fn left_out(&self, rules: &ChosenRules) -> Vec<Optional> {
        let filters = self.layers.filters.iter();
        let out = filters.filter(|(_, filter)| !filter.admits(rules));
        out.map(|&(thing, _)| thing).collect()
    }

    fn without(&self, out: &[Optional]) -> Self {
        let mut starts = self.starts.clone();
        for (at, start) in starts.iter_mut().enumerate() {
            start.enabled &= !out.contains(&Optional::Start(at));
        }
        let mut placed = self.placed.clone();
        placed.retain(|&(prefab, _)| !out.contains(&Optional::Placed(prefab)));
        let optional = placed.iter().map(|&(prefab, _)| prefab);
        let optional = optional.filter(|&prefab| self.optional_presence(prefab).is_some());
        Self {
            name: self.name.clone(),
            digest: self.digest,
            settings: self.settings.clone(),
            level: self.level.clone(),
            starts,
            spawn_zones: kept(&self.spawn_zones, out, Optional::SpawnZone),
            atlas: OnceLock::new(),
            prefabs: self.prefabs.clone(),
            hazards: kept(&self.hazards, out, Optional::Hazard),
            navigation: self.navigation.unbaked().into(),
            layers: Layers {
                kept: optional.collect(),
                left_out: out.to_vec(),
                ..Layers::default()
            },
            placed,
        }
    }
}

/// The starts of a map from [`Map::for_rules`], without those that are for other game types.
pub fn played_starts(map: &Map) -> Vec<Start> {
    kept(&map.starts, &map.layers.left_out, Optional::Start)
}

/// A map from [`Map::for_rules`] with other starts in the place of its own. It shares the level and
/// the navmesh, so it is cheap to make.
pub fn with_starts(map: &Map, starts: Vec<Start>) -> Arc<Map> {
    Arc::new(Map {
        starts,
        navigation: map.navigation.clone(),
        layers: Layers {
            kept: map.layers.kept.clone(),
            left_out: map.layers.left_out.clone(),
            ..Layers::default()
        },
        ..map.without(&[])
    })
}

/// Those of `all` that are not `out`.
fn kept<T: Clone>(all: &[T], out: &[Optional], kind: fn(usize) -> Optional) -> Vec<T> {
    let all = all.iter().enumerate();
    let kept = all.filter(|&(at, _)| !out.contains(&kind(at)));
    kept.map(|(_, thing)| thing.clone()).collect()
}
