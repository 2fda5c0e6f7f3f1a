//! Why a call of the session API was refused.

use fyrox::plugin::error::GameError;
use muster_world::LobbyError;

use crate::process::failure::Failure;

/// Why a [`Session`](super::Session) did not do what it was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// The engine has no [`Muster`](crate::Muster) plugin, as in the editor.
    #[error("the Muster plugin has not been added to this engine")]
    NoPlugin,
    /// This machine is in a session, which it has to leave first.
    #[error("this machine is in a game already")]
    AlreadyOpen,
    /// This machine is in no session.
    #[error("this machine is not in a game")]
    NotOpen,
    /// The server is on another machine.
    #[error("only the host can do that")]
    NotHost,
    /// The transport cannot read the invite, for this reason.
    #[error("{0}")]
    BadInvite(String),
    /// A token was to go to a host that the invite does not identify.
    #[error("a ticket needs a whole invite: anyone could answer at a bare address and take it")]
    Unauthenticated,
    /// The lobby does not take the choice.
    #[error(transparent)]
    Lobby(#[from] LobbyError),
    /// Something else went wrong, such as a port that is taken or a data folder that is missing.
    #[error("{0}")]
    Failed(String),
}

impl SessionError {
    pub(super) fn of(failure: Failure) -> Self {
        Self::Failed(failure.message)
    }
}

impl From<SessionError> for GameError {
    fn from(error: SessionError) -> Self {
        Self::user(error)
    }
}
