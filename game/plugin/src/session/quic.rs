//! QUIC as a game's transport, which it is unless the game names another.

use std::{path::Path, sync::Arc};

use muster_quic::{Certificate, CertificateError, Invite, QuicClient, QuicServer};

use super::lan::reachable_address;
use crate::{
    process::journal::say,
    scene::{
        game::Game,
        transport::{Dialler, ListenOptions, Listener, Transport, TransportError},
    },
};

/// Muster's own [`Transport`]: QUIC over UDP. Its invites are `host:port#fingerprint`, which only
/// that host can answer, or a bare `host:port`.
#[derive(Default)]
pub struct Quic {
    /// In place of the one that is kept in the user's folder.
    pub(super) certificate: Option<Certificate>,
}

impl Transport for Quic {
    fn listen(&self, options: &ListenOptions) -> Result<Listener, TransportError> {
        let server = match &self.certificate {
            Some(given) => QuicServer::bind(options.bind, given)?,
            None => QuicServer::bind(options.bind, &certificate(options.folder.as_deref())?)?,
        };
        let (address, fingerprint) = (server.local_addr(), server.fingerprint());
        let invite = Invite::new(reachable_address(address), Some(fingerprint));
        let mut listener = Listener::new(Box::new(server), invite.to_string());
        listener.lan = Some((address, fingerprint));
        Ok(listener)
    }

    fn dialler(&self, invite: &str) -> Result<Dialler, TransportError> {
        let invite: Invite = invite.parse()?;
        let is_pinned = invite.fingerprint().is_some();
        Ok(Dialler::new(move || QuicClient::connect(&invite)).authenticated(is_pinned))
    }

    fn is_on_lan(&self) -> bool {
        true
    }
}

impl std::fmt::Debug for Quic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Quic")
    }
}

/// The game's own, or else QUIC.
pub(crate) fn transport_of(game: &Game) -> Arc<dyn Transport> {
    game.transport
        .clone()
        .unwrap_or_else(|| Arc::new(Quic::default()))
}

/// The certificate kept in `folder`, so that invites outlast a restart; or else a new one.
fn certificate(folder: Option<&Path>) -> Result<Certificate, CertificateError> {
    match folder.map(|folder| Certificate::load_or_create(folder.join("certificate"))) {
        Some(Ok(certificate)) => return Ok(certificate),
        Some(Err(error)) => say(format_args!(
            "warning: invites will not outlast this run: {error}"
        )),
        None => {}
    }
    Certificate::generate()
}
