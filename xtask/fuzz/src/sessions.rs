//! A real server and a real client, each given whatever a tape holds as the other's traffic: the
//! session's messages, input and snapshots.

use fyrox_muster::{
    TickRate,
    event::LogLine,
    input::LocalSlot,
    net::{Application, Client},
    prelude::*,
    testing::Harness,
};
use muster_net::{ClientTransport, Conditions, ServerTransport, SimNetwork};

use crate::{
    game::{self, Resign, Wish},
    tape::{Step, Tap, Tape, steps},
};

const MAX_TICKS: usize = 64;

/// The first byte says whether the server has a lobby. Accepted: somebody got a seat.
pub fn serve(bytes: &[u8]) -> bool {
    let Some((first, tape)) = bytes.split_first() else {
        return false;
    };
    let mut server = game::open(first % 2 == 1);
    let mut link = server.raw_link();
    let (mut ticks, mut has_seated) = (0, false);
    for step in steps(tape) {
        match step {
            Step::Message(bytes) => _ = link.send_message(bytes),
            Step::Datagram(bytes) => _ = link.send_datagram(bytes),
            Step::Close(reason) => link.close(reason),
            Step::Tick if ticks == MAX_TICKS => break,
            Step::Tick => {
                tick(&mut server, &mut ticks);
                while link.poll().is_some() {}
                has_seated |= !server.world().players().is_empty();
            }
        }
    }
    drop(link);
    server.advance(2).unwrap();
    let seats = [Role::Player, Role::Spectator].map(|role| server.act(|it| it.seats_in_use(role)));
    assert_eq!(seats, [(0, 0); 2], "a seat has leaked");
    has_seated
}

/// Accepted: the client has had a pawn.
pub fn visit(tape: &[u8]) -> bool {
    let network = SimNetwork::new(0);
    let (mut server, link) = (network.server(), network.connect(Conditions::PERFECT));
    let (id, period) = (link.id(), TickRate::default().period());
    let mut client = client(link);
    let (mut ticks, mut has_had_pawn) = (0, false);
    for step in steps(tape) {
        match step {
            Step::Message(bytes) => _ = server.send_message(id, bytes),
            Step::Datagram(bytes) => _ = server.send_datagram(id, bytes),
            Step::Close(reason) => server.close(id, reason),
            Step::Tick if ticks == MAX_TICKS => break,
            Step::Tick => {
                ticks += 1;
                network.advance(period);
                steer(&mut client, ticks);
                _ = client.update(period);
                while server.poll().is_some() {}
                let events = client.take_events();
                events.iter().for_each(|event| _ = LogLine::of(event));
                let players = client.game_state().into_iter().flat_map(GameState::players);
                players.for_each(|player| _ = player.property::<Resign>());
                let seat = client.world().zip(client.player(LocalSlot::FIRST));
                has_had_pawn |= seat.is_some_and(|(world, me)| world.pawn_of(me).is_some());
            }
        }
    }
    has_had_pawn
}

pub fn to_servers() -> Vec<Vec<u8>> {
    let seed = |first: u8| [vec![first], record(first == 1).0].concat();
    vec![seed(0), seed(1)]
}

pub fn to_clients() -> Vec<Vec<u8>> {
    vec![record(false).1, record(true).1]
}

fn tick(server: &mut Harness, ticks: &mut usize) {
    *ticks += 1;
    if *ticks == 6 {
        // Refused where there is no lobby.
        _ = server.server_mut().start();
    }
    server.advance(1).unwrap();
}

fn client(link: impl ClientTransport + 'static) -> Client {
    let (maps, ann) = (Box::new(vec![game::map()]), Application::new("Ann"));
    let mut client = Client::new(game::registry(), maps, Box::new(link), ann);
    client.add_player(Application::new("Guest"));
    client
}

fn steer(client: &mut Client, tick: usize) {
    let mut wish = Wish::default();
    (wish.walk, wish.yaw, wish.jump) = (Vec2::X, tick as f32 / 9.0, tick == 16);
    _ = client.set_input(LocalSlot::FIRST, &wish);
}

/// What an honest client sends and receives in a short visit that uses every kind of message.
fn record(has_lobby: bool) -> (Vec<u8>, Vec<u8>) {
    let (mut server, mut ticks) = (game::open(has_lobby), 0);
    let (sent, received) = (Tape::default(), Tape::default());
    let mut client = client(Tap {
        link: server.raw_link(),
        sent: sent.clone(),
        received: received.clone(),
    });
    let [ann, guest, ..] = LocalSlot::ALL;
    while ticks < 36 {
        match ticks {
            4 => client.request(ann, &Resign("Already".into())).unwrap(),
            18 => client.say(ann, "Hello"),
            20 => client.request(ann, &Resign("Bye".into())).unwrap(),
            22 => client.ask_for_team(guest, Team(0)),
            24 => client.ask_for_role(guest, Role::Spectator),
            26 => client.remove_player(guest),
            28 => server.act(|ctx| ctx.set_phase(Phase::Over)).unwrap(),
            34 if has_lobby => client.leave(),
            34 => server.server_mut().shut_down().unwrap(),
            _ => {}
        }
        steer(&mut client, ticks);
        client.update(TickRate::default().period()).unwrap();
        tick(&mut server, &mut ticks);
        [&sent, &received].into_iter().for_each(Tape::tick);
    }
    (sent.bytes(), received.bytes())
}
