//! What a bot knows: only what it has seen, heard and felt.

use fyrox_muster::prelude::*;

use super::{Skill, brain::Me, ears::Ears};
use crate::{Grenade, Health, Monster, input, soldier};

/// The most enemies that one glance casts rays at, nearest first.
const MAX_RAYS: usize = 8;
/// Seconds for which it keeps looking the way that a hit came from.
const ALARM: f32 = 0.8;
/// Seconds for which it keeps its aim on the place where an enemy vanished.
const WATCH: f32 = 1.0;
/// It runs from a grenade that is nearer than this, in metres.
const GRENADE_DREAD: f32 = 6.0;

/// An enemy as last seen.
#[derive(Clone, Copy)]
pub(super) struct Enemy {
    pawn: ActorId,
    /// Whether it is a monster, which is best kept at a distance.
    pub is_monster: bool,
    pub feet: Vec3,
    /// From one glance to the next.
    pub velocity: Vec3,

    /// What there is to shoot at: the chest, or the head if only that shows.
    pub mark: Vec3,
    pub is_in_sight: bool,
    /// The bot's age when this enemy last came into sight.
    pub sighted_at: f32,
    seen_at: f32,
}

impl Enemy {
    /// The way to where they vanished, for as long as they are likely to come back there.
    pub fn watch_from(&self, me: &Me) -> Option<Vec3> {
        (self.mark - me.eye.position)
            .try_normalize()
            .filter(|_| me.age < self.seen_at + WATCH)
    }
}

#[derive(Default)]
pub(super) struct Senses {
    pub ears: Ears,
    enemy: Option<Enemy>,
    grenade: Option<(ActorId, Vec3)>,
    health: f32,
    /// Its age until which it expects more monsters, having just fought one.
    braced_until: f32,
    /// The heading that a hit came from, and the bot's age then.
    blow: Option<(f32, f32)>,
}

impl Senses {
    pub fn update(&mut self, ctx: &mut BrainContext<'_>, skill: &Skill, me: &Me) {
        let world = ctx.world();
        self.feel(world, skill, me);
        self.enemy.take_if(|enemy| {
            let has_died_in_sight = enemy.is_in_sight && !world.exists(enemy.pawn);
            has_died_in_sight || me.age > enemy.seen_at + skill.memory.max(WATCH)
        });
        if me.is_glancing {
            self.look_round(world, skill, me);
            self.grenade = self.nearest_grenade(world, skill, me);
            match self.enemy {
                Some(enemy) if enemy.is_in_sight => self.ears.forget(),
                _ => self.ears.listen(ctx, skill, me),
            }
        }
    }

    /// The enemy that it has had time to react to.
    pub fn enemy(&self, world: &World, skill: &Skill, me: &Me) -> Option<Enemy> {
        let mut enemy = self
            .enemy
            .filter(|enemy| me.age >= enemy.sighted_at + skill.reaction_time)?;
        // Its eyes follow them between glances, but it remembers only what a glance has confirmed.
        if let Some(now) = world.transform(enemy.pawn).filter(|_| enemy.is_in_sight) {
            enemy.mark += now.position - enemy.feet;
        }
        Some(enemy)
    }

    /// The way that a hit came from, once it has had time to react.
    pub fn alarm(&self, skill: &Skill, me: &Me) -> Option<Vec3> {
        let (heading, at) = self.blow?;
        (me.age >= at + skill.reaction_time).then(|| input::direction(heading, 0.0))
    }

    /// A live grenade that is too near.
    pub fn grenade(&self) -> Option<Vec3> {
        self.grenade.map(|(_, at)| at)
    }

    /// Forgets an enemy who is out of sight.
    pub fn give_up(&mut self) {
        self.enemy.take_if(|enemy| !enemy.is_in_sight);
    }

    fn feel(&mut self, world: &World, skill: &Skill, me: &Me) {
        self.blow
            .take_if(|(_, at)| me.age > *at + skill.reaction_time + ALARM);
        if let Some(health) = world.state::<Health>(me.pawn) {
            if health.points < self.health {
                self.blow = Some((health.struck_from, self.blow.map_or(me.age, |(_, at)| at)));
            }
            self.health = health.points;
        }
    }

    /// Keeps to the enemy that it has while they are in sight, or else takes the nearest who is.
    fn look_round(&mut self, world: &World, skill: &Skill, me: &Me) {
        let known = self.enemy.map(|enemy| enemy.pawn);
        // Monsters come many at a time, and only the near ones can hurt.
        let loyalty = if self.enemy.is_some_and(|it| it.is_monster) {
            0.5
        } else {
            0.0
        };
        let mut in_view: Vec<_> = enemies(world, me)
            .filter_map(|pawn| {
                let at = world.transform(pawn)?.position;
                let rank = at.distance(me.feet) * if known == Some(pawn) { loyalty } else { 1.0 };
                // A monster is never quiet.
                let is_heard =
                    || at.distance(me.feet) < skill.hears_steps && world.npc(pawn).is_some();
                (is_in_view(skill, me, at - me.feet) || is_heard()).then_some((pawn, rank))
            })
            .collect();
        in_view.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        let seen = in_view
            .iter()
            .take(MAX_RAYS)
            .find_map(|&(pawn, _)| sight(world, me, pawn));
        match (seen, &mut self.enemy) {
            // One who shows again where it is still watching is no surprise.
            (Some(seen), Some(old)) if seen.pawn == old.pawn && me.age < old.seen_at + WATCH => {
                *old = Enemy {
                    sighted_at: old.sighted_at,
                    velocity: (seen.feet - old.feet) / (seen.seen_at - old.seen_at),
                    ..seen
                };
            }
            // Nor is the next of a pack.
            (Some(seen), enemy) if seen.is_monster && me.age < self.braced_until => {
                let sighted_at = me.age - skill.reaction_time;
                *enemy = Some(Enemy { sighted_at, ..seen });
            }
            (Some(seen), enemy) => *enemy = Some(seen),
            (None, Some(old)) => old.is_in_sight = false,
            (None, None) => {}
        }
        if self
            .enemy(world, skill, me)
            .is_some_and(|it| it.is_monster && it.is_in_sight)
        {
            self.braced_until = me.age + WATCH;
        }
    }

    /// Once it has seen a grenade, it can run from it without looking.
    fn nearest_grenade(&self, world: &World, skill: &Skill, me: &Me) -> Option<(ActorId, Vec3)> {
        let (eye, known) = (me.eye.position, self.grenade.map(|(grenade, _)| grenade));
        let sees = |at: Vec3| {
            let ray = Ray::new(eye, at - eye, eye.distance(at))
                .level_only()
                .on(CollisionLayer::Sight);
            is_in_view(skill, me, at - eye) && world.cast_ray(ray).is_none()
        };
        let near = world.actors_within(me.feet, GRENADE_DREAD).into_iter();
        near.filter(|&actor| {
            world
                .state::<Grenade>(actor)
                .is_some_and(|state| !state.has_burst)
        })
        .filter_map(|grenade| Some((grenade, world.transform(grenade)?.position)))
        .filter(|&(grenade, at)| known == Some(grenade) || sees(at))
        .min_by(|(_, a), (_, b)| a.distance(eye).total_cmp(&b.distance(eye)))
    }
}

/// Whether something `offset` from the bot is in its field of view, walls aside.
fn is_in_view(skill: &Skill, me: &Me, offset: Vec3) -> bool {
    let (way, distance) = offset.normalize_and_length();
    let least_alignment = (skill.field_of_view.to_radians() / 2.0).cos();
    distance <= skill.sight_range && way.dot(me.eye.direction) >= least_alignment
}

/// Whether `actor` is the pawn of a teammate.
pub(super) fn is_friend(world: &World, me: &Me, actor: ActorId) -> bool {
    let player = world.possessor(actor);
    player.is_some_and(|other| !world.rules().are_opposed(me.team, other.team))
}

pub(super) fn enemies<'a>(world: &'a World, me: &'a Me) -> impl Iterator<Item = ActorId> + 'a {
    let opposed = world
        .players()
        .iter()
        .filter(move |other| world.rules().are_opposed(me.team, other.team));
    opposed
        .filter_map(|other| soldier::of(world, other.index))
        .filter(|&pawn| pawn != me.pawn)
        .chain(world.npcs().filter(|&npc| world.are_hostile(me.pawn, npc)))
}

fn sight(world: &World, me: &Me, pawn: ActorId) -> Option<Enemy> {
    let (chest, head) = (soldier::chest(world, pawn)?, world.eye(pawn)?.position);
    let mark = [chest, head]
        .into_iter()
        .find(|&point| world.line_of_sight(me.eye.position, point))?;
    let feet = world.transform(pawn)?.position;
    Some(Enemy {
        pawn,
        is_monster: world.part::<Monster>(pawn).is_some(),
        feet,
        velocity: Vec3::ZERO,
        mark,
        is_in_sight: true,
        sighted_at: me.age,
        seen_at: me.age,
    })
}
