//! Writing the match log.

mod file;

use std::{
    io,
    path::{Path, PathBuf},
};

use muster_rules::redact::redact;
use muster_world::{ClientStats, LogLine, Tick};
use serde_json::json;

use self::file::LogFile;
use crate::process::{failure::Failure, journal::say, output_queue::OutputQueue};

const MAX_QUEUED_BYTES: usize = 8 << 20;

/// Who writes a log, which decides what becomes of an earlier one, and of a reader who falls behind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Writer {
    Server,
    Player,
    /// A playtest, or a replay.
    Unhurried,
}

/// Lines of JSON, each written whole and at once, so that another program can follow the file.
///
/// The file is opened for the first line, and a server's is `listening`. So one that cannot listen
/// leaves another's log alone.
pub(crate) struct MatchLog {
    path: PathBuf,
    writer: Writer,
    queue: OutputQueue,
    has_warned: bool,
}

impl MatchLog {
    /// A log that replaces an earlier one, and never waits for its reader. `-` is standard output.
    pub fn create(path: &Path) -> Result<Self, Failure> {
        Self::start(path, Writer::Player)
    }

    /// The same, but an earlier log is kept beside it.
    pub fn for_server(path: &Path) -> Result<Self, Failure> {
        Self::start(path, Writer::Server)
    }

    /// The same, but it waits for its reader, since no player waits for it.
    pub fn unhurried(path: &Path) -> Result<Self, Failure> {
        Self::start(path, Writer::Unhurried)
    }

    fn start(path: &Path, writer: Writer) -> Result<Self, Failure> {
        let report = |outcome: Result<(), &io::Error>| match outcome {
            Ok(()) => say("The match log is being written again"),
            Err(error) => say(format_args!(
                "warning: the match log is held back until it can be written: {error}"
            )),
        };
        let thread = "muster-match-log";
        let queue = if path == Path::new("-") {
            OutputQueue::start(thread, MAX_QUEUED_BYTES, io::stdout(), report)
        } else {
            LogFile::new(path, writer == Writer::Server)
                .and_then(|file| OutputQueue::start(thread, MAX_QUEUED_BYTES, file, report))
        };
        Ok(Self {
            queue: queue.map_err(|error| unwritable(path, error))?,
            path: path.into(),
            writer,
            has_warned: false,
        })
    }

    /// A log that cannot be written does not stop the match. If it loses a line, the program fails
    /// in the end.
    pub fn write(&mut self, line: &LogLine) {
        if self.writer == Writer::Unhurried {
            self.queue.wait_for_room();
        }
        let notice = |lines| {
            let fields: serde_json::Value = line.to_string().parse().unwrap_or_default();
            let tick = Tick(fields["tick"].as_u64().unwrap_or_default() as u32);
            LogLine::new("dropped", tick, json!({ "lines": lines })).to_string()
        };
        self.queue.push(redact(line.to_string()), notice);
        if !self.has_warned && self.queue.dropped() > 0 {
            self.has_warned = true;
            let limit = MAX_QUEUED_BYTES >> 20;
            say(format_args!(
                "warning: the match log is {limit} MiB behind, so lines are being dropped"
            ));
        }
    }

    /// A client's last line.
    pub fn write_net(&mut self, tick: Tick, stats: &ClientStats) {
        let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
        let fields = json!({
            "seconds": rounded(stats.joined_for.as_secs_f64()),
            "snapshots": stats.snapshots,
            "bytes_in": stats.bytes_in,
            "bytes_out": stats.bytes_out,
            "rtt_ms": rounded(stats.round_trip.as_secs_f64() * 1000.0),
            "metres": rounded(stats.metres),
            "corrections": stats.corrections,
        });
        self.write(&LogLine::new("net", tick, fields));
    }

    /// For counting the lines that it drops.
    #[cfg(feature = "server")]
    pub fn queue(&self) -> OutputQueue {
        self.queue.clone()
    }

    /// Waits for the queued lines to be written, and fails if any line is missing.
    pub fn check(&self) -> Result<(), Failure> {
        if !self.flush() {
            let cause = self.queue.error();
            return Err(unwritable(
                &self.path,
                cause.as_deref().unwrap_or("nothing reads it"),
            ));
        }
        match self.queue.dropped() {
            0 => Ok(()),
            lines => Err(Failure::failed(format!(
                "the match log {} lacks {lines} lines, which were dropped",
                self.path.display()
            ))),
        }
    }

    fn flush(&self) -> bool {
        if self.writer == Writer::Unhurried {
            self.queue.wait_until_empty();
        }
        self.queue.flush()
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let path = path.display();
    Failure::failed(format!("the match log {path} cannot be written: {cause}"))
}

impl Drop for MatchLog {
    fn drop(&mut self) {
        self.flush();
        self.queue.close();
    }
}
