//! One weapon, as a designer sets it, and what a shot of it does.

use std::f32::consts::TAU;

use fyrox_muster::prelude::*;

use crate::{Health, Hull, Rocket, Seats, input, soldier};

/// The name of the collider on which a hit counts for more.
const HEAD: &str = "Head";
const MAX_PELLETS: u8 = 32;

/// An entry of an [`Arsenal`](crate::Arsenal). The default is the rifle.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "7c1e5b92-3d84-4f60-a7b5-e2086c9d4f11")]
#[visit(optional)]
pub struct Weapon {
    /// Its one word in loadouts, pickups, the kill feed and the match log.
    pub word: String,

    /// What the HUD calls it.
    pub title: String,

    /// Points of health that one pellet takes.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub damage: f32,

    /// Multiplies the damage of a hit on a collider that is named Head.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub head_multiplier: f32,

    /// Pellets in a shot: 1 to 32. The first goes straight, and the others in a fixed pattern round it.
    #[reflect(min_value = 1.0, max_value = 32.0)]
    pub pellets: u8,

    /// How far from the crosshair the outermost pellets go, in degrees.
    #[reflect(
        display_name = "Spread (°)",
        min_value = 0.0,
        max_value = 45.0,
        step = 0.25
    )]
    pub spread: f32,

    /// How far its pellets reach, in metres.
    #[reflect(
        display_name = "Range (m)",
        min_value = 1.0,
        max_value = 1000.0,
        step = 5.0
    )]
    pub range: f32,

    /// Seconds from one shot to the next.
    #[reflect(
        display_name = "Interval (s)",
        min_value = 0.02,
        max_value = 10.0,
        step = 0.01
    )]
    pub interval: f32,

    /// Rounds in a full magazine: 1 to 255.
    #[reflect(min_value = 1.0, max_value = 255.0)]
    pub magazine: u8,

    /// Seconds that changing the magazine takes. An empty one is changed without being asked.
    #[reflect(
        display_name = "Reload Time (s)",
        min_value = 0.0,
        max_value = 60.0,
        step = 0.1
    )]
    pub reload_time: f32,

    /// How many times larger things look while its holder zooms. 1: it has no zoom.
    #[reflect(min_value = 1.0, max_value = 16.0, step = 0.5)]
    pub zoom: f32,

    /// A prefab with the Rocket and Grenade scripts, to fire in place of pellets. Empty: pellets.
    pub rocket: PrefabAsset,

    /// How fast that flies, in metres a second.
    #[reflect(
        display_name = "Rocket Speed (m/s)",
        min_value = 1.0,
        max_value = 200.0,
        step = 1.0
    )]
    pub rocket_speed: f32,

    /// Bots choose it for enemies at least this far away, in metres, and fire no rocket at less.
    #[reflect(
        display_name = "Best From (m)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 1.0
    )]
    pub best_from: f32,

    /// Bots choose it for enemies at most this far away, in metres. Of two that suit, they take the later.
    #[reflect(
        display_name = "Best To (m)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 1.0
    )]
    pub best_to: f32,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            word: "rifle".into(),
            title: "Rifle".into(),
            damage: 13.0,
            head_multiplier: 2.0,
            pellets: 1,
            spread: 0.0,
            range: 150.0,
            interval: 0.1,
            magazine: 30,
            reload_time: 1.6,
            zoom: 1.0,
            rocket: PrefabAsset::default(),
            rocket_speed: 26.0,
            best_from: 0.0,
            best_to: 30.0,
        }
    }
}

impl Weapon {
    pub(crate) fn fires_rockets(&self) -> bool {
        self.rocket != PrefabAsset::default()
    }

    /// The way of each pellet of a shot along `aim`. The pattern is fixed, so that every machine
    /// draws the server's, and is the same to the left as to the right.
    pub(crate) fn pattern(&self, aim: Vec3) -> impl Iterator<Item = Vec3> {
        let (right, _) = input::right_and_ahead(input::angles(aim).0);
        let (up, width) = (right.cross(aim), self.spread.to_radians().tan());
        let outer = self.pellets.clamp(1, MAX_PELLETS) - 1;
        let ring = (0..outer).map(move |at| {
            let share = if at.min(outer - at) % 2 == 0 {
                1.0
            } else {
                0.5
            };
            let (aside, above) = (TAU * f32::from(at) / f32::from(outer)).sin_cos();
            (aim + (right * aside + up * above) * width * share).normalize_or(aim)
        });
        [aim].into_iter().chain(ring)
    }

    /// Fires at whatever was under the crosshair on the screen of `pawn`'s player.
    pub(crate) fn fire(&self, ctx: &mut Authority, pawn: ActorId) -> HookResult {
        if self.fires_rockets() {
            return Rocket::launch(ctx, self, pawn);
        }
        let shooter = ctx.owner(pawn).map(PlayerState::combatant);
        let Some((shooter, eye)) = shooter.zip(soldier::aim(ctx, pawn)) else {
            return Ok(());
        };
        // One wound for each target, since each wound costs two messages.
        let mut wounds: Vec<(ActorId, f32)> = Vec::new();
        for way in self.pattern(eye.direction) {
            let ray = Ray::new(eye.position, way, self.range).ignoring(pawn);
            let hit = ctx.cast_ray_as_seen_by(shooter.player(), ray);
            let hit = hit.filter(|hit| hit.actor != Seats::vehicle_of(ctx, pawn));
            let Some((target, amount)) = hit.and_then(|hit| self.wound(ctx, &hit)) else {
                continue;
            };
            match wounds.iter_mut().find(|(hurt, _)| *hurt == target) {
                Some((_, sum)) => *sum += amount,
                None => wounds.push((target, amount)),
            }
        }
        for (target, amount) in wounds {
            let damage = Damage::new(target, amount, self.word.clone());
            ctx.damage(damage.by(shooter).coming_from(eye.position));
        }
        Ok(())
    }

    fn wound(&self, world: &World, hit: &RayHit) -> Option<(ActorId, f32)> {
        let target = hit
            .actor
            .filter(|&it| world.part::<Health>(it).is_some() || world.part::<Hull>(it).is_some())?;
        let multiplier = if hit.collider == HEAD {
            self.head_multiplier
        } else {
            1.0
        };
        Some((target, self.damage * multiplier))
    }
}
