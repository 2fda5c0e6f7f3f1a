//! Where a mover, or whatever rides one, is at any time.

use std::sync::Arc;

use glam::Vec3;
use muster_nav::LiftState;
use muster_rules::time::{Tick, TickRate};
use muster_space::Transform;

use super::{Course, Mover, MoverState, course::turn_between};
use crate::{ActorId, PrefabId, World};

/// All that an actor's pose depends on, besides the time.
#[derive(Clone)]
pub(crate) struct Timetable {
    /// Its first pose: in the world, or from what it rides.
    origin: Transform,
    motion: Option<(Arc<Course>, MoverState)>,
    carrier: Option<(ActorId, Box<Timetable>)>,
    rate: TickRate,
}

impl Timetable {
    /// That of a mover which rides nothing.
    pub fn new(course: Arc<Course>, state: MoverState, rate: TickRate) -> Self {
        Self {
            origin: state.origin(),
            motion: Some((course, state)),
            carrier: None,
            rate,
        }
    }

    /// How far along its own path it is at `time`, in ticks.
    pub fn state(&self, time: f64) -> Option<LiftState> {
        let (course, mover) = self.motion.as_ref()?;
        let mut state = course.state(mover.clock(time, self.rate));
        // Nobody should board one that is not going to leave.
        if !mover.is_repeating(time) {
            state.rest = 0.0;
        }
        Some(state)
    }

    pub fn pose(&self, time: f64) -> Transform {
        self.pose_along(time, self.state(time).map_or(0.0, |state| state.progress))
    }

    /// Its pose at `time` if it had gone this share of its own path.
    pub fn pose_along(&self, time: f64, progress: f32) -> Transform {
        let origin = match &self.carrier {
            Some((_, carrier)) => compose(carrier.pose(time), self.origin),
            None => self.origin,
        };
        match &self.motion {
            Some((course, _)) => compose(origin, course.pose(progress)),
            None => origin,
        }
    }

    /// Its velocity and its spin over the tick that ends at `tick`, in metres and radians a second.
    pub fn velocities(&self, tick: Tick) -> [Vec3; 2] {
        let time = f64::from(tick.0);
        let (before, after) = (self.pose(time - 1.0), self.pose(time));
        let turn = turn_between(before.rotation, after.rotation);
        [after.position - before.position, turn].map(|change| change / self.rate.seconds(1))
    }

    /// The mover that it rides, or that one's carrier, and so on to the last.
    pub fn last_carrier(&self) -> Option<ActorId> {
        let (id, carrier) = self.carrier.as_ref()?;
        carrier.last_carrier().or(Some(*id))
    }
}

/// The pose that is `inner` as seen from `outer`.
pub(crate) fn compose(outer: Transform, inner: Transform) -> Transform {
    Transform {
        rotation: outer.rotation * inner.rotation,
        ..Transform::at(outer.position + outer.rotation * inner.position)
    }
}

/// `pose` as seen from `frame`.
pub fn relative_pose(frame: Transform, pose: Transform) -> Transform {
    let into_frame = frame.rotation.inverse();
    Transform {
        rotation: into_frame * pose.rotation,
        ..Transform::at(into_frame * (pose.position - frame.position))
    }
}

impl World {
    /// The timetable of an actor, if it is a mover or rides one.
    pub(crate) fn timetable(&self, actor: ActorId) -> Option<Timetable> {
        self.timetable_by(actor, &|mover| self.state::<Mover>(mover).copied())
    }

    /// The same, with movers' states from elsewhere.
    pub(crate) fn timetable_by(
        &self,
        actor: ActorId,
        state_of: &dyn Fn(ActorId) -> Option<MoverState>,
    ) -> Option<Timetable> {
        let prefab = &self.prefabs[self.prefab_of(actor)?.index()];
        let motion = (prefab.course.clone()).and_then(|it| Some((it, state_of(actor)?)));
        let ride = prefab.rides.and_then(|(carrier, offset)| {
            let carrier = self.device_of(carrier)?;
            Some((carrier, self.timetable_by(carrier, state_of)?, offset))
        });
        match ride {
            Some((id, carrier, origin)) => Some(Timetable {
                origin,
                motion,
                carrier: Some((id, carrier.into())),
                rate: self.now.rate,
            }),
            None => motion.map(|(course, state)| Timetable::new(course, state, self.now.rate)),
        }
    }

    /// The placed device that was made from `prefab`.
    pub(crate) fn device_of(&self, prefab: PrefabId) -> Option<ActorId> {
        let mut devices = self.devices.iter().copied();
        devices.find(|&id| self.prefab_of(id) == Some(prefab))
    }

    /// How the placed lift that was made from the prefab with this index stands now.
    pub(crate) fn lift_state(&self, prefab: usize) -> Option<LiftState> {
        let lift = self.device_of(PrefabId(prefab as u16));
        let timetable = self.timetable(lift.filter(|&lift| self.is_enabled(lift))?)?;
        timetable.state(self.now.tick.0.into())
    }

    /// Puts the movers where they are on the present tick, before any actor steps, as a client does.
    pub(crate) fn move_movers(&mut self) {
        for at in 0..self.devices.len() {
            let id = self.devices[at];
            if let Some(timetable) = self.timetable(id) {
                self.keep_to(id, &timetable, self.now.tick);
            }
        }
    }

    /// Puts an actor where its timetable has it on `tick`, and lets it carry characters.
    pub(crate) fn keep_to(&mut self, id: ActorId, timetable: &Timetable, tick: Tick) {
        let scale = self.transform(id).unwrap_or_default().scale;
        let pose = timetable.pose(tick.0.into());
        self.place(id, Transform { scale, ..pose });
        let [velocity, spin] = timetable.velocities(tick);
        self.space.set_velocity(id.body(), velocity);
        self.space.set_angular_velocity(id.body(), spin);
    }
}
