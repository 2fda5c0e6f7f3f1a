//! The program's own lines on standard error: bare, or as a dedicated server's log.

use std::{
    fmt::Display,
    io::{self, Write},
    panic,
    sync::OnceLock,
};

use muster_world::LogLine;
use serde_json::{Map, Value};
use time::OffsetDateTime;

/// How a dedicated server writes its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum LogFormat {
    /// The time, the level and the message
    Text,
    /// One JSON object a line
    Json,
}

/// There is one standard error, whichever thread writes to it.
static FORMAT: OnceLock<LogFormat> = OnceLock::new();

impl LogFormat {
    /// Makes a log of all that is said from now on. Only the first call counts.
    pub fn adopt(self) {
        if FORMAT.set(self).is_ok() && self == Self::Json {
            panic::set_hook(Box::new(|panic| say(format_args!("error: {panic}"))));
        }
    }

    fn record(self, time: &str, level: &str, message: &str, about: Option<&LogLine>) -> String {
        let message = message.trim_matches('\n');
        if self == Self::Text {
            // Only a record starts at the margin, and nothing in it steers a terminal.
            let shown = message.replace(|c: char| c.is_control() && c != '\n', " ");
            return format!("{time} {level}: {}", shown.replace('\n', "\n  "));
        }
        let fields = about.and_then(|line| serde_json::from_str(&line.to_string()).ok());
        let mut fields: Map<String, Value> = fields.unwrap_or_default();
        for (key, value) in [("time", time), ("level", level), ("message", message)] {
            fields.insert(key.into(), value.into());
        }
        Value::Object(fields).to_string()
    }
}

/// Writes a line, whose level is that of a leading `error: ` or `warning: `. Unlike `eprintln!`, it
/// does not panic when standard error is closed, as it is once the editor has stopped reading.
pub(crate) fn say(line: impl Display) {
    let line = line.to_string();
    match line.split_once(": ") {
        Some((level @ ("error" | "warning"), message)) => {
            write(&line, level, &message.replace("\n  ", "\n"), None);
        }
        _ => write(&line, "info", &line, None),
    }
}

/// Writes a line that may start with a player's text, with the fields of what it tells.
pub(crate) fn say_about(line: &str, about: Option<&LogLine>) {
    write(line, "info", line, about);
}

/// Takes `tracing`'s records, each of which comes whole and starts with its level.
pub(crate) struct TracedLines;

impl Write for TracedLines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        let line = text.trim_end();
        let (level, message) = line.trim_start().split_once(' ').unwrap_or_default();
        let level = if level == "ERROR" { "error" } else { "warning" };
        write(line, level, message, None);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(bare: &str, level: &str, message: &str, about: Option<&LogLine>) {
    let line = match FORMAT.get() {
        Some(format) => format.record(&now(), level, message, about) + "\n",
        None => format!("{bare}\n"),
    };
    _ = io::stderr().write_all(line.as_bytes());
}

/// RFC 3339, at a fixed width.
fn now() -> String {
    let now = OffsetDateTime::now_utc();
    let (hour, minute, second, milli) = now.to_hms_milli();
    let date = now.date();
    format!("{date}T{hour:02}:{minute:02}:{second:02}.{milli:03}Z")
}
