//! Bots and NPCs: a brain sees the world and answers with the same input as a person.

use std::{cell::Cell, ops::Deref};

use glam::Vec3;
use muster_rules::player::PlayerIndex;
use muster_space::MoveIntent;

use crate::{
    ActorId, Input, NavMesh, Prefab, Random, Route, Steering, World,
    device::Ways,
    input::{Commands, WrongInput},
};

/// Where a brain feels for something to jump over, in metres above its feet and ahead of them.
const KNEE_HEIGHT: f32 = 0.6;
const VAULT_DISTANCE: f32 = 0.8;

/// What steers a bot. It runs on the server for bots, and on a client for `--autoplay`, so it has
/// only the read-only [`World`]. An AI controller supplies it: see [`Actor::brain`](crate::Actor::brain).
/// Any part of an [NPC](crate::Npc) can supply one too, which then steers that actor.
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
    /// For a bot, the mode's input type. For an NPC, whichever its parts read.
    type Input: Input;

    /// Decides this tick's input.
    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Self::Input;
}

/// Whom a brain steers, and so who opens a door or presses a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Agent {
    Player(PlayerIndex),
    Npc(ActorId),
}

impl Agent {
    /// Stands in for an NPC where the API has only a player's index.
    pub const NO_PLAYER: PlayerIndex = PlayerIndex(u16::MAX);

    pub fn player(self) -> Option<PlayerIndex> {
        match self {
            Self::Player(player) => Some(player),
            Self::Npc(_) => None,
        }
    }

    pub fn body(self, world: &World) -> Option<ActorId> {
        match self {
            Self::Player(player) => world.pawn_of(player),
            Self::Npc(actor) => Some(actor),
        }
    }
}

impl From<PlayerIndex> for Agent {
    fn from(player: PlayerIndex) -> Self {
        Self::Player(player)
    }
}

/// The world as a brain has it.
pub struct BrainContext<'a> {
    world: &'a World,
    agent: Agent,
    random: &'a mut Random,
    is_using: Cell<bool>,
}

impl<'a> BrainContext<'a> {
    /// The player that this brain steers. For an NPC it is the last index, which no player is given.
    pub fn me(&self) -> PlayerIndex {
        self.agent.player().unwrap_or(Agent::NO_PLAYER)
    }

    /// That player's pawn, or the NPC itself.
    pub fn pawn(&self) -> Option<ActorId> {
        self.agent.body(self.world)
    }

    /// The navmesh for the size of its [`pawn`](Self::pawn), if the map has one.
    pub fn navigation(&self) -> Option<&'a NavMesh> {
        let map = self.world.map();
        match self.pawn().and_then(|pawn| self.world.prefab_of(pawn)) {
            Some(prefab) => map.navigation_for(prefab).ok(),
            None => map.navigation().ok(),
        }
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
        let mesh = self.navigation()?;
        muster_nav::random_point(mesh, from, self.random.source())
    }

    /// Holds the standard Use action on this tick. Call it on each tick of a hold, and leave a
    /// tick out between one use and the next. An NPC can use only doors and buttons.
    pub fn hold_use(&self) {
        self.is_using.set(true);
    }

    /// What a pawn whose feet are at `feet` should do on this tick to follow `route`: on lifts too,
    /// and through doors, for which it goes to the button and [uses](Self::hold_use) it. It stands
    /// still on a map that has no navmesh.
    pub fn steer(&self, route: &mut Route, feet: Vec3, is_grounded: bool) -> Steering {
        let Some(mesh) = self.navigation() else {
            return Steering::default();
        };
        let usual = MoveIntent::default();
        let intent = (self.pawn()).map_or(usual, |pawn| self.world.with_traits(pawn, usual));
        let weakest = intent.speed_multiplier.min(intent.jump_multiplier);
        muster_nav::set_hampered(route, weakest < 1.0 || intent.gravity_multiplier > 1.0);
        let ways = Ways::new(self.world, self.agent);
        let (mut steering, uses) = muster_nav::steer_through(route, mesh, feet, is_grounded, &ways);
        if uses {
            self.hold_use();
        }
        steering.jump |= self.must_vault(feet, steering.direction);
        steering
    }

    /// Whether a pawn that goes along `direction` should jump, to get over a body that
    /// [blocks characters](crate::PredictedBody::blocks_characters). No navmesh knows of those.
    pub fn must_vault(&self, feet: Vec3, direction: Vec3) -> bool {
        let blocks = |prefab: &Prefab| prefab.predicted_body.is_some_and(|it| it.blocks_characters);
        let way = direction.with_y(0.0).try_normalize();
        way.is_some_and(|way| {
            let knee = feet + Vec3::Y * KNEE_HEIGHT + way * VAULT_DISTANCE;
            let mut near = self
                .world
                .actors_within(knee, KNEE_HEIGHT / 2.0)
                .into_iter();
            near.any(|it| {
                self.world
                    .prefab_of(it)
                    .is_some_and(|it| blocks(&self.world.prefabs[it.index()]))
            })
        })
    }
}

impl Deref for BrainContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

/// A [`Brain`] with its types forgotten.
trait Think: Send {
    /// A player's input, as it would come over the wire.
    fn words(&mut self, ctx: &mut BrainContext<'_>) -> Result<Vec<u32>, WrongInput>;

    /// An NPC's input, which never leaves the server.
    fn commands(&mut self, ctx: &mut BrainContext<'_>) -> Commands;
}

impl<B: Brain> Think for B {
    fn words(&mut self, ctx: &mut BrainContext<'_>) -> Result<Vec<u32>, WrongInput> {
        let input = self.think(ctx);
        ctx.world.blank_input().words_of(&input, ctx.is_using.get())
    }

    fn commands(&mut self, ctx: &mut BrainContext<'_>) -> Commands {
        let mut commands = Commands::new(Box::new(self.think(ctx)));
        commands.is_using = ctx.is_using.get();
        commands
    }
}

/// A [`Brain`] of any type.
pub struct AnyBrain(Box<dyn Think>);

impl<B: Brain> From<B> for AnyBrain {
    fn from(brain: B) -> Self {
        Self(Box::new(brain))
    }
}

/// A brain at work, with its own random numbers.
pub(crate) struct Pilot {
    pub brain: AnyBrain,
    pub random: Random,
}

impl Pilot {
    pub fn steer(&mut self, world: &World, player: PlayerIndex) -> Result<Vec<u32>, WrongInput> {
        let mut ctx = context(world, Agent::Player(player), &mut self.random);
        self.brain.0.words(&mut ctx)
    }

    pub fn steer_npc(&mut self, world: &World, npc: ActorId) -> Commands {
        let mut ctx = context(world, Agent::Npc(npc), &mut self.random);
        self.brain.0.commands(&mut ctx)
    }
}

fn context<'a>(world: &'a World, agent: Agent, random: &'a mut Random) -> BrainContext<'a> {
    BrainContext {
        world,
        agent,
        random,
        is_using: Cell::new(false),
    }
}

impl std::fmt::Debug for BrainContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BrainContext")
            .field("agent", &self.agent)
            .finish_non_exhaustive()
    }
}

impl std::fmt::Debug for AnyBrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AnyBrain").finish_non_exhaustive()
    }
}
