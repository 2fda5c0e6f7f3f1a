//! Letting in those who know a password, without its ever being sent.

use std::{
    fmt,
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
};

use muster_net::ChannelSecret;
use ring::{hmac, pbkdf2};

use super::{AnyAuthorizer, Authorized, Authorizer, JoinRequest, Refusal};

/// Slows down a false server that takes a proof away to try guesses against it.
const ROUNDS: NonZeroU32 = NonZeroU32::new(50_000).unwrap();

/// A password, for a server to ask for or for a player to prove. A proof is tied to one connection,
/// so whoever overhears or relays it cannot use it.
///
/// As an [`Authorizer`] it lets in everyone who proves it, as what they claim to be.
/// The server slows down an address that keeps getting it wrong.
#[derive(Clone, PartialEq, Eq)]
pub struct Password {
    text: Arc<str>,
    derived: KeyCache,
}

/// The game for which a password was last used, and its key there. It makes no two passwords differ.
#[derive(Clone, Default)]
struct KeyCache(Arc<Mutex<Option<(String, hmac::Key)>>>);

impl PartialEq for KeyCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for KeyCache {}

impl Password {
    /// Its first use, or that of a clone, takes some milliseconds, on purpose.
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            derived: KeyCache::default(),
        }
    }

    /// An authorizer that asks for this password, and then asks `next`.
    pub fn before(self, next: AnyAuthorizer) -> AnyAuthorizer {
        Guarded(self, next).into()
    }

    pub(crate) fn prove(&self, game: &str, secret: &ChannelSecret) -> Vec<u8> {
        hmac::sign(&self.key(game), &secret.0).as_ref().to_vec()
    }

    fn check(&self, request: &JoinRequest) -> Result<(), Refusal> {
        let key = self.key(&request.game);
        let proves = |secret: &ChannelSecret| hmac::verify(&key, &secret.0, &request.proof).is_ok();
        request
            .secret
            .as_ref()
            .is_some_and(proves)
            .then_some(())
            .ok_or(Refusal::AuthorizationFailed)
    }

    /// The salt is the game's name, so that a table of guesses serves for one game only. It is not the
    /// server's to choose: a false one would choose the salt of its table.
    fn key(&self, game: &str) -> hmac::Key {
        let mut derived = self
            .derived
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        derived.take_if(|(salted_for, _)| salted_for != game);
        let (_, key) = derived.get_or_insert_with(|| {
            let (salt, mut key) = (format!("muster password for {game}"), [0; 32]);
            let (salt, text) = (salt.as_bytes(), self.text.as_bytes());
            pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, ROUNDS, salt, text, &mut key);
            (game.into(), hmac::Key::new(hmac::HMAC_SHA256, &key))
        });
        key.clone()
    }
}

impl Authorizer for Password {
    async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
        self.check(&request)
            .map(|()| Authorized::as_requested(&request))
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

struct Guarded(Password, AnyAuthorizer);

impl Authorizer for Guarded {
    async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
        self.0.check(&request)?;
        (self.1.0)(request).await
    }
}
