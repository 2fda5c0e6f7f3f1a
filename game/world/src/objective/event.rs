//! What happens to objectives.

use glam::Vec3;
use muster_rules::{player::PlayerIndex, teams::Team};
use serde::{Deserialize, Serialize};

use super::ObjectiveKind;

/// Something that has happened to an objective while it counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectiveEvent {
    /// What happened.
    pub action: ObjectiveAction,
    /// The kind of objective.
    pub kind: ObjectiveKind,
    /// Its name.
    pub name: String,
    /// Who did it, if anyone did. For a zone that is lost, the player who had it in a free-for-all.
    pub player: Option<PlayerIndex>,
    /// Their team; or with nobody to name, the team that the objective belongs to.
    pub team: Option<Team>,
    /// Where it happened; zero on a machine from which the carrier is hidden.
    #[serde(with = "crate::event::as_array")]
    pub position: Vec3,
}

/// The things that can happen to an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObjectiveAction {
    /// An item was picked up, or a zone that takes no time to capture has a new owner.
    Taken,
    /// An item's carrier has lost it.
    Dropped,
    /// An item has gone home without being captured.
    Returned,
    /// An item has reached a destination, or a zone that takes time to capture has a new owner.
    Captured,
    /// A zone has come into play in place of another.
    Moved,
    /// Opponents have met in a zone.
    Contested,
    /// A zone is no longer its owner's.
    Lost,
}
