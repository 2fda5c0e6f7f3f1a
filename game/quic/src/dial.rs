//! Finding the server of an invite and shaking hands with it.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use quinn::{Connection, ConnectionError, Endpoint};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::config::{self, Pin, SERVER_NAME};
use super::{Fingerprint, Invite};
use muster_net::{CONNECT_TIMEOUT, Disconnect};

/// A name's addresses are tried side by side, each this long after the one before.
const STAGGER: Duration = Duration::from_millis(250);
const MAX_ADDRESSES: u32 = 4;
const FRESH_HANDSHAKE_PERIOD: Duration = Duration::from_secs(1);

fn unreachable(why: impl Display) -> Disconnect {
    Disconnect::Unreachable(why.to_string())
}

pub(super) async fn dial(invite: &Invite) -> Result<(Endpoint, Connection), Disconnect> {
    tokio::select! {
        outcome = try_all(invite) => outcome,
        () = run_for(CONNECT_TIMEOUT) => Err(unreachable(format_args!(
            "{}:{} does not answer; check the address, and that UDP gets through",
            invite.host(),
            invite.port()
        ))),
    }
}

/// Sleeps in steps, so that time in which the process was stopped counts as one step at most.
async fn run_for(time: Duration) {
    const STEPS: u32 = 32;
    for _ in 0..STEPS {
        sleep(time / STEPS).await;
    }
}

async fn try_all(invite: &Invite) -> Result<(Endpoint, Connection), Disconnect> {
    let host = invite.host();
    let mut addresses: Vec<_> = tokio::net::lookup_host((host, invite.port()))
        .await
        .map_err(|error| unreachable(format_args!("cannot look up {host}: {error}")))?
        .collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let mut attempts = JoinSet::new();
    for (place, address) in (0..MAX_ADDRESSES).zip(addresses) {
        let fingerprint = invite.fingerprint();
        attempts.spawn(async move {
            sleep(STAGGER * place).await;
            keep_trying(address, fingerprint).await
        });
    }
    let mut failure = unreachable(format_args!("{host} has no address"));
    while let Some(attempt) = attempts.join_next().await {
        match attempt.map_err(unreachable)? {
            Err(why @ Disconnect::Unreachable(_)) => failure = why,
            settled => return settled,
        }
    }
    Err(failure)
}

/// QUIC doubles the wait between a handshake's tries, and is soon silent for seconds. So beside one
/// handshake that has all the time that a slow link needs, a fresh one starts every second.
async fn keep_trying(
    address: SocketAddr,
    fingerprint: Option<Fingerprint>,
) -> Result<(Endpoint, Connection), Disconnect> {
    let series = |delay, patience| async move {
        sleep(delay).await;
        loop {
            match timeout(patience, shake_hands(address, fingerprint)).await {
                Err(_) | Ok(Err(Disconnect::TimedOut)) => {}
                Ok(settled) => return settled,
            }
        }
    };
    tokio::select! {
        settled = series(Duration::ZERO, CONNECT_TIMEOUT) => settled,
        settled = series(FRESH_HANDSHAKE_PERIOD, FRESH_HANDSHAKE_PERIOD) => settled,
    }
}

async fn shake_hands(
    address: SocketAddr,
    fingerprint: Option<Fingerprint>,
) -> Result<(Endpoint, Connection), Disconnect> {
    // Staying on loopback spares the player a firewall's question.
    let local: IpAddr = match (address.is_ipv4(), address.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = config::client_endpoint(SocketAddr::new(local, 0)).map_err(unreachable)?;
    let pin = Arc::new(Pin::new(fingerprint));
    let config = config::client(pin.clone()).map_err(unreachable)?;
    let connecting = endpoint.connect_with(config, address, SERVER_NAME);
    match connecting.map_err(unreachable)?.await {
        Ok(connection) => Ok((endpoint, connection)),
        Err(ConnectionError::TimedOut) => Err(Disconnect::TimedOut),
        Err(error) => Err(pin.mismatch().unwrap_or_else(|| unreachable(error))),
    }
}
