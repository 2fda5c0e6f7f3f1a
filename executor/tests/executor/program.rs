//! Running the executor, and reading its match log.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// Only a hang takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(180);

pub fn data_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data")
}

/// A copy of the shipped data, to change.
pub fn copy_of_data() -> TempDir {
    fn copy(from: &Path, to: &Path) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                fs::create_dir(&target).unwrap();
                copy(&entry.path(), &target);
            } else {
                fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let folder = TempDir::new().unwrap();
    copy(&data_folder(), folder.path());
    folder
}

/// Waits until `look` finds something.
pub fn wait_for<T>(what: impl Fn() -> String, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {}", what());
        thread::sleep(Duration::from_millis(20));
    }
}

/// An executor with an empty folder as its home and its working folder. It is killed when dropped.
pub struct Program {
    child: Child,
    home: TempDir,
}

impl Program {
    /// Runs the words of `arguments` on the shipped data, with no display.
    pub fn run(arguments: &str) -> Self {
        Self::with(arguments, |command| {
            command.arg("--data").arg(data_folder())
        })
    }

    /// A server on a free port of loopback, once it is listening.
    pub fn serve(arguments: &str) -> Self {
        let server = Self::run(&format!(
            "serve --bind 127.0.0.1:0 --events log {arguments}"
        ));
        server.wait_for_event("listening");
        server
    }

    pub fn with(arguments: &str, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::at(env!("CARGO_BIN_EXE_executor").as_ref(), arguments, adjust)
    }

    /// The same for a copy of the executor.
    pub fn at(
        program: &Path,
        arguments: &str,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&home)
            .stdin(Stdio::null());
        command.stdout(File::create(home.path().join("stdout")).unwrap());
        command.stderr(File::create(home.path().join("stderr")).unwrap());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
            .env("HOME", home.path())
            .env_remove("XDG_CONFIG_HOME")
            .env("MUSTER_CACHE", home.path().join("cache"))
            .env("MUSTER_CUSTOM_GAMES", home.path().join("custom"))
            .env_remove("XDG_DATA_HOME");
        Self {
            child: adjust(&mut command).spawn().unwrap(),
            home,
        }
    }

    /// A headless client of this server.
    pub fn client(&self, arguments: &str) -> Self {
        Self::run(&format!(
            "join {} --headless --events log {arguments}",
            self.address()
        ))
    }

    pub fn address(&self) -> String {
        self.wait_for_event("listening")["addr"]
            .as_str()
            .unwrap()
            .into()
    }

    pub fn invite(&self) -> String {
        let listening = self.wait_for_event("listening");
        format!(
            "{}#{}",
            self.address(),
            listening["fingerprint"].as_str().unwrap()
        )
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.home.path().join(file)).unwrap_or_default()
    }

    /// The whole lines of its match log so far.
    pub fn log(&self) -> Vec<Value> {
        let text = self.read("log");
        let lines = text
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn events(&self, kind: &str) -> Vec<Value> {
        self.log()
            .into_iter()
            .filter(|line| line["event"] == kind)
            .collect()
    }

    pub fn wait_for_event(&self, kind: &str) -> Value {
        self.wait_for_events(kind, 1).swap_remove(0)
    }

    pub fn wait_for_events(&self, kind: &str, count: usize) -> Vec<Value> {
        let what = || {
            format!(
                "{count} of `{kind}`:\n{}{}",
                self.read("log"),
                self.read("stderr")
            )
        };
        wait_for(what, || {
            Some(self.events(kind)).filter(|found| found.len() >= count)
        })
    }

    /// Waits for it to exit with `status`, and gives what it wrote to standard error.
    #[track_caller]
    pub fn exits_with(&mut self, status: i32) -> String {
        let stderr = self.home.path().join("stderr");
        let read = || fs::read_to_string(&stderr).unwrap();
        let exit = wait_for(
            || format!("an exit:\n{}", read()),
            || self.child.try_wait().unwrap(),
        );
        assert_eq!(exit.code(), Some(status), "{}", read());
        read()
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Writes a line to standard input, which must be a pipe.
    pub fn type_in(&mut self, line: &str) {
        use std::io::Write;
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// What Ctrl-C does.
    #[cfg(unix)]
    pub fn interrupt(&self) {
        self.signal("INT");
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let signal = format!("kill -{name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &signal])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
