//! The announcer on disk: TOML that names its sounds by their paths in the data folder.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
};

use fyrox::core::replace_slashes;
use muster_rules::player::plain_text;
use toml_edit::{DocumentMut, Item};

use super::{Cue, loaders::SOUND_EXTENSIONS};
use crate::presentation::asset_file::{AssetFile, FORMAT, FileFault, MAX_BYTES, is_asset, set};

pub(super) const DEFAULT_LOSING_TEXT: &str = "You Lose";
const MAX_TEXT: usize = 100;

/// Something that is wrong with an announcer's file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", file.display())]
#[non_exhaustive]
pub struct AnnouncerError {
    /// The file.
    pub file: PathBuf,
    /// What is wrong.
    pub fault: AnnouncerFault,
}

/// What can be wrong with an announcer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnnouncerFault {
    /// The file cannot be read or written.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is over the limit.
    #[error("is larger than {} KiB", MAX_BYTES >> 10)]
    TooLarge,
    /// It is in another encoding.
    #[error("is not UTF-8 or UTF-16 text. Save it as UTF-8.")]
    NotText,
    /// A newer build wrote it.
    #[error("has format {0}, and this build reads only format {FORMAT}. Update the game.")]
    NewerFormat(i64),
    /// It is not TOML, or has a key or a value that is not allowed.
    #[error("line {line}: {what}")]
    #[non_exhaustive]
    Invalid {
        /// From 1.
        line: usize,
        /// What is wrong there.
        what: String,
    },
    /// A sound's file is not there.
    #[error("`{}`: there is no {} in the data folder. Choose another sound.", cue.key(), asset.display())]
    #[non_exhaustive]
    MissingSound {
        /// Whose sound it is.
        cue: Cue,
        /// Its path inside the data folder.
        asset: PathBuf,
    },
    /// A sound's file is damaged or empty.
    #[error("`{}`: {} cannot be played. Export it again, as mono or stereo WAV or Ogg Vorbis.", cue.key(), asset.display())]
    #[non_exhaustive]
    BadSound {
        /// Whose sound it is.
        cue: Cue,
        /// Its path inside the data folder.
        asset: PathBuf,
    },
    /// A sound that is to be saved has no file in the data folder.
    #[error("`{}`: its sound is not a file in the data folder. Choose one that is.", cue.key())]
    #[non_exhaustive]
    NoSoundFile {
        /// Whose sound it is.
        cue: Cue,
    },
}

impl From<FileFault> for AnnouncerFault {
    fn from(fault: FileFault) -> Self {
        match fault {
            FileFault::Io(error) => Self::Io(error),
            FileFault::TooLarge => Self::TooLarge,
            FileFault::NotText => Self::NotText,
            FileFault::NewerFormat(format) => Self::NewerFormat(format),
            FileFault::Invalid { line, what } => Self::Invalid { line, what },
        }
    }
}

impl AnnouncerFault {
    pub(crate) fn at(self, file: &Path) -> AnnouncerError {
        AnnouncerError {
            file: file.to_owned(),
            fault: self,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AnnouncerFile {
    pub losing_text: String,
    pub sounds: BTreeMap<Cue, PathBuf>,
}

impl AnnouncerFile {
    pub fn load(path: &Path) -> Result<Self, AnnouncerFault> {
        Ok(Self::from_file(&AssetFile::load(path)?)?)
    }

    pub fn read(source: impl Read) -> Result<Self, AnnouncerFault> {
        Ok(Self::from_file(&AssetFile::read(source)?)?)
    }

    /// Keeps the comments and the order of the file that is there, and never replaces a broken one.
    pub fn save(&self, path: &Path) -> Result<(), AnnouncerFault> {
        let old = AssetFile::load_or_empty(path)?;
        Self::from_file(&old)?;
        let text = self.merged_into(old.0.into_mut());
        Self::read(text.as_bytes())?;
        Ok(muster_files::replace(path, text.as_bytes())?)
    }

    fn merged_into(&self, mut document: DocumentMut) -> String {
        set(document.as_table_mut(), "format", FORMAT);
        set(document.as_table_mut(), "losing_text", &self.losing_text);
        let sounds = document.entry("sounds").or_insert_with(toml_edit::table);
        if let Some(sounds) = sounds.as_table_like_mut() {
            for cue in Cue::all() {
                let asset = self.sounds.get(&cue).map(replace_slashes);
                let asset = asset.unwrap_or_default();
                set(sounds, cue.key(), &*asset.to_string_lossy());
            }
        }
        document.to_string()
    }

    fn from_file(source: &AssetFile) -> Result<Self, FileFault> {
        let invalid = |item, what| source.invalid(item, what);
        let mut file = Self {
            losing_text: DEFAULT_LOSING_TEXT.into(),
            sounds: BTreeMap::new(),
        };
        for (key, item) in source.0.iter() {
            match (key, item.as_table_like()) {
                ("format", _) => {}
                ("losing_text", _) => file.read_text(item).map_err(|what| invalid(item, what))?,
                ("sounds", Some(sounds)) => {
                    for (key, item) in sounds.iter() {
                        let read = file.read_sound(key, item);
                        read.map_err(|what| invalid(item, what))?;
                    }
                }
                _ => {
                    let known = "`format`, `losing_text` and the table `[sounds]`";
                    let what = format!("`{key}` does not belong here. The file has {known}.");
                    return Err(invalid(item, what));
                }
            }
        }
        Ok(file)
    }

    fn read_text(&mut self, item: &Item) -> Result<(), String> {
        let text = item.as_str();
        let text = text.filter(|text| text.chars().count() <= MAX_TEXT);
        let text = text.ok_or_else(|| {
            format!("`losing_text` must be text in quotes, of at most {MAX_TEXT} characters.")
        })?;
        self.losing_text = plain_text(text, MAX_TEXT);
        Ok(())
    }

    fn read_sound(&mut self, key: &str, item: &Item) -> Result<(), String> {
        let cue = Cue::all().find(|cue| cue.key() == key).ok_or_else(|| {
            let keys: Vec<_> = Cue::all().map(Cue::key).collect();
            format!("`{key}` is not one of the sounds: {}.", keys.join(", "))
        })?;
        match item.as_str().map(|text| text.replace('\\', "/")) {
            Some(text) if text.is_empty() => Ok(()),
            Some(text) if is_asset(text.as_ref(), SOUND_EXTENSIONS) => {
                self.sounds.insert(cue, text.into());
                Ok(())
            }
            _ => Err(format!(
                "`{key}` must be the path of a .wav or .ogg file inside the data folder, such as \
                 \"sounds/{key}.wav\", or \"\" for silence."
            )),
        }
    }
}
