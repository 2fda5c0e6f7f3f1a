//! A server's bans, kept in step with a file that other servers may share.

mod file;

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use muster_world::{Ban, Server};

use self::file::BansFile;
use crate::process::{failure::Failure, journal::say};

/// How often the file is read for other servers' changes.
const POLL_PERIOD: Duration = Duration::from_millis(200);
/// The same while it cannot be written.
const RETRY_PERIOD: Duration = Duration::from_secs(1);
/// How long a server that is stopping waits for its last changes to be saved.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

/// A ban, and what reminds an operator of it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Record {
    pub ban: Ban,
    pub name: String,
    pub reason: String,
}

#[derive(Clone)]
pub(super) enum Change {
    Add(Record),
    Lift(Ban),
}

impl Change {
    fn apply(&self, records: &mut Vec<Record>) {
        let (Self::Add(Record { ban, .. }) | Self::Lift(ban)) = self;
        records.retain(|record| record.ban != *ban);
        if let Self::Add(record) = self {
            records.push(record.clone());
        }
    }
}

struct State {
    /// The file's, with the unsaved changes made.
    records: Vec<Record>,
    /// Each with the answer for whoever asked for it.
    unsaved: Vec<(Change, String)>,
    /// Whether the server has yet to be told of `records`.
    is_changed: bool,
    /// The bans that have come from the file since it was last told.
    arrivals: Vec<Record>,
}

/// A change holds at once. A thread saves it, so that neither the disk nor another server's lock
/// holds up the tick.
pub(super) struct BanList {
    state: Arc<Mutex<State>>,
    /// Wakes the thread, which ends when this is dropped.
    wake: Option<Sender<()>>,
    /// Disconnects when the thread has ended.
    ended: Receiver<()>,
}

impl BanList {
    /// A file that is damaged stops the server, rather than letting everyone back in.
    pub fn load(path: Option<PathBuf>) -> Result<Self, Failure> {
        let mut file = BansFile::new(path);
        let state = Arc::new(Mutex::new(State {
            records: file.read_if_changed()?.unwrap_or_default(),
            unsaved: Vec::new(),
            is_changed: true,
            arrivals: Vec::new(),
        }));
        let ((wake, woken), (running, ended)) = (mpsc::channel(), mpsc::channel());
        let shared = state.clone();
        let thread = thread::Builder::new().name("muster-bans".into());
        thread.spawn(move || {
            keep_in_step(file, &shared, &woken);
            drop(running);
        })?;
        let wake = Some(wake);
        Ok(Self { state, wake, ended })
    }

    pub fn records(&self) -> Vec<Record> {
        lock(&self.state).records.clone()
    }

    /// `answer` is said once the change is saved, or with the reason why it is not.
    pub fn change(&self, change: Change, answer: String) {
        let mut state = lock(&self.state);
        change.apply(&mut state.records);
        state.unsaved.push((change, answer));
        state.is_changed = true;
        self.wake.iter().for_each(|wake| _ = wake.send(()));
    }

    /// Tells the server of any change, and removes the players whom another server has just banned.
    pub fn enforce(&self, server: &mut Server) {
        let mut state = lock(&self.state);
        if !std::mem::take(&mut state.is_changed) {
            return;
        }
        server.set_bans(state.records.iter().map(|record| record.ban.clone()));
        let players = server.world().game_state().players().iter();
        let players: Vec<_> = players
            .map(|it| (it.index, server.ban_of(it.index)))
            .collect();
        for record in state.arrivals.drain(..) {
            let banned = players
                .iter()
                .filter(|it| it.1.as_ref() == Some(&record.ban));
            banned.for_each(|it| server.act(|ctx| ctx.kick(it.0, &record.reason)));
        }
    }
}

impl Drop for BanList {
    fn drop(&mut self) {
        self.wake = None;
        if !lock(&self.state).unsaved.is_empty() {
            _ = self.ended.recv_timeout(EXIT_TIMEOUT);
        }
        for (_, answer) in &lock(&self.state).unsaved {
            say(format_args!("error: this was never saved: {answer}"));
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_in_step(mut file: BansFile, state: &Mutex<State>, woken: &Receiver<()>) {
    // How many of the unsaved changes have been answered with a warning.
    let mut warned = 0;
    loop {
        let pause = if warned > 0 {
            RETRY_PERIOD
        } else {
            POLL_PERIOD
        };
        let is_last = woken.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected);
        woken.try_iter().for_each(drop);
        let (changes, answers): (Vec<_>, Vec<_>) = lock(state).unsaved.iter().cloned().unzip();
        if !changes.is_empty() {
            match file.update(|records| changes.iter().for_each(|it| it.apply(records))) {
                Ok(()) => {
                    answers.iter().for_each(say);
                    lock(state).unsaved.drain(..changes.len());
                    warned = 0;
                }
                Err(Failure { message, .. }) => {
                    for answer in answers.iter().skip(warned) {
                        say(format_args!(
                            "warning: {answer}, but only until a restart, unless it can be saved later: {message}"
                        ));
                    }
                    warned = answers.len();
                }
            }
        }
        if is_last {
            return;
        }
        match file.read_if_changed() {
            Ok(Some(saved)) => lock(state).adopt(saved),
            Ok(None) => {}
            Err(Failure { message, .. }) => {
                say(format_args!(
                    "warning: the bans stay as they were: {message}"
                ));
            }
        }
    }
}

impl State {
    fn adopt(&mut self, mut saved: Vec<Record>) {
        for (change, _) in &self.unsaved {
            change.apply(&mut saved);
        }
        let is_gone = |old: &&Record| saved.iter().all(|new| new.ban != old.ban);
        if let lifted @ 1.. = self.records.iter().filter(is_gone).count() {
            let left = saved.len();
            say(format_args!(
                "warning: the bans' file has changed, which lifts {lifted} and leaves {left}"
            ));
        }
        let is_new = |new: &&Record| self.records.iter().all(|old| old.ban != new.ban);
        self.arrivals.extend(saved.iter().filter(is_new).cloned());
        (self.records, self.is_changed) = (saved, true);
    }
}
