//! Throwing grenades, and whom their blast hurts and counts for.

use arena::{Grenade, GrenadePouch};
use fyrox_muster::{prelude::*, testing::ClientId};

use crate::{
    range::{self, Range, WALL, doing},
    shipped::eliminations,
};

const FAR: Vec3 = Vec3::new(0.0, 0.0, -30.0);

fn grenades(range: &Range) -> Vec<ActorId> {
    range
        .0
        .world()
        .actors_with::<Grenade>()
        .map(|(grenade, _)| grenade)
        .collect()
}

/// Has `thrower` throw a grenade, and lays it on the floor at `at`.
fn plant(range: &mut Range, thrower: ClientId, at: Vec3) {
    range.tap(thrower, doing(|input| input.throw = true));
    let [grenade] = grenades(range)[..] else {
        panic!("not one grenade")
    };
    range.0.act(|ctx| {
        ctx.teleport(grenade, Transform::at(at + Vec3::Y * 0.1));
        ctx.set_velocity(grenade, Vec3::ZERO);
    });
}

fn only_death(range: &Range) -> (EliminationKind, PlayerIndex) {
    let [death] = eliminations(&range.0)[..] else {
        panic!("not one elimination")
    };
    assert_eq!(death.cause, "grenade");
    (death.kind, death.victim)
}

#[test]
fn a_grenade_is_a_threat_to_spawns_until_it_bursts() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::ZERO);
    plant(&mut range, ann, FAR);
    let world = range.0.world();
    let radius = world.part::<Grenade>(grenades(&range)[0]).unwrap().radius;
    let [threat] = world.threats().collect::<Vec<_>>()[..] else {
        panic!("not one threat")
    };
    assert!(threat.position.distance(FAR) < 0.5 && threat.radius == radius);
    let is_over = range
        .0
        .advance_until(3.0, |it| it.world().threats().count() == 0);
    assert!(is_over.unwrap());
    assert_eq!(grenades(&range).len(), 1, "it lingers, and is harmless");
}

#[test]
fn a_level_throw_carries_well_clear_of_the_thrower_and_leaves_nothing_behind() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::ZERO);
    range.tap(ann, doing(|input| input.throw = true));
    range.wait(1.8);
    let at = range
        .0
        .world()
        .transform(grenades(&range)[0])
        .unwrap()
        .position;
    assert!((12.0..22.0).contains(&at.z) && at.x.abs() < 0.2, "{at}");
    range.wait(1.0);
    assert_eq!((grenades(&range).len(), range.health(ann)), (0, 100.0));
}

#[test]
fn a_grenade_thrown_at_one_s_feet_is_a_suicide() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::ZERO);
    range.tap(
        ann,
        doing(|input| (input.throw, input.pitch) = (true, -1.55)),
    );
    range.wait(2.5);
    assert_eq!(
        only_death(&range),
        (EliminationKind::Suicide, range.player(ann))
    );
    assert_eq!(range.0.world().game_state().team_scores(), [-1, 0]);
}

#[test]
fn a_grenade_thrown_with_one_s_face_to_a_wall_stays_on_this_side() {
    let mut range = Range::new();
    let ann = range.enter("Ann", WALL + Vec3::Z * 1.58);
    range.tap(ann, doing(|input| input.throw = true));
    range.wait(1.0);
    assert!(
        range
            .0
            .world()
            .transform(grenades(&range)[0])
            .unwrap()
            .position
            .z
            < 2.0
    );
}

#[test]
fn a_grenade_that_kills_a_teammate_is_a_betrayal_unless_friendly_fire_is_off() {
    for friendly_fire in [true, false] {
        let mut plan = range::plan();
        plan.rules.rules.friendly_fire = friendly_fire;
        let mut range = Range::with(plan);
        let ann = range.enter("Ann", FAR);
        range.enter("Bob", FAR + Vec3::X * 5.0);
        let cat = range.enter("Cat", Vec3::ZERO);
        plant(&mut range, ann, Vec3::X);
        range.wait(2.5);
        if friendly_fire {
            assert_eq!(
                only_death(&range),
                (EliminationKind::Betrayal, range.player(cat))
            );
        } else {
            assert_eq!(range.health(cat), 100.0);
        }
    }
}

#[test]
fn a_grenade_scores_for_its_team_after_its_thrower_has_left() {
    let mut range = Range::new();
    let (ann, bob) = (range.enter("Ann", FAR), range.enter("Bob", Vec3::ZERO));
    plant(&mut range, ann, Vec3::X);
    range.0.client_mut(ann).leave();
    range.wait(0.3);
    let heir = range.0.join("Heir to her number");
    range.wait(2.5);
    assert_eq!(
        only_death(&range),
        (EliminationKind::Kill, range.player(bob))
    );
    assert_eq!(range.0.world().game_state().team_scores(), [1, 0]);
    assert_eq!(
        range
            .0
            .world()
            .player(range.player(heir))
            .unwrap()
            .tally
            .score,
        0
    );
    assert_eq!(range.told::<arena::HitLanded>(heir), []);
}

#[test]
fn a_blast_weakens_with_distance_throws_people_back_and_stops_at_walls() {
    let mut range = Range::new();
    let ann = range.enter("Ann", FAR);
    let centre = WALL + Vec3::Z * 1.5;
    let offsets = [Vec3::X * 3.0, Vec3::X * 4.5, Vec3::X * -6.0, Vec3::Z * 1.5];
    let [near, farther, beyond, sheltered] =
        offsets.map(|offset| range.enter("Bob", centre + offset));
    plant(&mut range, ann, centre);
    range.wait(3.0);
    assert!(range.health(near) < range.health(farther) && range.health(farther) < 100.0);
    assert_eq!([range.health(beyond), range.health(sheltered)], [100.0; 2]);
    assert!(range.transform(near).position.x > centre.x + 3.5);
}

#[test]
fn a_life_has_two_grenades() {
    let mut range = Range::new();
    let ann = range.enter("Ann", FAR);
    range.hold(ann, doing(|input| input.throw = true));
    let mut thrown = std::collections::BTreeSet::new();
    for _ in 0..10 {
        range.wait(0.5);
        thrown.extend(grenades(&range));
    }
    assert_eq!(thrown.len(), 2);
    assert_eq!(
        range
            .0
            .world()
            .state::<GrenadePouch>(range.pawn(ann))
            .unwrap()
            .grenades,
        0
    );
}
