//! The server's side of a match: the world, and the power to change it.

mod actors;
mod attaching;
mod bots;
mod damage;
mod driver;
mod flow;
mod opening;
mod participant;
mod players;
mod possession;
mod referee;
mod restart;
mod rewind;
mod seating;
mod sides;
mod tick;
mod using;

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Deref,
};

use muster_rules::{player::PlayerIndex, scoring::Combatant, seats::Seats};
use muster_space::Space;

pub use self::{
    actors::{ActorContext, SpawnError},
    attaching::AttachError,
    damage::{Damage, Death, PawnDeath, Removal},
    players::{NewPlayer, PawnChoice, PlayerError},
    possession::PossessError,
    restart::{RestartFailure, RestartOutcome},
    sides::{Switch, SwitchTarget},
};
pub(crate) use self::{
    bots::BotQuota,
    damage::Blow,
    driver::Match,
    flow::Gate,
    participant::{Link, Participant, Presence, Source},
    referee::{Career, Record},
};
use crate::{
    ActorId, AnyMessage, EventKind, GameState, HookFault, LeaveReason, MatchPlan, Message,
    MessageError, ModeKind, Options, PlayerState, Random, Recipients, Replicate, Start,
    StateChange, World, actor::Figures, random::Stream, spawn::Spawning,
};

/// Something that a hook has asked for, and that will itself call hooks.
pub(crate) enum Task {
    BeginPlay(ActorId),
    Detach(ActorId, usize),
    Damage(Damage),
    Destroy(ActorId, Option<PawnDeath>),
    NpcDied(crate::NpcDeath),
    Welcome(PlayerIndex),
    Leave(PlayerIndex, LeaveReason),
    Forget(PlayerIndex, LeaveReason),
    StateChanged(StateChange),
    RoundStarted,
    RoundEnded(crate::RoundEnd),
}

/// One of the game's events, on its way out.
pub(crate) struct Letter {
    pub to: Recipients,
    /// Who had the index in `to` at the time: by the end of the tick it may be someone else's.
    pub named: Option<Combatant>,
    /// The actor whose hook sent it.
    pub sender: Option<ActorId>,
    pub message: AnyMessage,
}

/// One of Muster's own events, on its way out.
pub(crate) struct Announcement {
    pub event: EventKind,
    /// The actor whose place it tells.
    pub about: Option<ActorId>,
}

/// What a tick has to tell the session.
#[derive(Default)]
pub(crate) struct Outbox {
    pub events: Vec<Announcement>,
    pub messages: Vec<Letter>,
    pub faults: Vec<HookFault>,
    /// What the game has said for the log of a server that observes.
    pub observations: Vec<crate::Observation>,
    /// People who have left the match, and whose connection may need telling.
    pub departures: Vec<(Link, LeaveReason)>,
}

/// Which match of which session, for its random numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchSeed {
    pub session: u64,
    pub number: u32,
}

impl MatchSeed {
    pub fn stream(self, stream: Stream) -> Random {
        Random::new(self.session, self.number, stream)
    }
}

/// The context of the server's hooks. It reads as the [`World`], and alone can admit, spawn,
/// restart, score and change the match state.
///
/// ```
/// # use muster_world::*;
/// fn reward(ctx: &mut Authority, player: PlayerIndex) -> HookResult {
///     ctx.add_score(player, 5);
///     if let Some(place) = ctx.pawn_of(player).and_then(|pawn| ctx.transform(pawn)) {
///         ctx.spawn_for(player, "trophy", place)?;
///     }
///     Ok(())
/// }
/// ```
pub struct Authority {
    pub(crate) world: World,
    pub(crate) seats: Seats,
    pub(crate) participants: BTreeMap<PlayerIndex, Participant>,
    /// Indices kept for people who are travelling here.
    pub(crate) reserved: BTreeSet<PlayerIndex>,
    pub(crate) outbox: Outbox,
    pub(crate) gate: Gate,
    pub(crate) bots: BotQuota,
    options: Options,
    pub(crate) starts: Vec<Start>,
    pub(crate) logic: crate::logic::Interpreter,
    pub(crate) spawning: Spawning,
    pub(crate) from_here: Option<crate::Transform>,
    pub(crate) tasks: VecDeque<Task>,
    restarts: BTreeSet<PlayerIndex>,
    /// The actors spawned by a hook whose work is undone if it fails.
    journal: Option<Vec<ActorId>>,
    /// The actor whose hook is running.
    pub(crate) acting: Option<ActorId>,
    arrivals: u32,
    /// The pawns whose player has used something, and has not let go of Use since.
    spent_uses: BTreeSet<ActorId>,
    seed: MatchSeed,
    random: Random,
    referee: referee::Referee,
    pub(crate) objectives: crate::objective::Director,
    pub(crate) npcs: crate::npc::Minds,
}

impl Authority {
    pub(crate) fn new(
        plan: &MatchPlan,
        kind: &ModeKind,
        now: muster_rules::time::Now,
        seed: MatchSeed,
    ) -> Self {
        let mut state = GameState::default();
        state.rules = plan.rules.clone();
        state.progress.team_scores = vec![0; plan.rules.rules.teams.into()];
        let map = plan.map.for_rules(&plan.rules);
        let (space, starts) = (Space::new(map.level.clone()), map.starts().to_vec());
        Self {
            world: World::new(map, kind, state, now, space),
            seats: Seats::new(plan.limits),
            participants: BTreeMap::new(),
            reserved: BTreeSet::new(),
            outbox: Outbox::default(),
            gate: plan.opening.into(),
            bots: BotQuota {
                wanted: plan.bots,
                fill: 0,
            },
            options: plan.options.clone(),
            logic: Default::default(),
            starts,
            from_here: plan.from_here,
            tasks: VecDeque::new(),
            restarts: BTreeSet::new(),
            journal: None,
            acting: None,
            arrivals: 0,
            spent_uses: BTreeSet::new(),
            seed,
            random: seed.stream(Stream::Game),
            referee: referee::Referee::new(seed.stream(Stream::Rules)),
            objectives: Default::default(),
            npcs: crate::npc::Minds::new(seed),
            spawning: Spawning::new(seed.stream(Stream::Starts)),
        }
    }

    /// The options given by whoever opened the map.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The match's seeded random numbers.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Sends one of the game's events, reliably. Clients get it with the snapshot of this tick.
    ///
    /// From an actor's hook it skips the machines that the actor is [hidden](crate::Mode::hide_actors)
    /// from, unless it is for one [`Recipients::Player`].
    pub fn send(&mut self, to: Recipients, event: &impl Message) -> Result<(), MessageError> {
        self.post(self.acting, to, AnyMessage::new(event)?);
        Ok(())
    }

    /// The game's figures of type `T` for the whole match, to change.
    pub fn game_figures_mut<T: Replicate>(&mut self) -> Option<&mut T> {
        self.state_mut::<Figures<T>>(self.world.state.progress.figures?)
    }

    /// The game's figures of type `T` for one player, to change.
    pub fn player_figures_mut<T: Replicate>(&mut self, player: PlayerIndex) -> Option<&mut T> {
        self.state_mut::<Figures<T>>(self.player(player)?.figures?)
    }

    /// The state of an actor's part `A`, to change.
    pub fn state_mut<A: crate::Actor>(&mut self, actor: ActorId) -> Option<&mut A::State> {
        let (at, _) = self.find_part::<A>(actor)?;
        let actor = self.world.actors.get_mut(actor)?;
        actor.touch(at);
        let state: &mut dyn Any = actor.states.get_mut(at)?.as_deref_mut()?;
        state.downcast_mut()
    }

    fn post(&mut self, sender: Option<ActorId>, to: Recipients, message: AnyMessage) {
        let named = match to {
            Recipients::Player(player) | Recipients::AllBut(player) => self.player(player),
            Recipients::All | Recipients::Team(_) => None,
        };
        let named = named.map(PlayerState::combatant);
        self.outbox.messages.push(Letter {
            to,
            named,
            sender,
            message,
        });
    }

    pub(crate) fn announce(&mut self, event: EventKind) {
        self.outbox.events.push(Announcement { event, about: None });
    }

    /// Announces an event that tells where `actor` is.
    pub(crate) fn announce_about(&mut self, actor: ActorId, event: EventKind) {
        let about = Some(actor);
        self.outbox.events.push(Announcement { event, about });
    }

    pub(crate) fn warn(&mut self, message: String) {
        self.announce(EventKind::Warning(message));
    }
}

impl Deref for Authority {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl std::fmt::Debug for Authority {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Authority").field(&self.world).finish()
    }
}
