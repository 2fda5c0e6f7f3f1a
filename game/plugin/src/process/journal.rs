//! The program's own lines on standard error: bare, or as a dedicated server's log.

use std::{
    fmt::Display,
    io::{self, Write},
    panic,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use muster_rules::redact::redact;
use muster_world::{LogLine, Tick};
use serde_json::{Map, Value, json};
use time::OffsetDateTime;

use super::output_queue::OutputQueue;

const MAX_QUEUED_BYTES: usize = 1 << 20;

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
static QUEUE: OnceLock<Option<OutputQueue>> = OnceLock::new();
/// How many [`NonBlocking`] there are.
static NON_BLOCKING: AtomicUsize = AtomicUsize::new(0);

/// While one exists, no line waits for standard error, which may be a pipe that nobody reads.
/// Whatever ticks in real time holds one. Dropping the last waits a bounded time for the lines.
pub(crate) struct NonBlocking(());

impl Default for NonBlocking {
    fn default() -> Self {
        QUEUE.get_or_init(|| {
            hook_panics();
            OutputQueue::start("muster-log", MAX_QUEUED_BYTES, io::stderr(), |_| {}).ok()
        });
        NON_BLOCKING.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for NonBlocking {
    fn drop(&mut self) {
        if NON_BLOCKING.fetch_sub(1, Ordering::SeqCst) == 1 {
            flush();
        }
    }
}

fn hook_panics() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // The usual hook writes text to standard error itself, and would wait there for ever.
        if FORMAT.get() != Some(&LogFormat::Json) && flush() {
            return usual_hook(panic);
        }
        let thread = thread::current();
        let name = thread.name().unwrap_or("<unnamed>");
        say(format_args!("error: thread '{name}' {panic}"));
        flush();
    }));
}

/// Waits a bounded time for the lines that are queued, and says whether all have been written.
fn flush() -> bool {
    queue().is_none_or(OutputQueue::flush)
}

/// How many lines have been dropped because standard error did not take them.
#[cfg(feature = "server")]
pub(crate) fn dropped() -> u64 {
    queue().map_or(0, OutputQueue::dropped)
}

fn queue() -> Option<&'static OutputQueue> {
    QUEUE.get()?.as_ref()
}

impl LogFormat {
    /// Makes a log of all that is said from now on. Only the first call counts.
    pub fn adopt(self) {
        _ = FORMAT.set(self);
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
    let line = redact(formatted(bare, level, message, about));
    let Some(queue) = queue() else {
        _ = io::stderr().write_all((line + "\n").as_bytes());
        return;
    };
    queue.push(line, |lines| {
        let message = format!("{lines} lines were dropped here, while standard error took none");
        let about = LogLine::new("dropped", Tick(0), json!({ "lines": lines }));
        formatted(
            &format!("warning: {message}"),
            "warning",
            &message,
            Some(&about),
        )
    });
    // The program may be about to exit.
    if NON_BLOCKING.load(Ordering::SeqCst) == 0 {
        queue.flush();
    }
}

fn formatted(bare: &str, level: &str, message: &str, about: Option<&LogLine>) -> String {
    match FORMAT.get() {
        Some(format) => format.record(&now(), level, message, about),
        None => bare.into(),
    }
}

/// RFC 3339, at a fixed width.
fn now() -> String {
    let now = OffsetDateTime::now_utc();
    let (hour, minute, second, milli) = now.to_hms_milli();
    let date = now.date();
    format!("{date}T{hour:02}:{minute:02}:{second:02}.{milli:03}Z")
}
