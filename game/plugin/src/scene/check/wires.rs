//! The findings about wires, and about rules of logic that do not fit the map.

use fyrox::{core::pool::Handle, scene::node::Node};
use muster_rules::game_type::Catalogue;
use muster_world::{LogicFault, LogicUse, Origin, Prefab, PrefabId, Rules, WordKind, prefabs_of};

use super::{Finding, FindingCode, Survey, liveness::Liveness};
use crate::scene::{
    content::Nodes,
    mirror::children,
    scripts::{Wire, wires_of},
};

/// A wire where the designer finds it.
struct Placed<'a> {
    node: &'a Node,
    /// Its row in its script.
    row: usize,
    wire: &'a Wire,
}

impl Survey {
    /// What the match makes of a node that has tags or wires, or is a wire's target.
    pub fn logic_node(&self, node: Handle<Node>) -> Option<&Prefab> {
        self.map
            .prefab(self.logic_nodes().find(|it| it.1 == node)?.0)
    }

    pub(super) fn logic_nodes(&self) -> impl Iterator<Item = (PrefabId, Handle<Node>)> {
        prefabs_of(&self.map).filter_map(|(id, prefab)| {
            let key = prefab.logic()?.key?;
            let mut actors = self.actors.iter().map(|(node, _)| *node);
            Some((id, actors.find(|node| node.index() == key.0)?))
        })
    }

    /// A wire's event must be able to come under the map's own rules, or those of some game type.
    pub(super) fn wire_findings(&self, nodes: &dyn Nodes, catalogue: &Catalogue) -> Vec<Finding> {
        let under = |rules| Liveness::new(&self.vocabulary, &self.map, rules);
        let own = under(&self.map.settings().rules.rules);
        let others = catalogue.listings().iter().map(|it| &it.game_type.rules);
        let others: Vec<_> = others
            .filter(|it| !it.logic.is_empty())
            .map(under)
            .collect();
        let mut findings = Vec::new();
        for (id, root) in self.logic_nodes() {
            for (index, placed) in self.wires_under(nodes, root).iter().enumerate() {
                let origin = Origin::Wire { node: id, index };
                let clauses = || own.clauses.iter().filter(|it| it.origin == origin);
                let faults = clauses().filter_map(|it| self.fault(nodes, placed, it));
                let found = self
                    .blank(placed)
                    .or_else(|| faults.min_by_key(|it| it.code != FindingCode::BadWire));
                findings.extend(found.or_else(|| {
                    let event = clauses().find(|it| it.kind == WordKind::Event)?;
                    let is_dead = !others.iter().any(|it| it.can_run(origin));
                    let why = own.obstacle(event).filter(|_| is_dead)?;
                    let detail = format!("`{}` cannot happen: {why}", event.word);
                    let finding =
                        self.on_wire(FindingCode::ImpossibleEvent, placed, "when", detail);
                    Some(finding.only_warning())
                }));
            }
        }
        findings
    }

    /// About the rules of the game type `name` whose tags the map has, but on the wrong nodes.
    pub(super) fn rule_findings(&self, name: &str, rules: &Rules) -> Vec<Finding> {
        let logic = Liveness::new(&self.vocabulary, &self.map, rules);
        let finding = |clause: &LogicUse| {
            let (Origin::Rule(row), word) = (clause.origin, &clause.word) else {
                return None;
            };
            let why = match &clause.fault {
                Some(LogicFault::NotApplicable) if clause.tags.is_empty() => {
                    "no node of the map is of a kind that it is for".to_owned()
                }
                Some(LogicFault::NotApplicable) => format!(
                    "it is not for the nodes that are tagged `{}`. Give the tag to another",
                    clause.tags.join("` or `")
                ),
                None if clause.kind == WordKind::Event => logic.obstacle(clause)?,
                _ => return None,
            };
            let (code, fault) = match clause.kind {
                WordKind::Event => (FindingCode::ImpossibleEvent, "cannot happen"),
                _ => (FindingCode::BadWire, "does nothing"),
            };
            let detail = format!("in Logic[{row}] of {name}, `{word}` {fault} here: {why}");
            Some(Finding::error(code, &self.file, None, detail).only_warning())
        };
        logic.clauses.iter().filter_map(finding).collect()
    }

    /// Those of one actor, in the match's order.
    fn wires_under<'a>(&self, nodes: &'a dyn Nodes, root: Handle<Node>) -> Vec<Placed<'a>> {
        let (mut all, mut open) = (Vec::new(), Vec::from_iter(nodes.look_up(root)));
        while let Some(node) = open.pop() {
            for wires in node.scripts().filter_map(wires_of) {
                all.extend(
                    (0..)
                        .zip(wires)
                        .map(|(row, wire)| Placed { node, row, wire }),
                );
            }
            let is_part = |it: &&Node| {
                it.is_enabled() && self.actors.iter().all(|(actor, _)| *actor != it.handle())
            };
            open.extend(children(nodes, node).rev().filter(is_part));
        }
        all
    }

    /// A warning only, since that is how every wire begins.
    fn blank(&self, placed: &Placed<'_>) -> Option<Finding> {
        let fields = [
            (
                &placed.wire.when,
                "when",
                "When is empty, so it never runs. Choose an event",
            ),
            (
                &placed.wire.action,
                "action",
                "Do is empty. Choose an action",
            ),
        ];
        let (_, field, detail) = fields.into_iter().find(|it| it.0.trim().is_empty())?;
        Some(
            self.on_wire(FindingCode::BadWire, placed, field, detail.into())
                .only_warning(),
        )
    }

    fn fault(&self, nodes: &dyn Nodes, placed: &Placed<'_>, clause: &LogicUse) -> Option<Finding> {
        let field = match clause.kind {
            WordKind::Event => "when",
            WordKind::Condition => "only_if",
            _ => "action",
        };
        let (word, target) = (&clause.word, nodes.look_up(placed.wire.target));
        let on = |code, field, detail: String| self.on_wire(code, placed, field, detail);
        let bad = |field, detail| on(FindingCode::BadWire, field, detail);
        Some(match clause.fault.as_ref()? {
            // What is at fault itself has been left out, and has a finding of its own.
            LogicFault::MissingTarget | LogicFault::MissingTag(_) if self.has_gaps => return None,
            LogicFault::MissingTarget => bad(
                "target",
                "its Target has been deleted or is disabled. Choose another, or remove the wire"
                    .into(),
            ),
            LogicFault::MissingTag(tag) => on(
                FindingCode::MissingTag,
                field,
                format!("no node is tagged `{tag}`. Add that to the Tags of one"),
            ),
            LogicFault::NotApplicable if clause.kind == WordKind::Event => on(
                FindingCode::ImpossibleEvent,
                field,
                format!(
                    "`{word}` cannot happen to this kind of node. Choose one of its own events"
                ),
            ),
            LogicFault::NotApplicable => bad(
                field,
                match target {
                    _ if !clause.tags.is_empty() => {
                        format!("`{word}` is not for the nodes that have that tag")
                    }
                    Some(target) => format!(
                        "`{word}` is not for `{}`. Choose another Target, or another word",
                        target.name()
                    ),
                    None => format!("`{word}` is not for this node. Choose a Target"),
                },
            ),
            // Some game type may call a team so.
            fault @ LogicFault::UnknownTeam(_) => bad(field, fault.to_string()).only_warning(),
            fault => bad(field, fault.to_string()),
        })
    }

    fn on_wire(
        &self,
        code: FindingCode,
        placed: &Placed<'_>,
        field: &str,
        detail: String,
    ) -> Finding {
        let (row, name) = (placed.row, Some(placed.node.name()));
        Finding {
            handle: Some(placed.node.handle()),
            field: Some(format!("wires[{row}].{field}")),
            ..Finding::error(code, &self.file, name, format!("Wires[{row}]: {detail}"))
        }
    }
}
