//! The players at this machine.

use std::collections::VecDeque;

use muster_rules::{player::PlayerIndex, time::Tick};

use crate::{Options, Password, brain::Pilot, protocol::Pass};

/// How one player at this machine asks to join.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "Credentials", alias = "JoinOptions")]
pub struct Application {
    /// The name that they would like.
    pub name: String,
    /// For the server's authorizer. With the options, up to about 16 KiB.
    pub token: Vec<u8>,
    /// For the server's authorizer.
    pub options: Options,
    /// For a server that asks for one.
    pub password: Option<Password>,
    /// Whether the brain of the map's bot controller supplies their input.
    pub autoplay: bool,
}

/// It leaves out the token, with which a reader could join as them.
impl std::fmt::Debug for Application {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Application")
            .field("name", &self.name)
            .field("options", &self.options)
            .field("password", &self.password)
            .field("autoplay", &self.autoplay)
            .finish_non_exhaustive()
    }
}

impl Application {
    /// A player with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// The same, asking to watch.
    #[must_use]
    pub fn spectating(self) -> Self {
        Self {
            options: self.options.with(Options::SPECTATOR, "true"),
            ..self
        }
    }

    /// The same, with a token.
    #[must_use]
    pub fn with_token(self, token: impl Into<Vec<u8>>) -> Self {
        Self {
            token: token.into(),
            ..self
        }
    }

    /// The same, played by a bot's brain.
    #[must_use]
    pub fn autoplaying(self) -> Self {
        Self {
            autoplay: true,
            ..self
        }
    }
}

pub(super) struct Local {
    pub application: Application,
    /// `None` until the server has admitted them.
    pub player: Option<PlayerIndex>,
    pub pass: Option<Pass>,
    pub play: Play,
}

/// What a local player has for one match only.
#[derive(Default)]
pub(super) struct Play {
    /// The input to send until it is set again.
    pub input: Option<Vec<u32>>,
    pub is_using: bool,
    pub pilot: Option<Pilot>,
    /// The input of recent ticks, to replay.
    pub sent: VecDeque<(Tick, Vec<u32>)>,
    pub has_reported_ready: bool,
}

impl Play {
    pub fn sent_at(&self, tick: Tick) -> Option<&[u32]> {
        let at = self
            .sent
            .binary_search_by_key(&tick, |(tick, _)| *tick)
            .ok()?;
        self.sent.get(at).map(|(_, words)| words.as_slice())
    }
}
