//! Translations: a game's files, the pseudo-language, and the words for errors and rules.

mod check;
mod errors;
mod files;

use fyrox_muster::language::Translations;

use crate::project::Project;

/// A project with these files under `languages`.
pub fn project_with(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (file, text) in files {
        project.write(&format!("languages/{file}"), text);
    }
    project
}

pub fn pseudo() -> Translations {
    Project::new().content.translations(Translations::PSEUDO)
}

/// What is outside the pseudo-language's brackets.
pub fn untranslated(text: &str) -> String {
    let mut depth = 0;
    let is_outside = |&letter: &char| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0 && letter != ']'
    };
    text.chars().filter(is_outside).collect()
}
