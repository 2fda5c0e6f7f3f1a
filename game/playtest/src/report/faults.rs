//! What is wrong with a map, and what may be.

use serde::{Deserialize, Serialize};

use crate::words::count;

/// A fault that the numbers carry, or that the map check has found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What sort it is.
    pub kind: FindingKind,
    /// A sentence or two for the designer.
    pub message: String,
    /// The place in [`Report::starts`] of the start that it is about.
    pub start: Option<usize>,
    /// Where to look: for a start, where its trouble comes from if that is known.
    pub position: Option<[f32; 3]>,
    /// For an error of the map check, its code there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, message: String) -> Self {
        Self {
            kind,
            message,
            start: None,
            position: None,
            code: None,
        }
    }

    pub(crate) fn at(self, position: [f32; 3]) -> Self {
        Self {
            position: Some(position),
            ..self
        }
    }
}

/// A fault that the numbers point to, and that chance could still explain. It displays as its
/// message and what would settle it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspicion {
    /// What it would be.
    #[serde(flatten)]
    pub finding: Finding,
    /// With so many more matches it has four chances in five of being found, if it is as large as it seems.
    pub more_matches: u32,
}

impl std::fmt::Display for Suspicion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // A start's grade is by its own deaths, and may be sure while this is not.
        let what = match self.finding.start {
            Some(_) => "That it is worse than the others",
            None => "It",
        };
        write!(f, "{} {what} could be chance", self.finding.message)?;
        match count(self.more_matches.into(), "more match") {
            _ if self.more_matches == 0 => write!(f, "."),
            more => write!(f, ": about {more} would settle it."),
        }
    }
}

/// The sorts of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// One side gets more than its share.
    FavouredSide,
    /// A start has far more early deaths than the others.
    DeadlyStart,
    /// A start is seen far more often than the others.
    ExposedStart,
    /// Nobody takes some zones or items.
    UnusedObjective,
    /// Bots are stuck for more than 2% of their time.
    StuckBots,
    /// Some matches did not end.
    CutOff,
    /// The map check has an error.
    MapError,
    /// One side gets to the objectives far sooner than another.
    UnevenApproach,
    /// Far more is killed from one place than dies there.
    DominantPlace,
    /// One side takes nearly all of one kind of pickup.
    OneSidedPickup,
    /// Nobody takes some pickups.
    UnusedPickup,
    /// One that a later version has written.
    #[serde(other)]
    Other,
}
