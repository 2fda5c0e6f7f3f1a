//! A player's own guess at the path of their grenade or rocket, to show until the server's comes.

use fyrox_muster::prelude::*;

use crate::{Arsenal, GrenadePouch, Rocket, grenade::GRAVITY};

/// Seconds of flight that are worked out, and from one point of it to the next.
const SPAN: f32 = 2.5;
const STEP: f32 = 1.0 / 60.0;
/// How far from what it strikes it turns back, in metres.
const RADIUS: f32 = 0.1;
/// The shares of its speed that a bounce leaves it: off the surface, and along it.
const BOUNCE: f32 = 0.3;
const SKID: f32 = 0.7;
/// Seconds by which the server's grenade may be late, as when its first snapshots are lost.
const GRACE: f32 = 0.25;

/// Where to show a predicted throw. Ages are seconds since it was first shown.
#[derive(Clone, Debug, Default)]
pub struct Flight {
    points: Vec<Vec3>,
    /// The age at which the server's grenade should appear.
    due: f32,
}

impl Flight {
    /// The throw that `pawn` has just made. `None` unless this machine has predicted one on a tick
    /// that it has yet to show the rest of the world on.
    pub fn foresee(world: &World, pawn: ActorId) -> Option<Self> {
        let (pouch, now) = (world.part::<GrenadePouch>(pawn)?, world.now());
        let thrown = pouch.last_throw(world.state::<GrenadePouch>(pawn)?, now)?;
        if thrown <= now.tick {
            return None;
        }
        let (mut position, mut velocity) = pouch.launch(world, pawn)?;
        let mut points = vec![position];
        for _ in 0..(SPAN / STEP) as usize {
            velocity.y -= GRAVITY * STEP;
            let ray = Ray::new(position, velocity, velocity.length() * STEP + RADIUS);
            match world.cast_ray(ray.ignoring(pawn).on(CollisionLayer::Players)) {
                Some(hit) => {
                    let into = hit.normal * velocity.dot(hit.normal);
                    position = hit.point + hit.normal * RADIUS;
                    velocity = (velocity - into) * SKID - into * BOUNCE;
                }
                None => position += velocity * STEP,
            }
            points.push(position);
        }
        let due = now.rate.seconds(thrown.since(now.tick));
        Some(Self { points, due })
    }

    /// The same for the rocket that `pawn` has just fired.
    pub fn foresee_rocket(world: &World, pawn: ActorId) -> Option<Self> {
        let weapon = Arsenal::held_by(world, pawn).filter(|weapon| weapon.fires_rockets())?;
        let (ready, now) = (
            world.state::<Arsenal>(pawn)?.cooldown.ends_at()?,
            world.now(),
        );
        let fired = Tick(ready.0.saturating_sub(now.rate.ticks(weapon.interval)));
        let muzzle = Rocket::muzzle(world, pawn, world.eye(pawn).filter(|_| fired > now.tick)?);
        let (way, farthest) = (muzzle.rotation * Vec3::Z, weapon.rocket_speed * SPAN);
        let hit = world.cast_ray(Ray::new(muzzle.position, way, farthest).ignoring(pawn));
        let farthest = hit.map_or(farthest, |hit| hit.distance - RADIUS);
        let gone =
            (0..(SPAN / STEP) as u16).map(|step| f32::from(step) * STEP * weapon.rocket_speed);
        Some(Self {
            points: gone
                .map(|gone| muzzle.position + way * gone.min(farthest))
                .collect(),
            due: now.rate.seconds(fired.since(now.tick)),
        })
    }

    /// Where it is while the server's has not come; `None` once it is plain that none will.
    pub fn alone(&self, age: f32) -> Option<Vec3> {
        self.at(age).filter(|_| age <= self.due + GRACE)
    }

    /// Where it is once the server's grenade is at `real`. That one is behind on the same path, so
    /// they meet slowly enough for it never to seem to fly backwards.
    pub fn joining(&self, age: f32, real: Vec3) -> Vec3 {
        let share = (age - self.due) / (3.0 * self.due).clamp(0.1, 1.0);
        let guess = self.at(age).filter(|_| share < 1.0);
        guess.map_or(real, |guess| guess.lerp(real, share.max(0.0)))
    }

    fn at(&self, age: f32) -> Option<Vec3> {
        let steps = age / STEP;
        match self.points.get(steps as usize..)? {
            [from, to, ..] => Some(from.lerp(*to, steps.fract())),
            _ => None,
        }
    }
}
