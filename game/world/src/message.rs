//! A game's own events and requests.

use muster_rules::{player::PlayerIndex, teams::Team};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Digest;

/// Something that a game sends reliably: an event from the server, a request to it, or a player's
/// [property](crate::Authority::set_property).
///
/// ```
/// # use muster_world::*;
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Taunt(u8);
///
/// impl Message for Taunt {
///     const NAME: &str = "taunt";
/// }
///
/// fn pass_on(ctx: &mut Authority, request: &Request) -> HookResult {
///     if let Some(taunt) = request.message.get::<Taunt>() {
///         ctx.send(Recipients::AllBut(request.player), &taunt)?;
///     }
///     Ok(())
/// }
/// ```
#[doc(alias = "RPC")]
pub trait Message: Serialize + DeserializeOwned {
    /// Tells this type from the game's other messages.
    const NAME: &str;
}

/// A message that cannot be sent.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    /// It is longer than [`AnyMessage::LARGEST`].
    #[error("the message `{0}` takes {1} bytes, and the limit is {limit}", limit = AnyMessage::LARGEST)]
    TooLarge(&'static str, usize),
    /// Its `Serialize` failed, or needs a self-describing format.
    #[error("the message `{0}` cannot be serialized: {1}")]
    Unserializable(&'static str, String),
}

/// A [`Message`] of any type, as it was sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnyMessage {
    #[serde(with = "postcard::fixint::le")]
    kind: u32,
    bytes: Vec<u8>,
}

impl AnyMessage {
    /// The most bytes in one message.
    #[doc(alias = "MAX_SIZE")]
    pub const LARGEST: usize = 4096;

    /// Serializes `message`, to send it later.
    pub fn new<M: Message>(message: &M) -> Result<Self, MessageError> {
        let bytes = postcard::to_stdvec(message)
            .map_err(|error| MessageError::Unserializable(M::NAME, error.to_string()))?;
        if bytes.len() > Self::LARGEST {
            return Err(MessageError::TooLarge(M::NAME, bytes.len()));
        }
        Ok(Self {
            kind: kind_of::<M>(),
            bytes,
        })
    }

    /// The message, if it is a well-formed `M`.
    pub fn get<M: Message>(&self) -> Option<M> {
        self.is::<M>()
            .then(|| postcard::from_bytes(&self.bytes).ok())?
    }

    pub(crate) fn is<M: Message>(&self) -> bool {
        self.kind == kind_of::<M>()
    }
}

fn kind_of<M: Message>() -> u32 {
    Digest::EMPTY.and(M::NAME).shortened()
}

/// Who is sent an event. A machine gets it once if any of its players is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recipients {
    /// Every machine, spectators included.
    All,
    /// One player.
    Player(PlayerIndex),
    /// The members of one team.
    Team(Team),
    /// Every machine but this player's.
    AllBut(PlayerIndex),
}

/// What a player asks of the mode. It comes from a client, so check it before acting on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Who asks.
    pub player: PlayerIndex,
    /// What they ask.
    pub message: AnyMessage,
}
