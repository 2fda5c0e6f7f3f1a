//! Follows the programmer's two guides in stock Fyrox projects, and plays the games that come of them.
//!
//! The projects are made side by side in a temporary folder, or in the folder that is named, and then kept.

mod checkout;
mod engine;
mod guide;
mod menu;
mod play;
mod process;
mod windows;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use crate::{
    checkout::Checkout,
    guide::Step,
    play::Executor,
    process::{cargo, run},
};

/// An error is only ever shown.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const FIRST_GAME: &str = "docs/first-game.md";
const EXISTING_GAME: &str = "docs/existing-game.md";
/// What the guide has in place of the address of Muster's repository.
const URL: &str = "MUSTER_URL";
/// The guide promises fewer.
const TOO_MANY_LINES: usize = 200;

fn main() -> ExitCode {
    match follow(env::args_os().nth(1).map(PathBuf::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn follow(kept: Option<PathBuf>) -> Outcome {
    let checkout = Checkout::open()?;
    let scratch = tempfile::Builder::new().prefix("first game ").tempdir()?;
    let top = std::path::absolute(kept.as_deref().unwrap_or(scratch.path()))?;
    if top.starts_with(&checkout.root) {
        return Err("name a folder outside the checkout, whose workspace it would join".into());
    }
    fs::create_dir_all(&top)?;

    let mut reader = Reader {
        url: checkout.snapshot()?,
        checkout,
        here: top.clone(),
        home: scratch.path().join("home"),
        executor: None,
    };
    first_game(&mut reader).map_err(|error| format!("{FIRST_GAME}: {error}"))?;
    (reader.here, reader.executor) = (top, None);
    Ok(existing_game(&mut reader).map_err(|error| format!("{EXISTING_GAME}: {error}"))?)
}

fn first_game(reader: &mut Reader) -> Outcome {
    reader.follow(FIRST_GAME, |_| Ok(()))?;
    let executor = reader.executor()?;
    executor.playtest()?;
    executor.play_over_loopback()?;

    let lines = lines_of_game(&reader.here)?;
    if lines >= TOO_MANY_LINES {
        return Err(format!("the game has grown to {lines} lines").into());
    }
    eprintln!("The first guide's game, of {lines} lines, builds and plays.");
    Ok(())
}

fn existing_game(reader: &mut Reader) -> Outcome {
    reader.follow(EXISTING_GAME, |project| {
        menu::write(&project.join("data/menu.ui"))
    })?;
    if cfg!(target_os = "linux") {
        windows::play(reader.executor()?, &reader.home)?;
        eprintln!("The second guide's game hosts and joins from its own menu.");
    } else {
        eprintln!("The second guide's game builds. Playing it needs Xvfb, which only Linux has.");
    }
    Ok(())
}

/// Someone at a terminal, with a guide open.
struct Reader {
    /// That of the snapshot, which both projects use so that Muster is compiled once.
    url: String,
    checkout: Checkout,
    here: PathBuf,
    home: PathBuf,
    executor: Option<Executor>,
}

impl Reader {
    /// `in_editor` does to the project, before it is built, what the guide has its reader do by clicks.
    fn follow(&mut self, guide: &str, in_editor: impl Fn(&Path) -> Outcome) -> Outcome {
        let text = fs::read_to_string(self.checkout.root.join(guide))?;
        for (line, step) in guide::steps(&text.replace(URL, &self.url))? {
            if step == Step::Type("cargo build".into()) {
                in_editor(&self.here)?;
            }
            let outcome = self.take(&step);
            outcome.map_err(|error| format!("line {line}: {error}"))?;
        }
        Ok(())
    }

    fn take(&mut self, step: &Step) -> Outcome {
        match step {
            Step::Write { file, text } => Ok(fs::write(self.here.join(file), text)?),
            Step::Edit { file, old, new } => {
                let path = self.here.join(file);
                let text = fs::read_to_string(&path).map_err(|error| format!("{file}: {error}"))?;
                match text.matches(old).count() {
                    1 => Ok(fs::write(path, text.replace(old, new))?),
                    count => Err(format!("{file} has this {count} times:\n{old}").into()),
                }
            }
            Step::Type(line) => {
                eprintln!("$ {line}");
                self.type_in(&Vec::from_iter(line.split_whitespace()))
            }
        }
    }

    fn type_in(&mut self, words: &[&str]) -> Outcome {
        let tools = self.checkout.workshop.join("tools");
        match words {
            // It cannot be a dependency: it turns on features of `toml`, which the engine uses.
            ["cargo", "install", rest @ ..] => run(cargo(&self.here)
                .env("CARGO_PROFILE_DEV_DEBUG", "false")
                .args(["install", "--quiet", "--debug", "--root"])
                .arg(&tools)
                .arg("--target-dir")
                .arg(self.home.with_file_name("tools"))
                .args(rest)),
            ["fyrox-template", rest @ ..] => run(Command::new(tools.join("bin/fyrox-template"))
                .current_dir(&self.here)
                .args(rest)),
            ["cd", folder] => {
                self.here.push(folder);
                Ok(())
            }
            ["cp", files @ .., folder] => files.iter().try_for_each(|file| {
                let name = Path::new(file).file_name().unwrap_or_default();
                fs::copy(self.here.join(file), self.here.join(folder).join(name))?;
                Ok(())
            }),
            ["cargo", "build"] => {
                let program = engine::build_with(&self.checkout, &self.here)?;
                self.executor = Some(Executor::new(program, &self.here, &self.home));
                Ok(())
            }
            ["cargo", "run", "--bin", "executor", "--", rest @ ..] => {
                run(self.executor()?.command().args(rest))
            }
            _ => Err("xtask/first-game does not know this command".into()),
        }
    }

    fn executor(&self) -> Outcome<&Executor> {
        Ok(self.executor.as_ref().ok_or("nothing has been built yet")?)
    }
}

/// Every line of the modules that the guide adds, comments and blank ones too.
fn lines_of_game(project: &Path) -> Outcome<usize> {
    let mut lines = 0;
    for entry in fs::read_dir(project.join("game/src"))? {
        let file = entry?.path();
        if !file.ends_with("lib.rs") {
            lines += fs::read_to_string(file)?.lines().count();
        }
    }
    Ok(lines)
}
