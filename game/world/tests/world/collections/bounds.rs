//! What happens at and beyond each limit.

use muster_world::*;

use super::*;

fn refusal<T: Replicate>() -> String {
    with_chest::<T>(Setup::plain())
        .try_open()
        .unwrap_err()
        .to_string()
}

#[test]
fn a_list_beyond_its_bound_keeps_its_items_and_is_reported_once() {
    let mut game = with_chest::<Bag>(Setup::plain()).play();
    let (client, _) = game.enter("Ann");
    let full = Bag {
        slots: vec![stack(1, 1); 200],
        ..Bag::default()
    };
    let chest = spawn_chest(&mut game, full.clone());
    await_same::<Bag>(&mut game, client, chest);
    change(&mut game, chest, |bag: &mut Bag| {
        bag.slots.insert(0, Slot::Empty);
        bag.gold = 5;
    });
    assert_eq!(
        game.advance(1).unwrap_err().to_string(),
        "`replicate` of `chest` failed: `Keeper.slots` has a length of 201, and its `max_len` is 200; \
         clients keep its last value until it fits"
    );
    change(&mut game, chest, |bag: &mut Bag| {
        bag.slots.push(Slot::Empty)
    });
    game.ticks(10);
    assert_eq!(held::<Bag>(game.world(), chest).unwrap().slots.len(), 202);
    assert_eq!(
        held(game.view(client), chest),
        Some(&Bag { gold: 5, ..full })
    );

    change(&mut game, chest, |bag: &mut Bag| bag.slots.truncate(9));
    await_same::<Bag>(&mut game, client, chest);
    change(&mut game, chest, |bag: &mut Bag| {
        bag.slots[3] = Slot::Note("日本語日本".into())
    });
    let error = game.advance(1).unwrap_err().to_string();
    assert!(
        error.contains("`Keeper.slots[3].Note.0` has a length of 15, and its `max_len` is 12"),
        "{error}"
    );
}

#[test]
fn an_actor_has_116_numbers_and_its_collections_beside_them() {
    type Full = ([[u32; 29]; 4], [u64; 32], [Slot; 32]);
    let mut game = with_chest::<Full>(Setup::plain()).play();
    let (client, _) = game.enter(rough("Ann"));
    let slots = std::array::from_fn(|at| stack(at as u16, 1));
    let chest = spawn_chest::<Full>(
        &mut game,
        ([[0x8765_4321; 29]; 4], [u64::MAX / 3; 32], slots),
    );
    await_same::<Full>(&mut game, client, chest);

    let error = refusal::<([[u32; 29]; 4], bool)>();
    assert!(
        error.contains("`chest` replicates 117 numbers, and the limit is 116"),
        "{error}"
    );
}

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct Library {
    #[net(max_len = [1000, 1000])]
    books: Vec<String>,
}

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
enum Tree {
    #[default]
    Leaf,
    Fork(#[net(max_len = 2)] Vec<Tree>),
}

#[derive(Clone, Replicate)]
#[net(crate = muster_world)]
struct Overflowing {
    #[net(max_len = 2)]
    name: String,
}

impl Default for Overflowing {
    fn default() -> Self {
        Self {
            name: "long".into(),
        }
    }
}

impl Input for Bag {}

#[test]
fn collections_that_cannot_be_sent_are_refused_when_the_match_opens() {
    let kind = ModeKind::new::<Plain>("test").input::<Bag>();
    let input = Setup::plain().with(|setup| setup.kind = kind).try_open();
    let refusals = [
        (
            refusal::<Library>(),
            "hold 1001001 numbers when they are full, and the limit is 262144",
        ),
        (refusal::<Tree>(), "`Keeper` on `chest` holds itself"),
        (
            refusal::<Overflowing>(),
            "in a default value on `chest`, `Keeper.name` has a length of 4",
        ),
        (
            input.unwrap_err().to_string(),
            "`input.slots` is a collection",
        ),
    ];
    for (error, expected) in refusals {
        assert!(error.contains(expected), "{error}");
    }
}
