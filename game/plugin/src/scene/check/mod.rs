//! Looking for mistakes in maps, prefabs, game types and the announcer.

mod doors;
mod drift;
mod files;
mod fixes;
mod game_types;
mod languages;
mod liveness;
mod loading;
mod objectives;
mod outline;
mod places;
#[cfg(feature = "tools")]
mod playtest;
mod reach;
mod report;
mod single_files;
mod spawners;
mod starts;
mod suggest;
mod support;
mod survey;
mod surveyor;
mod wires;

pub use self::{
    fixes::Fix,
    report::{Finding, FindingCode, Report, Severity},
    support::Support,
    survey::Survey,
    surveyor::{SurveyError, Surveyor},
};
