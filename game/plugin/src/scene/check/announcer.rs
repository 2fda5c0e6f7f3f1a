//! The findings about the announcer.

use std::path::Path;

use super::{Finding, FindingCode, files::Check};
use crate::presentation::sound::Announcer;

pub(super) fn is_announcer(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(Announcer::EXTENSION))
}

impl Check<'_> {
    pub(super) fn announcer(&mut self, file: &Path) {
        self.report.files += 1;
        for error in self.content.read_announcer(file).1 {
            self.report
                .add(Finding::quoting(FindingCode::BadAnnouncer, file, error));
        }
        if self.content.asset_path(file).as_deref() != Some(Announcer::FILE.as_ref()) {
            let home = self.content.folder().join(Announcer::FILE);
            let advice = format!("is not used by the game. Rename it to {}", home.display());
            let finding = Finding::error(FindingCode::StrayAnnouncer, file, None, advice);
            self.report.add(finding.only_warning());
        }
    }
}
