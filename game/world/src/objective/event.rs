//! What happens to objectives.

use glam::Vec3;
use muster_rules::{player::PlayerIndex, rules::Rules, teams::Team};
use serde::{Deserialize, Serialize};

use super::{Objective, ObjectiveKind};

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
    /// Whether the objective is one that is carried about, rather than a place.
    #[serde(default)]
    pub is_portable: bool,
}

impl ObjectiveEvent {
    /// One that names nobody.
    pub(super) fn new(
        action: ObjectiveAction,
        of: &Objective,
        rules: &Rules,
        position: Vec3,
    ) -> Self {
        Self {
            action,
            kind: of.kind,
            name: of.name.clone(),
            player: None,
            team: None,
            position,
            is_portable: of.profile(rules).is_portable,
        }
    }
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
    /// An item's fuse has been lit at a destination.
    Planted,
    /// An opponent has put the fuse out.
    Defused,
    /// The fuse has run out. The player is the one who planted it.
    Detonated,
    /// A player has passed their next checkpoint.
    Checkpoint,
    /// Logic says that it, or someone whom it waited for, has arrived.
    Delivered,
    /// An item's carrier has thrown it.
    Thrown,
    /// An area has begun to shrink.
    Shrinking,
}

impl ObjectiveAction {
    /// Each, with the name and the description of the event that logic hears.
    pub(super) const WORDS: [(Self, &'static str, &'static str); 14] = [
        (
            Self::Taken,
            "taken",
            "An item was picked up, or a zone that takes no time to capture has a new owner.",
        ),
        (Self::Dropped, "dropped", "An item's carrier has lost it."),
        (
            Self::Returned,
            "returned",
            "An item has gone home without being captured.",
        ),
        (
            Self::Captured,
            "captured",
            "An item has reached a destination, or a zone that takes time to capture has a new owner.",
        ),
        (
            Self::Moved,
            "moved",
            "A zone has come into play in place of another.",
        ),
        (
            Self::Contested,
            "contested",
            "Opponents have met in a zone.",
        ),
        (Self::Lost, "lost", "A zone is no longer its owner's."),
        (Self::Planted, "planted", "An item's fuse has been lit."),
        (Self::Defused, "defused", "An item's fuse has been put out."),
        (
            Self::Detonated,
            "detonated",
            "An item's fuse has run out. The player is the one who planted it.",
        ),
        (
            Self::Checkpoint,
            "checkpoint",
            "A player has passed their next checkpoint. `player.checkpoints` counts them.",
        ),
        (
            Self::Delivered,
            "delivered",
            "The action `deliver` was done to an objective.",
        ),
        (Self::Thrown, "thrown", "An item's carrier has thrown it."),
        (
            Self::Shrinking,
            "shrinking",
            "An objective's area has begun to shrink.",
        ),
    ];

    pub(super) fn word(self) -> &'static str {
        let known = Self::WORDS.iter().find(|(action, ..)| *action == self);
        known.map_or("", |(_, word, _)| word)
    }
}
