//! Checkpoints that each player passes in order.

use super::*;

const RACE: &str =
    "name = 'Race'\nrules = { score_goal = 0, checkpoints = { tag = 'gate', laps = 2 } }";

/// They are placed out of order: the course is B, C, A.
fn course() -> Setup {
    let gates = ["A", "B", "C"].into_iter().zip([9, 1, 1]).zip(HILLS);
    gates.fold(setup(RACE, &[]), |setup, ((name, order), at)| {
        let (radius, height) = (2.0, 2.0);
        let area = Area::Cylinder { radius, height };
        let mut gate = Objective::new(ObjectiveKind::Checkpoint, name, "gate", area);
        gate.order = order;
        setup.place(Prefab::new(name).with(gate), at)
    })
}

fn next(world: &World, player: PlayerIndex) -> Vec<&str> {
    let due = world
        .objectives()
        .filter(|it| world.errand(player, it) == Some(Errand::Pass));
    due.map(|it| it.name).collect()
}

#[test]
fn each_player_has_their_own_next_checkpoint_and_the_first_round_all_laps_wins() {
    let mut game = course().open();
    let [ann, bob] = game.seat();
    game.ticks(2);
    for gate in [0, 2, 1, 0] {
        visit(&mut game, ann, HILLS[gate]);
    }
    let (late, _) = game.enter("Cat");
    game.seconds(0.3);
    assert_eq!(
        (next(game.view(late), ann), next(game.view(late), bob)),
        (vec!["C"], vec!["B"])
    );

    for gate in [2, 0, 1, 2] {
        visit(&mut game, ann, HILLS[gate]);
    }
    let progress = game.world().course_progress(ann).unwrap();
    assert_eq!(
        (progress.lap, progress.passed, progress.checkpoints),
        (2, 2, 3)
    );
    assert_eq!(state(&game).phase(), Phase::Playing);
    visit(&mut game, ann, HILLS[0]);
    assert_eq!(
        (game.winner(), score(&game, ann)),
        (Some(Winner::Player(ann)), 6)
    );
    assert_eq!(actions(&game), [ObjectiveAction::Checkpoint; 6]);
}

#[test]
fn a_map_without_a_course_says_so() {
    let (_, _, plan) = setup(SLAYER, &[]).build();
    let missing = plan
        .map
        .shortfalls(&rules_of(RACE, &["objectives.tag=exit"]).into());
    let missing: Vec<_> = missing.iter().map(Shortfall::to_string).collect();
    assert_eq!(
        missing,
        [
            "the map has no set of 2 Checkpoints tagged `gate` (it has 0)",
            "the map has no objective tagged `exit`"
        ]
    );
}
