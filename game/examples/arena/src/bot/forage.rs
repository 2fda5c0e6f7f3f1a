//! Which pickup a bot goes for.

use fyrox_muster::prelude::*;

use super::{brain::Me, legs::Legs};
use crate::{Arsenal, Pickup, PickupKind};

/// Seconds from one thought about pickups to the next.
const INTERVAL: f32 = 1.0;
/// Seconds for which it leaves alone one that it could not get.
const SULK: f32 = 20.0;
/// The share of its health below which it wants more.
const HURT: f32 = 0.6;
/// One that is further from the navmesh, in metres, hangs out of reach.
const WITHIN_REACH: f32 = 1.5;
/// How far it goes for each thing, in metres as the crow flies.
const FOR_A_NEW_WEAPON: f32 = 30.0;
const FOR_HEALTH: f32 = 20.0;
const FOR_SUPPLIES: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Find {
    pickup: ActorId,
    pub place: Vec3,
    pub heals: bool,
}

/// It knows the map's pickups and their timing, as a practised player does.
#[derive(Default)]
pub(super) struct Forage {
    find: Option<Find>,
    thinks_again_at: f32,
    /// Each with the bot's age at which it is worth another try.
    shunned: Vec<(ActorId, f32)>,
}

impl Forage {
    pub fn update(&mut self, world: &World, me: &Me, legs: &Legs) {
        if let Some(find) = self.find.take_if(|find| legs.is_done_with(find.place)) {
            self.shunned.push((find.pickup, me.age + SULK));
        }
        self.find
            .take_if(|find| range_for(world, me, find.pickup).is_none());
        if self.find.is_none_or(|_| me.health < HURT) && me.age >= self.thinks_again_at {
            self.thinks_again_at = me.age + INTERVAL;
            self.shunned.retain(|&(_, until)| me.age < until);
            self.find = self.best(world, me).or(self.find);
        }
    }

    pub fn find(&self) -> Option<Find> {
        self.find
    }

    fn best(&self, world: &World, me: &Me) -> Option<Find> {
        let mesh = world.map().navigation().ok()?;
        let finds = world.actors_with::<Pickup>().filter_map(|(pickup, _)| {
            let place = world.transform(pickup)?.position;
            let effort = place.distance(me.feet) / range_for(world, me, pickup)?;
            let is_open = effort < 1.0
                && world.is_enabled(pickup)
                && self.shunned.iter().all(|&(shunned, _)| shunned != pickup)
                && mesh
                    .nearest(place)
                    .is_some_and(|floor| floor.distance(place) < WITHIN_REACH)
                && mesh.can_reach(me.feet, place);
            let heals = world.part::<Pickup>(pickup)?.kind == PickupKind::Health;
            is_open.then_some((
                Find {
                    pickup,
                    place,
                    heals,
                },
                effort,
            ))
        });
        let best = finds.min_by(|a, b| b.0.heals.cmp(&a.0.heals).then(a.1.total_cmp(&b.1)));
        best.map(|(find, _)| find)
    }
}

/// How far it would go for this pickup, if it is there and of use.
fn range_for(world: &World, me: &Me, id: ActorId) -> Option<f32> {
    let pickup = world.part::<Pickup>(id)?;
    if world.state::<Pickup>(id)?.is_taken || !pickup.is_of_use(world, me.pawn) {
        return None;
    }
    match pickup.kind {
        PickupKind::Weapon => {
            let (at, _) = world.part::<Arsenal>(me.pawn)?.find(&pickup.weapon)?;
            let has_it = world
                .state::<Arsenal>(me.pawn)?
                .carried()
                .any(|carried| carried == at);
            Some(if has_it {
                FOR_SUPPLIES
            } else {
                FOR_A_NEW_WEAPON
            })
        }
        PickupKind::Health => (me.health < HURT).then_some(FOR_HEALTH),
        PickupKind::Grenades => Some(FOR_SUPPLIES),
    }
}
