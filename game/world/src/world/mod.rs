//! A match as any machine can read it.

mod attachment;
mod fields;
mod interest;
mod queries;
mod schema;
mod traits;
mod watching;

use std::{
    any::{Any, TypeId},
    cell::{Cell, OnceCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    sync::Arc,
};

use muster_rules::{player::PlayerIndex, rules::Rules, time::Now};
use muster_space::{Space, Transform};

pub use self::attachment::{Attachment, Follow};
pub use self::fields::{NamedField, rollbacks};
pub use self::queries::{Overlap, Ray, RayHit};
pub(crate) use self::traits::TraitSchedule;
use crate::{
    Actor, ActorId, Eye, GameState, Input, Map, ModeKind, PlayerState, Prefab, PrefabId, Replicate,
    actor::{Actors, Figures, Header, Instance, LivePrefab},
    device::Wiring,
    input::{AnyInput, Commands, Conversion},
    physics::Stride,
    replicate::{Value, Words},
};

/// The prefabs that every world has after its map's own.
#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    Controller,
    GameFigures,
    PlayerFigures,
}

/// One match: its actors, its players and its level. It can only be read; the server changes its
/// own through [`Authority`](crate::Authority), which a client never has.
///
/// ```
/// # use muster_world::*;
/// fn can_see(world: &World, watcher: PlayerIndex, other: PlayerIndex) -> Option<bool> {
///     let from = world.eye(world.pawn_of(watcher)?)?;
///     let to = world.eye(world.pawn_of(other)?)?;
///     Some(world.line_of_sight(from.position, to.position))
/// }
/// ```
///
/// ```compile_fail
/// # use muster_world::*;
/// fn cheat(client: &mut Client) {
///     client.world().unwrap().restart(PlayerIndex(0));
/// }
/// ```
pub struct World {
    map: Arc<Map>,
    new_input: fn() -> Box<dyn AnyInput>,
    conversions: Vec<Conversion>,
    blank_input: Commands,
    inputs: BTreeMap<PlayerIndex, Commands>,
    /// On the server, what the brain of each NPC has decided for this tick.
    pub(crate) npc_inputs: BTreeMap<ActorId, Commands>,
    pub(crate) prefabs: Rc<[LivePrefab]>,
    pub(crate) now: Now,
    pub(crate) state: GameState,
    pub(crate) actors: Actors,
    /// Each parent, with an actor that is attached to it.
    attachments: BTreeSet<(ActorId, ActorId)>,
    /// The actors that logic can reach, in order.
    pub(crate) logic_nodes: Vec<ActorId>,
    pub(crate) space: Space,
    /// The actors that are triggers or movers, or that ride a mover, in order.
    pub(crate) devices: Vec<ActorId>,
    /// On the server, each pad or teleporter that has just acted, and on whom.
    pub(crate) sent: Vec<[ActorId; 2]>,
    pub(crate) wiring: OnceCell<Wiring>,
    /// The actors that are objectives, in order.
    pub(crate) objective_actors: Vec<ActorId>,
    game_traits: traits::GameTraitCache,
    /// The part that has just been found to have no such hook as was called.
    idle_hook: Cell<Option<TypeId>>,
}

impl World {
    pub(crate) fn new(
        map: Arc<Map>,
        kind: &ModeKind,
        state: GameState,
        now: Now,
        space: Space,
    ) -> Self {
        let holding = |name, parts: &[crate::Part]| {
            parts.iter().cloned().fold(Prefab::new(name), Prefab::with)
        };
        let built_in = [
            Prefab::new("controller"),
            holding("game figures", &kind.game_figures),
            holding("player figures", &kind.player_figures),
        ];
        Self {
            prefabs: map
                .prefabs
                .iter()
                .cloned()
                .map(|prefab| match prefab.predicted_body {
                    Some(_) => prefab.with(kind.last_input.clone()),
                    None if prefab.has_stride => prefab.with(Stride),
                    None => prefab,
                })
                .chain(built_in)
                .map(LivePrefab::new)
                .collect(),
            map,
            new_input: kind.new_input,
            conversions: kind.conversions.clone(),
            blank_input: Commands::new((kind.new_input)()),
            inputs: BTreeMap::new(),
            npc_inputs: BTreeMap::new(),
            now,
            state,
            logic_nodes: Vec::new(),
            actors: Actors::default(),
            attachments: BTreeSet::new(),
            devices: Vec::new(),
            sent: Vec::new(),
            wiring: OnceCell::new(),
            objective_actors: Vec::new(),
            game_traits: Default::default(),
            idle_hook: Cell::new(None),
            space,
        }
    }

    /// The map being played.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The tick being simulated; between frames on a client, the one being shown.
    pub fn now(&self) -> Now {
        self.now
    }

    /// The length of a tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.now.rate.seconds(1)
    }

    /// The players, the scores and the progress of the match.
    pub fn game_state(&self) -> &GameState {
        &self.state
    }

    /// The rules that the match is played by.
    pub fn rules(&self) -> &Rules {
        &self.state.rules.rules
    }

    /// Seconds for which the match has been played.
    pub fn elapsed(&self) -> f32 {
        self.state.elapsed(self.now)
    }

    /// Everyone in the match, in index order.
    pub fn players(&self) -> &[PlayerState] {
        self.state.players()
    }

    /// One participant.
    pub fn player(&self, player: PlayerIndex) -> Option<&PlayerState> {
        self.state.player(player)
    }

    /// A player's pawn, if they have one and this machine can see it.
    pub fn pawn_of(&self, player: PlayerIndex) -> Option<ActorId> {
        self.player(player)?.pawn.filter(|&pawn| self.exists(pawn))
    }

    /// The pawn that a player has left to [possess](crate::Authority::possess) another, and will go back to.
    pub fn parked_pawn_of(&self, player: PlayerIndex) -> Option<ActorId> {
        let mut parked = self.actors.iter().filter(|actor| actor.header.is_parked);
        Some(parked.find(|actor| actor.header.owner == Some(player))?.id)
    }

    /// The game's figures of type `T` for the whole match, if its kind of mode has them.
    #[doc(alias = "game_state")]
    pub fn game_figures<T: Replicate>(&self) -> Option<&T> {
        self.state::<Figures<T>>(self.state.progress.figures?)
    }

    /// The game's figures of type `T` for one player, if its kind of mode has them.
    #[doc(alias = "player_state")]
    pub fn player_figures<T: Replicate>(&self, player: PlayerIndex) -> Option<&T> {
        self.state::<Figures<T>>(self.player(player)?.figures?)
    }

    /// Every actor, in an order that is the same each time.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.actors.iter().map(|actor| actor.id)
    }

    /// Every actor that has the part `A`, with that part's state.
    pub fn actors_with<A: Actor>(&self) -> impl Iterator<Item = (ActorId, &A::State)> {
        self.actors()
            .filter_map(|id| Some((id, self.state::<A>(id)?)))
    }

    /// Whether the actor is in this world.
    pub fn exists(&self, actor: ActorId) -> bool {
        self.actors.get(actor).is_some()
    }

    /// The prefab that an actor was made from.
    pub fn prefab_of(&self, actor: ActorId) -> Option<PrefabId> {
        Some(self.actors.get(actor)?.prefab)
    }

    /// Where an actor is.
    pub fn transform(&self, actor: ActorId) -> Option<Transform> {
        Some(self.actors.get(actor)?.header.transform())
    }

    /// The player who owns an actor: it gets their input, and goes when they leave unless it
    /// [outlives](crate::Authority::set_outlives_owner) them.
    pub fn owner(&self, actor: ActorId) -> Option<&PlayerState> {
        self.player(self.actors.get(actor)?.header.owner?)
    }

    /// The player whose pawn this is: the one that they control, or the one that they have [parked](Self::parked_pawn_of).
    pub fn possessor(&self, pawn: ActorId) -> Option<&PlayerState> {
        let header = &self.actors.get(pawn)?.header;
        let owner = self.player(header.owner?);
        owner.filter(|player| player.pawn == Some(pawn) || header.is_parked)
    }

    /// The configuration of an actor's part `A`.
    pub fn part<A: Actor>(&self, actor: ActorId) -> Option<&A> {
        self.find_part(actor).map(|(_, part)| part)
    }

    /// The state of an actor's part `A`. During one of that part's own hooks the hook has it, and
    /// this gives `None`.
    pub fn state<A: Actor>(&self, actor: ActorId) -> Option<&A::State> {
        let (at, _) = self.find_part::<A>(actor)?;
        let state: &dyn Any = self.actors.get(actor)?.states.get(at)?.as_deref()?;
        state.downcast_ref()
    }

    /// Whether a player is holding Use on this tick. A client knows it only of its own players.
    pub fn is_using(&self, player: PlayerIndex) -> bool {
        self.inputs.get(&player).is_some_and(|input| input.is_using)
    }

    /// Where a pawn looks from.
    pub fn eye(&self, pawn: ActorId) -> Option<Eye> {
        self.eye_at(pawn, self.transform(pawn)?)
    }

    /// Where a pawn would look from if it were at `transform`.
    pub(crate) fn eye_at(&self, pawn: ActorId, transform: Transform) -> Option<Eye> {
        let actor = self.actors.get(pawn)?;
        let parts = self.prefabs[actor.prefab.index()].parts.iter();
        let parts = parts.zip(&actor.states).enumerate();
        let mut attached = parts.filter(|&(at, _)| actor.header.has_part(at));
        attached.find_map(|(_, (part, state))| part.point_of_view(state.as_deref()?, &transform))
    }

    pub(crate) fn built_in(&self, prefab: BuiltIn) -> PrefabId {
        PrefabId(self.map.prefabs.len() as u16 + prefab as u16)
    }

    pub(crate) fn find_part<A: Actor>(&self, actor: ActorId) -> Option<(usize, &A)> {
        let actor = self.actors.get(actor)?;
        let parts = self.prefabs[actor.prefab.index()].parts.iter().enumerate();
        let mut attached = parts.filter(|&(at, _)| actor.header.has_part(at));
        attached.find_map(|(at, part)| Some((at, (&**part as &dyn Any).downcast_ref()?)))
    }

    /// Takes an attached part's state out of the world, so that its hook can have both.
    pub(crate) fn lend_state(&mut self, actor: ActorId, part: usize) -> Option<Box<dyn Value>> {
        let actor = self
            .actors
            .get_mut(actor)
            .filter(|actor| actor.header.has_part(part))?;
        actor.states.get_mut(part)?.take()
    }

    pub(crate) fn return_state(&mut self, actor: ActorId, part: usize, state: Box<dyn Value>) {
        let idle = self.idle_hook.take();
        let Some(actor) = self.actors.get_mut(actor) else {
            return;
        };
        if let Some(place) = actor.states.get_mut(part) {
            *place = Some(state);
        }
        // A part may hand its hook on to another, which then speaks only for itself.
        let parts = &self.prefabs[actor.prefab.index()].parts;
        let is_of_part = |idle| {
            parts
                .get(part)
                .is_some_and(|it| (&**it as &dyn Any).type_id() == idle)
        };
        if actor.has_collections() && !idle.is_some_and(is_of_part) {
            actor.touch(part);
        }
    }

    /// For the default of a hook that is called on every tick: the state that it was lent is unchanged,
    /// so its collections need not be compared.
    pub(crate) fn note_idle_hook<A: Actor>(&self) {
        self.idle_hook.set(Some(TypeId::of::<A>()));
    }

    /// Adds an actor and its body. Does nothing for a prefab that this world lacks.
    pub(crate) fn insert(&mut self, id: ActorId, prefab_id: PrefabId, header: Header) {
        let Some(prefab) = self.prefabs.get(prefab_id.index()) else {
            return;
        };
        if let (Some(_), Err(at)) = (prefab.logic(), self.logic_nodes.binary_search(&id)) {
            self.logic_nodes.insert(at, id);
        }
        if let Some(body) = &prefab.body
            && let Err(error) = self.space.insert(id.body(), body, header.transform())
        {
            tracing::error!("`{}` has no body: {error}", prefab.name);
        }
        if let (true, Err(at)) = (prefab.is_device, self.devices.binary_search(&id)) {
            self.devices.insert(at, id);
        }
        if let (Some(_), Err(at)) = (&prefab.objective, self.objective_actors.binary_search(&id)) {
            self.objective_actors.insert(at, id);
        }
        self.actors
            .insert(Instance::new(id, prefab_id, prefab, header, self.now.tick));
        self.index_attachment(id, None);
    }

    pub(crate) fn remove(&mut self, id: ActorId) -> Option<Instance> {
        self.logic_nodes.retain(|&node| node != id);
        self.space.remove(id.body());
        self.devices.retain(|&device| device != id);
        self.objective_actors.retain(|&objective| objective != id);
        let actor = self.actors.remove(id)?;
        self.index_attachment(id, actor.header.parent());
        Some(actor)
    }

    /// Moves an actor and its body. A transform that is not made of numbers is ignored, and so is
    /// whatever of it an attached actor takes from its parent.
    pub(crate) fn place(&mut self, id: ActorId, transform: Transform) {
        let is_usable = transform.position.is_finite() && transform.rotation.is_finite();
        if let Some(actor) = self.actors.get_mut(id).filter(|_| is_usable) {
            actor.header.set_transform(transform);
            self.settle_pose(id, false);
        }
    }

    /// Changes an actor's replicated values at once, and makes its body and what rides it match.
    pub(crate) fn overwrite(&mut self, id: ActorId, change: impl FnOnce(&mut Instance)) {
        self.alter(id, true, change);
        self.space.settle(id.body());
    }

    /// The same for its header in mid-tick, when a predicted body has moved on from what its state says.
    pub(crate) fn alter_header(&mut self, id: ActorId, change: impl FnOnce(&mut Header)) {
        self.alter(id, false, |actor| change(&mut actor.header));
    }

    fn alter(&mut self, id: ActorId, takes_motion: bool, change: impl FnOnce(&mut Instance)) {
        if let Some(actor) = self.actors.get_mut(id) {
            let (parent, collision) = (actor.header.parent(), actor.header.collision());
            change(actor);
            if actor.header.collision() != collision {
                self.space
                    .set_collision(id.body(), actor.header.collision());
            }
            let has_motion =
                takes_motion && self.prefabs[actor.prefab.index()].predicted_body.is_some();
            if let Some(mut motion) = has_motion.then(|| actor.motion()).flatten() {
                (motion.position, motion.rotation) = (actor.header.position, actor.header.rotation);
                self.space.restore(id.body(), motion);
            }
            self.index_attachment(id, parent);
            self.settle_pose(id, false);
        }
    }

    /// Rounds an actor to what the wire can carry, and leaves that in `words`. Both the server and
    /// the owner do so after each tick, so that they start the next from the same numbers.
    pub(crate) fn quantize(&mut self, id: ActorId, words: &mut Vec<u32>) {
        if let Some(actor) = self.actors.get_mut(id) {
            actor.round_collections(words);
        }
        words.clear();
        if self.predicted_body(id).is_some() {
            return self.quantize_body(id, words);
        }
        self.overwrite(id, |actor| {
            actor.store(words);
            actor.load(words);
        });
    }

    pub(crate) fn blank_input(&self) -> &Commands {
        &self.blank_input
    }

    /// Sets a player's input for this tick. With none, or while the match allows no action, they only look.
    pub(crate) fn apply_input(&mut self, player: PlayerIndex, words: Option<&[u32]>) -> &Commands {
        let blank = || Commands::new((self.new_input)());
        let input = self.inputs.entry(player).or_insert_with(blank);
        if let Some(words) = words {
            input.load(&mut Words::new(words));
        }
        if words.is_none() || !self.state.allows_action(self.now) {
            input.restrain();
        }
        input
    }

    pub(crate) fn forget_input(&mut self, player: PlayerIndex) {
        self.inputs.remove(&player);
    }

    pub(crate) fn has_input_of(&self, player: PlayerIndex) -> bool {
        self.inputs.contains_key(&player)
    }

    pub(crate) fn input_for<I: Input>(&self, actor: ActorId) -> I {
        let given = self.actors.get(actor).and_then(|actor| {
            if self.predicted_body(actor.id).is_some() && self.is_remotely_controlled(actor.id) {
                // Its last part is the `LastInput`.
                return Conversion::read(&self.conversions, actor.states.last()?.as_deref()?);
            }
            let brain = self.npc_inputs.get(&actor.id);
            let brain = brain.filter(|_| self.possessor(actor.id).is_none());
            let commands = brain.or_else(|| self.inputs.get(&actor.header.owner?))?;
            let input: I = commands.read_as(&self.conversions)?;
            Some(match actor.header.is_parked {
                true => input.looking_only(),
                false => input,
            })
        });
        given.unwrap_or_default()
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut world = f.debug_struct("World");
        world
            .field("map", &self.map.name())
            .field("tick", &self.now.tick)
            .finish_non_exhaustive()
    }
}
