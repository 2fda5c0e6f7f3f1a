//! Plays Car Ball between six clients on poor links: their corrections, and what rollbacks cost.

use std::{collections::BTreeMap, time::Duration};

use car_ball::{Car, Football};
use fyrox_muster::{
    Content,
    net::{Application, ClientStats, MatchPlan, Opening, ServerSettings},
    prelude::*,
    testing::{ClientId, Conditions, Harness, NewClient},
};

use crate::{Outcome, fight::root, stages::time_stages, timing::millis};

pub const CARS: usize = 6;
pub const SECONDS: u32 = 120;
/// The stages of a server's tick that a rollback repeats.
const REPLAYED: [&str; 3] = ["step", "physics", "rounding"];

/// Of all the clients together. The lists are in metres, from least to greatest.
#[derive(Default)]
pub struct CarCost {
    /// How far each correction moved a client's own car.
    pub corrections: Vec<f64>,
    /// On each frame, how far a client showed its own car, each other car and the ball from where
    /// the server then had them.
    pub errors: [Vec<f64>; 3],
    pub rollbacks: u64,
    pub replayed_ticks: u64,
    /// The clients' time for those rollbacks, and the server's for as many ticks.
    pub millis: [f64; 2],
    pub kilobits_a_second: f64,
}

/// Where a client showed an actor on the way to a tick, and in which of the lists of errors.
type Sighting = (Tick, ActorId, Vec3, usize);

pub fn measure() -> Outcome<CarCost> {
    let game = car_ball::add_to(Game::new("car_ball", "1"));
    let content = Content::open(&game, root().join("data"))?;
    let mut plan = MatchPlan::new(content.load_map(content.find_map("pitch")?)?.map);
    (plan.bots, plan.opening) = (0, Opening::Direct);
    plan.rules.rules.score_goal = 0;
    let mut harness = Harness::new(game.registry().clone(), ServerSettings::default(), plan)?;
    let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(150));
    let driver = NewClient::from(Application::new("Driver").autoplaying());
    let clients = [(); CARS].map(|()| harness.join(driver.clone().over(link.with_loss(0.05))));
    harness.advance_seconds(3.0)?;

    let stats = |harness: &Harness| clients.map(|client| harness.client(client).stats());
    let (first, ticks) = (
        stats(&harness),
        harness.world().now().rate.ticks(SECONDS as f32),
    );
    let (mut cost, mut sightings) = (CarCost::default(), Vec::<Sighting>::new());
    let mut truth = BTreeMap::<(Tick, ActorId), Vec3>::new();
    let (outcome, stages) = time_stages(|| -> Outcome {
        for _ in 0..ticks {
            let before = stats(&harness);
            harness.advance(1)?;
            for (before, after) in before.into_iter().zip(stats(&harness)) {
                if after.corrections > before.corrections {
                    cost.corrections
                        .push(after.corrected_metres - before.corrected_metres);
                }
            }
            let world = harness.world();
            // Between ticks, the server's clock is already at the next.
            let done = Tick(world.now().tick.0 - 1);
            truth.extend(bodies(world).map(|(id, at)| ((done, id), at)));
            sightings.extend(
                clients
                    .iter()
                    .filter_map(|&it| look(&harness, it))
                    .flatten(),
            );
        }
        Ok(())
    });
    outcome?;

    for (tick, id, shown, list) in sightings {
        if let [Some(&from), Some(&to)] = [tick.0 - 1, tick.0].map(|at| truth.get(&(Tick(at), id)))
        {
            // A frame is somewhere between two ticks.
            let share = (shown - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
            cost.errors[list].push(shown.distance(from.lerp(to, share.clamp(0.0, 1.0))).into());
        }
    }
    for list in cost.errors.iter_mut().chain([&mut cost.corrections]) {
        list.sort_by(f64::total_cmp);
    }
    let gain = |figure: fn(&ClientStats) -> u64| {
        stats(&harness).iter().map(figure).sum::<u64>() - first.iter().map(figure).sum::<u64>()
    };
    (cost.rollbacks, cost.replayed_ticks) = (gain(|it| it.rollbacks), gain(|it| it.replayed_ticks));
    cost.kilobits_a_second =
        gain(|it| it.bytes_in) as f64 * 8e-3 / CARS as f64 / f64::from(SECONDS);
    let time = |names: &[&str]| {
        let named = stages.iter().filter(|(name, _)| names.contains(name));
        millis(named.map(|&(_, time)| time).sum())
    };
    let tick = time(&REPLAYED) / f64::from(ticks);
    cost.millis = [time(&["rollback"]), tick * cost.replayed_ticks as f64];
    Ok(cost)
}

/// The cars and the ball, and where they are.
fn bodies(world: &World) -> impl Iterator<Item = (ActorId, Vec3)> {
    let cars = world.actors_with::<Car>().map(|(id, _)| id);
    let all = cars.chain(world.actors_with::<Football>().map(|(id, _)| id));
    all.filter_map(|id| Some((id, world.transform(id)?.position)))
}

fn look(harness: &Harness, id: ClientId) -> Option<impl Iterator<Item = Sighting>> {
    let client = harness.client(id);
    let (world, tick) = (client.world()?, client.input_now()?.tick);
    let own = world.pawn_of(harness.player(id)?)?;
    Some(bodies(world).map(move |(actor, shown)| {
        let list = usize::from(actor != own) + usize::from(world.part::<Car>(actor).is_none());
        (tick, actor, shown, list)
    }))
}
