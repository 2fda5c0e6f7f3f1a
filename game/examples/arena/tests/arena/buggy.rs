//! The buggy: getting in, driving, shooting from it and at it, losing it, and bots around it.

use std::sync::{Arc, LazyLock};

use arena::{Health, Hull, Seats, Soldier, SoldierInput};
use fyrox_muster::{
    input::LocalSlot,
    map::Map,
    prelude::*,
    testing::{ClientId, NewClient},
};

use crate::{
    range::{self, Range, WALL, doing, lag, plan_on},
    shipped::{self, OUTPOST, changed, eliminations},
};

/// Where the buggy stands, facing +Z, and places from which to get into each seat.
const PAD: Vec3 = Vec3::new(0.0, 0.0, -10.0);
const BESIDE: Vec3 = Vec3::new(1.8, 0.0, -10.0);
const BEHIND: Vec3 = Vec3::new(0.0, 0.0, -12.5);
const AWAY: Vec3 = Vec3::new(12.0, 0.0, -30.0);

static GARAGE: LazyLock<Arc<Map>> = LazyLock::new(|| {
    range::build(|map| {
        let prefab = |name| {
            OUTPOST
                .prefab(OUTPOST.find_prefab(name).unwrap())
                .unwrap()
                .clone()
        };
        for name in ["buggy", "buggy_wreck", "ghoul"] {
            map.prefab(prefab(name));
        }
        map.place(prefab("buggy_pad"), Transform::at(PAD));
    })
});

fn garage(changes: &[&str]) -> Range {
    Range::with(changed(plan_on(&GARAGE), changes))
}

fn driving(steering: f32, throttle: f32) -> SoldierInput {
    doing(|it| it.movement = Vec2::new(steering, throttle))
}

impl Range {
    fn buggies(&self) -> Vec<ActorId> {
        let world = self.0.world();
        world.actors_with::<Seats>().map(|(id, _)| id).collect()
    }

    fn place_of(&self, actor: ActorId) -> Transform {
        self.0.world().transform(actor).unwrap()
    }

    fn prompt(&self, client: ClientId) -> Option<String> {
        let world = self.0.client(client).world()?;
        Some(world.use_prompt(self.player(client))?.label)
    }

    fn press_use(&mut self, client: ClientId) {
        for is_held in [true, false] {
            self.0.client_mut(client).set_use(LocalSlot::FIRST, is_held);
            self.wait(0.3);
        }
    }

    /// A driver, an opponent who stands far off, and the driver's teammate as gunner, with their soldiers.
    fn crew(&mut self, millis: u64, loss: f32) -> [(ClientId, ActorId); 3] {
        let crew = [("Ann", BESIDE), ("Bob", AWAY), ("Cat", BEHIND)].map(|(name, at)| {
            let client = self.enter(NewClient::named(name).over(lag(millis).with_loss(loss)), at);
            (client, self.pawn(client))
        });
        self.wait(0.5);
        for ((client, _), label) in [(crew[2], "arena-ride"), (crew[0], "arena-drive")] {
            assert_eq!(self.prompt(client).as_deref(), Some(label));
            self.press_use(client);
            assert_eq!(self.prompt(client).as_deref(), Some("arena-get-out"));
        }
        crew
    }

    /// Input that aims a client's soldier at a point, as their own screen has the two.
    fn aiming(&self, client: ClientId, at: impl Fn(&World) -> Vec3) -> SoldierInput {
        let (world, pawn) = (self.0.client(client).world().unwrap(), self.pawn(client));
        let way = at(world) - world.eye(pawn).unwrap().position;
        doing(|it| {
            it.yaw = way.x.atan2(way.z);
            it.pitch = way.y.atan2(way.x.hypot(way.z));
            it.fire = true;
        })
    }
}

#[test]
fn riders_are_in_their_seats_on_every_screen_of_a_bad_link() {
    let mut range = garage(&[]);
    let [(ann, driver), (bob, _), (cat, gunner)] = range.crew(150, 0.05);
    let (buggy, seats) = (range.pawn(ann), Seats::default());
    let corrections = |range: &Range| [ann, cat].map(|it| range.0.client(it).stats().corrections);
    let (before, mut farthest, mut driven) = (corrections(&range), 0.0_f32, 0.0);
    range.hold(ann, driving(0.5, 1.0));
    for _ in 0..900 {
        let from = range.place_of(buggy).position;
        range.0.frame(std::time::Duration::from_millis(7)).unwrap();
        driven += from.distance(range.place_of(buggy).position);
        let screens = [ann, bob, cat].map(|it| range.0.client(it).world().unwrap());
        for world in screens.into_iter().chain([range.0.world()]) {
            let at = world.transform(buggy).unwrap();
            for (rider, seat) in [(driver, seats.driver), (gunner, seats.gunner)] {
                let seat = at.position + at.rotation * Vec3::from(seat);
                farthest = farthest.max(world.transform(rider).unwrap().position.distance(seat));
            }
        }
    }
    let after = corrections(&range);
    println!(
        "{driven} m driven, {farthest} m from a seat at most, corrections {before:?} to {after:?}"
    );
    assert!(driven > 50.0 && farthest < 0.01);
    assert!(after[0] - before[0] <= 2 && after[1] == before[1]);
    assert!(
        (range.place_of(buggy).rotation * Vec3::Y).y > 0.9,
        "it has rolled over"
    );
}

#[test]
fn a_gunner_at_speed_hits_what_they_aim_at_and_can_be_hit() {
    let mut range = garage(&[]);
    let [(ann, _), (bob, target), (cat, gunner)] = range.crew(150, 0.0);
    range.place(target, Vec3::new(12.0, 0.0, 8.0), 0.0);
    range.hold(ann, driving(0.0, 1.0));
    range.wait(1.3);
    for _ in 0..20 {
        for (client, mark) in [(cat, target), (bob, gunner)] {
            let chest = |world: &World| world.transform(mark).unwrap().position + Vec3::Y * 1.1;
            let input = range.aiming(client, chest);
            range.hold(client, input);
        }
        range.0.advance(1).unwrap();
    }
    [cat, bob]
        .into_iter()
        .for_each(|it| range.hold(it, SoldierInput::default()));
    range.wait(0.4);
    assert_eq!(
        [range.health(bob), range.health(cat)],
        [100.0 - 4.0 * 13.0; 2]
    );
}

#[test]
fn riders_get_out_where_there_is_room_and_opponents_do_not_share() {
    let mut range = garage(&[]);
    let [(ann, driver), (bob, rival), (cat, gunner)] = range.crew(0, 0.0);
    let buggy = range.pawn(ann);
    // Its left side, where one gets out first, is against the wall.
    let by_wall =
        Transform::at(WALL + Vec3::new(0.0, 0.7, 1.0)).facing(-std::f32::consts::FRAC_PI_2);
    range.0.act(|ctx| ctx.teleport(buggy, by_wall));
    range.wait(1.0);
    range.press_use(ann);
    assert_eq!(range.pawn(ann), driver);
    let feet = range.place_of(driver).position;
    assert!(feet.distance(WALL + Vec3::NEG_Z * 0.6) < 0.1, "{feet}");

    range.place(rival, WALL + Vec3::new(-2.4, 0.0, 1.0), 0.0);
    range.wait(0.2);
    assert_eq!(range.prompt(bob), None);
    range.press_use(cat);
    assert!(range.place_of(gunner).position.distance(feet) > 0.6);
    range.press_use(bob);
    assert_eq!(range.pawn(bob), buggy);
}

#[test]
fn it_runs_opponents_over_and_is_not_moved_by_those_on_foot() {
    let mut range = garage(&[]);
    let [(ann, _), (bob, walker), _] = range.crew(0, 0.0);
    let buggy = range.pawn(ann);
    range.place(walker, PAD + Vec3::Z * 4.0, 0.0);
    range.hold(bob, driving(0.0, -1.0));
    range.wait(1.5);
    assert!(range.place_of(buggy).position.with_y(0.0).distance(PAD) < 0.02);
    assert!(range.place_of(walker).position.z > PAD.z + 1.9);

    range.hold(bob, SoldierInput::default());
    range.place(walker, PAD + Vec3::Z * 15.0, 0.0);
    range.hold(ann, driving(0.0, 1.0));
    range.wait(2.5);
    let [death] = eliminations(&range.0)[..] else {
        panic!("nobody was run over")
    };
    assert_eq!(
        (death.killer, &*death.cause),
        (Some(range.player(ann)), Hull::WORD)
    );
    assert!(
        range.place_of(buggy).position.z > PAD.z + 22.0,
        "they did not stop it"
    );
}

#[test]
fn rockets_wreck_it_with_its_riders_and_another_comes() {
    let mut range = garage(&[]);
    let [(ann, _), (bob, shooter), _] = range.crew(0, 0.0);
    let buggy = range.pawn(ann);
    range.place(shooter, PAD + Vec3::Z * 12.0, 0.0);
    range.equip(shooter, &["rocket"]);
    range
        .0
        .act(|ctx| ctx.state_mut::<Hull>(buggy).unwrap().damage = 300.0);
    range.wait(0.5);
    let input = range.aiming(bob, |world| world.transform(buggy).unwrap().position);
    range.tap(bob, input);
    range.wait(1.0);
    assert_eq!(range.buggies(), []);
    let killers: Vec<_> = eliminations(&range.0).iter().map(|it| it.killer).collect();
    assert_eq!(killers, [Some(range.player(bob)); 2]);
    range.wait(18.0);
    assert_eq!(range.buggies(), []);
    range.wait(2.0);
    assert_eq!(range.buggies().len(), 1);
}

#[test]
fn it_stops_when_its_driver_quits_and_goes_home_when_abandoned_or_for_a_new_round() {
    let mut range = garage(&["flow.rounds=3"]);
    let [(ann, _), _, (cat, gunner)] = range.crew(0, 0.0);
    let buggy = range.pawn(ann);
    range.hold(ann, driving(0.0, 1.0));
    range.wait(1.5);
    range.0.client_mut(ann).leave();
    range.wait(2.0);
    assert!(range.0.world().velocity(buggy).unwrap().length() < 0.1);
    assert_eq!(Seats::vehicle_of(range.0.world(), gunner), Some(buggy));

    range.place(gunner, AWAY + Vec3::X * 3.0, 0.0);
    range.wait(31.0);
    let [next] = range.buggies()[..] else {
        panic!("it did not come back")
    };
    assert!(next != buggy && range.place_of(next).position.distance(PAD) < 1.0);

    range.place(gunner, BESIDE, 0.0);
    range.press_use(cat);
    range.hold(cat, driving(0.0, 1.0));
    range.wait(1.5);
    range.0.act(|ctx| ctx.end_round(None));
    assert!(
        range
            .0
            .advance_until(30.0, |game| game.world().game_state().round() == 2)
            .unwrap()
    );
    range.wait(0.5);
    let [last] = range.buggies()[..] else {
        panic!("the round has no buggy")
    };
    assert!(range.place_of(last).position.distance(PAD) < 1.0);
    assert!(range.0.world().part::<Soldier>(range.pawn(cat)).is_some());
}

#[test]
fn it_rights_itself_and_a_trait_puts_its_driver_out() {
    let mut range = garage(&["traits=[{from_score=1,game={uses_vehicles=false}}]"]);
    let [(ann, driver), ..] = range.crew(0, 0.0);
    let (buggy, mut upside_down) = (range.pawn(ann), Transform::at(PAD + Vec3::Y * 0.4));
    upside_down.rotation = Quat::from_rotation_z(std::f32::consts::PI);
    range.0.act(|ctx| ctx.teleport(buggy, upside_down));
    range.wait(3.0);
    assert!((range.place_of(buggy).rotation * Vec3::Y).y > 0.99);

    let player = range.player(ann);
    range.0.act(|ctx| ctx.add_score(player, 1));
    range.wait(1.0);
    assert_eq!((range.pawn(ann), range.prompt(ann)), (driver, None));
}

#[test]
fn bots_and_monsters_attack_a_driver_and_get_past_an_empty_buggy() {
    for is_monster in [false, true] {
        let mut range = garage(&["traits=[{damage=0.1}]"]);
        let ann = range.enter("Ann", PAD + Vec3::X * 3.5);
        let (soldier, from) = (range.pawn(ann), PAD - Vec3::X * 5.0);
        let attacker = match is_monster {
            true => range
                .0
                .act(|ctx| ctx.spawn("ghoul", Transform::at(from)))
                .unwrap(),
            false => range.bot(from, std::f32::consts::FRAC_PI_2),
        };
        if !is_monster {
            range.equip(attacker, &["melee"]);
        }
        let is_hurt = |game: &fyrox_muster::testing::Harness| {
            let state = game.world().state::<Health>(soldier);
            state.is_some_and(|it| it.points < 100.0)
        };
        assert!(
            range.0.advance_until(6.0, is_hurt).unwrap(),
            "monster: {is_monster}"
        );

        let ahead = Transform::at(PAD + Vec3::Z * 7.0);
        range.0.act(|ctx| ctx.teleport(attacker, ahead));
        range.place(soldier, BESIDE, 0.0);
        range.press_use(ann);
        range.set_health(soldier, 100.0);
        assert_ne!(range.pawn(ann), soldier);
        assert!(
            range.0.advance_until(8.0, is_hurt).unwrap(),
            "monster: {is_monster}"
        );
    }
}

#[test]
fn a_flag_goes_round_outposts_ring_road_with_its_driver() {
    let mut range = Range::with(shipped::plan(&OUTPOST, "capture_the_flag", 0));
    let ann = range.enter("Ann", Vec3::new(34.5, 0.1, 0.0));
    range.wait(0.3);
    let flag = range.0.world().carried_by(range.player(ann)).unwrap().actor;
    let soldier = range.pawn(ann);
    range.place(soldier, Vec3::new(-20.0, 0.0, -13.8), 0.0);
    range.press_use(ann);
    let buggy = range.pawn(ann);
    let corners = [
        (-12.0, -14.0),
        (10.0, -14.0),
        (13.0, 11.0),
        (-10.0, 14.0),
        (-13.0, -8.0),
    ];
    let mut ticks = 0;
    for (x, z) in corners {
        loop {
            let at = range.place_of(buggy);
            let way = at.rotation.inverse() * (Vec3::new(x, at.position.y, z) - at.position);
            if way.length() < 3.0 {
                break;
            }
            let speed = range.0.world().velocity(buggy).unwrap().length();
            let throttle = (8.0 - speed).clamp(-0.7, 0.7);
            range.hold(
                ann,
                driving((-1.5 * way.x.atan2(way.z)).clamp(-0.7, 0.7), throttle),
            );
            range.0.advance(1).unwrap();
            ticks += 1;
            assert!(ticks < 20 * 60, "it is stuck at {}", at.position);
        }
    }
    assert_eq!(range.0.world().attachment(flag).unwrap().parent, buggy);
    range.press_use(ann);
    assert_eq!(range.0.world().attachment(flag).unwrap().parent, soldier);
}
