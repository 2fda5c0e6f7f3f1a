//! The part that sends NPCs in waves.

use std::f32::consts::TAU;

use glam::Vec3;
use muster_rules::time::TickTimer;
use muster_space::{CollisionLayer, Fit, Transform};

use crate::{
    Actor, ActorContext, ActorId, Authority, HookResult, Map, PrefabId, PrefabRef, Replicate,
    Signal, device::compose,
};

/// A place is passed over while a player is within this many metres of its edge.
const PERSONAL_SPACE: f32 = 8.0;
/// Seconds without room for an NPC after which the host is warned.
const PATIENCE: f32 = 10.0;

/// The part of a node that spawns NPCs, wave after wave, while a round is being played. It raises
/// `wave_begins`, `wave_cleared` and `waves_cleared`, and takes `start`, `stop` and `reset`.
///
/// ```
/// # use muster_world::*;
/// let zombies = WaveGroup::new("zombie", 6).growing_by(2.0);
/// let giants = WaveGroup::new("giant", 1).from_wave(3);
/// let win = LogicNode::new().wire(Wire::new("waves_cleared", "victory"));
/// let crypt = Prefab::new("Crypt").with(WaveSpawner::new(5, [zombies, giants])).with(win);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaveSpawner {
    /// What the waves are made of.
    pub groups: Vec<WaveGroup>,
    /// How many waves there are. 0: they never end.
    pub waves: u16,
    /// The share by which a wave grows for each player after the first.
    pub growth_per_player: f32,
    /// Where NPCs appear, in metres from the actor along the actor's axes. With none, at the actor.
    pub places: Vec<Transform>,
    /// How far from a place they may appear, in metres.
    pub radius: f32,
    /// Seconds from one NPC to the next. At most one comes in a tick.
    pub interval: f32,
    /// The most of its NPCs that are alive at once. The rest of a wave waits.
    pub max_alive: u16,
    /// Seconds before the first wave, and from the clearing of each to the next.
    pub rest: f32,
    /// Seconds after which the next wave comes although this one is not cleared. 0: it waits.
    pub time_limit: f32,
    /// Whether it starts by itself as each round begins, rather than wait for `start`.
    pub starts_running: bool,
}

/// One kind of NPC in a [`WaveSpawner`]'s waves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaveGroup {
    /// What they are made from. It needs the part [`Npc`](crate::Npc).
    pub prefab: PrefabRef<'static>,
    /// The first wave that has them, from 1.
    pub first_wave: u16,
    /// How many that wave has, for one player.
    pub count: u16,
    /// How many more each later wave has. 0.5 adds one in every second wave.
    pub growth: f32,
}

/// How a [`WaveSpawner`] stands.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
#[non_exhaustive]
pub struct WaveState {
    /// The latest wave to have begun, from 1; 0 before the first.
    pub wave: u16,
    /// How many of its NPCs are alive or still to come.
    pub left: u16,
    /// When the next wave begins; unset while that is not known.
    pub next: TickTimer,
    #[net(local)]
    is_running: bool,
    /// Whether a wave has begun and has not been cleared.
    #[net(local)]
    is_fighting: bool,
    #[net(local)]
    waiting: Vec<PrefabId>,
    #[net(local)]
    alive: Vec<ActorId>,
    #[net(local)]
    pause: TickTimer,
    /// For how many ticks in a row there has been no room.
    #[net(local)]
    crowded_for: u32,
}

impl WaveGroup {
    /// `count` in every wave, from the first.
    pub fn new(prefab: impl Into<PrefabRef<'static>>, count: u16) -> Self {
        Self {
            prefab: prefab.into(),
            first_wave: 1,
            count,
            growth: 0.0,
        }
    }

    /// The same, from a later wave on.
    #[must_use]
    pub fn from_wave(self, first_wave: u16) -> Self {
        Self { first_wave, ..self }
    }

    /// The same, with this many more in each wave than in the one before.
    #[must_use]
    pub fn growing_by(self, growth: f32) -> Self {
        Self { growth, ..self }
    }
}

impl WaveSpawner {
    /// The most NPCs that wait for their turn at one spawner. Those beyond it never come.
    pub const MAX_WAITING: usize = 10_000;

    /// One that starts by itself, rests for 5 s, and sends two NPCs a second up to 50 at once.
    pub fn new(waves: u16, groups: impl IntoIterator<Item = WaveGroup>) -> Self {
        Self {
            groups: groups.into_iter().collect(),
            waves,
            growth_per_player: 0.0,
            places: Vec::new(),
            radius: 2.0,
            interval: 0.5,
            max_alive: 50,
            rest: 5.0,
            time_limit: 0.0,
            starts_running: true,
        }
    }

    /// Its places in the world, when its actor is at `at`.
    pub fn places_from(&self, at: Transform) -> Vec<Transform> {
        match self.places[..] {
            [] => vec![at],
            _ => self.places.iter().map(|&it| compose(at, it)).collect(),
        }
    }

    /// How many of a group a wave has.
    pub fn count(&self, group: &WaveGroup, wave: u16, players: usize) -> u16 {
        let Some(later) = wave.checked_sub(group.first_wave.max(1)) else {
            return 0;
        };
        let for_one = f32::from(group.count) + group.growth * f32::from(later);
        let factor = 1.0 + self.growth_per_player * players.saturating_sub(1) as f32;
        // The margin keeps 0.1 times 10 from falling short of 1.
        (for_one * factor + 1e-3) as u16
    }

    fn has_more(&self, state: &WaveState) -> bool {
        self.waves == 0 || state.wave < self.waves
    }

    fn begin_wave(&self, state: &mut WaveState, ctx: &mut ActorContext<'_>) {
        (state.wave, state.is_fighting) = (state.wave.saturating_add(1), true);
        state.next = match self.time_limit > 0.0 && self.has_more(state) {
            true => timer(ctx, self.time_limit),
            false => TickTimer::NONE,
        };
        let (node, players) = (ctx.id(), ctx.staying().count());
        for group in &self.groups {
            if let Ok(prefab) = npc_of(group, ctx) {
                let room = Self::MAX_WAITING.saturating_sub(state.waiting.len());
                let count = usize::from(self.count(group, state.wave, players)).min(room);
                state.waiting.extend(std::iter::repeat_n(prefab, count));
            }
        }
        ctx.raise(Signal::new("wave_begins").node(node).amount(state.wave));
    }

    fn clear_wave(&self, state: &mut WaveState, ctx: &mut ActorContext<'_>) {
        (state.is_fighting, state.next) = (false, TickTimer::NONE);
        let node = ctx.id();
        ctx.raise(Signal::new("wave_cleared").node(node).amount(state.wave));
        if !self.has_more(state) {
            ctx.raise(Signal::new("waves_cleared").node(node).amount(state.wave));
        }
    }

    /// Spawns one of those that wait, if the first spot that is tried has room for it.
    fn send_one(&self, state: &mut WaveState, ctx: &mut ActorContext<'_>) -> HookResult {
        let turn = ctx.random().between(0.0..state.waiting.len() as f32) as usize;
        let Some(&prefab) = state.waiting.get(turn) else {
            return Ok(());
        };
        let Some(at) = self.spot_for(prefab, ctx) else {
            state.crowded_for = state.crowded_for.saturating_add(1);
            if state.crowded_for == ctx.now.rate.ticks(PATIENCE) {
                let npc = ctx.prefabs[prefab.index()].name().to_owned();
                warn(
                    ctx,
                    &format!(
                        "has had no room for `{npc}` for {PATIENCE} s. Move it, or raise its Radius"
                    ),
                );
            }
            return Ok(());
        };
        (state.crowded_for, state.pause) = (0, timer(ctx, self.interval));
        state.alive.push(ctx.spawn(prefab, at)?);
        state.waiting.swap_remove(turn);
        Ok(())
    }

    fn spot_for(&self, prefab: PrefabId, ctx: &mut ActorContext<'_>) -> Option<Transform> {
        let mut places = self.places_from(ctx.own_transform());
        let pawns = ctx
            .players()
            .iter()
            .filter_map(|it| ctx.transform(it.pawn?));
        let pawns: Vec<_> = pawns.map(|at| at.position).collect();
        let is_deserted = |place: &Transform| {
            let mut distances = pawns.iter().map(|pawn| pawn.distance(place.position));
            distances.all(|metres| metres > self.radius + PERSONAL_SPACE)
        };
        if places.iter().any(is_deserted) {
            places.retain(is_deserted);
        }
        let random = ctx.random();
        let place = *random.pick(&places)?;
        let (x, z) = random.between(0.0..TAU).sin_cos();
        let offset = Vec3::new(x, 0.0, z) * self.radius * random.between(0.0..1.0).sqrt();
        let feet = footing(ctx, prefab, place.position, offset)?;

        let prefab = &ctx.prefabs[prefab.index()];
        let at = prefab.standing_at(Transform::at(feet).facing(place.yaw()));
        match ctx.space.fit(prefab.spawn_shape(), at, None) {
            Fit::Empty => Some(at),
            Fit::Partial(position) => Some(Transform { position, ..at }),
            Fit::Full => None,
        }
    }
}

impl Actor for WaveSpawner {
    type State = WaveState;

    fn begin_play(&self, state: &mut WaveState, ctx: &mut ActorContext<'_>) -> HookResult {
        state.is_running = self.starts_running;
        for (row, group) in self.groups.iter().enumerate() {
            if let Err(cause) = npc_of(group, ctx) {
                warn(ctx, &format!("leaves out Groups[{row}]: {cause}"));
            }
        }
        Ok(())
    }

    fn authority_step(&self, state: &mut WaveState, ctx: &mut ActorContext<'_>) -> HookResult {
        // With nothing to send, its waves would be cleared at once, and the match won.
        let is_broken =
            !self.groups.is_empty() && self.groups.iter().all(|it| npc_of(it, ctx).is_err());
        if is_broken || !ctx.state.is_live(ctx.now) {
            return Ok(());
        }
        state.alive.retain(|&npc| ctx.is_alive(npc));
        if state.is_fighting && state.alive.is_empty() && state.waiting.is_empty() {
            self.clear_wave(state, ctx);
        } else if state.next.expired(ctx.now) && self.has_more(state) {
            self.begin_wave(state, ctx);
        }
        if state.is_running && !state.is_fighting && !state.next.is_set() && self.has_more(state) {
            state.next = timer(ctx, self.rest);
        }
        let left = state.alive.len() + state.waiting.len();
        state.left = left.try_into().unwrap_or(u16::MAX);
        let is_due = !state.waiting.is_empty() && !state.pause.is_running(ctx.now);
        if is_due && state.alive.len() < self.max_alive.max(1).into() {
            self.send_one(state, ctx)?;
        }
        Ok(())
    }
}

impl Authority {
    /// Begins a spawner's next wave on the next tick, if it has one, and lets the later ones follow.
    pub(super) fn start_waves(&mut self, node: ActorId) -> Option<()> {
        let has_more = self
            .part::<WaveSpawner>(node)?
            .has_more(self.state::<WaveSpawner>(node)?);
        let at_once = timer(self, 0.0);
        let state = self.state_mut::<WaveSpawner>(node).filter(|_| has_more)?;
        (state.is_running, state.next) = (true, at_once);
        Some(())
    }

    /// Keeps a spawner from sending more. Those that it has sent stay.
    pub(super) fn stop_waves(&mut self, node: ActorId) -> Option<()> {
        let state = self.state_mut::<WaveSpawner>(node)?;
        (state.is_running, state.next) = (false, TickTimer::NONE);
        state.waiting.clear();
        Some(())
    }

    /// Removes what a spawner has sent, and takes it back to before its first wave.
    pub(super) fn reset_waves(&mut self, node: ActorId) -> Option<()> {
        let fresh = WaveState {
            is_running: self.part::<WaveSpawner>(node)?.starts_running,
            ..WaveState::default()
        };
        let sent = std::mem::replace(self.state_mut::<WaveSpawner>(node)?, fresh).alive;
        sent.into_iter().for_each(|npc| self.destroy(npc));
        Some(())
    }
}

/// The wave spawners that are placed in `map`, each with where it stands.
pub fn placed_spawners(map: &Map) -> impl Iterator<Item = (PrefabId, WaveSpawner, Transform)> {
    let placed = map.placed.iter();
    placed.filter_map(|&(id, at)| Some((id, map.prefab(id)?.part()?, at)))
}

/// Where an NPC's feet go when it is put `offset` from `centre`; `None` beyond a wall or an edge.
fn footing(ctx: &Authority, prefab: PrefabId, centre: Vec3, offset: Vec3) -> Option<Vec3> {
    let walks = ctx.prefabs[prefab.index()]
        .body
        .as_ref()
        .is_some_and(|it| it.character.is_some());
    let mesh = walks
        .then(|| ctx.map().navigation_for(prefab).ok())
        .flatten();
    match mesh.and_then(|mesh| Some((mesh, mesh.nearest(centre)?))) {
        Some((mesh, centre)) => mesh
            .nearest(centre + offset)
            .filter(|&to| mesh.can_walk(centre, to)),
        None => {
            let knee = centre + Vec3::Y * 0.5;
            let is_clear = ctx.is_clear(knee, knee + offset, CollisionLayer::Players);
            is_clear.then_some(centre + offset)
        }
    }
}

fn npc_of(group: &WaveGroup, ctx: &Authority) -> Result<PrefabId, String> {
    let id = ctx.map().find_prefab(group.prefab);
    let id = id.map_err(|error| error.to_string())?;
    let prefab = &ctx.prefabs[id.index()];
    match prefab.npc {
        Some(_) => Ok(id),
        None => Err(format!("the prefab `{}` has no NPC script", prefab.name())),
    }
}

fn timer(ctx: &Authority, seconds: f32) -> TickTimer {
    TickTimer::ending_at(ctx.now.tick.plus(ctx.now.rate.ticks(seconds)))
}

fn warn(ctx: &mut ActorContext<'_>, fault: &str) {
    let own = ctx
        .prefab_of(ctx.id())
        .map(|it| ctx.prefabs[it.index()].name());
    let message = format!("the Wave Spawner `{}` {fault}", own.unwrap_or_default());
    ctx.warn(message);
}
