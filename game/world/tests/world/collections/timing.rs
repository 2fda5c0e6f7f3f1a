//! A client shows an actor's numbers and collections as they were on one tick.

use muster_world::*;

use super::*;

/// A change that depends only on how many there have been.
fn advance(bag: &mut Bag) {
    bag.changes += 1;
    let (n, len) = (usize::from(bag.changes), bag.slots.len());
    match n % 4 {
        0 => drop(bag.slots.remove(n * 7 % len)),
        1 => bag.slots.insert(n * 13 % (len + 1), stack(bag.changes, 1)),
        2 => bag.slots[n * 5 % len] = Slot::Note(n.to_string()),
        _ => bag.gold += 1 << 33,
    }
}

#[test]
fn numbers_and_collections_agree_on_every_frame_for_early_and_late_joiners() {
    for seed in 0..4 {
        let mut game = with_chest::<Bag>(Setup::plain().seed(seed)).play();
        let (first, ann) = game.enter(rough("Ann"));
        // Too large for one datagram.
        let slots = (0..190).map(|n| Slot::Note(format!("note {n}"))).collect();
        let mut history = vec![Bag {
            slots,
            ..Bag::default()
        }];
        let chest = spawn_chest(&mut game, history[0].clone());
        let (mut clients, mut shown) = (vec![first], 0);
        for tick in 0..600 {
            match tick {
                150 => clients.push(game.join(rough("Bob"))),
                300 => game.act(|ctx| ctx.set_owner(chest, Some(ann))),
                _ => {}
            }
            if tick < 500 && (tick % 17 == 0 || tick / 50 % 2 == 0) {
                change(&mut game, chest, advance);
                history.push(held::<Bag>(game.world(), chest).unwrap().clone());
            }
            game.ticks(1);
            let worlds = clients.iter().filter_map(|&it| game.client(it).world());
            for bag in worlds.filter_map(|world| held::<Bag>(world, chest)) {
                assert_eq!(bag, &history[usize::from(bag.changes)], "seed {seed}");
                shown += u32::from(history.len() - usize::from(bag.changes) < 30);
            }
        }
        assert!(shown > 800, "it was recent on only {shown} frames");
        for client in clients {
            assert_eq!(held(game.view(client), chest), history.last());
        }
    }
}

/// Counts in one of its hooks, so that a change is noticed whichever hook makes it.
#[derive(Clone)]
struct Counting<const IN_STEP: bool>(Keeper<Bag>);

impl<const IN_STEP: bool> Actor for Counting<IN_STEP> {
    type State = Bag;

    fn step(&self, bag: &mut Bag, ctx: &mut StepContext<'_>) -> HookResult {
        bag.gold += u64::from(IN_STEP);
        self.0.step(bag, ctx)
    }

    fn authority_step(&self, bag: &mut Bag, ctx: &mut ActorContext<'_>) -> HookResult {
        bag.gold += u64::from(!IN_STEP);
        self.0.authority_step(bag, ctx)
    }
}

#[test]
fn a_hook_that_hands_on_to_another_part_still_has_its_changes_sent() {
    let one = Prefab::new("one").with(Counting::<true>(Keeper::default()));
    let other = Prefab::new("other").with(Counting::<false>(Keeper::default()));
    let mut game = Setup::plain()
        .place(one, at(1.0, 1.0))
        .place(other, at(2.0, 2.0))
        .play();
    let (client, _) = game.enter("Ann");
    game.ticks(60);
    let world = game.view(client);
    assert!(
        world
            .actors_with::<Counting<true>>()
            .any(|(_, bag)| bag.gold > 55)
    );
    assert!(
        world
            .actors_with::<Counting<false>>()
            .any(|(_, bag)| bag.gold > 55)
    );
}
