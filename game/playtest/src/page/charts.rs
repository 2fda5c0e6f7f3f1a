//! The page's tables and bars: balance, the length of matches, and before and after.

use maud::{Markup, html};

use crate::{
    Balance, Comparison, Estimate, Report, Table, Verdict,
    words::{capitalized, percent, seconds, thousands},
};

const MAX_BINS: usize = 24;

pub(super) fn css_color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A value and its interval, on a track that ends at `most`.
pub(super) fn whisker(report: &Report, estimate: Estimate, most: f64) -> Markup {
    let along = |value: f64| (100.0 * value / most.max(1e-9)).clamp(0.0, 100.0);
    let (low, high) = (along(estimate.low), along(estimate.high));
    html! {
        span.whisker {
            @if report.interval(estimate, percent).is_some() { i style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {} }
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

pub(super) fn table(table: &Table) -> Markup {
    html! {
        section {
            h2 { (table.title) }
            @if !table.caption.is_empty() { p.soft { (table.caption) } }
            div.card.scroll { table {
                thead { tr { th {} @for heading in &table.headings { th { (heading) } } } }
                tbody { @for row in &table.rows {
                    tr.marked[row.stands_out] {
                        td.left { (row.name) }
                        @for (cell, heading) in row.cells.iter().zip(&table.headings) {
                            @if cell.is_empty() && !heading.is_empty() { td.soft { "–" } } @else { td { (cell) } }
                        }
                    }
                } }
            } }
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
                        @if let Some(interval) = report.interval(*share, percent) { span.soft { " (" (interval) ")" } }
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

pub(super) fn changes(comparison: &Comparison, reports: [&Report; 2]) -> Markup {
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
                @for change in comparison.shown() {
                    @let most = 1.1 * change.before.high.max(change.after.high);
                    tr.moved[change.moved.is_some()] {
                        td.left { (change.heading()) }
                        @for (it, report) in [change.before, change.after].into_iter().zip(reports) {
                            td { (change.show(it.value)) }
                            td.left.soft.small { (report.interval(it, |end| change.show(end)).unwrap_or_default()) }
                        }
                        td { span.unknown { (whisker(reports[0], change.before, most)) } (whisker(reports[1], change.after, most)) }
                        td { span.tag.(class(change.verdict)) { (change.verdict.label()) } }
                    }
                }
            }
        } }
    }
}
