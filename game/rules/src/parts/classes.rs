//! The classes that a player chooses from.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use super::{bounded, is_same_word};
use crate::{rules::Rules, teams::Team};

/// One `[[rules.classes]]` table. Rows of [traits](super::TraitRule) say what its players are like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ClassRules {
    /// What players see it called, and what other rules call it.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub name: String,

    /// A sentence for those who are choosing.
    #[reflect(tag = "sentence")]
    #[serde(deserialize_with = "bounded::sentence")]
    pub description: String,

    /// Only for this team. Empty: any.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub team: String,

    /// The most players who have it on one team, or in a free-for-all. 0: no limit.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub limit: u8,
}

uuid_provider!(ClassRules = "91c7e2a4-5b0d-4f38-a6e9-7d24c8b1f053");

impl Rules {
    /// The class with this name, in any letter case.
    pub fn class_named(&self, name: &str) -> Option<&ClassRules> {
        self.classes.get(usize::from(class_number(self, name)?))
    }

    /// The classes that the players of a team, or of a free-for-all, choose from.
    pub fn classes_for(&self, team: Option<Team>) -> impl Iterator<Item = &ClassRules> + Clone {
        self.classes.iter().filter(move |class| {
            class.team.is_empty() || team.is_some() && self.team_named(&class.team) == team
        })
    }
}

/// Where in [`Rules::classes`] the class with this name is.
pub fn class_number(rules: &Rules, name: &str) -> Option<u8> {
    let mut classes = (0..=u8::MAX).zip(&rules.classes);
    let found = classes.find(|(_, class)| is_same_word(&class.name, name));
    found.map(|(number, _)| number)
}
