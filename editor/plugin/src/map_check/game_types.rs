//! The game types that the map supports, and why not the others.

use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, UiNode, UserInterface,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_muster::check::Support;

use crate::words;

/// Beyond this the table scrolls, and leaves the rest to the findings.
const TALLEST: f32 = 170.0;

pub(super) struct GameTypeTable {
    pub widget: Handle<UiNode>,
    holder: Handle<UiNode>,
    table: Option<Handle<UiNode>>,
    shown: Vec<Support>,
}

impl GameTypeTable {
    pub fn new(ctx: &mut BuildContext, place: WidgetBuilder) -> Self {
        let holder = StackPanelBuilder::new(WidgetBuilder::new()).build(ctx);
        let place = place
            .with_visibility(false)
            .with_margin(words::margin(6.0, 4.0))
            .with_max_size([f32::INFINITY, TALLEST].into());
        let scroller = ScrollViewerBuilder::new(place)
            .with_horizontal_scroll_allowed(false)
            .with_content(holder);
        Self {
            widget: scroller.build(ctx).to_base(),
            holder: holder.to_base(),
            table: None,
            shown: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, game_types: &[Support]) {
        if self.shown == game_types {
            return;
        }
        self.shown = game_types.into();
        ui.send(
            self.widget,
            WidgetMessage::Visibility(!game_types.is_empty()),
        );
        if let Some(old) = self.table.take() {
            ui.send(old, WidgetMessage::Remove);
        }
        if !game_types.is_empty() {
            let table = table(&mut ui.build_ctx(), game_types);
            ui.send(table, WidgetMessage::LinkWith(self.holder));
            self.table = Some(table);
        }
    }
}

/// A line for those that it supports, and one for each reason why it does not support others.
fn table(ctx: &mut BuildContext, game_types: &[Support]) -> Handle<UiNode> {
    let mut groups: Vec<(&[String], Vec<&str>)> = Vec::new();
    for Support { name, reasons, .. } in game_types {
        match groups.iter_mut().find(|group| group.0 == reasons) {
            Some((_, names)) => names.push(name),
            None => groups.push((reasons, vec![name])),
        }
    }
    groups.sort_by_key(|(reasons, _)| !reasons.is_empty());
    let mut lines = WidgetBuilder::new();
    for (reasons, names) in groups {
        let names = names.join(", ");
        let (color, text) = match reasons {
            [] => (words::GOOD, format!("Supports {names}.")),
            _ => (
                words::DOUBTFUL,
                format!("Not {names}: {}.", reasons.join("; ")),
            ),
        };
        let line = words::colored(color).with_margin(words::margin(0.0, 2.0));
        lines = lines.with_child(words::text(ctx, line, &text));
    }
    StackPanelBuilder::new(lines).build(ctx).to_base()
}
