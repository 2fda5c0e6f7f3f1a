//! The page's table of starts, and each start's card.

use maud::{Markup, html};

use super::{
    charts::{css_color, whisker},
    picture::Atlas,
};
use crate::{
    BadSpawn, Figure, Report, Spot, StartRow,
    words::{coordinates, percent, thousands},
};

pub(super) fn section(report: &Report, atlas: &Atlas<'_>) -> Markup {
    let deaths = |start: &StartRow| start.figures.estimate(Figure::SpawnDeaths);
    let worst = report.starts.iter().filter_map(deaths).map(|it| it.value);
    let most = (1.5 * worst.fold(0.05, f64::max)).min(1.0);
    let shown = |start: &StartRow, figure: Figure| match start.figures.estimate(figure) {
        Some(it) => html! { td title=(figure.show_interval(it)) { (figure.show(it.value)) } },
        None => html! { td.soft { "–" } },
    };
    html! {
        section {
            h2 { "Starts" }
            div.card.scroll { table {
                thead { tr {
                    th.left { "Start" } th { "Respawns" } th { "Use" } th.left colspan="2" { "Killed within 3 s" }
                    th { "5 s" } th { "10 s" } th { "Seen" } th { "Contact" } th { "Grade" }
                } }
                tbody { @for (at, start) in report.starts.iter().enumerate() {
                    tr id=[(!has_card(start)).then(|| format!("start-{at}"))] {
                        td.left { a.plain href={ "#start-" (at) } { (name(report, at, start)) } }
                        td { (thousands(start.figures.spawns)) }
                        td { (percent(start.use_share)) }
                        (shown(start, Figure::SpawnDeaths))
                        td.(start.grade.as_str()) { @if let Some(it) = deaths(start) { (whisker(it, most)) } }
                        @for &figure in Figure::OF_START.iter().skip(2) { (shown(start, figure)) }
                        td { (grade(start)) }
                    }
                } }
            } }
            @if report.starts.iter().any(has_card) {
                h3 { "The starts that were seen, or killed at" }
                p.soft {
                    span.key.seen {} "where opponents stood who could see a respawn"
                    span.key.killer {} "where the killers of its spawn deaths stood"
                }
            }
            div.cards { @for (at, start) in report.starts.iter().enumerate().filter(|it| has_card(it.1)) {
                article.card id={ "start-" (at) } {
                    p.spread { strong { (name(report, at, start)) } (grade(start)) }
                    (atlas.surroundings(at, start))
                    (story(start))
                }
            } }
        }
    }
}

fn has_card(start: &StartRow) -> bool {
    !start.seen_from.is_empty() || start.spawn_death_count > 0
}

fn name(report: &Report, at: usize, start: &StartRow) -> Markup {
    let team = start.team.and_then(|it| report.teams.get(usize::from(it)));
    html! {
        span.number.(start.grade.as_str()) { (at + 1) } (start.name)
        @if let Some(team) = team {
            span.dot title=(team.name) style={ "background:" (css_color(team.color)) } {}
        }
    }
}

fn grade(start: &StartRow) -> Markup {
    let word = match (start.enabled, start.figures.spawns) {
        (false, 0) => "disabled",
        (true, 0) => "no respawns",
        _ => start.grade.as_str(),
    };
    html! { span.tag.(start.grade.as_str()) { (word) } }
}

fn story(start: &StartRow) -> Markup {
    let spots = |lead: &str, spots: &[Spot]| {
        html! {
            @if !spots.is_empty() {
                p.small {
                    span.soft { (lead) " " }
                    @for (at, spot) in spots.iter().take(2).enumerate() {
                        @if at > 0 { "; " } (spot) span.soft { " ×" (spot.count) }
                    }
                }
            }
        }
    };
    html! {
        p.small.soft {
            "At " (coordinates(start.position)) ". Killed within 3 s: "
            (thousands(start.spawn_death_count)) " of " (thousands(start.figures.spawns)) "."
        }
        (spots("Seen from", &start.seen_from))
        (spots("Killed from", &start.killed_from))
        @for spawn in &start.bad_spawns { (bad_spawn(spawn)) }
    }
}

fn bad_spawn(spawn: &BadSpawn) -> Markup {
    let line = format!(
        "Match {}, tick {}: {} after {:.1} s",
        spawn.match_number, spawn.tick, spawn.cause, spawn.seconds
    );
    let Some(why) = &spawn.explanation else {
        return html! { p.small { (line) } };
    };
    let mut ranked: Vec<_> = why.candidates.iter().enumerate().collect();
    ranked.sort_by(|a, b| {
        let is_chosen = |at| at == why.chosen;
        is_chosen(b.0)
            .cmp(&is_chosen(a.0))
            .then(b.1.score.total_cmp(&a.1.score))
    });
    html! {
        details.small {
            summary { (line) }
            p.soft { "The scores that " (why.policy) " gave, the chosen start first:" }
            @for (_, candidate) in ranked.into_iter().take(4) {
                p {
                    strong { (candidate.start) " " (format!("{:.2}", candidate.score)) }
                    @for term in &candidate.terms { span.soft { " · " (term.name) " " (format!("{:+.2}", term.value)) } }
                }
            }
        }
    }
}
