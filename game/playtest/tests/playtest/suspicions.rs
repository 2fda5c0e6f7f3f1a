//! What could still be chance is said apart from the findings, and every early death counts.

use muster_playtest::{Comparison, Figure, FindingKind, Grade, Report};
use serde_json::json;

use crate::log::{Log, matches};

fn wins(red: u32, blue: u32) -> Report {
    let mut log = Log::default();
    (0..red + blue).for_each(|number| _ = log.begin().end((number >= red).into()));
    log.report()
}

#[test]
fn a_side_that_won_18_of_24_is_suspected_and_the_matches_asked_for_settle_it() {
    let report = wins(18, 6);
    let ([], [suspicion]) = (&report.findings[..], &report.suspicions[..]) else {
        panic!("{report}");
    };
    let words = "The Red side may have the advantage, with 75% of the matches won (18 of 24).";
    assert_eq!(suspicion.finding.message, words);
    assert_eq!(report.matches_to_settle(), Some(40));
    for shown in [report.to_string(), report.page(None)] {
        assert!(shown.contains(words) && shown.contains("about 40 more matches"));
        assert!(!shown.contains("Nothing stands out"));
    }
    assert_eq!(json!(report)["suspicions"][0]["kind"], "favoured_side");

    let (real, luck) = (wins(18 + 30, 6 + 10), wins(18 + 20, 6 + 20));
    assert_eq!(real.findings[0].kind, FindingKind::FavouredSide);
    assert!(real.suspicions.is_empty() && luck.is_all_clear(), "{luck}");
}

#[test]
fn a_start_that_is_suspected_or_exposed_is_not_good() {
    let report = matches([12, 8, 5], |number, start, life| {
        life == 0
            && if start == 3 {
                number < 7
            } else {
                number == start
            }
    });
    assert!(report.findings.is_empty(), "{report}");
    let start = &report.starts[report.suspicions[0].finding.start.unwrap()];
    assert!(start.name == "Start 3" && start.grade != Grade::Good);

    let mut log = Log::default();
    for number in 0..12 {
        log.begin();
        for life in 0..20 {
            let (start, from) = match life {
                ..8 => ("Open", json!([[9, 0, 9]])),
                8..10 => ("Open", json!([])),
                _ => ("Nook", json!([])),
            };
            log.spawn(start)
                .line("sighted", json!({"player": 0, "from": from}));
            log.wait(20.0).fall();
        }
        log.end(number % 2);
    }
    let report = log.report();
    assert_eq!(report.findings[0].kind, FindingKind::ExposedStart);
    let grades: Vec<_> = report.starts.iter().map(|it| it.grade).collect();
    assert_eq!(grades, [Grade::Poor, Grade::Good]);
}

/// Ten matches in which those who spawn at "Edge" fall for so many seconds, or else live long.
fn edge(falls_for: Option<u8>, at: f32) -> Report {
    let mut log = Log::default();
    for number in 0..10 {
        log.begin();
        for _ in 0..5 {
            log.line(
                "spawn",
                json!({"player": 0, "start": "Edge", "position": [at, 0, 0]}),
            );
            for second in 0..falls_for.unwrap_or(20) {
                let y = falls_for.map_or(0, |_| -5 * i32::from(second).pow(2));
                log.line(
                    "whereabouts",
                    json!({"players": [0], "positions": [[at, y, 0]]}),
                );
                log.wait(1.0);
            }
            log.fall().spawn("Safe").wait(20.0).fall();
        }
        log.end(number % 2);
    }
    log.report()
}

#[test]
fn a_fall_from_a_start_is_an_early_death_however_long_it_takes_and_no_spawn_death() {
    for seconds in [2, 6] {
        let report = edge(Some(seconds), 0.0);
        let start = &report.starts[0];
        let share = |figure| start.figures.estimate(figure).unwrap().value;
        assert_eq!(
            [Figure::SpawnDeaths, Figure::EarlyDeaths].map(share),
            [0.0, 1.0]
        );
        assert_eq!((start.spawn_death_count, start.early_death_count), (0, 50));
        assert_eq!((start.grade, start.bad_spawns.len()), (Grade::Bad, 0));
        assert!(report.findings[0].message.contains("by no opponent's hand"));
    }
    assert_eq!(edge(None, 0.0).starts[0].grade, Grade::Good);
}

#[test]
fn before_and_after_leads_with_the_start_that_was_moved() {
    let comparison = Comparison::new(&edge(Some(2), 0.0), &edge(None, 2.0));
    let text = comparison.to_string();
    let first = text.lines().nth(1).unwrap();
    let words = first.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        words,
        "Edge: early deaths (moved 2.0 m) 100% 0% really better"
    );
}

#[test]
fn where_nobody_respawns_first_spawns_are_judged_from_the_end_of_the_countdown() {
    let mut log = Log::default();
    for number in 0..12 {
        log.begin();
        log.text = log.text.trim_end().rsplit_once('\n').unwrap().0.to_owned() + "\n";
        for (start, seconds) in [("Open", 1.0), ("Nook", 9.0)].repeat(2) {
            log.line("round", json!({"reason": "last_standing"}));
            let begins_at = log.tick + 50;
            log.line("round_set_up", json!({"begins_at": begins_at}));
            log.spawn(start).wait(5.0 + seconds).fall();
        }
        log.end(number % 2);
    }
    let report = log.report();
    assert_eq!(report.figures.spawns, 0);
    let judged = report
        .starts
        .iter()
        .map(|it| (it.grade, it.judgement().unwrap().counts()));
    let expected = [
        (Grade::Bad, "24 of 24 first spawns"),
        (Grade::Good, "0 of 24 first spawns"),
    ];
    assert_eq!(
        Vec::from_iter(judged),
        expected.map(|it| (it.0, it.1.to_owned()))
    );
}

#[test]
fn one_match_shows_no_intervals_and_says_why() {
    let report = matches([1, 2, 30], |_, _, life| life < 5);
    for shown in [report.to_string(), report.page(Some(&report))] {
        assert!(shown.contains("it gives no intervals"));
        assert!(
            !shown.contains("% to ") && !shown.contains(" s to ") && !shown.contains("95%"),
            "{shown}"
        );
    }
}
