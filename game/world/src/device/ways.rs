//! The lifts and doors of a match, as one bot's route asks after them.

use glam::Vec3;
use muster_nav::{Devices, DoorState, LiftState, Opener};

use super::{Button, Door, Opens, Trigger, wiring::Switch};
use crate::{ActorId, PrefabId, World, brain::Agent};

/// A door that has gone this share of its way is taken to be out of it.
const CLEAR: f32 = 0.75;

pub(crate) struct Ways<'a> {
    world: &'a World,
    agent: Agent,
}

impl<'a> Ways<'a> {
    pub fn new(world: &'a World, agent: Agent) -> Self {
        Self { world, agent }
    }

    /// The placed actor with this number, unless it is disabled or gone.
    fn actor(&self, number: usize) -> Option<ActorId> {
        let is_it = |&id: &ActorId| self.world.prefab_of(id) == Some(PrefabId(number as u16));
        let actor = self.world.actors().find(is_it);
        actor.filter(|&id| self.world.is_enabled(id))
    }

    fn opener(&self, switch: Switch) -> Option<Opener> {
        let (world, id) = (self.world, self.actor(switch.node.index())?);
        let mut place = world.transform(id)?.position;
        let hold = if !switch.takes_use {
            let trigger = world.part::<Trigger>(id)?;
            world.notices(trigger, self.agent).then_some(())?;
            place = self.middle_of_sensor(id)?;
            None
        } else if let Some((button, state)) =
            world.part::<Button>(id).zip(world.state::<Button>(id))
        {
            // Its cooldown will be over before long.
            (!state.is_locked && world.may_operate(self.agent, button.side)).then_some(())?;
            Some(button.hold)
        } else {
            Some(world.offer_of(id, self.agent)?.usable.hold)
        };
        Some(Opener {
            number: switch.node.index(),
            place,
            hold,
            delay: switch.delay,
        })
    }

    /// How far a door reaches from its hinge.
    fn sweep(&self, id: ActorId) -> Option<f32> {
        let [min, max] = self.world.prefabs[self.world.prefab_of(id)?.index()].solid_bounds?;
        Some(min.abs().max(max.abs()).with_y(0.0).length())
    }

    fn middle_of_sensor(&self, id: ActorId) -> Option<Vec3> {
        let (prefab, at) = (self.world.prefab_of(id)?, self.world.transform(id)?);
        let body = self.world.prefabs[prefab.index()].body.as_ref()?;
        let sensor = body.colliders.iter().find(|collider| collider.sensor)?;
        Some(at.position + at.rotation * sensor.position)
    }
}

impl Devices for Ways<'_> {
    fn lift(&self, lift: usize) -> Option<LiftState> {
        self.world.lift_state(lift)
    }

    fn door(&self, door: usize) -> DoorState {
        let (world, Some(id)) = (self.world, self.actor(door)) else {
            return DoorState::Open;
        };
        let Some((door, state)) = world.part::<Door>(id).zip(world.state::<Door>(id)) else {
            return DoorState::Shut;
        };
        if state.is_open() {
            let time = f64::from(world.now.tick.0);
            let stand = world.timetable(id).and_then(|it| it.state(time));
            return match stand.is_none_or(|stand| stand.progress >= CLEAR) {
                true => DoorState::Open,
                false => DoorState::Opening {
                    sweep: self.sweep(id).filter(|_| door.turns).unwrap_or(0.0),
                },
            };
        }
        let is_welcome = !state.is_locked() && world.may_operate(self.agent, door.side);
        match is_welcome && world.opens_when_near(id, door) {
            true => DoorState::Open,
            false => DoorState::Shut,
        }
    }

    fn openers(&self, door: usize) -> Vec<Opener> {
        let (world, node) = (self.world, PrefabId(door as u16));
        let id = self.actor(door);
        let found = id.and_then(|id| world.part::<Door>(id).zip(world.state::<Door>(id)));
        let actions: &[&str] = match found {
            Some((_, state)) if state.is_locked() => &["unlock", "disable"],
            Some(_) => &["open", "toggle", "disable"],
            None => &["disable"],
        };
        let handle = found.filter(|(door, _)| door.opens == Opens::WhenUsed);
        let handle = handle.map(|_| Switch {
            node,
            takes_use: true,
            delay: 0.0,
        });
        let switches = world.wiring().switches(actions, node).into_iter();
        let switches = switches.chain(handle);
        switches.filter_map(|it| self.opener(it)).collect()
    }

    fn is_at_hand(&self, opener: &Opener) -> bool {
        let Some(id) = self.actor(opener.number) else {
            return false;
        };
        match opener.hold {
            Some(_) => (self.world.offer_to(self.agent)).is_some_and(|offer| offer.actor == id),
            None => self.world.is_inside(self.agent, id),
        }
    }
}
