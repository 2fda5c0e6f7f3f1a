//! Guessing passwords, bans, and what the log says of each address.

use muster_net::ClientTransport;
use muster_world::*;

use crate::{door::Door, fixture::Setup, moves::ticks_of};

fn locked(seats: u16) -> Door {
    Door::to_match(
        Setup::plain()
            .seats(seats, 0)
            .authorizer(Password::new("sesame")),
    )
}

fn try_password(door: &mut Door, address: &str, password: &Password) -> usize {
    let mut application = Application::new("Ann");
    application.password = Some(password.clone());
    door.knock(address, application, vec![door.yard.clone()])
}

fn passwords() -> [Password; 2] {
    ["sesame", "guess"].map(Password::new)
}

fn refused(door: &Door) -> usize {
    let clients = 0..door.clients.len();
    clients.filter(|&it| door.refusal(it).is_some()).count()
}

#[test]
fn guesses_from_one_origin_are_answered_slowly_and_the_right_one_no_sooner() {
    let [right, wrong] = passwords();
    type Addresses = fn(usize) -> String;
    let origins: [(Addresses, &str); 4] = [
        (|_| "10.0.0.1".into(), "10.0.0.2"),
        (|n| format!("2001:db8:0:1:{n}::1"), "2001:db8:0:2::1"),
        (
            |n| ["::ffff:10.0.0.1", "10.0.0.1"][n % 2].into(),
            "::ffff:10.0.0.2",
        ),
        (|_| String::new(), "10.0.0.2"),
    ];
    for (guesser, neighbour) in origins {
        let mut door = locked(32);
        (0..15).for_each(|n| _ = try_password(&mut door, &guesser(n), &wrong));
        let lucky = try_password(&mut door, &guesser(15), &right);
        let other = try_password(&mut door, neighbour, &right);
        door.seconds(1.0);
        assert_eq!(
            (refused(&door), door.is_in(lucky), door.is_in(other)),
            (10, false, true)
        );
        let seats = door.server.act(|ctx| ctx.seats_in_use(Role::Player));
        assert_eq!(seats, (1, 0), "those who wait hold no seat");
        door.seconds(6.0);
        assert_eq!((refused(&door), door.is_in(lucky)), (13, false));
        door.seconds(6.0);
        assert_eq!((refused(&door), door.is_in(lucky)), (15, true));
        assert_eq!(ticks_of!(door.events, EventKind::Warning(_)).len(), 1);
    }
}

#[test]
fn guesses_on_one_connection_count_too_and_are_forgotten_in_time() {
    let ([right, wrong], mut door) = (passwords(), locked(8));
    let insider = try_password(&mut door, "10.0.0.1", &right);
    let mut guest = Application::new("Guest");
    guest.password = Some(wrong.clone());
    for _ in 0..30 {
        door.seconds(0.1);
        door.clients[insider].add_player(guest.clone());
    }
    assert_eq!(door.drops(), ["10.0.0.1:5000 authorization_failed"; 11]);
    door.seconds(30.0);
    (0..5).for_each(|_| _ = try_password(&mut door, "10.0.0.1", &wrong));
    door.seconds(0.1);
    assert_eq!(refused(&door), 5);
}

#[test]
fn a_party_behind_one_address_gets_in_at_once_despite_its_typos() {
    let ([right, wrong], mut door) = (passwords(), locked(72));
    for n in 0..72 {
        try_password(
            &mut door,
            "10.0.0.1",
            if n % 9 == 0 { &wrong } else { &right },
        );
    }
    door.seconds(0.1);
    assert_eq!(
        (door.server.world().players().len(), refused(&door)),
        (64, 8)
    );
}

/// Every simulated network with one seed has the same secrets, so only the salt can differ.
#[test]
fn a_proof_for_one_game_is_not_that_for_another() {
    use muster_net::{ServerEvent, ServerTransport, SimNetwork};

    let mut application = Application::new("Ann");
    application.password = Some(Password::new("sesame"));
    let [first, again, other] = ["one", "one", "two"].map(|game| {
        let network = SimNetwork::new(0);
        let (mut server, link) = (network.server(), network.connect(Conditions::PERFECT));
        let (registry, maps) = (Registry::new(game, "1"), Box::new(Vec::new()));
        let mut client = Client::new(registry, maps, Box::new(link), application.clone());
        client.update(TickRate::default().period()).unwrap();
        let request = std::iter::from_fn(|| server.poll()).last();
        assert!(matches!(request, Some(ServerEvent::Message(..))));
        request
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn a_ban_covers_a_whole_ipv6_subnet_and_leaves_it_no_connection_to_hold() {
    let mut door = Door::to_match(Setup::plain());
    let knock = |door: &mut Door, address| {
        let client = door.knock(address, Application::new("Ann"), vec![door.yard.clone()]);
        door.seconds(0.1);
        client
    };
    let cheat = knock(&mut door, "2001:db8::1");
    let player = door.clients[cheat].player(LocalSlot::FIRST).unwrap();
    door.server.ban(player, "");
    let address = "[2001:db8::3]:5000".parse().ok();
    let _silent = door.network.connect_from(address, Conditions::PERFECT);
    let [again, other] = ["2001:db8::2", "2001:db8:0:1::1"].map(|it| knock(&mut door, it));
    assert_eq!(
        (door.refusal(again), door.is_in(other)),
        (Some(Refusal::Banned), true)
    );
    assert_eq!(door.server.connections().count(), 1);
}

#[test]
fn the_log_has_every_drop_with_its_address() {
    let mut door = Door::to_match(Setup::plain());
    let [_silent, mut garbled, cut, mut polite] = [1, 2, 3, 4].map(|host| {
        let address = Some(([10, 0, 0, host], 5000).into());
        door.network.connect_from(address, Conditions::PERFECT)
    });
    let kicked = door.knock("10.0.0.5", Application::new("Ann"), vec![door.yard.clone()]);
    door.seconds(0.1);
    garbled.send_message(vec![0xff; 9].into()).unwrap();
    door.network.cut(cut.id());
    polite.close(Vec::new().into());
    let player = door.clients[kicked].player(LocalSlot::FIRST).unwrap();
    door.server.act(|ctx| ctx.kick(player, ""));
    door.seconds(11.0);
    assert_eq!(
        door.drops(),
        [
            "10.0.0.2:5000 violation",
            "10.0.0.5:5000 kicked",
            "10.0.0.3:5000 connection_lost",
            "10.0.0.1:5000 idle"
        ]
    );
}
