//! The findings about the files of game types.

use std::path::Path;

use muster_rules::{
    game_type::{Catalogue, GameType, GameTypeError, Listing, LookUpError},
    rules::flaw_in_labels,
};
use muster_world::{Flaw, RuleSchema};

use super::{Finding, FindingCode, files::Check};

impl Check<'_> {
    pub(super) fn game_type(&mut self, file: &Path) {
        self.report.files += 1;
        let schema = self.content.game().rule_schema();
        self.report.add_all(match GameType::load(file, schema) {
            Ok(game_type) => flaws_of(file, &game_type, schema),
            Err(error) => faults_of(&error),
        });
        let home = Path::new(Catalogue::FOLDER);
        let custom = self.content.custom_games();
        let is_custom = custom.is_some_and(|games| file.parent() == Some(games.folder()));
        if !is_custom
            && self
                .content
                .asset_path(file)
                .is_none_or(|asset| asset.parent() != Some(home))
        {
            let home = self.content.folder().join(home);
            let advice = format!("is not listed in the game. Move it into {}", home.display());
            let finding = Finding::error(FindingCode::StrayGameType, file, None, advice);
            self.report.add(finding.only_warning());
        }
    }

    pub(super) fn chosen_game_type(&mut self, wanted: &str) -> Option<Listing> {
        let faults = match self.content.find_game_type(wanted) {
            Ok(listing) => {
                let schema = self.content.game().rule_schema();
                self.report
                    .add_all(flaws_of(&listing.path, &listing.game_type, schema));
                return Some(listing);
            }
            Err(LookUpError::Broken(error)) => faults_of(&error),
            Err(error) => vec![Finding::quoting(
                FindingCode::BadGameType,
                wanted.as_ref(),
                error,
            )],
        };
        self.report.add_all(faults);
        None
    }
}

fn flaws_of(file: &Path, game_type: &GameType, schema: &RuleSchema) -> Vec<Finding> {
    let finding = |flaw: Flaw| {
        let finding = flaw_finding(FindingCode::BadGameType, file, "", &flaw, schema);
        if flaw.is_fatal {
            finding
        } else {
            finding.only_warning()
        }
    };
    schema
        .flaws(&game_type.rules)
        .into_iter()
        .map(finding)
        .collect()
}

/// The message has the rule's key as well as its label, for whoever edits the file as text.
pub(super) fn flaw_finding(
    code: FindingCode,
    file: &Path,
    lead: &str,
    flaw: &Flaw,
    schema: &RuleSchema,
) -> Finding {
    let (label, message) = flaw_in_labels(schema, flaw);
    let with_key = format!("{lead}{label} (`{}`) {message}", flaw.key);
    Finding {
        detail: format!("{lead}{label} {message}"),
        field: Some(format!("rules.{}", flaw.key)),
        ..Finding::error(code, file, None, with_key)
    }
}

/// Each line of the error is one fault.
pub(super) fn faults_of(error: &GameTypeError) -> Vec<Finding> {
    let text = error.to_string();
    let faults: Vec<_> = match error {
        GameTypeError::Invalid { .. } => text.lines().collect(),
        _ => vec![&text],
    };
    let finding = |fault| Finding::quoting(FindingCode::BadGameType, error.file(), fault);
    faults.into_iter().map(finding).collect()
}
