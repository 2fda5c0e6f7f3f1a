//! A sweep's page: a chart of each measure, and the same as a table.

use maud::{Markup, html};

use super::document;
use crate::sweep::{Series, Sweep};

/// A chart's size, and the edges of its plot within that.
const SIZE: [f64; 2] = [360.0, 200.0];
const LEFT: f64 = 46.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 176.0;
/// Of a label's letter, on average.
const LETTER_WIDTH: f64 = 6.0;

impl Sweep {
    pub(crate) fn page(&self) -> String {
        let (series, remarks) = (self.series(), self.remarks());
        let body = html! {
            header {
                p.kicker { "Muster sweep" }
                h1 { (self.title()) }
                p.soft { "One playtest for each value, on the same seeds. Bars are 95% confidence intervals." }
            }
            section.cards { @for one in &series { figure.card { strong { (one.label) } (self.chart(one)) } } }
            section { div.card.scroll { table {
                thead { tr { th.left { (self.key) } @for it in &self.values { th { (it.value) } } } }
                tbody {
                    tr { td.left { "Matches" } @for report in self.reports() { td { (report.matches) } } }
                    @for one in &series { tr {
                        td.left { (one.label) }
                        @for estimate in &one.estimates { td {
                            @if let Some(it) = *estimate {
                                (one.show(it.value)) p.soft.small { (one.show_interval(it)) }
                            } @else { "-" }
                        } }
                    } }
                }
            } } }
            section {
                h2 { "Findings" }
                ul.findings.card {
                    @for (name, text) in &remarks { li { strong { (name) } span { (text) } } }
                    @if remarks.is_empty() { li { span.tag.good { "None" } span { "No value gave a finding." } } }
                }
            }
            footer.soft { "These are bots' results: people will find things that bots do not." }
        };
        document(&self.title(), &body)
    }

    /// Values stand evenly apart, since they need not be numbers. The scale begins at 0.
    fn chart(&self, series: &Series) -> Markup {
        let highs = series.estimates.iter().flatten().map(|it| it.high);
        let most = round_up(highs.chain(series.even).fold(0.0, f64::max));
        let step = (SIZE[0] - LEFT) / self.values.len().max(1) as f64;
        let x = |at: usize| format!("{:.1}", LEFT + step * (at as f64 + 0.5));
        let y = |value: f64| format!("{:.1}", BOTTOM - (BOTTOM - TOP) * value / most);
        let known =
            || (series.estimates.iter().enumerate()).filter_map(|(at, it)| Some((at, (*it)?)));
        let points: Vec<_> =
            (known().map(|(at, it)| format!("{},{}", x(at), y(it.value)))).collect();
        let are_numbers = self.values.iter().all(|it| it.value.parse::<f64>().is_ok());
        html! {
            svg.chart viewBox=(format!("0 0 {} {}", SIZE[0], SIZE[1])) role="img" aria-label=(series.label) {
                @for value in [0.0, most / 2.0, most] {
                    line.grid x1=(LEFT) x2=(SIZE[0]) y1=(y(value)) y2=(y(value)) {}
                    text.scale x=(LEFT - 6.0) y=(y(value)) { (series.show(value)) }
                }
                @if let Some(even) = series.even { line.even x1=(LEFT) x2=(SIZE[0]) y1=(y(even)) y2=(y(even)) {} }
                @if are_numbers { polyline points=(points.join(" ")) {} }
                @for (at, it) in known() {
                    line.interval x1=(x(at)) x2=(x(at)) y1=(y(it.low)) y2=(y(it.high)) {}
                    circle cx=(x(at)) cy=(y(it.value)) r="4" { title { (series.show(it.value)) } }
                }
                @for (at, it) in self.values.iter().enumerate() {
                    @let is_long = it.value.chars().count() as f64 * LETTER_WIDTH > step - 4.0;
                    text x=(x(at)) y=(BOTTOM + 17.0) textLength=[is_long.then_some(step - 4.0)]
                        lengthAdjust="spacingAndGlyphs" { (it.value) }
                }
            }
        }
    }
}

/// The next number whose half is round too.
fn round_up(value: f64) -> f64 {
    let value = value.max(0.01);
    let unit = 10_f64.powf(value.log10().floor());
    let mut steps = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].into_iter();
    unit * steps.find(|it| it * unit >= value).unwrap_or(10.0)
}
