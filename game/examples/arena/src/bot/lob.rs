//! When a bot throws a grenade, and how high.

use std::ops::Range;

use fyrox_muster::prelude::*;

use super::{
    Skill,
    brain::{GLANCE, Me},
    senses::{Enemy, is_friend},
};
use crate::{GrenadePouch, grenade::GRAVITY, input};

/// The distances that it throws over, in metres.
const RANGE: Range<f32> = 9.0..22.0;
/// The share of the way at which a grenade should land, to bounce and roll the rest.
const LANDING: f32 = 0.7;
/// It throws at nobody who has one of its teammates within this many metres.
const FRIEND_MARGIN: f32 = 7.0;
/// Metres that must be clear ahead of the hand, or the grenade would come back.
const CLEAR_FLIGHT: f32 = 6.0;
/// Seconds that it takes to stop and wind up.
const WIND_UP: f32 = 0.25;
/// Seconds after which it drops a throw that has not come off.
const PATIENCE: f32 = 0.7;

/// The throw that a bot is winding up for, if any.
#[derive(Default)]
pub(super) struct Lob(Option<Throw>);

#[derive(Clone, Copy)]
struct Throw {
    look: Vec3,
    flight: Vec3,
    begun_at: f32,
}

impl Lob {
    /// The way to look, while it means to throw.
    pub fn direction(
        &mut self,
        ctx: &mut BrainContext<'_>,
        skill: &Skill,
        me: &Me,
        enemy: Option<Enemy>,
    ) -> Option<Vec3> {
        self.0.take_if(|throw| me.age > throw.begun_at + PATIENCE);
        if let Some(enemy) = enemy.filter(|_| self.0.is_none() && me.is_glancing)
            && ctx.random().chance(skill.grenade_chance * GLANCE)
        {
            self.0 = plan(ctx, me, enemy.feet);
        }
        self.0.map(|throw| throw.look)
    }

    /// Whether to let go now, given that it looks the right way.
    pub fn release(&mut self, world: &World, me: &Me) -> bool {
        let ready = self
            .0
            .take_if(|throw| me.is_grounded && me.age >= throw.begun_at + WIND_UP);
        ready.is_some_and(|throw| is_clear(world, me, throw.flight))
    }
}

fn plan(world: &World, me: &Me, target: Vec3) -> Option<Throw> {
    let pouch = world.part::<GrenadePouch>(me.pawn)?;
    let has_grenade = world.state::<GrenadePouch>(me.pawn)?.grenades > 0;
    let gap = target - me.eye.position;
    let distance = gap.with_y(0.0).length();
    let endangers_friend = || {
        world
            .actors_within(target, FRIEND_MARGIN)
            .iter()
            .any(|&actor| is_friend(world, me, actor))
    };
    if !has_grenade || !RANGE.contains(&distance) || endangers_friend() {
        return None;
    }
    // The flattest throw that is still in the air over the place where it should land.
    let (yaw, _) = input::angles(gap);
    let looks = (-12..16_i8).map(|step| input::direction(yaw, f32::from(step) * 0.05));
    let mut throws = looks.map(|look| Throw {
        look,
        flight: look * pouch.speed + Vec3::Y * pouch.lift,
        begun_at: me.age,
    });
    let throw = throws.find(|Throw { flight, .. }| {
        let seconds = distance * LANDING / flight.with_y(0.0).length();
        (flight.y - GRAVITY * seconds / 2.0) * seconds >= gap.y
    });
    throw.filter(|throw| is_clear(world, me, throw.flight))
}

fn is_clear(world: &World, me: &Me, flight: Vec3) -> bool {
    world
        .cast_ray(
            Ray::new(me.eye.position, flight, CLEAR_FLIGHT)
                .ignoring(me.pawn)
                .on(CollisionLayer::Players),
        )
        .is_none()
}
