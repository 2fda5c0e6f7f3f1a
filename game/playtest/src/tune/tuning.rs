//! What came of a search: whether its starts are really better, and by how much.

use std::fmt;

use glam::Vec3;
use muster_space::Transform;
use serde::Serialize;

use super::{Session, reasons, search::Search};
use crate::{
    Estimate, Figure, FindingKind, Report,
    words::{count, list},
};

/// The figures that are set side by side.
const FIGURES: [Figure; 4] = [
    Figure::EarlyDeaths,
    Figure::SpawnDeaths,
    Figure::SeenAtSpawn,
    Figure::SecondsToContact,
];

/// The outcome of a [`Tuner`](crate::Tuner). It displays as text for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// What was found, in a sentence or two.
    pub summary: String,
    /// What to change, all together. Empty unless the gain is beyond chance.
    pub moves: Vec<StartMove>,
    /// The designer's starts beside the best that were found, taken at random, on seeds that the
    /// search never saw. Empty if it found no others.
    pub gains: Vec<Gain>,
    /// The same by the rules' own spawn policy. Empty if that is `random`.
    pub as_played: Vec<Gain>,
    /// How it was measured, and what was kept.
    pub notes: Vec<String>,
    /// The playtest of the designer's starts, taken at random.
    #[serde(skip)]
    pub before: Report,
    /// The same after the moves, if there are any.
    #[serde(skip)]
    pub after: Option<Report>,
}

/// A new place or facing for one start.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StartMove {
    /// Its place among the map's starts.
    pub start: usize,
    /// The name of its node.
    pub name: String,
    /// Where its feet are.
    pub from: [f32; 3],
    /// Where they should be.
    pub to: [f32; 3],
    /// How it faces, in radians from +Z toward +X.
    pub from_yaw: f32,
    /// How it should face.
    pub to_yaw: f32,
    /// Why, in a sentence or two.
    pub reason: String,
}

/// One figure, with the designer's starts and with the new ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// Which.
    pub figure: Figure,
    /// With the designer's starts.
    pub before: Estimate,
    /// With the new ones.
    pub after: Estimate,
    /// After over before, with its 95% interval; `None` if before may be 0.
    pub ratio: Option<Estimate>,
}

/// A playtest of the designer's starts, and the same of the new ones if they differ.
pub(super) struct Trial {
    pub before: Report,
    pub after: Option<Report>,
}

impl Trial {
    fn gains(&self) -> Vec<Gain> {
        let gain = |figure| {
            let before = self.before.figures.estimate(figure)?;
            let after = self.after.as_ref()?.figures.estimate(figure)?;
            Some(Gain {
                figure,
                before,
                after,
                ratio: ratio(before, after),
            })
        };
        FIGURES.into_iter().filter_map(gain).collect()
    }

    /// What the new starts have broken, if anything.
    fn harm(&self) -> Option<&'static str> {
        let (before, after) = (&self.before, self.after.as_ref()?);
        let is_new = |kind| {
            let has = |report: &Report| report.findings.iter().any(|it| it.kind == kind);
            has(after) && !has(before)
        };
        let [was, is] = [before, after].map(|it| it.figures.estimate(Figure::EarlyDeaths));
        let is_deadlier = was.zip(is).and_then(|(was, is)| ratio(is, was));
        let harms = [
            (
                after.failures.len() > before.failures.len(),
                "more matches fail",
            ),
            (
                is_deadlier.is_some_and(|it| it.high < 1.0),
                "more players die early",
            ),
            (is_new(FindingKind::FavouredSide), "one side is favoured"),
            (is_new(FindingKind::StuckBots), "bots get stuck"),
        ];
        harms.into_iter().find(|it| it.0).map(|it| it.1)
    }
}

/// Combines the ends of the two intervals on the scale of logarithms (Zou and Donner's method).
fn ratio(before: Estimate, after: Estimate) -> Option<Estimate> {
    let value = after.value / before.value;
    let reach = |a: f64, b: f64| a.ln().hypot(b.ln()).exp();
    let interval = match after.value > 0.0 {
        true => [
            value / reach(after.low / after.value, before.high / before.value),
            value * reach(after.high / after.value, before.low / before.value),
        ],
        false => [0.0, after.high / before.low],
    };
    (before.low > 0.0).then(|| Estimate::new(value, interval))
}

impl Tuning {
    /// From the trial with starts taken at random, and the one by the rules' own policy.
    pub(super) fn new(
        session: &Session<'_>,
        search: &Search<'_>,
        poses: &[Transform],
        (random, played): (Trial, Option<Trial>),
    ) -> Self {
        let gains = random.gains();
        let harm = random.harm().or(played.as_ref().and_then(Trial::harm));
        let judged = judge(&gains, harm, session.tuner.max_contact_ratio);
        let after = random.after.filter(|_| judged.is_ok());
        let numbers = session.map.starts().iter().enumerate();
        let numbers = numbers
            .filter(|(_, it)| it.enabled)
            .map(|(number, _)| number);
        let moves = numbers
            .zip(poses)
            .enumerate()
            .filter_map(|(at, (number, to))| {
                let (start, after) = (&search.starts[at], after.as_ref()?);
                (start.transform != *to).then(|| StartMove {
                    start: number,
                    name: start.name.clone(),
                    from: start.transform.position.to_array(),
                    to: to.position.to_array(),
                    from_yaw: start.transform.yaw(),
                    to_yaw: to.yaw(),
                    reason: reasons::of_move(search, at, *to, [&random.before, after]),
                })
            });
        let moves: Vec<_> = moves.collect();
        Self {
            summary: match judged {
                Ok(gain) => format!(
                    "Changing {} of {} {gain}.",
                    moves.len(),
                    count(poses.len() as u64, "start")
                ),
                Err(cause) => format!("No gain, so nothing is changed: {cause}."),
            },
            moves,
            gains,
            as_played: played.as_ref().map(Trial::gains).unwrap_or_default(),
            notes: notes(session, search, &random.before),
            before: random.before,
            after,
        }
    }
}

/// The gain in words, or why there is none.
fn judge(gains: &[Gain], harm: Option<&str>, max_contact_ratio: f64) -> Result<String, String> {
    let find = |figure| gains.iter().find(|it| it.figure == figure);
    let deaths = find(Figure::EarlyDeaths).ok_or("the search found no better places")?;
    let contact = find(Figure::SecondsToContact);
    let change = |gain: &Gain| {
        let [before, after] = [gain.before, gain.after].map(|it| gain.figure.show(it.value));
        format!("from {before} to {after}")
    };
    if !deaths.ratio.is_some_and(|ratio| ratio.high < 1.0) {
        return Err(format!(
            "the best starts that were found take deaths within 3 s {}, which is no gain beyond chance",
            change(deaths)
        ));
    }
    let is_slow = |it: &&Gain| it.ratio.is_some_and(|ratio| ratio.low > max_contact_ratio);
    if let Some(contact) = contact.filter(is_slow) {
        return Err(format!(
            "the best starts that were found are safer, but take the time to contact {}, which is over {max_contact_ratio} times",
            change(contact)
        ));
    }
    if let Some(harm) = harm {
        return Err(format!(
            "the best starts that were found are safer when taken at random, but {harm}"
        ));
    }
    let contact = contact.map(|it| format!(", and the time to contact {}", change(it)));
    Ok(format!(
        "takes deaths within 3 s {}{}",
        change(deaths),
        contact.unwrap_or_default()
    ))
}

fn notes(session: &Session<'_>, search: &Search<'_>, before: &Report) -> Vec<String> {
    let tuner = session.tuner;
    let mut notes = vec![format!(
        "Measured on {} of seed {} each way, with {}, cut off at {} s. The search saw none of them.",
        count(before.matches.into(), "match"),
        tuner.playtest.seed,
        count(before.bots.as_ref().map_or(0, |it| it.count).into(), "bot"),
        before.bots.as_ref().map_or(0.0, |it| it.cut_off_seconds),
    )];
    let locked = search.starts.iter().filter(|start| start.locked);
    let locked = list(locked.map(|start| start.name.clone()));
    notes.extend((!locked.is_empty()).then(|| format!("Locked: {locked}.")));
    let twins = search.orbits.iter().map(|it| it.members.len());
    let twins = twins.filter(|&members| members > 1).sum::<usize>() as u64;
    notes
        .extend((twins > 0).then(|| format!("The symmetry of {} is kept.", count(twins, "start"))));
    let failed = count(session.failed as u64, "match");
    notes.extend(
        (session.failed > 0)
            .then(|| format!("{failed} of the search failed. A playtest may say why.")),
    );
    notes
}

impl StartMove {
    /// What is done, in a few words: `moves 12 m`, `turns 90°`.
    pub fn action(&self) -> String {
        let turn = (self.to_yaw - self.from_yaw).cos().acos().to_degrees();
        match Vec3::from(self.from).distance(self.to.into()) {
            0.0 => format!("turns {turn:.0}°"),
            metres @ ..9.95 => format!("moves {metres:.1} m"),
            metres => format!("moves {metres:.0} m"),
        }
    }
}

impl fmt::Display for Gain {
    /// `was 12%, now 5.9%: 0.49 times (0.42 to 0.57)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [self.before, self.after].map(|it| self.figure.show(it.value));
        write!(f, "was {before}, now {after}")?;
        self.ratio.map_or(Ok(()), |Estimate { value, low, high }| {
            write!(f, ": {value:.2} times ({low:.2} to {high:.2})")
        })
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary)?;
        for moved in &self.moves {
            let [x, y, z] = moved.to;
            writeln!(
                f,
                "\n{} {}, at ({x:.1}, {y:.1}, {z:.1})",
                moved.name,
                moved.action()
            )?;
            writeln!(f, "  {}", moved.reason)?;
        }
        let tables = [
            ("With starts taken at random", &self.gains),
            ("By the rules' spawn policy", &self.as_played),
        ];
        for (title, gains) in tables.into_iter().filter(|it| !it.1.is_empty()) {
            writeln!(f, "\n{title}, with 95% intervals")?;
            for gain in gains {
                writeln!(f, "  {:<19}{gain}", gain.figure.label())?;
            }
        }
        writeln!(f)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
