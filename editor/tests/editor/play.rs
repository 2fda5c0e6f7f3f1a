//! Play and Stop, with the real game and with a script in its place.

use std::{
    cell::{Cell, RefCell},
    fs,
    path::Path,
    rc::Rc,
    sync::mpsc,
};

use fyrox::{
    core::{
        algebra::Vector3,
        log::{Log, MessageKind},
        pool::Handle,
    },
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use fyrox_build_tools::{BuildProfile, CommandDescriptor};
use fyrox_muster::{
    __internal::PlayOptions,
    scripts::{PlayerStart, Timer, Wire},
};
use fyroxed_base::{
    Editor, Message, Mode,
    scene::commands::graph::{AddNodeCommand, MoveNodeCommand},
};

use crate::{designer::*, project};

const PANEL: &str = "Play Options";
const MAP: &str = "data/maps/ring.rgs";

fn command(program: &str, arguments: &[&str]) -> CommandDescriptor {
    CommandDescriptor {
        command: program.into(),
        args: arguments.iter().map(|&word| word.into()).collect(),
        environment_variables: Vec::new(),
        skip_passthrough_marker: true,
    }
}

fn shell(line: &str) -> CommandDescriptor {
    command("sh", &["-c", line, "game"])
}

/// The map open, and a profile with these commands chosen.
fn with_profile(build: &'static str, run: CommandDescriptor) -> Steps {
    Steps::default().open(MAP).then(move |editor| {
        let settings = &mut editor.settings.build;
        settings.selected_profile = settings.profiles.len();
        settings.profiles.push(BuildProfile {
            name: "Mine".into(),
            build_commands: vec![shell(build)],
            run_command: run.clone(),
        });
    })
}

/// A game that writes down its options and ends.
fn note_taker() -> CommandDescriptor {
    shell("printf %s \"$MUSTER_PLAY\" > draft && mv draft options")
}

fn take_options() -> Option<PlayOptions> {
    let options = fs::read_to_string("options").ok()?.parse().unwrap();
    fs::remove_file("options").unwrap();
    Some(options)
}

/// Whether the editor's log has had a line of this kind with these words.
fn listen() -> impl Fn(MessageKind, &str) -> bool + Clone {
    let (sender, messages) = mpsc::channel();
    Log::add_listener(sender);
    let heard = Rc::new((messages, RefCell::new(Vec::new())));
    move |kind, words| {
        let (messages, mut heard) = (&heard.0, heard.1.borrow_mut());
        heard.extend(messages.try_iter());
        heard
            .iter()
            .any(|line| line.kind == kind && line.content.contains(words))
    }
}

fn is_editing(editor: &mut Editor) -> bool {
    editor.mode.is_edit()
}

fn note_process(into: &Rc<Cell<u32>>) -> impl Fn(&mut Editor) -> bool + use<> {
    let into = into.clone();
    move |editor| match &editor.mode {
        Mode::Play { process, .. } => into.replace(process.id()) != 0,
        _ => false,
    }
}

/// Only Linux has this folder, so elsewhere it is always so.
fn is_gone(process: u32) -> bool {
    !Path::new(&format!("/proc/{process}")).exists()
}

#[test]
fn the_panels_choices_reach_the_game_and_are_remembered_out_of_git() {
    project::alone(|| {
        fs::create_dir(".muster").unwrap();
        fs::write(
            ".muster/editor.toml",
            "[play]\nlag_ms = 60000\nlobby = true\n",
        )
        .unwrap();
        let chosen = || PlayOptions {
            game_type: Some("team_slayer".into()),
            dedicated: true,
            clients: 1,
            local_players: 3,
            lobby: true,
            lag_ms: PlayOptions::MAX_LAG_MS,
            ..PlayOptions::default()
        };
        let is_played = |wanted: PlayOptions| {
            move |_: &mut Editor| {
                take_options()
                    .inspect(|got| assert_eq!(*got, wanted))
                    .is_some()
            }
        };
        let steps = with_profile("exit", note_taker())
            .then(|editor| pick(editor, PANEL, "Game Type", "Team Slayer"))
            .then(|editor| pick(editor, PANEL, "Server", "Dedicated"))
            .then(|editor| type_number(editor, PANEL, "Local Players", 3_u16))
            .until("the panel explains", |editor| {
                shows(editor, PANEL, "has no lobby")
            })
            .then(|editor| click(editor, "Game Types", "Slayer"))
            .until("a type is selected", |editor| {
                inspector_shows(editor, "Score Goal")
            })
            .then(|editor| click(editor, "Game Types", "Play"))
            .until(
                "that type is played",
                is_played(PlayOptions {
                    game_type: Some("slayer".into()),
                    ..chosen()
                }),
            )
            .until("the game has closed", is_editing)
            .send(|| Message::SwitchMode)
            .until("the panel's type is played", is_played(chosen()));
        project::edit(steps);
        let kept = fs::read_to_string(".muster/editor.toml").unwrap();
        assert!(kept.contains("game_type = \"team_slayer\"") && kept.contains("local_players = 3"));
        assert_eq!(fs::read_to_string(".muster/.gitignore").unwrap(), "*\n");
    });
}

#[test]
fn play_from_here_takes_the_floor_under_the_camera_and_its_heading() {
    project::alone(|| {
        let heard = listen();
        let steps = with_profile("exit", note_taker())
            .until("the map is surveyed", |editor| {
                !open_scene(editor).drawing_context.lines.is_empty()
            })
            .then(|editor| place_camera(editor, Vector3::new(500.0, 5.0, 0.0), 0.0, 0.0))
            .until("the void is refused", move |editor| {
                click(editor, PANEL, "Play From Here");
                heard(MessageKind::Error, "no floor")
            })
            .then(|editor| place_camera(editor, Vector3::new(1.0, 6.0, 0.5), 1.0, 0.3))
            .wait(3)
            .then(|editor| click(editor, PANEL, "Play From Here"))
            .until("the game has the spot", |_| {
                let Some(options) = take_options() else {
                    return false;
                };
                let ([x, y, z], yaw) = options.from_here.unwrap();
                assert!((x - 1.0).hypot(z - 0.5) < 0.5 && y.abs() < 1.0, "{options}");
                assert!((yaw - 1.0).abs() < 0.01, "{yaw}");
                true
            });
        project::edit(steps);
    });
}

#[test]
fn each_of_the_games_lines_is_logged_as_what_it_is() {
    project::alone(|| {
        use MessageKind::{Error, Information, Warning};
        let lines = [
            (Information, "Listening on loopback"),
            (Error, "error: a file is broken"),
            (Error, "  and here is more of that"),
            (Information, "Terror joined"),
            (Warning, "warning: few seats"),
            (Warning, " WARN no way for bots"),
            (
                Error,
                "[client 2] thread 'main' panicked at src/lib.rs:1:1:",
            ),
            (Information, "the server talks meanwhile"),
            (Error, "[client 2] it overflowed"),
            (Information, "[client 1] all is well"),
        ];
        fs::write("lines", lines.map(|(_, line)| line).join("\n")).unwrap();
        let heard = listen();
        let steps = with_profile("exit", shell("cat lines >&2; exit 101"))
            .send(|| Message::SwitchMode)
            .until("all is logged", move |editor| {
                lines.iter().all(|(kind, line)| heard(*kind, line))
                    && heard(Error, "The game has failed")
                    && editor.mode.is_edit()
            });
        project::edit(steps);
    });
}

#[test]
fn a_failed_build_starts_no_game() {
    project::alone(|| {
        let heard = listen();
        let steps = with_profile("exit 1", note_taker())
            .send(|| Message::SwitchMode)
            .until("the build has failed", move |_| {
                heard(MessageKind::Error, "Failed to build")
            })
            .wait(3)
            .then(|editor| assert!(editor.mode.is_edit() && take_options().is_none()));
        project::edit(steps);
    });
}

#[test]
fn stop_kills_a_game_that_does_not_listen() {
    project::alone(|| {
        let process = Rc::default();
        let steps = with_profile("exit", shell("exec sleep 600"))
            .send(|| Message::SwitchMode)
            .until("the game runs", note_process(&process))
            .wait(90)
            .then(|editor| assert!(editor.is_active(), "it would miss the game's end"))
            .send(|| Message::SwitchMode)
            .until("the editor is back", is_editing)
            .until("the game has gone", move |_| is_gone(process.get()));
        project::edit(steps);
    });
}

#[test]
fn the_real_game_plays_the_unsaved_map_with_a_client_until_stop() {
    let executor = Path::new(env!("CARGO_BIN_EXE_editor")).with_file_name("executor");
    if !executor.exists() {
        return println!("skipped: the executor has not been built");
    }
    project::alone(|| {
        let (heard, process) = (listen(), Rc::default());
        let before = fs::read(MAP).unwrap();
        let game = command(executor.to_str().unwrap(), &["--play-unattended"]);
        let steps = with_profile("exit", game)
            .then(|editor| {
                let node = first_with::<PlayerStart>(editor);
                let from = **open_scene(editor).graph[node].local_transform().position();
                let lift = MoveNodeCommand::new(node, from, from + Vector3::y() * 0.1);
                editor.message_sender.do_command(lift);
            })
            .then(|editor| {
                let mut timer = Timer::default();
                timer.wires = vec![Wire::new("every 0.5", "reset", Handle::NONE)].into();
                let node =
                    PivotBuilder::new(BaseBuilder::new().with_name("Clock").with_script(timer));
                let add = AddNodeCommand::new(node.build_node(), Handle::NONE, false);
                editor.message_sender.do_command(add);
            })
            .then(|editor| type_number(editor, PANEL, "Client Windows", 1_u16))
            .then(|editor| click(editor, PANEL, "Play"))
            .until("the game runs", note_process(&process))
            .until("the wire is logged and lit", |editor| {
                let mut lines = open_scene(editor).drawing_context.lines.iter();
                shows(editor, "Logic Log", "every 0.5: reset > Clock")
                    && lines.any(|it| (it.color.r, it.color.g, it.color.b) == (255, 240, 40))
            })
            .then(move |_| assert!(fs::read(MAP).unwrap() != before))
            .until("the client is in", {
                let heard = heard.clone();
                move |_| heard(MessageKind::Information, "Client 1 joined")
            })
            .then(|editor| click(editor, PANEL, "Stop"))
            .until("the game has gone", move |editor| {
                editor.mode.is_edit() && is_gone(process.get())
            });
        project::edit(steps);
        assert!(!heard(MessageKind::Error, "error") && !heard(MessageKind::Error, "The game"));
    });
}
