//! What can be said of logic without playing it.

use super::*;

#[test]
fn each_clause_is_matched_with_the_nodes_that_it_reaches() {
    let rules = "logic = [{when = 'rings @clock', do = ['stop', 'count @clock', 'enable @gate', \"message '@not a tag'\"]}]";
    let wires = LogicNode::new().wire(Wire::new("reaches", "start")).wire(
        Wire::new("rings", "enable")
            .to(NodeKey(9))
            .only_if("is rde"),
    );
    let setup = setup(rules).place(node("clock", wires).with(Timer::new(1.0)), at(0.0, 0.0));
    let (registry, _, plan) = setup.build();
    let uses = survey_logic(registry.vocabulary(), &plan.map, Some(&plan.rules.rules));
    let found: Vec<_> = uses
        .iter()
        .map(|it| (it.key.as_str(), it.nodes.len(), it.fault.clone()))
        .collect();
    let expected = [
        ("wires[0].when", 0, Some(LogicFault::NotApplicable)),
        ("wires[0].do", 1, None),
        ("wires[1].when", 1, None),
        (
            "wires[1].if",
            0,
            Some(LogicFault::UnknownTeam("rde".into())),
        ),
        ("wires[1].do", 0, Some(LogicFault::MissingTarget)),
        ("rules.logic[0].when", 1, None),
        ("rules.logic[0].do[0]", 1, None),
        ("rules.logic[0].do[1]", 0, Some(LogicFault::NotApplicable)),
        (
            "rules.logic[0].do[2]",
            0,
            Some(LogicFault::MissingTag("gate".into())),
        ),
        ("rules.logic[0].do[3]", 0, None),
    ];
    assert_eq!(found, expected);
    assert_eq!(
        plan.map.shortfalls(&plan.rules),
        [Shortfall::MissingTag("gate".into())]
    );
}

#[test]
fn a_map_needs_the_prefabs_that_logic_spawns() {
    let rules = "logic = [{when = 'dies', do = ['spawn skull', 'spawn skul here']}]";
    let (registry, _, plan) = setup(rules).prefab(node("skull", LogicNode::new())).build();
    let uses = survey_logic(registry.vocabulary(), &plan.map, Some(&plan.rules.rules));
    let faults: Vec<_> = uses.into_iter().filter_map(|it| it.fault).collect();
    assert_eq!(faults, [LogicFault::MissingPrefab("skul".into())]);
    assert_eq!(
        plan.map.shortfalls(&plan.rules),
        [Shortfall::MissingPrefab("skul".into())]
    );
}
