//! Playing the guide's game, to see that it is one.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{
    Outcome,
    process::{Background, output},
};

const PLAYTEST: &str = "playtest --bots 4 --matches 2 --seed 1 --json";
const SERVE: &str = "serve --bind 127.0.0.1:0 --bots 3 --matches 1 --seed 1 --set score_goal=1";
/// Only a hang takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(300);

/// The project's executor, with a home of its own.
pub struct Executor {
    program: PathBuf,
    project: PathBuf,
    home: PathBuf,
}

impl Executor {
    pub fn new(program: PathBuf, project: &Path, home: &Path) -> Self {
        Self {
            program,
            project: project.into(),
            home: home.into(),
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.project).stdin(Stdio::null());
        for place in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "MUSTER_CACHE"] {
            command.env(place, &self.home);
        }
        command
    }

    /// Bots must shove each other off: a fall with nobody to blame is no kill.
    pub fn playtest(&self) -> Outcome {
        let report = output(self.command().args(PLAYTEST.split(' ')))?;
        let report: Value = serde_json::from_str(&report)?;
        match report["kills"].as_u64() {
            Some(10..) => Ok(()),
            _ => Err(format!("two matches to 5 had {} kills", report["kills"]).into()),
        }
    }

    /// A client must move its ball, and end with the server's results.
    pub fn play_over_loopback(&self) -> Outcome {
        fs::create_dir_all(&self.home)?;
        let logs = ["server", "client"].map(|name| self.home.join(name));
        let start = |words: &str, log: &Path| {
            let mut command = self.command();
            command.args(words.split(' ')).arg("--events").arg(log);
            command.spawn().map(Background)
        };
        let mut server = start(SERVE, &logs[0])?;
        let listening = wait_for("the server to listen", || {
            is_done(&mut server).map(|_| event(&logs[0], "listening"))
        })?;
        let address = listening["addr"].as_str().unwrap_or_default();
        let mut client = start(&format!("join {address} --headless --autoplay"), &logs[1])?;
        wait_for("the match to end", || {
            Ok((is_done(&mut server)? & is_done(&mut client)?).then_some(()))
        })?;

        let [served, seen] = logs.each_ref().map(|log| event(log, "results"));
        if served != seen || served.as_ref().is_none_or(|it| it["winner"].is_null()) {
            return Err(
                format!("the server's results are {served:?}, the client's {seen:?}").into(),
            );
        }
        match event(&logs[1], "net").and_then(|net| net["metres"].as_f64()) {
            Some(0.5..) => Ok(()),
            _ => Err("the client's ball did not move".into()),
        }
    }
}

/// The first event of a kind in a match log.
fn event(log: &Path, kind: &str) -> Option<Value> {
    let log = fs::read_to_string(log).ok()?;
    let mut events = log.lines().filter_map(|it| it.parse::<Value>().ok());
    events.find(|event| event["event"] == kind)
}

/// Ending badly is an error.
pub fn is_done(program: &mut Background) -> Outcome<bool> {
    match program.0.try_wait()? {
        Some(status) if !status.success() => Err(format!("the executor failed ({status})").into()),
        status => Ok(status.is_some()),
    }
}

pub fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Outcome<Option<T>>) -> Outcome<T> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(value) = poll()? {
            return Ok(value);
        }
        thread::sleep(Duration::from_millis(50));
    }
    Err(format!("gave up waiting for {what}").into())
}
