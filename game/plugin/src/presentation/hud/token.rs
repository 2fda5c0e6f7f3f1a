//! The small sign of an objective: its shape tells what it is like, and its colour whose it is.

use std::f32::consts::{FRAC_PI_2, TAU};

use fyrox::core::color::Color;
use glam::Vec2;
use muster_world::{ObjectiveProfile, ObjectiveView, Team};

use super::{HudFrame, HudLook, look::faded, parties::Party, sketch::Sketch};

/// Steps in a full ring.
const STEPS: u8 = 32;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    profile: ObjectiveProfile,
    pub owner: Option<Party>,
    /// Who is capturing it, and how many steps of the ring they have.
    capture: Option<(Party, u8)>,
}

impl Token {
    pub fn of(frame: &HudFrame<'_>, objective: &ObjectiveView<'_>) -> Self {
        // An item that is nobody's is its carrier's for the time being.
        let carrier = objective.carrier.map(muster_world::Winner::Player);
        let capture = objective.capture.map(|(who, share)| {
            let steps = (share.clamp(0.0, 1.0) * f32::from(STEPS)).ceil();
            (Party::of(frame, who), steps as u8)
        });
        Self {
            profile: objective.profile,
            owner: objective.owner.or(carrier).map(|who| Party::of(frame, who)),
            capture,
        }
    }

    pub fn sample(team: Team) -> Self {
        Self {
            profile: ObjectiveProfile::portable("item"),
            owner: Some(Party::sample(team)),
            capture: None,
        }
    }

    /// For a marker of logic: an item's shape on a player, and otherwise a destination's.
    pub fn of_marker(player: Option<Party>) -> Self {
        Self {
            profile: match player {
                Some(_) => ObjectiveProfile::portable("marker"),
                None => ObjectiveProfile::goal("marker"),
            },
            owner: player,
            capture: None,
        }
    }

    pub fn color(&self, look: &HudLook) -> Color {
        let owner = self.owner.as_ref();
        owner.map_or(*look.color, |owner| owner.color(look))
    }

    /// A zone is round, an item a diamond, and a destination a square.
    pub fn draw(&self, sketch: &mut Sketch, look: &HudLook, centre: Vec2, radius: f32) {
        let (corners, turn, reach): (u8, f32, f32) = match self.profile {
            it if it.is_portable => (4, 0.0, 1.2),
            it if it.is_taken || it.is_boundary => (20, 0.0, 1.0),
            _ => (4, 0.5, 1.2),
        };
        let toward = |turns: f32| Vec2::from_angle(turns * TAU - FRAC_PI_2);
        let outline = |share: f32| {
            let turns = (0..corners).map(move |at| (f32::from(at) + turn) / f32::from(corners));
            turns.map(move |turns| centre + toward(turns) * radius * reach * share)
        };
        let (dark, color) = (look.backing.with_new_alpha(255), self.color(look));
        let rim = if self.capture.is_some() { 1.55 } else { 1.16 };
        sketch.shape(outline(rim), faded(dark, 0.7));
        sketch.shape(outline(1.0), color);
        sketch.shape(outline(0.76), dark);
        match self.owner.as_ref().and_then(|owner| owner.team) {
            Some(team) => sketch.emblem(team, centre, 0.75 * radius),
            None => sketch.shape(outline(0.36), color),
        }
        if let Some((challenger, steps)) = &self.capture {
            for step in 0..*steps {
                // Each piece overlaps the next, so that their soft edges leave no seam.
                let ends = [step, (step + 2).min(*steps)];
                let [from, to] = ends.map(|at| toward(f32::from(at) / f32::from(STEPS)) * radius);
                let piece = [from * 1.12, from * 1.46, to * 1.46, to * 1.12];
                sketch.shape(piece.map(|at| centre + at), challenger.color(look));
            }
        }
    }
}
