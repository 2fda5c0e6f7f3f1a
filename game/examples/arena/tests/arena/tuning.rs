//! The search for better starts, on maps whose starts are plainly bad.

use std::{num::NonZero, ops::ControlFlow};

use fyrox_muster::{
    playtest::{Figure, Playtest, StartMove, TuneError, Tuner, Tuning},
    prelude::*,
    spawn::Start,
};

use crate::playtests::Draft;

/// A walled yard of 48 m by 20 m. Each end has four booths behind a screen, and the middle is open.
fn yard() -> Draft {
    let mut map = Draft::new();
    map.block("Floor", [-10.0, -1.0, -24.0], [10.0, 0.0, 24.0]);
    for side in [-1.0, 1.0] {
        map.block("Wall", [10.0 * side, 0.0, -24.0], [11.0 * side, 5.0, 24.0]);
        map.block("End", [-10.0, 0.0, 24.0 * side], [10.0, 5.0, 25.0 * side]);
        map.block("Screen", [-7.0, 0.0, 7.0 * side], [10.0, 5.0, 8.0 * side]);
        map.block("Booth", [-10.0, 0.0, 14.0 * side], [5.0, 5.0, 15.0 * side]);
    }
    map
}

fn start(name: &str, [x, z]: [f32; 2]) -> Start {
    Start::new(name, Transform::at(Vec3::new(x, 0.0, z)))
}

fn tuner(mut test: Playtest) -> Tuner {
    test.tick_rate = 20.try_into().unwrap();
    let mut tuner = Tuner::new(test);
    tuner.search_matches = Some(32);
    tuner
}

fn run(tuner: &Tuner) -> Tuning {
    let mut tuning = tuner.run(|_| ControlFlow::Continue(())).unwrap();
    let reports = [&mut tuning.before].into_iter().chain(&mut tuning.after);
    reports.for_each(|report| report.wall_seconds = 0.0);
    tuning
}

fn moved<'a>(tuning: &'a Tuning, name: &str) -> Option<&'a StartMove> {
    tuning.moves.iter().find(|it| it.name == name)
}

#[test]
fn a_start_over_nothing_is_put_on_the_floor_and_a_locked_one_stays() {
    let mut map = yard();
    let mut locked = start("Locked", [0.0, 0.0]);
    locked.locked = true;
    let others = [
        ("Void", [30.0, 3.0]),
        ("North", [-6.0, 20.0]),
        ("South", [3.0, -11.0]),
    ];
    for start in others
        .map(|(name, at)| start(name, at))
        .into_iter()
        .chain([locked])
    {
        map.0.start(start);
    }
    let mut tuner = tuner(map.playtest(20, 40.0));
    tuner.max_contact_ratio = 10.0;
    let tuning = run(&tuner);

    let void = moved(&tuning, "Void").unwrap_or_else(|| panic!("{tuning}"));
    assert!(void.reason.contains("no floor"), "{tuning}");
    assert!(moved(&tuning, "Locked").is_none() && tuning.notes.contains(&"Locked: Locked.".into()));
    let starts = &tuning.after.as_ref().unwrap().starts;
    assert_eq!(starts.len(), 4);
    for (at, start) in starts.iter().enumerate() {
        let feet = Vec3::from(start.position);
        assert!(
            feet.y.abs() < 0.01 && feet.x.abs() < 9.6 && feet.z.abs() < 23.6,
            "{feet}"
        );
        assert!(
            starts[..at]
                .iter()
                .all(|it| feet.distance(it.position.into()) > 5.0),
            "{tuning}"
        );
    }
    let gain = tuning
        .gains
        .iter()
        .find(|it| it.figure == Figure::EarlyDeaths);
    assert!(gain.unwrap().ratio.unwrap().value < 0.6, "{tuning}");

    // The gain is that of the plain playtest, and no thread makes a difference.
    let plain = tuner.playtest.run(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!(plain.figures, tuning.before.figures);
    tuner.playtest.threads = NonZero::new(3);
    assert_eq!(run(&tuner), tuning);
}

#[test]
fn mirrored_starts_stay_mirrored_and_each_team_keeps_its_side() {
    let mut map = yard();
    for (team, side) in [(Team::RED, -1.0), (Team::BLUE, 1.0)] {
        for x in [-6.0, -2.0] {
            let facing = Transform::at(Vec3::new(x, 0.0, 3.0 * side))
                .facing(side.max(0.0) * std::f32::consts::PI);
            map.0
                .start(Start::new(format!("{team} {x}"), facing).for_team(team));
        }
    }
    let mut tuner = tuner(map.playtest(20, 40.0));
    tuner.max_contact_ratio = 10.0;
    let tuning = run(&tuner);
    assert_eq!(tuning.moves.len(), 4, "{tuning}");
    for x in [-6.0, -2.0] {
        let [red, blue] =
            [Team::RED, Team::BLUE].map(|it| moved(&tuning, &format!("{it} {x}")).unwrap());
        let flip = Vec3::new(1.0, 1.0, -1.0);
        assert!(
            red.to[2] < -3.0 && (Vec3::from(red.to) * flip).abs_diff_eq(blue.to.into(), 1e-3),
            "{tuning}"
        );
        let [one, other] = [red, blue].map(|it| Transform::IDENTITY.facing(it.to_yaw).forward());
        assert!((one * flip).abs_diff_eq(other, 1e-3));
        assert!(red.reason.contains(&format!("symmetry with {}", blue.name)));
    }
    let teams = |report: &fyrox_muster::playtest::Report| {
        Vec::from_iter(report.starts.iter().map(|it| it.team))
    };
    assert_eq!(teams(&tuning.before), teams(tuning.after.as_ref().unwrap()));
}

#[test]
fn a_gain_that_chance_could_explain_changes_nothing() {
    let mut map = yard();
    for (name, at) in [
        ("North", [-7.0, 19.0]),
        ("South", [7.0, -11.0]),
        ("Middle", [0.0, 0.0]),
    ] {
        map.0.start(start(name, at));
    }
    // Two matches leave the widest of intervals.
    let mut tuner = tuner(map.playtest(2, 30.0));
    tuner.search_matches = Some(8);
    let tuning = run(&tuner);
    assert!(
        tuning.moves.is_empty() && tuning.after.is_none(),
        "{tuning}"
    );
    assert!(tuning.summary.starts_with("No gain, so nothing is changed"));

    let stop = |it: fyrox_muster::playtest::Progress| match it.done {
        0..3 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert!(matches!(tuner.run(stop), Err(TuneError::Stopped)));
    tuner.playtest.plan.rules.rules.respawn_seconds = 60.0;
    assert!(matches!(
        tuner.run(|_| ControlFlow::Continue(())),
        Err(TuneError::NoRespawns)
    ));
}
