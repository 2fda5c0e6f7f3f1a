//! Bots finish game types by their objectives, knowing only errands and markers.

#[path = "../../../../plugin/examples/ore_vein.rs"]
mod ore_vein;

use std::{num::NonZero, ops::ControlFlow, sync::Arc};

use fyrox_muster::{
    DecidedBy,
    map::{Map, MapBuilder, ModeSettings, Prefab},
    net::MatchPlan,
    objective::{Area, Objective, ObjectiveAction, ObjectiveEvent},
    playtest::Playtest,
    prelude::*,
    spawn::Start,
    testing::Harness,
};

use crate::{
    shipped::{FOUNDRY, changed, eliminations, open_at, plan},
    ways::block,
};

const HARMLESS: &str = "traits=[{damage=0,loadout=['rifle']}]";

fn spot(x: f32, z: f32) -> Transform {
    Transform::at(Vec3::new(x, 0.0, z))
}

fn objective(kind: ObjectiveKind, name: &str, tag: &str, radius: f32) -> Objective {
    let height = 4.0;
    Objective::new(kind, name, tag, Area::Cylinder { radius, height })
}

/// A yard of 40 by 24 m with a wall across its middle, Red's starts in the west and Blue's in the east.
fn yard() -> Arc<Map> {
    let mut map = MapBuilder::new("yard");
    map.solid(block([-20.0, -1.0, -12.0], [20.0, 0.0, 12.0]));
    map.solid(block([-0.3, 0.0, -7.0], [0.3, 4.0, 7.0]));
    for (team, x) in [(Team::RED, -17.0), (Team::BLUE, 17.0)] {
        for z in [-6.0, 0.0, 6.0] {
            map.start(Start::new(format!("{team} {z}"), spot(x, z)).for_team(team));
        }
    }
    let mut copy = |name| {
        let prefab = FOUNDRY.prefab(FOUNDRY.find_prefab(name).unwrap());
        map.prefab(prefab.unwrap().clone())
    };
    let mut settings = ModeSettings::default();
    (settings.pawn, settings.bot_controller) = (Some(copy("soldier")), Some(copy("bot")));
    copy("grenade");
    map.game_mode("mode", settings);

    use ObjectiveKind::*;
    let checkpoint = |name, order| {
        let mut checkpoint = objective(Checkpoint, name, "checkpoint", 2.0);
        checkpoint.order = order;
        checkpoint
    };
    for (objective, at) in [
        (checkpoint("Second", 2), spot(8.0, 0.0)),
        (checkpoint("First", 1), spot(0.0, 9.5)),
        (checkpoint("Third", 3), spot(-8.0, -8.0)),
        (objective(Item, "Bomb", "bomb", 1.6), spot(-13.0, 0.0)),
        (
            objective(Destination, "Site", "bomb_site exit", 2.5),
            spot(8.0, -8.0),
        ),
        (objective(Zone, "Circle", "circle", 24.0), spot(0.0, 0.0)),
        (objective(Zone, "Cart", "cart", 2.5), spot(-8.0, 6.0)),
    ] {
        map.place(Prefab::new(objective.name.clone()).with(objective), at);
    }
    for (name, x) in [("West Vein", -6.0), ("East Vein", 6.0)] {
        let vein = ore_vein::OreVein { extra_loads: 1 };
        map.place(Prefab::new(name).with(vein), spot(x, 9.0));
    }
    Arc::new(map.build().unwrap())
}

fn in_yard(stem: &str, bots: u16, changes: &[&str]) -> MatchPlan {
    let plan = changed(plan(&yard(), stem, bots), changes);
    assert_eq!(plan.map.shortfalls(&plan.rules), []);
    plan
}

/// Plays to the end, which must come within `seconds`.
fn finish(plan: MatchPlan, seconds: f32) -> Harness {
    let mut game = open_at(30, plan, 1);
    let is_over = |game: &Harness| game.world().game_state().results().is_some();
    assert!(
        game.advance_until(seconds, is_over).unwrap(),
        "{:?}",
        actions(&game)
    );
    game
}

fn deeds(game: &Harness) -> impl Iterator<Item = &ObjectiveEvent> {
    game.server_events()
        .iter()
        .filter_map(|event| match &event.kind {
            EventKind::Objective(event) => Some(event),
            _ => None,
        })
}

fn actions(game: &Harness) -> Vec<ObjectiveAction> {
    deeds(game).map(|deed| deed.action).collect()
}

fn outcome(game: &Harness) -> (Option<Winner>, DecidedBy) {
    let results = game.world().game_state().results().unwrap();
    (results.winner, results.decided_by)
}

#[test]
fn a_race_is_won_by_a_bot_that_passes_every_checkpoint_in_order() {
    let game = finish(in_yard("race", 3, &["checkpoints.laps=2"]), 90.0);
    let (Some(Winner::Player(winner)), DecidedBy::Goal) = outcome(&game) else {
        panic!("{:?}", outcome(&game));
    };
    let passed = deeds(&game).filter(|deed| deed.player == Some(winner));
    let passed: Vec<_> = passed.map(|deed| deed.name.as_str()).collect();
    assert_eq!(passed, ["First", "Second", "Third"].repeat(2));
}

#[test]
fn attackers_plant_the_bomb_and_defenders_defuse_it_on_either_side() {
    let rules = [
        HARMLESS,
        "flow.rounds=2",
        "flow.rounds_to_win=2",
        "items.defuse_seconds=2",
    ];
    let game = finish(in_yard("search_and_destroy", 4, &rules), 90.0);
    let done: Vec<_> = deeds(&game)
        .map(|it| (it.action, it.team.unwrap()))
        .collect();
    let round = |attackers, defenders| {
        use ObjectiveAction::*;
        [
            (Taken, attackers),
            (Planted, attackers),
            (Defused, defenders),
        ]
    };
    assert_eq!(
        done,
        [round(Team::RED, Team::BLUE), round(Team::BLUE, Team::RED)].concat()
    );
}

#[test]
fn a_bomb_that_cannot_be_defused_in_time_wins_the_round() {
    let rules = [
        HARMLESS,
        "flow.rounds=1",
        "flow.rounds_to_win=1",
        "items.fuse_seconds=4",
    ];
    let game = finish(in_yard("search_and_destroy", 2, &rules), 40.0);
    assert_eq!(actions(&game).last(), Some(&ObjectiveAction::Detonated));
    assert_eq!(
        outcome(&game),
        (Some(Winner::Team(Team::RED)), DecidedBy::Goal)
    );
}

#[test]
fn the_last_circle_is_won_by_the_last_bot_alive() {
    let rules = ["flow.rounds=1", "flow.rounds_to_win=1"];
    let game = finish(in_yard("last_circle", 4, &rules), 120.0);
    assert!(matches!(outcome(&game), (Some(_), DecidedBy::LastStanding)));
}

#[test]
fn bots_keep_inside_a_circle_as_it_shrinks_and_drifts() {
    let rules = [
        HARMLESS,
        "zones.shrink_seconds=25",
        "zones.shrink_after_seconds=1",
        "zones.shrink_to=0.15",
    ];
    let mut game = open_at(30, in_yard("last_circle", 3, &rules), 1);
    game.advance_seconds(32.0).unwrap();
    let world = game.world();
    let circle = world.objectives().next().unwrap();
    assert!(circle.area.radius() < 3.7 && circle.position.x.abs() > 16.9);
    assert!(
        world
            .players()
            .iter()
            .all(|it| world.is_in(it.index, &circle))
    );
    assert!(eliminations(&game).is_empty());
}

#[test]
fn defenders_go_into_a_zone_that_only_attackers_can_hold() {
    let rules = [
        HARMLESS,
        "zones.tag=cart",
        "zones.move_seconds=0",
        "zones.attackers=Red",
    ];
    let mut game = open_at(30, in_yard("king_of_the_hill", 2, &rules), 1);
    game.advance_seconds(15.0).unwrap();
    let (world, scores) = (game.world(), game.world().game_state().team_scores());
    assert!(world.objectives().all(|cart| cart.is_contested));
    assert!(scores[0] > 0 && scores[1] == 0, "{scores:?}");
}

#[test]
fn a_bot_reaches_what_logic_marks_and_is_delivered() {
    let logic = "logic=[\
        {when='spawns',do=[\"marker @exit '' player reach\"]},\
        {when='enters @exit',do=['deliver','end_round team']}]";
    let game = finish(
        in_yard("team_slayer", 1, &["objectives.tag=exit", logic]),
        15.0,
    );
    assert_eq!(actions(&game), [ObjectiveAction::Delivered]);
    assert_eq!(outcome(&game).0, Some(Winner::Team(Team::RED)));
}

#[test]
fn a_bot_keeps_by_a_player_whom_logic_marks_to_escort_or_to_hunt() {
    let corner = spot(18.0, -10.0);
    for (errand, metres) in [("escort", 9.5), ("hunt", 3.0)] {
        let logic = format!("logic=[{{when='every 1',do=[\"marker #vip '' everyone {errand}\"]}}]");
        let mut game = open_at(30, in_yard("team_slayer", 0, &[&logic]), 1);
        let client = game.join("Vi");
        game.advance_seconds(0.5).unwrap();
        let (vip, mut new) = (game.player(client).unwrap(), NewPlayer::default());
        // A teammate, so that no fight gets in the way.
        new.team = game.world().player(vip).unwrap().team;
        let bot = game.act(|ctx| {
            ctx.give_tag(vip, "vip").unwrap();
            ctx.teleport(ctx.pawn_of(vip).unwrap(), corner);
            ctx.add_bot(new).unwrap()
        });
        game.advance_seconds(10.0).unwrap();
        for _ in 0..3 {
            game.advance_seconds(2.0).unwrap();
            let world = game.world();
            let feet = world
                .transform(world.pawn_of(bot).unwrap())
                .unwrap()
                .position;
            assert!(feet.distance(corner.position) < metres, "{errand}: {feet}");
        }
    }
}

#[test]
fn a_bot_that_is_made_to_drop_an_item_comes_back_for_it() {
    let logic = "logic=[{when='taken',if=['match.drops = 0'],do=['add match.drops 1','drop']}]";
    let game = finish(
        in_yard("oddball", 1, &["items.tag=bomb", "score_goal=2", logic]),
        25.0,
    );
    use ObjectiveAction::*;
    assert_eq!(actions(&game), [Taken, Dropped, Taken]);
}

#[test]
fn bots_play_a_kind_of_objective_from_outside_and_the_report_has_it() {
    ore_vein::main().unwrap();
    let rules = [
        HARMLESS,
        "objectives.tag=ore",
        "scoring.kill=0",
        "score_goal=4",
        "time_limit_seconds=90",
    ];
    let mut test = Playtest::new(
        arena::game().registry().clone(),
        in_yard("slayer", 1, &rules),
    );
    (test.matches, test.threads) = (1..=1, NonZero::new(1));
    let report = test.run(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!(Vec::from_iter(report.endings.keys()), ["goal"], "{report}");
    let mut mined: Vec<_> = report.objectives.iter().map(|row| row.captures).collect();
    mined.sort_unstable();
    // Each vein ran dry after two loads.
    assert_eq!(mined, [2, 2], "{report}");
    assert_eq!(report.objectives[0].name, "West Vein");
}
