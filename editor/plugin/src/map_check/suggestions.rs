//! The controls for suggesting starts, and for accepting them.

use std::thread::{self, JoinHandle};

use fyrox::{
    core::{Uuid, pool::Handle},
    gui::{
        BuildContext, Orientation, Thickness, UiNode,
        button::{Button, ButtonMessage},
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
        stack_panel::StackPanelBuilder,
        text::{Text, TextMessage},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
};
use fyrox_muster::check::Survey;
use fyroxed_base::{Editor, scene::GameScene};

use super::proposal::Proposal;
use crate::{panel, survey, words};

const USUAL_COUNT: usize = 8;

enum Stage {
    /// With what to say of the last try.
    Idle(&'static str),
    /// Waiting for the navmesh.
    Asked,
    Thinking(JoinHandle<Proposal>),
    Proposed(Proposal),
}

pub(super) struct Suggestions {
    pub widget: Handle<UiNode>,
    count_field: Handle<NumericUpDown<usize>>,
    suggest: Handle<Button>,
    next: Handle<Button>,
    accept: Handle<Button>,
    discard: Handle<Button>,
    note: Handle<Text>,
    /// What `note` says.
    shown: Option<String>,
    count: usize,
    seed: u32,
    /// The tab that the stage is of.
    tab: Option<Uuid>,
    stage: Stage,
}

impl Suggestions {
    pub fn new(ctx: &mut BuildContext, place: WidgetBuilder) -> Self {
        let field = WidgetBuilder::new()
            .with_width(52.0)
            .with_height(26.0)
            .with_margin(Thickness::uniform(2.0))
            .with_tooltip(make_simple_tooltip(ctx, "How many starts to suggest"));
        let count_field = NumericUpDownBuilder::new(field)
            .with_value(USUAL_COUNT)
            .with_min_value(1)
            .with_max_value(Survey::MAX_SUGGESTIONS)
            .with_step(1)
            .build(ctx);
        let tooltip = "Proposes places that are walkable, spread out and hidden from each other. Press again for others";
        let suggest = panel::button(ctx, "Suggest Starts", tooltip);
        let next = panel::button(ctx, "Show Next", "Looks at each proposed start in turn");
        let accept = panel::button(ctx, "Accept", "Adds the proposed starts to the scene");
        let discard = panel::button(ctx, "Discard", "Forgets the proposed starts");
        let asking = WidgetBuilder::new()
            .with_child(suggest)
            .with_child(count_field);
        let deciding =
            WidgetBuilder::new().with_children([accept, discard, next].map(Handle::to_base));
        let rows = [deciding, asking].map(|row| {
            let row = WrapPanelBuilder::new(row).with_orientation(Orientation::Horizontal);
            row.build(ctx).to_base()
        });
        let note = words::text(
            ctx,
            WidgetBuilder::new().with_margin(Thickness::uniform(2.0)),
            "",
        );
        let place = place.with_margin(Thickness::uniform(4.0)).with_child(note);
        let place = place.with_children(rows);
        Self {
            widget: StackPanelBuilder::new(place).build(ctx).to_base(),
            count_field,
            suggest,
            next,
            accept,
            discard,
            note,
            shown: None,
            count: USUAL_COUNT,
            seed: 0,
            tab: None,
            stage: Stage::Idle(""),
        }
    }

    pub fn ask(&mut self) {
        if !self.is_busy() {
            self.stage = Stage::Asked;
        }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Asked | Stage::Thinking(_))
    }

    pub fn hear(&mut self, message: &UiMessage, editor: &mut Editor) {
        if let Some(&NumericUpDownMessage::Value(count)) = message.data_from(self.count_field) {
            self.count = count;
        }
        let is_clicked = |it| matches!(message.data_from(it), Some(ButtonMessage::Click));
        if is_clicked(self.suggest) {
            self.ask();
        } else if let (true, Stage::Proposed(proposal)) = (is_clicked(self.next), &mut self.stage) {
            proposal.show_next(editor);
        } else if (is_clicked(self.accept) || is_clicked(self.discard))
            && let Stage::Proposed(proposal) = std::mem::replace(&mut self.stage, Stage::Idle(""))
            && is_clicked(self.accept)
        {
            let places = proposal.places.iter();
            let starts = places.map(|at| (at.position.to_array().into(), at.yaw()));
            crate::menu::add_starts(editor, starts);
        }
    }

    pub fn update(&mut self, editor: &mut Editor, is_open: bool) {
        let tab = survey::state(editor).map(|state| state.tab);
        // The panel opens an update after it is asked to.
        let is_closed = !is_open && !self.is_busy();
        if std::mem::replace(&mut self.tab, tab) != tab || tab.is_none() || is_closed {
            self.stage = Stage::Idle("");
        }
        self.stage = match std::mem::replace(&mut self.stage, Stage::Idle("")) {
            Stage::Asked => self.begin(editor),
            Stage::Thinking(thread) if thread.is_finished() => match thread.join() {
                Ok(proposal) if !proposal.places.is_empty() => Stage::Proposed(proposal),
                _ => Stage::Idle("There is no room for another start."),
            },
            stage => stage,
        };

        let open = editor.scenes.current_scene_controller_ref();
        if let (Stage::Proposed(proposal), Some(open)) =
            (&self.stage, open.downcast_ref::<GameScene>())
        {
            let drawn = &mut editor.engine.scenes[open.scene].drawing_context.lines;
            drawn.extend_from_slice(&proposal.lines);
        }
        let (note, is_proposed) = match &self.stage {
            Stage::Idle(note) => (*note, false),
            Stage::Asked | Stage::Thinking(_) => ("Looking for places...", false),
            Stage::Proposed(proposal) => (proposal.summary.as_str(), true),
        };
        if self.shown.as_deref() != Some(note) {
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.note, TextMessage::Text(note.into()));
            ui.send(self.note, WidgetMessage::Visibility(!note.is_empty()));
            for button in [self.next, self.accept, self.discard] {
                ui.send(button, WidgetMessage::Visibility(is_proposed));
            }
            self.shown = Some(note.into());
        }
    }

    fn begin(&mut self, editor: &Editor) -> Stage {
        let is_finished = survey::state(editor).is_some_and(|state| state.is_finished);
        if !is_finished || !survey::is_current(editor) {
            return Stage::Asked;
        }
        let Some(survey) = survey::latest(editor).filter(|it| it.navigation().is_some()) else {
            return Stage::Idle(
                "There is nowhere to walk. Give the floor a collider under a static rigid body.",
            );
        };
        let (count, seed) = (self.count, self.seed);
        self.seed = seed.wrapping_add(1);
        let thread = thread::Builder::new().name("muster-suggester".into());
        thread
            .spawn(move || Proposal::new(&survey, count, seed))
            .map_or(
                Stage::Idle("The search could not be started."),
                Stage::Thinking,
            )
    }
}
