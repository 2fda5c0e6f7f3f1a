//! Bots use the teleporters, lifts and pickups of the levels in `MUSTER_FURNISHED`.

use std::collections::BTreeMap;

use arena::Pickup;
use fyrox_muster::{map::Device, prelude::*};

use crate::{coverage::Coverage, spread::each_level};

/// A pawn that is this many metres from where it was a moment ago has been teleported...
const LEAP: f32 = 5.0;
/// ...and one that has moved this far with the same actor underfoot has had a ride.
const RIDE: f32 = 1.5;

/// How often each placed actor has been used, by its name.
#[derive(Default)]
struct Uses {
    counts: BTreeMap<String, u32>,
    places: BTreeMap<ActorId, Vec3>,
    /// Each pawn's lift, and where that was when the pawn got on.
    riders: BTreeMap<ActorId, (ActorId, Option<Vec3>)>,
    is_taken: BTreeMap<ActorId, bool>,
}

fn name(world: &World, actor: ActorId) -> String {
    let prefab = world.map().prefab(world.prefab_of(actor).unwrap());
    prefab.unwrap().name().into()
}

fn place(world: &World, actor: ActorId) -> Vec3 {
    world.transform(actor).unwrap().position
}

impl Uses {
    fn count(&mut self, name: String, times: u32) {
        *self.counts.entry(name).or_default() += times;
    }

    fn watch(&mut self, world: &World) {
        for (pickup, state) in world.actors_with::<Pickup>() {
            let was_taken = self.is_taken.insert(pickup, state.is_taken) == Some(true);
            let name = format!("pickup at {:.0}", place(world, pickup));
            let mesh = world.map().navigation().unwrap();
            let (start, at) = (
                world.map().starts()[0].transform.position,
                place(world, pickup),
            );
            let is_on_floor = mesh
                .nearest(at)
                .is_some_and(|floor| floor.distance(at) < 1.0);
            let name = match (is_on_floor, mesh.can_reach(start, at)) {
                (true, true) => name,
                (true, false) => name + ", cut off",
                (false, _) => name + ", off the floor",
            };
            self.count(name, u32::from(state.is_taken && !was_taken));
        }
        let is_teleporter =
            |actor| matches!(world.part::<Device>(actor), Some(Device::Teleporter { .. }));
        let teleporters: Vec<_> = world.actors().filter(|&it| is_teleporter(it)).collect();
        for &teleporter in &teleporters {
            self.count(name(world, teleporter), 0);
        }
        for pawn in world.players().iter().filter_map(|player| player.pawn) {
            let feet = place(world, pawn);
            let before = self.places.insert(pawn, feet).unwrap_or(feet);
            let away = |&it: &ActorId| (place(world, it) - Vec3::Y).distance(before).to_bits();
            if let Some(nearest) = teleporters.iter().copied().min_by_key(away) {
                let has_left = before.distance(feet) > LEAP && f32::from_bits(away(&nearest)) < 3.5;
                self.count(name(world, nearest), has_left.into());
            }
            let down = Ray::new(feet + Vec3::Y * 0.3, Vec3::NEG_Y, 0.6).ignoring(pawn);
            let Some(lift) = world.cast_ray(down).and_then(|hit| hit.actor) else {
                self.riders.remove(&pawn);
                continue;
            };
            let now = place(world, lift);
            let (known, since) = self.riders.entry(pawn).or_insert((lift, Some(now)));
            let is_lift = *known == lift && world.possessor(lift).is_none();
            if since
                .take_if(|since| is_lift && since.distance(now) > RIDE)
                .is_some()
            {
                self.count(name(world, lift), 1);
            }
        }
    }
}

#[test]
fn bots_use_what_a_level_is_furnished_with() {
    let mut faults = Vec::new();
    each_level("MUSTER_FURNISHED", |map| {
        let mut uses = Uses::default();
        let coverage = Coverage::watching(map, "slayer", 8, 480, 1, |world| uses.watch(world));
        let (name, unused) = (map.name(), map.unused_devices());
        println!(
            "{name}: {coverage}\n  no way: {unused:?}\n  {:?}",
            uses.counts
        );
        let used = uses.counts.values().filter(|&&times| times > 0).count();
        if coverage.stuck >= 0.02 || used * 4 < uses.counts.len() * 3 {
            faults.push(name.to_owned());
        }
    });
    assert!(faults.is_empty(), "{faults:?}");
}
