//! A vehicle to test with, which has an input of its own.

use muster_world::*;

use crate::{
    fixture::{Controls, Setup, at, block},
    moves::Moves,
};

pub const SEAT: Vec3 = Vec3::new(0.5, 1.0, -1.5);

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
pub struct Pedal {
    down: f32,
}

impl Input for Pedal {}

/// Drives round in a circle at 20 m/s, leaning. Use gets one in, and out again.
#[derive(Clone)]
pub struct Cart;

impl Actor for Cart {
    type State = ();

    fn step(&self, _: &mut (), ctx: &mut StepContext<'_>) -> HookResult {
        let (at, go) = (ctx.own_transform(), ctx.input::<Pedal>().down * ctx.dt());
        if go != 0.0 {
            ctx.set_position(at.position + at.forward() * 20.0 * go);
            ctx.set_rotation(Quat::from_rotation_y(at.yaw() + go) * Quat::from_rotation_z(0.2));
        }
        Ok(())
    }

    fn is_predicted(&self) -> bool {
        true
    }

    fn usable(&self, _: &(), _: &UseContext<'_>) -> Option<Usable> {
        Some(Usable::new("drive").anywhere())
    }

    fn used(&self, _: &mut (), ctx: &mut ActorContext<'_>, player: PlayerIndex) -> HookResult {
        let cart = ctx.id();
        match ctx.pawn_of(player) == Some(cart) {
            true => ctx.unpossess(player),
            false => ctx.possess(player, cart)?,
        }
        Ok(())
    }
}

impl Setup {
    pub fn with_carts(self) -> Self {
        let shape = vec![block(Vec3::Y * 0.5, Vec3::new(1.0, 0.4, 2.0))];
        let cart = Prefab::new("cart").with(Cart);
        self.prefab(cart.with_body(Body::new(BodyKind::Kinematic, shape)))
            .with(|setup| {
                let pedal = |controls: &Controls| Pedal {
                    down: controls.walk.x,
                };
                setup.kind = setup.kind.clone().input_as(pedal);
            })
    }
}

pub fn cart(game: &mut Harness) -> ActorId {
    game.act(|ctx| ctx.spawn("cart", at(50.0, 0.0))).unwrap()
}

/// Puts a player at the wheel of a new cart, and gives that and their walker.
pub fn drive(game: &mut Harness, player: PlayerIndex) -> (ActorId, ActorId) {
    let (cart, walker) = (cart(game), game.pawn(player));
    let seat = Attachment::to(cart).at(Transform::at(Vec3::Y));
    game.act(|ctx| ctx.possess(player, cart)).unwrap();
    game.act(|ctx| ctx.attach(walker, seat)).unwrap();
    (cart, walker)
}

/// Puts a player in the back, free to look round, and gives their walker.
pub fn ride(game: &mut Harness, player: PlayerIndex, cart: ActorId) -> ActorId {
    let (walker, seat) = (
        game.pawn(player),
        Attachment::to(cart).at(Transform::at(SEAT)),
    );
    game.act(|ctx| ctx.attach(walker, seat.following(Follow::Position)))
        .unwrap();
    walker
}
