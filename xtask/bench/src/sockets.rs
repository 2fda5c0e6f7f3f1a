//! Replays a fight in real time over QUIC on loopback, with the clients' sockets in another process.
//!
//! Both ends really send all that they sent in the fight. The server is given the tape's copy of
//! what arrives, since a datagram that came a tick later would make it a different match.

use std::{
    collections::BTreeMap,
    env,
    io::{self, Read, Write},
    net::Ipv4Addr,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use cpu_time::{ProcessTime, ThreadTime};
use muster_net::{
    CONNECT_TIMEOUT, ClientEvent, ClientTransport, ConnectionId, ServerEvent, ServerTransport,
    TickRate,
};
use muster_quic::{Certificate, QuicClient, QuicServer};

use crate::{
    HEAP, Outcome,
    fight::{Fight, WARM_UP},
    timing::millis,
};

/// Makes this program the clients.
pub const CLIENTS_FLAG: &str = "--clients";

/// What the clients send on one tick: whether it is reliable, who sends it, and the bytes.
type Script = Vec<(bool, usize, Vec<u8>)>;

/// What a server costs with sockets.
#[derive(Clone, Copy)]
pub struct SocketCost {
    /// CPU time a tick on the game's thread.
    pub game_millis: f64,
    /// CPU time a tick on all other threads.
    pub network_millis: f64,
    /// The heap that the server and its transport hold at the end.
    pub bytes: usize,
    /// UDP payload to a client, for each pawn on each tick.
    pub payload: f64,
    /// The part of that which is snapshots.
    pub snapshots: f64,
    /// The part of that which is reliable messages.
    pub messages: f64,
    /// The share of the server's datagrams that reached a client.
    pub delivered: f64,
}

pub fn measure(fight: &Fight) -> Outcome<SocketCost> {
    eprintln!("Replaying the fight of {} over QUIC", fight.players);
    let before = HEAP.allocated();
    let mut quic = QuicServer::bind((Ipv4Addr::LOCALHOST, 0).into(), &Certificate::generate()?)?;
    let mut clients = Clients::start(&quic, fight.players)?;
    let real = accept(&mut quic, fight.players)?;
    let taped = fight.tape.iter().flatten().filter_map(|event| match event {
        ServerEvent::Connected(id) => Some(*id),
        _ => None,
    });
    let numbers: BTreeMap<_, _> = taped.zip(0..).collect();
    let udp = |quic: &QuicServer| -> u64 {
        let stats = real.iter().filter_map(|&id| quic.stats(id));
        stats.map(|stats| stats.bytes_out).sum()
    };

    let (mut host, period) = (fight.host()?, TickRate::default().period());
    let (mut game, mut datagrams, mut sent) = (Duration::ZERO, 0, [0; 2]);
    let mut start = (ProcessTime::now(), ThreadTime::now(), 0);
    let mut due = Instant::now();
    for (tick, events) in fight.tape.iter().enumerate() {
        if tick == WARM_UP {
            (game, sent) = (Duration::ZERO, [0; 2]);
            start = (ProcessTime::now(), ThreadTime::now(), udp(&quic));
        }
        let (script, events) = (script(events, &numbers), events.clone());
        let began = ThreadTime::now();
        while let Some(event) = quic.poll() {
            if let ServerEvent::Disconnected(_, why) = event {
                return Err(format!("a client was lost: {why}").into());
            }
        }
        host.tick(events)?;
        // The server would ask this of a real transport.
        real.iter().for_each(|&id| _ = quic.room(id, period));
        for (is_reliable, _, bytes) in &host.deck.reel().sent {
            sent[usize::from(*is_reliable)] += bytes.len();
            datagrams += usize::from(!is_reliable);
        }
        host.deck.forward(&mut quic, |to| real[numbers[&to]])?;
        game += began.elapsed();
        clients.send(&script)?;
        // A late tick is not made up for: two snapshots would share a packet and its header.
        due = (due + period).max(Instant::now() + period / 4);
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    let network = start.0.elapsed().saturating_sub(start.1.elapsed());
    let (udp, bytes) = (
        udp(&quic) - start.2,
        HEAP.allocated().saturating_sub(before),
    );
    fight.verify(&host)?;
    let ticks = fight.measured() as f64;
    let each = |bytes: f64| bytes / ticks / fight.players as f64 / fight.pawns;
    Ok(SocketCost {
        game_millis: millis(game) / ticks,
        network_millis: millis(network) / ticks,
        bytes,
        payload: each(udp as f64),
        snapshots: each(sent[0] as f64),
        messages: each(sent[1] as f64),
        delivered: clients.finish()? as f64 / datagrams as f64,
    })
}

fn accept(quic: &mut QuicServer, count: usize) -> Outcome<Vec<ConnectionId>> {
    let (mut connected, mut last) = (Vec::new(), Instant::now());
    while connected.len() < count {
        match quic.poll() {
            Some(ServerEvent::Connected(id)) => {
                connected.push(id);
                last = Instant::now();
            }
            _ if last.elapsed() > CONNECT_TIMEOUT => {
                return Err(
                    format!("only {} of {count} clients connected", connected.len()).into(),
                );
            }
            _ => thread::sleep(Duration::from_millis(1)),
        }
    }
    Ok(connected)
}

fn script(events: &[ServerEvent], numbers: &BTreeMap<ConnectionId, usize>) -> Script {
    let line = |event: &ServerEvent| match event {
        ServerEvent::Message(from, bytes) => Some((true, numbers[from], bytes.to_vec())),
        ServerEvent::Datagram(from, bytes) => Some((false, numbers[from], bytes.to_vec())),
        _ => None,
    };
    events.iter().filter_map(line).collect()
}

/// The process that runs [`be_clients`].
struct Clients(Child);

impl Clients {
    fn start(server: &QuicServer, count: usize) -> Outcome<Self> {
        let child = Command::new(env::current_exe()?)
            .args([
                CLIENTS_FLAG,
                &server.invite().to_string(),
                &count.to_string(),
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Self(child))
    }

    fn send(&mut self, script: &Script) -> Outcome {
        let bytes = postcard::to_stdvec(script)?;
        let input = self.0.stdin.as_mut().ok_or("the clients have ended")?;
        Ok(input.write_all(&[&bytes.len().to_le_bytes(), &bytes[..]].concat())?)
    }

    /// How many datagrams they have received.
    fn finish(mut self) -> Outcome<usize> {
        self.0.stdin = None;
        let output = self.0.stdout.take().ok_or("the clients have ended")?;
        Ok(io::read_to_string(output)?.trim().parse()?)
    }
}

impl Drop for Clients {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Connects, sends each [`Script`] of the input, and prints how many datagrams came back.
pub fn be_clients(invite: &str, count: &str) -> Outcome {
    let mut clients = Vec::new();
    for _ in 0..count.parse::<u16>()? {
        // One at a time, so that they are in the server's order.
        let mut client = QuicClient::connect(&invite.parse()?);
        loop {
            match client.poll() {
                Some(ClientEvent::Closed(why)) => return Err(why.into()),
                Some(_) => break clients.push(client),
                None => thread::sleep(Duration::from_millis(1)),
            }
        }
    }
    let receive = |clients: &mut [QuicClient]| {
        let events = clients
            .iter_mut()
            .flat_map(|client| std::iter::from_fn(|| client.poll()));
        let datagrams = events.filter(|event| matches!(event, ClientEvent::Datagram(_)));
        datagrams.count()
    };
    let (mut input, mut length, mut received) = (io::stdin(), [0; size_of::<usize>()], 0);
    while input.read_exact(&mut length).is_ok() {
        let mut bytes = Vec::new();
        let length = usize::from_le_bytes(length) as u64;
        (&mut input).take(length).read_to_end(&mut bytes)?;
        for (is_reliable, number, bytes) in postcard::from_bytes::<Script>(&bytes)? {
            let client = clients.get_mut(number).ok_or("there is no such client")?;
            match is_reliable {
                true => client.send_message(bytes.into())?,
                false => client.send_datagram(bytes.into())?,
            }
        }
        received += receive(&mut clients);
    }
    thread::sleep(Duration::from_millis(250));
    println!("{}", received + receive(&mut clients));
    // Dropping the clients would wait for each one's goodbye in turn.
    std::process::exit(0)
}
