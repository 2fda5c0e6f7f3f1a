//! Times a server's tick with many actors whose inventories do not change.

use std::{marker::PhantomData, sync::Arc};

use cpu_time::ThreadTime;
use fyrox_muster::{
    Registry,
    map::{MapBuilder, ModeSettings, Prefab},
    net::{MatchPlan, ServerSettings},
    prelude::*,
    spawn::Start,
    testing::Harness,
};

use crate::{
    Outcome,
    timing::{Quickest, REPEATS},
};

pub const ACTORS: usize = 1000;
pub const SLOTS: usize = 200;
const TICKS: usize = 60;

#[derive(Clone, Default, Replicate)]
struct Stack {
    item: u16,
    #[net(max = 99)]
    count: u8,
}

#[derive(Clone, Default, Replicate)]
struct Inventory {
    is_open: bool,
    #[net(max_len = SLOTS)]
    slots: Vec<Option<Stack>>,
}

#[derive(Clone, Default)]
struct Chest<T>(PhantomData<T>);

impl<T: Replicate> Actor for Chest<T> {
    type State = T;
}

/// Its state is lent to a hook on every tick, and so has to be compared.
#[derive(Clone, Default)]
struct Stepping;

impl Actor for Stepping {
    type State = Inventory;

    fn step(&self, _: &mut Inventory, _: &mut StepContext<'_>) -> HookResult {
        Ok(())
    }
}

#[derive(Default)]
struct Plain;

impl Mode for Plain {}

/// Microseconds a tick for each actor, on the server and on a client together: with no inventory,
/// with one, and with one in a part that has a `step`.
pub fn compare() -> Outcome<[f64; 3]> {
    let stack = |item| Some(Stack { item, count: 1 });
    let slots = (0..).take(SLOTS).map(stack).collect();
    let full = Inventory {
        is_open: false,
        slots,
    };
    let mut games = [
        open(Chest::<bool>::default(), &false)?,
        open(Chest::<Inventory>::default(), &full)?,
        open(Stepping, &full)?,
    ];
    let mut times = <[Quickest; 3]>::default();
    for _ in 0..REPEATS {
        for (game, time) in games.iter_mut().zip(&mut times) {
            let began = ThreadTime::now();
            game.advance(TICKS as u32)?;
            time.add([began.elapsed()]);
        }
    }
    Ok(times.map(|time| time.total_millis() * 1e3 / (TICKS * ACTORS) as f64))
}

/// A match whose one client has been sent every actor.
fn open<A: Actor>(part: A, state: &A::State) -> Outcome<Harness> {
    let (mut scene, mut mode) = (MapBuilder::new("store"), ModeSettings::default());
    mode.pawn = Some(scene.prefab(Prefab::new("pawn")));
    scene.prefab(Prefab::new("chest").with(part));
    scene.start(Start::new("start", Transform::default()));
    scene.game_mode("mode", mode);
    let registry = Registry::new("bench", "1").with_mode(ModeKind::new::<Plain>("plain"));
    let plan = MatchPlan::direct(Arc::new(scene.build()?));
    let mut game = Harness::new(registry, ServerSettings::default(), plan)?;
    let client = game.join("Ann");
    for _ in 0..ACTORS {
        let chest = game.act(|ctx| ctx.spawn("chest", Transform::default()))?;
        game.act(|ctx| ctx.state_mut::<A>(chest).map(|it| it.clone_from(state)));
    }
    let has_all = |game: &Harness| {
        let world = game.client(client).world();
        world.is_some_and(|world| world.actors_with::<A>().count() == ACTORS)
    };
    if !game.advance_until(60.0, has_all)? {
        return Err("the client was not sent every chest".into());
    }
    game.advance_seconds(1.0)?;
    Ok(game)
}
