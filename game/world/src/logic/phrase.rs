//! Text with blanks, which travels with its values so that each machine can translate it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A designer's text, such as `{player} has the key`, and what stands in its blanks. It displays filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    pub(super) template: String,
    pub(super) values: Vec<(String, String)>,
}

impl Phrase {
    /// The text as the designer wrote it.
    pub fn template(&self) -> &str {
        &self.template
    }

    /// Fills in a translation of the template. A blank that the template lacks stays as it is.
    pub fn fill(&self, template: &str) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(blank, rest)| {
                let (_, value) = self.values.iter().find(|(known, _)| known == blank)?;
                Some([value.as_str(), rest])
            });
            text.extend(filled.unwrap_or(["{", piece]));
        }
        text
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fill(&self.template))
    }
}
