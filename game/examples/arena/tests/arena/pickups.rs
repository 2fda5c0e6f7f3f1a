//! Taking pickups, and bots fetching them.

use arena::{GrenadePouch, Health, Pickup, PickupKind};
use fyrox_muster::{
    map::Prefab,
    net::MatchPlan,
    prelude::*,
    testing::{ClientId, Harness},
};

use crate::range::{self, CELL, Range, doing};

pub const PLACE: Vec3 = Vec3::new(5.0, 0.0, 10.0);

pub fn plan(kind: PickupKind, amount: u8, at: Vec3) -> MatchPlan {
    let pickup = Pickup {
        kind,
        weapon: "shotgun".into(),
        amount,
        respawn: 5.0,
    };
    let map = range::build(|map| {
        map.place(Prefab::new("pickup").with(pickup), Transform::at(at));
    });
    range::plan_on(&map)
}

fn stand_on(kind: PickupKind, amount: u8) -> (Range, ClientId, ActorId) {
    let mut range = Range::with(plan(kind, amount, PLACE));
    let ann = range.enter("Ann", PLACE);
    range.wait(0.5);
    let pawn = range.pawn(ann);
    (range, ann, pawn)
}

pub fn is_taken(world: &World) -> bool {
    world.actors_with::<Pickup>().next().unwrap().1.is_taken
}

#[test]
fn a_weapon_is_taken_in_hand_is_gone_with_its_rounds_and_comes_back() {
    let (mut range, ann, pawn) = stand_on(PickupKind::Weapon, 7);
    assert_eq!((range.held(pawn), range.rounds(pawn)), (Some("shotgun"), 6));
    let late = range.enter("Bob", Vec3::X * -9.0);
    assert!(is_taken(range.0.client(late).world().unwrap()));

    range.place(pawn, Vec3::ZERO, 0.0);
    range.hold(ann, doing(|input| input.fire = true));
    let is_spent = |game: &Harness| {
        let state = game.world().state::<arena::Arsenal>(pawn).unwrap();
        state.held() == Some(0) && state.shots == 7 && state.carried().eq([0])
    };
    assert!(range.0.advance_until(8.0, is_spent).unwrap());
    assert!(!is_taken(range.0.client(late).world().unwrap()));
}

#[test]
fn health_is_left_by_the_healthy_and_fills_no_more_than_full() {
    let (mut range, ann, pawn) = stand_on(PickupKind::Health, 60);
    assert!(!is_taken(range.0.world()));
    range.set_health(pawn, 70.0);
    range.wait(0.1);
    assert_eq!(range.health(ann), 100.0);
    range.set_health(pawn, 10.0);
    range.wait(4.5);
    assert_eq!(range.health(ann), 10.0);
    range.wait(0.6);
    assert_eq!(range.health(ann), 70.0);
}

#[test]
fn grenades_fill_the_pouch() {
    let (mut range, ann, pawn) = stand_on(PickupKind::Grenades, 2);
    assert!(!is_taken(range.0.world()));
    range.tap(ann, doing(|input| input.throw = true));
    assert!(is_taken(range.0.world()));
    assert_eq!(
        range
            .0
            .world()
            .state::<GrenadePouch>(pawn)
            .unwrap()
            .grenades,
        2
    );
}

#[test]
fn a_bot_fetches_a_weapon_that_it_lacks_and_health_when_it_is_hurt() {
    let mut range = Range::with(plan(PickupKind::Weapon, 12, PLACE));
    range.bot(Vec3::X * -8.0, 4.0);
    assert!(
        range
            .0
            .advance_until(4.5, |game| is_taken(game.world()))
            .unwrap()
    );

    let mut range = Range::with(plan(PickupKind::Health, 60, PLACE));
    let bot = range.bot(Vec3::ZERO, 4.0);
    range.set_health(bot, 30.0);
    range.wait(3.5);
    assert_eq!(range.0.world().state::<Health>(bot).unwrap().points, 90.0);
}

#[test]
fn a_bot_does_not_wait_by_a_pickup_that_it_cannot_reach() {
    let mut range = Range::with(plan(PickupKind::Weapon, 12, CELL));
    let bot = range.bot(CELL + Vec3::X * 4.0, 0.0);
    let has_left =
        |game: &Harness| game.world().transform(bot).unwrap().position.distance(CELL) > 12.0;
    assert!(range.0.advance_until(10.0, has_left).unwrap());
}
