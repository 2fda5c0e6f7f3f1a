//! Game types: named sets of rules, kept in `.gametype` files.
//!
//! ```
//! use muster_rules::{game_type::GameType, rules::RuleSchema};
//!
//! let file = b"name = 'Duel'\n[rules]\nscore_goal = 5\n";
//! let duel = GameType::from_bytes(file, "duel.gametype", &RuleSchema::default())?;
//! assert_eq!(duel.rules.score_goal, 5);
//! # Ok::<(), muster_rules::game_type::GameTypeError>(())
//! ```

mod catalogue;
mod encoding;
mod error;
mod load;
mod merge;
mod save;
mod sheet;
mod toml_file;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::rules::{GameRules, Rules};

pub use self::encoding::decode_text;
pub use catalogue::{Catalogue, Listing, LookUpError, lobby_order};
pub use error::GameTypeError;
pub use toml_file::{TomlFile, TomlFileError};

/// A way to play: rules, and how the lobby lists them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameType {
    /// What players see it called. A file must have one.
    pub name: String,
    /// A sentence or two for the lobby.
    pub description: String,
    /// A picture's path, relative to the file's folder and inside it.
    pub icon: Option<String>,
    /// Lower numbers are listed first, except that 0, the default, is listed last.
    pub sort_order: i32,
    /// Whether the lobby leaves it out for ordinary players.
    pub hidden: bool,
    /// The rules that every game has.
    pub rules: Rules,
    /// The game's own rules.
    pub game: GameRules,
}

impl GameType {
    /// The extension of the files, which is recognised in any letter case.
    pub const EXTENSION: &str = "gametype";
    /// The newest `format` that this build reads, and the one that it writes.
    pub const FORMAT: u32 = 1;
    /// The size of the largest file that is read or written.
    pub const MAX_FILE_BYTES: usize = 256 * 1024;

    /// A game type with the default rules.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// Whether `path` has the extension of a game type.
    pub fn is_file_name(path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION))
    }
}
