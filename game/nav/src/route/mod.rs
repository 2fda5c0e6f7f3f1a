//! Steers one body to a goal, tick by tick.

mod course;
mod crossing;
mod doors;
mod escape;
mod follow;
mod planning;
mod progress;
mod transit;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Carrier, Gait, LiftState, NavMesh, Passage};
use course::Leg;
pub(crate) use crossing::{Crossing, SURE_RANGE};
use doors::Doors;
pub use doors::{Devices, DoorState, Opener, steer_through};
use escape::Escape;
pub(crate) use follow::Body;
use progress::Progress;
pub use transit::Transit;

/// What a body should do this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The level direction to move in. Its length is the share of full speed, from 0 to 1: it is
    /// short before a tight turn or a drop, so pass it on to the motor without normalizing it.
    pub direction: Vec3,
    /// Whether to jump, which in water is to swim up.
    pub jump: bool,
    /// Whether to crouch, which in water is to dive.
    pub crouch: bool,
}

impl Steering {
    fn new(direction: Vec2, jump: bool) -> Self {
        Self {
            direction: Vec3::new(direction.x, 0.0, direction.y),
            jump,
            crouch: false,
        }
    }

    fn crouching(self, crouch: bool) -> Self {
        Self { crouch, ..self }
    }
}

/// How a [`Route`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteStatus {
    /// On its way.
    Moving,
    /// At the place on the mesh that is nearest to the goal. It stays so until it gets a new goal.
    Arrived,
    /// There is no way to the goal, or every try has failed. It stays so until it gets a new goal.
    Lost,
}

/// Leads one body to a goal. It plans on the first call to [`steer`](Self::steer), plans again when
/// the body strays, and jumps or steps aside when the body is blocked.
#[derive(Clone, Debug)]
#[doc(alias = "NavAgent")]
pub struct Route {
    goal: Vec3,
    status: RouteStatus,
    tick_seconds: f32,
    /// The legs still to go, the present one last. Empty until planned.
    legs: Vec<Leg>,
    goal_moved: bool,
    seconds_on_leg: f32,
    seconds_to_review: f32,
    /// Where the body was a tick ago.
    previous: Option<Vec3>,
    progress: Progress,
    escape: Escape,
    transit: Transit,
    doors: Doors,
    crossing: Crossing,
    /// How often in a row the body has been blocked while it was told to crouch.
    failed_crouches: u8,
    is_hampered: bool,
    /// The links that have failed, once for each failure.
    shunned: Vec<usize>,
    setbacks: usize,
}

/// Tells a route whether its body is for now slower, or jumps less far, than the one that the mesh
/// was baked for. It then takes a hard jump only where there is no other way.
pub fn set_hampered(route: &mut Route, is_hampered: bool) {
    // That makes it plan again, as soon as it can.
    route.goal_moved |= is_hampered != route.is_hampered;
    route.is_hampered = is_hampered;
}

impl Route {
    /// A route to `goal`, to be steered 60 times a second.
    pub fn new(goal: Vec3) -> Self {
        Self {
            goal,
            status: RouteStatus::Moving,
            tick_seconds: 1.0 / 60.0,
            legs: Vec::new(),
            goal_moved: false,
            seconds_on_leg: 0.0,
            seconds_to_review: 0.0,
            previous: None,
            progress: Progress::default(),
            escape: Escape::default(),
            transit: Transit::default(),
            doors: Doors::default(),
            crossing: Crossing::default(),
            failed_crouches: 0,
            is_hampered: false,
            shunned: Vec::new(),
            setbacks: 0,
        }
    }

    /// Sets how many times a second [`steer`](Self::steer) is called.
    #[must_use]
    pub fn with_tick_rate(mut self, ticks_a_second: u32) -> Self {
        self.tick_seconds = 1.0 / ticks_a_second.max(1) as f32;
        self
    }

    /// Where it leads.
    pub fn goal(&self) -> Vec3 {
        self.goal
    }

    /// Changes the goal. This may be called every tick to chase something: a moving route plans at
    /// most four times a second, and finishes a jump or a drop first.
    pub fn set_goal(&mut self, goal: Vec3) {
        if self.status != RouteStatus::Moving {
            *self = Self {
                tick_seconds: self.tick_seconds,
                failed_crouches: self.failed_crouches,
                ..Self::new(goal)
            };
        } else if goal != self.goal {
            (self.goal, self.goal_moved) = (goal, true);
        }
    }

    /// Whether it is under way, has arrived or is lost, as of the last [`steer`](Self::steer).
    pub fn status(&self) -> RouteStatus {
        self.status
    }

    /// Whether the body is in a device's hands, or in the middle of a jump or a climb, and would come
    /// to harm if it were sent elsewhere now.
    pub fn is_carried(&self) -> bool {
        self.transit.is_under_way() || self.crossing.is_under_way() || self.doors.is_carried()
    }

    /// What the body at `position` should do now. Call it once a tick; the position may be a few
    /// ticks old. Once the route has arrived or is lost, it says to stand still. It knows of no lifts,
    /// and takes none; a door it takes to be open.
    pub fn steer(&mut self, mesh: &NavMesh, position: Vec3, grounded: bool) -> Steering {
        self.steer_with(mesh, position, grounded, |_| None)
    }

    fn steer_with(
        &mut self,
        mesh: &NavMesh,
        position: Vec3,
        grounded: bool,
        lifts: impl FnOnce(usize) -> Option<LiftState>,
    ) -> Steering {
        if self.status != RouteStatus::Moving || !position.is_finite() {
            return Steering::default();
        }
        let previous = self.previous.replace(position).unwrap_or(position);
        let velocity = (position - previous) / self.tick_seconds;
        let body = Body::new(mesh, position, velocity, grounded);
        self.seconds_on_leg += self.tick_seconds;
        self.seconds_to_review -= self.tick_seconds;
        self.review(mesh, &body);
        let Some(leg) = self.advance(mesh, &body) else {
            return Steering::default();
        };
        if let Some((link, passage)) = leg
            .link
            .and_then(|link| Some((link, mesh.passage_of(link)?)))
        {
            let lift = match passage.carrier {
                Carrier::Lift(ride) => lifts(ride.lift),
                _ => None,
            };
            return self.pass(mesh, &body, link, passage, lift);
        }
        if let Some(link) = leg.link {
            return self.cross(mesh, &body, link);
        }
        let to_go = leg.left(position).length() + leg.beyond;
        if self
            .progress
            .is_hopeless(to_go, &mesh.walker, self.tick_seconds)
        {
            self.status = RouteStatus::Lost;
            return Steering::default();
        }
        let steering = leg.steer(mesh, &body);
        self.unblocked(mesh, &body, steering)
    }

    /// Steers through a jump, a drop, a climb or a swim.
    fn cross(&mut self, mesh: &NavMesh, body: &Body, number: usize) -> Steering {
        let mut link = mesh.links[number];
        link.technique.is_exact |= self.shunned.contains(&number);
        let walker = &mesh.walker;
        match self.crossing.steer(&link, walker, body, self.tick_seconds) {
            // A body that lines up, climbs or dives hardly moves, seen from above.
            Some(steering) if link.gait == Gait::Drop && body.grounded && self.is_carried() => {
                self.unblocked(mesh, body, steering)
            }
            Some(steering) => steering,
            None => {
                self.shunned.push(number);
                self.set_back(mesh, body.position);
                Steering::default()
            }
        }
    }

    /// `steering`, or what may free the body if that is getting it nowhere.
    fn unblocked(&mut self, mesh: &NavMesh, body: &Body, steering: Steering) -> Steering {
        let blocked = self
            .progress
            .is_blocked(body, &mesh.walker, self.tick_seconds);
        if blocked {
            self.escape.begin(mesh, body, steering.direction.xz());
            self.note_block(mesh, body, steering.crouch && !body.swimming);
        }
        self.escape.amend(steering, self.tick_seconds)
    }

    /// Steers through a device, and plans anew from wherever that leaves the body.
    fn pass(
        &mut self,
        mesh: &NavMesh,
        body: &Body,
        link: usize,
        passage: &Passage,
        lift: Option<LiftState>,
    ) -> Steering {
        let motion = [body.position, body.velocity];
        let walker = &mesh.walker;
        match self
            .transit
            .steer(passage, walker, motion, body.grounded, lift)
        {
            Some(steering) if self.is_carried() || steering.direction == Vec3::ZERO => {
                return steering;
            }
            Some(steering) => return self.unblocked(mesh, body, steering),
            None if body.position.distance(passage.end) < 2.0 * walker.height => {
                self.progress.forget_record();
                self.plan(mesh, body.position);
            }
            None => {
                self.shunned.push(link);
                self.set_back(mesh, body.position);
            }
        }
        Steering::default()
    }
}
