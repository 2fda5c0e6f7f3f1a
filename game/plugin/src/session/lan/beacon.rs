//! A server's answers to searches.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::Duration,
};

use muster_net::Fingerprint;
use muster_world::{Digest, Registry};

use super::{
    PORTS, QUERY_BYTES, confinement, game_of,
    interfaces::is_local,
    packets::{Advert, Answer, Query},
};
use crate::process::journal::say;

const MAX_ANSWERS_A_SECOND: u32 = 50;
/// How long its thread can outlive a beacon.
const WAKE_PERIOD: Duration = Duration::from_millis(500);

/// Answers searches for as long as it exists.
pub(crate) struct Beacon(Arc<Mutex<Advert>>);

impl Beacon {
    /// `None` for a server that a search cannot lead to, and with a warning when every port is taken.
    pub fn start(
        registry: &Registry,
        server: SocketAddr,
        fingerprint: Fingerprint,
    ) -> Option<Self> {
        let ip = server.ip();
        let addresses: Vec<SocketAddr> = match confinement() {
            Some(only) => vec![only],
            None if ip.is_loopback() || ip.is_ipv6() && !ip.is_unspecified() => return None,
            None => PORTS
                .map(|port| (Ipv4Addr::UNSPECIFIED, port).into())
                .collect(),
        };
        UdpSocket::bind(&addresses[..])
            .and_then(|socket| Self::on(socket, game_of(registry), server, fingerprint))
            .inspect_err(|error| {
                say(format_args!(
                    "warning: a search of the LAN will not find this game: {error}"
                ));
            })
            .ok()
    }

    pub(super) fn on(
        socket: UdpSocket,
        game: Digest,
        server: SocketAddr,
        fingerprint: Fingerprint,
    ) -> io::Result<Self> {
        socket.set_read_timeout(Some(WAKE_PERIOD))?;
        // A search joins the address that answers, so that must be one on which the server listens.
        let answers_from_any = socket.local_addr()?.ip().is_unspecified();
        let replies = if answers_from_any && !server.ip().is_unspecified() {
            UdpSocket::bind((server.ip(), 0))?
        } else {
            socket.try_clone()?
        };
        let advert = Arc::default();
        let responder = Responder {
            queries: socket,
            replies,
            game,
            port: server.port(),
            fingerprint,
            advert: Arc::downgrade(&advert),
        };
        thread::Builder::new()
            .name("muster-beacon".into())
            .spawn(move || responder.run())?;
        Ok(Self(advert))
    }

    pub fn advertise(&self, advert: Advert) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = advert;
    }
}

struct Responder {
    queries: UdpSocket,
    replies: UdpSocket,
    game: Digest,
    port: u16,
    fingerprint: Fingerprint,
    advert: Weak<Mutex<Advert>>,
}

impl Responder {
    fn run(self) {
        let mut packet = [0; QUERY_BYTES];
        while self.advert.strong_count() > 0 {
            if let Ok((QUERY_BYTES, from)) = self.queries.recv_from(&mut packet)
                && is_local(from.ip())
                && let Some(answer) = self.answer(&packet)
                && let Ok(answer) = postcard::to_slice(&answer, &mut packet)
            {
                _ = self.replies.send_to(answer, from);
                thread::sleep(Duration::from_secs(1) / MAX_ANSWERS_A_SECOND);
            }
        }
    }

    fn answer(&self, packet: &[u8]) -> Option<Answer> {
        let query = postcard::from_bytes::<Query>(packet).ok();
        let (query, advert) = (
            query.filter(|it| it.game == self.game)?,
            self.advert.upgrade()?,
        );
        let advert = advert
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        Some(Answer {
            query,
            port: self.port,
            fingerprint: self.fingerprint.to_string(),
            advert: advert.made_plain(),
        })
    }
}
