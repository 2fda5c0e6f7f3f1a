//! Playtests of maps that have a fault planted in them, and of one that has none.

use std::{num::NonZero, ops::ControlFlow, sync::Arc};

use fyrox_muster::{
    event::LogLine,
    map::{Collider, CollisionLayer, MapBuilder, ModeSettings, Prefab, Shape},
    objective::{Area, Objective, ObjectiveKind},
    playtest::{Batch, Figure, FindingKind, Grade, Playtest, PlaytestError, Report},
    prelude::*,
    spawn::Start,
};

use crate::shipped::{self, FOUNDRY};

pub struct Draft(pub MapBuilder);

impl Draft {
    pub fn new() -> Self {
        Self(MapBuilder::new("draft"))
    }

    pub fn block(&mut self, name: &str, min: [f32; 3], max: [f32; 3]) {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let shape = Shape::cuboid((max - min).abs() / 2.0).unwrap();
        self.0
            .solid(Collider::new(shape).named(name).at(min.midpoint(max)));
    }

    /// It faces along Z, towards the middle.
    fn start(&mut self, name: &str, team: Team, at: [f32; 3]) {
        let yaw = if at[2] < 0.0 {
            0.0
        } else {
            std::f32::consts::PI
        };
        let start = Start::new(name, Transform::at(at.into()).facing(yaw));
        self.0.start(start.for_team(team));
    }

    /// Team Slayer in short matches, in which every start gets its turn.
    pub fn playtest(self, matches: u32, seconds: f32) -> Playtest {
        self.playtest_by(bot(), matches, seconds)
    }

    fn playtest_by(mut self, bot: Prefab, matches: u32, seconds: f32) -> Playtest {
        let mut settings = ModeSettings::default();
        settings.pawn = Some(self.0.prefab(prefab("soldier")));
        settings.bot_controller = Some(self.0.prefab(bot));
        ["grenade", "rocket"]
            .into_iter()
            .for_each(|name| _ = self.0.prefab(prefab(name)));
        settings.kill_height = -5.0;
        self.0.game_mode("mode", settings);
        let mut plan = shipped::plan(&Arc::new(self.0.build().unwrap()), "team_slayer", 4);
        let rules = &mut plan.rules.rules;
        (rules.score_goal, rules.time_limit_seconds) = (0, seconds);
        (rules.countdown_seconds, rules.respawn_seconds) = (0.0, 0.5);
        (rules.spawn_policy, rules.tie) = ("random".into(), fyrox_muster::rules::Tie::Draw);
        let mut test = Playtest::new(arena::game().registry().clone(), plan);
        test.matches = 1..=matches;
        test
    }
}

fn prefab(name: &str) -> Prefab {
    FOUNDRY
        .prefab(FOUNDRY.find_prefab(name).unwrap())
        .unwrap()
        .clone()
}

fn bot() -> Prefab {
    prefab("bot")
}

fn run(test: &Playtest) -> Report {
    let mut report = test.run(|_| ControlFlow::Continue(())).unwrap();
    report.wall_seconds = 0.0;
    report
}

/// Two ledges that face each other over a gap, with two starts on each.
fn ledges() -> Draft {
    let mut map = Draft::new();
    for (team, z) in [(Team::RED, -1.0), (Team::BLUE, 1.0)] {
        map.block("Ledge", [-8.0, -1.0, 6.0 * z], [8.0, 0.0, 10.0 * z]);
        for x in [-4.0, 4.0] {
            map.start(&format!("{team} {x}"), team, [x, 0.0, 8.0 * z]);
        }
    }
    map
}

/// Red has a start in the open under Blue's window, and two behind a wall.
fn balcony() -> Draft {
    let mut map = Draft::new();
    map.block("Yard", [-14.0, -1.0, -14.0], [14.0, 0.0, 2.0]);
    // Blue looks down through a window, and a grille keeps it from crawling out or jumping round.
    let grille = Collider::new(Shape::cuboid(Vec3::new(14.0, 4.5, 0.05)).unwrap())
        .at(Vec3::new(0.0, 4.5, 2.85))
        .letting_through(CollisionLayer::Shots)
        .letting_through(CollisionLayer::Sight);
    map.0.solid(grille);
    map.block("Balcony", [-4.0, 3.5, 3.0], [4.0, 4.0, 5.0]);
    map.block("Sill", [-4.0, 4.0, 2.8], [4.0, 4.3, 3.0]);
    map.block("Lintel", [-4.0, 5.8, 2.8], [4.0, 9.0, 3.0]);
    for x in [-2.0, 2.0] {
        map.start(&format!("Blue {x}"), Team::BLUE, [x, 4.0, 4.0]);
    }
    map.start("Open", Team::RED, [0.0, 0.0, -4.0]);
    map.block("Wall", [-12.0, 0.0, -10.0], [12.0, 9.0, -9.5]);
    for x in [-2.0, 2.0] {
        map.start(&format!("Sheltered {x}"), Team::RED, [x, 0.0, -12.0]);
    }
    map
}

#[test]
fn a_start_that_the_policy_shuns_is_judged_by_trials_that_count_in_nothing_else() {
    let mut test = balcony().playtest(14, 40.0);
    test.plan.rules.rules.spawn_policy = "safest".into();
    let play = |test: &Playtest| {
        let mut log = Vec::new();
        let keep = |line: &LogLine| log.push(line.to_string());
        (
            test.run_logged(keep, |_| ControlFlow::Continue(()))
                .unwrap(),
            log,
        )
    };
    let (report, _) = play(&test);
    let at = report.starts.iter().position(|it| it.name == "Open");
    let (open, judged) = at
        .map(|at| &report.starts[at])
        .map(|it| (it, it.judgement().unwrap()))
        .unwrap();
    assert!(
        judged.in_trials && judged.spawns > 2 * open.figures.spawns,
        "{report}"
    );
    let suspected = report.suspicions.iter().map(|it| &it.finding);
    let mut faults = report.findings.iter().chain(suspected);
    assert!(faults.any(|it| it.start == at), "{report}");
    assert!(matches!(open.grade, Grade::Poor | Grade::Bad), "{report}");

    // The trial that a death is in can be played again.
    let (death, mut trials) = (&judged.quickest[0], test.as_trials());
    trials.matches = death.match_number..=death.match_number;
    let again = &run(&trials).starts[at.unwrap()].bad_spawns[0];
    assert!(death.trial && (again.tick, again.seconds) == (death.tick, death.seconds));

    test.matches = 1..=2;
    let (with, log) = play(&test);
    test.trials = false;
    let (without, same_log) = play(&test);
    assert!(log == same_log && with.trials.unwrap().count == 2 && without.trials.is_none());
    assert_eq!(
        (with.figures, with.match_list),
        (without.figures, without.match_list)
    );
    assert_eq!(
        (with.heat, with.simulated_seconds),
        (without.heat, without.simulated_seconds)
    );
}

#[test]
fn playing_on_settles_a_suspicion_and_gives_the_report_of_so_many_matches() {
    let mut test = covered_ledges().playtest(0, 10.0);
    let go_on = |_| ControlFlow::Continue(());
    let suspected = (4..30).find_map(|matches| {
        test.matches = 1..=matches;
        let mut batch = Batch::new(test.clone());
        let report = batch.play(None, go_on).unwrap();
        (!report.suspicions.is_empty()).then_some((batch, report))
    });
    let (mut batch, before) = suspected.unwrap();
    assert!(
        before.findings.is_empty() && before.to_string().contains("--settle"),
        "{before}"
    );
    let mut after = batch.settle(None, go_on).unwrap();
    assert!(after.matches >= before.matches + before.matches_to_settle().unwrap());
    assert_eq!(after.findings[0].kind, FindingKind::FavouredSide, "{after}");
    (test.matches, after.wall_seconds) = (1..=after.matches, 0.0);
    assert_eq!(run(&test), after);
}

#[test]
fn the_side_that_is_nearer_to_the_hill_and_floor_that_nobody_walks_are_named() {
    let mut map = Draft::new();
    map.block("Lane", [-3.0, -1.0, -12.0], [3.0, 0.0, 50.0]);
    map.block("Annex", [-3.0, -1.0, 50.0], [3.0, 0.0, 90.0]);
    // They run straight ahead, and must not meet.
    map.start("Red", Team::RED, [-1.5, 0.0, -10.0]);
    map.start("Blue", Team::BLUE, [1.5, 0.0, 40.0]);
    let area = Area::Cylinder {
        radius: 3.0,
        height: 3.0,
    };
    let hill = Objective::new(ObjectiveKind::Zone, "Hill", "hill", area);
    (map.0).place(Prefab::new("Hill").with(hill), Transform::IDENTITY);
    let bot = Prefab::new("blunderer").with(Blunderer { panics: 0.0 });
    let mut test = map.playtest_by(bot, 10, 8.0);
    (test.plan.rules.rules.zones.tag, test.plan.bots) = ("hill".into(), 2);
    let report = run(&test);
    let [red, blue] = report.objectives[0].approaches[..] else {
        panic!("{report}");
    };
    assert_eq!(
        [red, blue].map(|it| it.metres.unwrap().round()),
        [10.0, 40.0]
    );
    let speed = 30.0 / (blue.seconds.unwrap().value - red.seconds.unwrap().value);
    assert!((4.0..9.0).contains(&speed), "{report}");
    let mut findings = report.findings.iter();
    let finding = findings.find(|it| it.kind == FindingKind::UnevenApproach);
    assert!(
        finding
            .unwrap()
            .message
            .starts_with("The Red side is nearer to Hill")
    );
    let piece = &report.unwalked.as_ref().unwrap().pieces[0];
    assert!(
        piece.name.as_deref() == Some("Annex") && piece.count > 150,
        "{report}"
    );
}

#[test]
fn a_start_in_the_open_under_a_balcony_is_called_out() {
    let report = run(&balcony().playtest(16, 60.0));
    let deadly = report
        .findings
        .iter()
        .filter(|it| it.kind == FindingKind::DeadlyStart);
    let deadly: Vec<_> = deadly
        .map(|it| (&report.starts[it.start.unwrap()], &it.message))
        .collect();
    let found = deadly.iter().find(|(start, _)| start.name == "Open");
    let (start, message) = found.unwrap_or_else(|| panic!("{report}"));
    assert!(
        message.contains("die within 3 s, mostly from Balcony at") && message.contains("4 m above"),
        "{report}"
    );
    assert!(
        deadly
            .iter()
            .all(|(start, _)| !start.name.starts_with("Sheltered")),
        "{report}"
    );
    assert_eq!(start.grade, Grade::Bad);
    assert_eq!(start.seen_from[0].name.as_deref(), Some("Balcony"));
    let why = start.bad_spawns[0].explanation.as_ref().unwrap();
    assert_eq!(why.candidates[why.chosen].start, "Open");
    assert_eq!(report.plan.storeys.len(), 2);
}

fn covered_ledges() -> Draft {
    let mut map = ledges();
    map.block("Parapet", [-8.0, 0.0, -6.3], [8.0, 1.4, -6.0]);
    map.block("Lintel", [-8.0, 1.9, -6.3], [8.0, 5.0, -6.0]);
    map
}

#[test]
fn the_side_that_has_all_the_cover_is_called_out() {
    let report = run(&covered_ledges().playtest(20, 30.0));
    let finding = report
        .findings
        .first()
        .unwrap_or_else(|| panic!("{report}"));
    assert_eq!(finding.kind, FindingKind::FavouredSide, "{report}");
    assert!(
        finding
            .message
            .starts_with("The Red side has the advantage"),
        "{report}"
    );
}

#[test]
fn a_mirror_symmetric_map_is_not_called_out() {
    let report = run(&ledges().playtest(20, 30.0));
    assert!(
        report.findings.is_empty() && report.figures.spawns > 150,
        "{report}"
    );
    assert_eq!(report.endings["time"], 20);
    assert!(report.figures.estimate(Figure::StartEntropy).unwrap().value > 0.97);
}

#[test]
fn rounds_count_for_the_side_that_has_the_hill_whichever_team_is_on_it() {
    let mut map = ledges();
    map.block("Wall", [-9.0, 0.0, -1.0], [9.0, 9.0, 1.0]);
    for (name, z, radius) in [("Near", -8.0, 9.0), ("Nowhere", 40.0, 1.0)] {
        let area = Area::Cylinder {
            radius,
            height: 3.0,
        };
        let hill = Objective::new(ObjectiveKind::Zone, name, "hill", area);
        map.0
            .place(Prefab::new(name).with(hill), Transform::at(Vec3::Z * z));
    }
    let mut test = map.playtest(16, 20.0);
    let rules = &mut test.plan.rules.rules;
    (rules.zones.tag, rules.zones.count, rules.score_goal) = ("hill".into(), 2, 2);
    (
        rules.flow.rounds,
        rules.flow.swap_sides,
        rules.flow.intermission_seconds,
    ) = (2, true, 0.1);
    let report = run(&test);
    let rounds = report
        .balance
        .iter()
        .find(|it| it.measure == "rounds won by side");
    assert_eq!(rounds.unwrap().amounts, [32.0, 0.0], "{report}");
    assert_eq!(
        (report.round_endings["goal"], &report.team_wins[..]),
        (32, &[0, 0][..])
    );
    let near = &report.objectives[0];
    assert!(
        near.held_by_team
            .iter()
            .all(|held| (30.0..36.0).contains(held)),
        "{report}"
    );
    let kinds: Vec<_> = report.findings.iter().map(|it| it.kind).collect();
    assert_eq!(
        kinds,
        [FindingKind::FavouredSide, FindingKind::UnusedObjective],
        "{report}"
    );
}

#[test]
fn any_number_of_threads_gives_the_same_report_and_the_same_log() {
    let mut test = ledges().playtest(5, 10.0);
    let play = |test: &Playtest| {
        let mut log = Vec::new();
        let report = test.run_logged(
            |line| log.push(line.to_string()),
            |_| ControlFlow::Continue(()),
        );
        let mut report = report.unwrap();
        report.wall_seconds = 0.0;
        (report, log)
    };
    test.threads = NonZero::new(1);
    let (report, log) = play(&test);
    test.threads = NonZero::new(4);
    assert!(play(&test) == (report.clone(), log.clone()) && report.kills > 0);

    test.matches = 5..=5;
    let (alone, last) = play(&test);
    assert!(log.ends_with(&last) && alone.match_list[0] == report.match_list[4]);
    test.seed += 1;
    assert_ne!(play(&test).1[1..], last[1..]);
}

#[test]
fn a_match_that_cannot_end_is_cut_off() {
    let mut test = ledges().playtest(2, 0.0);
    test.cut_off = 4.0;
    let report = run(&test);
    assert_eq!(
        (report.simulated_seconds, report.endings["cut_off"]),
        (8.0, 2)
    );
    assert_eq!(report.findings[0].kind, FindingKind::CutOff);
}

#[test]
fn stopping_keeps_the_matches_that_are_over() {
    let test = ledges().playtest(Playtest::MOST_MATCHES, 3.0);
    let stop = |done| {
        if done < 2 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let report = test.run(|progress| stop(progress.done)).unwrap();
    assert!((2..5000).contains(&report.matches) && report.endings["time"] == report.matches);
    assert_eq!(
        report.bots.unwrap().unplayed + report.matches,
        Playtest::MOST_MATCHES
    );
}

/// Runs straight ahead, and in some matches panics at once.
#[derive(Clone)]
struct Blunderer {
    panics: f32,
}

impl Actor for Blunderer {
    type State = ();

    fn brain(&self) -> Option<AnyBrain> {
        Some(self.clone().into())
    }
}

impl Brain for Blunderer {
    type Input = arena::SoldierInput;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Self::Input {
        assert!(
            !ctx.random().chance(std::mem::take(&mut self.panics)),
            "out of ideas"
        );
        crate::range::doing(|input| input.movement = Vec2::Y)
    }
}

#[test]
fn a_panic_costs_one_match_and_names_it() {
    let bot = Prefab::new("blunderer").with(Blunderer { panics: 0.15 });
    let mut test = ledges().playtest_by(bot, 12, 1.0);
    test.seed = 7;
    let report = run(&test);
    assert!(report.matches > 0 && report.matches + report.failures.len() as u32 == 12);
    let failure = &report.failures[0];
    let named = format!(
        "match {} of seed 7 failed on tick 0: the game panicked: out of ideas",
        failure.number
    );
    assert_eq!(failure.to_string(), named);
}

#[test]
fn bots_that_run_at_a_wall_are_stuck_there() {
    let mut map = ledges();
    map.block("Wall", [-8.0, 0.0, -7.0], [8.0, 5.0, -6.0]);
    map.block("Wall", [-8.0, 0.0, 6.0], [8.0, 5.0, 7.0]);
    let bot = Prefab::new("blunderer").with(Blunderer { panics: 0.0 });
    let report = run(&map.playtest_by(bot, 4, 10.0));
    assert!(
        report.figures.estimate(Figure::StuckShare).unwrap().value > 0.8,
        "{report}"
    );
    assert!(
        report.findings[0].message.contains("longest on Ledge at"),
        "{report}"
    );
}

#[test]
fn a_game_without_a_brain_is_told_so() {
    let test = ledges().playtest_by(Prefab::new("statue"), 2, 1.0);
    let error = test.run(|_| ControlFlow::Continue(())).unwrap_err();
    assert!(
        matches!(error, PlaytestError::NoBrain(_)) && error.to_string().contains("Bot Controller")
    );
}
