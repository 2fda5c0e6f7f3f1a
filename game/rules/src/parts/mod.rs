//! The parts that a way to play is made of: scoring, flow, teams, classes, traits and objectives.
//!
//! Each is a table of [`Rules`](crate::rules::Rules), and at its defaults changes nothing.

/// Declares an enum that a rule chooses from. Scenes store the position of a variant, so add at the end.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident = $uuid:literal { $($variants:tt)* }) => {
        $(#[$doc])*
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect, Visit,
            strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames,
        )]
        #[non_exhaustive]
        pub enum $name { $($variants)* }

        uuid_provider!($name = $uuid);
    };
}

pub(crate) mod bounded;
mod classes;
mod flaws;
mod flow;
mod objectives;
mod scoring;
mod teams;
mod traits;

pub use self::{
    bounded::{is_same_word, is_word},
    classes::{ClassRules, class_number},
    flaws::Flaw,
    flow::{Flow, LateJoin, Watch},
    objectives::{
        CarriedBy, CheckpointRules, ItemRules, ObjectiveRules, ZoneRules, zones_are_held,
    },
    scoring::{Points, Scoring},
    teams::{TeamBalance, TeamLook, TeamRules, WonBy},
    traits::{Circumstances, TraitRows, TraitRule, Traits, game_traits_of, trait_rows, traits_of},
};
