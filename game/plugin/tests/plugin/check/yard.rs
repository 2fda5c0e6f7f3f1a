//! A map with no fault, for a test to put one in.

use fyrox::{
    core::pool::Handle,
    scene::{Scene, collider::ColliderShape, node::Node, rigidbody::RigidBodyType::Static},
};
use fyrox_muster::{
    Vec3,
    check::{FindingCode, Report, SceneCopy, Severity, Survey, Surveyor},
    scripts::{GameMode, KillVolume, PlayerStart, StartTeam},
};

use crate::project::*;

pub const MAP: &str = "maps/yard.rgs";

/// A floor 20 m square at a height of 0, with the starts `A` to `D` along its southern edge.
pub struct Yard {
    pub project: Project,
    pub scene: Scene,
    pub mode: Handle<Node>,
}

impl Yard {
    pub fn new() -> Self {
        let mut yard = Self::without_starts();
        for (name, x) in [("A", -6.0), ("B", -2.0), ("C", 2.0), ("D", 6.0)] {
            yard.start(name, [x, 0.0, -8.0]);
        }
        yard
    }

    pub fn without_starts() -> Self {
        let (project, mut scene) = (Project::new(), Scene::new());
        project.write("game_types/solo.gametype", "name = 'Solo'");
        project.write(
            "game_types/sides.gametype",
            "name = 'Sides'\nrules.teams = 2",
        );
        let mode = pivot(
            &mut scene,
            named("Mode").with_script(project.mode_with_pawn()),
        );
        let mut yard = Self {
            project,
            scene,
            mode,
        };
        yard.solid([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
        yard
    }

    pub fn mode(&mut self) -> &mut GameMode {
        self.scene.graph[self.mode].try_get_script_mut().unwrap()
    }

    pub fn start(&mut self, name: &str, feet: [f32; 3]) -> Handle<Node> {
        self.start_for(StartTeam::Any, name, feet)
    }

    pub fn start_for(&mut self, team: StartTeam, name: &str, feet: [f32; 3]) -> Handle<Node> {
        let mut script = PlayerStart::default();
        script.team = team.into();
        pivot(&mut self.scene, at(name, feet).with_script(script))
    }

    /// The box between two corners.
    pub fn solid(&mut self, min: [f32; 3], max: [f32; 3]) -> Handle<Node> {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let half = (max - min) / 2.0;
        let shape = ColliderShape::cuboid(half.x, half.y, half.z);
        let collider = collider(&mut self.scene, named("Box"), shape);
        let middle = min.midpoint(max).into();
        body(&mut self.scene, at("Solid", middle), Static, &[collider])
    }

    /// Walls around the square that reaches `half` each way from the origin, with a gap to the south.
    pub fn pen(&mut self, half: f32, height: f32, gap: f32) {
        let out = half + 0.2;
        self.solid([-out, 0.0, -out], [-half, height, out]);
        self.solid([half, 0.0, -out], [out, height, out]);
        self.solid([-out, 0.0, half], [out, height, out]);
        self.solid([-out, 0.0, -out], [-gap / 2.0, height, -half]);
        self.solid([gap / 2.0, 0.0, -out], [out, height, -half]);
    }

    /// It reaches a metre each way.
    pub fn kill_volume(&mut self, middle: [f32; 3]) {
        let sensor = sensor(&mut self.scene, named("Sensor"));
        let base = at("Lava", middle).with_script(KillVolume::default());
        body(&mut self.scene, base, Static, &[sensor]);
    }

    pub fn move_to(&mut self, node: Handle<Node>, position: Vec3) {
        let transform = self.scene.graph[node].local_transform_mut();
        transform.set_position(position.to_array().into());
    }

    pub fn save(&mut self) {
        self.project
            .content
            .save_scene(MAP, &mut self.scene)
            .unwrap();
    }

    /// Saves the map and checks it.
    pub fn check(&mut self, game_type: Option<&str>) -> Report {
        self.save();
        self.project.reopened().check(&["yard".into()], game_type)
    }

    pub fn found(&mut self) -> Vec<Found> {
        found(&self.check(None).findings)
    }

    pub fn surveyor(&self) -> Surveyor {
        Surveyor::new(&game(), self.project.folder.path())
    }

    /// Surveys the map as it is now, without saving it.
    pub fn survey_with(&mut self, surveyor: &mut Surveyor) -> Survey {
        let root = self.scene.graph.get_root();
        let copy = SceneCopy::new(&mut self.scene.graph, root, self.project.path(MAP));
        let survey = surveyor.survey(&copy).unwrap();
        assert!(
            survey
                .bake(|_| std::ops::ControlFlow::Continue(()))
                .is_continue()
        );
        survey
    }

    pub fn survey(&mut self) -> Survey {
        self.survey_with(&mut self.surveyor())
    }
}

/// A finding's severity, code and node.
pub type Found = (Severity, FindingCode, String);

pub fn found(findings: &[fyrox_muster::check::Finding]) -> Vec<Found> {
    let brief = findings
        .iter()
        .map(|it| (it.severity, it.code, it.node.clone().unwrap_or_default()));
    brief.collect()
}

pub fn error(code: FindingCode, node: &str) -> Found {
    (Severity::Error, code, node.into())
}

pub fn warning(code: FindingCode, node: &str) -> Found {
    (Severity::Warning, code, node.into())
}

/// What is found in a yard that has a start `X` at `feet`, and whatever `build` adds.
pub fn with_start(feet: [f32; 3], build: impl FnOnce(&mut Yard)) -> Vec<Found> {
    let mut yard = Yard::new();
    yard.start("X", feet);
    build(&mut yard);
    yard.found()
}
