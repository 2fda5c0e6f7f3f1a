//! When a route plans again, and when it goes on to its next leg.

use glam::Vec3;

use super::course::{self, Leg};
use super::follow::Body;
use super::{Crossing, Route, RouteStatus, Transit};
use crate::search::Shunned;
use crate::{Gait, NavMesh};

/// How often the body is checked against its course, and the course against the goal.
const REVIEW_SECONDS: f32 = 0.25;
/// How much longer than usual a link may take.
const LINK_SECONDS: f32 = 1.5;
/// How many times its usual time a passage may take: a lift may just have left.
const PASSAGE_PATIENCE: f32 = 2.5;
/// After this many failed links and falls on the way to one goal, the route is lost.
const MAX_SETBACKS: usize = 8;
/// A body that is blocked this often in a row when told to crouch is taken not to: its game may
/// not pass that on.
const MAX_FAILED_CROUCHES: u8 = 2;

impl Route {
    /// Plans if there is no course, or if the course no longer serves.
    pub(super) fn review(&mut self, mesh: &NavMesh, body: &Body) {
        let Some(&leg) = self.legs.last() else {
            return self.plan(mesh, body.position);
        };
        let is_flying = !body.grounded && leg.gait != Gait::Ladder;
        if is_flying || self.seconds_to_review > 0.0 {
            return;
        }
        self.seconds_to_review = REVIEW_SECONDS;
        let walker = &mesh.walker;
        if let Some(link) = leg.link {
            let allowed = match mesh.passage_of(link) {
                Some(passage) => PASSAGE_PATIENCE * passage.seconds,
                None => {
                    1.5 * mesh.links[link].technique.seconds + self.crossing.seconds_lining_up()
                }
            };
            if self.seconds_on_leg > LINK_SECONDS + allowed {
                self.shunned.push(link);
                self.set_back(mesh, body.position);
            } else if self.goal_moved && leg.gait == Gait::Lift && !self.is_carried() {
                self.plan(mesh, body.position);
            }
        } else if self.goal_moved {
            self.plan(mesh, body.position);
        } else if leg.has_strayed(mesh, body.position) {
            if body.position.y < leg.start.y.min(leg.end.point.y) - walker.step_height {
                self.set_back(mesh, body.position);
            } else {
                self.plan(mesh, body.position);
            }
        }
    }

    /// Notes that the body is blocked, and looks for a way round if it seems unable to crouch.
    pub(super) fn note_block(&mut self, mesh: &NavMesh, body: &Body, should_crouch: bool) {
        if self.failed_crouches >= MAX_FAILED_CROUCHES {
            return;
        }
        self.failed_crouches = u8::from(should_crouch) * (self.failed_crouches + 1);
        if self.failed_crouches == MAX_FAILED_CROUCHES {
            self.set_back(mesh, body.position);
        }
    }

    /// Plans after a fall or a failed link, when a longer way is to be expected.
    pub(super) fn set_back(&mut self, mesh: &NavMesh, position: Vec3) {
        self.setbacks += 1;
        self.progress.forget_record();
        self.plan(mesh, position);
    }

    pub(super) fn plan(&mut self, mesh: &NavMesh, position: Vec3) {
        if std::mem::take(&mut self.goal_moved) {
            self.progress.forget_record();
            self.setbacks = 0;
            self.shunned
                .drain(..self.shunned.len().saturating_sub(MAX_SETBACKS));
        }
        let ends = mesh
            .locate(position)
            .zip(mesh.locate(self.goal))
            .filter(|_| self.setbacks <= MAX_SETBACKS);
        let shunned = Shunned {
            links: &self.shunned,
            crouching: self.failed_crouches >= MAX_FAILED_CROUCHES,
            hard_jumps: self.is_hampered,
        };
        self.legs = ends
            .and_then(|(from, to)| course::plan(mesh, from, to, shunned))
            .unwrap_or_default();
        (self.seconds_on_leg, self.seconds_to_review) = (0.0, REVIEW_SECONDS);
        (self.transit, self.crossing) = (Transit::default(), Crossing::default());
        if self.legs.is_empty() {
            self.status = RouteStatus::Lost;
        }
    }

    /// Drops the legs that are done, and gives the one to follow.
    pub(super) fn advance(&mut self, mesh: &NavMesh, body: &Body) -> Option<Leg> {
        loop {
            let (&leg, later) = self.legs.split_last()?;
            let is_done = match leg.link {
                Some(link) if mesh.passage_of(link).is_some() => false,
                Some(link) => self.crossing.is_done(&mesh.links[link], mesh, body),
                None => leg.is_done(mesh, body, later.last()),
            };
            if !is_done {
                return Some(leg);
            }
            self.legs.pop();
            (self.seconds_on_leg, self.crossing) = (0.0, Crossing::default());
            if self.legs.is_empty() && self.goal_moved {
                self.plan(mesh, body.position);
            } else if self.legs.is_empty() {
                self.status = RouteStatus::Arrived;
            }
        }
    }
}
