//! The game types of a folder, and finding the one that a person named.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{GameType, GameTypeError, load};
use crate::rules::{RuleSchema, did_you_mean, excerpt, nearest};

/// The game types of one folder, without its subfolders. A broken file does not keep the others out.
#[derive(Debug)]
#[doc(alias = "Catalog")]
pub struct Catalogue {
    folder: PathBuf,
    schema: RuleSchema,
    listings: Vec<Listing>,
    broken: Vec<GameTypeError>,
}

/// A game type and the file that it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The file's name without its extension, by which options and logs refer to it.
    pub stem: String,
    /// The file.
    pub path: PathBuf,
    /// What it holds.
    pub game_type: GameType,
    /// Whether the file gives a `sort_order`, even one of 0.
    is_placed: bool,
}

/// Why [`Catalogue::find`] has no game type to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LookUpError {
    /// No file has that stem.
    #[error("there is no game type `{wanted}` in {}.{} {}", folder.display(), did_you_mean(nearest), on_offer(known))]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        wanted: String,
        /// Where it was looked for.
        folder: PathBuf,
        /// The stems that are there.
        known: Vec<String>,
        /// The one that is spelled most like it.
        nearest: Option<String>,
    },
    /// Two files have that stem, in different letter case.
    #[error("the game type `{wanted}` could be {} or {}. Rename one of them.", first.display(), second.display())]
    #[non_exhaustive]
    Ambiguous {
        /// What was asked for.
        wanted: String,
        /// One of the files.
        first: PathBuf,
        /// Another.
        second: PathBuf,
    },
    /// The file does not load.
    #[error(transparent)]
    Broken(#[from] GameTypeError),
}

impl Catalogue {
    /// The folder inside a project's data folder that holds its game types.
    pub const FOLDER: &str = "game_types";

    /// Reads every `.gametype` file in `folder`. A folder that cannot be read counts as [broken](Self::broken).
    pub fn load(folder: impl Into<PathBuf>, schema: &RuleSchema) -> Self {
        let folder = folder.into();
        let (mut listings, mut broken) = (Vec::new(), Vec::new());
        let paths = visible_entries(&folder).unwrap_or_else(|cause| {
            broken.push(GameTypeError::Read {
                file: folder.clone(),
                cause,
            });
            Vec::new()
        });
        for path in paths
            .into_iter()
            .filter(|path| GameType::is_file_name(path))
        {
            match Listing::load(path, schema) {
                Ok(listing) => listings.push(listing),
                Err(error) => broken.push(error),
            }
        }
        listings.sort_by_cached_key(lobby_order);
        Self {
            folder,
            schema: schema.clone(),
            listings,
            broken,
        }
    }

    /// The game types that loaded, hidden ones too, by [sort order](GameType::sort_order) and then by name.
    pub fn listings(&self) -> &[Listing] {
        &self.listings
    }

    /// What is wrong with each file that did not load.
    pub fn broken(&self) -> &[GameTypeError] {
        &self.broken
    }

    /// The game type that `wanted` names: the stem or name of a file in the folder, in any letter
    /// case, or the path of any file.
    pub fn find(&self, wanted: &str) -> Result<Listing, LookUpError> {
        let path = Path::new(wanted);
        let has_extension = GameType::is_file_name(path);
        if path.components().count() > 1 || (has_extension && path.is_file()) {
            let mut loaded = Listing::load(path.to_owned(), &self.schema);
            // A file of another kind, named by mistake, may hold a password.
            if !has_extension && let Err(GameTypeError::Syntax { text, .. }) = &mut loaded {
                *text = "...".into();
            }
            return Ok(loaded?);
        }

        let stem = if has_extension {
            stem_of(path)
        } else {
            wanted.to_owned()
        };
        let good = self.listings.iter().map(|listing| listing.path.as_path());
        let bad = self.broken.iter().map(GameTypeError::file);
        let files: Vec<&Path> = good
            .chain(bad)
            .filter(|file| *file != self.folder)
            .collect();
        let mut matches = files.clone();
        matches.retain(|file| stem_of(file).to_lowercase() == stem.to_lowercase());
        if matches.iter().any(|file| stem_of(file) == stem) {
            matches.retain(|file| stem_of(file) == stem);
        }

        let wanted = excerpt(wanted);
        match matches[..] {
            [file] => match self.listings.iter().find(|listing| listing.path == file) {
                Some(listing) => Ok(listing.clone()),
                None => Ok(Listing::load(file.to_owned(), &self.schema)?),
            },
            [first, second, ..] => Err(LookUpError::Ambiguous {
                wanted,
                first: first.into(),
                second: second.into(),
            }),
            [] => {
                let known: Vec<String> = files.into_iter().map(stem_of).collect();
                let nearest = nearest(&stem, &known);
                Err(LookUpError::Unknown {
                    wanted,
                    folder: self.folder.clone(),
                    known,
                    nearest,
                })
            }
        }
    }
}

impl Listing {
    fn load(path: PathBuf, schema: &RuleSchema) -> Result<Self, GameTypeError> {
        let text = load::decode(&load::read_bytes(&path)?, &path)?;
        let document = load::parse(&text, &path)?;
        let mut keys = document.as_table().iter().map(|(key, _)| key);
        Ok(Self {
            stem: stem_of(&path),
            game_type: load::read(&document, &path, schema)?,
            is_placed: keys.any(|key| key.eq_ignore_ascii_case("sort_order")),
            path,
        })
    }
}

/// What game types are sorted by. The lobby opens on the first, so one that has not been given a
/// place comes last.
pub fn lobby_order(listing: &Listing) -> (bool, i32, String) {
    let GameType {
        sort_order, name, ..
    } = &listing.game_type;
    (!listing.is_placed, *sort_order, name.to_lowercase())
}

/// In name order, without the dot files that macOS and text editors leave beside real ones.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn stem_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn on_offer(known: &[String]) -> String {
    if known.is_empty() {
        "That folder is missing or holds no .gametype file.".to_owned()
    } else {
        format!("The game types are: {}.", known.join(", "))
    }
}
