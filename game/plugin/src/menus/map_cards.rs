//! The maps' names, descriptions and pictures, read on another thread as they come into sight.

use std::{collections::BTreeMap, sync::mpsc, thread};

use fyrox::resource::texture::TextureResource;
use fyrox_muster::{Content, map::MapCard};

use super::{Situation, chrome::sentence};

/// Beyond this many, all are forgotten, which frees their pictures.
const MAX_KEPT: usize = 256;

/// A map in the player's language.
pub(super) struct Card {
    pub name: String,
    pub description: String,
    pub picture: Option<TextureResource>,
}

/// The thread that reads cards: it is sent stems, and answers each with its card.
type Reader = (mpsc::Sender<String>, mpsc::Receiver<(String, MapCard)>);

#[derive(Default)]
pub(super) struct MapCards {
    /// By stem. One that is still being read, or that this machine lacks, is empty.
    known: BTreeMap<String, MapCard>,
    reader: Option<Reader>,
}

impl MapCards {
    /// Until the map's file has been read, its name is made from its stem: `old_mill` is "Old Mill".
    pub fn of(&mut self, stem: &str, situation: &Situation<'_>) -> Card {
        let (asks, answers) = self.reader.get_or_insert_with(|| start(situation.content));
        if self.known.len() > MAX_KEPT {
            self.known.clear();
        }
        self.known.extend(answers.try_iter());
        let card = self.known.entry(stem.into()).or_insert_with(|| {
            _ = asks.send(stem.into());
            MapCard::default()
        });
        let name = match card.display_name.as_str() {
            "" => Vec::from_iter(stem.split(['_', ' ']).map(sentence)).join(" "),
            name => name.into(),
        };
        let (words, key) = (situation.words, format!("map-{stem}"));
        Card {
            name: words.text_or(&key, &name),
            description: words.text_or(&format!("{key}-description"), &card.description),
            picture: card.picture.clone(),
        }
    }
}

/// The thread ends when the sender is dropped.
fn start(content: &Content) -> (mpsc::Sender<String>, mpsc::Receiver<(String, MapCard)>) {
    let ((asks, asked), (answer, answers)) = (mpsc::channel::<String>(), mpsc::channel());
    let content = content.clone();
    let read = move || {
        // A stem may come from the network, and must never be taken for a path.
        for stem in asked.iter().filter(|stem| content.maps().contains(stem)) {
            // What is wrong with a map is said when it is loaded.
            let file = content.find_map(&stem).ok();
            let card = file.and_then(|file| content.map_card(file).ok());
            _ = answer.send((stem, card.unwrap_or_default()));
        }
    };
    if let Err(error) = thread::Builder::new().name("map cards".into()).spawn(read) {
        tracing::warn!("the maps' names and pictures cannot be read: {error}");
    }
    (asks, answers)
}
