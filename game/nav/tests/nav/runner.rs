//! A character on the real motor, steered by a route, and the tally of its trips.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use glam::Vec3;
use muster_nav::{Hazards, NavMesh, Route, RouteStatus, Walker};
use muster_space::{
    Body, BodyKey, CharacterMotor, Collider, Level, MotorState, MoveIntent, Shape, Space, Transform,
};

use crate::scenes::Triangles;

pub const PAWN: BodyKey = BodyKey(1);

/// A space of these triangles and volumes, with the pawn in it.
pub fn space_of(triangles: &Triangles, volumes: &[Collider], motor: &CharacterMotor) -> Space {
    let firsts = (0..3 * triangles.len() as u32).step_by(3);
    let indices = firsts.map(|at| [at, at + 1, at + 2]).collect();
    let solid = Collider::new(Shape::triangles(triangles.concat(), indices).unwrap());
    let level = Level::new([&[solid], volumes].concat()).unwrap();
    let mut space = Space::new(Arc::new(level));
    let body = Body::character(motor.capsule());
    space.insert(PAWN, &body, Transform::IDENTITY).unwrap();
    space
}

pub struct Runner {
    pub mesh: NavMesh,
    pub space: Space,
    pub motor: CharacterMotor,
    pub state: MotorState,
    pub position: Vec3,
    pub tick_rate: u32,
    /// How many ticks old the position is that the route gets.
    pub staleness: usize,
    pub tally: Tally,
    seen: VecDeque<(Vec3, bool)>,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub trips: u32,
    pub arrivals: u32,
    pub ticks: u32,
    /// Ticks spent wanting to move and going under half a metre a second.
    pub stuck_ticks: u32,
    /// What the paths would take at full speed.
    pub ideal_ticks: f32,
}

impl Tally {
    pub fn stuck_share(&self) -> f32 {
        self.stuck_ticks as f32 / self.ticks as f32
    }

    pub fn slowness(&self) -> f32 {
        self.ticks as f32 / self.ideal_ticks
    }
}

impl Runner {
    pub fn new(triangles: &Triangles) -> Self {
        Self::unaware_of(triangles, &Vec::new())
    }

    /// A runner whose mesh is baked without the `obstacles`.
    pub fn unaware_of(triangles: &Triangles, obstacles: &Triangles) -> Self {
        Self::with(triangles, &[], obstacles)
    }

    /// The same, with ladders and water.
    pub fn with(triangles: &Triangles, volumes: &[Collider], obstacles: &Triangles) -> Self {
        let motor = CharacterMotor::default();
        let (walker, hazards) = (Walker::of(&motor), Hazards::default());
        let go_on = |_| ControlFlow::Continue(());
        Self {
            mesh: muster_nav::bake_until(triangles, volumes, &walker, &hazards, go_on).unwrap(),
            space: space_of(&[&triangles[..], obstacles].concat(), volumes, &motor),
            motor,
            state: MotorState::default(),
            position: Vec3::ZERO,
            tick_rate: 60,
            staleness: 0,
            tally: Tally::default(),
            seen: VecDeque::new(),
        }
    }

    pub fn place(&mut self, position: Vec3) {
        (self.position, self.state) = (position, MotorState::default());
        self.seen.clear();
    }

    pub fn tick(&mut self, route: &mut Route) {
        self.seen.push_back((self.position, self.state.grounded));
        if self.seen.len() > self.staleness + 1 {
            self.seen.pop_front();
        }
        let (seen, grounded) = self.seen[0];
        let steering = route.steer(&self.mesh, seen, grounded);
        assert!(steering.direction.length() < 1.001 && steering.direction.y == 0.0);
        let intent = MoveIntent::toward(steering.direction)
            .jumping(steering.jump)
            .crouching(steering.crouch);
        let (before, seconds) = (self.position, 1.0 / self.tick_rate as f32);
        self.position =
            self.space
                .move_character(PAWN, &self.motor, &mut self.state, before, intent, seconds);
        let is_stuck =
            steering.direction != Vec3::ZERO && self.position.distance(before) < 0.5 * seconds;
        self.tally.ticks += 1;
        self.tally.stuck_ticks += u32::from(is_stuck);
    }

    /// Follows a route until it ends. True if the character is then at its goal.
    pub fn finish(&mut self, route: &mut Route) -> bool {
        for _ in 0..120 * self.tick_rate {
            if route.status() != RouteStatus::Moving {
                break;
            }
            self.tick(route);
        }
        let ticks = self.tally.ticks;
        // Arriving at speed and skidding off a ledge does not count.
        for _ in 0..self.tick_rate / 2 {
            self.tick(route);
        }
        self.tally.ticks = ticks;
        route.status() == RouteStatus::Arrived && self.position.distance(route.goal()) < 1.5
    }

    /// Runs from one point to the other, and adds the trip to the tally.
    pub fn run(&mut self, from: Vec3, to: Vec3) -> bool {
        self.place(from);
        let metres = self.mesh.distance(from, to).unwrap_or(0.0);
        let mut route = Route::new(to).with_tick_rate(self.tick_rate);
        let arrived = self.finish(&mut route);
        self.tally.trips += 1;
        self.tally.arrivals += u32::from(arrived);
        self.tally.ideal_ticks += metres / self.motor.run_speed * self.tick_rate as f32;
        arrived
    }
}
