//! Saying in words why a spawn policy took the start that it did.

use muster_world::{ScoreTerm, SpawnExplanation, StartScore};

use crate::{
    BadSpawn,
    words::{count, list},
};

/// A term that moves a score by less than this is not worth naming.
const LEAST_TERM: f32 = 0.05;
/// Nor is one under this share of the start's largest.
const LEAST_SHARE: f32 = 0.25;
const MAX_NAMED: usize = 3;

impl BadSpawn {
    /// The starts that the policy chose from, each with what counted most for and against it in
    /// words. The one that it took comes first, and then the best.
    pub fn scores(&self) -> Vec<(&StartScore, String)> {
        let ranked = self.explanation.iter().flat_map(ranked);
        ranked.map(|start| (start, marks(start))).collect()
    }
}

fn ranked(why: &SpawnExplanation) -> Vec<&StartScore> {
    let mut ranked: Vec<_> = why.candidates.iter().enumerate().collect();
    ranked.sort_by(|a, b| {
        let is_chosen = (b.0 == why.chosen).cmp(&(a.0 == why.chosen));
        is_chosen.then(b.1.score.total_cmp(&a.1.score))
    });
    ranked.into_iter().map(|(_, start)| start).collect()
}

/// What a term stands for. One of a game's own policy goes by its name.
fn phrase(term: &str) -> String {
    match term {
        "seen" => "enemies in sight",
        "watched" => "enemies looking that way",
        "seen_soon" => "enemies about to come into sight",
        "seen_later" => "enemies on their way",
        "near" => "enemies a short walk away",
        "remote" => "a long walk to the fight",
        "deaths" => "recent deaths nearby",
        "record" => "a record of quick deaths",
        "mishaps" => "a record of deaths by no opponent's hand",
        "deadly" => "a fatal fall or a Kill Volume",
        "action" => "a fight close at hand",
        "threats" => "a live threat nearby",
        "objective" => "an objective nearby",
        "teammates" => "teammates nearby",
        "zones" => "a Spawn Zone",
        "reuse" => "recent use",
        "occupied" => "someone standing there",
        "distance" => "distance from the last death",
        own => return own.replace('_', " "),
    }
    .into()
}

/// The weightiest of the terms that count for a start (`sign` 1) or against it (-1).
fn weightiest(start: &StartScore, sign: f32) -> Option<String> {
    let weight = |term: &ScoreTerm| term.value * sign;
    let largest = start
        .terms
        .iter()
        .map(|it| it.value.abs())
        .fold(0.0, f32::max);
    let least = (LEAST_SHARE * largest).max(LEAST_TERM);
    let counts = |term: &&ScoreTerm| term.name != "luck" && weight(term) >= least;
    let mut terms: Vec<_> = start.terms.iter().filter(counts).collect();
    terms.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let phrases = terms.iter().take(MAX_NAMED).map(|term| phrase(&term.name));
    Some(list(phrases)).filter(|it| !it.is_empty())
}

fn marks(start: &StartScore) -> String {
    let marks = [("up", 1.0), ("down", -1.0)].into_iter();
    let marks =
        marks.filter_map(|(way, sign)| Some(format!("{way} for {}", weightiest(start, sign)?)));
    match marks.collect::<Vec<_>>().join("; ") {
        marks if marks.is_empty() => String::new(),
        marks => format!("Marked {marks}."),
    }
}

/// What set the chosen start above the next best.
fn decision(chosen: &StartScore, next: &StartScore) -> String {
    let value = |start: &StartScore, name: &str| -> f32 {
        let terms = start.terms.iter().filter(|term| term.name == name);
        terms.map(|term| term.value).sum()
    };
    let names = chosen
        .terms
        .iter()
        .chain(&next.terms)
        .map(|term| &*term.name);
    let gaps = names.map(|name| (name, value(chosen, name) - value(next, name)));
    let other = &next.start;
    match gaps.max_by(|a, b| a.1.total_cmp(&b.1)) {
        _ if next.score > chosen.score => format!("{other} scored higher"),
        Some((name, gap)) if name != "luck" && gap > 0.0 => match value(next, name) < 0.0 {
            true => format!("the next best, {other}, lost more for {}", phrase(name)),
            false => format!("it beat the next best, {other}, on {}", phrase(name)),
        },
        _ => format!("{other} was about as good, and chance decided"),
    }
}

pub(crate) fn in_words(why: &SpawnExplanation) -> String {
    let (ranked, policy) = (ranked(why), &why.policy);
    let starts = count(ranked.len() as u64, "start");
    let mut words = match ranked[..] {
        [] => return String::new(),
        [_] => "It was the only start with room.".into(),
        _ if policy.eq_ignore_ascii_case("random") => {
            format!("It was drawn at random from {starts}.")
        }
        _ if ranked.iter().all(|start| start.terms.is_empty()) => {
            format!("The policy {policy} took it from {starts}, and gave no reasons.")
        }
        [chosen, next, ..] => {
            let decision = decision(chosen, next);
            format!("The policy {policy} took it from {starts}: {decision}.")
        }
    };
    if let Some(against) = ranked.first().and_then(|it| weightiest(it, -1.0)) {
        words += &format!(" It was itself marked down for {against}.");
    }
    if why.waited > 0.0 {
        words += &format!(
            " The player had waited {:.1} s for a better one.",
            why.waited
        );
    }
    words
}
