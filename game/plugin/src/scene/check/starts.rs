//! The findings about starts that take no navmesh.

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::Vec3;
use muster_space::{Fit, RayFilter};
use muster_world::Start;

use super::{Finding, FindingCode, Survey, places::Floor};

/// A pawn that spawns farther than this above its floor is seen to fall, in metres.
const MAX_DROP: f32 = 0.6;
/// A nudge of up to this many of the pawn's widths goes unnoticed. A start on a slope needs one.
const SLIGHT_NUDGE: f32 = 0.26;
/// The most players that can share a start when a match opens: one on it, and the others beside it.
pub(super) const SEATS_A_START: usize = 4;

/// What becomes of a pawn that spawns at a start.
pub(super) enum Fate {
    UnderKillHeight,
    Blocked,
    InKillVolume,
    /// It has room at `feet`, and comes down on `floor`, unless it dies on the way.
    Placed {
        feet: Vec3,
        floor: Option<Floor>,
    },
}

impl Survey {
    pub(super) fn start_findings(&self) -> Vec<Finding> {
        let mut findings: Vec<_> = self.count_finding().into_iter().collect();
        for (node, start) in self.enabled_starts() {
            findings.extend(self.place_findings(node, start));
        }
        findings.extend(self.overlap_findings());
        findings
    }

    pub(super) fn fate(&self, start: &Start) -> Fate {
        let placed = start.transform.position;
        if self.is_under_kill_height(placed) {
            return Fate::UnderKillHeight;
        }
        let feet = match self.pawn.fit(&self.space, start.transform) {
            Fit::Empty => placed,
            Fit::Partial(nudged) => nudged,
            Fit::Full => return Fate::Blocked,
        };
        if self.is_deadly(feet) {
            return Fate::InKillVolume;
        }
        let survives = |floor: &Floor| {
            let (drop, filter) = (feet.y - floor.feet.y, RayFilter::LevelOnly);
            let hazard = self.lethal.cast_ray(feet, Vec3::NEG_Y, drop, filter);
            hazard.is_none() && !self.is_deadly(floor.feet)
        };
        let floor = self.floor_under(feet).filter(survives);
        Fate::Placed { feet, floor }
    }

    pub(super) fn on_start(
        &self,
        code: FindingCode,
        (node, start): (Handle<Node>, &Start),
        detail: impl ToString,
    ) -> Finding {
        let mut finding = Finding::error(code, &self.file, Some(&start.name), detail);
        finding.handle = Some(node);
        finding
    }

    fn count_finding(&self) -> Option<Finding> {
        let starts = self.enabled_starts().count();
        if starts == 0 {
            let advice =
                "the scene has no enabled PlayerStart, so everyone spawns at the origin. Add some";
            return Some(Finding::error(
                FindingCode::NoStarts,
                &self.file,
                None,
                advice,
            ));
        }
        let seats = usize::from(self.map.settings().limits.players);
        let least = seats.div_ceil(SEATS_A_START).max(seats.min(2));
        (self.mode.is_some() && starts < least).then(|| {
            let advice = format!(
                "{seats} players need at least {least} starts, and the map has {starts}. Add some, or lower the GameMode's Max Players"
            );
            Finding::error(FindingCode::TooFewStarts, &self.file, None, advice).only_warning()
        })
    }

    fn place_findings(&self, node: Handle<Node>, start: &Start) -> Vec<Finding> {
        let error = |code, detail: &str| self.on_start(code, (node, start), detail);
        let (feet, floor) = match self.fate(start) {
            Fate::UnderKillHeight => {
                let detail = format!(
                    "the start is under the kill height of {} m, so its pawn dies at once. Move it up, or lower the GameMode's Kill Height",
                    self.map.settings().kill_height
                );
                return vec![error(FindingCode::StartUnderKillHeight, &detail)];
            }
            Fate::Blocked => {
                let detail =
                    "the pawn has no room at the start, nor beside it. Move it into the open";
                return vec![error(FindingCode::StartBlocked, detail)];
            }
            Fate::InKillVolume => {
                let detail = "the start is in a Kill Volume, so its pawn dies at once. Move it out";
                return vec![error(FindingCode::StartInKillVolume, detail)];
            }
            Fate::Placed { feet, floor } => (feet, floor),
        };

        let mut findings = Vec::new();
        let nudge = feet.distance(start.transform.position);
        if nudge > SLIGHT_NUDGE * 2.0 * self.pawn.size.radius {
            let detail = format!(
                "the start is partly inside something, so its pawn spawns {nudge:.1} m away. Move it into the open"
            );
            findings.push(error(FindingCode::StartBlocked, &detail).only_warning());
        }
        // What did not load may be the very floor.
        if !self.pawn.falls || self.has_gaps && floor.is_none() {
            return findings;
        }
        match floor.map(|floor| start.transform.position.y - floor.feet.y) {
            Some(drop) if drop > MAX_DROP => {
                let detail = format!("the start is {drop:.1} m above the floor. Move it down");
                findings.push(error(FindingCode::StartFloating, &detail).only_warning());
            }
            Some(_) => {}
            None => {
                let advice = match self.has_flat_bodies {
                    true => "A match ignores 2D bodies: make the floor a 3D one",
                    false => "Move it, or give the floor a collider",
                };
                let detail = format!(
                    "the start has no safe floor under it, so its pawn falls to its death. {advice}"
                );
                findings.push(error(FindingCode::StartFloating, &detail));
            }
        }
        findings
    }

    /// One for each start that overlaps an earlier one.
    fn overlap_findings(&self) -> Vec<Finding> {
        let starts: Vec<_> = self.enabled_starts().collect();
        let feet = |at: usize| starts[at].1.transform.position;
        let mut west_to_east: Vec<usize> = (0..starts.len()).collect();
        west_to_east.sort_by(|&a, &b| feet(a).x.total_cmp(&feet(b).x));
        let width = 2.0 * self.pawn.size.radius;

        let mut findings = Vec::new();
        for (at, &start) in starts.iter().enumerate() {
            let x = feet(at).x;
            let first = west_to_east.partition_point(|&other| feet(other).x < x - width);
            let mut near = west_to_east[first..]
                .iter()
                .take_while(|&&other| feet(other).x <= x + width);
            if let Some(&other) = near.find(|&&it| it < at && self.overlap(feet(it), feet(at))) {
                let detail = format!(
                    "the start overlaps `{}`, so only one of them has room at a time. Move them {width:.1} m apart",
                    starts[other].1.name
                );
                let finding = self.on_start(FindingCode::StartsOverlap, start, detail);
                findings.push(finding.only_warning());
            }
        }
        findings
    }
}
