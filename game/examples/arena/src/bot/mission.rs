//! How a bot goes about its duty, and how much of a fight it lets get in the way.

use fyrox_muster::{objective::Errand as Job, prelude::*};

use super::{
    duty::{self, Duty},
    legs::{Errand, Leash, Legs},
    post::{self, Post},
    senses::enemies,
    tactics::Situation,
};

/// Seconds from one look at the roster to the next.
const INTERVAL: f32 = 0.4;
/// This many metres from its prize, it runs through fire.
const DASH: f32 = 9.0;
/// A guard or an escort keeps within this many metres of its charge.
const GUARD: f32 = 6.0;
/// One who keeps away backs off from an enemy who is nearer than this, in metres.
const WARY: f32 = 9.0;
/// With only its fists, it turns on a pursuer who is nearer than this.
const AT_BAY: f32 = 6.0;
/// Seconds without a sight of an enemy after which a hunter has a hunch, and for which it follows one.
const HUNCH: f32 = 5.0;

/// What an order gives way to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urgency {
    /// Only a grenade.
    Pressing,
    /// Also its wounds, an enemy at close range and a pickup by the wayside.
    Steady,
    /// Anything but roaming.
    Idle,
}

#[derive(Default)]
pub(super) struct Mission {
    duty: Option<Duty>,
    thinks_again_at: f32,
    /// A place to go by, so that attackers do not all come through one door.
    detour: Option<Vec3>,
    post: Post,
    /// Where it last knew an enemy to be, and its age then.
    contact: Option<(Vec3, f32)>,
}

impl Mission {
    pub fn has_duty(&self) -> bool {
        self.duty.is_some()
    }

    /// The way to look while it has nothing else to look at.
    pub fn gaze(&self) -> Option<Vec3> {
        self.duty.and(self.post.gaze())
    }

    /// What its duty asks of it on this tick. Without one, it draws no random number.
    pub fn order(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        legs: &Legs,
    ) -> Option<(Urgency, Errand)> {
        let (world, me) = (ctx.world(), now.me);
        if me.is_glancing && me.is_grounded && me.age >= self.thinks_again_at {
            self.thinks_again_at = me.age + INTERVAL;
            let duty = duty::of(world, ctx.me(), me);
            if std::mem::replace(&mut self.duty, duty) != duty {
                self.post = Post::default();
                self.detour = match duty {
                    Some(Duty::Objective(actor, Job::Take)) => world
                        .objective(actor)
                        .filter(|prize| prize.team().is_some() && prize.is_at_home())
                        .and_then(|prize| post::detour(ctx, me.feet, prize.position)),
                    _ => None,
                };
            }
        }
        if let Some(enemy) = now.enemy.filter(|enemy| enemy.is_in_sight) {
            self.contact = Some((enemy.feet, me.age));
        }
        match self.duty? {
            Duty::Survive | Duty::Objective(_, Job::Keep) => self.keep_away(ctx, now, legs),
            Duty::Hunt => self.hunt(ctx, now, legs),
            Duty::Objective(actor, job) => {
                Some(self.attend(ctx, now, legs, &world.objective(actor)?, job))
            }
        }
    }

    fn attend(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        legs: &Legs,
        objective: &ObjectiveView<'_>,
        job: Job,
    ) -> (Urgency, Errand) {
        let (me, place) = (now.me, objective.position);
        let distance = me.feet.distance(place);
        let urgency = match job {
            Job::Deliver => Urgency::Pressing,
            Job::Take | Job::Hold | Job::Return if distance < DASH => Urgency::Pressing,
            _ => Urgency::Steady,
        };
        self.detour
            .take_if(|by| legs.is_done_with(*by) || distance < by.distance(place) + 2.0);
        if let Some(by) = self.detour {
            return (urgency, Errand::Reach(by));
        }
        let errand = match job {
            Job::Chase => Errand::Reach(place),
            Job::Guard | Job::Escort if distance > 1.5 * GUARD => Errand::Reach(place),
            Job::Guard | Job::Escort => {
                let beat = Leash::round(place, GUARD);
                self.post.patrol(ctx, me, legs, beat)
            }
            _ if objective.kind == ObjectiveKind::Item => Errand::Touch(place),
            _ => {
                let leash = Leash::inside(objective);
                match now.enemy.filter(|enemy| enemy.is_in_sight) {
                    Some(enemy) if objective.contains(me.feet) => match now.kit.weapon {
                        None if objective.contains(enemy.feet) => Errand::Charge(enemy.feet),
                        _ => Errand::Circle {
                            enemy: enemy.feet,
                            keep_off: 0.0,
                            pace: now.skill.strafe,
                            leash: Some(leash),
                        },
                    },
                    _ => self.post.patrol(ctx, me, legs, leash),
                }
            }
        };
        (urgency, errand)
    }

    fn keep_away(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        legs: &Legs,
    ) -> Option<(Urgency, Errand)> {
        let me = now.me;
        let seen = now.enemy.filter(|enemy| enemy.is_in_sight);
        let within = |metres| seen.filter(|enemy| enemy.feet.distance(me.feet) < metres);
        let stand = match now.kit.weapon {
            Some(_) => within(WARY).map(|enemy| Errand::Flee(enemy.feet)),
            None => within(AT_BAY)
                .filter(|_| now.kit.reach.is_some())
                .map(|enemy| Errand::Charge(enemy.feet)),
        };
        let threat = self.contact.map(|(place, _)| place);
        let is_found = seen.is_some() || self.duty != Some(Duty::Survive);
        let errand = stand.or_else(|| self.post.hide(ctx, me, legs, threat, is_found))?;
        let is_calm = now.enemy.is_none() && self.duty == Some(Duty::Survive);
        match is_calm {
            true => Some((Urgency::Steady, errand)),
            false => Some((Urgency::Pressing, errand)),
        }
    }

    /// The one thing that a bot knows unfairly. Without it, the last two could miss each other for good.
    fn hunt(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        legs: &Legs,
    ) -> Option<(Urgency, Errand)> {
        let (world, me) = (ctx.world(), now.me);
        let quiet_since = self.contact.map_or(0.0, |(_, at)| at);
        if me.age < quiet_since + HUNCH && now.kit.weapon.is_some() {
            return None;
        }
        let nearest = || {
            let places = enemies(world, me).filter_map(|pawn| world.transform(pawn));
            let places = places.map(|at| at.position);
            places.min_by(|a, b| a.distance(me.feet).total_cmp(&b.distance(me.feet)))
        };
        let errand = self.post.search(ctx, me, legs, HUNCH, nearest)?;
        Some((Urgency::Idle, errand))
    }
}
