//! The script that animates a character from what is replicated.

mod binding;
mod clip_names;
mod machine;
mod motion;
mod one_shot;
mod padding;
mod skeleton;
mod value;
mod views;
mod watch;

use std::{collections::BTreeSet, sync::Mutex};

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    scene::{
        animation::{AnimationPlayer, AnimationPoseExt, absm::AnimationBlendingStateMachine},
        graph::Graph,
        node::Node,
    },
    script::ScriptTrait,
};
use muster_derive::actor_script;
use muster_world::{Actor, NamedField, Quat, Vec3};
use strum_macros::{AsRefStr, EnumString, VariantNames};

pub use self::one_shot::OneShot;
use self::{binding::Binding, motion::Motion, skeleton::RestPose, value::Reading, views::Views};
pub(crate) use self::{clip_names::words, one_shot::ActorEvent, value::Vocabulary};
use crate::presentation::actor_script::{ActorScript, PresentContext};

/// The most that a gait is sped up.
const MAX_GAIT_RATE: f32 = 2.5;

/// Animates a model from the actor's replicated state. Each parameter that the state machine uses
/// is set by its name, such as `speed`, `crouched` or `points < 30`.
#[actor_script("7d1f3a96-c04e-4b28-9e67-a5b8d2c41f03")]
#[derive(Default)]
#[non_exhaustive]
pub struct CharacterAnimator {
    /// The node that holds the meshes and the bones.
    pub model: InheritableVariable<Handle<Node>>,

    /// Which views show the model.
    pub shown_to: InheritableVariable<ShownTo>,

    /// An Animation Blending State Machine. The clips are those of its Animation Player.
    pub state_machine: InheritableVariable<Handle<Node>>,

    /// Clips that play once, over the state machine, when something happens.
    pub one_shots: InheritableVariable<Vec<OneShot>>,

    /// Clips that play faster or slower with the actor's speed, so that the feet do not slide.
    pub gaits: InheritableVariable<Vec<GaitClip>>,

    /// Bones that bend to aim up and down, from the waist outward.
    pub aim_bones: InheritableVariable<Vec<AimBone>>,

    /// A bone that turns the legs the way that they run, for a model with no sideways clips. The
    /// first aim bone turns back, and the gaits play in reverse while the actor backs away.
    pub hips: InheritableVariable<Handle<Node>>,

    /// The bone that is left out of its own player's view of a model that is shown to Everyone.
    pub head: InheritableVariable<Handle<Node>>,

    #[reflect(hidden)]
    #[visit(skip)]
    live: Option<Live>,
}

/// Which views show a [`CharacterAnimator`]'s model.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "2c9e5b70-18fa-4d63-b4a1-6e0d7f93c852")]
#[non_exhaustive]
pub enum ShownTo {
    /// A body: every view but the one that looks out of it.
    #[default]
    Others,
    /// A body that its own player sees too, without its head.
    Everyone,
    /// First-person arms: only the view that looks out of the actor, at whose camera they are kept.
    Owner,
}

/// A clip of walking, running or climbing, in a [`CharacterAnimator`].
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "b3a64d18-7f25-4c90-8d3e-1c5f0a92e7b4")]
#[visit(optional)]
#[non_exhaustive]
pub struct GaitClip {
    /// Its name in the Animation Player.
    pub clip: String,
    /// The speed at which it plays as it was made, in metres a second. With Hips, that of a clip
    /// which goes backward is negative.
    #[reflect(display_name = "Speed (m/s)", step = 0.1)]
    pub speed: f32,
}

/// A bone that follows the aim, in a [`CharacterAnimator`].
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "49e0c7d2-a6b3-4815-9f7c-d82b35e1a069")]
#[visit(optional)]
#[non_exhaustive]
pub struct AimBone {
    /// The bone.
    pub bone: Handle<Node>,
    /// The share of the angle by which it bends, on top of the bones that it is under.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.05)]
    pub share: f32,
}

impl AimBone {
    /// A bone that bends by `share` of the angle.
    pub fn new(bone: Handle<Node>, share: f32) -> Self {
        Self { bone, share }
    }
}

/// What is carried from one frame to the next.
#[derive(Clone, Debug)]
struct Live {
    binding: Binding,
    rest: RestPose,
    motion: Motion,
    views: Views,
}

impl Actor for CharacterAnimator {
    type State = ();
}

impl ActorScript for CharacterAnimator {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let mut live = self.live.take().unwrap_or_else(|| self.start(ctx));
        live.motion.follow(ctx);
        live.rest.restore(&mut ctx.scene.graph);
        self.play(&mut live, ctx);
        self.bend(&live.motion, ctx);
        live.views.update(self, ctx);
        self.live = Some(live);
    }

    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        let Some(live) = &mut self.live else { return };
        let player = live.binding.player;
        for shot in &mut live.binding.one_shots {
            if let Some(clip) = shot
                .last_clip(ctx)
                .filter(|_| *self.shown_to != ShownTo::Owner)
            {
                views::leave_body(ctx, *self.model, player, clip);
            }
        }
        // A placed actor may come back.
        live.motion.reset();
    }
}

impl CharacterAnimator {
    /// What is wrong with it, in an actor that has `names`.
    pub(crate) fn faults<'a>(
        &self,
        nodes: &dyn Fn(Handle<Node>) -> Option<&'a Node>,
        names: &Vocabulary<'_>,
    ) -> Vec<String> {
        Binding::new(self, nodes, names).1
    }

    fn start(&self, ctx: &mut PresentContext<'_>) -> Live {
        static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let names = Vocabulary {
            fields: NamedField::of_actor(ctx.world, ctx.id),
            events: ctx.actor_events,
        };
        let graph = &ctx.scene.graph;
        let (binding, faults) = Binding::new(self, &|node| graph.try_get_node(node).ok(), &names);
        let prefab = ctx.prefab_of(ctx.id).and_then(|it| ctx.map().prefab(it));
        let prefab = prefab.map_or("", |prefab| prefab.name());
        for fault in faults.iter().map(|fault| format!("`{prefab}`: {fault}")) {
            if (REPORTED.lock()).is_ok_and(|mut reported| reported.insert(fault.clone())) {
                tracing::warn!("{fault}");
            }
        }

        // The engine would pose the bones after this script has, and undo the aim and the one-shots.
        let graph = &mut ctx.scene.graph;
        if let Some(machine) = machine_mut(graph, *self.state_machine) {
            machine.set_enabled(false);
        }
        let mut posed = Vec::from_iter(self.aim_bones.iter().map(|aim| aim.bone));
        posed.extend([*self.hips, *self.model]);
        if let Ok(player) = graph.try_get_mut(binding.player) {
            player.set_auto_apply(false);
            let tracks = player.animations().iter();
            let tracks = tracks.flat_map(|clip| clip.track_bindings().values());
            posed.extend(tracks.map(|track| track.target()));
        }
        Live {
            rest: RestPose::of(graph, posed),
            motion: Motion::new(&names),
            views: Views::default(),
            binding,
        }
    }

    /// Runs the state machine, and then the one-shots.
    fn play(&self, live: &mut Live, ctx: &mut PresentContext<'_>) {
        let reading = Reading {
            world: ctx.world,
            actor: ctx.id,
            motion: &live.motion,
        };
        let (graph, binding) = (&mut ctx.scene.graph, &mut live.binding);
        let Some(node) = machine_mut(graph, *self.state_machine) else {
            return;
        };
        let mut machine = std::mem::take(node.machine_mut().get_value_mut_silent());
        for parameter in &binding.parameters {
            machine.set_parameter(&parameter.name, parameter.read(&reading));
        }
        if let Ok(player) = graph.try_get_mut(binding.player) {
            let clips = player.animations_mut().get_value_mut_silent();
            let pace = live.motion.pace(self.hips.is_some());
            for &(clip, speed) in &binding.gaits {
                if let Ok(clip) = clips.try_get_mut(clip) {
                    clip.set_speed((pace / speed).clamp(-MAX_GAIT_RATE, MAX_GAIT_RATE));
                }
            }
            machine.evaluate_pose(clips, ctx.dt).apply(graph);
        }
        if let Some(node) = machine_mut(graph, *self.state_machine) {
            *node.machine_mut().get_value_mut_silent() = machine;
        }
        for shot in &mut binding.one_shots {
            shot.listen(&reading, ctx.events, ctx.dt);
            shot.play(graph, binding.player, ctx.dt);
        }
    }

    /// Turns the legs the way that they go, and the upper body to the aim.
    fn bend(&self, motion: &Motion, ctx: &mut PresentContext<'_>) {
        let at = ctx.transform(ctx.id).unwrap_or_default();
        let graph = &mut ctx.scene.graph;
        let twist = Quat::from_axis_angle(at.rotation * Vec3::Y, motion.twist);
        skeleton::turn(graph, *self.hips, twist);
        if let Some(waist) = self.aim_bones.first()
            && skeleton::is_under(graph, waist.bone, *self.hips)
        {
            skeleton::turn(graph, waist.bone, twist.inverse());
        }
        for aim in self.aim_bones.iter() {
            let bend = Quat::from_axis_angle(at.rotation * Vec3::X, -motion.aim * aim.share);
            skeleton::turn(graph, aim.bone, bend);
        }
    }
}

type Player = Handle<AnimationPlayer>;

fn machine_mut(graph: &mut Graph, at: Handle<Node>) -> Option<&mut AnimationBlendingStateMachine> {
    graph.try_get_node_mut(at).ok()?.cast_mut()
}

/// Lets an Inspector show the script's fields.
pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<ShownTo, _>();
    editors.register_inheritable_inspectable::<OneShot>();
    editors.register_inheritable_vec_collection::<OneShot>();
    editors.register_inheritable_inspectable::<GaitClip>();
    editors.register_inheritable_vec_collection::<GaitClip>();
    editors.register_inheritable_inspectable::<AimBone>();
    editors.register_inheritable_vec_collection::<AimBone>();
}
