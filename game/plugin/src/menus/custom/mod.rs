//! Screens that a game has made of menu widgets, in the theme's `.ui` files or its own interfaces.
//!
//! The engine lays the widgets out. They are then run as one page of the kit, which gives them the
//! focus, the gamepad and the dialogs of the default screens, and each is handed what was drawn for it.

mod actions;
mod draw;
mod instance;
mod layout;
mod page;
mod routing;
mod samples;
mod sources;

use std::{
    collections::BTreeMap,
    sync::mpsc::{self, Receiver},
};

use fyrox::{
    asset::event::ResourceEvent,
    core::pool::Handle,
    gui::{
        UiContainer, UiNode, UserInterface, button::ButtonMessage, canvas::CanvasBuilder,
        widget::WidgetBuilder,
    },
};
use fyrox_muster::{
    event::Event,
    input::LocalSlot,
    theme::{Screen, Theme},
};

pub(super) use self::draw::board_of;
pub use self::samples::show_samples;
use self::{
    draw::paint,
    instance::Instance,
    layout::{Address, Placed, Survey},
    page::{Memory, Outcome, Page},
};
use super::{
    Situation,
    kit::{Picture, Ui},
    map_cards::MapCards,
};

pub(super) struct CustomScreens {
    /// What the copies of the theme's files go in.
    layer: Handle<UiNode>,
    instances: BTreeMap<(LocalSlot, Screen), Instance>,
    /// `None` until the first frame.
    reloads: Option<Receiver<ResourceEvent>>,
    /// The widgets of each player who is on a replaced screen.
    pages: BTreeMap<LocalSlot, (Screen, Vec<Placed>)>,
    /// For each player who is on replaced settings, the screen that they opened them from.
    under_settings: BTreeMap<LocalSlot, Screen>,
    memory: Memory,
    pictures: Vec<(Address, Picture)>,
    clicks: Vec<Address>,
}

impl CustomScreens {
    /// Whatever is added to `ui` after this is drawn over the replacements.
    pub fn new(ui: &mut UserInterface) -> Self {
        let layer = WidgetBuilder::new()
            .with_name("Custom Screens")
            .with_clip_to_bounds(false);
        Self {
            layer: CanvasBuilder::new(layer)
                .build(&mut ui.build_ctx())
                .to_base(),
            instances: BTreeMap::new(),
            reloads: None,
            pages: BTreeMap::new(),
            under_settings: BTreeMap::new(),
            memory: Memory::default(),
            pictures: Vec::new(),
            clicks: Vec::new(),
        }
    }

    pub fn hear(&mut self, events: &[Event]) {
        self.memory.hear(events);
    }

    /// Brings up what replaces the screen that each player is on, and puts all else away.
    fn arrange(
        &mut self,
        screens: &BTreeMap<LocalSlot, Screen>,
        theme: &Theme,
        situation: &Situation<'_>,
        interfaces: &mut UiContainer,
    ) {
        self.pages.clear();
        let (muster, first) = (
            situation.session.interface(),
            screens.get(&LocalSlot::FIRST).copied(),
        );
        let (mut own, mut is_claimed) = (
            Vec::new(),
            first == Some(Screen::MainMenu) && !situation.has_main_menu,
        );
        for (handle, ui) in interfaces
            .pair_iter_mut()
            .filter(|(handle, _)| *handle != muster)
        {
            let survey = Survey::of_own(ui, first, situation);
            is_claimed |= survey.has_screen;
            own.extend(survey.place(handle, ui));
        }
        match first.filter(|_| is_claimed) {
            Some(screen) => _ = self.pages.insert(LocalSlot::FIRST, (screen, own)),
            None => self
                .pictures
                .extend(own.iter().map(|it| (it.address, Picture::default()))),
        }

        let Ok(ui) = interfaces.try_get_mut(muster) else {
            return;
        };
        let is_reloaded = self.take_reloads(situation);
        self.instances.retain(|&(slot, screen), instance| {
            let is_kept = !is_reloaded && theme.screen(screen) == Some(&instance.file);
            match is_kept {
                true => instance.set_visible(
                    ui,
                    screens.get(&slot) == Some(&screen) && !self.pages.contains_key(&slot),
                ),
                false => instance.remove(ui),
            }
            is_kept
        });
        for (&slot, &screen) in screens {
            let Some(file) = theme
                .screen(screen)
                .filter(|_| !self.pages.contains_key(&slot))
            else {
                continue;
            };
            let instance = self
                .instances
                .entry((slot, screen))
                .or_insert_with(|| Instance::new(file));
            let view = (situation.place == super::Place::Match).then(|| situation.view_of(slot));
            if let Some(root) = instance.fit(ui, self.layer, view) {
                let widgets = Survey::of_instance(ui, root, screen, situation).place(muster, ui);
                self.pages.insert(slot, (screen, widgets));
            }
        }
        self.memory
            .follow(self.pages.values().flat_map(|page| &page.1), situation);
    }

    /// Whether the engine has read a `.ui` file again since the last call.
    fn take_reloads(&mut self, situation: &Situation<'_>) -> bool {
        let events = self.reloads.get_or_insert_with(|| {
            let (sender, events) = mpsc::channel();
            situation
                .content
                .resources()
                .state()
                .event_broadcaster
                .add(sender);
            events
        });
        let is_ours = |event: &ResourceEvent| {
            let mut files = self.instances.values().map(|instance| instance.file.key());
            matches!(event, ResourceEvent::Reloaded(file) if files.any(|ours| ours == file.key()))
        };
        events.try_iter().filter(is_ours).count() > 0
    }

    /// Runs a player's screen, if it is replaced.
    pub fn show(
        &mut self,
        slot: LocalSlot,
        ui: &mut Ui<'_>,
        situation: &mut Situation<'_>,
        cards: &mut MapCards,
    ) -> Option<Outcome> {
        let (screen, widgets) = self.pages.get(&slot)?;
        let mut page = Page {
            screen: *screen,
            slot,
            memory: &mut self.memory,
            cards,
            outcome: Outcome::default(),
            clicks: &mut self.clicks,
        };
        self.pictures.extend(page.show(widgets, ui, situation));
        if page.screen == Screen::Settings && std::mem::take(&mut page.outcome.is_closed) {
            self.under_settings.remove(&slot);
        }
        Some(page.outcome)
    }

    /// Hands the widgets what has been drawn for them, and tells the game of their clicks.
    pub fn finish(&mut self, interfaces: &mut UiContainer) {
        for (Address { interface, node }, picture) in self.pictures.drain(..) {
            if let Ok(ui) = interfaces.try_get_mut(interface) {
                paint(ui, node, picture);
            }
        }
        for Address { interface, node } in self.clicks.drain(..) {
            if let Ok(ui) = interfaces.try_get(interface) {
                ui.post(node, ButtonMessage::Click);
            }
        }
    }
}
