//! Which game types a map supports, and why not the others.

use std::path::Path;

use muster_rules::{game_type::Listing, starts::open_to, teams::Team};
use muster_world::{ChosenRules, RuleSchema, Shortfall};

use super::{Finding, FindingCode, Survey, starts::SEATS_A_START};

/// Whether one map supports one game type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Support {
    /// The stem of the game type's file.
    pub stem: String,
    /// The game type's name.
    pub name: String,
    /// Why the map does not support it; empty if it does.
    pub reasons: Vec<String>,
}

impl Survey {
    pub(super) fn support(&self, listing: &Listing, schema: &RuleSchema) -> Support {
        let broken = self
            .load_error(false)
            .map(|_| "the map does not load".to_owned());
        let mut flaws = schema.flaws(&listing.game_type.rules).into_iter();
        let flawed = (flaws.any(|it| it.is_fatal)).then(|| "its rules cannot work".to_owned());
        let shortfalls = self.shortfalls(listing);
        Support {
            stem: listing.stem.clone(),
            name: listing.game_type.name.clone(),
            reasons: broken
                .into_iter()
                .chain(flawed)
                .chain(shortfalls.iter().map(ToString::to_string))
                .collect(),
        }
    }

    /// The findings about playing the map with `listing`.
    pub(super) fn needs(&self, listing: &Listing) -> Vec<Finding> {
        let name = &listing.game_type.name;
        let finding = |shortfall: &Shortfall| shortfall_finding(&self.file, name, shortfall);
        let mut findings: Vec<_> = self.shortfalls(listing).iter().map(finding).collect();
        if findings.is_empty() && self.mode.is_some() {
            let teams = listing.game_type.rules.teams;
            findings.extend((0..teams).filter_map(|team| self.crowding(listing, Team(team))));
        }
        findings.extend(self.rule_findings(name, &listing.game_type.rules));
        if !self.has_gaps && self.pawn.motor.is_some() {
            let rules = ChosenRules::of_game_type(&listing.stem, &listing.game_type);
            findings.extend(self.door_findings(&self.map.for_rules(&rules), &rules));
        }
        findings
    }

    fn shortfalls(&self, listing: &Listing) -> Vec<Shortfall> {
        let rules = ChosenRules::of_game_type(&listing.stem, &listing.game_type);
        self.map.shortfalls(&rules)
    }

    /// For a team that has too few of the starts, where the map has enough.
    fn crowding(&self, listing: &Listing, team: Team) -> Option<Finding> {
        let (name, teams) = (&listing.game_type.name, listing.game_type.rules.teams);
        let rules = ChosenRules::of_game_type(&listing.stem, &listing.game_type);
        let played = self.map.for_rules(&rules);
        let enabled: Vec<_> = played.starts().iter().filter(|it| it.enabled).collect();
        let all = enabled.len();
        let open = open_to(Some(team), enabled, |start| start.team).len();
        let seats = usize::from(self.map.settings().limits.players).div_ceil(teams.into());
        let least = seats.div_ceil(SEATS_A_START);
        (open < least.min(all)).then(|| {
            let detail = format!(
                "in {name}, the {team} team's {seats} players need at least {least} starts, and it has {open}. Give it more"
            );
            Finding::error(FindingCode::TooFewStarts, &self.file, None, detail).only_warning()
        })
    }
}

/// `name` is the game type's.
pub(super) fn shortfall_finding(file: &Path, name: &str, shortfall: &Shortfall) -> Finding {
    let (code, advice) = match shortfall {
        Shortfall::TooFewStarts { .. } => (FindingCode::TooFewStarts, "Add some"),
        Shortfall::TeamWithoutStarts(_) => (
            FindingCode::TeamWithoutStarts,
            "Set the Team of some starts to it, or to Any",
        ),
        Shortfall::MissingTag(_) => (
            FindingCode::MissingTag,
            "Add that to the Tags of the node which its logic is for",
        ),
        Shortfall::MissingPrefab(_) => (
            FindingCode::BadWire,
            "Name a file of the prefabs folder that has no objective, and one rigid body at most",
        ),
        _ => (
            FindingCode::MissingObjective,
            "Place that from the editor's Muster menu, or change the Tags or the Side of what is there",
        ),
    };
    let detail = format!("{name} is not supported: {shortfall}. {advice}");
    Finding::error(code, file, None, detail)
}
