//! Which of a data folder's files are shipped, and those files as one run of bytes.
//!
//! A pack is read only by the program that it was built into, so its layout is no promise: for each
//! file, its name and then its contents, each after its length.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

const MAX_BYTES: u64 = 1 << 30;
/// The editor writes it at every start, and a game on a desktop never reads it.
const REGISTRY: &str = "resources.registry";

/// The files to ship, in order: each one's name inside `folder`, with `/` between its parts, and its path.
pub fn files(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    list(folder, "", &[], &mut found)?;
    found.retain(|(name, _)| name != REGISTRY);
    found.sort();
    Ok(found)
}

fn list(
    folder: &Path,
    prefix: &str,
    above: &[PathBuf],
    found: &mut Vec<(String, PathBuf)>,
) -> io::Result<()> {
    let here = fs::canonicalize(folder).map_err(about(folder))?;
    // A link that leads back up would never end.
    if above.iter().any(|passed| passed.starts_with(&here)) {
        return Ok(());
    }
    let above = [above, &[here]].concat();
    for entry in fs::read_dir(folder).map_err(about(folder))? {
        let entry = entry.map_err(about(folder))?;
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let unnamed = || about(&path)(io::Error::other("its name is not Unicode. Rename it"));
        let name = format!("{prefix}{}", name.to_str().ok_or_else(unnamed)?);
        let facts = fs::metadata(&path).map_err(about(&path))?;
        if facts.is_dir() {
            list(&path, &format!("{name}/"), &above, found)?;
        } else if facts.is_file() {
            found.push((name, path));
        }
    }
    Ok(())
}

/// The pack of `folder`.
pub fn of(folder: &Path) -> io::Result<Vec<u8>> {
    let mut pack = Vec::new();
    for (name, path) in files(folder)? {
        if pack.len() as u64 + fs::metadata(&path).map_err(about(&path))?.len() > MAX_BYTES {
            let cause = "it is over 1 GiB. Ship it beside the program, and set MUSTER_EMBED=0";
            return Err(about(folder)(io::Error::other(cause)));
        }
        for part in [name.into_bytes(), fs::read(&path).map_err(about(&path))?] {
            pack.extend_from_slice(&(part.len() as u64).to_le_bytes());
            pack.extend_from_slice(&part);
        }
    }
    Ok(pack)
}

/// The name and the contents of each file in `pack`; `None` if it is something else.
pub fn read(mut pack: &[u8]) -> Option<Vec<(&str, &[u8])>> {
    let mut files = Vec::new();
    while !pack.is_empty() {
        let name = str::from_utf8(take(&mut pack)?).ok()?;
        files.push((name, take(&mut pack)?));
    }
    Some(files)
}

fn take<'a>(pack: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = pack.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *pack = rest;
    Some(part)
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}
