//! Finding a model's hips, spine, head and hands by the names that riggers give them.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use crate::presentation::animation::{AimBone, CharacterAnimator, words};

/// The share of the aim by which the spine bends: little, so that the head stays in its hit shape.
/// The head and the arms do the rest.
const SPINE_SHARE: f32 = 0.25;

const LEFT: &[&str] = &["left", "l"];
const RIGHT: &[&str] = &["right", "r"];

/// Each is empty if there is none.
pub(super) struct Bones {
    pub hips: Handle<Node>,
    /// From the waist up.
    spine: Vec<Handle<Node>>,
    head: Handle<Node>,
    /// The upper ones.
    arms: [Handle<Node>; 2],
    /// The right one.
    pub hand: Handle<Node>,
    /// The left and the right thigh, which tell which way it faces.
    pub sides: [Handle<Node>; 2],
}

impl Bones {
    pub fn find(graph: &Graph, model: Handle<Node>) -> Self {
        let has = |node: Handle<Node>, any: &[&str]| {
            let words = words(graph[node].name());
            words.iter().any(|word| any.contains(&word.as_str()))
        };
        // From the top down, so that a hand comes before its fingers.
        let mut nodes = vec![model];
        for at in 0.. {
            let Some(&node) = nodes.get(at) else { break };
            nodes.extend_from_slice(graph[node].children());
        }
        // A skinned mesh may be named as the bone that it covers, and so may a control of the rig.
        nodes.retain(|&node| node != model && !has(node, &["ik", "target", "pole"]));
        nodes.sort_by_key(|&node| graph[node].is_mesh());
        let first = |is_it: &dyn Fn(Handle<Node>) -> bool| {
            nodes
                .iter()
                .copied()
                .find(|&it| is_it(it))
                .unwrap_or_default()
        };
        let is_central = |node| !has(node, LEFT) && !has(node, RIGHT);
        let limb =
            |names: &[&str], side: &[&str]| first(&|node| has(node, names) && has(node, side));
        let head = first(&|node| has(node, &["head"]));

        let line = std::iter::successors(Some(head), |&it| {
            Some(graph.try_get_node(it).ok()?.parent())
        });
        let line = line.filter(|node| nodes.contains(node));
        let mut spine = Vec::from_iter(
            line.filter(|&it| has(it, &["spine", "chest", "torso", "waist", "abdomen"])),
        );
        spine.reverse();
        // Where the legs hang from the spine's first bone, that is the hips.
        let hips = first(&|node| has(node, &["hips", "hip", "pelvis"]) && is_central(node));
        let is_leg = |&node: &Handle<Node>| has(node, &["leg", "thigh"]);
        let has_legs = |bone: &Handle<Node>| graph[*bone].children().iter().any(is_leg);
        let hips = spine.first().copied().filter(has_legs).unwrap_or(hips);
        spine.retain(|&bone| bone != hips);
        Self {
            hips,
            spine,
            head,
            arms: [LEFT, RIGHT].map(|side| limb(&["arm", "upperarm"], side)),
            hand: limb(&["hand", "wrist"], RIGHT),
            sides: [LEFT, RIGHT].map(|side| first(&|node| has(node, side) && is_leg(&node))),
        }
    }

    pub fn waist(&self) -> Handle<Node> {
        self.spine.first().copied().unwrap_or_default()
    }

    pub fn assign(&self, graph: &Graph, animator: &mut CharacterAnimator, notes: &mut Vec<String>) {
        let share = SPINE_SHARE / self.spine.len() as f32;
        let spine = self
            .spine
            .iter()
            .map(move |&bone| AimBone::new(bone, share));
        let rest = [self.head, self.arms[0], self.arms[1]]
            .into_iter()
            .filter(|it| it.is_some());
        let share = 1.0
            - if self.spine.is_empty() {
                0.0
            } else {
                SPINE_SHARE
            };
        *animator.aim_bones = spine
            .chain(rest.map(|bone| AimBone::new(bone, share)))
            .collect();
        *animator.head = self.head;
        // With no waist to turn back, all of it would turn.
        if self.waist().is_some() {
            *animator.hips = self.hips;
        }
        let names = Vec::from_iter(animator.aim_bones.iter().map(|it| graph[it.bone].name()));
        notes.push(match &names[..] {
            [] => {
                "No bone is named as a head or an arm, so it does not bend to aim. Fill in Aim Bones.".into()
            }
            names => format!("It aims with {}.", names.join(", ")),
        });
    }
}
