//! Reading a game's Fluent files, and choosing among its languages.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use muster_rules::game_type::decode_text;
use unic_langid::LanguageIdentifier;

use super::{
    Content,
    folder::{entries, has_extension},
};
use crate::presentation::language::{
    ENGLISH, Language, Translations, source::Source, system_languages,
};

pub(crate) const LANGUAGES: &str = "languages";
/// The key of a language's own name.
const NAME: &str = "language-name";
const MAX_FILE_BYTES: u64 = 1 << 20;
/// In one language.
const MAX_FILES: usize = 64;

/// The folder of one language.
#[derive(Clone, PartialEq)]
pub(crate) struct LanguageFolder {
    pub language: LanguageIdentifier,
    pub path: PathBuf,
}

/// What could be read of a [`LanguageFolder`].
#[derive(Default)]
pub(crate) struct LanguageFiles {
    pub sources: Vec<(PathBuf, Source)>,
    /// Each with its file, which its text begins with.
    pub errors: Vec<(PathBuf, String)>,
}

impl AsRef<LanguageIdentifier> for LanguageFolder {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.language
    }
}

impl LanguageFolder {
    /// `None` unless `path` is a folder that is named by a language's tag.
    pub fn at(path: &Path) -> Option<Self> {
        let language = parse_tag(path.file_name()?.to_str()?).filter(|_| path.is_dir())?;
        let path = path.to_owned();
        Some(Self { language, path })
    }

    pub fn is_english(&self) -> bool {
        self.language == ENGLISH
    }

    pub fn read(&self) -> LanguageFiles {
        let mut files = Content::files_under(&self.path);
        files.retain(|file| is_fluent(file));
        let mut read = LanguageFiles::default();
        for (at, file) in files.into_iter().enumerate() {
            let mut report = |what| {
                let text = format!("{}{what}", file.display());
                read.errors.push((file.clone(), text));
            };
            if at == MAX_FILES {
                report(format!(
                    ": a language has at most {MAX_FILES} files. Merge some"
                ));
                break;
            }
            match read_text(&file).map(|text| Source::parse(&text)) {
                Ok((source, faults)) => {
                    for fault in faults {
                        report(format!(":{}: {}", fault.line, fault.problem));
                    }
                    read.sources.extend(source.map(|source| (file, source)));
                }
                Err(problem) => report(format!(": {problem}")),
            }
        }
        read
    }

    fn sources(&self) -> Vec<Source> {
        let read = self.read();
        for (_, error) in read.errors {
            tracing::warn!("{error}");
        }
        read.sources.into_iter().map(|(_, source)| source).collect()
    }

    /// From its own files alone: the fallback's name would be another language's.
    fn name(&self, content: &Content) -> Option<String> {
        let sources = Vec::from_iter(self.read().sources.into_iter().map(|(_, source)| source));
        let mut definitions = sources.iter().flat_map(Source::definitions);
        definitions.find(|it| it.key == NAME)?;
        drop(definitions);
        let own = vec![(self.language.clone(), sources)];
        let schema = content.game().rule_schema().clone();
        Some(Translations::new(String::new(), own, Vec::new(), schema).text(NAME))
    }
}

impl Content {
    /// The game's words in the language `tag`, or in the system's if that is empty, read from
    /// `languages/TAG/*.ftl` as the files are now. What a language lacks comes from the others that
    /// are near it, as `pt` is to `pt-BR`, and then from English.
    ///
    /// What is wrong with a file is logged as a warning, and the rest is used.
    pub fn translations(&self, tag: &str) -> Translations {
        let wanted = match tag {
            "" => system_languages(),
            tag => vec![tag.into()],
        };
        let wanted: Vec<_> = wanted.iter().filter_map(|tag| parse_tag(tag)).collect();
        let folders = self.language_folders();
        let chain = self.language_chain(&wanted);
        let found = match (wanted.first(), chain.first()) {
            (Some(first), _) if *first == Translations::PSEUDO => Translations::PSEUDO.into(),
            (_, Some(folder)) => folder.language.to_string(),
            (first, None) => {
                if !tag.is_empty() && first.is_none_or(|it| it.language != ENGLISH) {
                    tracing::warn!("the game has no language `{tag}`, so it is in English");
                }
                ENGLISH.into()
            }
        };
        let languages = chain.iter().map(|it| (it.language.clone(), it.sources()));
        let english = folders.iter().filter(|it| it.is_english());
        Translations::new(
            found,
            languages.collect(),
            english.flat_map(LanguageFolder::sources).collect(),
            self.game().rule_schema().clone(),
        )
    }

    /// English and each language in `languages`, in the order of their tags. The pseudo-language
    /// is not among them.
    pub fn languages(&self) -> Vec<Language> {
        let english = Language {
            tag: ENGLISH.into(),
            name: Translations::english().text(NAME),
        };
        let own = self.language_folders().into_iter().map(|folder| {
            let tag = folder.language.to_string();
            let name = folder.name(self).unwrap_or_else(|| tag.clone());
            Language { tag, name }
        });
        let mut languages: Vec<_> = [english].into_iter().chain(own).collect();
        languages.sort_by(|a, b| a.tag.cmp(&b.tag));
        languages.dedup_by(|a, b| a.tag == b.tag);
        languages
    }

    pub(crate) fn language_folders(&self) -> Vec<LanguageFolder> {
        let paths = entries(&self.folder().join(LANGUAGES));
        let folders = paths.iter().filter_map(|path| LanguageFolder::at(path));
        folders.collect()
    }

    /// The folders that serve `wanted` before English does, best first.
    pub(crate) fn language_chain(&self, wanted: &[LanguageIdentifier]) -> Vec<LanguageFolder> {
        let mut folders = self.language_folders();
        // Every game has English, with or without a folder for it.
        folders.extend(parse_tag(ENGLISH).map(|language| LanguageFolder {
            language,
            path: PathBuf::new(),
        }));
        let chain = negotiate_languages(wanted, &folders, None, NegotiationStrategy::Filtering);
        let chain = chain.into_iter().take_while(|it| !it.is_english());
        chain.cloned().collect()
    }
}

/// `None` for what is no tag. Only two or three letters make a language, though the syntax allows
/// words such as `german`.
pub(crate) fn parse_tag(tag: &str) -> Option<LanguageIdentifier> {
    let tag: LanguageIdentifier = tag.parse().ok()?;
    (!tag.language.is_empty() && tag.language.as_str().len() <= 3).then_some(tag)
}

pub(crate) fn is_fluent(file: &Path) -> bool {
    has_extension(file, "ftl")
}

fn read_text(file: &Path) -> Result<String, String> {
    let unreadable = |cause| format!("cannot be read: {cause}");
    let facts = fs::metadata(file).map_err(unreadable)?;
    if !facts.is_file() || facts.len() > MAX_FILE_BYTES {
        return Err("is not a file of at most 1 MiB. Split it".into());
    }
    let text = decode_text(&fs::read(file).map_err(unreadable)?);
    text.ok_or_else(|| "is not UTF-8 text. Save it again with the encoding UTF-8".into())
}
