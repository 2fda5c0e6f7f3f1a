//! Player properties: a game's own values that stay with a player for the whole session.

use muster_rules::player::PlayerIndex;
use serde::{Deserialize, Serialize};

use crate::{AnyMessage, Authority, Message, MessageError, PlayerState};

/// Why a property could not be set. The player's properties are then as they were.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PropertyError {
    /// Nobody has this index.
    #[error("there is no player {0}")]
    NoSuchPlayer(PlayerIndex),
    /// The player's properties would take more than [`PlayerState::MAX_PROPERTY_BYTES`].
    #[error(
        "with `{name}`, a player's properties would take {bytes} bytes, and the limit is {}",
        PlayerState::MAX_PROPERTY_BYTES
    )]
    #[non_exhaustive]
    TooLarge {
        /// The property's [`Message::NAME`].
        name: &'static str,
        /// What they would take in all.
        bytes: usize,
    },
    /// The value cannot be sent.
    #[error(transparent)]
    Message(#[from] MessageError),
}

/// One player's properties, with at most one of each type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Properties(pub Vec<AnyMessage>);

impl Properties {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn set<P: Message>(&mut self, value: &P) -> Result<(), PropertyError> {
        let (mut all, value) = (self.0.clone(), AnyMessage::new(value)?);
        match all.iter_mut().find(|known| known.is::<P>()) {
            Some(known) => *known = value,
            None => all.push(value),
        }
        let bytes = crate::protocol::encode(&all).len();
        if bytes > PlayerState::MAX_PROPERTY_BYTES {
            let name = P::NAME;
            return Err(PropertyError::TooLarge { name, bytes });
        }
        self.0 = all;
        Ok(())
    }
}

impl PlayerState {
    /// The most bytes that one player's properties take together. Each takes about 5 more than its value.
    pub const MAX_PROPERTY_BYTES: usize = 256;

    /// Their property of type `P`, if [`Authority::set_property`] has given them one.
    pub fn property<P: Message>(&self) -> Option<P> {
        self.properties.0.iter().find_map(AnyMessage::get)
    }
}

impl Authority {
    /// Gives a player a value that every machine can read, such as a class or a skin, in place of any
    /// of the same type. It stays with them through travel and reconnecting, until they leave.
    ///
    /// ```
    /// # use muster_world::*;
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Wins(u32);
    ///
    /// impl Message for Wins {
    ///     const NAME: &str = "wins";
    /// }
    ///
    /// fn count_win(ctx: &mut Authority, winner: PlayerIndex) -> HookResult {
    ///     let so_far = ctx.player(winner).and_then(PlayerState::property);
    ///     Ok(ctx.set_property(winner, &Wins(so_far.map_or(1, |Wins(wins)| wins + 1)))?)
    /// }
    /// ```
    #[doc(alias = "persistent")]
    pub fn set_property<P: Message>(
        &mut self,
        player: PlayerIndex,
        value: &P,
    ) -> Result<(), PropertyError> {
        let state = self.world.state.player_mut(player);
        let state = state.ok_or(PropertyError::NoSuchPlayer(player))?;
        state.properties.set(value)
    }

    /// Takes a player's property of type `P` away, if they have one.
    pub fn remove_property<P: Message>(&mut self, player: PlayerIndex) {
        if let Some(state) = self.world.state.player_mut(player) {
            state.properties.0.retain(|known| !known.is::<P>());
        }
    }
}
