//! Writing the match log.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use muster_world::{ClientStats, LogLine, Tick};
use serde_json::json;

use crate::process::{failure::Failure, journal::say};

/// Lines of JSON, each written whole and at once, so that another program can follow the file.
pub(crate) struct MatchLog {
    path: PathBuf,
    /// The first error stays here, and nothing is written after it.
    out: io::Result<Box<dyn Write + Send>>,
}

impl MatchLog {
    /// `-` is standard output.
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let out: io::Result<Box<dyn Write + Send>> = if path == Path::new("-") {
            Ok(Box::new(io::stdout()))
        } else {
            File::create(path).map(|file| Box::new(file) as _)
        };
        let log = Self {
            path: path.into(),
            out,
        };
        log.check()?;
        Ok(log)
    }

    /// A log that cannot be written does not stop the match, but fails the program in the end.
    pub fn write(&mut self, line: &LogLine) {
        let Ok(out) = &mut self.out else { return };
        if let Err(error) = out
            .write_all(format!("{line}\n").as_bytes())
            .and_then(|()| out.flush())
        {
            say(format_args!("warning: the match log stops here: {error}"));
            self.out = Err(error);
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

    pub fn check(&self) -> Result<(), Failure> {
        let path = self.path.display();
        let failure =
            |error| Failure::failed(format!("the match log {path} cannot be written: {error}"));
        self.out.as_ref().map(drop).map_err(failure)
    }
}
