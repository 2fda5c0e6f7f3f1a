//! The announcer and logic's cues at work in the match on screen.

use std::collections::BTreeMap;

use fyrox::scene::sound::SoundBufferResource;
use muster_world::{Client, Event, EventKind};

use crate::{
    presentation::sound::{Announcer, Cue, Mixer, Prompter, SoundEffect, seconds_of},
    process::journal::say,
    scene::content::Content,
};

/// Metres within which a cue that has a place is at full volume.
const CUE_RADIUS: f32 = 10.0;
/// The most names of cues that are looked up in one match.
const MAX_CUES: usize = 256;

pub(crate) struct Soundtrack {
    content: Content,
    /// By name, for those that the announcer lacks.
    cue_sounds: BTreeMap<String, Option<SoundBufferResource>>,
    announcer: Announcer,
    prompter: Prompter,
}

impl Soundtrack {
    /// Reads the project's announcer, and says what is wrong with it.
    pub fn new(content: &Content) -> Self {
        let (announcer, errors) = content.announcer();
        for error in errors {
            say(format_args!("warning: {error}"));
        }
        let length = |cue| announcer.sound(cue).and_then(seconds_of).unwrap_or(0.0);
        Self {
            content: content.clone(),
            cue_sounds: BTreeMap::new(),
            prompter: Prompter::new(length),
            announcer,
        }
    }

    pub fn losing_text(&self) -> &str {
        &self.announcer.losing_text
    }

    /// Takes the match as it is now for what has always been, so that a seek announces nothing.
    pub fn cut(&mut self) {
        self.prompter.forget();
    }

    pub fn update(&mut self, client: &Client, events: &[Event], dt: f32, mixer: &mut Mixer) {
        let cue = self.prompter.update(client, events, dt);
        if let Some(sound) = cue.and_then(|cue| self.announcer.sound(cue)) {
            mixer.announce(sound);
        }
        let state = client.game_state();
        for event in events {
            let locals = client.players();
            let mut locals = locals.filter_map(|(_, player)| state?.player(player));
            if let EventKind::Cue(cue) = &event.kind
                && locals.any(|player| cue.audience.includes(player))
            {
                self.play(cue, mixer);
            }
        }
    }

    fn play(&mut self, cue: &muster_world::Cue, mixer: &mut Mixer) {
        let line = Cue::all().find(|line| line.key() == cue.name);
        let sound = match line {
            Some(line) => self.announcer.sound(line).cloned(),
            None => self.sound_named(&cue.name),
        };
        match (sound, cue.position) {
            (Some(sound), Some(position)) => {
                let mut effect = SoundEffect::from(sound);
                effect.radius = CUE_RADIUS;
                mixer.play_at(&effect, position);
            }
            (Some(sound), None) if line.is_some() => mixer.announce(&sound),
            (Some(sound), None) => mixer.play(&sound.into()),
            (None, _) => {}
        }
    }

    fn sound_named(&mut self, name: &str) -> Option<SoundBufferResource> {
        if !self.cue_sounds.contains_key(name) && self.cue_sounds.len() < MAX_CUES {
            let sound = self.content.cue_sound(name);
            if sound.is_none() {
                say(format_args!(
                    "warning: the cue {name:?} is none of the announcer's, and no .wav or .ogg of that name in data/sounds can be played. Add one, or correct the name."
                ));
            }
            self.cue_sounds.insert(name.into(), sound);
        }
        self.cue_sounds.get(name)?.clone()
    }
}
