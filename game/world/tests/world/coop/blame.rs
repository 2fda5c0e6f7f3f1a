//! Deaths by NPCs, and the deaths of NPCs.

use serde_json::json;

use super::*;

/// Does this much damage to each hostile actor within 2 m, on every tick.
#[derive(Clone)]
struct Sting(f32);

impl Actor for Sting {
    type State = ();

    fn authority_step(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        for near in ctx.actors_within(ctx.own_transform().position, 2.0) {
            if ctx.are_hostile(ctx.id(), near) {
                ctx.damage(Damage::new(near, self.0, "sting"));
            }
        }
        Ok(())
    }
}

/// Leaves a mine when it goes.
#[derive(Clone)]
struct Miner;

impl Actor for Miner {
    type State = ();

    fn end_play(&self, _: &mut (), ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        let at = ctx.own_transform();
        ctx.spawn("mine", at)?;
        Ok(())
    }
}

#[derive(Clone)]
struct Mine;

impl Actor for Mine {
    type State = ();

    fn authority_step(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        for near in ctx.actors_within(ctx.own_transform().position, 2.0) {
            ctx.kill(near, Death::new("mine"));
        }
        Ok(())
    }
}

fn npc(change: impl FnOnce(&mut Npc)) -> Prefab {
    let mut npc = Npc::named("");
    change(&mut npc);
    Prefab::new("guard")
        .with(npc)
        .with(Walker::default())
        .with(Health)
}

const PIT: Transform = Transform::at(Vec3::new(400.0, -60.0, 0.0));

#[test]
fn a_death_by_an_npc_is_no_suicide_and_no_kill_of_whoever_grazed_the_victim() {
    for teams in [0, 1] {
        let setup = coop().rules(|rules| rules.teams = teams);
        let mut game = setup.prefab(zombie().with(Sting(100.0))).play();
        let (client, victim) = game.enter(NewClient::named("Ada").over(lag(150).with_loss(0.05)));
        let [other] = game.seat();
        game.ticks(2);
        let pawn = game.pawn(victim);
        shoot(&mut game, other, pawn, 1.0);
        spawn(&mut game, "zombie", at(50.0, 0.0));
        game.put(victim, at(51.0, 0.0));
        game.seconds(1.5);

        for events in [game.server_events(), game.client_events(client)] {
            let line = logged(events, "elimination");
            let told = ["kind", "killer", "npc", "cause"].map(|key| &line[key]);
            assert_eq!(
                told,
                [
                    &json!("npc"),
                    &json!(null),
                    &json!("Zombie"),
                    &json!("sting")
                ]
            );
        }
        let tally = game.state_of(victim).tally;
        assert_eq!((tally.deaths, tally.suicides, tally.score), (1, 0, 0));
        assert_eq!(game.state_of(other).tally, Tally::default());
    }
}

#[test]
fn a_fall_is_the_doing_of_the_npc_that_struck_last_until_that_is_long_ago() {
    for (seconds, kind) in [(1.0, "npc"), (4.0, "suicide")] {
        let mut game = coop().prefab(zombie().with(Sting(1.0))).play();
        let [victim] = game.seat();
        spawn(&mut game, "zombie", at(50.0, 0.0));
        game.put(victim, at(51.0, 0.0));
        game.ticks(3);
        game.put(victim, at(80.0, 0.0));
        game.seconds(seconds);
        game.put(victim, PIT);
        game.ticks(2);
        assert_eq!(logged(game.server_events(), "elimination")["kind"], kind);
    }
}

#[test]
fn an_npc_answers_for_what_it_spawned_even_after_it_is_gone() {
    let setup = coop().prefab(zombie().with(Miner));
    let mut game = setup.prefab(Prefab::new("mine").with(Mine)).play();
    let [player] = game.seat();
    let zombie = spawn(&mut game, "zombie", at(50.0, 0.0));
    shoot(&mut game, player, zombie, 100.0);
    game.ticks(2);
    assert!(!game.world().exists(zombie));
    game.put(player, at(50.0, 0.0));
    game.ticks(2);
    let line = logged(game.server_events(), "elimination");
    assert_eq!([&line["npc"], &line["cause"]], ["Zombie", "mine"]);
}

#[derive(Default)]
struct Undertaker;

impl Mode for Undertaker {
    fn npc_died(&mut self, ctx: &mut Authority, death: &NpcDeath) -> HookResult {
        assert!(!ctx.exists(death.npc.actor()));
        ctx.spawn("grave", Transform::at(death.position))?;
        Ok(())
    }
}

#[test]
fn an_npc_is_worth_its_points_to_whoever_killed_it_or_shoved_it_to_its_death() {
    let setup = Setup::of::<Undertaker>().rules(|rules| rules.teams = 1);
    let setup = setup.prefab(npc(|it| it.worth = 3));
    let mut game = setup
        .prefab(Prefab::new("grave").with(Counter::new(1)))
        .play();
    let [player] = game.seat();
    let guards = [10.0, 20.0, 30.0].map(|x| spawn(&mut game, "guard", at(x, 0.0)));
    // The second shot finds it dying.
    shoot(&mut game, player, guards[0], 100.0);
    shoot(&mut game, player, guards[0], 100.0);
    game.ticks(1);
    let line = logged(game.server_events(), "npc_killed");
    assert_eq!(
        (&line["npc"], &line["killer"]),
        (&json!("guard"), &json!(player))
    );

    shoot(&mut game, player, guards[1], 0.0);
    game.act(|ctx| guards[1..].iter().for_each(|&it| ctx.teleport(it, PIT)));
    game.ticks(2);
    let (tally, world) = (game.state_of(player).tally, game.world());
    assert_eq!((tally.kills, tally.score), (2, 6));
    assert_eq!(world.game_state().team_scores(), [6]);
    assert_eq!(
        (world.npcs().count(), world.actors_with::<Counter>().count()),
        (0, 3)
    );
}

#[test]
fn an_npc_on_a_team_is_that_teams_friend_and_the_enemy_of_other_npcs() {
    for friendly_fire in [false, true] {
        let setup = coop().rules(|rules| rules.friendly_fire = friendly_fire);
        let setup = setup.prefab(npc(|it| it.team = Some(Team::RED)).with(Sting(100.0)));
        let mut game = setup.prefab(zombie()).play();
        let [player] = game.seat();
        let guard = spawn(&mut game, "guard", at(50.0, 0.0));
        let zombies = [51.0, 70.0, 80.0].map(|x| spawn(&mut game, "zombie", at(x, 0.0)));
        game.put(player, at(49.0, 0.0));
        game.act(|ctx| {
            ctx.damage(Damage::new(zombies[1], 100.0, "claw").by_npc(ctx.npc(zombies[2])))
        });
        game.ticks(2);
        assert_eq!(game.state_of(player).tally, Tally::default());
        shoot(&mut game, player, guard, 100.0);
        game.ticks(1);

        let exist = [zombies[0], zombies[1], guard].map(|it| game.world().exists(it));
        assert_eq!(exist, [false, !friendly_fire, !friendly_fire]);
        assert_eq!(
            game.state_of(player).tally.betrayals,
            u32::from(friendly_fire)
        );
    }
}

#[test]
fn the_safest_start_is_away_from_npcs() {
    for seed in 0..4 {
        let starts =
            [("west", -30.0), ("east", 30.0)].map(|(name, x)| Start::new(name, at(x, 0.0)));
        let setup = coop().rules(|rules| rules.spawn_policy = "safest".into());
        // Without a character there is no navmesh to bake.
        let setup = setup.pawn(Prefab::new("ghost")).starts(starts).seed(seed);
        let mut game = setup.place(zombie(), at(-28.0, 0.0)).play();
        let [_] = game.seat();
        game.ticks(2);
        assert_eq!(game.last_start(), "east");
    }
}
