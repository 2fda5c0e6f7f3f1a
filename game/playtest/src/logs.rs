//! Making a report of the match logs of real play.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use muster_world::{ChosenRules, Map};

use crate::{
    Playtest, Report,
    evidence::{Evidence, Line, Record, Recorder},
    stats::rounded,
    words::count,
};

const MAX_LINE: u64 = 1 << 20;
const LARGEST_FILE: u64 = 1 << 30;

/// Why logs make no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// A file cannot be read.
    #[error("the match log {} cannot be read: {}", .0.display(), .1)]
    File(PathBuf, std::io::Error),
    /// A line, counted from 1, is not one of a match log.
    #[error("{}, line {}: {}", .0.display(), .1, .2)]
    Line(PathBuf, usize, String),
    /// No match of the kind that was asked for began. The logs have these.
    #[error("the logs have no match to report on{}", listed("; they have ", .0))]
    NoMatches(Vec<String>),
    /// They are of several maps or game types.
    #[error("a report is of one map and one game type: choose with --map and --game-type{}", listed(" among ", .0))]
    Mixed(Vec<String>),
}

fn listed(lead: &str, kinds: &[String]) -> String {
    match kinds {
        [] => String::new(),
        _ => format!("{lead}{}", kinds.join(", ")),
    }
}

/// The matches in some match logs, of which a [`Report`] can be made.
pub struct MatchLogs {
    records: Vec<Record>,
    warnings: BTreeSet<String>,
    began: Instant,
}

impl MatchLogs {
    /// Reads files as `--events` writes them, of up to 1 GiB each. That of a server
    /// with `--observe` tells the most.
    pub fn read(files: &[impl AsRef<Path>]) -> Result<Self, LogError> {
        let mut logs = Self {
            records: Vec::new(),
            warnings: BTreeSet::new(),
            began: Instant::now(),
        };
        files.iter().try_for_each(|it| logs.read_one(it.as_ref()))?;
        logs.drop_repeats();
        Ok(logs)
    }

    /// Keeps the matches on a map and of a game type, each named by its stem, and gives the stems
    /// of what is left. That must be of one kind.
    pub fn choose(
        &mut self,
        map: Option<&str>,
        game_type: Option<&str>,
    ) -> Result<(String, Option<String>), LogError> {
        let all = self.kinds();
        let fits = |wanted: Option<&str>, stem: Option<&str>| {
            wanted.is_none() || wanted.map(str::to_lowercase) == stem.map(str::to_lowercase)
        };
        self.records
            .retain(|it| fits(map, Some(&it.map)) && fits(game_type, it.game_type.as_deref()));
        match (self.records.first(), self.kinds()) {
            (None, _) => Err(LogError::NoMatches(all)),
            (Some(first), kinds) if kinds.len() == 1 => {
                Ok((first.map.clone(), first.game_type.clone()))
            }
            (_, kinds) => Err(LogError::Mixed(kinds)),
        }
    }

    /// The report. The map gives it the floors, the names of places and the starts that went unused,
    /// and the rules give it the teams' names and the objectives.
    pub fn report(
        mut self,
        map: Option<Arc<Map>>,
        rules: Option<&ChosenRules>,
    ) -> Result<Report, LogError> {
        self.choose(None, None)?;
        let map = map.map(|map| rules.map_or(map.clone(), |rules| map.for_rules(rules)));
        let mut evidence = Evidence::new(map, rules.cloned());
        evidence.warnings = self.warnings;
        self.records.into_iter().for_each(|it| evidence.add(it));
        let mut report = evidence.report();
        report.wall_seconds = rounded(self.began.elapsed().as_secs_f64(), 3);
        Ok(report)
    }

    /// Of a match that several logs have, such as a server's and a client's, the fullest is kept.
    fn drop_repeats(&mut self) {
        let mut all = std::mem::take(&mut self.records);
        let (mut known, before) = (BTreeMap::<_, usize>::new(), all.len());
        all.sort_by_key(|it| Reverse((it.deaths.len(), it.marks.len())));
        for record in all {
            let ends = record
                .deaths
                .first()
                .into_iter()
                .chain(record.deaths.last());
            let mut fuller = ends.filter_map(|death| self.records.get(*known.get(death)?));
            if !fuller.any(|it: &Record| it.is_same_match(&record)) {
                known.extend(record.deaths.iter().map(|&it| (it, self.records.len())));
                self.records.push(record);
            }
        }
        self.records.sort_by_key(|it| it.number);
        if let repeats @ 1.. = before - self.records.len() {
            let repeats = count(repeats as u64, "match");
            self.warnings
                .insert(format!("the logs repeat {repeats}, and each counts once"));
        }
    }

    fn kinds(&self) -> Vec<String> {
        let kind = |record: &Record| match &record.game_type {
            Some(game_type) => format!("{game_type} on {}", record.map),
            None => format!("the map's own rules on {}", record.map),
        };
        let kinds: BTreeSet<_> = self.records.iter().map(kind).collect();
        kinds.into_iter().collect()
    }

    fn read_one(&mut self, path: &Path) -> Result<(), LogError> {
        let unreadable = |cause| LogError::File(path.into(), cause);
        let file = File::open(path).map_err(unreadable)?;
        let too_large = || unreadable(std::io::Error::other("it is over 1 GiB: split it"));
        if file.metadata().map_err(unreadable)?.len() > LARGEST_FILE {
            return Err(too_large());
        }
        // PowerShell turns what it redirects into UTF-16.
        let decoder = DecodeReaderBytesBuilder::new();
        let mut reader = BufReader::new(decoder.build(file.take(LARGEST_FILE)));
        let (mut open, mut rate, mut bytes) = (None::<Recorder>, None, Vec::new());
        let (mut has_travelled, mut lines) = (false, 0);
        for number in 1.. {
            let bad = |cause: String| LogError::Line(path.into(), number, cause);
            bytes.clear();
            let mut limited = reader.by_ref().take(MAX_LINE);
            match limited.read_until(b'\n', &mut bytes).map_err(unreadable)? as u64 {
                0 => break,
                MAX_LINE => {
                    return Err(bad("it is over 1 MiB, so this is no match log".into()));
                }
                _ => {}
            }
            let text = std::str::from_utf8(&bytes)
                .map_err(|_| bad("it is not UTF-8 text: save the log as UTF-8".into()))?;
            // Logs that were joined into one file keep their byte-order marks.
            let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if text.is_empty() {
                continue;
            }
            let read = match Line::parse(text) {
                Err(_) if lines > 0 && !bytes.ends_with(b"\n") && !text.ends_with('}') => {
                    let file = path.display();
                    let note =
                        format!("{file} ends in the middle of line {number}, which is left out");
                    self.warnings.insert(note);
                    break;
                }
                read => read.map_err(bad)?,
            };
            lines += 1;
            let Some((tick, line)) = read else { continue };
            match &line {
                Line::Listening { tick_rate } => rate = Some(*tick_rate),
                Line::Travel { tick_rate, .. } => {
                    self.close(open.take()).map_err(bad)?;
                    let unknown = || {
                        bad(
                            "neither this `travel` nor a `listening` before it has a `tick_rate`"
                                .into(),
                        )
                    };
                    let rate = tick_rate.or(rate).ok_or_else(unknown)?;
                    let next = self.records.len() as u32 + 1;
                    (open, has_travelled) = (Some(Recorder::new(next, rate.per_second())), true);
                }
                Line::Spawn { .. } | Line::Elimination { .. } if !has_travelled => {
                    let cause = "no `travel` before it names the map: give the log from its start";
                    return Err(bad(cause.into()));
                }
                _ => {}
            }
            if let Some(recorder) = &mut open {
                recorder.check_order(tick, &line).map_err(bad)?;
                recorder.take(tick, line);
            }
        }
        self.close(open)
            .map_err(|cause| unreadable(std::io::Error::other(cause)))
    }

    fn close(&mut self, recorder: Option<Recorder>) -> Result<(), String> {
        let record = recorder.map(Recorder::finish);
        self.records.extend(record.filter(|it| it.was_played));
        let most = Playtest::MOST_MATCHES;
        if self.records.len() > most as usize {
            return Err(format!(
                "a report has up to {most} matches: give fewer logs"
            ));
        }
        Ok(())
    }
}

impl std::fmt::Debug for MatchLogs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("MatchLogs").field(&self.kinds()).finish()
    }
}
