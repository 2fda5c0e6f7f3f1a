//! Playing the second guide's game by mouse and keyboard, in windows on a virtual display.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::UdpSocket,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;

use crate::{
    Outcome,
    play::{Executor, is_done, wait_for},
    process::{Background, output},
};

/// Small, since the scenes are drawn in software.
const SIZE: [i64; 2] = [480, 270];

/// One window hosts from the game's own button, and another joins from its Muster widgets. Then a
/// third opens a map as the editor's Play would have it.
pub fn play(executor: &Executor, home: &Path) -> Outcome {
    let display = Display::start(executor, home)?;
    let mut host = display.open("host", &[], 0)?;
    host.until("its scene", |screen| screen["counts"]["scenes"] == 1)?;
    host.click("text", "Host")?;
    let lobby = host.arrives("lobby")?;

    let mut guest = display.open("guest", &[], SIZE[0])?;
    guest.click("widget", "Invite")?;
    guest.xdotool(&[
        "type",
        lobby["invite"].as_str().ok_or("the host has no invite")?,
    ])?;
    guest.xdotool(&["key", "Return"])?;
    guest.arrives("lobby")?;
    host.click("text", "Start")?;
    for window in [&mut host, &mut guest] {
        let playing = window.until("a pawn", has_pawn)?;
        if playing["counts"]["scenes"] != 2 || place_of(&playing, "text", "Host").is_some() {
            return Err(format!(
                "a match should keep the game's scene and hide its menu: {playing}"
            )
            .into());
        }
    }
    guest.xdotool(&["key", "Escape"])?;
    guest.click("text", "Leave")?;
    guest.click("text", "Yes, leave")?;
    guest.until("its own menu again", |screen| {
        screen["counts"]["scenes"] == 1 && place_of(screen, "text", "Host").is_some()
    })?;
    drop((host, guest));

    let mut played = display.open("play", &["--override-scene", "data/maps/platform.rgs"], 0)?;
    played.until("a pawn", has_pawn).map(drop)
}

fn has_pawn(screen: &Value) -> bool {
    screen["place"] == "match" && screen["play"]["pawns"][0].is_array()
}

/// The middle of the first text on the screen that has `value` for `key`.
fn place_of(screen: &Value, key: &str, value: &str) -> Option<[i64; 2]> {
    let text = screen["texts"]
        .as_array()?
        .iter()
        .find(|text| text[key] == value)?;
    let side = |at: usize| Some(text["rect"][at].as_i64()? + text["rect"][at + 2].as_i64()? / 2);
    Some([side(0)?, side(1)?])
}

struct Display<'a> {
    executor: &'a Executor,
    home: &'a Path,
    name: String,
    _server: Background,
}

impl<'a> Display<'a> {
    fn start(executor: &'a Executor, home: &'a Path) -> Outcome<Self> {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
        ]);
        command.arg(format!("{}x{}x24", 2 * SIZE[0], SIZE[1]));
        let spawned = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server =
            Background(spawned.map_err(|cause| format!("Xvfb did not start: {cause}"))?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().ok_or("Xvfb has no output")?)
            .read_line(&mut number)?;
        Ok(Self {
            executor,
            home,
            name: format!(":{}", number.trim()),
            _server: server,
        })
    }

    fn xdotool(&self, arguments: &[&str]) -> Outcome<String> {
        let said = output(
            Command::new("xdotool")
                .args(arguments)
                .env("DISPLAY", &self.name),
        )?;
        Ok(said.trim().into())
    }

    /// Runs the game in a window whose left edge is at `left`.
    fn open(&self, name: &str, arguments: &[&str], left: i64) -> Outcome<Window<'_>> {
        let report = self.home.join(name).with_extension("json");
        // A free port of loopback, so that nothing is broadcast.
        let lan = UdpSocket::bind("127.0.0.1:0")?.local_addr()?;
        let mut command = self.executor.command();
        command
            .args(arguments)
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY")
            .env("LIBGL_ALWAYS_SOFTWARE", "1")
            .env("LANGUAGE", "en")
            .env("MUSTER_SCREEN", &report)
            .env("MUSTER_BIND", "127.0.0.1:0")
            .env("MUSTER_LAN", lan.to_string())
            .stdout(Stdio::null());
        let program = Background(command.spawn()?);
        let process = program.0.id().to_string();
        let mut window = Window {
            display: self,
            program,
            report,
            id: String::new(),
            left,
        };
        window.until("a first frame", Value::is_object)?;
        let find = ["search", "--onlyvisible", "--pid", &process];
        window.id = wait_for("a window", || Ok(self.xdotool(&find).ok()))?;
        let [width, height, left] = [SIZE[0], SIZE[1], left].map(|it| it.to_string());
        self.xdotool(&["windowsize", "--sync", &window.id, &width, &height])?;
        self.xdotool(&["windowmove", &window.id, &left, "0"])?;
        window.settle()?;
        Ok(window)
    }
}

struct Window<'a> {
    display: &'a Display<'a>,
    program: Background,
    /// Where the game writes what it shows.
    report: PathBuf,
    id: String,
    left: i64,
}

impl Window<'_> {
    fn until(&mut self, what: &str, test: impl Fn(&Value) -> bool) -> Outcome<Value> {
        let mut screen = Value::Null;
        let found = wait_for(what, || {
            if is_done(&mut self.program)? {
                return Err("the game has closed".into());
            }
            screen = serde_json::from_slice(&fs::read(&self.report).unwrap_or_default())
                .unwrap_or_default();
            Ok(test(&screen).then(|| screen.clone()))
        });
        Ok(found.map_err(|error| format!("{error}, in a window that shows {screen}"))?)
    }

    fn arrives(&mut self, place: &str) -> Outcome<Value> {
        self.until(place, |screen| screen["place"] == place)
    }

    /// Waits until the window has dealt with what was done to it: one frame may have been under
    /// way, the next takes the events, and the third is laid out by them.
    fn settle(&mut self) -> Outcome {
        let mut frame = Value::Null;
        for _ in 0..4 {
            frame = self.until("another frame", |screen| screen["frame"] != frame)?["frame"].take();
        }
        Ok(())
    }

    fn xdotool(&mut self, arguments: &[&str]) -> Outcome {
        self.display.xdotool(&["windowfocus", "--sync", &self.id])?;
        self.settle()?;
        self.display.xdotool(arguments).map(drop)
    }

    fn click(&mut self, key: &str, value: &str) -> Outcome {
        let screen = self.until(value, |screen| place_of(screen, key, value).is_some())?;
        let [x, y] = place_of(&screen, key, value).unwrap_or_default();
        let [x, y] = [self.left + x, y].map(|it| it.to_string());
        // Another window that is in a match holds the pointer until it has seen its focus go.
        wait_for("the pointer", || {
            self.xdotool(&["mousemove", &x, &y])?;
            let place = self.display.xdotool(&["getmouselocation"])?;
            Ok(place.starts_with(&format!("x:{x} y:{y} ")).then_some(()))
        })?;
        self.xdotool(&["click", "1"])
    }
}
