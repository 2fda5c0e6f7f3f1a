//! What a bot hears, when it runs, and how it uses each weapon.

use std::f32::consts::PI;

use arena::Health;
use fyrox_muster::{prelude::*, testing::Harness};

use crate::{
    bots::pin,
    range::{self, CELL, Range, WALL, doing},
    shipped::open,
    weapons::causes,
};

/// Whether a bot that is shut in the cell turns to what Ann does at `distance` from it, on every side.
fn turns_to(
    distance: f32,
    act: impl Fn(&mut Range, fyrox_muster::testing::ClientId, Vec3),
) -> bool {
    [Vec3::X, Vec3::NEG_Z, Vec3::new(0.7, 0.0, -0.7)]
        .into_iter()
        .all(|way| {
            let mut range = Range::new();
            let ann = range.enter("Ann", CELL + way * distance);
            range.equip(range.pawn(ann), &["rifle"]);
            let bot = range.bot(CELL, 0.0);
            range.wait(0.5);
            act(&mut range, ann, way);
            // It roams its cell, and so faces every way in passing.
            let mut facing = 0;
            (0..100).any(|_| {
                range.0.advance(1).unwrap();
                let forward = range.0.world().transform(bot).unwrap().forward();
                let from = range.0.world().transform(bot).unwrap().position;
                let is_facing =
                    forward.dot((range.transform(ann).position - from).normalize()) > 0.8;
                facing = if is_facing { facing + 1 } else { 0 };
                facing > 24
            })
        })
}

#[test]
fn a_bot_turns_to_a_shot_within_earshot() {
    let fire = |range: &mut Range, ann, _| range.hold(ann, doing(|input| input.fire = true));
    assert!(turns_to(15.0, fire));
    assert!(!turns_to(35.0, fire));
    assert!(!turns_to(15.0, |_, _, _| ()));
}

#[test]
fn a_bot_hears_steps_only_from_near() {
    let run = |range: &mut Range, ann, way: Vec3| {
        // To and fro across the line to the cell.
        for side in [1.0, -1.0] {
            range.hold(
                ann,
                doing(|input| input.movement = Vec2::new(way.z, way.x) * side),
            );
            range.wait(0.22);
        }
        range.hold(ann, doing(|_| ()));
    };
    assert!(turns_to(4.5, run));
    assert!(!turns_to(15.0, run));
}

#[test]
fn a_bot_turns_to_a_blast() {
    assert!(turns_to(22.0, |range, _, way| {
        let at = Transform::at(CELL + way * 15.0 + Vec3::Y * 0.2);
        range.0.act(|ctx| ctx.spawn("grenade", at)).unwrap();
        range.wait(2.0);
    }));
}

#[test]
fn a_hurt_bot_gets_out_of_sight_and_a_healthy_one_stands_its_ground() {
    let seconds_hidden = |health: f32, seed| {
        let mut range = Range(open(range::plan(), seed));
        let post = WALL + Vec3::new(4.0, 0.0, -7.0);
        let ann = range.enter("Ann", post);
        let (ann, bot) = (
            range.pawn(ann),
            range.bot(WALL + Vec3::new(7.5, 0.0, 2.5), PI),
        );
        range.equip(bot, &["rifle"]);
        range.set_health(bot, health);
        let hidden = (0..40).filter(|_| {
            pin(&mut range, &[(ann, post)], 0.1);
            let eye = |pawn| range.0.world().eye(pawn).unwrap().position;
            !range.0.world().line_of_sight(eye(ann), eye(bot))
        });
        hidden.count() as f32 * 0.1
    };
    let [hurt, healthy] = [20.0, 100.0]
        .map(|health| (0..5).map(|seed| seconds_hidden(health, seed)).sum::<f32>() / 5.0);
    assert!(hurt > 1.3 && healthy < 0.5, "{hurt} {healthy}");
}

#[test]
fn a_bot_that_cannot_heal_comes_back_to_fight() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::Z * 8.0);
    let (ann, bot) = (range.pawn(ann), range.bot(Vec3::ZERO, 0.0));
    range.equip(bot, &["rifle"]);
    range.set_health(bot, 20.0);
    let gap = |range: &Range| {
        range
            .0
            .world()
            .transform(bot)
            .unwrap()
            .position
            .distance(Vec3::Z * 8.0)
    };
    pin(&mut range, &[(ann, Vec3::Z * 8.0)], 4.0);
    assert!(gap(&range) > 18.0, "{}", gap(&range));
    assert!((0..30).any(|_| {
        pin(&mut range, &[(ann, Vec3::Z * 8.0)], 0.5);
        gap(&range) < 15.0
    }));
}

#[test]
fn a_bot_takes_the_weapon_that_suits_the_distance() {
    for (distance, word) in [(4.0, "shotgun"), (12.0, "rocket"), (35.0, "marksman")] {
        let mut range = Range::new();
        let ann = range.enter("Ann", Vec3::Z * distance);
        let (ann, bot) = (range.pawn(ann), range.bot(Vec3::ZERO, 0.0));
        range.equip(bot, &["rifle", "shotgun", "marksman", "rocket"]);
        let has_drawn = (0..120).any(|tick| {
            pin(
                &mut range,
                &[(bot, Vec3::ZERO), (ann, Vec3::Z * distance)],
                1.0 / 60.0,
            );
            tick > 30 && range.held(bot) == Some(word)
        });
        assert!(has_drawn, "{word}");
    }
}

#[test]
fn a_bot_kills_with_whatever_it_is_given_and_does_not_hurt_itself() {
    for word in ["shotgun", "marksman", "rocket", "melee"] {
        for distance in [2.0, 30.0] {
            let mut range = Range::new();
            range.enter("Ann", Vec3::Z * distance);
            let bot = range.bot(Vec3::ZERO, 0.0);
            range.equip(bot, &[word]);
            let has_killed = |game: &Harness| game.world().players()[0].pawn.is_none();
            assert!(
                range.0.advance_until(12.0, has_killed).unwrap(),
                "{word} at {distance}"
            );
            let health = range.0.world().state::<Health>(bot).unwrap().points;
            assert_eq!((causes(&range), health), (vec![word], 100.0));
        }
    }
}

#[test]
fn a_bot_with_a_rifle_strikes_an_enemy_who_is_near() {
    let mut range = Range::new();
    range.enter("Ann", Vec3::Z * 1.5);
    let bot = range.bot(Vec3::ZERO, 0.0);
    pin(&mut range, &[(bot, Vec3::ZERO)], 1.5);
    assert_eq!(causes(&range), ["melee"]);
}
