//! Playing one-shots in a scene that has no sound device.

use fyrox::{
    core::algebra::Vector2,
    scene::{
        Scene,
        sound::{DataSource, Sound, SoundBuffer, SoundBufferResource},
    },
};
use fyrox_muster::{Eye, SoundEffect, Vec3, testing::Mixer};

const DT: f32 = 1.0 / 60.0;

fn buffer(seconds: f32) -> SoundBufferResource {
    let source = DataSource::Raw {
        sample_rate: 1000,
        channel_count: 1,
        samples: vec![0.5; (seconds * 1000.0) as usize],
    };
    SoundBufferResource::new_embedded(SoundBuffer::raw_generic(source).unwrap())
}

fn effect() -> SoundEffect {
    buffer(1.0).into()
}

fn view(position: Vec3, direction: Vec3) -> Eye {
    Eye {
        position,
        direction,
    }
}

struct Room {
    scene: Scene,
    mixer: Mixer,
    views: Vec<Eye>,
    volume: f32,
}

impl Room {
    fn new() -> Self {
        let mut scene = Scene::new();
        Self {
            mixer: Mixer::new(&mut scene),
            scene,
            views: vec![view(Vec3::ZERO, Vec3::Z)],
            volume: 1.0,
        }
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            let Self { scene, mixer, .. } = self;
            mixer.update(scene, &self.views, self.volume, DT);
            let size = Vector2::repeat(100.0);
            scene.graph.update(size, DT, Default::default());
        }
    }

    fn sounds(&self) -> Vec<&Sound> {
        let nodes = self.scene.graph.linear_iter();
        nodes.filter_map(|node| node.cast()).collect()
    }

    /// The gain in the left and in the right ear of the one sound that plays.
    fn ears(&self) -> (f32, f32) {
        let [sound] = self.sounds()[..] else {
            panic!("{} sounds play", self.sounds().len());
        };
        let (gain, leftward) = (sound.gain(), sound.panning());
        (gain * (1.0 + leftward), gain * (1.0 - leftward))
    }
}

#[test]
fn a_sound_plays_once_as_the_nearest_view_hears_it() {
    let far = Vec3::new(100.0, 0.0, 0.0);
    let heard = |position| {
        let mut room = Room::new();
        room.views.push(view(far, Vec3::NEG_Z));
        room.mixer.play_at(&effect(), position);
        room.frames(1);
        room.ears()
    };
    // +X is on the left of the first view, and on the right of the second.
    let (left, right) = heard(Vec3::X * 3.0);
    assert!(left > 3.0 * right && right > 0.0);
    let mirrored = heard(far + Vec3::X * 3.0);
    assert!((mirrored.0 - right).abs() + (mirrored.1 - left).abs() < 1e-4);
    assert_eq!(heard(Vec3::ZERO), (1.0, 1.0));
    assert_eq!(heard(Vec3::Z * 8.0), (0.5, 0.5));
}

#[test]
fn an_unplaced_sound_that_two_players_cause_together_plays_once() {
    let (mut room, effect) = (Room::new(), effect());
    room.mixer.play(&effect);
    room.mixer.play(&effect);
    room.frames(1);
    assert_eq!(room.ears(), (1.0, 1.0));
}

#[test]
fn a_finished_sound_leaves_no_node() {
    let mut room = Room::new();
    let before = room.scene.graph.node_count();
    room.mixer.play_at(&effect(), Vec3::Z);
    room.frames(60);
    assert_eq!(room.sounds().len(), 1);
    room.frames(30);
    assert_eq!(room.scene.graph.node_count(), before);
}

#[test]
fn a_flood_of_sounds_keeps_to_the_limit_and_spares_the_announcer() {
    let (mut room, effect, line) = (Room::new(), effect(), buffer(5.0));
    room.mixer.announce(&line);
    for _ in 0..120 {
        (0..20).for_each(|_| room.mixer.play_at(&effect, Vec3::Z * 20.0));
        room.frames(1);
        assert!(room.sounds().len() <= Mixer::MOST_VOICES);
    }
    let near = buffer(1.0);
    room.mixer.play_at(&near.clone().into(), Vec3::ZERO);
    room.frames(1);
    let playing = Vec::from_iter(room.sounds().iter().filter_map(|sound| sound.buffer()));
    assert!(playing.contains(&line) && playing.contains(&near));
}

#[test]
fn effects_are_turned_down_in_a_crowd_and_under_the_announcer_and_then_come_back() {
    let (mut room, effect) = (Room::new(), effect());
    let gains = |room: &Room| Vec::from_iter(room.sounds().iter().map(|sound| sound.gain()));
    (0..12).for_each(|_| room.mixer.play_at(&effect, Vec3::ZERO));
    room.frames(1);
    assert_eq!(gains(&room), [0.25; 12]);
    room.frames(120);
    room.mixer.announce(&buffer(0.5));
    room.mixer.play(&buffer(5.0).into());
    room.frames(1);
    let gains_now = gains(&room);
    assert!(gains_now.contains(&1.0) && gains_now.contains(&0.6));
    room.frames(120);
    assert_eq!(gains(&room), [1.0]);
}

#[test]
fn an_announcement_ends_the_one_before() {
    let (mut room, last) = (Room::new(), buffer(1.0));
    for line in [&buffer(5.0), &last] {
        room.mixer.announce(line);
        room.frames(1);
    }
    let playing = Vec::from_iter(room.sounds().iter().map(|sound| sound.buffer()));
    assert_eq!(playing, [Some(last)]);
}

#[test]
fn the_volume_reaches_what_is_already_playing() {
    let mut room = Room::new();
    room.mixer.play(&effect());
    for (volume, gain) in [(1.0, 1.0), (0.5, 0.25), (7.0, 1.0), (f32::NAN, 0.0)] {
        room.volume = volume;
        room.frames(1);
        let sounds = room.scene.graph.sound_context.state();
        assert_eq!(sounds.bus_graph_ref().primary_bus_ref().gain(), gain);
    }
}

#[test]
fn what_cannot_be_heard_is_not_played() {
    let (mut room, mut garbled) = (Room::new(), effect());
    garbled.volume = f32::NAN;
    room.mixer.play(&garbled);
    room.mixer.play(&SoundEffect::default());
    room.mixer.play(&buffer(0.0).into());
    room.mixer.play_at(&effect(), Vec3::NAN);
    room.mixer.play_at(&effect(), Vec3::X * 1e4);
    room.frames(1);
    assert!(room.sounds().is_empty());
}

#[test]
fn effects_and_the_announcer_each_have_a_volume() {
    let gains = |effects, announcer| {
        let mut room = Room::new();
        room.mixer.set_effects_volume(effects);
        room.mixer.set_announcer_volume(announcer);
        room.mixer.play(&effect());
        room.mixer.announce(&buffer(1.0));
        room.frames(1);
        Vec::from_iter(room.sounds().iter().map(|sound| sound.gain()))
    };
    assert_eq!(gains(0.0, 0.5), [0.0, 0.25]);
    // Nothing makes room for an announcer who is not heard.
    assert_eq!(gains(0.5, 0.0), [0.25, 0.0]);
}
