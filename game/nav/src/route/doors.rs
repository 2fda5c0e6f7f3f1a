//! Getting a route through doors: waiting for one, going to what opens it, or going round.

use glam::{Vec3, Vec3Swizzles};

use super::{Route, RouteStatus, Steering};
use crate::{LiftState, Link, NavMesh, doors_between};

/// How many doors deep a button may lie behind others that need a button.
const MAX_DEPTH: usize = 3;
/// How often one opener is tried on the way to one goal.
const MAX_TRIES: usize = 2;
/// An opener that is farther out of the way, in metres, is worth looking for a way round the door.
const DETOUR: f32 = 25.0;
/// Seconds allowed for word of a use to reach the door, and to come back.
const GRACE: f32 = 0.6;
/// Seconds that a body waits for an opener to be free, or for a door that has begun to open.
const PATIENCE: f32 = 6.0;
/// Seconds between looks at whether a goal that has moved is still beyond the door.
const REVIEW_SECONDS: f32 = 0.5;

/// What a route needs to know of the match. Each device goes by the number in its [`Carrier`](crate::Carrier).
pub trait Devices {
    /// How a lift stands.
    fn lift(&self, lift: usize) -> Option<LiftState>;
    /// How a door stands for this body.
    fn door(&self, door: usize) -> DoorState;
    /// What this body could do to open a shut door.
    fn openers(&self, door: usize) -> Vec<Opener>;
    /// Whether the body is where it can work an opener.
    fn is_at_hand(&self, opener: &Opener) -> bool;
}

/// How a door stands for one body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoorState {
    /// It is out of the way, or will open as the body comes near.
    Open,
    /// It is worth waiting for.
    Opening {
        /// How far from the doorway it may swing, in metres; 0 if it slides.
        sweep: f32,
    },
    /// It takes an opener.
    Shut,
}

/// A button or a trigger that opens a door, or helps to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opener {
    /// Tells it from the others. A door that is used itself has the door's.
    pub number: usize,
    /// Where it is.
    pub place: Vec3,
    /// Seconds for which to hold Use; `None` for one that is walked into.
    pub hold: Option<f32>,
    /// Seconds from then until the door begins to open.
    pub delay: f32,
}

/// What a route has done about doors on the way to its goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Doors {
    errand: Option<Box<Errand>>,
    /// The doors for which this route is an errand. It cannot go through them.
    served: Vec<usize>,
    /// The doors whose links it shuns.
    avoided: Vec<usize>,
    /// The openers that it has tried, once for each try.
    tried: Vec<usize>,
    /// The door that it has worked an opener for, and the seconds that the door still has to stir.
    expected: Option<(usize, f32)>,
    seconds_waited: f32,
}

/// A trip to an opener.
#[derive(Clone, Debug)]
struct Errand {
    door: usize,
    opener: Opener,
    route: Route,
    seconds_at_hand: f32,
    seconds_waited: f32,
}

impl Doors {
    pub fn is_carried(&self) -> bool {
        (self.errand.as_ref()).is_some_and(|errand| errand.route.is_carried())
    }
}

/// Like [`Route::steer`], on lifts and through doors too. It also says whether to hold Use.
pub fn steer_through(
    route: &mut Route,
    mesh: &NavMesh,
    position: Vec3,
    grounded: bool,
    devices: &dyn Devices,
) -> (Steering, bool) {
    if route.status == RouteStatus::Moving && position.is_finite() {
        if grounded && !route.is_carried() {
            route.mind_doors(mesh, position, devices);
        }
        if let Some(outcome) = route.run_errand(mesh, position, grounded, devices) {
            // The route itself has not followed the body.
            route.previous = None;
            return outcome;
        }
        if grounded && let Some(steering) = route.wait_at_door(mesh, position, devices) {
            route.previous = Some(position);
            return (steering, false);
        }
    }
    let steering = route.steer_with(mesh, position, grounded, |lift| devices.lift(lift));
    (steering, false)
}

impl Route {
    /// Sees to the first shut door on the course: sets off for an opener, plans a way round, or is lost.
    fn mind_doors(&mut self, mesh: &NavMesh, position: Vec3, devices: &dyn Devices) {
        let tick = self.tick_seconds;
        let expected = self.doors.expected.map(|(door, left)| (door, left - tick));
        self.doors.expected = expected.filter(|&(_, left)| left > 0.0);
        let opened = |door: &mut usize| devices.door(*door) != DoorState::Shut;
        for door in Vec::from_iter(self.doors.avoided.extract_if(.., opened)) {
            self.shunned.retain(|&it| mesh.door_of(it) != Some(door));
        }
        if let Some(door) = self.doors.errand.as_ref().map(|errand| errand.door) {
            self.seconds_to_review -= tick;
            if self.goal_moved && self.seconds_to_review <= 0.0 {
                self.plan(mesh, position);
                self.seconds_to_review = REVIEW_SECONDS;
            }
            if self.doors_ahead(mesh).any(|it| it.0 == door) && self.is_shut(door, devices) {
                return;
            }
            self.end_errand(mesh, position);
        }
        loop {
            let shut = self
                .doors_ahead(mesh)
                .find(|it| self.is_shut(it.0, devices));
            let Some((door, link)) = shut else { return };
            let threshold = mesh.links[link].start;
            let opener = self.best_opener(mesh, position, (door, threshold), devices);
            let is_far = |it: Opener| detour(position, it.place, threshold) > DETOUR;
            if opener.is_none_or(is_far) && !self.shunned.contains(&link) {
                self.avoid(mesh, position, door);
                continue;
            }
            match opener {
                Some(opener) => self.begin_errand(door, opener),
                None => self.status = RouteStatus::Lost,
            }
            return;
        }
    }

    /// Each door on the course, nearest first, with the link through it.
    fn doors_ahead(&self, mesh: &NavMesh) -> impl Iterator<Item = (usize, usize)> {
        let links = self.legs.iter().rev().filter_map(|leg| leg.link);
        links.filter_map(|link| Some((mesh.door_of(link)?, link)))
    }

    fn is_shut(&self, door: usize, devices: &dyn Devices) -> bool {
        devices.door(door) == DoorState::Shut && self.doors.expected.is_none_or(|it| it.0 != door)
    }

    /// Of those on this side of the door, the least tried and then the least out of the way.
    fn best_opener(
        &self,
        mesh: &NavMesh,
        position: Vec3,
        (door, threshold): (usize, Vec3),
        devices: &dyn Devices,
    ) -> Option<Opener> {
        let Doors { served, tried, .. } = &self.doors;
        (served.len() < MAX_DEPTH && !served.contains(&door)).then_some(())?;
        let tries = |opener: &Opener| tried.iter().filter(|&&it| it == opener.number).count();
        let mut openers = devices.openers(door);
        openers.retain(|opener| tries(opener) < MAX_TRIES);
        for handle in openers.iter_mut().filter(|opener| opener.number == door) {
            handle.place = threshold;
        }
        let extra = |opener: &Opener| detour(position, opener.place, threshold);
        openers.sort_by(|a, b| tries(a).cmp(&tries(b)).then(extra(a).total_cmp(&extra(b))));
        let is_barred = |other| other == door || served.contains(&other);
        openers.into_iter().find(|opener| {
            doors_between(mesh, position, opener.place, is_barred).is_some_and(|it| it.is_empty())
        })
    }

    /// Plans a way that goes through the door only if there is no other.
    fn avoid(&mut self, mesh: &NavMesh, position: Vec3, door: usize) {
        // Planning for a goal that has moved forgets what was shunned.
        if self.goal_moved {
            self.plan(mesh, position);
        }
        let links = (0..mesh.links.len()).filter(|&link| mesh.door_of(link) == Some(door));
        self.shunned.extend(links);
        if !self.doors.avoided.contains(&door) {
            self.doors.avoided.push(door);
        }
        self.progress.forget_record();
        self.plan(mesh, position);
    }

    fn begin_errand(&mut self, door: usize, opener: Opener) {
        let mut route = Self::new(opener.place);
        route.tick_seconds = self.tick_seconds;
        route.doors.served = [&self.doors.served[..], &[door]].concat();
        self.doors.errand = Some(Box::new(Errand {
            door,
            opener,
            route,
            seconds_at_hand: 0.0,
            seconds_waited: 0.0,
        }));
    }

    fn end_errand(&mut self, mesh: &NavMesh, position: Vec3) {
        let errand = self.doors.errand.take();
        let worked = errand.filter(|errand| errand.seconds_at_hand > 0.0);
        self.doors.tried.extend(worked.map(|it| it.opener.number));
        self.progress.forget_record();
        self.plan(mesh, position);
    }

    /// What to do for the errand, if there is one.
    fn run_errand(
        &mut self,
        mesh: &NavMesh,
        position: Vec3,
        grounded: bool,
        devices: &dyn Devices,
    ) -> Option<(Steering, bool)> {
        let (errand, tick) = (self.doors.errand.as_mut()?, self.tick_seconds);
        let (door, opener) = (errand.door, errand.opener);
        let is_at_hand = grounded && !errand.route.is_carried() && devices.is_at_hand(&opener);
        if is_at_hand || errand.seconds_at_hand > 0.0 {
            errand.seconds_at_hand += tick;
            // A hold may be put off for a moment by the slide to a halt.
            if errand.seconds_at_hand <= opener.hold.unwrap_or(0.0) + GRACE / 2.0 {
                return Some((Steering::default(), opener.hold.is_some()));
            }
            self.doors.expected = Some((door, opener.delay + GRACE));
        } else {
            match errand.route.status {
                RouteStatus::Moving => {
                    let route = &mut errand.route;
                    return Some(steer_through(route, mesh, position, grounded, devices));
                }
                RouteStatus::Arrived if errand.seconds_waited < PATIENCE / 2.0 => {
                    errand.seconds_waited += tick;
                    return Some((Steering::default(), false));
                }
                RouteStatus::Arrived | RouteStatus::Lost => {
                    self.doors.tried.extend([opener.number; MAX_TRIES]);
                }
            }
        }
        self.end_errand(mesh, position);
        Some((Steering::default(), false))
    }

    /// What to do if the body has come to a door that is about to be out of its way.
    fn wait_at_door(
        &mut self,
        mesh: &NavMesh,
        position: Vec3,
        devices: &dyn Devices,
    ) -> Option<Steering> {
        let waited = std::mem::take(&mut self.doors.seconds_waited);
        let link = self.legs.last()?.link?;
        let state = devices.door(mesh.door_of(link)?);
        self.doors.seconds_waited = waited + self.tick_seconds;
        match state {
            DoorState::Opening { sweep } if waited < PATIENCE => {
                let Link { start, end, .. } = mesh.links[link];
                let back = (start - end).xz().normalize_or_zero();
                let distance = (position - start.midpoint(end)).xz().dot(back);
                let is_in_way =
                    sweep > 0.0 && (0.0..sweep + mesh.walker.radius).contains(&distance);
                Some(Steering::new(back * f32::from(is_in_way), false))
            }
            DoorState::Shut => self.doors.expected.map(|_| Steering::default()),
            DoorState::Opening { .. } | DoorState::Open => None,
        }
    }
}

/// How much longer the way is by `via`, as the crow flies.
fn detour(from: Vec3, via: Vec3, to: Vec3) -> f32 {
    from.distance(via) + via.distance(to) - from.distance(to)
}
