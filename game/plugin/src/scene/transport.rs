//! The network that a game's sessions run over.

use std::{error::Error, fmt, net::SocketAddr, path::PathBuf, sync::Arc};

use muster_net::{ClientTransport, Fingerprint, ServerTransport};

/// Why a transport cannot listen, or cannot read an invite. Its text is for the player to read.
pub type TransportError = Box<dyn Error + Send + Sync>;

/// A way for machines to reach each other, such as a platform's relay. Give one to
/// [`Game::transport`](crate::Game::transport), and the menus, the command line and the dedicated
/// server all use it.
///
/// An invite is one line of text, of up to [`MAX_INVITE`] characters, in any form that the transport likes.
///
/// ```
/// use fyrox_muster::{Game, transport::*};
///
/// /// QUIC, with invites that a browser can hand to the game.
/// struct Links;
///
/// impl Transport for Links {
///     fn listen(&self, options: &ListenOptions) -> Result<Listener, TransportError> {
///         let quic = Quic::default().listen(options)?;
///         Ok(Listener::new(quic.transport, format!("brawl://{}", quic.invite)))
///     }
///
///     fn dialler(&self, invite: &str) -> Result<Dialler, TransportError> {
///         let address = invite.strip_prefix("brawl://").ok_or("an invite starts with brawl://")?;
///         Quic::default().dialler(address)
///     }
/// }
///
/// assert!(Links.dialler("brawl://127.0.0.1:7777").is_ok());
/// let game = Game::new("brawl", "1.0").transport(Links);
/// ```
pub trait Transport: Send + Sync + 'static {
    /// Starts to take connections. Hosting waits for it, and fails with its error.
    fn listen(&self, options: &ListenOptions) -> Result<Listener, TransportError>;

    /// Reads an invite, without blocking and without connecting yet.
    fn dialler(&self, invite: &str) -> Result<Dialler, TransportError>;

    /// Whether its listeners have a [`lan`](Listener::lan) address, so that the menus should offer
    /// to search the local network. Not by default.
    fn is_on_lan(&self) -> bool {
        false
    }
}

/// The most characters of an invite that the menus take.
pub const MAX_INVITE: usize = 1000;

impl fmt::Debug for dyn Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Transport")
    }
}

/// What a host has asked of a [`Transport`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListenOptions {
    /// Where to listen, for a transport that has addresses. Port 0 asks for any free one.
    pub bind: SocketAddr,
    /// Where this user keeps the game's keys, so that invites can outlast a restart. It need not exist yet.
    pub folder: Option<PathBuf>,
}

impl ListenOptions {
    /// On this address, keeping nothing.
    pub fn new(bind: SocketAddr) -> Self {
        Self { bind, folder: None }
    }
}

/// A [`Transport`] that is listening.
#[non_exhaustive]
pub struct Listener {
    /// Its connections.
    pub transport: Box<dyn ServerTransport>,
    /// What the host passes to others.
    pub invite: String,
    /// What to answer a search of the local network with. Whoever finds it dials the invite
    /// `host:port#fingerprint`.
    pub lan: Option<(SocketAddr, Fingerprint)>,
}

impl Listener {
    /// One that a search of the local network does not find.
    pub fn new(transport: Box<dyn ServerTransport>, invite: impl Into<String>) -> Self {
        Self {
            transport,
            invite: invite.into(),
            lan: None,
        }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener")
            .field("invite", &self.invite)
            .finish_non_exhaustive()
    }
}

/// Connects to the host of one invite: once to join, and again whenever the connection is lost.
#[derive(Clone)]
pub struct Dialler {
    dial: Arc<dyn Fn() -> Box<dyn ClientTransport> + Send + Sync>,
    is_authenticated: bool,
}

impl Dialler {
    /// `dial` starts a connection and does not block: a failure is that connection's first event.
    pub fn new<T: ClientTransport + 'static>(dial: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self {
            dial: Arc::new(move || Box::new(dial())),
            is_authenticated: false,
        }
    }

    /// Says whether only the invite's own host can answer, and nobody else can listen in. A ticket
    /// is sent over no other connection.
    #[must_use]
    pub fn authenticated(self, is_authenticated: bool) -> Self {
        Self {
            is_authenticated,
            ..self
        }
    }

    /// What [`authenticated`](Self::authenticated) said. Not by default.
    pub fn is_authenticated(&self) -> bool {
        self.is_authenticated
    }

    /// Starts a connection.
    pub fn dial(&self) -> Box<dyn ClientTransport> {
        (self.dial)()
    }
}

impl fmt::Debug for Dialler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dialler")
            .field("is_authenticated", &self.is_authenticated)
            .finish_non_exhaustive()
    }
}
