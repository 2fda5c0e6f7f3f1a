//! Reads Muster's other TOML files as forgivingly as a game type, and with the same errors,
//! except that they quote neither lines nor values: any of those may be a password.

use std::path::{Path, PathBuf};

use toml_edit::{Document, Item};

use super::{GameType, GameTypeError, load};
use crate::rules::{GameRules, Problem, Reader, RuleFault, RuleSchema, RuleTable, Rules, line_at};

/// What is wrong with a [`TomlFile`]. Each line starts with the file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TomlFileError(String);

impl From<GameTypeError> for TomlFileError {
    fn from(error: GameTypeError) -> Self {
        Self(match error {
            GameTypeError::TooLarge { file } => format!(
                "{}: is too large. The limit is {} KiB.",
                file.display(),
                GameType::MAX_FILE_BYTES / 1024
            ),
            GameTypeError::Syntax {
                file,
                line,
                message,
                ..
            } => {
                format!("{}:{line}: is not valid TOML: {message}", file.display())
            }
            GameTypeError::Invalid { file, faults } => {
                let lines = faults.into_iter().map(|fault| {
                    let line = fault
                        .line
                        .map(|line| format!(":{line}"))
                        .unwrap_or_default();
                    format!("{}{line}: {}", file.display(), without_secrets(fault))
                });
                lines.collect::<Vec<_>>().join("\n")
            }
            other => other.to_string(),
        })
    }
}

fn without_secrets(RuleFault { key, problem, .. }: RuleFault) -> String {
    match &problem {
        Problem::WrongType { allowed, .. } | Problem::OutOfRange { allowed, .. } => {
            format!("`{key}` must be {allowed}.")
        }
        Problem::UnknownChoice {
            allowed, nearest, ..
        } => {
            let advice = nearest.as_ref().map(|it| format!(" Did you mean `{it}`?"));
            format!("`{key}` must be {allowed}.{}", advice.unwrap_or_default())
        }
        Problem::UnknownKey { allowed, nearest }
            if may_be_secret(&key, allowed, nearest.as_deref()) =>
        {
            format!("the name on this line {problem}")
        }
        _ => format!("`{key}` {problem}"),
    }
}

/// Whether an unknown key is not spelled as keys are, or stands beside a password and is no mere slip.
fn may_be_secret(key: &str, allowed: &[String], nearest: Option<&str>) -> bool {
    let is_word = |part: &str| {
        part.chars()
            .all(|c| c.is_ascii_alphabetic() || "_-".contains(c))
    };
    let is_index = |part: &str| {
        part.strip_suffix(']')
            .is_some_and(|it| it.parse::<u16>().is_ok())
    };
    let name = key.rsplit('.').next().unwrap_or(key);
    let is_slip =
        nearest.is_some_and(|known| strsim::levenshtein(&name.to_lowercase(), known) <= 2);
    !key.split(['.', '['])
        .all(|part| is_word(part) || is_index(part))
        || allowed.iter().any(|known| known == "password") && !is_slip
}

/// A parsed file. A key is named in full, in any letter case: `rotation[2].map`.
#[derive(Debug)]
pub struct TomlFile {
    file: PathBuf,
    document: Document<String>,
}

impl TomlFile {
    /// Parses the file, and refuses a `format` that is newer than this build's.
    pub fn open(file: &Path) -> Result<Self, TomlFileError> {
        let text = load::decode(&load::read_bytes(file)?, file)?.content;
        let document = Document::parse(text.clone())
            .map_err(|error| load::syntax_error(&error, &text, file))?;
        let file = file.to_owned();
        match load::newer_format(document.as_table()) {
            Some((format, offset)) => {
                let line = line_at(&text, offset);
                Err(GameTypeError::NewerFormat { file, line, format }.into())
            }
            None => Ok(Self { file, document }),
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.file
    }

    /// The whole file as a `T`. A table tagged `overrides` is left for [`override_rules`](Self::override_rules).
    pub fn read<T: RuleTable>(&self, schema: &RuleSchema) -> Result<T, TomlFileError> {
        let (mut sheet, mut types) = (T::default(), schema.types().clone());
        T::declare(&mut types);
        let mut reader = Reader::new(&types, self.document.raw());
        reader.learn_keys(&sheet, "");
        reader.learn_keys(&Rules::default(), "rules");
        reader.read_table(self.document.as_table(), &mut sheet, "");
        self.finish(reader).map(|()| sheet)
    }

    /// Lays the tables `{prefix}rules` and `{prefix}game` over some rules.
    pub fn override_rules(
        &self,
        prefix: &str,
        schema: &RuleSchema,
        rules: &mut Rules,
        game: &mut GameRules,
    ) -> Result<(), TomlFileError> {
        let mut form = schema.form(game);
        let mut reader = Reader::new(schema.types(), self.document.raw());
        let [rules_key, game_key] = ["rules", "game"].map(|name| format!("{prefix}{name}"));
        reader.learn_keys(rules, "rules");
        reader.learn_keys(&form, "game");
        if let Some(table) = self.item(&rules_key).and_then(Item::as_table_like) {
            reader.read_table(table, rules, &rules_key);
        }
        if let Some(table) = self.item(&game_key).and_then(Item::as_table_like) {
            reader.read_table(table, &mut form, &game_key);
            *game = form.values();
        }
        self.finish(reader)
    }

    /// Whether the file gives this key.
    pub fn has(&self, key: &str) -> bool {
        self.item(key).is_some()
    }

    /// An error about a key, whose `problem` follows the key's name.
    pub fn fault(&self, key: &str, problem: impl std::fmt::Display) -> TomlFileError {
        let span = self.item(key).and_then(Item::span);
        let line = span.map(|span| format!(":{}", line_at(self.document.raw(), span.start)));
        let (file, line) = (self.file.display(), line.unwrap_or_default());
        TomlFileError(format!("{file}{line}: `{key}` {problem}"))
    }

    fn item(&self, key: &str) -> Option<&Item> {
        let mut parts = key.split(['.', '[', ']']).filter(|part| !part.is_empty());
        parts.try_fold(self.document.as_item(), |item, part| {
            if let Ok(index) = part.parse::<usize>() {
                return item.get(index);
            }
            let mut entries = item.as_table_like()?.iter();
            let entry = entries.find(|(name, _)| name.eq_ignore_ascii_case(part));
            entry.map(|(_, item)| item)
        })
    }

    fn finish(&self, reader: Reader<'_>) -> Result<(), TomlFileError> {
        reader.finish().map_err(|error| {
            let (file, faults) = (self.file.clone(), error.faults);
            GameTypeError::Invalid { file, faults }.into()
        })
    }
}
