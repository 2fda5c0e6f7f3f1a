//! A bounded queue of lines in front of an output that may block or fail.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Write},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

/// How often an output that has failed is tried again, if no new line prompts it.
const RETRY_PERIOD: Duration = Duration::from_millis(250);
/// How long a flush waits for an output that takes nothing.
const MAX_STALL: Duration = Duration::from_secs(3);
/// How long a flush waits for an output that is only slow.
const MAX_FLUSH: Duration = Duration::from_secs(15);

/// Lines are written in order by a thread of their own. One that cannot be written is kept and tried
/// again, so none is lost until the queue is full.
#[derive(Clone)]
pub(crate) struct OutputQueue(Arc<Shared>);

struct Shared {
    max_bytes: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    lines: VecDeque<String>,
    /// Of `lines`, and of the one that is being written.
    bytes: usize,
    /// How many dropped lines the last of `lines` reports; 0 if it is an ordinary one.
    gap: u64,
    dropped: u64,
    written: u64,
    failures: u64,
    /// Why the last write failed, if it did.
    error: Option<String>,
    /// `written` when a flush last gave up, so that the next does not wait for the same line.
    stalled_at: Option<u64>,
    is_closed: bool,
}

impl OutputQueue {
    /// `report` is told when `output` begins to fail, and with `Ok` when it works again.
    pub fn start(
        thread_name: &str,
        max_bytes: usize,
        output: impl Write + Send + 'static,
        report: impl Fn(Result<(), &io::Error>) + Send + 'static,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            max_bytes,
            state: Mutex::default(),
            changed: Condvar::new(),
        });
        let queue = Self(shared.clone());
        let thread = thread::Builder::new().name(thread_name.into());
        thread.spawn(move || shared.write_lines(output, report))?;
        Ok(queue)
    }

    /// Never waits. A full queue drops the line, and marks the gap with what `notice` makes of the
    /// number of lines that are missing there.
    pub fn push(&self, mut line: String, notice: impl FnOnce(u64) -> String) {
        let mut state = self.0.lock();
        if state.bytes < self.0.max_bytes {
            state.gap = 0;
        } else {
            if state.gap > 0 {
                state.bytes -= state.lines.pop_back().map_or(0, |older| older.len());
            }
            state.gap += 1;
            state.dropped += 1;
            line = notice(state.gap);
        }
        line.push('\n');
        state.bytes += line.len();
        state.lines.push_back(line);
        self.0.changed.notify_all();
    }

    /// Waits for as long as it takes to write all that is queued, unless the output fails.
    pub fn wait_until_empty(&self) {
        self.wait_until_under(1);
    }

    /// Waits until a line would not be dropped, unless the output fails.
    pub fn wait_for_room(&self) {
        self.wait_until_under(self.0.max_bytes);
    }

    fn wait_until_under(&self, bytes: usize) {
        let must_wait = |state: &mut State| state.bytes >= bytes && state.error.is_none();
        drop(self.0.changed.wait_while(self.0.lock(), must_wait));
    }

    /// Waits a bounded time for all that is queued to be written, and says whether it has been.
    pub fn flush(&self) -> bool {
        let (mut state, began) = (self.0.lock(), Instant::now());
        let failures = state.failures;
        // An output that has failed gets one more try.
        self.0.changed.notify_all();
        while state.bytes > 0
            && state.failures == failures
            && state.stalled_at != Some(state.written)
        {
            let (written, time_left) = (state.written, MAX_FLUSH.saturating_sub(began.elapsed()));
            state = self.0.wait(state, MAX_STALL.min(time_left), |state| {
                state.written != written || state.failures != failures
            });
            if state.written == written && state.failures == failures {
                state.stalled_at = Some(written);
            }
        }
        state.bytes == 0
    }

    /// How many lines have found the queue full.
    pub fn dropped(&self) -> u64 {
        self.0.lock().dropped
    }

    /// Why the output fails, while it does.
    pub fn error(&self) -> Option<String> {
        self.0.lock().error.clone()
    }

    /// Ends the thread, once it has written all that it can.
    pub fn close(&self) {
        self.0.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(
        &self,
        state: MutexGuard<'a, State>,
        limit: Duration,
        is_done: impl Fn(&State) -> bool,
    ) -> MutexGuard<'a, State> {
        let waited = self
            .changed
            .wait_timeout_while(state, limit, |state| !is_done(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn next_line(&self) -> Option<String> {
        let is_idle = |state: &mut State| state.lines.is_empty() && !state.is_closed;
        let waited = self.changed.wait_while(self.lock(), is_idle);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.lines.len() == 1 {
            state.gap = 0;
        }
        state.lines.pop_front()
    }

    fn write_lines(&self, mut output: impl Write, report: impl Fn(Result<(), &io::Error>)) {
        // Unless these are blocked, a write past `ulimit -f` kills the program, and one to the terminal
        // of a background job may suspend it.
        #[cfg(unix)]
        {
            use nix::sys::signal::Signal;
            _ = (Signal::SIGXFSZ | Signal::SIGTTOU).thread_block();
        }
        while let Some(line) = self.next_line() {
            let (mut rest, mut has_failed) = (line.as_bytes(), false);
            while let Err(error) = write_rest(&mut output, &mut rest) {
                // That is a full pipe which another program has made non-blocking.
                if error.kind() == ErrorKind::WouldBlock {
                    thread::sleep(Duration::from_millis(5));
                    continue;
                }
                if !std::mem::replace(&mut has_failed, true) {
                    report(Err(&error));
                }
                let mut state = self.lock();
                (state.failures, state.error) = (state.failures + 1, Some(error.to_string()));
                self.changed.notify_all();
                if state.is_closed {
                    return;
                }
                drop(self.changed.wait_timeout(state, RETRY_PERIOD));
            }
            if has_failed {
                report(Ok(()));
            }
            let mut state = self.lock();
            state.bytes -= line.len();
            (state.written, state.error) = (state.written + 1, None);
            self.changed.notify_all();
        }
    }
}

/// As `write_all`, but after an error `rest` is what remains to be written.
fn write_rest(output: &mut impl Write, rest: &mut &[u8]) -> io::Result<()> {
    while !rest.is_empty() {
        match output.write(rest) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(count) => *rest = &rest[count..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    output.flush()
}
