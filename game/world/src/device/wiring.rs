//! What opens each door, as the map's wires and the rules have it.

use std::collections::BTreeSet;

use glam::Vec3;
use muster_rules::rules::Rules;

use crate::{LogicUse, Map, Origin, PrefabId, Vocabulary, WordKind, World, survey_logic};

/// Each action that a wire or a rule does to a placed node.
pub(crate) struct Wiring(Vec<Connection>);

struct Connection {
    /// The nodes whose event it follows.
    sources: Vec<PrefabId>,
    event: String,
    action: String,
    target: PrefabId,
    delay: f32,
}

/// Something that a player can do to set an action off.
pub(super) struct Switch {
    pub node: PrefabId,
    /// Whether it is to be used. Otherwise it is to be entered.
    pub takes_use: bool,
    /// The least seconds from that to the action.
    pub delay: f32,
}

impl Wiring {
    fn new(map: &Map, rules: &Rules) -> Self {
        // A game's own words open no door that this could know of.
        let clauses = survey_logic(&Vocabulary::default(), map, Some(rules));
        let of_kind = |kind| clauses.iter().filter(move |it| it.kind == kind);
        let connect = |action: &LogicUse| {
            let event = of_kind(WordKind::Event).find(|it| it.origin == action.origin)?;
            let (sources, delay) = match action.origin {
                Origin::Wire { node, index } => {
                    let wire = map.prefab(node)?.logic()?.wires.get(index)?;
                    (vec![node], wire.delay_seconds)
                }
                _ => (event.nodes.clone(), 0.0),
            };
            let connections = action.nodes.iter().map(|&target| Connection {
                sources: sources.clone(),
                event: event.word.clone(),
                action: action.word.clone(),
                target,
                delay,
            });
            Some(Vec::from_iter(connections))
        };
        Self(
            of_kind(WordKind::Action)
                .filter_map(connect)
                .flatten()
                .collect(),
        )
    }

    /// Whether a wire or a rule opens a door.
    pub(super) fn opens(&self, door: PrefabId) -> bool {
        self.does(&["open", "toggle"], door)
    }

    fn does(&self, actions: &[&str], node: PrefabId) -> bool {
        let mut all = self.0.iter();
        all.any(|it| it.target == node && actions.contains(&it.action.as_str()))
    }

    /// What sets off one of `actions` on `node`: at once, or by way of counters, timers and the like.
    pub(super) fn switches(&self, actions: &[&str], node: PrefabId) -> Vec<Switch> {
        let (mut switches, mut seen) = (Vec::new(), BTreeSet::from([node]));
        let mut open = vec![(node, 0.0)];
        while let Some((target, later)) = open.pop() {
            let leads_on = |it: &&Connection| {
                it.target == target && (target != node || actions.contains(&it.action.as_str()))
            };
            for connection in self.0.iter().filter(leads_on) {
                let (takes_use, delay) = (connection.event == "uses", later + connection.delay);
                for &node in &connection.sources {
                    if takes_use || connection.event == "enters" {
                        switches.push(Switch {
                            node,
                            takes_use,
                            delay,
                        });
                    } else if seen.insert(node) {
                        open.push((node, delay));
                    }
                }
            }
        }
        switches
    }
}

impl World {
    pub(super) fn wiring(&self) -> &Wiring {
        self.wiring
            .get_or_init(|| Wiring::new(self.map(), self.rules()))
    }
}

/// The shut doors on the way from one place to another that has fewest of them. `None` if there is
/// no way even with every door open. A wall that logic can reach counts as a door.
pub fn doors_between(
    map: &Map,
    from: Vec3,
    to: Vec3,
    is_shut: impl Fn(PrefabId) -> bool,
) -> Option<Vec<PrefabId>> {
    let (mesh, id) = (map.navigation().ok()?, |door| PrefabId(door as u16));
    let doors = muster_nav::doors_between(mesh, from, to, |door| is_shut(id(door)))?;
    Some(doors.into_iter().map(id).collect())
}
