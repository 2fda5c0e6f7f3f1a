//! Choosing what a machine predicts: what its players own, and the predicted bodies near that.

use std::collections::BTreeSet;

use muster_net::Replica;
use muster_rules::{player::PlayerIndex, time::Tick};

use super::{Predictions, track::Track};
use crate::{ActorId, World, client::mirror::Locals};

/// A body goes on being predicted up to this many times its range, so that it does not flicker.
const HYSTERESIS: f32 = 1.2;

impl Predictions {
    /// Starts and stops predicting as actors change hands, come near and leave. The world must be at
    /// the view time.
    pub fn choose(&mut self, world: &World, replica: &Replica, locals: &Locals) {
        let is_local = |&owner: &PlayerIndex| locals.values().any(|it| it.player == Some(owner));
        let owner_of = |id| world.actors.get(id)?.header.owner.filter(is_local);
        // A body that changes hands stays where it is shown.
        self.tracks.retain(|&id, track| {
            world.exists(id) && (track.body.is_some() || track.owner == owner_of(id))
        });
        let all = world.actors.iter();
        let predicted = all.filter(|actor| world.prefabs[actor.prefab.index()].is_predicted);
        let (own, others): (Vec<_>, Vec<_>) = predicted
            .map(|actor| actor.id)
            .filter(|&id| owner_of(id).is_some() || world.predicted_body(id).is_some())
            .partition(|&id| owner_of(id).is_some());
        self.crowd.follow(world, replica, &own);
        let wanted = self.neighbours(world, &own, &others);
        for id in own.into_iter().chain(others) {
            let (owner, is_wanted) = (owner_of(id), wanted.contains(&id));
            let newest = replica.newest(id.entity());
            if let Some(newest) = newest.filter(|it| is_wanted && (it.owned || owner.is_none())) {
                let is_own = owner_of(world.root_of(id)).is_some();
                self.tracks.entry(id).or_insert_with(|| {
                    let mut track =
                        Track::new(world.predicted_body(id), Tick(newest.tick.0), newest.into());
                    track.lead = is_own.into();
                    track
                });
            }
            if let Some(track) = self.tracks.get_mut(&id) {
                (track.owner, track.is_wanted) = (owner, is_wanted);
                track.past = world.transform(id).unwrap_or_default();
            }
        }
        self.tracks
            .retain(|_, track| track.is_wanted || track.lead > 0.0);
    }

    /// `own`, those of `bodies` that are near them, and all that is joined to any of these.
    fn neighbours(&self, world: &World, own: &[ActorId], bodies: &[ActorId]) -> BTreeSet<ActorId> {
        let mut wanted = BTreeSet::from_iter(own.iter().copied());
        if bodies.is_empty() {
            return wanted;
        }
        let is_near = |own: ActorId, id: ActorId| -> Option<bool> {
            // Someone on foot aims at other players' vehicles as the server will rewind them.
            let is_rival = world.predicted_body(own).is_none() && world.owner(id).is_some();
            let is_known = self.tracks.get(&id).is_some_and(|track| track.is_wanted);
            let range = world.predicted_body(id)?.range * if is_known { HYSTERESIS } else { 1.0 };
            let apart = world.transform(own)?.position - world.transform(id)?.position;
            Some(!is_rival && apart.length() <= range)
        };
        wanted.extend(bodies.iter().filter(|&&id| {
            // A passenger sees what they ride as the server will rewind it.
            let mut free = own.iter().filter(|&&own| world.attachment(own).is_none());
            world.root_of(id) == id && free.any(|&own| is_near(own, id) == Some(true))
        }));
        let couplings = world.couplings(&world.prefabs);
        loop {
            let count = wanted.len();
            for coupling in &couplings {
                let ends = || coupling.bodies().map(ActorId::of_body);
                if ends().any(|id| wanted.contains(&id)) {
                    wanted.extend(ends().filter(|id| bodies.contains(id)));
                }
            }
            if wanted.len() == count {
                return wanted;
            }
        }
    }
}
