//! Slow work off the editor's thread, and telling the designer how it went.

use std::thread::{self, JoinHandle};

use fyrox::{
    core::{log::Log, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        HorizontalAlignment, Thickness,
        formatted_text::WrapMode,
        messagebox::{MessageBoxBuilder, MessageBoxMessage},
        text::TextBuilder,
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyrox_muster::{Content, Game};
use fyroxed_base::{Editor, plugin::EditorPlugin};

const DIALOG_WIDTH: f32 = 460.0;

/// Runs on the editor's thread, each update until it returns true.
pub(super) type Finish = Box<dyn FnMut(&mut Editor) -> bool + Send>;

type Outcome = Result<Finish, String>;

pub(super) struct Jobs {
    game: Game,
    running: Option<Running>,
    finishing: Option<Finish>,
}

struct Running {
    title: &'static str,
    window: Handle<Window>,
    thread: JoinHandle<Outcome>,
}

impl Jobs {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            running: None,
            finishing: None,
        }
    }
}

/// Does `work` on the data folder as it is now. Until it is done, a modal window says `doing`.
pub(super) fn start(
    editor: &mut Editor,
    title: &'static str,
    doing: &str,
    work: impl FnOnce(&Content) -> Outcome + Send + 'static,
) {
    let jobs = editor.plugins.get_mut::<Jobs>();
    if jobs.running.is_some() {
        return;
    }
    let ui = editor.engine.user_interfaces.first_mut();
    let ctx = &mut ui.build_ctx();
    let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(16.0)))
        .with_text(doing)
        .with_wrap(WrapMode::Word)
        .with_horizontal_text_alignment(HorizontalAlignment::Center);
    let window = dialog(title, 80.0).can_close(false);
    let window = window.with_content(text.build(ctx)).build(ctx);
    ui.send(window, open_modal());

    let game = jobs.game.clone();
    let thread = thread::spawn(move || {
        work(&Content::open(&game, "data").map_err(|error| error.to_string())?)
    });
    jobs.finishing = None;
    jobs.running = Some(Running {
        title,
        window,
        thread,
    });
}

impl EditorPlugin for Jobs {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(job) = self.running.take_if(|job| job.thread.is_finished()) {
            let ui = editor.engine.user_interfaces.first();
            ui.send(job.window, WindowMessage::Close);
            let failed = |_| Err("It failed unexpectedly. The terminal says why.".into());
            match job.thread.join().unwrap_or_else(failed) {
                Ok(finish) => self.finishing = Some(finish),
                Err(error) => {
                    Log::err(&error);
                    tell(
                        editor,
                        job.title,
                        &format!("{error}\n\nNothing has changed."),
                    );
                }
            }
        }
        self.finishing.take_if(|finish| finish(editor));
    }

    fn on_exit(&mut self, _: &mut Editor) {
        // So that no file is left without its `.meta`.
        if let Some(job) = self.running.take() {
            _ = job.thread.join();
        }
    }

    // An idle editor stops updating unless a plugin says this.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.running.is_some() || self.finishing.is_some()
    }
}

/// Shows `text` in a box with an OK button.
pub(super) fn tell(editor: &mut Editor, title: &str, text: &str) {
    let ui = editor.engine.user_interfaces.first_mut();
    let lines: usize = text.lines().map(|line| line.len() / 60 + 1).sum();
    let message = MessageBoxBuilder::new(dialog(title, 80.0 + 17.0 * lines.min(30) as f32));
    let message = message.with_text(text).build(&mut ui.build_ctx());
    let (title, text) = (None, None);
    ui.send(message, MessageBoxMessage::Open { title, text });
}

/// A window that is shown once.
pub(super) fn dialog(title: &str, height: f32) -> WindowBuilder {
    let widget = WidgetBuilder::new()
        .with_name(title)
        .with_width(DIALOG_WIDTH)
        .with_height(height);
    WindowBuilder::new(widget)
        .with_title(WindowTitle::text(title))
        .open(false)
        .can_minimize(false)
        .can_maximize(false)
        .with_remove_on_close(true)
}

pub(super) fn open_modal() -> WindowMessage {
    WindowMessage::Open {
        alignment: WindowAlignment::Center,
        modal: true,
        focus_content: true,
    }
}
