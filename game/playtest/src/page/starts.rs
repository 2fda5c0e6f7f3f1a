//! The page's table of starts, and each start's card.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::{
    charts::{css_color, whisker},
    picture::Atlas,
};
use crate::{
    BadSpawn, Figure, Grade, Judgement, Report, Spot, StartRow,
    words::{coordinates, percent, thousands},
};

/// Of a spawn's candidates.
const MAX_SCORES: usize = 4;

pub(super) fn table(report: &Report) -> Markup {
    let deaths = |start: &StartRow| Some(start.judgement()?.early_deaths.value);
    let worst = report.starts.iter().filter_map(deaths);
    let most = (1.5 * worst.fold(0.05, f64::max)).min(1.0);
    let shown = |start: &StartRow, figure: Figure| match start.figures.estimate(figure) {
        Some(it) => {
            html! { td title=[report.interval(it, |end| figure.show(end))] { (figure.show(it.value)) } }
        }
        None => html! { td.soft { "–" } },
    };
    html! {
        section {
            h2 { "Starts" }
            p.soft { (report.how_starts_are_judged()) }
            div.card.scroll { table {
                thead { tr {
                    th.left { "Start" } th { "Respawns" } th { "Use" } th { "3 s" } th { "5 s" } th { "10 s" } th { "Seen" } th { "Contact" }
                    th.left.divided colspan="2" { "Early deaths" } th.left { "Judged on" } th { "Grade" }
                } }
                tbody { @for (at, start) in report.starts.iter().enumerate() {
                    tr id=[card_of(start).is_none().then(|| format!("start-{at}"))] {
                        td.left { a.plain href={ "#start-" (at) } { (name(report, at, start)) } }
                        td { (thousands(start.figures.spawns)) }
                        @if start.figures.spawns > 0 { td { (percent(start.use_share)) } } @else { td.soft { "–" } }
                        @for figure in StartRow::as_played() { (shown(start, figure)) }
                        @if let Some(judged) = start.judgement() {
                            @let deaths = judged.early_deaths;
                            td.divided title=[report.interval(deaths, percent)] { (percent(deaths.value)) }
                            td.(start.grade.as_str()) { (whisker(report, deaths, most)) }
                            td.left.soft.small { (judged.sample()) }
                        } @else {
                            td.soft.divided { "–" } td {} td {}
                        }
                        td { (grade(start)) }
                    }
                } }
            } }
        }
    }
}

pub(super) fn cards(report: &Report, atlas: &Atlas<'_>) -> Markup {
    let starts = report.starts.iter().enumerate();
    let mut cards: Vec<_> = starts
        .filter_map(|(at, it)| Some((at, it, card_of(it)?)))
        .collect();
    cards.sort_by_cached_key(|(_, start, _)| Reverse(start.gravity()));
    html! {
        @if !cards.is_empty() {
            section {
                h2 { "The starts that were seen, or died at" }
                p.soft {
                    span.key.seen {} "where opponents stood who could see a spawn"
                    span.key.killer {} "where the killers of its early deaths stood"
                }
                div.cards { @for (at, start, judged) in cards {
                    article.card id={ "start-" (at) } {
                        p.spread { strong { (name(report, at, start)) } (grade(start)) }
                        (atlas.surroundings(at, start, &judged))
                        (story(start, &judged))
                    }
                } }
            }
        }
    }
}

/// What its card shows, if it has anything for one.
fn card_of(start: &StartRow) -> Option<Judgement> {
    let has_deaths = start.quickest_deaths().next().is_some();
    (start.judgement()).filter(|it| has_deaths || !it.seen_from.is_empty())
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
    let word = match (start.enabled, start.grade, start.judgement()) {
        (false, _, None) => "disabled",
        (true, Grade::Unknown, None) => "unused",
        _ => start.grade.as_str(),
    };
    html! { span.tag.(start.grade.as_str()) { (word) } }
}

fn story(start: &StartRow, judged: &Judgement) -> Markup {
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
            "At " (coordinates(start.position)) ". Dead within 3 s: " (judged.counts()) "."
        }
        (spots("Seen from", &judged.seen_from))
        (spots("Killed from", &judged.killed_from))
        @for spawn in start.quickest_deaths() { (bad_spawn(spawn)) }
    }
}

fn bad_spawn(spawn: &BadSpawn) -> Markup {
    if spawn.why.is_empty() {
        return html! { p.small { (spawn.line()) } };
    }
    let mut scores = spawn.scores();
    scores.retain(|(start, _)| !start.terms.is_empty());
    html! {
        details.small {
            summary { (spawn.line()) }
            p { (spawn.why) }
            @for (start, marks) in scores.into_iter().take(MAX_SCORES) {
                @let terms = start.terms.iter().map(|it| format!("{} {:+.2}", it.name, it.value));
                p title=(terms.collect::<Vec<_>>().join(", ")) {
                    strong { (start.start) ", " (format!("{:.1}", start.score)) } " " span.soft { (marks) }
                }
            }
        }
    }
}
