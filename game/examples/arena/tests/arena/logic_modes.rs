//! Bots play the modes that the manual makes of logic, and each does what makes it that mode.

use fyrox_muster::{DecidedBy, logic::Holder, prelude::*, testing::Harness};

use crate::{
    modes::from_the_manual,
    shipped::{changed, eliminations, open_at},
};

fn open(name: &str, changes: &[&str]) -> Harness {
    let mut game = open_at(30, changed(from_the_manual(name), changes), 1);
    game.advance(1).unwrap();
    game
}

/// Plays to the end. `watch` gets what `look` saw before and after each tick.
fn play<T>(
    game: &mut Harness,
    look: impl Fn(&World) -> T,
    mut watch: impl FnMut(&Harness, &T, &T),
) {
    let mut before = look(game.world());
    let is_over = game.advance_until(600.0, |game| {
        let after = look(game.world());
        watch(game, &before, &after);
        before = after;
        game.world().game_state().results().is_some()
    });
    assert!(is_over.unwrap());
}

fn feet(world: &World, player: &PlayerState) -> Option<Vec3> {
    Some(world.transform(player.pawn?)?.position)
}

#[test]
fn in_headhunter_skulls_change_hands_and_score_only_at_the_bank() {
    let mut game = open("Headhunter", &["score_goal=8"]);
    let look = |world: &World| {
        let skulls = |it: &PlayerState| world.variable(Holder::Player(it.index), "skulls") as i32;
        Vec::from_iter(
            world
                .players()
                .iter()
                .map(|it| (it.tally.score, skulls(it))),
        )
    };
    let (mut largest_haul, mut robberies) = (0, 0);
    play(&mut game, look, |game, before, after| {
        let world = game.world();
        for ((player, before), after) in world.players().iter().zip(before).zip(after) {
            if after.0 != before.0 {
                let feet = feet(world, player).unwrap();
                assert!(world.objectives().any(|bank| bank.contains(feet)));
                assert!(after.1 == 0 && after.0 - before.0 >= before.1);
                largest_haul = largest_haul.max(after.0 - before.0);
            }
            robberies += usize::from(after.1 - before.1 > 1);
        }
    });
    assert!(
        largest_haul > 1 && robberies > 0,
        "{largest_haul} {robberies}"
    );
    let skulls: i32 = look(game.world()).iter().map(|it| it.0 + it.1).sum();
    assert!((8..=eliminations(&game).len() as i32).contains(&skulls));
}

#[test]
fn in_stockpile_piles_are_built_and_score_on_the_minute() {
    let mut game = open("Stockpile", &["score_goal=4"]);
    let look = |world: &World| {
        let piles =
            [Team::RED, Team::BLUE].map(|it| world.variable(Holder::Team(it), "pile") as i32);
        (piles, world.game_state().team_scores().to_vec())
    };
    let mut deliveries = 0;
    play(
        &mut game,
        look,
        |game, (piles, scores), (new_piles, new_scores)| {
            let change = [0, 1].map(|team| new_piles[team] - piles[team]);
            if scores != new_scores {
                let seconds = game.world().elapsed();
                assert!((seconds + 0.1) % 60.0 < 0.2, "{seconds}");
                assert_eq!(*new_piles, [0, 0]);
                assert_eq!([0, 1].map(|team| new_scores[team] - scores[team]), *piles);
            } else if change != [0, 0] {
                deliveries += change[0] + change[1];
            }
        },
    );
    assert!(deliveries >= 4, "{deliveries}");
    let results = game.world().game_state().results().unwrap();
    assert_eq!(results.decided_by, DecidedBy::Goal);
}

#[test]
fn in_stockpile_an_opponent_in_the_base_steals_from_its_pile() {
    let mut game = open("Stockpile", &[]);
    game.advance(5).unwrap();
    let world = game.world();
    let is_blue = |it: &ObjectiveView<'_>| it.team() == Some(Team::BLUE);
    let base = world.objectives().find(is_blue).unwrap().position;
    let mut players = world.players().iter();
    let raider = players
        .find(|it| it.team == Some(Team::RED))
        .unwrap()
        .pawn
        .unwrap();
    game.act(|ctx| {
        ctx.set_variable(Holder::Team(Team::BLUE), "pile", 3.0)
            .unwrap();
        ctx.teleport(raider, Transform::at(base));
    });
    game.advance(2).unwrap();
    let piles = [Team::RED, Team::BLUE].map(|it| game.world().variable(Holder::Team(it), "pile"));
    assert_eq!(piles, [1.0, 2.0]);
}

#[test]
fn in_freeze_tag_the_frozen_stand_until_thawed_and_a_frozen_team_loses() {
    let mut game = open("Freeze Tag", &["flow.rounds_to_win=2"]);
    let look = |world: &World| {
        let state = |it: &PlayerState| (it.has_tag("frozen"), feet(world, it));
        Vec::from_iter(world.players().iter().map(state))
    };
    let (mut thaws, mut wipe_outs, mut frozen_for) = (0, 0, [0; 6]);
    play(&mut game, look, |game, before, after| {
        let (world, mut is_free) = (game.world(), [false; 2]);
        let is_live = world.game_state().is_live(world.now());
        for (at, player) in world.players().iter().enumerate() {
            let ((was_frozen, from), (is_frozen, to)) = (before[at], after[at]);
            is_free[usize::from(player.team.unwrap().0)] |= !is_frozen;
            // The newly frozen respawn at a start, and are put back where they fell a tick later.
            let was_in_place = frozen_for[at] > 1;
            frozen_for[at] = if is_frozen && from.is_some() {
                frozen_for[at] + 1
            } else {
                0
            };
            if let (true, Some(from), Some(to)) = (is_live && was_frozen && !is_frozen, from, to) {
                let is_helper = |it: &PlayerState| {
                    let is_near = feet(world, it).is_some_and(|feet| feet.distance(to) < 2.6);
                    it.index != player.index && it.team == player.team && is_near
                };
                // The set-up of a round thaws everyone, at a start.
                if was_in_place && world.game_state().round_elapsed(world.now()) > 1.0 {
                    assert!(world.players().iter().any(is_helper) && from.distance(to) < 1.0);
                    thaws += 1;
                }
            }
            if frozen_for[at] == 30 {
                let traits = world.traits(player.index);
                assert_eq!((traits.speed, traits.damage), (0.0, 0.0));
            }
        }
        let just_now = game.server_events().iter().rev();
        for event in just_now.take_while(|event| event.tick.plus(1) == world.now().tick) {
            if let EventKind::Round(end) = &event.kind
                && let (DecidedBy::Mode, Some(Winner::Team(winner))) = (end.decided_by, end.winner)
            {
                assert!(!is_free[usize::from(1 - winner.0)]);
                wipe_outs += 1;
            }
        }
    });
    // The clock may decide a round too.
    assert!(thaws > 0 && wipe_outs > 0, "{thaws} {wipe_outs}");
}
