//! The part that takes an actor along a path, and the orders that it is given.

use glam::{Quat, Vec3, Vec4};
use muster_rules::time::{Now, Tick, TickRate};
use muster_space::Transform;

use super::{Course, Door};
use crate::{Actor, ActorContext, ActorId, Authority, Death, HookResult, Replicate, Signal};

/// Seconds from an order to the motion. A client whose round trip is shorter hears of the motion
/// before it predicts those ticks, and so is never corrected.
const NOTICE: f32 = 0.25;
/// A character that is this many metres inside a mover could not be pushed away.
const PINNED: f32 = 0.05;
/// A mover is leaving whoever it would be clear of after this many more metres.
const LOOK_AHEAD: f32 = 0.3;
/// The end of a run that has none.
const ENDLESS: f32 = f32::MAX;

/// A part that takes its actor along a path, with whatever stands on it or is
/// [attached](crate::MapBuilder::attach) to it. Its body, if it has one, becomes kinematic.
///
/// ```
/// # use muster_world::*;
/// let mut ferry = Mover::new([Transform::at(Vec3::X * 20.0)]);
/// (ferry.repeat, ferry.wait) = (Repeat::Shuttle, 3.0);
/// let prefab = Prefab::new("ferry").with(ferry);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// Its stops, in metres from the actor along the actor's axes. Its own place is stop 0.
    pub path: Vec<Transform>,
    /// Whether it takes each stop's rotation. A turn of one radian takes as long as one metre.
    pub turns: bool,
    /// Its mean speed, in metres a second.
    pub speed: f32,
    /// Whether it gathers speed and loses it at the ends of its path.
    pub is_gentle: bool,
    /// What it does at the last stop.
    pub repeat: Repeat,
    /// Seconds for which one that repeats stays at each end.
    pub wait: f32,
    /// Whether it sets off by itself as a round begins.
    pub starts_moving: bool,
    /// Whether it kills a character that it cannot push away. Otherwise it waits for them.
    pub crushes: bool,
}

/// What a [`Mover`] does at the end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// It stays there.
    #[default]
    Once,
    /// It comes back the same way, and so on.
    Shuttle,
    /// It goes straight to its first place, and round again.
    Loop,
}

/// The motion of a [`Mover`]. An order takes effect a quarter of a second after it is given, so
/// that every client can predict it.
#[derive(Clone, Copy, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct MoverState {
    /// Its first pose. The numbers are sent whole, as the actor's own are not.
    position: Vec3,
    rotation: [f32; 4],
    present: Run,
    /// Takes over from the present run when its time comes.
    next: Run,
    #[net(local)]
    order: Order,
    /// Whether the order has yet to become a run.
    #[net(local)]
    is_due: bool,
    /// Whether it has stopped for someone.
    #[net(local)]
    is_blocked: bool,
}

/// A spell in which a mover's clock goes from one reading to another, at a second a second.
#[derive(Clone, Copy, Debug, Default, Replicate)]
#[net(crate = crate)]
struct Run {
    from: f32,
    to: f32,
    since: u32,
    /// The stop at which it ends.
    stop: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Order {
    #[default]
    Halt,
    Go,
    GoTo(u8),
}

impl Mover {
    /// The most stops in a path.
    pub const MAX_STOPS: usize = 128;

    /// One that goes along `path` once, by itself, at 2 m/s.
    pub fn new(path: impl IntoIterator<Item = Transform>) -> Self {
        Self {
            path: path.into_iter().collect(),
            turns: false,
            speed: 2.0,
            is_gentle: false,
            repeat: Repeat::Once,
            wait: 1.0,
            starts_moving: true,
            crushes: false,
        }
    }
}

impl Actor for Mover {
    type State = MoverState;

    fn begin_play(&self, state: &mut MoverState, ctx: &mut ActorContext<'_>) -> HookResult {
        *state = MoverState::at(ctx.own_transform());
        let is_open = ctx.part(ctx.id()).is_some_and(|it: &Door| it.starts_open);
        state.rewind(self, is_open, ctx.now.tick);
        Ok(())
    }
}

impl Run {
    fn clock(&self, time: f64, rate: TickRate) -> f64 {
        let seconds = (time - f64::from(self.since)).max(0.0) / f64::from(rate.per_second());
        let (from, to) = (f64::from(self.from), f64::from(self.to));
        match to < from {
            true => (from - seconds).max(to),
            false => (from + seconds).min(to),
        }
    }
}

impl MoverState {
    /// Sets it going, or going on.
    pub fn start(&mut self) {
        self.give(Order::Go);
    }

    /// Stops it where it is.
    pub fn stop(&mut self) {
        self.give(Order::Halt);
    }

    /// Sends it to a stop, where it stays. Its first place is 0; beyond the last means the last.
    pub fn move_to(&mut self, stop: u8) {
        self.give(Order::GoTo(stop));
    }

    pub(crate) fn at(origin: Transform) -> Self {
        Self {
            position: origin.position,
            rotation: origin.rotation.to_array(),
            ..Self::default()
        }
    }

    pub(super) fn origin(&self) -> Transform {
        let rotation = Vec4::from(self.rotation).try_normalize();
        Transform {
            rotation: rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
            ..Transform::at(self.position)
        }
    }

    /// Puts it as it is when a round begins.
    pub(crate) fn rewind(&mut self, mover: &Mover, is_at_end: bool, now: Tick) {
        let course = Course::new(mover);
        let stop = if is_at_end { course.last() } else { 0 };
        // One that waits for an order then sets off at once.
        let idle = course.arrival(stop, 0.0);
        let (order, from, (to, stop)) = match mover.starts_moving {
            true => (Order::Go, 0.0, Order::Go.end(&course, 0.0)),
            false => (Order::GoTo(stop), idle, (idle, None)),
        };
        self.present = Run {
            from,
            to,
            since: now.0,
            stop,
        };
        (self.next, self.order) = (self.present, order);
        (self.is_due, self.is_blocked) = (false, false);
    }

    /// What its clock reads at `time`, in ticks.
    pub(super) fn clock(&self, time: f64, rate: TickRate) -> f64 {
        self.run_at(time).clock(time, rate)
    }

    /// Whether it is going round and round at `time`.
    pub(super) fn is_repeating(&self, time: f64) -> bool {
        self.run_at(time).to == ENDLESS
    }

    fn run_at(&self, time: f64) -> &Run {
        match time > f64::from(self.next.since) {
            true => &self.next,
            false => &self.present,
        }
    }

    fn give(&mut self, order: Order) {
        self.is_due |= std::mem::replace(&mut self.order, order) != order;
    }

    /// The run by which it obeys `order` from the tick `since` on.
    fn run_for(&self, order: Order, course: &Course, since: Tick, rate: TickRate) -> Run {
        let clock = self.clock(since.0.into(), rate);
        let from = course.round().map_or(clock, |round| clock % round) as f32;
        let (to, stop) = order.end(course, from);
        Run {
            from,
            to,
            since: since.0,
            stop,
        }
    }

    /// Turns the order into a run. One that clients have been told of is never taken back.
    fn obey(&mut self, course: &Course, now: Now) {
        if self.is_due && !self.is_blocked && self.next.since <= now.tick.0 {
            let since = now.tick.plus(now.rate.ticks(NOTICE));
            let next = self.run_for(self.order, course, since, now.rate);
            (self.present, self.next, self.is_due) = (self.next, next, false);
        }
    }

    /// The way that it is going along its path, 1 or -1. While it is blocked, the way that it would go.
    fn way(&self, course: &Course, now: Now) -> Option<f32> {
        let time = f64::from(now.tick.0);
        let (run, time) = match self.is_blocked {
            true => (
                self.run_for(self.order, course, now.tick, now.rate),
                time + 1.0,
            ),
            false => (*self.run_at(time), time),
        };
        let progress = |time| course.state(run.clock(time, now.rate)).progress;
        let stride = progress(time) - progress(time - 1.0);
        (stride != 0.0).then(|| match course.repeat {
            // Its progress starts again from 0, though it goes on.
            Repeat::Loop => 1.0,
            _ => stride.signum(),
        })
    }

    /// The end, or the stop that it was sent to, which it has reached on this tick.
    fn reached(&self, course: &Course, now: Now) -> Option<u8> {
        let time = f64::from(now.tick.0);
        let run = self.run_at(time);
        let [before, after] = [time - 1.0, time].map(|time| run.clock(time, now.rate));
        if run.to != ENDLESS {
            return run
                .stop
                .filter(|_| before != after && after == f64::from(run.to));
        }
        let round = course.round()?;
        let passes = |stop: &u8| {
            let at = match stop {
                0 => 0.0,
                _ => f64::from(course.arrival(*stop, 0.0)),
            };
            ((after - at) / round).floor() > ((before - at) / round).floor()
        };
        [course.last(), 0].into_iter().find(passes)
    }
}

impl Order {
    /// The reading and the stop at which a run ends that begins at `clock`.
    fn end(self, course: &Course, clock: f32) -> (f32, Option<u8>) {
        let stop = match self {
            Self::Halt => return (clock, None),
            Self::Go if course.round().is_some() => return (ENDLESS, None),
            Self::Go => course.last(),
            Self::GoTo(stop) => stop.min(course.last()),
        };
        (course.arrival(stop, clock), Some(stop))
    }
}

impl Authority {
    /// Once every actor has stepped: tells of an arrival, deals with whoever is in the way, and
    /// passes on the mover's orders.
    pub(super) fn run_mover(&mut self, id: ActorId) -> Option<()> {
        let prefab = &self.prefabs[self.prefab_of(id)?.index()];
        let (course, is_lift) = (prefab.course.clone()?, prefab.device.is_some());
        let (mut state, now) = (*self.state::<Mover>(id)?, self.now);
        let (crushes, is_door) = (
            self.part::<Mover>(id)?.crushes,
            self.part::<Door>(id).is_some(),
        );
        if let Some(stop) = state.reached(&course, now) {
            let event = match (is_door, stop) {
                (true, 0) => "closed",
                (true, _) => "opened",
                (false, 0) => "returns",
                (false, _) => "arrives",
            };
            self.raise(Signal::new(event).node(id));
        }

        // A lift stops for nobody, or one player could keep it from everyone.
        let way = state.way(&course, now).filter(|_| !is_lift);
        let pinned = way.and_then(|way| self.pinned_by(id, way * LOOK_AHEAD / course.length()));
        let pinned = pinned.unwrap_or_default();
        if crushes || pinned.is_empty() {
            state.is_blocked = false;
            for victim in pinned {
                self.kill(victim, Death::new("crushed"));
            }
        } else if !state.is_blocked {
            state.present = state.run_for(Order::Halt, &course, now.tick, now.rate);
            (state.next, state.is_due, state.is_blocked) = (state.present, true, true);
        }
        state.obey(&course, now);
        *self.state_mut::<Mover>(id)? = state;
        Some(())
    }

    /// The characters that are inside a mover, and would be if it went on by this share of its path.
    fn pinned_by(&self, id: ActorId, onward: f32) -> Option<Vec<ActorId>> {
        let mut pinned = self.characters_in(id, self.transform(id)?, PINNED);
        if !pinned.is_empty() {
            let (timetable, time) = (self.timetable(id)?, f64::from(self.now.tick.0));
            let ahead = timetable.pose_along(time, timetable.state(time)?.progress + onward);
            let still = self.characters_in(id, ahead, PINNED);
            pinned.retain(|character| still.contains(character));
        }
        Some(pinned)
    }

    /// The characters that would be more than `depth` metres inside an actor if it were at `pose`.
    pub(super) fn characters_in(&self, id: ActorId, pose: Transform, depth: f32) -> Vec<ActorId> {
        let found = self.space.characters_in(id.body(), pose, depth);
        found.into_iter().map(ActorId::of_body).collect()
    }
}
