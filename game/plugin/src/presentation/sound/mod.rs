//! Sound: the announcer, what it says when, and playing one-shots for everyone at this machine.

mod announcer;
mod announcer_file;
mod cue;
mod effect;
mod loaders;
mod mixer;
mod news;
mod prompter;

use fyrox::gui::inspector::editors::{
    PropertyEditorDefinitionContainer, inherit::InheritablePropertyEditorDefinition,
    inspectable::InspectablePropertyEditorDefinition,
};

pub use self::{
    announcer::Announcer,
    announcer_file::{AnnouncerError, AnnouncerFault},
    cue::Cue,
    effect::SoundEffect,
    mixer::Mixer,
    prompter::Prompter,
};
pub(crate) use self::{
    announcer_file::AnnouncerFile,
    loaders::{SOUND_EXTENSIONS, register},
    mixer::seconds_of,
};

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InspectablePropertyEditorDefinition::<SoundEffect>::new());
    editors.insert(InheritablePropertyEditorDefinition::<SoundEffect>::new());
}
