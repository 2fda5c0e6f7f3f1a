//! A person's own game types: a folder of files that they have saved in the lobby or been given.

mod prune;
mod stem;

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use muster_rules::{
    game_type::{Catalogue, GameType, GameTypeError, Listing, LookUpError},
    player::plain_text,
};
use muster_world::{ChosenRules, LobbyGameType};

use self::{prune::prune, stem::stem_for};
use crate::scene::{content::Content, game::Game};

/// The folder of custom games that goes with a game's [`Content`].
#[derive(Clone, Copy, Debug)]
pub struct CustomGames<'a> {
    content: &'a Content,
    folder: &'a Path,
}

/// Whether saving may take the place of a custom game that has the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replace {
    /// It fails with [`CustomGameError::Exists`].
    Never,
    /// The other one is lost.
    IfThere,
}

/// Why a custom game is not listed, or was not saved or deleted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CustomGameError {
    /// Its file cannot be read or written.
    #[error(transparent)]
    File(#[from] GameTypeError),
    /// It has no name.
    #[error("it needs a name")]
    NoName,
    /// A game type that comes with the game has this name.
    #[error("“{0}” comes with the game. Choose another name")]
    Shipped(String),
    /// Saving would replace this file.
    #[error("{} is there already", .0.display())]
    Exists(PathBuf),
    /// Another game type's file has this one's name, in some letter case.
    #[error("{}: another game type's file has this name. Rename it", .0.display())]
    Namesake(PathBuf),
    /// This file's name is not plain text.
    #[error("{}: its name has characters that cannot be shown. Rename it", .0.display())]
    BadFileName(PathBuf),
    /// No custom game has this stem.
    #[error("there is no game type `{0}`")]
    Unknown(String),
    /// This folder has more files than are read.
    #[error("{}: only {} custom games are listed. Remove some", .0.display(), CustomGames::MOST)]
    TooMany(PathBuf),
}

/// What is known of a file without reading it.
pub(crate) type Stamp = (PathBuf, Option<(u64, Option<SystemTime>)>);

impl CustomGames<'_> {
    /// The most files that are read.
    #[doc(alias = "MAX")]
    pub const MOST: usize = 200;

    /// The folder in `MUSTER_CUSTOM_GAMES`, or else `game_types` beside the user's settings. `None`
    /// for a user with no home.
    pub fn user_folder(game: &Game) -> Option<PathBuf> {
        let named = env::var_os("MUSTER_CUSTOM_GAMES").filter(|folder| !folder.is_empty());
        let usual = || Some(game.user_folders()?.config_dir().join(Catalogue::FOLDER));
        named.map(PathBuf::from).or_else(usual)
    }

    /// The folder, which is made when the first game is saved.
    pub fn folder(&self) -> &Path {
        self.folder
    }

    /// Reads the folder: the games that load, by name, and what is wrong with each other file.
    pub fn list(&self) -> (Vec<Listing>, Vec<CustomGameError>) {
        let shipped = self.content.game_types();
        let mut taken: Vec<_> = files_of(&shipped).map(folded_stem).collect();
        let (mut listings, mut errors) = (Vec::new(), Vec::new());
        let files = self.files().unwrap_or_else(|cause| {
            let file = self.folder.to_owned();
            errors.push(GameTypeError::Read { file, cause }.into());
            Vec::new()
        });
        if files.len() > Self::MOST {
            errors.push(CustomGameError::TooMany(self.folder.to_owned()));
        }
        for file in files.into_iter().take(Self::MOST) {
            let stem = folded_stem(&file);
            let unspaced = stem.replace(' ', "");
            if file.to_str().is_none() || plain_text(&unspaced, usize::MAX) != unspaced {
                errors.push(CustomGameError::BadFileName(file));
            } else if taken.contains(&stem) {
                errors.push(CustomGameError::Namesake(file));
            } else {
                taken.push(stem);
                match shipped.find(&file.to_string_lossy()) {
                    Ok(listing) => listings.push(listing),
                    Err(LookUpError::Broken(error)) => errors.push(error.into()),
                    Err(_) => errors.push(CustomGameError::BadFileName(file)),
                }
            }
        }
        listings.sort_by_cached_key(|listing| listing.game_type.name.to_lowercase());
        (listings, errors)
    }

    /// Saves rules under a name, in one step, and gives the file. It is directly in the folder, whatever
    /// the name: only its letters and digits go into the file's.
    ///
    /// Only the rules that differ from their defaults are written. A game that is replaced keeps its
    /// comments, and its description unless another is given.
    pub fn save(
        &self,
        name: &str,
        description: &str,
        rules: &ChosenRules,
        replace: Replace,
    ) -> Result<PathBuf, CustomGameError> {
        let name = plain_text(name, ChosenRules::LONGEST_TITLE);
        let file = self.file_for(&name)?;
        let (schema, there) = (self.content.game().rule_schema(), file.symlink_metadata());
        if there.is_ok() && replace == Replace::Never {
            return Err(CustomGameError::Exists(file));
        }
        // A link would lead out of the folder.
        let old = there.ok().filter(|facts| facts.is_file());
        let old =
            old.and_then(|_| Some((GameType::load(&file, schema).ok()?, fs::read(&file).ok()?)));
        let blank = format!("format = {}\nname = \"?\"\n", GameType::FORMAT);
        let (mut game_type, text) = old.unwrap_or_else(|| (GameType::new("?"), blank.into()));
        let description = plain_text(description, LobbyGameType::LONGEST_DESCRIPTION);
        if !description.is_empty() {
            game_type.description = description;
        }
        game_type.name = name;
        (game_type.rules, game_type.game) = (rules.rules.clone(), rules.game.clone());
        // Maps know the game type that it is a copy of by its stem, which this file does not have.
        if game_type.rules.layers.is_empty() {
            let is_shipped = |stem: &String| self.content.game_types().find(stem).is_ok();
            let stem = rules.game_type.clone().filter(is_shipped);
            game_type.rules.layers.extend(stem);
        }

        let failed = |cause| GameTypeError::Write {
            file: file.clone(),
            cause,
        };
        fs::create_dir_all(self.folder).map_err(failed)?;
        let draft = tempfile::Builder::new().make_in(self.folder, |at| fs::File::create_new(at));
        let draft = draft.map_err(failed)?.into_temp_path();
        fs::write(&draft, text).map_err(failed)?;
        game_type.save(&draft, schema)?;
        prune(&draft, &schema.describe(&game_type.rules, &rules.game)).map_err(failed)?;
        let outcome = match replace {
            Replace::Never => draft.persist_noclobber(&file),
            Replace::IfThere => draft.persist(&file),
        };
        match outcome.map_err(|error| error.error) {
            Ok(()) => Ok(file),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                Err(CustomGameError::Exists(file))
            }
            Err(cause) => Err(failed(cause).into()),
        }
    }

    /// Removes the file of the custom game that is listed with this stem.
    pub fn delete(&self, stem: &str) -> Result<(), CustomGameError> {
        let listing = self.list().0.into_iter().find(|it| it.stem == stem);
        let file = listing
            .ok_or_else(|| CustomGameError::Unknown(stem.into()))?
            .path;
        fs::remove_file(&file).map_err(|cause| GameTypeError::Write { file, cause }.into())
    }

    /// The file that has this name, or would have.
    fn file_for(&self, name: &str) -> Result<PathBuf, CustomGameError> {
        if name.is_empty() {
            return Err(CustomGameError::NoName);
        }
        let (stem, shipped) = (stem_for(name), self.content.game_types());
        let is_named = |it: &Listing| it.game_type.name.to_lowercase() == name.to_lowercase();
        if shipped.listings().iter().any(is_named)
            || files_of(&shipped).any(|file| folded_stem(file) == stem)
        {
            return Err(CustomGameError::Shipped(name.into()));
        }
        let named = self.list().0.into_iter().find(is_named);
        let files = self.files().unwrap_or_default();
        let file = named.map(|listing| listing.path);
        let file = file.or_else(|| files.iter().find(|it| folded_stem(it) == stem).cloned());
        match file {
            None if files.len() >= Self::MOST => Err(CustomGameError::TooMany(self.folder.into())),
            None => Ok(self.folder.join(format!("{stem}.{}", GameType::EXTENSION))),
            Some(file) => Ok(file),
        }
    }

    /// Differs from the last when a file has come, gone or changed.
    pub(crate) fn stamps(&self) -> Vec<Stamp> {
        let stamp = |file: PathBuf| {
            let facts = file.metadata().ok();
            (file, facts.map(|it| (it.len(), it.modified().ok())))
        };
        let files = self.files().unwrap_or_default().into_iter();
        files.take(Self::MOST + 1).map(stamp).collect()
    }

    /// In name order, without dot files.
    fn files(&self) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.flatten(),
        };
        let visible = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        let paths = visible.map(|entry| entry.path());
        let mut files: Vec<_> = paths.filter(|it| GameType::is_file_name(it)).collect();
        files.sort();
        Ok(files)
    }
}

impl Content {
    /// Gives it a folder of custom games. By default it has none; the executor gives it the
    /// [user's](CustomGames::user_folder).
    #[must_use]
    pub fn with_custom_games(mut self, folder: impl Into<Option<PathBuf>>) -> Self {
        self.custom_folder = folder.into();
        self
    }

    /// Its custom games, if it has a folder for them.
    pub fn custom_games(&self) -> Option<CustomGames<'_>> {
        Some(CustomGames {
            content: self,
            folder: self.custom_folder.as_deref()?,
        })
    }

    /// The game type that `--game-type` means by `wanted`: a path, the stem of one in the data folder,
    /// or else the stem or the name of a custom game.
    pub fn find_game_type(&self, wanted: &str) -> Result<Listing, LookUpError> {
        let mut found = self.game_types().find(wanted);
        if let (Err(LookUpError::Unknown { known, .. }), Some(custom)) =
            (&mut found, self.custom_games())
        {
            let (listings, errors) = custom.list();
            let wanted = wanted.to_lowercase();
            let extension = format!(".{}", GameType::EXTENSION);
            let stem = wanted.strip_suffix(&extension).unwrap_or(&wanted);
            let by_stem = listings.iter().find(|it| folded_stem(&it.path) == stem);
            let is_named = |it: &&Listing| it.game_type.name.to_lowercase() == wanted;
            if let Some(listing) = by_stem.or_else(|| listings.iter().find(is_named)) {
                return Ok(listing.clone());
            }
            for error in errors {
                if let CustomGameError::File(error) = error
                    && folded_stem(error.file()) == stem
                {
                    return Err(error.into());
                }
            }
            known.extend(listings.into_iter().map(|listing| listing.stem));
        }
        found
    }
}

fn files_of(catalogue: &Catalogue) -> impl Iterator<Item = &Path> {
    let good = catalogue.listings().iter().map(|it| it.path.as_path());
    good.chain(catalogue.broken().iter().map(GameTypeError::file))
}

fn folded_stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}
