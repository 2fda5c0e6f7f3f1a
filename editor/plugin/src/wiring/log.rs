//! The Logic Log panel: each action that a wire or a rule has taken in the last Play.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use fyrox::{
    core::{Uuid, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode, UserInterface,
        button::ButtonMessage,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::Window,
    },
    scene::node::Node,
};
use fyrox_muster::{__internal::FiredLine, logic::Fired, scripts::wires_of};
use fyroxed_base::{Editor, Mode, plugin::EditorPlugin, scene::GameScene};

use crate::{fields, framing, panel, words};

/// Older lines go, and are counted.
const MAX_LINES: usize = 100;
/// How long a wire stays lit.
const GLOW: Duration = Duration::from_secs(2);
const EMPTY: &str = "Press Play. Each action of a wire or a rule is listed here, and its wire lights up in the viewport.";

/// What the threads that read the game's output have heard, and how many lines before those.
static HEARD: Mutex<(VecDeque<FiredLine>, usize)> = Mutex::new((VecDeque::new(), 0));

pub(crate) fn note_fired(line: FiredLine) {
    let (lines, lost) = &mut *HEARD.lock().unwrap_or_else(PoisonError::into_inner);
    if lines.len() == MAX_LINES {
        lines.pop_front();
        *lost += 1;
    }
    lines.push_back(line);
}

fn take_heard() -> (VecDeque<FiredLine>, usize) {
    std::mem::take(&mut *HEARD.lock().unwrap_or_else(PoisonError::into_inner))
}

pub(crate) fn show_panel(editor: &mut Editor) {
    panel::show_as_tab(editor, editor.plugins.get::<LogicLog>().window);
}

/// The wires of the open scene that have just fired, each by its node and its row.
pub(super) fn lit(editor: &Editor) -> Vec<(Handle<Node>, usize)> {
    let log = editor.plugins.get::<LogicLog>();
    let recent = log.rows.iter().filter(|row| row.heard_at.elapsed() < GLOW);
    recent
        .filter_map(|row| log.wire_of(editor, &row.line.fired))
        .collect()
}

pub(super) struct LogicLog {
    window: Handle<Window>,
    status: Handle<Text>,
    list: Handle<UiNode>,
    /// The newest first.
    rows: VecDeque<Row>,
    /// How many actions there have been, listed or not.
    total: usize,
    /// The tab that was played.
    tab: Uuid,
    /// Whether it has switched off the setting that lets an editor without the focus sleep.
    keeps_awake: bool,
}

struct Row {
    line: FiredLine,
    /// How often in a row the same has happened.
    times: usize,
    heard_at: Instant,
    card: Handle<UiNode>,
    heading: Handle<Text>,
}

impl LogicLog {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let status = WidgetBuilder::new().with_margin(words::margin(6.0, 6.0));
        let status = words::text(ctx, status, EMPTY);
        let list = StackPanelBuilder::new(WidgetBuilder::new())
            .build(ctx)
            .to_base();
        let content = WidgetBuilder::new().with_child(status).with_child(list);
        let content = StackPanelBuilder::new(content).build(ctx);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_horizontal_scroll_allowed(false)
            .with_content(content)
            .build(ctx);
        Self {
            window: panel::build(ctx, "Logic Log", [350.0, 500.0], content),
            status,
            list,
            rows: VecDeque::new(),
            total: 0,
            tab: Uuid::nil(),
            keeps_awake: false,
        }
    }

    /// The match knows a wire by its actor's top node, and the script may be on one under that.
    fn wire_of(&self, editor: &Editor, fired: &Fired) -> Option<(Handle<Node>, usize)> {
        let tab = Some(editor.scenes.current_scene_entry_ref()).filter(|it| it.id == self.tab)?;
        let graph = &editor.engine.scenes[tab.controller.downcast_ref::<GameScene>()?.scene].graph;
        let (key, index) = fired.wire?;
        let top = graph.try_get_node(graph.handle_from_index(key.0)).ok()?;
        let mut wires = graph
            .traverse_iter(top.handle())
            .flat_map(|(handle, node)| {
                let count = node.scripts().filter_map(wires_of).flatten().count();
                (0..count).map(move |row| (handle, row))
            });
        wires.nth(index)
    }

    fn add(&mut self, ui: &mut UserInterface, line: FiredLine) {
        if let Some(last) = self
            .rows
            .front_mut()
            .filter(|it| it.line.fired == line.fired)
        {
            (last.line, last.times, last.heard_at) = (line, last.times + 1, Instant::now());
            return ui.send(
                last.heading,
                TextMessage::Text(heading(&last.line, last.times)),
            );
        }
        let Fired {
            event,
            action,
            target,
            ..
        } = &line.fired;
        let target = target
            .as_ref()
            .map(|it| format!(" > {it}"))
            .unwrap_or_default();
        let ctx = &mut ui.build_ctx();
        let heading = words::text(ctx, words::colored(words::FAINT), &heading(&line, 1));
        let deed = words::text(
            ctx,
            WidgetBuilder::new(),
            &format!("{event}: {action}{target}"),
        );
        let texts = WidgetBuilder::new().with_margin(words::margin(6.0, 2.0));
        let texts = StackPanelBuilder::new(texts.with_child(heading).with_child(deed)).build(ctx);
        let place = WidgetBuilder::new().with_margin(words::margin(4.0, 1.0));
        let card = words::card(ctx, place, texts.to_base()).to_base();
        ui.send(card, WidgetMessage::LinkWithReverse(self.list));
        self.rows.push_front(Row {
            line,
            times: 1,
            heard_at: Instant::now(),
            card,
            heading,
        });
    }

    /// The game's window takes the focus, and the editor would sleep through all that is to be seen.
    fn keep_awake(&mut self, editor: &mut Editor, is_playing: bool) {
        let ui = editor.engine.user_interfaces.first();
        let is_watched = is_playing && ui[self.window].is_globally_visible();
        let would_sleep = editor.settings.general.suspend_unfocused_editor;
        if is_watched && would_sleep || !is_watched && self.keeps_awake {
            editor.settings.general.suspend_unfocused_editor = !is_watched;
            self.keeps_awake = is_watched;
        }
    }

    fn keep(&mut self, ui: &UserInterface, count: usize) {
        let old = self.rows.drain(count.min(self.rows.len())..);
        old.for_each(|row| ui.send(row.card, WidgetMessage::Remove));
    }
}

fn heading(line: &FiredLine, times: usize) -> String {
    let (minutes, seconds) = ((line.seconds / 60.0).floor(), line.seconds % 60.0);
    let mut text = format!(
        "{minutes}:{seconds:04.1}  {}",
        line.fired.origin.replace('`', "")
    );
    text.extend(line.player.iter().map(|name| format!(", by {name}")));
    text.extend((times > 1).then(|| format!(" ({times} times)")));
    text
}

impl EditorPlugin for LogicLog {
    fn on_mode_changed(&mut self, editor: &mut Editor) {
        if let Mode::Play { .. } = editor.mode {
            let ui = editor.engine.user_interfaces.first();
            (self.tab, self.total) = (editor.scenes.current_scene_entry_ref().id, 0);
            self.keep(ui, 0);
            ui.send(
                self.status,
                TextMessage::Text("Nothing has fired yet.".into()),
            );
        }
        self.keep_awake(editor, matches!(editor.mode, Mode::Play { .. }));
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        self.keep_awake(editor, false);
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.keep_awake(editor, matches!(editor.mode, Mode::Play { .. }));
        let (lines, lost) = take_heard();
        if lines.is_empty() {
            return;
        }
        self.total += lines.len() + lost;
        let ui = editor.engine.user_interfaces.first_mut();
        lines.into_iter().for_each(|line| self.add(ui, line));
        self.keep(ui, MAX_LINES);
        let listed: usize = self.rows.iter().map(|row| row.times).sum();
        let mut status = format!(
            "{}, the newest first.",
            words::counted(self.total, "action")
        );
        status.extend((listed < self.total).then(|| format!(" {listed} are listed.")));
        ui.send(self.status, TextMessage::Text(status));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(ButtonMessage::Click) = message.data()
            && let Some(at) = self
                .rows
                .iter()
                .position(|it| it.card == message.destination())
            && let Some((node, row)) = self.wire_of(editor, &self.rows[at].line.fired)
        {
            self.rows[at].heard_at = Instant::now();
            if editor.mode.is_edit() {
                framing::select_and_frame(editor, node);
                fields::reveal(editor, format!("wires[{row}]"));
            }
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.rows.iter().any(|row| row.heard_at.elapsed() < GLOW)
    }
}
