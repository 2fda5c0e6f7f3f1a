//! Spawn policies, on a court with a start at each end.

mod explaining;
mod policies;
mod protection;
mod terms;
mod waiting_and_facing;

use muster_world::*;

use crate::{fixture::*, moves::*};

/// Each test is played both ways round, so that no start can win by its place in the list.
const SIDES: [f32; 2] = [-1.0, 1.0];

/// The name of the start at x = 16 × `side`.
fn end(side: f32) -> &'static str {
    if side < 0.0 { "west" } else { "east" }
}

/// A floor of 48 m by 24 m, played by `safest` with every weight at 0 but those that `weigh` sets.
fn court(weigh: impl FnOnce(&mut SafestWeights)) -> Setup {
    let setup = Setup::plain().with(|setup| {
        setup.scene = MapBuilder::new("court");
        let floor = block(Vec3::NEG_Y, Vec3::new(24.0, 1.0, 12.0));
        setup.scene.solid(floor);
        setup.settings.bot_controller = None;
        setup.server.explain_spawns = true;
    });
    let starts = SIDES.map(|side| Start::new(end(side), at(16.0 * side, 0.0)));
    setup.pawn(walker()).starts(starts).rules(|rules| {
        (rules.spawn_policy, rules.score_goal) = ("safest".into(), 0);
        let it = &mut rules.safest;
        (it.seen, it.watched, it.seen_soon, it.seen_later) = (0.0, 0.0, 0.0, 0.0);
        (it.near, it.remote, it.deaths, it.record) = (0.0, 0.0, 0.0, 0.0);
        (it.threats, it.objective, it.teammates, it.zones) = (0.0, 0.0, 0.0, 0.0);
        (it.reuse, it.luck, it.distraction, it.mishaps) = (0.0, 0.0, 0.0, 0.0);
        (it.action, it.pace) = (0.0, 0.0);
        weigh(it);
    })
}

/// Adds a wall 4 m high over the rectangle between two corners.
fn walled(setup: Setup, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2]) -> Setup {
    let (one, other) = (Vec3::new(x0, 0.0, z0), Vec3::new(x1, 4.0, z1));
    let wall = block(one.midpoint(other), (one - other).abs() / 2.0);
    setup.with(|setup| setup.scene.solid(wall))
}

/// Restarts a player from the middle of the court, and names the start that they get.
fn next_start(game: &mut Harness, player: PlayerIndex) -> String {
    game.put(player, at(0.0, -10.0));
    game.restart(player);
    game.last_start()
}

fn explanations(events: &[Event]) -> Vec<&SpawnExplanation> {
    let explained = events.iter().filter_map(|event| match &event.kind {
        EventKind::SpawnExplained(explanation) => Some(&**explanation),
        _ => None,
    });
    explained.collect()
}

/// The score of the start at one end, in the latest spawn.
fn score(game: &Harness, side: f32) -> f32 {
    let latest = explanations(game.server_events()).pop().unwrap();
    let start = latest.candidates.iter().find(|it| it.start == end(side));
    start.unwrap().score
}
