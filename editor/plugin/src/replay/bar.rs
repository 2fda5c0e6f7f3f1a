//! The plate at the foot of the viewport, with a replay's timeline and its buttons.

use std::collections::BTreeSet;

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::{Button, ButtonBuilder, ButtonMessage},
        grid::{Column, GridBuilder, Row},
        message::{MouseButton, UiMessage},
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
};
use fyroxed_base::Editor;

use super::{picture, scrubber::Scrubber};
use crate::{chooser::Chooser, panel, words};

/// The timeline is cut into so many slots, each of which has a mark or none.
const SLOTS: usize = 200;
const SPEEDS: [(&str, f32); 7] = [
    ("x 1/8", 0.125),
    ("x 1/4", 0.25),
    ("x 1/2", 0.5),
    ("x 1", 1.0),
    ("x 2", 2.0),
    ("x 4", 4.0),
    ("x 8", 8.0),
];
#[rustfmt::skip]
const BUTTONS: [(&str, &str, Command); 9] = [
    ("< Death", "Goes to the death before, and frames its killer and victim.", Command::Death { is_forward: false }),
    ("-0.25 s", "Steps back.", Command::Step(-0.25)),
    ("Play", "Plays or pauses.", Command::PlayOrPause),
    ("+0.25 s", "Steps ahead.", Command::Step(0.25)),
    ("Death >", "Goes to the next death, and frames its killer and victim.", Command::Death { is_forward: true }),
    ("+1 tick", "Steps ahead by one tick.", Command::Step(0.0)),
    ("Next Match", "Opens the playtest's next match.", Command::NextMatch),
    ("Watch This Match", "Shows it in the game, from just before this moment.", Command::Watch),
    ("Close", "Takes the replay away.", Command::Close),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    /// To a share of the whole.
    Seek(f32),
    /// By seconds, and by a tick at least.
    Step(f32),
    PlayOrPause,
    Speed(f32),
    Death {
        is_forward: bool,
    },
    NextMatch,
    Watch,
    Close,
}

/// With no title and no note, the plate is hidden.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Look {
    pub title: String,
    pub note: (String, Color),
    account: String,
    /// `None` without a replay.
    slot: Option<usize>,
    marks: BTreeSet<usize>,
    is_playing: bool,
    speed: f32,
    has_next_match: bool,
}

impl Look {
    pub fn of(scrubber: &Scrubber, title: &str, has_next_match: bool) -> Self {
        let slot = |tick| ((scrubber.share(tick) * SLOTS as f32) as usize).min(SLOTS - 1);
        let replay = scrubber.replay();
        let [now, end] = [scrubber.tick(), replay.last_tick()].map(|tick| {
            let seconds = replay.seconds_at(tick);
            let (sign, tenths) = (
                if seconds < 0.0 { "-" } else { "" },
                (seconds.abs() * 10.0) as u32,
            );
            format!(
                "{sign}{}:{:02}.{}",
                tenths / 600,
                tenths / 10 % 60,
                tenths % 10
            )
        });
        Self {
            title: format!("{title}: {now} of {end}"),
            note: Default::default(),
            account: picture::account(scrubber).unwrap_or_default(),
            slot: Some(slot(scrubber.tick())),
            marks: scrubber.deaths.iter().map(|it| slot(it.0)).collect(),
            is_playing: scrubber.is_playing,
            speed: scrubber.speed,
            has_next_match,
        }
    }
}

#[derive(Default)]
pub(super) struct Bar {
    plate: Handle<UiNode>,
    title: Handle<Text>,
    account: Handle<Text>,
    note: Handle<Text>,
    timeline: Handle<UiNode>,
    marks: Vec<Handle<UiNode>>,
    thumb: Handle<UiNode>,
    buttons: Vec<(Handle<Button>, Handle<Text>, Command)>,
    speed: Chooser,
    is_dragged: bool,
    shown: Look,
}

fn block(ctx: &mut BuildContext, widget: WidgetBuilder, color: Color) -> Handle<UiNode> {
    let block = BorderBuilder::new(widget.with_background(Brush::Solid(color).into()));
    let block = block.with_stroke_thickness(Thickness::zero().into());
    block.build(ctx).to_base()
}

impl Bar {
    pub fn build(editor: &mut Editor) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let spaced = || WidgetBuilder::new().with_margin(words::margin(4.0, 2.0));
        let [title, account, note] = [(); 3].map(|()| words::text(ctx, spaced(), ""));

        let part = || WidgetBuilder::new().with_hit_test_visibility(false);
        let mark = |slot| {
            let mark = part().on_column(slot).with_visibility(false);
            block(ctx, mark.with_margin(words::margin(0.0, 5.0)), words::BAD)
        };
        let marks = Vec::from_iter((0..SLOTS).map(mark));
        let thumb = block(ctx, part(), Color::WHITE);
        let slots = GridBuilder::new(part().with_children(marks.clone()).with_child(thumb))
            .add_row(Row::strict(22.0))
            .add_columns(vec![Column::stretch(); SLOTS])
            .build(ctx);
        let timeline = spaced().with_name("Timeline").with_child(slots);
        let timeline = block(ctx, timeline, Color::opaque(58, 60, 66));

        let place = |width| {
            let place = WidgetBuilder::new().with_margin(Thickness::uniform(2.0));
            place.with_width(width).with_height(24.0)
        };
        let buttons = BUTTONS.map(|(text, tooltip, command)| {
            let caption = TextBuilder::new(WidgetBuilder::new())
                .with_text(text)
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(ctx);
            let place = place(14.0 + 7.0 * text.len().max(5) as f32);
            let button = ButtonBuilder::new(place.with_tooltip(make_simple_tooltip(ctx, tooltip)));
            (button.with_content(caption).build(ctx), caption, command)
        });
        let speed = Chooser::new(ctx, place(70.0).with_name("Speed"));
        let mut row = Vec::from(buttons.map(|it| it.0.to_base()));
        row.insert(6, speed.widget);
        let row = WrapPanelBuilder::new(
            WidgetBuilder::new()
                .with_children(row)
                .with_margin(Thickness::uniform(2.0)),
        )
        .with_orientation(Orientation::Horizontal)
        .build(ctx);
        // The words come and go, and must not move the buttons from under the cursor.
        let rows = [
            note.to_base(),
            account.to_base(),
            title.to_base(),
            timeline,
            row.to_base(),
        ];
        let content = StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(ctx);
        let foot = (HorizontalAlignment::Stretch, VerticalAlignment::Bottom);
        Self {
            plate: panel::plate(editor, "Replay", foot, content.to_base()),
            title,
            account,
            note,
            timeline,
            marks,
            thumb,
            buttons: buttons.into(),
            speed,
            ..Self::default()
        }
    }

    /// Whether anything has changed. Only that is sent, since any message keeps the editor awake.
    pub fn show(&mut self, ui: &mut UserInterface, look: Look) -> bool {
        if self.shown == look {
            return false;
        }
        let show =
            |widget: Handle<UiNode>, is_shown| ui.send(widget, WidgetMessage::Visibility(is_shown));
        show(
            self.plate,
            !(look.title.is_empty() && look.note.0.is_empty()),
        );
        for (widget, text) in [
            (self.title, &look.title),
            (self.account, &look.account),
            (self.note, &look.note.0),
        ] {
            show(widget.to_base(), !text.is_empty());
            ui.send(widget, TextMessage::Text(text.clone()));
        }
        ui.send(
            self.note,
            WidgetMessage::Foreground(Brush::Solid(look.note.1).into()),
        );
        let is_open = look.slot.is_some();
        show(self.timeline, is_open);
        show(self.speed.widget, is_open);
        ui.send(self.thumb, WidgetMessage::Column(look.slot.unwrap_or(0)));
        for slot in look.marks.symmetric_difference(&self.shown.marks) {
            show(self.marks[*slot], look.marks.contains(slot));
        }
        for &(button, caption, command) in &self.buttons {
            show(
                button.to_base(),
                match command {
                    Command::Close => true,
                    Command::NextMatch => look.has_next_match,
                    _ => is_open,
                },
            );
            if command == Command::PlayOrPause {
                let text = if look.is_playing { "Pause" } else { "Play" };
                ui.send(caption, TextMessage::Text(text.into()));
            }
        }
        if look.speed != self.shown.speed {
            let speed = SPEEDS.iter().position(|it| it.1 == look.speed);
            self.speed
                .show(ui, &SPEEDS.map(|it| it.0.to_owned()), speed);
        }
        self.shown = look;
        true
    }

    pub fn read(&mut self, message: &UiMessage, ui: &mut UserInterface) -> Option<Command> {
        if let Some(at) = self.speed.read(message) {
            return Some(Command::Speed(SPEEDS.get(at)?.1));
        }
        if let Some(ButtonMessage::Click) = message.data() {
            let mut buttons = self.buttons.iter();
            return Some(buttons.find(|it| message.destination() == it.0)?.2);
        }
        let cursor = match *message
            .data()
            .filter(|_| message.destination() == self.timeline)?
        {
            WidgetMessage::MouseDown {
                pos,
                button: MouseButton::Left,
            } => {
                self.is_dragged = true;
                ui.capture_mouse(self.timeline);
                pos
            }
            WidgetMessage::MouseMove { pos, .. } if self.is_dragged => pos,
            WidgetMessage::MouseUp { .. } if self.is_dragged => {
                self.is_dragged = false;
                ui.release_mouse_capture();
                return None;
            }
            _ => return None,
        };
        let bounds = ui[self.timeline].screen_bounds();
        Some(Command::Seek(
            ((cursor.x - bounds.x()) / bounds.w().max(1.0)).clamp(0.0, 1.0),
        ))
    }
}
