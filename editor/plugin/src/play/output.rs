//! Carries what the game says into the editor's log, each line as what it is.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read},
    thread,
};

use fyrox::core::log::{Log, MessageKind};

/// A longer line is cut into several, in bytes.
const MAX_LINE: u64 = 4096;

/// Reads on a thread that ends when the pipe does.
pub(super) fn follow(pipe: impl Read + Send + 'static) {
    thread::spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        let mut speakers = HashMap::<String, Speaker>::new();
        while let Ok(1..) = (&mut pipe).take(MAX_LINE).read_until(b'\n', &mut line) {
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_end();
            let (client, said) = split_client(text);
            if let Ok(fired) = text.parse() {
                crate::wiring::note_fired(fired);
            } else if !said.is_empty() {
                Log::writeln(
                    speakers.entry(client.into()).or_default().kind_of(said),
                    text,
                );
            }
            line.clear();
        }
    });
}

/// The server marks the lines that it passes on, as in `[client 2] error: ...`.
fn split_client(line: &str) -> (&str, &str) {
    let marked = line.strip_prefix("[client ");
    let marked = marked.and_then(|rest| rest.split_once(']'));
    marked.map_or(("", line), |(client, said)| {
        (client, said.strip_prefix(' ').unwrap_or(said))
    })
}

/// One program, whose messages may have several lines.
#[derive(Default)]
struct Speaker {
    last: MessageKind,
    has_just_panicked: bool,
}

impl Speaker {
    fn kind_of(&mut self, line: &str) -> MessageKind {
        let starts = |line: &str, words: &[&str]| words.iter().any(|word| line.starts_with(word));
        let word = line.trim_start();
        let is_panic = starts(line, &["thread '", "fatal runtime error"]);
        let follows_panic = std::mem::replace(&mut self.has_just_panicked, is_panic);
        if is_panic || follows_panic || starts(word, &["error:", "error[", "ERROR ", "[ERROR]"]) {
            self.last = MessageKind::Error;
        } else if starts(word, &["warning:", "WARN ", "[WARNING]"]) {
            self.last = MessageKind::Warning;
        } else if !starts(line, &["  ", "note:", "stack backtrace:"]) {
            self.last = MessageKind::Information;
        }
        self.last
    }
}
