//! A scratch project for each test, and a headless editor in it.

use std::{any::type_name_of_val, env, fs, path::Path, process::Command};

use fyrox::core::log::Log;
use fyrox_muster::Game;
use fyroxed_base::{Editor, StartupData};

use crate::designer::Steps;

const INSIDE: &str = "MUSTER_TEST_PROJECT";

pub fn game() -> Game {
    car_ball::add_to(sumo::add_to(arena::game()))
}

/// Runs the calling test again in a process of its own, since an editor owns the working folder and
/// the engine's log. That folder has a copy of the shipped data.
pub fn alone(test: impl FnOnce()) {
    if is_inside() {
        return test();
    }
    let path = type_name_of_val(&test).trim_end_matches("::{{closure}}");
    let name = path.split_once("::").unwrap().1;
    let said = run_inside(&[name, "--exact", "--nocapture"]);
    assert!(said.contains(" 1 passed"), "`{name}` is not a test");
}

/// Whether [`run_inside`] has started this process.
pub fn is_inside() -> bool {
    Log::enable_writing_to_stdout(false);
    env::var_os(INSIDE).is_some()
}

/// Runs this program again in a scratch project, and gives what it printed.
pub fn run_inside(arguments: &[&str]) -> String {
    let project = tempfile::tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    copy_folder(&root.join("data"), &project.path().join("data"));
    let run = Command::new(env::current_exe().unwrap())
        .args(arguments)
        .env(INSIDE, "1")
        .env("HOME", project.path())
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("XDG_DATA_HOME")
        .env("MUSTER_CACHE", project.path().join("cache"))
        .current_dir(&project)
        .output()
        .unwrap();
    let [said, failure] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    print!("{said}");
    assert!(run.status.success(), "{failure}");
    said.into()
}

/// Runs the editor until the last step.
pub fn edit(steps: Steps) {
    edit_game(game(), steps);
}

pub fn edit_game(game: Game, steps: Steps) {
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: Vec::new(),
        named_objects: false,
    }));
    muster_editor::add_to(&mut editor, game);
    editor.add_editor_plugin(steps);
    editor.run_headless();
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
