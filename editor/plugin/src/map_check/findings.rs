//! The list of findings, each a button with its fix beside it.

use std::path::{Path, PathBuf};

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        button::ButtonBuilder,
        grid::{Column, GridBuilder, Row},
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::node::Node,
};
use fyrox_muster::check::{Finding, Fix, Severity};

use super::fixes;
use crate::{survey::Verdict, words};

const FIX_HEIGHT: f32 = 24.0;

/// What a button of the list is for.
#[derive(Clone)]
pub(super) enum Click {
    Node(Handle<Node>),
    File(PathBuf),
    /// A game type, and the path of one of its fields.
    Rule(PathBuf, String),
    /// The same of a node.
    Field(Handle<Node>, String),
    Fix(Fix),
}

pub(super) struct FindingList {
    pub widget: Handle<UiNode>,
    stack: Handle<UiNode>,
    rows: Vec<Listed>,
    /// The note of how many more there are.
    rest: Option<Handle<UiNode>>,
}

struct Listed {
    shown: (Finding, Option<Fix>),
    widget: Handle<UiNode>,
    buttons: Vec<(Handle<UiNode>, Click)>,
}

impl FindingList {
    pub fn new(ctx: &mut BuildContext, place: WidgetBuilder) -> Self {
        let stack = StackPanelBuilder::new(WidgetBuilder::new()).build(ctx);
        let scroller = ScrollViewerBuilder::new(place.with_margin(words::margin(4.0, 0.0)))
            .with_horizontal_scroll_allowed(false)
            .with_content(stack);
        Self {
            widget: scroller.build(ctx).to_base(),
            stack: stack.to_base(),
            rows: Vec::new(),
            rest: None,
        }
    }

    /// `scene` is the file of the open scene. Rows that have not changed are kept.
    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        verdict: Option<&Verdict>,
        scene: Option<&Path>,
    ) {
        let mut old = std::mem::take(&mut self.rows);
        for shown in verdict.iter().flat_map(|verdict| &verdict.listed) {
            let row = match old.iter().position(|row| row.shown == *shown) {
                Some(at) => old.remove(at),
                None => Listed::new(&mut ui.build_ctx(), shown.clone(), scene),
            };
            self.rows.push(row);
        }
        let gone = old.iter().map(|row| row.widget).chain(self.rest.take());
        gone.for_each(|widget| ui.send(widget, WidgetMessage::Remove));
        if let Some(more) = verdict.map(|it| it.unlisted.len()).filter(|&it| it > 0) {
            let widget = words::colored(words::FAINT).with_margin(Thickness::uniform(4.0));
            let note = format!("And {more} more, which are listed as these are mended.");
            self.rest = Some(words::text(&mut ui.build_ctx(), widget, &note).to_base());
        }
        // Linking a widget again makes it the last.
        let order: Vec<_> = self
            .rows
            .iter()
            .map(|it| it.widget)
            .chain(self.rest)
            .collect();
        let mut linked = ui.node(self.stack).children().iter();
        let in_place = order.iter().take_while(|&row| linked.any(|it| it == row));
        for &widget in order.iter().skip(in_place.count()) {
            ui.send(widget, WidgetMessage::LinkWith(self.stack));
        }
    }

    pub fn click(&self, button: Handle<UiNode>) -> Option<Click> {
        let mut buttons = self.rows.iter().flat_map(|row| &row.buttons);
        buttons.find(|(it, _)| *it == button).map(|it| it.1.clone())
    }
}

impl Listed {
    fn new(ctx: &mut BuildContext, shown: (Finding, Option<Fix>), scene: Option<&Path>) -> Self {
        let (finding, fix) = &shown;
        let file = Path::new(&finding.file);
        let other_file = Some(file).filter(|&it| Some(it) != scene && it.extension().is_some());
        let lines = description(ctx, finding, other_file);
        let body = words::card(ctx, WidgetBuilder::new(), lines);
        let target = match (finding.handle, other_file, finding.field.clone()) {
            (Some(node), _, Some(key)) => Some(Click::Field(node, key)),
            (Some(node), ..) => Some(Click::Node(node)),
            (_, Some(file), Some(key)) => Some(Click::Rule(file.into(), key)),
            (_, file, _) => file.map(|file| Click::File(file.into())),
        };
        let mut buttons: Vec<_> = target.map(|it| (body.to_base(), it)).into_iter().collect();

        let mut row = WidgetBuilder::new()
            .with_margin(words::margin(0.0, 1.0))
            .with_child(body);
        if let Some(fix) = fix {
            // Over the finding and not inside it, so that a click is for only one of them.
            let widget = WidgetBuilder::new()
                .with_width(110.0)
                .with_height(FIX_HEIGHT)
                .with_margin(words::margin(6.0, 4.0))
                .with_horizontal_alignment(HorizontalAlignment::Right)
                .with_vertical_alignment(VerticalAlignment::Bottom);
            let button = ButtonBuilder::new(widget).with_text(fixes::label(finding, fix));
            let button = button.build(ctx);
            row = row.with_child(button);
            buttons.push((button.to_base(), Click::Fix(*fix)));
        }
        let row = GridBuilder::new(row)
            .add_row(Row::auto())
            .add_column(Column::stretch());
        Self {
            widget: row.build(ctx).to_base(),
            buttons,
            shown,
        }
    }
}

fn description(ctx: &mut BuildContext, finding: &Finding, file: Option<&Path>) -> Handle<UiNode> {
    let (severity, color) = match finding.severity {
        Severity::Error => ("Error", words::BAD),
        _ => ("Warning", words::DOUBTFUL),
    };
    let file = file
        .and_then(Path::file_name)
        .map(|it| it.to_string_lossy());
    let place: Vec<_> = file
        .as_deref()
        .into_iter()
        .chain(finding.node.as_deref())
        .collect();
    let heading = match place[..] {
        [] => severity.to_owned(),
        _ if finding.is_elsewhere => format!("{severity} in {}", place.join(", ")),
        _ => format!("{severity}: {}", place.join(", ")),
    };
    let heading = words::text(ctx, words::colored(color), &heading);
    let code = TextBuilder::new(words::colored(words::FAINT).with_height(FIX_HEIGHT))
        .with_text(<&str>::from(finding.code))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx);

    // A detail that starts with a path keeps its letter case.
    let detail = match finding.detail.starts_with(&finding.file) {
        true => finding.detail.clone(),
        false => words::sentence(&finding.detail),
    };
    let detail = words::text(ctx, WidgetBuilder::new(), &detail);
    let lines = WidgetBuilder::new()
        .with_margin(words::margin(6.0, 4.0))
        .with_child(heading)
        .with_child(detail)
        .with_child(code);
    StackPanelBuilder::new(lines).build(ctx).to_base()
}
