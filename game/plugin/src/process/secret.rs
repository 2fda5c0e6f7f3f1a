//! Reading a password, a ticket or a key from a file.

use std::{fs::File, io::Read, path::Path};

use muster_rules::game_type::decode_text;

const MAX_SECRET_BYTES: usize = 16 << 10;

/// The file's text, without the line break that an editor or `echo` ends it with.
///
/// An error follows the name of a flag or a key. It does not repeat the path, which is the secret
/// itself when someone has mixed up `password` and `password_file`.
pub(crate) fn read_file(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let limit = MAX_SECRET_BYTES as u64 + 1;
    let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.map_err(|error| format!("names a file that cannot be read: {error}"))?;
    let text = decode_text(&bytes).filter(|_| bytes.len() <= MAX_SECRET_BYTES);
    let limit = MAX_SECRET_BYTES >> 10;
    let text = text.ok_or_else(|| format!("names a file that is not text of up to {limit} KiB"))?;
    match text.trim_end_matches(['\r', '\n']) {
        "" => Err("names a file that is empty".into()),
        secret => Ok(secret.into()),
    }
}
