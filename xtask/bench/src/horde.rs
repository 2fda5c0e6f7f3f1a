//! Times a server's tick while bots fight a crowd of Horde's monsters, and one client watches.

use std::time::Duration;

use cpu_time::ThreadTime;
use fyrox_muster::{
    Content,
    net::{MatchPlan, Opening, ServerSettings},
    npc::WaveSpawner,
    prelude::*,
    rules::ChosenRules,
    testing::{Conditions, Harness, NewClient},
};

use crate::{Outcome, fight::root, stages::time_stages, timing::millis};

pub const CROWDS: [usize; 3] = [0, 100, 300];
const BOTS: u16 = 7;
/// Ticks in which the crowd gathers, and then those that are measured.
const TICKS: [usize; 2] = [900, 1200];
/// One monster in this many is a brute.
const BRUTES: usize = 12;

/// Means for a tick, unless they say otherwise.
pub struct HordeCost {
    pub stages: Vec<(&'static str, f64)>,
    /// Milliseconds for the server and the client together: the mean, and the 99th percentile.
    pub whole: [f64; 2],
    pub kilobits_a_second: f64,
}

pub fn measure(monsters: usize) -> Outcome<HordeCost> {
    let game = sumo::add_to(arena::game());
    let content = Content::open(&game, root().join("data"))?;
    let listing = content.game_types().find("horde")?;
    let mut plan = MatchPlan::new(content.load_map(content.find_map("outpost")?)?.map);
    plan.rules = ChosenRules::of_game_type(listing.stem, &listing.game_type);
    (plan.bots, plan.opening, plan.rules.rules.flow.lives) = (BOTS, Opening::Direct, 0);
    let mut harness = Harness::new(game.registry().clone(), ServerSettings::default(), plan)?;
    let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(100));
    let client = harness.join(NewClient::named("Watcher").over(link));
    harness.advance(1)?;
    let burrows = harness
        .act(take_over)
        .ok_or("outpost has no Wave Spawner")?;

    let mut spawned = 0;
    let mut tick = |harness: &mut Harness| -> Outcome<Duration> {
        let began = ThreadTime::now();
        if harness.world().npcs().count() < monsters {
            spawned += 1;
            let prefab = if spawned % BRUTES == 0 {
                "brute"
            } else {
                "ghoul"
            };
            let aside = Quat::from_rotation_y(spawned as f32) * Vec3::X * 2.0;
            let at = Transform::at(burrows[spawned % burrows.len()].position + aside);
            harness.act(|ctx| ctx.spawn(prefab, at))?;
        }
        harness.advance(1)?;
        Ok(began.elapsed())
    };
    (0..TICKS[0]).try_for_each(|_| tick(&mut harness).map(drop))?;
    let bytes = harness.client(client).stats().bytes_in;
    let run = || {
        (0..TICKS[1])
            .map(|_| tick(&mut harness))
            .collect::<Outcome<Vec<_>>>()
    };
    let (times, stages) = time_stages(run);
    let mut times = times?;
    times.sort();
    let mean = |time| millis(time) / TICKS[1] as f64;
    let bytes = harness.client(client).stats().bytes_in - bytes;
    Ok(HordeCost {
        stages: stages
            .into_iter()
            .map(|(name, time)| (name, mean(time)))
            .collect(),
        whole: [mean(times.iter().sum()), millis(times[TICKS[1] * 99 / 100])],
        kilobits_a_second: bytes as f64 * 8e-3 * 60.0 / TICKS[1] as f64,
    })
}

/// Switches the map's spawner off, and gives its places.
fn take_over(ctx: &mut Authority) -> Option<Vec<Transform>> {
    let (spawner, _) = ctx.actors_with::<WaveSpawner>().next()?;
    ctx.set_enabled(spawner, false);
    Some(
        ctx.part::<WaveSpawner>(spawner)?
            .places_from(ctx.transform(spawner)?),
    )
}
