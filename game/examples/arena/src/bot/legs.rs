//! Getting a bot where it wants to be, without stepping off the navmesh.

use fyrox_muster::{objective::Area, prelude::*};

use super::brain::Me;

/// How far ahead it makes sure of the floor, in metres: a glance's run and the stop after it.
const FOOTING: f32 = 1.6;
/// A charge ends this many metres from the enemy, short of pushing at them.
const ARMS_LENGTH: f32 = 1.3;
/// A goal that has moved by less, in metres, is not worth a new path.
const SAME_GOAL: f32 = 2.0;
/// The same for one that it must touch.
const SAME_SPOT: f32 = 0.3;
/// A route that has ended farther than this from such a goal is tried again.
const SHORT_OF: f32 = 1.0;

/// A circle on the floor that it keeps to.
#[derive(Clone, Copy)]
pub(super) struct Leash {
    pub middle: Vec3,
    pub radius: f32,
}

impl Leash {
    pub fn round(middle: Vec3, radius: f32) -> Self {
        Self { middle, radius }
    }

    /// The largest that fits in an objective, less the room to stop.
    pub fn inside(objective: &ObjectiveView<'_>) -> Self {
        let radius = match objective.area {
            Area::Box { size } => size.x.min(size.z) / 2.0,
            round => round.radius(),
        };
        Self::round(objective.position, (radius - 0.4).max(radius / 2.0))
    }

    pub fn allows(&self, place: Vec3) -> bool {
        place.distance(self.middle) <= self.radius
    }

    /// A lean toward the middle that grows toward the edge, where a plain sidestep would leave it.
    fn pull(&self, feet: Vec3) -> Vec3 {
        ((self.middle - feet).with_y(0.0) / self.radius).clamp_length_max(0.9)
    }

    /// Whether a step along `way` stays within it, or leads back.
    fn allows_step(&self, feet: Vec3, way: Vec3) -> bool {
        self.allows(feet + way * 0.75 * FOOTING) || way.dot(self.middle - feet) > 0.0
    }
}

#[derive(Clone, Copy)]
pub(super) enum Errand {
    Stand,
    Reach(Vec3),
    /// Reach the very spot, and keep trying.
    Touch(Vec3),
    /// Run right up to an enemy.
    Charge(Vec3),
    /// Strafe to and fro at this share of full speed, and back away if nearer than `keep_off`.
    Circle {
        enemy: Vec3,
        keep_off: f32,
        pace: f32,
        leash: Option<Leash>,
    },
    Flee(Vec3),
}

#[derive(Default)]
pub(super) struct Legs {
    route: Option<Route>,
    /// The way that it goes while it has no route.
    sidestep: Vec3,
    circles_left: bool,
    turns_back_at: f32,
    tries_again_at: f32,
}

impl Legs {
    pub fn stride(&mut self, ctx: &mut BrainContext<'_>, me: &Me, errand: Errand) -> Steering {
        let Ok(mesh) = ctx.world().map().navigation() else {
            return Steering::default();
        };
        // A jump or a ride that is broken off ends in the pit that it was to clear.
        let is_carried = self.route.as_ref().is_some_and(Route::is_carried);
        if me.is_glancing && !me.is_flying && !is_carried {
            self.decide(ctx, mesh, me, errand);
        }
        match &mut self.route {
            Some(route) => ctx.steer(route, me.feet, me.is_grounded),
            None => {
                let mut steering = Steering::default();
                steering.direction = self.sidestep;
                steering.jump = ctx.must_vault(me.feet, self.sidestep);
                steering
            }
        }
    }

    /// Whether it has got to `goal`, or found that it cannot.
    pub fn is_done_with(&self, goal: Vec3) -> bool {
        self.route
            .as_ref()
            .is_some_and(|route| !is_moving(route) && route.goal().distance(goal) <= SAME_GOAL)
    }

    fn decide(&mut self, ctx: &mut BrainContext<'_>, mesh: &NavMesh, me: &Me, errand: Errand) {
        let is_safe = |way: &Vec3| mesh.can_walk(me.feet, me.feet + *way * FOOTING);
        let away_from = |place: Vec3| (me.feet - place).with_y(0.0).normalize_or(Vec3::X);
        let sidestep = match errand {
            Errand::Reach(goal) => return self.head_for(ctx, goal, SAME_GOAL),
            Errand::Touch(goal) => {
                let has_given_up = |route: &mut Route| !is_moving(route);
                if me.feet.distance(goal) > SHORT_OF && me.age >= self.tries_again_at {
                    self.tries_again_at = me.age + 1.0;
                    self.route.take_if(has_given_up);
                }
                return self.head_for(ctx, goal, SAME_SPOT);
            }
            Errand::Stand => None,
            Errand::Charge(enemy) if !mesh.can_walk(me.feet, enemy) => {
                return self.head_for(ctx, enemy, SAME_GOAL);
            }
            Errand::Charge(enemy) => {
                (me.feet.distance(enemy) > ARMS_LENGTH).then(|| -away_from(enemy))
            }
            Errand::Flee(danger) => {
                // No bot prefers a hand, or a map and its mirror image would play differently.
                let hand = if ctx.random().chance(0.5) { 1.0 } else { -1.0 };
                let ways = [0.0, 0.7, -0.7, 1.4, -1.4]
                    .map(|turn| Quat::from_rotation_y(hand * turn) * away_from(danger));
                ways.into_iter().find(is_safe)
            }
            Errand::Circle {
                enemy,
                keep_off,
                pace,
                leash,
            } => {
                let is_safe = |way: &Vec3| {
                    is_safe(way) && leash.is_none_or(|leash| leash.allows_step(me.feet, *way))
                };
                if self.route.is_some() || self.sidestep == Vec3::ZERO {
                    self.circles_left = ctx.random().chance(0.5);
                }
                let away = away_from(enemy);
                let retreat = if me.feet.distance(enemy) < keep_off {
                    away
                } else {
                    leash.map_or(Vec3::ZERO, |leash| leash.pull(me.feet))
                };
                let way = |left: bool| {
                    (away.cross(if left { Vec3::Y } else { -Vec3::Y }) + retreat).normalize()
                };
                if me.age >= self.turns_back_at || !is_safe(&way(self.circles_left)) {
                    self.circles_left = !self.circles_left;
                    self.turns_back_at = me.age + ctx.random().between(0.4..1.2);
                }
                Some(way(self.circles_left))
                    .filter(is_safe)
                    .map(|way| way * pace)
            }
        };
        (self.route, self.sidestep) = (None, sidestep.unwrap_or_default());
    }

    fn head_for(&mut self, world: &World, goal: Vec3, slack: f32) {
        let rate = world.now().rate.per_second().into();
        let route = self
            .route
            .get_or_insert_with(|| Route::new(goal).with_tick_rate(rate));
        if route.goal().distance(goal) > slack {
            route.set_goal(goal);
        }
    }
}

fn is_moving(route: &Route) -> bool {
    route.status() == RouteStatus::Moving
}
