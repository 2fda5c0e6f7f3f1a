//! Starting the game's process, and making sure of its end.

use std::{
    io,
    process::{Child, ChildStdin, Command, Stdio},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use fyrox::core::log::Log;
use fyrox_muster::__internal::PlayOptions;
use fyroxed_base::{Editor, Mode};

use super::output;

/// How long a game that has been stopped may take to close its windows.
const GRACE: Duration = Duration::from_secs(3);

/// The game's standard input. The game ends when this closes, as it also does if the editor dies.
pub(super) type Tether = ChildStdin;

/// The chosen profile's command, ready for the game's own arguments.
pub(crate) fn game_command(editor: &Editor) -> io::Result<Command> {
    let build = &editor.settings.build;
    let profile = build.profiles.get(build.selected_profile);
    let run = &profile
        .ok_or_else(|| io::Error::other("choose a build profile"))?
        .run_command;
    let mut command = run.make_command();
    if !run.skip_passthrough_marker {
        command.arg("--");
    }
    Ok(command)
}

/// What it says goes to the editor's log.
pub(crate) fn spawn_logged(command: &mut Command) -> io::Result<Child> {
    let spawned = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let program = command.get_program().display();
    let mut process = spawned.map_err(|error| io::Error::other(format!("`{program}`: {error}")))?;
    process.stdout.take().into_iter().for_each(output::follow);
    process.stderr.take().into_iter().for_each(output::follow);
    Ok(process)
}

/// Runs the game on the current scene.
pub(super) fn spawn(editor: &Editor, options: &PlayOptions) -> io::Result<(Mode, Tether)> {
    let mut command = game_command(editor)?;
    let scene = editor.scenes.current_scene_entry_ref().path.as_ref();
    let scene = scene.ok_or_else(|| io::Error::other("save the scene first"))?;
    command
        .arg("--override-scene")
        .arg(scene)
        // Not a flag: one that the engine's own `main` does not know makes it drop the scene too.
        .env("MUSTER_PLAY", options.to_string())
        .stdin(Stdio::piped());
    Log::info(format!("Playing {}.", scene.display()));
    let mut process = spawn_logged(&mut command)?;
    let tether = process.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let active = Arc::default();
    Ok((Mode::Play { process, active }, tether))
}

/// Waits, off the editor's thread, for a game whose tether has been cut. Kills it if it stays.
pub(super) fn see_off(mut game: Child) {
    thread::spawn(move || {
        let stopped = Instant::now();
        while matches!(game.try_wait(), Ok(None)) && stopped.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(50));
        }
        _ = game.kill().and_then(|()| game.wait());
    });
}
