//! Printing and saving a report, and the exit status that it earns.

use std::{
    io::{self, Write},
    path::{self, Path},
};

use muster_playtest::{Comparison, Report, Sweep};
use muster_rules::player::plain_text;
use serde::Serialize;

use super::PlaytestArgs;
use crate::process::{failure::Failure, journal::say};

/// The most failed matches that are named one by one.
const MAX_FAILURES: usize = 5;

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<&'a Comparison>,
}

impl PlaytestArgs {
    /// Refuses a file that could not be written, or that would take the place of a log or of another.
    pub(super) fn check_outputs(&self, events: Option<&Path>) -> Result<(), Failure> {
        let whole = |file: &Path| file.canonicalize().or_else(|_| path::absolute(file)).ok();
        let (log, before) = (
            events.and_then(whole),
            self.compare.as_deref().and_then(whole),
        );
        if let Some(file) = events.filter(|_| log == before) {
            let file = file.display();
            return Err(Failure::usage(format!(
                "--events {file}: another flag names the same file"
            )));
        }
        let logs = self.from_log.iter().chain(&self.merge);
        let logs = logs.map(|file| &**file).chain(events);
        let mut taken: Vec<_> = logs.filter_map(whole).collect();
        for (flag, file) in [("--out", &self.out), ("--html", &self.html)] {
            let Some(file) = file else { continue };
            let path = whole(file).unwrap_or_default();
            // A report may replace the one that it is compared with, but a page may not.
            let mut reports = [&self.compare, &self.report].into_iter().flatten();
            let is_report = flag == "--html" && reports.any(|it| whole(it).as_ref() == Some(&path));
            let cause = if is_report || taken.contains(&path) {
                "another flag names the same file"
            } else if path.is_dir() {
                "it is a folder: name a file"
            } else if !path.parent().is_some_and(Path::is_dir) {
                "its folder does not exist"
            } else {
                taken.push(path);
                continue;
            };
            return Err(Failure::usage(format!(
                "{flag} {}: {cause}",
                file.display()
            )));
        }
        Ok(())
    }

    /// Each output is tried, so that one which fails does not lose the matches.
    pub(super) fn deliver(
        &self,
        report: &Report,
        before: Option<&Report>,
        is_stdout_taken: bool,
    ) -> Result<(), Failure> {
        let [out, html] = self.files_to_write(report.matches == 0);
        let saved = out.map_or(Ok(()), |file| report.save(file));
        let drawn = html.map_or(Ok(()), |file| report.save_page(file, before));
        let comparison = before.map(|before| Comparison::new(before, report));
        let comparison = comparison.as_ref();
        let text = match comparison {
            _ if self.json => serde_json::to_string(&Printed { report, comparison })? + "\n",
            Some(comparison) => format!("{report}\n{comparison}"),
            None => report.to_string(),
        };
        if is_stdout_taken && !self.json {
            say(text.trim_end());
        } else {
            print(&text)?;
        }
        Ok(saved.and(drawn)?)
    }

    /// Then judges each of its reports.
    pub(super) fn deliver_sweep(&self, sweep: &Sweep) -> Result<(), Failure> {
        let is_empty = sweep.values.iter().all(|it| it.report.matches == 0);
        let [out, html] = self.files_to_write(is_empty);
        let saved = out.map_or(Ok(()), |file| sweep.save(file));
        let drawn = html.map_or(Ok(()), |file| sweep.save_page(file));
        print(&match self.json {
            true => serde_json::to_string(sweep)? + "\n",
            false => sweep.to_string(),
        })?;
        saved.and(drawn)?;
        let faults = sweep.values.iter().filter_map(|it| {
            let failure = self.judge(&it.report).err()?;
            let name = plain_text(&format!("{}={}", sweep.key, it.value), 200);
            Some(format!("with {name}: {}", failure.message))
        });
        fail_with(&faults.collect::<Vec<_>>())
    }

    /// A playtest that was stopped at once must not replace a report with an empty one.
    fn files_to_write(&self, is_empty: bool) -> [Option<&Path>; 2] {
        if is_empty && (self.out.is_some() || self.html.is_some()) {
            say("warning: no match was finished, so no file is written");
        }
        [&self.out, &self.html].map(|it| it.as_deref().filter(|_| !is_empty))
    }

    pub(super) fn judge(&self, report: &Report) -> Result<(), Failure> {
        let failed = report.failures.iter().take(MAX_FAILURES);
        let mut faults: Vec<_> = failed.map(ToString::to_string).collect();
        if let Some(first) = report.failures.first() {
            faults.push(format!(
                "{} failed in all. Play one again with --seed {} --only {}",
                report.failures.len(),
                first.seed,
                first.number
            ));
        }
        let is_partial = report.bots.as_ref().is_some_and(|bots| bots.unplayed > 0);
        if is_partial && !self.fail_if.is_empty() {
            faults.push("--fail-if cannot pass a playtest that was stopped".into());
        }
        let breaches = self.fail_if.iter().filter_map(|limit| limit.breach(report));
        faults.extend(breaches.map(|breach| format!("--fail-if {breach}")));
        fail_with(&faults)
    }
}

fn fail_with(faults: &[String]) -> Result<(), Failure> {
    match faults.is_empty() {
        true => Ok(()),
        false => Err(Failure::failed(faults.join("\n"))),
    }
}

/// A reader that has had enough, such as `head`, is no failure.
pub(super) fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
