//! Writing replays on a thread of their own, within the limit on their folder.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::Duration,
};

use muster_world::{Replay, ReplayChunk};
use time::OffsetDateTime;

use super::{ReplayFolder, list};
use crate::process::{failure::Failure, journal::say};

/// About as many seconds of a match can wait for the disk.
const MAX_QUEUED_CHUNKS: usize = 300;
/// How long the end of a session waits for it.
const MAX_FLUSH: Duration = Duration::from_secs(10);
/// How the name of a file begins, with a 0 for each digit.
const DATE_SHAPE: &str = "0000-00-00_00-00-00_";
const MAX_MAP_CHARS: usize = 48;

/// It never waits, and never stops a match: a replay that cannot be written ends early, with a warning.
pub(crate) struct ReplayWriter {
    queue: Option<SyncSender<ReplayChunk>>,
    /// It closes when the thread is done.
    done: Receiver<()>,
    /// A replay with a hole cannot be read on from there.
    has_lost_chunk: bool,
}

impl ReplayWriter {
    /// Fails if the folder is required, and nothing can be written there.
    pub fn start(mut folder: ReplayFolder) -> Result<Self, Failure> {
        let shown = folder.path.display().to_string();
        let refusal = |error: io::Error| {
            Failure::failed(format!("replays cannot be recorded in {shown}: {error}"))
        };
        folder.path = path::absolute(&folder.path).map_err(refusal)?;
        if folder.is_required {
            if folder.path.exists() && !folder.path.is_dir() {
                return Err(refusal(io::Error::other("it is not a folder")));
            }
            fs::create_dir_all(&folder.path).map_err(refusal)?;
            // Its error would name the probe.
            tempfile::tempfile_in(&folder.path).map_err(|error| refusal(error.kind().into()))?;
        }
        let ((queue, chunks), (working, done)) =
            (mpsc::sync_channel(MAX_QUEUED_CHUNKS), mpsc::channel());
        let work = move || {
            write_all(&folder, chunks);
            drop(working);
        };
        let thread = thread::Builder::new().name("muster-replays".into());
        thread.spawn(work).map_err(refusal)?;
        Ok(Self {
            queue: Some(queue),
            done,
            has_lost_chunk: false,
        })
    }

    pub fn write(&mut self, chunks: Vec<ReplayChunk>) {
        for chunk in chunks {
            self.has_lost_chunk &= chunk.begins.is_none();
            let queue = self.queue.as_ref().filter(|_| !self.has_lost_chunk);
            if queue.is_some_and(|queue| queue.try_send(chunk).is_err()) {
                self.has_lost_chunk = true;
                say("warning: this match's replay is cut short, because the disk does not keep up");
            }
        }
    }
}

impl Drop for ReplayWriter {
    fn drop(&mut self) {
        self.queue = None;
        if self.done.recv_timeout(MAX_FLUSH) == Err(mpsc::RecvTimeoutError::Timeout) {
            say("warning: the last replay is cut short, because the disk does not keep up");
        }
    }
}

fn write_all(folder: &ReplayFolder, chunks: Receiver<ReplayChunk>) {
    // Unless this is blocked, a write past `ulimit -f` kills the program.
    #[cfg(unix)]
    {
        _ = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGXFSZ).thread_block();
    }
    let mut present = None;
    for chunk in chunks {
        if let Some(map) = &chunk.begins {
            let made = ReplayFile::create(folder, map).inspect_err(|error| {
                let path = folder.path.display();
                say(format_args!(
                    "warning: this match is not recorded in {path}: {error}"
                ));
            });
            present = made.ok();
        }
        let Some(file) = &mut present else { continue };
        if let Err(error) = file.append(folder, &chunk.bytes) {
            let path = file.path.display();
            say(format_args!(
                "warning: the replay {path} is cut short: {error}"
            ));
            present = None;
        } else if chunk.is_last {
            present = None;
        }
    }
}

struct ReplayFile {
    path: PathBuf,
    file: File,
    bytes: u64,
    /// How long it can get before the folder has to be looked at again.
    room: u64,
}

impl ReplayFile {
    fn create(folder: &ReplayFolder, map: &str) -> io::Result<Self> {
        let now = OffsetDateTime::now_utc();
        let (hour, minute, second) = now.to_hms();
        let is_safe = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
        let map: String = map.chars().filter(is_safe).take(MAX_MAP_CHARS).collect();
        let stem = format!("{}_{hour:02}-{minute:02}-{second:02}_{map}", now.date());
        fs::create_dir_all(&folder.path)?;
        for number in 1..=1000 {
            let suffix = (number > 1).then(|| format!("_{number}"));
            let name = format!("{stem}{}.{}", suffix.unwrap_or_default(), Replay::EXTENSION);
            let path = folder.path.join(name);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => {
                    return Ok(Self {
                        file: file?,
                        path,
                        bytes: 0,
                        room: 0,
                    });
                }
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    fn append(&mut self, folder: &ReplayFolder, bytes: &[u8]) -> io::Result<()> {
        self.bytes += bytes.len() as u64;
        if self.bytes > Replay::MAX_BYTES as u64 {
            return Err(io::Error::other("it is as long as a replay can be"));
        }
        if let Some(limit) = folder.max_bytes.filter(|_| self.bytes > self.room) {
            self.room = self.make_room(&folder.path, limit)?;
        }
        self.file.write_all(bytes)?;
        self.file.sync_data()
    }

    /// Deletes the oldest replays until this one fits, and says how long it may then be.
    fn make_room(&self, folder: &Path, limit: u64) -> io::Result<u64> {
        let full = || io::Error::other("its folder has reached the limit on its size");
        let spare = limit.checked_sub(self.bytes).ok_or_else(full)?;
        let mut others = list(folder);
        others.retain(|other| other.path != self.path && is_named_by_date(&other.path));
        let mut taken: u64 = others.iter().map(|other| other.bytes).sum();
        while taken > spare {
            let oldest = others.pop().ok_or_else(full)?;
            match fs::remove_file(&oldest.path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {}
                _ => taken -= oldest.bytes,
            }
        }
        Ok(limit - taken)
    }
}

/// Renaming a replay keeps it.
fn is_named_by_date(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let shape = name
        .chars()
        .map(|it| if it.is_ascii_digit() { '0' } else { it });
    shape.take(DATE_SHAPE.len()).eq(DATE_SHAPE.chars())
}
