//! A playtest in words: its findings, its figures beside those before, its starts and its tables.

use std::cmp::Reverse;

use fyrox_muster::{
    Outcome, TickRate,
    playtest::{BadSpawn, Change, Comparison, Figure, Finding, Report, StartRow, Table, Verdict},
};

use super::{
    Action, Results,
    list::{Line, Words},
    picture::{grade_color, grade_words},
};
use crate::words::{BAD, DOUBTFUL, FAINT, GOOD, PLAIN, counted, sentence};

/// Of starts, and of a table's rows. Each takes the editor's thread some time to lay out.
const MAX_LISTED: usize = 64;
/// Of a spawn's candidates. The viewport has the scores of all.
const MAX_SCORES: usize = 5;

/// Each line, and how far it is indented.
pub(super) fn lines(results: &Results) -> Vec<(u8, Line)> {
    let report = &results.after.report;
    let before = results.before.as_ref();
    let comparison = before.map(|before| Comparison::new(&before.report, report));
    let mut top = findings(report);
    top.extend(outcomes(report));
    match &comparison {
        Some(comparison) => top.extend(changes(comparison)),
        None => top.extend(figures(report)),
    }
    top.push(Line::Heading("Starts: dead within 3 s"));
    let mut lines: Vec<_> = top.into_iter().map(|line| (0, line)).collect();

    let mut starts: Vec<_> = report.starts.iter().enumerate().collect();
    starts.retain(|(_, start)| start.enabled);
    starts.sort_by_cached_key(|&(_, start)| Reverse(start.gravity()));
    let changes = comparison.as_ref().map_or(Vec::new(), Comparison::shown);
    for (rank, &(at, start)) in starts.iter().enumerate() {
        let is_open = results.open_start == Some(at);
        if rank < MAX_LISTED || is_open {
            let change = changes
                .iter()
                .copied()
                .rfind(|change| change.start == Some(at));
            lines.push((0, start_card(at, start, change)));
        }
        if is_open {
            lines.extend(start_details(start, results.open_spawn));
        }
    }
    lines.push((0, Line::Button("Replay the Matches".into(), Action::Replay)));
    let tables = report.tables().into_iter().flat_map(table);
    lines.extend(
        rest(starts.len())
            .into_iter()
            .chain(tables)
            .map(|line| (0, line)),
    );
    lines
}

fn rest(all: usize) -> Option<Line> {
    let more = all.checked_sub(MAX_LISTED).filter(|&more| more > 0)?;
    Some(Line::Text((
        format!("And {more} more, on the page."),
        FAINT,
    )))
}

/// Nothing unless the players were all on one side.
fn outcomes(report: &Report) -> Vec<Line> {
    let count = |outcome| {
        let matches = report.match_list.iter();
        matches.filter(|it| it.outcome == Some(outcome)).count()
    };
    let [won, lost] = [Outcome::Victory, Outcome::Defeat].map(count);
    if won + lost == 0 {
        return Vec::new();
    }
    let pair = |name: &str, figure: String| Line::Pair(name.into(), (figure, PLAIN));
    vec![
        Line::Heading("Co-op"),
        pair("Victories", format!("{won} of {}", won + lost)),
        pair("NPCs killed", report.npcs_killed.to_string()),
        pair("Deaths by NPCs", report.deaths_by_npcs.to_string()),
    ]
}

fn findings(report: &Report) -> Vec<Line> {
    let line = |finding: &Finding, words: Words| match (finding.start, finding.position) {
        (Some(start), _) => Line::Card(vec![words], Action::FindStart(start)),
        (_, Some(place)) => Line::Card(vec![words], Action::LookAt(place.into())),
        _ => Line::Text(words),
    };
    let mut lines = vec![Line::Heading("Findings")];
    let found = report.findings.iter().take(MAX_LISTED);
    lines.extend(found.map(|it| line(it, (it.message.clone(), DOUBTFUL))));
    lines.extend(rest(report.findings.len()));
    if report.findings.is_empty() {
        let color = if report.is_all_clear() { GOOD } else { PLAIN };
        lines.push(Line::Text((report.without_findings().into(), color)));
    }
    let color = if report.failures.is_empty() {
        PLAIN
    } else {
        BAD
    };
    lines.extend(report.notes().into_iter().map(|it| Line::Text((it, color))));
    if !report.suspicions.is_empty() {
        lines.push(Line::Heading("Suspected"));
    }
    let suspected = report.suspicions.iter().take(MAX_LISTED);
    lines.extend(suspected.map(|it| line(&it.finding, (it.to_string(), PLAIN))));
    let offer = report.matches_to_settle();
    lines.extend(offer.map(|more| Line::Button(format!("Play On: {more} More"), Action::PlayOn)));
    lines
}

fn table(table: Table) -> Vec<Line> {
    let mut lines = vec![Line::Heading(table.title)];
    lines.extend((!table.caption.is_empty()).then(|| Line::Text((table.caption.clone(), FAINT))));
    lines.extend(table.rows.iter().take(MAX_LISTED).map(|row| {
        let cells = table.headings.iter().zip(&row.cells);
        let cells = cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(heading, cell)| match &**heading {
                "" => cell.clone(),
                heading => format!("{heading}: {cell}"),
            });
        let cells = cells.collect::<Vec<_>>().join(", ");
        let name = (
            row.name.clone(),
            if row.stands_out { DOUBTFUL } else { PLAIN },
        );
        match row.position {
            Some(place) if cells.is_empty() => Line::Card(vec![name], Action::LookAt(place.into())),
            Some(place) => Line::Card(vec![name, (cells, FAINT)], Action::LookAt(place.into())),
            None => Line::Pair(name.0, (cells, FAINT)),
        }
    }));
    lines.extend(rest(table.rows.len()));
    lines
}

fn figures(report: &Report) -> Vec<Line> {
    let mut lines = vec![Line::Heading(match report.matches {
        ..2 => "Figures",
        _ => "Figures, and 95% intervals",
    })];
    lines.extend(Figure::ALL.iter().filter_map(|figure| {
        let estimate = report.figures.estimate(*figure)?;
        let interval = report.interval(estimate, |it| figure.show(it));
        let interval = interval.map_or(String::new(), |it| format!(" ({it})"));
        let value = figure.show(estimate.value) + &interval;
        Some(Line::Pair(figure.label().into(), (value, PLAIN)))
    }));
    lines.extend(report.balance.iter().map(|balance| {
        let shares = report.teams.iter().zip(&balance.shares);
        let shares = shares.map(|(team, it)| format!("{} {:.0}%", team.name, it.value * 100.0));
        let color = if balance.favours.is_some() {
            DOUBTFUL
        } else {
            PLAIN
        };
        let name = sentence(&balance.measure).trim_end_matches('.').into();
        Line::Pair(name, (shares.collect::<Vec<_>>().join(", "), color))
    }));
    lines
}

fn changes(comparison: &Comparison) -> Vec<Line> {
    let mut lines = vec![Line::Heading("Before and after")];
    let notes = comparison.notes.iter();
    lines.extend(notes.map(|note| Line::Text((note.clone(), PLAIN))));
    let is_news = |it: &&Change| it.moved.is_some() || it.verdict != Verdict::Chance;
    let shown = comparison.shown().into_iter();
    let shown = shown.filter(|it| it.start.is_none() || is_news(it));
    lines.extend(shown.map(|change| {
        let (was, color) = was(change);
        let value = format!("{}, {was}", change.show(change.after.value));
        Line::Pair(change.heading(), (value, color))
    }));
    lines.push(Line::Text((
        "A difference in grey is within chance.".into(),
        FAINT,
    )));
    lines
}

fn was(change: &Change) -> Words {
    let was = format!("was {}", change.show(change.before.value));
    let color = match change.verdict {
        Verdict::Chance => return (was, FAINT),
        Verdict::Better => GOOD,
        Verdict::Worse => BAD,
        _ => DOUBTFUL,
    };
    (format!("{was}: {}", change.verdict.label()), color)
}

fn start_card(at: usize, start: &StartRow, change: Option<&Change>) -> Line {
    let heading = format!("{}: {}", start.name, grade_words(start));
    let judged = start.judgement();
    let counts = judged.as_ref().map(|it| it.counts());
    let mut detail = (counts.unwrap_or("Nobody spawned here".into()), FAINT);
    // What it was must be of the same kind of spawns as what it is.
    let is_same = |it: &&Change| {
        judged
            .as_ref()
            .is_some_and(|own| own.early_deaths == it.after)
    };
    if let Some((was, color)) = change.filter(is_same).map(was) {
        detail = (format!("{}; {was}", detail.0), color);
    }
    Line::Card(
        vec![(heading, grade_color(start.grade)), detail],
        Action::Start(at),
    )
}

fn start_details(start: &StartRow, open: Option<usize>) -> Vec<(u8, Line)> {
    let text = |text| (1, Line::Text((text, PLAIN)));
    let mut lines = Vec::new();
    let judged = start.judgement();
    if judged.as_ref().is_some_and(|it| it.in_trials) {
        let respawns = counted(start.figures.spawns as usize, "respawn");
        let deaths = start.early_death_count;
        lines.push(text(format!("As played: {deaths} of {respawns}.")));
    }
    if let Some(seen) = start.figures.estimate(Figure::SeenAtSpawn) {
        let seen = Figure::SeenAtSpawn.show(seen.value);
        lines.push(text(format!("Seen at {seen} of its respawns.")));
    }
    if let Some(spot) = judged.iter().flat_map(|it| &it.killed_from).next() {
        lines.push(text(format!("Killed most from {spot}.")));
    }
    if start.quickest_deaths().next().is_none() {
        lines.push(text("No spawn here ended badly.".into()));
    }
    for (at, spawn) in start.quickest_deaths().enumerate() {
        let (seconds, cause) = (spawn.seconds, &spawn.cause);
        let texts = vec![
            (format!("Dead after {seconds:.1} s, by {cause}"), PLAIN),
            (sentence(&moment(spawn)), FAINT),
        ];
        lines.push((1, Line::Card(texts, Action::Spawn(at))));
        if open == Some(at) {
            lines.extend(score_card(spawn).into_iter().map(|line| (2, line)));
        }
    }
    lines
}

/// "match 3, 2:07 after it opens".
fn moment(spawn: &BadSpawn) -> String {
    let seconds = spawn.tick / TickRate::default().ticks(1.0).max(1);
    let (number, minutes, seconds) = (spawn.match_number, seconds / 60, seconds % 60);
    let what = if spawn.trial { "trial" } else { "match" };
    format!("{what} {number}, {minutes}:{seconds:02} after it opens")
}

fn score_card(spawn: &BadSpawn) -> Vec<Line> {
    let why = (!spawn.why.is_empty()).then(|| Line::Text((spawn.why.clone(), PLAIN)));
    let scores = spawn.scores().into_iter().take(MAX_SCORES).enumerate();
    let scores = scores.filter(|(_, (start, _))| !start.terms.is_empty());
    let cards = scores.map(|(rank, (start, marks))| {
        let (name, score) = (&start.start, start.score);
        let heading = match rank {
            0 => (format!("{name}: {score:.1}, chosen"), DOUBTFUL),
            _ => (format!("{name}: {score:.1}"), PLAIN),
        };
        let marks = (!marks.is_empty()).then_some((marks, FAINT));
        let texts = [heading].into_iter().chain(marks);
        Line::Card(texts.collect(), Action::LookAt(start.position.into()))
    });
    why.into_iter().chain(cards).collect()
}
