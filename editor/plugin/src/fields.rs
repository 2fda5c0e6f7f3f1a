//! The Inspector's fields by their paths: marking those that are at fault, and scrolling to one.

use fyrox::{
    core::{color::Color, pool::Handle, reflect::Reflect},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        brush::Brush,
        expander::{Expander, ExpanderMessage},
        inspector::Inspector,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        style::{Style, resource::StyleResourceExt},
        text::{Text, TextMessage},
        widget::WidgetMessage,
    },
};
use fyrox_muster::check::{Finding, Severity};
use fyroxed_base::{Editor, plugin::EditorPlugin, plugins::inspector::InspectorPlugin};

use crate::{game_types, survey, words};

/// The name of a text inside a field's widget that can say what is wrong with it.
pub(crate) const NOTE: &str = "Fault";
/// The updates that it takes for the Inspector to get its fields and lay them out.
const SETTLING: u8 = 4;

/// A field that is at fault.
#[derive(Clone, PartialEq)]
pub(crate) struct Mark {
    /// Within a script or a game type: `wires[0].action`.
    pub path: String,
    pub text: String,
    pub color: Color,
}

#[derive(Default)]
pub(crate) struct Fields {
    marks: Vec<Mark>,
    /// The labels that are coloured, and the notes that are shown.
    labels: Vec<Handle<UiNode>>,
    notes: Vec<Handle<UiNode>>,
    /// The path to scroll to.
    wanted: Option<String>,
    settling: u8,
}

/// Scrolls the Inspector to a field of what is about to be in it.
pub(crate) fn reveal(editor: &mut Editor, path: String) {
    let fields = editor.plugins.get_mut::<Fields>();
    (fields.wanted, fields.settling) = (Some(path), SETTLING);
}

impl EditorPlugin for Fields {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        if !self.marks.is_empty() {
            self.settling = SETTLING;
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let marks = [game_types::marks(editor), &marks_of_node(editor)].concat();
        if marks != self.marks {
            (self.marks, self.settling) = (marks, SETTLING);
        }
        let Some(left) = self.settling.checked_sub(1) else {
            return;
        };
        self.settling = left;
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector.to_base();
        let ui = editor.engine.user_interfaces.first();
        let wanted = self.wanted.as_ref().and_then(|it| field(ui, inspector, it));
        if left == SETTLING / 2 {
            self.show_marks(ui, inspector);
            let mut above = wanted.map_or(Handle::NONE, |(row, _)| row);
            while let Ok(widget) = ui.try_get_node(above) {
                if widget.cast::<Expander>().is_some() {
                    ui.send(above, ExpanderMessage::Expand(true));
                }
                above = widget.parent();
            }
        } else if left == 0 {
            self.wanted = None;
            if let Some((row, _)) = wanted
                && let Some((scroller, viewer)) = ui.find_component_up::<ScrollViewer>(inspector)
            {
                // A third of the way down, so that the fields round it show too.
                let top = ui[row].screen_position().y - ui[viewer.content].screen_position().y;
                let scroll = (top - viewer.actual_local_size().y / 3.0).max(0.0);
                ui.send(scroller, ScrollViewerMessage::VerticalScroll(scroll));
            }
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.settling > 0
    }
}

impl Fields {
    fn show_marks(&mut self, ui: &UserInterface, inspector: Handle<UiNode>) {
        for label in self.labels.drain(..).filter(|&it| ui.is_valid_handle(it)) {
            let plain = ui.style.property(Style::BRUSH_TEXT);
            ui.send(label, WidgetMessage::Foreground(plain));
        }
        for note in self.notes.drain(..).filter(|&it| ui.is_valid_handle(it)) {
            ui.send(note, WidgetMessage::Visibility(false));
        }
        // Backwards, so that of two on one field the worse shows.
        for mark in self.marks.iter().rev() {
            let Some((row, label)) = field(ui, inspector, &mark.path) else {
                continue;
            };
            let brush = || WidgetMessage::Foreground(Brush::Solid(mark.color).into());
            ui.send(label, brush());
            self.labels.push(label);
            if let Some((note, _)) = ui.find_by_name(row, NOTE) {
                ui.send(note, brush());
                ui.send(note, TextMessage::Text(mark.text.clone()));
                ui.send(note, WidgetMessage::Visibility(true));
                self.notes.push(note);
            }
        }
    }
}

/// What the map check says of the fields of the node in the Inspector.
fn marks_of_node(editor: &Editor) -> Vec<Mark> {
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let selected = selection.and_then(|it| it.nodes().first().copied());
    let verdict = survey::state(editor).and_then(|state| state.verdict.as_deref());
    let findings = verdict.into_iter().flat_map(|verdict| {
        let listed = verdict.listed.iter().map(|(finding, _)| finding);
        listed.chain(&verdict.unlisted)
    });
    let mark = |finding: &Finding| {
        Some(Mark {
            path: finding.field.clone()?,
            text: words::sentence(&finding.detail),
            color: match finding.severity {
                Severity::Error => words::BAD,
                _ => words::DOUBTFUL,
            },
        })
    };
    let own =
        findings.filter(|it| !it.is_elsewhere && it.handle.is_some() && it.handle == selected);
    own.filter_map(mark).collect()
}

/// The widget of as much of `path` as the Inspector has, and its label. Each struct is an `Inspector`
/// inside the last.
fn field(
    ui: &UserInterface,
    inspector: Handle<UiNode>,
    path: &str,
) -> Option<(Handle<UiNode>, Handle<UiNode>)> {
    let (mut within, mut found) = (inspector, None);
    for part in path.split('.') {
        let (name, row) = part.split_once('[').unwrap_or((part, ""));
        let mut tables = (ui.traverse_iter(within)).filter_map(|(_, it)| it.cast::<Inspector>());
        let Some(entry) = tables.find_map(|it| it.context().find_property_editor(name)) else {
            break;
        };
        let is_label = &mut |it: &UiNode| {
            it.cast::<Text>()
                .is_some_and(|it| it.text() == entry.property_display_name)
        };
        let (label, _) = ui.find(entry.property_container, is_label)?;
        let row = row
            .trim_end_matches(']')
            .parse::<usize>()
            .ok()
            .and_then(|row| {
                let is_list =
                    &mut |it: &UiNode| Reflect::type_name(it).contains("::CollectionEditor<");
                let (_, list) = ui.find(entry.property_editor, is_list)?;
                ui[*list.children().first()?].children().get(row).copied()
            });
        within = row.unwrap_or(entry.property_editor);
        found = Some((row.unwrap_or(entry.property_container), label));
    }
    found
}
