//! Casting shapes, finding overlaps, and a game's own movement.

use super::*;

fn glazed() -> (Harness, ActorId) {
    let glass = block(Vec3::new(0.0, 1.0, 3.0), Vec3::new(2.0, 1.0, 0.1)).named("glass");
    let setup = Setup::plain().place(cube("cube"), above(0.0, 0.5, 6.0));
    let game = setup
        .with(|it| it.scene.solid(glass.letting_through(CollisionLayer::Shots)))
        .play();
    let cube = named(game.world(), "cube");
    (game, cube)
}

#[test]
fn a_cast_shape_stops_at_the_first_thing_that_blocks_its_layer() {
    let ((game, cube), sphere) = (glazed(), Shape::sphere(0.4).unwrap());
    let cast = |ray| game.world().cast_shape(&sphere, Quat::IDENTITY, ray);
    // Its middle passes over the cube.
    let ray = Ray::new(Vec3::Y * 1.2, Vec3::Z, 10.0);
    assert_eq!(game.world().cast_ray(ray), None);
    let hit = cast(ray).unwrap();
    assert!(
        hit.actor == Some(cube) && hit.point.distance(Vec3::new(0.0, 1.0, 5.5)) < 0.01,
        "{hit:?}"
    );
    assert_eq!(cast(ray.ignoring(cube)), None);
    let hit = cast(ray.on(CollisionLayer::Players)).unwrap();
    assert!(
        hit.collider == "glass" && (hit.distance - 2.5).abs() < 0.002,
        "{hit:?}"
    );
    assert!(hit.normal.distance(Vec3::NEG_Z) < 0.01);
    assert_eq!(
        cast(Ray::new(Vec3::ZERO, Vec3::X, 1.0)).unwrap().distance,
        0.0
    );
    assert_eq!(cast(Ray::new(Vec3::NAN, Vec3::X, 1.0)), None);
}

#[test]
fn a_cast_shape_is_turned_by_its_rotation() {
    let plank = Shape::cuboid(Vec3::new(0.1, 0.1, 1.0)).unwrap();
    let (game, down) = (
        glazed().0,
        Ray::new(Vec3::new(9.0, 3.0, 0.0), Vec3::NEG_Y, f32::INFINITY),
    );
    for (degrees, fall) in [(0.0_f32, 2.9), (90.0, 2.0)] {
        let rotation = Quat::from_rotation_x(degrees.to_radians());
        let hit = game.world().cast_shape(&plank, rotation, down).unwrap();
        assert!((hit.distance - fall).abs() < 0.005, "{hit:?}");
    }
}

#[test]
fn overlaps_name_the_colliders_that_block_the_layer() {
    let ((game, cube), beam) = (glazed(), Shape::cuboid(Vec3::new(0.1, 0.1, 2.0)).unwrap());
    let overlaps = |at, layer| {
        let found = game.world().overlaps(&beam, at, layer);
        Vec::from_iter(found.into_iter().map(|it| (it.actor, it.collider)))
    };
    let (at, crate_) = (above(0.0, 0.5, 4.5), (Some(cube), String::new()));
    assert_eq!(
        overlaps(at, CollisionLayer::Players),
        [(None, "glass".into()), crate_.clone()]
    );
    assert_eq!(overlaps(at, CollisionLayer::Shots), [crate_]);
    assert_eq!(overlaps(at.facing(1.57), CollisionLayer::Players), []);
}

/// Flies level, at once at full speed.
#[derive(Clone, Default)]
struct Drone(CharacterMotor);

impl Actor for Drone {
    type State = MotorState;

    fn step(&self, state: &mut MotorState, ctx: &mut StepContext<'_>) -> HookResult {
        let walk = ctx.input::<Controls>().walk * 6.0 * ctx.dt();
        ctx.slide_character(&self.0, state, Vec3::new(walk.x, 0.0, walk.y));
        Ok(())
    }

    fn motor(&self) -> Option<&CharacterMotor> {
        Some(&self.0)
    }
}

#[test]
fn a_games_own_movement_slides_along_a_wall_and_is_predicted() {
    let setup = yard().pawn(Prefab::new("drone").with(Drone::default()));
    let mut game = setup
        .starts([Start::new("start", above(22.0, 1.0, 0.0))])
        .play();
    let (client, player) = remote(&mut game);
    let height = position(game.world(), player).y;
    game.hold(client, drive(1.0, 1.0));
    game.seconds(2.0);
    let at = position(game.world(), player);
    assert!(
        (at.x - 24.6).abs() < 0.01 && at.y == height && at.z > 10.0,
        "{at}"
    );
    assert_eq!(game.client(client).stats().corrections, 0);
}
