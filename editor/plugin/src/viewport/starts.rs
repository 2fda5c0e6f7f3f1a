//! The scene's starts as they are drawn. Each is worked out again only when it or the level changes.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use fyrox::{
    core::{algebra::UnitQuaternion, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, graph::Graph, node::Node},
};
use fyrox_muster::{
    Capsule, Quat, Team, Transform, Vec3, check::Survey, scripts::PlayerStart, spawn::Occupancy,
};

use super::Pen;

const NEUTRAL: [u8; 3] = [255, 255, 255];
/// Lines are opaque, so a disabled start is drawn this many times darker.
const DIMMING: u8 = 3;
const EMPTY: Color = Color::opaque(60, 230, 90);
const PARTIAL: Color = Color::opaque(255, 190, 30);
const FULL: Color = Color::opaque(255, 40, 40);
/// The arrow's outline, across and along the facing, in metres.
const ARROW: [[f32; 2]; 8] = [
    [0.1, 0.0],
    [0.1, 0.7],
    [0.3, 0.7],
    [0.0, 1.2],
    [-0.3, 0.7],
    [-0.1, 0.7],
    [-0.1, 0.0],
    [0.1, 0.0],
];
/// Keeps lines from flickering in the floor, in metres.
const LIFT: f32 = 0.03;
/// How much of an update may go on the room of starts that are not selected. A full one takes a millisecond.
const BUDGET: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(super) struct Starts {
    starts: Vec<Start>,
    /// The pawn that they are drawn as.
    outline: Vec<[Vec3; 2]>,
    pub size: Option<Capsule>,
    is_catching_up: bool,
}

pub(super) struct Start {
    pub node: Handle<Node>,
    pub room: Occupancy,
    look: Look,
    feet: Transform,
    /// The survey's revision that `room` is from.
    measured: Option<u64>,
    figure: Vec<Line>,
    marks: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq)]
struct Look {
    matrix: [[f32; 4]; 4],
    team: Option<Team>,
    is_enabled: bool,
}

impl Starts {
    /// Reads the nodes where they are now, which during a drag is not yet where the survey has them.
    pub fn follow(
        &mut self,
        graph: &Graph,
        selected: &[Handle<Node>],
        survey: &Survey,
        revision: u64,
    ) {
        if self.outline != survey.pawn_outline() {
            (self.outline, self.starts) = (survey.pawn_outline().into(), Vec::new());
        }
        self.size = Some(survey.pawn_size());
        let mut old: HashMap<_, _> = self
            .starts
            .drain(..)
            .map(|start| (start.node, start))
            .collect();
        let mut spent = Duration::ZERO;
        self.is_catching_up = false;
        for (handle, node) in graph.pair_iter() {
            let Some(look) = Look::of(node) else {
                continue;
            };
            if !look.matrix.as_flattened().iter().all(|it| it.is_finite()) {
                continue;
            }
            let kept = old.remove(&handle).filter(|start| start.look == look);
            let mut start = kept.unwrap_or_else(|| Start::new(graph, handle, look, survey));
            if start.measured != Some(revision) {
                if spent < BUDGET || selected.first() == Some(&handle) {
                    let began = Instant::now();
                    start.measure(survey, revision);
                    spent += began.elapsed();
                } else {
                    self.is_catching_up = true;
                }
            }
            self.starts.push(start);
        }
    }

    pub fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    pub fn all(&self) -> impl Iterator<Item = &Start> {
        self.starts.iter()
    }

    pub fn get(&self, node: Handle<Node>) -> Option<&Start> {
        self.all().find(|start| start.node == node)
    }
}

impl Look {
    fn of(node: &Node) -> Option<Self> {
        if !node.has_scripts_assigned() || !node.global_visibility() {
            return None;
        }
        let start = node.try_get_script::<PlayerStart>()?;
        Some(Self {
            matrix: node.global_transform().data.0,
            team: start.team.team(),
            is_enabled: *start.enabled && node.is_globally_enabled(),
        })
    }

    fn color(&self) -> Color {
        let dimming = if self.is_enabled { 1 } else { DIMMING };
        let [r, g, b] = self.team.map_or(NEUTRAL, Team::color);
        Color::opaque(r / dimming, g / dimming, b / dimming)
    }
}

impl Start {
    fn new(graph: &Graph, node: Handle<Node>, look: Look, survey: &Survey) -> Self {
        let feet = Transform {
            rotation: rotation(graph, node),
            ..Transform::at(Vec3::from_array(graph[node].global_position().into()))
        };
        let mut figure = Vec::new();
        let mut pen = Pen::new(&mut figure, look.color()).about(feet);
        survey
            .pawn_outline()
            .iter()
            .for_each(|line| pen.path(*line));
        let Capsule { radius, height } = survey.pawn_size();
        // Long enough to come out of a wide pawn.
        let arrow = ARROW.map(|point| point.map(|length| length * (radius * 2.0).max(1.0)));
        pen.path(arrow.map(|[x, z]| Vec3::new(x, LIFT, z)));
        // Upright too, for when the floor is seen edge on.
        pen.path(arrow.map(|[y, z]| Vec3::new(0.0, height / 2.0 + y, z)));
        Self {
            node,
            room: Occupancy::Empty,
            look,
            feet,
            measured: None,
            figure,
            marks: Vec::new(),
        }
    }

    /// Marks its room by shape as well as by colour, since teams have colours too. The rings are
    /// wider than the pawn, so as to stand out of a wall that it is in.
    fn measure(&mut self, survey: &Survey, revision: u64) {
        (self.room, self.measured) = (survey.occupancy(self.feet), Some(revision));
        let Capsule { radius, height } = survey.pawn_size();
        let (color, rings) = match self.room {
            Occupancy::Empty => (EMPTY, &[LIFT][..]),
            Occupancy::Partial => (PARTIAL, &[LIFT, height / 2.0][..]),
            _ => (FULL, &[LIFT, height / 2.0, height][..]),
        };
        self.marks.clear();
        let mut pen = Pen::new(&mut self.marks, color).about(self.feet);
        let wide = radius + 0.25;
        rings.iter().for_each(|&at| pen.ring(at, wide));
        if self.room == Occupancy::Full {
            for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                pen.path([side * wide, Vec3::Y * height - side * wide]);
            }
        }
    }

    pub fn feet(&self) -> Vec3 {
        self.feet.position
    }

    pub fn is_enabled(&self) -> bool {
        self.look.is_enabled
    }

    pub fn draw(&self, lines: &mut Vec<Line>) {
        lines.extend_from_slice(&self.figure);
        if self.is_enabled() {
            lines.extend_from_slice(&self.marks);
        }
    }
}

/// How the game takes a node to be turned. The engine's answer leaves out scale, and so has a
/// mirrored node backwards or upside down.
pub(crate) fn rotation(graph: &Graph, node: Handle<Node>) -> Quat {
    let (front, top) = (graph[node].look_vector(), graph[node].up_vector());
    let turn = match front.cross(&top).try_normalize(0.0) {
        Some(_) => UnitQuaternion::face_towards(&front, &top),
        None => graph.global_rotation(node),
    };
    Quat::from_array(turn.coords.into())
}
