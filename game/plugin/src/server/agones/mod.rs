//! A server's life in an Agones fleet: ready, allocated, one match, and shut down.

mod allocation;
mod reporter;
mod sidecar;

use std::{
    net::UdpSocket,
    thread,
    time::{Duration, Instant},
};

use muster_quic::{Certificate, ListenError};
use muster_world::{LogLine, Tick};
use serde_json::json;

pub(super) use self::reporter::Reporter;
use self::{
    reporter::WarnOnce,
    sidecar::{GameServer, Sidecar},
};
use super::{heartbeat::Heartbeat, rotation::Rotation, setup::Setup};
use crate::{
    process::{
        failure::Failure,
        interrupt::Interrupt,
        journal::{say, say_about},
    },
    session::Library,
};

const POLL_PERIOD: Duration = Duration::from_millis(250);
/// The sidecar may start after the server does.
const READY_TIMEOUT: Duration = Duration::from_secs(60);
const FINGERPRINT: &str = "fingerprint";
const PUBLISHED_FINGERPRINT: &str = "agones.dev/sdk-fingerprint";

/// Asks Agones to shut the server down when it is dropped.
pub(super) struct Fleet {
    sidecar: Sidecar,
    reporter: Reporter,
    heartbeat: Heartbeat,
}

/// What the matchmaker knows an allocated server by.
pub(super) struct Allocated {
    pub name: String,
    pub certificate: Certificate,
}

impl Fleet {
    pub fn join(heartbeat: &Heartbeat) -> Result<Self, Failure> {
        Ok(Self {
            sidecar: Sidecar::from_environment()?,
            reporter: Reporter::start(heartbeat.clone())?,
            heartbeat: heartbeat.clone(),
        })
    }

    pub fn reporter(&self) -> &Reporter {
        &self.reporter
    }

    /// Waits to be allocated, and makes that match the whole rotation. `None` if it is stopped first.
    pub fn wait_for_match(
        &self,
        library: &Library,
        setup: &mut Setup,
        rotation: &mut Rotation,
        interrupt: &Interrupt,
    ) -> Result<Option<Allocated>, Failure> {
        // The port is held but not answered. A client that is early sends its first packet again.
        let port = UdpSocket::bind(setup.bind).map_err(|it| ListenError::Bind(setup.bind, it))?;
        setup.bind = port.local_addr()?;
        // Its own, since a key in the image would be every server's.
        let certificate = Certificate::generate()?;
        let fingerprint = certificate.fingerprint().to_string();
        if !self.become_ready(&fingerprint, interrupt)? {
            return Ok(None);
        }
        let fields = json!({ "addr": setup.bind, "fingerprint": fingerprint });
        let line = LogLine::new("ready", Tick(0), fields);
        say_about("Ready, and waiting to be allocated", Some(&line));
        let Some(GameServer { object_meta, .. }) = self.wait_for_allocation(interrupt) else {
            return Ok(None);
        };
        let request = allocation::read(&object_meta, library.content(), rotation.first().1, setup)?;
        let planned = rotation.replace(library, setup, request);
        planned.map_err(|Failure { message, .. }| {
            Failure::failed(format!("the allocation cannot be played: {message}"))
        })?;
        self.reporter.set_seats(rotation.first().0.limits.players);
        let name = object_meta.name;
        let line = LogLine::new("allocated", Tick(0), json!({ "name": name }));
        say_about(&format!("Allocated as {name}"), Some(&line));
        Ok(Some(Allocated { name, certificate }))
    }

    /// Gives `false` if it is interrupted.
    fn become_ready(&self, fingerprint: &str, interrupt: &Interrupt) -> Result<bool, Failure> {
        let deadline = Instant::now() + READY_TIMEOUT;
        while !interrupt.has_come() {
            match self.try_ready(fingerprint) {
                Ok(()) => return Ok(true),
                Err(error) if Instant::now() >= deadline => {
                    return Err(Failure::failed(format!(
                        "{error}. --agones needs Agones' SDK server beside it"
                    )));
                }
                Err(_) => self.pause(),
            }
        }
        Ok(false)
    }

    /// The sidecar only queues an annotation, and no allocation may be answered without this one.
    fn try_ready(&self, fingerprint: &str) -> Result<(), String> {
        self.sidecar.annotate(FINGERPRINT, fingerprint)?;
        let GameServer {
            object_meta,
            status,
        } = self.sidecar.game_server()?;
        let published = object_meta.annotations.get(PUBLISHED_FINGERPRINT);
        if published.is_none_or(|published| published != fingerprint) {
            return Err("Agones has not published the certificate's fingerprint".into());
        }
        // Ready would hand an allocated server back to the fleet.
        match status.state.as_str() {
            "Allocated" => Ok(()),
            _ => self.sidecar.ready(),
        }
    }

    fn wait_for_allocation(&self, interrupt: &Interrupt) -> Option<GameServer> {
        let mut warn_once = WarnOnce::default();
        while !interrupt.has_come() {
            match warn_once.of(self.sidecar.game_server()) {
                Some(server) if server.status.state == "Allocated" => return Some(server),
                Some(server) if server.status.state == "Shutdown" => break,
                _ => self.pause(),
            }
        }
        say("Stopped before being allocated");
        None
    }

    fn pause(&self) {
        self.heartbeat.beat();
        thread::sleep(POLL_PERIOD);
    }
}

impl Drop for Fleet {
    fn drop(&mut self) {
        let mut warn_once = WarnOnce::default();
        // Left untold, Agones would count the server as one that crashed.
        for _ in 0..3 {
            if warn_once.of(self.sidecar.shutdown()).is_some() {
                return;
            }
            thread::sleep(POLL_PERIOD);
        }
    }
}
