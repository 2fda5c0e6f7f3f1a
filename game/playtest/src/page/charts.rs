//! The page's bars: balance, the length of matches, and before and after.

use maud::{Markup, html};

use crate::{
    Balance, Comparison, Estimate, Report, Verdict,
    words::{capitalized, coordinates, percent, seconds, thousands},
};

const MAX_BINS: usize = 24;

pub(super) fn css_color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A value and its interval, on a track that ends at `most`.
pub(super) fn whisker(estimate: Estimate, most: f64) -> Markup {
    let along = |value: f64| (100.0 * value / most.max(1e-9)).clamp(0.0, 100.0);
    let (low, high) = (along(estimate.low), along(estimate.high));
    html! {
        span.whisker {
            i style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {}
            b style=(format!("left:{:.1}%", along(estimate.value))) {}
        }
    }
}

pub(super) fn matches(report: &Report) -> Markup {
    html! {
        section.halves {
            @if !report.balance.is_empty() {
                div {
                    h2 { "Balance" }
                    div.card { @for balance in &report.balance { (shares(report, balance)) } }
                }
            }
            @if report.matches > 0 {
                div {
                    h2 { "Match length" }
                    div.card {
                        (lengths(report))
                        p.soft { (report.how_matches_ended()) }
                    }
                }
            }
        }
    }
}

pub(super) fn objectives(report: &Report) -> Markup {
    html! {
        @if !report.objectives.is_empty() {
            section {
                h2 { "Objectives" }
                div.card.scroll { table {
                    thead { tr { th.left { "Objective" } @for heading in report.objective_headings() { th { (heading) } } } }
                    tbody { @for objective in &report.objectives {
                        tr {
                            td.left { (objective.name) " " span.soft.small { "at " (coordinates(objective.position)) } }
                            @for cell in objective.cells() { td { (cell) } }
                        }
                    } }
                } }
            }
        }
    }
}

fn shares(report: &Report, balance: &Balance) -> Markup {
    let parts = || {
        report
            .teams
            .iter()
            .zip(&balance.amounts)
            .zip(&balance.shares)
    };
    let favoured = balance
        .favours
        .and_then(|it| report.teams.get(usize::from(it)));
    html! {
        div.balance {
            p {
                strong { (capitalized(&balance.measure)) }
                @if let Some(team) = favoured { span.tag.bad { "favours " (team.name) } }
            }
            div.bar {
                @for ((team, _), share) in parts() {
                    span style=(format!("flex:{};background:{}", share.value, css_color(team.color))) {}
                }
            }
            p.small {
                @for ((team, amount), share) in parts() {
                    span {
                        (team.name) " " (thousands(amount.round() as u64)) ", " strong { (percent(share.value)) }
                        span.soft { " (" (percent(share.low)) " to " (percent(share.high)) ")" }
                    }
                }
            }
        }
    }
}

fn lengths(report: &Report) -> Markup {
    let all = || report.match_list.iter().filter_map(|row| row.seconds);
    let Some((least, most)) = all().reduce(f64::min).zip(all().reduce(f64::max)) else {
        return html! {};
    };
    let columns = (2 * all().count().isqrt()).min(if most > least { MAX_BINS } else { 1 });
    let (mut bins, step) = (vec![0_u32; columns], (most - least) / columns as f64);
    all().for_each(|it| bins[(((it - least) / step) as usize).min(columns - 1)] += 1);
    let tallest = f64::from(bins.iter().copied().max().unwrap_or(1));
    html! {
        div.histogram {
            @for (bin, count) in bins.into_iter().enumerate() {
                span title=(format!("{count} from {}", seconds(least + step * bin as f64)))
                    style=(format!("height:{:.0}%", 100.0 * f64::from(count) / tallest)) {}
            }
        }
        p.axis.soft.small { span { (seconds(least)) } span { (seconds(most)) } }
    }
}

pub(super) fn changes(comparison: &Comparison) -> Markup {
    let class = |verdict| match verdict {
        Verdict::Better => "good",
        Verdict::Worse => "bad",
        Verdict::Different => "fair",
        Verdict::Chance => "unknown",
    };
    html! {
        div.card.scroll { table {
            thead { tr { th {} th { "Before" } th {} th { "After" } th {} th.left { "Before in grey" } th {} } }
            tbody {
                @for change in &comparison.changes {
                    @let most = 1.1 * change.before.high.max(change.after.high);
                    tr {
                        td.left { (change.subject) }
                        @for it in [change.before, change.after] {
                            td { (change.show(it.value)) }
                            td.left.soft.small { (change.show(it.low)) " to " (change.show(it.high)) }
                        }
                        td { span.unknown { (whisker(change.before, most)) } (whisker(change.after, most)) }
                        td { span.tag.(class(change.verdict)) { (change.verdict.label()) } }
                    }
                }
            }
        } }
    }
}
