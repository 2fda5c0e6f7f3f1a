//! Why the program could not do what it was asked, and the exit status that says so.

use muster_world::Ending;

/// An exit status other than success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitStatus {
    Failed = 1,
    Usage = 2,
    Refused = 3,
    Unreachable = 4,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub status: ExitStatus,
    /// For the user to read; empty if they have been told already.
    pub message: String,
}

impl Failure {
    pub fn failed(message: impl Into<String>) -> Self {
        Self {
            status: ExitStatus::Failed,
            message: message.into(),
        }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self {
            status: ExitStatus::Usage,
            message: message.into(),
        }
    }

    /// `None` for an ending in good order.
    pub fn of(ending: &Ending) -> Option<Self> {
        let status = match ending {
            Ending::Left | Ending::ServerEnded => return None,
            Ending::Refused(_) | Ending::Kicked(_) | Ending::Replaced => ExitStatus::Refused,
            Ending::Unreachable(_) | Ending::ConnectionLost(_) => ExitStatus::Unreachable,
            _ => ExitStatus::Failed,
        };
        Some(Self {
            status,
            message: ending.to_string(),
        })
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::failed(error.to_string())
    }
}
