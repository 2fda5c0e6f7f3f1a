//! Making a state machine of a model's clips, by their names.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::TAU,
};

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer, absm::prelude::*},
        base::BaseBuilder,
        graph::Graph,
        node::Node,
    },
};
use muster_world::CharacterMotor;

use super::{
    CharacterAnimator, GaitClip, OneShot,
    binding::parameters_of,
    clip_names::{Pace, Role, Stance, Way, is_form_of, role_of, words},
    padding::pad,
};

/// Seconds from one state to another.
const TRANSITION: f32 = 0.14;
/// A sprint's speed, and a walk's beside a run and alone, as shares of the motor's Run Speed.
const SPRINT: f32 = 1.4;
const WALK: (f32, f32) = (0.3, 0.5);

type Clip = Handle<Animation>;

/// Each state but the last has a rule, and gives way to those before it. No stance is the air.
const STATES: [(&str, &str, Option<Stance>); 5] = [
    ("Climb", "climbing", Some(Stance::Climbing)),
    ("Swim", "swimming", Some(Stance::Swimming)),
    ("Crouch", "crouched", Some(Stance::Crouching)),
    ("Air", "airborne", None),
    ("Stand", "", Some(Stance::Standing)),
];

impl CharacterAnimator {
    /// Makes its state machine and its gaits of the clips in `player`, by their names: `Idle`,
    /// `Run`, `Crouch Walk`. Set [`model`](Self::model) first, for the machine goes under it.
    ///
    /// Of the [`one_shots`](Self::one_shots) it keeps those that a clip's name fits, and adds those
    /// of jumping, landing and dying. It clears [`hips`](Self::hips) if there are sideways clips.
    /// The result has a line for each clip that says what became of it, and one for what is lacking.
    pub fn make_state_machine(
        &mut self,
        graph: &mut Graph,
        player: Handle<Node>,
        motor: &CharacterMotor,
    ) -> Vec<String> {
        let clips = graph.try_get_of_type::<AnimationPlayer>(player).into_iter();
        let clips = clips.flat_map(|player| player.animations().pair_iter());
        let names = BTreeMap::from_iter(clips.map(|(clip, it)| (clip, it.name().to_owned())));
        let mut fates = BTreeMap::new();
        self.keep_one_shots(&names, &mut fates);
        let roles = cast(&names, &mut fates);
        self.add_one_shots(&roles, &names, &mut fates);

        let has = |pace, way| roles.contains_key(&Role::Move(Stance::Standing, pace, way));
        let ways = [Way::Forward, Way::Backward, Way::Left, Way::Right];
        let strafes = |pace| ways.iter().all(|&way| has(pace, way));
        let strafes = strafes(Pace::Run) || strafes(Pace::Walk) && !has(Pace::Run, Way::Forward);
        if strafes {
            *self.hips = Handle::NONE;
        }
        let mut builder = Builder {
            roles: &roles,
            motor,
            strafes,
            reverses: self.hips.is_some(),
            layer: MachineLayer::new(),
            state: Handle::NONE,
            used: BTreeSet::new(),
            gaits: Vec::new(),
        };
        let lacking = builder.add_states();
        let gait = |&(clip, speed): &(Clip, f32)| GaitClip {
            clip: names[&clip].clone(),
            speed,
        };
        *self.gaits = builder.gaits.iter().map(gait).collect();
        for (role, clip) in &roles {
            let unused =
                "not used: it needs clips for forward, backward, left and right at its pace";
            let is_used = builder.used.contains(clip);
            let fate = if is_used {
                role.describe()
            } else {
                unused.into()
            };
            fates.entry(*clip).or_insert(fate);
        }
        pad(graph, player, &builder.used);

        let mut machine = Machine::default();
        builder.layer.set_name("Body");
        machine.add_layer(builder.layer);
        for (name, value) in parameters_of(&machine) {
            machine.set_parameter(&name, value);
        }
        let node = AnimationBlendingStateMachineBuilder::new(BaseBuilder::new())
            .with_machine(machine)
            .with_animation_player(player.transmute());
        let node = graph.add_node(node.build_node());
        if let Ok(model) = graph.try_get_node(*self.model) {
            let name = format!("{} state machine", model.name());
            graph[node].set_name(name);
            graph.link_nodes(node, *self.model);
        }
        *self.state_machine = node;

        let unknown = "not used: its name says nothing of when to play it";
        let lines = names.iter().map(|(clip, name)| {
            format!(
                "{name}: {}",
                fates.get(clip).map_or(unknown, String::as_str)
            )
        });
        let lacking =
            (!lacking.is_empty()).then(|| format!("No clip is for {}.", lacking.join(", ")));
        lines.chain(lacking).collect()
    }

    /// Gives each one-shot the clip whose name has its own and the fewest other words.
    fn keep_one_shots(
        &mut self,
        names: &BTreeMap<Clip, String>,
        fates: &mut BTreeMap<Clip, String>,
    ) {
        self.one_shots.retain_mut(|row| {
            let fits = |name: &str| {
                let has = |stem: &String| words(name).iter().any(|it| is_form_of(it, stem));
                let mut wanted = row.clip_names().map(words);
                wanted.any(|stems| !stems.is_empty() && stems.iter().all(has))
            };
            let free = names.iter().filter(|(clip, name)| {
                !fates.contains_key(*clip) && role_of(name).is_none() && fits(name)
            });
            let Some((&clip, name)) = free.min_by_key(|(_, name)| words(name).len()) else {
                return false;
            };
            // The other spellings stay, for the next model that is made like this one.
            if row.clip_names().all(|known| known != name) {
                row.clip = format!("{name}, {}", row.clip);
            }
            fates.insert(clip, format!("once, on `{}`", row.when));
            true
        });
    }

    fn add_one_shots(
        &mut self,
        roles: &BTreeMap<Role, Clip>,
        names: &BTreeMap<Clip, String>,
        fates: &mut BTreeMap<Clip, String>,
    ) {
        let can_fall = roles.contains_key(&Role::Fall);
        let jump = if can_fall { "jumped" } else { "airborne" };
        for (role, when) in [
            (Role::Jump, jump),
            (Role::Land, "grounded"),
            (Role::Die, "died"),
        ] {
            let Some(clip) = roles.get(&role) else {
                continue;
            };
            let mut row = OneShot::new(when, &names[clip]);
            (row.lasts, row.additive) = (role == Role::Jump, role == Role::Land);
            // First, so that a shot in mid-air shows over the jump.
            self.one_shots.insert(0, row);
            fates.insert(*clip, format!("{}, once, on `{when}`", role.describe()));
        }
    }
}

/// The plainest clip for each role.
fn cast(
    names: &BTreeMap<Clip, String>,
    fates: &mut BTreeMap<Clip, String>,
) -> BTreeMap<Role, Clip> {
    let candidates = names
        .iter()
        .filter_map(|(&clip, name)| Some((role_of(name)?, clip)));
    let mut roles = BTreeMap::new();
    for ((role, _), clip) in BTreeSet::from_iter(candidates) {
        let chosen = *roles.entry(role).or_insert(clip);
        if chosen != clip {
            let fate = format!("not used: {} is for {}", names[&chosen], role.describe());
            fates.insert(clip, fate);
        }
    }
    roles
}

struct Builder<'a> {
    roles: &'a BTreeMap<Role, Clip>,
    motor: &'a CharacterMotor,
    /// Whether there are clips for all four ways.
    strafes: bool,
    /// Whether the gaits play in reverse while the actor backs away.
    reverses: bool,
    layer: MachineLayer,
    /// The state that is being made.
    state: Handle<State>,
    used: BTreeSet<Clip>,
    gaits: Vec<(Clip, f32)>,
}

type Pose = Handle<PoseNode>;

impl Builder<'_> {
    /// Says what there are no clips for.
    fn add_states(&mut self) -> Vec<String> {
        let (mut states, mut lacking) = (Vec::new(), Vec::new());
        let mut none_before = None;
        for (name, rule, stance) in STATES {
            self.state = self.layer.add_state(State::new(name, Handle::NONE));
            let root = match stance {
                Some(stance) => self.stance(stance),
                None => self.play(Role::Fall),
            };
            if root.is_none() && !rule.is_empty() {
                self.layer.states_mut().free(self.state);
                let jumps = stance.is_none() && self.roles.contains_key(&Role::Jump);
                lacking.extend((!jumps).then(|| format!("`{rule}`")));
                continue;
            }
            self.layer.state_mut(self.state).root = root.unwrap_or_default();
            self.arrange(root.unwrap_or_default(), &mut 20.0);
            self.layer.set_entry_state(self.state);
            let own = (!rule.is_empty()).then(|| LogicNode::Parameter(rule.into()));
            states.push((self.state, name, and(own.clone(), none_before.clone())));
            let lhs = own.map(Box::new);
            none_before = and(none_before, lhs.map(|lhs| LogicNode::Not(NotNode { lhs })));
        }
        for (at, &(from, name, _)) in states.iter().enumerate() {
            let (across, down) = (TAU * at as f32 / states.len() as f32).sin_cos();
            self.layer.state_mut(from).position = Vector2::new(1.1 + across, 1.1 - down) * 160.0;
            for (to, other, rule) in states.iter().filter(|other| other.0 != from) {
                let name = format!("{name} to {other}");
                let mut transition = Transition::new(&name, from, *to, TRANSITION, "");
                transition.set_condition(rule.clone().unwrap_or_default());
                self.layer.add_transition(transition);
            }
        }
        let runs = |role: &Role| matches!(role, Role::Move(Stance::Standing, _, Way::Forward));
        lacking.extend((!self.roles.keys().any(runs)).then(|| "walking or running".into()));
        let stands = self.roles.contains_key(&Role::Idle(Stance::Standing));
        lacking.extend((!stands).then(|| "standing still".into()));
        lacking
    }

    /// Its idle, and each pace over that from the speed at which it takes over.
    fn stance(&mut self, stance: Stance) -> Option<Pose> {
        let mut poses = Vec::from_iter(self.play(Role::Idle(stance)).map(|it| (it, String::new())));
        let mut slower = None;
        for pace in [Pace::Walk, Pace::Run, Pace::Sprint] {
            let speed = self.speed_of(stance, pace);
            let Some(pose) = self.pace(stance, pace, speed) else {
                continue;
            };
            let (from, to) = match slower.replace(speed) {
                None => (0.1, (speed * 0.6).max(0.3)),
                Some(slower) => (slower.midpoint(speed) - 0.5, slower.midpoint(speed) + 0.5),
            };
            poses.push((pose, format!("speed {from:.1}..{to:.1}")));
        }
        self.blend(poses)
    }

    fn speed_of(&self, stance: Stance, pace: Pace) -> f32 {
        let (motor, run) = (self.motor, Role::Move(stance, Pace::Run, Way::Forward));
        let speed = match (stance, pace) {
            (Stance::Crouching, _) => motor.crouch_speed,
            (Stance::Climbing, _) => motor.climb_speed,
            (Stance::Swimming, _) => motor.swim_speed,
            (_, Pace::Walk) if self.roles.contains_key(&run) => motor.run_speed * WALK.0,
            (_, Pace::Walk) => motor.run_speed * WALK.1,
            (_, Pace::Run) => motor.run_speed,
            (_, Pace::Sprint) => motor.run_speed * SPRINT,
        };
        ((speed * 10.0).round() / 10.0).max(0.1)
    }

    /// Its forward clip, and those of the other ways over that.
    fn pace(&mut self, stance: Stance, pace: Pace, speed: f32) -> Option<Pose> {
        let roles = self.roles;
        let has = |way| roles.contains_key(&Role::Move(stance, pace, way));
        let all = [
            (Way::Forward, ""),
            (Way::Left, "direction 0..-90"),
            (Way::Right, "direction 0..90"),
            (Way::Backward, "direction -90..-180"),
            (Way::Backward, "direction 90..180"),
        ];
        let two = [(Way::Forward, ""), (Way::Backward, "backing")];
        let strafes = self.strafes && all.iter().all(|way| has(way.0));
        let ways: &[_] = if strafes { &all } else { &two };
        let mut poses = Vec::new();
        for &(way, weight) in ways.iter().filter(|way| has(Way::Forward) && has(way.0)) {
            let role = Role::Move(stance, pace, way);
            let is_reversed = way == Way::Backward && self.reverses;
            // A swimmer's arms go on when it does not.
            if stance != Stance::Swimming && !self.used.contains(&roles[&role]) {
                (self.gaits).push((roles[&role], if is_reversed { -speed } else { speed }));
            }
            poses.extend(self.play(role).map(|pose| (pose, weight.into())));
        }
        self.blend(poses)
    }

    fn play(&mut self, role: Role) -> Option<Pose> {
        let clip = *self.roles.get(&role)?;
        self.used.insert(clip);
        Some(self.add(PoseNode::make_play_animation(clip)))
    }

    /// The engine starts from the first pose, and moves to each next by its weight.
    fn blend(&mut self, poses: Vec<(Pose, String)>) -> Option<Pose> {
        let [(first, _), rest @ ..] = &poses[..] else {
            return None;
        };
        if rest.is_empty() {
            return Some(*first);
        }
        let rest = (rest.iter()).map(|(pose, weight)| BlendPose::with_param_weight(weight, *pose));
        let poses = [BlendPose::with_constant_weight(1.0, *first)].into_iter();
        Some(self.add(PoseNode::make_blend_animations(poses.chain(rest).collect())))
    }

    fn add(&mut self, mut node: PoseNode) -> Pose {
        node.parent_state = self.state;
        self.layer.add_node(node)
    }

    /// Lays a state's nodes out for the editor, each to the right of its sources. Gives how far across it is.
    fn arrange(&mut self, pose: Pose, down: &mut f32) -> f32 {
        let (top, node) = (*down, self.layer.nodes().try_borrow(pose));
        let Ok(sources) = node.map(PoseNode::children) else {
            return 0.0;
        };
        *down += if sources.is_empty() { 100.0 } else { 0.0 };
        let after = sources.into_iter().map(|it| self.arrange(it, down) + 280.0);
        let across = after.fold(20.0, f32::max);
        self.layer.node_mut(pose).position = Vector2::new(across, top);
        across
    }
}

fn and(one: Option<LogicNode>, other: Option<LogicNode>) -> Option<LogicNode> {
    match (one.map(Box::new), other.map(Box::new)) {
        (Some(lhs), Some(rhs)) => Some(LogicNode::And(AndNode { lhs, rhs })),
        (one, other) => one.or(other).map(|rule| *rule),
    }
}
