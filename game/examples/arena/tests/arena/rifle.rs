//! Shooting, reloading and healing.

use std::time::Duration;

use arena::{Arsenal, HitLanded, SoldierInput, Wounded};
use fyrox_muster::{
    net::Opening,
    prelude::*,
    testing::{ClientId, Conditions, NewClient},
};

use crate::{
    range::{self, Range, WALL, doing},
    shipped::eliminations,
};

const DISTANCE: f32 = 10.0;
const CHEST: f32 = 1.1;
const HEAD: f32 = 1.6;

/// Ann, with Bob of the other team straight ahead of her.
fn duel(at: Vec3) -> (Range, ClientId, ClientId) {
    let mut range = Range::new();
    let (ann, bob) = (
        range.enter("Ann", at),
        range.enter("Bob", at + Vec3::Z * DISTANCE),
    );
    range.wait(0.5);
    (range, ann, bob)
}

fn firing_at(height: f32) -> SoldierInput {
    doing(|input| (input.fire, input.pitch) = (true, (height - HEAD).atan2(DISTANCE)))
}

#[test]
fn a_held_trigger_kills() {
    let (mut range, ann, bob) = duel(Vec3::ZERO);
    range.hold(ann, firing_at(CHEST));
    range.wait(1.2);
    let [kill] = eliminations(&range.0)[..] else {
        panic!("not one elimination")
    };
    assert_eq!(
        (kill.killer, kill.victim),
        (Some(range.player(ann)), range.player(bob))
    );
    assert_eq!(
        (kill.kind, kill.cause.as_str()),
        (EliminationKind::Kill, "rifle")
    );
    let hits: Vec<_> = range
        .told::<HitLanded>(ann)
        .iter()
        .map(|hit| hit.is_fatal)
        .collect();
    assert_eq!(
        hits,
        [false, false, false, false, false, false, false, true]
    );
}

#[test]
fn the_head_counts_double_and_a_shot_over_it_misses() {
    let losses = [CHEST, HEAD, 1.9].map(|height| {
        let (mut range, ann, bob) = duel(Vec3::ZERO);
        range.tap(ann, firing_at(height));
        100.0 - range.health(bob)
    });
    assert_eq!(losses, [13.0, 26.0, 0.0]);
}

#[test]
fn a_wall_stops_a_shot() {
    let (mut range, ann, bob) = duel(WALL);
    range.tap(ann, firing_at(CHEST));
    assert_eq!(
        (range.rounds(range.pawn(ann)), range.health(bob)),
        (29, 100.0)
    );
}

#[test]
fn a_hit_is_told_to_its_two_sides_alone() {
    let (mut range, ann, bob) = duel(Vec3::ZERO);
    let cat = range.enter("Cat", Vec3::X * 5.0);
    range.tap(ann, firing_at(CHEST));
    range.wait(0.3);
    let counts = [ann, bob, cat].map(|who| {
        (
            range.told::<HitLanded>(who).len(),
            range.told::<Wounded>(who).len(),
        )
    });
    assert_eq!(counts, [(1, 0), (0, 1), (0, 0)]);
    assert!(Vec3::from(range.told::<Wounded>(bob)[0].from).distance(Vec3::Y * HEAD) < 0.05);
}

#[test]
fn others_see_the_shots_but_not_the_ammunition() {
    let (mut range, ann, bob) = duel(WALL);
    (0..3).for_each(|_| range.tap(ann, firing_at(CHEST)));
    range.wait(0.3);
    let seen_by = |who| {
        let rifle = range
            .0
            .client(who)
            .world()
            .unwrap()
            .state::<Arsenal>(range.pawn(ann))
            .unwrap();
        (rifle.shots, rifle.in_hand().rounds)
    };
    assert_eq!([seen_by(ann), seen_by(bob)], [(3, 27), (3, 0)]);
}

#[test]
fn an_empty_magazine_is_changed_and_nothing_is_fired_meanwhile() {
    let (mut range, ann, _) = duel(WALL);
    let pawn = range.pawn(ann);
    range.hold(ann, firing_at(CHEST));
    range.wait(3.2);
    assert_eq!(range.rounds(pawn), 0);
    range.wait(1.2);
    assert_eq!(range.rounds(pawn), 0);
    range.wait(0.6);
    assert!((24..30).contains(&range.rounds(pawn)));
}

#[test]
fn a_part_used_magazine_is_changed_on_request() {
    let (mut range, ann, _) = duel(WALL);
    range.tap(ann, firing_at(CHEST));
    range.tap(ann, doing(|input| input.reload = true));
    range.tap(ann, firing_at(CHEST));
    assert_eq!(range.rounds(range.pawn(ann)), 29);
    range.wait(1.5);
    assert_eq!(range.rounds(range.pawn(ann)), 30);
}

#[test]
fn health_comes_back_after_a_pause() {
    let (mut range, ann, bob) = duel(Vec3::ZERO);
    range.tap(ann, firing_at(HEAD));
    range.wait(3.5);
    assert_eq!(range.health(bob), 74.0);
    range.wait(2.0);
    assert_eq!(range.health(bob), 100.0);
}

#[test]
fn a_held_trigger_does_nothing_before_the_start_or_after_the_end() {
    let mut plan = range::plan();
    plan.opening = Opening::WaitFor(1);
    let mut range = Range::with(plan);
    let ann = range.enter("Ann", Vec3::ZERO);
    range.hold(ann, doing(|input| (input.fire, input.yaw) = (true, 1.0)));
    range.wait(2.0);
    assert_eq!(range.0.world().game_state().phase(), Phase::Waiting);
    assert_eq!(range.rounds(range.pawn(ann)), 30);
    assert!(
        (range.transform(ann).yaw() - 1.0).abs() < 0.01,
        "she may look"
    );

    let is_playing = |harness: &fyrox_muster::testing::Harness| {
        harness.world().game_state().phase() == Phase::Playing
    };
    assert!(range.0.advance_until(5.0, is_playing).unwrap());
    range.wait(1.0);
    range.0.act(|ctx| ctx.end_match(None)).unwrap();
    let left = range.rounds(range.pawn(ann));
    range.wait(1.0);
    assert!(left < 25);
    assert_eq!(range.rounds(range.pawn(ann)), left);
}

#[test]
fn shots_at_a_strafing_target_hit_where_a_lagging_shooter_sees_it() {
    let mut range = Range::new();
    let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(150));
    let ann = range.enter(NewClient::named("Ann").over(link), Vec3::ZERO);
    let bob = range.enter("Bob", Vec3::new(5.0, 0.0, DISTANCE));
    range.wait(1.0);
    range.hold(bob, doing(|input| input.movement = Vec2::X));
    range.wait(0.5);
    let target = range.pawn(bob);
    for _ in 0..30 {
        let seen = range
            .0
            .client(ann)
            .world()
            .unwrap()
            .transform(target)
            .unwrap()
            .position;
        range.hold(
            ann,
            SoldierInput {
                yaw: seen.x.atan2(seen.z),
                ..firing_at(CHEST)
            },
        );
        range.0.advance(1).unwrap();
    }
    range.hold(ann, doing(|_| ()));
    range.wait(0.4);
    assert_eq!(range.rounds(range.pawn(ann)), 25);
    assert_eq!(range.health(bob), 100.0 - 5.0 * 13.0);
}
