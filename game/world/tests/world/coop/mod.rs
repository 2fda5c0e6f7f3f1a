//! One team against NPCs: who is to blame, how they walk, their waves, and winning or losing together.

mod blame;
mod outcome;
mod walking;
mod waves;

use muster_world::*;

use crate::{fixture::*, moves::*};

fn coop() -> Setup {
    Setup::plain().rules(|rules| (rules.teams, rules.score_goal) = (1, 0))
}

/// It has no brain, and stands where it is put.
fn zombie() -> Prefab {
    let prefab = Prefab::new("zombie").with(Npc::named("Zombie"));
    prefab.with(Walker::default()).with(Health)
}

fn spawn(game: &mut Harness, prefab: &str, at: Transform) -> ActorId {
    let npc = game.act(|ctx| ctx.spawn(prefab, at)).unwrap();
    game.ticks(1);
    npc
}

fn shoot(game: &mut Harness, player: PlayerIndex, target: ActorId, amount: f32) {
    let by = game.state_of(player).combatant();
    game.act(|ctx| ctx.damage(Damage::new(target, amount, "rifle").by(by)));
}

fn outcome(game: &Harness) -> Option<Outcome> {
    game.world().game_state().results()?.outcome
}

/// The last line of this kind in the log of some events.
fn logged(events: &[Event], kind: &str) -> serde_json::Value {
    let lines = events.iter().rev().filter_map(LogLine::of);
    let mut lines =
        lines.map(|line| serde_json::from_str::<serde_json::Value>(&line.to_string()).unwrap());
    lines
        .find(|line| line["event"] == kind)
        .expect("there is no such line")
}
