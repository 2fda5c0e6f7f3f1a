//! Making a game type's file, new or as a copy, in a way that can be undone.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use fyrox::{
    asset::manager::ResourceManager,
    core::{SafeLock, Uuid, log::Log},
};
use fyrox_muster::rules::GameType;
use fyroxed_base::{
    Editor,
    command::{Command, CommandContext, CommandGroup, CommandTrait},
};

use super::{GameTypeSelection, folder};

/// Adds a game type with the default rules, and shows it.
pub(crate) fn create(editor: &mut Editor) {
    add(editor, None);
    super::show_panel(editor);
}

/// Adds a game type, and selects it. One that is a copy keeps the original's comments.
pub(super) fn add(editor: &Editor, original: Option<&Path>) {
    match prepare(editor, original) {
        Ok(creation) => {
            let name = format!("Add {}", creation.path.display());
            let select = GameTypeSelection::command(editor, &creation.path);
            let both = CommandGroup::from(vec![Command::new(creation), Command::new(select)]);
            editor
                .message_sender
                .do_command(both.with_custom_name(name));
        }
        Err(error) => Log::err(format!("The game type was not made. {error}")),
    }
}

fn prepare(editor: &Editor, original: Option<&Path>) -> Result<Creation, Box<dyn Error>> {
    let schema = super::schema(editor);
    // Written aside first, since saving is what puts new values among old comments.
    let aside = tempfile::tempdir()?;
    let draft = aside.path().join("draft.gametype");
    let (mut game_type, stem) = match original {
        None => (GameType::new("New Game Type"), "new_game_type".to_owned()),
        Some(original) => {
            let mut copy = GameType::load(original, &schema)?;
            fs::write(&draft, fs::read(original)?)?;
            copy.name.push_str(" Copy");
            let stem = original.file_stem().unwrap_or_default();
            (copy, format!("{}_copy", stem.display()))
        }
    };
    let named = |stem: &str| folder().join(format!("{stem}.{}", GameType::EXTENSION));
    let entries = super::entries(editor);
    // Stems are looked up in any letter case.
    let is_taken = |stem: &str| {
        named(stem).exists()
            || entries
                .iter()
                .any(|entry| entry.stem.eq_ignore_ascii_case(stem))
    };
    let (mut free, mut number) = (stem.clone(), 1);
    while is_taken(&free) {
        number += 1;
        free = format!("{stem}_{number}");
    }
    if number > 1 {
        game_type.name += &format!(" {number}");
    }
    game_type.save(&draft, &schema)?;
    Ok(Creation {
        path: named(&free),
        bytes: fs::read(&draft)?,
        id: Uuid::new_v4(),
        resources: editor.engine.resource_manager.clone(),
    })
}

#[derive(Debug)]
struct Creation {
    path: PathBuf,
    bytes: Vec<u8>,
    /// By which scenes refer to it.
    id: Uuid,
    resources: ResourceManager,
}

impl Creation {
    fn write(&self) -> Result<(), Box<dyn Error>> {
        fs::create_dir_all(folder())?;
        muster_files::create(&self.path, &self.bytes)?;
        let registry = self.resources.state().resource_registry.clone();
        let mut registry = registry.safe_lock();
        let path = registry.normalize_path(&self.path);
        let written = registry.modify().write_metadata(self.id, path);
        Ok(written.map(drop).map_err(|error| error.to_string())?)
    }

    fn remove(&self) -> Result<(), Box<dyn Error>> {
        if fs::read(&self.path)? != self.bytes {
            return Err("it has been changed since".into());
        }
        let registry = self.resources.state().resource_registry.clone();
        let mut registry = registry.safe_lock();
        let path = registry.normalize_path(&self.path);
        fs::remove_file(&self.path)?;
        let removed = registry.modify().remove_metadata(path);
        Ok(removed.map_err(|error| error.to_string())?)
    }
}

impl CommandTrait for Creation {
    /// The scene has not changed.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Add Game Type".into()
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        if let Err(error) = self.write() {
            Log::err(format!("{} was not made: {error}", self.path.display()));
        }
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        if let Err(error) = self.remove() {
            Log::warn(format!("{} was not removed: {error}", self.path.display()));
        }
    }
}
