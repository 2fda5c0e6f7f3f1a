//! Where a bot goes: its errands, from the most pressing to the least.

use fyrox_muster::prelude::*;

use super::{
    Skill,
    brain::Me,
    forage::Forage,
    hands::Kit,
    haunts::Haunts,
    legs::{Errand, Legs},
    mission::{Mission, Urgency},
    retreat::Retreat,
    senses::{Enemy, Senses},
};

/// It runs at an enemy who is nearer than this, in metres, to strike them.
const LUNGE: f32 = 3.0;
/// Otherwise it backs away from one who is nearer than this.
const TOO_CLOSE: f32 = 4.0;
/// It backs straight away from a monster that is nearer than this.
const OUT_OF_CLAW: f32 = 7.0;
/// How far off it takes an attacker whom it has not seen to be, in metres.
const UNSEEN: f32 = 10.0;
/// How far out of its way it goes for a pickup while it has a duty, in metres.
const WAYSIDE: f32 = 9.0;

/// What it has to go by on this tick.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub skill: &'a Skill,
    pub me: &'a Me,
    pub kit: Kit<'a>,
    pub enemy: Option<Enemy>,
    pub is_throwing: bool,
}

/// Why it is going somewhere, so that it can tell whom to let know that it has got there.
#[derive(Clone, Copy)]
enum Motive {
    Safety,
    Duty,
    Fight,
    Pickup,
    Noise,
    Roaming,
}

#[derive(Default)]
pub(super) struct Tactics {
    legs: Legs,
    retreat: Retreat,
    forage: Forage,
    mission: Mission,
}

impl Tactics {
    /// This tick's movement.
    pub fn stride(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        senses: &mut Senses,
        haunts: &mut Haunts,
    ) -> Steering {
        let me = now.me;
        if me.is_glancing {
            self.forage.update(ctx, me, &self.legs);
        }
        let order = self.mission.order(ctx, now, &self.legs);
        let ordered = |urgency| {
            let (_, errand) = order.filter(|order| order.0 == urgency)?;
            Some((Motive::Duty, errand))
        };
        let is_busy = ordered(Urgency::Steady).is_some();
        // With a duty, it has better reasons to be somewhere than not having been there.
        let roams = !self.mission.has_duty();
        let fight = fight(now, |place| roams && haunts.is_worn(place))
            .filter(|errand| !is_busy || !matches!(errand, Errand::Reach(_)));
        let pickup = self.forage.find().map(|find| find.place);
        let pickup = pickup.filter(|&place| !is_busy || is_by_the_wayside(me, place));
        let noise = senses.ears.lead(me).filter(|&place| !haunts.is_worn(place));
        let safety = |errand| (Motive::Safety, errand);
        let (motive, errand) = (reflex(now, senses).map(safety))
            .or(ordered(Urgency::Pressing))
            .or_else(|| self.retreat(ctx, now, senses).map(safety))
            .or(fight.map(|errand| (Motive::Fight, errand)))
            .or(pickup.map(|place| (Motive::Pickup, Errand::Reach(place))))
            .or(ordered(Urgency::Steady))
            .or(noise.map(|place| (Motive::Noise, Errand::Reach(place))))
            .or(ordered(Urgency::Idle))
            .unwrap_or_else(|| {
                let goal = haunts.destination(ctx, me.feet);
                (Motive::Roaming, goal.map_or(Errand::Stand, Errand::Reach))
            });
        let stride = self.legs.stride(ctx, me, errand);
        if me.is_glancing && matches!(errand, Errand::Reach(goal) if self.legs.is_done_with(goal)) {
            match motive {
                Motive::Fight => senses.give_up(),
                Motive::Noise => senses.ears.give_up(),
                Motive::Roaming => haunts.move_on(),
                Motive::Safety | Motive::Duty | Motive::Pickup => {}
            }
        }
        stride
    }

    /// The way that its duty has it look while it stands.
    pub fn gaze(&self) -> Option<Vec3> {
        self.mission.gaze()
    }

    /// Where it runs, if it is badly hurt.
    fn retreat(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        senses: &Senses,
    ) -> Option<Errand> {
        let Situation { skill, me, kit, .. } = *now;
        // There is no running from a gun without one to cover the retreat.
        kit.weapon?;
        let seen = now
            .enemy
            .filter(|enemy| enemy.is_in_sight)
            .map(|enemy| enemy.feet);
        let threat = seen.or(senses.alarm(skill, me).map(|way| me.feet + way * UNSEEN));
        let refuge = self.retreat.refuge(ctx, skill, me, &self.legs, threat)?;
        let health = self.forage.find().filter(|find| find.heals);
        Some(Errand::Reach(health.map_or(refuge, |find| find.place)))
    }
}

/// What a grenade makes it do, its own or another's.
fn reflex(now: &Situation<'_>, senses: &Senses) -> Option<Errand> {
    // A grenade takes on its thrower's speed.
    let stand = now.is_throwing.then_some(Errand::Stand);
    senses.grenade().map(Errand::Flee).or(stand)
}

fn is_by_the_wayside(me: &Me, place: Vec3) -> bool {
    place.distance(me.feet) < WAYSIDE && (place.y - me.feet.y).abs() < 1.5
}

/// How it moves against the enemy that it knows of.
fn fight(now: &Situation<'_>, is_worn: impl Fn(Vec3) -> bool) -> Option<Errand> {
    let (enemy, Situation { skill, me, kit, .. }) = (now.enemy?, *now);
    let distance = enemy.feet.distance(me.feet);
    let lunges = distance < LUNGE && !enemy.is_monster;
    if kit.reach.is_some() && enemy.is_in_sight && (kit.weapon.is_none() || lunges) {
        return Some(Errand::Charge(enemy.feet));
    }
    let Some(weapon) = kit.weapon else {
        return kit.reach.map(|_| Errand::Reach(enemy.feet));
    };
    let range = skill
        .fighting_range
        .max(1.5 * weapon.best_from)
        .min(0.7 * weapon.best_to);
    if enemy.is_monster && enemy.is_in_sight && distance < OUT_OF_CLAW {
        return Some(Errand::Flee(enemy.feet));
    }
    let circle = Errand::Circle {
        enemy: enemy.feet,
        keep_off: TOO_CLOSE.min(range / 2.0).max(1.2 * weapon.best_from),
        pace: skill.strafe,
        leash: None,
    };
    // It is not drawn to where it has been too much: it shoots from where it is, or on its way.
    match (is_worn(me.feet), is_worn(enemy.feet)) {
        (true, true) => None,
        (false, true) if distance < weapon.range => enemy.is_in_sight.then_some(circle),
        _ if enemy.is_in_sight && distance < range => Some(circle),
        _ => Some(Errand::Reach(enemy.feet)),
    }
}
