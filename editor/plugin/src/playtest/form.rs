//! The top of the panel: the options, the buttons and the progress.

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
        brush::Brush,
        button::{Button, ButtonMessage},
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
        progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage},
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
};

use super::{Action, Options};
use crate::{chooser::Chooser, game_types::Offer, panel, words};

const LABELS: [(&str, &str); 4] = [
    ("Game Type", "The rules to play by."),
    (
        "Bots",
        "In each match. The map's seats are raised to fit them.",
    ),
    ("Matches", "More take longer, and show smaller differences."),
    (
        "Starts",
        "By the rules, short trials with random starts are added, so that every start is graded. At random, the matches themselves try every start.",
    ),
];

/// The line under the buttons, and which of them are there.
#[derive(Clone, PartialEq)]
pub(super) struct Status {
    pub text: String,
    pub color: Color,
    /// While a playtest is under way.
    pub progress: Option<f32>,
    pub can_run: bool,
    pub has_results: bool,
}

pub(super) struct Form {
    pub widget: Handle<UiNode>,
    game_type: Chooser,
    bots: Handle<NumericUpDown<u16>>,
    matches: Handle<NumericUpDown<u16>>,
    starts: Chooser,
    run: Handle<Button>,
    improve: Handle<Button>,
    stop: Handle<Button>,
    page: Handle<Button>,
    clear: Handle<Button>,
    progress: Handle<ProgressBar>,
    status: Handle<Text>,
    offers: Vec<Offer>,
    shown: (Option<Options>, Option<Status>),
}

impl Form {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let spaced = || WidgetBuilder::new().with_margin(Thickness::uniform(2.0));
        let cell = |row| spaced().on_row(row).on_column(1);
        let [game_type, starts] = [0, 3].map(|row| Chooser::new(ctx, cell(row)));
        let [bots, matches] =
            [(1, Options::MAX_BOTS), (2, Options::MOST_MATCHES)].map(|(row, most)| {
                let number = NumericUpDownBuilder::new(cell(row))
                    .with_value(1)
                    .with_step(1);
                number.with_min_value(1).with_max_value(most).build(ctx)
            });
        let fields = [
            game_type.widget,
            bots.to_base(),
            matches.to_base(),
            starts.widget,
        ];
        let mut grid = WidgetBuilder::new();
        for (row, ((label, tooltip), field)) in LABELS.into_iter().zip(fields).enumerate() {
            let tooltip = make_simple_tooltip(ctx, tooltip);
            let label = TextBuilder::new(spaced().on_row(row).with_tooltip(tooltip))
                .with_text(label)
                .with_vertical_text_alignment(VerticalAlignment::Center);
            grid = grid.with_child(label.build(ctx)).with_child(field);
        }
        let grid = GridBuilder::new(grid)
            .add_rows(vec![Row::strict(26.0); LABELS.len()])
            .add_columns(vec![Column::strict(85.0), Column::stretch()])
            .build(ctx);

        let buttons @ [run, improve, stop, page, clear] = [
            (
                "Run",
                "Plays bot matches on the scene as it is now, saved or not.",
            ),
            ("Improve Starts", "Searches for places where fewer die as they spawn, which takes minutes. Nothing moves until you accept."),
            ("Stop", "Keeps a playtest's matches that are over."),
            (
                "Open Page",
                "Writes the report as a web page, and opens it.",
            ),
            ("Clear", "Forgets this scene's playtests."),
        ]
        .map(|(text, tooltip)| panel::button(ctx, text, tooltip));
        let buttons = WidgetBuilder::new().with_children(buttons.map(Handle::to_base));
        let buttons = WrapPanelBuilder::new(buttons).with_orientation(Orientation::Horizontal);
        let buttons = buttons.build(ctx);
        let progress = ProgressBarBuilder::new(spaced().with_height(6.0)).build(ctx);
        let status = words::text(ctx, spaced(), "");
        let parts = [
            grid.to_base(),
            buttons.to_base(),
            progress.to_base(),
            status.to_base(),
        ];
        Self {
            widget: StackPanelBuilder::new(spaced().with_children(parts))
                .build(ctx)
                .to_base(),
            game_type,
            bots,
            matches,
            starts,
            run,
            improve,
            stop,
            page,
            clear,
            progress,
            status,
            offers: Vec::new(),
            shown: (None, None),
        }
    }

    pub fn show_options(&mut self, ui: &mut UserInterface, options: &Options, offers: Vec<Offer>) {
        if self.shown.0.as_ref() == Some(options) && self.offers == offers {
            return;
        }
        let names: Vec<_> = offers.iter().map(|(_, name)| name.clone()).collect();
        let chosen = offers.iter().position(|it| it.0 == options.game_type);
        self.game_type.show(ui, &names, chosen);
        let ways = ["By the rules", "At random"].map(String::from);
        (self.starts).show(ui, &ways, Some(options.random_starts.into()));
        ui.send_sync(self.bots, NumericUpDownMessage::Value(options.bots));
        ui.send_sync(self.matches, NumericUpDownMessage::Value(options.matches));
        (self.shown.0, self.offers) = (Some(options.clone()), offers);
    }

    /// Tells whether that changed anything.
    pub fn show_status(&mut self, ui: &UserInterface, status: Status) -> bool {
        if self.shown.1.as_ref() == Some(&status) {
            return false;
        }
        let is_running = status.progress.is_some();
        for button in [self.run, self.improve] {
            ui.send(button, WidgetMessage::Visibility(!is_running));
            ui.send(button, WidgetMessage::Enabled(status.can_run));
        }
        ui.send(self.stop, WidgetMessage::Visibility(is_running));
        ui.send(self.progress, WidgetMessage::Visibility(is_running));
        let share = status.progress.unwrap_or_default();
        ui.send(self.progress, ProgressBarMessage::Progress(share));
        for button in [self.page, self.clear] {
            ui.send(button, WidgetMessage::Visibility(status.has_results));
        }
        ui.send(self.status, TextMessage::Text(status.text.clone()));
        ui.send(
            self.status,
            WidgetMessage::Foreground(Brush::Solid(status.color).into()),
        );
        self.shown.1 = Some(status);
        true
    }

    pub fn read(&self, message: &UiMessage) -> Option<Action> {
        if let Some(ButtonMessage::Click) = message.data() {
            return match message.destination() {
                button if button == self.run => Some(Action::Run),
                button if button == self.improve => Some(Action::Improve),
                button if button == self.stop => Some(Action::Stop),
                button if button == self.page => Some(Action::OpenPage),
                button if button == self.clear => Some(Action::Clear),
                _ => None,
            };
        }
        let number = |field| match message.data_from(field) {
            Some(&NumericUpDownMessage::<u16>::Value(number)) if !message.is_sync() => Some(number),
            _ => None,
        };
        let options = || self.shown.0.clone();
        Some(Action::Choose(if let Some(bots) = number(self.bots) {
            Options { bots, ..options()? }
        } else if let Some(matches) = number(self.matches) {
            Options {
                matches,
                ..options()?
            }
        } else if let Some(way) = self.starts.read(message) {
            Options {
                random_starts: way == 1,
                ..options()?
            }
        } else {
            let game_type = self.offers.get(self.game_type.read(message)?)?.0.clone();
            Options {
                game_type,
                ..options()?
            }
        }))
    }
}
