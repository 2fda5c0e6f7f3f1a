//! A playtest in words: its findings, its figures beside those before, and its starts.

use std::cmp::Reverse;

use fyrox_muster::{
    TickRate,
    playtest::{BadSpawn, Change, Comparison, Figure, Grade, Report, StartRow, Verdict},
    spawn::SpawnExplanation,
};

use super::{
    Action, Results,
    list::{Line, Words},
    picture::{grade_color, grade_words},
};
use crate::words::{BAD, DOUBTFUL, FAINT, GOOD, PLAIN, counted, sentence};

/// Of starts, and of a spawn's candidates. Each takes the editor's thread some time to lay out.
const MAX_LISTED: usize = 64;

/// Each line, and how far it is indented.
pub(super) fn lines(results: &Results) -> Vec<(u8, Line)> {
    let report = &results.after.report;
    let before = results.before.as_ref();
    let comparison = before.map(|before| Comparison::new(&before.report, report));
    let mut top = findings(report);
    match &comparison {
        Some(comparison) => top.extend(changes(comparison)),
        None => top.extend(figures(report)),
    }
    top.push(Line::Heading("Starts: killed within 3 s"));
    let mut lines: Vec<_> = top.into_iter().map(|line| (0, line)).collect();

    let mut starts: Vec<_> = report.starts.iter().enumerate().collect();
    starts.retain(|(_, start)| start.enabled);
    starts.sort_by_key(|&(_, start)| Reverse(gravity(start)));
    let changes = comparison.as_ref().map_or(&[][..], |it| &it.changes);
    for (rank, &(at, start)) in starts.iter().enumerate() {
        let is_open = results.open_start == Some(at);
        if rank < MAX_LISTED || is_open {
            let change = changes.iter().find(|change| change.start == Some(at));
            lines.push((0, start_card(at, start, change)));
        }
        if is_open {
            lines.extend(start_details(start, results.open_spawn));
        }
    }
    lines.extend(rest(starts.len()).map(|line| (0, line)));
    lines
}

fn rest(all: usize) -> Option<Line> {
    let more = all.checked_sub(MAX_LISTED).filter(|&more| more > 0)?;
    Some(Line::Text((
        format!("And {more} more, on the page."),
        FAINT,
    )))
}

fn findings(report: &Report) -> Vec<Line> {
    let mut lines = vec![Line::Heading("Findings")];
    lines.extend(report.findings.iter().map(|finding| {
        let words = (finding.message.clone(), DOUBTFUL);
        match (finding.start, finding.position) {
            (Some(start), _) => Line::Card(vec![words], Action::FindStart(start)),
            (_, Some(place)) => Line::Card(vec![words], Action::LookAt(place.into())),
            _ => Line::Text(words),
        }
    }));
    if report.findings.is_empty() {
        lines.push(Line::Text(match report.matches {
            ..10 => (
                "None, but so few matches show only the worst faults.".into(),
                PLAIN,
            ),
            _ => ("Nothing stands out beyond chance.".into(), GOOD),
        }));
    }
    if let Some(first) = report.failures.first() {
        let failed = report.failures.len();
        lines.push(Line::Text((
            format!("Left out: {failed} that failed. First, {first}"),
            BAD,
        )));
    }
    let warnings = report.warnings.iter().take(MAX_LISTED);
    lines.extend(warnings.map(|it| Line::Text((sentence(it), DOUBTFUL))));
    lines
}

fn figures(report: &Report) -> Vec<Line> {
    let mut lines = vec![Line::Heading("Figures, and 95% intervals")];
    lines.extend(Figure::ALL.iter().filter_map(|figure| {
        let estimate = report.figures.estimate(*figure)?;
        let [value, low, high] =
            [estimate.value, estimate.low, estimate.high].map(|it| figure.show(it));
        let value = format!("{value} ({low} to {high})");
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
    let changes = comparison.changes.iter();
    let shown = changes.filter(|it| it.start.is_none() || it.verdict != Verdict::Chance);
    lines.extend(shown.map(|change| {
        let (was, color) = was(change);
        let value = format!("{}, {was}", change.show(change.after.value));
        Line::Pair(change.subject.clone(), (value, color))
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

/// The worse, the greater.
fn gravity(start: &StartRow) -> (Option<usize>, u64) {
    let grades = [Grade::Good, Grade::Fair, Grade::Poor, Grade::Bad];
    let share = start.spawn_death_count * 10_000 / start.figures.spawns.max(1);
    (grades.iter().position(|it| *it == start.grade), share)
}

fn start_card(at: usize, start: &StartRow, change: Option<&Change>) -> Line {
    let heading = format!("{}: {}", start.name, grade_words(start));
    let respawns = counted(start.figures.spawns as usize, "respawn");
    let mut detail = (format!("{} of {respawns}", start.spawn_death_count), FAINT);
    if let Some((was, color)) = change.map(was) {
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
    if let Some(seen) = start.figures.estimate(Figure::SeenAtSpawn) {
        let seen = Figure::SeenAtSpawn.show(seen.value);
        lines.push(text(format!("Seen at {seen} of its respawns.")));
    }
    if let Some(spot) = start.killed_from.first() {
        lines.push(text(format!("Killed most from {spot}.")));
    }
    if start.bad_spawns.is_empty() {
        lines.push(text("No spawn here ended badly.".into()));
    }
    for (at, spawn) in start.bad_spawns.iter().enumerate() {
        let (seconds, cause) = (spawn.seconds, &spawn.cause);
        let texts = vec![
            (format!("Dead after {seconds:.1} s, by {cause}"), PLAIN),
            (sentence(&moment(spawn)), FAINT),
        ];
        lines.push((1, Line::Card(texts, Action::Spawn(at))));
        if open == Some(at) {
            lines.push((2, Line::Button("Watch This Match".into(), Action::Watch)));
            let scores = spawn.explanation.iter().flat_map(scores);
            lines.extend(scores.map(|line| (2, line)));
        }
    }
    lines
}

/// "match 3, 2:07 after it opens".
pub(super) fn moment(spawn: &BadSpawn) -> String {
    let seconds = spawn.tick / TickRate::default().ticks(1.0).max(1);
    let (number, minutes, seconds) = (spawn.match_number, seconds / 60, seconds % 60);
    format!("match {number}, {minutes}:{seconds:02} after it opens")
}

fn scores(why: &SpawnExplanation) -> Vec<Line> {
    let mut ranked: Vec<_> = why.candidates.iter().enumerate().collect();
    ranked.sort_by(|a, b| {
        let is_chosen = (b.0 == why.chosen).cmp(&(a.0 == why.chosen));
        is_chosen.then(b.1.score.total_cmp(&a.1.score))
    });
    let heading = format!(
        "How the policy {} scored each start. Higher is better.",
        why.policy
    );
    let cards = ranked.iter().take(MAX_LISTED).map(|&(at, start)| {
        let (name, score) = (&start.start, start.score);
        let heading = match at == why.chosen {
            true => (format!("{name}: {score:.1}, chosen"), DOUBTFUL),
            false => (format!("{name}: {score:.1}"), PLAIN),
        };
        let terms = start
            .terms
            .iter()
            .map(|it| format!("{} {:+.1}", it.name, it.value));
        let terms = Some(terms.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
        let texts = [heading].into_iter().chain(terms.map(|it| (it, FAINT)));
        Line::Card(texts.collect(), Action::LookAt(start.position.into()))
    });
    let heading = [Line::Text((heading, PLAIN))].into_iter();
    heading.chain(cards).chain(rest(ranked.len())).collect()
}
