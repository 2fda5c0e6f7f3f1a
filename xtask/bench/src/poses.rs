//! Replicates a fight's poses, and nothing else, from every player to every client.

use std::time::Duration;

use cpu_time::ThreadTime;
use muster_net::{
    Broadcaster, Bytes, ConnectionId, Entity, EntityId, Epoch, Field, NetTick, Replica, Schema,
    SendOptions, TickRate,
};

use crate::{
    Outcome,
    fight::{Fight, Pose, WARM_UP},
    peer::Peer,
    timing::{Quickest, REPEATS},
};

/// The widths that an actor's position and angles have.
const BITS: [u8; 5] = [22, 22, 22, 12, 12];

/// What one side costs.
#[derive(Clone, Default)]
pub struct Cost {
    /// Payload for each pose that changed, for each client.
    pub bytes: f64,
    pub time: Quickest,
}

impl Cost {
    fn add(&mut self, fight: &Fight, ticks: &[(usize, Duration)]) {
        let steps = fight.motion[WARM_UP - 1..].windows(2);
        let moves = steps.flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let updates = moves.filter(|(old, new)| old != new).count() * fight.players;
        let measured = ticks.iter().skip(WARM_UP);
        self.bytes = measured.clone().map(|tick| tick.0).sum::<usize>() as f64 / updates as f64;
        self.time.add(measured.map(|tick| tick.1));
    }
}

/// Muster's cost, its cost without runs as on a link that loses packets, and the peer's, from
/// repeats that take turns.
pub fn compare(fight: &Fight) -> Outcome<[Cost; 3]> {
    eprintln!("Replicating the motion of {}", fight.players);
    // From 67 to 133 ms.
    let delays: Vec<_> = (0..fight.players).map(|client| 4 + client % 5).collect();
    let mails = [
        rehearse(&delays, fight, true)?,
        rehearse(&delays, fight, false)?,
    ];
    let mut peer = Peer::start(&delays, &fight.motion)?;
    let mut costs = <[Cost; 3]>::default();
    for _ in 0..REPEATS {
        costs[2].add(fight, &peer.replay()?);
        for ((cost, mail), runs) in costs.iter_mut().zip(&mails).zip([true, false]) {
            let mut server = Server::new(fight.players, runs)?;
            let mut ticks = Vec::new();
            for (poses, mail) in fight.motion.iter().zip(mail) {
                let (sent, time) = server.tick(poses, mail)?;
                ticks.push((sent.iter().flatten().map(Bytes::len).sum(), time));
            }
            cost.add(fight, &ticks);
        }
    }
    Ok(costs)
}

fn schema() -> Schema {
    Schema {
        kinds: vec![
            BITS.map(|bits| Field::new("pose", bits).continuous())
                .into(),
        ],
        ..Schema::default()
    }
}

fn words(pose: &Pose) -> [u32; 5] {
    std::array::from_fn(|field| pose[field] as u32 & ((1 << BITS[field]) - 1))
}

type Letter = (ConnectionId, Bytes);

struct Server {
    broadcaster: Broadcaster,
    options: SendOptions,
    tick: u32,
}

impl Server {
    fn new(players: usize, runs: bool) -> Outcome<Self> {
        let mut options = SendOptions::default();
        options.runs = runs;
        let mut broadcaster = Broadcaster::new(&schema(), Epoch(0), TickRate::default())?;
        (0..players as u64).for_each(|client| broadcaster.add_client(ConnectionId(client)));
        Ok(Self {
            broadcaster,
            options,
            tick: 0,
        })
    }

    /// Each client's datagrams, and the time that they took.
    fn tick(&mut self, poses: &[Pose], mail: &[Letter]) -> Outcome<(Vec<Vec<Bytes>>, Duration)> {
        let began = ThreadTime::now();
        for (from, datagram) in mail {
            self.broadcaster.receive(*from, datagram)?;
        }
        let mut recorder = self.broadcaster.record(NetTick(self.tick))?;
        for (index, pose) in (0..).zip(poses) {
            recorder.add(Entity {
                id: EntityId {
                    index,
                    generation: 0,
                },
                kind: 0,
                owner: Some(ConnectionId(u64::from(index))),
                team: None,
                words: &words(pose),
            })?;
        }
        drop(recorder);
        self.tick += 1;
        let clients = (0..poses.len() as u64).map(ConnectionId);
        let sent = clients.map(|to| self.broadcaster.snapshot(to, self.options));
        Ok((sent.collect(), began.elapsed()))
    }
}

/// What reaches the server on each tick from real clients, which must get every pose of every tick.
fn rehearse(delays: &[usize], fight: &Fight, runs: bool) -> Outcome<Vec<Vec<Letter>>> {
    let motion = &fight.motion;
    let (mut server, rate) = (Server::new(delays.len(), runs)?, TickRate::default());
    let clients = delays
        .iter()
        .map(|_| Replica::new(&schema(), Epoch(0), rate));
    let mut clients = clients.collect::<Result<Vec<_>, _>>()?;
    let mut mail = vec![Vec::new(); motion.len()];
    for (tick, poses) in motion.iter().enumerate() {
        let (sent, _) = server.tick(poses, &mail[tick])?;
        for (number, (client, datagrams)) in clients.iter_mut().zip(sent).enumerate() {
            for datagram in datagrams {
                client.receive(&datagram)?;
            }
            let seen = client.newest_entities().map(|entity| entity.words);
            if !seen.eq(poses.iter().map(words)) {
                return Err(format!("client {number} lacks a pose of tick {tick}").into());
            }
            client.advance(rate.period());
            let due = mail.get_mut(tick + delays[number]);
            if let (Some(datagram), Some(due)) = (client.datagram(), due) {
                due.push((ConnectionId(number as u64), datagram));
            }
        }
    }
    Ok(mail)
}
