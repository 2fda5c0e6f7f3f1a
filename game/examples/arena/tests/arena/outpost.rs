//! Bots play the types that only Outpost has, each by its objective, through its doors.

use fyrox_muster::{objective::ObjectiveAction, prelude::*, testing::Harness};

use crate::shipped::{OUTPOST, changed, open, plan};

const ONE_ROUND: [&str; 2] = ["flow.rounds_to_win=1", "flow.rounds=1"];
const RED: Team = Team(0);
const BLUE: Team = Team(1);

fn begin(stem: &str, bots: u16, changes: &[&str]) -> Harness {
    let mut game = open(changed(plan(&OUTPOST, stem, bots), changes), 1);
    let is_on = |game: &Harness| game.world().game_state().phase() == Phase::Playing;
    assert!(game.advance_until(30.0, is_on).unwrap());
    game.advance(2).unwrap();
    game
}

/// One round in which nobody can be hurt, so that only the objective decides.
fn peaceful(stem: &str, bots: u16, traits: usize) -> Harness {
    let harmless = format!("traits.{traits}.damage=0");
    begin(stem, bots, &[ONE_ROUND[0], ONE_ROUND[1], &harmless])
}

fn winner(game: &mut Harness, seconds: f32) -> Option<Winner> {
    let is_over = |game: &Harness| game.world().game_state().results().is_some();
    assert!(game.advance_until(seconds, is_over).unwrap());
    game.world().game_state().results().unwrap().winner
}

fn count(game: &Harness, action: ObjectiveAction) -> usize {
    let is_it =
        |event: &&Event| matches!(&event.kind, EventKind::Objective(it) if it.action == action);
    game.server_events().iter().filter(is_it).count()
}

fn vip(game: &Harness) -> PlayerState {
    let mut tagged = game.world().players().iter().filter(|it| it.has_tag("vip"));
    let vip = tagged.next().unwrap().clone();
    assert!(tagged.next().is_none() && vip.team == Some(BLUE));
    vip
}

/// Takes a team off the field for the rest of the round.
fn bench(game: &mut Harness, team: Team) {
    let pawns = game
        .world()
        .players()
        .iter()
        .filter(|it| it.team == Some(team));
    for pawn in pawns.filter_map(|it| it.pawn).collect::<Vec<_>>() {
        game.act(|ctx| ctx.kill(pawn, Death::new("test")));
    }
}

#[test]
fn a_vip_who_lives_makes_for_the_extraction_and_wins() {
    let mut game = peaceful("vip", 4, 1);
    vip(&game);
    assert_eq!(winner(&mut game, 60.0), Some(Winner::Team(BLUE)));
    assert_eq!(count(&game, ObjectiveAction::Delivered), 1);
}

#[test]
fn bodyguards_who_kill_their_own_vip_lose() {
    let mut game = begin(
        "vip",
        4,
        &[ONE_ROUND[0], ONE_ROUND[1], "friendly_fire=true"],
    );
    let vip = vip(&game);
    let is_guard = |it: &&PlayerState| it.team == vip.team && it.index != vip.index;
    let guard = game
        .world()
        .players()
        .iter()
        .find(is_guard)
        .unwrap()
        .combatant();
    game.act(|ctx| ctx.damage(Damage::new(vip.pawn.unwrap(), 1e4, "rifle").by(guard)));
    assert_eq!(winner(&mut game, 10.0), Some(Winner::Team(RED)));
}

#[test]
fn the_payload_is_pushed_home_by_attackers_alone() {
    for (absent, seconds, side) in [(BLUE, 120, RED), (RED, 25, BLUE)] {
        let limit = format!("time_limit_seconds={seconds}");
        let changes = [ONE_ROUND[0], ONE_ROUND[1], "respawn_seconds=600", &limit];
        let mut game = begin("payload", 4, &changes);
        bench(&mut game, absent);
        let cart = |game: &Harness| game.world().objectives().next().unwrap().position;
        let start = cart(&game);
        assert_eq!(winner(&mut game, 130.0), Some(Winner::Team(side)));
        assert_eq!(
            count(&game, ObjectiveAction::Delivered),
            usize::from(side == RED)
        );
        assert_eq!(cart(&game).distance(start) > 40.0, side == RED);
    }
}

#[test]
fn a_lap_of_the_race_leads_through_a_bunker_and_over_a_roof() {
    let mut game = begin("race", 2, &["checkpoints.laps=1", "traits.0.damage=0"]);
    assert!(matches!(winner(&mut game, 90.0), Some(Winner::Player(_))));
    assert!(count(&game, ObjectiveAction::Checkpoint) >= 6);
}

#[test]
fn attackers_plant_the_bomb_and_it_is_defused_or_goes_off() {
    let mut game = peaceful("search_and_destroy", 4, 0);
    let winner = winner(&mut game, 120.0);
    assert_eq!(count(&game, ObjectiveAction::Planted), 1);
    let ends = [ObjectiveAction::Detonated, ObjectiveAction::Defused].map(|it| count(&game, it));
    assert_eq!(
        ends,
        [RED, BLUE].map(|it| usize::from(winner == Some(Winner::Team(it))))
    );
}

#[test]
fn bots_keep_inside_the_circle_as_it_shrinks() {
    let mut game = peaceful("last_circle", 3, 0);
    game.advance(70 * 60).unwrap();
    let (world, circle) = (game.world(), game.world().objectives().next().unwrap());
    assert!(circle.area.radius() < 12.0);
    for player in world.players() {
        let feet = world.transform(player.pawn.unwrap()).unwrap().position;
        assert!(circle.contains(feet), "{feet} {circle:?}");
    }
}

#[test]
fn a_bot_holds_the_vaults_button_to_get_at_the_rockets() {
    let mut game = begin("slayer", 3, &["traits.0.damage=0"]);
    let is_in_vault = |game: &Harness| {
        let world = game.world();
        let mut feet = world
            .players()
            .iter()
            .filter_map(|it| world.transform(it.pawn?));
        feet.any(|at| at.position.length() < 2.0)
    };
    assert!(game.advance_until(120.0, is_in_vault).unwrap());
}
