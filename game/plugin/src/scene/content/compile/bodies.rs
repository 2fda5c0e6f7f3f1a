//! Turning rigid body and collider nodes into Muster's bodies and colliders.

use fyrox::{
    core::pool::Handle,
    scene::{dim2, node::Node, rigidbody::RigidBodyType},
};
use glam::{Mat4, Quat, Vec3};
use muster_space::{Body, BodyKind, Collider, CollisionLayer, Level, Medium, Transform};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::{
    content::{LoadError, LoadFault},
    scripts::{Ladder, Water},
};

/// The least and the greatest corner of a box.
type Bounds = (Vec3, Vec3);

impl Tree<'_> {
    /// The body of `actor`, about its root. An actor that is a collider of the level has a fixed one.
    pub fn body(self, actor: &ActorNodes) -> Result<Option<Body>, LoadError> {
        let mut body = Body::default();
        if let Some(node) = actor.body.and_then(|node| self.as_body(node)) {
            body.kind = match node.body_type() {
                RigidBodyType::Static => BodyKind::Fixed,
                RigidBodyType::Dynamic => BodyKind::Dynamic,
                _ => BodyKind::Kinematic,
            };
            body.extra_mass = node.mass();
            body.linear_damping = node.lin_damping();
            body.angular_damping = node.ang_damping();
            body.gravity_scale = node.gravity_scale();
            body.ccd = node.is_ccd_enabled();
            body.locked_rotations = [
                node.is_x_rotation_locked(),
                node.is_y_rotation_locked(),
                node.is_z_rotation_locked(),
            ];
        }
        body.validate()
            .map_err(|error| self.error(actor.body.unwrap_or(actor.root), error))?;
        let frame = self.pose(actor.root);
        for node in self.colliders(actor) {
            body.colliders
                .push(self.collider(node, &frame, body.kind == BodyKind::Dynamic)?);
        }
        Ok(Some(body).filter(|body| actor.body.is_some() || !body.colliders.is_empty()))
    }

    /// The sensors of `actor`, in the world and made solid, each with the box around it.
    pub fn sensors(self, actor: &ActorNodes) -> Result<Vec<(Collider, Option<Bounds>)>, LoadError> {
        let is_sensor = |&node: &_| self.as_collider(node).is_some_and(|it| it.is_sensor());
        let solid = |node| {
            let sensor = self.collider(node, &Transform::IDENTITY, false)?;
            let collider = Collider::new(sensor.shape)
                .at(sensor.position)
                .rotated(sensor.rotation);
            let alone = Level::new(vec![collider.clone()]).map_err(|it| self.error(node, it))?;
            Ok((collider, alone.bounds()))
        };
        self.colliders(actor).filter(is_sensor).map(solid).collect()
    }

    /// What is wrong with each of the colliders of `actor`.
    pub fn collider_faults(self, actor: &ActorNodes) -> impl Iterator<Item = LoadError> {
        self.colliders(actor)
            .filter_map(move |node| self.collider(node, &Transform::IDENTITY, false).err())
    }

    /// The collider `node`, placed relative to `frame`.
    pub fn collider(
        self,
        node: Handle<Node>,
        frame: &Transform,
        is_dynamic: bool,
    ) -> Result<Collider, LoadError> {
        let source = self
            .as_collider(node)
            .ok_or_else(|| self.error(node, LoadFault::NoGeometry))?;
        // As in the engine, no scale changes a primitive's size or its distance from its body.
        let (body, local) = (self.pose(source.parent()), source.local_transform());
        let position =
            body.position + body.rotation * Vec3::from_array((**local.position()).into());
        let rotation =
            (body.rotation * Quat::from_array(local.rotation().coords.into())).normalize();

        let to_local = Mat4::from_rotation_translation(rotation, position).inverse();
        let shape = self
            .shape(node, source.shape(), to_local, is_dynamic)
            .map_err(|fault| self.error(node, fault))?;
        let into_frame = frame.rotation.inverse();
        let mut collider = Collider::new(shape)
            .named(source.name())
            .at(into_frame * (position - frame.position))
            .rotated(into_frame * rotation);
        collider.sensor = source.is_sensor();
        collider.medium = self.medium(node);
        let groups = source.collision_groups().memberships.0;
        for (bit, &layer) in CollisionLayer::ALL.iter().enumerate() {
            if self.uses_groups && groups & 1 << bit == 0 {
                collider = collider.letting_through(layer);
            }
        }
        collider.friction = source.friction();
        collider.restitution = source.restitution();
        collider.density = source.density().unwrap_or(collider.density);
        Body::new(BodyKind::Fixed, vec![collider.clone()])
            .validate()
            .map_err(|error| self.error(node, error))?;
        Ok(collider)
    }

    /// What fills the collider `node`, if it is a sensor and the script for that is on it or above it.
    pub fn medium(self, node: Handle<Node>) -> Option<Medium> {
        self.as_collider(node).filter(|it| it.is_sensor())?;
        std::iter::successors(self.try_node(node), |it| self.try_node(it.parent()))
            .find_map(medium_of)
    }

    /// A fault for each `Ladder` and `Water` that has no sensor to fill.
    pub fn volume_faults(self) -> impl Iterator<Item = LoadError> {
        self.all().filter_map(move |node| {
            let medium = medium_of(self.node(node))?;
            let is_filled = self.under(node).any(|it| self.medium(it) == Some(medium));
            (!is_filled).then(|| self.error(node, LoadFault::NoVolume(medium)))
        })
    }

    /// The 2D rigid bodies, with their names.
    pub fn flat_bodies(self) -> impl Iterator<Item = (Handle<Node>, String)> {
        let is_flat = move |&node: &_| {
            self.node(node)
                .cast::<dim2::rigidbody::RigidBody>()
                .is_some()
        };
        let named = move |node| (node, self.name(node).to_owned());
        self.all().filter(is_flat).map(named)
    }

    fn colliders(self, actor: &ActorNodes) -> impl Iterator<Item = Handle<Node>> {
        actor
            .nodes
            .iter()
            .copied()
            .filter(move |&node| self.as_collider(node).is_some())
    }
}

fn medium_of(node: &Node) -> Option<Medium> {
    let ladder = node.has_script::<Ladder>().then_some(Medium::Ladder);
    ladder.or(node.has_script::<Water>().then_some(Medium::Water))
}
