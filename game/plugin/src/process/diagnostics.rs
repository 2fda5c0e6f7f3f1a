//! Where the libraries' own messages go.

use std::{
    sync::{Once, mpsc},
    thread,
};

use fyrox::core::log::{Log, LogMessage, MessageKind};
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::process::journal::{TracedLines, say};

/// How the engine's account of its own housekeeping begins. It has a line for every body and sound,
/// among which a game's own would be lost, and its log does not say who wrote a line.
const ROUTINE: [&str; 12] = [
    "Native ",
    "Supported GL",
    "Graphics Server",
    "A new associated",
    "Initializing resource",
    "Scanning ",
    "Resource registry",
    "Registered: ",
    "UserInterface - ",
    "Original handles",
    "Checking integrity",
    "Integrity restored",
];

/// Keeps standard output for the match log and reports. The engine would write its log there.
pub(crate) fn route_to_standard_error() {
    Log::enable_writing_to_stdout(false);
    let ours = Targets::new()
        .with_default(Level::WARN)
        .with_target("quinn", Level::ERROR)
        .with_target("winit", Level::ERROR);
    let lines = fmt::layer()
        .with_writer(|| TracedLines)
        .without_time()
        .with_target(false);
    // A game that has set up its own subscriber keeps it.
    _ = tracing_subscriber::registry()
        .with(lines.with_filter(ours))
        .try_init();
}

/// Passes on the engine's log from `least` up, which matters once it draws and plays sound. Only the
/// first call counts.
pub(crate) fn forward_engine_log(least: MessageKind) {
    static FORWARDING: Once = Once::new();
    FORWARDING.call_once(|| {
        let (sender, messages) = mpsc::channel();
        Log::add_listener(sender);
        thread::spawn(move || {
            let messages = messages.iter().filter(is_worth_reading);
            for message in messages.filter(|message| message.kind >= least) {
                let kind = match message.kind {
                    MessageKind::Information => "",
                    MessageKind::Warning => "warning: ",
                    MessageKind::Error => "error: ",
                };
                let text = message.content.trim_end().replace('\n', "\n  ");
                say(format_args!("{kind}engine: {text}"));
            }
        });
    });
}

/// The engine warns of each script message that no script has subscribed to, and cannot be asked
/// whether one has. Most scenes want no `MatchEvent`.
fn is_worth_reading(message: &LogMessage) -> bool {
    let text = &message.content;
    if message.kind == MessageKind::Information {
        let is_success = text.contains("successfully")
            && ["Resource", "Shader", "Graph", "Scene"]
                .iter()
                .any(|it| text.starts_with(it));
        return !is_success && !ROUTINE.iter().any(|start| text.starts_with(start));
    }
    !(text.contains("MatchEvent") && text.contains("no receivers"))
}
