//! A virtual display, and the game's windows on it.

use std::{
    cell::Cell,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    net::UdpSocket,
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::{
    program::{Program, copy_of_data, wait_for},
    screen::Screen,
};

/// Small, since the matches are drawn in software.
const SIZE: [i64; 2] = [480, 270];

/// An X server of the test's own, with room for two windows side by side and the data that they play.
pub struct Display {
    /// The game that its windows run.
    pub program: PathBuf,
    server: Child,
    name: String,
    pub data: TempDir,
    /// Whether the command line gives its windows their size.
    pub is_sized: bool,
    /// Where searches go and hosts answer them, so that nothing is broadcast.
    lan: String,
    windows: Cell<i64>,
}

impl Display {
    /// In the hidden game types, which end at 3, the dead are soon back.
    pub fn start() -> Self {
        let screen = format!("{}x{}x24", 2 * SIZE[0], SIZE[1]);
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"])
            .args(["-screen", "0", &screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb should be installed: `cargo xtask test` does that");
        let mut number = String::new();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        output.read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let free = UdpSocket::bind("127.0.0.1:0").unwrap();
        let display = Self {
            program: env!("CARGO_BIN_EXE_executor").into(),
            server,
            name: format!(":{}", number.trim()),
            data: copy_of_data(),
            is_sized: true,
            lan: free.local_addr().unwrap().to_string(),
            windows: Cell::new(0),
        };
        for stem in ["test_slayer", "test_team_slayer"] {
            let file = display
                .data
                .path()
                .join(format!("game_types/{stem}.gametype"));
            let text = fs::read_to_string(&file).unwrap();
            let text = text.replace("respawn_seconds = 3", "respawn_seconds = 0.5");
            // Near the top of the lobby's list, where they need no scrolling.
            let text = text.replace("sort_order = 10", "sort_order = 21 # ");
            fs::write(file, text).unwrap();
        }
        display
    }

    /// Runs the game for a user who has this name in their settings.
    pub fn open(&self, name: &str, arguments: &str) -> Window<'_> {
        self.open_with(format!("name = {name:?}\n").as_bytes(), arguments)
    }

    /// Runs the game for a user who has this settings file.
    pub fn open_with(&self, settings: &[u8], arguments: &str) -> Window<'_> {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("arena")).unwrap();
        fs::write(folder.path().join("arena/settings.toml"), settings).unwrap();
        let others = self.window_ids();
        let mut arguments = format!("{arguments} --show-hidden");
        if self.is_sized {
            arguments += &format!(" --window {}x{}", SIZE[0], SIZE[1]);
        }
        let program = Program::at(&self.program, &arguments, |command| {
            command.arg("--data").arg(self.data.path());
            command
                .stdin(Stdio::piped())
                .env("DISPLAY", &self.name)
                .env("LIBGL_ALWAYS_SOFTWARE", "1")
                .env("LANGUAGE", "en")
                .env("XDG_CONFIG_HOME", folder.path())
                .env_remove("MUSTER_CUSTOM_GAMES")
                .env("MUSTER_SCREEN", folder.path().join("screen"))
                .env("MUSTER_PADS", folder.path().join("pads"))
                .env("MUSTER_BIND", "127.0.0.1:0")
                .env("MUSTER_LAN", &self.lan)
        });
        let mut window = Window {
            display: self,
            program,
            folder,
            id: String::new(),
            left: self.windows.replace(self.windows.get() + 1) % 2 * SIZE[0],
        };
        window.until("a first frame", |screen| screen.0.is_object());
        let is_new = |id: &String| !others.contains(id);
        let find = || self.window_ids().into_iter().find(is_new);
        window.id = wait_for(|| "a window".into(), find);
        self.xdotool(&["windowmove", &window.id, &window.left.to_string(), "0"]);
        window
    }

    fn window_ids(&self) -> Vec<String> {
        let found = self.xdotool(&["search", "--onlyvisible", "--name", "^Arena"]);
        found.lines().map(String::from).collect()
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments).env("DISPLAY", &self.name).output();
        let output = output.expect("xdotool should be installed: `cargo xtask test` does that");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub struct Window<'a> {
    display: &'a Display,
    pub program: Program,
    folder: TempDir,
    id: String,
    left: i64,
}

impl Window<'_> {
    pub fn screen(&self) -> Screen {
        let text = fs::read(self.folder.path().join("screen")).unwrap_or_default();
        Screen(serde_json::from_slice(&text).unwrap_or_default())
    }

    /// Waits for a screen that passes `test`.
    pub fn until(&self, what: &str, mut test: impl FnMut(&Screen) -> bool) -> Screen {
        let describe = || {
            let (screen, errors) = (self.screen(), self.program.read("stderr"));
            let (texts, focus) = (screen.texts(), screen.focused());
            format!("{what}; the window shows {texts:?} with the focus on {focus:?}\n{errors}")
        };
        wait_for(describe, || Some(self.screen()).filter(&mut test))
    }

    pub fn sees(&self, words: &str) -> Screen {
        self.until(words, |screen| screen.says(words))
    }

    pub fn arrives(&self, place: &str) -> Screen {
        self.until(place, |screen| screen.is_at(place))
    }

    /// Waits until the window has dealt with all that was done to it so far: one frame may have
    /// been under way, and the next takes the events.
    pub fn settle(&self) -> Screen {
        let frame = |screen: &Screen| screen.0["frame"].as_u64();
        let mut screen = self.screen();
        for _ in 0..2 {
            let last = frame(&screen);
            screen = self.until("another frame", |screen| frame(screen) > last);
        }
        screen
    }

    /// Runs xdotool with the keyboard's focus on this window.
    pub fn xdotool(&self, arguments: &[&str]) {
        self.focus();
        self.display.xdotool(arguments);
    }

    pub fn title(&self) -> String {
        self.display.xdotool(&["getwindowname", &self.id])
    }

    /// As in `480x270`.
    pub fn size(&self) -> String {
        let geometry = self.display.xdotool(&["getwindowgeometry", &self.id]);
        geometry.rsplit(' ').next().unwrap().into()
    }

    fn focus(&self) {
        if self.display.xdotool(&["getwindowfocus", "-f"]) != self.id {
            self.display.xdotool(&["windowfocus", "--sync", &self.id]);
            self.settle();
        }
    }

    /// Clicks the frontmost `text`, once it is there.
    pub fn click(&self, text: &str) {
        let screen = self.until(text, |screen| screen.has(text));
        self.click_at(screen.places(text).last().unwrap().1);
    }

    pub fn click_at(&self, [x, y]: [i64; 2]) {
        let (x, y) = ((self.left + x).to_string(), y.to_string());
        self.xdotool(&["mousemove", &x, &y, "click", "1"]);
    }

    /// Presses each of the keys that `keys` names.
    pub fn press(&self, keys: &str) {
        self.xdotool(&Vec::from_iter(["key"].into_iter().chain(keys.split(' '))));
    }

    /// Types `text`, and presses Enter if it ends a line.
    pub fn write(&self, text: &str) {
        self.xdotool(&["type", text.trim_end()]);
        if text.ends_with('\n') {
            self.press("Return");
        }
    }

    /// Does each of `things`, which are set apart by commas, on a gamepad.
    pub fn pad(&self, pad: u8, things: &str) -> Screen {
        self.focus();
        self.pad_anyway(pad, things)
    }

    /// The same, whichever window has the focus.
    pub fn pad_anyway(&self, pad: u8, things: &str) -> Screen {
        let lines = things.split(", ").map(|thing| format!("{pad} {thing}\n"));
        let mut options = File::options();
        let file = options.append(true).create(true);
        let mut file = file.open(self.folder.path().join("pads")).unwrap();
        file.write_all(String::from_iter(lines).as_bytes()).unwrap();
        self.settle()
    }

    /// Steps a gamepad one way until the focus is on `text`.
    pub fn steer(&self, pad: u8, way: &str, text: &str) {
        let mut screen = self.settle();
        for _ in 0..20 {
            if screen.focused().contains(&text) {
                return;
            }
            screen = self.pad(pad, way);
        }
        panic!("{way} does not reach {text}, but {:?}", screen.focused());
    }

    /// A file in the folder that has the settings.
    pub fn config(&self, file: &str) -> PathBuf {
        self.folder.path().join("arena").join(file)
    }

    /// The memory that the program holds, in KiB.
    pub fn memory(&self) -> u64 {
        let process = self.display.xdotool(&["getwindowpid", &self.id]);
        let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon:"));
        line.unwrap()
            .split_whitespace()
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    }
}
