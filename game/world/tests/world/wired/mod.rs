//! Triggers, buttons, doors and movers, in two rooms with a wall between them.

mod bots;
mod doors;
mod layers;
mod movers;
mod using;

use muster_world::*;

use crate::{fixture::*, moves::*, yard::Placed};

pub const DOOR: NodeKey = NodeKey(1);
/// The only start, and the middle of the other room.
pub const WEST: Vec3 = Vec3::new(-8.0, 0.0, 0.0);
pub const FAR: Vec3 = Vec3::new(8.0, 0.0, 0.0);

/// The wall runs along Z through the origin. It has a doorway 2 m wide at each of `doorways`.
pub fn rooms(doorways: &[f32], things: impl IntoIterator<Item = Placed>) -> Setup {
    let setup = Setup::plain().with(|setup| {
        let mut scene = MapBuilder::new("rooms");
        scene.solid(block(Vec3::NEG_Y, Vec3::new(12.0, 1.0, 8.0)));
        let gaps = doorways.iter().flat_map(|z| [z - 1.0, z + 1.0]);
        let edges = Vec::from_iter([-8.0].into_iter().chain(gaps).chain([8.0]));
        // Doorways that touch make one wider one.
        for piece in edges.chunks(2).filter(|piece| piece[0] < piece[1]) {
            let (middle, half) = (piece[0].midpoint(piece[1]), (piece[1] - piece[0]) / 2.0);
            let size = Vec3::new(0.3, 2.0, half);
            scene.solid(block(Vec3::new(0.0, 2.0, middle), size));
        }
        setup.settings.pawn = Some(scene.prefab(walker()));
        setup.settings.bot_controller = None;
        setup.scene = scene;
    });
    let setup = setup.starts([Start::new("west", Transform::at(WEST))]);
    let place = |setup: Setup, (prefab, at)| setup.place(prefab, at);
    things.into_iter().fold(setup, place)
}

fn leaf() -> Body {
    let leaf = block(Vec3::Y * 1.5, Vec3::new(0.1, 1.5, 1.0));
    Body::new(BodyKind::Fixed, vec![leaf])
}

/// It fills the doorway at the origin, and rises by 3 m.
pub fn door(change: impl FnOnce(&mut Door)) -> Placed {
    let mut door = Door::new(Transform::at(Vec3::Y * 3.0));
    change(&mut door);
    let node = LogicNode::new().key(DOOR).tag("gate");
    let prefab = Prefab::new("door").with(door).with(node);
    (prefab.with_body(leaf()), Transform::IDENTITY)
}

pub fn button(x: f32, z: f32, wire: Wire, change: impl FnOnce(&mut Button)) -> Placed {
    let mut button = Button::default();
    change(&mut button);
    let prefab = Prefab::new("button").with(button);
    let place = Transform::at(Vec3::new(x, 1.2, z));
    (prefab.with(LogicNode::new().wire(wire)), place)
}

pub fn on_use(action: &str) -> Wire {
    Wire::new("uses", action).to(DOOR)
}

fn trigger(x: f32, z: f32, node: LogicNode) -> Placed {
    // Two sensors that overlap are one volume.
    let sensor = |z| block(Vec3::new(0.0, 1.0, z), Vec3::ONE).sensing();
    let body = Body::new(BodyKind::Fixed, vec![sensor(-0.2), sensor(0.2)]);
    let prefab = Prefab::new("trigger").with(Trigger::default()).with(node);
    (prefab.with_body(body), at(x, z))
}

fn only<A: Actor>(world: &World) -> ActorId {
    world.actors_with::<A>().next().unwrap().0
}

fn place_of<A: Actor>(world: &World) -> Vec3 {
    world.transform(only::<A>(world)).unwrap().position
}

fn height(world: &World) -> f32 {
    place_of::<Door>(world).y
}

fn variable(game: &Harness, name: &str) -> f64 {
    game.world().variable(Holder::Match, name)
}

fn hold_use(game: &mut Harness, client: ClientId, is_held: bool) {
    game.client_mut(client).set_use(LocalSlot::FIRST, is_held);
}

/// Seats a player with no input, at `feet`.
fn stand(game: &mut Harness, feet: Vec3) -> PlayerIndex {
    let [player] = game.seat();
    game.ticks(2);
    game.put(player, Transform::at(feet));
    player
}

/// The link that prediction is held to.
fn poor_link() -> Conditions {
    lag(150).with_loss(0.05)
}
