//! A checksum by which peers tell whether they have the same thing.

use serde::{Deserialize, Serialize};

/// A 64-bit FNV-1a checksum: the same on every platform and compiler, which the standard library's
/// hashers do not promise. It detects mistakes, not forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "checksum", alias = "hash")]
pub struct Digest(u64);

impl Digest {
    /// The checksum of nothing.
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    /// The checksum of everything so far, followed by `bytes`.
    #[must_use]
    #[doc(alias = "update")]
    pub fn and(self, bytes: impl AsRef<[u8]>) -> Self {
        let mix = |sum: u64, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.as_ref().iter().fold(self.0, mix))
    }

    pub(crate) fn shortened(self) -> u32 {
        (self.0 ^ self.0 >> 32) as u32
    }
}
