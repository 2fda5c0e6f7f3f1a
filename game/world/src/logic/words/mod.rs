//! The words that belong to no one part. Those of a part are registered beside it.

mod flow;
mod nodes;
mod players;
mod shows;
mod tags;

use super::Word;

pub(super) fn all() -> Vec<Word> {
    let all = [
        flow::words,
        players::words,
        tags::words,
        nodes::words,
        shows::words,
    ];
    all.into_iter().flat_map(|words| words()).collect()
}
