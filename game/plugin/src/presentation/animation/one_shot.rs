//! Clips that play once when something happens.

use std::{fmt, sync::Arc};

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPose},
        graph::Graph,
        node::Node,
    },
};
use muster_world::{ActorId, Event, EventKind, Message, World};

use super::{
    Player, Vocabulary, skeleton,
    value::{Reading, Value, squashed},
    watch::Watch,
};
use crate::presentation::actor_script::PresentContext;

/// Seconds in which a clip takes over, and in which it lets go.
const FADE: (f32, f32) = (0.06, 0.15);

/// A clip that a [`CharacterAnimator`](super::CharacterAnimator) plays once, whatever is rolled back
/// and replayed.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "e85c20b7-3d91-4f6a-a2c8-07b4f6d1935e")]
#[visit(optional)]
#[non_exhaustive]
pub struct OneShot {
    /// An event, such as `died`. Or a value: a number plays the clip as it changes, and anything
    /// else as it becomes true.
    pub when: String,
    /// Its name in the Animation Player. Of several with commas between, the first that is there.
    pub clip: String,
    /// It moves only this bone and those under it. Empty: all.
    pub bone: Handle<Node>,
    /// Whether it adds its movement from its first frame to the pose, and does not replace that.
    pub additive: bool,
    /// Whether it lasts for just as long as its value is true: cut short, or held in its last frame.
    pub lasts: bool,
}

impl OneShot {
    /// One that takes over the whole model for as long as the clip is.
    pub fn new(when: impl Into<String>, clip: impl Into<String>) -> Self {
        Self {
            when: when.into(),
            clip: clip.into(),
            ..Self::default()
        }
    }

    pub(crate) fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.clip.split(',').map(str::trim)
    }
}

type Subject = dyn Fn(&EventKind, &World) -> Option<ActorId> + Send + Sync;

/// One of a game's own events, and how to tell which actor it happened to.
#[derive(Clone)]
pub(crate) struct ActorEvent {
    name: &'static str,
    subject: Arc<Subject>,
}

impl ActorEvent {
    pub fn of<M: Message + 'static>(subject: fn(&M, &World) -> Option<ActorId>) -> Self {
        Self {
            name: M::NAME,
            subject: Arc::new(move |event, world| match event {
                EventKind::Game(message) => subject(&message.get()?, world),
                _ => None,
            }),
        }
    }
}

impl fmt::Debug for ActorEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Trigger {
    Spawned,
    Killed,
    Died,
    Game(ActorEvent),
    Value(Value),
}

const EVENTS: [(&str, Trigger); 3] = [
    ("spawned", Trigger::Spawned),
    ("killed", Trigger::Killed),
    ("died", Trigger::Died),
];

impl Vocabulary<'_> {
    pub(super) fn trigger(&self, text: &str) -> Result<Trigger, String> {
        let own = self.events.iter();
        let own = own.map(|event| (event.name, Trigger::Game(event.clone())));
        let events = Vec::from_iter(EVENTS.into_iter().chain(own));
        if let Some((_, event)) = events.iter().find(|it| squashed(it.0) == squashed(text)) {
            return Ok(event.clone());
        }
        self.value(text).map(Trigger::Value).map_err(|fault| {
            let names = Vec::from_iter(events.iter().map(|event| event.0));
            format!("{fault}. The events are {}", names.join(", "))
        })
    }

    pub(crate) fn can_trigger(&self, text: &str) -> bool {
        self.trigger(text).is_ok()
    }
}

/// A [`OneShot`] of one actor.
#[derive(Clone, Debug)]
pub(super) struct Playback {
    row: OneShot,
    trigger: Trigger,
    clip: Handle<Animation>,
    watch: Watch,
    /// The actor's player, who is still known when the actor has gone.
    owner: Option<muster_world::PlayerIndex>,
    has_died: bool,
    is_due: bool,
    is_held: bool,
    is_playing: bool,
    weight: f32,
    first_frame: AnimationPose,
}

impl Playback {
    pub fn new(row: &OneShot, trigger: Trigger, clip: Handle<Animation>) -> Self {
        let is_flag = matches!(&trigger, Trigger::Value(value) if value.is_flag());
        Self {
            row: OneShot {
                lasts: row.lasts && is_flag,
                ..row.clone()
            },
            trigger,
            clip,
            watch: Watch::default(),
            owner: None,
            has_died: false,
            is_due: false,
            is_held: false,
            is_playing: false,
            weight: 0.0,
            first_frame: AnimationPose::default(),
        }
    }

    /// Notes whether it is to start in this frame.
    pub fn listen(&mut self, reading: &Reading<'_>, events: &[Event], dt: f32) {
        let (world, actor) = (reading.world, reading.actor);
        self.owner = world.owner(actor).map(|player| player.index);
        let Trigger::Value(value) = &self.trigger else {
            self.is_due = self.is_told(world, actor, events);
            self.has_died |= self.is_due && matches!(self.trigger, Trigger::Died);
            return;
        };
        let is_true = value.is_true(reading);
        let now = match value.is_flag() {
            true => u8::from(is_true).into(),
            false => value.read(reading),
        };
        let is_news = (self.watch).is_news(now, muster_world::rollbacks(world, actor), dt);
        self.is_due = is_news && (is_true || !value.is_flag());
        self.is_held = is_true || self.watch.expects(1.0);
    }

    fn is_told(&self, world: &World, actor: ActorId, events: &[Event]) -> bool {
        let is_owner = |player| self.owner == Some(player);
        events
            .iter()
            .any(|event| match (&self.trigger, &event.kind) {
                (Trigger::Spawned, EventKind::Spawn(spawn)) => is_owner(spawn.player),
                (Trigger::Killed, EventKind::Elimination(it)) => it.killer.is_some_and(is_owner),
                (Trigger::Died, EventKind::Elimination(it)) => is_owner(it.victim),
                (Trigger::Game(own), kind) => (own.subject)(kind, world) == Some(actor),
                _ => false,
            })
    }

    /// For an actor that has gone: the clip, if it is of dying and the actor has.
    pub fn last_clip(&mut self, ctx: &PresentContext<'_>) -> Option<Handle<Animation>> {
        let has_died = std::mem::take(&mut self.has_died) || self.is_told(ctx, ctx.id, ctx.events);
        (self.watch, self.is_playing, self.weight) = (Watch::default(), false, 0.0);
        (has_died && matches!(self.trigger, Trigger::Died)).then_some(self.clip)
    }

    /// Moves the bones, if it is playing or fading.
    pub fn play(&mut self, graph: &mut Graph, player: Player, dt: f32) {
        if !self.is_due && !self.is_playing && self.weight == 0.0 {
            return;
        }
        let Ok(player) = graph.try_get_mut(player) else {
            return;
        };
        let clips = player.animations_mut().get_value_mut_silent();
        let Ok(clip) = clips.try_get_mut(self.clip) else {
            return;
        };
        if self.is_due {
            clip.set_loop(false).rewind().tick(0.0);
            clip.pose().clone_into(&mut self.first_frame);
            self.is_playing = true;
            self.weight = self.weight.max(self.row.additive.into());
        }
        self.is_playing &= match self.row.lasts {
            true => self.is_held,
            false => self.is_due || !clip.has_ended(),
        };
        let change = if self.is_playing {
            dt / FADE.0
        } else {
            -dt / FADE.1
        };
        self.weight = (self.weight + change).clamp(0.0, 1.0);
        // The engine poses a clip before it moves its clock on.
        clip.tick(dt);
        clip.tick(0.0);
        let pose = clip.pose().clone();
        for (&bone, pose) in pose.poses() {
            if self.row.bone.is_none() || skeleton::is_under(graph, bone, self.row.bone) {
                let base = self.first_frame.poses().get(&bone);
                let base = base.filter(|_| self.row.additive);
                skeleton::overlay(graph, pose, base, self.weight);
            }
        }
    }
}
