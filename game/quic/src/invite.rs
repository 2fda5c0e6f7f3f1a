//! Where a server is and how to know it, as text that people pass around.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use muster_net::{Fingerprint, InviteError};

/// `host:port` or `host:port#fingerprint`. The host is a name, or an address with IPv6 in brackets.
///
/// With a fingerprint, only that server is accepted. Without one the connection is encrypted, but
/// to whoever answers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invite {
    host: String,
    port: u16,
    fingerprint: Option<Fingerprint>,
}

impl Invite {
    /// An invite to an address.
    pub fn new(address: SocketAddr, fingerprint: Option<Fingerprint>) -> Self {
        Self {
            host: address.ip().to_string(),
            port: address.port(),
            fingerprint,
        }
    }

    /// The name or address, without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The UDP port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The fingerprint that the server must have.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.parse::<IpAddr>() {
            Ok(ip) => write!(f, "{}", SocketAddr::new(ip, self.port))?,
            Err(_) => write!(f, "{}:{}", self.host, self.port)?,
        }
        self.fingerprint
            .map_or(Ok(()), |print| write!(f, "#{print}"))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let text = text.trim();
        let (address, fingerprint) = match text.split_once('#') {
            Some((address, fingerprint)) => (address, Some(fingerprint.parse()?)),
            None => (text, None),
        };
        let split = address.rsplit_once(':').filter(|_| !address.ends_with(']'));
        let (host, port) = split.ok_or(InviteError::NoPort)?;
        let is_name = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
        let inner = host.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let host = match inner.map(str::parse::<Ipv6Addr>) {
            // In its usual spelling, so that two invites to one address are equal.
            Some(Ok(address)) => address.to_string(),
            None if (1..=253).contains(&host.len()) && host.chars().all(is_name) => host.into(),
            _ => return Err(InviteError::Host(host.into())),
        };
        let number = port.parse().ok().filter(|&port| port != 0);
        Ok(Self {
            host,
            port: number.ok_or_else(|| InviteError::Port(port.into()))?,
            fingerprint,
        })
    }
}
