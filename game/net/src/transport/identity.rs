//! How an invite names one server, whatever the transport.

use std::fmt;
use std::str::FromStr;

/// The SHA-256 hash of a server's certificate, written as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 32]);

impl From<[u8; 32]> for Fingerprint {
    fn from(hash: [u8; 32]) -> Self {
        Self(hash)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let mut digits = text.chars().map(|digit| digit.to_digit(16));
        let mut digit = || digits.next().flatten().ok_or(InviteError::Fingerprint);
        let mut hash = [0; 32];
        for byte in &mut hash {
            *byte = (digit()? << 4 | digit()?) as u8;
        }
        match digits.next() {
            None => Ok(Self(hash)),
            Some(_) => Err(InviteError::Fingerprint),
        }
    }
}

/// Why text is not an invite.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InviteError {
    /// There is no port.
    #[error("the address has no port; write it as host:port")]
    NoPort,
    /// The port is not a number in range.
    #[error("the port must be a number from 1 to 65535")]
    Port(String),
    /// The host is neither a name nor an address.
    #[error(
        "the host is not a name or an address; an IPv6 address goes in brackets, as in [::1]:7777"
    )]
    Host(String),
    /// The fingerprint is cut short or mistyped.
    #[error("the fingerprint must be 64 hexadecimal digits; copy the whole invite")]
    Fingerprint,
}
