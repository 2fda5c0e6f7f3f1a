//! From the name that a person gave, to one that is a plain file's on every system.

/// The most bytes, which is well within what any file system allows.
const LONGEST: usize = 96;

/// Its letters and digits in lower case, with `_` for whatever lies between them.
pub(super) fn stem_for(name: &str) -> String {
    let lower = name.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("_");
    while stem.len() > LONGEST {
        stem.pop();
    }
    match stem.as_str() {
        "" => "custom_game".into(),
        device if is_device(device) => format!("{device}_game"),
        _ => stem,
    }
}

/// Windows takes these names for devices, whatever their extension.
fn is_device(stem: &str) -> bool {
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_digit = |rest: &str| rest.parse().is_ok_and(char::is_numeric);
    matches!(stem, "con" | "prn" | "aux" | "nul") || port.is_some_and(is_digit)
}
