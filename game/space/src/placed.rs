//! A body that is in a space: its template, its place and its motion.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::mass_properties::MassProperties;

use crate::bounds::Bounds;
use crate::motor::Nearby;
use crate::solid::Solid;
use crate::{
    Body, BodyKey, BodyKind, Capsule, Collider, Collision, CollisionLayer, SpaceError, Transform,
};

pub(crate) struct Placed {
    pub key: BodyKey,
    pub body: Body,
    pub collision: Collision,
    /// The kind that it has while it is solid.
    pub solid_kind: BodyKind,
    pub transform: Transform,
    pub pose: Pose,
    /// The pose at the end of the last step, or at the last teleport since.
    pub stepped: Pose,
    /// Where it began this tick. Unlike `stepped`, a replica has the same.
    pub started: Pose,
    /// A dynamic body's.
    pub mass: MassProperties,
    /// What acts on it throughout the next step, about its centre of mass.
    pub force: Vec3,
    pub torque: Vec3,
    /// See [`Motion::still_ticks`](crate::Motion::still_ticks).
    pub still_ticks: u8,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// The game stated the velocity since the last step, so that the step must not measure it.
    pub velocity_stated: bool,
    /// Numbers the insertion, to tell this body from an earlier one with its key.
    pub serial: u64,
    pub teleports: u32,
    /// A character's outline at present, which crouching changes.
    pub outline: Option<(Capsule, Collider)>,
    /// No collider reaches farther than this from the origin.
    pub reach: f32,
    pub nearby: Nearby,
}

impl Placed {
    pub fn new(
        key: BodyKey,
        body: &Body,
        transform: Transform,
        serial: u64,
    ) -> Result<Self, SpaceError> {
        let pose = transform.pose().ok_or(SpaceError::Transform)?;
        let body = body.checked()?;
        let mut placed = Self {
            key,
            collision: Collision::Solid,
            solid_kind: body.kind,
            transform,
            pose,
            stepped: pose,
            started: pose,
            mass: mass_of(&body),
            force: Vec3::ZERO,
            torque: Vec3::ZERO,
            still_ticks: 0,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            velocity_stated: false,
            serial,
            teleports: 0,
            outline: None,
            reach: body.colliders.iter().map(reach_of).fold(0.0, f32::max),
            nearby: Nearby::default(),
            body,
        };
        if let Some(capsule) = placed.body.character {
            placed.set_capsule(capsule);
        }
        Ok(placed)
    }

    pub fn is_dynamic(&self) -> bool {
        self.body.kind == BodyKind::Dynamic
    }

    pub fn is_solid(&self) -> bool {
        self.collision == Collision::Solid
    }

    /// Whether rays on `layer` can hit it.
    pub fn stops(&self, layer: CollisionLayer) -> bool {
        self.is_solid()
            || self.collision == Collision::QueryOnly && layer != CollisionLayer::Players
    }

    /// Whether it is dynamic, and moved by [`Space::step_predicted`](crate::Space::step_predicted).
    pub fn is_predicted(&self) -> bool {
        self.is_dynamic() && self.body.is_predicted
    }

    /// Whether it is dynamic, and moved by [`Space::step`](crate::Space::step).
    pub fn is_simulated(&self) -> bool {
        self.is_dynamic() && !self.body.is_predicted
    }

    pub fn is_forced(&self) -> bool {
        self.force != Vec3::ZERO || self.torque != Vec3::ZERO
    }

    /// Whether it stands in a character's way as the level does.
    pub fn is_scenery(&self) -> bool {
        (!self.is_dynamic() || self.body.blocks_characters) && self.outline.is_none()
    }

    pub fn capsule(&self) -> Option<Capsule> {
        self.outline.as_ref().map(|(capsule, _)| *capsule)
    }

    /// Changes a character's outline, and says whether that made a difference.
    pub fn set_capsule(&mut self, capsule: Capsule) -> bool {
        if self.body.character.is_none() || self.capsule() == Some(capsule) {
            return false;
        }
        let Ok(collider) = capsule.collider() else {
            return false;
        };
        self.reach = self.reach.max(reach_of(&collider));
        self.outline = Some((capsule, collider));
        true
    }

    /// How far a character's head is below where its template has it.
    pub fn stoop(&self) -> f32 {
        let heights = self.body.character.zip(self.capsule());
        heights.map_or(0.0, |(full, present)| {
            (full.height - present.height).max(0.0)
        })
    }

    /// Its colliders, sensors included, if the body were at `pose`.
    pub fn colliders_at(&self, pose: Pose) -> impl Iterator<Item = Solid<'_>> {
        self.body
            .colliders
            .iter()
            .enumerate()
            .map(move |(index, collider)| Solid {
                collider,
                index: Some(index),
                pose: pose * collider.pose(),
            })
    }

    /// What takes up room: a character's capsule, or another body's solid colliders.
    pub fn solids(&self) -> impl Iterator<Item = Solid<'_>> {
        let upright = Pose::from_translation(self.pose.translation);
        let is_there = self.collision != Collision::Off;
        let outline = self.outline.iter().filter(move |_| is_there);
        let capsule = outline.map(move |(_, collider)| Solid {
            collider,
            index: None,
            pose: upright,
        });
        let count = if self.outline.is_some() || !is_there {
            0
        } else {
            usize::MAX
        };
        capsule.chain(
            self.colliders_at(self.pose)
                .take(count)
                .filter(|solid| !solid.collider.sensor),
        )
    }

    /// Those of its solids that block players. A dynamic body keeps all, or it would fall out of the level.
    pub fn obstacles(&self) -> impl Iterator<Item = Solid<'_>> {
        self.solids()
            .filter(|_| self.is_solid())
            .filter(|solid| self.is_dynamic() || solid.collider.blocks(CollisionLayer::Players))
    }

    pub fn sensors(&self) -> impl Iterator<Item = Solid<'_>> {
        let any = self.body.colliders.iter().any(|collider| collider.sensor);
        let count = if any && self.collision != Collision::Off {
            usize::MAX
        } else {
            0
        };
        self.colliders_at(self.pose)
            .take(count)
            .filter(|solid| solid.collider.sensor)
    }

    /// The box around its solids and sensors.
    pub fn bounds(&self) -> Bounds {
        self.solids()
            .chain(self.sensors())
            .fold(Bounds::EMPTY, |all, solid| all.union(solid.bounds()))
    }

    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.centre_of_mass())
    }

    /// The origin, for a body that is not dynamic.
    pub fn centre_of_mass(&self) -> Vec3 {
        self.mass.world_com(&self.pose)
    }

    /// Closes a step for a body that the game moves, measuring how fast it went.
    pub fn measure_motion(&mut self, dt: f32) {
        if !std::mem::take(&mut self.velocity_stated) {
            self.velocity = (self.pose.translation - self.stepped.translation) / dt;
            self.spin = Vec3::ZERO;
            if self.pose.rotation != self.stepped.rotation {
                let turn = self.pose.rotation * self.stepped.rotation.inverse();
                self.spin = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() / dt;
            }
        }
        (self.stepped, self.started) = (self.pose, self.pose);
    }
}

fn mass_of(body: &Body) -> MassProperties {
    let mut mass = MassProperties::default();
    if body.kind == BodyKind::Dynamic {
        for collider in body.colliders.iter().filter(|collider| !collider.sensor) {
            let own = collider.shape.exact().mass_properties(collider.density);
            mass += own.transform_by(&collider.pose());
        }
        mass.set_mass(mass.mass() + body.extra_mass, true);
    }
    mass
}

fn reach_of(collider: &Collider) -> f32 {
    let sphere = collider
        .shape
        .exact()
        .compute_bounding_sphere(&collider.pose());
    sphere.center().length() + sphere.radius()
}
