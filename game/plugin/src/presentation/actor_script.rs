//! A Fyrox script that is also an actor, and how it shows itself.

use std::ops::Deref;

use fyrox::{
    core::{TypeUuidProvider, pool::Handle, uuid::Uuid},
    engine::SerializationContext,
    scene::{Scene, node::Node},
    script::{Script, ScriptTrait},
};
use muster_world::{Actor, ActorId, CharacterMotor, Event, Eye, Part, Vec3, World};

use crate::presentation::{
    animation::ActorEvent,
    sound::{Mixer, SoundEffect},
};

/// A script whose fields configure an [`Actor`]. The match simulates a copy of it; the script that
/// stays on the node only shows the result, and may keep cosmetic things in hidden fields.
///
/// [`#[actor_script]`](macro@crate::actor_script) derives `Clone`, `Debug` and all that Fyrox asks of a
/// script, lets older scenes lack a field, and implements an empty `ScriptTrait`. Scenes know the script
/// by its UUID, so draw a new one and never change it.
///
/// ```
/// use fyrox_muster::prelude::*;
///
/// #[actor_script("0b5e7c1a-92d4-4f63-a8b1-7d3c6e2f9a40")]
/// #[derive(Default)]
/// struct Door {
///     /// How far it slides, in metres.
///     travel: f32,
/// }
///
/// impl Actor for Door {
///     /// Whether it is open.
///     type State = bool;
/// }
///
/// impl ActorScript for Door {}
///
/// let game = Game::new("doors", "1.0").actor::<Door>("Door");
/// ```
#[allow(unused_variables)]
pub trait ActorScript: Actor + ScriptTrait + TypeUuidProvider + Clone + Default {
    /// Each frame, on every machine that has a window. Muster has already moved the actor's node.
    fn present(&mut self, state: &Self::State, ctx: &mut PresentContext<'_>) {}

    /// Once, in the frame in which the actor has gone from this machine's world and its node is about
    /// to: the place for debris. The context tells of the view that it had in its last frame.
    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {}
}

/// The context of [`ActorScript::present`]: the match to read, and the scene to change.
#[non_exhaustive]
pub struct PresentContext<'a> {
    /// The scene that shows the match. A dynamic body that is added to it, such as debris or a
    /// ragdoll, is simulated on this machine alone. Actors' own bodies are static in it.
    pub scene: &'a mut Scene,
    /// The actor's node: the root of its prefab, or the node that was placed.
    pub node: Handle<Node>,
    /// The actor.
    pub id: ActorId,
    /// Seconds since the last frame.
    pub dt: f32,
    /// What has happened in the match since the last frame.
    pub events: &'a [Event],
    /// The render mask of the one view that looks through this actor's eyes, or 0 if none does.
    /// Give it to what only that view shows, such as a weapon in the hands, and give its inverse to
    /// the body.
    pub first_person_mask: u32,
    /// Where that view's camera is in this frame. It turns between ticks, as the actor's eye does not.
    pub view: Option<Eye>,
    pub(crate) first_persons: &'a [(ActorId, u32, Eye)],
    pub(crate) actor_events: &'a [ActorEvent],
    pub(crate) world: &'a World,
    pub(crate) mixer: &'a mut Mixer,
}

impl<'a> PresentContext<'a> {
    /// The match, borrowed apart from the context, to keep while changing the scene.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The [`first_person_mask`](Self::first_person_mask) of any pawn, to hide from its own eyes
    /// what rides on it.
    pub fn first_person_mask_of(&self, pawn: ActorId) -> u32 {
        let view = self.first_persons.iter().find(|view| view.0 == pawn);
        view.map_or(0, |&(_, mask, _)| mask)
    }

    /// Plays a one-shot at a place: once, as the nearest view at this machine hears it. It plays to
    /// its end even if the actor goes.
    pub fn play_sound(&mut self, effect: &SoundEffect, position: Vec3) {
        self.mixer.play_at(effect, position);
    }

    /// Plays a one-shot that has no place, such as the confirmation of a hit. If several actors ask
    /// for it in one frame, it plays once.
    pub fn play_unplaced_sound(&mut self, effect: &SoundEffect) {
        self.mixer.play(effect);
    }
}

impl Deref for PresentContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

pub(crate) type Present = fn(&mut Script, &mut PresentContext<'_>);

/// What Muster does with one type of [`ActorScript`].
#[derive(Clone, Debug)]
pub(crate) struct ActorType {
    pub name: &'static str,
    pub uuid: Uuid,
    pub register: fn(&SerializationContext, &str),
    pub compile: fn(&Script) -> Option<Part>,
    pub present: Present,
    /// These three are of its default value.
    pub add_to: fn(&mut Node),
    pub motor: fn() -> Option<CharacterMotor>,
    pub has_brain: fn() -> bool,
}

impl ActorType {
    pub fn of<A: ActorScript>(name: &'static str) -> Self {
        Self {
            name,
            uuid: A::type_uuid(),
            register: |context, name| {
                context.script_constructors.add::<A>(name);
            },
            compile: |script| script.cast::<A>().cloned().map(Part::from),
            add_to: |node| node.add_script(A::default()),
            motor: || A::default().motor().cloned(),
            has_brain: || A::default().brain().is_some(),
            present: |script, ctx| match (script.cast_mut::<A>(), ctx.world.state::<A>(ctx.id)) {
                (Some(script), Some(state)) => script.present(state, ctx),
                (Some(script), None) if !ctx.world.exists(ctx.id) => script.vanish(ctx),
                _ => {}
            },
        }
    }
}

impl std::fmt::Debug for PresentContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PresentContext")
            .field("id", &self.id)
            .field("node", &self.node)
            .finish_non_exhaustive()
    }
}
