//! Each thing that `safest` weighs, alone.

use super::*;

#[test]
fn a_start_behind_a_wall_beats_a_farther_one_in_sight() {
    for side in SIDES {
        let setup = court(|it| it.seen = 1.0);
        let mut game = walled(setup, [13.0 * side, -4.0], [14.0 * side, 4.0]).play();
        let [me, enemy] = game.seat();
        game.put(enemy, at(10.0 * side, 0.0));
        assert_eq!(next_start(&mut game, me), end(side));
    }
}

#[test]
fn a_crowd_is_hidden_from_too() {
    for side in SIDES {
        // So many pairs of a start and an enemy that sight is read from the map's tables.
        let open = (0..40_u8).map(|n| (f32::from(n % 8) - 20.0, f32::from(n / 8)));
        let open = open.map(|(x, z)| Start::new("open", at(x * side, z)));
        let hidden = Start::new("hidden", at(16.0 * side, 0.0));
        let setup = court(|it| it.seen = 1.0).starts([hidden].into_iter().chain(open));
        let mut game = walled(setup, [13.0 * side, -8.0], [14.0 * side, 8.0]).play();
        let [me, enemies @ ..] = game.seat::<10>();
        for (n, enemy) in (0_u8..).zip(enemies) {
            game.put(enemy, at(f32::from(n) * side, 0.0));
        }
        assert_eq!(next_start(&mut game, me), "hidden");
    }
}

#[test]
fn a_start_behind_an_enemys_back_beats_one_that_they_face() {
    for side in SIDES {
        let mut game = court(|it| it.watched = 1.0).play();
        let [me, enemy] = game.seat();
        let yaw = side * std::f32::consts::FRAC_PI_2;
        game.put(enemy, at(-8.0 * side, 0.0).facing(yaw));
        assert_eq!(next_start(&mut game, me), end(-side));
    }
}

#[test]
fn the_start_that_an_enemy_is_running_toward_is_avoided_before_they_see_it() {
    let weights: [fn(&mut SafestWeights); 2] = [|it| it.seen_soon = 1.0, |it| it.seen_later = 1.0];
    for (side, weigh) in SIDES
        .into_iter()
        .flat_map(|side| weights.map(|it| (side, it)))
    {
        let setup = walled(court(weigh), [-12.0, -12.0], [12.0, 7.0]);
        let mut game = setup.play();
        let [me] = game.seat();
        let (client, enemy) = game.enter("Enemy");
        let controls = Controls {
            walk: Vec2::X * side,
            ..Controls::default()
        };
        game.hold(client, controls);
        game.seconds(0.6);
        // Already nearer to the end that they are leaving.
        game.put(enemy, at(-side, 9.5));
        game.ticks(2);
        assert_eq!(next_start(&mut game, me), end(-side));
    }
}

#[test]
fn nearness_is_measured_on_foot() {
    for side in SIDES {
        // The enemy is 8 m from one start, but the way there is round the far end of a long wall.
        let setup = walled(
            court(|it| it.near = 1.0),
            [-20.0 * side, 3.0],
            [24.0 * side, 4.0],
        );
        let mut game = setup.play();
        let [me, enemy] = game.seat();
        game.put(enemy, at(16.0 * side, 8.0));
        assert_eq!(next_start(&mut game, me), end(side));
    }
}

#[test]
fn an_enemy_counts_less_with_an_opponent_in_sight_and_less_again_in_a_fight() {
    let setup = court(|it| (it.watched, it.distraction) = (1.0, 0.5));
    let mut game = walled(setup, [-20.0, 8.0], [20.0, 9.0]).play();
    let [me, enemy, rival] = game.seat();
    let west = -std::f32::consts::FRAC_PI_2;
    let danger = |game: &mut Harness, rival_at| {
        game.put(enemy, at(-1.0, 0.0).facing(west));
        game.put(rival, rival_at);
        next_start(game, me);
        -score(game, -1.0)
    };
    let (hidden, in_sight) = (at(0.0, 11.0), at(14.0, 0.0).facing(-west));
    let alone = danger(&mut game, hidden);
    let facing_a_rival = danger(&mut game, in_sight) / alone;
    assert!((facing_a_rival - 0.707).abs() < 0.01, "{facing_a_rival}");
    let shot = Damage::new(game.pawn(enemy), 1.0, "rifle").by(game.state_of(rival).combatant());
    game.act(|ctx| ctx.damage(shot));
    assert_eq!(danger(&mut game, hidden), alone / 2.0);
    game.seconds(2.0);
    assert_eq!(danger(&mut game, hidden), alone);
}

#[test]
fn a_player_is_kept_off_the_objective_that_is_in_play() {
    for side in SIDES {
        let zone = |tag| {
            let (radius, height) = (3.0, 2.0);
            let area = Area::Cylinder { radius, height };
            Prefab::new(tag).with(Objective::new(ObjectiveKind::Zone, tag, tag, area))
        };
        let setup = court(|it| it.objective = 1.0).rules(|rules| rules.zones.tag = "hill".into());
        let setup = setup.place(zone("hill"), at(8.0 * side, 0.0));
        let mut game = setup.place(zone("other"), at(-16.0 * side, 0.0)).play();
        let [me] = game.seat();
        assert_eq!(next_start(&mut game, me), end(-side));
    }
}

#[test]
fn a_start_far_from_every_enemy_is_remote() {
    for side in SIDES {
        let mut game = court(|it| it.remote = 1.0).play();
        let [me, enemy] = game.seat();
        game.put(enemy, at(20.0 * side, 8.0));
        assert_eq!(next_start(&mut game, me), end(side));
    }
}

#[test]
fn a_start_that_leads_to_a_fight_is_preferred_the_more_while_respawns_fall_behind_the_pace() {
    for side in SIDES {
        // The enemy is far from one start but in sight of it, and just behind a wall from the other.
        let starts = |pace| {
            let setup = court(|it| (it.action, it.seen, it.pace) = (1.0, 5.0, pace));
            let mut game = walled(setup, [12.0 * side, -12.0], [13.0 * side, 12.0]).play();
            let [me, enemy] = game.seat();
            game.put(enemy, at(10.0 * side, 0.0));
            Vec::from_iter((0..30).map(|_| next_start(&mut game, me)))
        };
        assert!(starts(0.0).iter().all(|start| start == end(side)));
        let paced = starts(1.0);
        assert!(
            paced[0] == end(side) && paced.iter().any(|start| start == end(-side)),
            "{paced:?}"
        );
    }
}

#[test]
fn a_death_counts_against_the_starts_near_it_for_a_while() {
    for side in SIDES {
        let setup = court(|it| it.deaths = 1.0).rules(|rules| rules.respawn_seconds = 60.0);
        let mut game = setup.play();
        let [me, victim] = game.seat();
        game.put(victim, at(14.0 * side, 2.0));
        game.slay(me, victim);
        assert_eq!(next_start(&mut game, me), end(-side));
        game.seconds(10.0);
        next_start(&mut game, me);
        assert_eq!(score(&game, side), 0.0);
    }
}

#[test]
fn only_an_early_death_by_an_opponent_goes_on_a_starts_record() {
    for (lived, is_killed, counts) in [(1.0, true, true), (6.0, true, false), (1.0, false, false)] {
        let setup = court(|it| it.record = 1.0).rules(|rules| rules.respawn_seconds = 0.0);
        let mut game = setup.play();
        let [me, enemy] = game.seat();
        game.put(enemy, at(0.0, 10.0));
        let first = next_start(&mut game, me);
        game.seconds(lived);
        game.slay(if is_killed { enemy } else { me }, me);
        game.ticks(1);
        assert_eq!(game.last_start() != first, counts);
    }
}

#[test]
fn a_start_over_nothing_or_over_a_kill_volume_is_the_last_resort() {
    let pit = |setup: Setup| {
        setup.with(|it| {
            it.scene
                .hazard(Vec3::new(-1.0, -0.5, -1.0), Vec3::new(1.0, 0.5, 1.0))
        })
    };
    for odd in [at(40.0, 0.0), Transform::at(Vec3::Y * 3.0)] {
        let starts = [Start::new("odd", odd), Start::new("east", at(16.0, 0.0))];
        let mut game = pit(court(|it| it.seen = 1000.0)).starts(starts).play();
        let [me, enemy] = game.seat();
        game.ticks(1);
        assert_eq!(game.last_start(), "east", "it is better to share a start");
        game.put(enemy, at(14.0, 0.0));
        assert_eq!(next_start(&mut game, me), "east");
    }
}

#[test]
fn a_start_whose_player_dies_with_nobody_to_blame_is_shunned_for_a_while() {
    let setup = court(|it| (it.mishaps, it.luck) = (30.0, 1.0));
    let mut game = setup.rules(|rules| rules.respawn_seconds = 0.0).play();
    let [me] = game.seat();
    game.ticks(1);
    let first = game.last_start();
    game.put(me, Transform::at(Vec3::NEG_Y * 1000.0));
    game.ticks(3);
    let mut later = (0..400).map(|_| next_start(&mut game, me));
    assert!(
        later
            .position(|start| start == first)
            .is_some_and(|it| it > 100)
    );
}

/// A threat while its state says so.
#[derive(Clone)]
struct Mine;

impl Actor for Mine {
    type State = bool;

    fn threat(&self, is_armed: &bool, transform: &Transform) -> Option<Threat> {
        is_armed.then(|| Threat::new(transform.position, 4.0))
    }
}

#[test]
fn any_actor_can_be_a_threat_and_a_wall_lessens_it() {
    for side in SIDES {
        let setup = court(|it| it.threats = 1.0).prefab(Prefab::new("mine").with(Mine));
        let mut game = walled(setup, [14.0 * side, -4.0], [14.5 * side, 4.0]).play();
        let [me] = game.seat();
        let mines = [19.0, 13.0].map(|x| {
            let place = Transform::at(Vec3::new(x * side, 0.5, 0.0));
            game.act(|ctx| ctx.spawn("mine", place)).unwrap()
        });
        let scores = [[false, false], [false, true], [true, false]].map(|armed| {
            for (mine, is_armed) in mines.into_iter().zip(armed) {
                game.act(|ctx| *ctx.state_mut::<Mine>(mine).unwrap() = is_armed);
            }
            next_start(&mut game, me);
            score(&game, side)
        });
        assert_eq!(scores, [0.0, -0.25, -1.0]);
        assert_eq!(game.last_start(), end(-side));
    }
}

#[test]
fn teammates_draw_a_player_and_are_no_danger() {
    for side in SIDES {
        let setup = court(|it| (it.teammates, it.seen, it.near) = (1.0, 5.0, 5.0));
        let mut game = setup.teams().play();
        let [me, enemy, friend] = game.seat();
        game.put(enemy, at(0.0, 10.0));
        game.put(friend, at(13.0 * side, 0.0));
        assert_eq!(next_start(&mut game, me), end(side));
    }
}

#[test]
fn zones_draw_or_repel_everyone_or_one_team() {
    for side in SIDES {
        // Long and thin, and over the start only because it is turned.
        let centre = at(8.0 * side, 0.0).facing(std::f32::consts::FRAC_PI_2);
        let zone = |pull| PlacedSpawnZone::new(centre, Vec3::new(2.0, 2.0, 18.0), pull);
        let setup = court(|it| it.zones = 1.0).teams().with(|setup| {
            setup.scene.spawn_zone(zone(-1.0));
            setup.scene.spawn_zone(zone(2.0).for_team(Team::BLUE));
        });
        let mut game = setup.play();
        let [red, blue] = game.seat();
        game.put(blue, at(0.0, 10.0));
        assert_eq!(next_start(&mut game, red), end(-side));
        game.put(red, at(0.0, 10.0));
        assert_eq!(next_start(&mut game, blue), end(side));
    }
}

#[test]
fn starts_that_are_as_good_take_turns() {
    let mut game = court(|it| it.reuse = 1.0).play();
    let [me] = game.seat();
    let starts = [(); 6].map(|()| next_start(&mut game, me));
    assert!(starts.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn luck_varies_the_choice_by_the_seed_alone() {
    let starts = |seed| {
        let mut game = court(|it| it.luck = 1.0).seed(seed).play();
        let [me] = game.seat();
        [(); 20].map(|()| next_start(&mut game, me))
    };
    let first = starts(1);
    assert!(first == starts(1) && first != starts(2));
}

#[test]
fn a_start_that_the_mode_has_moved_is_judged_where_it_is_now() {
    let mut game = court(|it| it.near = 1.0).play();
    let [me, enemy] = game.seat();
    game.put(enemy, at(-4.0, 0.0));
    assert_eq!(next_start(&mut game, me), "east");
    game.act(|ctx| {
        let (east, _) = ctx.starts().last().unwrap();
        ctx.start_mut(east).unwrap().transform = at(0.0, 0.0);
    });
    assert_eq!(next_start(&mut game, me), "west");
}

#[test]
fn pawns_that_do_not_walk_are_kept_apart_in_a_straight_line() {
    for side in SIDES {
        let setup = court(|it| it.near = 1.0).pawn(Prefab::new("ghost"));
        let mut game = setup.play();
        let [me, enemy] = game.seat();
        game.put(enemy, at(5.0 * side, 0.0));
        assert_eq!(next_start(&mut game, me), end(-side));
    }
}
