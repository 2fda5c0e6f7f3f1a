//! One block of a map, and the nodes that it becomes.

use std::f32::consts::PI;

use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, ColliderBuilder, ColliderShape, GeometrySource, InteractionGroups},
        graph::Graph,
        mesh::{MeshBuilder, surface::SurfaceBuilder},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

use fyrox_muster::map::CollisionLayer;

use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::Paint, shape::Shape},
};

/// Where a block's own +Z points: the way that stairs rise, or that an arch's wall runs.
#[derive(Clone, Copy)]
pub enum Towards {
    East,
    South,
    West,
}

/// Where a block shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Everywhere,
    /// Not in the map's picture, which it would crowd out.
    InMatches,
    Nowhere,
}

/// A shape stretched to fill a box.
pub struct Piece {
    pub(super) name: String,
    pub(super) group: Handle<Node>,
    pub(super) paint: &'static Paint,
    pub(super) shape: Shape,
    pub(super) pose: Isometry3<f32>,
    pub(super) size: Vector3<f32>,
    /// The moving body that it is part of, and where that is.
    pub(super) body: Option<(Handle<Node>, Isometry3<f32>)>,
    pub(super) blocks: &'static [CollisionLayer],
    pub(super) seen: Seen,
}

impl Piece {
    /// Gives it another shape than a cube.
    pub fn shaped(&mut self, shape: Shape) -> &mut Self {
        self.shape = shape;
        self
    }

    /// Turns the shape inside its box.
    pub fn towards(&mut self, way: Towards) -> &mut Self {
        let (angle, size) = match way {
            Towards::East => (PI / 2.0, self.size.zyx()),
            Towards::South => (PI, self.size),
            Towards::West => (-PI / 2.0, self.size.zyx()),
        };
        self.pose.rotation *= UnitQuaternion::from_scaled_axis(Vector3::y() * angle);
        self.size = size;
        self
    }

    /// Stands the shape on its head.
    pub fn upside_down(&mut self) -> &mut Self {
        self.pose.rotation *= UnitQuaternion::from_scaled_axis(Vector3::z() * PI);
        self
    }

    /// Makes it a bare mesh, which stops nothing and casts no shadow.
    pub fn decoration(&mut self) -> &mut Self {
        self.blocking(&[])
    }

    /// Makes it stop only these.
    pub fn blocking(&mut self, layers: &'static [CollisionLayer]) -> &mut Self {
        self.blocks = layers;
        self
    }

    /// Makes it scenery beyond the walls.
    pub fn backdrop(&mut self) -> &mut Self {
        self.seen = Seen::InMatches;
        self.decoration()
    }

    /// Makes it an unseen wall for players alone.
    pub fn clip(&mut self) -> &mut Self {
        self.seen = Seen::Nowhere;
        self.blocking(&[CollisionLayer::Players])
    }

    /// Adds its nodes to its group, or to its moving body.
    pub(super) fn build(&self, graph: &mut Graph, data: &DataFolder) -> Outcome {
        let is_solid = !self.blocks.is_empty();
        let (parent, pose) = match self.body {
            Some((body, at)) => (body, at.inverse() * self.pose),
            None if is_solid => {
                let body = RigidBodyBuilder::new(posed(&self.name, self.pose));
                let body = graph.add_node(body.with_body_type(RigidBodyType::Static).build_node());
                graph.link_nodes(body, self.group);
                (body, Isometry3::identity())
            }
            None => (self.group, self.pose),
        };
        let mut mesh = Handle::NONE;
        if self.seen != Seen::Nowhere {
            let surface = SurfaceBuilder::new(self.shape.surface(data)?)
                .with_material(data.require(&self.paint.asset())?)
                .build();
            let base = match is_solid {
                true => posed(&format!("{} mesh", self.name), pose),
                false => posed(&self.name, pose).with_cast_shadows(false),
            };
            let mut node = MeshBuilder::new(base)
                .with_surfaces(vec![surface])
                .build_node();
            node.local_transform_mut().set_scale(self.size);
            mesh = graph.add_node(node);
            graph.link_nodes(mesh, parent);
        }
        if is_solid {
            let open = CollisionLayer::ALL.iter().enumerate();
            let open = open.filter(|(_, layer)| !self.blocks.contains(layer));
            let memberships = open.fold(u32::MAX, |bits, (bit, _)| bits & !(1 << bit));
            let groups = InteractionGroups::new(BitMask(memberships), BitMask(u32::MAX));
            let collider = ColliderBuilder::new(posed(&format!("{} collider", self.name), pose))
                .with_shape(self.collider(mesh))
                .with_collision_groups(groups)
                .build(graph);
            graph.link_nodes(collider, parent);
        }
        Ok(())
    }

    fn collider(&self, mesh: Handle<Node>) -> ColliderShape {
        let half = self.size / 2.0;
        match self.shape {
            Shape::Cube => ColliderShape::cuboid(half.x, half.y, half.z),
            Shape::Cylinder => ColliderShape::cylinder(half.y, half.x),
            Shape::Cone => ColliderShape::cone(half.y, half.x),
            Shape::Pyramid | Shape::Ramp | Shape::Stairs | Shape::Arch => {
                ColliderShape::trimesh(vec![GeometrySource(mesh)])
            }
        }
    }
}

/// The start of a node with a name and a place.
pub(super) fn posed(name: &str, pose: Isometry3<f32>) -> BaseBuilder {
    // Turning leaves a place like 11.999999, which a designer would have to read.
    let position = pose.translation.vector.map(to_millimetres);
    let transform = TransformBuilder::new()
        .with_local_position(position)
        .with_local_rotation(pose.rotation);
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

/// Rounds a length in metres, and turns -0 into 0.
pub(super) fn to_millimetres(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0 + 0.0
}
