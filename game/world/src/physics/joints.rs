//! Joints between actors, and prefabs that are several jointed bodies.

use std::any::Any;

use muster_space::{Coupling, Joint, Transform};

use crate::{
    Actor, ActorContext, ActorId, EndReason, HookResult, PrefabId, Replicate, World,
    actor::LivePrefab, device::compose,
};

/// The part that holds a joint, on one of the joint's two actors.
#[derive(Clone)]
pub(crate) struct Joined {
    pub joint: Joint,
    /// The prefab at each end, or `None` for the level, and the joint's pose as seen from it.
    pub ends: [(Option<PrefabId>, Transform); 2],
}

/// The actors at the ends of a joint.
#[derive(Clone, Default, Replicate)]
#[net(crate = crate)]
pub(crate) struct Ends([Option<ActorId>; 2]);

impl Actor for Joined {
    type State = Ends;

    fn begin_play(&self, ends: &mut Ends, ctx: &mut ActorContext<'_>) -> HookResult {
        let root = ctx.root_of(ctx.id());
        let is_kin = |id| root == ctx.id() || ctx.root_of(id) == root;
        let find = |prefab| {
            let mut all = ctx.actors().filter(|&id| ctx.prefab_of(id) == Some(prefab));
            all.find(|&id| is_kin(id))
        };
        ends.0 = self.ends.map(|(prefab, _)| prefab.and_then(find));
        Ok(())
    }

    fn end_play(&self, ends: &mut Ends, ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        // That wakes what hung from this actor.
        for end in ends.0.into_iter().flatten() {
            ctx.body_of(end).apply_impulse(glam::Vec3::ZERO);
        }
        Ok(())
    }
}

/// The part that spawns a prefab's other bodies, each at its pose from the first.
#[derive(Clone, Default)]
pub(crate) struct Limbs(pub Vec<(PrefabId, Transform)>);

impl Actor for Limbs {
    type State = ();

    fn begin_play(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        let (root, teleports) = (ctx.id(), ctx.teleports_of(ctx.id()));
        for &(prefab, pose) in &self.0 {
            let at = Transform {
                scale: pose.scale,
                ..compose(ctx.own_transform(), pose)
            };
            let limb = ctx.spawn(prefab, at)?;
            if let Some(state) = ctx.state_mut::<Limb>(limb) {
                (state.root, state.teleports) = (Some(root), teleports.unwrap_or(0));
            }
        }
        Ok(())
    }

    fn end_play(&self, _: &mut (), ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        for limb in Vec::from_iter(ctx.limbs_of(ctx.id())) {
            ctx.destroy(limb);
        }
        Ok(())
    }
}

/// The part of one of those bodies. It holds its pose from the first.
#[derive(Clone)]
pub(crate) struct Limb(pub Transform);

#[derive(Clone, Default, Replicate)]
#[net(crate = crate)]
pub(crate) struct LimbState {
    root: Option<ActorId>,
    /// The root's count, when the limb was last put beside it.
    teleports: u8,
}

impl Actor for Limb {
    type State = LimbState;
}

impl World {
    /// The actors of the other bodies in the prefab that `actor` was spawned from, such as a trailer
    /// or wheels. Each has its node's name as its prefab's.
    pub fn limbs_of(&self, actor: ActorId) -> impl Iterator<Item = ActorId> {
        let limbs = self.actors_with::<Limb>();
        limbs.filter_map(move |(id, limb)| (limb.root == Some(actor)).then_some(id))
    }

    /// The actor that `actor` is one of the [limbs](Self::limbs_of) of, or else itself.
    pub fn root_of(&self, actor: ActorId) -> ActorId {
        let limb = self.state::<Limb>(actor);
        limb.and_then(|limb| limb.root).unwrap_or(actor)
    }

    /// The joints whose ends have been found. `prefabs` are this world's.
    pub(crate) fn couplings<'a>(&self, prefabs: &'a [LivePrefab]) -> Vec<Coupling<'a>> {
        let mut couplings = Vec::new();
        for actor in self.actors.iter() {
            let prefab = &prefabs[actor.prefab.index()];
            if prefab.predicted_body.is_none() {
                continue;
            }
            let parts = prefab.parts.iter().zip(&actor.states);
            couplings.extend(parts.filter_map(|(part, state)| {
                let joined: &Joined = (&**part as &dyn Any).downcast_ref()?;
                let Ends(actors) = (state.as_deref()? as &dyn Any).downcast_ref()?;
                let end = |at: usize| match joined.ends[at] {
                    (None, pose) => Some((None, pose)),
                    (Some(_), pose) => Some((Some(actors[at]?.body()), pose)),
                };
                Some(Coupling {
                    joint: &joined.joint,
                    ends: [end(0)?, end(1)?],
                })
            }));
        }
        couplings
    }

    /// Brings a limb after its root, if that has been teleported.
    pub(super) fn follow_teleport(&mut self, id: ActorId) -> Option<()> {
        let (part, &Limb(pose)) = self.find_part(id)?;
        let root = self.root_of(id);
        let (teleports, frame) = (self.teleports_of(root)?, self.transform(root)?);
        let state = self
            .actors
            .get_mut(id)?
            .states
            .get_mut(part)?
            .as_deref_mut()?;
        let state: &mut LimbState = (state as &mut dyn Any).downcast_mut()?;
        if std::mem::replace(&mut state.teleports, teleports) != teleports {
            let at = compose(frame, pose);
            self.send_to(id, at);
            let velocity = self.space.velocity_at(root.body(), at.position)?;
            self.space.set_velocity(id.body(), velocity);
            self.space
                .set_angular_velocity(id.body(), self.angular_velocity(root)?);
        }
        Some(())
    }

    fn teleports_of(&self, id: ActorId) -> Option<u8> {
        Some(self.actors.get(id)?.header.teleports)
    }
}
