//! The other weapons, loadouts and switching.

use arena::{Arsenal, Flight, Grenade, GrenadePouch, HitLanded, Loadout, SoldierInput};
use fyrox_muster::{
    prelude::*,
    testing::{ClientId, NewClient},
};

use crate::{
    range::{Range, WALL, doing, lag},
    shipped::eliminations,
};

/// Ann with these, and Bob of the other team straight ahead of her, with his back to her.
pub fn duel(words: &[&str], distance: f32) -> (Range, ClientId, ClientId) {
    let mut range = Range::new();
    let (ann, bob) = (
        range.enter("Ann", Vec3::ZERO),
        range.enter("Bob", Vec3::Z * distance),
    );
    range.equip(range.pawn(ann), words);
    range.wait(0.5);
    (range, ann, bob)
}

fn firing_at(height: f32, distance: f32) -> SoldierInput {
    doing(|input| (input.fire, input.pitch) = (true, (height - 1.6).atan2(distance)))
}

pub fn causes(range: &Range) -> Vec<&str> {
    let deaths = eliminations(&range.0).into_iter();
    deaths.map(|death| death.cause.as_str()).collect()
}

#[test]
fn a_shotgun_kills_from_near_in_one_wound_and_fades_with_distance() {
    let (mut range, ann, _) = duel(&["shotgun"], 3.0);
    range.tap(ann, firing_at(1.1, 3.0));
    assert_eq!(
        (causes(&range), range.told::<HitLanded>(ann).len()),
        (vec!["shotgun"], 1)
    );

    let [near, far, beyond] = [7.0, 15.0, 30.0].map(|distance| {
        let (mut range, ann, bob) = duel(&["shotgun"], distance);
        range.tap(ann, firing_at(1.1, distance));
        range.health(bob)
    });
    assert!(
        near < far && far < beyond && beyond == 100.0,
        "{near} {far}"
    );
}

#[test]
fn a_marksman_rifle_takes_two_shots_to_the_body_and_one_to_the_head() {
    let (mut range, ann, bob) = duel(&["marksman"], 35.0);
    range.tap(ann, firing_at(1.1, 35.0));
    assert_eq!(range.health(bob), 40.0);
    let (mut range, ann, _) = duel(&["marksman"], 35.0);
    range.tap(ann, firing_at(1.6, 35.0));
    assert_eq!(causes(&range), ["marksman"]);
}

#[test]
fn a_rocket_takes_time_to_arrive_kills_whom_it_strikes_and_leaves_nothing_behind() {
    let (mut range, ann, bob) = duel(&["rocket"], 26.0);
    range.tap(ann, firing_at(1.1, 26.0));
    range.wait(0.5);
    assert_eq!(range.health(bob), 100.0);
    range.wait(1.0);
    assert_eq!(causes(&range), ["rocket"]);
    assert_eq!(eliminations(&range.0)[0].killer, Some(range.player(ann)));
    assert_eq!(range.0.world().actors_with::<Grenade>().count(), 0);
}

#[test]
fn a_rocket_at_a_near_wall_hurts_its_shooter_and_nobody_behind_it() {
    let mut range = Range::new();
    let (ann, bob) = (
        range.enter("Ann", WALL),
        range.enter("Bob", WALL + Vec3::Z * 3.0),
    );
    range.equip(range.pawn(ann), &["rocket"]);
    range.tap(ann, doing(|input| input.fire = true));
    range.wait(0.5);
    assert!(range.health(ann) < 60.0 && range.health(bob) == 100.0);
}

#[test]
fn every_weapon_hits_a_runner_where_a_lagging_shooter_sees_them() {
    for (word, distance) in [
        ("shotgun", 3.0),
        ("marksman", 20.0),
        ("rocket", 4.5),
        ("melee", 1.5),
    ] {
        let mut range = Range::new();
        let ann = range.enter(NewClient::named("Ann").over(lag(200)), Vec3::ZERO);
        let bob = range.enter("Bob", Vec3::new(8.0, 0.0, distance));
        let target = range.pawn(bob);
        range.equip(range.pawn(ann), &[word]);
        range.wait(1.0);
        range.hold(bob, doing(|input| input.movement = Vec2::X));
        let lead = if word == "rocket" { 1.15 } else { 0.2 };
        let is_ahead = |game: &fyrox_muster::testing::Harness| {
            let screen = game.client(ann).world().unwrap();
            screen.transform(target).unwrap().position.x < lead
        };
        assert!(range.0.advance_until(3.0, is_ahead).unwrap());
        range.tap(ann, firing_at(1.2, distance));
        range.wait(0.8);
        let is_hit = !range.told::<HitLanded>(ann).is_empty();
        // Only a direct hit of a rocket kills.
        assert!(
            is_hit && (word != "rocket" || causes(&range) == ["rocket"]),
            "{word}"
        );
    }
}

#[test]
fn switching_and_firing_show_at_once_and_need_no_correction() {
    let mut range = Range::new();
    let ann = range.enter(NewClient::named("Ann").over(lag(150)), Vec3::ZERO);
    let (bob, pawn) = (range.enter("Bob", Vec3::X * 9.0), range.pawn(ann));
    range.equip(pawn, &["rifle", "rocket"]);
    range.wait(1.0);
    let seen_by = |range: &Range, who| {
        let state = range
            .0
            .client(who)
            .world()
            .unwrap()
            .state::<Arsenal>(pawn)
            .unwrap();
        (state.held(), state.shots, state.in_hand().rounds)
    };
    range.hold(ann, doing(|input| input.weapon = 4));
    range.0.advance(3).unwrap();
    assert_eq!(
        (seen_by(&range, ann), range.held(pawn)),
        ((Some(3), 0, 2), Some("rifle"))
    );
    range.wait(0.5);
    range.hold(ann, doing(|input| input.fire = true));
    range.0.advance(3).unwrap();
    assert_eq!(seen_by(&range, ann), (Some(3), 1, 1));
    let flight = Flight::foresee_rocket(range.0.client(ann).world().unwrap(), pawn).unwrap();
    assert!(flight.alone(0.2).unwrap().z > 5.0);
    range.wait(0.5);
    assert_eq!(
        [seen_by(&range, ann), seen_by(&range, bob)],
        [(Some(3), 1, 1), (Some(3), 1, 0)]
    );
}

#[test]
fn a_switch_waits_for_the_last_shot_and_ignores_what_is_not_carried() {
    let (mut range, ann, _) = duel(&["marksman", "rifle"], -10.0);
    let pawn = range.pawn(ann);
    for weapon in [2, 200] {
        range.tap(ann, doing(|input| input.weapon = weapon));
        assert_eq!(range.held(pawn), Some("marksman"));
    }
    range.tap(ann, doing(|input| input.fire = true));
    range.hold(ann, doing(|input| (input.weapon, input.fire) = (1, true)));
    range.wait(0.3);
    assert_eq!(range.held(pawn), Some("marksman"));
    range.wait(0.3);
    assert_eq!((range.held(pawn), range.rounds(pawn)), (Some("rifle"), 30));
    range.wait(0.4);
    assert!(range.rounds(pawn) < 30);
}

#[test]
fn a_new_loadout_replaces_everything_and_names_a_word_that_it_does_not_know() {
    let (mut range, ann, _) = duel(&["rifle", "grenade"], 10.0);
    let pawn = range.pawn(ann);
    let outcome = range
        .0
        .act(|ctx| Loadout::equip(ctx, pawn, &["Shotgun", "laser"]));
    assert_eq!(
        outcome.unwrap_err().to_string(),
        "the loadout has `laser`, which this pawn cannot carry. \
         Use some of: rifle, shotgun, marksman, rocket, grenade, melee."
    );
    range.wait(0.5);
    let screen = range.0.client(ann).world().unwrap();
    assert!(screen.state::<Arsenal>(pawn).unwrap().carried().eq([1]));
    assert_eq!(screen.state::<GrenadePouch>(pawn).unwrap().grenades, 0);
}

#[test]
fn what_others_carry_costs_nothing_while_it_does_not_change() {
    let [rifle, all] = [&["rifle"][..], &["rocket", "shotgun", "marksman", "melee"]].map(|words| {
        let (mut range, ann, bob) = duel(words, 10.0);
        range.hold(ann, doing(|input| input.movement = Vec2::X));
        range.wait(1.0);
        let before = range.0.client(bob).stats().bytes_in;
        range.wait(2.0);
        range.0.client(bob).stats().bytes_in - before
    });
    assert!(rifle > 0 && rifle == all, "{rifle} {all}");
}
