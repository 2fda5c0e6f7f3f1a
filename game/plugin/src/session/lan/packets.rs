//! What a search asks, and what a server answers.

use muster_net::Fingerprint;
use muster_rules::player::plain_text;
use muster_world::Digest;
use serde::{Deserialize, Serialize};

/// The most characters of each text in an answer.
const MAX_TEXT: usize = 28;

/// What a server says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advert {
    pub name: String,
    /// The map being played, or chosen in the lobby.
    pub map: String,
    pub game_type: String,
    pub players: u16,
    pub seats: u16,
}

impl Advert {
    pub(super) fn made_plain(mut self) -> Self {
        for text in [&mut self.name, &mut self.map, &mut self.game_type] {
            *text = plain_text(text, MAX_TEXT);
        }
        self
    }
}

/// Tells one game's packets from any other's, and an answer's round from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Query {
    pub game: Digest,
    pub round: u8,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Answer {
    pub query: Query,
    pub port: u16,
    pub fingerprint: String,
    pub advert: Advert,
}

impl Answer {
    /// The answer to `query`, with texts that are safe to show.
    pub fn read(packet: &[u8], query: Query) -> Option<(Self, Fingerprint)> {
        let mut answer = postcard::from_bytes::<Self>(packet)
            .ok()
            .filter(|it| it.query == query)?;
        let fingerprint = answer.fingerprint.parse().ok()?;
        answer.advert = answer.advert.made_plain();
        Some((answer, fingerprint))
    }
}

#[cfg(feature = "fuzzing")]
pub mod fuzz {
    use muster_quic::Certificate;

    use super::{Advert, Answer, Digest, MAX_TEXT, Query};

    const SAMPLE_QUERY: Query = Query {
        game: Digest::EMPTY,
        round: 0,
    };

    /// Reads an answer, which begins with its query.
    pub fn lan(packet: &[u8]) -> bool {
        let read = Answer::read(packet, SAMPLE_QUERY);
        read.inspect(|(Answer { advert, .. }, _)| {
            for text in [&advert.name, &advert.map, &advert.game_type] {
                assert!(text.chars().count() <= MAX_TEXT && !text.contains(char::is_control));
            }
        })
        .is_some()
    }

    /// Answers that [`lan`] accepts.
    pub fn lan_packets() -> Vec<Vec<u8>> {
        let answer = Certificate::generate().map(|certificate| Answer {
            query: SAMPLE_QUERY,
            port: 7777,
            fingerprint: certificate.fingerprint().to_string(),
            advert: Advert {
                name: "Ada ⚔".into(),
                ..Advert::default()
            },
        });
        answer.iter().flat_map(postcard::to_stdvec).collect()
    }
}
