//! The list from which an event, a condition or an action is chosen.

use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode, UserInterface,
        button::ButtonMessage,
        inspector::Inspector,
        message::UiMessage,
        popup::{Placement, Popup, PopupBuilder, PopupMessage},
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::node::Node,
};
use fyrox_muster::logic::{ParamKind, Vocabulary, Word, WordKind};
use fyroxed_base::{Editor, scene::GameScene};

use crate::{survey, words};

/// In pixels: of the list, and of the room that it leaves for the labels.
const SIZE: [f32; 2] = [400.0, 420.0];
const LABELS: f32 = 110.0;

pub(super) struct Picker {
    popup: Handle<Popup>,
    /// Each line, and the clause that it stands for.
    lines: Vec<(Handle<UiNode>, String)>,
}

impl Picker {
    /// Beside the widget of a clause. For a wire, the words for its own node or its target come first.
    pub fn open(
        editor: &mut Editor,
        vocabulary: &Vocabulary,
        kind: WordKind,
        clause: Handle<UiNode>,
    ) -> Self {
        let survey = survey::latest(editor);
        let mut subjects = subjects(editor, kind, clause).into_iter();
        let subject = subjects.find_map(|node| survey.as_ref()?.logic_node(node));
        let headings = match subject {
            Some(subject) => [format!("For {}", subject.name()), "For other nodes".into()],
            None => [String::new(), "For nodes".into()],
        };
        let [own, other] = &headings;
        let heading_of = |word: &Word| match subject {
            _ if !word.is_of_nodes() => "For the match and its players",
            Some(subject) if word.applies_to(subject) => own,
            _ => other,
        };

        let ui = editor.engine.user_interfaces.first_mut();
        let mut position = ui[clause].screen_position();
        position.x = (position.x - LABELS - SIZE[0]).max(0.0);
        position.y = (position.y - SIZE[1] / 2.0).max(0.0);
        let ctx = &mut ui.build_ctx();
        let (mut list, mut lines) = (WidgetBuilder::new(), Vec::new());
        for heading in [own, "For the match and its players", other] {
            let words = vocabulary
                .words()
                .filter(|it| it.kind() == kind && heading_of(it) == heading);
            let mut words: Vec<_> = words.collect();
            words.sort_by_key(|word| word.name());
            if !words.is_empty() {
                let place = words::colored(words::GOOD).with_margin(words::margin(6.0, 4.0));
                list = list.with_child(words::text(ctx, place, heading));
            }
            for word in words {
                let line = line(ctx, word);
                lines.push((line, example(word)));
                list = list.with_child(line);
            }
        }
        let list = StackPanelBuilder::new(list).build(ctx);
        let list = ScrollViewerBuilder::new(
            WidgetBuilder::new()
                .with_width(SIZE[0])
                .with_height(SIZE[1]),
        )
        .with_horizontal_scroll_allowed(false)
        .with_content(list)
        .build(ctx);
        let popup = PopupBuilder::new(WidgetBuilder::new().with_name("Words"))
            .with_placement(Placement::Position {
                position,
                target: clause,
            })
            .with_content(list)
            .build(ctx);
        ui.send(popup, PopupMessage::Open);
        Self { popup, lines }
    }

    /// The clause that has been chosen, if the message says so. The list then closes.
    pub fn read(&self, ui: &UserInterface, message: &UiMessage) -> Option<&str> {
        let ButtonMessage::Click = message.data()? else {
            return None;
        };
        let (_, clause) = self
            .lines
            .iter()
            .find(|(line, _)| *line == message.destination())?;
        ui.send(self.popup, PopupMessage::Close);
        Some(clause)
    }

    pub fn remove(self, ui: &UserInterface) {
        ui.send(self.popup, WidgetMessage::Remove);
    }
}

fn line(ctx: &mut BuildContext, word: &Word) -> Handle<UiNode> {
    let texts = [
        (words::PLAIN, word.usage()),
        (words::FAINT, word.doc().replace('`', "")),
    ];
    let texts = texts.map(|(color, text)| words::text(ctx, words::colored(color), &text).to_base());
    let texts = WidgetBuilder::new()
        .with_margin(words::margin(6.0, 2.0))
        .with_children(texts);
    let texts = StackPanelBuilder::new(texts).build(ctx).to_base();
    words::card(
        ctx,
        WidgetBuilder::new().with_margin(words::margin(2.0, 1.0)),
        texts,
    )
    .to_base()
}

/// The word with something for each argument that it cannot do without.
fn example(word: &Word) -> String {
    let is_event = word.kind() == WordKind::Event;
    let last_needed = word.params().iter().rposition(|param| {
        param.default.is_none() && (!is_event || param.kind == ParamKind::Number)
    });
    let params = word
        .params()
        .iter()
        .take(last_needed.map_or(0, |at| at + 1));
    let arguments = params.map(|param| {
        param.default.unwrap_or(match param.kind {
            ParamKind::Players => "player",
            ParamKind::Nodes | ParamKind::Places => "target",
            ParamKind::Number => "1",
            ParamKind::Variable => "match.value",
            ParamKind::Choice(choices) => choices.first().copied().unwrap_or_default(),
            ParamKind::Text => "'Text'",
            ParamKind::Condition => "alive",
            _ => param.name,
        })
    });
    [word.name()]
        .into_iter()
        .chain(arguments)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The node that a wire's clause is about, and those above it, one of which is the actor.
fn subjects(editor: &Editor, kind: WordKind, clause: Handle<UiNode>) -> Vec<Handle<Node>> {
    let (ui, tab) = (
        editor.engine.user_interfaces.first(),
        editor.scenes.current_scene_entry_ref(),
    );
    let wire = ui.find_component_up::<Inspector>(clause);
    let field = wire.and_then(|(_, wire)| wire.context().find_property_editor("target"));
    let (Some(field), Some(open)) = (field, tab.controller.downcast_ref::<GameScene>()) else {
        return Vec::new();
    };
    // The widget does not tell its value, except by reflection.
    let mut target = Handle::<Node>::NONE;
    let widget: &dyn Reflect = &ui[field.property_editor];
    widget.field("value", &mut |value| {
        if let Some(value) = value {
            value.downcast_ref(&mut |it| target = it.copied().unwrap_or_default());
        }
    });
    let own = tab
        .selection
        .as_graph()
        .and_then(|it| it.nodes().first().copied());
    let node = Some(target)
        .filter(|it| it.is_some() && kind != WordKind::Event)
        .or(own);
    let graph = &editor.engine.scenes[open.scene].graph;
    let above = |&node: &Handle<Node>| Some(graph.try_get_node(node).ok()?.parent());
    std::iter::successors(node, above).collect()
}
