//! The places that a duty takes a bot to, and where it looks while it stands at one.

use std::{f32::consts::TAU, ops::Range};

use fyrox_muster::prelude::*;

use super::{
    brain::Me,
    legs::{Errand, Leash, Legs},
};
use crate::input;

/// A spot is taken while someone else is nearer to it, and within this many metres.
const ELBOW_ROOM: f32 = 0.9;
/// The places, or the directions, that it weighs up for each choice.
const CANDIDATES: usize = 8;
/// Seconds for which it keeps to a spot on its beat, to a hideout, and to a way of looking.
const SHIFT: Range<f32> = 2.0..5.0;
const LYING_LOW: Range<f32> = 10.0..20.0;
const LOOK: Range<f32> = 0.8..1.8;
/// Seconds for which it keeps running one way, once it has been found.
const BOLT: f32 = 2.5;
/// How far off a hunch may be, in metres.
const VAGUE: f32 = 5.0;
/// The chance that it goes a roundabout way, and how much longer that may be.
const ROUNDABOUT: f32 = 0.7;
const LONGER: f32 = 1.4;
/// A trip of fewer metres is made directly.
const SHORT_TRIP: f32 = 25.0;

#[derive(Default)]
pub(super) struct Post {
    spot: Option<Vec3>,
    chosen_at: f32,
    leaves_at: f32,
    gaze: Option<Vec3>,
    looks_away_at: f32,
}

impl Post {
    pub fn gaze(&self) -> Option<Vec3> {
        self.gaze
    }

    /// Moves now and then from one spot within `beat` to another.
    pub fn patrol(
        &mut self,
        ctx: &mut BrainContext<'_>,
        me: &Me,
        legs: &Legs,
        beat: Leash,
    ) -> Errand {
        let is_taken = |spot: Vec3| {
            let pawns = ctx.players().iter().filter_map(|player| player.pawn);
            let mut places = pawns.filter_map(|pawn| ctx.transform(pawn));
            places.any(|it| it.position.distance(spot) < me.feet.distance(spot).min(ELBOW_ROOM))
        };
        let is_stale = |spot| !beat.allows(spot) || me.age >= self.leaves_at || is_taken(spot);
        if me.is_glancing && self.spot.is_none_or(is_stale) {
            let spot = near(ctx, beat.middle, 0.75 * beat.radius);
            self.take(ctx, me, Some(spot), SHIFT);
        }
        self.keep_watch(ctx, me, legs);
        Errand::Touch(self.spot.unwrap_or(beat.middle))
    }

    /// Lies low far from `threat`, and moves on if it `is_found`.
    pub fn hide(
        &mut self,
        ctx: &mut BrainContext<'_>,
        me: &Me,
        legs: &Legs,
        threat: Option<Vec3>,
        is_found: bool,
    ) -> Option<Errand> {
        let is_in_vain = |spot: Vec3| {
            let is_theirs = |threat: Vec3| threat.distance(spot) < me.feet.distance(spot);
            legs.is_done_with(spot) || threat.is_some_and(is_theirs)
        };
        let must_move =
            is_found && me.age >= self.chosen_at + BOLT && self.spot.is_some_and(is_in_vain);
        if me.is_glancing && (must_move || me.age >= self.leaves_at) {
            let head_start = |place: &Vec3| {
                threat.map_or(0.0, |it| it.distance(*place)) - 0.8 * me.feet.distance(*place)
            };
            let places = (0..CANDIDATES).filter_map(|_| ctx.random_destination(me.feet));
            let spot = places.max_by(|a, b| head_start(a).total_cmp(&head_start(b)));
            self.take(ctx, me, spot, LYING_LOW);
        }
        self.keep_watch(ctx, me, legs);
        self.spot.map(Errand::Reach)
    }

    /// Goes to about where `quarry` says, and asks again once there or after `seconds`.
    pub fn search(
        &mut self,
        ctx: &mut BrainContext<'_>,
        me: &Me,
        legs: &Legs,
        seconds: f32,
        quarry: impl FnOnce() -> Option<Vec3>,
    ) -> Option<Errand> {
        let is_there = self.spot.is_some_and(|spot| legs.is_done_with(spot));
        if me.is_glancing && (is_there || me.age >= self.leaves_at) {
            let spot = quarry().map(|place| near(ctx, place, VAGUE));
            self.take(ctx, me, spot, 0.5 * seconds..seconds);
        }
        self.keep_watch(ctx, me, legs);
        self.spot.map(Errand::Reach)
    }

    fn take(&mut self, ctx: &mut BrainContext<'_>, me: &Me, spot: Option<Vec3>, stay: Range<f32>) {
        (self.spot, self.chosen_at) = (spot, me.age);
        self.leaves_at = me.age + ctx.random().between(stay);
    }

    /// Looks down one open way after another, not at walls.
    fn keep_watch(&mut self, ctx: &mut BrainContext<'_>, me: &Me, legs: &Legs) {
        let is_there = self.spot.is_some_and(|spot| legs.is_done_with(spot));
        if !me.is_glancing || !is_there || me.age < self.looks_away_at {
            return;
        }
        let world = ctx.world();
        let ways = (0..CANDIDATES / 2).map(|_| {
            let way = input::direction(ctx.random().between(0.0..TAU), 0.0);
            let wall = world.cast_ray(
                Ray::new(me.eye.position, way, 30.0)
                    .level_only()
                    .on(CollisionLayer::Sight),
            );
            (way, wall.map_or(f32::MAX, |wall| wall.distance))
        });
        self.gaze = ways.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way);
        self.looks_away_at = me.age + ctx.random().between(LOOK);
    }
}

/// A place that is a straight walk of up to `radius` from `middle`, or else that itself.
fn near(ctx: &mut BrainContext<'_>, middle: Vec3, radius: f32) -> Vec3 {
    let Ok(mesh) = ctx.world().map().navigation() else {
        return middle;
    };
    let mut places = (0..CANDIDATES).map(|_| {
        let way = input::direction(ctx.random().between(0.0..TAU), 0.0);
        middle + way * radius * ctx.random().between(0.4..1.0)
    });
    let is_floor = |place| {
        mesh.nearest(place)
            .is_some_and(|it: Vec3| it.distance(place) < 0.5)
    };
    // Round a pillar, any floor will do.
    let place = match is_floor(middle) {
        true => places.find(|&place| mesh.can_walk(middle, place)),
        false => places.find(|&place| is_floor(place)),
    };
    place.unwrap_or(middle)
}

/// A place about halfway to `goal` and off the straight line, if it feels like going round.
pub(super) fn detour(ctx: &mut BrainContext<'_>, feet: Vec3, goal: Vec3) -> Option<Vec3> {
    let (mesh, straight) = (ctx.world().map().navigation().ok()?, feet.distance(goal));
    if straight < SHORT_TRIP || !ctx.random().chance(ROUNDABOUT) {
        return None;
    }
    let longest = LONGER * mesh.distance(feet, goal)?;
    let length = |by| Some(mesh.distance(feet, by)? + mesh.distance(by, goal)?);
    (0..2 * CANDIDATES)
        .filter_map(|_| ctx.random_destination(feet))
        .filter(|by| (0.3..0.6).contains(&(by.distance(goal) / straight)))
        .find(|&by| length(by).is_some_and(|length| length < longest))
}
