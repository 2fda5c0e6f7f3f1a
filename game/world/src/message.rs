//! A game's own events and requests.

use std::sync::Arc;

use muster_rules::{player::PlayerIndex, teams::Team};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Digest, replay::document};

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
    pub(crate) kind: u32,
    #[serde(rename = "bytes")]
    pub(crate) payload: Payload,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Payload {
    pub bytes: Vec<u8>,
    #[serde(skip)]
    document: Document,
}

/// A message with the names of its fields, as a replay stores it, so that its type may change.
#[derive(Clone, Debug, Default)]
enum Document {
    /// It came over the network, which does not say what type it has.
    #[default]
    Unknown,
    /// This makes it from the bytes.
    Derived(fn(&[u8]) -> Option<Vec<u8>>),
    Stored(Arc<[u8]>),
    /// A replay has only its bytes, which may be those of an earlier version of its type.
    Lost,
}

impl PartialEq for Payload {
    fn eq(&self, other: &Self) -> bool {
        // An event from a server's replay has only its document.
        let has_bytes =
            |it: &Self| !it.bytes.is_empty() || !matches!(it.document, Document::Stored(_));
        match has_bytes(self) && has_bytes(other) {
            true => self.bytes == other.bytes,
            false => self.document() == other.document(),
        }
    }
}

impl Eq for Payload {}

impl Payload {
    fn document(&self) -> Option<Vec<u8>> {
        match &self.document {
            Document::Unknown | Document::Lost => None,
            Document::Derived(derive) => derive(&self.bytes),
            Document::Stored(stored) => Some(stored.to_vec()),
        }
    }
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
        let document = Document::Derived(|bytes| {
            Some(document::encode(&postcard::from_bytes::<M>(bytes).ok()?))
        });
        Ok(Self {
            kind: kind_of::<M>(),
            payload: Payload { bytes, document },
        })
    }

    /// The message, if it is a well-formed `M`.
    pub fn get<M: Message>(&self) -> Option<M> {
        let Payload { bytes, document } = &self.payload;
        self.is::<M>().then(|| match document {
            Document::Stored(stored) => document::decode_message(stored),
            Document::Lost => match postcard::take_from_bytes(bytes) {
                Ok((message, [])) => Some(message),
                _ => None,
            },
            _ => postcard::from_bytes(bytes).ok(),
        })?
    }

    /// An empty one, for a replay to fill.
    pub(crate) fn of_kind(kind: u32) -> Self {
        let (bytes, document) = (Vec::new(), Document::Lost);
        let payload = Payload { bytes, document };
        Self { kind, payload }
    }

    pub(crate) fn document(&self) -> Option<Vec<u8>> {
        self.payload.document()
    }

    pub(crate) fn set_document(&mut self, stored: Option<Vec<u8>>) {
        self.payload.document = stored.map_or(Document::Lost, |it| Document::Stored(it.into()));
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
