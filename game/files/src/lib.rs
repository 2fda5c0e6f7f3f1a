//! Writing a file whole or not at all, so that neither a reader nor a crash meets a part of it,
//! and without losing what another program has written.
//!
//! This serves Muster's own crates. The file's folder must exist.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use tempfile::{Builder, NamedTempFile};

/// Writes `bytes` to `file`. One that is there keeps its permissions, a link is written through,
/// and a read-only file is refused.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = resolved(file)?;
    let old = fs::metadata(&file).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let permissions = old.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(|it| it.readonly()) {
        let kind = ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "it is read-only"));
    }
    let draft = plain_draft(&file)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    filled(draft, bytes)?.persist(file)?;
    Ok(())
}

/// Writes `bytes` to `file`, unless that exists.
pub fn create(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = path::absolute(file)?;
    filled(plain_draft(&file)?, bytes)?.persist_noclobber(file)?;
    Ok(())
}

/// As [`create`], for a secret. On Unix only the user can read it, from the start; on Windows it
/// takes its folder's permissions.
pub fn create_private(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = path::absolute(file)?;
    filled(NamedTempFile::new_in(folder_of(&file)?)?, bytes)?.persist_noclobber(file)?;
    Ok(())
}

/// Renames `file` to `file.1`, or the next free number. Of a link, it renames the target.
pub fn set_aside(file: &Path) -> io::Result<()> {
    let file = resolved(file)?;
    for number in 1..=u32::MAX {
        // Making the name first keeps it from another program, since renaming would replace it.
        let kept = with_suffix(&file, &format!(".{number}"));
        match File::create_new(&kept).map(drop) {
            Ok(()) => return fs::rename(&file, &kept).inspect_err(|_| _ = fs::remove_file(&kept)),
            Err(_) if kept.symlink_metadata().is_ok() => {}
            Err(error) => return Err(error),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Keeps others who call this from changing `file`, until the result is dropped or the program ends.
///
/// The lock is on `file.lock`, which is left there: one on the file itself would go with [`replace`].
pub fn lock(file: &Path, timeout: Duration) -> io::Result<File> {
    let path = with_suffix(&resolved(file)?, ".lock");
    let opened = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path);
    // Another user's lock file can be locked without the right to write to it.
    let lock = opened.or_else(|error| File::open(&path).map_err(|_| error))?;
    let began = Instant::now();
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if began.elapsed() >= timeout => {
                let problem = format!("another program holds {}", path.display());
                return Err(io::Error::new(ErrorKind::TimedOut, problem));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
        }
    }
}

fn resolved(file: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(file).or_else(|_| path::absolute(file))
}

fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// One with an ordinary file's permissions, where `tempfile`'s own is its owner's alone.
fn plain_draft(file: &Path) -> io::Result<NamedTempFile> {
    Builder::new().make_in(folder_of(file)?, |path| File::create_new(path))
}

fn folder_of(file: &Path) -> io::Result<&Path> {
    Ok(file.parent().ok_or(ErrorKind::InvalidInput)?)
}

fn filled(mut draft: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
