//! What happens in one session, and what must hold all through it and at its end.

use std::time::Duration;

use muster_world::*;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;

use crate::{
    game::{Chronicle, SEATS, Walk, check_steps},
    network::Network,
};

/// Ticks in which every client has noticed a cut link and come back, or heard the last word.
const SETTLING: u32 = 30 * 60;

/// Gives the number of clients that stayed to the end.
pub fn play(network: impl Network, seed: u64) -> usize {
    let mut soak = Soak {
        network,
        random: Pcg32::seed_from_u64(seed),
        clients: 0,
    };
    (0..3).for_each(|_| soak.join());
    for _ in 0..40 {
        soak.disturb();
        let ticks = soak.random.random_range(0..40);
        soak.run(ticks);
    }
    soak.settle();
    let stayed = soak.play_last_match();
    soak.check_nothing_is_left();
    stayed
}

struct Soak<N> {
    network: N,
    random: Pcg32,
    clients: usize,
}

impl<N: Network> Soak<N> {
    fn join(&mut self) {
        let random = &mut self.random;
        let link = Conditions::PERFECT
            .with_round_trip(N::WORST.round_trip.mul_f32(random.random()))
            .with_jitter(Duration::from_millis(random.random_range(0..=50)))
            .with_loss(random.random_range(0.0..=N::WORST.loss))
            .with_duplicates(random.random_range(0.0..=N::WORST.duplicates));
        let load_time = Duration::from_millis(random.random_range(0..=2000));
        let mut visitor = NewClient::named("Guest").over(link).loading_for(load_time);
        visitor.patience = Duration::from_secs(random.random_range(0..2) * 12);
        self.network.join(visitor);
        self.clients += 1;
    }

    /// Does one random thing. Whatever the session is in no state for is refused, which is fine.
    fn disturb(&mut self) -> Option<()> {
        let (network, random) = (&mut self.network, &mut self.random);
        let client = random.random_range(0..self.clients);
        let slot = *LocalSlot::ALL[..2].choose(random)?;
        let role = *[Role::Player, Role::Spectator].choose(random)?;
        let game_type = ["solo", "teams"].choose(random)?;
        let (team, map) = (
            Team(random.random_range(0..3)),
            ["east", "west"].choose(random)?,
        );
        match random.random_range(0..24) {
            0..=2 => self.join(),
            3 => network.client(client).leave(),
            4 | 5 => network.cut(client),
            6 => _ = network.client(client).add_player(Application::new("Sofa")),
            7 => network.client(client).remove_player(slot),
            8 => network.client(client).ask_for_team(slot, team),
            9 => network.client(client).ask_for_role(slot, role),
            10 => _ = network.server().choose_game_type(game_type),
            11 => _ = network.server().choose_map(map),
            12 => _ = network.server().fill_with_bots(random.random_range(0..4)),
            13 => _ = network.server().return_to_lobby(),
            14 => {
                let player = network.server().world().players().choose(random)?.index;
                network.server().act(|ctx| ctx.kick(player, "Out"));
            }
            15..=17 => _ = network.server().start(),
            18 | 19 => {
                let way = Vec2::from_angle(random.random_range(0.0..7.0));
                network.client(client).set_input(slot, &Walk(way)).unwrap();
            }
            _ => _ = self.network.server().act(kill),
        }
        Some(())
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.network.tick();
            for client in 0..self.clients {
                self.network
                    .client(client)
                    .world()
                    .into_iter()
                    .for_each(check_steps);
            }
            let server = self.network.server();
            for (role, limit) in [
                (Role::Player, SEATS.players),
                (Role::Spectator, SEATS.spectators),
            ] {
                let players = server.world().players().iter();
                let seated = players.filter(|player| player.role == role).count();
                let (taken, _) = server.act(|ctx| ctx.seats_in_use(role));
                assert!(
                    seated == taken && taken <= limit.into(),
                    "{seated} in {taken} of {limit} seats"
                );
            }
        }
    }

    fn wait(&mut self, what: &str, mut is_done: impl FnMut(&mut N) -> bool) {
        for _ in 0..SETTLING {
            if is_done(&mut self.network) {
                return;
            }
            self.run(1);
        }
        panic!("waited in vain for {what}");
    }

    /// Waits in the lobby until every client that is not gone for good has the server's roster.
    fn settle(&mut self) {
        self.network.server().return_to_lobby().unwrap();
        self.run(8 * 60);
        self.network.server().return_to_lobby().unwrap();
        let clients = self.clients;
        self.wait("the rosters to agree", |network| {
            let truth = network.server().world().game_state().clone();
            let agrees = |client: &Client| match client.status() {
                Status::Joined => client.game_state() == Some(&truth),
                status => matches!(status, Status::Ended(_)),
            };
            truth.lobby().is_some() && (0..clients).all(|client| agrees(network.client(client)))
        });
    }

    fn play_last_match(&mut self) -> usize {
        let mut stayers = Vec::from_iter(0..self.clients);
        stayers.retain(|&client| *self.network.client(client).status() == Status::Joined);
        self.network.server().start().unwrap();
        self.wait("the start", |network| {
            network.server().world().game_state().phase() == Phase::Playing
        });
        for _ in 0..2 {
            self.wait("the chronicles to agree", |network| {
                let truth = network
                    .server()
                    .world()
                    .game_figures::<Chronicle>()
                    .cloned();
                stayers.iter().all(|&client| {
                    network.client(client).world().and_then(World::game_figures) == truth.as_ref()
                })
            });
            self.network.server().act(kill);
            self.run(40);
        }
        let server = self.network.server();
        server.act(|ctx| ctx.set_phase(Phase::Over)).unwrap();
        self.run(1);
        let last_results = |events: &[Event]| {
            let is_results = |event: &&Event| matches!(event.kind, EventKind::Results(_));
            events.iter().rfind(is_results).cloned()
        };
        let results = last_results(self.network.events(None));
        assert!(results.is_some());
        self.wait("the results", |network| {
            let agrees = |&client: &usize| last_results(network.events(Some(client))) == results;
            stayers.iter().all(agrees)
        });
        stayers.len()
    }

    fn check_nothing_is_left(&mut self) {
        (0..self.clients).for_each(|client| self.network.client(client).leave());
        self.network.server().return_to_lobby().unwrap();
        self.run(1);
        self.network.server().fill_with_bots(0).unwrap();
        self.wait("everyone to have gone", |network| {
            network.server().world().players().is_empty()
        });
        let server = self.network.server();
        let seats =
            server.act(|ctx| [Role::Player, Role::Spectator].map(|it| ctx.seats_in_use(it)));
        assert_eq!((seats, server.world().actors().count()), ([(0, 0); 2], 0));
    }
}

/// The first player kills an opponent, if any has a pawn.
fn kill(ctx: &mut Authority) -> Option<()> {
    let mut playing = ctx.players().iter().filter(|it| it.role == Role::Player);
    let killer = playing.next()?.combatant();
    let mut opponents = playing.filter(|player| are_opposed(player.team, killer.team()));
    let pawn = opponents.find_map(|player| player.pawn)?;
    ctx.kill(pawn, Death::new("rifle").by(killer));
    let line = format!("A death on {}", ctx.now().tick.0);
    let Chronicle(lines) = ctx.game_figures_mut()?;
    lines.pop_front();
    lines.push_back(line);
    Some(())
}
