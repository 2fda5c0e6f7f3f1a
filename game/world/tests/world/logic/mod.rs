//! Wires and rules of the form when, if, do.

mod grammar;
mod limits;
mod random;
mod reference;
mod rules;
mod shows;
mod survey;
mod wires;

use muster_rules::game_type::GameType;
use muster_world::*;

use crate::{
    fixture::{Setup, at},
    moves::Moves,
};

fn schema() -> RuleSchema {
    RuleSchema::default().with_words(Vocabulary::default().signatures())
}

/// `rules` is the inside of a game type's `[rules]` table.
#[track_caller]
fn rules_of(rules: &str) -> Rules {
    let file = format!("name = 'Test'\n[rules]\n{rules}");
    match GameType::from_bytes(file.as_bytes(), "test.gametype", &schema()) {
        Ok(read) => read.rules,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
fn setup(rules: &str) -> Setup {
    let rules = rules_of(rules);
    Setup::plain().rules(|own| *own = rules)
}

/// A match that has begun with `N` players. With teams, they alternate from Red.
#[track_caller]
fn play<const N: usize>(setup: Setup) -> (Harness, [PlayerIndex; N]) {
    let mut game = setup.open();
    let players = game.seat();
    game.ticks(1);
    (game, players)
}

fn node(name: &str, node: LogicNode) -> Prefab {
    Prefab::new(name).with(node.tag(name))
}

fn tagged(world: &World, tag: &str) -> ActorId {
    world.nodes_tagged(tag).next().unwrap()
}

fn of_match(game: &Harness, name: &str) -> f64 {
    game.world().variable(Holder::Match, name)
}

/// Sends a signal, and runs the tick in which it is heard.
#[track_caller]
fn send(game: &mut Harness, name: &str, player: impl Into<Option<PlayerIndex>>) {
    let signal = Signal::new("signal").name(name).player(player);
    game.act(|ctx| ctx.raise(signal));
    game.ticks(1);
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}
