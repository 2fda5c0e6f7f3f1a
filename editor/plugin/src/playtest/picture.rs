//! What a playtest puts on the level: the heat, the grades, and the spawn that is being explained.

use std::f32::consts::TAU;

use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_muster::{
    Quat, Vec3,
    map::Map,
    playtest::{Figure, Grade, Judgement, StartRow},
};

use super::{Results, paint::Paint, run::Outcome};
use crate::{gizmos::Pen, labels::Label, words};

/// From nothing to the most. It gets lighter all the way, so it reads without its hues too.
const RAMP: [[u8; 3]; 6] = [
    [16, 14, 58],
    [84, 22, 130],
    [176, 42, 118],
    [238, 90, 56],
    [252, 178, 30],
    [255, 252, 190],
];
/// Dims the level behind a storey that is painted alone.
const DUSK: Color = Color::from_rgba(58, 58, 62, 200);
const KILLER: Color = Color::opaque(255, 70, 60);
/// Of a grade's disc, in metres.
const RADIUS: f32 = 0.95;
const LIFT: Vec3 = Vec3::new(0.0, 0.02, 0.0);

pub(super) fn heat_color(share: f32) -> Color {
    let at = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let step = (at as usize).min(RAMP.len() - 2);
    let [low, high] = [step, step + 1].map(|step| Vec3::from(RAMP[step].map(f32::from)));
    let [r, g, b] = low
        .lerp(high, at - step as f32)
        .to_array()
        .map(|it| it as u8);
    Color::opaque(r, g, b)
}

pub(super) fn grade_color(grade: Grade) -> Color {
    match grade {
        Grade::Good => words::GOOD,
        Grade::Fair => Color::opaque(232, 226, 110),
        Grade::Poor => Color::opaque(255, 170, 70),
        Grade::Bad => words::BAD,
        _ => Color::opaque(185, 185, 185),
    }
}

/// "bad, 31%".
pub(super) fn grade_words(start: &StartRow) -> String {
    let share = |it: Judgement| Figure::EarlyDeaths.show(it.early_deaths.value);
    match (start.grade, start.judgement().map(share)) {
        (Grade::Unknown, None) => "unused".into(),
        (Grade::Unknown, _) => "ungraded".into(),
        (grade, None) => grade.as_str().into(),
        (grade, Some(share)) => format!("{}, {share}", grade.as_str()),
    }
}

/// Dims the level behind what is painted next, by a sheet at `height` that shows through.
pub(super) fn dim(paint: &mut Paint, height: f32) {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    paint.polygon(corners.map(|[x, z]| (Vec3::new(x * Map::REACH, height, z * Map::REACH), DUSK)));
}

pub(super) fn paint(results: &Results) -> Paint {
    let (view, outcome, mut paint) = (results.view, results.painted(), Paint::default());
    paint.shows_through = view.storey.is_some();
    if let Some(&height) = view
        .storey
        .and_then(|at| outcome.report.plan.storeys.get(at))
    {
        dim(&mut paint, height);
    }
    // The killer's line would be lost in the heat.
    if let Some(layer) = view.layer.filter(|_| results.explained().is_none()) {
        let top = results.top(layer).max(f32::MIN_POSITIVE);
        // On its own floor it lets the level show. Through others, they must not confuse it.
        let least = if paint.shows_through { 235.0 } else { 165.0 };
        let tiles = outcome.floor.tiles.iter();
        for tile in tiles.filter(|tile| view.storey.is_none_or(|it| it == tile.storey)) {
            paint.polygon(tile.corners.iter().map(|corner| {
                let share = (corner.rates[layer as usize] / top).min(1.0);
                let alpha = least + (245.0 - least) * share.sqrt();
                let color = heat_color(share).with_new_alpha(alpha as u8);
                (corner.position + LIFT, color)
            }));
        }
    }
    for (_, start) in starts(outcome, view.storey) {
        for (radius, color) in [
            (RADIUS + 0.12, Color::BLACK),
            (RADIUS, grade_color(start.grade)),
        ] {
            let turns = (0..24_u8).map(|it| Quat::from_rotation_y(TAU * f32::from(it) / 24.0));
            let middle = Vec3::from(start.position) + LIFT;
            paint.polygon(turns.map(|turn| (middle + turn * Vec3::X * radius, color)));
        }
    }
    paint
}

fn starts(outcome: &Outcome, storey: Option<usize>) -> impl Iterator<Item = (usize, &StartRow)> {
    let report = &outcome.report;
    let is_on = move |y| storey.is_none_or(|storey| storey == report.plan.storey_of(y));
    let starts = report.starts.iter().enumerate();
    starts.filter(move |(_, start)| start.enabled && is_on(start.position[1]))
}

/// Draws what changes too often to be paint, and gives the labels.
pub(super) fn annotate(results: &Results, lines: &mut Vec<Line>) -> Vec<Label> {
    if let Some(labels) = explain(results, lines) {
        return labels;
    }
    let outcome = results.painted();
    let survey = &outcome.subject.survey;
    let head = Vec3::Y * survey.pawn_size().height;
    let label = |(at, start): (usize, &StartRow)| {
        let text = format!("{}: {}", start.name, grade_words(start));
        let label = Label::new(
            Vec3::from(start.position) + head,
            text,
            grade_color(start.grade),
        );
        Label {
            from_afar: Some(grade_words(start)).filter(|_| results.open_start != Some(at)),
            node: outcome.start_node(at),
            shows_through: results.view.storey.is_some(),
            ..label
        }
    };
    starts(outcome, results.view.storey).map(label).collect()
}

/// A line from the killer's eye to the victim's, and each candidate's score.
fn explain(results: &Results, lines: &mut Vec<Line>) -> Option<Vec<Label>> {
    let (start, spawn) = results.explained()?;
    let survey = &results.after.subject.survey;
    let (feet, eye) = (Vec3::from(start.position), Vec3::Y * survey.eye_height());
    let head = Vec3::Y * survey.pawn_size().height;
    let mut labels = Vec::new();
    let mut name = |at: Vec3, text: String| {
        labels.push(Label {
            shows_through: true,
            ..Label::new(at + head, text, words::BAD)
        });
    };
    name(
        feet,
        format!("{}: dead after {:.1} s", start.name, spawn.seconds),
    );
    if let Some(killer) = spawn.killed_from.map(Vec3::from) {
        let far = killer.distance(feet);
        name(
            killer,
            format!("Killer: {}, {far:.0} m from the start", spawn.cause),
        );
        let mut pen = Pen(lines, KILLER);
        pen.path([killer, killer + eye, feet + eye]);
        pen.arrowhead(killer + eye, feet + eye);
        for radius in [0.3, 0.6] {
            pen.ring(killer + LIFT, radius);
        }
    }
    let scored = spawn.explanation.iter().flat_map(|why| {
        let candidates = why.candidates.iter().enumerate();
        candidates.filter(|(at, _)| *at != why.chosen)
    });
    labels.extend(scored.map(|(_, other)| {
        let (score, grey) = (format!("{:.1}", other.score), Color::opaque(215, 215, 215));
        let text = format!("{}: scored {score}", other.start);
        Label {
            from_afar: Some(score),
            ..Label::new(Vec3::from(other.position) + head, text, grey)
        }
    }));
    Some(labels)
}
