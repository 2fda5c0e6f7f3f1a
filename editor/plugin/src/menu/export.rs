//! File > Export Project, which here saves, checks the data, and has a release build ship itself.
//!
//! The engine's own export goes on past errors, erases whatever folder it is given, and converts
//! scenes to a form whose checksums differ from those of every other build. It has no hooks.

use std::{collections::VecDeque, mem};

use fyrox::{
    core::{log::Log, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        message::UiMessage,
        messagebox::{
            MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage, MessageBoxResult,
        },
    },
};
use fyrox_build_tools::{BuildProfile, CommandDescriptor, build::BuildWindow};
use fyrox_muster::{Content, check::Severity};
use fyroxed_base::{Editor, Message, Mode, plugin::EditorPlugin};

use super::jobs;
use crate::play;

const TITLE: &str = "Export Project";
const QUESTION: &str = "Save and check the project, and build the game for this platform into the \
    project's build folder?\n\nThe first export compiles the engine again, which is long.";
const DONE: &str = "The game is in the project's build folder: as a folder to run, and as a zip \
    archive to give to players.";
/// The rest are in the log.
const MAX_ERRORS_SHOWN: usize = 4;

#[derive(Default)]
pub(super) enum Export {
    #[default]
    Idle,
    Asking(Handle<MessageBox>),
    /// Waiting for the editor to act on the messages that save, for this many more updates.
    Saving(u8),
    Building,
}

impl EditorPlugin for Export {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(mut engines) = editor.export_window.take() {
            engines.close_and_destroy(editor.engine.user_interfaces.first());
            if editor.mode.is_edit() {
                *self = Self::Asking(ask(editor));
            } else {
                jobs::tell(editor, TITLE, "Stop the game first.");
            }
        }
        *self = match mem::take(self) {
            Self::Saving(0) => {
                check(editor);
                Self::Idle
            }
            Self::Saving(updates) => Self::Saving(updates - 1),
            Self::Building if editor.mode.is_edit() => {
                // The editor leaves the window of a build that has failed open, with the reason.
                if editor.build_window.is_none() {
                    Log::info(DONE);
                    jobs::tell(editor, TITLE, DONE);
                }
                Self::Idle
            }
            other => other,
        };
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Self::Asking(question) = *self
            && let Some(MessageBoxMessage::Close(answer)) = message.data_from(question)
        {
            *self = Self::Idle;
            if *answer == MessageBoxResult::Yes {
                play::save_scenes(editor);
                *self = Self::Saving(1);
            }
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if matches!(message, Message::SwitchToEditMode | Message::SwitchMode) {
            *self = Self::Idle;
        }
    }

    // An idle editor stops updating unless a plugin says this.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        matches!(self, Self::Saving(_) | Self::Building)
    }
}

fn ask(editor: &mut Editor) -> Handle<MessageBox> {
    let ui = editor.engine.user_interfaces.first_mut();
    let question = MessageBoxBuilder::new(jobs::dialog(TITLE, 150.0))
        .with_text(QUESTION)
        .with_buttons(MessageBoxButtons::YesNo)
        .build(&mut ui.build_ctx());
    let (title, text) = (None, None);
    ui.send(question, MessageBoxMessage::Open { title, text });
    question
}

/// The game checks again, but only once it has been built, which may take half an hour.
fn check(editor: &mut Editor) {
    let unsaved = (editor.scenes.iter())
        .find(|scene| scene.has_unsaved_changes && scene.path.is_some())
        .map(|scene| scene.name());
    if let Some(name) = unsaved {
        let reason = format!("The changes to {name} could not be saved.");
        return jobs::tell(editor, TITLE, &reason);
    }
    jobs::start(editor, TITLE, "Checking the data...", |content| {
        refuse_errors(content)?;
        Ok(Box::new(|editor| {
            build(editor);
            true
        }))
    });
}

fn refuse_errors(content: &Content) -> Result<(), String> {
    let mut errors = content.check(&[], None).findings;
    errors.retain(|finding| finding.severity == Severity::Error);
    if errors.is_empty() {
        return Ok(());
    }
    let mut lines = vec!["The game was not built. Mend these errors first:".to_owned()];
    let (shown, rest) = errors.split_at(errors.len().min(MAX_ERRORS_SHOWN));
    lines.extend(shown.iter().map(|error| error.message.clone()));
    if !rest.is_empty() {
        rest.iter().for_each(|error| Log::err(&error.message));
        lines.push(format!("The log has {} more.", rest.len()));
    }
    Err(lines.join("\n\n"))
}

fn build(editor: &mut Editor) {
    let queue = commands(editor);
    let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
    editor.build_window = Some(BuildWindow::new("the export", ctx));
    let mode = Mode::Build {
        queue,
        process: None,
        play_after_build: false,
    };
    play::set_mode(editor, mode);
    *editor.plugins.get_mut::<Export>() = Export::Building;
}

/// Those of Play's release profile, so that both share one build, with `ship` for the game.
fn commands(editor: &Editor) -> VecDeque<CommandDescriptor> {
    let stock = BuildProfile::release();
    let mut profiles = editor.settings.build.profiles.iter();
    let own = profiles.find(|profile| profile.name == stock.name);
    let mut profile = own.cloned().unwrap_or(stock);
    let run = &mut profile.run_command;
    if !run.skip_passthrough_marker {
        run.args.push("--".into());
    }
    run.args.push("ship".into());
    profile.build_and_run_queue()
}
