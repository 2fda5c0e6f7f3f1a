//! Recording matches, and playing them back.

mod changed_games;
mod clients;
mod collections;
mod files;
mod playing;

use std::collections::BTreeMap;

use muster_world::*;

use crate::{fixture::Setup, moves::Moves};

fn recorded(setup: Setup) -> Setup {
    setup.with(|setup| setup.server.record = true)
}

fn only_replay(game: &mut Harness) -> Replay {
    let [replay] = game.replays().try_into().unwrap();
    replay
}

/// Runs `ticks` ticks, with a death in every hundred, and notes the world at the end of each.
fn brawl(game: &mut Harness, ticks: u32) -> BTreeMap<Tick, Digest> {
    let mut worlds = BTreeMap::new();
    for _ in 0..ticks {
        let tick = game.world().now().tick;
        let [killer, victim] = [0, 1 + tick.0 / 100 % 2].map(|it| PlayerIndex(it as u16));
        if tick.0 % 100 == 50 && game.world().pawn_of(victim).is_some() {
            game.slay(killer, victim);
        }
        game.ticks(1);
        worlds.insert(tick, game.world().checksum());
    }
    worlds
}

fn three_bots() -> Setup {
    let setup = Setup::plain().bots(3);
    recorded(setup).rules(|rules| (rules.score_goal, rules.respawn_seconds) = (0, 0.5))
}

fn log<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<String> {
    let lines = events.into_iter().filter_map(LogLine::of);
    lines.map(|line| line.to_string()).collect()
}

fn events_of(replay: &Replay) -> Vec<Event> {
    replay.events().collect::<Result<_, _>>().unwrap()
}
