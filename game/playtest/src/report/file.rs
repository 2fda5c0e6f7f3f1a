//! Reading a report's file, and writing it and its page.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::Report;

const LARGEST_FILE: u64 = 64 << 20;

/// Why a report's file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportFileError {
    /// The system refused to read it.
    #[error("the report {} cannot be read: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// It is something else, or damaged.
    #[error("{} is not a report as `playtest --out` writes it: {}", .0.display(), .1)]
    NotAReport(PathBuf, String),
    /// A later version wrote it.
    #[error("the report {} has format {}, and this build reads up to {}: run the playtest again", .0.display(), .1, Report::FORMAT)]
    Newer(PathBuf, u32),
    /// The system refused to write it. An earlier file of that name is as it was.
    #[error("{} cannot be written: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

impl Report {
    /// The format that this build writes, and the newest that it reads.
    pub const FORMAT: u32 = 1;

    /// Reads the JSON of a report, of up to 64 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReportFileError> {
        #[derive(Deserialize)]
        struct Heading {
            format: u32,
        }
        let path = path.as_ref();
        let (text, wrong) = (read_text(path)?, |cause: &str| not_a_report(path, cause));
        let unreadable = |error: serde_json::Error| wrong(&error.to_string());
        match serde_json::from_str(&text).map_err(unreadable)? {
            Heading { format } if format > Self::FORMAT => {
                Err(ReportFileError::Newer(path.into(), format))
            }
            _ => {
                let mut report: Self = serde_json::from_str(&text).map_err(unreadable)?;
                report.excess().map_or(Ok(()), |it| Err(wrong(&it)))?;
                report.add_words();
                Ok(report)
            }
        }
    }

    /// An earlier report lacks these, and has all that they are made of.
    fn add_words(&mut self) {
        super::label(&mut self.objectives, &self.teams);
        for spawn in self.starts.iter_mut().flat_map(|it| &mut it.bad_spawns) {
            if let Some(why) = spawn.explanation.as_ref().filter(|_| spawn.why.is_empty()) {
                spawn.why = super::in_words(why);
            }
        }
    }

    /// A page or a comparison grows with the product of these, so a small file could fill the memory.
    pub(crate) fn excess(&self) -> Option<String> {
        let held = self.objectives.iter().map(|it| it.held_by_team.len());
        let shares = self.balance.iter().map(|it| it.shares.len());
        let teams = held.chain(shares).fold(self.teams.len(), usize::max);
        let lists = [
            ("storeys", self.plan.storeys.len(), 16),
            ("teams", teams, 64),
            ("measures of balance", self.balance.len(), 64),
            ("starts", self.starts.len(), 10_000),
            ("pickups", self.pickups.len(), 1024),
            ("strong places", self.strong_places.len(), 64),
            ("suspicions", self.suspicions.len(), 11_000),
            ("findings", self.findings.len(), 11_000),
        ];
        let (what, count, most) = lists.into_iter().find(|it| it.1 > it.2)?;
        Some(format!("it has {count} {what}, and the most is {most}"))
    }

    /// Writes it as JSON, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ReportFileError> {
        replace(path.as_ref(), || Ok(serde_json::to_string(self)? + "\n"))
    }

    /// Writes its [`page`](Self::page), whole or not at all.
    pub fn save_page(
        &self,
        path: impl AsRef<Path>,
        before: Option<&Self>,
    ) -> Result<(), ReportFileError> {
        replace(path.as_ref(), || Ok(self.page(before)))
    }
}

fn not_a_report(path: &Path, cause: &str) -> ReportFileError {
    let cause = muster_rules::player::plain_text(cause, 200);
    ReportFileError::NotAReport(path.into(), cause)
}

pub(crate) fn read_text(path: &Path) -> Result<String, ReportFileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|cause| ReportFileError::Read(path.into(), cause))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(not_a_report(path, "it is over 64 MiB"));
    }
    let text = muster_rules::game_type::decode_text(&bytes);
    text.ok_or_else(|| not_a_report(path, "it is not text"))
}

pub(crate) fn replace(
    file: &Path,
    text: impl FnOnce() -> io::Result<String>,
) -> Result<(), ReportFileError> {
    text()
        .and_then(|text| muster_files::replace(file, text.as_bytes()))
        .map_err(|cause| ReportFileError::Write(file.into(), cause))
}
