//! Joining a map's bodies, and giving a prefab more than one.

use muster_space::{Joint, Transform};

use super::{MapBuilder, Prefab, PrefabId};
use crate::{
    PredictedBody,
    physics::{Joined, Limb, Limbs},
    relative_pose,
};

impl MapBuilder {
    /// Gives the prefab `root` one more dynamic body, at `pose` from its first, for a
    /// [`joint`](Self::joint) to hold. It is an actor of its own, which comes, teleports and goes
    /// with the first: see [`World::limbs_of`](crate::World::limbs_of).
    pub fn limb(&mut self, root: PrefabId, limb: Prefab, pose: Transform) -> PrefabId {
        let id = self.prefab(limb.with(Limb(pose)));
        if let Some(root) = self.prefabs.get_mut(root.index()) {
            let mut limbs = root.part::<Limbs>().unwrap_or_default();
            limbs.0.push((id, pose));
            root.parts.retain(|part| !part.is::<Limbs>());
            root.parts.push(limbs.into());
        }
        id
    }

    /// Joins two placed actors, or one and the level (`None`), with the joint at `pose` in the world.
    /// Or it joins two bodies of a prefab that has [limbs](Self::limb), with `pose` from its first.
    ///
    /// The dynamic bodies at its ends become [`PredictedBody`]s. With none, it does nothing.
    pub fn joint(&mut self, joint: Joint, pose: Transform, ends: [Option<PrefabId>; 2]) {
        let frame = |id: PrefabId| {
            let placed = self.placed.iter().find(|placed| placed.0 == id);
            let limb = || Some(self.prefabs.get(id.index())?.part::<Limb>()?.0);
            placed.map(|placed| placed.1).or_else(limb)
        };
        let seen_from =
            |end: Option<_>| relative_pose(end.and_then(frame).unwrap_or_default(), pose);
        let joined = Joined {
            joint,
            ends: ends.map(|end| (end, seen_from(end))),
        };
        let mut holder = None;
        for id in ends.into_iter().flatten() {
            if let Some(prefab) = self
                .prefabs
                .get_mut(id.index())
                .filter(|it| it.is_dynamic())
            {
                if !prefab.has_part::<PredictedBody>() {
                    prefab.parts.push(PredictedBody::default().into());
                }
                // A limb comes after its root, and only it can tell which actor that is.
                holder = holder.max(Some(id));
            }
        }
        if let Some(prefab) = holder.and_then(|id| self.prefabs.get_mut(id.index())) {
            prefab.parts.push(joined.into());
        }
    }
}
