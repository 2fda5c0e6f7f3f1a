//! Loading the project's announcer, and the sounds of logic's cues.

use std::path::Path;

use fyrox::{core::futures::executor::block_on, scene::sound::SoundBufferResource};

use super::Content;
use crate::presentation::{
    asset_file::DATA,
    sound::{
        Announcer, AnnouncerError, AnnouncerFault, AnnouncerFile, SOUND_EXTENSIONS, seconds_of,
    },
};

impl Content {
    /// The project's announcer as it is on disk now, with its sounds loaded, and all that is wrong
    /// with it. A sound that cannot be played is left out. If there is no file, or it is broken, the
    /// announcer is the default one.
    pub fn announcer(&self) -> (Announcer, Vec<AnnouncerError>) {
        let path = self.folder().join(Announcer::FILE);
        if path.exists() {
            self.read_announcer(&path)
        } else {
            Default::default()
        }
    }

    /// The sound that logic's `cue` plays for a name which is none of the announcer's: `sounds/NAME.wav`
    /// or `.ogg` in the data folder, loaded. `None` if there is none that can be played.
    pub fn cue_sound(&self, name: &str) -> Option<SoundBufferResource> {
        // It comes from the server, and must not lead out of the folder.
        let is_plain = name
            .chars()
            .all(|it| it.is_alphanumeric() || "_-".contains(it));
        let assets = SOUND_EXTENSIONS
            .iter()
            .map(|it| format!("sounds/{name}.{it}"));
        let asset = assets
            .filter(|_| is_plain)
            .find(|it| self.folder().join(it).is_file())?;
        let sound: SoundBufferResource =
            self.resources().try_request(Path::new(DATA).join(asset))?;
        block_on(sound.clone().into_untyped()).ok()?;
        seconds_of(&sound).map(|_| sound)
    }

    pub(crate) fn read_announcer(&self, path: &Path) -> (Announcer, Vec<AnnouncerError>) {
        let file = match AnnouncerFile::load(path) {
            Ok(file) => file,
            Err(fault) => return (Announcer::default(), vec![fault.at(path)]),
        };
        let mut announcer = Announcer::new(file.clone(), self.resources());
        let mut errors = Vec::new();
        for (cue, asset) in file.sounds {
            let sound = announcer.sound_mut(cue);
            let loaded = sound.clone().map(|sound| block_on(sound.into_untyped()));
            let fault = match loaded {
                _ if !self.folder().join(&asset).is_file() => {
                    AnnouncerFault::MissingSound { cue, asset }
                }
                Some(Ok(_)) if sound.as_ref().and_then(seconds_of).is_some() => continue,
                _ => AnnouncerFault::BadSound { cue, asset },
            };
            *sound = None;
            errors.push(fault.at(path));
        }
        (announcer, errors)
    }
}
