//! Lists, maps, strings, 64-bit integers and enums with data in replicated state.

mod audiences;
mod bounds;
mod cost;
mod inventory;
mod timing;
mod values;

use std::{marker::PhantomData, time::Duration};

use muster_world::*;

use crate::{fixture::*, moves::*};

/// A part that only holds a `T`.
#[derive(Clone, Default)]
pub struct Keeper<T>(PhantomData<T>);

impl<T: Replicate> Actor for Keeper<T> {
    type State = T;
}

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
pub enum Slot {
    #[default]
    Empty,
    Stack {
        item: u16,
        #[net(max = 99)]
        count: u8,
    },
    Note(#[net(max_len = 12)] String),
}

pub fn stack(item: u16, count: u8) -> Slot {
    Slot::Stack { item, count }
}

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
pub struct Bag {
    pub changes: u16,
    #[net(max_len = 200)]
    pub slots: Vec<Slot>,
    pub gold: u64,
}

/// A map with the prefab `chest`, which holds a `T`.
pub fn with_chest<T: Replicate>(setup: Setup) -> Setup {
    setup.prefab(Prefab::new("chest").with(Keeper::<T>::default()))
}

pub fn spawn_chest<T: Replicate>(game: &mut Harness, contents: T) -> ActorId {
    let chest = game.act(|ctx| ctx.spawn("chest", at(5.0, 5.0))).unwrap();
    change(game, chest, |it| *it = contents);
    chest
}

pub fn change<T: Replicate>(game: &mut Harness, actor: ActorId, change: impl FnOnce(&mut T)) {
    game.act(|ctx| change(ctx.state_mut::<Keeper<T>>(actor).unwrap()));
}

pub fn held<T: Replicate>(world: &World, actor: ActorId) -> Option<&T> {
    world.state::<Keeper<T>>(actor)
}

/// A link that loses, reorders and repeats.
pub fn rough(name: &str) -> NewClient {
    let link = lag(150).with_jitter(Duration::from_millis(30));
    NewClient::named(name).over(link.with_loss(0.15).with_duplicates(0.1))
}

/// Runs until the client shows what the server has.
#[track_caller]
pub fn await_same<T: Replicate + PartialEq>(game: &mut Harness, client: ClientId, actor: ActorId) {
    game.until(|game| {
        let seen = game
            .client(client)
            .world()
            .and_then(|it| held::<T>(it, actor));
        seen.is_some() && seen == held(game.world(), actor)
    });
}
