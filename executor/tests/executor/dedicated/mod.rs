//! The dedicated server, as an operator runs it.

mod agones;
mod bans;
mod config;
mod console;
#[cfg(target_os = "linux")]
mod endurance;
#[cfg(unix)]
mod hangup;
mod metrics;
mod outputs;
mod replays;
mod secrets;
mod sidecar;
mod tickets;

use std::{fs, path::PathBuf, process::Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Program, data_folder, wait_for};

/// The cheapest match there is, which never ends by itself.
const RING: &str = "[rules]\ncountdown_seconds = 0\n[[rotation]]\nmap = 'ring'\n";

/// A folder with a server's configuration in it.
struct Site(TempDir);

impl Site {
    fn new(config: impl AsRef<[u8]>) -> Self {
        let site = Self(TempDir::new().unwrap());
        fs::write(site.path("server.toml"), config).unwrap();
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A server on a free port of loopback, with its console on a pipe.
    fn start(&self, arguments: &str, variables: &[(&str, &str)]) -> Program {
        let arguments = format!("serve --bind 127.0.0.1:0 --events log {arguments}");
        Program::with(&arguments, |command| {
            command.arg("--data").arg(data_folder());
            command.arg("--config").arg(self.path("server.toml"));
            command.envs(variables.iter().copied());
            command.stdin(Stdio::piped())
        })
    }

    fn serve(&self, arguments: &str) -> Program {
        let server = self.start(arguments, &[]);
        server.wait_for_event("listening");
        server
    }

    /// Makes a matchmaker's key, and gives its public half.
    fn make_key(&self) -> String {
        self.ticket_command("keys --out")
    }

    fn ticket(&self, arguments: &str) -> String {
        self.ticket_command(&format!("issue {arguments} --key"))
    }

    fn ticket_command(&self, arguments: &str) -> String {
        let key = self.path("matchmaker.key");
        let mut program = Program::with(&format!("ticket {arguments}"), |it| it.arg(key));
        program.exits_with(0);
        program.read("stdout").trim().into()
    }
}

impl Program {
    /// Waits for words on standard error, and gives all of that.
    fn wait_to_hear(&self, words: &str) -> String {
        let what = || format!("`{words}` in:\n{}", self.read("stderr"));
        wait_for(what, || {
            Some(self.read("stderr")).filter(|said| said.contains(words))
        })
    }

    /// Waits for a record of a log in JSON.
    fn wait_for_record(&self, event: &str) -> Value {
        let is_wanted = |record: &Value| record["event"] == event;
        wait_for(
            || format!("`{event}` in:\n{}", self.read("stderr")),
            || {
                let said = self.read("stderr");
                let records = said.lines().flat_map(serde_json::from_str::<Value>);
                records.into_iter().find(is_wanted)
            },
        )
    }

    fn wait_for_play(&self) {
        let has_begun = |line: &Value| line["to"] == "in_progress";
        wait_for(
            || format!("the match to begin:\n{}", self.read("stderr")),
            || self.events("state").into_iter().find(has_begun),
        );
    }

    /// One field of each event of a kind.
    fn column(&self, kind: &str, field: &str) -> Vec<Value> {
        let lines = self.events(kind).into_iter();
        lines.map(|line| line[field].clone()).collect()
    }
}
