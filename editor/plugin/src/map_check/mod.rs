//! The Map Check panel: what is wrong with the open scene, and which game types it supports.

mod findings;
mod fixes;
mod game_types;
mod proposal;
mod suggestions;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use fyrox::{
    core::{Uuid, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        BuildContext, Thickness,
        button::ButtonMessage,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage},
        text::{Text, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::Window,
    },
};
use fyrox_muster::check::Severity;
use fyroxed_base::{Editor, plugin::EditorPlugin};

pub(crate) use self::proposal::outline_starts;
use self::{
    findings::{Click, FindingList},
    game_types::GameTypeTable,
    suggestions::Suggestions,
};
use crate::{
    fields, framing, panel,
    survey::{self, State, Verdict},
    words,
};

/// A check that takes less than this shows only its outcome, so that nothing flickers.
const PATIENCE: Duration = Duration::from_millis(250);
/// The updates that it takes for a list to get its rows, be laid out and settle on its scroll bars.
const SETTLING: u8 = 6;

/// Opens the panel.
pub(crate) fn show_panel(editor: &mut Editor) {
    if let Some(check) = editor.plugins.try_get::<MapCheck>() {
        panel::show_as_tab(editor, check.window);
    }
}

/// Opens the panel and proposes starts.
pub(crate) fn suggest_starts(editor: &mut Editor) {
    show_panel(editor);
    if let Some(check) = editor.plugins.try_get_mut::<MapCheck>() {
        check.suggestions.ask();
    }
}

pub(crate) struct MapCheck {
    window: Handle<Window>,
    status: Handle<Text>,
    progress: Handle<ProgressBar>,
    findings: FindingList,
    game_types: GameTypeTable,
    suggestions: Suggestions,
    /// What `status` and `progress` show.
    shown: (String, Option<f32>),
    /// The tab that is shown, and its findings.
    listed: (Option<Uuid>, Option<Arc<Verdict>>),
    /// When the check that is under way began.
    began: Option<Instant>,
    /// The survey's revision, and for how many more updates the editor must stay awake to show it.
    settling: (u64, u8),
}

impl MapCheck {
    /// Made before the editor starts, so that a saved layout finds the panel.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let status = WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let status = words::text(ctx, status, "");
        let progress = WidgetBuilder::new()
            .on_row(1)
            .with_height(6.0)
            .with_visibility(false)
            .with_margin(words::margin(6.0, 2.0));
        let progress = ProgressBarBuilder::new(progress).build(ctx);
        let findings = FindingList::new(ctx, WidgetBuilder::new().on_row(2));
        let game_types = GameTypeTable::new(ctx, WidgetBuilder::new().on_row(3));
        let suggestions = Suggestions::new(ctx, WidgetBuilder::new().on_row(4));
        let parts = WidgetBuilder::new()
            .with_child(status)
            .with_child(progress)
            .with_child(findings.widget)
            .with_child(game_types.widget)
            .with_child(suggestions.widget);
        let (auto, stretch) = (Row::auto, Row::stretch);
        let content = GridBuilder::new(parts)
            .add_rows(vec![auto(), auto(), stretch(), auto(), auto()])
            .add_column(Column::stretch())
            .build(ctx);
        Self {
            window: panel::build(ctx, "Map Check", [350.0, 600.0], content),
            status,
            progress,
            findings,
            game_types,
            suggestions,
            shown: Default::default(),
            listed: Default::default(),
            began: None,
            settling: (0, 0),
        }
    }

    fn show(&mut self, editor: &mut Editor) {
        let state = survey::state(editor);
        let is_done = state.is_none_or(|it| it.is_finished && survey::is_current(editor));
        self.began = (!is_done).then(|| self.began.unwrap_or_else(Instant::now));
        let tab = state.map(|state| state.tab);
        if self.began.is_some_and(|it| it.elapsed() < PATIENCE) && tab == self.listed.0 {
            return;
        }
        let status = status(state, is_done);
        let verdict = state.and_then(|state| state.verdict.clone());
        let survey = survey::latest(editor);
        let file = editor.scenes.current_scene_entry_ref().path.clone();

        let ui = editor.engine.user_interfaces.first_mut();
        if status != self.shown {
            let share = status.1;
            ui.send(self.status, TextMessage::Text(status.0.clone()));
            ui.send(self.progress, WidgetMessage::Visibility(share.is_some()));
            let share = share.unwrap_or_default();
            ui.send(self.progress, ProgressBarMessage::Progress(share));
            (self.shown, self.settling.1) = (status, SETTLING);
        }
        let listed = (tab, verdict);
        if listed != self.listed {
            self.findings.show(ui, listed.1.as_deref(), file.as_deref());
            self.listed = listed;
        }
        let game_types = survey.as_ref().map_or(&[][..], |it| it.game_types());
        self.game_types.show(ui, game_types);
    }
}

/// The line at the top, and the share of the navmesh that is baked.
fn status(state: Option<&State>, is_done: bool) -> (String, Option<f32>) {
    let Some(state) = state else {
        return ("Open a scene to check it.".into(), None);
    };
    match (&state.failure, &state.verdict, state.baked) {
        (Some(failure), ..) => (words::sentence(failure), None),
        (_, Some(verdict), _) if is_done => (tally(verdict), None),
        (.., Some(share)) => {
            let percent = (share * 100.0).round();
            (format!("Baking the navmesh: {percent}%"), Some(share))
        }
        _ => ("Checking...".into(), None),
    }
}

/// The scene's own findings, and apart from them those about the project's other files.
fn tally(verdict: &Verdict) -> String {
    let [own, elsewhere] = [false, true].map(|is_elsewhere| {
        let listed = verdict.listed.iter().map(|(finding, _)| finding);
        let all = listed.chain(&verdict.unlisted);
        let all = all.filter(|it| it.is_elsewhere == is_elsewhere);
        let errors = all.clone().filter(|it| it.severity == Severity::Error);
        let errors = errors.count();
        let counts = [(errors, "error"), (all.count() - errors, "warning")].into_iter();
        let counts = counts.filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts
            .map(|(count, it)| words::counted(count, it))
            .collect();
        counts.join(", ")
    });
    match (own.as_str(), elsewhere.as_str()) {
        ("", "") => "No mistakes found.".into(),
        (_, "") => own,
        ("", _) => format!("No mistakes in this scene. In other files: {elsewhere}."),
        _ => format!("In this scene: {own}. In other files: {elsewhere}."),
    }
}

impl EditorPlugin for MapCheck {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.suggestions.hear(message, editor);
        if let Some(ButtonMessage::Click) = message.data()
            && let Some(click) = self.findings.click(message.destination())
        {
            match click {
                Click::Node(node) => framing::select_and_frame(editor, node),
                Click::File(file) => framing::show_file(editor, file),
                Click::Rule(file, path) => {
                    crate::game_types::select(editor, &file);
                    fields::reveal(editor, path);
                }
                Click::Field(node, path) => {
                    framing::select_and_frame(editor, node);
                    fields::reveal(editor, path);
                }
                Click::Fix(fix) => fixes::apply(editor, fix, &mut self.suggestions),
            }
        }
    }

    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_open = editor.engine.user_interfaces.first()[self.window].visibility();
        let revision = survey::revision(editor);
        self.settling = match revision != self.settling.0 || self.suggestions.is_busy() {
            true => (revision, SETTLING),
            false => (revision, self.settling.1.saturating_sub(1)),
        };
        self.suggestions.update(editor, is_open);
        if is_open {
            self.show(editor);
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.settling.1 > 0
    }
}
