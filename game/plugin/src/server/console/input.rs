//! The console's lines, read from standard input without holding up the tick.

use std::{
    io::{self, BufRead, IsTerminal, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::Duration,
};

use crate::process::journal::say;

const MAX_LINE_BYTES: usize = 1024;

pub(in crate::server) struct Input(Receiver<String>);

impl Input {
    pub fn open() -> io::Result<Self> {
        // Whoever writes faster than the server reads has to wait.
        let (sender, lines) = mpsc::sync_channel(16);
        let thread = thread::Builder::new().name("muster-console".into());
        thread.spawn(move || forward(&sender))?;
        Ok(Self(lines))
    }

    /// Sleeps for `time`, unless a line comes first.
    pub fn wait(&self, time: Duration) -> Option<String> {
        let line = self.0.recv_timeout(time);
        if line == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(time);
        }
        line.ok()
    }
}

fn forward(lines: &SyncSender<String>) {
    // Unless this is blocked, a background job that reads its terminal is suspended, with its match.
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        _ = SigSet::from(Signal::SIGTTIN).thread_block();
    }
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        match limited.read_until(b'\n', &mut line) {
            // The job may yet be brought to the foreground.
            Err(_) if input.is_terminal() => thread::sleep(Duration::from_secs(1)),
            Ok(0) | Err(_) => return,
            Ok(length) if length > MAX_LINE_BYTES && !line.ends_with(b"\n") => {
                say(format_args!(
                    "warning: a command of over {MAX_LINE_BYTES} bytes is ignored"
                ));
                _ = input.skip_until(b'\n');
            }
            Ok(_) if lines.send(String::from_utf8_lossy(&line).into()).is_err() => return,
            Ok(_) => {}
        }
    }
}
