//! Which wires and rules can ever run, following what enables, unlocks, starts and counts what.

use std::collections::BTreeSet;

use muster_world::{
    Button, Door, LogicUse, Map, Mover, Opens, Origin, Prefab, PrefabId, Rules, Timer, Vocabulary,
    WaveSpawner, WordKind, survey_logic,
};

const OPENING: &[&str] = &["open", "toggle"];

/// A map's logic under one set of rules. It knows Muster's own words, and takes it that a game's
/// events can happen and that any condition can hold.
pub(super) struct Liveness<'a> {
    map: &'a Map,
    pub clauses: Vec<LogicUse>,
    live: BTreeSet<Origin>,
}

impl<'a> Liveness<'a> {
    pub fn new(vocabulary: &Vocabulary, map: &'a Map, rules: &Rules) -> Self {
        let mut this = Self {
            map,
            clauses: survey_logic(vocabulary, map, Some(rules)),
            live: BTreeSet::new(),
        };
        loop {
            let events = this.clauses.iter().filter(|it| it.kind == WordKind::Event);
            let waiting = events.filter(|it| it.fault.is_none() && !this.live.contains(&it.origin));
            let woken = waiting.filter(|event| this.obstacle(event).is_none());
            let woken: Vec<_> = woken.map(|it| it.origin).collect();
            if woken.is_empty() {
                return this;
            }
            this.live.extend(woken);
        }
    }

    pub fn can_run(&self, origin: Origin) -> bool {
        self.live.contains(&origin)
    }

    /// Why an event never comes, and what to do.
    pub fn obstacle(&self, event: &LogicUse) -> Option<String> {
        if event.word == "signal" {
            let mut sent = self.actions().filter(|it| it.word == "signal");
            let is_sent = sent.any(|it| event.names.iter().all(|name| it.names.contains(name)));
            return (!is_sent)
                .then(|| "nothing sends that signal. Add a wire or a rule that does".into());
        }
        let of_node = |&node: &PrefabId| {
            let prefab = self.map.prefab(node)?;
            let name = prefab.name();
            if event.word == "waves_cleared" && prefab.part::<WaveSpawner>()?.waves == 0 {
                return Some(format!("the waves of `{name}` never end. Set its Waves"));
            }
            let (fault, action) = self.silence(&event.word, node, prefab)?;
            Some(format!(
                "`{name}` {fault}. Add a wire or a rule that does `{action}` to it"
            ))
        };
        let all: Option<Vec<_>> = event.nodes.iter().map(of_node).collect();
        all?.into_iter().next()
    }

    /// Whether a door, or a wall that logic can reach, is never out of the way.
    pub fn stays_shut(&self, node: PrefabId) -> bool {
        self.map.prefab(node).is_some_and(|prefab| {
            let is_gone = starts_disabled(prefab) || self.does(&["disable", "remove"], node);
            !is_gone && !prefab.part().is_some_and(|door| self.opens(node, &door))
        })
    }

    /// What keeps a node from raising `event`, and the action that would mend it.
    fn silence(&self, event: &str, node: PrefabId, prefab: &Prefab) -> Option<(&str, &str)> {
        let is_idle = |actions: &[&str]| !self.does(actions, node);
        match event {
            _ if starts_disabled(prefab) && is_idle(&["enable"]) => {
                Some(("is not Enabled, and nothing enables it", "enable"))
            }
            "uses" if prefab.part::<Button>()?.starts_locked && is_idle(&["unlock"]) => {
                Some(("is Locked, and nothing unlocks it", "unlock"))
            }
            "rings" if !prefab.part::<Timer>()?.starts_running && is_idle(&["start"]) => {
                Some(("does not start by itself, and nothing starts it", "start"))
            }
            "wave_begins" | "wave_cleared" | "waves_cleared"
                if !prefab.part::<WaveSpawner>()?.starts_running && is_idle(&["start"]) =>
            {
                Some(("does not start by itself, and nothing starts it", "start"))
            }
            "reaches" if is_idle(&["count"]) => Some(("is counted by nothing", "count")),
            "opened" | "closed" if !self.opens(node, &prefab.part()?) => {
                Some(("is opened by nothing", "open"))
            }
            "arrives" | "returns"
                if !prefab.part::<Mover>()?.starts_moving && is_idle(&["move", "move_to"]) =>
            {
                Some(("does not set off by itself, and nothing moves it", "move"))
            }
            _ => None,
        }
    }

    fn opens(&self, node: PrefabId, door: &Door) -> bool {
        // Even a wire that never runs keeps an automatic door from opening by itself.
        let is_wired = self.clauses.iter().any(|it| is_done(it, OPENING, node));
        let needs_logic =
            door.opens == Opens::ByLogic || door.opens == Opens::Automatic && is_wired;
        door.starts_open
            || (!door.starts_locked || self.does(&["unlock"], node))
                && (!needs_logic || self.does(OPENING, node))
    }

    fn does(&self, actions: &[&str], node: PrefabId) -> bool {
        self.actions().any(|it| is_done(it, actions, node))
    }

    fn actions(&self) -> impl Iterator<Item = &LogicUse> {
        let actions = self.clauses.iter().filter(|it| it.kind == WordKind::Action);
        actions.filter(|it| self.can_run(it.origin))
    }
}

fn is_done(clause: &LogicUse, actions: &[&str], node: PrefabId) -> bool {
    clause.kind == WordKind::Action
        && clause.nodes.contains(&node)
        && actions.contains(&clause.word.as_str())
}

fn starts_disabled(prefab: &Prefab) -> bool {
    prefab.logic().is_some_and(|node| node.starts_disabled)
}
