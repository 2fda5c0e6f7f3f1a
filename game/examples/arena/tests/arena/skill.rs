//! The bots' three levels, and that they favour no side.

use std::sync::Arc;

use arena::Bot;
use fyrox_muster::{
    map::{Collider, MapBuilder, ModeSettings, Prefab, Shape},
    prelude::*,
    spawn::Start,
};

use crate::{
    range::{self, Range},
    shipped::{FOUNDRY, eliminations, open, plan},
};

/// The kills of two teams of three, on a walled yard that is its own mirror image across X.
fn kills(bots: [Bot; 2], seconds: f32, seed: u64) -> [u32; 2] {
    let mut map = MapBuilder::new("yard");
    let blocks = [
        ([0.0, -1.0, -14.0], [20.0, 0.0, 14.0]),
        ([20.0, 0.0, -14.0], [21.0, 5.0, 14.0]),
        ([0.0, 0.0, 14.0], [20.0, 5.0, 15.0]),
        ([0.0, 0.0, -15.0], [20.0, 5.0, -14.0]),
        ([0.0, 0.0, -2.0], [2.0, 3.0, 7.0]),
        ([6.0, 0.0, -10.0], [8.0, 3.0, -3.0]),
        ([13.0, 0.0, -4.0], [14.0, 3.0, 9.0]),
    ];
    for (team, side) in [(0, 1.0), (1, -1.0)] {
        let mirror = Vec3::new(side, 1.0, 1.0);
        for (min, max) in blocks.map(|(min, max)| (Vec3::from(min), Vec3::from(max))) {
            let shape = Shape::cuboid((max - min) / 2.0).unwrap();
            map.solid(Collider::new(shape).at(min.midpoint(max) * mirror));
        }
        for z in [-2.0, 1.0, 4.0, 7.0] {
            let at = Transform::at(Vec3::new(17.0, 0.0, z) * mirror).facing(-side);
            let mut start = Start::new(format!("{side} {z}"), at);
            start.team = Some(Team(team));
            map.start(start);
        }
    }
    let mut copy = |name| {
        map.prefab(
            FOUNDRY
                .prefab(FOUNDRY.find_prefab(name).unwrap())
                .unwrap()
                .clone(),
        )
    };
    let mut settings = ModeSettings::default();
    (settings.pawn, _) = (Some(copy("soldier")), copy("grenade"));
    let [red, blue] = bots;
    let controllers =
        [("red", red), ("blue", blue)].map(|(name, bot)| map.prefab(Prefab::new(name).with(bot)));
    map.game_mode("mode", settings);
    let mut plan = plan(&Arc::new(map.build().unwrap()), "team_slayer", 0);
    plan.rules.rules.score_goal = 0;
    plan.rules.rules.spawn_policy = "farthest".into();
    let mut game = open(plan, seed);
    for team in [0, 1, 0, 1, 0, 1] {
        let mut bot = NewPlayer::default();
        (bot.team, bot.controller) = (Some(Team(team)), Some(controllers[usize::from(team)]));
        game.act(|ctx| ctx.add_bot(bot)).unwrap();
    }
    game.advance_seconds(seconds).unwrap();
    let mut kills = [0; 2];
    for death in eliminations(&game) {
        let victim = game.world().player(death.victim).unwrap().team.unwrap();
        kills[1 - usize::from(victim.0)] += u32::from(death.kind == EliminationKind::Kill);
    }
    kills
}

#[test]
fn each_level_beats_the_one_below() {
    let Bot { easy, normal, hard } = Bot::default();
    for pair in [[normal, easy], [hard, normal]] {
        let bots = pair.map(|normal| Bot {
            normal,
            ..Bot::default()
        });
        let [better, worse] = kills(bots, 240.0, 1);
        println!("{better} kills to {worse}");
        assert!(worse > 0 && 3 * better > 4 * worse, "{better} to {worse}");
    }
}

#[test]
fn neither_side_of_a_mirrored_map_is_favoured() {
    let [red, blue] = kills([Bot::default(), Bot::default()], 1200.0, 1).map(f64::from);
    println!("{red} kills to {blue}");
    // Kills come in runs, so they stray farther than coin tosses would.
    assert!(
        red > 150.0 && (red - blue).abs() < 4.0 * (red + blue).sqrt(),
        "{red} to {blue}"
    );
}

#[test]
fn the_rule_sets_how_soon_a_bot_opens_fire() {
    let [easy, usual, hard] = [Some("easy"), None, Some("hard")].map(|level| {
        let mut plan = range::plan();
        if let Some(level) = level {
            let (chosen, rule) = (&mut plan.rules, format!("game.bot_skill={level}"));
            arena::game()
                .rule_schema()
                .set(&mut chosen.rules, &mut chosen.game, &rule)
                .unwrap();
        }
        let mut range = Range::with(plan);
        range.enter("Ann", Vec3::Z * 6.0);
        let bot = range.bot(Vec3::ZERO, 0.0);
        let ticks = (0..200).find(|_| {
            range.0.advance(1).unwrap();
            range.rounds(bot) < 30
        });
        ticks.expect("it never fired")
    });
    assert!(
        easy > usual && usual > hard && hard >= 12,
        "{easy} {usual} {hard}"
    );
}
