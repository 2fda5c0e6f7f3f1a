//! What a level's names mean, and what they become.

use std::{collections::HashMap, str::FromStr};

use strum::VariantNames;

use crate::scene::scripts::StartTeam;

const START: &str = "playerstart";
const MAX_LETTERS: usize = 200;

/// Hands out names that are all different.
#[derive(Default)]
pub(super) struct Names {
    /// For each name that is taken, the last number that was added to it.
    taken: HashMap<String, u32>,
}

impl Names {
    /// `wanted`, or else `wanted (2)` and so on.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted} ({number})");
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// `text` without what a scene's text cannot hold: the engine does not escape backslashes.
pub(super) fn plain_text(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\\' => '/',
        '{' => '(',
        '}' => ')',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    text.chars().map(plain).collect()
}

pub(super) fn node_name(name: &str) -> String {
    let name: String = name.chars().take(MAX_LETTERS).collect();
    plain_text(&name).trim().to_owned()
}

/// `name` without the `.001` by which Blender tells copies apart.
pub(super) fn without_copy_number(name: &str) -> &str {
    let is_number = |it: &str| it.len() >= 3 && it.bytes().all(|it| it.is_ascii_digit());
    let split = name.rsplit_once('.').filter(|(_, it)| is_number(it));
    split.map_or(name, |(bare, _)| bare)
}

/// What `Kill Volume`, `KillVolume` and `kill_volume` have in common.
pub(super) fn folded(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// `name` as the stem of a file on any system.
pub(super) fn file_name(name: &str, otherwise: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("_").chars().take(40).collect();
    Some(name)
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| otherwise.into())
}

/// What follows `PlayerStart` in `name`, if it begins so.
fn after_start(name: &str) -> Option<&str> {
    let (head, rest) = name.split_at_checked(START.len())?;
    head.eq_ignore_ascii_case(START).then_some(rest)
}

/// Whether a node with this name and with starts under it only groups them.
pub(super) fn is_plural(name: &str) -> bool {
    after_start(name).is_some_and(|rest| rest.starts_with(['s', 'S']))
}

/// Whose start a node of this name is; `None` if it is no start.
pub(super) fn start_team(name: &str) -> Option<StartTeam> {
    Some(team_in(&words(after_start(name)?)).unwrap_or_default())
}

/// The team that some [`words`] name.
pub(super) fn team_in(words: &[String]) -> Option<StartTeam> {
    let teams = || StartTeam::VARIANTS.iter().skip(1);
    let by_color = words.iter().find_map(|word| {
        let word = word.trim_start_matches("team").trim_end_matches("team");
        teams().find(|team| team.eq_ignore_ascii_case(word))
    });
    let by_number = words.windows(2).find_map(|pair| match pair {
        // Not Blender's `.001`, which only tells copies apart.
        [team, number] if team == "team" && number.len() == 1 => teams().nth(number.parse().ok()?),
        _ => None,
    });
    StartTeam::from_str(by_color.or(by_number)?).ok()
}

/// The words and numbers in a name, in lower case: `_RedBase.2` has `red`, `base` and `2`.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if (last.is_lowercase() && letter.is_uppercase())
            || last.is_numeric() != letter.is_numeric()
        {
            spaced.push(' ');
        }
        spaced.push(letter);
        last = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
