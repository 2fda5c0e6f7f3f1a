//! Loadouts and Arena's own traits, as game types give them.

use arena::{Arsenal, GrenadePouch, Melee, PickupKind};
use fyrox_muster::{net::MatchPlan, prelude::*, testing::NewClient};

use crate::{
    pickups::{self, PLACE, is_taken},
    range::{self, Range, doing, lag},
    shipped::{FOUNDRY, eliminations, open, plan},
};

fn with(mut plan: MatchPlan, traits: &str) -> MatchPlan {
    let (chosen, rule) = (&mut plan.rules, format!("traits=[{traits}]"));
    arena::game()
        .rule_schema()
        .set(&mut chosen.rules, &mut chosen.game, &rule)
        .unwrap();
    plan
}

#[test]
fn a_loadout_by_score_changes_in_mid_life_on_the_same_tick_for_its_owner() {
    let rows = r#"{ loadout = ["Shotgun", "grenade"] }, { from_score = 1, loadout = ["marksman", "melee"] }"#;
    let mut range = Range::with(with(range::plan(), rows));
    let ann = range.enter(NewClient::named("Ann").over(lag(150)), Vec3::ZERO);
    let (player, pawn) = (range.player(ann), range.pawn(ann));
    assert_eq!(range.held(pawn), Some("shotgun"));
    range.hold(ann, doing(|input| input.fire = true));
    range.wait(1.0);
    range.0.act(|ctx| ctx.add_score(player, 1));

    let has_changed = |game: &fyrox_muster::testing::Harness| {
        let screen = game.client(ann).world().unwrap();
        screen.state::<Arsenal>(pawn).unwrap().carried().eq([2])
    };
    assert!(range.0.advance_until(2.0, has_changed).unwrap());
    assert_eq!(
        range.held(pawn),
        Some("shotgun"),
        "she is ahead of the server"
    );
    range.wait(0.3);
    let world = range.0.world();
    assert_eq!(range.held(pawn), Some("marksman"));
    assert_eq!(world.state::<GrenadePouch>(pawn).unwrap().grenades, 0);
    assert!(world.state::<Melee>(pawn).unwrap().is_allowed);
}

#[test]
fn a_loadout_that_comes_back_does_not_bring_back_thrown_grenades() {
    let rows = r#"{ from_score = 1, loadout = ["melee"] }"#;
    let mut range = Range::with(with(range::plan(), rows));
    let ann = range.enter("Ann", Vec3::ZERO);
    let (player, pawn) = (range.player(ann), range.pawn(ann));
    range.tap(ann, doing(|input| input.throw = true));
    for (points, left) in [(0, 1), (1, 0), (-1, 1)] {
        range.0.act(|ctx| ctx.add_score(player, points));
        range.wait(0.5);
        for world in [range.0.world(), range.0.client(ann).world().unwrap()] {
            assert_eq!(world.state::<GrenadePouch>(pawn).unwrap().grenades, left);
        }
    }
}

#[test]
fn a_game_type_cannot_name_a_weapon_that_arena_lacks() {
    let (mut rules, mut game) = Default::default();
    let rule = r#"traits=[{ loadout = ["shotgn"] }]"#;
    let error = arena::game()
        .rule_schema()
        .set(&mut rules, &mut game, rule)
        .unwrap_err();
    assert!(error.to_string().contains("shotgun"), "{error}");
}

#[test]
fn a_trait_keeps_a_player_from_pickups_and_from_healing() {
    let plan = pickups::plan(PickupKind::Health, 60, PLACE);
    let mut range = Range::with(with(
        plan,
        "{ game = { takes_pickups = false, healing = 0 } }",
    ));
    let ann = range.enter("Ann", PLACE);
    let pawn = range.pawn(ann);
    range
        .0
        .act(|ctx| ctx.damage(Damage::new(pawn, 50.0, "rifle")));
    range.wait(6.0);
    assert_eq!(
        (range.health(ann), is_taken(range.0.world())),
        (50.0, false)
    );
}

#[test]
fn bots_fight_a_match_with_any_one_weapon_and_seldom_kill_themselves() {
    for word in ["shotgun", "marksman", "rocket", "melee"] {
        let mut plan = with(
            plan(&FOUNDRY, "slayer", 6),
            &format!("{{ loadout = [{word:?}], game = {{ takes_pickups = false }} }}"),
        );
        plan.rules.rules.score_goal = 0;
        let mut game = open(plan, 1);
        game.advance_seconds(120.0).unwrap();
        let deaths = eliminations(&game);
        let kills = deaths
            .iter()
            .filter(|death| death.kind == EliminationKind::Kill && death.cause == word)
            .count();
        let summary = format!("{word}: {kills} kills in {} deaths", deaths.len());
        println!("{summary}");
        assert!(kills >= 15 && kills * 10 >= deaths.len() * 8, "{summary}");
    }
}
