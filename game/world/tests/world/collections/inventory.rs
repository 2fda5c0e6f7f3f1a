//! The example of `docs/replication.md`, which is predicted.

use muster_world::*;

use super::*;

const SLOTS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
enum Item {
    #[default]
    Key,
    Potions(#[net(max = 20)] u8),
    Sword {
        #[net(max_len = 24)]
        name: String,
        #[net(max = 1, step = 0.01)]
        wear: f32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
struct Belongings {
    #[net(max_len = SLOTS, owner)]
    slots: Vec<Option<Item>>,
    #[net(owner)]
    gold: u64,
    drinking: TickTimer,
}

#[derive(Clone)]
struct Inventory;

impl Actor for Inventory {
    type State = Belongings;

    fn step(&self, own: &mut Belongings, ctx: &mut StepContext<'_>) -> HookResult {
        if !ctx.input::<Controls>().fire || own.drinking.is_running(ctx.now()) {
            return Ok(());
        }
        for slot in &mut own.slots {
            if let Some(Item::Potions(count)) = slot {
                match count {
                    0 | 1 => *slot = None,
                    _ => *count -= 1,
                }
                own.drinking = TickTimer::from_seconds(ctx.now(), 0.5);
                break;
            }
        }
        Ok(())
    }
}

/// On the server. It gives the item back if there is no room.
fn pick_up(ctx: &mut Authority, pawn: ActorId, item: Item) -> Result<(), Item> {
    let Some(Belongings { slots, .. }) = ctx.state_mut::<Inventory>(pawn) else {
        return Err(item);
    };
    match slots.iter().position(Option::is_none) {
        Some(free) => slots[free] = Some(item),
        None if slots.len() < SLOTS => slots.push(Some(item)),
        None => return Err(item),
    }
    Ok(())
}

#[test]
fn the_manual_shows_this_code() {
    let manual = include_str!("../../../../../docs/replication.md").replace('\r', "");
    let code = include_str!("inventory.rs").replace('\r', "");
    let (example, _) = manual.split_once("\n## Fields").unwrap();
    let blocks = example.split("```rust\n").skip(1);
    let blocks = Vec::from_iter(blocks.filter_map(|it| it.split("```").next()));
    assert!(blocks.len() == 3 && blocks.iter().all(|it| code.contains(it)));
}

fn play(seed: u64, items: impl IntoIterator<Item = Item>) -> (Harness, ClientId, ActorId) {
    let mut game = Setup::plain()
        .seed(seed)
        .pawn(walker().with(Inventory))
        .play();
    let (client, ann) = game.enter(NewClient::named("Ann").over(lag(150).with_loss(0.05)));
    game.seconds(1.0);
    let pawn = game.pawn(ann);
    for item in items {
        game.act(|ctx| pick_up(ctx, pawn, item)).unwrap();
    }
    game.seconds(2.0);
    (game, client, pawn)
}

fn slots(world: &World, pawn: ActorId) -> &[Option<Item>] {
    &world.state::<Inventory>(pawn).unwrap().slots
}

const DRINK: Controls = Controls {
    walk: Vec2::ZERO,
    fire: true,
    ..EAST
};

#[test]
fn the_owner_sees_a_predicted_change_at_once_and_is_never_rolled_back() {
    let sword = Item::Sword {
        name: "Biter".into(),
        wear: 0.25,
    };
    let items = std::iter::repeat_n(sword, 197).chain(std::iter::repeat_n(Item::Potions(3), 3));
    let (mut game, client, pawn) = play(1, items);
    assert_eq!(
        game.act(|ctx| pick_up(ctx, pawn, Item::Key)),
        Err(Item::Key)
    );
    let before = rollbacks(game.view(client), pawn);
    game.hold(client, DRINK);
    game.ticks(2);
    assert_eq!(slots(game.view(client), pawn)[197], Some(Item::Potions(2)));
    assert_eq!(slots(game.world(), pawn)[197], Some(Item::Potions(3)));
    game.seconds(6.0);
    assert_eq!(slots(game.world(), pawn)[197..], [None, None, None]);
    assert_eq!(slots(game.view(client), pawn), slots(game.world(), pawn));
    assert_eq!(rollbacks(game.view(client), pawn), before);
}

#[test]
fn a_change_that_only_the_server_knew_of_is_named_and_replayed_over() {
    let (mut game, client, pawn) = play(2, [Item::Key, Item::Potions(9), Item::Potions(5)]);
    game.hold(client, DRINK);
    game.ticks(2);
    assert_eq!(slots(game.view(client), pawn)[1], Some(Item::Potions(8)));
    // The potions that the owner has just drunk from are stolen first.
    game.act(|ctx| ctx.state_mut::<Inventory>(pawn).unwrap().slots[1] = Some(Item::Key));
    game.until(|game| slots(game.view(client), pawn)[1] == Some(Item::Key));
    assert_eq!(slots(game.view(client), pawn)[2], Some(Item::Potions(4)));
    let misprediction = game.client(client).last_misprediction().unwrap();
    assert_eq!(misprediction.field, "Inventory.slots[1]");
}

/// Adds less than a step to each of its floats, and one item too many when it is told to.
#[derive(Clone)]
struct Creeping;

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
struct Charges(#[net(max_len = 2, max = 100, step = 1)] Vec<f32>);

impl Actor for Creeping {
    type State = Charges;

    fn step(&self, Charges(charges): &mut Charges, ctx: &mut StepContext<'_>) -> HookResult {
        if ctx.input::<Controls>().fire && charges.len() < 3 {
            charges.push(1.0);
        }
        charges.iter_mut().for_each(|charge| *charge += 0.4);
        Ok(())
    }
}

#[test]
fn a_predicted_collection_is_rounded_on_every_tick_but_never_cut() {
    let mut game = Setup::plain().pawn(walker().with(Creeping)).play();
    let (client, ann) = game.enter("Ann");
    game.seconds(0.5);
    let pawn = game.pawn(ann);
    game.act(|ctx| ctx.state_mut::<Creeping>(pawn).unwrap().0.push(7.0));
    game.seconds(0.5);
    for world in [game.world(), game.view(client)] {
        assert_eq!(world.state::<Creeping>(pawn), Some(&Charges(vec![7.0])));
    }
    game.hold(client, DRINK);
    let error = game.advance(30).unwrap_err().to_string();
    assert!(error.contains("`Creeping.0` has a length of 3"), "{error}");
    game.ticks(30);
    assert_eq!(game.world().state::<Creeping>(pawn).unwrap().0.len(), 3);
}

/// Its `step` reads what is not rolled back.
#[derive(Clone)]
struct Forgetful;

#[derive(Clone, Default, Replicate)]
struct Diary {
    #[net(local)]
    steps: u32,
    #[net(max_len = 2)]
    pages: Vec<(bool, u32)>,
}

impl Actor for Forgetful {
    type State = Diary;

    fn step(&self, diary: &mut Diary, _: &mut StepContext<'_>) -> HookResult {
        diary.steps += 1;
        diary.pages = vec![(true, 0), (true, diary.steps)];
        Ok(())
    }
}

#[test]
fn the_determinism_check_passes_an_inventory_and_names_an_item_that_differs() {
    let (mut game, client, pawn) = play(3, [Item::Potions(2)]);
    game.check_determinism();
    game.hold(client, DRINK);
    game.seconds(1.5);
    assert_eq!(slots(game.view(client), pawn), [None]);

    let mut game = Setup::plain().pawn(walker().with(Forgetful)).play();
    game.check_determinism();
    game.join(NewClient::named("Ann").over(lag(150)));
    let error = game.advance(300).unwrap_err().to_string();
    assert!(error.contains("`Forgetful.pages[1].1` differed"), "{error}");
}
