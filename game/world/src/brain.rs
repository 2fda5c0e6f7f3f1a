//! Bots: a brain sees the world and answers with the same input as a person.

use std::{cell::Cell, ops::Deref};

use glam::Vec3;
use muster_rules::player::PlayerIndex;
use muster_space::MoveIntent;

use crate::{ActorId, Input, Random, Route, Steering, World, device::Ways, input::WrongInput};

/// What steers a bot. It runs on the server for bots, and on a client for `--autoplay`, so it has
/// only the read-only [`World`]. An AI controller supplies it: see [`Actor::brain`](crate::Actor::brain).
///
/// ```
/// # use muster_world::*;
/// # #[derive(Clone, Default, Replicate)]
/// # #[net(crate = muster_world)]
/// # struct Walk { toward: Vec3, jump: bool, crouch: bool }
/// # impl Input for Walk {}
/// /// Goes to one place.
/// struct Pilgrim(Route);
///
/// impl Brain for Pilgrim {
///     type Input = Walk;
///
///     fn think(&mut self, ctx: &mut BrainContext<'_>) -> Walk {
///         let Some(feet) = ctx.pawn().and_then(|pawn| ctx.transform(pawn)) else {
///             return Walk::default();
///         };
///         let steering = ctx.steer(&mut self.0, feet.position, true);
///         Walk { toward: steering.direction, jump: steering.jump, crouch: steering.crouch }
///     }
/// }
///
/// // What `Actor::brain` returns.
/// let brain: AnyBrain = Pilgrim(Route::new(Vec3::ZERO)).into();
/// ```
#[doc(alias = "AIController")]
pub trait Brain: Send + 'static {
    /// The mode's input type.
    type Input: Input;

    /// Decides this tick's input.
    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Self::Input;
}

/// The world as a brain has it.
pub struct BrainContext<'a> {
    world: &'a World,
    player: PlayerIndex,
    random: &'a mut Random,
    is_using: Cell<bool>,
}

impl<'a> BrainContext<'a> {
    /// The player that this brain steers.
    pub fn me(&self) -> PlayerIndex {
        self.player
    }

    /// That player's pawn.
    pub fn pawn(&self) -> Option<ActorId> {
        self.world.pawn_of(self.player)
    }

    /// The world, borrowed apart from the context, to keep while drawing random numbers.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// This brain's own random numbers.
    pub fn random(&mut self) -> &mut Random {
        self.random
    }

    /// A random place to which one can walk from `from`, and from which one can come back.
    pub fn random_destination(&mut self, from: Vec3) -> Option<Vec3> {
        let mesh = self.world.map().navigation().ok()?;
        muster_nav::random_point(mesh, from, self.random.source())
    }

    /// Holds the standard Use action on this tick. Call it on each tick of a hold, and leave a
    /// tick out between one use and the next.
    pub fn hold_use(&self) {
        self.is_using.set(true);
    }

    /// What a pawn whose feet are at `feet` should do on this tick to follow `route`: on lifts too,
    /// and through doors, for which it goes to the button and [uses](Self::hold_use) it. It stands
    /// still on a map that has no navmesh.
    pub fn steer(&self, route: &mut Route, feet: Vec3, is_grounded: bool) -> Steering {
        let Ok(mesh) = self.world.map().navigation() else {
            return Steering::default();
        };
        let usual = MoveIntent::default();
        let intent = (self.pawn()).map_or(usual, |pawn| self.world.with_traits(pawn, usual));
        let weakest = intent.speed_multiplier.min(intent.jump_multiplier);
        muster_nav::set_hampered(route, weakest < 1.0 || intent.gravity_multiplier > 1.0);
        let ways = Ways::new(self.world, self.player);
        let (steering, uses) = muster_nav::steer_through(route, mesh, feet, is_grounded, &ways);
        if uses {
            self.hold_use();
        }
        steering
    }
}

impl Deref for BrainContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

type Think = dyn FnMut(&mut BrainContext<'_>) -> Result<Vec<u32>, WrongInput> + Send;

/// A [`Brain`] of any type.
pub struct AnyBrain(Box<Think>);

impl<B: Brain> From<B> for AnyBrain {
    fn from(mut brain: B) -> Self {
        Self(Box::new(move |ctx| {
            let input = brain.think(ctx);
            ctx.world.blank_input().words_of(&input, ctx.is_using.get())
        }))
    }
}

/// A brain at work, with its own random numbers.
pub(crate) struct Pilot {
    pub brain: AnyBrain,
    pub random: Random,
}

impl Pilot {
    pub fn steer(&mut self, world: &World, player: PlayerIndex) -> Result<Vec<u32>, WrongInput> {
        let random = &mut self.random;
        (self.brain.0)(&mut BrainContext {
            world,
            player,
            random,
            is_using: Cell::new(false),
        })
    }
}

impl std::fmt::Debug for BrainContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BrainContext")
            .field("player", &self.player)
            .finish_non_exhaustive()
    }
}

impl std::fmt::Debug for AnyBrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AnyBrain").finish_non_exhaustive()
    }
}
