//! Deciding who may join: the request, the answer, and the reasons for a refusal.

mod password;

use std::{
    any::{Any, type_name},
    net::SocketAddr,
    pin::Pin,
    sync::Arc,
};

use muster_net::{ChannelSecret, ConnectionId};
use muster_rules::{
    player::{Role, plain_text},
    seats::Full,
    teams::Team,
};
use serde::{Deserialize, Serialize};

pub use self::password::Password;
use crate::{LocalSlot, Options, PlayerState, property::Properties, protocol::Pass};

/// Why a player was turned away. Its text is for that player to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The two programs differ. First, so that a peer of any version can read it.
    #[error("the server runs {0}, which is not this version")]
    VersionMismatch(String),
    /// The named map, or a prefab that it uses, is missing or differs.
    #[error("the map `{0}` or its prefabs are missing here, or differ from the server's")]
    ContentMismatch(String),
    /// No seat for a player is left.
    #[error("the server is full")]
    ServerFull,
    /// No seat for a spectator is left.
    #[error("the server has no room for another spectator")]
    SpectatorsFull,
    /// The authorizer said no, or failed.
    #[error("authorization failed: the password or the ticket is missing, wrong or out of date")]
    AuthorizationFailed,
    /// The authorizer took too long.
    #[error("authorization timed out")]
    TimedOut,
    /// The mode could not make the player's controller.
    #[error("the server could not create a controller for you")]
    ControllerSpawnFailed,
    /// The host has banned them.
    #[error("you are banned from this server")]
    Banned,
    /// The game's own words. Players are shown the first 100 characters.
    #[error("{0}")]
    Other(String),
}

impl Refusal {
    /// Makes its words safe to show, and short enough in any script to fit in a close reason.
    pub(crate) fn make_plain(&mut self) {
        if let Self::Other(text) | Self::VersionMismatch(text) | Self::ContentMismatch(text) = self
        {
            *text = plain_text(text, 100);
        }
    }
}

impl From<Full> for Refusal {
    fn from(Full(role): Full) -> Self {
        match role {
            Role::Spectator => Self::SpectatorsFull,
            _ => Self::ServerFull,
        }
    }
}

/// Someone who wants to join. All but the connection and the address is that stranger's own claim.
#[derive(Clone)]
#[non_exhaustive]
pub struct JoinRequest {
    /// Their machine's connection.
    pub connection: ConnectionId,
    /// Which of the players at that machine they are.
    pub slot: LocalSlot,
    /// The name that they would like.
    pub name: String,
    /// Whatever proves to the game who they are; may be empty.
    pub token: Vec<u8>,
    /// What else they ask for.
    pub options: Options,
    /// Where they connect from; `None` for the host's own players, and on a transport without addresses.
    pub address: Option<SocketAddr>,
    pub(crate) game: String,
    pub(crate) secret: Option<ChannelSecret>,
    pub(crate) proof: Vec<u8>,
}

/// It leaves out the token and the password's proof, so that it can be logged.
impl std::fmt::Debug for JoinRequest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("JoinRequest")
            .field("connection", &self.connection)
            .field("slot", &self.slot)
            .field("name", &self.name)
            .field("options", &self.options)
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}

impl JoinRequest {
    /// The role that the options ask for.
    pub fn role(&self) -> Role {
        match self.options.get(Options::SPECTATOR) {
            None | Some("false" | "0") => Role::Player,
            Some(_) => Role::Spectator,
        }
    }
}

/// Who someone is, as far as the authorizer vouches for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// The same each time this person connects, if the authorizer can know that.
    pub id: String,
    /// The name to show. The match makes it plain text, and unlike the others.
    pub name: String,
}

/// Why [`Authorized::payload`] has nothing to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PayloadError {
    /// The authorizer attached none.
    #[error("the authorizer attached no payload, so there is no `{0}`")]
    Missing(&'static str),
    /// It attached one of another type.
    #[error("the payload is a `{found}`, not a `{wanted}`")]
    #[non_exhaustive]
    WrongType {
        /// The type that was asked for.
        wanted: &'static str,
        /// The type that was attached.
        found: &'static str,
    },
}

/// What the authorizer has decided for someone, and they cannot change.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fixed {
    pub team: bool,
    pub role: bool,
}

/// An authorizer's yes. Only the name, the role and the team ever leave the server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Authorized {
    /// Who they are.
    pub identity: Identity,
    /// Whether they play or watch.
    pub role: Role,
    /// The team to put them on, if the rules have it; otherwise they get the smallest. They cannot
    /// then change sides by themselves, nor can one whose role is not the one that they asked for.
    pub team: Option<Team>,
    pub(crate) fixed: Fixed,
    pub(crate) is_vouched_for: bool,
    /// Given on their first admission, and the same for the rest of the session: a client that is cut off
    /// would never hear of a new one.
    pub(crate) pass: Option<Pass>,
    pub(crate) properties: Properties,
    payload: Option<(&'static str, Arc<dyn Any + Send + Sync>)>,
}

impl Authorized {
    /// Lets someone in as what they claim to be, in the role that they asked for.
    pub fn as_requested(request: &JoinRequest) -> Self {
        let id = format!("guest-{}-{}", request.connection, request.slot.number());
        Self {
            identity: Identity {
                id,
                name: request.name.clone(),
            },
            role: request.role(),
            team: None,
            fixed: Fixed::default(),
            is_vouched_for: false,
            pass: None,
            properties: Properties::default(),
            payload: None,
        }
    }

    /// The same, under an identity that the authorizer has established. An identity has one seat: if
    /// it is in the match already, or has dropped out of it, this connection takes its place.
    #[must_use]
    pub fn with_identity(mut self, id: impl Into<String>, name: impl Into<String>) -> Self {
        self.is_vouched_for = true;
        self.identity = Identity {
            id: id.into(),
            name: name.into(),
        };
        self
    }

    /// The same, on a team.
    #[must_use]
    pub fn with_team(mut self, team: Team) -> Self {
        self.team = Some(team);
        self
    }

    /// The same, as a spectator who cannot move to playing.
    #[must_use]
    pub fn only_watching(mut self) -> Self {
        (self.role, self.fixed.role) = (Role::Spectator, true);
        self
    }

    /// The same, as a player who cannot move to watching.
    #[must_use]
    pub fn only_playing(mut self) -> Self {
        (self.role, self.fixed.role) = (Role::Player, true);
        self
    }

    /// The same, with data for the mode's controller factory.
    #[must_use]
    pub fn with_payload<T: Any + Send + Sync>(mut self, payload: T) -> Self {
        self.payload = Some((type_name::<T>(), Arc::new(payload)));
        self
    }

    /// Takes on the name, role, team and properties that the player has come to have, for their next admission.
    pub(crate) fn follow(&mut self, player: &PlayerState) {
        self.identity.name.clone_from(&player.name);
        (self.role, self.team) = (player.role, player.team);
        self.properties.clone_from(&player.properties);
    }

    /// The data that the authorizer attached.
    pub fn payload<T: Any>(&self) -> Result<&T, PayloadError> {
        let wanted = type_name::<T>();
        let (found, payload) = self.payload.as_ref().ok_or(PayloadError::Missing(wanted))?;
        payload
            .downcast_ref()
            .ok_or(PayloadError::WrongType { wanted, found })
    }
}

/// Decides who may join. It runs on tokio while the match goes on, and cannot reach the world. A
/// seat is held for the applicant meanwhile, so the limits hold whatever it answers.
///
/// ```
/// # use muster_world::*;
/// struct GuestList(Vec<Vec<u8>>);
///
/// impl Authorizer for GuestList {
///     async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
///         if self.0.contains(&request.token) {
///             Ok(Authorized::as_requested(&request))
///         } else {
///             Err(Refusal::Other("you are not on the list".into()))
///         }
///     }
/// }
/// ```
pub trait Authorizer: Send + Sync + 'static {
    /// Answers one request. A panic counts as [`Refusal::AuthorizationFailed`].
    fn authorize(
        &self,
        request: JoinRequest,
    ) -> impl Future<Output = Result<Authorized, Refusal>> + Send;
}

/// The default authorizer: anyone for whom there is a seat may join.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenDoor;

impl Authorizer for OpenDoor {
    async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
        Ok(Authorized::as_requested(&request))
    }
}

type Answer = Pin<Box<dyn Future<Output = Result<Authorized, Refusal>> + Send>>;

/// An [`Authorizer`] of any type.
#[derive(Clone)]
pub struct AnyAuthorizer(pub(crate) Arc<dyn Fn(JoinRequest) -> Answer + Send + Sync>);

impl<A: Authorizer> From<A> for AnyAuthorizer {
    fn from(authorizer: A) -> Self {
        let authorizer = Arc::new(authorizer);
        Self(Arc::new(move |request| {
            let authorizer = authorizer.clone();
            Box::pin(async move { authorizer.authorize(request).await })
        }))
    }
}

impl Default for AnyAuthorizer {
    fn default() -> Self {
        OpenDoor.into()
    }
}

impl std::fmt::Debug for AnyAuthorizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("AnyAuthorizer")
    }
}
