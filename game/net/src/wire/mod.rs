//! The format of datagrams, which client and server share.

pub(crate) mod bits;
mod edits;
pub(crate) mod input;
pub(crate) mod layout;
mod motion;
pub(crate) mod patch;
pub(crate) mod snapshot;

pub(crate) use motion::Baseline;

use crate::Epoch;
use bits::BitReader;

/// The oldest baseline that a server may use. Beyond it an entity is sent whole.
pub(crate) const HISTORY_MILLIS: u32 = 1500;
/// A client's clock is sent in this many steps a tick.
pub(crate) const STAMP_STEPS: u32 = 16;

/// Why a datagram was ignored. It changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DatagramError {
    /// It belongs to another match, as is usual just after travel.
    #[error("the datagram belongs to another match")]
    OtherEpoch,
    /// It is a duplicate, or too late to be of use.
    #[error("the datagram is a duplicate or came too late")]
    Stale,
    /// It builds on a datagram that was lost, or that it has overtaken.
    #[error("the datagram builds on one that has not come")]
    Early,
    /// Its sender has not been added as a client.
    #[error("the datagram's sender is not in the match")]
    UnknownClient,
    /// No peer with the same schema would have sent it.
    #[error("the datagram is malformed")]
    Malformed,
}

/// Reads the epoch with which every datagram starts.
pub(crate) fn open(datagram: &[u8], epoch: Epoch) -> Result<BitReader<'_>, DatagramError> {
    let mut reader = BitReader::new(datagram);
    match reader.bits(16) {
        Some(found) if found == u32::from(epoch.0) => Ok(reader),
        Some(_) => Err(DatagramError::OtherEpoch),
        None => Err(DatagramError::Malformed),
    }
}
