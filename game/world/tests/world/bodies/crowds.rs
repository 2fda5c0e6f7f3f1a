//! Characters that are predicted in crowds.

use super::*;

#[derive(Clone)]
struct Sociable;

impl Actor for Sociable {
    type State = ();

    fn is_predicted_in_crowds(&self) -> bool {
        true
    }
}

/// Ann follows Bob, who walks more slowly than she does, so that she keeps running into him.
fn tailgating(pawn: Prefab) -> (Harness, ClientId, PlayerIndex) {
    let mut game = Setup::plain().pawn(pawn).play();
    let [(ann, follower), (bob, leader)] = [(); 2].map(|()| remote(&mut game));
    game.put(follower, at(0.0, 0.0));
    game.put(leader, at(2.0, 0.0));
    game.hold(bob, drive(0.5, 0.0));
    game.seconds(1.0);
    game.hold(ann, EAST);
    game.seconds(4.0);
    let gap = position(game.world(), leader) - position(game.world(), follower);
    assert!((0.79..0.9).contains(&gap.x), "{gap}");
    (game, ann, leader)
}

#[test]
fn pushing_against_someone_who_walks_on_is_predicted_only_by_choice() {
    let corrections = [walker(), walker().with(Sociable)].map(|pawn| {
        let (game, ann, _) = tailgating(pawn);
        game.client(ann).stats().corrections
    });
    assert!(
        corrections[0] > 100 && corrections[1] <= 2,
        "{corrections:?}"
    );
}

#[test]
fn the_other_is_still_shown_and_hit_in_the_past() {
    let (mut game, ann, leader) = tailgating(walker().with(Sociable));
    game.check_determinism();
    game.ticks(5);
    let shown = position(game.view(ann), leader);
    assert!(shown.x < position(game.world(), leader).x - 0.2);
    let beside = Ray::new(shown + Vec3::new(0.0, 1.0, 5.0), Vec3::NEG_Z, 10.0);
    let hit = game.view(ann).cast_ray(beside).unwrap();
    assert!(
        hit.actor == Some(game.pawn(leader)) && (hit.distance - 4.6).abs() < 0.01,
        "{hit:?}"
    );
}

#[test]
fn outside_a_crowd_it_costs_nothing() {
    let bytes = [walker(), walker().with(Sociable)].map(|pawn| {
        let mut game = Setup::plain().pawn(pawn).play();
        let clients = [(); 2].map(|()| remote(&mut game).0);
        let before = game.client(clients[0]).stats().bytes_in;
        for client in clients {
            game.hold(client, EAST);
        }
        game.seconds(2.0);
        game.client(clients[0]).stats().bytes_in - before
    });
    assert!(bytes[1] <= bytes[0] + bytes[0] / 50, "{bytes:?}");
}
