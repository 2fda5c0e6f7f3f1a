//! Blows.

use std::f32::consts::PI;

use fyrox_muster::prelude::*;

use crate::{
    range::{Range, WALL, doing},
    weapons::{causes, duel},
};

#[test]
fn a_blow_kills_from_behind_and_takes_two_from_the_front() {
    let (mut range, ann, _) = duel(&["rifle", "melee"], 1.5);
    range.tap(ann, doing(|input| input.melee = true));
    assert_eq!(causes(&range), ["melee"]);

    let (mut range, ann, bob) = duel(&["rifle", "melee"], 1.5);
    range.place(range.pawn(bob), Vec3::Z * 1.5, PI);
    range.hold(ann, doing(|input| (input.melee, input.fire) = (true, true)));
    range.wait(0.5);
    assert_eq!(
        (range.health(bob), range.rounds(range.pawn(ann))),
        (40.0, 30)
    );
    range.wait(0.4);
    assert_eq!(causes(&range), ["melee"]);
}

#[test]
fn a_blow_needs_the_word_and_reaches_neither_far_nor_through_a_wall() {
    for (words, distance) in [(["rifle"], 1.5), (["melee"], 2.6)] {
        let (mut range, ann, bob) = duel(&words, distance);
        range.tap(ann, doing(|input| input.melee = true));
        assert_eq!(range.health(bob), 100.0);
    }
    let mut range = Range::new();
    let ann = range.enter("Ann", WALL + Vec3::Z * 1.5);
    let bob = range.enter("Bob", WALL + Vec3::Z * 2.8);
    range.tap(ann, doing(|input| input.melee = true));
    assert_eq!(range.health(bob), 100.0);
}

#[test]
fn with_melee_alone_the_trigger_strikes() {
    let (mut range, ann, _) = duel(&["melee"], 1.5);
    assert_eq!(range.held(range.pawn(ann)), None);
    range.tap(ann, doing(|input| input.fire = true));
    assert_eq!(causes(&range), ["melee"]);
}
