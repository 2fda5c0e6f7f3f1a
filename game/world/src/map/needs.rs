//! What a game type needs of a map. The lobby, the editor and `check` all ask here.

use std::collections::BTreeSet;

use muster_rules::{logic::node_tags_of, teams::Team};

use super::{ChosenRules, Map};
use crate::logic::missing_prefabs;

/// Something that a game type needs and a map lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Shortfall {
    /// Opponents would have to begin at the same start.
    #[error("it needs {least} starts, and the map has {starts}")]
    #[non_exhaustive]
    TooFewStarts {
        /// How many are enabled.
        starts: usize,
        /// How many it takes.
        least: usize,
    },
    /// Every start is another team's, so this one would spawn among its opponents.
    #[error("the {0} team has no start")]
    TeamWithoutStarts(Team),
    /// The rules call for these objectives, and they are not placed.
    #[error("the map has no {0}")]
    MissingObjective(String),
    /// The rules' logic names a tag that no node has.
    #[error("the map has no node tagged `{0}`")]
    MissingTag(String),
    /// The rules' logic spawns a prefab that is not there, or can only be placed.
    #[error("the map cannot spawn a prefab named `{0}`")]
    MissingPrefab(String),
}

impl Map {
    /// Why it does not support `rules`; empty if it does. A match can be played all the same.
    pub fn shortfalls(&self, rules: &ChosenRules) -> Vec<Shortfall> {
        if let Some(variant) = self.variant(rules) {
            return variant.shortfalls(rules);
        }
        if self.settings.pawn.is_none() {
            return Vec::new();
        }
        let enabled = || self.starts.iter().filter(|start| start.enabled);
        let (starts, teams) = (enabled().count(), rules.rules.teams);
        let least = usize::from(self.settings.limits.players.min(teams.max(2).into()));
        let too_few = (starts < least).then_some(Shortfall::TooFewStarts { starts, least });
        let is_shut_out = |&team: &Team| {
            starts > 0 && enabled().all(|start| start.team.is_some_and(|owner| owner != team))
        };
        let shut_out = (0..teams).map(Team).filter(is_shut_out);
        let mut tags: BTreeSet<_> = rules.rules.logic.iter().flat_map(node_tags_of).collect();
        let nodes = || self.prefabs.iter().filter_map(|prefab| prefab.logic());
        tags.retain(|tag| !nodes().any(|node| node.has_tag(tag)));
        let prefabs = missing_prefabs(self, &rules.rules);
        too_few
            .into_iter()
            .chain(shut_out.map(Shortfall::TeamWithoutStarts))
            .chain(self.missing_objectives(&rules.rules))
            .chain(tags.into_iter().map(Shortfall::MissingTag))
            .chain(prefabs.into_iter().map(Shortfall::MissingPrefab))
            .collect()
    }
}
