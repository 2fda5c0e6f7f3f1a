//! Lists, maps and strings in a replay.

use std::collections::BTreeMap;

use muster_world::*;

use super::{brawl, only_replay, three_bots};
use crate::{fixture::walker, moves::Moves};

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
struct BagState {
    #[net(max_len = 200, owner)]
    slots: Vec<Option<u16>>,
    #[net(max_len = [8, 12])]
    notes: BTreeMap<u8, String>,
}

/// Changes a slot on every tick, and now and then its notes.
#[derive(Clone)]
struct Bag;

impl Actor for Bag {
    type State = BagState;

    fn authority_step(&self, bag: &mut BagState, ctx: &mut ActorContext<'_>) -> HookResult {
        let tick = ctx.now().tick.0;
        bag.slots.resize(200, None);
        bag.slots[tick as usize * 7 % 200] = (!tick.is_multiple_of(5)).then_some(tick as u16);
        match tick % 40 {
            0 => {
                _ = bag
                    .notes
                    .insert((tick / 40 % 8) as u8, format!("née {tick}"))
            }
            25 if tick > 100 => _ = bag.notes.pop_last(),
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn collections_are_recorded_as_changes_and_a_client_has_only_its_own() {
    let mut game = three_bots().pawn(walker().with(Bag)).play();
    let (client, ann) = game.enter(NewClient::named("Ann").recording());
    let worlds = brawl(&mut game, 400);
    let (whole, own) = (
        only_replay(&mut game),
        game.client_replays(client).remove(0),
    );
    assert!(
        whole.bytes().len() < 400 * 4 * 20,
        "{}",
        whole.bytes().len()
    );
    let [mut whole, mut own] = [whole, own].map(|it| game.playback(it).unwrap());
    for (&tick, &world) in worlds.iter().chain(worlds.iter().rev().step_by(61)) {
        whole.seek(tick);
        assert_eq!(whole.world().checksum(), world, "at {tick}");
    }
    let bags = |playback: &mut Playback| {
        playback.seek(Tick(330));
        let world = playback.world();
        [ann, PlayerIndex(0)].map(|it| world.state::<Bag>(world.pawn_of(it)?).cloned())
    };
    let ([anns, other], [seen_anns, seen_other]) = (bags(&mut whole), bags(&mut own));
    let (other, seen_other) = (other.unwrap(), seen_other.unwrap());
    assert_eq!(seen_anns.unwrap(), anns.unwrap());
    assert!(other.slots.len() == 200 && seen_other.slots.is_empty());
    assert!(!other.notes.is_empty() && seen_other.notes == other.notes);
}
