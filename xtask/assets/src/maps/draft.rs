//! A map being laid out: blocks, starts, lights and prefabs, in named groups.

use std::{collections::BTreeSet, ops::Range};

use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use fyrox_muster::{
    Content,
    map::CollisionLayer,
    scripts::{GameMode, KillVolume, PlayerStart},
};

use super::{
    picture,
    piece::{Piece, Seen, posed, to_millimetres},
};
use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{
        paint::{Paint, colour},
        shape::Shape,
        sky::Sky,
    },
};

/// From where to where along one axis, in metres.
pub(super) type Span = Range<f32>;

/// The light that falls on a whole map. Colours are `0xRRGGBB`.
pub struct Daylight {
    pub sky: Sky,
    pub ambient: u32,
    pub sun: u32,
    pub sun_intensity: f32,
    /// The direction in which the sun stands.
    pub sun_at: [f32; 3],
}

/// A map being laid out.
pub struct Draft {
    pub(super) scene: Scene,
    /// The prefabs that it can place.
    content: Content,
    pieces: Vec<Piece>,
    /// The group that starts go into.
    pub(super) starts: Handle<Node>,
    lights: Handle<Node>,
    geometry: Handle<Node>,
    pub(super) group: Handle<Node>,
    /// The moving body that blocks go into, and where it is.
    pub(super) body: Option<(Handle<Node>, Isometry3<f32>)>,
    prefix: String,
    pub(super) turn: UnitQuaternion<f32>,
}

impl Draft {
    /// A map with nothing but its `GameMode`.
    pub fn new(data: &DataFolder, mode: GameMode) -> Outcome<Self> {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        PivotBuilder::new(BaseBuilder::new().with_name("GameMode").with_script(mode)).build(graph);
        let [starts, lights, geometry] =
            ["Starts", "Lights", "Geometry"].map(|name| pivot(graph, name));
        Ok(Self {
            scene,
            content: Content::open(&car_ball::add_to(sumo::add_to(arena::game())), data.path())?,
            pieces: Vec::new(),
            starts,
            lights,
            geometry,
            group: geometry,
            body: None,
            prefix: String::new(),
            turn: UnitQuaternion::identity(),
        })
    }

    /// Turns all that follows about the map's centre, so that one table serves several sides.
    pub fn turn(&mut self, degrees: f32) {
        self.turn = UnitQuaternion::from_scaled_axis(Vector3::y() * degrees.to_radians());
    }

    /// Opens a group for the blocks that follow. Its name begins every name until the next.
    pub fn group(&mut self, name: &str) {
        self.group = pivot(&mut self.scene.graph, name);
        self.scene.graph.link_nodes(self.group, self.geometry);
        name.clone_into(&mut self.prefix);
    }

    /// Adds a solid box.
    pub fn block(
        &mut self,
        name: &str,
        paint: &'static Paint,
        x: Span,
        y: Span,
        z: Span,
    ) -> &mut Piece {
        let (pose, size) = self.fill(x, y, z);
        self.pieces.push_mut(Piece {
            name: self.name(name),
            group: self.group,
            paint,
            shape: Shape::Cube,
            pose,
            size,
            body: self.body,
            blocks: CollisionLayer::ALL,
            seen: Seen::Everywhere,
        })
    }

    /// Adds a solid upright cylinder.
    pub fn column(
        &mut self,
        name: &str,
        paint: &'static Paint,
        [x, z]: [f32; 2],
        radius: f32,
        y: Span,
    ) -> &mut Piece {
        self.block(
            name,
            paint,
            x - radius..x + radius,
            y,
            z - radius..z + radius,
        )
        .shaped(Shape::Cylinder)
    }

    /// Adds a rail on the ground, `aside` metres to the left of the line between two places.
    pub fn strip(
        &mut self,
        name: &str,
        paint: &'static Paint,
        [from, to]: [[f32; 2]; 2],
        aside: f32,
    ) {
        let [from, to] = [from, to].map(|[x, z]| Vector3::new(x, 0.0, z));
        let (way, turn) = (to - from, self.turn);
        let half = way.norm() / 2.0 + 0.1;
        let along = Isometry3::new(from + way / 2.0, Vector3::y() * way.x.atan2(way.z));
        let piece = self.block(
            name,
            paint,
            aside - 0.06..aside + 0.06,
            0.0..0.08,
            -half..half,
        );
        piece.pose = turn * along * turn.inverse() * piece.pose;
        piece.decoration();
    }

    /// Adds a box that kills whoever enters it.
    pub fn kill_volume(&mut self, name: &str, cause: &str, x: Span, y: Span, z: Span) {
        let mut volume = KillVolume::default();
        volume.cause = cause.to_owned();
        self.volume(name, volume, x, y, z);
    }

    /// Adds a box that is a sensor for `script`.
    pub fn volume(&mut self, name: &str, script: impl ScriptTrait, x: Span, y: Span, z: Span) {
        let (name, (pose, size)) = (self.name(name), self.fill(x, y, z));
        let (graph, half) = (&mut self.scene.graph, size / 2.0);
        let sensor = ColliderBuilder::new(BaseBuilder::new().with_name(format!("{name} sensor")))
            .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
            .with_sensor(true)
            .build(graph);
        let body = RigidBodyBuilder::new(posed(&name, pose).with_script(script).with_child(sensor))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph.link_nodes(body, self.group);
    }

    /// Adds a start that faces the place `[x, z]`.
    pub fn start(&mut self, name: &str, start: &PlayerStart, feet: [f32; 3], [x, z]: [f32; 2]) {
        let feet = Vector3::from(feet);
        let pose = self.turn * Isometry3::new(feet, Vector3::y() * (x - feet.x).atan2(z - feet.z));
        let node = posed(&self.name(name), pose).with_script(start.clone());
        let node = PivotBuilder::new(node).build(&mut self.scene.graph);
        self.scene.graph.link_nodes(node, self.starts);
    }

    /// Adds an instance of `prefabs/{stem}.rgs` to a group at the top of the scene.
    pub fn place(
        &mut self,
        group: &str,
        stem: &str,
        name: &str,
        [x, y, z]: [f32; 3],
    ) -> Outcome<&mut Node> {
        let prefab = self.content.load_prefab(format!("prefabs/{stem}.rgs"))?;
        let known = self.scene.graph.find_by_name_from_root(group);
        let known = known.map(|(handle, _)| handle);
        let group = known.unwrap_or_else(|| pivot(&mut self.scene.graph, group));
        let node = prefab.instantiate(&mut self.scene);
        self.scene.graph.link_nodes(node, group);
        let (node, pose) = (
            &mut self.scene.graph[node],
            self.turn * Isometry3::translation(x, y, z),
        );
        node.set_name(name);
        node.set_position(pose.translation.vector.map(to_millimetres));
        node.set_rotation(pose.rotation);
        Ok(node)
    }

    /// Adds a point light. It casts no shadows, which would draw the map six more times.
    pub fn light(
        &mut self,
        name: &str,
        hex: u32,
        intensity: f32,
        radius: f32,
        [x, y, z]: [f32; 3],
    ) {
        let base = posed(
            &self.name(name),
            self.turn * Isometry3::translation(x, y, z),
        );
        let light = PointLightBuilder::new(lamp(base.with_cast_shadows(false), hex, intensity))
            .with_radius(radius)
            .build(&mut self.scene.graph);
        self.scene.graph.link_nodes(light, self.lights);
    }

    /// Lights the map and writes it to `maps/`, with a picture and these words for the menus.
    pub fn save(
        mut self,
        data: &DataFolder,
        [name, description]: [&str; 2],
        daylight: &Daylight,
    ) -> Outcome {
        let stem = name.to_lowercase();
        let picture = picture::draw(&self.pieces, daylight.sun_at.into());
        let picture = data.save_texture(&format!("maps/{stem}.png"), picture)?;
        let mut nodes = self.scene.graph.linear_iter_mut();
        let mode = nodes.find_map(|node| node.try_get_script_mut::<GameMode>());
        let mode = mode.ok_or("the map has no GameMode")?;
        mode.display_name = name.to_owned().into();
        mode.description = description.to_owned().into();
        mode.picture = Some(picture).into();
        drop(nodes);
        for piece in &self.pieces {
            piece.build(&mut self.scene.graph, data)?;
        }
        self.add_daylight(data, daylight)?;
        let mut names = BTreeSet::new();
        if let Some(node) = self
            .scene
            .graph
            .linear_iter()
            .filter(|node| node.resource().is_none() || node.is_resource_instance_root())
            .find(|node| !names.insert(node.name()))
        {
            return Err(format!("two nodes are named `{}`", node.name()).into());
        }
        data.save_scene(&format!("maps/{stem}.rgs"), &mut self.scene)?;
        Ok(())
    }

    fn add_daylight(&mut self, data: &DataFolder, daylight: &Daylight) -> Outcome {
        self.scene.set_skybox(Some(daylight.sky.sky_box(data)?));
        let options = &mut *self.scene.rendering_options;
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = colour(daylight.ambient);
        // A directional light shines down its own Y axis.
        let tilt = UnitQuaternion::rotation_between(&Vector3::y(), &daylight.sun_at.into());
        let pose = Isometry3::from_parts([0.0, 20.0, 0.0].into(), tilt.unwrap_or_default());
        let sun = lamp(posed("Sun", pose), daylight.sun, daylight.sun_intensity);
        let sun = DirectionalLightBuilder::new(sun).build(&mut self.scene.graph);
        self.scene.graph.link_nodes(sun, self.lights);
        Ok(())
    }

    pub(super) fn name(&self, name: &str) -> String {
        format!("{} {name}", self.prefix)
    }

    /// The pose and size of a box.
    fn fill(&self, x: Span, y: Span, z: Span) -> (Isometry3<f32>, Vector3<f32>) {
        let least = Vector3::new(x.start, y.start, z.start);
        let size = Vector3::new(x.end, y.end, z.end) - least;
        (
            self.turn * Isometry3::from(least + size / 2.0),
            size.map(to_millimetres),
        )
    }
}

pub(super) fn pivot(graph: &mut Graph, name: &str) -> Handle<Node> {
    graph.add_node(PivotBuilder::new(BaseBuilder::new().with_name(name)).build_node())
}

fn lamp(base: BaseBuilder, hex: u32, intensity: f32) -> BaseLightBuilder {
    BaseLightBuilder::new(base)
        .with_color(colour(hex))
        .with_intensity(intensity)
        .with_scatter_enabled(false)
}
