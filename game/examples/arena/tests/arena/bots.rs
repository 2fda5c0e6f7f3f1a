//! What one bot notices and does.

use std::f32::consts::PI;

use arena::Health;
use fyrox_muster::prelude::*;

use crate::{
    range::{CELL, ISLAND, Range},
    shipped::eliminations,
};

/// Keeps a pawn where it is, and alive, for `seconds`.
pub fn pin(range: &mut Range, pawns: &[(ActorId, Vec3)], seconds: f32) {
    for _ in 0..range.0.world().now().rate.ticks(seconds) {
        range.0.act(|ctx| {
            for &(pawn, position) in pawns {
                let at = Transform {
                    position,
                    ..ctx.transform(pawn).unwrap()
                };
                ctx.teleport(pawn, at);
                ctx.state_mut::<Health>(pawn).unwrap().points = 100.0;
            }
        });
        range.0.advance(1).unwrap();
    }
}

#[test]
fn a_bot_kills_an_enemy_in_sight_after_a_moment() {
    let mut range = Range::new();
    range.enter("Ann", Vec3::Z * 10.0);
    let bot = range.bot(Vec3::ZERO, 0.0);
    range.wait(0.25);
    assert_eq!(range.rounds(bot), 30);
    // Time enough to miss with a whole magazine.
    range.wait(7.0);
    assert_eq!(eliminations(&range.0)[0].kind, EliminationKind::Kill);
}

#[test]
fn a_bot_does_not_see_through_walls() {
    let mut range = Range::new();
    range.enter("Ann", CELL + Vec3::Z * 6.0);
    let bot = range.bot(CELL, 0.0);
    for _ in 0..100 {
        range.wait(0.1);
        assert_eq!(range.rounds(bot), 30);
    }
}

#[test]
fn a_bot_does_not_see_behind_itself_but_turns_when_it_is_hit() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::ZERO);
    let bot = range.bot(Vec3::ZERO.with_z(-10.0), PI);
    range.wait(0.7);

    // Whichever way it has set off, Ann stays behind it, and too far for her steps to be heard.
    let behind = |range: &Range| {
        let at = range.0.world().transform(bot).unwrap();
        at.position - at.forward() * 9.0
    };
    for _ in 0..90 {
        let place = (range.pawn(ann), behind(&range));
        pin(&mut range, &[place], 1.0 / 60.0);
    }
    assert_eq!(range.rounds(bot), 30);

    let from = range.transform(ann).position;
    range
        .0
        .act(|ctx| ctx.damage(Damage::new(bot, 10.0, "rifle").coming_from(from)));
    range.wait(1.6);
    assert!(range.rounds(bot) < 30);
}

#[test]
fn a_bot_holds_its_fire_while_a_teammate_is_in_the_way() {
    let mut range = Range::new();
    let mate = range.enter("Mate", Vec3::Z);
    let foe = range.enter("Foe", Vec3::Z * 8.0);
    let bot = range.bot(Vec3::ZERO, 0.0);
    let (mate, foe) = (range.pawn(mate), (range.pawn(foe), Vec3::Z * 8.0));
    pin(&mut range, &[(bot, Vec3::ZERO), foe, (mate, Vec3::Z)], 3.0);
    assert_eq!(range.rounds(bot), 30);
    pin(
        &mut range,
        &[(bot, Vec3::ZERO), foe, (mate, Vec3::X * 3.0)],
        1.0,
    );
    assert!(range.rounds(bot) < 30);
}

#[test]
fn a_bot_strafes_on_a_small_platform_without_falling_off() {
    let mut range = Range::new();
    let shore = Vec3::new(0.0, 0.0, -39.0);
    let ann = range.enter("Ann", shore);
    let (ann, bot) = (range.pawn(ann), range.bot(ISLAND + Vec3::X, 0.0));
    range.0.act(|ctx| ctx.detach::<arena::GrenadePouch>(bot));
    let mut places = Vec::new();
    for _ in 0..100 {
        pin(&mut range, &[(ann, shore)], 0.2);
        places.push(range.0.world().transform(bot).expect("it fell").position.x);
    }
    assert!(places.iter().any(|&x| x < -0.3) && places.iter().any(|&x| x > 0.3));
}

#[test]
fn a_bot_goes_to_where_it_last_saw_an_enemy() {
    let mut range = Range::new();
    let seen_at = Vec3::Z * 25.0;
    let ann = range.enter("Ann", seen_at);
    let bot = range.bot(Vec3::ZERO, 0.0);
    range.equip(bot, &["rifle"]);
    range.wait(0.5);
    range.place(range.pawn(ann), CELL, 0.0);
    let is_there = |harness: &fyrox_muster::testing::Harness| {
        harness
            .world()
            .transform(bot)
            .unwrap()
            .position
            .distance(seen_at)
            < 1.0
    };
    assert!(range.0.advance_until(5.0, is_there).unwrap());
}
