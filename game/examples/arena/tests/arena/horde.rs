//! Bots hold Outpost against the horde, or fail to.

use std::{num::NonZero, ops::ControlFlow};

use fyrox_muster::{
    Outcome,
    npc::WaveSpawner,
    playtest::{Playtest, Report},
    prelude::*,
};

use crate::shipped::{FOUNDRY, OUTPOST, changed, eliminations, open, plan};

fn playtest(bots: u16, changes: &[&str]) -> Report {
    let plan = changed(plan(&OUTPOST, "horde", bots), changes);
    let mut test = Playtest::new(arena::game().registry().clone(), plan);
    (test.matches, test.threads) = (1..=1, NonZero::new(1));
    test.run(|_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn a_strong_squad_clears_every_wave() {
    let report = playtest(2, &["traits.0.damage=5", "traits.0.health=10"]);
    assert_eq!(
        report.match_list[0].outcome,
        Some(Outcome::Victory),
        "{report}"
    );
    assert!(report.npcs_killed > 100 && report.kills == 0, "{report}");
    assert!(
        report.to_string().contains("The players won 1 and lost 0."),
        "{report}"
    );
}

#[test]
fn a_harmless_squad_is_hunted_down() {
    let report = playtest(3, &["traits.0.damage=0", "traits.0.speed=0.5"]);
    let played = &report.match_list[0];
    assert_eq!(
        (played.outcome, &*played.ending),
        (Some(Outcome::Defeat), "last_standing")
    );
    assert_eq!(
        (report.deaths_by_npcs, report.npcs_killed),
        (3, 0),
        "{report}"
    );
    assert!(
        report.balance.is_empty() && !report.to_string().contains("draw"),
        "{report}"
    );
}

#[test]
fn a_ghoul_follows_a_player_indoors_and_onto_the_roofs_and_a_brute_comes_through_the_gate() {
    let (bunker, roof) = (Vec3::new(-35.0, 0.0, 3.0), Vec3::new(4.5, 4.0, 0.0));
    for (monster, name, refuge) in [
        ("ghoul", "Ghoul", bunker),
        ("ghoul", "Ghoul", roof),
        ("brute", "Brute", bunker),
    ] {
        let mut game = open(plan(&OUTPOST, "horde", 0), 1);
        let player = game
            .act(|ctx| ctx.add_player(NewPlayer::named("Ada")))
            .unwrap();
        game.advance(2).unwrap();
        game.act(|ctx| {
            let (spawner, _) = ctx.actors_with::<WaveSpawner>().next().unwrap();
            ctx.set_enabled(spawner, false);
            ctx.teleport(ctx.pawn_of(player).unwrap(), Transform::at(refuge));
            ctx.spawn(monster, Transform::at(Vec3::new(-13.0, 0.0, 0.0)))
                .unwrap();
        });
        let is_dead = |game: &_| !eliminations(game).is_empty();
        assert!(
            game.advance_until(40.0, is_dead).unwrap(),
            "{monster} at {refuge}"
        );
        assert_eq!(eliminations(&game)[0].npc.as_deref(), Some(name));
    }
}

#[test]
fn only_a_map_with_the_spawner_supports_it_and_other_types_meet_no_monster() {
    let horde = plan(&OUTPOST, "horde", 0).rules;
    assert!(OUTPOST.shortfalls(&horde).is_empty() && !FOUNDRY.shortfalls(&horde).is_empty());
    let game = open(plan(&OUTPOST, "slayer", 0), 1);
    assert_eq!(game.world().actors_with::<WaveSpawner>().count(), 0);
}
