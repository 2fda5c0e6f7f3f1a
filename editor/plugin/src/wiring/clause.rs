//! An event, a condition or an action in the Inspector: its text, a list of words, and what is wrong.

use std::{any::TypeId, sync::Arc};

use fyrox::{
    core::{algebra::Vector2, parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    gui::{
        Thickness, UiNode, UserInterface, VerticalAlignment,
        brush::Brush,
        button::{ButtonBuilder, ButtonMessage},
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        inspector::{
            InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
                string::StringPropertyEditorDefinition as Stock,
            },
        },
        message::{MessageDirection, UiMessage},
        stack_panel::StackPanelBuilder,
        text::{Text, TextMessage},
        text_box::{TextBox, TextBoxBuilder, TextCommitMode},
        utils::{ArrowDirection, make_arrow, make_simple_tooltip},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_muster::logic::{Vocabulary, WordKind};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use super::picker::Picker;
use crate::{fields, words};

/// The parts of one clause's widget, which holds this as its user data.
#[derive(Clone, Copy)]
struct Clause {
    kind: WordKind,
    /// Whether it holds several, with `;` between them, as a wire's conditions do.
    is_list: bool,
    text: Handle<TextBox>,
    button: Handle<UiNode>,
    /// Why the text is not taken.
    refusal: Handle<Text>,
}

/// Edits every `String`. The tag of its field says whether it is a clause.
#[derive(Debug)]
pub(super) struct TextEditor;

impl PropertyEditorDefinition for TextEditor {
    fn value_type_id(&self) -> TypeId {
        Stock.value_type_id()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let field = ctx.property_info;
        let kind = match field.tag {
            "event" => WordKind::Event,
            "condition" => WordKind::Condition,
            "action" => WordKind::Action,
            _ => return Stock.create_instance(ctx),
        };
        let (value, ctx) = (field.cast_value::<String>()?, ctx.build_context);
        let text = WidgetBuilder::new().with_min_size(Vector2::new(0.0, 20.0));
        let text = TextBoxBuilder::new(text.with_margin(Thickness::uniform(1.0)))
            .with_wrap(WrapMode::Word)
            .with_text_commit_mode(TextCommitMode::Changed)
            .with_text(value)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        let button = WidgetBuilder::new()
            .with_name(&format!("Choose {kind}"))
            .on_column(1)
            .with_width(20.0)
            .with_height(20.0)
            .with_margin(Thickness::uniform(1.0))
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_tooltip(make_simple_tooltip(
                ctx,
                &format!("Choose the {kind} from a list."),
            ));
        let arrow = make_arrow(ctx, ArrowDirection::Bottom, 8.0);
        let button = ButtonBuilder::new(button)
            .with_content(arrow)
            .build(ctx)
            .to_base();
        let line = GridBuilder::new(WidgetBuilder::new().with_child(text).with_child(button))
            .add_row(Row::auto())
            .add_columns(vec![Column::stretch(), Column::auto()])
            .build(ctx);
        let [refusal, note] = ["Refusal", fields::NOTE].map(|name| {
            let widget = WidgetBuilder::new().with_name(name).with_visibility(false);
            let widget = widget.with_foreground(Brush::Solid(words::BAD).into());
            words::text(ctx, widget.with_margin(Thickness::uniform(2.0)), "")
        });
        let clause = Clause {
            kind,
            is_list: field.name == "only_if",
            text,
            button,
            refusal,
        };
        let whole = WidgetBuilder::new().with_user_data(Arc::new(Mutex::new(clause)));
        let whole = whole.with_child(line).with_child(refusal).with_child(note);
        Ok(PropertyEditorInstance::simple(
            StackPanelBuilder::new(whole).build(ctx),
        ))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let Some(clause) = ctx.ui[ctx.instance].user_data_cloned::<Clause>() else {
            return Stock.create_message(ctx);
        };
        (ctx.ui).send(clause.refusal, WidgetMessage::Visibility(false));
        let instance = clause.text.to_base();
        Stock.create_message(PropertyEditorMessageContext { instance, ..ctx })
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        Stock.translate_message(ctx)
    }
}

/// Checks what is typed into a clause, and offers the game's words.
pub(super) struct Clauses {
    vocabulary: Vocabulary,
    /// The list that is open, and the widget that it is for.
    picker: Option<(Picker, Handle<UiNode>)>,
}

impl Clauses {
    pub fn new(vocabulary: Vocabulary) -> Self {
        Self {
            vocabulary,
            picker: None,
        }
    }

    /// Passes `text` on to the Inspector if it can be read. Otherwise it stays in its box, to be mended.
    fn submit(&self, ui: &UserInterface, widget: Handle<UiNode>, clause: Clause, text: &str) {
        let parts = text.split(|letter| clause.is_list && letter == ';');
        let mut parts = parts.map(str::trim).filter(|it| !it.is_empty());
        let checked = parts.try_for_each(|it| self.vocabulary.check(clause.kind, it));
        ui.send(clause.refusal, WidgetMessage::Visibility(checked.is_err()));
        match checked {
            Ok(()) => ui.post(widget, TextMessage::Text(text.trim().into())),
            Err(fault) => ui.send(
                clause.refusal,
                TextMessage::Text(format!("Not saved. {fault}")),
            ),
        }
    }
}

impl EditorPlugin for Clauses {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        if let Some((picker, widget)) = &self.picker
            && let Some(chosen) = picker.read(ui, message)
            && let Some((widget, clause)) = clause_at(ui, *widget)
        {
            let old = ui[clause.text].text();
            let text = match clause.is_list && !old.trim().is_empty() {
                true => format!("{old}; {chosen}"),
                false => chosen.to_owned(),
            };
            ui.send_sync(clause.text, TextMessage::Text(text.clone()));
            return self.submit(ui, widget, clause, &text);
        }
        if message.direction() != MessageDirection::FromWidget || message.is_sync() {
            return;
        }
        if let Some(TextMessage::Text(text)) = message.data()
            && let Some((widget, clause)) = clause_at(ui, message.destination())
            && message.destination() == clause.text
        {
            self.submit(ui, widget, clause, text);
        } else if let Some(ButtonMessage::Click) = message.data()
            && let Some((widget, clause)) = clause_at(ui, message.destination())
            && message.destination() == clause.button
        {
            if let Some((old, _)) = self.picker.take() {
                old.remove(ui);
            }
            let picker = Picker::open(editor, &self.vocabulary, clause.kind, widget);
            self.picker = Some((picker, widget));
        }
    }
}

/// The clause whose widget, text box or button this is.
fn clause_at(ui: &UserInterface, part: Handle<UiNode>) -> Option<(Handle<UiNode>, Clause)> {
    let line = std::iter::successors(ui.try_get_node(part).ok(), |it| {
        ui.try_get_node(it.parent()).ok()
    });
    line.take(3)
        .find_map(|it| Some((it.handle(), it.user_data_cloned()?)))
}
