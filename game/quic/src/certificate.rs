//! A server's self-signed identity, and the file that keeps it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::sign::CertifiedKey;

use super::config::{SERVER_NAME, provider};
use muster_net::Fingerprint;

/// The file is this, the certificate's length in four bytes, the certificate, and the key.
const MAGIC: &[u8] = b"muster certificate 1\n";
const MAX_FILE: u64 = 16 * 1024;

/// A self-signed certificate with its private key.
#[derive(Clone)]
pub struct Certificate {
    der: Vec<u8>,
    key: Vec<u8>,
}

/// Why there is no [`Certificate`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// Making a key failed.
    #[error("cannot make a certificate: {0}")]
    Generate(String),
    /// The file cannot be read.
    #[error("cannot read the certificate {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// The file cannot be written.
    #[error("cannot save the certificate {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// The file holds something else.
    #[error("{} is damaged; delete it to get a new certificate, and send new invites", .0.display())]
    Damaged(PathBuf),
}

impl Certificate {
    /// Makes a new one.
    pub fn generate() -> Result<Self, CertificateError> {
        let made = rcgen::generate_simple_self_signed([SERVER_NAME.to_owned()])
            .map_err(|error| CertificateError::Generate(error.to_string()))?;
        Ok(Self {
            der: made.cert.der().to_vec(),
            key: made.signing_key.serialize_der(),
        })
    }

    /// Reads the file, or makes it and its folders, so that invites outlast a restart.
    ///
    /// Programs that race to make it all end up with the same one. On Unix only the user can read
    /// it; on Windows it takes its folder's permissions.
    pub fn load_or_create(path: impl AsRef<Path>) -> Result<Self, CertificateError> {
        let path = path.as_ref();
        match Self::load(path) {
            Err(CertificateError::Read(_, error)) if error.kind() == ErrorKind::NotFound => {}
            loaded => return loaded,
        }
        let certificate = Self::generate()?;
        match certificate.save_new(path) {
            Ok(()) => Ok(certificate),
            Err(_) if path.exists() => Self::load(path),
            Err(error) => Err(CertificateError::Write(path.into(), error)),
        }
    }

    /// What clients pin.
    pub fn fingerprint(&self) -> Fingerprint {
        fingerprint_of(&self.der)
    }

    pub(super) fn chain(&self) -> Vec<CertificateDer<'static>> {
        vec![self.der.clone().into()]
    }

    pub(super) fn key(&self) -> PrivateKeyDer<'static> {
        PrivatePkcs8KeyDer::from(self.key.clone()).into()
    }

    fn load(path: &Path) -> Result<Self, CertificateError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE).read_to_end(&mut bytes))
            .map_err(|error| CertificateError::Read(path.into(), error))?;
        Self::parse(&bytes).ok_or_else(|| CertificateError::Damaged(path.into()))
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let (length, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (der, key) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let parsed = Self {
            der: der.into(),
            key: key.into(),
        };
        CertifiedKey::from_der(parsed.chain(), parsed.key(), &provider()).ok()?;
        Some(parsed)
    }

    fn save_new(&self, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let length = (self.der.len() as u32).to_le_bytes();
        muster_files::create_private(path, &[MAGIC, &length, &self.der, &self.key].concat())
    }
}

impl std::fmt::Debug for Certificate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Certificate({})", self.fingerprint())
    }
}

pub(crate) fn fingerprint_of(certificate: &[u8]) -> Fingerprint {
    let mut hash = [0; 32];
    hash.copy_from_slice(ring::digest::digest(&ring::digest::SHA256, certificate).as_ref());
    hash.into()
}
