//! All the words that a game knows.

use std::sync::{Arc, LazyLock};

use muster_rules::logic::{ClauseError, Signature, Term, WordKind, read_clause};

use super::Word;

/// The words of logic: Muster's own, and those that a game has added. Copies are cheap.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    words: Arc<Vec<Word>>,
    /// Those of `words`, in the same order.
    signatures: Arc<Vec<Signature>>,
}

impl Default for Vocabulary {
    /// Muster's own words.
    fn default() -> Self {
        static STANDARD: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::standard);
        STANDARD.clone()
    }
}

impl Vocabulary {
    fn standard() -> Self {
        let mut all = Vec::new();
        all.extend(super::words::all());
        all.extend(super::timer::words());
        all.extend(super::counter::words());
        all.extend(crate::objective::words());
        all.extend(crate::device::words());
        all.extend(crate::npc::words());
        let empty = Self {
            words: Arc::default(),
            signatures: Arc::default(),
        };
        all.into_iter().fold(empty, |so_far, word| {
            let namesake = so_far.find(word.kind(), word.name());
            let agrees = namesake.is_none_or(|at| so_far.words[at].agrees_with(&word));
            debug_assert!(agrees, "`{}` would replace its namesake", word.usage());
            so_far.with(word)
        })
    }

    /// Adds a word. If there is one of that kind and name, with parameters of the same kinds, it gains a
    /// meaning: both actions run, either condition may hold, and the numbers add up. So a game's own part
    /// can take `open`. With other parameters, the new word replaces the old.
    #[must_use]
    pub fn with(mut self, word: Word) -> Self {
        let namesake = self.find(word.kind(), word.name());
        let words = Arc::make_mut(&mut self.words);
        let signatures = Arc::make_mut(&mut self.signatures);
        let Some(at) = namesake else {
            signatures.push(word.signature.clone());
            words.push(word);
            return self;
        };
        match words[at].agrees_with(&word) {
            true => words[at].absorb(word),
            false => words[at] = word,
        }
        signatures[at] = words[at].signature.clone();
        self
    }

    /// Every word, in the order in which they were added.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.words.iter()
    }

    /// How each is written, for [`RuleSchema::with_words`](crate::RuleSchema::with_words).
    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    /// Says what is wrong with a clause, if anything is.
    pub fn check(&self, kind: WordKind, clause: &str) -> Result<(), ClauseError> {
        self.read(kind, clause).map(drop)
    }

    pub(super) fn read(&self, kind: WordKind, clause: &str) -> Result<Term, ClauseError> {
        read_clause(&self.signatures, kind, clause)
    }

    pub(super) fn find(&self, kind: WordKind, name: &str) -> Option<usize> {
        (self.words()).position(|word| word.kind() == kind && word.name() == name)
    }

    /// The word of a [`Term::Word`] that this vocabulary has read.
    pub(super) fn word(&self, at: usize) -> &Word {
        &self.words[at]
    }
}
