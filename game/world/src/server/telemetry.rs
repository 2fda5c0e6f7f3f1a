//! Watching a match for what a playtest's report needs and no client may know.

use std::collections::BTreeMap;

use glam::Vec3;
use muster_rules::player::PlayerIndex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{ActorContext, ActorId, Authority, EventKind, PlayerState};

/// A bot is stuck once it has wanted to move for this long without getting anywhere.
const STUCK_SECONDS: f32 = 0.5;
/// How far it must get, in metres: along the ground, or else up or down by more than a jump.
const STUCK_REACH: f32 = 0.25;
const STUCK_CLIMB: f32 = 2.5;

/// Something that the server has seen for its log. Its only use is [`LogLine`](crate::LogLine).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation(Seen);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Seen {
    Sighted(PlayerIndex, Vec<[f32; 3]>),
    Contact(PlayerIndex),
    KilledFrom(PlayerIndex, [f32; 3]),
    Stuck(PlayerIndex, [f32; 3], u32),
    Whereabouts(Vec<PlayerIndex>, Vec<[f32; 3]>),
    Pickup(String, [f32; 3], Option<PlayerIndex>),
}

impl Observation {
    /// The name and the fields of its line.
    pub(crate) fn line(&self) -> (&'static str, Value) {
        let one = |at: &[f32; 3]| at.map(|metres| (f64::from(metres) * 100.0).round() / 100.0);
        let all = |places: &[[f32; 3]]| places.iter().map(one).collect::<Vec<_>>();
        match &self.0 {
            Seen::Sighted(player, from) => {
                ("sighted", json!({ "player": player, "from": all(from) }))
            }
            Seen::Contact(player) => ("contact", json!({ "player": player })),
            Seen::KilledFrom(victim, at) => (
                "killed_from",
                json!({ "victim": victim, "position": one(at) }),
            ),
            Seen::Stuck(player, at, ticks) => (
                "stuck",
                json!({ "player": player, "position": one(at), "ticks": ticks }),
            ),
            Seen::Whereabouts(players, places) => (
                "whereabouts",
                json!({ "players": players, "positions": all(places) }),
            ),
            Seen::Pickup(gives, at, player) => (
                "pickup",
                json!({ "gives": gives, "position": one(at), "player": player }),
            ),
        }
    }
}

/// One player's latest life.
#[derive(Default)]
struct Trail {
    /// It outlasts the pawn, whose grenade may still kill.
    position: Vec3,
    has_had_contact: bool,
    /// Where it has been trying to get away from, for how many ticks, and how many of them are logged.
    anchor: Vec3,
    still: u32,
    logged: u32,
}

#[derive(Default)]
pub(super) struct Telemetry {
    trails: BTreeMap<PlayerIndex, Trail>,
}

impl Telemetry {
    /// What there is to say of the tick that has just been simulated, and not yet published.
    pub fn look(&mut self, ctx: &Authority) -> Vec<Observation> {
        let mut seen = Vec::new();
        let now = ctx.now();
        let is_live = ctx.state.is_live(now);
        let is_due = now.tick.0.is_multiple_of(now.rate.per_second().into());
        let patience = now.rate.ticks(STUCK_SECONDS);
        let (mut players, mut places) = (Vec::new(), Vec::new());
        for player in ctx.players() {
            let trail = self.trails.entry(player.index).or_default();
            let pawn = player.pawn.and_then(|pawn| ctx.actors.get(pawn));
            trail.position = pawn.map_or(trail.position, |pawn| pawn.header.position);
            let wants_to_move =
                is_live && player.is_bot && pawn.is_some_and(|it| it.urged_at == Some(now.tick));
            let stuck = trail.follow(wants_to_move, patience, is_due);
            seen.extend(stuck.map(|(at, ticks)| Seen::Stuck(player.index, at.into(), ticks)));
            if is_due && is_live && pawn.is_some() {
                players.push(player.index);
                places.push(trail.position.into());
            }
        }
        for event in ctx.outbox.events.iter().map(|news| &news.event) {
            match event {
                EventKind::Spawn(spawn) => {
                    self.trails.entry(spawn.player).or_default().has_had_contact = false;
                    let from = ctx.player(spawn.player).and_then(|it| watchers(ctx, it));
                    seen.extend(from.map(|from| Seen::Sighted(spawn.player, from)));
                }
                EventKind::Elimination(death) => {
                    let killer = death.killer.and_then(|killer| self.trails.get(&killer));
                    seen.extend(
                        killer.map(|it| Seen::KilledFrom(death.victim, it.position.into())),
                    );
                }
                _ => {}
            }
        }
        for (&player, participant) in &ctx.participants {
            if participant.contact_at == Some(now.tick)
                && let Some(trail) = self.trails.get_mut(&player)
                && !std::mem::replace(&mut trail.has_had_contact, true)
            {
                seen.push(Seen::Contact(player));
            }
        }
        if !players.is_empty() {
            seen.push(Seen::Whereabouts(players, places));
        }
        seen.into_iter().map(Observation).collect()
    }
}

impl Trail {
    /// Where it was stuck and for how many more ticks: once it is free, or meanwhile if `is_due`.
    fn follow(&mut self, wants_to_move: bool, patience: u32, is_due: bool) -> Option<(Vec3, u32)> {
        let moved = self.position - self.anchor;
        let is_held = wants_to_move
            && moved.with_y(0.0).length() < STUCK_REACH
            && moved.y.abs() < STUCK_CLIMB;
        self.still += u32::from(is_held);
        let is_news = self.still >= patience && self.still > self.logged && (is_due || !is_held);
        let news = is_news.then(|| {
            let logged = std::mem::replace(&mut self.logged, self.still);
            (self.anchor, self.still - logged)
        });
        if !is_held {
            (self.anchor, self.still, self.logged) = (self.position, 0, 0);
        }
        news
    }
}

/// Where the opponents stand who have a line of sight to a player's pawn, from eye to eye.
fn watchers(ctx: &Authority, player: &PlayerState) -> Option<Vec<[f32; 3]>> {
    let place = |pawn: ActorId| {
        let feet = ctx.transform(pawn)?.position;
        Some((feet, ctx.eye(pawn).map_or(feet, |eye| eye.position)))
    };
    let (_, target) = place(player.pawn?)?;
    let others = ctx.players().iter();
    let watching = others
        .filter(|other| {
            other.index != player.index && ctx.rules().are_opposed(other.team, player.team)
        })
        .filter_map(|other| place(other.pawn?))
        .filter(|&(_, eye)| is_clear(ctx, eye, target));
    Some(watching.map(|(feet, _)| feet.into()).collect())
}

/// A pawn that is a rigid body would otherwise hide its own eye.
fn is_clear(ctx: &Authority, from: Vec3, to: Vec3) -> bool {
    let ray = crate::Ray::new(from, to - from, from.distance(to))
        .level_only()
        .on(crate::CollisionLayer::Sight);
    if ctx.map().has_walkers() {
        ctx.line_of_sight(from, to)
    } else {
        ctx.cast_ray(ray).is_none()
    }
}

impl Authority {
    /// Notes that damage has arrived, for both the one who takes it and the one who dealt it.
    pub(crate) fn note_contact(&mut self, damage: &crate::Damage) {
        let victim = self.possessor(damage.target).map(|player| player.index);
        if victim.is_none() && self.npc(damage.target).is_none() {
            return;
        }
        for player in [victim, damage.by.map(|by| by.player())] {
            if let Some(player) = player.and_then(|player| self.participants.get_mut(&player)) {
                player.contact_at = Some(self.world.now.tick);
            }
        }
    }
}

impl ActorContext<'_> {
    /// Tells playtests that this actor lies here for players to take, so that they can say if nobody
    /// does. Call it in `begin_play`. `gives` is the game's word for it, such as `health`.
    pub fn offer_pickup(&mut self, gives: &str) {
        self.observe_pickup(gives, None);
    }

    /// Tells playtests that the player of `pawn` has taken this actor. It counts only during play.
    pub fn note_pickup(&mut self, gives: &str, pawn: ActorId) {
        let taker = self.possessor(pawn).map(|player| player.index);
        if taker.is_some() && self.game_state().is_live(self.now()) {
            self.observe_pickup(gives, taker);
        }
    }

    fn observe_pickup(&mut self, gives: &str, taker: Option<PlayerIndex>) {
        let seen = Seen::Pickup(gives.into(), self.own_transform().position.into(), taker);
        self.outbox.observations.push(Observation(seen));
    }
}

impl crate::World {
    /// Notes that an actor is being sent along the ground, by its motor or by a push.
    pub(crate) fn note_urge(&mut self, actor: ActorId, direction: Vec3) {
        let is_level = direction.x != 0.0 || direction.z != 0.0;
        if let Some(actor) = self.actors.get_mut(actor).filter(|_| is_level) {
            actor.urged_at = Some(self.now.tick);
        }
    }
}
