//! Places where pawns come into the world.

use muster_rules::teams::Team;
use muster_space::Transform;

/// One start of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StartId(pub(crate) usize);

/// A `PlayerStart` as the match has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "SpawnPoint")]
pub struct Start {
    /// The name of its node.
    pub name: String,
    /// Where the pawn's feet go, and which way it faces.
    pub transform: Transform,
    /// The designer's word for it, for a mode to choose by.
    pub tag: String,
    /// Whose it is; `None` for anyone's.
    pub team: Option<Team>,
    /// A disabled start is never used.
    pub enabled: bool,
    /// Tuning leaves a locked start where it is. A match takes no notice.
    pub locked: bool,
}

impl Start {
    /// An enabled start for anyone, with no tag.
    pub fn new(name: impl Into<String>, transform: Transform) -> Self {
        Self {
            name: name.into(),
            transform,
            tag: String::new(),
            team: None,
            enabled: true,
            locked: false,
        }
    }

    /// The same start, for one team.
    #[must_use]
    pub fn for_team(self, team: Team) -> Self {
        Self {
            team: Some(team),
            ..self
        }
    }

    /// The same start, with a tag.
    #[must_use]
    pub fn tagged(self, tag: impl Into<String>) -> Self {
        Self {
            tag: tag.into(),
            ..self
        }
    }
}
