//! NPCs with brains, each on the navmesh of its own size.

use std::{cell::RefCell, collections::BTreeMap, ops::ControlFlow};

use super::*;
use crate::wired::{DOOR, FAR, WEST, button, door, on_use, rooms};

/// Not the players' input.
#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct Stride {
    toward: Vec3,
}

impl Input for Stride {}

/// Walks to the other room.
#[derive(Clone)]
struct Pilgrim(CharacterMotor);

impl Actor for Pilgrim {
    type State = MotorState;

    fn step(&self, state: &mut MotorState, ctx: &mut StepContext<'_>) -> HookResult {
        let Stride { toward } = ctx.input();
        ctx.move_character(&self.0, state, MoveIntent::toward(toward));
        Ok(())
    }

    fn motor(&self) -> Option<&CharacterMotor> {
        Some(&self.0)
    }

    fn brain(&self) -> Option<AnyBrain> {
        Some(Follower(Route::new(FAR)).into())
    }
}

struct Follower(Route);

impl Brain for Follower {
    type Input = Stride;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Stride {
        assert!(ctx.player(ctx.me()).is_none());
        let feet = ctx
            .pawn()
            .and_then(|me| ctx.transform(me))
            .unwrap()
            .position;
        let toward = ctx.steer(&mut self.0, feet, true).direction;
        Stride { toward }
    }
}

fn pilgrim(name: &str, radius: f32, npc: Npc) -> Prefab {
    let mut motor = CharacterMotor::default();
    (motor.radius, motor.height) = (radius, 2.5);
    Prefab::new(name).with(npc).with(Pilgrim(motor))
}

/// Where along the wall an NPC gets into the other room, if it does within 15 s.
fn crossing(setup: Setup, prefab: Prefab) -> Option<f32> {
    let mut game = setup.place(prefab, Transform::at(WEST)).play();
    let npc = game.world().npcs().next().unwrap();
    let place = |game: &Harness| game.world().transform(npc).unwrap().position;
    game.advance_until(15.0, |game| place(game).x > 0.0)
        .unwrap()
        .then_some(())?;
    let z = place(&game).z;
    game.until(|game| place(game).distance(FAR) < 1.0);
    Some(z)
}

/// A doorway of 2 m straight ahead, and one of 4 m off to the side.
fn two_doorways() -> Setup {
    rooms(&[0.0, 4.0, 6.0], [])
}

#[test]
fn a_giant_goes_round_by_the_wide_doorway_and_a_runt_takes_the_narrow_one() {
    let [runt, giant] =
        [0.3, 1.2].map(|radius| crossing(two_doorways(), pilgrim("npc", radius, Npc::named(""))));
    assert!(
        runt.unwrap().abs() < 1.0 && giant.unwrap() > 3.0,
        "{runt:?}, {giant:?}"
    );
}

#[test]
fn an_npc_opens_doors_as_a_bot_does_unless_they_are_not_for_it() {
    let mat = |notices_npcs| {
        let mut part = Trigger::default();
        part.notices_npcs = notices_npcs;
        let body = Body::new(BodyKind::Fixed, vec![block(Vec3::Y, Vec3::ONE).sensing()]);
        let node = LogicNode::new().wire(Wire::new("enters", "open").to(DOOR));
        (
            Prefab::new("mat").with(part).with(node).with_body(body),
            at(-4.0, 6.0),
        )
    };
    let plain = || door(|_| {});
    let held = || button(-6.0, 6.0, on_use("open"), |it| it.hold = 1.0);
    let cases = [
        ("near", vec![plain()], true, true),
        (
            "used",
            vec![door(|it| it.opens = Opens::WhenUsed)],
            true,
            true,
        ),
        ("held", vec![plain(), held()], true, true),
        ("a trigger", vec![plain(), mat(true)], true, true),
        (
            "a trigger for players",
            vec![plain(), mat(false)],
            true,
            false,
        ),
        (
            "the players' door",
            vec![door(|it| it.side = Some(Team::RED))],
            true,
            false,
        ),
        ("mindless", vec![plain()], false, false),
        ("no hands", vec![plain(), held()], false, false),
    ];
    for (case, things, opens_doors, expected) in cases {
        let mut npc = Npc::named("");
        npc.opens_doors = opens_doors;
        let setup = rooms(&[0.0], things).rules(|rules| rules.teams = 1);
        assert_eq!(
            crossing(setup, pilgrim("npc", 0.5, npc)).is_some(),
            expected,
            "{case}"
        );
    }
}

#[test]
fn npcs_wait_for_the_start_as_players_do() {
    let setup = two_doorways().waiting_for(1);
    let mut game = setup
        .place(pilgrim("npc", 0.5, Npc::named("")), Transform::at(WEST))
        .open();
    game.seconds(1.0);
    let npc = game.world().npcs().next().unwrap();
    assert!(game.world().transform(npc).unwrap().position.distance(WEST) < 0.1);
}

#[derive(Default)]
struct Store {
    kept: RefCell<BTreeMap<String, Vec<u8>>>,
    saves: RefCell<usize>,
}

impl NavStore for Store {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.kept.borrow().get(name).cloned()
    }

    fn save(&self, name: &str, bytes: Vec<u8>) {
        *self.saves.borrow_mut() += 1;
        self.kept.borrow_mut().insert(name.into(), bytes);
    }
}

#[test]
fn loading_bakes_and_keeps_one_navmesh_for_each_size_that_the_map_calls_for() {
    let store = Store::default();
    for _ in 0..2 {
        let sizes = [("giant", 1.2), ("twin", 1.2), ("unused", 0.8)];
        let prefabs = sizes.map(|(name, radius)| pilgrim(name, radius, Npc::named("")));
        let groups = ["giant", "twin", "zombie"].map(|name| WaveGroup::new(name, 1));
        let setup = prefabs
            .into_iter()
            .fold(two_doorways().prefab(zombie()), Setup::prefab);
        let crypt = Prefab::new("crypt").with(WaveSpawner::new(1, groups));
        let map = setup.place(crypt, at(0.0, 0.0)).build().2.map;
        let mut shares = Vec::new();
        let note = |share| {
            shares.push(share);
            ControlFlow::Continue(())
        };
        bake_navigation(&map, &store, note).unwrap();
        assert!(
            shares.is_sorted() && shares.last() == Some(&1.0),
            "{shares:?}"
        );
        assert_eq!(*store.saves.borrow(), 2);
        let mesh = |name| map.navigation_for(map.find_prefab(name).unwrap()).unwrap();
        assert!(std::ptr::eq(mesh("giant"), mesh("twin")));
        assert!(std::ptr::eq(mesh("zombie"), map.navigation().unwrap()));
        assert!(!mesh("giant").can_walk(WEST, FAR) && mesh("zombie").can_walk(WEST, FAR));
    }
}
