//! How names are spelled in files, and which one a mistyped name was meant to be.

/// Below this likeness, from 0 to 1, a suggestion would mislead more often than help.
const LEAST_LIKENESS: f64 = 0.7;
/// The likeness of a name to a part of it, such as `goal` to `score_goal`.
const PART_LIKENESS: f64 = 0.8;
/// No name is this long, and comparing costs the product of the lengths.
const MAX_COMPARED_LENGTH: usize = 64;

/// The known name that `typed` is most like, if any is close.
pub(crate) fn nearest(typed: &str, known: &[String]) -> Option<String> {
    let typed: String = typed.chars().take(MAX_COMPARED_LENGTH).collect();
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let whole = strsim::jaro_winkler(&typed, &name);
        let is_part = typed.len() > 2 && name.contains(&typed);
        whole.max(if is_part { PART_LIKENESS } else { 0.0 })
    };
    known
        .iter()
        .map(|name| (likeness(name), name))
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name.clone())
}

/// The sentence that offers `nearest`, with a leading space, or nothing.
pub(crate) fn did_you_mean(nearest: &Option<String>) -> String {
    nearest
        .as_ref()
        .map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default()
}

/// `SuddenDeath` as `sudden_death`.
pub(super) fn snake_case(variant: &str) -> String {
    let mut name = String::new();
    let mut inside_word = false;
    for letter in variant.chars() {
        if letter.is_uppercase() && inside_word {
            name.push('_');
        }
        inside_word = letter.is_lowercase() || letter.is_numeric();
        name.extend(letter.to_lowercase());
    }
    name
}

/// The full name of `key` in the table `path`, which is empty for the top of a file.
pub(super) fn join(path: &str, key: &str) -> String {
    if path.is_empty() {
        key.to_owned()
    } else {
        format!("{path}.{key}")
    }
}
