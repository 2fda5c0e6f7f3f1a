//! Where zones, items and destinations stand.

use fyrox::script::ScriptTrait;
use fyrox_muster::{
    check::FindingCode::*,
    scripts::{Destination, Item, Zone},
};

use super::yard::*;
use crate::project::{at, pivot};

fn with(script: impl ScriptTrait, position: [f32; 3], build: impl FnOnce(&mut Yard)) -> Vec<Found> {
    let mut yard = Yard::new();
    pivot(&mut yard.scene, at("X", position).with_script(script));
    build(&mut yard);
    yard.found()
}

#[test]
fn objectives_on_the_floor_within_a_jump_or_round_a_pillar_are_fine() {
    assert_eq!(with(Destination::default(), [0.0; 3], |_| {}), []);
    assert_eq!(with(Item::default(), [0.0, 1.8, 0.0], |_| {}), []);
    let pillar = |yard: &mut Yard| _ = yard.solid([-1.5, 0.0, -1.5], [1.5, 9.0, 1.5]);
    assert_eq!(with(Zone::default(), [0.0; 3], pillar), []);
}

#[test]
fn an_objective_in_a_wall_is_blocked() {
    let block = |yard: &mut Yard| _ = yard.solid([-5.0, 0.0, -5.0], [5.0, 9.0, 5.0]);
    assert_eq!(
        with(Zone::default(), [0.0; 3], block),
        [error(ObjectiveBlocked, "X")]
    );
    let post = |yard: &mut Yard| _ = yard.solid([-0.2, 0.0, -0.2], [0.2, 3.0, 0.2]);
    assert_eq!(
        with(Item::default(), [0.0; 3], post),
        [warning(ObjectiveBlocked, "X")]
    );
}

#[test]
fn an_objective_that_is_walled_in_or_high_in_the_air_is_unreachable() {
    let unreachable = [error(ObjectiveUnreachable, "X")];
    assert_eq!(
        with(Zone::default(), [0.0; 3], |yard| yard.pen(4.0, 4.0, 0.0)),
        unreachable
    );
    assert_eq!(
        with(Zone::default(), [0.0; 3], |yard| yard.pen(4.0, 4.0, 2.0)),
        []
    );
    assert_eq!(with(Item::default(), [0.0, 5.0, 0.0], |_| {}), unreachable);
}

#[test]
fn an_item_needs_a_way_back_and_a_destination_does_not() {
    let pit = |yard: &mut Yard| _ = yard.solid([10.0, -4.0, -10.0], [20.0, -3.0, 10.0]);
    let down = [15.0, -3.0, 0.0];
    assert_eq!(
        with(Item::default(), down, pit),
        [error(ObjectiveUnreachable, "X")]
    );
    assert_eq!(with(Destination::default(), down, pit), []);
}

#[test]
fn an_objective_under_the_kill_height_is_reported_once() {
    let found = with(Item::default(), [0.0, -90.0, 0.0], |_| {});
    assert_eq!(found, [error(ObjectiveUnderKillHeight, "X")]);
}

#[test]
fn a_missing_objective_is_named_and_is_a_warning_for_the_game_modes_own_rules() {
    let mut yard = Yard::new();
    let hills = "name = 'Hills'\nrules.zones.tag = 'hill'";
    yard.project.write("game_types/hills.gametype", hills);
    let findings = yard.check(Some("hills")).findings;
    assert_eq!(found(&findings), [error(MissingObjective, "")]);
    assert!(findings[0].message.contains("no Zone tagged `hill`"));

    yard.mode().rules.zones.tag = "hill".into();
    assert_eq!(yard.found(), [warning(MissingObjective, "")]);
    pivot(
        &mut yard.scene,
        at("Hill", [0.0; 3]).with_script(Zone::default()),
    );
    assert_eq!(found(&yard.check(Some("hills")).findings), []);
}
