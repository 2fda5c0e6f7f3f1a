//! How a bot goes about its duty, and how much of a fight it lets get in the way.

use fyrox_muster::{logic::Marked, objective::Errand as Job, prelude::*};

use super::{
    brain::Me,
    duty::{self, Duty},
    legs::{Errand, Leash, Legs},
    post::{self, Post},
    senses::enemies,
    shelter::Shelter,
    tactics::Situation,
};
use crate::Health;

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
/// A carrier with less than this share of its health passes to a teammate who has more.
const FAILING: f32 = 0.4;
/// Seconds for which it presses Use with no hold under way. On a client, it hears of one a round trip late.
const STALLED: f32 = 0.6;
/// About how many seconds a thrown item flies.
const FLIGHT: f32 = 0.7;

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
    shelter: Shelter,
    /// Whether it is where it can use its duty's target.
    is_at_work: bool,
    lets_go_at: f32,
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
        if me.is_glancing && !me.is_flying && me.age >= self.thinks_again_at {
            self.thinks_again_at = me.age + INTERVAL;
            let duty = duty::of(world, ctx.me(), me);
            if std::mem::replace(&mut self.duty, duty) != duty {
                self.post = Post::default();
                self.detour = match duty {
                    Some(Duty::Job(Marked::Node(actor), Job::Take)) => world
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
        if me.is_glancing {
            self.is_at_work = self
                .duty
                .is_some_and(|duty| can_work(world, ctx.me(), duty));
            if should_pass(world, ctx.me(), me) {
                ctx.hold_use();
            }
        }
        if let Some(refuge) = self.shelter.refuge(ctx, me) {
            return Some((Urgency::Pressing, Errand::Touch(refuge)));
        }
        // Once the work is done, Use would do something else.
        self.is_at_work = self.is_at_work
            && self
                .duty
                .is_some_and(|duty| can_work(world, ctx.me(), duty));
        if self.is_at_work {
            // A press does one thing, so it lets go when nothing more is coming of it.
            if world.holds().any(|(holder, ..)| holder == ctx.me()) {
                self.lets_go_at = me.age + STALLED;
            }
            match me.age < self.lets_go_at {
                true => ctx.hold_use(),
                false => self.lets_go_at = me.age + STALLED,
            }
            return Some((Urgency::Pressing, Errand::Stand));
        }
        match self.duty? {
            Duty::Survive | Duty::Job(_, Job::Keep) => self.keep_away(ctx, now, legs),
            Duty::Hunt => self.hunt(ctx, now, legs),
            Duty::Job(target, job) => self.attend(ctx, now, legs, target, job),
        }
    }

    fn attend(
        &mut self,
        ctx: &mut BrainContext<'_>,
        now: &Situation<'_>,
        legs: &Legs,
        target: Marked,
        job: Job,
    ) -> Option<(Urgency, Errand)> {
        let (me, place) = (now.me, duty::place_of(ctx, target)?);
        let area = match target {
            Marked::Node(node) => ctx
                .world()
                .objective(node)
                .filter(|it| !it.profile.is_portable),
            _ => None,
        };
        let distance = me.feet.distance(place);
        let urgency = match job {
            Job::Deliver | Job::Plant | Job::Pass => Urgency::Pressing,
            Job::Take | Job::Hold | Job::Return | Job::Defuse | Job::Contest if distance < DASH => {
                Urgency::Pressing
            }
            _ => Urgency::Steady,
        };
        self.detour
            .take_if(|by| legs.is_done_with(*by) || distance < by.distance(place) + 2.0);
        if let Some(by) = self.detour {
            return Some((urgency, Errand::Reach(by)));
        }
        let errand = match (job, area) {
            (Job::Chase, _) => Errand::Reach(place),
            (Job::Guard | Job::Escort, _) if distance > 1.5 * GUARD => Errand::Reach(place),
            (Job::Guard | Job::Escort, _) => {
                let beat = Leash::round(place, GUARD);
                self.post.patrol(ctx, me, legs, beat)
            }
            (_, None) => Errand::Touch(place),
            (_, Some(objective)) => {
                let leash = Leash::inside(&objective);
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
        Some((urgency, errand))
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

/// Whether Use would now do what `duty` asks.
fn can_work(world: &World, player: PlayerIndex, duty: Duty) -> bool {
    let Duty::Job(Marked::Node(node), job) = duty else {
        return false;
    };
    match job {
        Job::Keep | Job::Guard | Job::Escort | Job::Chase => false,
        // It is the item that is used, and a mere press would throw it.
        Job::Deliver | Job::Plant => world.use_prompt(player).is_some_and(|prompt| {
            prompt.hold > 0.0
                && world
                    .carried_by(player)
                    .is_some_and(|it| it.actor == prompt.actor)
        }),
        // It has just picked it up.
        _ if world.carried_by(player).is_some_and(|it| it.actor == node) => false,
        _ => world
            .use_prompt(player)
            .is_some_and(|prompt| prompt.actor == node),
    }
}

/// Whether it is badly hurt, and a throw would reach a teammate who is not.
fn should_pass(world: &World, player: PlayerIndex, me: &Me) -> bool {
    let range = FLIGHT * world.rules().items.throw_speed;
    let Some(item) = world
        .carried_by(player)
        .filter(|_| range > 0.0 && me.health < FAILING)
    else {
        return false;
    };
    let is_open = |pawn: ActorId| {
        let way = world
            .transform(pawn)
            .map_or(Vec3::ZERO, |at| at.position - me.feet);
        (0.4 * range..range).contains(&way.length())
            && way.normalize().dot(me.eye.direction) > 0.9
            && Health::share(world, pawn).is_some_and(|health| health >= FAILING)
    };
    let mates = world
        .players()
        .iter()
        .filter(|it| !world.rules().are_opposed(me.team, it.team));
    mates.filter_map(|mate| mate.pawn).any(is_open)
        && world
            .use_prompt(player)
            .is_some_and(|it| it.actor == item.actor && it.hold == 0.0)
}
