//! Ctrl-C, and the system's request to stop, as a flag to look at.

use std::{
    io, process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use tokio::runtime::Builder;
#[cfg(unix)]
use tokio::signal::unix;
#[cfg(windows)]
use tokio::signal::windows;

/// How long a program whose input has ended has to leave cleanly.
const GRACE: Duration = Duration::from_secs(2);

/// Set by the first signal, so that the program can leave cleanly. A second one ends it at once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn watch() -> Self {
        let interrupt = Self::default();
        if let Err(error) = interrupt.clone().listen() {
            tracing::warn!("Ctrl-C will end the program without leaving cleanly: {error}");
        }
        interrupt
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn come(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Also comes when standard input ends, as it does when the program at its other end dies.
    /// Nobody is then left to kill a program that hangs, so that one ends itself.
    pub fn come_at_end_of_input(&self) -> io::Result<()> {
        let interrupt = self.clone();
        let wait = move || {
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            interrupt.come();
            thread::sleep(GRACE);
            process::exit(0);
        };
        let thread = thread::Builder::new().name("muster-input".into());
        thread.spawn(wait).map(drop)
    }

    /// Also comes when standard input ends, and leaves the program all the time that it needs.
    pub fn come_when_input_ends(&self) -> io::Result<()> {
        let interrupt = self.clone();
        let wait = move || {
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            interrupt.come();
        };
        let thread = thread::Builder::new().name("muster-input".into());
        thread.spawn(wait).map(drop)
    }

    fn listen(self) -> io::Result<()> {
        let runtime = Builder::new_current_thread().enable_io().build()?;
        let mut signals = {
            let _inside = runtime.enter();
            Signals::new()?
        };
        let watch = async move {
            loop {
                let may_force = signals.next().await;
                if self.0.swap(true, Ordering::Relaxed) && may_force {
                    process::exit(1);
                }
            }
        };
        thread::Builder::new()
            .name("muster-signals".into())
            .spawn(move || runtime.block_on(watch))?;
        Ok(())
    }
}

#[cfg(unix)]
struct Signals {
    interrupt: unix::Signal,
    terminate: unix::Signal,
    /// `None` if the program was started with it ignored, as by `nohup`.
    hangup: Option<unix::Signal>,
}

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        let hangup = || unix::signal(unix::SignalKind::hangup());
        Ok(Self {
            interrupt: unix::signal(unix::SignalKind::interrupt())?,
            terminate: unix::signal(unix::SignalKind::terminate())?,
            hangup: (!is_hangup_ignored()).then(hangup).transpose()?,
        })
    }

    /// Whether the signal, if it is a second one, ends the program at once. A hangup does not: a
    /// terminal that closes sends two, and systemd may send one straight after SIGTERM.
    async fn next(&mut self) -> bool {
        tokio::select! {
            _ = self.interrupt.recv() => true,
            _ = self.terminate.recv() => true,
            Some(()) = async { self.hangup.as_mut()?.recv().await } => false,
        }
    }
}

/// `sigaction` would say, but needs `unsafe`. Linux lists the ignored signals. Elsewhere a child
/// shows it: it inherits them, and so survives its own hangup only if that is one.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        // SIGHUP is the lowest bit.
        Some(mask) => mask.ends_with(['1', '3', '5', '7', '9', 'b', 'd', 'f']),
        None => {
            let child = process::Command::new("/bin/sh")
                .args(["-c", "kill -HUP $$"])
                .status();
            child.is_ok_and(|status| status.success())
        }
    }
}

/// After the last two, Windows ends the program in a few seconds whatever it does.
#[cfg(windows)]
struct Signals(
    windows::CtrlC,
    windows::CtrlBreak,
    windows::CtrlClose,
    windows::CtrlShutdown,
);

#[cfg(windows)]
impl Signals {
    fn new() -> io::Result<Self> {
        Ok(Self(
            windows::ctrl_c()?,
            windows::ctrl_break()?,
            windows::ctrl_close()?,
            windows::ctrl_shutdown()?,
        ))
    }

    async fn next(&mut self) -> bool {
        tokio::select! {
            _ = self.0.recv() => true,
            _ = self.1.recv() => true,
            _ = self.2.recv() => true,
            _ = self.3.recv() => true,
        }
    }
}
