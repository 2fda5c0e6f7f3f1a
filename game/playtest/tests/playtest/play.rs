//! Weapons, pickups, strong places, and the words for objectives and score cards.

use muster_playtest::{FindingKind, Report};
use serde_json::{Value, json};

use crate::log::Log;

fn kinds(report: &Report) -> Vec<FindingKind> {
    report.findings.iter().map(|it| it.kind).collect()
}

/// The teams take turns to kill, so that neither is favoured.
fn kill(log: &mut Log, killer: u32, cause: &str, [from, at]: [[i32; 3]; 2]) {
    let victim = 1 - killer;
    let death =
        json!({"victim": victim, "killer": killer, "kind": "kill", "cause": cause, "position": at});
    log.line("elimination", death)
        .line("killed_from", json!({"victim": victim, "position": from}));
}

#[test]
fn kills_are_counted_by_cause_and_range_and_a_place_that_wins_its_fights_dominates() {
    let mut log = Log::default();
    for number in 0..20 {
        log.begin();
        for turn in 0..10 {
            kill(&mut log, turn % 2, "bow", [[0, 6, 0], [0, 6, 30]]);
            kill(&mut log, turn % 2, "club", [[50, 0, 0], [52, 0, 0]]);
        }
        kill(&mut log, number % 2, "bow", [[0, 6, 8], [0, 6, 0]]);
        log.end(number % 2);
    }
    let report = log.report();
    let rows = report.kills_by_cause.iter();
    let rows = rows.map(|it| (&*it.cause, it.kills, it.median_metres, &it.by_range[..]));
    let expected = [
        ("bow", 220, Some(30.0), &[0, 20, 0, 200, 0][..]),
        ("club", 200, Some(2.0), &[200, 0, 0, 0, 0]),
    ];
    assert_eq!(Vec::from_iter(rows), expected);
    assert_eq!(kinds(&report), [FindingKind::DominantPlace]);
    assert_eq!(
        report.findings[0].message,
        "The place at (0, 6, 0) dominates: 48% of all kills are made from there, 200 of them against 20 deaths."
    );
    assert!(
        report
            .strong_places
            .iter()
            .all(|it| it.spot.position[0] == 0.0)
    );
    assert!(
        report.to_string().contains("Kills by weapon")
            && report.page(None).contains("Strong places")
    );
}

/// Each pickup is what it gives, where it is along X, and how often each team takes it in a match.
fn pickups(all: &[(&str, i32, [u32; 2])]) -> Report {
    let mut log = Log::default();
    for number in 0..20 {
        log.begin();
        for &(gives, x, [red, blue]) in all {
            let takers = (0..red + blue).map(|take| json!(u8::from(take >= red)));
            for player in [Value::Null].into_iter().chain(takers) {
                log.line(
                    "pickup",
                    json!({"gives": gives, "position": [x, 0, 0], "player": player}),
                );
            }
        }
        log.end(number % 2);
    }
    log.report()
}

#[test]
fn a_side_may_own_a_pickup_if_the_other_owns_its_twin() {
    let report = pickups(&[
        ("armour", -9, [9, 1]),
        ("armour", 9, [1, 9]),
        ("hat", 0, [0, 0]),
    ]);
    let rows = report.pickups.iter().map(|it| (it.takes, it.owner));
    assert_eq!(
        Vec::from_iter(rows),
        [(200, Some(0)), (200, Some(1)), (0, None)]
    );
    assert_eq!(
        kinds(&report),
        [],
        "nothing says that anyone may take a hat"
    );
    let text = report.to_string();
    assert!(text.contains("Red owns it") && text.contains("nobody takes it"));

    let report = pickups(&[("armour", -9, [9, 1]), ("armour", 9, [0, 0])]);
    let messages = report.findings.iter().map(|it| &*it.message);
    let expected = [
        "The Red side owns the armour pickup, with 90% of its takes (180 of 200).",
        "Nobody took the armour at (9, 0, 0) in 20 matches.",
    ];
    assert_eq!(Vec::from_iter(messages), expected);
}

#[test]
fn objectives_of_one_name_are_told_apart() {
    let mut log = Log::default();
    log.begin();
    for x in [-9, 9] {
        let fields = json!({"action": "taken", "kind": "zone", "name": "Hill", "player": 0, "team": 0, "position": [x, 0, 0]});
        log.line("objective", fields);
    }
    let report = log.end(0).report();
    let names = report.objectives.iter().map(|it| [&*it.name, &*it.label]);
    let expected = [
        ["Hill", "Hill at (-9, 0, 0)"],
        ["Hill", "Hill at (9, 0, 0)"],
    ];
    assert_eq!(Vec::from_iter(names), expected);
}

#[test]
fn a_score_card_says_what_decided_it() {
    let why = |starts: &[&[(&str, f32)]]| {
        let candidates = ["Nook", "Yard", "Roof"].iter().zip(starts).map(|(start, terms)| {
            let score: f32 = terms.iter().map(|it| it.1).sum();
            let terms = Vec::from_iter(terms.iter().map(|it| json!({"name": it.0, "value": it.1})));
            json!({"start": start, "position": [0, 0, 0], "occupancy": "empty", "score": score, "terms": terms})
        });
        let candidates = Vec::from_iter(candidates);
        let mut log = Log::default();
        log.begin().line(
            "spawn_explained",
            json!({"player": 0, "policy": "safest", "chosen": 0, "waited": 0, "candidates": candidates}),
        );
        let report = log.life("Nook", 1.0).end(0).report();
        let why = report.starts[0].bad_spawns[0].why.clone();
        assert!(report.page(None).contains(&why));
        why
    };
    assert_eq!(
        why(&[
            &[("near", -3.0), ("reuse", -0.1)],
            &[("seen", -30.0)],
            &[("near", -1.0), ("watched", -8.0)]
        ]),
        "The policy safest took it from 3 starts: the next best, Roof, lost more for enemies looking that way. It was itself marked down for enemies a short walk away."
    );
    assert!(
        why(&[&[("high_ground", 2.0)], &[]])
            .ends_with("it beat the next best, Yard, on high ground.")
    );
    assert!(why(&[&[("luck", 0.2)], &[("luck", 0.1)]]).ends_with("chance decided."));
    assert_eq!(why(&[&[]]), "It was the only start with room.");
}
