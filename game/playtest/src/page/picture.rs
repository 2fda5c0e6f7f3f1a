//! The level from above, storey by storey, as SVG in metres: X runs to the right and Z down.

use std::{collections::BTreeMap, f32::consts::PI, fmt::Write};

use maud::{Markup, html};
use muster_world::Vec2;

use super::charts::css_color;
use crate::{
    Cell, Judgement, ObjectiveRow, Report, Spot, StartRow,
    words::{capitalized, count},
};

/// Steps of colour in a heat map.
const SHADES: usize = 7;
/// A report may be a stranger's, with any number of things to draw on each storey.
const MAX_RINGS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Deaths,
    Kills,
    Walking,
}

impl Layer {
    fn amount(self, cell: &Cell) -> u32 {
        match self {
            Self::Deaths => cell.deaths,
            Self::Kills => cell.kills,
            Self::Walking => cell.walked,
        }
    }

    fn class(self) -> &'static str {
        match self {
            Self::Deaths => "deaths",
            Self::Kills => "kills",
            Self::Walking => "walking",
        }
    }
}

/// The pictures of one report, which share its floors.
pub(super) struct Atlas<'a> {
    report: &'a Report,
    /// Begins the ids of its definitions.
    id: &'static str,
    corner: Vec2,
    size: Vec2,
    /// The radius of a marker, which is the same on the screen for any level.
    unit: f32,
}

impl<'a> Atlas<'a> {
    pub fn new(report: &'a Report, id: &'static str) -> Self {
        let floors = report.plan.floors.iter();
        let corners =
            floors.flat_map(|&[x0, z0, x1, z1, _]| [Vec2::new(x0, z0), Vec2::new(x1, z1)]);
        let points = corners.chain(report.starts.iter().map(|it| flat(it.position)));
        let min = points.clone().reduce(Vec2::min).unwrap_or_default();
        let size = points.reduce(Vec2::max).unwrap_or_default() - min;
        let unit = size.x.max(size.y * 1.1).max(10.0) / 50.0;
        let border = 1.5 * unit + report.plan.margin;
        Self {
            report,
            id,
            corner: min - border,
            size: size + 2.0 * border,
            unit,
        }
    }

    pub fn storey_name(&self, storey: usize) -> String {
        let storeys = &self.report.plan.storeys;
        let height = storeys.get(storey).copied().unwrap_or_default().round() + 0.0;
        match (storeys.len(), storey) {
            (1, _) => "the floor".into(),
            (2, 0) => format!("lower storey, at {height} m"),
            (2, _) => format!("upper storey, at {height} m"),
            _ => format!("storey {}, at {height} m", storey + 1),
        }
    }

    /// Each storey's floors, in bands of height, for all its pictures to refer to.
    pub fn definitions(&self) -> Markup {
        let (plan, id) = (&self.report.plan, self.id);
        let mut bands = BTreeMap::<(usize, i32), String>::new();
        for &[x0, z0, x1, z1, height] in &plan.floors {
            let ([x0, z0], [x1, z1]) = (
                [x0, z0].map(|it| it - plan.margin),
                [x1, z1].map(|it| it + plan.margin),
            );
            let band = bands.entry((plan.storey_of(height), (height * 2.0).round() as i32));
            _ = write!(
                band.or_default(),
                "M{x0:.2} {z0:.2}H{x1:.2}V{z1:.2}H{x0:.2}z"
            );
        }
        let edge = self.unit * 0.16;
        let link = |storey: usize, band: i32| format!("#{id}-{storey}-{band}");
        html! {
            svg.definitions aria-hidden="true" { defs {
                filter id={ (id) "-blur" } filterUnits="userSpaceOnUse" x=(self.corner.x) y=(self.corner.y) width=(self.size.x) height=(self.size.y) {
                    feGaussianBlur stdDeviation=(self.report.heat.cell_size * 0.45) {}
                }
                @for ((storey, band), path) in &bands { path id={ (id) "-" (storey) "-" (band) } d=(path) {} }
                @for (storey, height) in plan.storeys.iter().enumerate() {
                    @let own = || bands.keys().filter(move |it| it.0 == storey).map(|it| it.1);
                    g id={ (id) "-floor-" (storey) } {
                        @for band in own() {
                            @let lift = (55.0 + 22.0 * (band as f32 / 2.0 - height)).clamp(0.0, 100.0);
                            use href=(link(storey, band)) class="edge" stroke-width=(edge) {}
                            use href=(link(storey, band)) class="floor" style=(format!("--lift:{lift:.0}%")) {}
                        }
                    }
                    g id={ (id) "-shape-" (storey) } { @for band in own() { use href=(link(storey, band)) {} } }
                    mask id={ (id) "-mask-" (storey) } maskUnits="userSpaceOnUse" x=(self.corner.x) y=(self.corner.y) width=(self.size.x) height=(self.size.y) {
                        rect x=(self.corner.x) y=(self.corner.y) width=(self.size.x) height=(self.size.y) fill="#444" {}
                        use href={ "#" (id) "-shape-" (storey) } fill="#fff" {}
                    }
                }
            } }
        }
    }

    pub fn section(&self) -> Markup {
        let cells = &self.report.heat.cells;
        let layers = [
            (Layer::Deaths, "Where players die"),
            (Layer::Kills, "Where they kill from"),
            (Layer::Walking, "Where they walk"),
        ];
        let layers = layers.into_iter();
        let layers = layers.filter(|(layer, _)| cells.iter().any(|it| layer.amount(it) > 0));
        let layers: Vec<_> = layers.collect();
        html! {
            section {
                h2 { "The level from above" }
                p.soft { "X runs to the right and Z down. Lighter floor is higher, and the other storeys are faint. Each colour has one scale for all storeys. "
                    @if !self.report.pickups.is_empty() { "A small square is a pickup, and red if nobody took it. " }
                    @if !self.report.strong_places.is_empty() { "A ring among the kills is a strong place. " }
                    @if self.report.unwalked.as_ref().is_some_and(|it| !it.pieces.is_empty()) { "A ring among the walking is floor that nobody walks." }
                }
                @for storey in (0..self.report.plan.storeys.len()).rev() {
                    h3 { (capitalized(&self.storey_name(storey))) }
                    div.pictures.tall[self.size.y > 1.3 * self.size.x] {
                        (self.figure(storey, None, if self.report.objectives.is_empty() { "Starts" } else { "Starts and objectives" }))
                        @for &(layer, caption) in &layers { (self.figure(storey, Some(layer), caption)) }
                    }
                }
            }
        }
    }

    /// One storey, with a layer of heat or with none.
    pub fn figure(&self, storey: usize, layer: Option<Layer>, caption: &str) -> Markup {
        let (report, id) = (self.report, self.id);
        let starts = report.starts.iter().enumerate();
        let starts = starts.filter(|(_, it)| report.plan.storey_of(it.position[1]) == storey);
        let objectives = report.objectives.iter();
        let objectives = objectives.filter(|it| report.plan.storey_of(it.position[1]) == storey);
        html! {
            figure.card.(layer.map_or("bare", Layer::class)) {
                figcaption.spread {
                    strong { (caption) }
                    @if layer.is_some() {
                        span.soft.small { "less" span.ramp {} "more" }
                    } @else {
                        span.soft.small { @for grade in ["good", "fair", "poor", "bad", "unknown"] { span.key.(grade) {} (grade) } }
                    }
                }
                svg viewBox=(self.view_box()) role="img" aria-label=(caption) {
                    (self.floors(storey))
                    @if let Some(layer) = layer {
                        g mask={ "url(#" (id) "-mask-" (storey) ")" } { g filter={ "url(#" (id) "-blur)" } {
                            @for (shade, path) in self.shades(storey, layer).iter().enumerate() {
                                path class={ "shade-" (shade) } d=(path) {}
                            }
                        } }
                    } @else {
                        (self.ruler())
                    }
                    (self.notes(storey, layer))
                    @for objective in objectives.clone() { (self.objective(objective)) }
                    @for (at, start) in starts { (self.marker(at, start, if layer.is_some() { 0.7 } else { 1.0 })) }
                    @if layer.is_none() { @for objective in objectives { (self.label(objective)) } }
                }
            }
        }
    }

    /// Pickups on the bare floor, strong places among the kills, and unwalked floor among the walking.
    fn notes(&self, storey: usize, layer: Option<Layer>) -> Markup {
        let report = self.report;
        let is_here = |position: [f32; 3]| report.plan.storey_of(position[1]) == storey;
        let rings: Vec<_> = match layer {
            Some(Layer::Kills) => report
                .strong_places
                .iter()
                .map(|it| (&it.spot, 4.0, "Strong place"))
                .collect(),
            Some(Layer::Walking) => {
                let pieces = report
                    .unwalked
                    .iter()
                    .flat_map(|it| &it.pieces)
                    .take(MAX_RINGS);
                pieces
                    .map(|it| (it, (it.count as f32 / PI).sqrt(), "Nobody walks here"))
                    .collect()
            }
            _ => Vec::new(),
        };
        html! {
            @for pickup in report.pickups.iter().filter(|it| layer.is_none() && is_here(it.position)) {
                g.pickup.idle[pickup.takes == 0] transform=(self.placing(pickup.position, 1.0)) {
                    title { (capitalized(&pickup.gives)) ": " (count(pickup.takes, "take")) }
                    rect x="-4" y="-4" width="8" height="8" {}
                }
            }
            @for (spot, radius, what) in rings.into_iter().filter(|it| is_here(it.0.position)) {
                g.objective style="--tone:var(--ink)" transform=(self.placing(spot.position, 1.0)) {
                    title { (what) ": " (spot) }
                    circle r=(radius * 10.0 / self.unit) {}
                }
            }
        }
    }

    /// A start, with lines to where it is seen and killed from.
    pub fn surroundings(&self, at: usize, start: &StartRow, judged: &Judgement) -> Markup {
        let from = flat(start.position);
        let rays = |class: &str, spots: &[Spot], largest: f32| {
            let most = spots
                .iter()
                .map(|spot| spot.count)
                .max()
                .unwrap_or(1)
                .max(1);
            html! {
                @for spot in spots {
                    @let (to, size) = (flat(spot.position), (spot.count as f32 / most as f32).sqrt());
                    g class=(class) {
                        title { (spot) ": " (spot.count) }
                        line x1=(from.x) y1=(from.y) x2=(to.x) y2=(to.y) stroke-width=(self.unit * 0.22) {}
                        circle cx=(to.x) cy=(to.y) r=(self.unit * (0.4 + largest * size)) {}
                    }
                }
            }
        };
        html! {
            svg viewBox=(self.view_box()) role="img" aria-label=(start.name) {
                (self.floors(self.report.plan.storey_of(start.position[1])))
                (rays("seen", &judged.seen_from, 1.6))
                (rays("killer", &judged.killed_from, 0.9))
                (self.marker(at, start, 1.7))
            }
        }
    }

    fn view_box(&self) -> String {
        let (corner, size) = (self.corner, self.size);
        format!("{} {} {} {}", corner.x, corner.y, size.x, size.y)
    }

    fn floors(&self, storey: usize) -> Markup {
        html! {
            @for other in 0..self.report.plan.storeys.len() {
                use href={ "#" (self.id) "-shape-" (other) } class="faint" {}
            }
            use href={ "#" (self.id) "-floor-" (storey) } {}
        }
    }

    fn marker(&self, at: usize, start: &StartRow, scale: f32) -> Markup {
        html! {
            g.marker.(start.grade.as_str()) transform=(self.placing(start.position, scale)) {
                title { (start.name) ": " (start.grade.as_str()) }
                circle r="10" {}
                text y="4" { (at + 1) }
            }
        }
    }

    /// An item is a diamond, and a zone or a destination is its circle.
    fn objective(&self, objective: &ObjectiveRow) -> Markup {
        let side = objective
            .side
            .and_then(|it| self.report.teams.get(usize::from(it)));
        let color = side.map_or("var(--ink)".into(), |team| css_color(team.color));
        let radius = (objective.radius * 10.0 / self.unit).max(9.0);
        let is_item = objective.is_portable();
        html! {
            g.objective style={ "--tone:" (color) } transform=(self.placing(objective.position, 1.0)) {
                title { (objective.label) }
                @if is_item { path d="M0 -8L6 0L0 8L-6 0z" {} } @else { circle r=(radius) {} }
            }
        }
    }

    /// Its name, on the side toward the middle, where the picture's edge cannot cut it. An item
    /// often stands in a destination, so it takes the lower of two lines.
    fn label(&self, objective: &ObjectiveRow) -> Markup {
        let is_left = objective.position[0] <= self.corner.x + self.size.x / 2.0;
        let (x, anchor) = if is_left { (20, "start") } else { (-20, "end") };
        let y = if objective.is_portable() { 11 } else { -3 };
        html! {
            g.objective transform=(self.placing(objective.position, 1.0)) {
                text x=(x) y=(y) text-anchor=(anchor) { (objective.label) }
            }
        }
    }

    /// For a drawing whose radius is 10. Browsers set text badly at sizes near 1.
    fn placing(&self, [x, _, z]: [f32; 3], scale: f32) -> String {
        format!("translate({x} {z}) scale({})", self.unit * scale / 10.0)
    }

    fn ruler(&self) -> Markup {
        let metres = 10_f32.powf((self.size.x / 4.0).log10().floor());
        let at = [
            self.corner.x + self.unit,
            0.0,
            self.corner.y + self.size.y - 0.4 * self.unit,
        ];
        let length = metres * 10.0 / self.unit;
        html! {
            g.ruler transform=(self.placing(at, 1.0)) {
                path d={ "M0 -4V0H" (length) "V-4" } {}
                text x=(length + 4.0) y="1" { (metres) " m" }
            }
        }
    }

    /// The outline of the cells of each shade. Counts are spread over their neighbours, and the
    /// hottest fiftieth share the last shade, so that one spike does not wash the rest out.
    fn shades(&self, storey: usize, layer: Layer) -> [String; SHADES] {
        let (heat, plan) = (&self.report.heat, &self.report.plan);
        let mut spread = BTreeMap::<(usize, i64, i64), f32>::new();
        for cell in heat.cells.iter().filter(|cell| layer.amount(cell) > 0) {
            let at = (flat(cell.position) / heat.cell_size)
                .floor()
                .as_ivec2()
                .as_i64vec2();
            for (x, z) in (-1..=1_i64).flat_map(|x| (-1..=1_i64).map(move |z| (x, z))) {
                let weight = ((2 - x.abs()) * (2 - z.abs())) as f32;
                let key = (plan.storey_of(cell.position[1]), at.x + x, at.y + z);
                *spread.entry(key).or_default() += weight * layer.amount(cell) as f32;
            }
        }
        let mut sorted: Vec<_> = spread.values().copied().collect();
        sorted.sort_by(f32::total_cmp);
        let hottest = sorted.get(sorted.len() * 49 / 50).copied().unwrap_or(1.0);
        let mut paths: [String; SHADES] = Default::default();
        let size = heat.cell_size;
        for (&(_, x, z), amount) in spread.iter().filter(|(key, _)| key.0 == storey) {
            let shade = ((amount / hottest * SHADES as f32) as usize).min(SHADES - 1);
            let (x, z) = (x as f32 * size, z as f32 * size);
            _ = write!(paths[shade], "M{x} {z}h{size}v{size}h-{size}z");
        }
        paths
    }
}

fn flat([x, _, z]: [f32; 3]) -> Vec2 {
    Vec2::new(x, z)
}
