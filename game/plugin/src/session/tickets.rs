//! Signed, expiring tickets by which a matchmaker tells a server who a player is.

use std::{fmt, str::FromStr, time::Duration};

use muster_rules::player::plain_text;
use muster_world::{Authorized, Authorizer, JoinRequest, Refusal, Team};
use pasetors::{
    Public,
    claims::Claims,
    keys::{AsymmetricKeyPair, AsymmetricPublicKey, AsymmetricSecretKey, Generate},
    paserk::FormatAsPaserk,
    public,
    token::UntrustedToken,
    version4::{PublicToken, V4},
};
use serde_json::Value;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

/// How far ahead of a server's clock a matchmaker's may be. A new ticket's `nbf` is that clock's now.
const MAX_CLOCK_SKEW: Duration = Duration::from_secs(30);

/// Why a key cannot be read, or a ticket made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TicketError {
    /// The text is not a key of the kind that is needed.
    #[error("expected a key that starts with `{0}`, whole and unchanged")]
    BadKey(&'static str),
    /// The ticket has an empty id or lasts impossibly long, or the system has no randomness.
    #[error("no ticket or key could be made: {0}")]
    Unusable(String),
}

fn unusable(cause: impl fmt::Display) -> TicketError {
    TicketError::Unusable(cause.to_string())
}

/// What a matchmaker says of one player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ticket {
    /// Who they are, the same every time.
    pub id: String,
    /// The name to show; by default the one that they ask for.
    pub name: Option<String>,
    /// Their team; by default the smallest.
    pub team: Option<Team>,
    /// Whether they watch or play. They cannot change that.
    pub is_spectator: bool,
    /// The one server that takes it: see [`Tickets::with_audience`]. By default, every server that
    /// has no audience.
    pub audience: Option<String>,
    /// For how long it lets them in; five minutes by default. It need not outlast the joining.
    pub lifetime: Duration,
}

impl Ticket {
    /// A ticket that says only who someone is.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: None,
            team: None,
            is_spectator: false,
            audience: None,
            lifetime: Duration::from_secs(300),
        }
    }
}

/// The matchmaker's secret key. As text it starts with `k4.secret.`.
///
/// ```
/// use fyrox_muster::{Game, auth::{Ticket, TicketKey}};
///
/// let key = TicketKey::generate()?;
/// // The server has only the half that checks.
/// let game = Game::new("brawl", "1.0").authorizer(key.checker()?);
/// // The matchmaker gives this to the player.
/// let token = key.issue(&Ticket::new("player-7"))?;
/// # Ok::<(), fyrox_muster::auth::TicketError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TicketKey(AsymmetricSecretKey<V4>);

impl TicketKey {
    /// The longest that a ticket can last.
    #[doc(alias = "MAX_LIFETIME")]
    pub const LONGEST_LIFETIME: Duration = Duration::from_secs(366 * 24 * 3600);

    /// A new key.
    pub fn generate() -> Result<Self, TicketError> {
        Ok(Self(
            AsymmetricKeyPair::generate().map_err(unusable)?.secret,
        ))
    }

    /// The key as text, to keep secret.
    pub fn reveal(&self) -> String {
        as_text(&self.0)
    }

    /// What servers need in order to check this key's tickets.
    pub fn checker(&self) -> Result<Tickets, TicketError> {
        AsymmetricPublicKey::try_from(&self.0)
            .map(Tickets::new)
            .map_err(unusable)
    }

    /// Signs a ticket: a PASETO `v4.public` token with the claims `sub`, `iat`, `nbf` and `exp`,
    /// and perhaps `aud`, `name`, `team` and `spectator`.
    pub fn issue(&self, ticket: &Ticket) -> Result<String, TicketError> {
        if ticket.lifetime > Self::LONGEST_LIFETIME {
            return Err(unusable("a ticket lasts a year at most"));
        }
        let sign = || {
            let mut claims = Claims::new_expires_in(&ticket.lifetime)?;
            claims.subject(&ticket.id)?;
            if let Some(audience) = &ticket.audience {
                claims.audience(audience)?;
            }
            claims.add_additional("name", ticket.name.clone())?;
            claims.add_additional("team", ticket.team.map(|team| team.0))?;
            claims.add_additional("spectator", ticket.is_spectator)?;
            public::sign(&self.0, &claims, None, None)
        };
        sign().map_err(unusable)
    }
}

impl FromStr for TicketKey {
    type Err = TicketError;

    fn from_str(text: &str) -> Result<Self, TicketError> {
        let key = AsymmetricSecretKey::try_from(text.trim_start_matches('\u{feff}').trim());
        key.map(Self).map_err(|_| TicketError::BadKey("k4.secret."))
    }
}

/// The authorizer that lets in whoever has a ticket of one [`TicketKey`] that is valid now. It
/// holds only the public key, which as text starts with `k4.public.`. It logs why it refuses a ticket, as a
/// `tracing` warning, and does not tell the player.
#[derive(Clone, Debug)]
pub struct Tickets {
    key: AsymmetricPublicKey<V4>,
    audience: Option<String>,
}

impl Tickets {
    /// Takes only the tickets that were issued for this [audience](Ticket::audience), such as the
    /// server's name. Without one, it takes only those that have none.
    #[must_use]
    pub fn with_audience(mut self, audience: impl Into<String>) -> Self {
        self.audience = Some(audience.into());
        self
    }

    fn new(key: AsymmetricPublicKey<V4>) -> Self {
        let audience = None;
        Self { key, audience }
    }

    fn read(&self, request: &JoinRequest) -> Result<Authorized, Rejection> {
        let claims = self.verify(&request.token)?;
        let claim = |name: &str| claims.get(name).filter(|value| !value.is_null());
        let time = |name| {
            let parse = |value: &Value| OffsetDateTime::parse(value.as_str()?, &Rfc3339).ok();
            claim(name)
                .map(|value| parse(value).ok_or(Rejection::Claim(name)))
                .transpose()
        };
        let now = OffsetDateTime::now_utc();
        let expiry = time("exp")?.ok_or(Rejection::Claim("exp"))?;
        if now > expiry {
            return Err(Rejection::Expired((now - expiry).whole_seconds()));
        }
        if let Some(start) = time("nbf")?.filter(|&start| start > now + MAX_CLOCK_SKEW) {
            return Err(Rejection::Early((start - now).whole_seconds()));
        }
        let audience = claim("aud").map(|it| it.as_str().ok_or(Rejection::Claim("aud")));
        match audience.transpose()? {
            same if same == self.audience.as_deref() => {}
            Some(other) => return Err(Rejection::Audience(plain_text(other, 80))),
            None => return Err(Rejection::NoAudience),
        }

        let id = claim("sub")
            .and_then(Value::as_str)
            .ok_or(Rejection::Claim("sub"))?;
        let name = claim("name")
            .and_then(Value::as_str)
            .unwrap_or(&request.name);
        let mut authorized = Authorized::as_requested(request).with_identity(id, name);
        if let Some(team) = claim("team") {
            let number = team.as_u64().and_then(|number| number.try_into().ok());
            authorized.team = Some(Team(number.ok_or(Rejection::Claim("team"))?));
        }
        match claim("spectator") {
            None => Ok(authorized),
            Some(Value::Bool(true)) => Ok(authorized.only_watching()),
            Some(Value::Bool(false)) => Ok(authorized.only_playing()),
            Some(_) => Err(Rejection::Claim("spectator")),
        }
    }

    /// The claims of a token that this key has signed.
    fn verify(&self, token: &[u8]) -> Result<Value, Rejection> {
        let text = match str::from_utf8(token).map(str::trim) {
            Ok("") => return Err(Rejection::Missing),
            text => text.map_err(|_| Rejection::Malformed)?,
        };
        let token =
            UntrustedToken::<Public, V4>::try_from(text).map_err(|_| Rejection::Malformed)?;
        let token = PublicToken::verify(&self.key, &token, None, None);
        let token = token.map_err(|_| Rejection::Signature)?;
        token.payload().parse().map_err(|_| Rejection::Malformed)
    }
}

/// Why a ticket was refused. It repeats nothing that the matchmaker has not signed.
#[derive(Debug, thiserror::Error)]
enum Rejection {
    #[error("is missing")]
    Missing,
    #[error("is not a whole `v4.public` token")]
    Malformed,
    #[error("was signed with another key, or has been changed")]
    Signature,
    #[error("expired {0} s ago")]
    Expired(i64),
    #[error("is not valid for another {0} s")]
    Early(i64),
    #[error("is for another audience, `{0}`")]
    Audience(String),
    #[error("has no audience, and this server needs one")]
    NoAudience,
    #[error("has no usable `{0}` claim")]
    Claim(&'static str),
}

impl Authorizer for Tickets {
    async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
        self.read(&request).map_err(|rejection| {
            let sender = request.address.map(|it| it.ip().to_canonical().to_string());
            let sender = sender.as_deref().unwrap_or("a player");
            tracing::warn!("the ticket of {sender} {rejection}");
            Refusal::AuthorizationFailed
        })
    }
}

impl FromStr for Tickets {
    type Err = TicketError;

    fn from_str(text: &str) -> Result<Self, TicketError> {
        AsymmetricPublicKey::try_from(text.trim())
            .map(Self::new)
            .map_err(|_| TicketError::BadKey("k4.public."))
    }
}

impl fmt::Display for Tickets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&as_text(&self.key))
    }
}

fn as_text(key: &impl FormatAsPaserk) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    _ = key.fmt(&mut text);
    text
}
