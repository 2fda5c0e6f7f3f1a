//! Time in which a client could not try does not count against it.

use std::time::Duration;

use muster_world::*;

use crate::{
    authorization::{Doorman, applying},
    fixture::{Setup, lag},
    moves::{Moves, ticks_of},
};

fn patient(visitor: impl Into<NewClient>) -> NewClient {
    let mut visitor = visitor.into().over(lag(60));
    visitor.patience = Duration::from_secs(6);
    visitor
}

fn is_playing(game: &Harness, client: ClientId) -> bool {
    *game.client(client).status() == Status::Joined && game.world().players().len() == 1
}

#[test]
fn a_client_that_was_stopped_gets_its_seat_back() {
    for is_already_trying in [false, true] {
        let mut game = Setup::plain()
            .with(|it| it.server.reconnect_grace = 60.0)
            .play();
        let (ann, player) = game.enter(patient("Ann"));
        game.act(|ctx| ctx.add_score(player, 7));
        game.cut(ann);
        if is_already_trying {
            game.until(|game| *game.client(ann).status() == Status::Reconnecting);
            game.cut(ann);
        }
        game.stall(ann, Duration::from_secs(40));
        game.seconds(41.0);
        assert!(is_playing(&game, ann), "{:?}", game.client(ann));
        assert_eq!(game.state_of(player).tally.score, 7);
    }
}

#[test]
fn a_client_that_is_busy_before_it_has_asked_tries_again() {
    let mut game = Setup::plain().play();
    let ann = game.join(patient("Ann"));
    game.stall(ann, Duration::from_secs(25));
    game.seconds(26.0);
    assert!(is_playing(&game, ann), "{:?}", game.client(ann));
    let idle = ticks_of!(
        game.server_events(),
        EventKind::Dropped {
            reason: DropReason::Idle,
            ..
        }
    );
    assert_eq!(idle.len(), 1);
}

#[test]
fn a_client_that_is_cut_off_while_it_applies_tries_again_and_outwaits_the_authorizer() {
    let mut game = Setup::plain().authorizer(Doorman).play();
    let ann = game.join(patient(applying(9000, "yes")));
    game.seconds(0.5);
    game.cut(ann);
    game.until(|game| is_playing(game, ann));
}
