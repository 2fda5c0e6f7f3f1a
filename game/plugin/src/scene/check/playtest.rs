//! Handing a playtest the errors that bear on what it plays.

use glam::Vec3;
use muster_playtest::Playtest;
use muster_world::ChosenRules;

use super::{Finding, FindingCode, Severity, Survey, support::shortfall_finding};

impl Survey {
    /// Puts among the findings of `test` the errors that the scene has under its rules. Those that
    /// take the navmesh are there only once it has been [baked](Self::bake).
    pub fn add_errors_to(&self, test: &mut Playtest) {
        for error in self.errors_under(&test.plan.rules) {
            let message = match &error.node {
                Some(node) => format!("{node}: {}.", error.detail),
                None => format!("The map check says: {}.", error.detail),
            };
            test.add_map_error(error.code.into(), &message, self.place_of(&error));
        }
    }

    fn errors_under(&self, rules: &ChosenRules) -> Vec<Finding> {
        let played = self.map.for_rules(rules);
        let starts = self.starts().zip(played.starts());
        let mut idle = self.idle_objectives(&rules.rules);
        idle.extend(starts.filter_map(|((node, _), start)| (!start.enabled).then_some(node)));

        let mut errors = self.findings();
        // These are about the `GameMode`'s own rules, which may not be the ones that are played.
        use FindingCode::{BadGameType, BadWire, ImpossibleEvent, MissingTag, StartBehindDoor};
        errors.retain(|found| match found.code {
            BadWire | ImpossibleEvent | MissingTag => found.handle != self.mode,
            BadGameType | StartBehindDoor => false,
            _ => found.handle.is_none_or(|node| !idle.contains(&node)),
        });
        let name = Some(&*rules.title).filter(|it| !it.is_empty());
        let name = name.unwrap_or("the Game Mode");
        let shortfalls = self.map.shortfalls(rules).into_iter();
        errors.extend(shortfalls.map(|it| shortfall_finding(&self.file, name, &it)));
        errors.extend(self.rule_findings(name, &rules.rules));
        if !self.has_gaps && self.pawn.motor.is_some() {
            errors.extend(self.door_findings(&played, rules));
        }
        errors.retain(|it| it.severity == Severity::Error && !it.is_elsewhere);
        errors
    }

    fn place_of(&self, finding: &Finding) -> Option<Vec3> {
        let starts = self.starts().map(|(node, it)| (node, it.transform));
        let objectives = self.objective_nodes.iter().zip(self.map.objectives());
        let mut places = starts.chain(objectives.map(|(&node, it)| (node, it.transform)));
        let (_, transform) = places.find(|&(node, _)| Some(node) == finding.handle)?;
        Some(transform.position)
    }
}
