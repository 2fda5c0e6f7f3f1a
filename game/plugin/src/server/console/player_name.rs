//! Finding the player whom a command names.

use std::collections::VecDeque;

use muster_rules::player::appearance;
use muster_world::{Event, EventKind, PlayerState};

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
const MAX_REMEMBERED: usize = 256;

/// The names of the last people to join. An operator may name one who has just left.
#[derive(Default)]
pub(in crate::server) struct RecentNames(VecDeque<String>);

impl RecentNames {
    pub fn note(&mut self, event: &Event) {
        if let EventKind::Joined { name, .. } = &event.kind {
            self.0.retain(|older| older != name);
            self.0.truncate(MAX_REMEMBERED - 1);
            self.0.push_front(name.clone());
        }
    }
}

/// The player whose number, whole name or quoted name begins `words`, and the words after that.
/// It never guesses: words that could mean someone else are refused.
pub(super) fn find<'a>(
    words: &'a str,
    players: &'a [PlayerState],
    recent: &RecentNames,
) -> Result<(&'a PlayerState, &'a str), String> {
    let readings = players.iter().filter_map(|player| {
        let rest = spellings(player).find_map(|it| after(words, &it))?;
        Some((player, rest))
    });
    let readings: Vec<_> = readings.collect();
    let Some(&(player, rest)) = readings.first() else {
        return Err(format!("there is no player `{words}`. Type `status`."));
    };
    // `Big bad` is more likely a slip for "Big Bad Wolf" than "Big", for the reason "bad".
    let used = words.split_whitespace().count() - rest.split_whitespace().count();
    let names = players.iter().map(|it| &it.name).chain(&recent.0);
    let mut longer = names.filter(|name| **name != player.name && shared_words(words, name) > used);
    match readings.get(1).map(|it| &it.0.name).or(longer.next()) {
        None => Ok((player, rest)),
        Some(other) => Err(format!(
            "`{words}` is ambiguous: it could mean \"{}\" or \"{other}\". \
             Put the name in quotes, or give the number from `status`.",
            player.name
        )),
    }
}

/// `text` without the quotes round it.
pub(super) fn unquoted(text: &str) -> &str {
    let inside = |&(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().find_map(inside).unwrap_or(text)
}

/// A name of digits needs its quotes, so nobody can draw another's kick by calling themselves `3`.
fn spellings(player: &PlayerState) -> impl Iterator<Item = String> {
    let name = &player.name;
    let bare = Some(name.clone()).filter(|it| !it.bytes().all(|byte| byte.is_ascii_digit()));
    let quoted = QUOTES.map(|(open, close)| format!("{open}{name}{close}"));
    bare.into_iter()
        .chain(quoted)
        .chain([player.index.0.to_string()])
}

fn after<'a>(words: &'a str, spelling: &str) -> Option<&'a str> {
    let rest = words.strip_prefix(spelling)?;
    rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
}

/// An operator types what they see, so words count as the same if they look it.
fn shared_words(first: &str, second: &str) -> usize {
    let pairs = first.split_whitespace().zip(second.split_whitespace());
    let looks_alike = |a: &str, b: &str| appearance(a) == appearance(b);
    pairs
        .take_while(|(a, b)| looks_alike(a, b) || looks_alike(&a.to_lowercase(), &b.to_lowercase()))
        .count()
}
