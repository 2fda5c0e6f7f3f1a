//! Which weapon a bot holds, where it points it, and when it is safe to use.

use fyrox_muster::prelude::*;

use super::{
    brain::Me,
    senses::{Enemy, is_friend},
};
use crate::{Arsenal, Melee, Weapon, input};

/// Seconds for which it keeps to a choice of weapon, since each switch is time without firing.
const LOYALTY: f32 = 1.5;
/// The distance that it arms itself for while it knows of no enemy, in metres.
const USUAL_RANGE: f32 = 12.0;
/// How far from its line of fire a teammate must be, in metres: both move before the shot leaves.
const SHOT_MARGIN: f32 = 0.25;
/// A weapon that takes this many seconds over a shot is aimed with more care...
const SLOW: f32 = 0.5;
/// ...which leaves this share of the error.
const CARE: f32 = 0.45;

/// What it has to fight with on this tick.
#[derive(Clone, Copy)]
pub(super) struct Kit<'a> {
    pub weapon: Option<&'a Weapon>,
    /// How far it can strike, in metres, if it may.
    pub reach: Option<f32>,
    pub is_low_on_rounds: bool,
}

impl<'a> Kit<'a> {
    pub fn of(world: &'a World, pawn: ActorId) -> Self {
        let weapon = Arsenal::held_by(world, pawn);
        let held = weapon.zip(world.state::<Arsenal>(pawn));
        let may_strike = world
            .state::<Melee>(pawn)
            .is_some_and(|melee| melee.is_allowed);
        Self {
            weapon,
            reach: world
                .part::<Melee>(pawn)
                .filter(|_| may_strike)
                .map(|melee| melee.reach),
            is_low_on_rounds: held
                .is_some_and(|(weapon, state)| state.in_hand().rounds <= weapon.magazine / 2),
        }
    }

    /// The share of its usual error with which it aims.
    pub fn unsteadiness(&self) -> f32 {
        match self.weapon {
            Some(weapon) if weapon.interval >= SLOW => CARE,
            _ => 1.0,
        }
    }

    /// The point to aim at. A rocket goes to the floor where the enemy will be, if that is in sight.
    pub fn mark(&self, world: &World, me: &Me, enemy: &Enemy) -> Vec3 {
        let Some(launcher) = self
            .weapon
            .filter(|weapon| weapon.fires_rockets() && !self.can_strike(me, enemy))
        else {
            return enemy.mark;
        };
        let seconds = enemy.mark.distance(me.eye.position) / launcher.rocket_speed.max(1.0);
        // They will not keep to their course for long.
        let lead = enemy.velocity.with_y(0.0) * seconds.min(0.4);
        let floor = enemy.feet + lead + Vec3::Y * 0.15;
        match floor.y < me.eye.position.y
            && world.is_clear(me.eye.position, floor, CollisionLayer::Shots)
        {
            true => floor,
            false => enemy.mark + lead,
        }
    }

    pub fn can_strike(&self, me: &Me, enemy: &Enemy) -> bool {
        self.reach
            .is_some_and(|reach| enemy.mark.distance(me.eye.position) < reach)
    }

    /// Whether a shot along `aim` can reach the enemy, and would hurt neither a teammate nor itself.
    pub fn can_fire(&self, world: &World, me: &Me, enemy: &Enemy, aim: Vec3) -> bool {
        let distance = enemy.mark.distance(me.eye.position);
        let Some(weapon) = self.weapon.filter(|weapon| distance < weapon.range) else {
            return false;
        };
        // It sees through glass, but cannot shoot through it.
        if !world.is_clear(me.eye.position, enemy.mark, CollisionLayer::Shots) {
            return false;
        }
        let cast = |aside: Vec3, length| {
            world.cast_ray(Ray::new(me.eye.position + aside, aim, length).ignoring(me.pawn))
        };
        if weapon.fires_rockets() && cast(Vec3::ZERO, weapon.best_from).is_some() {
            return false;
        }
        if me.team.is_none() {
            return true;
        }
        let is_friend = |actor| is_friend(world, me, actor);
        let near_enemy = || {
            world
                .actors_within(enemy.feet, weapon.best_from)
                .into_iter()
        };
        if weapon.fires_rockets() && near_enemy().any(is_friend) {
            return false;
        }
        let (right, _) = input::right_and_ahead(input::angles(aim).0);
        let mut hits = [0.0, -SHOT_MARGIN, SHOT_MARGIN]
            .into_iter()
            .filter_map(|aside| cast(right * aside, weapon.range)?.actor);
        !hits.any(is_friend)
    }
}

/// Its choice among the weapons that it carries.
#[derive(Default)]
pub(super) struct Hands {
    choice: Option<usize>,
    loyal_until: f32,
}

impl Hands {
    /// The value for its input's `weapon`.
    pub fn wish(&mut self, world: &World, me: &Me, enemy: Option<Enemy>) -> u8 {
        if me.is_glancing && me.age >= self.loyal_until {
            let distance = enemy.map_or(USUAL_RANGE, |enemy| enemy.feet.distance(me.feet));
            let choice = best_for(world, me.pawn, distance);
            if std::mem::replace(&mut self.choice, choice) != choice && enemy.is_some() {
                self.loyal_until = me.age + LOYALTY;
            }
        }
        input::wish_for(self.choice)
    }
}

fn best_for(world: &World, pawn: ActorId, distance: f32) -> Option<usize> {
    let weapons = &world.part::<Arsenal>(pawn)?.weapons;
    let carried = world.state::<Arsenal>(pawn)?.carried().rev();
    let misfits = carried.filter_map(|at| {
        let weapon = weapons.get(at)?;
        let misfit = (weapon.best_from - distance).max(distance - weapon.best_to);
        Some((at, misfit.max(0.0)))
    });
    let best = misfits.min_by(|(_, a), (_, b)| a.total_cmp(b));
    best.map(|(at, _)| at)
}
