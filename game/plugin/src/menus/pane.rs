//! A page, and whatever has been opened over it.

use fyrox_muster::input::LocalSlot;
use glam::Vec2;

use super::{
    Situation,
    classes::Offer,
    dialog::Dialog,
    kit::{Feedback, Memory, Picture, Signal, Ui, UiContext, Viewport},
    password::PasswordDialog,
    replay::ReplayList,
    settings::SettingsScreen,
};

/// What a page can open over itself.
pub(super) enum Overlay {
    Settings(SettingsScreen),
    Replays(ReplayList),
    Dialog(Dialog),
    Password(PasswordDialog),
    /// The classes that this player can choose from.
    Classes(LocalSlot),
}

impl Overlay {
    pub fn settings() -> Self {
        Self::Settings(SettingsScreen::default())
    }

    pub fn replays() -> Self {
        Self::Replays(ReplayList::default())
    }
}

/// The window, or one player's part of it, with a focus of its own.
#[derive(Default)]
pub(super) struct Pane {
    memory: Memory,
    /// The last is in front.
    pub overlays: Vec<Overlay>,
}

impl Pane {
    pub fn is_typing(&self) -> bool {
        self.memory.is_typing
    }

    pub fn take_feedback(&mut self) -> Option<Feedback> {
        self.memory.feedback.take()
    }

    pub fn shows_keyboard(&self) -> bool {
        self.memory.shows_keyboard()
    }

    pub fn shows_settings(&self) -> bool {
        let mut overlays = self.overlays.iter();
        overlays.any(|overlay| matches!(overlay, Overlay::Settings(_)))
    }

    pub fn shows_replays(&self) -> bool {
        matches!(self.overlays.last(), Some(Overlay::Replays(_)))
    }

    /// The units that it needs, if its page needs these.
    pub fn room_needed(&self, page: Vec2) -> Vec2 {
        match self.shows_settings() {
            true => Viewport::PAGE,
            false => page,
        }
    }

    /// Answers one signal, and draws. `page` gives what it wants opened.
    pub fn run(
        &mut self,
        viewport: Viewport,
        signal: Signal,
        situation: &mut Situation<'_>,
        context: UiContext<'_>,
        page: impl FnOnce(&mut Ui<'_>, &mut Situation<'_>) -> Option<Overlay>,
    ) -> Picture {
        let mut ui = Ui::new(&mut self.memory, viewport, signal, context);
        let (mut opened, mut is_closed) = (None, false);
        match self.overlays.last_mut() {
            None => opened = page(&mut ui, situation),
            Some(Overlay::Settings(settings)) => is_closed = settings.show(&mut ui, situation),
            Some(Overlay::Replays(list)) => is_closed = list.show(&mut ui, situation),
            Some(Overlay::Dialog(dialog)) => {
                ui.expect_cover();
                page(&mut ui, situation);
                is_closed = dialog.show(&mut ui, situation);
            }
            Some(&mut Overlay::Classes(slot)) => {
                // The host's edits, or a move to the spectators, can take the choice away.
                let offer = Offer::to(slot, situation);
                if offer.is_some() {
                    ui.expect_cover();
                }
                page(&mut ui, situation);
                is_closed = offer.is_none_or(|offer| offer.show_list(&mut ui, situation));
            }
            Some(Overlay::Password(dialog)) => {
                ui.expect_cover();
                page(&mut ui, situation);
                is_closed = dialog.show(&mut ui, situation);
            }
        }
        self.overlays.pop_if(|_| is_closed);
        self.overlays.extend(opened);
        ui.finish()
    }
}
