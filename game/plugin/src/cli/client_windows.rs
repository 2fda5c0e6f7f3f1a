//! The copies of this program that Play's server starts as its clients.

use std::{
    env,
    ffi::OsString,
    io::{self, BufRead, BufReader},
    process::{Child, ChildStderr, Command, Stdio},
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
};

use crate::process::interrupt::Interrupt;
use crate::process::{failure::Failure, journal::say};

/// Dropping it ends them. So does this program's death, which closes their standard input.
#[derive(Default)]
pub(super) struct ClientWindows(Vec<Arc<Mutex<Option<Child>>>>);

/// Shared by the clients that still run, and so dropped with the last.
struct LastOut(Option<Interrupt>);

impl ClientWindows {
    /// Starts one for each command line. `after_last` comes once they have all ended.
    pub fn open(
        lines: impl Iterator<Item = Vec<OsString>>,
        after_last: Option<Interrupt>,
    ) -> Result<Self, Failure> {
        let (mut windows, last_out) = (Self::default(), Arc::new(LastOut(after_last)));
        for (number, line) in (1..).zip(lines) {
            windows
                .add(number, &line, last_out.clone())
                .map_err(|error| {
                    Failure::failed(format!("client {number} cannot start: {error}"))
                })?;
        }
        Ok(windows)
    }

    fn add(&mut self, number: u8, line: &[OsString], last_out: Arc<LastOut>) -> io::Result<()> {
        let mut child = Command::new(env::current_exe()?)
            .args(line)
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let messages = child.stderr.take();
        let child = Arc::new(Mutex::new(Some(child)));
        let watched = Arc::downgrade(&child);
        self.0.push(child);
        thread::Builder::new()
            .name("muster-client".into())
            .spawn(move || {
                messages.into_iter().for_each(|pipe| relay(number, pipe));
                report_end(number, &watched);
                drop(last_out);
            })?;
        Ok(())
    }
}

fn relay(number: u8, messages: ChildStderr) {
    for line in BufReader::new(messages).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        say(format_args!("[client {number}] {}", line.trim_end()));
    }
}

/// A client that exits has given its reason itself. One that the system ends has not.
fn report_end(number: u8, child: &Weak<Mutex<Option<Child>>>) {
    let status = child.upgrade().and_then(|child| take(&child)?.wait().ok());
    if let Some(status) = status.filter(|status| !matches!(status.code(), Some(0..=4))) {
        say(format_args!(
            "[client {number}] error: it crashed ({status})"
        ));
    }
}

fn take(child: &Mutex<Option<Child>>) -> Option<Child> {
    child.lock().unwrap_or_else(PoisonError::into_inner).take()
}

impl Drop for ClientWindows {
    fn drop(&mut self) {
        for mut child in self.0.iter().filter_map(|child| take(child)) {
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}

impl Drop for LastOut {
    fn drop(&mut self) {
        self.0.iter().for_each(Interrupt::come);
    }
}
