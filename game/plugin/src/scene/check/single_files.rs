//! The findings about the files that a game has one of: the announcer and the theme.

use std::path::Path;

use super::{Finding, FindingCode, files::Check};
use crate::presentation::{sound::Announcer, theme::Theme};

pub(super) fn is_announcer(file: &Path) -> bool {
    has_extension(file, Announcer::EXTENSION)
}

pub(super) fn is_theme(file: &Path) -> bool {
    has_extension(file, Theme::EXTENSION)
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Check<'_> {
    pub(super) fn announcer(&mut self, file: &Path) {
        for error in self.content.read_announcer(file).1 {
            self.report
                .add(Finding::quoting(FindingCode::BadAnnouncer, file, error));
        }
        self.single_file(file, Announcer::FILE, FindingCode::StrayAnnouncer);
    }

    pub(super) fn theme(&mut self, file: &Path) {
        for error in self.content.read_theme(file).1 {
            self.report
                .add(Finding::quoting(FindingCode::BadTheme, file, error));
        }
        match file.with_extension("rgs").is_file()
            && file.parent().is_some_and(|it| it.ends_with("maps"))
        {
            true => self.report.files += 1,
            false => self.single_file(file, Theme::FILE, FindingCode::StrayTheme),
        }
    }

    fn single_file(&mut self, file: &Path, home: &str, stray: FindingCode) {
        self.report.files += 1;
        if self.content.asset_path(file).as_deref() != Some(home.as_ref()) {
            let home = self.content.folder().join(home);
            let advice = format!("is not used by the game. Rename it to {}", home.display());
            let finding = Finding::error(stray, file, None, advice);
            self.report.add(finding.only_warning());
        }
    }
}
