//! Finding what an animator's names stand for, and saying which stand for nothing.

use std::{collections::BTreeMap, mem::discriminant};

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{
        animation::{Animation, AnimationPlayer, absm::prelude::*},
        node::Node,
    },
};

use super::{
    CharacterAnimator, Player, Vocabulary,
    one_shot::{Playback, Trigger},
    value::{Reading, Value},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Binding {
    pub player: Player,
    pub parameters: Vec<Feed>,
    /// Each clip, with the speed that it was made for.
    pub gaits: Vec<(Handle<Animation>, f32)>,
    pub one_shots: Vec<Playback>,
}

/// A parameter of the state machine, and where its value comes from.
#[derive(Clone, Debug)]
pub(super) struct Feed {
    pub name: String,
    kind: Parameter,
    value: Value,
    /// The second half of a sampling point.
    other: Option<Value>,
}

impl Feed {
    fn new(name: &str, kind: Parameter, names: &Vocabulary<'_>) -> Result<Self, String> {
        let is_point = matches!(kind, Parameter::SamplingPoint(_));
        let pair = name.split_once(',').filter(|_| is_point);
        Ok(Self {
            name: name.into(),
            kind,
            value: names.value(pair.map_or(name, |pair| pair.0))?,
            other: pair.map(|pair| names.value(pair.1)).transpose()?,
        })
    }

    pub fn read(&self, from: &Reading<'_>) -> Parameter {
        let number = |value: &Value| value.read(from) as f32;
        match self.kind {
            Parameter::Rule(_) => Parameter::Rule(self.value.is_true(from)),
            Parameter::Weight(_) => Parameter::Weight(number(&self.value)),
            Parameter::Index(_) => Parameter::Index(self.value.read(from).round() as u32),
            Parameter::SamplingPoint(_) => Parameter::SamplingPoint(Vector2::new(
                number(&self.value),
                self.other.as_ref().map_or(0.0, number),
            )),
        }
    }
}

impl Binding {
    /// All of `script` that can work, and what is wrong with the rest.
    pub fn new<'a>(
        script: &CharacterAnimator,
        nodes: &dyn Fn(Handle<Node>) -> Option<&'a Node>,
        names: &Vocabulary<'_>,
    ) -> (Self, Vec<String>) {
        let (mut binding, mut faults) = (Self::default(), Vec::new());
        let mut fault = |text: String| faults.push(format!("in the Character Animator, {text}"));
        let machine = nodes(*script.state_machine);
        let Some(machine) = machine.and_then(|it| it.cast::<AnimationBlendingStateMachine>())
        else {
            fault("State Machine is not an Animation Blending State Machine. Assign one".into());
            return (binding, faults);
        };
        binding.player = machine.animation_player();
        let player = nodes(binding.player.to_base());
        let Some(player) = player.and_then(|it| it.cast::<AnimationPlayer>()) else {
            fault("the State Machine has no Animation Player. Assign it one".into());
            return (binding, faults);
        };

        let mut kinds = BTreeMap::new();
        for (name, kind) in parameters_of(machine.machine()) {
            match kinds.insert(name.clone(), kind) {
                // Those are for a game's own script to set.
                _ if name.starts_with('_') => {}
                None => match Feed::new(&name, kind, names) {
                    Ok(feed) => binding.parameters.push(feed),
                    Err(why) => fault(format!("the State Machine's parameter `{name}` {why}")),
                },
                Some(known) if discriminant(&known) == discriminant(&kind) => {}
                Some(known) => fault(format!(
                    "the State Machine uses `{name}` both as {} and as {}. Spell one of them otherwise, such as with a capital",
                    known.as_ref(),
                    kind.as_ref()
                )),
            }
        }

        let clips = player.animations();
        let find = |name: &str| Some(clips.find_by_name_ref(name)?.0);
        let lacks = |name: &str| {
            let known = Vec::from_iter(clips.iter().map(Animation::name)).join(", ");
            format!("Clip `{name}` is not in the Animation Player, which has {known}")
        };
        for (at, gait) in script.gaits.iter().enumerate() {
            match find(gait.clip.trim()) {
                Some(clip) if gait.speed.is_normal() => binding.gaits.push((clip, gait.speed)),
                Some(_) => fault(format!(
                    "Gaits, item {at}: Speed is {}. Give the speed that `{}` was made for",
                    gait.speed, gait.clip
                )),
                None => fault(format!("Gaits, item {at}: {}", lacks(&gait.clip))),
            }
        }
        for (at, row) in script.one_shots.iter().enumerate() {
            let mut fault = |text| fault(format!("One Shots, item {at}: {text}"));
            let trigger = names.trigger(&row.when);
            let trigger = trigger.map_err(|why| fault(format!("When `{}` {why}", row.when)));
            let clip = row.clip_names().find_map(find);
            let clip = clip.ok_or_else(|| fault(lacks(&row.clip)));
            if let (Ok(trigger), Ok(clip)) = (trigger, clip) {
                let is_outside = || !is_under(nodes, binding.player.to_base(), *script.model);
                if matches!(trigger, Trigger::Died) && is_outside() {
                    fault("the Model outlives the actor to play this. Put the Animation Player under it".into());
                }
                binding.one_shots.push(Playback::new(row, trigger, clip));
            }
        }
        for (at, aim) in script.aim_bones.iter().enumerate() {
            if nodes(aim.bone).is_none() {
                fault(format!("Aim Bones, item {at}: Bone is empty. Assign one"));
            }
        }
        (binding, faults)
    }
}

fn is_under<'a>(
    nodes: &dyn Fn(Handle<Node>) -> Option<&'a Node>,
    node: Handle<Node>,
    top: Handle<Node>,
) -> bool {
    let mut line = std::iter::successors(Some(node), |&node| Some(nodes(node)?.parent()));
    top.is_some() && line.any(|node| node == top)
}

/// Each use of a parameter, with a value of the kind that is wanted there. The machine's own list is
/// no help: the engine lets a name be used that is not in it.
pub(super) fn parameters_of(machine: &Machine) -> Vec<(String, Parameter)> {
    let mut used = Vec::new();
    for layer in machine.layers() {
        let mut rules = Vec::from_iter(layer.transitions().iter().map(Transition::condition));
        while let Some(rule) = rules.pop() {
            match rule {
                LogicNode::Parameter(name) => used.push((name.clone(), Parameter::Rule(false))),
                LogicNode::And(AndNode { lhs, rhs })
                | LogicNode::Or(OrNode { lhs, rhs })
                | LogicNode::Xor(XorNode { lhs, rhs }) => rules.extend([&**lhs, &**rhs]),
                LogicNode::Not(not) => rules.push(&not.lhs),
                LogicNode::IsAnimationEnded(_) => {}
            }
        }
        for node in layer.nodes().iter() {
            match node {
                PoseNode::PlayAnimation(_) => {}
                PoseNode::BlendAnimations(blend) => {
                    for pose in &blend.pose_sources {
                        if let PoseWeight::Parameter(name) = &pose.weight {
                            used.push((name.clone(), Parameter::Weight(0.0)));
                        }
                    }
                }
                PoseNode::BlendAnimationsByIndex(blend) => {
                    used.push((blend.index_parameter.clone(), Parameter::Index(0)));
                }
                PoseNode::BlendSpace(space) => used.push((
                    space.sampling_parameter().into(),
                    Parameter::SamplingPoint(Vector2::zeros()),
                )),
            }
        }
    }
    used
}
