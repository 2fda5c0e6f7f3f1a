//! The soldier's clips, as keyframes. `cargo xtask assets` stores them in its prefab, where they can
//! be edited. A prefab that was saved without any is given them as it spawns.

use std::{
    f32::consts::{PI, TAU},
    hash::{DefaultHasher, Hash, Hasher},
};

use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{
        Uuid,
        math::curve::{CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{animation::prelude::*, base::BaseBuilder, graph::Graph, node::Node},
};
use fyrox_muster::{
    prelude::*,
    scripts::{AimBone, CharacterAnimator, OneShot, ShownTo},
};

use super::{ArsenalLook, Figure};

/// A clip's name, its seconds, how many keys follow its first, and its pose at each share of it.
type Clip<const N: usize> = (&'static str, f32, u8, fn(f32) -> [Vec3; N]);

/// The model's offset, and then the angles of the left thigh and shin, the right ones, the torso,
/// the head and the arms. A positive angle about X tips a limb's top forward, and so its foot back.
fn body(offset: [f32; 2], legs: [[f32; 2]; 2], lean: f32, sway: f32, arms: f32) -> [Vec3; 8] {
    let [a, b, c, d] = [legs[0][0], legs[0][1], legs[1][0], legs[1][1]].map(|it| Vec3::X * it);
    let torso = Vec3::new(lean, sway, 0.0);
    let arms = Vec3::new(arms - lean, -0.5 * sway, 0.0);
    [
        Vec3::new(0.0, offset[0], offset[1]),
        a,
        b,
        c,
        d,
        torso,
        -torso,
        arms,
    ]
}

/// Both legs, half a stride apart.
fn stride(share: f32, leg: fn(f32) -> [f32; 2]) -> [[f32; 2]; 2] {
    [leg(share * TAU), leg(share * TAU + PI)]
}

fn wave(share: f32) -> f32 {
    (share * TAU).sin()
}

/// Quickly out to 1, and slowly back to 0.
fn blow(share: f32) -> f32 {
    ((1.0 - share).powi(2) * PI).sin()
}

const STILL: [[f32; 2]; 2] = [[0.0; 2]; 2];

// The torso leans little, so that the head stays inside its hit shape.
const BODY: &[Clip<8>] = &[
    ("Idle", 3.0, 4, |at| {
        body([0.0; 2], [[-0.08, 0.14]; 2], 0.012 * wave(at), 0.0, 0.0)
    }),
    ("Run", 0.51, 12, |at| {
        let leg = |it: f32| {
            [
                -0.23 - 0.7 * it.sin(),
                0.34 + 1.15 * (it + 0.5).cos().max(0.0),
            ]
        };
        let (dip, bounce) = (-0.05 * wave(at).powi(2), 0.04 * wave(2.0 * at));
        body([dip, 0.0], stride(at, leg), 0.08, 0.12 * wave(at), bounce)
    }),
    ("Crouch", 1.0, 0, |_| {
        body([-0.54, -0.17], [[-1.95, 2.2], [-0.85, 2.35]], 0.5, 0.0, 0.0)
    }),
    ("Crouch Walk", 0.5, 8, |at| {
        let leg = |it: f32| {
            [
                -1.5 - 0.42 * it.sin(),
                2.3 + 0.15 * it.cos() - 0.1 * it.sin(),
            ]
        };
        body([-0.5, -0.2], stride(at, leg), 0.6, 0.08 * wave(at), 0.0)
    }),
    ("Fall", 1.0, 0, |_| {
        body([0.0; 2], [[-1.03, 1.49], [0.02, 0.99]], 0.0, 0.0, 0.0)
    }),
    ("Climb", 0.5, 8, |at| {
        let leg = |it: f32| [-0.85 - 0.5 * it.sin(), 1.1 + 0.6 * it.sin()];
        body([0.0; 2], stride(at, leg), 0.05, 0.15 * wave(at), 0.0)
    }),
    ("Tread Water", 1.0, 8, |at| {
        let leg = |it: f32| [0.15 - 0.35 * it.sin(), 0.6 + 0.4 * it.cos()];
        body([0.0; 2], stride(at, leg), 0.1, 0.05 * wave(at), 0.0)
    }),
];

/// These are added to whatever else it does.
const BODY_ONCE: &[Clip<8>] = &[
    ("Land", 0.3, 4, |at| {
        body(
            [-0.08 * blow(at), 0.0],
            [[-0.42 * blow(at), 0.8 * blow(at)]; 2],
            0.0,
            0.0,
            0.0,
        )
    }),
    ("Shoot", 0.12, 3, |at| {
        body([0.0; 2], STILL, 0.0, 0.0, -0.05 * blow(at))
    }),
    ("Melee", 0.4, 6, |at| {
        let mut pose = body([0.0; 2], STILL, 0.0, 0.5 * blow(at), 0.0);
        pose[7].y = 0.5 * blow(at);
        pose
    }),
    ("Reload", 0.15, 1, |at| {
        body([0.0; 2], STILL, 0.0, 0.0, 0.4 * at)
    }),
    ("Hurt", 0.25, 3, |at| {
        body([0.0; 2], STILL, -0.12 * blow(at), 0.0, 0.0)
    }),
];

/// The hands' offset and angles, dipped by this much.
fn dipped(by: f32) -> [Vec3; 2] {
    [Vec3::Y * -0.01 * by, Vec3::new(0.2, 0.15, 0.0) * by]
}

const HANDS: &[Clip<2>] = &[
    ("Idle", 1.0, 0, |_| dipped(0.0)),
    ("Run", 0.51, 8, |at| {
        [
            Vec3::new(0.003 * wave(at), 0.002 * wave(2.0 * at + 0.25), 0.0),
            Vec3::ZERO,
        ]
    }),
    ("Fall", 1.0, 0, |_| dipped(0.0)),
];

const HANDS_ONCE: &[Clip<2>] = &[
    ("Melee", 0.4, 6, |at| {
        [
            Vec3::new(-0.03, 0.0, 0.04) * blow(at),
            Vec3::new(-0.1, 0.6, 0.0) * blow(at),
        ]
    }),
    ("Reload", 0.2, 4, |at| dipped(1.0 - (1.0 - at).powi(3))),
    ("Draw", 0.3, 12, |at| {
        dipped(if at > 0.0 {
            4.0 * (1.0 - at).powi(3)
        } else {
            0.0
        })
    }),
];

/// When each of those plays. The other names are for the clips of a model that a pawn is made of.
const ONE_SHOTS: [(&str, &str); 5] = [
    ("shots", "Shoot, Fire, Shot"),
    ("swings", "Melee, Punch, Attack, Slash"),
    ("reload", "Reload"),
    ("held", "Draw, Equip"),
    ("wounded", "Hurt, Hit"),
];

impl Figure {
    /// Adds clips for its joints under its model, and gives the script that plays them.
    pub fn add_clips(&self, graph: &mut Graph, motor: &CharacterMotor) -> CharacterAnimator {
        let mut animator = CharacterAnimator::default();
        (*animator.model, *animator.hips, *animator.head) = (self.model, self.hips, self.head);
        let shares = [(self.torso, 0.15), (self.head, 0.55), (self.arms, 0.85)];
        let shares = shares.into_iter().filter(|it| graph.is_valid_handle(it.0));
        *animator.aim_bones = shares.map(|it| AimBone::new(it.0, it.1)).collect();
        let joints = [
            self.model,
            self.left_thigh,
            self.left_shin,
            self.right_thigh,
            self.right_shin,
            self.torso,
            self.head,
            self.arms,
        ];
        animate(graph, animator, joints, [BODY, BODY_ONCE], motor)
    }
}

impl ArsenalLook {
    /// Adds clips for its hands under its view, and gives the script that plays them.
    pub fn add_clips(&self, graph: &mut Graph, motor: &CharacterMotor) -> CharacterAnimator {
        let mut animator = CharacterAnimator::default();
        (*animator.model, *animator.shown_to) = (self.view, ShownTo::Owner);
        animate(graph, animator, [self.hands; 2], [HANDS, HANDS_ONCE], motor)
    }
}

/// The first of `joints` is moved, and the rest are turned.
fn animate<const N: usize>(
    graph: &mut Graph,
    mut animator: CharacterAnimator,
    joints: [Handle<Node>; N],
    [looped, once]: [&[Clip<N>]; 2],
    motor: &CharacterMotor,
) -> CharacterAnimator {
    let mut clips = AnimationContainer::new();
    for (all, is_looped) in [(looped, true), (once, false)] {
        for clip in all {
            clips.add(keyed(graph, clip, joints, is_looped));
        }
    }
    let model = graph
        .try_get_node(*animator.model)
        .map_or("", |it| it.name());
    let base = BaseBuilder::new().with_name(format!("{model} clips"));
    let player = AnimationPlayerBuilder::new(base).with_animations(clips);
    let player = player.with_auto_apply(false).build(graph);
    graph.link_nodes(player, *animator.model);
    *animator.one_shots = Vec::from_iter(ONE_SHOTS.map(|(when, clip)| {
        let mut row = OneShot::new(when, clip);
        (row.additive, row.lasts) = (true, when == "reload");
        row
    }));
    animator.make_state_machine(graph, player, motor);
    animator
}

fn keyed<const N: usize>(
    graph: &Graph,
    &(name, seconds, keys, pose): &Clip<N>,
    joints: [Handle<Node>; N],
    is_looped: bool,
) -> Animation {
    // The engine's are random, and the prefab would differ each time that it is made.
    let mut hasher = DefaultHasher::new();
    (name, N).hash(&mut hasher);
    let mut ids = (1..).map(|count| Uuid::from_u64_pair(hasher.finish(), count));
    let mut id = || ids.next().unwrap_or_default();

    let mut clip = Animation::default();
    clip.set_tracks_data(Resource::new_ok(
        id(),
        ResourceKind::Embedded,
        Default::default(),
    ));
    clip.set_name(name);
    clip.set_loop(is_looped).set_time_slice(0.0..seconds);
    let shares = (0..=keys).map(|key| f32::from(key) / f32::from(keys.max(1)));
    let poses = Vec::from_iter(shares.map(|share| (share * seconds, pose(share))));
    for (at, joint) in joints.into_iter().enumerate() {
        let is_moved = is_looped || poses.iter().any(|pose| pose.1[at] != Vec3::ZERO);
        let Some(node) = graph.try_get_node(joint).ok().filter(|_| is_moved) else {
            continue;
        };
        let (mut track, rest) = match at {
            0 => (
                Track::new_position(),
                (**node.local_transform().position()).into(),
            ),
            _ => (Track::new_rotation(), Vec3::ZERO),
        };
        track.set_id(id());
        for (axis, curve) in track
            .data_container_mut()
            .curves_mut()
            .iter_mut()
            .enumerate()
        {
            let is_still = poses
                .iter()
                .all(|it| it.1[at][axis] == poses[0].1[at][axis]);
            let poses = poses.iter().take(if is_still { 1 } else { usize::MAX });
            curve.keys = Vec::from_iter(poses.map(|&(location, pose)| CurveKey {
                id: id(),
                location,
                value: (rest + pose[at])[axis],
                kind: CurveKeyKind::Linear,
            }));
            curve.id = id();
        }
        clip.add_track_with_binding(TrackBinding::new(joint), track);
    }
    clip
}

/// The animator of a model that has none in its prefab. `None` until that is known.
#[derive(Clone, Debug, Default)]
pub(super) struct SpareAnimator(Option<Option<CharacterAnimator>>);

impl SpareAnimator {
    pub fn present(
        &mut self,
        ctx: &mut PresentContext<'_>,
        model: Handle<Node>,
        add_clips: impl FnOnce(&mut Graph, &CharacterMotor) -> CharacterAnimator,
    ) {
        let spare = self.0.get_or_insert_with(|| {
            let soldier = ctx.world().part::<crate::Soldier>(ctx.id)?;
            let graph = &mut ctx.scene.graph;
            let nodes = graph.traverse_iter(ctx.node);
            let animators = nodes.flat_map(|(_, node)| node.try_get_scripts());
            let models = Vec::from_iter(animators.map(|it: &CharacterAnimator| *it.model));
            (graph.is_valid_handle(model) && !models.contains(&model))
                .then(|| add_clips(graph, &soldier.motor))
        });
        if let Some(animator) = spare {
            animator.present(&(), ctx);
        }
    }
}
