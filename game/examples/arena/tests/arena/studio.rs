//! A scratch project with a floor and a wall, and one machine's view of a match there.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        Scene,
        animation::{AnimationPlayer, absm::AnimationBlendingStateMachine},
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use fyrox_muster::{
    Content,
    prelude::*,
    scripts::{GameMode, PlayerStart},
    settings::Settings,
    testing::{ClientId, HeadlessScene, NewClient},
};
use tempfile::TempDir;

use crate::{
    range::{self, Range},
    shipped,
};

/// The wall's near face.
pub const WALL_Z: f32 = -10.0;

pub fn stored(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored")
        .join(file)
}

pub struct Project(pub TempDir);

impl Project {
    /// It has the soldier, and all that that refers to.
    pub fn new() -> Self {
        Log::enable_writing_to_stdout(false);
        let project = Self(tempfile::tempdir().unwrap());
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data");
        for (folder, stems) in [
            ("prefabs", &["soldier.", "grenade.", "rocket."][..]),
            ("sounds", &[""]),
        ] {
            let to = project.0.path().join(folder);
            fs::create_dir(&to).unwrap();
            for entry in fs::read_dir(data.join(folder)).unwrap().map(Result::unwrap) {
                let name = entry.file_name().into_string().unwrap();
                if entry.path().is_file() && stems.iter().any(|stem| name.starts_with(stem)) {
                    fs::copy(entry.path(), to.join(name)).unwrap();
                }
            }
        }
        project
    }

    pub fn open(&self) -> Content {
        Content::open(&arena::game(), self.0.path()).unwrap()
    }

    /// Changes the soldier's prefab, given one of its nodes.
    pub fn edit_soldier(&self, node: &str, edit: impl FnOnce(&mut Graph, Handle<Node>)) {
        let content = self.open();
        let soldier = content.load_prefab("prefabs/soldier.rgs").unwrap();
        let (mut scene, _) = soldier.data_ref().get_scene().clone_one_to_one();
        let (node, _) = scene.graph.find_by_name_from_root(node).unwrap();
        edit(&mut scene.graph, node);
        content
            .save_scene("prefabs/soldier.rgs", &mut scene)
            .unwrap();
    }

    /// Saves `maps/studio.rgs`, and gives its file.
    pub fn save_map(&self, content: &Content, pawn: ModelResource) -> PathBuf {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let mut mode = GameMode::default();
        *mode.pawn = Some(pawn);
        PivotBuilder::new(BaseBuilder::new().with_script(mode)).build(graph);
        for x in [-20.0, 20.0] {
            let start = BaseBuilder::new().with_script(PlayerStart::default());
            let start = PivotBuilder::new(start).build(graph);
            graph[start].set_position((Vec3::X * x).into());
        }
        for (centre, half) in [
            (Vec3::NEG_Y, [25.0, 1.0, 25.0]),
            (Vec3::Z * (WALL_Z - 0.1), [10.0, 5.0, 0.1]),
        ] {
            let shape = ColliderShape::cuboid(half[0], half[1], half[2]);
            let block = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape);
            let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(block.build(graph)));
            let body = body.with_body_type(RigidBodyType::Static).build(graph);
            graph[body].set_position(centre.into());
        }
        content.save_scene("maps/studio.rgs", &mut scene).unwrap();
        self.0.path().join("maps/studio.rgs")
    }

    /// A match with the prefab `pawn`, as the machine of its first player shows it.
    pub fn play(&self, pawn: &str) -> Studio {
        let content = self.open();
        let map = self.save_map(&content, content.load_prefab(pawn).unwrap());
        let map = content.load_map(map).unwrap();
        let mut range = Range::with(shipped::plan(&map.map, "team_slayer", 0));
        let me = range.enter(NewClient::named("Me").over(range::lag(100)), Vec3::ZERO);
        let other = range.enter("Other", Vec3::X * 5.0);
        let mut studio = Studio {
            scene: HeadlessScene::new(content.game(), map),
            told: range.0.client_events(me).len(),
            settings: Settings::default(),
            _content: content,
            range,
            me,
            other,
        };
        studio.wait(0.5);
        studio
    }
}

pub struct Studio {
    pub range: Range,
    pub me: ClientId,
    pub other: ClientId,
    pub scene: HeadlessScene,
    pub settings: Settings,
    /// How many events have been shown.
    told: usize,
    _content: Content,
}

impl Studio {
    pub fn wait(&mut self, seconds: f32) {
        self.watch(seconds, |_| ());
    }

    /// What `look` finds in each frame.
    pub fn watch<T>(&mut self, seconds: f32, look: impl Fn(&Self) -> T) -> Vec<T> {
        let frames = (0..(seconds * 60.0).round() as u32).map(|_| {
            self.range.0.advance(1).unwrap();
            let (client, events) = (
                self.range.0.client(self.me),
                self.range.0.client_events(self.me),
            );
            let told = std::mem::replace(&mut self.told, events.len());
            (self.scene).show(client, &events[told..], &self.settings, 1.0 / 60.0);
            look(self)
        });
        frames.collect()
    }

    pub fn graph(&self) -> &Graph {
        &self.scene.scene().graph
    }

    /// A node of someone's pawn, other than a hit shape.
    pub fn node(&self, whose: ClientId, name: &str) -> &Node {
        let root = self.scene.node_of(self.range.pawn(whose)).unwrap();
        let is_it = &mut |node: &Node| node.name() == name && !node.is_collider();
        self.graph().find(root, is_it).expect(name).1
    }

    /// Where it is, from the pawn's feet. The pawns face +Z.
    pub fn place(&self, whose: ClientId, name: &str) -> Vec3 {
        let root = self.scene.node_of(self.range.pawn(whose)).unwrap();
        (self.node(whose, name).global_position() - self.graph()[root].global_position()).into()
    }

    /// The state that the body's machine is in; empty between two.
    pub fn state(&self, whose: ClientId) -> String {
        let machine = self.node(whose, "Model state machine");
        let machine = machine
            .cast::<AnimationBlendingStateMachine>()
            .unwrap()
            .machine();
        let layer = &machine.layers()[0];
        let state = layer.states().try_borrow(layer.active_state());
        state.map_or(String::new(), |state| state.name.clone())
    }

    /// How far one of the body's clips has got, in seconds.
    pub fn time_of(&self, whose: ClientId, clip: &str) -> f32 {
        let model = self.node(whose, "Model").handle();
        let mut nodes = self.graph().traverse_iter(model);
        let player = nodes.find_map(|(_, node)| node.cast::<AnimationPlayer>());
        let (_, clip) = player.unwrap().animations().find_by_name_ref(clip).unwrap();
        clip.time_position()
    }
}

/// How many times a clip has begun, of its times in frame after frame.
pub fn starts(times: &[f32]) -> usize {
    let begins = |pair: &&[f32]| pair[1] < pair[0] || pair[0] == 0.0 && pair[1] > 0.0;
    times.windows(2).filter(begins).count()
}

/// From the least of `values` to the greatest.
pub fn sweep(values: impl IntoIterator<Item = f32>) -> f32 {
    let (least, most) =
        (values.into_iter()).fold((f32::MAX, f32::MIN), |(a, b), it| (a.min(it), b.max(it)));
    most - least
}
