//! A report as one HTML page, which needs no script and no other file.

mod charts;
mod picture;
mod starts;
mod sweep;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::picture::{Atlas, Layer};
use crate::{Comparison, Figure, Finding, FindingKind, Report, words::capitalized};

impl Report {
    /// The whole page. With `before`, it also sets the two side by side.
    pub fn page(&self, before: Option<&Self>) -> String {
        let atlas = Atlas::new(self, "now");
        let body = html! {
            (atlas.definitions())
            header {
                p.kicker { "Muster playtest" }
                h1 { (self.map) @if let Some(game_type) = &self.game_type { " " span { (game_type) } } }
                p.soft { (self.setting()) ". " (self.totals()) "." }
            }
            (self.findings_section())
            (self.figures_section())
            @if let Some(before) = before { (comparison(before, self, &atlas)) }
            (atlas.section())
            (charts::matches(self))
            (starts::table(self))
            @for table in self.tables() { (charts::table(&table)) }
            (starts::cards(self, &atlas))
            footer.soft {
                @if self.matches > 1 { "Ranges are 95% confidence intervals, which take whole matches as the samples. " }
                @if self.bots.is_some() { "These are bots' results: people will find things that bots do not." }
            }
        };
        document(&self.title(), &body)
    }

    fn findings_section(&self) -> Markup {
        let label = |kind| match kind {
            FindingKind::FavouredSide => ("bad", "Uneven sides"),
            FindingKind::DeadlyStart => ("bad", "Deadly start"),
            FindingKind::ExposedStart => ("poor", "Exposed start"),
            FindingKind::UnusedObjective => ("poor", "Never taken"),
            FindingKind::StuckBots => ("poor", "Stuck bots"),
            FindingKind::CutOff => ("poor", "No end"),
            FindingKind::MapError => ("bad", "Map error"),
            FindingKind::UnevenApproach => ("bad", "Nearer side"),
            FindingKind::DominantPlace => ("poor", "Dominant place"),
            FindingKind::OneSidedPickup => ("poor", "Owned pickup"),
            FindingKind::UnusedPickup => ("poor", "Never taken"),
            FindingKind::Other => ("poor", "Other"),
        };
        let item = |finding: &Finding, class: &str, words: &str| {
            html! {
                li {
                    span.tag.(class) { (label(finding.kind).1) }
                    span {
                        (words)
                        @if let Some(start) = finding.start { " " a href={ "#start-" (start) } { "See the start" } }
                    }
                }
            }
        };
        html! {
            section {
                h2 { "Findings" }
                ul.findings.card {
                    @for finding in &self.findings { (item(finding, label(finding.kind).0, &finding.message)) }
                    @if self.findings.is_empty() {
                        li { span.tag.(if self.is_all_clear() { "good" } else { "unknown" }) { "None" } span { (self.without_findings()) } }
                    }
                    @for note in self.notes() { li { span.tag.unknown { "Note" } span { (note) } } }
                }
                @if !self.suspicions.is_empty() {
                    h3 { "Suspected" }
                    ul.findings.card {
                        @for suspicion in &self.suspicions { (item(&suspicion.finding, "fair", &suspicion.to_string())) }
                        @if let Some(offer) = self.offer() { li { span {} span.soft { (offer) } } }
                    }
                }
            }
        }
    }

    fn figures_section(&self) -> Markup {
        html! {
            section.figures {
                @for &figure in Figure::ALL {
                    @if let Some(estimate) = self.figures.estimate(figure) {
                        div.card {
                            p.soft { (figure.label()) }
                            p.value { (figure.show(estimate.value)) }
                            @if let Some(interval) = self.interval(estimate, |it| figure.show(it)) { p.soft.small { (interval) } }
                        }
                    }
                }
            }
        }
    }
}

fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Playtest: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

fn comparison(before: &Report, after: &Report, atlas: &Atlas<'_>) -> Markup {
    let comparison = Comparison::new(before, after);
    let earlier = Atlas::new(before, "before");
    html! {
        section {
            h2 { "Before and after" }
            @for note in &comparison.notes { p.soft { (note) } }
            (charts::changes(&comparison, [before, after]))
            (earlier.definitions())
            @for (storey, &height) in after.plan.storeys.iter().enumerate().rev() {
                h3 { (capitalized(&atlas.storey_name(storey))) }
                div.pictures {
                    (earlier.figure(before.plan.storey_of(height), Some(Layer::Deaths), "Before: where players die"))
                    (atlas.figure(storey, Some(Layer::Deaths), "After: where players die"))
                }
            }
        }
    }
}
