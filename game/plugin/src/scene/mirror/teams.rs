//! Exchanging Red and Blue, in words and in scripts.

use std::any::Any;

use fyrox::scene::node::Node;

use super::fields::rewrite;
use crate::scene::scripts::StartTeam;

const SPELLINGS: [[&str; 2]; 3] = [["red", "blue"], ["Red", "Blue"], ["RED", "BLUE"]];

/// `text` with each colour for the other where that is a word, as in `red_gate` and `RedBase`.
pub(super) fn swap_words(text: &str) -> String {
    let (mut swapped, mut rest) = (String::new(), text);
    let mut before = ' ';
    while let Some(letter) = rest.chars().next() {
        let begins = !before.is_alphabetic() || before.is_lowercase() && letter.is_uppercase();
        let mut both_ways = SPELLINGS.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        let found = both_ways.find(|(word, _)| {
            let after = rest.strip_prefix(word).map(|it| it.chars().next());
            after.is_some_and(|after| {
                let after = after.unwrap_or(' ');
                !after.is_alphabetic() || after.is_uppercase() && word.ends_with(char::is_lowercase)
            })
        });
        let same = &rest[..letter.len_utf8()];
        let (old, new) = found.filter(|_| begins).unwrap_or((same, same));
        swapped.push_str(new);
        before = old.chars().next_back().unwrap_or(' ');
        rest = &rest[old.len()..];
    }
    swapped
}

/// Whether `text` has Red or Blue as a word.
pub(crate) fn colour_in(text: &str) -> bool {
    swap_words(text) != text
}

/// Exchanges the teams in one value of a script, and says whether that changed it.
pub(crate) fn swap_teams(value: &mut dyn Any) -> bool {
    if let Some(text) = value.downcast_mut::<String>() {
        let swapped = swap_words(text);
        return std::mem::replace(text, swapped) != *text;
    }
    match value.downcast_mut() {
        Some(team @ StartTeam::Red) => *team = StartTeam::Blue,
        Some(team @ StartTeam::Blue) => *team = StartTeam::Red,
        _ => return false,
    }
    true
}

/// Whether its name or one of its scripts says that it is Red's or Blue's.
pub(super) fn is_of_a_team(node: &Node) -> bool {
    colour_in(node.name())
        || (node.scripts()).any(|script| rewrite(&mut script.clone(), &mut swap_teams))
}
