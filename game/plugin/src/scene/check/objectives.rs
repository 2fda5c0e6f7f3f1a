//! The findings about where objectives stand, and about the map's own rules.

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::Vec3;
use muster_rules::rules::{RuleSchema, Rules};
use muster_space::{Fit, Transform};
use muster_world::{Area, NavMesh, Objective, ObjectiveProfile, PlacedObjective, Shortfall};

use super::{
    Finding, FindingCode, Survey, game_types::flaw_finding, places::bearing,
    support::shortfall_finding,
};

/// An item is in a wall if the point this far above it is, in metres.
const ANKLE: f32 = 0.25;

type Placed<'a> = (Handle<Node>, PlacedObjective<'a>);

impl Survey {
    /// The nodes of the objectives that `rules` do not play with.
    pub fn idle_objectives(&self, rules: &Rules) -> Vec<Handle<Node>> {
        let played = self.map.objectives_for(rules);
        let idle = self.objectives().filter(|(_, it)| !played.contains(it));
        idle.map(|(node, _)| node).collect()
    }

    /// Those that take no navmesh.
    pub(super) fn objective_findings(&self) -> Vec<Finding> {
        let objectives = self.objectives();
        objectives.filter_map(|it| self.misplacement(it)).collect()
    }

    /// About the rules that the map is played by when nobody chooses others.
    pub(super) fn own_rules_findings(&self, schema: &RuleSchema) -> Vec<Finding> {
        let chosen = &self.map.settings().rules;
        let title = Some(chosen.title.as_str()).filter(|it| !it.is_empty());
        let name = format!(
            "{}, which the Game Mode plays,",
            title.unwrap_or("the game type")
        );
        let shortfalls = self.map.shortfalls(chosen).into_iter();
        let missing = shortfalls.filter(|it| {
            matches!(
                it,
                Shortfall::MissingObjective(_)
                    | Shortfall::MissingTag(_)
                    | Shortfall::MissingPrefab(_)
            )
        });
        let missing = missing.map(|it| shortfall_finding(&self.file, &name, &it));
        // A game type's are reported with its file.
        let flaws = schema.flaws(&chosen.rules).into_iter();
        let flaws = flaws
            .filter(|it| it.is_fatal && chosen.game_type.is_none())
            .map(|flaw| {
                let lead = "the Game Mode's own rules cannot work: ";
                flaw_finding(FindingCode::BadGameMode, &self.file, lead, &flaw, schema)
            });
        // The lobby's other types can still be played.
        let logic = self.rule_findings(title.unwrap_or("the Game Mode"), &chosen.rules);
        let findings = missing.chain(flaws).chain(logic).map(|finding| Finding {
            handle: self.mode,
            ..finding.only_warning()
        });
        findings.collect()
    }

    /// About those that have no fault of their own, and that a pawn at `home` cannot get to.
    pub(super) fn objective_reach_findings(&self, mesh: &NavMesh, home: Vec3) -> Vec<Finding> {
        let finding = |placed: Placed<'_>| {
            let PlacedObjective {
                objective,
                transform,
                ..
            } = placed.1;
            let profile = self.profile_of(objective);
            let jump = Vec3::Y * muster_world::walker_of(mesh).jump_height;
            let touches = |&feet: &Vec3| {
                [feet, feet + jump]
                    .iter()
                    .any(|&it| objective.area.contains(transform, it))
            };
            let near = probes(&placed.1).filter_map(|probe| mesh.nearest(probe));
            // A large zone may have floor only between the probes.
            let tiles = mesh.polygons().map(|[a, _, c, _]| a.midpoint(c));
            let mut is_reached = false;
            for feet in near.chain(tiles).filter(touches) {
                if mesh.can_reach(home, feet) {
                    is_reached = true;
                    if !profile.is_portable || mesh.can_reach(feet, home) {
                        return None;
                    }
                }
            }
            // The navmesh knows nothing of where an actor goes.
            let floor = self.floor_under(transform.position);
            if floor.is_some_and(|it| it.is_actor) || self.misplacement(placed).is_some() {
                return None;
            }
            let detail = match is_reached {
                true => format!(
                    "whoever takes the {} has no way back to the main group of starts. Move it, or build a way out",
                    profile.noun
                ),
                false => format!(
                    "there is no way from the main group of starts to the {}. Put it on a floor that players can get to, clear of walls and kill volumes",
                    profile.noun
                ),
            };
            Some(self.on_objective(FindingCode::ObjectiveUnreachable, placed.0, detail))
        };
        self.objectives().filter_map(finding).collect()
    }

    fn objectives(&self) -> impl Iterator<Item = Placed<'_>> {
        self.objective_nodes
            .iter()
            .copied()
            .zip(self.map.objectives())
    }

    fn profile_of(&self, objective: &Objective) -> ObjectiveProfile {
        objective.profile(&self.map.settings().rules.rules)
    }

    fn misplacement(&self, (node, placed): Placed<'_>) -> Option<Finding> {
        let PlacedObjective {
            objective,
            transform,
            ..
        } = placed;
        let (profile, kill_height) = (self.profile_of(objective), self.map.settings().kill_height);
        let (noun, is_item) = (profile.noun, profile.is_portable);
        let top = if is_item { 0.0 } else { size(objective.area).y };
        if transform.position.y + top < kill_height {
            let detail = format!(
                "the {noun} is under the kill height of {kill_height} m. Move it up, or lower the GameMode's Kill Height"
            );
            return Some(self.on_objective(FindingCode::ObjectiveUnderKillHeight, node, detail));
        }
        let has_room = |feet| match self.pawn.fit(&self.space, Transform::at(feet)) {
            Fit::Empty => true,
            Fit::Partial(nudged) => objective.area.contains(transform, nudged),
            Fit::Full => false,
        };
        if !probes(&placed).any(has_room) {
            let detail = format!(
                "the {noun} is inside a wall or the floor, where no pawn fits. Move it into the open"
            );
            return Some(self.on_objective(FindingCode::ObjectiveBlocked, node, detail));
        }
        let ankle = transform.position + Vec3::Y * ANKLE;
        let hit = self.cast_ray(ankle, Vec3::Y, ANKLE);
        (is_item && hit == Some(ankle)).then(|| {
            let detail = format!("the {noun} is inside a wall or the floor, so players cannot see it. Move it into the open");
            let finding = self.on_objective(FindingCode::ObjectiveBlocked, node, detail);
            finding.only_warning()
        })
    }

    fn on_objective(
        &self,
        code: FindingCode,
        node: Handle<Node>,
        detail: impl ToString,
    ) -> Finding {
        let name = self.actors.iter().find(|it| it.0 == node);
        Finding {
            handle: Some(node),
            ..Finding::error(code, &self.file, name.map(|it| &*it.1), detail)
        }
    }
}

fn size(area: Area) -> Vec3 {
    match area {
        Area::Cylinder { radius, height } => Vec3::new(2.0 * radius, height, 2.0 * radius),
        Area::Box { size } => size,
        _ => Vec3::ZERO,
    }
}

/// Places for feet in its area, the likeliest first: a zone may be round a pillar, or sunk in the floor.
fn probes(placed: &PlacedObjective<'_>) -> impl Iterator<Item = Vec3> + use<> {
    let (at, size) = (placed.transform, size(placed.objective.area));
    let turn = glam::Quat::from_rotation_y(at.yaw());
    let ring = |share: f32| (0..8).map(move |step| bearing(step, 8) * share);
    let level = [Vec3::ZERO].into_iter().chain(ring(0.25)).chain(ring(0.48));
    let shares = [0.0, 0.9]
        .into_iter()
        .flat_map(move |y| level.clone().map(move |it| it.with_y(y)));
    shares.map(move |share| at.position + turn * (size * share))
}
