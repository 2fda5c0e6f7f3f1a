//! The findings about translations.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use fluent_syntax::ast::InlineExpression;

use super::{Finding, FindingCode, files::Check};
use crate::{
    presentation::language::{
        ENGLISH,
        source::{BUILT_IN, Definition, Source},
    },
    scene::content::{
        Content,
        languages::{LANGUAGES, LanguageFolder},
    },
};

/// The most missing keys that a finding names.
const MAX_NAMED: usize = 40;
/// Keys that begin so may be made from names which no file lists.
const OPEN_PREFIXES: [&str; 3] = ["key-", "cause-", "ui-"];

/// Each key, with the variables that its English uses.
type English = BTreeMap<String, BTreeSet<String>>;

/// What is kept from one file to the next, since a language is checked as a whole.
#[derive(Default)]
pub(super) struct Languages {
    checked: Vec<PathBuf>,
    english: Option<English>,
}

impl Check<'_> {
    pub(super) fn language_file(&mut self, file: &Path) {
        let (content, home) = (self.content, self.content.folder().join(LANGUAGES));
        self.report.files += 1;
        let folder = content.asset_path(file).and_then(|asset| {
            let name = asset.strip_prefix(LANGUAGES).ok()?.components().next()?;
            LanguageFolder::at(&home.join(name))
        });
        let Some(folder) = folder else {
            let example = home.join("pt-BR");
            let advice = format!(
                "is not used by the game. Move it to a folder that is named by its language's tag, such as {}",
                example.display()
            );
            let finding = Finding::error(FindingCode::StrayTranslation, file, None, advice);
            return self.report.add(finding.only_warning());
        };
        if !self.languages.checked.contains(&folder.path) {
            self.languages.checked.push(folder.path.clone());
            let english = &mut self.languages.english;
            let english = (!folder.is_english())
                .then(|| &*english.get_or_insert_with(|| english_of(content)));
            let mut findings = faults(&folder, english);
            findings.extend(english.and_then(|english| missing(content, &folder, english)));
            self.report.add_all(findings);
        }
    }
}

fn english_of(content: &Content) -> English {
    let source = Source::parse(&content.english_without(BTreeSet::new())).0;
    let messages = source.iter().flat_map(Source::definitions);
    let variables = |message: &Definition<'_>| {
        let variables = message.expressions.iter().filter_map(|it| match it {
            InlineExpression::VariableReference { id } => Some(id.name.into()),
            _ => None,
        });
        variables.collect()
    };
    let messages = messages.filter(|it| !it.is_term);
    messages.map(|it| (it.key.into(), variables(&it))).collect()
}

/// `english` is `None` for the game's own English, which may have any key.
fn faults(folder: &LanguageFolder, english: Option<&English>) -> Vec<Finding> {
    let read = folder.read();
    let errors = read.errors.iter();
    let errors =
        errors.map(|(file, text)| Finding::quoting(FindingCode::BadTranslation, file, text));
    let mut findings: Vec<_> = errors.collect();

    let built_in = BUILT_IN.iter().filter(|_| folder.is_english());
    let all = read.sources.iter().map(|(_, it)| it).chain(built_in);
    let all: Vec<_> = all.flat_map(Source::definitions).collect();
    let defined: BTreeSet<_> = all.iter().map(|it| (it.key, it.is_term)).collect();
    let referred = all.iter().flat_map(|it| &it.expressions);
    let referred: BTreeSet<_> = referred.filter_map(|it| reference(it)).collect();
    let mut seen = BTreeMap::new();
    for (file, source) in &read.sources {
        for definition in source.definitions() {
            let key = definition.key;
            let found = |code, problem: &str| {
                let (place, line) = (file.display(), source.line_of(&definition));
                Finding::quoting(code, file, format!("{place}:{line}: `{key}` {problem}"))
            };
            let english = english.filter(|_| !definition.is_term);
            let variables = english.and_then(|english| english.get(key));
            if english.is_some()
                && variables.is_none()
                && !referred.contains(&(key, false))
                && !OPEN_PREFIXES.iter().any(|prefix| key.starts_with(prefix))
            {
                let problem = "is not a key of this game. Correct or remove it. If the game's code asks for it, add its English to `languages/en`";
                findings.push(found(FindingCode::UnknownTranslation, problem).only_warning());
            }
            if let Some(first) = seen.insert(key, file) {
                let problem = format!(
                    "is also in {}, where it is not used. Remove one",
                    first.display()
                );
                findings.push(found(FindingCode::BadTranslation, &problem).only_warning());
            }
            if definition.value.is_none() {
                let problem = "has only attributes, which are not read. Put its words after `=`";
                findings.push(found(FindingCode::BadTranslation, problem));
            }
            findings.extend(definition.expressions.iter().filter_map(|expression| {
                let bad = |problem: String| found(FindingCode::BadTranslation, &problem);
                match (expression, reference(expression)) {
                    (InlineExpression::FunctionReference { id, .. }, _) => Some(bad(format!(
                        "calls `{}`, but there are no functions. Use the variable by itself",
                        id.name
                    ))),
                    (InlineExpression::VariableReference { id }, _) => {
                        let problem = format!(
                            "uses `${}`, which its English does not. Check the spelling",
                            id.name
                        );
                        (!variables?.contains(id.name)).then(|| bad(problem).only_warning())
                    }
                    (_, Some(other)) if !defined.contains(&other) => Some(bad(format!(
                        "refers to `{}`, which this language lacks. Add it",
                        other.0
                    ))),
                    _ => None,
                }
            }));
        }
    }
    findings
}

/// The key that an expression refers to, and whether that is a term's.
fn reference<'a>(expression: &InlineExpression<&'a str>) -> Option<(&'a str, bool)> {
    match expression {
        InlineExpression::MessageReference { id, .. } => Some((id.name, false)),
        InlineExpression::TermReference { id, .. } => Some((id.name, true)),
        _ => None,
    }
}

/// A region's English, such as `en-GB`, needs only what differs.
fn missing(content: &Content, folder: &LanguageFolder, english: &English) -> Option<Finding> {
    let (tag, known) = (&folder.language, content.keys_of(&folder.language));
    let keys = english.keys().map(String::as_str);
    let keys: Vec<_> = keys.filter(|key| !known.contains(*key)).collect();
    if keys.is_empty() || tag.language == ENGLISH {
        return None;
    }
    let mut named = keys[..keys.len().min(MAX_NAMED)].join(", ");
    if keys.len() > MAX_NAMED {
        named += &format!(" and {} more", keys.len() - MAX_NAMED);
    }
    let problem = format!(
        "lacks {} of {} keys, which show in English: {named}. `init --translation {tag}` writes them to a file",
        keys.len(),
        english.len()
    );
    let finding = Finding::error(FindingCode::MissingTranslation, &folder.path, None, problem);
    Some(finding.only_warning())
}
