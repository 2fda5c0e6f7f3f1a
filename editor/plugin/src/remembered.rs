//! What one person has chosen in Muster's panels and menu, kept beside the project and out of git.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use fyrox::core::log::Log;
use fyrox_muster::__internal::PlayOptions;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use serde::{Deserialize, Serialize};

use crate::playtest;

const FOLDER: &str = ".muster";
const FILE: &str = "editor.toml";
const MAX_BYTES: u64 = 64 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    /// The stem of the game type whose objectives alone are shown.
    pub objectives_of: Option<String>,
    pub play: PlayOptions,
    pub playtest: playtest::Options,
    pub show: Shown,
}

/// What the viewport draws besides the starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shown {
    pub kill_height: bool,
    pub navmesh: bool,
    pub sight: bool,
    pub wires: bool,
}

impl Default for Shown {
    fn default() -> Self {
        Self {
            kill_height: false,
            navmesh: false,
            sight: true,
            wires: true,
        }
    }
}

#[derive(Default)]
pub(crate) struct Remembered {
    folder: PathBuf,
    choices: Choices,
}

pub(crate) fn choices(editor: &Editor) -> &Choices {
    &editor.plugins.get::<Remembered>().choices
}

/// The folder for what is nobody else's, made if it is not there.
pub(crate) fn folder(editor: &Editor) -> io::Result<PathBuf> {
    editor.plugins.get::<Remembered>().make_folder()?;
    Ok(FOLDER.into())
}

/// Changes the choices, and saves them if that made a difference.
pub(crate) fn choose(editor: &mut Editor, change: impl FnOnce(&mut Choices)) {
    let remembered = editor.plugins.get_mut::<Remembered>();
    let before = remembered.choices.clone();
    change(&mut remembered.choices);
    remembered.choices.play = remembered.choices.play.clone().within_limits();
    if remembered.choices != before
        && let Err(error) = remembered.save()
    {
        let file = remembered.folder.join(FILE);
        Log::warn(format!(
            "{} cannot be written, so your choices last only until the editor closes: {error}",
            file.display()
        ));
    }
}

impl Remembered {
    fn load(&mut self, project: &Path) {
        self.folder = project.join(FOLDER);
        let file = self.folder.join(FILE);
        self.choices = match read(&file) {
            Ok(choices) => choices,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Choices::default(),
            Err(error) => {
                Log::warn(format!(
                    "{} cannot be read, so Play has its usual options: {error}",
                    file.display()
                ));
                Choices::default()
            }
        };
    }

    fn make_folder(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        // The folder ignores itself, so that no project has to.
        fs::write(self.folder.join(".gitignore"), "*\n")
    }

    fn save(&self) -> io::Result<()> {
        self.make_folder()?;
        let text = toml_edit::ser::to_string_pretty(&self.choices).map_err(io::Error::other)?;
        muster_files::replace(&self.folder.join(FILE), text.as_bytes())
    }
}

fn read(file: &Path) -> io::Result<Choices> {
    let text = io::read_to_string(fs::File::open(file)?.take(MAX_BYTES))?;
    let mut choices: Choices = toml_edit::de::from_str(&text).map_err(io::Error::other)?;
    choices.play = choices.play.within_limits();
    choices.playtest = choices.playtest.within_limits();
    Ok(choices)
}

impl EditorPlugin for Remembered {
    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::Configure { working_directory } = message {
            self.load(working_directory);
        }
    }
}
