//! Plays one-shots in a scene, each of them once, for however many views share the speakers.

use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        sound::{
            Sound, SoundBufferResource, SoundBuilder, Status,
            listener::{Listener, ListenerBuilder},
        },
    },
};
use muster_world::{Eye, Vec3};

use super::SoundEffect;

/// Seconds for which a voice outlasts its sound, since the device plays a little behind the frame.
const MARGIN: f32 = 0.25;
/// A sound that would be quieter than this is not played.
const FAINTEST: f32 = 0.01;
/// How far to one side a sound can be, where 1 would leave the other ear with nothing.
const WIDEST: f32 = 0.7;
/// Within this many metres a sound moves to the middle, so that a pawn's own do not jump about.
const NEAR: f32 = 1.5;
/// Effects are turned down once they add up to more than this many at full volume. The engine has
/// no limiter, so a large fight would clip.
const CROWD: f32 = 3.0;
/// The share of their level that effects keep while the announcer is heard.
const UNDER_ANNOUNCER: f32 = 0.6;
/// How much of their level they get back in a second.
const RECOVERY: f32 = 1.5;

/// The one-shots of one scene. Muster has one for the match on screen; make your own to test a
/// game's sounds, or for a scene that the game shows itself.
#[derive(Debug)]
pub struct Mixer {
    listener: Handle<Node>,
    /// The gain that the designer gave the scene's primary bus.
    scene_gain: f32,
    wanted: Vec<(SoundEffect, Role)>,
    voices: Vec<Voice>,
    /// Wanders evenly between 0 and 1.
    detune: f32,
    /// The share of their level that effects have now.
    effects_level: f32,
    /// The player's own gains.
    effects_gain: f32,
    announcer_gain: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    At(Vec3),
    Unplaced,
    Announcement,
}

#[derive(Debug)]
struct Voice {
    node: Handle<Node>,
    role: Role,
    gain: f32,
    seconds: f32,
    age: f32,
}

impl Voice {
    /// How much it would be missed. One-shots fade as they go.
    fn worth(&self) -> f32 {
        match self.role {
            Role::Announcement => f32::INFINITY,
            _ => self.gain * (1.0 - self.age / self.seconds).max(0.0).powi(2),
        }
    }
}

impl Mixer {
    /// The most sounds that play at once. Beyond that, the faintest gives way.
    #[doc(alias = "MAX_VOICES")]
    pub const MOST_VOICES: usize = 32;

    /// Gives `scene` a listener, and disables those that it has, as each would override the others.
    pub fn new(scene: &mut Scene) -> Self {
        let graph = &mut scene.graph;
        for node in graph.linear_iter_mut() {
            if node.cast::<Listener>().is_some() {
                node.set_enabled(false);
            }
        }
        let listener = ListenerBuilder::new(BaseBuilder::new().with_name("Muster listener"));
        let listener = listener.build(graph).to_base();
        let sounds = graph.sound_context.state();
        Self {
            listener,
            scene_gain: sounds.bus_graph_ref().primary_bus_ref().gain(),
            wanted: Vec::new(),
            voices: Vec::new(),
            detune: 0.0,
            effects_level: 1.0,
            effects_gain: 1.0,
            announcer_gain: 1.0,
        }
    }

    /// Sets the volume of effects, from 0 to 1, within that of the whole scene.
    pub fn set_effects_volume(&mut self, volume: f32) {
        self.effects_gain = gain_of(volume);
    }

    /// Sets the volume of announcements, from 0 to 1, within that of the whole scene.
    pub fn set_announcer_volume(&mut self, volume: f32) {
        self.announcer_gain = gain_of(volume);
    }

    /// Plays `effect` as the view that is nearest to `position` hears it.
    pub fn play_at(&mut self, effect: &SoundEffect, position: Vec3) {
        self.wanted.push((effect.clone(), Role::At(position)));
    }

    /// Plays `effect` in the middle. Asked for several times in one frame, it plays once.
    pub fn play(&mut self, effect: &SoundEffect) {
        let wanted = (effect.clone(), Role::Unplaced);
        if !self.wanted.contains(&wanted) {
            self.wanted.push(wanted);
        }
    }

    /// Plays `sound` in the middle. Only the next announcement can cut it off.
    pub fn announce(&mut self, sound: &SoundBufferResource) {
        self.wanted.push((sound.clone().into(), Role::Announcement));
    }

    /// Each frame: starts what was asked for and removes what has ended. `views` are the cameras at
    /// this machine; the scene's own `Sound` nodes are heard from the first. `volume`, from 0 to 1,
    /// applies to the whole scene.
    pub fn update(&mut self, scene: &mut Scene, views: &[Eye], volume: f32, dt: f32) {
        let graph = &mut scene.graph;
        let gain = self.scene_gain * gain_of(volume);
        let mut sounds = graph.sound_context.state();
        sounds.bus_graph_mut().primary_bus_mut().set_gain(gain);
        drop(sounds);
        if let (Some(view), Ok(node)) = (views.first(), graph.try_get_node_mut(self.listener)) {
            let turn = UnitQuaternion::from_euler_angles(0.0, heading(view), 0.0);
            node.set_position(view.position.into());
            node.set_rotation(turn);
        }
        // By the frames' clock, because without a device the engine never finishes a sound.
        self.voices.iter_mut().for_each(|voice| voice.age += dt);
        self.stop(graph, |voice| voice.age > voice.seconds + MARGIN);
        for (effect, role) in std::mem::take(&mut self.wanted) {
            self.start(graph, views, &effect, role);
        }
        self.set_levels(graph, dt);
    }

    /// Stops all that is playing, and drops what has been asked for in this frame.
    #[cfg(feature = "client")]
    pub(crate) fn silence(&mut self, graph: &mut Graph) {
        self.wanted.clear();
        self.stop(graph, |_| true);
    }

    fn set_levels(&mut self, graph: &mut Graph, dt: f32) {
        let is_effect = |voice: &&Voice| voice.role != Role::Announcement;
        let crowd: f32 = self.voices.iter().filter(is_effect).map(Voice::worth).sum();
        let mut most = CROWD / crowd.max(CROWD);
        if self.announcer_gain > 0.0 && !self.voices.iter().all(|voice| is_effect(&voice)) {
            most *= UNDER_ANNOUNCER;
        }
        self.effects_level = most.min(self.effects_level + RECOVERY * dt);
        for voice in &self.voices {
            let level = match voice.role {
                Role::Announcement => self.announcer_gain,
                _ => self.effects_gain * self.effects_level,
            };
            let node = graph.try_get_node_mut(voice.node).ok();
            if let Some(sound) = node.and_then(|node| node.cast_mut::<Sound>()) {
                // The engine's balance adds to one ear what it takes from the other, which is louder.
                let balance = sound.panning().hypot(1.0);
                sound.set_gain(voice.gain * level / balance);
            }
        }
    }

    fn start(&mut self, graph: &mut Graph, views: &[Eye], effect: &SoundEffect, role: Role) {
        let heard = match role {
            Role::At(position) => hear(views, position, within(effect.radius, 0.1, 1000.0)),
            Role::Unplaced | Role::Announcement => Some((1.0, 0.0)),
        };
        let seconds = effect.sound.as_ref().and_then(seconds_of);
        let (Some((share, leftward)), Some(seconds)) = (heard, seconds) else {
            return;
        };
        self.detune = (self.detune + 0.618_034).fract();
        let pitch = 1.0 + within(effect.pitch_spread, 0.0, 0.5) * (2.0 * self.detune - 1.0);
        let mut voice = Voice {
            node: Handle::NONE,
            role,
            gain: share * within(effect.volume, 0.0, 4.0),
            seconds: seconds / pitch,
            age: 0.0,
        };
        if voice.gain < FAINTEST || !self.make_room(graph, &voice) {
            return;
        }
        // The engine plays every new sound as a placed one until its next update. So it is placed
        // by the listener where that gives the same balance, with a radius that keeps its level.
        let mut sound = SoundBuilder::new(BaseBuilder::new().with_name("Muster sound"))
            .with_buffer(effect.sound.clone())
            .with_status(Status::Playing)
            .with_pitch(pitch.into())
            .with_panning(leftward)
            .with_radius(2.0)
            .build_sound();
        sound.set_spatial_blend(0.0);
        sound.set_position(Vec3::new(leftward, 0.0, (1.0 - leftward.powi(2)).sqrt()).into());
        voice.node = graph.add_node(Node::new(sound));
        if graph.is_valid_handle(self.listener) {
            graph.link_nodes(voice.node, self.listener);
        }
        self.voices.push(voice);
    }

    fn make_room(&mut self, graph: &mut Graph, new: &Voice) -> bool {
        if new.role == Role::Announcement {
            self.stop(graph, |voice| voice.role == Role::Announcement);
        }
        if self.voices.len() >= Self::MOST_VOICES {
            let voices = self.voices.iter();
            let faintest = voices.min_by(|a, b| a.worth().total_cmp(&b.worth()));
            let faintest = faintest.filter(|voice| voice.worth() < new.worth());
            let faintest = faintest.map(|voice| voice.node);
            self.stop(graph, |voice| Some(voice.node) == faintest);
        }
        self.voices.len() < Self::MOST_VOICES
    }

    fn stop(&mut self, graph: &mut Graph, is_done: impl Fn(&Voice) -> bool) {
        for voice in self.voices.extract_if(.., |voice| is_done(voice)) {
            if graph.is_valid_handle(voice.node) {
                graph.remove_node(voice.node);
            }
        }
    }
}

/// How long a sound is; `None` if it cannot be played.
pub(crate) fn seconds_of(sound: &SoundBufferResource) -> Option<f32> {
    let seconds = sound.state().data()?.duration().as_secs_f32();
    (seconds > 0.0).then_some(seconds)
}

/// The share of a sound's level that reaches the nearest view, and how far to its left the sound is.
fn hear(views: &[Eye], position: Vec3, radius: f32) -> Option<(f32, f32)> {
    let ways = views.iter().map(|view| (view, position - view.position));
    let ways = ways.filter(|(_, way)| way.is_finite());
    let (view, way) = ways.min_by(|(_, a), (_, b)| a.length().total_cmp(&b.length()))?;
    let (sin, cos) = heading(view).sin_cos();
    let leftward = way.dot(Vec3::new(cos, 0.0, -sin)) / way.length().max(NEAR);
    Some((radius / way.length().max(radius), WIDEST * leftward))
}

fn heading(view: &Eye) -> f32 {
    let ahead = view.direction.normalize_or(Vec3::Z);
    ahead.x.atan2(ahead.z)
}

/// Squared, so that a setting's steps sound about even.
fn gain_of(volume: f32) -> f32 {
    within(volume, 0.0, 1.0).powi(2)
}

/// Unlike `clamp`, it lets no NaN through from a file.
fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() {
        least
    } else {
        value.clamp(least, most)
    }
}
