//! The settings file: loading it, and writing changes without losing what a person put there.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use toml_edit::{Item, TableLike, Value};

use super::{
    Settings,
    bindings::{key_name, squashed},
    read::{FORMAT, Reading, Unusable, read},
};
use crate::{presentation::devices::Action, scene::game::Game};

const MAX_KIB: u64 = 64;

/// Where the settings are kept, and what was last read from there or written.
#[derive(Debug)]
pub(crate) struct SettingsFile {
    /// `None` for a user with no home.
    path: Option<PathBuf>,
    actions: Vec<Action>,
    kept: Settings,
}

/// Why settings will not outlast this run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotSaved {
    #[error("the settings cannot be saved: this user has no home folder")]
    NoHome,
    #[error("the settings cannot be saved in {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl SettingsFile {
    /// Reads the user's settings. The lines say what is wrong with the file, if anything is.
    pub fn load(game: &Game, actions: &[Action]) -> (Self, Settings, Vec<String>) {
        let folders = game.user_folders();
        let path = folders.map(|folders| folders.config_dir().join("settings.toml"));
        let reading = path.as_deref().map(|path| read_file(path, actions));
        let (settings, mut problems) = match reading.unwrap_or(Ok(Reading::default())) {
            Ok(reading) => (reading.settings, reading.problems),
            Err(cause) => {
                let remedy =
                    "The defaults are in use. Changing a setting keeps this file as a .bak.";
                (Settings::default(), vec![cause.to_string(), remedy.into()])
            }
        };
        if let Some(path) = path.as_ref().filter(|_| !problems.is_empty()) {
            problems.insert(0, format!("In {}:", path.display()));
        }
        let file = Self {
            path,
            actions: actions.into(),
            kept: settings.clone(),
        };
        (file, settings, problems)
    }

    /// Writes the values that have changed, if any have, and leaves the rest of the file as it is.
    pub fn keep(&mut self, settings: &Settings) -> Result<(), NotSaved> {
        if self.kept == *settings {
            return Ok(());
        }
        let old = std::mem::replace(&mut self.kept, settings.clone());
        let path = self.path.as_ref().ok_or(NotSaved::NoHome)?;
        // Write through a link rather than over it.
        let path = fs::canonicalize(path).unwrap_or(path.clone());
        self.write(&path, &old)
            .map_err(|cause| NotSaved::Write { path, cause })
    }

    fn write(&self, path: &Path, old: &Settings) -> io::Result<()> {
        let mut document = match read_file(path, &self.actions) {
            Ok(reading) => reading.document,
            Err(_) => set_aside(path).map(|()| Default::default())?,
        };
        let root = document.as_table_mut();
        for ((key, new), (_, old)) in values(&self.kept).into_iter().zip(values(old)) {
            let has_changed = new.as_ref().map(Value::to_string) != old.map(|old| old.to_string());
            match (new, spelling(root, key)) {
                (None, Some(key)) if has_changed => _ = root.remove(&key),
                (Some(new), written) if has_changed || written.is_none() => put(root, key, new),
                _ => {}
            }
        }
        let key = spelling(root, "bindings").unwrap_or("bindings".into());
        let bindings = root.entry(&key).or_insert(Item::None);
        if !bindings.is_table_like() {
            *bindings = toml_edit::table();
        }
        if let Some(table) = bindings.as_table_like_mut() {
            for &action in &self.actions {
                let (new, written) = (self.kept.binding(action), spelling(table, action.name));
                let has_changed = new != old.binding(action);
                match written {
                    Some(key) if has_changed && new == action.binding => _ = table.remove(&key),
                    Some(_) if !has_changed => {}
                    None if new == action.binding => {}
                    _ => put(table, action.name, key_name(new).into()),
                }
            }
        }

        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(folder)?;
        muster_files::replace(path, document.to_string().as_bytes())
    }
}

fn read_file(path: &Path, actions: &[Action]) -> Result<Reading, Unusable> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Reading::default()),
        file => file?.take(MAX_KIB * 1024 + 1).read_to_end(&mut bytes)?,
    };
    if bytes.len() as u64 > MAX_KIB * 1024 {
        return Err(Unusable::TooLarge(MAX_KIB));
    }
    read(&bytes, actions)
}

/// Moves a file that cannot be read to a name that nothing has.
fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..1000).map(|number| path.with_extension(format!("toml.{number}.bak")));
    let free = names.find(|name| !name.exists());
    fs::rename(path, free.ok_or(io::ErrorKind::AlreadyExists)?)
}

/// Each key, with no value where the player has left the matter to the game.
pub(super) fn values(it: &Settings) -> [(&'static str, Option<Value>); 16] {
    // Widening 0.8 would write 0.800000011920929.
    let number = |value: f32| Some(Value::from((f64::from(value) * 1e4).round() / 1e4));
    [
        ("format", Some(FORMAT.into())),
        ("name", Some(it.name.as_str().into())),
        ("language", Some(it.language.as_str().into())),
        ("sensitivity", number(it.sensitivity)),
        ("invert_look", Some(it.invert_look.into())),
        ("field_of_view", number(it.field_of_view)),
        ("third_person", Some(it.third_person.into())),
        ("record_replays", Some(it.record_replays.into())),
        ("volume", number(it.volume)),
        ("effects_volume", number(it.effects_volume)),
        ("announcer_volume", number(it.announcer_volume)),
        ("interface_volume", number(it.interface_volume)),
        ("fullscreen", it.fullscreen.map(Value::from)),
        ("resolution", it.resolution.map(|it| it.to_string().into())),
        ("vsync", Some(it.vsync.into())),
        ("quality", Some(it.quality.key().into())),
    ]
}

/// How the file spells a key. Of several spellings the last counts, as it does in reading.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    let keys = table.iter().map(|(written, _)| written);
    keys.filter(|written| squashed(written) == squashed(key))
        .last()
        .map(String::from)
}

/// Sets a value, keeping the spelling of its key and the comments around it.
fn put(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let key = spelling(table, key).unwrap_or(key.into());
    let item = table.entry(&key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::settings::{Quality, Resolution};

    #[test]
    fn every_setting_comes_back_and_a_choice_taken_back_leaves_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let mut file = SettingsFile {
            path: Some(path.clone()),
            actions: Vec::new(),
            kept: Settings::default(),
        };
        let chosen = Settings {
            language: "pt-BR".into(),
            effects_volume: 0.5,
            announcer_volume: 0.25,
            interface_volume: 0.0,
            fullscreen: Some(false),
            resolution: Some(Resolution::new(1600, 900)),
            vsync: false,
            quality: Quality::Medium,
            ..Settings::default()
        };
        for settings in [chosen, Settings::default()] {
            file.keep(&settings).unwrap();
            let reading = read_file(&path, &[]).unwrap();
            assert_eq!((reading.settings, reading.problems), (settings, vec![]));
        }
    }
}
