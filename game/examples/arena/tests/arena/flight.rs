//! The grenade that its thrower is shown before the server's arrives.

use arena::{Flight, Grenade, GrenadePouch};
use fyrox_muster::{
    prelude::*,
    testing::{ClientId, NewClient},
};

use crate::range::{Range, WALL, doing, lag};

fn screen(range: &Range, client: ClientId) -> &World {
    range.0.client(client).world().unwrap()
}

fn real(world: &World, pawn: ActorId) -> Option<Vec3> {
    let mut grenades = world.actors_with::<Grenade>();
    let (grenade, _) = grenades.find(|(_, state)| state.thrown_by == Some(pawn))?;
    Some(world.transform(grenade)?.position)
}

fn stand(at: Vec3) -> (Range, ClientId) {
    let mut range = Range::new();
    let ann = range.enter(NewClient::named("Ann").over(lag(150)), at);
    range.wait(1.0);
    (range, ann)
}

/// Throws, which must show within two ticks.
fn throw(range: &mut Range, client: ClientId) -> Flight {
    assert!(Flight::foresee(screen(range, client), range.pawn(client)).is_none());
    range.hold(client, doing(|input| input.throw = true));
    range.0.advance(2).unwrap();
    range.hold(client, doing(|_| {}));
    Flight::foresee(screen(range, client), range.pawn(client)).unwrap()
}

/// Where the grenade is shown on each tick, until it is where the server's is.
fn shown_path(at: Vec3) -> Vec<Vec3> {
    let (mut range, ann) = stand(at);
    let (flight, pawn) = (throw(&mut range, ann), range.pawn(ann));
    assert_eq!(real(range.0.world(), pawn), None);
    let mut path = Vec::new();
    for tick in 0..80_u8 {
        let (age, real) = (f32::from(tick) / 60.0, real(screen(&range, ann), pawn));
        path.push(match real {
            Some(real) => flight.joining(age, real),
            None => flight.alone(age).expect("it went before the server's came"),
        });
        range.0.advance(1).unwrap();
        if tick == 79 {
            assert_eq!(path.last(), real.as_ref());
        }
    }
    assert!(Flight::foresee(screen(&range, ann), pawn).is_none());
    path
}

#[test]
fn a_throw_shows_at_once_and_becomes_the_servers_grenade_without_a_jump() {
    for pair in shown_path(Vec3::ZERO).windows(2) {
        let step = pair[1] - pair[0];
        assert!(step.z > 0.0 && step.length() < 0.3, "{pair:?}");
        assert!(pair[1].y > 0.0);
    }
}

#[test]
fn a_throw_at_a_wall_is_never_shown_beyond_it() {
    assert!(shown_path(WALL).iter().all(|at| at.z < 2.0));
}

#[test]
fn a_throw_that_the_server_never_makes_is_taken_back() {
    let (mut range, ann) = stand(Vec3::ZERO);
    let pawn = range.pawn(ann);
    range
        .0
        .act(|ctx| ctx.state_mut::<GrenadePouch>(pawn).unwrap().grenades = 0);
    let flight = throw(&mut range, ann);
    range.wait(0.6);
    assert_eq!(
        (real(screen(&range, ann), pawn), flight.alone(0.6)),
        (None, None)
    );
}
