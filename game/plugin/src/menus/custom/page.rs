//! One run of a replaced screen.

use std::io;

use fyrox_muster::{
    event::{Event, EventKind, LONGEST_CHAT},
    input::LocalSlot,
    language::Translations,
    net::LanSearch,
    text::{MAX_NAME, display_name},
    theme::Screen,
    transport::MAX_INVITE,
    widgets::{FieldSource, ListSource, MenuAction, TextSource},
};

use super::{
    draw,
    layout::{Address, Kind, Placed},
    sources,
};
use crate::menus::{
    Order, Place, Situation,
    dialog::Dialog,
    kit::{Area, Field, Gesture, Look, Picture, Ui},
    map_cards::MapCards,
    pane::Overlay,
    password::PASSWORD,
};

/// More messages than a list can show.
const MAX_MESSAGES: usize = 32;

/// What the widgets keep, whichever screen they are on.
#[derive(Default)]
pub(super) struct Memory {
    pub invite: String,
    pub password: String,
    name: String,
    draft: String,
    /// Who, and what; the newest last.
    messages: Vec<(String, String)>,
    /// While a list shows it.
    pub search: Option<io::Result<LanSearch>>,
    /// The invite that Copy was last pressed for, and whether the system took it.
    pub copied: Option<(String, bool)>,
}

impl Memory {
    pub fn hear(&mut self, events: &[Event]) {
        for event in events {
            if let EventKind::Chat { name, text, .. } = &event.kind {
                self.messages.push((name.clone(), text.clone()));
            }
        }
        self.messages
            .drain(..self.messages.len().saturating_sub(MAX_MESSAGES));
    }

    /// Searches the network while one of `widgets` lists it, and forgets the chat of a session that is over.
    pub fn follow<'a>(
        &mut self,
        mut widgets: impl Iterator<Item = &'a Placed>,
        situation: &Situation<'_>,
    ) {
        if situation.place == Place::Menu {
            self.messages.clear();
        }
        if !widgets.any(|it| matches!(it.kind, Kind::List(ListSource::LanGames, _))) {
            self.search = None;
        } else if situation.session.can_search_lan() {
            let start = || LanSearch::start(situation.content.game().registry());
            self.search
                .get_or_insert_with(start)
                .iter_mut()
                .for_each(LanSearch::update);
        }
    }
}

/// Where a replaced screen leads.
#[derive(Default)]
pub(in crate::menus) struct Outcome {
    pub opened: Option<Overlay>,
    /// The main menu, or one of the screens that it leads to.
    pub goes_to: Option<Screen>,
    /// For the pause menu and the settings.
    pub is_closed: bool,
}

pub(super) struct Page<'a> {
    pub screen: Screen,
    pub slot: LocalSlot,
    pub memory: &'a mut Memory,
    pub cards: &'a mut MapCards,
    pub outcome: Outcome,
    pub clicks: &'a mut Vec<Address>,
}

impl Page<'_> {
    pub fn show(
        &mut self,
        widgets: &[Placed],
        ui: &mut Ui<'_>,
        situation: &mut Situation<'_>,
    ) -> Vec<(Address, Picture)> {
        let pictures = draw::each(ui, widgets, |ui, widget, area| {
            self.widget(ui, widget, area, situation)
        });
        let shortcut = match (
            ui.takes(&Gesture::Back),
            ui.takes(&Gesture::Start),
            self.screen,
        ) {
            (true, ..) | (_, true, Screen::Pause) => MenuAction::Back,
            (_, true, Screen::Lobby) => MenuAction::Start,
            _ => MenuAction::Nothing,
        };
        if self.can(shortcut, None, situation) {
            self.act(shortcut, None, ui, situation);
        }
        pictures
    }

    fn widget(
        &mut self,
        ui: &mut Ui<'_>,
        widget: &Placed,
        area: Area,
        situation: &mut Situation<'_>,
    ) {
        let words = ui.words;
        match &widget.kind {
            &Kind::Button {
                action,
                team,
                ref caption,
                is_primary,
            } => {
                let copied = self
                    .memory
                    .copied
                    .as_ref()
                    .filter(|it| Some(it.0.as_str()) == situation.invite);
                let label = match copied.filter(|_| action == MenuAction::CopyInvite) {
                    Some((_, true)) => words.text("menu-copied"),
                    Some((_, false)) => words.text("menu-no-clipboard"),
                    None => {
                        sources::label(words, widget, caption, (action, team), situation.state())
                    }
                };
                let look = if is_primary {
                    Look::Primary
                } else {
                    Look::Button
                };
                let look = self.can(action, team, situation).then_some(look);
                if draw::button(ui, widget, area, &label, look) {
                    self.clicks.push(widget.address);
                    self.act(action, team, ui, situation);
                }
            }
            Kind::Text {
                source,
                caption,
                style,
            } => {
                let value = sources::value(*source, ui, self.cards, situation);
                let loading = situation
                    .session
                    .loading()
                    .filter(|_| *source == TextSource::Loading);
                let text = sources::captioned(words, widget, caption, value);
                draw::text(ui, area, &text, *style, loading.map(|it| it.fraction()));
            }
            Kind::Field(source) => self.field(ui, *source, area, situation),
            Kind::List(ListSource::Chat, _) => draw::chat(ui, area, &self.memory.messages),
            Kind::List(source, team) => {
                let (rows, otherwise) =
                    sources::rows(*source, *team, self.memory, self.cards, situation);
                match draw::list(ui, widget, area, &rows, &otherwise) {
                    Some(Order::Kick(player, name)) => {
                        self.outcome.opened = Some(kicking(words, player, name))
                    }
                    Some(Order::Join(invite, _)) => {
                        situation.orders.push(Order::Join(invite, self.password()))
                    }
                    order => situation.orders.extend(order),
                }
            }
            Kind::Panel(_) => {}
        }
    }

    fn field(
        &mut self,
        ui: &mut Ui<'_>,
        source: FieldSource,
        area: Area,
        situation: &mut Situation<'_>,
    ) {
        let (field, memory) = (field_of(source), &mut *self.memory);
        match source {
            FieldSource::Invite => {
                if ui.field(field, area, &mut memory.invite)
                    && self.can(MenuAction::Join, None, situation)
                {
                    self.act(MenuAction::Join, None, ui, situation);
                }
            }
            FieldSource::Password => _ = ui.field(field, area, &mut memory.password),
            FieldSource::Chat => {
                if ui.field(field, area, &mut memory.draft) && !memory.draft.trim().is_empty() {
                    situation
                        .orders
                        .push(Order::Say(self.slot, std::mem::take(&mut memory.draft)));
                }
            }
            // What is half typed, such as a space at its end, stays out of the settings.
            FieldSource::PlayerName => {
                let (name, tidy) = (&mut situation.settings.name, |name: &str| {
                    display_name(name, |_| false)
                });
                if memory.name.is_empty() && !ui.has_focus(field.prompt.into())
                    || tidy(&memory.name) != *name
                {
                    memory.name.clone_from(name);
                }
                ui.field(field, area, &mut memory.name);
                *name = tidy(&memory.name);
            }
        }
    }
}

pub(super) fn field_of(source: FieldSource) -> Field {
    match source {
        FieldSource::Invite => Field::new("menu-join-address", MAX_INVITE),
        FieldSource::Password => PASSWORD,
        FieldSource::Chat => Field::new("menu-chat-prompt", LONGEST_CHAT),
        FieldSource::PlayerName => Field::new("menu-name", MAX_NAME),
    }
}

fn kicking(words: &Translations, player: fyrox_muster::PlayerIndex, name: String) -> Overlay {
    let title = words.format("menu-kick-title", &[("name", name.as_str().into())]);
    Dialog::question(
        title,
        ["menu-kick-text", "menu-kick-yes"],
        Order::Kick(player, name),
        words,
    )
}
