//! The announcer at work in the match on screen.

use muster_world::{Client, Event};

use crate::{
    presentation::sound::{Announcer, Mixer, Prompter, seconds_of},
    process::journal::say,
    scene::content::Content,
};

pub(crate) struct Soundtrack {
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
            prompter: Prompter::new(length),
            announcer,
        }
    }

    pub fn losing_text(&self) -> &str {
        &self.announcer.losing_text
    }

    pub fn update(&mut self, client: &Client, events: &[Event], dt: f32, mixer: &mut Mixer) {
        let cue = self.prompter.update(client, events, dt);
        if let Some(sound) = cue.and_then(|cue| self.announcer.sound(cue)) {
            mixer.announce(sound);
        }
    }
}
