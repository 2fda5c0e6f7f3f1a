//! What a change costs, as all the bytes that a client is sent beyond those of the same match without it.

use muster_world::*;

use super::*;

const LOSS: f32 = 0.05;
const CHANGES: u16 = 60;
/// Long enough for every repeat of the last change to be over.
const QUIET_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bearer {
    OwnPawn,
    OwnJumpingPawn,
    MovingActor,
    RestingActor,
}

/// A name, and the `n`th change.
type Edit = (&'static str, fn(&mut Vec<Slot>, u16));

fn place(n: u16) -> usize {
    usize::from(n) * 73 % 199
}

/// An item that is unlike the one that it replaces.
fn other_stack(n: u16) -> Slot {
    stack(n.wrapping_mul(40_503), (n * 37 % 99) as u8)
}

fn bytes_received(
    seed: u64,
    bearer: Bearer,
    ticks_apart: u32,
    edit: fn(&mut Vec<Slot>, u16),
) -> u64 {
    let pawn = walker().with(Keeper::<Bag>::default());
    let mut game = with_chest::<Bag>(Setup::plain().seed(seed).pawn(pawn).bots(2)).play();
    let (client, ann) = game.enter(NewClient::named("Ann").over(lag(150).with_loss(LOSS)));
    game.until(|game| game.world().pawn_of(ann).is_some());
    let jump = bearer == Bearer::OwnJumpingPawn;
    game.hold(
        client,
        Controls {
            jump,
            ..Controls::default()
        },
    );
    let actor = match bearer {
        Bearer::OwnPawn | Bearer::OwnJumpingPawn => game.pawn(ann),
        Bearer::MovingActor => game.pawn(
            game.world()
                .players()
                .iter()
                .find(|it| it.is_bot)
                .unwrap()
                .index,
        ),
        Bearer::RestingActor => spawn_chest(&mut game, Bag::default()),
    };
    change(&mut game, actor, |bag: &mut Bag| {
        bag.slots = (500..700).map(other_stack).collect()
    });
    game.seconds(3.0);
    let before = game.client(client).stats().bytes_in;
    for n in 0..CHANGES {
        change(&mut game, actor, |bag: &mut Bag| edit(&mut bag.slots, n));
        game.ticks(ticks_apart);
    }
    game.seconds(1.0);
    assert_eq!(
        held::<Bag>(game.view(client), actor),
        held(game.world(), actor)
    );
    game.client(client).stats().bytes_in - before
}

#[test]
fn one_changed_inserted_or_removed_slot_of_200_costs_under_20_bytes_at_150_ms_and_5_percent_loss() {
    let edits: [Edit; 3] = [
        ("another item in a slot", |slots, n| {
            slots[place(n)] = other_stack(n)
        }),
        ("another count", |slots, n| {
            if let Slot::Stack { count, .. } = &mut slots[place(n)] {
                *count = (*count + 1) % 99;
            }
        }),
        ("removing and inserting in turn", |slots, n| match n % 2 {
            0 => drop(slots.remove(place(n))),
            _ => slots.insert(place(n), other_stack(n)),
        }),
    ];
    let mut costs = Vec::new();
    for (seed, bearer) in (1..).zip([
        Bearer::OwnPawn,
        Bearer::OwnJumpingPawn,
        Bearer::MovingActor,
        Bearer::RestingActor,
    ]) {
        let idle = bytes_received(seed, bearer, QUIET_TICKS, |_, _| {});
        for (name, edit) in edits {
            let received = (bytes_received(seed, bearer, QUIET_TICKS, edit) - idle) as f32;
            // The datagrams that were lost were paid for too.
            let cost = received / (1.0 - LOSS) / f32::from(CHANGES);
            println!("{bearer:?}, {name}: {cost:.1} bytes");
            costs.push(cost);
        }
    }
    assert!(
        costs.iter().all(|cost| (2.0..20.0).contains(cost)),
        "{costs:?}"
    );
}

#[test]
fn one_changed_slot_is_repeated_by_the_changes_within_a_round_trip_and_by_no_others() {
    let replace = |slots: &mut Vec<Slot>, n| slots[place(n)] = other_stack(n);
    for (ticks_apart, most) in [(12, 20.0), (6, 35.0), (1, 65.0)] {
        let idle = bytes_received(3, Bearer::MovingActor, ticks_apart, |_, _| {});
        let busy = bytes_received(3, Bearer::MovingActor, ticks_apart, replace);
        let cost = (busy - idle) as f32 / (1.0 - LOSS) / f32::from(CHANGES);
        println!("{ticks_apart} ticks apart: {cost:.1} bytes");
        assert!(cost < most, "{ticks_apart} ticks apart: {cost} bytes");
    }
}
