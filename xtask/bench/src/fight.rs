//! A fight in Arena between clients that bots' brains play, recorded once and replayed at will.

use std::{env, path::PathBuf, sync::Arc, time::Duration};

use arena::{Soldier, SoldierInput};
use fyrox_muster::{
    Content, Registry,
    map::{Digest, Map},
    net::{Application, Client, MatchPlan, Opening, Server, ServerSettings},
    prelude::*,
    rules::ChosenRules,
    testing::Conditions,
};
use muster_net::{ServerEvent, ServerTransport, SimNetwork, TickRate};

use crate::{
    Outcome,
    hand::{ANGLE_STEP, UnsteadyHands},
    tape::Deck,
};

/// The ticks before any is measured, in which players join, spread out and fill the history.
pub const WARM_UP: usize = 150;

/// Position in 512ths of a metre, then yaw and pitch in 4096ths of a turn.
pub type Pose = [i32; 5];

/// The folder of the workspace.
pub fn root() -> PathBuf {
    // At run time first: checkouts that share a target folder also share this program.
    let bench = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    PathBuf::from(bench).join("../..")
}

/// Team Slayer on foundry with no end, no pickups, and no wait to respawn so that everyone is fighting.
#[derive(Clone)]
pub struct Venue {
    registry: Registry,
    map: Arc<Map>,
    rules: ChosenRules,
}

impl Venue {
    pub fn load() -> Outcome<Self> {
        let content = Content::open(&sumo::add_to(arena::game()), root().join("data"))?;
        let listing = content.game_types().find("team_slayer")?;
        let mut rules = ChosenRules::of_game_type(listing.stem, &listing.game_type);
        (rules.rules.score_goal, rules.rules.respawn_seconds) = (0, 0.0);
        let rifles_only = "traits[0].game.takes_pickups=false";
        arena::game()
            .rule_schema()
            .set(&mut rules.rules, &mut rules.game, rifles_only)?;
        let mode = ModeKind::new::<UnsteadyHands>("Arena").input::<SoldierInput>();
        Ok(Self {
            registry: arena::game().registry().clone().with_mode(mode),
            map: content.load_map(content.find_map("foundry")?)?.map,
            rules,
        })
    }

    fn open(&self, players: usize, records: bool) -> Outcome<Host> {
        let mut plan = MatchPlan::new(self.map.clone());
        (plan.rules, plan.opening) = (self.rules.clone(), Opening::Direct);
        plan.limits.players = players.try_into()?;
        let (deck, mut settings) = (Deck::default(), ServerSettings::default());
        settings.record = records;
        let server = Server::new(
            self.registry.clone(),
            settings,
            plan,
            Box::new(deck.clone()),
        )?;
        Ok(Host {
            server,
            deck,
            ticks: 0,
            recorded_bytes: 0,
        })
    }
}

/// A real server whose transport is a [`Deck`].
pub struct Host {
    server: Server,
    pub deck: Deck,
    ticks: usize,
    pub recorded_bytes: usize,
}

impl Host {
    /// Runs a tick in which `events` arrive, and counts its eliminations.
    pub fn tick(&mut self, events: Vec<ServerEvent>) -> Outcome<usize> {
        let mut reel = self.deck.reel();
        (reel.due, reel.is_joining) = (events.into_iter(), self.ticks < WARM_UP);
        reel.sent.clear();
        drop(reel);
        self.ticks += 1;
        self.server.advance(1)?;
        let chunks = self.server.take_recording().into_iter();
        self.recorded_bytes += chunks.map(|chunk| chunk.bytes.len()).sum::<usize>();
        let events = self.server.take_events().into_iter();
        let deaths = events.filter(|event| matches!(event.kind, EventKind::Elimination(_)));
        Ok(deaths.count())
    }
}

/// A recorded fight. Its lists have an entry for each tick, the warm-up included.
pub struct Fight {
    venue: Venue,
    pub players: usize,
    /// What reached the server.
    pub tape: Vec<Vec<ServerEvent>>,
    /// Each player's pose. One who has no pawn keeps their last.
    pub motion: Vec<Vec<Pose>>,
    /// The mean number of pawns after the warm-up.
    pub pawns: f64,
    pub deaths_a_second: f64,
    checksum: Digest,
}

impl Fight {
    /// Plays for `seconds` after the warm-up, over round trips spread from 70 to 130 ms.
    pub fn record(venue: &Venue, players: usize, seconds: usize) -> Outcome<Self> {
        eprintln!("Recording a fight of {players}");
        let (network, rate) = (SimNetwork::new(1), TickRate::default());
        let (mut host, mut transport) = (venue.open(players, false)?, network.server());
        let client = |number: usize| {
            let link = Conditions::PERFECT
                .with_round_trip(Duration::from_millis(70 + (60 * number / players) as u64))
                .with_jitter(Duration::from_millis(4));
            Client::new(
                venue.registry.clone(),
                Box::new(vec![venue.map.clone()]),
                Box::new(network.connect(link)),
                Application::new(format!("Player {number}")).autoplaying(),
            )
        };
        let mut clients: Vec<_> = (0..players).map(client).collect();
        let measured = seconds * rate.per_second() as usize;
        let (mut tape, mut motion) = (Vec::new(), Vec::new());
        let (mut poses, mut pawns, mut deaths) = (vec![Pose::default(); players], 0, 0);
        for tick in 0..WARM_UP + measured {
            for client in &mut clients {
                client.update(rate.period())?;
                client.take_events();
            }
            let events: Vec<_> = std::iter::from_fn(|| transport.poll()).collect();
            let died = host.tick(events.clone())?;
            host.deck.forward(&mut transport, |to| to)?;
            network.advance(rate.period());
            let world = host.server.world();
            let counts = usize::from(tick >= WARM_UP);
            for (player, pose) in world.players().iter().zip(&mut poses) {
                if let Some(now) = player.pawn.and_then(|pawn| pose_of(world, pawn)) {
                    (*pose, pawns) = (now, pawns + counts);
                }
            }
            deaths += died * counts;
            tape.push(events);
            motion.push(poses.clone());
        }
        let stayed = host.server.world().players().len();
        if stayed != players {
            return Err(format!("only {stayed} of {players} players stayed in the fight").into());
        }
        Ok(Self {
            venue: venue.clone(),
            players,
            tape,
            motion,
            pawns: pawns as f64 / measured as f64,
            deaths_a_second: deaths as f64 / seconds as f64,
            checksum: host.server.world().checksum(),
        })
    }

    /// The number of ticks after the warm-up.
    pub fn measured(&self) -> usize {
        self.tape.len() - WARM_UP
    }

    /// A new server, to be given the tape.
    pub fn host(&self) -> Outcome<Host> {
        self.venue.open(self.players, false)
    }

    /// The same, which records a replay.
    pub fn recording_host(&self) -> Outcome<Host> {
        self.venue.open(self.players, true)
    }

    /// Fails unless `host` has played the very match that was recorded.
    pub fn verify(&self, host: &Host) -> Outcome {
        if host.server.world().checksum() != self.checksum {
            return Err(
                "a replay differs from its recording; try again on a quieter machine".into(),
            );
        }
        Ok(())
    }
}

fn pose_of(world: &World, pawn: ActorId) -> Option<Pose> {
    let (at, pitch) = (world.transform(pawn)?, world.state::<Soldier>(pawn)?.pitch);
    let Vec3 { x, y, z } = at.position * 512.0;
    Some([x, y, z, at.yaw() / ANGLE_STEP, pitch / ANGLE_STEP].map(|steps| steps.round() as i32))
}
