//! Which starts have a way to which: the main group, and those that are cut off from it.

use std::{cmp::Reverse, ops::ControlFlow, sync::Arc};

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::{Vec3, Vec3Swizzles};
use muster_space::{BodyKey, CharacterMotor, CollisionLayer, MotorState, MoveIntent, Space};
use muster_world::{BakeError, NavMesh, Start};

use super::{Finding, FindingCode, Survey, places::bearing, starts::Fate};

/// A pawn that is off the navmesh is walked each way for this many ticks, to find where it gets on.
const TRIAL_TICKS: u16 = 150;
const TICK: f32 = 1.0 / 60.0;
/// Slow, so that it drops off a ledge and leaps no gap.
const TRIAL_PACE: f32 = 0.3;

/// A start, and where its pawn first gets onto the navmesh.
struct Entry<'a> {
    start: (Handle<Node>, &'a Start),
    footholds: Vec<Vec3>,
}

impl Survey {
    /// Bakes the navmeshes, unless those of the same level are at hand, and completes the findings.
    /// `progress` gets the share that is done, and can call the baking off.
    pub fn bake(&self, progress: impl FnMut(f32) -> ControlFlow<()>) -> ControlFlow<()> {
        if let Err(BakeError::Cancelled) = self.nav_cache.all_navigation(&self.map, progress) {
            return ControlFlow::Break(());
        }
        self.navigate();
        ControlFlow::Continue(())
    }

    /// Whether both are of the same solids, so that one's navmesh is likely to serve the other.
    pub fn has_same_level(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.space.level(), other.space.level())
    }

    /// Completes the findings, once the map's navmesh has been baked or has failed to be.
    pub(super) fn navigate(&self) {
        self.navigated.get_or_init(|| match self.map.navigation() {
            // What did not load may be the very way.
            _ if self.is_prefab || self.has_gaps || self.pawn.motor.is_none() => Vec::new(),
            Ok(mesh) => {
 let doors = self.door_findings(&self.map, &self.map.settings().rules);
 [self.reach_findings(mesh), doors, self.device_findings(), self.spawner_reach_findings()].concat() },
            // Then no start has a floor, and each says so.
            Err(BakeError::NoFloor) => Vec::new(),
            Err(error) => {
                let detail = format!(
                    "bots cannot find their way, and it is not known whether the starts are connected: {error}"
                );
                let finding = Finding::error(FindingCode::NoNavmesh, &self.file, None, detail);
                vec![finding.only_warning()]
            }
        });
    }

    /// A place on `mesh` that the main group can reach and come back from.
    pub(super) fn home(&self, mesh: &NavMesh) -> Option<Vec3> {
        main_group(mesh, &self.entries(mesh)).map(|(home, _)| home)
    }

    fn reach_findings(&self, mesh: &NavMesh) -> Vec<Finding> {
        let entries = self.entries(mesh);
        let Some((home, member)) = main_group(mesh, &entries) else {
            return Vec::new();
        };
        let detail = |entry: &Entry<'_>| {
            let ending = entry
                .footholds
                .first()
                .and_then(|&from| way_ending(mesh, &self.space, [from, home]));
            let ending = ending
                .as_deref()
                .unwrap_or("The pawn cannot get from it onto any floor");
            format!(
                "there is no way from the start to the main group of starts, such as `{member}`. {ending}. Move the start, or build a way on"
            )
        };
        let cut_off = entries.iter().filter(|entry| !entry.reaches(mesh, home));
        cut_off
            .map(|entry| self.on_start(FindingCode::StartUnreachable, entry.start, detail(entry)))
            .chain(self.objective_reach_findings(mesh, home))
            .collect()
    }

    fn device_findings(&self) -> Vec<Finding> {
        let detail = "it takes a pawn from no floor to a floor, so bots leave it alone. Put it and its target on floors, with nothing in the way. A Door needs a floor on both sides, and nothing else solid in its doorway";
        let finding = |name: &String| {
            let mut finding =
                Finding::error(FindingCode::BadDevice, &self.file, Some(name), detail);
            let mut named = self.actors.iter().filter(|(_, actor)| actor == name);
            finding.handle = named
                .next()
                .filter(|_| named.next().is_none())
                .map(|it| it.0);
            finding.only_warning()
        };
        self.map.unused_devices().iter().map(finding).collect()
    }

    /// The starts whose pawns live to go anywhere.
    fn entries(&self, mesh: &NavMesh) -> Vec<Entry<'_>> {
        let motor = self.pawn.motor.clone().unwrap_or_default();
        let mut space = muster_world::opening_space(&self.map);
        let mut entry = |start: &Start| {
            let Fate::Placed { floor, .. } = self.fate(start) else {
                return None;
            };
            let floor = floor?;
            let footholds = match foothold(mesh, floor.feet) {
                Some(foothold) => vec![foothold],
                None => trial_walks(mesh, &mut space, &motor, floor.feet),
            };
            // The navmesh knows nothing of where an actor leads.
            (!footholds.is_empty() || !floor.is_actor).then_some(footholds)
        };
        self.enabled_starts()
            .filter_map(|start| entry(start.1).map(|footholds| Entry { start, footholds }))
            .collect()
    }
}

impl Entry<'_> {
    fn reaches(&self, mesh: &NavMesh, place: Vec3) -> bool {
        let mut footholds = self.footholds.iter();
        footholds.any(|&from| mesh.can_reach(from, place))
    }
}

/// The place and the name of one of the largest set of starts that all reach each other. Of sets
/// that are as large, it is the one that most starts lead to: the ground, not a perch.
fn main_group<'a>(mesh: &NavMesh, entries: &[Entry<'a>]) -> Option<(Vec3, &'a str)> {
    let mut groups: Vec<(Vec3, &str, usize)> = Vec::new();
    for entry in entries {
        let Some(&place) = entry.footholds.first() else {
            continue;
        };
        let is_mutual = |other| mesh.can_reach(place, other) && mesh.can_reach(other, place);
        match groups.iter_mut().find(|(other, ..)| is_mutual(*other)) {
            Some((.., size)) => *size += 1,
            None => groups.push((place, &entry.start.1.name, 1)),
        }
    }
    let largest = groups.iter().map(|&(.., size)| size).max()?;
    let led_to = |place| entries.iter().filter(|it| it.reaches(mesh, place)).count();
    let tied = groups.into_iter().filter(|&(.., size)| size == largest);
    tied.min_by_key(|&(place, ..)| Reverse(led_to(place)))
        .map(|(place, name, _)| (place, name))
}

/// Where the way from one place to another ends, as a sentence.
pub(super) fn way_ending(mesh: &NavMesh, space: &Space, ends: [Vec3; 2]) -> Option<String> {
    let is_clear = |a, b| space.is_clear(a, b, CollisionLayer::Players);
    let found = muster_world::dead_end(mesh, ends, is_clear)?;
    let [end, onward] = [found.end, found.onward].map(|place| {
        // Adding zero turns -0.0 into 0.0.
        let Vec3 { x, y, z } = (place * 10.0).round() / 10.0 + 0.0;
        format!("({x:.1}, {y:.1}, {z:.1})")
    });
    let offset = found.onward - found.end;
    let height = match offset.y {
        rise if rise > 0.25 => format!(" and {rise:.1} m higher"),
        rise if rise < -0.25 => format!(" and {:.1} m lower", -rise),
        _ => String::new(),
    };
    let aside = offset.xz().length();
    Some(format!(
        "The way ends at {end}, and would go on from {onward}, {aside:.1} m away{height}"
    ))
}

/// The point of `mesh` at `feet`. The nearest one will not do if it may be beyond a wall.
fn foothold(mesh: &NavMesh, feet: Vec3) -> Option<Vec3> {
    let walker = muster_world::walker_of(mesh);
    mesh.nearest(feet).filter(|point| {
        point.xz().distance(feet.xz()) <= 1.5 * walker.radius
            && (point.y - feet.y).abs() <= walker.step_height.max(walker.radius)
    })
}

/// Where the pawn itself gets onto `mesh` from a place that is too narrow or steep to be on it.
fn trial_walks(mesh: &NavMesh, space: &mut Space, motor: &CharacterMotor, from: Vec3) -> Vec<Vec3> {
    let mut walk = |step, jumps| {
        let intent = MoveIntent::toward(bearing(step, 8) * TRIAL_PACE).jumping(jumps);
        let (mut feet, mut state) = (from, MotorState::default());
        (0..TRIAL_TICKS).find_map(|_| {
            feet = space.move_character(BodyKey(u64::MAX), motor, &mut state, feet, intent, TICK);
            foothold(mesh, feet).filter(|_| state.grounded)
        })
    };
    (0..8)
        .filter_map(|step| walk(step, false).or_else(|| walk(step, true)))
        .collect()
}
