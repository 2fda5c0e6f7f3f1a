//! Signed, expiring tickets by which a matchmaker tells a server who a player is.

use std::{fmt, str::FromStr, time::Duration};

use muster_world::{Authorized, Authorizer, JoinRequest, Refusal, Team};
use pasetors::{
    Public,
    claims::{Claims, ClaimsValidationRules},
    keys::{AsymmetricKeyPair, AsymmetricPublicKey, AsymmetricSecretKey, Generate},
    paserk::FormatAsPaserk,
    public,
    token::UntrustedToken,
    version4::V4,
};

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
    /// Whether they may only watch.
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

/// The authorizer that lets in whoever has a ticket of one [`TicketKey`] that has not expired. It
/// holds only the public key, which as text starts with `k4.public.`.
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

    fn read(&self, request: &JoinRequest) -> Option<Authorized> {
        let token =
            UntrustedToken::<Public, V4>::try_from(str::from_utf8(&request.token).ok()?.trim())
                .ok()?;
        // A matchmaker whose clock is a little ahead would otherwise issue tickets that are not valid yet.
        let mut rules = ClaimsValidationRules::new();
        rules.disable_valid_at();
        let token = public::verify(&self.key, &token, &rules, None, None).ok()?;
        let claim = |name| {
            token
                .payload_claims()?
                .get_claim(name)
                .filter(|value| !value.is_null())
        };
        if claim("aud").map(|audience| audience.as_str()) != self.audience.as_deref().map(Some) {
            return None;
        }
        let name = claim("name")
            .and_then(|name| name.as_str())
            .unwrap_or(&request.name);
        let mut authorized =
            Authorized::as_requested(request).with_identity(claim("sub")?.as_str()?, name);
        if let Some(team) = claim("team") {
            authorized.team = Some(Team(team.as_u64()?.try_into().ok()?));
        }
        if claim("spectator").is_some_and(|is_spectator| *is_spectator == true) {
            authorized = authorized.only_watching();
        }
        Some(authorized)
    }
}

impl Authorizer for Tickets {
    async fn authorize(&self, request: JoinRequest) -> Result<Authorized, Refusal> {
        self.read(&request).ok_or(Refusal::AuthorizationFailed)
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
