//! The window that says what an import has made, and takes another scale.

use std::path::PathBuf;

use fyrox::{
    core::{log::Log, pool::Handle},
    gui::{
        HorizontalAlignment, Orientation, Thickness, VerticalAlignment,
        button::{Button, ButtonMessage},
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder},
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowMessage},
    },
};
use fyrox_muster::map::{GltfLevel, ImportOptions};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use super::{jobs, maps};
use crate::{panel, words};

const LETTERS_IN_A_LINE: usize = 64;
const MAX_HEIGHT: f32 = 560.0;

/// What was imported, where to and how.
#[derive(Clone)]
pub(super) struct Import {
    pub level: PathBuf,
    /// `None` for the current tab.
    pub map: Option<PathBuf>,
    pub options: ImportOptions,
}

#[derive(Default)]
pub(super) struct ImportReport(Option<Shown>);

struct Shown {
    import: Import,
    window: Handle<Window>,
    scale: Handle<NumericUpDown<f32>>,
    again: Handle<Button>,
    close: Handle<Button>,
}

/// It is not modal, so that the notes can be read beside the nodes that they name.
pub(super) fn show(editor: &mut Editor, import: &Import, level: &GltfLevel) {
    let summary = format!("Imported {level}.");
    let texts = || [&summary].into_iter().chain(level.notes());
    texts().for_each(Log::info);
    let ui = editor.engine.user_interfaces.first_mut();
    let ctx = &mut ui.build_ctx();
    let spaced = || WidgetBuilder::new().with_margin(words::margin(8.0, 4.0));
    let lines: Vec<_> = (texts().map(|it| words::text(ctx, spaced(), it).to_base())).collect();
    let lines = StackPanelBuilder::new(WidgetBuilder::new().with_children(lines)).build(ctx);
    let lines = ScrollViewerBuilder::new(WidgetBuilder::new())
        .with_horizontal_scroll_allowed(false)
        .with_content(lines)
        .build(ctx);

    let label = TextBuilder::new(spaced().with_vertical_alignment(VerticalAlignment::Center));
    let label = label.with_text("Scale").build(ctx);
    let field = WidgetBuilder::new().with_width(80.0);
    let scale = NumericUpDownBuilder::new(field.with_margin(Thickness::uniform(3.0)))
        .with_value(import.options.scale)
        .with_min_value(0.0001)
        .with_precision(4)
        .build(ctx);
    let tooltip = "Reads the file again, with all its lengths multiplied by Scale";
    let again = panel::button(ctx, "Import Again", tooltip);
    let close = panel::button(ctx, "OK", "The log keeps these notes");
    let buttons = WidgetBuilder::new()
        .on_row(1)
        .with_margin(Thickness::uniform(4.0))
        .with_horizontal_alignment(HorizontalAlignment::Right)
        .with_children([
            label.to_base(),
            scale.to_base(),
            again.to_base(),
            close.to_base(),
        ]);
    let buttons = StackPanelBuilder::new(buttons).with_orientation(Orientation::Horizontal);
    let content = WidgetBuilder::new().with_child(lines);
    let content = GridBuilder::new(content.with_child(buttons.build(ctx)))
        .add_column(Column::stretch())
        .add_rows(vec![Row::stretch(), Row::auto()])
        .build(ctx);
    let heights = texts().map(|it| 8.0 + 16.0 * it.len().div_ceil(LETTERS_IN_A_LINE) as f32);
    let height = (76.0 + heights.sum::<f32>()).min(MAX_HEIGHT);
    let window = jobs::dialog(maps::IMPORT, height)
        .with_content(content)
        .build(ctx);
    let open = WindowMessage::Open {
        alignment: WindowAlignment::Center,
        modal: false,
        focus_content: false,
    };
    ui.send(window, open);
    let shown = Shown {
        import: import.clone(),
        window,
        scale,
        again,
        close,
    };
    if let Some(last) = editor.plugins.get_mut::<ImportReport>().0.replace(shown) {
        ui.send(last.window, WindowMessage::Close);
    }
}

impl EditorPlugin for ImportReport {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let is_clicked = |it| matches!(message.data_from(it), Some(ButtonMessage::Click));
        let Some(mut shown) = self
            .0
            .take_if(|it| is_clicked(it.again) || is_clicked(it.close))
        else {
            return;
        };
        let ui = editor.engine.user_interfaces.first();
        ui.send(shown.window, WindowMessage::Close);
        if is_clicked(shown.again) && editor.mode.is_edit() {
            shown.import.options.scale = *ui[shown.scale].value;
            maps::import_into(editor, shown.import);
        }
    }
}
