//! Predicted bodies: dynamic bodies whose next step follows from their [`Motion`] alone.
//!
//! Rapier carries contacts, warm starts and sleep from step to step, and a client has none of the
//! server's. So each group of bodies that may meet is stepped in a Rapier world of its own, which is
//! made for that step. A machine that has the same motions gets the same result, whatever it
//! simulated before and whatever else it simulates.

use glam::{Quat, Vec3};

use crate::bounds::Bounds;
use crate::island::Island;
use crate::placed::Placed;
use crate::space::checked_dt;
use crate::{BodyKey, BodyKind, Coupling, Impact, Space};

/// A body that is slower than this is still, in metres and in radians a second.
const STILL_SPEED: f32 = 0.03;
/// Things within this many metres of a body's path are stepped with it.
pub(crate) const MARGIN: f32 = 0.1;

/// All that a predicted body carries from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Of its origin.
    pub position: Vec3,
    /// Of any length but 0.
    pub rotation: Quat,
    /// Of its centre of mass, in metres a second.
    pub velocity: Vec3,
    /// Its axis of spin, scaled by its rate in radians a second.
    pub angular_velocity: Vec3,
    /// For how many steps it has been still and left alone, up to [`ASLEEP`](Self::ASLEEP).
    pub still_ticks: u8,
}

impl Motion {
    /// After this many still steps a body stops, and costs nothing until it is disturbed.
    pub const ASLEEP: u8 = 31;
}

impl Space {
    /// A body's motion. Forces that are yet to act are counted as having acted for `dt` seconds.
    pub fn motion(&self, key: BodyKey, dt: f32) -> Option<Motion> {
        let placed = self.placed(key)?;
        let ([velocity, angular_velocity], still_ticks) = match placed.is_forced() {
            true => (
                placed.after_impulses(placed.force * dt, placed.torque * dt),
                0,
            ),
            false => ([placed.velocity, placed.spin], placed.still_ticks),
        };
        Some(Motion {
            position: placed.transform.position,
            rotation: placed.transform.rotation,
            velocity,
            angular_velocity,
            still_ticks,
        })
    }

    /// Gives a predicted body a motion, as if it had always had it: it disturbs no other.
    pub fn restore(&mut self, key: BodyKey, motion: Motion) {
        let Some(index) = self.index_of(key) else {
            return;
        };
        let placed = &mut self.bodies[index];
        let mut transform = placed.transform;
        (transform.position, transform.rotation) = (motion.position, motion.rotation);
        if let Some(pose) = transform.pose().filter(|_| placed.is_predicted()) {
            (placed.transform, placed.pose, placed.stepped) = (transform, pose, pose);
            (placed.force, placed.torque) = (Vec3::ZERO, Vec3::ZERO);
            self.bounds[index] = placed.bounds();
            self.set_motion(key, motion.velocity, motion.angular_velocity);
            self.bodies[index].still_ticks = motion.still_ticks;
        }
    }

    /// Whether a predicted body has stopped, and is not stepped until it is disturbed.
    pub fn is_asleep(&self, key: BodyKey) -> bool {
        self.placed(key)
            .is_some_and(|it| it.is_predicted() && it.still_ticks >= Motion::ASLEEP)
    }

    /// Stops a predicted body where it is, until it is disturbed.
    pub fn put_to_sleep(&mut self, key: BodyKey) {
        if let Some(index) = self
            .index_of(key)
            .filter(|&it| self.bodies[it].is_predicted())
        {
            let placed = &mut self.bodies[index];
            [placed.velocity, placed.spin, placed.force, placed.torque] = [Vec3::ZERO; 4];
            placed.still_ticks = Motion::ASLEEP;
        }
    }

    /// Takes a body to be where it is at the start of a tick, so that predicted bodies feel only its
    /// moves from here on.
    pub fn settle(&mut self, key: BodyKey) {
        if let Some(index) = self.index_of(key) {
            self.bodies[index].started = self.bodies[index].pose;
        }
    }

    /// Moves the predicted bodies among `keys` on by `dt` seconds. They meet each other, the level,
    /// and the bodies that are not dynamic. The next [`step`](Self::step) reports their touches, and
    /// has them shove the other dynamic bodies.
    ///
    /// It returns what each ran into or rests on, in the order of their keys.
    pub fn step_predicted(
        &mut self,
        keys: impl IntoIterator<Item = BodyKey>,
        couplings: &[Coupling<'_>],
        dt: f32,
    ) -> Vec<Impact> {
        let Some(dt) = checked_dt(dt).filter(|_| self.solver.is_some()) else {
            return Vec::new();
        };
        self.wake_disturbed(couplings);
        let mut waiting: Vec<_> = (keys.into_iter())
            .filter_map(|key| self.index_of(key))
            .filter(|&index| self.bodies[index].is_predicted())
            .map(|index| (index, self.path_of(index, dt)))
            .collect();
        let mut solver = self.solver.take().unwrap_or_default();
        let (mut impacts, mut touching, mut stepped) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(island) = self.next_island(&mut waiting, couplings) {
            touching.extend(island.step(self, &mut solver, couplings, dt, &mut impacts));
            stepped.extend(
                island
                    .members
                    .iter()
                    .map(|&(index, _)| self.bodies[index].key),
            );
        }
        // Those that sleep go on touching what they did.
        solver.touching.retain(|pair| {
            let sleeps = |key| self.placed(key).is_some_and(Placed::is_predicted);
            pair.bodies().any(sleeps)
                && (pair.bodies()).all(|key| self.placed(key).is_some() && !stepped.contains(&key))
        });
        solver.touching.append(&mut touching);
        self.solver = Some(solver);
        impacts.sort_by_key(|impact| (impact.body, impact.other));
        impacts
    }

    /// Wakes the predicted bodies at or near `region`.
    pub(crate) fn wake_in(&mut self, region: Bounds) {
        self.wake_some_in(region, |_| true);
    }

    fn wake_some_in(&mut self, region: Bounds, is_disturbed: impl Fn(&Placed) -> bool) {
        if self.solver.is_some() {
            let region = region.grown(MARGIN);
            for (placed, bounds) in self.bodies.iter_mut().zip(&self.bounds) {
                if bounds.touches(&region) && is_disturbed(placed) {
                    placed.still_ticks = 0;
                }
            }
        }
    }

    fn wake_disturbed(&mut self, couplings: &[Coupling<'_>]) {
        for index in 0..self.bodies.len() {
            let placed = &mut self.bodies[index];
            if placed.is_forced() {
                placed.still_ticks = 0;
            } else if placed.is_solid() && placed.is_travelling() {
                let is_character = placed.outline.is_some();
                self.wake_some_in(self.bounds[index], |it| {
                    !(is_character && it.body.blocks_characters)
                });
            }
        }
        for coupling in couplings {
            let is_firm = |key| self.placed(key).is_some_and(|end| !end.is_travelling());
            if !coupling.bodies().all(is_firm) {
                for key in coupling.bodies() {
                    if let Some(index) = self.index_of(key) {
                        self.bodies[index].still_ticks = 0;
                    }
                }
            }
        }
    }

    /// The box around where a body will be throughout a step, if nothing turns it aside.
    fn path_of(&self, index: usize, dt: f32) -> Bounds {
        let (placed, bounds) = (&self.bodies[index], self.bounds[index]);
        let ahead = bounds.shifted((placed.velocity * dt).into());
        let swing = (placed.spin.length() * dt).min(1.0) * placed.reach;
        bounds.union(ahead).grown(MARGIN + swing)
    }

    /// Takes a body that is awake out of `waiting`, with all that it may meet or is joined to.
    fn next_island(
        &self,
        waiting: &mut Vec<(usize, Bounds)>,
        couplings: &[Coupling<'_>],
    ) -> Option<Island> {
        let is_awake = |&(index, _): &(usize, _)| self.bodies[index].still_ticks < Motion::ASLEEP;
        let mut members = vec![waiting.swap_remove(waiting.iter().position(is_awake)?)];
        let mut next = 0;
        while let Some(&(index, path)) = members.get(next) {
            let key = self.bodies[index].key;
            let own = couplings
                .iter()
                .filter(|it| it.bodies().any(|end| end == key));
            let joined: Vec<_> = own.flat_map(Coupling::bodies).collect();
            members.extend(waiting.extract_if(.., |(other, theirs)| {
                theirs.touches(&path) || joined.contains(&self.bodies[*other].key)
            }));
            next += 1;
        }
        members.sort_unstable_by_key(|&(index, _)| index);
        Some(Island { members })
    }
}

impl Placed {
    /// Whether the game is moving it during this tick.
    pub fn is_travelling(&self) -> bool {
        self.body.kind == BodyKind::Kinematic
            && match self.velocity_stated {
                true => self.velocity != Vec3::ZERO || self.spin != Vec3::ZERO,
                false => self.started != self.pose,
            }
    }

    /// Closes a predicted step, and stops the body if it has been still for long enough.
    pub fn count_stillness(&mut self) {
        let is_still = self.velocity.length().max(self.spin.length()) < STILL_SPEED;
        self.still_ticks = match is_still {
            true => self.still_ticks.saturating_add(1).min(Motion::ASLEEP),
            false => 0,
        };
        if self.still_ticks == Motion::ASLEEP {
            (self.velocity, self.spin) = (Vec3::ZERO, Vec3::ZERO);
        }
    }
}
