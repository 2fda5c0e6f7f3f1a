//! Connecting again by itself after a connection has been lost.

use std::time::Duration;

use muster_net::{ClientTransport, Disconnect};

use super::{Client, Ending, Status};
use crate::protocol::{Farewell, decode};

/// The most that one frame counts for. In the rest of a longer one the process was stopped or busy,
/// and could not try.
const MAX_FRAME: Duration = Duration::from_millis(250);

pub(super) struct Redial {
    dial: Box<dyn FnMut() -> Box<dyn ClientTransport>>,
    patience: Duration,
    /// While it is trying: for how long it has been, and what went wrong in the first place.
    attempt: Option<(Duration, Ending)>,
}

impl Client {
    /// After a lost connection, tries new ones from `dial` for up to `patience`, and asks for its
    /// players' seats back. Without this, a lost connection is the end.
    ///
    /// Only time in which it could try counts: at most a quarter of a second for each
    /// [`update`](Self::update). It never gives up on a connection that is open.
    pub fn reconnect_with(
        &mut self,
        patience: Duration,
        dial: impl FnMut() -> Box<dyn ClientTransport> + 'static,
    ) {
        self.redial = Some(Redial {
            dial: Box::new(dial),
            patience,
            attempt: None,
        });
    }

    /// Starts a new connection in place of one that has closed, unless `ending` has to stand.
    pub(super) fn redial(&mut self, why: &Disconnect, ending: Ending) -> Result<(), Ending> {
        let is_accident = match why {
            Disconnect::TimedOut | Disconnect::Failed(_) | Disconnect::Unreachable(_) => true,
            // This machine was too busy to ask in time, as while its window opens.
            Disconnect::ClosedByPeer(reason) => matches!(decode(reason), Some(Farewell::Idle)),
            _ => false,
        };
        let has_reached_server = self.status != Status::Connecting;
        let Some(redial) = self
            .redial
            .as_mut()
            .filter(|_| is_accident && has_reached_server)
        else {
            return Err(ending);
        };
        redial.attempt.get_or_insert((Duration::ZERO, ending));
        let old = std::mem::replace(&mut self.transport, (redial.dial)()).stats();
        self.stats.bytes_in += old.bytes_in;
        self.stats.bytes_out += old.bytes_out;
        self.is_connected = false;
        if self.status == Status::Joined {
            self.status = Status::Reconnecting;
        }
        Ok(())
    }

    pub(super) fn spend_patience(&mut self, elapsed: Duration) -> Result<(), Ending> {
        let Some(Redial {
            patience, attempt, ..
        }) = &mut self.redial
        else {
            return Ok(());
        };
        attempt.take_if(|_| self.status == Status::Joined);
        let Some((spent, ending)) = attempt else {
            return Ok(());
        };
        let is_checking_map = self
            .map_check
            .as_ref()
            .is_some_and(|it| it.digest.is_pending());
        if !(self.is_connected && is_checking_map) {
            *spent += elapsed.min(MAX_FRAME);
        }
        if spent < patience || self.is_connected {
            Ok(())
        } else {
            Err(ending.clone())
        }
    }
}
