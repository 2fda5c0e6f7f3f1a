//! Suggested starts that wait to be accepted, and how they look.

use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_muster::{Transform, Vec3, check::Survey};
use fyroxed_base::Editor;

use crate::{framing, words};

const COLOR: Color = Color::opaque(255, 90, 255);
/// The pole that shows a proposal from afar and from behind a wall, in heights of the pawn.
const POLE: f32 = 4.0;

pub(super) struct Proposal {
    pub places: Vec<Transform>,
    pub lines: Vec<Line>,
    pub summary: String,
    /// How many times the designer has asked to see the next.
    visits: usize,
}

impl Proposal {
    pub fn new(survey: &Survey, count: usize, seed: u32) -> Self {
        let places = survey.suggest_starts(count, seed);
        let is_seen = |&place: &&Transform| {
            let mut others = places.iter().filter(|&other| other != place);
            others.any(|other| survey.can_see(other.position, place.position))
        };
        let sight = match places.iter().filter(is_seen).count() {
            _ if places.len() == 1 => String::new(),
            0 => ", all hidden from each other".into(),
            seen => format!(", of which {seen} can see another"),
        };
        let room = if places.len() < count {
            "There is room for only "
        } else {
            ""
        };
        let proposed = words::counted(places.len(), "start");
        let summary = format!(
            "{room}{proposed} in magenta{sight}. Once accepted, they move like any others."
        );

        Self {
            lines: outline_starts(survey, places.iter().copied()),
            places,
            summary,
            visits: 0,
        }
    }

    pub fn show_next(&mut self, editor: &mut Editor) {
        if let Some(place) = self.places.iter().cycle().nth(self.visits) {
            framing::frame_pawn(editor, place.position);
        }
        self.visits += 1;
    }
}

/// The pawn at each of `places`, with a pole and the way that it faces.
pub(crate) fn outline_starts(
    survey: &Survey,
    places: impl Iterator<Item = Transform>,
) -> Vec<Line> {
    let (height, ahead) = (survey.pawn_size().height, survey.pawn_size().radius * 3.0);
    let (waist, tip) = (Vec3::Y * height / 2.0, Vec3::new(0.0, height / 2.0, ahead));
    let barb = |side: f32| [tip, tip + Vec3::new(side, 0.0, -1.0) * ahead / 4.0];
    let marks = [
        [Vec3::Y * height, Vec3::Y * height * POLE],
        [waist, tip],
        barb(1.0),
        barb(-1.0),
    ];
    let lines = places.flat_map(|at| {
        survey.pawn_outline().iter().chain(&marks).map(move |line| {
            let [begin, end] = line.map(|it| (at.position + at.rotation * it).to_array().into());
            Line {
                begin,
                end,
                color: COLOR,
            }
        })
    });
    lines.collect()
}
