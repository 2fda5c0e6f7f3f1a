//! Predicted bodies that carry others, are carried, and block characters.

use muster_world::*;

use super::{above, ball, car, drive, place_of, remote};
use crate::{
    fixture::{EAST, Setup, block},
    moves::{Moves, position},
};

#[test]
fn a_ball_rides_a_predicted_car_on_its_drivers_screen_and_rolls_on_when_dropped() {
    let mut game = Setup::plain().pawn(car()).prefab(ball()).play();
    let (client, ann) = remote(&mut game);
    let (car, roof) = (game.pawn(ann), above(0.0, 2.0, 0.0));
    let ball = game
        .act(|ctx| ctx.spawn("ball", above(9.0, 1.0, 0.0)))
        .unwrap();
    game.act(|ctx| ctx.attach(ball, Attachment::to(car).at(roof)))
        .unwrap();
    game.seconds(1.0);
    let corrections = game.client(client).stats().corrections;
    game.hold(client, drive(0.2, 1.0));
    for _ in 0..180 {
        game.ticks(1);
        for world in [game.world(), game.view(client)] {
            let at = world.transform(car).unwrap();
            assert!(
                place_of(world, ball).distance(at.position + at.rotation * roof.position) < 0.001
            );
        }
    }
    assert_eq!(game.client(client).stats().corrections, corrections);
    let carried = game.world().velocity(car).unwrap();
    game.act(|ctx| ctx.detach_from_parent(ball));
    game.ticks(2);
    assert!(
        carried.length() > 10.0 && game.world().velocity(ball).unwrap().distance(carried) < 2.0
    );
    game.seconds(0.5);
    assert!(place_of(game.world(), ball).y < 2.0, "it falls");
}

#[test]
fn a_body_that_blocks_characters_is_not_shoved_and_can_be_stood_on() {
    for blocks in [false, true] {
        let mut predicted = PredictedBody::default();
        predicted.blocks_characters = blocks;
        let body = Body::new(
            BodyKind::Dynamic,
            vec![block(Vec3::ZERO, Vec3::new(1.0, 0.5, 3.0))],
        );
        let wagon = Prefab::new("wagon").with_body(body).with(predicted);
        let mut game = Setup::plain().prefab(wagon).play();
        let wagon = game
            .act(|ctx| ctx.spawn("wagon", above(3.0, 0.5, -20.0)))
            .unwrap();
        let (client, ann) = remote(&mut game);
        game.put(ann, above(0.0, 0.0, -20.0));
        game.seconds(0.5);
        let corrections = game.client(client).stats().corrections;
        game.hold(client, EAST);
        game.seconds(1.0);
        assert_eq!(position(game.world(), ann).x < 2.0, blocks);
        assert_eq!(game.act(|ctx| ctx.body_of(wagon).is_asleep()), blocks);
        if blocks {
            assert_eq!(game.client(client).stats().corrections, corrections);
            game.hold(client, Default::default());
            game.seconds(0.5);
            game.put(ann, above(3.0, 1.5, -20.0));
            game.seconds(1.0);
            assert!((position(game.view(client), ann).y - 1.0).abs() < 0.05);
        }
    }
}
