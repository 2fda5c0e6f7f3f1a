//! The markers that logic has put on players and nodes.

use glam::Vec3;
use muster_world::{Marked, Winner};

use super::{MAX_MARKERS, Marker, ObjectiveMarkers, Place};
use crate::presentation::hud::{
    HudFrame, parties::Party, token::Token, widgets::captions::caption,
};

impl ObjectiveMarkers {
    /// The nearest, each with the position of what it is on. Of several on one thing, the newest counts.
    pub(super) fn of_logic(&self, frame: &HudFrame<'_>) -> Vec<(Vec3, Marker)> {
        let (world, viewer) = (frame.world, frame.watching.unwrap_or(frame.me));
        let mut wanted = Vec::new();
        for marker in world.markers_for(frame.me) {
            wanted.retain(|&(_, other): &(Vec3, &muster_world::Marker)| other.on != marker.on);
            let at = world.marker_position(marker);
            wanted.extend(
                at.filter(|_| marker.on != Marked::Player(viewer))
                    .map(|at| (at, marker)),
            );
        }
        let distance = |at: Vec3| at.distance_squared(frame.eye.position);
        wanted.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
        wanted.truncate(MAX_MARKERS);

        let shown = |(at, marker): (Vec3, &muster_world::Marker)| {
            let player = match marker.on {
                Marked::Player(player) => Some(Party::of(frame, Winner::Player(player))),
                _ => None,
            };
            let point = at + Vec3::Y * (*self.lift + 0.4 * f32::from(player.is_some()));
            let metres = point.distance(frame.eye.position).round_ties_even();
            let above = match (frame.phrase(&marker.label), &player) {
                (label, Some(player)) if label.is_empty() => player.name.clone(),
                (label, _) => label,
            };
            let marker = Marker {
                above,
                below: caption!(frame.translations, self.distance_text, metres = metres),
                place: Place::of(frame, point),
                is_carried: player.is_some(),
                token: Token::of_marker(player),
            };
            (at, marker)
        };
        wanted.into_iter().map(shown).collect()
    }
}
