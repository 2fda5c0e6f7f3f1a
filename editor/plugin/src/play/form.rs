//! The widgets of Play's options: showing the options in them, and reading a change back.

use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment,
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        dropdown_list::{DropdownListBuilder, DropdownListMessage},
        grid::{Column, GridBuilder, Row},
        message::{MessageDirection, UiMessage},
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        text::TextBuilder,
        utils::{make_dropdown_list_option, make_simple_tooltip},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_muster::__internal::PlayOptions;

use crate::{chooser::Chooser, game_types::Offer};

const ROW: f32 = 26.0;
const LABELS: f32 = 115.0;

/// One line of the form.
struct Field {
    label: &'static str,
    tooltip: &'static str,
    kind: Kind,
}

enum Kind {
    GameType,
    /// Labels for false and true.
    Either([&'static str; 2], Access<bool>),
    Tick(Access<bool>),
    /// Up to this, in steps of that. `None` is greyed out.
    Number(
        [u16; 2],
        fn(&PlayOptions) -> Option<u16>,
        fn(&mut PlayOptions, u16),
    ),
}

type Access<T> = (fn(&PlayOptions) -> T, fn(&mut PlayOptions, T));

const FIELDS: [Field; 9] = [
    Field {
        label: "Game Type",
        tooltip: "The rules to play by.",
        kind: Kind::GameType,
    },
    Field {
        label: "Map's Bots",
        tooltip: "As many bots as the map's Game Mode says.",
        kind: Kind::Tick((
            |of| of.bots.is_none(),
            |of, on| of.bots = (!on).then_some(0),
        )),
    },
    Field {
        label: "Bots",
        tooltip: "How many bots join, as far as the map has seats.",
        kind: Kind::Number(
            [PlayOptions::MAX_BOTS, 1],
            |of| of.bots,
            |of, n| of.bots = Some(n),
        ),
    },
    Field {
        label: "Local Players",
        tooltip: "People in the first window, on a split screen.",
        kind: Kind::Number(
            [PlayOptions::MAX_LOCAL_PLAYERS as u16, 1],
            |of| Some(of.local_players.into()),
            |of, n| of.local_players = n as u8,
        ),
    },
    Field {
        label: "Server",
        tooltip: "A listen server has a window and plays. A dedicated one has neither.",
        kind: Kind::Either(
            ["Listen", "Dedicated"],
            (|of| of.dedicated, |of, on| of.dedicated = on),
        ),
    },
    Field {
        label: "Client Windows",
        tooltip: "Windows that join the server over the network, on this machine alone.",
        kind: Kind::Number(
            [PlayOptions::MAX_CLIENTS as u16, 1],
            |of| Some(of.clients.into()),
            |of, n| of.clients = n as u8,
        ),
    },
    Field {
        label: "Open",
        tooltip: "Directly, there is no countdown, and the map stays open after the end.",
        kind: Kind::Either(
            ["Directly", "Through the lobby"],
            (|of| of.lobby, |of, on| of.lobby = on),
        ),
    },
    Field {
        label: "Lag (ms)",
        tooltip: "Added to each client's round trip.",
        kind: Kind::Number(
            [PlayOptions::MAX_LAG_MS, 10],
            |of| Some(of.lag_ms),
            |of, n| of.lag_ms = n,
        ),
    },
    Field {
        label: "Loss (%)",
        tooltip: "The share of each client's packets that is lost, each way.",
        kind: Kind::Number(
            [PlayOptions::MAX_LOSS_PERCENT, 1],
            |of| Some(of.loss_percent),
            |of, n| of.loss_percent = n,
        ),
    },
];

#[derive(Default)]
pub(super) struct Form {
    pub root: Handle<UiNode>,
    /// One for each of the fields.
    widgets: Vec<Handle<UiNode>>,
    game_types: Option<Chooser>,
    offers: Vec<Offer>,
}

impl Form {
    pub fn build(ctx: &mut BuildContext) -> Self {
        let (mut grid, mut widgets) = (WidgetBuilder::new(), Vec::new());
        for (row, field) in FIELDS.iter().enumerate() {
            let cell = |column| {
                let cell = WidgetBuilder::new().on_row(row).on_column(column);
                cell.with_margin(Thickness::uniform(2.0))
            };
            let tooltip = make_simple_tooltip(ctx, field.tooltip);
            let label = TextBuilder::new(cell(0).with_tooltip(tooltip))
                .with_text(field.label)
                .with_vertical_text_alignment(VerticalAlignment::Center);
            let widget = field.kind.build(cell(1).with_name(field.label), ctx);
            grid = grid.with_child(label.build(ctx)).with_child(widget);
            widgets.push(widget);
        }
        let grid = GridBuilder::new(grid)
            .add_rows(vec![Row::strict(ROW); FIELDS.len()])
            .add_columns(vec![Column::strict(LABELS), Column::stretch()]);
        Self {
            root: grid.build(ctx).to_base(),
            widgets,
            game_types: None,
            offers: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, options: &PlayOptions, offers: &[Offer]) {
        for (field, &widget) in FIELDS.iter().zip(&self.widgets) {
            match field.kind {
                Kind::GameType => {
                    let names: Vec<_> = offers.iter().map(|(_, name)| name.clone()).collect();
                    let chosen = offers
                        .iter()
                        .position(|(stem, _)| *stem == options.game_type);
                    let list = self.game_types.get_or_insert_with(|| Chooser::of(widget));
                    list.show(ui, &names, chosen);
                }
                Kind::Either(_, (get, _)) => {
                    ui.send_sync(
                        widget,
                        DropdownListMessage::Selection(Some(get(options).into())),
                    );
                }
                Kind::Tick((get, _)) => {
                    ui.send_sync(widget, CheckBoxMessage::Check(Some(get(options))))
                }
                Kind::Number(_, get, _) => {
                    ui.send(widget, WidgetMessage::Enabled(get(options).is_some()));
                    ui.send_sync(
                        widget,
                        NumericUpDownMessage::Value(get(options).unwrap_or(0)),
                    );
                }
            }
        }
        self.offers = offers.into();
    }

    /// `options` as they are after the message, if that is a change in one of the widgets.
    pub fn read(&self, message: &UiMessage, options: &PlayOptions) -> Option<PlayOptions> {
        let mut fields = FIELDS.iter().zip(&self.widgets);
        let (field, _) = fields.find(|(_, widget)| **widget == message.destination())?;
        if message.direction() != MessageDirection::FromWidget || message.is_sync() {
            return None;
        }
        let chosen = || match message.data()? {
            DropdownListMessage::Selection(chosen) => *chosen,
            _ => None,
        };
        let mut options = options.clone();
        match field.kind {
            Kind::GameType => options.game_type.clone_from(&self.offers.get(chosen()?)?.0),
            Kind::Either(_, (_, set)) => set(&mut options, chosen()? == 1),
            Kind::Tick((_, set)) => {
                let CheckBoxMessage::Check(on) = message.data()?;
                set(&mut options, (*on)?);
            }
            Kind::Number(_, _, set) => match message.data()? {
                NumericUpDownMessage::Value(number) => set(&mut options, *number),
                _ => return None,
            },
        }
        Some(options)
    }
}

impl Kind {
    fn build(&self, cell: WidgetBuilder, ctx: &mut BuildContext) -> Handle<UiNode> {
        let mut list = |cell, labels: &[&str]| {
            let items = labels
                .iter()
                .map(|label| make_dropdown_list_option(ctx, label));
            let list = DropdownListBuilder::new(cell).with_items(items.collect());
            list.with_close_on_selection(true).build(ctx).to_base()
        };
        match self {
            Self::GameType => list(cell, &[]),
            Self::Either(labels, _) => list(cell, labels),
            Self::Tick(_) => {
                CheckBoxBuilder::new(cell.with_vertical_alignment(VerticalAlignment::Center))
                    .build(ctx)
                    .to_base()
            }
            Self::Number([most, step], ..) => NumericUpDownBuilder::<u16>::new(cell)
                .with_max_value(*most)
                .with_step(*step)
                .build(ctx)
                .to_base(),
        }
    }
}
