//! How far back lag compensation follows a client, honest or not.

use std::time::Duration;

use muster_net::{
    Bytes, ClientEvent, ClientTransport, ServerEvent, ServerTransport, SimNetwork, SimServer,
};
use muster_world::*;

use crate::{
    fixture::{Setup, at, block, lag},
    moves::Moves,
};

/// Makes a client's datagram say that it was shown a time `ticks` earlier than it was.
fn backdated(datagram: &[u8], ticks: u64) -> Bytes {
    // After 16 bytes come a flag for input, and at bit 20 the tick that was on screen.
    let mut bytes = datagram.to_vec();
    if let Some(word) = bytes.get_mut(16..).and_then(|rest| rest.first_chunk_mut()) {
        let bits = u64::from_le_bytes(*word);
        let lie = ticks * (bits >> 1 & 1);
        *word = (bits - (lie << 20)).to_le_bytes();
    }
    bytes.into()
}

/// Moves east by a metre a tick, so that its distance tells the time.
#[derive(Clone)]
struct Hand;

impl Actor for Hand {
    type State = ();

    fn step(&self, _: &mut (), ctx: &mut StepContext<'_>) -> HookResult {
        ctx.set_position(ctx.own_transform().position + Vec3::X);
        Ok(())
    }
}

/// Notes by how many ticks each tick's shot is rewound.
#[derive(Default)]
struct Stopwatch(Vec<f32>);

impl Mode for Stopwatch {
    fn tick(&mut self, ctx: &mut Authority) -> HookResult {
        let ray = Ray::new(Vec3::new(0.0, 5.0, -20.0), Vec3::X, 4000.0);
        let hits = ctx
            .cast_ray(ray)
            .zip(ctx.cast_ray_as_seen_by(PlayerIndex(0), ray));
        self.0
            .extend(hits.map(|(now, then)| now.distance - then.distance));
        Ok(())
    }
}

/// A client behind a relay, so that the server's transport knows nothing of its delay, as with `--lag`.
struct Range {
    game: Harness,
    client: Client,
    network: SimNetwork,
    relay: (SimServer, ConnectionId, Box<dyn ClientTransport>),
}

impl Range {
    fn new(link: Conditions) -> Self {
        let shape = vec![block(Vec3::Y * 5.0, Vec3::splat(0.5))];
        let hand = Prefab::new("hand").with(Hand);
        let hand = hand.with_body(Body::new(BodyKind::Kinematic, shape));
        let setup = Setup::of::<Stopwatch>().place(hand, at(10.0, -20.0));
        let (registry, settings, plan) = setup.build();
        let maps = Box::new(vec![plan.map.clone()]);
        let game = Harness::new(registry.clone(), settings, plan).unwrap();
        let network = SimNetwork::new(1);
        let (near_end, link) = (network.server(), network.connect(link));
        let mut range = Self {
            relay: (near_end, link.id(), Box::new(game.raw_link())),
            client: Client::new(registry, maps, Box::new(link), Application::new("Ann")),
            game,
            network,
        };
        range.play(300, 0);
        range
    }

    /// The rewind of each of the next ticks.
    fn play(&mut self, ticks: usize, lie: u64) -> Vec<f32> {
        let period = self.game.world().now().rate.period();
        let (near_end, id, far_end) = &mut self.relay;
        for _ in 0..ticks {
            self.client.update(period).unwrap();
            while let Some(event) = near_end.poll() {
                match event {
                    ServerEvent::Message(_, bytes) => far_end.send_message(bytes),
                    ServerEvent::Datagram(_, bytes) => {
                        far_end.send_datagram(backdated(&bytes, lie))
                    }
                    _ => Ok(()),
                }
                .unwrap();
            }
            self.game.ticks(1);
            while let Some(event) = far_end.poll() {
                match event {
                    ClientEvent::Message(bytes) => near_end.send_message(*id, bytes),
                    ClientEvent::Datagram(bytes) => near_end.send_datagram(*id, bytes),
                    _ => Ok(()),
                }
                .unwrap();
            }
            self.network.advance(period);
        }
        let Stopwatch(all) = self.game.server().mode().unwrap();
        all[all.len().saturating_sub(ticks)..].to_vec()
    }
}

fn extremes(rewinds: &[f32]) -> (f32, f32) {
    let widen = |(least, most): (f32, f32), &one: &f32| (least.min(one), most.max(one));
    rewinds.iter().fold((f32::MAX, f32::MIN), widen)
}

#[test]
fn a_client_is_rewound_little_farther_than_its_round_trip() {
    for millis in [0, 100] {
        let mut range = Range::new(lag(millis));
        let (honest, _) = extremes(&range.play(60, 0));
        let (_, most) = extremes(&range.play(240, 20));
        let round_trip = millis as f32 * 0.06;
        assert!(honest > round_trip, "{honest}");
        assert!(most > honest + 1.0, "the lie was not told");
        assert!(most < round_trip + 12.0, "{most} ticks at {millis} ms");
    }
}

#[test]
fn a_client_cannot_choose_a_rewind_for_one_shot() {
    // It lies for a moment, or all the time but for a moment.
    for (usual, chosen) in [(0, 7), (7, 0)] {
        let mut range = Range::new(lag(100));
        let before = *range.play(120, usual).last().unwrap();
        let rewinds = [range.play(2, chosen), range.play(30, usual)].concat();
        let (least, most) = extremes(&rewinds);
        assert!(most > least, "the lie was not told");
        assert!(least > before - 3.5 && most < before + 3.5, "{rewinds:?}");
    }
}

#[test]
fn the_time_that_is_shot_at_never_goes_back() {
    let mut range = Range::new(lag(100));
    let rewinds: Vec<_> = (0..20).flat_map(|n| range.play(9, n % 2 * 7)).collect();
    let goes_on = |pair: &[f32]| pair[1] - pair[0] < 1.01;
    assert!(rewinds.windows(2).all(goes_on), "{rewinds:?}");
}

#[test]
fn an_honest_client_is_followed_on_a_bad_link() {
    let jitter = Duration::from_millis(40);
    let bad = lag(100).with_jitter(jitter).with_loss(0.1);
    for link in [lag(0), lag(250), bad] {
        let mut range = Range::new(link);
        let mut shown = Vec::new();
        let mut followed = std::collections::BTreeMap::new();
        for _ in 0..600 {
            let tick = range.game.world().now().tick;
            followed.insert(tick, range.play(1, 0)[0]);
            let view = range.client.world().unwrap().now().tick;
            shown.push((range.client.input_now().unwrap().tick, view));
        }
        shown.dedup_by_key(|(tick, _)| *tick);
        // The view lies up to a tick past the whole tick that a client reports.
        let is_off = |(tick, view): &&(Tick, Tick)| {
            let error = |rewind| tick.since(*view) as f32 - rewind;
            let rewind = followed.get(tick);
            rewind.is_some_and(|rewind| !(-0.05..1.05).contains(&error(rewind)))
        };
        let off = shown.iter().filter(is_off).count();
        assert!(off <= 6, "{off} of 600 ticks on {link:?}");
    }
}
